//! `maze play`: mazes to walk, one after another.

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, bail};

use crate::app::{GameLog, Puzzles, Session, with_display};
use crate::cli::Invocation;
use crate::config::{Placement, Settings, Target, Task};
use crate::formats::check_extension;
use crate::formats::mazes::mazer;
use crate::geometry::Size;
use crate::maze::{Dimensions, Mask, Shape};
use crate::paint::{Geometry, Viewport};
use crate::platform::Waker;
use crate::report::usage;
use crate::show::{Game, Rules};

/// The size of a cell with `-big`, in pixels at 96 dots per inch.
const BIG_CELL: f32 = 10.0;
/// The cell size for which a window is made, in pixels at 96 dots per inch.
const WINDOW_CELL: f32 = 32.0;
/// The smallest side of a window in which the text fits, in pixels at 96 dots per inch.
const LEAST_WINDOW: f32 = 720.0;

/// The size of maze for which the window of `-levels` is made. It is also the smallest frame for a
/// mask or a shape with lines.
const LARGE_FRAME: Dimensions = Dimensions::new(34, 24);

pub fn run(invocation: Invocation) -> Result<ExitCode> {
    let waker = &Waker::new()?;
    with_display(invocation, Task::Play, waker, |session| {
        let Session { settings, platform, .. } = &*session;
        let Settings { play, density, seed, .. } = **settings;
        let wanted = &settings.show.maze;
        let monitor = Viewport::new(platform.monitor_size()?, density);
        let for_mask = wanted.is_masked().then(|| Mask::legible_frame(&wanted.masks, LARGE_FRAME));
        let for_lines =
            (wanted.recipe.needs_many_cells() && !play.big && !play.levels).then_some(LARGE_FRAME);
        let asked = settings.files.read_options.size.or(for_mask).or(for_lines);
        let frame = dimensions(play.big && !play.levels, asked, wanted.grid_size, &monitor)?;
        let shown = wanted.loaded.first().map_or(frame, |maze| maze.grid.dimensions());
        let size =
            window_size(if play.levels { LARGE_FRAME } else { shown }, wanted.grid_size, &monitor);
        let has_squares = wanted.recipe.shapes.entries() == [Shape::SQUARE] && !wanted.is_masked();
        let keeps_score = play.levels || play.fog || !has_squares || !wanted.loaded.is_empty();
        let usual = if play.big { "bMazes" } else { "Mazes" };
        settings.files.output.as_deref().map_or(Ok(()), check_extension)?;
        let log = GameLog::new(settings.files.output.clone(), usual, keeps_score);
        let is_fullscreen = settings.window.target == Target::Own(Placement::Fullscreen);
        let window = Viewport { size: if is_fullscreen { monitor.size } else { size }, ..monitor };
        let application = &mut Puzzles {
            settings: Arc::clone(&settings.show),
            rules: Rules {
                has_fog: play.fog,
                has_levels: play.levels,
                first_level: play.first_level,
                keeps_score,
            },
            seed,
            frame,
            largest_frame: dimensions(true, None, None, &window)?,
            varies_shape: has_squares && settings.has_free_shape,
            log: (!play.no_save).then(|| Arc::new(log)),
            play,
        };
        session.run(application, size, true).map(drop)
    })
}

fn dimensions(
    big: bool,
    size: Option<Dimensions>,
    cell: Option<i32>,
    monitor: &Viewport,
) -> Result<Dimensions> {
    let board = Game::board_area(monitor).size();
    if big {
        let cell = cell.unwrap_or((BIG_CELL * monitor.scale()) as i32);
        return Ok(Viewport { size: board, ..*monitor }.flat_geometry(cell).dimensions);
    }
    let dimensions = size.unwrap_or(mazer::AMIGA_SIZE);
    if !Geometry::new(dimensions, Geometry::MIN_CELL).fits(board) {
        let most = Geometry::filling(board, Geometry::MIN_CELL).dimensions;
        bail!(usage!("a {dimensions} maze does not fit this screen; give a -size of up to {most}"));
    }
    Ok(dimensions)
}

fn window_size(dimensions: Dimensions, cell: Option<i32>, monitor: &Viewport) -> Size {
    let board = Game::board_area(monitor).size();
    let scaled = |pixels| (pixels * monitor.scale()) as i32;
    let maze = Geometry::fitting(dimensions, board, cell.unwrap_or(scaled(WINDOW_CELL))).size();
    let side = |maze: i32, board: i32, monitor: i32| {
        (maze + monitor - board).max(scaled(LEAST_WINDOW)).min(monitor)
    };
    let width = side(maze.width, board.width, monitor.size.width);
    Size::new(width, side(maze.height, board.height, monitor.size.height))
}
