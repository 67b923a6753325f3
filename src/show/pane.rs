//! A scene, with the painter that keeps its part of the screen up to date.

use std::time::Duration;

use crate::geometry::Rect;
use crate::paint::{Frame, Mixer, Painter, PlacedMaze, Rgb, Sheet};
use crate::scene::{Activity, RoutePulses, Scene};

pub struct Pane {
    scene: Scene,
    painter: Box<dyn Painter>,
}

/// Paints a picture, and returns it with the painters that can go on from it.
pub type PictureJob = Box<dyn FnOnce() -> (Mixer, Vec<Box<dyn Painter>>) + Send>;

/// The job for a picture of these panes, with each scene changed by `scene_of`.
pub fn other_picture<'a>(
    panes: impl Iterator<Item = &'a Pane>,
    area: Rect,
    floor: Rgb,
    scene_of: impl Fn(&Scene) -> Scene,
) -> PictureJob {
    let copy = |pane: &Pane| {
        let scene = scene_of(&pane.scene);
        Some((pane.painter.successor(&scene)?, scene))
    };
    let copies = Vec::from_iter(panes.filter_map(copy));
    Box::new(move || {
        let mut picture = Mixer::new(area, floor);
        let painters = copies.into_iter().map(|(paint, mut scene)| paint(&mut scene, &mut picture));
        let painters = painters.collect();
        (picture, painters)
    })
}

impl Pane {
    pub fn new(mut scene: Scene, mut painter: Box<dyn Painter>) -> Self {
        painter.update(&mut scene);
        Self { scene, painter }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Changes the scene. All changes go through here, so that the painter is told of each.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Scene) -> T) -> T {
        let result = change(&mut self.scene);
        self.painter.update(&mut self.scene);
        result
    }

    /// Replaces the painter. The new painter assumes that its area shows only the floor colour.
    pub fn replace_painter(&mut self, painter: Box<dyn Painter>) {
        self.painter = painter;
        self.scene.trail.mark_all_changed();
        self.painter.update(&mut self.scene);
    }

    /// Replaces the painter with one that has already painted the scene, as it is in `activity`.
    pub fn hand_over(&mut self, painter: Box<dyn Painter>, activity: Activity) {
        self.painter = painter;
        self.scene.activity = activity;
    }

    /// The painter sees the pulses at the next change.
    pub fn set_route_pulses(&mut self, route_pulses: Option<RoutePulses>) {
        self.scene.route_pulses = route_pulses;
    }

    pub fn placed_maze(&self) -> PlacedMaze {
        let painter = &self.painter;
        PlacedMaze {
            maze: self.scene.maze.clone(),
            viewpoint: painter.viewpoint(),
            area: painter.area(),
        }
    }

    pub fn expose(&mut self, area: Rect) {
        self.painter.expose(area);
    }

    pub fn is_up_to_date(&self) -> bool {
        self.painter.is_up_to_date(&self.scene)
    }

    pub fn painter(&self) -> &dyn Painter {
        &*self.painter
    }

    pub fn is_animated(&self) -> bool {
        self.painter.style().is_animated()
    }

    /// Sets the time without updating the painter, for a caller that is about to change the scene anyway.
    pub fn set_time(&mut self, now: Duration) {
        self.scene.now = now;
    }

    /// Tells the scene the time. Returns true if the picture is still fading.
    pub fn tick(&mut self, now: Duration) -> bool {
        self.set_time(now);
        if self.painter.is_fading() {
            self.painter.update(&mut self.scene);
        }
        self.painter.is_fading()
    }

    pub fn describe(&mut self, sheet: &mut Sheet) {
        self.painter.describe(&mut self.scene, sheet);
    }

    pub fn paint(&mut self, frame: &mut Frame) {
        if !self.is_up_to_date() {
            self.painter.paint(&mut self.scene, frame);
        }
    }
}
