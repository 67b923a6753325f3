//! Makes and saves the mazes of a game. Without levels they are those that `generate` gives.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use crate::app::{Application, GameLog};
use crate::config::{PlaySettings, Settings, ShowSettings};
use crate::dice::MazeId;
use crate::maze::{Dimensions, Ends, Maker, Mask};
use crate::paint::Viewport;
use crate::show::{Game, Puzzle, PuzzleSource, Rules, levels};

#[derive(Clone)]
pub struct Puzzles {
    pub settings: Arc<ShowSettings>,
    pub play: PlaySettings,
    pub rules: Rules,
    pub seed: u64,
    /// That of the first maze, and the largest that a level may have.
    pub frame: Dimensions,
    pub most: Dimensions,
    /// Whether the levels choose their own shapes.
    pub varies_shape: bool,
    pub log: Option<Arc<GameLog>>,
}

impl Puzzles {
    fn supply(&self) -> PuzzleSource {
        let puzzles = self.clone();
        Arc::new(move |index, level| puzzles.make(index, level))
    }

    fn make(&self, index: u64, level: u64) -> Result<Puzzle> {
        let mut wanted = self.settings.maze.clone();
        let started = Instant::now();
        let made = match wanted.loaded_maze(index) {
            Some(loaded) => loaded,
            None => {
                let mut frame = self.frame;
                if self.play.levels {
                    if self.varies_shape {
                        wanted.recipe.shapes = levels::shape(level);
                    }
                    wanted.recipe.ends.get_or_insert(Ends::Far);
                    let shape = wanted.recipe.shape(MazeId { seed: self.seed, index });
                    let grown = levels::frame(level, shape, frame, self.most);
                    frame = Mask::legible_frame(wanted.mask.as_ref(), grown);
                }
                let maker = Maker::sized(&wanted.recipe, wanted.mask.as_ref(), self.seed, frame)?;
                let maker = Maker { keeps_journal: !self.play.fog, ..maker };
                if self.play.levels { maker.make_with_ends_apart(index) } else { maker.make(index) }
            }
        };
        let maze = &made.maze;
        let size = maze.grid.dimensions();
        let milliseconds = started.elapsed().as_secs_f32() * 1000.0;
        let title = match self.play {
            PlaySettings { levels: true, .. } => format!("Level |{}|", level + 1),
            // As BigMazer does.
            PlaySettings { big: true, .. } => {
                format!("|{}×{}|  generated in |{milliseconds:.1} ms|", size.cols, size.rows)
            }
            _ => format!("|{}×{}|", size.cols, size.rows),
        };
        if let Some(log) = &self.log
            && wanted.loaded.is_empty()
        {
            log.save(maze)?;
        }
        Ok(Puzzle { made, title })
    }
}

impl Application for Puzzles {
    type Show = Game;

    fn start(&mut self, _: &Settings, viewport: Viewport) -> Result<Game> {
        Ok(Game::new(Arc::clone(&self.settings), self.rules, self.seed, viewport, self.supply()))
    }

    fn renew(&mut self, settings: &Settings, game: &mut Game) {
        self.settings = Arc::clone(&settings.show);
        game.go_on_with(Arc::clone(&self.settings), self.supply());
    }
}
