//! Thin walls that catch the light of a curved, glowing path.

use std::sync::Arc;

use crate::paint::Painter;
use crate::paint::factory::Setup;
use crate::paint::strokes::{self, LineSpec, LineSpecs, Marks, StrokeLook};
use crate::scene::Scene;

pub const LINES: LineSpecs = LineSpecs {
    dead: LineSpec([100.0, 130.0], 0.16),
    skipped: LineSpec([105.0, 140.0], 0.16),
    surrounded: LineSpec([30.0, 44.0], 0.46),
    path: 0.21,
    core: 0.07,
    wave: 0.28,
};
const WALL: LineSpec = LineSpec([62.0, 92.0], 0.07);
const WALL_ON_LIGHT: LineSpec = LineSpec([100.0, 125.0], 0.07);
const OUTLINE: LineSpec = LineSpec([150.0, 200.0], 0.14);

/// The least width of the path, in pixels.
const THINNEST_PATH: f32 = 2.2;

pub fn painter(scene: &Scene, setup: Setup) -> Box<dyn Painter> {
    let mut look = StrokeLook::plain(&setup).with_specs(LINES);
    let custom = look.palette.custom.wall;
    let wall = if look.palette.is_light() { WALL_ON_LIGHT } else { WALL };
    look.wall = look.with_spec(look.wall, custom, wall);
    look.outline = look.with_spec(look.outline, custom, OUTLINE);
    look.path_width = look.path_width.max(THINNEST_PATH);
    strokes::painter(scene, setup, look, Arc::new(Marks))
}
