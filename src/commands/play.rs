//! `maze play`: mazes to walk, one after another.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, anyhow, bail};

use super::setup::Setup;
use super::writing::explain_write;
use crate::app::Application;
use crate::cli::{Arguments, Invocation};
use crate::config::{FileSettings, Placement, ShowSettings, Target};
use crate::formats::appender::Appender;
use crate::formats::mazer;
use crate::maze::generate::Order;
use crate::maze::{Dimensions, Maze};
use crate::paint::{Gamut, Geometry, Size};
use crate::platform::Waker;
use crate::report::Usage;
use crate::show::{Deal, Game, Viewport};

/// Sizes at 96 dots to the inch: the cells of `-big`, the cells that a window is made for, and the
/// least window in which the text fits.
const BIG_CELL: f32 = 10.0;
const WINDOW_CELL: f32 = 32.0;
const LEAST_WINDOW: f32 = 720.0;

pub fn run(invocation: &Invocation) -> Result<ExitCode> {
    let waker = Waker::new()?;
    let Arguments { files, play, .. } = &invocation.arguments;
    Setup::with_display(invocation, |mut setup, platform| {
        let size = platform.monitor_size()?;
        let monitor = Viewport { size, density: setup.density, gamut: Gamut::Full };
        let cell = setup.show.maze.grid_size;
        let dimensions = dimensions(play.big, files.size, cell, &monitor)?;
        setup.window.target =
            Target::Own(if play.big { Placement::Fullscreen } else { Placement::Normal });
        let size = window_size(dimensions, cell, &monitor);
        platform.open(&setup.window, setup.window_defaults(size, true))?;

        let usual = PathBuf::from(if play.big { "bMazes" } else { "Mazes" });
        let mut dealer = Dealer {
            settings: Arc::clone(&setup.show),
            seed: setup.seed,
            dimensions,
            is_timed: play.big,
            save_to: (!play.no_save).then(|| files.output.clone().unwrap_or(usual)),
        };
        setup.event_loop(platform, &waker, &mut dealer).run().map(drop)
    })?;
    Ok(ExitCode::SUCCESS)
}

fn dimensions(
    big: bool,
    size: Option<Dimensions>,
    cell: Option<i32>,
    monitor: &Viewport,
) -> Result<Dimensions> {
    let board = Game::board(monitor).size();
    if big {
        let cell = cell.unwrap_or((BIG_CELL * monitor.scale()) as i32);
        return Ok(Viewport { size: board, ..*monitor }.filled_with(cell).dimensions);
    }
    let dimensions = size.unwrap_or(FileSettings::MAZER_SIZE);
    if !Geometry::new(dimensions, Geometry::MIN_CELL).fits(board) {
        let most = Geometry::filling(board, Geometry::MIN_CELL).dimensions;
        bail!(Usage(format!(
            "a {dimensions} maze does not fit this screen; give a -size of up to {most}"
        )));
    }
    Ok(dimensions)
}

fn window_size(dimensions: Dimensions, cell: Option<i32>, monitor: &Viewport) -> Size {
    let (board, scaled) = (Game::board(monitor).size(), |pixels| (pixels * monitor.scale()) as i32);
    let maze = Geometry::fitting(dimensions, board, cell.unwrap_or(scaled(WINDOW_CELL))).size();
    let side = |maze: i32, board: i32, monitor: i32| {
        (maze + monitor - board).max(scaled(LEAST_WINDOW)).min(monitor)
    };
    Size::new(
        side(maze.width, board.width, monitor.size.width),
        side(maze.height, board.height, monitor.size.height),
    )
}

/// Makes and saves the mazes: the same ones that `generate` gives for this seed.
#[derive(Clone)]
struct Dealer {
    settings: Arc<ShowSettings>,
    seed: u64,
    dimensions: Dimensions,
    /// Whether to say how long a maze took, as BigMazer does.
    is_timed: bool,
    save_to: Option<PathBuf>,
}

impl Dealer {
    fn deal(&self, index: u64) -> Result<Deal> {
        let Self { seed, dimensions, .. } = *self;
        let started = Instant::now();
        let order = Order { seed, index, dimensions, hole: None, journal: true };
        let carved = self.settings.maze.recipe.make(order);
        let mut title = format!("|{}×{}|", dimensions.cols, dimensions.rows);
        if self.is_timed {
            title +=
                &format!("  generated in |{:.1} ms|", started.elapsed().as_secs_f32() * 1000.0);
        }
        if let Some(path) = &self.save_to {
            save(path, &mazer::into_record(carved.grid.clone()))?;
        }
        Ok(Deal { maze: Maze::corner_to_corner(carved.grid), journal: carved.journal, title })
    }
}

impl Application for Dealer {
    type Show = Game;

    fn start(&mut self, viewport: Viewport) -> Result<Game> {
        let dealer = self.clone();
        let deal = Arc::new(move |index| dealer.deal(index));
        Ok(Game::new(Arc::clone(&self.settings), self.seed, viewport, deal))
    }
}

fn save(path: &Path, record: &[u8]) -> Result<()> {
    let saved = Appender::open(path).and_then(|mut file| file.append(record));
    saved.map_err(|cause| {
        anyhow!("{}, or play with -no-save", explain_write(Some(path), cause.into()))
    })
}
