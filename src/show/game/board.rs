//! A game's maze on screen, with the walker that glides through it.

use std::time::Duration;

use super::Game;
use super::steering::{self, Sight};
use crate::dice::MazeId;
use crate::geometry::Direction;
use crate::maze::{Maze, Side, route};
use crate::paint::{
    CellSize, Extras, Frame, LookSettings, Mixer, Outline, OutputKind, Painter, PainterChoice,
    Palette, Style, ViewAngles, Viewport,
};
use crate::scene::{Activity, Scene, StepInProgress};
use crate::show::Job;
use crate::show::finale::{FinaleStage, FinaleTime, FinishedPicture};
use crate::show::pane::Pane;

/// How long the walker takes to glide from one cell to the next.
pub const STEP: Duration = Duration::from_millis(70);

pub struct Board {
    pub pane: Pane,
    pub palette: Palette,
    pub style: &'static Style,
    view: ViewAngles,
    id: MazeId,
    finished_maze: Maze,
    /// The number of moves in the shortest route through the finished maze.
    pub shortest: usize,
    /// When the latest step was taken.
    stepped: Duration,
    mixer: Option<Mixer>,
    pub finale: FinaleStage,
    /// The job that the finale needs, until the game passes it on.
    pub job: Option<Job<Box<FinishedPicture>>>,
}

impl Board {
    pub fn new(scene: Scene, whole: &Viewport, look: &LookSettings, id: MazeId) -> Self {
        let shortest = scene.maze.route_length();
        let (style, view, palette) = look_of(&scene, whole, look, id);
        let finished_maze = scene.maze.clone();
        let painter = painter(&scene, whole, (style, view, &palette), (&finished_maze, id));
        let pane = Pane::new(scene, painter);
        let mixer = mixer_for(&pane, &palette);
        let (stepped, finale) = Default::default();
        Self {
            pane,
            palette,
            style,
            view,
            id,
            finished_maze,
            shortest,
            stepped,
            mixer,
            finale,
            job: None,
        }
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
        self.pane.replace_painter(painter(
            self.pane.scene(),
            whole,
            look,
            (&self.finished_maze, self.id),
        ));
        self.mixer = mixer_for(&self.pane, &self.palette);
        // A picture that was prepared for the old painter does not fit the new one.
        if !matches!(self.finale, FinaleStage::NotBegun) {
            self.finale = FinaleStage::Over;
        }
    }

    pub fn is_up_to_date(&self) -> bool {
        self.pane.is_up_to_date() && self.mixer.as_ref().is_none_or(Mixer::is_up_to_date)
    }

    pub fn paint(&mut self, frame: &mut Frame) {
        let Some(mixer) = &mut self.mixer else { return self.pane.paint(frame) };
        let mut painted = Frame::default();
        self.pane.paint(&mut painted);
        mixer.show(painted, frame);
    }

    /// The door that an arrow key selects.
    pub fn door_toward(&self, arrow: Direction) -> Option<Side> {
        let viewpoint = self.pane.painter().viewpoint();
        steering::door_toward(self.pane.scene(), arrow, |it| viewpoint.direction_of(it))
    }

    fn sight(&self) -> Sight {
        if self.pane.painter().style().has_lantern { Sight::Lantern } else { Sight::Corridors }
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
            self.pane.is_animated().then_some(StepInProgress { from: vec![head], share: 0.0 });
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
    pub fn glide(&mut self, now: Duration, frame: Duration, is_over: bool) -> bool {
        if !self.pane.is_animated() {
            return false;
        }
        let elapsed = now.saturating_sub(self.stepped);
        let share = elapsed.div_duration_f32(STEP);
        self.pane.change(|scene| {
            let step = scene.step_in_progress.take().map(|it| StepInProgress { share, ..it });
            scene.step_in_progress = if share < 1.0 { step } else { None };
        });
        let length = self.pane.painter().style().finale.length();
        let progress = elapsed.saturating_sub(STEP).div_duration_f32(length).min(1.0);
        if is_over {
            let time = FinaleTime { progress, length, frame };
            let mixer = self.mixer.as_mut();
            self.job = self.finale.advance(time, &mut [&mut self.pane], mixer, &self.palette);
        }
        self.pane.tick(now)
            || self.pane.scene().step_in_progress.is_some()
            || is_over && progress < 1.0
    }
}

/// A style that has a finale needs a copy of the screen for it.
fn mixer_for(pane: &Pane, palette: &Palette) -> Option<Mixer> {
    pane.is_animated().then(|| Mixer::new(pane.painter().area(), palette.floor))
}

fn look_of(
    scene: &Scene,
    whole: &Viewport,
    look: &LookSettings,
    id: MazeId,
) -> (&'static Style, ViewAngles, Palette) {
    let view = look.view(id, scene.maze.grid.shape(), Outline::Given, whole.size);
    (look.style(id), view, look.palette(id, whole.gamut))
}

fn painter(
    scene: &Scene,
    whole: &Viewport,
    look: (&'static Style, ViewAngles, &Palette),
    (finished_maze, id): (&Maze, MazeId),
) -> Box<dyn Painter> {
    let (style, view, palette) = look;
    let area = Game::board_area(whole);
    let viewport = Viewport::new(area.size(), 1.0);
    let cell = CellSize::AtMost(i32::MAX);
    let output_kind = OutputKind::Game;
    let choice =
        PainterChoice { id, viewport, style, view, photo: None, palette, cell, output_kind };
    let window = whole.window();
    let mut painter = choice.painter(scene, Extras { window, ..Extras::new(area, finished_maze) });
    painter.expose(area);
    painter
}
