//! What a solver or a player has marked, and which marks have changed since they were last shown.

use super::{Cell, CellSet, Maze, Side, Sides, Topology};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MarkKind {
    #[default]
    Blank,
    Path,
    /// Entered, and found to lead nowhere.
    Dead,
    /// Seen to be a dead end, and never entered.
    Skipped,
    /// Cut off from the exit, and never entered.
    Surrounded,
    /// Reached by a search that spreads on many fronts.
    Explored,
    /// Waiting to be explored.
    Frontier,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark {
    pub kind: MarkKind,
    /// The side that leads back to the cell from which this cell was reached.
    pub back: Option<Side>,
    /// The number of moves from the entrance. It wraps around on overflow.
    pub distance: u16,
}

impl Mark {
    /// The mark at the entrance.
    pub fn first(kind: MarkKind, maze: &Maze) -> Self {
        Self { kind, back: maze.entrance.side, distance: 0 }
    }

    /// The mark for the next cell, whose side `back` leads to the cell with this mark.
    pub fn next(self, kind: MarkKind, back: Side) -> Self {
        Self { kind, back: Some(back), distance: self.distance.wrapping_add(1) }
    }
}

#[derive(Clone)]
pub struct Trail {
    marks: Vec<Mark>,
    counts: [usize; MarkKind::Frontier as usize + 1],
    /// The cells in which the player or a solver's walkers now stand.
    pub heads: Vec<Cell>,
    pub changed: CellSet,
    /// The links back (see [`Mark::back`]) that have been removed or replaced, for a painter to
    /// erase.
    pub retracted: Vec<(Cell, Side)>,
    /// For each cell, whether a path there is not yet known to be a part of the route. The list is empty for
    /// most solvers.
    unconfirmed: Vec<bool>,
}

impl Trail {
    pub fn new(cells: usize) -> Self {
        let marks = vec![Mark::default(); cells];
        let counts = [cells, 0, 0, 0, 0, 0, 0];
        Self {
            marks,
            counts,
            heads: Vec::new(),
            changed: CellSet::new(cells),
            retracted: Vec::new(),
            unconfirmed: Vec::new(),
        }
    }

    /// A trail with the shortest route marked. It is blank if `is_wanted` is false or there is no
    /// route.
    pub fn of_solution(maze: &Maze, is_wanted: bool) -> Self {
        let mut trail = Self::new(maze.grid.len());
        if is_wanted && let Some(moves) = maze.shortest_route() {
            trail.enter(maze);
            moves.iter().fold(maze.entrance.cell, |head, &side| trail.walk(maze, head, side));
        }
        trail
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Mark {
        self.marks[cell.index()]
    }

    #[inline]
    pub fn is_blank(&self, cell: Cell) -> bool {
        self.get(cell).kind == MarkKind::Blank
    }

    /// The cell's doors that lead to unmarked cells.
    #[inline]
    pub fn blank_doors(&self, maze: &Maze, cell: Cell) -> Sides {
        maze.grid.doors(cell).filter(|side| self.is_blank(maze.grid.beside(cell, side)))
    }

    pub fn count(&self, kind: MarkKind) -> usize {
        self.counts[kind as usize]
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, mark: Mark) {
        let old = std::mem::replace(&mut self.marks[cell.index()], mark);
        self.counts[old.kind as usize] -= 1;
        self.counts[mark.kind as usize] += 1;
        self.changed.insert(cell);
        if let Some(side) = old.back
            && old.back != mark.back
        {
            self.retracted.push((cell, side));
        }
    }

    /// Reports every marked cell as changed, for a painter that has not yet seen any marks.
    pub fn mark_all_changed(&mut self) {
        for cell in (0..self.marks.len()).map(Cell::new) {
            if !self.is_blank(cell) {
                self.changed.insert(cell);
            }
        }
    }

    /// Changes the kind of a mark, and keeps its link back and its distance.
    #[inline]
    pub fn relabel(&mut self, cell: Cell, kind: MarkKind) {
        self.set(cell, Mark { kind, ..self.get(cell) });
    }

    /// From now on, each cell of the path is drawn faintly until it is confirmed.
    pub fn mark_path_unconfirmed(&mut self) {
        self.unconfirmed = vec![true; self.marks.len()];
    }

    pub fn confirm(&mut self, cell: Cell) {
        self.unconfirmed[cell.index()] = false;
        self.changed.insert(cell);
    }

    #[inline]
    pub fn is_unconfirmed(&self, cell: Cell) -> bool {
        self.unconfirmed.get(cell.index()) == Some(&true)
    }

    /// The cell from which `cell` was reached.
    pub fn parent(&self, maze: &Maze, cell: Cell) -> Option<Cell> {
        let back = self.get(cell).back.filter(|&side| maze.grid.doors(cell).has(side))?;
        Some(maze.grid.beside(cell, back))
    }

    /// Starts a walk at the entrance.
    pub fn enter(&mut self, maze: &Maze) {
        self.set(maze.entrance.cell, Mark::first(MarkKind::Path, maze));
        self.heads = vec![maze.entrance.cell];
    }

    /// Walks from a head through a door, and returns the new head. If the walk meets its own
    /// path, by turning back or by closing a loop, the cells after the meeting point are marked as
    /// dead.
    pub fn walk(&mut self, maze: &Maze, head: Cell, heading: Side) -> Cell {
        let (target, back) = maze.grid.cross(head, heading);
        if self.get(target).kind == MarkKind::Path {
            let mut abandoned = Some(head);
            while let Some(cell) = abandoned.filter(|&cell| cell != target) {
                self.relabel(cell, MarkKind::Dead);
                abandoned = self.parent(maze, cell);
            }
        } else {
            self.set(target, self.get(head).next(MarkKind::Path, back));
        }
        self.move_head(head, Some(target));
        target
    }

    /// Moves the walker that stands in a cell, or takes it out of the maze.
    #[inline]
    pub fn move_head(&mut self, from: Cell, to: Option<Cell>) {
        match (self.heads.iter().position(|&head| head == from), to) {
            (Some(place), Some(to)) => self.heads[place] = to,
            (Some(place), None) => _ = self.heads.remove(place),
            (None, to) => self.heads.extend(to),
        }
    }
}
