//! The corridors that join letters. They are thin and faint, or they would be read as strokes.

use super::{LineStyle, Sketch};
use crate::geometry::Curve;
use crate::maze::{Cell, Plan, Topology};
use crate::paint::{Gamut, Layer, Stroke};

/// The width of a connector, in cells.
const WIDTH: f32 = 0.3;
/// How far a connector's colour is from the floor's toward the outline's.
const STRENGTH: f32 = 0.26;

/// The shares of its width, and of its light, that the path keeps on a connector.
const PATH_SHARE: f32 = 0.4;
pub const LIGHT_SHARE: f32 = 0.15;

/// How far a letter's outline reaches into a connector's door from each side, as a share of the
/// door.
const JAMB: f32 = 0.2;

impl Sketch<'_> {
    pub(super) fn connector(&self, cell: Cell, out: &mut Vec<Stroke>) {
        let Self { scene, look, .. } = *self;
        let first = out.len();
        if look.shows_photo {
            self.pen.passages(self, cell, out);
        }
        out.extend(self.path_stroke(cell));
        out[first..].iter_mut().for_each(|stroke| *stroke = self.thinned(*stroke, PATH_SHARE));
        if look.shows_photo || scene.is_uncarved(&scene.maze.grid, cell) {
            return;
        }
        let color = look.palette.floor.mix(look.outline.color, STRENGTH);
        let band = match look.palette.gamut {
            Gamut::Full => LineStyle { color, width: (WIDTH * look.scale).max(1.0) },
            _ => LineStyle { width: 1.0, ..look.outline },
        };
        let draw = |curve, _| out.push(band.stroke(curve, Layer::Marks));
        self.each_passage(cell, scene.maze.openings(cell), draw);
    }

    /// The short pieces of outline beside each door from a letter's cell to a connector, in the
    /// plan.
    pub(super) fn jambs(&self, cell: Cell) -> impl Iterator<Item = Curve> {
        let grid = &self.scene.maze.grid;
        let doors = grid.doors(cell).filter(|side| grid.is_connector(grid.beside(cell, side)));
        let edges = doors.iter().map(move |side| grid.edge(cell, side));
        edges.flat_map(|edge| [edge, edge.reversed()]).map(|edge| edge.up_to(JAMB))
    }
}
