//! What the options fill in. Each command is given only the parts that it uses.

use std::time::Duration;

use anyhow::{Context, Result};
use rand::TryRng;

use super::Verb;
use crate::catalog::{Choice, Entry};
use crate::config::{
    FileSettings, InstallSettings, MaskSource, Placement, PlaySettings, ShowSettings, Sources,
    Target, ThemeSource, WindowSettings,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arguments {
    pub show: ShowSettings,
    pub window: WindowSettings,
    pub sources: Sources,
    pub files: FileSettings,
    pub play: PlaySettings,
    pub install: InstallSettings,
    pub seed: Option<u64>,
    pub stats: bool,
}

impl Arguments {
    pub(super) fn default_for(verb: Verb) -> Self {
        let mut arguments = Self::default();
        let timing = &mut arguments.show.timing;
        match verb {
            Verb::Play => timing.build_time = Duration::from_millis(1500),
            Verb::Record | Verb::Generate => timing.count = Some(1),
            _ => {}
        }
        arguments
    }

    /// The user's seed, or a random one. That is below 2^53, which every JSON reader holds exactly.
    pub fn seed(&self) -> Result<u64> {
        let random = || {
            rand::rngs::SysRng
                .try_next_u64()
                .context("the system has no random numbers; give -seed")
        };
        self.seed.map_or_else(|| Ok(random()? >> 11), Ok)
    }

    pub(super) fn showcase(&mut self) {
        let ShowSettings { maze, look, timing, .. } = &mut self.show;
        maze.recipe.generators = Choice::any();
        maze.solvers = Choice::any();
        look.themes = Choice::any();
        self.sources.themes.clear();
        if timing.build_time.is_zero() {
            timing.build_time = Duration::from_secs(4);
        }
    }

    pub(super) fn tour(&mut self) {
        self.sources.themes.clear();
        let ShowSettings { maze, look, timing, is_tour, .. } = &mut self.show;
        *is_tour = true;
        maze.recipe.shapes = Choice::of(Entry::all());
        maze.recipe.generators = Choice::of(Entry::all());
        maze.solvers = Choice::of(Entry::all());
        maze.grid_size = None;
        // Ribbons cost twice as much to draw, so they come half as often.
        look.styles = Choice::named(&["glow", "glow", "ribbon"]);
        look.themes = Choice::named(&["neon", "ember", "blueprint", "garden", "aurora"]);
        timing.build_time = Duration::from_secs(5);
        timing.pre_delay = Duration::from_secs(2);
        timing.solve_time = Some(Duration::from_secs(15));
        timing.post_delay = Duration::from_secs(12);
    }

    pub(super) fn clock(&mut self) {
        self.sources.mask = Some(MaskSource::Clock);
        self.show.look.styles = Choice::named(&["glow"]);
        self.choose_themes(vec![ThemeSource::Named(Choice::named(&["aurora"]))]);
        self.show.timing.build_time = Duration::from_secs(2);
    }

    pub(super) fn choose_themes(&mut self, sources: Vec<ThemeSource>) {
        match &sources[..] {
            [ThemeSource::Named(themes)] => {
                self.show.look.themes = themes.clone();
                self.sources.themes.clear();
            }
            _ => self.sources.themes = sources,
        }
    }

    /// Turning off a target that is not in force changes nothing.
    pub(super) fn aim(&mut self, target: Target, on: bool) {
        if on {
            self.window.target = target;
        } else if self.window.target == target {
            self.window.target = Target::Own(Placement::Normal);
        }
    }
}
