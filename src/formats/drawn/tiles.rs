//! Reads mazes that have a character to a tile.

use std::io;

use super::rows::{Row, common_indent, has_words};
use super::{Found, Rows};
use crate::formats::{Fault, FaultKind};
use crate::geometry::Direction;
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
        ' ' | '%' | '.' | 'S' | 'A' | 'P' | 'G' | 'E' | 'B' => Ok(letter as u8),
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
struct Block {
    line: u64,
    rows: Vec<Vec<u8>>,
    widest: usize,
    fault: Option<Fault>,
}

impl Block {
    fn is_a_maze(&self) -> bool {
        let has_floor = |row: &Vec<u8>| !row.trim_ascii().iter().all(is_wall);
        let is_marked = self.rows.iter().flatten().any(u8::is_ascii_uppercase);
        self.widest > 1
            && (self.rows.len() > 2 || is_marked && self.rows.len() > 1)
            && self.rows.iter().any(has_floor)
    }
}

pub struct TileMazes<'a> {
    rows: Rows<'a>,
    has_given_up: bool,
}

impl<'a> TileMazes<'a> {
    pub fn new(rows: Rows<'a>) -> Self {
        Self { rows, has_given_up: false }
    }

    /// Whether a sample of a file starts such a maze. It may end within the first row.
    pub fn makes_sense(mut self, is_whole: bool) -> bool {
        while let Ok(Some(block)) = self.block() {
            let is_wide = !is_whole
                && block.rows.first().is_some_and(|row| row.len() > 1 << 12 && row[0] == WALL);
            if block.is_a_maze() || is_wide {
                return true;
            }
        }
        false
    }

    pub fn read(&mut self) -> io::Result<Option<Result<Found, Fault>>> {
        while let Some(mut block) = self.block()? {
            if block.is_a_maze() || self.has_given_up {
                return Ok(Some(block.fault.take().map_or_else(|| Ok(found(block)), Err)));
            }
        }
        Ok(None)
    }

    /// The next run of rows that look like tiles.
    fn block(&mut self) -> io::Result<Option<Block>> {
        let mut block = Block::default();
        while !self.has_given_up
            && let Some(row) = self.rows.read()?
        {
            let Some(tiles) = self.tiles_in(&row, &mut block) else {
                if block.rows.is_empty() {
                    continue;
                }
                break;
            };
            let is_closed =
                block.rows.len() > 2 && block.rows.last().is_some_and(|it| is_border(it));
            if row.follows_a_blank && is_closed && is_border(&tiles) {
                self.rows.put_back(row);
                break;
            }
            // Neither a rule nor a line with the size belongs to the maze under it.
            if let [first] = &block.rows[..]
                && (first.len() < tiles.len() / 2
                    || row.follows_a_blank && first.len() != tiles.len())
            {
                block = Block::default();
            }
            block.line = if block.rows.is_empty() { row.number } else { block.line };
            block.widest = block.widest.max(tiles.len());
            block.rows.push(tiles);
            if row.too_long || block.widest * block.rows.len() > Dimensions::MAX_CELLS {
                block.fault = Some(Fault::too_large(block.line));
                self.has_given_up = true;
            }
        }
        Ok(Some(block).filter(|block| !block.rows.is_empty()))
    }

    /// `None` for a title. A stray character in a row is noted as the block's fault.
    fn tiles_in(&self, row: &Row, block: &mut Block) -> Option<Vec<u8>> {
        let is_size = block.rows.is_empty()
            && row.text.split_whitespace().count() == 2
            && row.text.chars().all(|it| it.is_ascii_digit() || it == ' ');
        match tiles_of(&row.text) {
            _ if is_size => None,
            Ok(tiles) => (!block.rows.is_empty() || row.too_long || tiles.iter().any(is_wall))
                .then_some(tiles),
            Err(_)
                if has_words(&row.text)
                    || !row.text.trim().starts_with(['#', '%', '█']) && block.rows.is_empty() =>
            {
                None
            }
            Err(_) if !row.text.contains(['#', '%', '█', '1']) => None,
            Err(stray) => {
                let detail = format!(
                    "{stray:?} is no tile; walls are #, %, █ or 1, and floor is a space, . or 0"
                );
                block.fault.get_or_insert(Fault::new(row.number, FaultKind::Damaged, detail));
                Some(vec![b'_'; row.text.chars().count()])
            }
        }
    }
}

fn found(Block { line, rows, widest, .. }: Block) -> Found {
    let indent = common_indent(&rows);
    let size = Dimensions::new((widest - indent) as u32, rows.len() as u32);
    let tile = |col: u32, row: u32| *rows[row as usize].get(indent + col as usize).unwrap_or(&b' ');
    let mut found = of_tiles(line, size, |col, row| is_wall(&tile(col, row)));
    let dots_are_goals = rows.iter().any(|row| row.contains(&PERCENT_WALL));
    for (col, row) in size.area().positions() {
        match tile(col, row) {
            b'S' | b'A' | b'P' => found.starts.push(found.grid.cell(col, row)),
            b'G' | b'E' | b'B' => found.goals.push(found.grid.cell(col, row)),
            b'.' if dots_are_goals => found.goals.push(found.grid.cell(col, row)),
            _ => {}
        }
    }
    found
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
            let before = if matches!(side, Direction::North | Direction::South) {
                Direction::West
            } else {
                Direction::North
            };
            let is_counted = openings.last().is_some_and(|last: &Gate| last.cell == cell);
            openings.extend(
                (!grid.ways(cell).has(before) && !is_counted).then(|| Gate::new(cell, side)),
            );
        }
    }
    Found { line, grid, is_tiled: true, starts: Vec::new(), goals: Vec::new(), openings }
}
