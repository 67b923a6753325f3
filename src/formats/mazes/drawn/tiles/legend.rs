//! What the characters of a grid of tiles mean: which is the wall, and which mark the ends.

use super::row::{USUAL_FLOORS, USUAL_WALLS, commonest};
use crate::formats::mazes::drawn::{GOALS, STARTS};
use crate::maze::Dimensions;

/// The corner, top and side of a box that is drawn round tiles.
const FRAME: &[u8; 3] = b"+-|";
const FEWEST_PASSAGES: usize = 6;

/// Rows of tiles, without their indent and the blanks that separate the tiles. Beyond the end of a
/// row, every tile is floor.
pub struct Table<'a> {
    rows: &'a [Vec<u8>],
    indent: usize,
    stride: usize,
    pub size: Dimensions,
    /// How many there are of each tile.
    counts: [usize; 256],
}

impl<'a> Table<'a> {
    pub fn new(rows: &'a [Vec<u8>], indent: usize, stride: usize) -> Self {
        let widest = rows.iter().map(Vec::len).max().unwrap_or_default();
        let cols = widest.saturating_sub(indent).div_ceil(stride);
        let size = Dimensions::new(cols as u32, rows.len() as u32);
        let mut counts = [0; 256];
        let tiles = rows.iter().flat_map(|row| row.iter().skip(indent).step_by(stride));
        tiles.for_each(|&tile| counts[usize::from(tile)] += 1);
        counts[usize::from(b' ')] += size.cells() - counts.iter().sum::<usize>();
        Self { rows, indent, stride, size, counts }
    }

    pub fn at(&self, (col, row): (u32, u32)) -> u8 {
        let tiles = self.rows.get(row as usize);
        let tile = tiles.and_then(|it| it.get(self.indent + col as usize * self.stride));
        tile.copied().unwrap_or(b' ')
    }

    pub fn count(&self, tile: u8) -> usize {
        self.counts[usize::from(tile)]
    }

    fn has(&self, tile: u8) -> bool {
        self.count(tile) > 0
    }

    /// The different tiles in the table, except for the marks of the ends.
    pub fn kinds(&self) -> Vec<u8> {
        (0..=u8::MAX)
            .filter(|&tile| self.has(tile) && !(is_mark(tile) && self.count(tile) < 3))
            .collect()
    }

    /// The tile of the border: the commonest tile of the top and the sides, if it makes up nearly
    /// all of them. The bottom is ignored, because the table may hold only the start of a file.
    pub fn border(&self) -> Option<u8> {
        let Dimensions { cols, rows } = self.size;
        let sides =
            (1..rows.saturating_sub(1)).flat_map(|row| [(0, row), (cols.saturating_sub(1), row)]);
        let rim = Vec::from_iter((0..cols).map(|col| (col, 0)).chain(sides).map(|it| self.at(it)));
        let (tile, count) = commonest(rim.iter().copied().filter(|&tile| tile != b' '));
        let open = rim.len() - count;
        (count > 2 && open < count && open <= 2.max(count / 4)).then_some(tile)
    }

    /// The tiles that are walls. The list is empty if they cannot be identified.
    pub fn walls(&self) -> Vec<u8> {
        let blocks = Vec::from_iter(USUAL_WALLS.into_iter().filter(|&tile| self.has(tile)));
        if !blocks.is_empty() && [(0, 0), (1, 0), (0, 1)].map(|it| self.at(it)) == *FRAME {
            return [&blocks, &FRAME[..]].concat();
        }
        let has_more_ones = self.count(b'1') > blocks.iter().map(|&it| self.count(it)).sum();
        let usual = if has_more_ones { vec![b'1'] } else { blocks.clone() };
        let mut kinds = self.kinds();
        kinds.retain(|&tile| tile != b' ');
        match self.border() {
            Some(tile) if usual.contains(&tile) => usual,
            Some(tile) if !USUAL_FLOORS.contains(&tile) || kinds == [tile] => vec![tile],
            // A border of a usual floor tile may also be the edge of an open field.
            Some(b'*') if blocks.is_empty() => vec![b'*'],
            Some(tile) if tile != b'.' && blocks.is_empty() && self.encloses_passages(tile) => {
                vec![tile]
            }
            _ if !usual.is_empty() => usual,
            _ => {
                let has_obstacles = kinds.iter().any(|tile| !USUAL_FLOORS.contains(tile));
                let floors = if has_obstacles { USUAL_FLOORS } else { b".0" };
                kinds.retain(|tile| !floors.contains(tile));
                kinds.retain(|&tile| self.count(tile) > 2);
                if kinds.len() == 1 { kinds } else { Vec::new() }
            }
        }
    }

    /// Whether all the tiles other than `wall` are connected and fill much of the table. This holds
    /// for passages, but not for obstacles.
    fn encloses_passages(&self, wall: u8) -> bool {
        let Dimensions { cols, rows } = self.size;
        let mut unseen = Vec::from_iter(self.size.area().positions().map(|it| self.at(it) != wall));
        let mut front = Vec::from_iter(unseen.iter().position(|&it| it));
        while let Some(place) = front.pop() {
            if std::mem::take(&mut unseen[place]) {
                let (col, row) = (place as u32 % cols, place as u32 / cols);
                let steps = [
                    (col > 0, -1),
                    (col + 1 < cols, 1),
                    (row > 0, -(cols as isize)),
                    (row + 1 < rows, cols as isize),
                ];
                front.extend(
                    steps.into_iter().filter(|it| it.0).map(|it| place.wrapping_add_signed(it.1)),
                );
            }
        }
        !unseen.contains(&true)
            && self.size.cells() - self.count(wall) > FEWEST_PASSAGES.max(self.size.cells() / 5)
    }

    /// The tiles that mark the start, and the tiles that mark the goals. Lower-case letters count
    /// only if there is no capital.
    pub fn marks(&self, walls: &[u8]) -> [Vec<u8>; 2] {
        let is_there = |tile: &u8| self.has(*tile) && !walls.contains(tile);
        let either_case = |letters: &[u8]| {
            let capitals = Vec::from_iter(letters.iter().copied().filter(is_there));
            let small = letters.iter().map(u8::to_ascii_lowercase).find(is_there);
            if capitals.is_empty() { Vec::from_iter(small) } else { capitals }
        };
        let starts = either_case(STARTS);
        if !walls.contains(&b'%') {
            // B is a goal beside A, and otherwise more likely a box.
            let goals =
                Some(either_case(b"GE@")).filter(|it| !it.is_empty() && !starts.contains(&b'A'));
            return [starts, goals.unwrap_or_else(|| either_case(GOALS))];
        }
        // Pac-Man's dots are its goals, and G is a ghost.
        let dots_are_floor = self.count(b'.') > self.count(b' ');
        let is_pac_man = starts.iter().any(|it| it.eq_ignore_ascii_case(&b'P'))
            || self.has(b'.') && !dots_are_floor;
        let mut goals = either_case(if is_pac_man { &GOALS[1..] } else { GOALS });
        if is_pac_man || goals.is_empty() {
            goals.push(b'.');
        }
        [starts, goals]
    }
}

pub fn is_mark(tile: u8) -> bool {
    STARTS.iter().chain(GOALS).any(|mark| mark.eq_ignore_ascii_case(&tile))
}
