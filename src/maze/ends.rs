//! Where a maze's entrance and exit go.

use super::{Cell, Dimensions, Gate, Grid, Maze, Plan, Side, Square, Tiling, Topology, route};
use crate::dice::Dice;
use crate::geometry::{Direction, Point};

/// In a maze with loops, the search for the farthest pair stops after about this many cell visits.
const MOST_VISITS: usize = 3 << 20;

/// The least width of a gate into a clearing, in cells.
const LEAST_GATE: f32 = 0.55;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    Random,
    /// The two foci that are farthest apart, or else the two cells of the rim that have the longest
    /// route between them.
    Far,
    /// From the first letter to the last in a maze of text, and otherwise from left to right.
    Across,
    /// From the middle of the bottom edge to a clearing, a disc's centre, or else the farthest dead end.
    /// Only a style asks for this.
    Inward,
}

impl Ends {
    /// Gives a grid its entrance and exit. A maze with one centre always ends there.
    pub fn place(self, grid: Grid, dice: &mut Dice) -> Maze {
        if self == Self::Inward {
            return inward(grid, dice);
        }
        if let (Self::Random, Grid::Square(square)) = (self, &grid) {
            let [entrance, exit] = on_opposite_sides(square, dice);
            return Maze { grid, entrance, exit };
        }
        if let (Self::Far, Some(pair)) = (self, grid.tiling().and_then(Tiling::far_foci)) {
            let [entrance, exit] =
                pair.map(|cell| Gate { cell: tip_near(&grid, cell), side: None });
            return Maze { grid, entrance, exit };
        }
        let foci = grid.tiling().map(Tiling::cells_at_foci).unwrap_or_default();
        let centre = match foci[..] {
            [only] if grid.rim(only).is_empty() => Some(only),
            _ => grid.hub().map(|_| Cell::new(0)),
        };
        if let (Self::Far, Some(centre), true) =
            (self, centre, grid.shape().has_lines && !grid.is_figure())
        {
            let entrance = farthest(&route::distances(&grid, centre), &beside_rim(&grid));
            let [entrance, exit] = [entrance, centre].map(|cell| Gate { cell, side: None });
            if entrance != exit {
                return Maze { grid, entrance, exit };
            }
        }
        let is_on_rim = |&cell: &Cell| Some(cell) != centre && !openings(&grid, cell).is_empty();
        let rim = Vec::from_iter(grid.rooms().filter(is_on_rim));
        let [entrance, exit] = match (self, centre) {
            (Self::Random, Some(centre)) => [*dice.pick(&rim), centre],
            (Self::Far | Self::Inward, Some(centre)) => {
                [farthest(&route::distances(&grid, centre), &rim), centre]
            }
            (Self::Across, Some(centre)) => [in_reading_order(&grid, &rim)[0], centre],
            (Self::Across, None) => in_reading_order(&grid, &rim),
            (Self::Random, None) => apart(&grid, &rim, dice),
            (Self::Far | Self::Inward, None) => farthest_pair(&grid, &rim),
        };
        let side = |cell, other| openings(&grid, cell).into_iter().find(|&it| Some(it) != other);
        let entrance = Gate { cell: entrance, side: side(entrance, None) };
        let taken = if entrance.cell == exit { entrance.side } else { None };
        let exit_side = if centre.is_none() { side(exit, taken) } else { None };
        let exit = Gate { cell: exit, side: exit_side };
        Maze { grid, entrance, exit }
    }
}

/// The cell of the rim that is nearest to the middle of the bottom edge.
pub(super) fn front_cell(grid: &(impl Topology + Plan)) -> Cell {
    let front = Point::new(grid.extent().x / 2.0, grid.extent().y);
    let rim = grid.rooms().filter(|&cell| !grid.rim(cell).is_empty());
    rim.min_by_key(|&cell| grid.centre(cell).distance(front).to_bits()).unwrap_or(Cell::new(0))
}

fn inward(grid: Grid, dice: &mut Dice) -> Maze {
    let front = front_cell(&grid);
    // Of the wide sides, the gate takes the one that faces most downward.
    let frontage = |&side: &Side| {
        let edge = grid.edge(front, side);
        (1000.0 * (edge.middle() - grid.centre(front)).unit().y * edge.length().min(0.8)) as i32
    };
    let entrance =
        Gate { cell: front, side: openings(&grid, front).into_iter().max_by_key(frontage) };
    let distances = route::distances(&grid, front);
    let to_clearing = |cell: Cell| {
        let inner =
            grid.sides(cell).except(grid.rim(cell)).filter(|it| grid.touching(cell, it).is_none());
        let side = inner.iter().find(|&it| grid.edge(cell, it).length() > LEAST_GATE)?;
        Some(Gate::new(cell, side))
    };
    let is_inner_tip = |&cell: &Cell| grid.is_dead_end(cell) && grid.rim(cell).is_empty();
    let inside = |cell| Gate { cell, side: None };
    let distance = |gate: &Gate| distances[gate.cell.index()];
    let focus = grid
        .tiling()
        .filter(|it| it.shape.has_uneven_cells)
        .and_then(|it| it.cells_at_foci().pop());
    let exit = (grid.hub().map(|_| inside(Cell::new(0))))
        .or_else(|| grid.rooms().filter_map(to_clearing).max_by_key(distance))
        .or(focus.map(inside))
        .or_else(|| grid.rooms().filter(is_inner_tip).map(inside).max_by_key(distance));
    match exit {
        Some(exit) if exit.cell != front => Maze { grid, entrance, exit },
        _ => Ends::Far.place(grid, dice),
    }
}

