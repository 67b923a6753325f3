//! Finds the cells that a growing walk cuts off from the exit, walls ignored, on any topology.
//!
//! When a cell is occupied, a flood starts from each free side of it, and all spread in step.
//! Enclosure that meet are one. Once only one is still spreading it need not finish, so the cost
//! follows the smaller side.

use std::collections::VecDeque;

use crate::maze::{Cell, MarkKind, Maze, Topology, Trail};

pub trait Enclosure: Send {
    /// Adds a cell to the walk. It must be the entrance or touch an earlier one, and not be the
    /// exit.
    fn occupy(&mut self, maze: &Maze, cell: Cell);

    /// Marks each unoccupied cell that has been cut off since the last call.
    fn mark_cut_off(&mut self, trail: &mut Trail);
}

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    /// With the number of the last flood that reached it.
    Free(u32),
    /// Cut off, but not yet reported, so the walk may still wander in.
    CutOff,
    Occupied,
}

#[derive(Default)]
struct Flood {
    /// The flood that it has become part of, which may be itself.
    leader: usize,
    front: VecDeque<Cell>,
    cells: Vec<Cell>,
}

pub struct Flooding {
    ground: Vec<Ground>,
    /// The number of the first of the floods in hand.
    first: u32,
    floods: Vec<Flood>,
    unreported: Vec<Cell>,
}

impl Flooding {
    pub fn new(maze: &Maze) -> Self {
        let ground = vec![Ground::Free(0); maze.grid.len()];
        Self { ground, first: 1, floods: Vec::new(), unreported: Vec::new() }
    }

    fn flood_at(&self, cell: Cell) -> Option<usize> {
        let Ground::Free(number) = self.ground[cell.index()] else { return None };
        Some(self.floods[number.checked_sub(self.first)? as usize].leader)
    }

    fn reach(&mut self, flood: usize, cell: Cell) {
        match self.flood_at(cell) {
            Some(other) if other != flood => {
                let Flood { front, cells, .. } = std::mem::take(&mut self.floods[other]);
                self.floods[other].leader = other;
                self.floods[flood].front.extend(front);
                self.floods[flood].cells.extend(cells);
                let followers = self.floods.iter_mut().filter(|it| it.leader == other);
                followers.for_each(|it| it.leader = flood);
            }
            None if matches!(self.ground[cell.index()], Ground::Free(_)) => {
                self.ground[cell.index()] = Ground::Free(self.first + flood as u32);
                self.floods[flood].front.push_back(cell);
                self.floods[flood].cells.push(cell);
            }
            _ => {}
        }
    }
}

impl Enclosure for Flooding {
    fn occupy(&mut self, maze: &Maze, cell: Cell) {
        let old = std::mem::replace(&mut self.ground[cell.index()], Ground::Occupied);
        let Ground::Free(_) = old else { return };
        self.first += self.floods.drain(..).count() as u32;
        for side in maze.grid.ways(cell).iter() {
            self.floods.push(Flood { leader: self.floods.len(), ..Flood::default() });
            self.reach(self.floods.len() - 1, maze.grid.beside(cell, side));
        }
        let spreading = |floods: &[Flood]| floods.iter().filter(|it| !it.front.is_empty()).count();
        // If the exit's own flood has ended, every other is cut off, and must be seen to its end.
        let has_ended = |this: &Self, flood: usize| this.floods[flood].front.is_empty();
        while spreading(&self.floods)
            > usize::from(!self.flood_at(maze.exit.cell).is_some_and(|it| has_ended(self, it)))
        {
            for flood in 0..self.floods.len() {
                let Some(cell) = self.floods[flood].front.pop_front() else { continue };
                for side in maze.grid.ways(cell).iter() {
                    self.reach(flood, maze.grid.beside(cell, side));
                }
            }
        }
        let with_exit = self.flood_at(maze.exit.cell);
        for (number, flood) in self.floods.iter().enumerate() {
            if flood.front.is_empty() && Some(number) != with_exit {
                flood.cells.iter().for_each(|cell| self.ground[cell.index()] = Ground::CutOff);
                self.unreported.extend(&flood.cells);
            }
        }
    }

    fn mark_cut_off(&mut self, trail: &mut Trail) {
        let is_free = |cell: &Cell| self.ground[cell.index()] == Ground::CutOff;
        let cut_off = self.unreported.drain(..).filter(is_free);
        cut_off.for_each(|cell| trail.relabel(cell, MarkKind::Surrounded));
    }
}
