//! Makes the maze for one turn of the screensaver, to fit its window.

use std::sync::Arc;

use super::Viewport;
use super::layout::{self, Turn};
use super::panes::Panes;
use crate::config::{MazeSettings, ShowSettings};
use crate::dice::Purpose;
use crate::geometry::Point;
use crate::maze::generate::{Generator, Hole, Journal, Order};
use crate::maze::mask::{LEGIBLE_STROKE, THINNEST_STROKE};
use crate::maze::topology::{Clearing, Cut, LogoSpace};
use crate::maze::{Dimensions, Ends, Maze, Shape};
use crate::paint::{Board, Logo, SMALLEST_LIT_CELL};
use crate::report::Usage;

/// The smallest cells that a mask is given unasked, in pixels.
const SMALLEST_MASK_CELL: f32 = 4.0;
/// It takes about this many cells to tell a heart from a circle.
const CELLS_ACROSS_A_FIGURE: f32 = 38.0;

#[derive(Clone)]
pub struct Made {
    pub maze: Maze,
    pub board: Board,
    pub clearing: Option<Clearing>,
    /// `None` for a maze from a file.
    pub generator: Option<&'static Generator>,
    pub journal: Option<Journal>,
}

/// A large one takes a while.
pub fn make(wanted: &MazeSettings, turn: &Turn, journal: bool) -> Made {
    if let Some(place) = turn.index.checked_rem(wanted.loaded.len() as u64) {
        let maze = wanted.loaded[place as usize].clone();
        let board = layout::fit(&maze.grid, wanted.grid_size, turn);
        return Made { maze, board, clearing: None, generator: None, journal: None };
    }
    let Turn { seed, index, .. } = *turn;
    let (recipe, shape) = (&wanted.recipe, wanted.recipe.shape(seed, index));
    if shape != Shape::SQUARE || wanted.mask.is_some() {
        return make_mesh(wanted, shape, turn, journal);
    }
    let (board, dimensions, hole) = layout::plan(wanted, turn);
    let carved = recipe.make(Order { seed, index, dimensions, hole, journal });
    let ends = recipe.ends.unwrap_or(Ends::Random);
    Made {
        maze: ends.place(carved.grid.into(), &mut turn.dice(Purpose::Gates)),
        board,
        clearing: hole.map(Hole::clearing),
        generator: Some(carved.generator),
        journal: carved.journal,
    }
}

/// The frame that cells of this size fill.
fn frame_for(shape: &Shape, cell: f32, viewport: &Viewport) -> Point {
    let Point { x, y } = viewport.within_margin(cell) * (1.0 / cell);
    let [x, y] =
        [x, y].map(|length| if shape.has_squares { length.floor() } else { length }.max(2.0));
    if shape == Shape::POLAR { Point::both(x.min(y)) } else { Point::new(x, y) }
}

fn whole(frame: Point) -> Dimensions {
    Dimensions::new(frame.x as u32, frame.y as u32)
}

fn make_mesh(wanted: &MazeSettings, shape: &'static Shape, turn: &Turn, journal: bool) -> Made {
    let (viewport, room) = (&turn.viewport, turn.viewport.within_margin(0.0));
    let stencil = wanted.mask.as_ref().map(|mask| mask.stencil(room));
    let stroke = stencil.as_ref().map_or(f32::MAX, |stencil| stencil.stroke_in(room));
    let least = (stroke / 2.0).clamp(SMALLEST_MASK_CELL, SMALLEST_LIT_CELL);
    let random = viewport.random_smooth_cell(&mut turn.dice(Purpose::Layout)) as f32;
    let legible = (stroke / LEGIBLE_STROKE).min(room.x.min(room.y) / CELLS_ACROSS_A_FIGURE);
    let unasked = if stencil.is_some() { random.min(legible.max(least)).floor() } else { random };
    let mut cell =
        wanted.grid_size.map_or(unasked, |cell| cell as f32).min(room.x.min(room.y) / 2.0).max(1.0);
    while shape.check_size(whole(frame_for(shape, cell, viewport))).is_err() {
        cell += 1.0;
    }
    let frame = frame_for(shape, cell, viewport);
    let logo = wanted.logo.as_ref().filter(|&logo| stencil.is_none() || *logo != Logo::Emblem);
    let logo = logo.map(|logo| LogoSpace {
        size: viewport.logo_size(logo.shape()).rect().bounds().max * (1.0 / cell),
        is_round: *logo == Logo::Emblem,
        has_bridge: wanted.bridge,
    });
    let stencil = stencil.as_deref().filter(|_| stroke >= THINNEST_STROKE * cell);
    let (tiling, clearing) =
        Cut { shape, frame, stencil, logo }.make(&mut turn.dice(Purpose::Tiling));
    let order =
        Order { seed: turn.seed, index: turn.index, dimensions: whole(frame), hole: None, journal };
    let deck = clearing.and_then(|clearing| clearing.deck);
    let carved = wanted.recipe.make_on(Arc::new(tiling), deck, order);
    let ends = wanted.recipe.ends.unwrap_or(Ends::Far);
    Made {
        maze: ends.place(carved.grid.into(), &mut turn.dice(Purpose::Gates)),
        board: layout::smooth_board(frame, cell, turn),
        clearing,
        generator: Some(carved.generator),
        journal: carved.journal,
    }
}

/// Fails where [`make`] would have to leave the mask out, or use larger cells than were asked for.
pub fn check_layout(settings: &ShowSettings, viewport: &Viewport) -> Result<(), Usage> {
    let (wanted, viewport) = (&settings.maze, &Panes::new(settings, viewport).viewport(viewport));
    let room = viewport.within_margin(0.0);
    if !wanted.loaded.is_empty() {
        return Ok(());
    }
    if let Some(stroke) = wanted.mask.as_ref().map(|mask| mask.stencil(room).stroke_in(room)) {
        let cell = wanted.grid_size.map_or(SMALLEST_MASK_CELL, |cell| cell as f32);
        if stroke < THINNEST_STROKE * cell {
            let cure = match stroke as i32 {
                ..2 => "use a bolder figure, fewer words or a larger window".into(),
                most => format!("give a -grid-size of {most} or less"),
            };
            return Err(Usage(format!("the mask is too fine for cells of {cell} pixels; {cure}")));
        }
    }
    let shapes = wanted.recipe.shapes.entries().iter();
    let meshes = shapes.filter(|&&shape| shape != Shape::SQUARE || wanted.mask.is_some());
    meshes.zip(wanted.grid_size.into_iter().cycle()).try_for_each(|(shape, cell)| {
        let checked = shape.check_size(whole(frame_for(shape, cell as f32, viewport)));
        checked.map_err(|limit| Usage(format!("{limit}; give a larger -grid-size")))
    })
}
