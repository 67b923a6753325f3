//! Kruskal's algorithm: takes the neighbouring pairs in random order, and joins those that lie in
//! different sets.

use std::hint::select_unpredictable;

use super::Carver;
use crate::dice::Dice;
use crate::geometry::Direction;
use crate::maze::disjoint_sets::DisjointSets;
use crate::maze::{Cell, Mesh, Square, Topology};

const FEW: usize = 64;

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

pub fn run(carver: &mut Carver<Square>, dice: &mut Dice) {
    if carver.grid.len() <= FEW {
        let mut buffer = [Pair(0); 2 * FEW];
        let pairs = shuffled_pairs(&carver.grid, &mut buffer, dice);
        for (cell, side) in joining_among_few(pairs, &carver.grid).iter().map(|pair| pair.parts()) {
            carver.open(cell, side);
        }
        return;
    }
    let mut buffer = vec![Pair(0); 2 * carver.grid.len()];
    let mut sets = DisjointSets::new(carver.grid.len());
    for (cell, side) in
        shuffled_pairs(&carver.grid, &mut buffer, dice).iter().map(|pair| pair.parts())
    {
        if sets.join(cell.index(), carver.grid.beside(cell, side).index()) {
            carver.open(cell, side);
        }
    }
}

pub fn on_mesh(carver: &mut Carver<Mesh>, dice: &mut Dice) {
    let grid = &carver.grid;
    let ways = grid.cells().flat_map(|cell| grid.ways(cell).iter().map(move |side| (cell, side)));
    let mut pairs = Vec::from_iter(ways.filter(|&(cell, side)| grid.beside(cell, side) > cell));
    dice.shuffle(&mut pairs);
    let mut sets = DisjointSets::new(grid.len());
    for (cell, side) in pairs {
        if sets.join(cell.index(), carver.grid.beside(cell, side).index()) {
            carver.open(cell, side);
        }
    }
}

fn shuffled_pairs<'a>(grid: &Square, buffer: &'a mut [Pair], dice: &mut Dice) -> &'a mut [Pair] {
    let mut count = 0;
    for cell in grid.cells() {
        let ways = grid.ways(cell);
        for side in Pair::SIDES {
            buffer[count] = Pair::new(cell, side);
            count += usize::from(ways.has(side));
        }
    }
    dice.shuffle(&mut buffer[..count]);
    &mut buffer[..count]
}

/// The pairs that join two sets. With few cells, relabelling them all at each join is a handful of
/// vector instructions and no branch, which is twice as fast as climbing trees. Inlined, it is not
/// vectorised.
#[inline(never)]
fn joining_among_few<'a>(pairs: &'a mut [Pair], grid: &Square) -> &'a [Pair] {
    let mut labels: [u8; FEW] = std::array::from_fn(|cell| cell as u8);
    // A join reaches the labels one join late, so that the next need not wait for it.
    let mut lost = 0;
    let mut kept = 0;
    let mut count = 0;
    for place in 0..pairs.len() {
        let (cell, side) = pairs[place].parts();
        pairs[count] = pairs[place];
        let current = |cell: Cell| {
            let label = usize::from(labels[cell.index() % FEW]);
            select_unpredictable(label == lost, kept, label)
        };
        let next = (current(cell), current(grid.beside(cell, side)));
        let relabel =
            |label: &mut u8| *label ^= (lost ^ kept) as u8 * u8::from(*label == lost as u8);
        labels.iter_mut().for_each(relabel);
        lost = next.0;
        kept = next.1;
        count += usize::from(lost != kept);
    }
    &pairs[..count]
}
