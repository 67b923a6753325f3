//! Turns a schedule into shapes on the screen, each with the times at which a front passes its ends.

use std::sync::Arc;

use super::Schedule;
use crate::geometry::{Bounds, Curve, Point, Rect};
use crate::maze::{Cell, Dimensions, Maze, Plan, Side, Sides, Topology};
use crate::paint::motion::passages::door_place;
use crate::paint::viewpoint::Course;
use crate::paint::{Projection, Viewpoint};

/// A larger maze has cells too small to follow, so the front crosses it as a plain ring.
const MOST_CELLS: usize = 1 << 16;

/// Half the width of the broadest passage that a style draws, in cells.
const PASSAGE_RADIUS: f32 = 0.29;
/// How far from a passage's middle line the front's light ends, in cells. It fills a room that has
/// walls to contain it.
const PASSAGE_LIGHT: f32 = 0.42;
const ROOM_LIGHT: f32 = 0.8;
/// The same distance for a passage with a course of its own, as a multiple of its radius.
const COURSE_LIGHT: f32 = 1.35;
/// A cell on the rim also claims its shadows and its light, up to this many cells outside the maze.
const RIM_REACH: f32 = 0.55;
/// How far neighbouring cells' claims overlap, in cells.
const OVERLAP: f32 = 0.05;
/// The height at which passages are traced, as a share of a wall's height.
const PASSAGE_HEIGHT: f32 = 0.2;

/// A maze, and where it is on the screen.
pub struct PlacedMaze {
    pub maze: Maze,
    pub viewpoint: Arc<dyn Viewpoint>,
    pub area: Rect,
}

#[derive(Clone, Copy)]
pub enum Part {
    /// A passage. It also claims the pixels within `reach` that are nearer to it than to any other
    /// passage. The front's light ends at `light_reach`, and `cell` is the width of a cell.
    Passage { cell: f32, reach: f32, light_reach: f32 },
    /// A slice through a wall, at a share of the wall's height.
    Wall { height: f32 },
}

/// A thick curve with round ends. Its lengths are in pixels.
pub struct Capsule {
    pub curve: Curve,
    pub times: [f32; 2],
    pub radius: f32,
    pub part: Part,
    pub pixels: Rect,
}

impl PlacedMaze {
    /// The pixel that shows the centre of a cell.
    pub fn pixel_of(&self, cell: Cell) -> Point {
        self.viewpoint.pixel_at(self.maze.grid.centre(cell), 0.0)
    }

    /// For a maze of plain squares: squares that cover the area, each with the time at which the
    /// front reaches it. Outside the maze, that is the time of the nearest cell.
    pub fn squares(&self, schedule: &Schedule) -> Vec<(f32, Rect)> {
        let Some(grid) = self.maze.grid.square() else { return vec![(0.0, self.area)] };
        let Projection { origin, scale } = self.viewpoint.projection();
        let [x, y, side] = [origin.x, origin.y, scale].map(|it| it as i32);
        let Rect { left, top, right, bottom } = self.area.shifted(-x, -y);
        let [left, top, right, bottom] = [left, top, right, bottom].map(|it| it.div_euclid(side));
        let Dimensions { cols, rows } = self.maze.grid.dimensions();
        let square = |(col, row): (i32, i32)| {
            let nearest = |place: i32, count: u32| (place.max(0) as u32).min(count - 1);
            let time = schedule.of_cell(grid.cell(nearest(col, cols), nearest(row, rows)));
            Some((time, Rect::new(x + col * side, y + row * side, side, side).clip(self.area)?))
        };
        Rect { left, top, right: right + 1, bottom: bottom + 1 }
            .points()
            .filter_map(square)
            .collect()
    }

    pub(super) fn add_capsules(&self, schedule: &Schedule, out: &mut Vec<Capsule>) {
        if self.maze.grid.len() > MOST_CELLS {
            return;
        }
        for cell in self.maze.grid.rooms().filter(|&cell| schedule.reaches(cell)) {
            match self.viewpoint.course(cell) {
                Some(course) => out.extend(self.capsule_of(course, schedule, cell)),
                None => self.add_passages(schedule, cell, out),
            }
        }
        // The walls come last, because they hide the light behind them.
        if let Some(radius) = self.viewpoint.wall_radius() {
            for cell in self.maze.grid.rooms() {
                self.add_walls(schedule, cell, radius, out);
            }
        }
    }

    /// The least and the greatest length of a cell's width on the screen. They differ in a tilted
    /// view.
    fn scales(&self, cell: Cell) -> [f32; 2] {
        let centre = self.maze.grid.centre(cell);
        let middle = self.viewpoint.pixel_at(centre, 0.0);
        let steps = [Point::new(1.0, 0.0), Point::new(0.0, 1.0)];
        let [one, other] = steps.map(|it| self.viewpoint.pixel_at(centre + it, 0.0) - middle);
        let greatest = one.length().max(other.length());
        [one.cross(other).abs() / greatest, greatest]
    }

    /// How far a wall's top is from its foot on the screen, in pixels.
    pub(super) fn wall_rise(&self, cell: Cell) -> f32 {
        let centre = self.maze.grid.centre(cell);
        self.viewpoint.pixel_at(centre, 1.0).distance(self.viewpoint.pixel_at(centre, 0.0))
    }

