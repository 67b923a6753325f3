//! The piece of the table that a maze must cover to fill the picture.

use super::camera::Camera;
use super::view::{ViewAngles, unit_at};
use crate::geometry::{Bounds, Point};
use crate::maze::{Shape, Stencil};
use crate::paint::Viewport;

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
pub const MARGIN_SHARE: f32 = 0.5;

/// The size of the picture that a maze may fill.
pub fn picture_size(viewport: &Viewport, cell: f32) -> Point {
    viewport.within_margin(MARGIN_SHARE * cell)
}

/// The maze's extent in cells, and a stencil if the maze covers only part of that extent.
pub fn footprint(
    view: ViewAngles,
    viewport: &Viewport,
    shape: &Shape,
    cell: f32,
) -> (Point, Option<Stencil>) {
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
) -> (Point, Option<Stencil>) {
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
