//! Chooses the cell size for a show's next maze, and the frame that the maze is made in. A frame
//! here is the maze's width and height, measured in cells.

use std::sync::Arc;

use super::split::Split;
use crate::config::{MazeSettings, ShowSettings};
use crate::dice::{Dice, Purpose};
use crate::geometry::{Point, Size};
use crate::maze::mask::{LEGIBLE_STROKE, THINNEST_STROKE};
use crate::maze::{Dimensions, Ends, Guide, LogoSpace, Maker, Mask, Recipe, Shape, Stencil};
use crate::paint::{
    CellSize, Fit, Geometry, Logo, PainterChoice, Photo, PhotoSpace, SMALLEST_LIT_CELL, UsualRoute,
    Viewport,
};
use crate::report::{Usage, usage, warn};

/// The range of sizes for flat squares at 1080p, in pixels, which is that of the original program.
const FLAT_CELLS: [f32; 2] = [7.0, 36.0];
/// A small window still gets this many cells along its short side.
const FEWEST_CELLS: i32 = 14;
/// The smallest cell size for a masked maze when `-grid-size` is not given, in pixels.
const SMALLEST_MASK_CELL: f32 = 4.0;
/// A figure needs about this many cells across before a heart can be told from a circle.
const CELLS_ACROSS_A_FIGURE: f32 = 38.0;
/// The number of cells along the screen's short side for a photograph. With fewer cells, a face
/// cannot be recognised.
const CELLS_ACROSS_A_PHOTO: f32 = 90.0;
/// How much wider and higher than the screen an edge-to-edge maze is, in cells.
const OVERFLOW: f32 = 1.2;
const OVERFLOW_WITH_LINES: f32 = 0.52;
/// The number of points along a cell's side that are tested for lying on a monitor.
const VOID_SAMPLES: f32 = 4.0;
/// Sets the logo's greatest height: this many logos fit in twice the window's short side.
const LOGOS_IN_TWO_SIDES: i32 = 11;

/// A maze of a given size is planned for a screen on which its cells have this many pixels.
const PLANNING_CELL: i32 = 32;

/// Returns a maker for the next maze, and the size of its cells on the screen.
pub fn plan(wanted: &MazeSettings, fit: Fit, choice: &PainterChoice) -> (Maker, CellSize) {
    let PainterChoice { id, ref viewport, .. } = *choice;
    if choice.photo.is_none()
        && let Some(maker) = maker_of_given_size(wanted, choice)
    {
        return (maker, CellSize::AtMost(wanted.grid_size.unwrap_or(i32::MAX)));
    }
    let shape = wanted.recipe.shape(id);
    let mask = wanted.mask(id);
    let is_plain = shape.is_plain(mask.is_some() || !viewport.voids.is_empty());
    let is_flat = is_plain && choice.is_flat_at(wanted.grid_size.unwrap_or(i32::MAX));
    let mut dice = id.dice(Purpose::Layout);
    let usual = choice.drawn_style(shape, f32::MAX).footprint.cells;
    let range = if is_flat { FLAT_CELLS } else { usual };
    let range = [0, 1].map(|end| range[end] * shape.cell_factors[end]);
    let random = random_cell(viewport, range, shape, &mut dice);
    let asked = wanted.grid_size.unwrap_or(random);
    let largest = asked.min(viewport.size.short_side() / 3) as f32;
    let own_frame = match (choice.photo, mask) {
        (None, None) => style_frame(shape, largest, choice),
        _ => None,
    };
    let (cell, frame, stencil) = match (choice.photo, own_frame) {
        (Some(photo), _) => photo_frame(wanted, (shape, mask), (photo, fit), viewport),
        (_, Some(framing)) => framing,
        _ if wanted.is_edge_to_edge && mask.is_none() && !is_flat && !shape.is_disc() => {
            overflowing_frame(shape, asked as f32, OVERFLOW, viewport)
        }
        // The outer wall is left off the screen if the route has no gates in it.
        _ if shape.has_lines
            && mask.is_none()
            && matches!(wanted.recipe.ends, None | Some(Ends::Far)) =>
        {
            overflowing_frame(shape, largest, OVERFLOW_WITH_LINES, viewport)
        }
        _ if is_plain => plain_frame(asked, choice),
        _ => mesh_frame(wanted, (shape, mask), random as f32, viewport),
    };
    let stencil = stencil.or_else(|| around_voids(cell, frame, viewport));
    let maker = maker(wanted, choice, viewport, (cell, frame, stencil), dice);
    let maker = match choice.photo {
        Some(photo) => {
            let shown = photo.shown_on(PhotoSpace { size: viewport.size, fit }).extent();
            photo.guiding(maker, Some(shown * (1.0 / cell)))
        }
        None => maker,
    };
    (maker, CellSize::Exactly(cell))
}

