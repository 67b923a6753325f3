//! What the unit tests share.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::catalog::{Choice, Entry};
use crate::cli::Layers;
use crate::config::{ShowSettings, Surroundings, Task};
use crate::dice::{MazeId, Purpose};
use crate::geometry::Point;
use crate::maze::{Dimensions, Ends, Figure, Guide, LogoSpace, Maker, Mask, Maze, Recipe, Shape};

/// A proptest configuration that generates the same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1999);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub fn settled(layers: &Layers, task: Task) -> ShowSettings {
    let (resources, cancellation) = &Default::default();
    let around = Surroundings {
        task,
        resources,
        is_hosted: false,
        time_of_day: Duration::ZERO,
        running: None,
        cancellation,
    };
    let settled = crate::config::settle(&|photos| layers.merge(photos), &around, &mut Vec::new());
    ShowSettings::clone(&settled.unwrap().0.show)
}

/// A maker of plain square mazes that uses this generator.
pub fn maker(generator: &str, cols: u32, rows: u32) -> Maker {
    let generators = Choice::named(&[generator]);
    let recipe = Recipe { generators, is_generator_named: true, ..Recipe::default() };
    Maker::sized(&recipe, &[], 1, Dimensions::new(cols, rows)).unwrap()
}

/// A maker with any generator, shape and size, with or without a mask, a logo and a bridge. Half of
/// the makers make plain squares, from 1x1 up.
pub fn any_maker() -> impl Strategy<Value = Maker> {
    let shapes = prop::option::of((prop::sample::select(Shape::names()), 0..12usize));
    let parts = (1..26u32, 1..26u32, shapes, any::<u64>(), 0..4u8, 3..12u8);
    parts.prop_map(|(cols, rows, shape, seed, variety, logo_side)| {
        let least = if shape.is_some() { 2 } else { 1 };
        let size = Dimensions::new(cols.max(least), rows.max(least));
        let (shape, mask) = shape.unwrap_or(("square", usize::MAX));
        let words = (mask == Figure::all().len()).then(|| Mask::Text("ö i".into()));
        let mask = if shape == "polar" {
            None
        } else {
            Figure::all().get(mask).map(Mask::Figure).or(words)
        };
        let room = Point::both(logo_side.into());
        let logo =
            LogoSpace { size: room, is_round: true, has_bridge: variety > 1, is_goal: false };
        let ends = Some(if seed % 3 == 0 { Ends::Far } else { Ends::Random });
        let shapes = Choice::named(&[shape]);
        Maker {
            recipe: Recipe {
                shapes,
                generators: Choice::any(),
                is_generator_named: seed % 2 == 0,
                ends,
                ..Recipe::default()
            },
            seed,
            frame: size.extent(),
            size,
            is_masked: mask.is_some(),
            stencils: Vec::from_iter(mask.map(|mask| mask.stencil(size.extent()))),
            guide: if seed % 5 == 0 { Guide::UsualField } else { Guide::Figure },
            logo: (variety > 0).then(|| (logo, MazeId { seed, index: 0 }.dice(Purpose::Layout))),
            ..Maker::default()
        }
    })
}

/// A maze from [`any_maker`], and whether the maze is braided.
pub fn any_maze() -> impl Strategy<Value = (Maze, bool)> {
    (any_maker(), prop_oneof![2 => Just(0), 1 => 1..=100u32]).prop_map(|(mut maker, percent)| {
        maker.recipe.braid_percent = percent;
        (maker.make(0).maze, percent > 0)
    })
}
