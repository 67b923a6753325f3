//! A game's maze on screen, with the walker that glides through it.

use std::time::Duration;

use super::{Game, steering};
use crate::maze::{Side, route};
use crate::paint::{CellSize, Extras, Occasion, Painter, PainterChoice, Palette, Style, Viewport};
use crate::scene::{Activity, Scene, Stride};
use crate::show::pane::Pane;

/// How long a step takes to glide.
pub const STEP: Duration = Duration::from_millis(70);
const FINALE: Duration = Duration::from_secs(2);

pub struct Board {
    pub pane: Pane,
    pub palette: Palette,
    pub style: Style,
    /// The moves of the shortest route through the finished maze.
    pub shortest: usize,
    /// When the latest step was taken.
    stepped: Duration,
}

impl Board {
    pub fn new(scene: Scene, whole: &Viewport, style: Style, palette: Palette) -> Self {
        let shortest = scene.maze.route_length();
        let painter = painter(&scene, whole, (style, &palette), shortest);
        Self { pane: Pane::new(scene, painter), palette, style, shortest, stepped: Duration::ZERO }
    }

    pub fn resize(&mut self, whole: &Viewport) {
        let painter = painter(self.pane.scene(), whole, (self.style, &self.palette), self.shortest);
        self.pane.replace_painter(painter);
    }

    pub fn is_at_exit(&self) -> bool {
        self.pane.scene().head() == self.pane.scene().maze.exit.cell
    }

    pub fn route_from_here(&self) -> Vec<Side> {
        let scene = self.pane.scene();
        route::shortest(&scene.maze.grid, scene.head(), scene.maze.exit.cell).unwrap_or_default()
    }

    /// Puts the walker at the entrance.
    pub fn enter(&mut self) {
        let is_lively = self.pane.is_lively();
        self.pane.change(|scene| {
            scene.trail.enter(&scene.maze);
            scene.activity = Activity::Playing;
            scene.marks_exit = is_lively;
            scene.pace = STEP;
            steering::look_around(scene);
        });
    }

    pub fn step(&mut self, side: Side, now: Duration) {
        let head = self.pane.scene().head();
        let stride = self.pane.is_lively().then_some(Stride { from: head, share: 0.0 });
        self.pane.tick(now);
        self.pane.change(|scene| {
            let head = scene.trail.walk(&scene.maze, head, side);
            scene.hint.retain(|&cell| cell != head);
            steering::look_around(scene);
            scene.stride = stride;
        });
        self.stepped = now;
    }

    /// Shows the latest step, and the finale after the last; false once they are over.
    pub fn glide(&mut self, now: Duration, is_over: bool) -> bool {
        if !self.pane.is_lively() {
            return false;
        }
        let elapsed = now.saturating_sub(self.stepped);
        let share = elapsed.div_duration_f32(STEP);
        let finale = elapsed.saturating_sub(STEP).div_duration_f32(FINALE).min(1.0);
        self.pane.change(|scene| {
            scene.stride = scene.stride.filter(|_| share < 1.0).map(|it| Stride { share, ..it });
            if is_over {
                scene.activity = Activity::Finale(finale);
            }
        });
        self.pane.tick(now) || self.pane.scene().stride.is_some() || is_over && finale < 1.0
    }
}

fn painter(
    scene: &Scene,
    whole: &Viewport,
    look: (Style, &Palette),
    route: usize,
) -> Box<dyn Painter> {
    let (style, palette) = look;
    let area = Game::board(whole);
    let viewport = Viewport::new(area.size(), 1.0);
    let cell = CellSize::AtMost(i32::MAX);
    let choice = PainterChoice { viewport, style, palette, cell, occasion: Occasion::Game };
    let window = whole.window();
    let mut painter = choice.painter(scene, Extras { window, ..Extras::new(area, &|| route) });
    painter.expose(area);
    painter
}