/// A maker that does not depend on the screen, if `-size` is given and suits the shape and the mask.
fn maker_of_given_size(wanted: &MazeSettings, choice: &PainterChoice) -> Option<Maker> {
    let PainterChoice { id, .. } = *choice;
    let size = wanted.size?;
    let masks = Vec::from_iter(wanted.mask(id).cloned());
    let mut sized = Maker::sized(&wanted.recipe, &masks, id.seed, size).ok()?;
    let [width, height] =
        [size.cols, size.rows].map(|cells| (cells as i32).saturating_mul(PLANNING_CELL));
    let screen = Viewport::new(Size::new(width, height), 1.0);
    let framing = (PLANNING_CELL as f32, sized.frame, sized.stencils.pop());
    Some(maker(wanted, choice, &screen, framing, id.dice(Purpose::Layout)))
}

/// A maker for a frame, with the route and the clearing that suit the style. `dice` place the clearing.
fn maker(
    wanted: &MazeSettings,
    choice: &PainterChoice,
    viewport: &Viewport,
    (cell, frame, stencil): Framing,
    dice: Dice,
) -> Maker {
    let PainterChoice { id, .. } = *choice;
    let shape = wanted.recipe.shape(id);
    let mask = wanted.mask(id);
    let is_masked = mask.is_some() || stencil.is_some();
    let footprint = &choice.drawn_style(shape, cell).footprint;
    let route = usual_route(wanted, mask, footprint.usual_route);
    // The built-in emblem would spoil a figure, a sunflower's spirals, or a place.
    let takes_emblem =
        mask.is_none() && !shape.has_uneven_cells && footprint.usual_route == UsualRoute::ByShape;
    let is_goal = route == UsualRoute::ToAClearing;
    let logo = wanted.logo.as_ref().filter(|&logo| takes_emblem || *logo != Logo::Emblem);
    // An empty clearing is as large as the emblem.
    let space = logo.or(is_goal.then_some(&Logo::Emblem)).map(|logo| LogoSpace {
        size: room_for(logo, viewport, cell, shape.is_plain(is_masked)),
        is_round: *logo == Logo::Emblem,
        has_bridge: wanted.bridge && footprint.has_room_for_a_bridge,
        is_goal,
    });
    let ends = if route == UsualRoute::ByShape { wanted.recipe.ends } else { Some(Ends::Inward) };
    Maker {
        recipe: Recipe { ends, ..wanted.recipe.clone() },
        seed: id.seed,
        frame,
        size: Dimensions::within(frame),
        is_masked,
        stencils: Vec::from_iter(stencil),
        guide: if mask.is_some() { Guide::Figure } else { Guide::UsualField },
        logo: space.map(|space| (space, dice)),
        ..Maker::default()
    }
}

/// The route that a style asks for, as far as the user's settings allow it.
fn usual_route(wanted: &MazeSettings, mask: Option<&Mask>, of_style: UsualRoute) -> UsualRoute {
    match mask {
        _ if wanted.recipe.ends.is_some() => UsualRoute::ByShape,
        // Words are read from end to end, and a clearing would spoil a figure.
        Some(mask) if mask.text().is_some() || of_style == UsualRoute::ToAClearing => {
            UsualRoute::ByShape
        }
        _ => of_style,
    }
}

/// The size of a logo's clearing, in cells.
fn room_for(logo: &Logo, viewport: &Viewport, cell: f32, is_plain: bool) -> Point {
    let side = (viewport.size.short_side() * 2 / LOGOS_IN_TWO_SIDES).max(1);
    let pixels = logo.shape().fitted(Size::new(side * 2, side));
    match is_plain {
        true => Size::new(pixels.width / cell as i32, pixels.height / cell as i32).extent(),
        false => pixels.extent() * (1.0 / cell),
    }
}

