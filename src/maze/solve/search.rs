//! What the solvers that spread on many fronts share: explore to the exit, then trace the route
//! back. They differ only in which cell they take next.

use crate::maze::{Cell, Mark, MarkKind, Maze, Side, Solving, Topology, Trail};

/// A cell on the frontier, and how it was reached.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lead {
    pub cell: Cell,
    pub back: Option<Side>,
    pub distance: u32,
}

pub trait Agenda: Default + Send {
    fn push(&mut self, maze: &Maze, lead: Lead);
    fn pop(&mut self) -> Option<Lead>;
}

enum Phase {
    Exploring,
    Tracing(Cell),
    Done,
}

pub struct Search<A> {
    agenda: A,
    phase: Phase,
}

impl<A: Agenda> Search<A> {
    /// Explores only cells that are still blank.
    pub fn new(maze: &Maze) -> Self {
        let mut agenda = A::default();
        agenda.push(maze, Lead { cell: maze.entrance.cell, back: maze.entrance.side, distance: 0 });
        Self { agenda, phase: Phase::Exploring }
    }

    fn explore(&mut self, maze: &Maze, trail: &mut Trail) -> Phase {
        let waiting = |trail: &Trail, cell| {
            matches!(trail.get(cell).kind, MarkKind::Blank | MarkKind::Frontier)
        };
        // On a loop a cell can be on the agenda twice; the second time it is passed over.
        let next = std::iter::from_fn(|| self.agenda.pop()).find(|lead| waiting(trail, lead.cell));
        let Some(Lead { cell, back, distance }) = next else { return Phase::Done };
        let mark = Mark { kind: MarkKind::Explored, back, distance: distance as u16 };
        trail.set(cell, mark);
        if cell == maze.exit.cell {
            while let Some(lead) = self.agenda.pop() {
                if waiting(trail, lead.cell) {
                    trail.set(lead.cell, Mark::default());
                }
            }
            return Phase::Tracing(cell);
        }
        for side in maze.grid.doors(cell).iter() {
            let (next, back) = maze.grid.cross(cell, side);
            if trail.is_blank(next) {
                trail.set(next, mark.next(MarkKind::Frontier, back));
            }
            if waiting(trail, next) {
                let lead = Lead { cell: next, back: Some(back), distance: distance + 1 };
                self.agenda.push(maze, lead);
            }
        }
        Phase::Exploring
    }
}

impl<A: Agenda> Solving for Search<A> {
    fn is_done(&self) -> bool {
        matches!(self.phase, Phase::Done)
    }

    fn step(&mut self, maze: &Maze, trail: &mut Trail) {
        self.phase = match self.phase {
            Phase::Exploring => self.explore(maze, trail),
            Phase::Tracing(cell) => {
                trail.relabel(cell, MarkKind::Path);
                trail.parent(maze, cell).map_or(Phase::Done, Phase::Tracing)
            }
            Phase::Done => Phase::Done,
        };
    }
}
