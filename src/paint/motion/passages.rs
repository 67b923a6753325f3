//! Where the passages run, and the line of the path with its gliding heads.

use crate::geometry::{Curve, Point};
use crate::maze::sight::Eye;
use crate::maze::{Cell, MarkKind, Maze, Plan, Side, Topology};
use crate::paint::Projection;
use crate::scene::Scene;

/// How far outside the border the ends of the route lie, in cells.
pub const GATE_REACH: f32 = 0.3;

/// The strength of a path that is not yet known to be a part of the route.
const UNCONFIRMED: f32 = 0.45;

/// The end of the path while the walker is between two cells.
#[derive(Clone, Copy, PartialEq)]
pub struct Tip {
    /// The cell that is nearer to the entrance.
    pub near: Cell,
    /// The side of `near` that leads to `far`.
    side: Side,
    pub far: Cell,
    /// How far the head is from the centre of `near` (0) to the centre of `far` (1).
    share: f32,
}

impl Tip {
    fn of(scene: &Scene, [from, to]: [Cell; 2], share: f32) -> Option<Self> {
        let between = |near, far, share| {
            let back =
                scene.trail.get(far).back.filter(|&it| scene.maze.grid.doors(far).has(it))?;
            let (parent, side) = scene.maze.grid.cross(far, back);
            (parent == near).then_some(Self { near, side, far, share })
        };
        if share < 1.0 {
            between(from, to, share).or_else(|| between(to, from, 1.0 - share))
        } else {
            None
        }
    }
}

/// A walker, as it is shown.
#[derive(Clone, Copy, PartialEq)]
pub struct Head {
    pub cell: Cell,
    /// `None` if the walker stands in the middle of its cell.
    pub tip: Option<Tip>,
}

impl Head {
    pub fn all(scene: &Scene) -> Vec<Self> {
        let head = |(place, &cell): (usize, &Cell)| {
            let step = scene.step_in_progress.as_ref();
            let tip = step.and_then(|it| Tip::of(scene, [*it.from.get(place)?, cell], it.share));
            Self { cell, tip }
        };
        scene.trail.heads.iter().enumerate().map(head).collect()
    }
}

/// Where in the plan a passage leaves a cell.
pub fn door_place(maze: &Maze, cell: Cell, side: Side) -> Point {
    let grid = &maze.grid;
    let middle = grid.edge(cell, side).middle();
    if grid.shape().has_lines && grid.doors(cell).has(side) {
        // A passage that crosses midway between the centres stays on its line.
        grid.centre(cell).toward(grid.centre(grid.beside(cell, side)), 0.5)
    } else if grid.doors(cell).has(side) {
        crossing_at(maze, cell, side).map_or(middle, |crossing| grid.centre(crossing))
    } else {
        middle + (middle - grid.centre(cell)).unit() * GATE_REACH
    }
}

/// The cell that the passage through this side goes under, if there is such a cell.
pub fn crossing_at(Maze { grid, .. }: &Maze, cell: Cell, side: Side) -> Option<Cell> {
    grid.tiling()?;
    grid.touching(cell, side).filter(|&next| next != grid.beside(cell, side))
}

#[derive(Clone, Copy)]
pub struct Passages<'a> {
    pub scene: &'a Scene,
    pub projection: Projection,
    pub heads: &'a [Head],
}

