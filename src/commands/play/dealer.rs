//! Makes and saves the mazes of a game. Without levels they are those that `generate` gives.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, anyhow};

use super::levels;
use crate::app::Application;
use crate::commands::maker::Maker;
use crate::commands::writing::{explain_write, extension};
use crate::config::{Format, PlaySettings, ShowSettings};
use crate::formats::appender::Appender;
use crate::formats::{json, mazer};
use crate::maze::{Dimensions, Ends, Maze};
use crate::show::{Deal, Game, Rules, Viewport};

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
    fn deal(&self, index: u64) -> Result<Deal> {
        let (mut wanted, started) = (self.settings.maze.clone(), Instant::now());
        let (maze, journal) = if let Some(place) = index.checked_rem(wanted.loaded.len() as u64) {
            (wanted.loaded[place as usize].clone(), None)
        } else {
            let mut frame = self.frame;
            if self.play.levels {
                if self.varies_shape {
                    wanted.recipe.shapes = levels::shape(index);
                }
                wanted.recipe.ends.get_or_insert(Ends::Far);
                let level =
                    levels::frame(index, wanted.recipe.shape(self.seed, index), frame, self.most);
                frame = Maker::legible_frame(&wanted, level);
            }
            Maker::new(&wanted, self.seed, frame)?.make(index, !self.play.fog)
        };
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
            self.save(&maze, path)?;
        }
        Ok(Deal { maze, journal, title })
    }

    /// What a Mazer record cannot hold goes to a file of JSON beside the other.
    fn save(&self, maze: &Maze, path: &Path) -> Result<()> {
        let is_json_file = Format::of_extension(&extension(path)) == Some(Format::Json);
        let (path, record) = match maze.grid.square() {
            _ if is_json_file && self.rules != Rules::RAIN_MAZER => (path.into(), json::line(maze)),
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
