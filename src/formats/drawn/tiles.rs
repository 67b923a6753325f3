//! Reads mazes that have a character to a tile.

use super::blocks::{WIDE, common_indent, has_words};
use super::{Block, Found, GOALS, Row, STARTS};
use crate::formats::{Fault, FaultKind};
use crate::geometry::{Axis, Direction};
use crate::maze::{Area, Dimensions, Gate, Square, Topology};

const WALL: u8 = b'#';
const PERCENT_WALL: u8 = b'%';

fn is_wall(tile: &u8) -> bool {
    [WALL, PERCENT_WALL].contains(tile)
}

/// A row's tiles at a byte each, or the first character that is none.
fn tiles_of(text: &str) -> Result<Vec<u8>, char> {
    let is_numbers = text.contains(['0', '1']) && text.chars().all(|it| "01SAPGEB, ".contains(it));
    let tile = |letter| match letter {
        '#' | '█' | '1' => Ok(WALL),
        ' ' | '%' | '.' | 'S' | 'A' | 'P' | 'G' | 'E' | 'B' | '@' => Ok(letter as u8),
        '0' | 'o' | '*' | '•' | '·' => Ok(b'_'),
        other => Err(other),
    };
    text.chars().filter(|&letter| !is_numbers || !", ".contains(letter)).map(tile).collect()
}

/// A top or bottom row, which has at most its gates open.
fn is_border(tiles: &[u8]) -> bool {
    let open = tiles.trim_ascii_start().iter().filter(|tile| !is_wall(tile)).count();
    open <= 2 && 2 * open < tiles.len()
}

#[derive(Default)]
pub struct TileBlock {
    line: Option<u64>,
    rows: Vec<Vec<u8>>,
    widest: usize,
    fault: Option<Fault>,
}

impl Block for TileBlock {
    fn take(&mut self, row: &Row) -> bool {
        let Some(tiles) = self.tiles_in(row) else { return self.rows.is_empty() };
        let is_closed = self.rows.len() > 2 && self.rows.last().is_some_and(|it| is_border(it));
        if row.follows_a_blank && is_closed && is_border(&tiles) {
            return false;
        }
        // Neither a rule nor a line with the size belongs to the maze under it.
        if let [first] = &self.rows[..]
            && (first.len() < tiles.len() / 2 || row.follows_a_blank && first.len() != tiles.len())
        {
            *self = Self::default();
        }
        self.line.get_or_insert(row.number);
        self.widest = self.widest.max(tiles.len());
        self.rows.push(tiles);
        true
    }

    fn line(&self) -> Option<u64> {
        self.line
    }

    fn is_a_maze(&self) -> bool {
        let has_floor = |row: &Vec<u8>| !row.trim_ascii().iter().all(is_wall);
        let is_marked = self.rows.iter().flatten().any(u8::is_ascii_uppercase);
        let least_rows = if is_marked { 2 } else { 3 };
        self.widest > 1 && self.rows.len() >= least_rows && self.rows.iter().any(has_floor)
    }

    fn starts_wide(&self) -> bool {
        self.rows[0].len() > WIDE && self.rows[0][0] == WALL
    }

    fn is_too_large(&self) -> bool {
        self.widest * self.rows.len() > Dimensions::MAX_CELLS
    }

    fn found(self, line: u64) -> Result<Found, Fault> {
        let Self { rows, widest, fault, .. } = self;
        fault.map_or(Ok(()), Err)?;
        let indent = common_indent(&rows);
        let size = Dimensions::new((widest - indent) as u32, rows.len() as u32);
        let tile =
            |col: u32, row: u32| rows[row as usize].get(indent + col as usize).unwrap_or(&b' ');
        let mut found = of_tiles(line, size, |col, row| is_wall(tile(col, row)));
        let dots_are_goals = rows.iter().any(|row| row.contains(&PERCENT_WALL));
        for (col, row) in size.area().positions() {
            let cell = found.grid.cell(col, row);
            let tile = tile(col, row);
            found.starts.extend(STARTS.contains(tile).then_some(cell));
            let is_goal = GOALS.contains(tile) || dots_are_goals && *tile == b'.';
            found.goals.extend(is_goal.then_some(cell));
        }
        Ok(found)
    }
}

impl TileBlock {
    /// `None` for a title. A stray character in a row is noted as the block's fault.
    fn tiles_in(&mut self, Row { number, text, .. }: &Row) -> Option<Vec<u8>> {
        let is_first = self.rows.is_empty();
        let is_size = text.split_whitespace().count() == 2
            && text.chars().all(|it| it.is_ascii_digit() || it == ' ');
        match tiles_of(text) {
            _ if is_first && is_size => None,
            Ok(tiles) => (!is_first || tiles.iter().any(is_wall)).then_some(tiles),
            Err(_) if is_first && !text.trim().starts_with(['#', '%', '█']) => None,
            Err(_) if has_words(text) || !text.contains(['#', '%', '█', '1']) => None,
            Err(stray) => {
                let tiles = "walls are #, %, █ or 1, and floor is a space, . or 0";
                let detail = format!("{stray:?} is no tile; {tiles}");
                self.fault.get_or_insert(Fault::new(*number, FaultKind::Damaged, detail));
                Some(vec![b'_'; text.chars().count()])
            }
        }
    }
}

/// Each tile of floor is a room, open to those beside it.
pub fn of_tiles(line: u64, size: Dimensions, is_wall: impl Fn(u32, u32) -> bool) -> Found {
    let mut grid = Square::new(size);
    for (col, row) in size.area().positions().filter(|&(col, row)| is_wall(col, row)) {
        grid.block(Area { col, row, cols: 1, rows: 1 });
    }
    grid.open_all();
    // A gap that is several tiles wide is one opening.
    let mut openings = Vec::new();
    for cell in grid.rooms() {
        for side in grid.rim(cell).directions() {
            let before =
                if Axis::of(side) == Axis::Vertical { Direction::West } else { Direction::North };
            let is_counted = openings.last().is_some_and(|last: &Gate| last.cell == cell);
            if !grid.ways(cell).has(before) && !is_counted {
                openings.push(Gate::new(cell, side));
            }
        }
    }
    Found { openings, ..Found::new(line, grid, true) }
}
