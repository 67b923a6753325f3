//! Finds the cells that a growing walk cuts off from the exit, ignoring walls, on any topology.
//!
//! When a cell is occupied, a flood fill starts from each free side of the cell, and all the floods
//! spread in step. Floods that meet are merged. The last flood that is still spreading usually need
//! not finish, so the cost depends on the size of the smaller regions.

use std::collections::VecDeque;

use crate::maze::{Cell, MarkKind, Maze, Topology, Trail};

pub trait Enclosure: Send {
    /// Adds a cell to the walk. The cell must be the entrance or touch an occupied cell, and must
    /// not be the exit.
    fn occupy(&mut self, maze: &Maze, cell: Cell);

    /// Marks each unoccupied cell that has been cut off since the last call.
    fn mark_cut_off(&mut self, trail: &mut Trail);
}

#[derive(Clone, Copy, PartialEq)]
enum FloodState {
    /// Not occupied or cut off. The value is the number of the last flood that reached the cell.
    Free(u32),
    /// Cut off from the exit. The walk may still enter the cell until it has been reported.
    CutOff,
    Occupied,
}

#[derive(Default)]
struct FloodFill {
    /// The index of the flood into which this flood has been merged, or else its own index.
    leader: usize,
    front: VecDeque<Cell>,
    cells: Vec<Cell>,
}

pub struct Flooding {
    states: Vec<FloodState>,
    /// The number of `floods[0]`. Cells with lower numbers were reached by earlier floods.
    first_number: u32,
    floods: Vec<FloodFill>,
    unreported: Vec<Cell>,
}

impl Flooding {
    pub fn new(maze: &Maze) -> Self {
        let states = vec![FloodState::Free(0); maze.grid.len()];
        Self { states, first_number: 1, floods: Vec::new(), unreported: Vec::new() }
    }

    fn flood_at(&self, cell: Cell) -> Option<usize> {
        let FloodState::Free(number) = self.states[cell.index()] else { return None };
        Some(self.floods[number.checked_sub(self.first_number)? as usize].leader)
    }

    fn reach(&mut self, flood: usize, cell: Cell) {
        match self.flood_at(cell) {
            Some(other) if other != flood => {
                let FloodFill { front, cells, .. } = std::mem::take(&mut self.floods[other]);
                self.floods[other].leader = other;
                self.floods[flood].front.extend(front);
                self.floods[flood].cells.extend(cells);
                let followers = self.floods.iter_mut().filter(|it| it.leader == other);
                followers.for_each(|it| it.leader = flood);
            }
            None if matches!(self.states[cell.index()], FloodState::Free(_)) => {
                self.states[cell.index()] = FloodState::Free(self.first_number + flood as u32);
                self.floods[flood].front.push_back(cell);
                self.floods[flood].cells.push(cell);
            }
            _ => {}
        }
    }
}

impl Enclosure for Flooding {
    fn occupy(&mut self, maze: &Maze, cell: Cell) {
        let old = std::mem::replace(&mut self.states[cell.index()], FloodState::Occupied);
        let FloodState::Free(_) = old else { return };
        self.first_number += self.floods.drain(..).count() as u32;
        for side in maze.grid.ways(cell).iter() {
            self.floods.push(FloodFill { leader: self.floods.len(), ..FloodFill::default() });
            self.reach(self.floods.len() - 1, maze.grid.beside(cell, side));
        }
        let spreading =
            |floods: &[FloodFill]| floods.iter().filter(|it| !it.front.is_empty()).count();
        // If the flood that holds the exit has ended, all other floods are cut off and must finish.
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
                flood.cells.iter().for_each(|cell| self.states[cell.index()] = FloodState::CutOff);
                self.unreported.extend(&flood.cells);
            }
        }
    }

    fn mark_cut_off(&mut self, trail: &mut Trail) {
        let is_cut_off = |cell: &Cell| self.states[cell.index()] == FloodState::CutOff;
        let cut_off = self.unreported.drain(..).filter(is_cut_off);
        cut_off.for_each(|cell| trail.relabel(cell, MarkKind::Surrounded));
    }
}
