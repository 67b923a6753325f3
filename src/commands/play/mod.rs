//! `maze play`: mazes to walk, one after another.

mod dealer;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, bail};
use dealer::Dealer;

use super::setup::Setup;
use crate::cli::Invocation;
use crate::config::{FileSettings, Placement, Target};
use crate::geometry::Size;
use crate::maze::mask::Mask;
use crate::maze::{Dimensions, Shape};
use crate::paint::{Gamut, Geometry, Viewport};
use crate::platform::Waker;
use crate::report::{Usage, status};
use crate::show::{Game, Rules};

/// Sizes at 96 dots to the inch: the cells of `-big`, the cells that a window is made for, and the
/// least window in which the text fits.
const BIG_CELL: f32 = 10.0;
const WINDOW_CELL: f32 = 32.0;
const LEAST_WINDOW: f32 = 720.0;

/// The maze that the window of `-levels` is made for, and the least frame for a mask.
const ROOMY: Dimensions = Dimensions::new(34, 24);

pub fn run(invocation: &Invocation) -> Result<ExitCode> {
    let (waker, mut faultless) = (Waker::new()?, true);
    Setup::with_display(invocation, &waker, |mut setup, platform| {
        let (play, wanted) = (setup.play.clone(), &setup.show.maze);
        let monitor =
            Viewport { size: platform.monitor_size()?, density: setup.density, gamut: Gamut::Full };
        let for_mask = wanted.mask.as_ref().map(|mask| Mask::legible_frame(Some(mask), ROOMY));
        let frame = dimensions(
            play.big && !play.levels,
            setup.files.size.or(for_mask),
            wanted.grid_size,
            &monitor,
        )?;
        let shown = wanted.loaded.first().map_or(frame, |maze| maze.grid.dimensions());
        let size = window_size(if play.levels { ROOMY } else { shown }, wanted.grid_size, &monitor);
        let has_squares =
            wanted.recipe.shapes.entries() == [Shape::SQUARE] && wanted.mask.is_none();
        let is_beyond = play.levels || play.fog || !has_squares || !wanted.loaded.is_empty();
        let usual = PathBuf::from(if play.big { "bMazes" } else { "Mazes" });
        let window = Viewport { size: if play.big { monitor.size } else { size }, ..monitor };
        let mut dealer = Dealer {
            settings: Arc::clone(&setup.show),
            rules: Rules { has_fog: play.fog, keeps_score: is_beyond },
            seed: setup.seed,
            frame,
            most: dimensions(true, None, None, &window)?,
            varies_shape: has_squares && !invocation.has_flag("shape"),
            save_to: (!play.no_save).then(|| setup.files.output.clone().unwrap_or(usual)),
            play,
        };
        faultless = setup.faultless;
        setup.window.target =
            Target::Own(if dealer.play.big { Placement::Fullscreen } else { Placement::Normal });
        platform.open(&setup.window, setup.window_defaults(size, true))?;
        setup.event_loop(platform, &waker, &mut dealer).run().map(drop)
    })?;
    Ok(status(faultless))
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
