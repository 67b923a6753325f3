//! The tour: what it draws from, and how it deals each maze a look that suits it.

use std::time::Duration;

use super::Viewport;
use crate::catalog::{Choice, Entry};
use crate::config::{ShowSettings, Timing};
use crate::dice::{Dice, Purpose};
use crate::maze::Shape;
use crate::maze::mask::Figure;
use crate::paint::Style;

const THEMES: [&str; 5] = ["neon", "ember", "blueprint", "garden", "aurora"];

/// The range of cells along the screen's short side, and the smallest cell, in pixels.
const CELLS_ACROSS: (u32, u32) = (34, 46);
const SMALLEST_CELL: i32 = 11;

/// One maze in this many gets a mask, if its cells can follow a curve.
const MASKED: u64 = 3;
const MASKABLE: [&str; 3] = ["square", "hex", "organic"];

/// With no walls to see, there is nothing to watch in the work of these.
const WALL_BUILDERS: [&str; 2] = ["walls", "division"];

pub fn prepare(settings: &mut ShowSettings) {
    let ShowSettings { maze, look, timing, directing } = settings;
    directing.is_tour = true;
    maze.recipe.shapes = Choice::of(Entry::all());
    maze.recipe.generators = Choice::of(Entry::all());
    maze.solvers = Choice::of(Entry::all());
    maze.grid_size = None;
    // Ribbons cost twice as much to draw, so they come half as often.
    look.styles = Choice::named(&["glow", "glow", "ribbon"]);
    look.themes = Choice::named(&THEMES);
    *timing = Timing {
        build_time: Duration::from_secs(5),
        pre_delay: Duration::from_secs(2),
        solve_time: Some(Duration::from_secs(15)),
        post_delay: Duration::from_secs(12),
        ..timing.clone()
    };
}

/// Card number `index` from a pack that is shuffled whenever it runs out, and never gives the same
/// card twice running.
fn deal<T: Entry>(choice: &Choice<T>, seed: u64, index: u64) -> Choice<T> {
    let mut cards: Vec<&T> = Vec::new();
    for &card in choice.entries() {
        cards.extend(cards.iter().all(|&known| !std::ptr::eq(known, card)).then_some(card));
    }
    let count = cards.len() as u64;
    let pack = |number: u64| {
        // Each kind has packs of its own. Two cards can only take turns.
        let kind = T::KIND.bytes().fold(0, |sum, byte| sum * 31 + u64::from(byte));
        let mut pack = cards.clone();
        Dice::new(seed ^ kind, if count > 2 { number } else { 0 }, Purpose::Tour)
            .shuffle(&mut pack);
        pack
    };
    let (mut this, number) = (pack(index / count), index / count);
    if count > 2 && number > 0 && std::ptr::eq(this[0], pack(number - 1)[count as usize - 1]) {
        this.swap(0, 1);
    }
    Choice::of([this[(index % count) as usize]])
}

/// Narrows the settings to those of one maze.
pub fn direct(settings: &mut ShowSettings, viewport: &Viewport, seed: u64, index: u64) {
    let ShowSettings { maze, look, .. } = settings;
    let (recipe, mut dice) = (&mut maze.recipe, Dice::new(seed, index, Purpose::Tour));
    recipe.shapes = deal(&recipe.shapes, seed, index);
    look.themes = deal(&look.themes, seed, index);
    maze.solvers = deal(&maze.solvers, seed, index);
    let shape = recipe.shapes.entries()[0];
    // Eller's last row would be one corridor right round a disc.
    let suited = recipe.generators.filtered(|it| shape != Shape::POLAR || it.name != "eller");
    recipe.generators = deal(suited.as_ref().unwrap_or(&recipe.generators), seed, index);
    if WALL_BUILDERS.contains(&recipe.generators.entries()[0].name)
        && let Some(walled) = look.styles.filtered(|&style| style != Style::Ribbon)
    {
        look.styles = walled;
    }
    let across = dice.between(CELLS_ACROSS.0, CELLS_ACROSS.1) as i32;
    let cell = (viewport.size.short_side() / across).max(SMALLEST_CELL);
    let has_room = cell > SMALLEST_CELL && maze.grid_size.is_none() && maze.race.is_none();
    if maze.mask.is_none()
        && has_room
        && index % MASKED == MASKED - 1
        && MASKABLE.contains(&shape.name)
    {
        maze.mask = Some(dice.pick(Figure::all()).mask());
    }
    if maze.mask.is_none() {
        // A weave's crossings need room to be seen.
        maze.grid_size.get_or_insert(if shape == Shape::WEAVE { cell * 5 / 4 } else { cell });
    }
}
