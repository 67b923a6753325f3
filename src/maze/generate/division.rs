//! Recursive division: splits each chamber with a wall that has one door.

use super::{Carver, mend};
use crate::dice::Dice;
use crate::geometry::{Bounds, Direction, Point};
use crate::maze::{Area, Cell, Mesh, Plan, Square, Topology};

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

/// Recursive division on a mesh. A chamber is any set of cells, and is cut either between two rows
/// or across the rows. In a disc, the cut follows a ring or a radius.
pub fn on_mesh(carver: &mut Carver<Mesh>, dice: &mut Dice) {
    let row_positions =
        Vec::from_iter(carver.grid.cells().map(|cell| row_position(&carver.grid, cell)));
    let mut chamber_of = vec![0; row_positions.len()];
    let mut chambers = vec![Vec::from_iter(carver.grid.cells())];
    let mut count = 0;
    while let Some(chamber) = chambers.pop() {
        let places = chamber.iter().map(|cell| row_positions[cell.index()]);
        let bounds = places.fold(Bounds::at(row_positions[chamber[0].index()]), Bounds::with);
        let size = bounds.max - bounds.min;
        let is_between_rows = dice.below(1000) as f32 * (size.x + size.y) < 1000.0 * size.y;
        let cut = bounds.min.toward(bounds.max, dice.between(20, 80) as f32 / 100.0);
        let (first, second): (Vec<_>, Vec<_>) = chamber.into_iter().partition(|cell| {
            let place = row_positions[cell.index()];
            if is_between_rows { place.y < cut.y } else { place.x < cut.x }
        });
        if first.is_empty() || second.is_empty() {
            continue;
        }
        let old = chamber_of[first[0].index()];
        count += 1;
        second.iter().for_each(|cell| chamber_of[cell.index()] = count);
        let mut wall = Vec::new();
        for &cell in &second {
            let leads_back = |&side: &_| chamber_of[carver.grid.beside(cell, side).index()] == old;
            wall.extend(carver.grid.doors(cell).iter().filter(leads_back).map(|side| (cell, side)));
        }
        if !wall.is_empty() {
            wall.remove(dice.index(wall.len()));
        }
        wall.into_iter().for_each(|(cell, side)| carver.close(cell, side));
        chambers.extend([second, first].into_iter().filter(|chamber| chamber.len() > 2));
    }
    mend::run(carver, dice);
}

/// The position of a cell, with `x` as the distance along its row and `y` as the row's number.
fn row_position(mesh: &Mesh, cell: Cell) -> Point {
    let centre = mesh.centre(cell);
    let row = mesh.tiling.face(cell).row as f32;
    let along = mesh.tiling.hub.map_or(centre.x, |hub| {
        libm::atan2f(centre.y - hub.y, centre.x - hub.x) * hub.x.min(hub.y) / 2.0
    });
    Point::new(along, row)
}
