//! What the unit tests share.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::catalog::{Choice, Entry};
use crate::dice::{Dice, Purpose};
use crate::geometry::{Axis, Point};
use crate::maze::generate::{GENERATORS, Hole, Order, Recipe};
use crate::maze::mask::{Figure, Mask};
use crate::maze::topology::{Clearing, Cut, LogoSpace, Tiling};
use crate::maze::{Area, Dimensions, Ends, Maze, Shape};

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

/// Any shape and size, with and without a mask, a logo and a bridge.
pub fn any_tiling() -> impl Strategy<Value = (Arc<Tiling>, Option<Clearing>)> {
    let frame = (2..22u32, 2..22u32).prop_map(|(cols, rows)| Dimensions::new(cols, rows).extent());
    (0..Shape::all().len(), frame, 0..12usize, any::<u64>()).prop_map(
        |(shape, frame, mask, seed)| {
            let (shape, words) = (&Shape::all()[shape], || Mask::Text("ö i".into()));
            let mask = Figure::all().get(mask).map(Figure::mask).or((mask == 4).then(words));
            let stencil = mask.filter(|_| shape != Shape::POLAR).map(|mask| mask.stencil(frame));
            let space =
                LogoSpace { size: Point::both(3.0), is_round: true, has_bridge: seed % 4 == 1 };
            let cut = Cut {
                shape,
                frame,
                stencil: stencil.as_deref(),
                logo: (seed % 2 == 1).then_some(space),
            };
            let (tiling, clearing) = cut.make(&mut Dice::new(seed, 0, Purpose::Tiling));
            (Arc::new(tiling), clearing)
        },
    )
}

/// A maze of any shape from any generator, and whether it is braided.
pub fn any_maze() -> impl Strategy<Value = (Maze, bool)> {
    let braid = prop_oneof![2 => Just(0), 1 => 1..=100u32];
    let parts = (any_order(), prop::option::of(any_tiling()), 0..GENERATORS.len(), braid);
    parts.prop_map(|(order, tiling, generator, braid_percent)| {
        let recipe = Recipe { braid_percent, ..recipe(GENERATORS[generator].name) };
        let grid = match tiling {
            Some((tiling, _)) => recipe.make_on(tiling, None, order).grid.into(),
            None => recipe.make(order).grid.into(),
        };
        let ends = if order.index % 3 == 0 { Ends::Far } else { Ends::Random };
        (ends.place(grid, &mut Dice::new(0, order.index, Purpose::Gates)), braid_percent > 0)
    })
}
