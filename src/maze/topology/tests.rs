//! What holds for every shape, mask and generator.

use std::collections::HashMap;
use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::catalog::Entry;
use crate::dice::Purpose;
use crate::maze::generate::{GENERATORS, Journal, Order};
use crate::maze::survey::Survey;
use crate::maze::{Ends, route};
use crate::testing::{any_maze, any_tiling, plain_order, recipe, seeded};

fn plain(shape: &str, cols: f32, rows: f32) -> Arc<Tiling> {
    let (shape, frame) = (Shape::named(shape).unwrap(), Point::new(cols, rows));
    let cut = Cut { shape, frame, stencil: None, logo: None };
    Arc::new(cut.make(&mut Dice::new(1, 0, Purpose::Tiling)).0)
}

fn holds(outline: &[Point], point: Point) -> bool {
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    let crosses = |&(a, b): &(&Point, &Point)| {
        (a.y > point.y) != (b.y > point.y) && ((*b - *a).cross(point - *a) > 0.0) == (b.y > a.y)
    };
    sides.filter(crosses).count() % 2 == 1
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_generator_makes_a_spanning_tree((tiling, clearing) in any_tiling(), index: u64) {
        let deck = clearing.and_then(|clearing| clearing.deck);
        for generator in &GENERATORS {
            let order = Order { journal: true, ..plain_order(1, 1, index) };
            let carved = recipe(generator.name).make_on(Arc::clone(&tiling), deck, order);
            let (grid, survey) = (&carved.grid, Survey::of(&carved.grid));
            prop_assert_eq!(survey.looped.or(survey.unreachable), None, "{}", generator.name);
            for cell in grid.cells() {
                for side in grid.doors(cell).iter() {
                    let (other, back) = grid.cross(cell, side);
                    prop_assert!(grid.doors(other).has(back));
                    prop_assert_eq!(grid.cross(other, back), (cell, side));
                }
                let is_on_deck = deck.is_some_and(|it| it.meets(Bounds::at(grid.centre(cell))));
                prop_assert!(!is_on_deck || grid.walls(cell).is_empty());
            }
            let Journal { mut start, changes } = carved.journal.unwrap();
            changes.iter().for_each(|change| change.apply(&mut start));
            prop_assert!(start == carved.grid.into());
        }
    }

    #[test]
    fn cells_lie_within_the_frame_and_do_not_overlap((tiling, _) in any_tiling()) {
        let (mesh, frame) = (Mesh::new(tiling), Bounds::default());
        let frame = frame.with(mesh.extent()).grown(0.002);
        for cell in mesh.cells() {
            for &corner in mesh.tiling.outline(cell) {
                prop_assert!(frame.meets(Bounds::at(corner)));
                let (inside, mut holders) = (corner.toward(mesh.centre(cell), 0.3), Vec::new());
                mesh.each_cell_in(Bounds::at(inside), |other| {
                    holders.extend(holds(mesh.tiling.outline(other), inside).then_some(other));
                });
                prop_assert_eq!(holders, [cell]);
            }
        }
    }

    #[test]
    fn far_ends_have_the_longest_route((maze, _) in any_maze()) {
        let grid = maze.grid.clone();
        prop_assume!(["square", "hex", "triangle", "weave"].contains(&grid.shape().name));
        let rim = Vec::from_iter(grid.rooms().filter(|&cell| !grid.rim(cell).is_empty()));
        let farthest = |&from| {
            let distances = route::distances(&grid, from);
            rim.iter().map(|to| distances[to.index()] as usize).max()
        };
        let far = Ends::Far.place(maze.grid, &mut Dice::new(0, 0, Purpose::Gates));
        let length = far.shortest_route().map(|route| route.len());
        prop_assert_eq!(length, rim.iter().filter_map(farthest).max());
    }
}

#[test]
fn a_cell_has_about_the_area_of_a_square() {
    for shape in Shape::names() {
        let share = if shape == "polar" { std::f32::consts::FRAC_PI_4 } else { 1.0 };
        let cells = plain(shape, 60.0, 60.0).len() as f32 / (3600.0 * share);
        assert!((0.9..1.1).contains(&cells), "{shape}: {cells}");
    }
}

#[test]
fn wilson_is_uniform_over_the_320_mazes_of_seven_hexagons() {
    // A hexagon and its six neighbours, from rows of three, four and three.
    let stencil = Stencil::new(9, 9, |x, y| x.abs_diff(4).pow(2) + y.abs_diff(4).pow(2) < 24);
    let (shape, frame) = (Shape::named("hex").unwrap(), Point::new(4.4, 3.2));
    let cut = Cut { shape, frame, stencil: stencil.as_ref(), logo: None };
    let tiling = Arc::new(cut.make(&mut Dice::new(1, 0, Purpose::Tiling)).0);
    assert_eq!(tiling.len(), 7);
    let (wilson, expected, mut counts) = (recipe("wilson"), 100.0, HashMap::new());
    for index in 0..320 * expected as u64 {
        let grid = wilson.make_on(Arc::clone(&tiling), None, plain_order(1, 1, index)).grid;
        let doors = Vec::from_iter(grid.cells().map(|cell| grid.doors(cell).low_bits()));
        *counts.entry(doors).or_insert(0.0) += 1.0;
    }
    let chi_square: f64 = counts.values().map(|n| (n - expected) * (n - expected) / expected).sum();
    // The 99.9th percentile for 319 degrees of freedom.
    assert!(counts.len() == 320 && chi_square < 403.0, "{} mazes, {chi_square}", counts.len());
}
