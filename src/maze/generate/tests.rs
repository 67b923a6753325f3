//! What every generator must do, and what sets each apart.

use std::collections::HashMap;

use proptest::prelude::*;

use super::*;
use crate::maze::survey::Survey;
use crate::testing::{any_order, plain_order, recipe, seeded};

fn dead_end_percent(recipe: &Recipe) -> f64 {
    let dead_ends: usize = (0..20)
        .map(|index| Survey::of(&recipe.make(plain_order(100, 100, index)).grid).dead_ends)
        .sum();
    dead_ends as f64 / 2000.0
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_generator_makes_a_perfect_maze(order in any_order(), max_length in 1..40u32) {
        for generator in &GENERATORS {
            let grid = Recipe { max_length, ..recipe(generator.name) }.make(order).grid;
            let survey = Survey::of(&grid);
            prop_assert_eq!(survey.looped.or(survey.unreachable), None, "{}", generator.name);

            let cells = |area: crate::maze::Area| (area.cols * area.rows) as usize;
            let deck = order.hole.and_then(Hole::deck);
            let blocked = order.hole.map_or(0, |hole| cells(hole.area)) - deck.map_or(0, cells);
            prop_assert_eq!(grid.len() - grid.rooms().count(), blocked);
            for (col, row) in deck.iter().flat_map(|deck| deck.positions()) {
                prop_assert_eq!(grid.doors(grid.cell(col, row)).len(), 2);
            }
        }
    }

    #[test]
    fn a_journal_replays_to_the_same_maze(order in any_order(), braid_percent in 0..=100u32) {
        for generator in &GENERATORS {
            let recipe = Recipe { braid_percent, ..recipe(generator.name) };
            let journal = recipe.make(Order { journal: true, ..order }).journal;
            let Journal { mut start, changes } = journal.unwrap();
            changes.iter().for_each(|change| change.apply(&mut start));
            prop_assert_eq!(start, recipe.make(order).grid.into());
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
    let misses: Vec<_> = published
        .into_iter()
        .map(|(name, share, tolerance)| (name, share, tolerance, dead_end_percent(&recipe(name))))
        .filter(|(_, share, tolerance, found)| (found - share).abs() > *tolerance)
        .collect();
    assert_eq!(misses, []);
}

#[test]
fn wilson_is_uniform_over_the_192_mazes_of_3x3() {
    let (wilson, expected) = (recipe("wilson"), 200.0);
    let mut counts = HashMap::new();
    for index in 0..192 * expected as u64 {
        let doors = wilson.make(plain_order(3, 3, index)).grid.into_bytes(|doors| doors.low_bits());
        *counts.entry(doors).or_insert(0.0) += 1.0;
    }
    assert_eq!(counts.len(), 192);
    let chi_square: f64 = counts.values().map(|n| (n - expected) * (n - expected) / expected).sum();
    // The 99.9th percentile for 191 degrees of freedom.
    assert!(chi_square < 257.0, "{chi_square}");
}

#[test]
fn braiding_opens_that_share_of_the_dead_ends() {
    let perfect = dead_end_percent(&recipe("sets"));
    for braid_percent in [10, 50, 100] {
        let left = dead_end_percent(&Recipe { braid_percent, ..recipe("sets") });
        let opened = 100.0 * (1.0 - left / perfect);
        assert!((opened - f64::from(braid_percent)).abs() < 0.1, "{braid_percent}: {opened}");
    }
}

#[test]
fn walls_draws_no_wall_longer_than_max_length() {
    for max_length in [1, 3, 8] {
        let order = Order { journal: true, ..plain_order(40, 40, 0) };
        let journal = Recipe { max_length, ..recipe("walls") }.make(order).journal.unwrap();
        let mut grid = journal.start.square().unwrap().clone();
        // A wall in the making is a second island of wall, so the maze is a loop short of its
        // points until that wall lands.
        let untouched_points = |grid: &Square| {
            let points = crate::maze::Area { col: 1, row: 1, cols: 39, rows: 39 }.positions();
            points
                .filter(|&(col, row)| {
                    let (after, before) = (grid.cell(col, row), grid.cell(col - 1, row - 1));
                    grid.doors(after).low_bits() & 0b1001 == 0b1001
                        && grid.doors(before).low_bits() & 0b0110 == 0b0110
                })
                .count()
        };
        let (mut length, mut longest) = (0, 0);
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
