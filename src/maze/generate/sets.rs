//! Kruskal's algorithm: takes the neighbouring pairs in random order, and joins those that lie in
//! different sets.

use std::hint::select_unpredictable;

use super::{Site, disjoint_sets::DisjointSets};
use crate::maze::{Cell, Dice, Direction, Grid};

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

pub fn run(site: &mut Site, dice: &mut Dice) {
    if site.grid.len() <= FEW {
        let mut room = [Pair(0); 2 * FEW];
        let pairs = shuffled_pairs(&site.grid, &mut room, dice);
        for (cell, side) in joining_among_few(pairs, &site.grid).iter().map(|pair| pair.parts()) {
            site.open(cell, side);
        }
        return;
    }
    let mut room = vec![Pair(0); 2 * site.grid.len()];
    let mut sets = DisjointSets::new(site.grid.len());
    for (cell, side) in shuffled_pairs(&site.grid, &mut room, dice).iter().map(|pair| pair.parts())
    {
        if sets.join(cell.index(), site.grid.beside(cell, side).index()) {
            site.open(cell, side);
        }
    }
}

fn shuffled_pairs<'a>(grid: &Grid, room: &'a mut [Pair], dice: &mut Dice) -> &'a mut [Pair] {
    let mut count = 0;
    for cell in grid.cells() {
        let ways = grid.ways(cell);
        for side in Pair::SIDES {
            room[count] = Pair::new(cell, side);
            count += usize::from(ways.has(side));
        }
    }
    dice.shuffle(&mut room[..count]);
    &mut room[..count]
}

/// The pairs that join two sets. With few cells, relabelling them all at each join is a handful of
/// vector instructions and no branch, which is twice as fast as climbing trees. Inlined, it is not
/// vectorised.
#[inline(never)]
fn joining_among_few<'a>(pairs: &'a mut [Pair], grid: &Grid) -> &'a [Pair] {
    let mut labels: [u8; FEW] = std::array::from_fn(|cell| cell as u8);
    // A join reaches the labels one join late, so that the next need not wait for it.
    let (mut lost, mut kept, mut count) = (0, 0, 0);
    for place in 0..pairs.len() {
        let (cell, side) = pairs[place].parts();
        pairs[count] = pairs[place];
        let current = |cell: Cell| {
            let label = usize::from(labels[cell.index() % FEW]);
            select_unpredictable(label == lost, kept, label)
        };
        let next = (current(cell), current(grid.beside(cell, side)));
        labels
            .iter_mut()
            .for_each(|label| *label ^= (lost ^ kept) as u8 * u8::from(*label == lost as u8));
        (lost, kept) = next;
        count += usize::from(lost != kept);
    }
    &pairs[..count]
}
