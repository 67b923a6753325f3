//! Decides where a drawn maze starts and ends.

use crate::formats::{Fault, FaultKind, Item, Record};
use crate::geometry::Point;
use crate::maze::{Cell, Gate, Grid, Maze, Plan, Square, Topology, route};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    /// The cell at this column and row, counted from 0.
    At((u32, u32)),
    /// The cell where the drawing has this character.
    Letter(char),
}

impl Spot {
    pub(super) fn letter(self) -> Option<char> {
        if let Self::Letter(letter) = self { Some(letter) } else { None }
    }
}

/// The ends that the user has chosen with `-start` and `-goal`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WantedEnds {
    pub start: Option<Spot>,
    pub goal: Option<Spot>,
}

/// A drawing's grid, and all that it says about its ends.
pub struct ParsedDrawing {
    pub line: u64,
    pub grid: Square,
    pub is_tiled: bool,
    /// Whether `starts` and `goals` already follow any characters that `-start` and `-goal` name.
    pub has_letters: bool,
    pub remark: Option<&'static str>,
    /// Where the grid's first cell lies in a picture whose cells are pixels. The user counts pixels
    /// from the corner of the file.
    pub corner: Option<(u32, u32)>,
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    pub openings: Vec<Gate>,
}

fn no_ends(line: u64, detail: String) -> Fault {
    Fault::new(line, FaultKind::NoEnds, detail)
}

fn cell_at(grid: &Grid, (col, row): (u32, u32)) -> Option<Cell> {
    let size = grid.dimensions();
    let point = Point::new(col as f32 + 0.5, row as f32 + 0.5);
    let distance = |&cell: &Cell| grid.centre(cell).distance(point).to_bits();
    match grid.square() {
        _ if col >= size.cols || row >= size.rows => None,
        Some(square) => Some(square.cell(col, row)).filter(|&cell| grid.is_room(cell)),
        None => grid.cells().min_by_key(distance),
    }
}

impl WantedEnds {
    /// `is_marked` says for each end whether a letter has been found for it.
    fn cells(
        self,
        grid: &Grid,
        (left, top): (u32, u32),
        is_marked: [bool; 2],
        line: u64,
    ) -> Result<[Option<Cell>; 2], Fault> {
        let cell = |spot, flag, is_marked: bool| match spot {
            Some(Spot::At((col, row))) => {
                let place = col.checked_sub(left).zip(row.checked_sub(top));
                place.and_then(|place| cell_at(grid, place)).map(Some).ok_or_else(|| {
                    let size = grid.dimensions();
                    let detail = format!("-{flag} {col},{row} is not a room of this {size} maze");
                    no_ends(line, detail + "; count from 0,0 at the top left")
                })
            }
            Some(Spot::Letter(letter)) if !is_marked => Err(no_ends(
                line,
                format!("no room has {letter:?}; give -{flag} another character, or COL,ROW"),
            )),
            _ => Ok(None),
        };
        Ok([cell(self.start, "start", is_marked[0])?, cell(self.goal, "goal", is_marked[1])?])
    }

    /// Moves the ends of a maze that already has an entrance and an exit.
    pub fn apply(self, item: Item) -> Item {
        let Item::Record(Ok(mut record)) = item else { return item };
        Item::Record(self.cells(&record.maze.grid, (0, 0), [false; 2], record.line).map(|cells| {
            let gates = [&mut record.maze.entrance, &mut record.maze.exit];
            for (gate, cell) in gates.into_iter().zip(cells) {
                let other = cell.filter(|&cell| cell != gate.cell);
                *gate = other.map_or(*gate, |cell| Gate { cell, side: None });
            }
            record
        }))
    }
}

impl ParsedDrawing {
    pub fn new(line: u64, grid: Square, is_tiled: bool) -> Self {
        Self {
            line,
            grid,
            is_tiled,
            has_letters: false,
            remark: None,
            corner: None,
            starts: vec![],
            goals: vec![],
            openings: vec![],
        }
    }

    /// Whether the marks and the openings tell both ends without the user's help.
    pub fn has_ends(&self) -> bool {
        let is_marked = |cell| self.starts.contains(cell) || self.goals.contains(cell);
        let unmarked = self.openings.iter().filter(|gate| !is_marked(&gate.cell)).count();
        let missing = usize::from(self.starts.is_empty()) + usize::from(self.goals.is_empty());
        missing == 0 || missing == unmarked || self.grid.len() == 1 && self.openings.len() == 2
    }

    /// Builds the maze. Its ends are the user's choice, or else the marked cells, or else the
    /// openings in the border.
    pub fn into_record(self, wanted: WantedEnds) -> Result<Record, Fault> {
        let Self { line, grid, is_tiled, has_letters, remark, corner, starts, goals, mut openings } =
            self;
        let grid = Grid::from(grid);
        let is_marked = [&starts, &goals].map(|it| has_letters && !it.is_empty());
        let [start, goal] = wanted.cells(&grid, corner.unwrap_or_default(), is_marked, line)?;
        if start.is_none() && starts.len() > 1 {
            let detail =
                format!("{} starts are marked; choose one with -start COL,ROW", starts.len());
            return Err(no_ends(line, detail));
        }
        let start = start.or(starts.first().copied());
        let goals = goal.map_or(goals, |goal| vec![goal]);
        openings.sort_by_key(|gate| (gate.cell, gate.side));
        let count = openings.len();
        let is_spare = |gate: &&Gate| Some(gate.cell) != start && !goals.contains(&gate.cell);
        let spare = if start.is_none() || goals.is_empty() {
            Vec::from_iter(openings.iter().take(1 << 10).filter(is_spare).copied())
        } else {
            Vec::new()
        };
        let gate = |cell, other: Option<Gate>| {
            let is_its = |gate: &&Gate| gate.cell == cell && Some(**gate) != other;
            openings.iter().find(is_its).copied().unwrap_or(Gate { cell, side: None })
        };
        let (entrance, exit) = match (start, goals.is_empty(), &spare[..]) {
            (Some(start), false, _) => (gate(start, None), None),
            (Some(start), true, &[exit]) => (gate(start, None), Some(exit)),
            // If one room has both gates, a start is marked only when the gates are not in the
            // usual order.
            (Some(_), true, []) if count == 2 => (openings[1], Some(openings[0])),
            (None, false, &[entrance]) => (entrance, None),
            (None, true, &[entrance, exit]) => (entrance, Some(exit)),
            (None, true, [_]) => {
                let detail = "the maze has one opening and no marked goal; give -goal COL,ROW";
                return Err(no_ends(line, detail.into()));
            }
            _ => {
                let detail = format!(
                    "the ends are not both marked, and the border has {count} openings; \
                     give -start COL,ROW and -goal COL,ROW"
                );
                return Err(no_ends(line, detail));
            }
        };
        let exit =
            exit.unwrap_or_else(|| gate(nearest(&grid, entrance.cell, &goals), Some(entrance)));
        let mut record = Record::new(line, Maze { grid, entrance, exit }, is_tiled);
        record.remark = remark;
        Ok(record)
    }
}

fn nearest(grid: &Grid, start: Cell, goals: &[Cell]) -> Cell {
    if goals.len() == 1 {
        return goals[0];
    }
    let distances = route::distances(grid, start);
    let moves =
        |&goal: &Cell| (distances[goal.index()] == 0 && goal != start, distances[goal.index()]);
    goals.iter().copied().min_by_key(moves).unwrap_or(start)
}
