//! Reads mazes in which each character is one tile.

mod legend;
mod row;

use legend::{Table, is_mark};
use row::{
    Alphabet, USUAL_FLOORS, USUAL_WALLS, border_of, commonest, has_solid_wall, has_word, is_size,
    shows_a_list,
};

use super::blocks::{WIDE, common_indent};
use super::lattice::of_tiles;
use super::lines::greatest_common_divisor;
use super::{Block, GOALS, ParsedDrawing, Row, STARTS, Spot};
use crate::formats::{Fault, FaultKind, ReadOptions};
use crate::maze::Dimensions;

#[derive(Default)]
pub struct TileBlock {
    read_options: ReadOptions,
    alphabet: Alphabet,
    line: Option<u64>,
    rows: Vec<Vec<u8>>,
    widest: usize,
    /// The wall tile of the first row, if that row is a border.
    top: Option<u8>,
    /// The different tiles that have been read so far.
    seen: Vec<u8>,
    /// Whether any row after the first has a tile that is not a wall.
    has_inside: bool,
    blanks: Blanks,
    /// Whether any row has more than numbers in it.
    has_letters: bool,
    /// The number of rows before the first blank line.
    first_blank: Option<usize>,
}

/// What the blanks in a maze's rows are.
#[derive(Clone, Copy, Default, PartialEq)]
enum Blanks {
    /// The blanks are kept, and [`TileBlock::table`] finds out whether they only separate the
    /// tiles.
    #[default]
    Unknown,
    Floor,
    /// The blanks separate numbers, and are dropped.
    Separators,
}

fn is_usual_wall(tile: &u8) -> bool {
    USUAL_WALLS.contains(tile) || *tile == b'1'
}

impl TileBlock {
    fn is_wall(&self, tile: &u8) -> bool {
        is_usual_wall(tile) || self.top == Some(*tile)
    }

    fn is_closed(&self) -> bool {
        let is_bottom = |row: &Vec<u8>| border_of(row).is_some_and(|wall| self.is_wall(&wall));
        self.rows.len() > 2 && self.has_inside && self.rows.last().is_some_and(is_bottom)
    }

    /// Whether a line can be a maze's first row, and is not a title or a line that gives the size.
    fn can_start(&self, text: &str, tiles: &[u8]) -> bool {
        let border = border_of(tiles);
        let is_tile =
            |tile: &u8| is_usual_wall(tile) || USUAL_FLOORS.contains(tile) || is_mark(*tile);
        let (commonest, count) = commonest(tiles.iter().copied().filter(|&tile| tile != b' '));
        let is_mostly_one =
            count > 2 && 3 * count > tiles.len() || is_usual_wall(&commonest) && count > 1;
        let zeros_and_ones = tiles.iter().filter(|tile| b"01".contains(tile)).count();
        let is_mostly_binary =
            tiles.iter().all(u8::is_ascii_digit) && 2 * zeros_and_ones > tiles.len();
        let is_row =
            border.is_some() || is_mostly_binary || is_mostly_one || tiles.iter().all(is_tile);
        is_row
            && !is_size(text)
            && tiles.len() > 1
            && !has_word(tiles, border.or(is_mostly_one.then_some(commonest)))
    }

    /// Whether the maze ends before this line. A line within a maze is always a row, even if it has
    /// words.
    fn ends_before(&self, row: &Row, tiles: &[u8]) -> bool {
        let has_wall = tiles.iter().any(|tile| self.is_wall(tile));
        let is_new =
            |tile: &u8| !self.seen.contains(tile) && !is_mark(*tile) && !b" .0".contains(tile);
        let is_prose = has_word(tiles, self.top) || !has_wall && tiles.iter().any(is_new);
        let is_closed = self.is_closed();
        let fits = tiles.len() == self.widest && !row.follows_a_blank && (has_wall || !is_closed);
        let is_unfinished =
            self.top.is_some() && has_wall && (!is_closed || self.leads_into(row, tiles));
        let is_next_top = row.follows_a_blank && is_closed && border_of(tiles).is_some();
        is_next_top || is_prose && !fits && !is_unfinished
    }

    /// Whether the goal is still to come, and a gap in the last row leads into this row.
    fn leads_into(&self, row: &Row, tiles: &[u8]) -> bool {
        let has =
            |marks: &[u8]| self.seen.iter().any(|tile| marks.contains(&tile.to_ascii_uppercase()));
        let mut columns = self.rows.last().into_iter().flatten().zip(tiles);
        let is_open = columns.any(|(above, below)| !self.is_wall(above) && !self.is_wall(below));
        is_open && has(STARTS) && !has(GOALS) && !row.follows_a_blank && tiles.len() <= self.widest
    }

