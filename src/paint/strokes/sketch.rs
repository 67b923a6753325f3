//! The strokes that show one cell's passages and marks.
//!
//! A passage is a curve from the middle of one door to the middle of the next, drawn toward the
//! cell's centre. So a cell also draws the start of each branch that leaves it.

use super::{FadeFrom, Fades, LineStyle, Passages, Pen, Pulse, StrokeLook};
use crate::geometry::{Axis, Bounds, Curve, Point};
use crate::maze::{Cell, Mark, MarkKind, Plan, Side, Sides, Topology};
use crate::paint::motion::animator::WallVersion;
use crate::paint::{Fork, Gamut, Layer, Stroke};
use crate::scene::Scene;

/// How far apart dots are, in cells.
const DOT_SPACING: f32 = 0.32;

/// How far to each side of a deck's middle the passage under it is hidden, in cells.
const DECK_HALF_WIDTH: f32 = 0.38;

/// How far a door's colour reaches into a fork, as a multiple of the distance to where the passages
/// part.
const FORK_REACH: f32 = 1.12;

/// The share of the path's colour that a cell has just after it is carved.
const HEAT: f32 = 0.8;
/// The share of the path's colour that a cell has just after the path leaves it.
const PATH_AFTERGLOW: f32 = 0.75;

pub struct Sketch<'a> {
    pub scene: &'a Scene,
    pub look: &'a StrokeLook,
    pub passages: Passages<'a>,
    pub fades: &'a Fades,
    pub pulse: Pulse,
    pub wall_version: WallVersion,
    pub pen: &'a dyn Pen,
}

/// The pen that draws a line along each passage that a solver has marked.
pub struct Marks;

impl Pen for Marks {
    fn passages(&self, sketch: &Sketch, cell: Cell, out: &mut Vec<Stroke>) {
        sketch.marks(cell, out);
    }
}

impl LineStyle {
    pub fn stroke(self, curve: Curve, layer: Layer) -> Stroke {
        Stroke::new(curve, self.width, [self.color; 3], layer)
    }

    pub(super) fn mix(self, other: Self, share: f32) -> Self {
        let width = self.width + (other.width - self.width) * share;
        Self { color: self.color.mix(other.color, share), width }
    }
}

fn is_plain_line(kind: MarkKind) -> bool {
    matches!(kind, MarkKind::Dead | MarkKind::Explored | MarkKind::Frontier)
}

