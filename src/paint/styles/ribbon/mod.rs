//! No walls: every passage is a broad, rounded ribbon whose colour shows its mark.

use std::sync::Arc;

use crate::geometry::Curve;
use crate::maze::{Cell, Mark, Plan, Side, Topology};
use crate::paint::factory::Setup;
use crate::paint::strokes::{self, LineSpec, LineSpecs, LineStyle, Pen, Sketch, StrokeLook};
use crate::paint::{Layer, Painter, Stroke};
use crate::scene::{Activity, Scene};

const LINES: LineSpecs = LineSpecs {
    dead: LineSpec([80.0, 100.0], 0.56),
    skipped: LineSpec([70.0, 90.0], 0.56),
    surrounded: LineSpec([36.0, 44.0], 0.26),
    path: 0.36,
    core: 0.1,
    wave: 0.56,
};
const BLANK: LineSpec = LineSpec([44.0, 48.0], 0.56);

/// The width of the dot that stands for a cell not yet carved, in cells.
const SEED_WIDTH: f32 = 0.12;

pub fn painter(scene: &Scene, setup: Setup) -> Box<dyn Painter> {
    let mut look = StrokeLook::plain(&setup).without_walls().with_specs(LINES);
    look.blank = look.with_spec(look.wall, None, BLANK);
    look.fills_passages = true;
    strokes::painter(scene, setup, look, Arc::new(Ribbons))
}

struct Ribbons;

impl Pen for Ribbons {
    /// Draws every passage, in a colour that blends into each neighbour's at the door.
    fn passages(&self, sketch: &Sketch, cell: Cell, out: &mut Vec<Stroke>) {
        let grid = &sketch.scene.maze.grid;
        if sketch.scene.is_uncarved(grid, cell) {
            let width = SEED_WIDTH * sketch.look.scale;
            let seed = LineStyle { width, ..sketch.look.line_style(Mark::default()) };
            return out.push(seed.stroke(Curve::dot(sketch.passages.centre(cell)), Layer::Marks));
        }
        let own = sketch.line_style(cell);
        let mut openings = sketch.scene.maze.openings(cell);
        // A player needs to see the doors into the fog. A drain hides every cell off the route, and the
        // doors to those cells would be left as stumps.
        if sketch.scene.activity == Activity::AfterFinale {
            let is_unseen = |side| !sketch.scene.is_seen(grid.beside(cell, side));
            openings = openings.except(grid.doors(cell).filter(is_unseen));
        }
        let mut colors_at_doors = [own.color; Side::MOST];
        // Between ribbons of one width, a round end adds nothing but work.
        let mut is_flush = grid.square().is_some() && openings == grid.doors(cell);
        for side in grid.doors(cell).iter() {
            let other = sketch.line_style(grid.beside(cell, side));
            colors_at_doors[side.index()] = own.color.mix(other.color, 0.5);
            is_flush &= other.width >= own.width;
        }
        let flush = is_flush.then(|| sketch.passages.projection.bounds(grid.bounds(cell)));
        let fork = sketch.fork(cell, own);
        let color_at =
            |side: Option<Side>| side.map_or(own.color, |it| colors_at_doors[it.index()]);
        sketch.each_passage(cell, openings, |curve, [from, to]| {
            let stroke = own.stroke(curve, Layer::Marks);
            let colors = [color_at(from), own.color, color_at(to)];
            let bounds = flush.map_or(stroke.bounds, |cell| stroke.bounds.clip(cell));
            out.push(Stroke { colors, fork, bounds, ..stroke });
        });
    }
}