    /// Whether this next row shows that the only row so far was a horizontal rule or a number.
    fn has_false_start(&self, row: &Row, tiles: &[u8]) -> bool {
        let [first] = &self.rows[..] else { return false };
        let is_foreign =
            |rule: u8| !is_usual_wall(&rule) && !b".0".contains(&rule) && !tiles.contains(&rule);
        first.len() < tiles.len() / 2
            || row.follows_a_blank
                && first.len() != tiles.len()
                && !tiles.iter().any(|it| is_mark(*it))
            || self.top.is_some_and(is_foreign) && border_of(tiles).is_some()
    }

    /// Whether the rows so far were a header of numbers, because this row starts a maze of other
    /// tiles.
    fn is_a_header(&self, row: &Row, tiles: &[u8]) -> bool {
        let is_wall = |tile: u8| !tile.is_ascii_digit() && !b"-=_.".contains(&tile);
        if self.has_letters || self.rows.is_empty() || !border_of(tiles).is_some_and(is_wall) {
            return false;
        }
        let has_larger_numbers = self.seen.iter().any(|tile| !b" 01".contains(tile));
        !self.is_walled() && (has_larger_numbers || !row.follows_a_blank)
    }

    fn tiles_of(&mut self, text: &str) -> Vec<u8> {
        let is_list = match self.blanks {
            Blanks::Unknown => {
                !(self.rows.is_empty() && has_solid_wall(text)) && shows_a_list(text)
            }
            Blanks::Floor => text.contains(',') || self.top == Some(b'1') && text.contains('0'),
            Blanks::Separators => true,
        };
        let list = if is_list { self.alphabet.list_of(text) } else { None };
        if list.is_some() && !self.rows.is_empty() && self.blanks == Blanks::Unknown {
            self.drop_blanks();
        }
        list.unwrap_or_else(|| self.alphabet.letters_of(text))
    }

    fn drop_blanks(&mut self) {
        self.blanks = Blanks::Separators;
        for row in &mut self.rows {
            row.retain(|&tile| tile != b' ');
        }
        self.seen.retain(|&tile| tile != b' ');
        self.widest = self.rows.iter().map(Vec::len).max().unwrap_or_default();
    }

    /// In a list of numbers every row has the same length. Other rows give a size or coordinates.
    fn drop_header_and_footer(&mut self) {
        let length = self.rows[self.rows.len() / 2].len();
        let header = self.rows.iter().take_while(|row| row.len() != length).count();
        // A last row that is only a little shorter has been cut off.
        let footer = self.rows.iter().rev().take_while(|row| 2 * row.len() <= length).count();
        let grid = &self.rows[header..self.rows.len() - footer];
        if grid.len() > header.max(2) && grid.iter().all(|row| row.len() == length) {
            self.rows = grid.to_vec();
        }
    }

    fn finish(&mut self) {
        if self.blanks == Blanks::Separators {
            self.drop_header_and_footer();
        }
        // A blank line is a row if the maze would be all wall without it.
        if let Some(place) = self.first_blank.take()
            && self.seen.len() == 1
        {
            self.rows.insert(place, Vec::new());
        }
    }

    /// The rows as a table. Blanks only separate the tiles if no row has two tiles side by side,
    /// and if some floor remains without the blanks.
    fn table(&self) -> Table<'_> {
        let indent = common_indent(&self.rows);
        let mut stride = 0;
        for row in &self.rows {
            let places = (indent..row.len()).filter(|&place| row[place] != b' ');
            stride = places
                .fold(stride, |stride, place| greatest_common_divisor(stride, place - indent));
            if stride == 1 {
                break;
            }
        }
        let spaced = (stride > 1).then(|| Table::new(&self.rows, indent, stride));
        let spaced = spaced.filter(|table| table.size.cols > 2 && table.kinds().len() > 1);
        spaced.unwrap_or_else(|| Table::new(&self.rows, indent, 1))
    }

    /// Whether a wall surrounds the block, which proves that it is a maze.
    pub fn is_walled(&self) -> bool {
        self.is_a_maze() && self.table().border().is_some_and(|wall| self.top == Some(wall))
    }

    /// Whether the walls are made of `+` or `o`, which are the posts in a line drawing, and there
    /// are no `|` lines.
    pub fn is_of_posts(&self) -> bool {
        matches!(self.top, Some(b'+' | b'o')) && !self.seen.contains(&b'|') && self.is_walled()
    }

    /// Whether the block has the form of a maze, even if its wall tile is unknown.
    pub fn is_a_grid(&self) -> bool {
        let is_marked = self.seen.iter().any(|&tile| is_mark(tile));
        let is_banner =
            self.rows.len() == 3 && has_word(&self.rows[1], self.top) && !self.seen.contains(&b'S');
        let has_floor = self.seen.len() > 1 || self.first_blank.is_some() && self.rows.len() > 3;
        self.widest > 1
            && self.rows.len() >= if is_marked { 2 } else { 3 }
            && has_floor
            && !is_banner
    }
}

