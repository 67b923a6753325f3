//! Plays a generator's journal back over a set time.

use std::time::Duration;

use crate::maze::generate::{Journal, Stroke};
use crate::paint::{Easel, Rect, Rgb, Scene};

/// How long a stroke glows, and the bounds on how many do at once.
const AFTERGLOW: Duration = Duration::from_millis(200);
const GLOWING: (usize, usize) = (4, 120);
const GLOW_LEVELS: usize = 6;

/// So that input is answered even when everything is due at once.
const STROKES_AT_ONCE: usize = 1 << 13;

pub struct Replay {
    strokes: Vec<Stroke>,
    played: usize,
    pub length: Duration,
}

impl Replay {
    /// Winds the scene back to where the generator started.
    pub fn new(journal: Journal, length: Duration, scene: &mut Scene) -> Self {
        scene.maze.grid = journal.start;
        scene.building = true;
        Self { strokes: journal.strokes, played: 0, length }
    }

    fn strokes_in(&self, time: Duration) -> usize {
        if time >= self.length {
            return self.strokes.len();
        }
        (self.strokes.len() as u128 * time.as_nanos() / self.length.as_nanos()) as usize
    }

    /// Plays toward that moment; false if there is more to play before it.
    pub fn play(&mut self, elapsed: Duration, easel: &mut Easel) -> bool {
        let Some(scene) = easel.scene_mut() else { return true };
        let due = self.strokes_in(elapsed);
        let batch = &self.strokes[self.played..due.min(self.played + STROKES_AT_ONCE)];
        self.played += batch.len();
        batch.iter().for_each(|stroke| stroke.apply(&mut scene.maze.grid));
        let patches: Vec<_> = batch.iter().map(|&stroke| footprint(scene, stroke)).collect();

        let caught_up = self.played == due;
        scene.building = !caught_up || elapsed < self.length;
        let lights = if scene.building { self.afterglow(scene) } else { Vec::new() };
        patches.into_iter().for_each(|patch| easel.patch(patch));
        easel.set_lights(lights);
        caught_up
    }

    /// The latest strokes, the oldest and faintest first.
    fn afterglow(&self, scene: &Scene) -> Vec<(Rgb, Rect)> {
        let glowing = self.strokes_in(AFTERGLOW).clamp(GLOWING.0, GLOWING.1);
        let (palette, grid) = (&scene.palette, &scene.maze.grid);
        let light = |place: usize| {
            let Stroke { cell, side, opens } = self.strokes[place];
            let age =
                ((self.played - 1 - place) * GLOW_LEVELS / glowing) as f32 / GLOW_LEVELS as f32;
            if opens {
                let passage =
                    scene.ribbon(cell, None).span(scene.ribbon(grid.beside(cell, side), None));
                (palette.fade(palette.accent(), palette.floor, age), passage)
            } else {
                let wall = scene.geometry.wall_beside(grid.position(cell), side);
                (palette.fade(palette.accent(), palette.wall, age), wall)
            }
        };
        (self.played.saturating_sub(glowing)..self.played).map(light).collect()
    }
}

/// The pixels that a stroke can change: those of the rooms on either side of its door.
fn footprint(scene: &Scene, Stroke { cell, side, .. }: Stroke) -> Rect {
    let grid = &scene.maze.grid;
    let wall = |cell, side| scene.geometry.wall_beside(grid.position(cell), side);
    wall(cell, side.opposite()).span(wall(grid.beside(cell, side), side))
}