fn random_cell(viewport: &Viewport, range: [f32; 2], shape: &Shape, dice: &mut Dice) -> i32 {
    let [smallest, largest] = range.map(|pixels| (pixels * viewport.scale()).round() as i32);
    let short_side = (viewport.size.short_side() as f32 * shape.cell_factors[1]) as i32;
    let largest = largest.min(short_side / FEWEST_CELLS).max(Geometry::MIN_CELL);
    dice.between(smallest.min(largest) as u32, largest as u32) as i32
}

/// The cell size in pixels, the frame, and the stencil that shapes the maze within the frame.
type Framing = (f32, Point, Option<Arc<Stencil>>);

fn plain_frame(cell: i32, choice: &PainterChoice) -> Framing {
    let Geometry { cell, dimensions, .. } = choice.viewport.flat_geometry(cell);
    if choice.is_flat_at(cell) {
        return (cell as f32, dimensions.extent(), None);
    }
    let cell = cell.min(choice.viewport.size.short_side() / 2) as f32;
    let Point { x, y } = choice.viewport.within_margin(cell) * (1.0 / cell);
    (cell, Point::new(x.floor().max(1.0), y.floor().max(1.0)), None)
}

/// A stencil of the parts of the frame that monitors show, or `None` if there are no voids. The
/// frame is centred in the viewport. The maze stays as far from a void as from the viewport's edge.
fn around_voids(cell: f32, frame: Point, viewport: &Viewport) -> Option<Arc<Stencil>> {
    viewport.voids.first()?;
    let corner = (viewport.size.extent() - frame * cell) * 0.5;
    let margin = corner.x.min(corner.y).min(cell) + cell / 2.0;
    let step = (cell / VOID_SAMPLES).max(1.0);
    let is_shown = |x: usize, y: usize| {
        viewport.is_clear(corner + Point::new(x as f32 + 0.5, y as f32 + 0.5) * step, margin)
    };
    let samples = frame * (cell / step);
    Stencil::new(samples.x.round() as usize, samples.y.round() as usize, is_shown).map(Arc::new)
}

/// A frame whose outline lies just outside the screen.
fn overflowing_frame(shape: &Shape, cell: f32, overflow: f32, viewport: &Viewport) -> Framing {
    let screen = viewport.size.extent();
    let frame = |cell: f32| whole_cells(shape, screen * (1.0 / cell) + Point::both(overflow));
    let cell = within_limit(shape, cell, frame);
    (cell, frame(cell), None)
}

/// The frame of a style that has its own way to fill the screen.
fn style_frame(shape: &Shape, cell: f32, choice: &PainterChoice) -> Option<Framing> {
    let fill = choice.drawn_style(shape, cell).footprint.fill?;
    let (frame, stencil) = fill(choice.view, &choice.viewport, shape, cell);
    let frame = whole_cells(shape, frame + Point::both(0.5));
    match shape.check_size(Dimensions::within(frame), true) {
        Ok(()) => Some((cell, frame, stencil.map(Arc::new))),
        Err(_) => style_frame(shape, cell + 1.0, choice),
    }
}

/// A frame that reaches the edges of the screen, unless the photograph is to be shown whole.
fn photo_frame(
    wanted: &MazeSettings,
    (shape, mask): (&Shape, Option<&Mask>),
    (photo, fit): (&Photo, Fit),
    viewport: &Viewport,
) -> Framing {
    let screen = viewport.size.extent();
    let short = screen.x.min(screen.y);
    let fine = (short / CELLS_ACROSS_A_PHOTO).max(SMALLEST_LIT_CELL).floor();
    if mask.is_some() || shape.is_disc() {
        return mesh_frame(wanted, (shape, mask), fine, viewport);
    }
    let shown = photo.shown_on(PhotoSpace { size: viewport.size, fit }).extent();
    let frame = |cell: f32| whole_cells(shape, shown * (1.0 / cell));
    let asked = wanted.grid_size.map_or(fine, |cell| cell as f32).min(short / 2.0).max(1.0);
    let cell = within_limit(shape, asked, frame);
    (cell, frame(cell), None)
}

