//! Everything that a command can be told.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use rand::TryRng;

use super::Verb;
use crate::catalog::Choice;
use crate::maze::Dimensions;
use crate::show::Script;
use crate::x11::{Placement, Target, WindowSettings};

/// What `render` can write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Ascii,
    Svg,
    Png,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub script: Script,
    pub window: WindowSettings,
    pub seed: Option<u64>,
    pub stats: bool,
    pub xrm: Vec<String>,
    pub logo: Option<PathBuf>,
    pub load: Option<PathBuf>,

    pub size: Option<Dimensions>,
    pub output: Option<PathBuf>,
    pub append: bool,
    pub unique: bool,
    pub json: bool,
    pub format: Option<Format>,
    pub index: Option<u64>,
    pub solution: bool,
    pub big: bool,
    pub no_save: bool,

    pub prefix: Option<PathBuf>,
    pub destdir: Option<PathBuf>,
    pub user: bool,
    pub dry_run: bool,
}

impl Settings {
    /// The size of the Amiga's mazes.
    pub const MAZER_SIZE: Dimensions = Dimensions::new(7, 7);

    pub(super) fn default_for(verb: Verb) -> Self {
        let mut settings = Self::default();
        match verb {
            Verb::Play => settings.script.build_time = Duration::from_millis(1500),
            Verb::Record | Verb::Generate => settings.script.count = Some(1),
            _ => {}
        }
        settings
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
        let script = &mut self.script;
        (script.recipe.generators, script.solvers, script.themes) =
            (Choice::any(), Choice::any(), Choice::any());
        if script.build_time.is_zero() {
            script.build_time = Duration::from_secs(4);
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
