//! The tour: each maze is unlike the last, and gets a look that suits it.

use std::sync::Arc;
use std::time::Duration;

use super::director::Director;
use crate::catalog::{Choice, Entry};
use crate::config::{MazeSettings, ShowSettings};
use crate::dice::{MazeId, Purpose};
use crate::maze::{Figure, Recipe, Shape};
use crate::paint::{LookSettings, Style, Viewport};

/// The range of cells along the screen's short side, and the smallest cell, in pixels.
const CELLS_ACROSS: [u32; 2] = [34, 46];
const SMALLEST_CELL: i32 = 11;

/// One maze in this many gets a mask, if its cells can follow a curve.
const MASKED: u64 = 3;
const MASKABLE: [&str; 3] = ["square", "hex", "organic"];

/// With no walls to see, there is nothing to watch in the work of these.
const WALL_BUILDERS: [&str; 2] = ["walls", "division"];

pub struct Tour(pub Arc<ShowSettings>);

/// Each entry in turn, in an order that is shuffled whenever all have had theirs, and never the same
/// twice running.
fn in_rotation<T: Entry>(choice: &Choice<T>, MazeId { seed, index }: MazeId) -> &'static T {
    let mut entries: Vec<&T> = Vec::new();
    for &entry in choice.entries() {
        entries.extend(entries.iter().all(|&known| !std::ptr::eq(known, entry)).then_some(entry));
    }
    let count = entries.len() as u64;
    let order = |lap: u64| {
        // Each kind has orders of its own. Two entries can only take turns.
        let kind = T::KIND.bytes().fold(0, |sum, byte| sum * 31 + u64::from(byte));
        let id = MazeId { seed: seed ^ kind, index: if count > 2 { lap } else { 0 } };
        let mut order = entries.clone();
        id.dice(Purpose::Tour).shuffle(&mut order);
        order
    };
    let lap = index / count;
    let mut this = order(lap);
    if count > 2 && lap > 0 && std::ptr::eq(this[0], order(lap - 1)[count as usize - 1]) {
        this.swap(0, 1);
    }
    this[(index % count) as usize]
}

impl Director for Tour {
    fn round(&self, id: MazeId, viewport: &Viewport, _: Duration) -> ShowSettings {
        if self.0.maze.album.is_some() && id.index % 2 == 1 {
            let mut settings = ShowSettings::clone(&self.0);
            settings.suit_to_photo();
            return settings;
        }
        let ShowSettings { maze, look, .. } = ShowSettings::clone(&self.0);
        let shape = in_rotation(&maze.recipe.shapes, id);
        // Eller's last row would be one corridor right round a disc.
        let suited = maze.recipe.generators.filtered(|it| !shape.is_disc() || it.name != "eller");
        let generator = in_rotation(suited.as_ref().unwrap_or(&maze.recipe.generators), id);
        let needs_walls = WALL_BUILDERS.contains(&generator.name);
        let styles = look.styles.filtered(|&style| !needs_walls || style != Style::Ribbon);
        let themes = Choice::of([in_rotation(&look.themes, id)]);
        let look = LookSettings { styles: styles.unwrap_or(look.styles), themes, ..look };

        let mut dice = id.dice(Purpose::Tour);
        let across = dice.between(CELLS_ACROSS[0], CELLS_ACROSS[1]) as i32;
        let cell = (viewport.size.short_side() / across).max(SMALLEST_CELL);
        let has_room = cell > SMALLEST_CELL && maze.grid_size.is_none() && maze.race.is_none();
        let is_masked =
            has_room && id.index % MASKED == MASKED - 1 && MASKABLE.contains(&shape.name);
        let mask = maze.mask.or_else(|| is_masked.then(|| dice.pick(Figure::all()).mask()));
        // A weave's crossings need room to be seen.
        let cell = if shape == Shape::WEAVE { cell * 5 / 4 } else { cell };
        let grid_size = maze.grid_size.or(mask.is_none().then_some(cell));
        let generators = Choice::of([generator]);
        let recipe = Recipe { shapes: Choice::of([shape]), generators, ..maze.recipe };
        let solvers = Choice::of([in_rotation(&maze.solvers, id)]);
        let maze = MazeSettings { recipe, solvers, mask, grid_size, album: None, ..maze };
        ShowSettings { maze, look, ..ShowSettings::clone(&self.0) }
    }
}
