//! What every generator must do, and what sets each apart.

use std::collections::HashMap;
use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::catalog::Choice;
use crate::geometry::{Bounds, Point};
use crate::maze::{Clearing, Maker, Maze, NewMaze, Plan, Stencil, Survey, Topology};
use crate::testing::{any_maker, maker, seeded};

fn dead_end_percent(generator: &str, braid_percent: u32) -> f64 {
    let mut maker = maker(generator, 100, 100);
    maker.recipe.braid_percent = braid_percent;
    let dead_ends = (0..20).map(|index| Survey::of(&maker.make(index).maze.grid).dead_ends);
    dead_ends.sum::<usize>() as f64 / 2000.0
}

proptest! {
    #![proptest_config(seeded(350))]

    #[test]
    fn every_generator_makes_a_perfect_maze(mut maker in any_maker(), max_length in 1..40u32) {
        maker.recipe.max_length = max_length;
        for generator in GENERATORS.iter().chain([&ALONG_LINES]) {
            maker.recipe.generators = Choice::of([generator]);
            maker.recipe.is_generator_named = true;
            let NewMaze { maze: Maze { grid, .. }, clearing, .. } = maker.make(0);
            let survey = Survey::of(&grid);
            prop_assert_eq!(survey.looped.or(survey.unreachable), None, "{}", generator.name);
            for cell in grid.cells() {
                for side in grid.doors(cell).iter() {
                    let (other, back) = grid.cross(cell, side);
                    prop_assert!(grid.doors(other).has(back));
                    prop_assert_eq!(grid.cross(other, back), (cell, side));
                }
                let holds_it = |bounds: Bounds| bounds.meets(Bounds::at(grid.centre(cell)));
                let is_on_deck = clearing.and_then(Clearing::deck).is_some_and(holds_it);
                prop_assert!(!is_on_deck || grid.walls(cell).is_empty());
                if grid.square().is_some() {
                    let is_cleared = clearing.is_some_and(|it| holds_it(it.bounds));
                    prop_assert_eq!(grid.is_room(cell), is_on_deck || !is_cleared);
                    prop_assert!(!is_on_deck || grid.doors(cell).len() == 2);
                }
            }
        }
    }

    #[test]
    fn a_journal_replays_to_the_same_maze(mut maker in any_maker(), braid_percent in 0..=100u32) {
        maker.recipe.braid_percent = braid_percent;
        for generator in GENERATORS.iter().chain([&ALONG_LINES]) {
            maker.recipe.generators = Choice::of([generator]);
            maker.recipe.is_generator_named = true;
            maker.keeps_journal = true;
            let Journal { mut start, changes } = maker.make(0).journal.unwrap();
            changes.iter().for_each(|change| change.apply(&mut start));
            maker.keeps_journal = false;
            prop_assert!(start == maker.make(0).maze.grid);
        }
    }
}

#[test]
fn dead_end_shares_match_the_published_ones() {
    // Measured with Daedalus 3.5 on 100x100 mazes, as (percent, tolerance).
    let published = [
        ("backtracker", 10.0, 0.4),
        ("hunt-and-kill", 10.2, 0.4),
        ("division", 23.3, 0.4),
        ("wilson", 29.3, 0.4),
        ("eller", 29.0, 1.0),
        ("sets", 30.5, 0.4),
        ("prim", 35.4, 0.4),
    ];
    for (name, share, tolerance) in published {
        let found = dead_end_percent(name, 0);
        assert!((found - share).abs() <= tolerance, "{name}: {found}");
    }
}

#[test]
fn wilson_is_uniform_over_the_mazes_of_3x3_and_of_seven_hexagons() {
    // A hexagon and its six neighbours, from rows of three, four and three.
    let stencil = Stencil::new(9, 9, |x, y| x.abs_diff(4).pow(2) + y.abs_diff(4).pow(2) < 24);
    let mut hexagons = Maker { frame: Point::new(4.4, 3.2), ..maker("wilson", 1, 1) };
    hexagons.recipe.shapes = Choice::named(&["hex"]);
    hexagons.stencils = Vec::from_iter(stencil.map(Arc::new));
    // Each case has the number of possible mazes, and the 99.9th percentile of chi-square with one
    // degree of freedom fewer than that number.
    for (maker, mazes, limit) in [(maker("wilson", 3, 3), 192, 257.0), (hexagons, 320, 403.0)] {
        let expected = 200.0;
        let mut counts = HashMap::new();
        for grid in (0..mazes as u64 * expected as u64).map(|index| maker.make(index).maze.grid) {
            let doors = Vec::from_iter(grid.cells().map(|cell| grid.doors(cell).low_bits()));
            *counts.entry(doors).or_insert(0.0) += 1.0;
        }
        let chi_square: f64 =
            counts.values().map(|n| (n - expected) * (n - expected) / expected).sum();
        assert_eq!(counts.len(), mazes);
        assert!(chi_square < limit, "{chi_square}");
    }
}

#[test]
fn braiding_opens_that_share_of_the_dead_ends() {
    let perfect = dead_end_percent("sets", 0);
    for braid_percent in [10, 50, 100] {
        let left = dead_end_percent("sets", braid_percent);
        let opened = 100.0 * (1.0 - left / perfect);
        assert!((opened - f64::from(braid_percent)).abs() < 0.1, "{braid_percent}: {opened}");
    }
}

#[test]
fn walls_draws_no_wall_longer_than_max_length() {
    for max_length in [1, 3, 8] {
        let mut maker = Maker { keeps_journal: true, ..maker("walls", 40, 40) };
        maker.recipe.max_length = max_length;
        let journal = maker.make(0).journal.unwrap();
        let mut grid = journal.start.square().unwrap().clone();
        // A finished wall touches one new grid point for each door that it shuts. An unfinished
        // wall has touched one point more, so the counts add up only when a wall is complete.
        let untouched_points = |grid: &Square| {
            let points = crate::maze::Area { col: 1, row: 1, cols: 39, rows: 39 }.positions();
            points
                .filter(|&(col, row)| {
                    let after = grid.cell(col, row);
                    let before = grid.cell(col - 1, row - 1);
                    grid.doors(after).low_bits() & 0b1001 == 0b1001
                        && grid.doors(before).low_bits() & 0b0110 == 0b0110
                })
                .count()
        };
        let mut length = 0;
        let mut longest = 0;
        for (done, change) in journal.changes.iter().enumerate() {
            change.apply(&mut grid);
            length += 1;
            if untouched_points(&grid) + done + 1 == 39 * 39 {
                longest = longest.max(std::mem::take(&mut length));
            }
        }
        assert_eq!(longest, max_length);
    }
}
