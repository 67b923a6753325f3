//! Makes and saves the mazes of a game. Without `-levels`, they are the mazes that `generate`
//! makes.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use crate::app::{Application, GameLog};
use crate::config::{PlaySettings, Settings, ShowSettings};
use crate::dice::MazeId;
use crate::maze::{Dimensions, Ends, Maker, Mask, Recipe};
use crate::paint::Viewport;
use crate::show::{Game, Puzzle, PuzzleSource, Rules, levels};

#[derive(Clone)]
pub struct Puzzles {
    pub settings: Arc<ShowSettings>,
    pub play: PlaySettings,
    pub rules: Rules,
    pub seed: u64,
    /// The size of the first maze, in cells.
    pub frame: Dimensions,
    /// The largest size that a level may have, in cells.
    pub largest_frame: Dimensions,
    /// Whether the levels choose their own shapes.
    pub varies_shape: bool,
    pub log: Option<Arc<GameLog>>,
}

impl Puzzles {
    fn puzzle_source(&self) -> PuzzleSource {
        let puzzles = self.clone();
        Arc::new(move |index, level| puzzles.make(index, level))
    }

    fn recipe_of_level(&self, level: u64) -> Recipe {
        let given = self.settings.maze.recipe.clone();
        let shapes = if self.varies_shape { levels::shape(level) } else { given.shapes };
        Recipe { shapes, ends: given.ends.or(Some(Ends::Far)), ..given }
    }

    fn maker(&self, recipe: &Recipe, frame: Dimensions) -> Result<Maker> {
        let maker = Maker::sized(recipe, &self.settings.maze.masks, self.seed, frame)?;
        Ok(Maker { keeps_journal: !self.play.fog, ..maker })
    }

    fn make(&self, index: u64, level: u64) -> Result<Puzzle> {
        let wanted = &self.settings.maze;
        let started = Instant::now();
        let made = match wanted.loaded_maze(index) {
            Some(loaded) => loaded,
            None if self.play.levels => {
                let recipe = self.recipe_of_level(level);
                let shape = recipe.shape(MazeId { seed: self.seed, index });
                let grown = levels::frame(level, shape, self.frame, self.largest_frame);
                self.maker(&recipe, Mask::legible_frame(&wanted.masks, grown))?
                    .make_with_ends_apart(index)
            }
            None => self.maker(&wanted.recipe, self.frame)?.make(index),
        };
        let maze = &made.maze;
        let size = maze.grid.dimensions();
        let milliseconds = started.elapsed().as_secs_f32() * 1000.0;
        let title = match self.play {
            PlaySettings { levels: true, .. } => format!("Level |{}|", level + 1),
            // The title gives the generation time, as BigMazer's does.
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
        Ok(Game::new(
            Arc::clone(&self.settings),
            self.rules,
            self.seed,
            viewport,
            self.puzzle_source(),
        ))
    }

    fn renew(&mut self, settings: &Settings, game: &mut Game) {
        self.settings = Arc::clone(&settings.show);
        game.apply_settings(Arc::clone(&self.settings), self.puzzle_source());
    }
}
