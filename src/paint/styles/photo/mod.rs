//! Uncovers a photograph during the search: each passage swells when it is reached. After the finale
//! every passage has swollen, or the passages have merged into the sharp photograph.

use std::sync::Arc;
use std::time::Duration;

use super::glow;
use crate::geometry::Curve;
use crate::maze::{Cell, MarkKind, Maze, Plan, Shape, Topology};
use crate::paint::factory::Setup;
use crate::paint::motion::fades::{FadeFrom, FadeTiming};
use crate::paint::motion::passages::door_place;
use crate::paint::motion::rhythm::{BEAT, CellChange, Rhythm};
use crate::paint::strokes::{
    self, Lamp, LineSpec, LineSpecs, LineStyle, Pen, PhotoBlend, Sketch, StrokeLook,
};
use crate::paint::{Layer, Painter, Stroke};
use crate::scene::{Activity, Scene};

const BLANK: LineSpec = LineSpec([115.0, 120.0], 0.15);

/// The width of the route, in cells.
const ROUTE_WIDTH: f32 = 0.36;

/// How brightly each cell shines at the front of the search.
const FRONT_LIGHT: f32 = 0.24;

/// The width of a passage that has not been reached, in cells.
const UNREACHED_WIDTH: f32 = 0.15;
/// The widths of a passage where the photograph is most and least like the floor, in cells.
const NARROWEST: f32 = 0.48;
const WIDEST: f32 = 0.82;
const WIDEST_IN_A_WEAVE: f32 = 0.6;
/// The least gap between two passages, in cells.
const GAP: f32 = 0.16;
/// The least gap between two passages, in pixels.
const LEAST_GAP: f32 = 1.6;

/// Passages swell in steps on one beat, so that neighbours share the cost of being painted again.
const SWELLING_BEATS: u8 = 7;

/// How much a passage is lit when it is carved.
const CARVED_FLASH: f32 = 0.4;
/// How much a passage is lit while it swells, unless it was at the front of the search.
const SWELLING_FLASH: f32 = 0.3;

pub fn painter(scene: &Scene, setup: Setup) -> Box<dyn Painter> {
    let mut look = StrokeLook::plain(&setup)
        .without_walls()
        .with_specs(LineSpecs { path: ROUTE_WIDTH, ..glow::LINES });
    look.blank = look.with_spec(look.wall, None, BLANK);
    look.shows_photo = true;
    strokes::painter(scene, setup, look, Arc::new(Uncovering::new(&scene.maze, setup.cell)))
}

struct Uncovering {
    /// For each cell, the greatest width that keeps its passages clear of all others, in cells.
    widths: Vec<f32>,
}

/// Whether a cell is at the front of the search, and shines.
fn is_front(scene: &Scene, cell: Cell) -> bool {
    scene.trail.get(cell).kind == MarkKind::Frontier && scene.finale_progress().is_none()
}

fn is_reached(kind: MarkKind) -> bool {
    !matches!(kind, MarkKind::Blank | MarkKind::Frontier)
}

/// The timing for a passage that starts to swell at `start`.
fn swelling(start: Duration) -> FadeTiming {
    FadeTiming::on_the_beat(start, BEAT, SWELLING_BEATS)
}

fn rhythm(change: CellChange, _: Cell, scene: &Scene) -> Option<FadeTiming> {
    match change {
        CellChange::Door | CellChange::Seen => {
            Some(FadeTiming::on_the_beat(scene.now, 3 * BEAT, 2))
        }
        CellChange::Mark { old, new } => {
            (!is_reached(old) && is_reached(new)).then(|| swelling(scene.now))
        }
        CellChange::Enclosed(start) => Some(swelling(start)),
    }
}

