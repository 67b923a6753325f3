//! What the unit tests share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::catalog::Choice;
use crate::maze::generate::{Axis, GENERATORS, Hole, Order, Recipe};
use crate::maze::{Area, Dice, Dimensions, Maze, Purpose};

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1999),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn recipe(generator: &str) -> Recipe {
    Recipe { generators: Choice::named(&[generator]), ..Recipe::default() }
}

pub fn plain_order(cols: u32, rows: u32, index: u64) -> Order {
    Order { seed: 1, index, dimensions: Dimensions::new(cols, rows), hole: None, journal: false }
}

/// Any size from 1x1 up, with and without a hole and a bridge.
pub fn any_order() -> impl Strategy<Value = Order> {
    (1..28u32, 1..28u32, any::<u64>(), 0..4usize).prop_map(|(cols, rows, index, variety)| {
        let mut dice = Dice::new(0, index, Purpose::Layout);
        let hole = (variety > 0 && cols.min(rows) >= 9).then(|| {
            let size = (dice.between(3, cols - 6), dice.between(3, rows - 6));
            let (col, row) =
                (dice.between(3, cols - 3 - size.0), dice.between(3, rows - 3 - size.1));
            let bridge = [None, None, Some(Axis::Horizontal), Some(Axis::Vertical)][variety];
            Hole { area: Area { col, row, cols: size.0, rows: size.1 }, bridge }
        });
        Order { hole, ..plain_order(cols, rows, index) }
    })
}

/// A maze from any generator, and whether it is braided.
pub fn any_maze() -> impl Strategy<Value = (Maze, bool)> {
    let braid = prop_oneof![2 => Just(0), 1 => 1..=100u32];
    (any_order(), 0..GENERATORS.len(), braid).prop_map(|(order, generator, braid_percent)| {
        let grid = Recipe { braid_percent, ..recipe(GENERATORS[generator].name) }.make(order).grid;
        let maze = Maze::with_random_gates(grid, &mut Dice::new(0, order.index, Purpose::Gates));
        (maze, braid_percent > 0)
    })
}
