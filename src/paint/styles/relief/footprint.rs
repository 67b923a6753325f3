//! The piece of the table that a maze must cover to fill a screen, and the page that a maze fills.

use super::camera::Camera;
use super::view::{ViewAngles, unit_at};
use crate::geometry::{Bounds, Direction, Point, Rect, Size};
use crate::maze::{Maze, Plan, Shape, Stencil, Topology};
use crate::paint::Viewport;
use crate::paint::styles::{Footprint, MazeExtent, UsualRoute};

/// If a rectangular maze would fill less of the picture than this, the maze is cut to fit instead.
const LEAST_FILL: f32 = 0.74;

/// The ratio between one aspect ratio that is tried and the next, on either side of a square.
const PROPORTION_STEP: f32 = 1.04;
const PROPORTION_STEPS: i32 = 50;

/// The length of a stencil's longer side, in its own pixels.
const STENCIL_SIDE: f32 = 400.0;
/// The radius of a cut maze's corners, as a share of the picture's short side.
const ROUNDING: f32 = 0.12;

/// The extra margin around a void, in cells. Cells at the edge stick out, and their walls are tall.
const VOID_MARGIN: f32 = 0.8;

/// Shadows need less of a margin than a halo does.
const MARGIN_SHARE: f32 = 0.5;

/// The radius of the space kept for the mark at a gate, in cells.
const GATE_ROOM: f32 = 0.45;

const PAGE_ROUNDS: usize = 3;
/// A page may have this many times the pixels of the maze's cells.
const LARGEST_GROWTH: f32 = 1.5;
/// A page may always have this many pixels, however few cells the maze has.
const PIXELS_ALWAYS_ALLOWED: f32 = 3e7;

pub const FOOTPRINT: Footprint = Footprint {
    cells: [42.0, 58.0],
    // A tilted disc is wider than it is high.
    widest_screen_for_a_disc: 2.0,
    has_room_for_a_bridge: false,
    usual_route: UsualRoute::ByShape,
    fill: Some(fill),
    page: page_for,
};

/// Points in the plan that enclose a maze's walls and the marks at its gates.
pub fn outline(maze: &Maze) -> Vec<Point> {
    let grid = &maze.grid;
    let rim =
        grid.rooms().flat_map(|cell| grid.rim(cell).iter().map(move |it| grid.edge(cell, it)));
    let mut places = Vec::from_iter(rim.flat_map(|edge| [edge.from, edge.middle()]));
    for gate in [maze.entrance, maze.exit] {
        let middle =
            gate.side.map_or(grid.centre(gate.cell), |it| grid.edge(gate.cell, it).middle());
        let mark = middle + (middle - grid.centre(gate.cell)).unit() * (GATE_ROOM / 2.0);
        places.extend(Direction::ALL.map(|way| mark + way.step() * GATE_ROOM));
    }
    places
}

/// The size of a picture that the maze fills, with cells about `cell` pixels wide.
fn page_for(maze: &Maze, view: ViewAngles, cell: f32) -> Size {
    let places = outline(maze);
    let mut page = Viewport::page_for(maze.grid.extent(), cell).extent();
    // The perspective and the page size depend on each other, so they are refined in turns.
    for _ in 0..PAGE_ROUNDS {
        let height = view.wall_height();
        let camera = Camera::fitting(view, Bounds::default().with(page), &places, height);
        page = camera.picture_of(places.iter().copied(), height).size() * (cell / camera.scale());
    }
    // A long maze that is turned needs a far larger page than a flat one.
    let most = LARGEST_GROWTH * maze.grid.len() as f32 * cell * cell;
    let page = page * (most.max(PIXELS_ALWAYS_ALLOWED) / (page.x * page.y)).sqrt().min(1.0);
    Rect::around(Bounds::default().with(page).grown(MARGIN_SHARE * cell)).size()
}

/// The size of the picture that a maze may fill.
pub fn picture_size(viewport: &Viewport, cell: f32) -> Point {
    viewport.within_margin(MARGIN_SHARE * cell)
}

fn fill(view: ViewAngles, viewport: &Viewport, shape: &Shape, cell: f32) -> MazeExtent {
    let picture = Bounds::default().with(picture_size(viewport, cell));
    if shape.is_disc() {
        let circle = Vec::from_iter((0..36).map(|step| unit_at(10.0 * step as f32) * 0.5));
        let diameter = Camera::fitting(view, picture, &circle, 0.0).scale();
        return (Point::both(diameter / cell), None);
    }
    let (fill, size) = fullest_rectangle(view, picture);
    if fill >= LEAST_FILL && viewport.voids.is_empty() {
        return (size * (1.0 / cell), None);
    }
    let margin = (viewport.size.extent() - picture.size()) * 0.5;
    let is_shown = |pixel| viewport.is_clear(pixel + margin, margin.x + VOID_MARGIN * cell);
    cut_to_picture(&Camera::new(view, picture, cell), picture, is_shown)
}

/// Finds the rectangle that fills most of the picture. Returns the share that it fills, and its
/// size in pixels at the scale of the picture's middle.
fn fullest_rectangle(view: ViewAngles, picture: Bounds) -> (f32, Point) {
    let fitted = |step: i32| {
        let size = Point::new(libm::powf(PROPORTION_STEP, step as f32), 1.0);
        let corners = Bounds::default().with(size).corners();
        let camera = Camera::fitting(view, picture, &corners, 0.0);
        let [a, b, c, d] = corners.map(|corner| camera.project(corner, 0.0));
        let area = (c - a).cross(d - b) / 2.0;
        (area / (picture.size().x * picture.size().y), size * camera.scale())
    };
    let all = (-PROPORTION_STEPS..=PROPORTION_STEPS).map(fitted);
    all.fold(fitted(0), |best, next| if next.0 > best.0 { next } else { best })
}

fn cut_to_picture(
    camera: &Camera,
    picture: Bounds,
    is_shown: impl Fn(Point) -> bool,
) -> MazeExtent {
    let plan = Bounds::around(picture.corners().map(|corner| camera.ground(corner)));
    let step = plan.size().x.max(plan.size().y) / STENCIL_SIDE;
    let radius = ROUNDING * picture.size().x.min(picture.size().y);
    let core = picture.grown(-radius);
    let is_seen = |x: usize, y: usize| {
        let pixel = camera.project(plan.min + Point::new(x as f32, y as f32) * step, 0.0);
        core.nearest(pixel).distance(pixel) < radius && is_shown(pixel)
    };
    let samples = plan.size() * (1.0 / step);
    let stencil = Stencil::new(samples.x as usize, samples.y as usize, is_seen);
    (stencil.as_ref().map_or(plan.size(), |stencil| stencil.extent() * step), stencil)
}
