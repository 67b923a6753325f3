//! Makes and saves the mazes of a game. Without levels they are those that `generate` gives.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, anyhow};

use crate::app::Application;
use crate::config::{PlaySettings, Settings, ShowSettings};
use crate::dice::MazeId;
use crate::formats::{Appender, Format, explain_write, extension};
use crate::maze::{Dimensions, Ends, Maker, Mask, Maze};
use crate::paint::Viewport;
use crate::show::{Game, Puzzle, Rules, Supply, levels};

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
    pub save_to: Option<PathBuf>,
}

impl Puzzles {
    fn supply(&self) -> Supply {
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
        if let Some(path) = self.save_to.as_ref().filter(|_| wanted.loaded.is_empty()) {
            self.save(maze, path)?;
        }
        Ok(Puzzle { made, title })
    }

    /// A file keeps to the kind that it has. What that cannot hold goes to one of JSON beside it.
    fn save(&self, maze: &Maze, path: &Path) -> Result<()> {
        let is_named_json = Format::of_extension(&extension(path)) == Some(Format::JSON);
        let is_json = match Appender::contents(path) {
            Some(held) => held == Ok(Format::JSON),
            None => self.rules.keeps_score && is_named_json,
        };
        let fits_a_record = !is_json && maze.grid.square().is_some();
        let format = if fits_a_record { Format::MAZER } else { Format::JSON };
        let mut path = path.to_owned();
        if !fits_a_record && !is_json {
            path.as_mut_os_string().push(".jsonl");
        }
        let save = || Appender::open(&path, format)?.append(&|out| format.write_line(maze, out));
        let explain = |cause| explain_write(Some(&path), cause);
        save().map_err(|cause| anyhow!("{}, or play with -no-save", explain(cause)))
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
