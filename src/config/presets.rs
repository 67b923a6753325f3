//! The options that each stand for many.

use std::time::Duration;

use super::{MaskSource, Mood, Request, ShowSettings, Source, Sources, ThemeSource};
use crate::catalog::{Choice, Entry};
use crate::maze::Ends;
use crate::paint::{Intensity, Themes};

/// Frames a second on a screen, where nothing else is asked for.
pub const CLOCK_RATE: u32 = 20;
pub const CALM_RATE: u32 = 20;

impl Request {
    pub fn showcase(&mut self) {
        let ShowSettings { maze, look, timing, .. } = &mut self.show;
        maze.recipe.generators = Choice::any();
        maze.solvers = Choice::any();
        look.themes = Choice::any().into();
        self.themes.clear();
        if timing.build_time.is_zero() {
            timing.build_time = Duration::from_secs(4);
        }
        let Sources { generator, solver, theme, .. } = &mut self.sources;
        for source in [generator, solver, theme].into_iter().filter(|it| **it == Source::Default) {
            *source = Source::Preset;
        }
    }

    pub fn tour(&mut self) {
        self.themes.clear();
        let ShowSettings { maze, look, timing, tour, .. } = &mut self.show;
        *tour = Some(Mood::Lively);
        maze.recipe.shapes = Choice::of(Entry::all());
        maze.recipe.generators = Choice::of(Entry::all());
        maze.solvers = Choice::of(Entry::all());
        maze.grid_size = None;
        maze.is_far_ranging = true;
        maze.is_edge_to_edge = false;
        look.intensity = Intensity::Vivid;
        look.styles = Choice::named(&["relief", "ribbon", "glow"]);
        look.themes = Themes::named(&["fresh", "neon", "ember", "blueprint", "garden", "aurora"]);
        timing.build_time = Duration::from_millis(4500);
        timing.pre_delay = Duration::from_millis(400);
        timing.solve_time = Some(Duration::from_secs(16));
        timing.post_delay = Duration::from_secs(9);
        timing.finale = None;
        timing.keeps_moving = true;
        timing.wipes = Some(Choice::named(&["drain"]));
        timing.wipe_time = Duration::from_millis(2400);
    }

    pub fn calm(&mut self) {
        self.tour();
        let ShowSettings { maze, look, timing, tour, .. } = &mut self.show;
        *tour = Some(Mood::Calm);
        maze.is_edge_to_edge = true;
        look.intensity = Intensity::Dim;
        look.styles = Choice::named(&["ribbon", "glow"]);
        look.themes = Themes::named(&["fresh", "neon", "ember", "garden", "aurora"]);
        timing.build_time = Duration::from_secs(50);
        timing.solve_time = Some(Duration::from_secs(180));
        timing.post_delay = Duration::from_secs(70);
        timing.finale = Some(Duration::from_secs(30));
        timing.wipe_time = Duration::from_secs(20);
    }

    pub fn clock(&mut self) {
        self.mask = Some(MaskSource::Clock);
        self.show.maze.recipe.ends.get_or_insert(Ends::Across);
        self.show.look.styles = Choice::named(&["glow"]);
        self.choose_themes(vec![ThemeSource::Named(Choice::named(&["aurora"]))]);
        self.show.timing.build_time = Duration::from_secs(2);
    }
}