/// The smallest cell size, from `cell` upward, at which the frame is within the shape's size limit.
fn within_limit(shape: &Shape, mut cell: f32, frame: impl Fn(f32) -> Point) -> f32 {
    while shape.check_size(Dimensions::within(frame(cell)), true).is_err() {
        cell += 1.0;
    }
    cell
}

fn mesh_frame(
    wanted: &MazeSettings,
    (shape, mask): (&Shape, Option<&Mask>),
    random: f32,
    viewport: &Viewport,
) -> Framing {
    let room = viewport.within_margin(0.0);
    let short = room.x.min(room.y);
    let stencil = mask.map(|mask| mask.stencil(room));
    let stroke = stencil.as_ref().map_or(f32::MAX, |stencil| stencil.stroke_in(room));
    let least = (stroke / 2.0).clamp(SMALLEST_MASK_CELL, SMALLEST_LIT_CELL);
    let legible = (stroke / LEGIBLE_STROKE).min(short / CELLS_ACROSS_A_FIGURE).max(least);
    let default_cell = if stencil.is_some() { random.min(legible).floor() } else { random };
    let asked = wanted.grid_size.map_or(default_cell, |cell| cell as f32).min(short / 2.0).max(1.0);
    let cell = within_limit(shape, asked, |cell| frame_for(shape, cell, viewport));
    let stencil = if stroke >= THINNEST_STROKE * cell { stencil } else { None };
    (cell, frame_for(shape, cell, viewport), stencil)
}

/// The frame that a mesh with cells of this size fills.
fn frame_for(shape: &Shape, cell: f32, viewport: &Viewport) -> Point {
    whole_cells(shape, viewport.within_margin(cell) * (1.0 / cell))
}

/// The part of a frame that a shape can use.
fn whole_cells(shape: &Shape, Point { x, y }: Point) -> Point {
    let [x, y] = [x, y].map(|it| if shape.has_squares { it.floor() } else { it }.max(2.0));
    if shape.is_disc() { Point::both(x.min(y)) } else { Point::new(x, y) }
}

/// Fails if [`plan`] would have to leave the mask out, or use larger cells than were asked for.
/// Warns if a maze from a file, or of a given size, cannot be shown whole.
pub fn check_layout(settings: &ShowSettings, whole: &Viewport) -> Result<(), Usage> {
    let wanted = &settings.maze;
    let viewport = Split::new(settings, whole, false).viewport(whole);
    let room = viewport.within_margin(0.0);
    let mut given_sizes = Vec::from_iter(wanted.loaded.iter().map(|maze| maze.grid.dimensions()));
    if let (Some(size), []) = (wanted.size, &given_sizes[..]) {
        let checked = Maker::sized(&wanted.recipe, &wanted.masks, 0, size);
        checked.map_err(|cause| usage!("cannot use -size {size}: {cause}"))?;
        given_sizes.push(size);
    }
    if !given_sizes.is_empty() {
        let mut smallest =
            given_sizes.into_iter().map(|size| Geometry::new(size, Geometry::MIN_CELL));
        if let Some(least) = smallest.find(|it| !it.fits(whole.size)) {
            let Size { width, height } = least.size();
            let advice = format!("use -geometry {width}x{height} to see all of it");
            warn(format_args!("only part of the {} maze fits; {advice}", least.dimensions));
        }
        return Ok(());
    }
    for stroke in wanted.masks.iter().map(|mask| mask.stencil(room).stroke_in(room)) {
        let cell = wanted.grid_size.map_or(SMALLEST_MASK_CELL, |cell| cell as f32);
        if stroke < THINNEST_STROKE * cell {
            let advice = match stroke as i32 {
                ..2 => "use a bolder figure, fewer words or a larger window".into(),
                most => format!("give a -grid-size of {most} or less"),
            };
            return Err(usage!(
                "the mask or text is too fine for cells of {cell} pixels; {advice}"
            ));
        }
    }
    let Some(cell) = wanted.grid_size else { return Ok(()) };
    wanted.recipe.shapes.entries().iter().try_for_each(|shape| {
        let size = Dimensions::within(frame_for(shape, cell as f32, &viewport));
        let checked = shape.check_size(size, wanted.is_masked());
        checked.map_err(|limit| usage!("{limit}; give a larger -grid-size"))
    })
}
