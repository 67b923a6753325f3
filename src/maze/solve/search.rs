//! The search that the breadth-first and A* solvers share: explore until the exit is found, then
//! trace the route back. The solvers differ only in which cell they explore next.

use crate::maze::{Cell, Mark, MarkKind, Maze, Side, Solving, Topology, Trail};

/// A cell on the frontier, and how it was reached.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct FrontierCell {
    pub cell: Cell,
    pub back: Option<Side>,
    pub distance: u32,
}

pub trait Agenda: Default + Send {
    fn push(&mut self, maze: &Maze, entry: FrontierCell);
    fn pop(&mut self) -> Option<FrontierCell>;
}

enum SearchPhase {
    Exploring,
    Tracing(Cell),
    Done,
}

pub struct Search<A> {
    agenda: A,
    phase: SearchPhase,
}

impl<A: Agenda> Search<A> {
    /// Starts a search that explores only cells that are still blank.
    pub fn new(maze: &Maze) -> Self {
        let mut agenda = A::default();
        agenda.push(
            maze,
            FrontierCell { cell: maze.entrance.cell, back: maze.entrance.side, distance: 0 },
        );
        Self { agenda, phase: SearchPhase::Exploring }
    }

    fn explore(&mut self, maze: &Maze, trail: &mut Trail) -> SearchPhase {
        let waiting = |trail: &Trail, cell| {
            matches!(trail.get(cell).kind, MarkKind::Blank | MarkKind::Frontier)
        };
        // On a loop a cell can be on the agenda twice; the second time it is passed over.
        let next =
            std::iter::from_fn(|| self.agenda.pop()).find(|entry| waiting(trail, entry.cell));
        let Some(FrontierCell { cell, back, distance }) = next else { return SearchPhase::Done };
        let mark = Mark { kind: MarkKind::Explored, back, distance: distance as u16 };
        trail.set(cell, mark);
        if cell == maze.exit.cell {
            while let Some(entry) = self.agenda.pop() {
                if waiting(trail, entry.cell) {
                    trail.set(entry.cell, Mark::default());
                }
            }
            return SearchPhase::Tracing(cell);
        }
        for side in maze.grid.doors(cell).iter() {
            let (next, back) = maze.grid.cross(cell, side);
            if trail.is_blank(next) {
                trail.set(next, mark.next(MarkKind::Frontier, back));
            }
            if waiting(trail, next) {
                let entry = FrontierCell { cell: next, back: Some(back), distance: distance + 1 };
                self.agenda.push(maze, entry);
            }
        }
        SearchPhase::Exploring
    }
}

impl<A: Agenda> Solving for Search<A> {
    fn is_done(&self) -> bool {
        matches!(self.phase, SearchPhase::Done)
    }

    fn step(&mut self, maze: &Maze, trail: &mut Trail) {
        self.phase = match self.phase {
            SearchPhase::Exploring => self.explore(maze, trail),
            SearchPhase::Tracing(cell) => {
                trail.relabel(cell, MarkKind::Path);
                trail.parent(maze, cell).map_or(SearchPhase::Done, SearchPhase::Tracing)
            }
            SearchPhase::Done => SearchPhase::Done,
        };
    }
}
