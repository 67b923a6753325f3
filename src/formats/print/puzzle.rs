//! A maze as it goes on paper: with arrows at its ends, and a solution that stands out.

use super::picture;
use crate::formats::Writer;
use crate::geometry::{Curve, Point};
use crate::maze::{Gate, Maze, Plan};
use crate::paint::{Drawing, Layer, Rgb, Stroke};

/// The distance between a gate and its arrow, in cells.
const ARROW_GAP: f32 = 0.18;
/// The least and the greatest length of an arrow, in cells.
const ARROW_LENGTH: [f32; 2] = [0.55, 2.2];
/// Within those limits, an arrow's length is this fraction of the maze's shorter side.
const ARROW_SHARE: f32 = 1.0 / 26.0;
/// The width of an arrow's lines and the length of its head, as fractions of the arrow's length.
const ARROW_WIDTH: f32 = 0.15;
const ARROW_HEAD: f32 = 0.36;

/// An end that has no gate is marked with a dot (the start) or a ring (the finish). These are the
/// diameters of the mark and of the ring's hole, in cells.
const DOT_DIAMETER: f32 = 0.6;
const HOLE_DIAMETER: f32 = 0.36;
/// The width of the route in a solution, in cells.
const ROUTE_WIDTH: f32 = 0.4;

const SOLUTION_WALL_COLOR: Rgb = Rgb::hex(0xA8A8A8);

/// A maze drawn for a page. The drawing lies between the origin and `size`, except that arrows may
/// reach outside.
pub struct PrintedMaze {
    pub size: Point,
    pub cell: f32,
    pub drawing: Drawing,
    /// The text that explains the dot and the ring. It is empty if no explanation is needed.
    pub legend: &'static str,
}

impl PrintedMaze {
    pub fn new(maze: &Maze, writer: &Writer, solved: bool) -> Self {
        let (size, projection, mut drawing) = picture::for_paper(maze.clone(), writer, solved);
        let cell = projection.scale;
        if solved && writer.write_options.look.is_none() && writer.photo.is_none() {
            let strokes = &mut drawing.strokes;
            for stroke in strokes.lower.iter_mut().chain(&mut strokes.upper) {
                match stroke.layer {
                    Layer::Walls => stroke.colors = [SOLUTION_WALL_COLOR; 3],
                    Layer::Path => stroke.width = ROUTE_WIDTH * cell,
                    _ => {}
                }
            }
        }
        let ink = if drawing.floor.is_light() { Rgb::BLACK } else { Rgb::WHITE };
        for (gate, is_exit) in [(maze.entrance, false), (maze.exit, true)] {
            let centre = Curve::dot(maze.grid.centre(gate.cell));
            let marks = match arrow(maze, gate, is_exit) {
                Some((lines, width)) => lines.map(|line| (line, width, ink, Layer::Path)).into(),
                None if is_exit => vec![
                    (centre, DOT_DIAMETER, ink, Layer::Path),
                    (centre, HOLE_DIAMETER, drawing.floor, Layer::Tokens),
                ],
                None => vec![(centre, DOT_DIAMETER, ink, Layer::Path)],
            };
            drawing.strokes.upper.extend(marks.into_iter().map(|(curve, width, color, layer)| {
                Stroke::new(
                    curve.map(|point| projection.point(point)),
                    width * cell,
                    [color; 3],
                    layer,
                )
            }));
        }
        let legend = match [maze.entrance.side, maze.exit.side] {
            _ if solved => "",
            [None, None] => "● start    ○ finish",
            [None, _] => "● start",
            [_, None] => "○ finish",
            _ => "",
        };
        Self { size, cell, drawing, legend }
    }
}

/// The marks at a maze's ends for a pen, in the maze's own coordinates. An end without a gate gets one
/// circle (the start) or two (the finish).
pub fn pen_marks(maze: &Maze) -> Vec<Curve> {
    let mut marks = Vec::new();
    for (gate, is_exit) in [(maze.entrance, false), (maze.exit, true)] {
        let circle = |diameter: f32| Curve::circle(maze.grid.centre(gate.cell), diameter / 2.0);
        match arrow(maze, gate, is_exit) {
            Some((lines, _)) => marks.extend(lines),
            None if is_exit => {
                marks.extend([DOT_DIAMETER, HOLE_DIAMETER].into_iter().flat_map(circle))
            }
            None => marks.extend(circle(HOLE_DIAMETER)),
        }
    }
    marks
}

/// The three lines of the arrow at a gate and their width, in the maze's own coordinates. Returns
/// `None` for an end that is not an opening in the border.
fn arrow(maze: &Maze, Gate { cell, side }: Gate, is_exit: bool) -> Option<([Curve; 3], f32)> {
    let gate = maze.grid.edge(cell, side?).middle();
    let outward = (gate - maze.grid.centre(cell)).unit();
    let frame = maze.grid.extent();
    let length = (ARROW_SHARE * frame.x.min(frame.y)).clamp(ARROW_LENGTH[0], ARROW_LENGTH[1]);
    let [near, far] = [ARROW_GAP, ARROW_GAP + length].map(|distance| gate + outward * distance);
    let [tail, tip] = if is_exit { [near, far] } else { [far, near] };
    let back = (tail - tip) * ARROW_HEAD;
    let barb = |turn: f32| Curve::line(tip, tip + back + back.clockwise() * turn);
    Some(([Curve::line(tail, tip), barb(0.8), barb(-0.8)], ARROW_WIDTH * length))
}
