//! The settings that decide which mazes a show has, and what they look like.

use std::sync::Arc;
use std::time::Duration;

use super::{Sources, Timing};
use crate::catalog::Choice;
use crate::formats::Album;
use crate::maze::{Knowledge, Mask, Maze, NewMaze, Recipe, Solver};
use crate::paint::{Logo, LookSettings};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShowSettings {
    pub maze: MazeSettings,
    pub look: LookSettings,
    pub timing: Timing,
    pub has_caption: bool,
    /// Whether choices are made so that each maze is unlike the last, and suits itself.
    pub is_tour: bool,
    /// Which of the values are the user's own, and so not a director's to change.
    pub sources: Sources,
    /// How each maze spells the time, if it does.
    pub clock: Option<ClockFormat>,
}

/// Codes of `strftime`.
#[derive(Clone, Debug, PartialEq)]
pub struct ClockFormat(pub String);

impl ClockFormat {
    /// `time` is since the Unix epoch, and is spelt in the local zone.
    pub fn spell(&self, time: Duration) -> Result<String, jiff::Error> {
        let time = jiff::Timestamp::from_second(time.as_secs() as i64)?;
        jiff::fmt::strtime::format(&self.0, &time.to_zoned_datetime(jiff::tz::TimeZone::system()))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct MazeSettings {
    pub recipe: Recipe,
    /// Mazes to show in turn, instead of making any.
    pub loaded: Arc<[Maze]>,
    /// Pixels to a cell; `None` picks anew for each maze.
    pub grid_size: Option<i32>,
    pub mask: Option<Mask>,
    /// The photographs that the mazes uncover.
    pub album: Option<Album>,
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
            album: None,
            logo: Some(Logo::Emblem),
            bridge: false,
            solvers: Choice::default(),
            race: None,
            knowledge: Knowledge::KnowsExit,
        }
    }
}

impl MazeSettings {
    /// The loaded mazes come round again and again, if there are any.
    pub fn loaded_maze(&self, index: u64) -> Option<NewMaze> {
        Some(self.loaded[index.checked_rem(self.loaded.len() as u64)? as usize].clone().into())
    }
}
