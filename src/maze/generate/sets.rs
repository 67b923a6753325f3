//! Kruskal's algorithm: takes the neighbouring pairs in random order, and joins those that lie in
//! different sets.

use super::{Site, disjoint_sets::DisjointSets};
use crate::maze::{Cell, Dice, Direction};

/// A cell and its neighbour to the east or south, in four bytes.
#[derive(Clone, Copy)]
struct Pair(u32);

impl Pair {
    const SIDES: [Direction; 2] = [Direction::East, Direction::South];

    fn new(cell: Cell, side: Direction) -> Self {
        Self(cell.index() as u32 * 2 + u32::from(side == Direction::South))
    }

    fn parts(self) -> (Cell, Direction) {
        (Cell::new(self.0 as usize / 2), Self::SIDES[self.0 as usize % 2])
    }
}

pub fn run(site: &mut Site, dice: &mut Dice) {
    let mut pairs = Vec::with_capacity(site.grid.len() * 2);
    for cell in site.grid.cells() {
        for side in Pair::SIDES {
            if site.grid.ways(cell).has(side) {
                pairs.push(Pair::new(cell, side));
            }
        }
    }
    dice.shuffle(&mut pairs);
    let mut sets = DisjointSets::new(site.grid.len());
    for pair in pairs {
        let (cell, side) = pair.parts();
        if sets.join(cell.index(), site.grid.beside(cell, side).index()) {
            site.open(cell, side);
        }
    }
}
