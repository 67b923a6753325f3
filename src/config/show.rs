//! The settings that decide which mazes a show has, and what they look like.

use std::sync::Arc;

use super::{ClockFormat, Timing};
use crate::catalog::Choice;
use crate::dice::{MazeId, Purpose};
use crate::formats::Album;
use crate::maze::{Dimensions, Knowledge, Mask, Maze, NewMaze, Recipe, Solver};
use crate::paint::{Logo, LookSettings};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShowSettings {
    pub maze: MazeSettings,
    pub look: LookSettings,
    pub timing: Timing,
    pub has_caption: bool,
    /// The mood of the tour, if this is a tour. A tour makes each maze differ from the last, and
    /// picks settings that look good together.
    pub tour: Option<Mood>,
    /// A seed that all monitors share, so that their tours change together.
    pub shared_seed: u64,
    /// The settings for the rounds of a tour that show a photograph.
    pub photo_rounds: Option<Arc<ShowSettings>>,
    /// The format of the time, if the mazes are a clock.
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
    /// Mazes from a file, which are shown in turn instead of new mazes.
    pub loaded: Arc<[Maze]>,
    /// The size of a cell in pixels. `None` picks a new size for each maze.
    pub grid_size: Option<i32>,
    /// Whether the maze has no margin, which suits a wallpaper.
    pub is_edge_to_edge: bool,
    /// Whether several mazes are made, and the maze whose route covers the largest area is kept.
    pub wants_wide_route: bool,
    /// The size of each maze in cells, whatever the size of the screen.
    pub size: Option<Dimensions>,
    /// The outlines that the mazes take in turn.
    pub masks: Vec<Mask>,
    /// The photographs that the mazes uncover.
    pub album: Option<Album>,
    pub logo: Option<Logo>,
    pub bridge: bool,
    pub solvers: Choice<Solver>,
    /// The solvers of a race, which all run at once. A race overrides `solvers`.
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
            size: None,
            masks: Vec::new(),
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
    pub fn is_masked(&self) -> bool {
        !self.masks.is_empty()
    }

    pub fn mask(&self, id: MazeId) -> Option<&Mask> {
        id.pick_in_turn(Purpose::Mask, &self.masks)
    }

    /// Whether a mask, a file or a size gives the maze its outline. Otherwise the maze fills the screen.
    pub fn has_outline(&self) -> bool {
        self.is_masked() || !self.loaded.is_empty() || self.size.is_some()
    }

    /// The loaded maze for this index, or `None` if no file was loaded. After the last maze, the
    /// first comes again.
    pub fn loaded_maze(&self, index: u64) -> Option<NewMaze> {
        Some(self.loaded[index.checked_rem(self.loaded.len() as u64)? as usize].clone().into())
    }
}
