//! Recursive division: splits each chamber with a wall that has one door.

use super::Carver;
use crate::maze::{Area, Dice, Direction, Square};

pub fn run(carver: &mut Carver<Square>, dice: &mut Dice) {
    let mut chambers = vec![carver.grid.dimensions().area()];
    while let Some(chamber) = chambers.pop() {
        let Area { col, row, cols, rows } = chamber;
        if cols < 2 || rows < 2 {
            continue;
        }
        // The longer a chamber is, the likelier it is to be cut across.
        let (first, second, wall, side) = if dice.below(cols + rows) < rows {
            let cut = dice.between(1, rows - 1);
            let second = Area { row: row + cut, rows: rows - cut, ..chamber };
            (Area { rows: cut, ..chamber }, second, Area { rows: 1, ..second }, Direction::North)
        } else {
            let cut = dice.between(1, cols - 1);
            let second = Area { col: col + cut, cols: cols - cut, ..chamber };
            (Area { cols: cut, ..chamber }, second, Area { cols: 1, ..second }, Direction::West)
        };
        let door = dice.below(wall.cols * wall.rows) as usize;
        for (_, (col, row)) in wall.positions().enumerate().filter(|&(place, _)| place != door) {
            carver.close(carver.grid.cell(col, row), side);
        }
        chambers.extend([second, first]);
    }
}