impl Block for TileBlock {
    fn new(read_options: ReadOptions) -> Self {
        Self { read_options, ..Self::default() }
    }

    fn take(&mut self, row: &Row) -> bool {
        let mut tiles = self.tiles_of(&row.text);
        if self.has_false_start(row, &tiles) || self.is_a_header(row, &tiles) {
            *self = Self {
                alphabet: std::mem::take(&mut self.alphabet),
                ..Self::new(self.read_options)
            };
            tiles = self.tiles_of(&row.text);
        }
        if self.rows.is_empty() {
            if !self.can_start(&row.text, &tiles) {
                return true;
            }
            self.line = Some(row.number);
            self.top = border_of(&tiles);
            if has_solid_wall(&row.text) {
                self.blanks = Blanks::Floor;
            } else if shows_a_list(&row.text) && tiles.len() < row.text.chars().count() {
                self.blanks = Blanks::Separators;
            }
        } else if self.ends_before(row, &tiles) {
            return false;
        } else {
            self.has_inside |= !tiles.trim_ascii().iter().all(|tile| self.is_wall(tile));
            if row.blanks_before >= self.widest && !self.is_closed() {
                self.rows.push(Vec::new());
                if !self.seen.contains(&b' ') {
                    self.seen.push(b' ');
                }
            } else if row.follows_a_blank {
                self.first_blank.get_or_insert(self.rows.len());
            }
        }
        for &tile in tiles.trim_ascii() {
            if !self.seen.contains(&tile) {
                self.seen.push(tile);
            }
        }
        self.has_letters |= !row.text.chars().all(|it| it.is_ascii_digit() || " ,.-".contains(it))
            || !row.text.contains(|it: char| it.is_ascii_digit());
        self.widest = self.widest.max(tiles.len());
        self.rows.push(tiles);
        true
    }

    fn line(&self) -> Option<u64> {
        self.line
    }

    fn is_a_maze(&self) -> bool {
        self.is_a_grid()
            && (self.read_options.wall_tile.is_some() || !self.table().walls().is_empty())
    }

    fn starts_wide(&self) -> bool {
        self.rows[0].len() > WIDE && self.rows[0][0] == b'#'
    }

    fn is_too_large(&self) -> bool {
        self.widest * self.rows.len() > Dimensions::MAX_CELLS
    }

    fn parse(mut self, line: u64) -> Result<ParsedDrawing, Fault> {
        self.finish();
        let ReadOptions { wall_tile, ends, .. } = self.read_options;
        let named_wall = wall_tile.map(|letter| self.alphabet.code(letter));
        let spots = [ends.start, ends.goal];
        let named_marks = spots.map(|spot| Some(self.alphabet.code(spot?.letter()?)));
        let table = self.table();
        let mut walls = named_wall.map_or_else(|| table.walls(), |wall| vec![wall]);
        if let Some((letter, _)) = wall_tile.zip(named_wall).filter(|&(_, it)| table.count(it) == 0)
        {
            let detail = format!("no tile is {letter:?}; give -wall-tile a character of this maze");
            return Err(Fault::new(line, FaultKind::Damaged, detail));
        }
        // If there are only two kinds of tile, and the user's start and goal are both on the digit
        // that was taken for wall, then that digit is the floor.
        if let ([Some(Spot::At(start)), Some(Spot::At(goal))], &[one, other], None) =
            (spots, &table.kinds()[..], named_wall)
            && [table.at(start), table.at(goal)]
                .iter()
                .all(|tile| walls == [*tile] && tile.is_ascii_digit())
        {
            walls = vec![if walls == [one] { other } else { one }];
        }
        let mut marks = table.marks(&walls);
        for (usual, named) in marks.iter_mut().zip(named_marks) {
            usual.retain(|&tile| named.is_none() && !named_marks.contains(&Some(tile)));
            usual.extend(named);
        }
        let mut parsed =
            of_tiles(line, table.size, |col, row| walls.contains(&table.at((col, row))));
        for (col, row) in table.size.area().positions() {
            let cell = parsed.grid.cell(col, row);
            let tile = table.at((col, row));
            if walls.contains(&tile) {
                continue;
            }
            if marks[0].contains(&tile) {
                parsed.starts.push(cell);
            }
            if marks[1].contains(&tile) {
                parsed.goals.push(cell);
            }
        }
        parsed.has_letters = true;
        let is_guessed = named_wall.is_none() && walls == [b'0'] && ends.start.is_none();
        parsed.remark = is_guessed.then_some(
            "0 is read as a wall, because it forms the border; give -wall-tile 1 if 1 is the wall",
        );
        Ok(parsed)
    }
}
