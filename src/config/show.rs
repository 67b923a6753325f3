//! The settings that decide which mazes a show has, and what they look like.

use std::sync::Arc;

use super::Timing;
use crate::catalog::Choice;
use crate::dice::{Dice, Purpose};
use crate::maze::Maze;
use crate::maze::generate::Recipe;
use crate::maze::mask::Mask;
use crate::maze::solve::{Knowledge, Solver};
use crate::paint::{Colors, Gamut, Logo, Palette, Style, Theme};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShowSettings {
    pub maze: MazeSettings,
    pub look: LookSettings,
    pub timing: Timing,
    pub directing: Directing,
}

/// Who decides what each maze is like.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Directing {
    /// Whether choices are dealt so that each maze is unlike the last, and suits itself.
    pub is_tour: bool,
    /// The `strftime` format of the time that each maze spells.
    pub clock: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MazeSettings {
    pub recipe: Recipe,
    /// Mazes to show in turn, instead of making any.
    pub loaded: Arc<[Maze]>,
    /// Pixels to a cell; `None` picks anew for each maze.
    pub grid_size: Option<i32>,
    pub mask: Option<Mask>,
    pub logo: Option<Logo>,
    pub bridge: bool,
    pub solvers: Choice<Solver>,
    /// Solvers that all run at once, instead of one of those.
    pub race: Option<Choice<Solver>>,
    pub knowledge: Knowledge,
}

impl Default for MazeSettings {
    fn default() -> Self {
        Self {
            recipe: Recipe::default(),
            loaded: Arc::new([]),
            grid_size: None,
            mask: None,
            logo: Some(Logo::Emblem),
            bridge: false,
            solvers: Choice::first(),
            race: None,
            knowledge: Knowledge::KnowsExit,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct LookSettings {
    pub styles: Choice<Style>,
    pub themes: Choice<Theme>,
    pub colors: Colors,
    pub mono: bool,
    pub has_caption: bool,
}

impl Default for LookSettings {
    fn default() -> Self {
        Self {
            styles: Choice::first(),
            themes: Choice::first(),
            colors: Colors::default(),
            mono: false,
            has_caption: false,
        }
    }
}

impl LookSettings {
    pub fn style(&self, seed: u64, index: u64) -> Style {
        *self.styles.pick(&mut Dice::new(seed, index, Purpose::Style))
    }

    /// The colours of maze number `index` of a seed.
    pub fn palette(&self, seed: u64, index: u64, gamut: Gamut) -> Palette {
        let theme = self.themes.pick(&mut Dice::new(seed, index, Purpose::Theme));
        Palette::new(theme, &self.colors, if self.mono { Gamut::Two } else { gamut })
    }
}

impl Directing {
    /// These shows run for hours and move nearly all the time, so live they draw fewer frames.
    pub fn frame_rate(&self) -> Option<u32> {
        self.clock.as_ref().map(|_| 20).or(self.is_tour.then_some(30))
    }
}