/// The sides in which a cell could have a gate, the widest first.
fn openings(grid: &Grid, cell: Cell) -> Vec<Side> {
    let width = |side| (grid.edge(cell, side).length() * 50.0 + 0.5) as i32;
    let hub = grid.hub();
    let faces_out = |side| {
        let middle = grid.edge(cell, side).middle();
        hub.is_none_or(|hub| middle.distance(hub) > grid.centre(cell).distance(hub))
    };
    let mut sides =
        Vec::from_iter(grid.rim(cell).iter().filter(|&it| width(it) > 0 && faces_out(it)));
    sides.sort_by_key(|&side| -width(side));
    sides
}

/// The cells that are one step inside the rim. They are in view even if the rim is off the screen.
fn beside_rim(grid: &Grid) -> Vec<Cell> {
    let is_on_rim = |cell| !grid.rim(cell).is_empty();
    let touches_rim =
        |cell| grid.sides(cell).iter().filter_map(|it| grid.touching(cell, it)).any(is_on_rim);
    grid.rooms().filter(|&cell| !is_on_rim(cell) && touches_rim(cell)).collect()
}

/// A route looks finished only in a dead end. Finds one within a move of a cell, or else returns
/// the cell.
fn tip_near(grid: &Grid, cell: Cell) -> Cell {
    let beside = grid.doors(cell).iter().map(|side| grid.beside(cell, side));
    [cell].into_iter().chain(beside).find(|&it| grid.is_dead_end(it)).unwrap_or(cell)
}

fn on_opposite_sides(grid: &Square, dice: &mut Dice) -> [Gate; 2] {
    let Dimensions { cols, rows } = grid.dimensions();
    let side = *dice.pick(&Direction::ALL);
    [side, side.opposite()].map(|side| {
        let (col, row) = match side {
            Direction::North => (dice.below(cols), 0),
            Direction::South => (dice.below(cols), rows - 1),
            Direction::West => (0, dice.below(rows)),
            Direction::East => (cols - 1, dice.below(rows)),
        };
        Gate::new(grid.cell(col, row), side)
    })
}

/// Picks a random cell of the rim, and then the most distant of four other random rim cells.
fn apart(grid: &Grid, rim: &[Cell], dice: &mut Dice) -> [Cell; 2] {
    let place = dice.index(rim.len());
    let mut other = || rim[(place + 1 + dice.index((rim.len() - 1).max(1))) % rim.len()];
    let distance = |&cell: &Cell| grid.centre(cell).distance(grid.centre(rim[place])).to_bits();
    [rim[place], [(); 4].map(|()| other()).into_iter().max_by_key(distance).unwrap_or(rim[place])]
}

fn in_reading_order(grid: &Grid, rim: &[Cell]) -> [Cell; 2] {
    let Point { x: width, y: height } = grid.extent();
    let sides = [0.0, width].map(|x| Point::new(x, height / 2.0));
    let [start, end] = grid.words().map_or(sides, |words| words.ends);
    let nearest = |place: Point, other: Option<Cell>| {
        let distance =
            |&cell: &Cell| (Some(cell) == other, grid.centre(cell).distance(place).to_bits());
        rim.iter().copied().min_by_key(distance).unwrap_or(Cell::new(0))
    };
    let entrance = nearest(start, None);
    [entrance, nearest(end, Some(entrance))]
}

fn farthest(distances: &[u32], rim: &[Cell]) -> Cell {
    rim.iter().copied().max_by_key(|cell| distances[cell.index()]).unwrap_or(Cell::new(0))
}

/// Finds the two rim cells with the longest route between them. In a tree, two searches are enough.
/// With loops, each search gives every rim cell an upper bound on its longest route, and the next
/// search starts from the cell with the highest bound.
fn farthest_pair(grid: &Grid, rim: &[Cell]) -> [Cell; 2] {
    let doors: usize = grid.cells().map(|cell| grid.doors(cell).len()).sum();
    let is_tree = doors / 2 < grid.rooms().count();
    let searches = if is_tree { 2 } else { (MOST_VISITS / grid.len()).max(4) };
    let (mut from, mut bounds) = (rim[0], vec![u32::MAX; rim.len()]);
    let mut longest = 0;
    let mut pair = [from; 2];
    for _ in 0..searches {
        let distances = route::distances(grid, from);
        let to = farthest(&distances, rim);
        let length = distances[to.index()];
        if length > longest {
            longest = length;
            pair = [from.min(to), from.max(to)];
        }
        for (bound, cell) in bounds.iter_mut().zip(rim) {
            *bound = (*bound).min(length + distances[cell.index()]);
        }
        match bounds.iter().zip(rim).max() {
            Some((&bound, &cell)) if bound > longest => from = cell,
            _ => break,
        }
    }
    pair
}