impl Passages<'_> {
    pub fn centre(&self, cell: Cell) -> Point {
        self.projection.point(self.scene.maze.grid.centre(cell))
    }

    pub fn door(&self, cell: Cell, side: Side) -> Point {
        self.projection.point(door_place(&self.scene.maze, cell, side))
    }

    /// The tip of the path that lies in a cell.
    fn tip_in(&self, cell: Cell) -> Option<Tip> {
        self.heads
            .iter()
            .filter_map(|head| head.tip)
            .find(|tip| tip.near == cell || tip.far == cell)
    }

    pub fn door_or_centre(&self, cell: Cell, side: Option<Side>) -> Point {
        side.map_or_else(|| self.centre(cell), |side| self.door(cell, side))
    }

    /// The cell behind a door and its mark, if the solver reached that cell from this cell or
    /// marked it as surrounded.
    pub fn child(&self, cell: Cell, side: Side) -> Option<(Cell, MarkKind)> {
        let (next, back) = self.scene.maze.grid.cross(cell, side);
        let mark = self.scene.trail.get(next);
        let is_joined = mark.back == Some(back) || mark.kind == MarkKind::Surrounded;
        is_joined.then_some((next, mark.kind))
    }

    pub fn path_curve(&self, cell: Cell) -> Option<Curve> {
        let maze = &self.scene.maze;
        let mark = self.scene.trail.get(cell);
        let tip = self.tip_in(cell);
        if mark.kind != MarkKind::Path && tip.is_none() {
            return None;
        }
        let start = self.door_or_centre(cell, mark.back);
        let centre = self.centre(cell);
        let leads_on =
            |&side: &Side| self.child(cell, side).is_some_and(|it| it.1 == MarkKind::Path);
        // A walker may also start at the exit, and its path then leads into the maze.
        let onward = match cell == maze.exit.cell && mark.back != maze.exit.side {
            true => maze.exit.side,
            false => maze.grid.doors(cell).iter().find(leads_on),
        };
        let whole = Curve::via(start, centre, self.door_or_centre(cell, onward));
        match tip {
            // The line grows toward the door, and bends more as it grows.
            Some(Tip { near, side, share, .. }) if near == cell => {
                let end = centre.toward(self.door(cell, side), (2.0 * share).min(1.0));
                Some(Curve::via(start, centre, end))
            }
            Some(Tip { share, .. }) if share <= 0.5 => None,
            Some(Tip { share, .. }) if onward.is_none() => {
                Some(Curve::line(start, start.toward(centre, 2.0 * share - 1.0)))
            }
            Some(Tip { share, .. }) => Some(whole.up_to(2.0 * share - 1.0)),
            None => Some(whole),
        }
    }

    /// The share of its usual width and light that the path has in a cell.
    pub fn path_strength(&self, cell: Cell) -> f32 {
        if self.scene.trail.is_unconfirmed(cell) { UNCONFIRMED } else { 1.0 }
    }

    /// How far the walker has come into a cell, while it is on its way in or out.
    pub fn arrival(&self, cell: Cell) -> Option<f32> {
        self.tip_in(cell).filter(|tip| tip.far == cell).map(|tip| tip.share)
    }

    /// The cell and the position of each walker, or of the end of a route that has been traced.
    pub fn eyes(&self) -> impl Iterator<Item = (Cell, Eye)> {
        let end = Head { cell: self.scene.maze.exit.cell, tip: None };
        let heads = self.heads.iter().copied().chain(self.heads.is_empty().then_some(end));
        heads.filter_map(|Head { cell, tip }| {
            let cells = tip.map_or([cell; 2], |tip| [tip.near, tip.far]);
            let cell = cells[usize::from(tip.is_some_and(|tip| tip.share > 0.5))];
            let curve = self.path_curve(cell)?;
            // The path runs on past two walkers that have met.
            let is_passed =
                tip.is_none() && cell != self.scene.maze.exit.cell && curve.to != self.centre(cell);
            Some((cell, Eye { place: if is_passed { curve.middle() } else { curve.to }, cells }))
        })
    }
}

/// The cells of the path from the entrance, if it has reached the exit.
pub fn marked_route(Scene { maze, trail, .. }: &Scene) -> Vec<Cell> {
    let end = Some(maze.exit.cell).filter(|&exit| trail.get(exit).kind == MarkKind::Path);
    let mut route = Vec::from_iter(std::iter::successors(end, |&cell| trail.parent(maze, cell)));
    route.reverse();
    route
}

/// The position on the gradient, from 0 to 1, for a distance in moves. Past the route's length the
/// gradient runs backward.
pub fn gradient_share(distance: f32, route_length: usize) -> f32 {
    triangle_wave(distance.max(0.0) / route_length.max(1) as f32)
}

/// Rises from 0 to 1 over one lap, and falls again over the next.
pub fn triangle_wave(laps: f32) -> f32 {
    let whole_waves = (laps / 2.0) as u32 as f32;
    1.0 - (laps - 2.0 * whole_waves - 1.0).abs()
}