impl Sketch<'_> {
    /// What a cell hides of the passage that goes under it, if one does.
    pub fn deck(&self, cell: Cell) -> Option<Bounds> {
        let grid = &self.scene.maze.grid;
        let half = match grid.deck(cell)? {
            Axis::Horizontal => Point::new(0.5, DECK_HALF_WIDTH),
            Axis::Vertical => Point::new(DECK_HALF_WIDTH, 0.5),
        };
        let centre = grid.centre(cell);
        Some(self.passages.projection.bounds(Bounds { min: centre - half, max: centre + half }))
    }

    pub fn cell(&self, cell: Cell, out: &mut Vec<Stroke>) {
        self.walls(cell, out);
        self.inside(cell, out);
    }

    pub(super) fn is_drawn(&self, cell: Cell) -> bool {
        self.scene.maze.grid.is_room(cell) && self.scene.is_seen(cell)
    }

    /// Adds all of a cell's strokes except its walls.
    pub(super) fn inside(&self, cell: Cell, out: &mut Vec<Stroke>) {
        let grid = &self.scene.maze.grid;
        if !self.is_drawn(cell) {
            return;
        }
        if grid.is_connector(cell) {
            return self.connector(cell, out);
        }
        let first = out.len();
        self.pen.passages(self, cell, out);
        out.extend(self.path_stroke(cell));
        if grid.shape().has_uneven_cells {
            out[first..].iter_mut().for_each(|it| *it = it.scaled(grid.width_of(cell)));
        }
    }

    /// The stroke with `share` of its width. Its colour fades too, because a line under a pixel
    /// wide would not fade by thinning alone.
    pub(super) fn thinned(&self, stroke: Stroke, share: f32) -> Stroke {
        let palette = &self.look.palette;
        let keeps_color = self.look.shows_photo || palette.gamut != Gamut::Full;
        let faded =
            |color| if keeps_color { color } else { palette.floor.mix(color, share.sqrt()) };
        let fork = stroke.fork.map(|fork| Fork { color: faded(fork.color), ..fork });
        let colors = stroke.colors.map(faded);
        Stroke { fork, ..Stroke::new(stroke.curve, stroke.width * share, colors, stroke.layer) }
    }

    /// How much a cell stands out because a generator has just been at work on it.
    pub(super) fn heat(&self, cell: Cell) -> f32 {
        match self.fades.of(cell) {
            Some((FadeFrom::Carved | FadeFrom::Walled, left)) => left,
            _ => 0.0,
        }
    }

    pub fn line_style(&self, cell: Cell) -> LineStyle {
        let look = self.look;
        let mark = self.scene.trail.get(cell);
        let settled = look.line_style(mark);
        let Some((origin, left)) = self.fades.of(cell) else { return settled };
        let tinted = |color| LineStyle { color, ..settled };
        let on_path = || look.path_color(mark.distance.into());
        let floor = look.palette.floor;
        let earlier = match origin {
            FadeFrom::Carved | FadeFrom::Walled => {
                tinted(settled.color.mix(look.path_color(0.0), HEAT))
            }
            FadeFrom::Mark(MarkKind::Path) => tinted(settled.color.mix(on_path(), PATH_AFTERGLOW)),
            FadeFrom::Mark(MarkKind::Blank) if !look.fills_passages => tinted(floor),
            FadeFrom::Mark(kind) => look.line_style(Mark { kind, ..mark }),
        };
        settled.mix(earlier, left)
    }

    /// Lines along the passages that have been marked.
    fn marks(&self, cell: Cell, out: &mut Vec<Stroke>) {
        let doors = self.scene.maze.grid.doors(cell);
        let mark = self.scene.trail.get(cell);
        if mark.kind == MarkKind::Surrounded {
            let line_style = self.line_style(cell);
            let draw = |curve, _| self.mark(curve, mark.kind, line_style, out);
            return self.each_passage(cell, doors, draw);
        }
        let mut first_branch = None;
        let mut goes_on = false;
        for side in doors.iter().filter(|&side| Some(side) != mark.back) {
            let Some((child, kind)) = self.passages.child(cell, side) else { continue };
            let start = self.passages.door_or_centre(cell, mark.back);
            let curve =
                Curve::via(start, self.passages.centre(cell), self.passages.door(cell, side));
            if self.look.is_animated() && is_plain_line(mark.kind) && is_plain_line(kind) {
                out.push(self.branch(curve, [cell, child]));
                goes_on = true;
                continue;
            }
            goes_on |= kind == mark.kind;
            if kind != MarkKind::Surrounded {
                first_branch.get_or_insert(curve);
            }
            // Skipped and surrounded marks start clear of the line that they branch from.
            let clearance = match kind {
                MarkKind::Surrounded => 0.85,
                MarkKind::Skipped if mark.kind != kind => 0.68,
                _ => 0.0,
            };
            self.marked(curve.reversed().up_to(1.0 - clearance), child, out);
        }
        if mark.kind != MarkKind::Blank && !goes_on {
            let stub = || {
                Curve::line(
                    self.passages.door_or_centre(cell, mark.back),
                    self.passages.centre(cell),
                )
            };
            self.marked(first_branch.map_or_else(stub, |branch| branch.up_to(0.5)), cell, out);
        }
    }

    /// A stroke that blends from a cell's colour to its child's, so all branches of a fork start
    /// alike.
    fn branch(&self, curve: Curve, ends: [Cell; 2]) -> Stroke {
        let [own, child] = ends.map(|cell| self.line_style(cell));
        let colors = [child.color, child.color.mix(own.color, 0.5), own.color];
        let fork = self.fork(ends[0], own);
        Stroke { colors, fork, ..child.stroke(curve.reversed(), Layer::Marks) }
    }

    pub fn fork(&self, cell: Cell, LineStyle { color, width }: LineStyle) -> Option<Fork> {
        let is_fork = self.scene.maze.openings(cell).iter().nth(2).is_some();
        is_fork.then_some(Fork { color, reach: FORK_REACH * (self.look.scale - width) / 2.0 })
    }

    /// Draws a curve with the mark of the cell `by`. The path has a stroke of its own, so it is
    /// drawn here only while it fades in.
    fn marked(&self, curve: Curve, by: Cell, out: &mut Vec<Stroke>) {
        let kind = self.scene.trail.get(by).kind;
        if kind != MarkKind::Path || self.fades.of(by).is_some() {
            self.mark(curve, kind, self.line_style(by), out);
        }
    }

    fn mark(&self, curve: Curve, kind: MarkKind, line_style: LineStyle, out: &mut Vec<Stroke>) {
        if line_style.color == self.look.palette.floor {
            return;
        }
        if kind != MarkKind::Skipped {
            return out.push(line_style.stroke(curve, Layer::Marks));
        }
        let gaps = (curve.length() / (DOT_SPACING * self.look.scale) + 0.5).max(1.0) as usize;
        let dots = (0..=gaps).map(|dot| Curve::dot(curve.at(dot as f32 / gaps as f32)));
        out.extend(dots.map(|dot| line_style.stroke(dot, Layer::Marks)));
    }

    /// Visits the curve between each pair of these sides, or from a single side to the centre.
    pub fn each_passage(
        &self,
        cell: Cell,
        sides: Sides,
        mut visit: impl FnMut(Curve, [Option<Side>; 2]),
    ) {
        let centre = self.passages.centre(cell);
        let mut later = sides;
        if !sides.has_several() {
            let side = sides.first();
            let door = self.passages.door_or_centre(cell, side);
            // A deck reaches right across what goes under it.
            let is_deck = self.scene.maze.grid.deck(cell).is_some();
            let end = if is_deck { door.toward(centre, 1.3) } else { centre };
            return visit(Curve::line(door, end), [side, None]);
        }
        for from in sides.iter() {
            later = later.without(from);
            for to in later.iter() {
                let curve = Curve::via(
                    self.passages.door(cell, from),
                    centre,
                    self.passages.door(cell, to),
                );
                visit(curve, [Some(from), Some(to)]);
            }
        }
    }
}
