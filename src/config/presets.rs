//! Presets: the options that each stand for many settings. They form one of the layers of settings.

use std::time::Duration;

use super::{MaskSource, Mood, Request, ShowSettings, ThemeSource};
use crate::catalog::Choice;
use crate::maze::Ends;
use crate::paint::{Intensity, StyleDefaults, Themes};

/// The settings that suit a photograph. They apply only once a photograph has been found.
#[derive(Clone, Copy, PartialEq)]
pub enum PhotoPreset {
    Printed,
    Shown,
    /// The settings for every second round of a tour, where they override the tour's own choices.
    InTour,
}

/// The themes of a tour. A calm tour has only the dark ones.
const DARK_THEMES: &[&str] = &[
    "fresh",
    "neon",
    "ember",
    "garden",
    "aurora",
    "midnight",
    "gruvbox",
    "solarized",
    "rose-pine",
    "everforest",
];
const LIGHT_THEMES: &[&str] = &["meadow", "paper", "pastel"];

impl Request {
    pub fn showcase(&mut self) {
        self.choose_themes(vec![ThemeSource::Named(Choice::any())]);
        self.show.maze.recipe.generators = Choice::any();
        self.show.maze.solvers = Choice::any();
        self.show.timing.build_time = Duration::from_secs(4);
    }

    pub fn tour(&mut self) {
        self.themes.clear();
        let ShowSettings { maze, look, timing, tour, .. } = &mut self.show;
        *tour = Some(Mood::Lively);
        maze.recipe.shapes = Choice::any();
        maze.recipe.generators = Choice::any();
        maze.solvers = Choice::any();
        maze.grid_size = None;
        maze.wants_wide_route = true;
        maze.is_edge_to_edge = false;
        look.intensity = Intensity::Vivid;
        look.styles = Choice::named(&["relief", "ribbon", "glow", "hedge", "river"]);
        look.themes = Themes::named(&[DARK_THEMES, LIGHT_THEMES].concat());
        timing.build_time = Duration::from_millis(4500);
        timing.skips_first_build = false;
        timing.pre_delay = Duration::from_millis(400);
        timing.solve_time = Some(Duration::from_secs(16));
        timing.post_delay = Duration::from_secs(9);
        timing.stretches_solve = true;
        timing.stretches_post_delay = true;
        timing.finale = None;
        timing.keeps_moving = true;
        timing.wipes = Some(Choice::named(&["drain"]));
        timing.wipe_time = Duration::from_secs(3);
    }

    pub fn calm(&mut self) {
        self.tour();
        let ShowSettings { maze, look, timing, tour, .. } = &mut self.show;
        *tour = Some(Mood::Calm);
        maze.is_edge_to_edge = true;
        look.intensity = Intensity::Dim;
        look.styles = Choice::named(&["ribbon", "glow", "hedge", "river"]);
        look.themes = Themes::named(DARK_THEMES);
        timing.build_time = Duration::from_secs(30);
        timing.skips_first_build = true;
        timing.solve_time = Some(Duration::from_secs(180));
        timing.post_delay = Duration::from_secs(70);
        timing.finale = Some(Duration::from_secs(30));
        timing.wipe_time = Duration::from_secs(20);
    }

    pub fn clock(&mut self) {
        self.mask = Some(MaskSource::Clock);
        self.show.maze.recipe.ends = Some(Ends::Across);
        self.show.look.styles = Choice::named(&["glow"]);
        self.choose_themes(vec![ThemeSource::Named(Choice::named(&["aurora"]))]);
        self.show.timing.build_time = Duration::from_secs(2);
    }

    /// Applies the defaults of a style. A game takes only the colours, because its mazes are made to be
    /// played.
    pub fn apply_style_defaults(&mut self, defaults: &StyleDefaults, is_game: bool) {
        let ShowSettings { maze, look, timing, .. } = &mut self.show;
        look.themes = Themes::named(&[defaults.theme]);
        if is_game {
            return;
        }
        maze.recipe.shapes = Choice::named(&[defaults.shape]);
        maze.recipe.generators = Choice::named(&[defaults.generator]);
        maze.solvers = Choice::named(&[defaults.solver]);
        maze.wants_wide_route = defaults.wants_wide_route;
        timing.build_time = defaults.build_time;
        timing.solve_delay = defaults.solve_delay;
        timing.solve_time = defaults.solve_time;
        timing.post_delay = defaults.post_delay;
    }

    pub fn suit_photos(&mut self, preset: PhotoPreset) {
        self.show.maze.recipe.shapes = Choice::named(&["flow"]);
        if preset == PhotoPreset::Printed {
            // A flow maze has its own generator. In other shapes, these long walls spread the ink best.
            self.show.maze.recipe.generators = Choice::named(&["backtracker"]);
            self.show.maze.recipe.ends = Some(Ends::Random);
            return;
        }
        self.choose_logo(None, None);
        self.choose_themes(vec![ThemeSource::Named(Choice::named(&["darkroom"]))]);
        let ShowSettings { maze, timing, .. } = &mut self.show;
        // A flow maze has its own generator. In other shapes, Wilson's forks give a flood a broad front.
        maze.recipe.generators = Choice::named(&["wilson"]);
        maze.recipe.ends = Some(Ends::Far);
        maze.solvers = Choice::named(&["flood"]);
        timing.build_time = Duration::from_secs(3);
        timing.pre_delay = Duration::from_millis(500);
        timing.solve_time = Some(Duration::from_secs(15));
        timing.post_delay = Duration::from_secs(22);
        timing.wipes = None;
    }
}
