//! The strokes that show one cell's walls.

use super::{LineStyle, Sketch};
use crate::geometry::Curve;
use crate::maze::{Cell, Plan, Shape, Sides, Topology};
use crate::paint::motion::passages::crossing_at;
use crate::paint::photo::ToneMap;
use crate::paint::{Layer, Stroke};

/// How far inside its square a weave's cell has its walls, in cells. The gap shows where a passage
/// goes under another.
const INSET: f32 = 0.14;

/// The greatest width of a wall that shows a photograph, in cells.
const THICKEST: f32 = 0.58;
/// The width of such a wall changes in steps of this size, in cells.
const WIDTH_STEP: f32 = 0.015;
/// The least gap that such walls leave for a pencil, in cells.
const PENCIL_ROOM: f32 = 0.42;
/// Walls stay thin within this many cells of the entrance and the exit, so their marks can be
/// found.
const CLEAR_OF_ENDS: f32 = 1.2;
const PIECES_IN_A_WALL: u8 = 5;
/// The exponent from tone to wall width. Ink looks darker than its share of the paper.
const INK_CURVE: f32 = 1.25;

impl Sketch<'_> {
    pub(super) fn walls(&self, cell: Cell, out: &mut Vec<Stroke>) {
        let scene = self.scene;
        let grid = &self.scene.maze.grid;
        if !self.look.has_outline || !self.is_drawn(cell) || grid.is_connector(cell) {
            return;
        }
        let mut stroke = |line_style: LineStyle, curve: Curve| {
            let curve = curve.map(|point| self.passages.projection.point(point));
            out.push(line_style.stroke(curve, Layer::Walls));
        };
        let mut draw = |line_style: LineStyle, curve: Curve| match &self.look.wall_tones {
            Some(tones) => self.toned_pieces(cell, curve, tones, line_style, &mut stroke),
            None => stroke(line_style, curve),
        };
        let is_woven = grid.shape() == Shape::WEAVE;
        let has_walls = self.look.has_walls;
        for side in scene.maze.closed_sides(cell).iter() {
            let line_style = match grid.touching(cell, side) {
                None => self.look.outline,
                Some(other) if grid.is_connector(other) => self.look.outline,
                // A shared wall is drawn by the lower-numbered cell.
                Some(other) if is_woven || !has_walls || other < cell && scene.is_seen(other) => {
                    continue;
                }
                Some(other) if scene.is_uncarved(grid, cell) && scene.is_uncarved(grid, other) => {
                    continue;
                }
                Some(other) => self.wall(self.heat(cell).max(self.heat(other))),
            };
            scene.maze.wall(cell, side).for_each(|piece| draw(line_style, piece));
        }
        if grid.spells_words() {
            self.jambs(cell).for_each(|jamb| draw(self.look.outline, jamb));
        }
        if is_woven && has_walls && !scene.is_uncarved(grid, cell) {
            self.each_corridor_wall(cell, |curve| draw(self.wall(self.heat(cell)), curve));
        }
    }

    /// Splits a wall into pieces whose widths follow the photograph's tone. A piece is thinner if
    /// it would leave too little room in the doors and cells nearby.
    fn toned_pieces(
        &self,
        cell: Cell,
        wall: Curve,
        tones: &ToneMap,
        line_style: LineStyle,
        mut visit: impl FnMut(LineStyle, Curve),
    ) {
        let maze = &self.scene.maze;
        let grid = &maze.grid;
        let cells = grid.sides(cell).iter().filter_map(|side| grid.touching(cell, side));
        let mut passed = Vec::new();
        for cell in cells.chain([cell]) {
            passed.push(grid.centre(cell));
            passed.extend(maze.openings(cell).iter().map(|side| grid.edge(cell, side).middle()));
        }
        let ends = [maze.entrance, maze.exit].map(|gate| grid.centre(gate.cell));
        for count in 1..=PIECES_IN_A_WALL {
            let so_far = wall.up_to(f32::from(count) / f32::from(PIECES_IN_A_WALL));
            let piece = so_far.reversed().up_to(1.0 / f32::from(count));
            let tone = tones.tone_at(piece.middle());
            let ink = if self.look.palette.is_light() { 1.0 - tone } else { tone };
            let thinnest = line_style.width / self.look.scale;
            let wanted = thinnest + (THICKEST - thinnest) * libm::powf(ink.max(0.0), INK_CURVE);
            let spots = [piece.from, piece.middle(), piece.to];
            let distances = passed.iter().flat_map(|place| spots.map(|it| it.distance(*place)));
            let room = 2.0 * distances.fold(f32::MAX, f32::min) - PENCIL_ROOM;
            let [first, last] = ends.map(|end| end.distance(piece.middle()));
            let room = room.min((first.min(last) - CLEAR_OF_ENDS) / 2.0);
            let steps = ((wanted.min(room) - thinnest).max(0.0) / WIDTH_STEP + 0.01).floor();
            let width = (thinnest + steps * WIDTH_STEP) * self.look.scale;
            visit(LineStyle { width: width.max(1.0), ..line_style }, piece);
        }
    }

    fn wall(&self, heat: f32) -> LineStyle {
        let wall = self.look.wall;
        if heat == 0.0 {
            return wall;
        }
        wall.mix(LineStyle { color: self.look.path_color(0.0), width: 1.4 * wall.width }, heat)
    }

    fn each_corridor_wall(&self, cell: Cell, mut visit: impl FnMut(Curve)) {
        let maze = &self.scene.maze;
        let centre = self.scene.maze.grid.centre(cell);
        for side in Sides::COMPASS.iter() {
            let edge = maze.grid.edge(cell, side);
            let inner = edge.map(|corner| corner.toward(centre, 2.0 * INSET));
            if !maze.openings(cell).has(side) {
                visit(inner);
                continue;
            }
            let length = if crossing_at(maze, cell, side).is_some() { 2.0 * INSET } else { INSET };
            let outward = (edge.middle() - centre) * (2.0 * length);
            [inner.from, inner.to].into_iter().for_each(|it| visit(Curve::line(it, it + outward)));
        }
    }
}
