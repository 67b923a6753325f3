//! The settings that decide which mazes a show has, and what they look like.

use std::sync::Arc;

use super::{ClockFormat, Timing};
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
    /// In a tour, choices are made so that each maze is unlike the last, and suits itself.
    pub tour: Option<Mood>,
    /// A seed that all monitors share, so that their tours change together.
    pub shared_seed: u64,
    /// The settings for the rounds of a tour that show a photograph.
    pub photo_rounds: Option<Arc<ShowSettings>>,
    /// How each maze spells the time, if it does.
    pub clock: Option<ClockFormat>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mood {
    Lively,
    Calm,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MazeSettings {
    pub recipe: Recipe,
    /// Mazes to show in turn, instead of making any.
    pub loaded: Arc<[Maze]>,
    /// Pixels to a cell; `None` picks anew for each maze.
    pub grid_size: Option<i32>,
    /// Whether it leaves no margin, as a wallpaper should not.
    pub is_edge_to_edge: bool,
    /// Whether it is chosen among several, for a route that goes far and wide.
    pub wants_wide_route: bool,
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
            is_edge_to_edge: false,
            wants_wide_route: false,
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
