//! The strokes that show one cell's walls.

use super::{LineStyle, Sketch};
use crate::geometry::Curve;
use crate::maze::{Cell, Plan, Shape, Sides};
use crate::paint::{Layer, Stroke, Style};

/// How far within its square a weave's cell has its walls, which leaves a gap in which a passage
/// can be seen to go under another.
const INSET: f32 = 0.14;

impl Sketch<'_> {
    pub(super) fn walls(&self, cell: Cell, out: &mut Vec<Stroke>) {
        let scene = self.scene;
        let grid = &self.scene.maze.grid;
        let mut draw = |line_style: LineStyle, curve: Curve| {
            let curve = curve.map(|point| self.passages.projection.point(point));
            out.push(line_style.stroke(curve, Layer::Walls));
        };
        let is_woven = grid.shape() == Shape::WEAVE;
        let has_walls = self.look.style != Style::Ribbon;
        for side in scene.maze.closed_sides(cell).iter() {
            match grid.touching(cell, side) {
                None => draw(self.look.outline, grid.edge(cell, side)),
                // Of the two cells beside a wall, the first draws it.
                Some(other) if is_woven || !has_walls || other < cell && scene.is_seen(other) => {}
                Some(other) if scene.is_rock(grid, cell) && scene.is_rock(grid, other) => {}
                Some(other) => {
                    draw(self.wall(self.heat(cell).max(self.heat(other))), grid.edge(cell, side))
                }
            }
        }
        if is_woven && has_walls && !scene.is_rock(grid, cell) {
            self.each_corridor_wall(cell, |curve| draw(self.wall(self.heat(cell)), curve));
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
            let length =
                if self.passages.crossing_at(cell, side).is_some() { 2.0 * INSET } else { INSET };
            let outward = (edge.middle() - centre) * (2.0 * length);
            [inner.from, inner.to].into_iter().for_each(|it| visit(Curve::line(it, it + outward)));
        }
    }
}
