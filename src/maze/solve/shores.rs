//! Finds the cells that a growing walk cuts off from the exit, walls ignored, at a cost that
//! follows the cells cut off and not the size of the grid.
//!
//! The walk starts on the border and stays in one piece, so every free region next to it is seen
//! from its outer shore, and the exit lies on the outer shore of its own region. When a cell is
//! occupied, a scout sets out along the shore from each free side of it, and all move in step until
//! all but one are back at that cell. The last one need not finish: its shore is the longest, and
//! where it would end follows by elimination. Stretches of shore that link up without passing the
//! exit bound a region that has been cut off, and only such a region is ever filled.

use std::ops::Range;

use super::enclosure::Enclosure;
use crate::geometry::Direction;
use crate::maze::{Cell, Gate, MarkKind, Maze, Side, Sides, Square, Topology, Trail};

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Free,
    /// Cut off, but not yet reported, so the walk may still wander in.
    CutOff,
    Occupied,
}

pub struct Shores {
    ground: Vec<Ground>,
    /// The runs of cells cut off since the last report.
    unreported: Vec<Range<u32>>,
    seeds: Vec<Cell>,
    /// Cells looked at, for the test of the cost.
    #[cfg(test)]
    pub effort: usize,
}

/// Stands in a free cell with one hand on the shore.
#[derive(Clone, Copy)]
struct Scout {
    cell: Cell,
    hand: Direction,
}

impl Shores {
    pub fn new(maze: &Maze) -> Self {
        Self {
            ground: vec![Ground::Free; maze.grid.len()],
            unreported: Vec::new(),
            seeds: Vec::new(),
            #[cfg(test)]
            effort: 0,
        }
    }

    #[inline]
    fn free_beside(&self, grid: &Square, cell: Cell, side: Direction) -> Option<Cell> {
        let next = grid.beside(cell, side);
        (grid.ways(cell).has(side) && self.ground[next.index()] == Ground::Free).then_some(next)
    }

    /// Moves on by one cell's edge.
    #[inline]
    fn follow_shore(&self, grid: &Square, Scout { cell, hand }: Scout) -> Scout {
        let heading = hand.right();
        let Some(ahead) = self.free_beside(grid, cell, heading) else {
            return Scout { cell, hand: heading };
        };
        match self.free_beside(grid, ahead, hand) {
            Some(round_the_corner) => Scout { cell: round_the_corner, hand: heading.opposite() },
            None => Scout { cell: ahead, hand },
        }
    }

    /// The sides of a newly occupied cell on which the exit can no longer be reached.
    fn sides_cut_off(&mut self, grid: &Square, exit: Gate, origin: Cell) -> Sides {
        let free = Sides::COMPASS
            .filter(|side| self.free_beside(grid, origin, side.direction()).is_some());
        let mut scouts = Direction::ALL
            .map(|side| Scout { cell: grid.beside(origin, side), hand: side.opposite() });
        // For each scout, the side at which it came back.
        let mut returns = [None; 4];
        let mut passed_exit = None;
        let mut still_out = free;
        while still_out.has_several() {
            for side in still_out.directions() {
                let scout = self.follow_shore(grid, scouts[side as usize]);
                scouts[side as usize] = scout;
                if Gate::new(scout.cell, scout.hand) == exit {
                    passed_exit = Some(side);
                } else if grid.beside(scout.cell, scout.hand) == origin
                    && grid.ways(scout.cell).has(scout.hand)
                {
                    returns[side as usize] = Some(scout.hand.opposite());
                    still_out = still_out.without(side);
                }
                #[cfg(test)]
                (self.effort += 1);
            }
        }
        let unclaimed =
            returns.into_iter().flatten().fold(free, Sides::without).directions().next();
        let mut cut_off = free;
        let mut linked = passed_exit.or(still_out.first().map(Side::direction));
        while let Some(side) = linked.filter(|&side| cut_off.has(side)) {
            cut_off = cut_off.without(side);
            linked = returns[side as usize].or(unclaimed);
        }
        cut_off
    }

    /// Marks a whole free region as cut off, a run of a row at a time.
    fn fill(&mut self, grid: &Square, seed: Cell) {
        self.seeds.push(seed);
        while let Some(mut cell) = self.seeds.pop() {
            if self.ground[cell.index()] != Ground::Free {
                continue;
            }
            while let Some(west) = self.free_beside(grid, cell, Direction::West) {
                cell = west;
            }
            let first = cell.index() as u32;
            let mut was_free = [false; 2];
            loop {
                self.ground[cell.index()] = Ground::CutOff;
                for (side, was_free) in
                    [Direction::North, Direction::South].into_iter().zip(&mut was_free)
                {
                    let next = self.free_beside(grid, cell, side);
                    self.seeds.extend(next.filter(|_| !*was_free));
                    *was_free = next.is_some();
                }
                #[cfg(test)]
                (self.effort += 1);
                let Some(east) = self.free_beside(grid, cell, Direction::East) else { break };
                cell = east;
            }
            self.unreported.push(first..cell.index() as u32 + 1);
        }
    }
}

impl Enclosure for Shores {
    fn occupy(&mut self, maze: &Maze, cell: Cell) {
        if std::mem::replace(&mut self.ground[cell.index()], Ground::Occupied) == Ground::Free
            && let Some(grid) = maze.grid.square()
        {
            for side in self.sides_cut_off(grid, maze.exit, cell).iter() {
                self.fill(grid, grid.beside(cell, side));
            }
        }
    }

    fn mark_cut_off(&mut self, trail: &mut Trail) {
        for index in self.unreported.drain(..).flatten() {
            if self.ground[index as usize] == Ground::CutOff {
                trail.relabel(Cell::new(index as usize), MarkKind::Surrounded);
            }
        }
    }
}