/// How near a cell's passages come to a wall, its own or a neighbour's.
fn clearance(maze: &Maze, cell: Cell) -> f32 {
    let grid = &maze.grid;
    let centre = grid.centre(cell);
    let door = |side| match grid.shape().has_lines {
        true => door_place(maze, cell, side),
        false => grid.edge(cell, side).middle(),
    };
    let doors = Vec::from_iter(maze.openings(cell).iter().map(door));
    let mut places = doors.clone();
    if doors.len() < 2 {
        places.push(centre);
    }
    for (place, &from) in doors.iter().enumerate() {
        let curves = doors[..place].iter().map(|&to| Curve::via(from, centre, to));
        places.extend(curves.flat_map(|curve| [0.25, 0.5, 0.75].map(|share| curve.at(share))));
    }
    let cells = grid.doors(cell).iter().map(|side| grid.beside(cell, side)).chain([cell]);
    let walls =
        cells.flat_map(|it| maze.closed_sides(it).iter().map(move |side| grid.edge(it, side)));
    // Between hexagons a passage can round off a wall's end, and still meet no other.
    let is_hex = grid.shape() == Shape::HEX;
    let shares: &[f32] = if is_hex { &[0.3, 0.7] } else { &[0.08, 0.29, 0.5, 0.71, 0.92] };
    let on_walls = walls.flat_map(|wall| shares.iter().map(move |&share| wall.at(share)));
    let distances = on_walls.flat_map(|spot| places.iter().map(move |place| place.distance(spot)));
    distances.fold(f32::MAX, f32::min)
}

impl Uncovering {
    /// `maze` must be finished. `scale` is the size of a cell, in pixels.
    fn new(maze: &Maze, scale: f32) -> Self {
        let widest = if maze.grid.shape() == Shape::WEAVE { WIDEST_IN_A_WEAVE } else { WIDEST };
        let gap = GAP.max(LEAST_GAP / scale);
        let width = |cell| match maze.grid.is_room(cell) {
            // The width is scaled by the cell's own width when it is drawn.
            true => (2.0 * clearance(maze, cell) / maze.grid.width_of(cell) - gap)
                .clamp(UNREACHED_WIDTH, widest),
            false => 0.0,
        };
        Self { widths: maze.grid.cells().map(width).collect() }
    }
}

impl Pen for Uncovering {
    fn passages(&self, sketch: &Sketch, cell: Cell, out: &mut Vec<Stroke>) {
        let scene = sketch.scene;
        if scene.is_uncarved(&scene.maze.grid, cell) {
            return;
        }
        let mark = scene.trail.get(cell);
        // The route lies on the dark ground, so that it shines even in a bright photograph.
        if mark.kind == MarkKind::Path && scene.maze.openings(cell).len() <= 2 {
            return;
        }
        let settled = f32::from(scene.activity == Activity::AfterFinale || is_reached(mark.kind));
        let (uncovered, flash) = match sketch.fades.of(cell) {
            Some((FadeFrom::Mark(MarkKind::Frontier), left)) => (1.0 - left, left * left),
            Some((FadeFrom::Mark(_), left)) => {
                (1.0 - left, SWELLING_FLASH * 4.0 * left * (1.0 - left))
            }
            Some((_, left)) => (settled, CARVED_FLASH * left),
            None => (settled, f32::from(is_front(scene, cell))),
        };
        let widest = self.widths[cell.index()];
        let growth = uncovered * (2.0 - uncovered);
        let width = UNREACHED_WIDTH + (widest - UNREACHED_WIDTH) * growth;
        let slack = (widest - NARROWEST).max(0.0) * growth;
        let color = PhotoBlend { uncovered, flash, slack }.into();
        let line_style = LineStyle { color, width: (width * sketch.look.scale).max(1.0) };
        let draw = |curve, _| out.push(line_style.stroke(curve, Layer::Marks));
        sketch.each_passage(cell, scene.maze.openings(cell), draw);
    }

    fn overhang(&self) -> f32 {
        WIDEST / 2.0
    }

    fn rhythm(&self) -> Rhythm {
        rhythm
    }

    fn own_lamp(&self, sketch: &Sketch, cell: Cell) -> Option<Lamp> {
        if !is_front(sketch.scene, cell) {
            return None;
        }
        let spot = Curve::dot(sketch.passages.centre(cell));
        sketch.look.lamp(spot, sketch.look.exit_color(), FRONT_LIGHT)
    }
}
