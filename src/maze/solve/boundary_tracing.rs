//! Finds the cells that a growing walk cuts off from the exit, ignoring walls. The cost depends on
//! the number of cells that are cut off, and not on the size of the grid.
//!
//! The walk starts on the border and stays in one piece. It therefore touches each free region on
//! that region's outer boundary, and the exit lies on the outer boundary of its own region.
//!
//! When a cell is occupied, a tracer starts along the boundary from each free side of the cell. The
//! tracers move in step until all but one are back at the cell. The last tracer has the longest
//! boundary and need not finish, because only one side is left for it to return to. Stretches of
//! boundary that link up without passing the exit enclose a region that has been cut off. Only such
//! regions are filled.

use std::ops::Range;

use super::enclosure::Enclosure;
use crate::geometry::Direction;
use crate::maze::{Cell, Gate, MarkKind, Maze, Side, Sides, Square, Topology, Trail};

#[derive(Clone, Copy, PartialEq)]
enum Occupancy {
    Free,
    /// Cut off from the exit. The walk may still enter the cell until it has been reported.
    CutOff,
    Occupied,
}

pub struct BoundaryTracing {
    occupancy: Vec<Occupancy>,
    /// The runs of cells cut off since the last report.
    unreported: Vec<Range<u32>>,
    seeds: Vec<Cell>,
    /// The number of cells examined, for the test that checks the cost.
    #[cfg(test)]
    pub cells_examined: usize,
}

/// A position on a boundary: a free cell, and the side of that cell on which the boundary lies.
#[derive(Clone, Copy)]
struct Tracer {
    cell: Cell,
    hand: Direction,
}

impl BoundaryTracing {
    pub fn new(maze: &Maze) -> Self {
        Self {
            occupancy: vec![Occupancy::Free; maze.grid.len()],
            unreported: Vec::new(),
            seeds: Vec::new(),
            #[cfg(test)]
            cells_examined: 0,
        }
    }

    #[inline]
    fn free_beside(&self, grid: &Square, cell: Cell, side: Direction) -> Option<Cell> {
        let next = grid.beside(cell, side);
        (grid.ways(cell).has(side) && self.occupancy[next.index()] == Occupancy::Free)
            .then_some(next)
    }

    /// Moves a tracer along the boundary by one side of a cell.
    #[inline]
    fn follow_boundary(&self, grid: &Square, Tracer { cell, hand }: Tracer) -> Tracer {
        let heading = hand.right();
        let Some(ahead) = self.free_beside(grid, cell, heading) else {
            return Tracer { cell, hand: heading };
        };
        match self.free_beside(grid, ahead, hand) {
            Some(round_the_corner) => Tracer { cell: round_the_corner, hand: heading.opposite() },
            None => Tracer { cell: ahead, hand },
        }
    }

    /// The sides of a newly occupied cell on which the exit can no longer be reached.
    fn sides_cut_off(&mut self, grid: &Square, exit: Gate, origin: Cell) -> Sides {
        let free = Sides::COMPASS
            .filter(|side| self.free_beside(grid, origin, side.direction()).is_some());
        let mut tracers = Direction::ALL
            .map(|side| Tracer { cell: grid.beside(origin, side), hand: side.opposite() });
        // For each tracer, the side of `origin` at which the tracer came back.
        let mut returns = [None; 4];
        let mut passed_exit = None;
        let mut still_out = free;
        while still_out.has_several() {
            for side in still_out.directions() {
                let tracer = self.follow_boundary(grid, tracers[side as usize]);
                tracers[side as usize] = tracer;
                if Gate::new(tracer.cell, tracer.hand) == exit {
                    passed_exit = Some(side);
                } else if grid.beside(tracer.cell, tracer.hand) == origin
                    && grid.ways(tracer.cell).has(tracer.hand)
                {
                    returns[side as usize] = Some(tracer.hand.opposite());
                    still_out = still_out.without(side);
                }
                #[cfg(test)]
                (self.cells_examined += 1);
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

    /// Marks a whole free region as cut off, one horizontal run of cells at a time.
    fn fill(&mut self, grid: &Square, seed: Cell) {
        self.seeds.push(seed);
        while let Some(mut cell) = self.seeds.pop() {
            if self.occupancy[cell.index()] != Occupancy::Free {
                continue;
            }
            while let Some(west) = self.free_beside(grid, cell, Direction::West) {
                cell = west;
            }
            let first = cell.index() as u32;
            let mut was_free = [false; 2];
            loop {
                self.occupancy[cell.index()] = Occupancy::CutOff;
                for (side, was_free) in
                    [Direction::North, Direction::South].into_iter().zip(&mut was_free)
                {
                    let next = self.free_beside(grid, cell, side);
                    if let Some(next) = next
                        && !*was_free
                    {
                        self.seeds.push(next);
                    }
                    *was_free = next.is_some();
                }
                #[cfg(test)]
                (self.cells_examined += 1);
                let Some(east) = self.free_beside(grid, cell, Direction::East) else { break };
                cell = east;
            }
            self.unreported.push(first..cell.index() as u32 + 1);
        }
    }
}

impl Enclosure for BoundaryTracing {
    fn occupy(&mut self, maze: &Maze, cell: Cell) {
        if std::mem::replace(&mut self.occupancy[cell.index()], Occupancy::Occupied)
            == Occupancy::Free
            && let Some(grid) = maze.grid.square()
        {
            for side in self.sides_cut_off(grid, maze.exit, cell).iter() {
                self.fill(grid, grid.beside(cell, side));
            }
        }
    }

    fn mark_cut_off(&mut self, trail: &mut Trail) {
        for index in self.unreported.drain(..).flatten() {
            if self.occupancy[index as usize] == Occupancy::CutOff {
                trail.relabel(Cell::new(index as usize), MarkKind::Surrounded);
            }
        }
    }
}
