//! A game's maze on screen, with the walker that glides through it.

use std::time::Duration;

use super::Game;
use super::steering::{self, Sight};
use crate::dice::MazeId;
use crate::geometry::Direction;
use crate::maze::{Side, route};
use crate::paint::{
    CellSize, Extras, LookSettings, Outline, OutputKind, Painter, PainterChoice, Palette, Style,
    ViewAngles, Viewport,
};
use crate::scene::{Activity, Scene, StepInProgress};
use crate::show::pane::Pane;

/// How long the walker takes to glide from one cell to the next.
pub const STEP: Duration = Duration::from_millis(70);

pub struct Board {
    pub pane: Pane,
    pub palette: Palette,
    pub style: Style,
    view: ViewAngles,
    /// The number of moves in the shortest route through the finished maze.
    pub shortest: usize,
    /// When the latest step was taken.
    stepped: Duration,
}

impl Board {
    pub fn new(scene: Scene, whole: &Viewport, look: &LookSettings, id: MazeId) -> Self {
        let shortest = scene.maze.route_length();
        let (style, view, palette) = look_of(&scene, whole, look, id);
        let painter = painter(&scene, whole, (style, view, &palette), shortest);
        let pane = Pane::new(scene, painter);
        Self { pane, palette, style, view, shortest, stepped: Duration::ZERO }
    }

    pub fn restyle(&mut self, whole: &Viewport, look: &LookSettings, id: MazeId) {
        (self.style, self.view, self.palette) = look_of(self.pane.scene(), whole, look, id);
        self.resize(whole);
        let is_animated = self.pane.is_animated();
        self.pane.change(|scene| {
            scene.marks_exit = is_animated;
            scene.step_in_progress = None;
        });
    }

    pub fn resize(&mut self, whole: &Viewport) {
        let look = (self.style, self.view, &self.palette);
        self.pane.replace_painter(painter(self.pane.scene(), whole, look, self.shortest));
    }

    /// The door that an arrow key selects.
    pub fn door_toward(&self, arrow: Direction) -> Option<Side> {
        steering::door_toward(self.pane.scene(), arrow, |it| self.pane.painter().direction_of(it))
    }

    fn sight(&self) -> Sight {
        if self.pane.painter().style() == Style::Relief { Sight::Lantern } else { Sight::Corridors }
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
        let is_animated = self.pane.is_animated();
        let sight = self.sight();
        self.pane.change(|scene| {
            scene.trail.enter(&scene.maze);
            scene.activity = Activity::Playing;
            scene.marks_exit = is_animated;
            scene.pace = STEP;
            steering::look_around(scene, sight);
        });
    }

    pub fn step(&mut self, side: Side, now: Duration) {
        let head = self.pane.scene().head();
        let step_in_progress =
            self.pane.is_animated().then_some(StepInProgress { from: head, share: 0.0 });
        let sight = self.sight();
        self.pane.tick(now);
        self.pane.change(|scene| {
            let head = scene.trail.walk(&scene.maze, head, side);
            scene.hint.retain(|&cell| cell != head);
            steering::look_around(scene, sight);
            scene.step_in_progress = step_in_progress;
        });
        self.stepped = now;
    }

    /// Animates the latest step, and the finale if the game is over. Returns false once nothing is
    /// moving.
    pub fn glide(&mut self, now: Duration, is_over: bool) -> bool {
        if !self.pane.is_animated() {
            return false;
        }
        let elapsed = now.saturating_sub(self.stepped);
        let share = elapsed.div_duration_f32(STEP);
        let length = self.pane.painter().style().finale();
        let finale = elapsed.saturating_sub(STEP).div_duration_f32(length).min(1.0);
        self.pane.change(|scene| {
            scene.step_in_progress = if share < 1.0 {
                scene.step_in_progress.map(|it| StepInProgress { share, ..it })
            } else {
                None
            };
            if is_over {
                scene.activity = Activity::Finale(finale);
            }
        });
        self.pane.tick(now)
            || self.pane.scene().step_in_progress.is_some()
            || is_over && finale < 1.0
    }
}

fn look_of(
    scene: &Scene,
    whole: &Viewport,
    look: &LookSettings,
    id: MazeId,
) -> (Style, ViewAngles, Palette) {
    let view = look.view(id, scene.maze.grid.shape(), Outline::Given, whole.size);
    (look.style(id), view, look.palette(id, whole.gamut))
}

fn painter(
    scene: &Scene,
    whole: &Viewport,
    look: (Style, ViewAngles, &Palette),
    route: usize,
) -> Box<dyn Painter> {
    let (style, view, palette) = look;
    let area = Game::board_area(whole);
    let viewport = Viewport::new(area.size(), 1.0);
    let cell = CellSize::AtMost(i32::MAX);
    let output_kind = OutputKind::Game;
    let choice = PainterChoice { viewport, style, view, photo: None, palette, cell, output_kind };
    let window = whole.window();
    let mut painter = choice.painter(scene, Extras { window, ..Extras::new(area, &|| route) });
    painter.expose(area);
    painter
}
