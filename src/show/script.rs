//! The settings that decide what a show looks like and how fast it goes.

use std::sync::Arc;
use std::time::Duration;

use super::Wipe;
use crate::catalog::Choice;
use crate::maze::generate::Recipe;
use crate::maze::solve::{Knowledge, Solver};
use crate::maze::{Dice, Maze, Purpose};
use crate::paint::{Colors, Gamut, Logo, Palette, Theme};

#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    /// How many mazes to solve; `None` is for ever.
    pub count: Option<u64>,
    pub recipe: Recipe,
    /// Mazes to show in turn, instead of making any.
    pub shelf: Arc<[Maze]>,
    /// Pixels to a cell; `None` picks anew for each maze.
    pub grid_size: Option<i32>,
    pub logo: Option<Logo>,
    pub bridge: bool,
    pub solvers: Choice<Solver>,
    pub knowledge: Knowledge,
    pub themes: Choice<Theme>,
    pub colors: Colors,
    pub mono: bool,
    pub build_time: Duration,
    pub pre_delay: Duration,
    pub solve_delay: Duration,
    pub post_delay: Duration,
    pub wipes: Option<Choice<Wipe>>,
    pub wipe_time: Duration,
    pub frame_rate: u32,
}

impl Default for Script {
    fn default() -> Self {
        Self {
            count: None,
            recipe: Recipe::default(),
            shelf: Arc::new([]),
            grid_size: None,
            logo: Some(Logo::Emblem),
            bridge: false,
            solvers: Choice::first(),
            knowledge: Knowledge::KnowsExit,
            themes: Choice::first(),
            colors: Colors::default(),
            mono: false,
            build_time: Duration::ZERO,
            pre_delay: Duration::from_secs(2),
            solve_delay: Duration::from_millis(5),
            post_delay: Duration::from_secs(4),
            wipes: Some(Choice::any()),
            wipe_time: Duration::from_secs(1),
            frame_rate: 60,
        }
    }
}

impl Script {
    pub fn palette(&self, seed: u64, index: u64, gamut: Gamut) -> Palette {
        let theme = self.themes.pick(&mut Dice::new(seed, index, Purpose::Theme));
        Palette::new(theme, &self.colors, if self.mono { Gamut::Two } else { gamut })
    }

    pub fn frame(&self) -> Duration {
        Duration::from_secs(1) / self.frame_rate
    }

    /// Frames fall on one beat for all, so that two shows wake together.
    pub fn frame_after(&self, now: Duration) -> Duration {
        let (rate, second) = (u128::from(self.frame_rate), Duration::from_secs(1).as_nanos());
        nanos(((now.as_nanos() * rate / second + 1) * second).div_ceil(rate))
    }
}

/// Saturates, at 584 years.
pub(super) fn nanos(count: u128) -> Duration {
    Duration::from_nanos(count.try_into().unwrap_or(u64::MAX))
}
