//! Cells that lie along the streamlines of a field.
//!
//! `lines` traces a field from `fields`, and `sites` spaces the cells along the lines. Where a mask or a
//! logo gives the maze a `border`, a lane runs along each side of that border.

mod border;
mod fields;
mod lines;
mod samples;
mod sites;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use border::Border;
pub use fields::Field;
use fields::{Flow, Space};
use lines::{LANE, Tracer, along};
pub use samples::Samples;

use super::lanes::{self, Site};
use crate::catalog::Choice;
use crate::dice::Dice;
use crate::geometry::{Bounds, Point};
use crate::maze::Clearing;
use crate::maze::topology::{Cut, Polygons};

/// What the lines follow, unless the user names a field.
#[derive(Clone, Debug, Default)]
pub enum Guide {
    #[default]
    UsualField,
    /// The outline of the mask.
    Figure,
    /// The contours of these tones.
    Picture(Arc<Samples<f32>>),
}

/// How far past the frame the lines of a masked maze go, in cells. A figure that touches the frame then
/// still has a lane outside it. A very narrow frame needs all its own cells, and gets no such margin.
const BEYOND_FRAME: f32 = 2.0;
/// The least distance from a line to the frame, and to the border, in cells.
const FROM_FRAME: f32 = 0.42;
const FROM_BORDER: f32 = 0.2;

pub fn lay(cut: &Cut, clearing: Option<Clearing>, dice: &mut Dice) -> Polygons {
    let frame = Bounds::default().with(cut.frame);
    let is_roomy = cut.frame.x.min(cut.frame.y) > 2.0 * BEYOND_FRAME;
    let area = if cut.stencil.is_some() && is_roomy { frame.grown(BEYOND_FRAME) } else { frame };
    let border = border_of(cut, clearing, area);
    let flow = flow_of(cut, clearing, border.as_ref(), dice);

    let mut tracer = Tracer::new(area.grown(-FROM_FRAME));
    let course = |place, heading| match (&border, &flow) {
        (Some(border), _) if border.depth(place).abs() < FROM_BORDER => None,
        (Some(border), _) if border.depth(place) < 0.0 => Some(border.course(place, heading)),
        (_, Some(flow)) => Some(along((flow.direction)(place).unit(), heading)),
        (border, None) => Some(border.as_ref()?.course(place, heading)),
    };
    if let Some(border) = &border {
        let in_lane = |place| (FROM_BORDER..LANE).contains(&border.depth(place).abs());
        let course = |place, heading| in_lane(place).then(|| border.course(place, heading));
        for seed in [LANE / 2.0, -LANE / 2.0].into_iter().flat_map(|it| border.places_at(it)) {
            tracer.start(seed, &course);
        }
    }
    let lanes_at_border = tracer.lines.len();
    for &seed in flow.iter().flat_map(|it| &it.seeds) {
        tracer.start(seed, &course);
    }
    tracer.fill(&course);

    let sites = sites::along_lines(&tracer.lines, lanes_at_border, area.grown(-FROM_FRAME));
    let foci = match (flow, &border) {
        (Some(flow), _) => flow.foci,
        (None, Some(border)) if cut.stencil.is_some_and(|it| it.waypoints.is_empty()) => {
            Vec::from_iter(border.middle())
        }
        (None, _) => Vec::new(),
    };
    let on_border = |corner, sites: [&Site; 3]| {
        let border = border.as_ref()?;
        let inside = sites.map(|site| border.depth(site.place) > 0.0);
        (inside.contains(&true) && inside.contains(&false)).then(|| border.at_depth(corner, 0.0))
    };
    Polygons { foci, ..lanes::cells(sites, area, frame, &on_border) }
}

fn border_of(cut: &Cut, clearing: Option<Clearing>, area: Bounds) -> Option<Border> {
    let figure = cut.stencil.map(|stencil| stencil.fitted(cut.frame));
    let is_inside = |place| {
        figure.as_ref().is_none_or(|figure| figure(place))
            && !clearing.is_some_and(|clearing| cut.is_cleared(place, clearing))
    };
    (figure.is_some() || clearing.is_some()).then(|| Border::new(area, is_inside))
}

/// The field inside the maze, or `None` if the lines follow the border there too.
fn flow_of(
    cut: &Cut,
    clearing: Option<Clearing>,
    border: Option<&Border>,
    dice: &mut Dice,
) -> Option<Flow> {
    let frame = Bounds::default().with(cut.frame);
    let fields = match (cut.fields, cut.guide) {
        (Some(fields), _) => fields,
        (None, Guide::Picture(tones)) => return Some(fields::of_picture(tones, frame)),
        (None, Guide::Figure) if cut.stencil.is_some() => return None,
        (None, _) => &Choice::default(),
    };
    let room_at = |place: Point| {
        let Point { x, y } = place;
        let to_frame = x.min(y).min(cut.frame.x - x).min(cut.frame.y - y);
        border.map_or(to_frame, |border| border.depth(place).min(to_frame))
    };
    let logo = clearing.map(|it| it.bounds.middle());
    Some((fields.pick(dice).make)(&Space { frame: cut.frame, room_at: &room_at, logo }, dice))
}
