//! Kruskal's algorithm: takes the neighbouring pairs in random order, and joins those that lie in
//! different sets.

use std::hint::select_unpredictable;

use super::Carver;
use crate::dice::Dice;
use crate::geometry::Direction;
use crate::maze::disjoint_sets::DisjointSets;
use crate::maze::{Cell, Mesh, Square, Topology};

/// A grid with at most this many cells uses the faster [`joining_pairs_in_small_grid`].
const SMALL_GRID_CELLS: usize = 64;

/// A cell and its neighbour to the east or south, in four bytes.
#[derive(Clone, Copy)]
struct NeighbourPair(u32);

impl NeighbourPair {
    const SIDES: [Direction; 2] = [Direction::East, Direction::South];

    fn new(cell: Cell, side: Direction) -> Self {
        Self(cell.index() as u32 * 2 + u32::from(side == Direction::South))
    }

    fn parts(self) -> (Cell, Direction) {
        (Cell::new(self.0 as usize / 2), Self::SIDES[self.0 as usize % 2])
    }
}

pub fn run(carver: &mut Carver<Square>, dice: &mut Dice) {
    if carver.grid.len() <= SMALL_GRID_CELLS {
        let mut buffer = [NeighbourPair(0); 2 * SMALL_GRID_CELLS];
        let pairs = shuffled_pairs(&carver.grid, &mut buffer, dice);
        for (cell, side) in
            joining_pairs_in_small_grid(pairs, &carver.grid).iter().map(|pair| pair.parts())
        {
            carver.open(cell, side);
        }
        return;
    }
    let mut buffer = vec![NeighbourPair(0); 2 * carver.grid.len()];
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

fn shuffled_pairs<'a>(
    grid: &Square,
    buffer: &'a mut [NeighbourPair],
    dice: &mut Dice,
) -> &'a mut [NeighbourPair] {
    let mut count = 0;
    for cell in grid.cells() {
        let ways = grid.ways(cell);
        for side in NeighbourPair::SIDES {
            buffer[count] = NeighbourPair::new(cell, side);
            count += usize::from(ways.has(side));
        }
    }
    dice.shuffle(&mut buffer[..count]);
    &mut buffer[..count]
}

/// Returns the pairs that join two different sets. In a small grid, relabelling every cell at each
/// join takes a few vector instructions and no branch, which is twice as fast as union-find. The
/// compiler does not vectorise this function if it is inlined.
#[inline(never)]
fn joining_pairs_in_small_grid<'a>(
    pairs: &'a mut [NeighbourPair],
    grid: &Square,
) -> &'a [NeighbourPair] {
    let mut labels: [u8; SMALL_GRID_CELLS] = std::array::from_fn(|cell| cell as u8);
    // Each join is applied to the labels one iteration late, so the next lookup need not wait for
    // it.
    let mut lost = 0;
    let mut kept = 0;
    let mut count = 0;
    for place in 0..pairs.len() {
        let (cell, side) = pairs[place].parts();
        pairs[count] = pairs[place];
        let current = |cell: Cell| {
            let label = usize::from(labels[cell.index() % SMALL_GRID_CELLS]);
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
