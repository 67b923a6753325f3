//! Makes and saves the mazes of a game. Without levels they are those that `generate` gives.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, anyhow};

use crate::app::Application;
use crate::commands::writing::{explain_write, extension};
use crate::config::{Format, PlaySettings, ShowSettings};
use crate::dice::MazeId;
use crate::formats::appender::Appender;
use crate::formats::{json, mazer};
use crate::maze::mask::Mask;
use crate::maze::{Dimensions, Ends, Maker, Maze};
use crate::paint::Viewport;
use crate::show::{Game, Puzzle, Rules, levels};

#[derive(Clone)]
pub struct Dealer {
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

impl Dealer {
    fn deal(&self, index: u64) -> Result<Puzzle> {
        let (mut wanted, started) = (self.settings.maze.clone(), Instant::now());
        let made = match wanted.loaded_maze(index) {
            Some(loaded) => loaded,
            None => {
                let mut frame = self.frame;
                if self.play.levels {
                    if self.varies_shape {
                        wanted.recipe.shapes = levels::shape(index);
                    }
                    wanted.recipe.ends.get_or_insert(Ends::Far);
                    let shape = wanted.recipe.shape(MazeId { seed: self.seed, index });
                    let level = levels::frame(index, shape, frame, self.most);
                    frame = Mask::legible_frame(wanted.mask.as_ref(), level);
                }
                let maker = Maker::sized(&wanted.recipe, wanted.mask.as_ref(), self.seed, frame)?;
                Maker { keeps_journal: !self.play.fog, ..maker }.make(index)
            }
        };
        let maze = &made.maze;
        let (size, milliseconds) =
            (maze.grid.dimensions(), started.elapsed().as_secs_f32() * 1000.0);
        let title = match self.play {
            PlaySettings { levels: true, .. } => format!("Level |{}|", index + 1),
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

    /// What a Mazer record cannot hold goes to a file of JSON beside the other.
    fn save(&self, maze: &Maze, path: &Path) -> Result<()> {
        let is_json_file = Format::of_extension(&extension(path)) == Some(Format::Json);
        let (path, record) = match maze.grid.square() {
            _ if is_json_file && self.rules.keeps_score => (path.into(), json::line(maze)),
            Some(_) => (path.into(), mazer::record_with_gates(maze)),
            None => (PathBuf::from(format!("{}.jsonl", path.display())), json::line(maze)),
        };
        let saved = Appender::open(&path).and_then(|mut file| file.append(&record));
        saved.map_err(|cause| {
            anyhow!("{}, or play with -no-save", explain_write(Some(&path), cause.into()))
        })
    }
}

impl Application for Dealer {
    type Show = Game;

    fn start(&mut self, viewport: Viewport) -> Result<Game> {
        let dealer = self.clone();
        let deal = Arc::new(move |index| dealer.deal(index));
        Ok(Game::new(Arc::clone(&self.settings), self.rules, self.seed, viewport, deal))
    }
}