    /// The capsule of a passage that has left its cell. It also claims the pixels of the cell.
    fn capsule_of(&self, course: Course, schedule: &Schedule, cell: Cell) -> Option<Capsule> {
        let projection = self.viewpoint.projection();
        let curve = course.curve.map(|place| projection.point(place));
        let radius = course.radius * projection.scale + 1.0;
        let light_reach =
            if course.radius > 0.0 { COURSE_LIGHT * radius + 1.0 } else { f32::EPSILON };
        let margin = if self.maze.grid.rim(cell).is_empty() { OVERLAP } else { 4.0 * RIM_REACH };
        let room = projection.bounds(self.maze.grid.bounds(cell).grown(margin));
        let end = Bounds::at(curve.to).grown(course.light_at_end * projection.scale);
        let around = curve.bounds().grown(radius.max(light_reach)).span(room).span(end);
        let part =
            Part::Passage { cell: projection.scale, reach: around.size().length(), light_reach };
        let from = if schedule.reaches(course.from) { course.from } else { cell };
        let times = [from, cell].map(|it| schedule.of_cell(it));
        Some(Capsule { curve, times, radius, part, pixels: Rect::around(around).clip(self.area)? })
    }

    /// Adds a curve from the door by which the front enters the cell to each other door.
    fn add_passages(&self, schedule: &Schedule, cell: Cell, out: &mut Vec<Capsule>) {
        let Self { maze, viewpoint, .. } = self;
        let time_of = |side: Side| schedule.of_opening(maze, cell, side);
        let openings = maze.openings(cell);
        let first = openings.iter().min_by(|&one, &other| time_of(one).total_cmp(&time_of(other)));
        let centre = maze.grid.centre(cell);
        let start = first.map_or(centre, |side| door_place(maze, cell, side));
        let entered = first.map_or(schedule.of_cell(cell), time_of);

        let [least, greatest] = self.scales(cell);
        let bounds = maze.grid.bounds(cell);
        let reach = greatest * (bounds.size().x.max(bounds.size().y) / 2.0 + RIM_REACH);
        let least = least * maze.grid.width_of(cell);
        let light_reach =
            least * if self.wall_rise(cell) > 0.0 { ROOM_LIGHT } else { PASSAGE_LIGHT };
        let part = Part::Passage { cell: least, reach, light_reach };
        let radius = PASSAGE_RADIUS * least + 1.0;
        let margin = if maze.grid.rim(cell).is_empty() { OVERLAP } else { 2.0 * RIM_REACH };
        let corners =
            bounds.grown(margin).corners().map(|it| viewpoint.pixel_at(it, PASSAGE_HEIGHT));
        let room = Bounds::around(corners);
        let mut add = |curve: Curve, times| {
            let curve = curve.map(|place| viewpoint.pixel_at(place, PASSAGE_HEIGHT));
            let pixels = Rect::around(curve.bounds().grown(radius).span(room)).clip(self.area);
            out.extend(pixels.map(|pixels| Capsule { curve, times, radius, part, pixels }));
        };
        let mut goes_on = false;
        let mut later = first.map_or(openings, |side| openings.without(side));
        for side in later.iter() {
            let left = time_of(side);
            let begun = entered.max(left - schedule.crossing).min(left);
            goes_on |= begun == entered;
            let door = door_place(maze, cell, side);
            add(Curve::via(start, centre, door), [begun, left]);
            // A broad passage also runs between each two of the other doors.
            later = later.without(side);
            for other in if viewpoint.has_broad_passages() { later } else { Sides::NONE }.iter() {
                let curve = Curve::via(door, centre, door_place(maze, cell, other));
                add(curve, [left.max(time_of(other)); 2]);
            }
        }
        if !goes_on {
            add(Curve::line(start, centre), [entered; 2]);
        }
    }

    /// Adds each wall as slices that overlap, from its foot to its top.
    fn add_walls(&self, schedule: &Schedule, cell: Cell, radius: f32, out: &mut Vec<Capsule>) {
        let Self { maze, viewpoint, .. } = self;
        let [_, scale] = self.scales(cell);
        let radius = radius * scale + 0.75;
        let slices = (1.5 * self.wall_rise(cell) / radius).ceil() as u32;
        for side in maze.closed_sides(cell).iter() {
            if maze.grid.touching(cell, side).is_some_and(|other| other < cell) {
                continue;
            }
            let times = [schedule.of_wall(maze, cell, side); 2];
            for ends in maze.wall(cell, side).flat_map(|piece| piece.chords(0.75 / scale)) {
                for height in (0..=slices).map(|slice| slice as f32 / slices.max(1) as f32) {
                    let ends = ends.map(|end| viewpoint.pixel_at(end, height));
                    let pixels = Rect::around(Bounds::around(ends).grown(radius)).clip(self.area);
                    let part = Part::Wall { height };
                    let curve = Curve::line(ends[0], ends[1]);
                    out.extend(pixels.map(|pixels| Capsule { curve, times, radius, part, pixels }));
                }
            }
        }
    }
}
