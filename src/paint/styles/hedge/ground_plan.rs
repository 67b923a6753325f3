//! Measures, for the pixels in and around one block, how deep each lies within a hedge and within the
//! gravel.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::layout::opening;
use super::{Garden, HEDGE_RADIUS, HEDGE_RISE};
use crate::geometry::{Bounds, Curve, Point, Rect};
use crate::maze::{Cell, Plan, Topology};
use crate::paint::canvas::lanes::{LANES, Lanes, load, middles, saturate, splat, vectors};
use crate::paint::motion::passages::door_place;

/// How far outside a hedge its distance is still measured, in cells.
pub const REACH: f32 = 0.24;
/// The hedges are trimmed to leave this much room on each side of a path's middle, in cells.
const LEAST_ROOM: f32 = 0.17;
/// Half the width of a path that has no hedges beside it, in cells.
const OPEN_PATH: f32 = 0.3;
/// The length of the path that leads up to the gate, in cells.
const APPROACH: f32 = 3.0;

/// The park around a maze has room for one shrub in each square of this size, in cells.
const SHRUB_SPACING: f32 = 0.62;
const LARGEST_SHRUB: f32 = 0.55;
/// The width of the bare lawn between the maze and the shrubs, in cells.
const SHRUB_CLEARANCE: f32 = 1.1;

/// A depth in pixels for each pixel of a rectangle. It is negative outside a shape.
pub struct Depths {
    bounds: Rect,
    values: Vec<f32>,
}

pub struct GroundPlan {
    pub hedges: Depths,
    pub gravel: Depths,
    /// Whether any hedge is near enough to show in the block.
    pub has_hedges: bool,
}

/// A line with round ends, in pixels.
#[derive(Clone, Copy)]
struct Capsule {
    ends: [Point; 2],
    radius: f32,
    /// The depth is scaled by this, so that a thick shrub and a thin hedge are equally deep.
    steepness: f32,
    /// Whether the ends are nearly square.
    is_boxy: bool,
}

impl Depths {
    fn new(bounds: Rect, value: f32) -> Self {
        let bounds = bounds.in_columns(LANES);
        Self { bounds, values: vec![value; bounds.size().area()] }
    }

    /// The place in the list of a pixel. Adding [`Self::offset`] moves to another pixel.
    #[inline(always)]
    pub fn place(&self, x: i32, y: i32) -> isize {
        self.offset(x - self.bounds.left, y - self.bounds.top)
    }

    #[inline(always)]
    pub fn offset(&self, x: i32, y: i32) -> isize {
        (y * self.bounds.width() + x) as isize
    }

    /// The depths of eight pixels side by side.
    #[inline(always)]
    pub fn at<S: Simd>(&self, simd: S, place: isize) -> Lanes<S> {
        Lanes::from_slice(simd, &self.values[place as usize..][..LANES as usize])
    }

    /// Adds a capsule to the shape, or cuts it out of the shape. The depth is right up to `reach` pixels
    /// from the capsule.
    #[inline(always)]
    fn lay<S: Simd>(&mut self, simd: S, capsule: Capsule, reach: f32, cuts: bool) {
        let Capsule { ends: [from, to], radius, steepness, is_boxy } = capsule;
        let around = Rect::around(Bounds::around([from, to]).grown(radius + reach / steepness));
        let Some(pixels) = around.in_columns(LANES).clip(self.bounds) else { return };
        let along = to - from;
        let per_length = along * (1.0 / along.dot(along).max(f32::EPSILON));
        for y in pixels.top..pixels.bottom {
            let first = self.place(pixels.left, y) as usize;
            let (row, _) = self.values[first..][..pixels.width() as usize].as_chunks_mut();
            let mut x = middles(simd, pixels.left) - from.x;
            let y = y as f32 + 0.5 - from.y;
            for depths in row {
                let share = saturate(x * per_length.x + y * per_length.y);
                let [across, down] = [x - share * along.x, splat(simd, y) - share * along.y];
                let [across, down] = [across * across, down * down];
                let square =
                    if is_boxy { (across * across + down * down).sqrt() } else { across + down };
                let depth = (-square.sqrt() + radius) * steepness;
                let old = load(simd, depths);
                *depths = if cuts { old.min(-depth) } else { old.max(depth) }.to_array();
                x += LANES as f32;
            }
        }
    }

    /// Sets the pixels inside a polygon, whose sides are given in any order.
    fn fill(&mut self, sides: &[[Point; 2]], value: f32) {
        let around = Rect::around(Bounds::around(sides.iter().map(|side| side[0])));
        let Some(pixels) = around.clip(self.bounds) else { return };
        let mut crossings = Vec::new();
        for y in pixels.top..pixels.bottom {
            let middle = y as f32 + 0.5;
            crossings.clear();
            for &[from, to] in
                sides.iter().filter(|[from, to]| (from.y < middle) != (to.y < middle))
            {
                crossings.push(from.toward(to, (middle - from.y) / (to.y - from.y)).x as i32);
            }
            crossings.sort_unstable();
            for &[left, right] in crossings.as_chunks().0 {
                // Neighbours overlap by a pixel, so that rounding leaves no gap between them.
                let [left, right] =
                    [left, right + 1].map(|x| x.clamp(self.bounds.left, self.bounds.right));
                let first = self.place(left, y) as usize;
                self.values[first..][..(right - left) as usize].fill(value);
            }
        }
    }
}

/// The capsules that make up a block's plan.
struct Shapes<'a> {
    garden: &'a Garden,
    hedges: Vec<Capsule>,
    trimmed: Vec<Capsule>,
    paths: Vec<Capsule>,
}

impl GroundPlan {
    pub fn new(garden: &Garden, block: Rect, shown: &[bool]) -> Self {
        let Garden { maze, projection, weather, goal, .. } = garden;
        let moved =
            |by: Point| Bounds { min: block.bounds().min + by, max: block.bounds().max + by };
        let behind = moved(Point::new(0.0, garden.pixels(HEDGE_RISE)));
        let sunward = moved(weather.hedge_shadow() * -projection.scale);
        let pixels = block.bounds().span(behind).span(sunward).grown(2.0);
        let plan =
            Bounds { min: projection.unproject(pixels.min), max: projection.unproject(pixels.max) };

        let mut gravel = Depths::new(block, -1.0);
        let mut shapes =
            Shapes { garden, hedges: Vec::new(), trimmed: Vec::new(), paths: Vec::new() };
        maze.grid.each_cell_in(plan.grown(2.0 * REACH), |cell| {
            if shown[cell.index()] {
                shapes.add_cell(cell, shown);
                if !maze.grid.is_connector(cell) {
                    gravel.fill(&garden.outline(cell), 1.0);
                }
            }
        });
        shapes.add_shrubs(plan);
        if let (Some((door, outward)), true) =
            (opening(maze, maze.entrance), shown[maze.entrance.cell.index()])
        {
            let length = if maze.grid.is_figure() { 1.0 } else { APPROACH };
            shapes
                .paths
                .extend(shapes.along(Curve::line(door, door + outward * length), OPEN_PATH));
        }
        if shown[maze.exit.cell.index()] {
            shapes.paths.extend(shapes.along(Curve::dot(goal.centre), goal.plaza));
            if let Some((door, _)) = opening(maze, maze.exit) {
                shapes.paths.extend(shapes.along(Curve::line(door, goal.centre), OPEN_PATH));
            }
        }

        let reach = garden.pixels(REACH);
        let mut hedges = Depths::new(Rect::around(pixels), -reach);
        dispatch!(vectors(), simd => {
            for &capsule in &shapes.hedges {
                hedges.lay(simd, capsule, reach, false);
            }
            for &capsule in &shapes.trimmed {
                hedges.lay(simd, capsule, garden.pixels(HEDGE_RADIUS), true);
            }
            for &capsule in &shapes.paths {
                gravel.lay(simd, capsule, 1.0, false);
            }
        });
        Self { hedges, gravel, has_hedges: !shapes.hedges.is_empty() }
    }
}

impl Shapes<'_> {
    /// The capsules along a curve of the plan. The radius is in cells.
    fn along(&self, curve: Curve, radius: f32) -> impl Iterator<Item = Capsule> + use<> {
        let radius = self.garden.pixels(radius);
        let chords = curve.map(|it| self.garden.projection.point(it)).chords(0.5);
        chords.map(move |ends| Capsule { ends, radius, steepness: 1.0, is_boxy: false })
    }

    fn add_cell(&mut self, cell: Cell, shown: &[bool]) {
        let maze = &self.garden.maze;
        let (grid, shape) = (&maze.grid, maze.grid.shape());
        let width = grid.width_of(cell);
        for side in maze.openings(cell).iter() {
            let half = Curve::line(grid.centre(cell), door_place(maze, cell, side));
            if !shape.is_regular || shape.has_lines {
                self.trimmed.extend(self.along(half, LEAST_ROOM * width));
            }
            if grid.is_connector(cell)
                || grid.touching(cell, side).is_none_or(|it| !shown[it.index()])
            {
                self.paths.extend(self.along(half, OPEN_PATH * width));
            }
        }
        for wall in self.garden.own_hedges(cell, |other| shown[other.index()]) {
            let capsules = self.along(wall, HEDGE_RADIUS * width);
            let (steepness, is_boxy) = (1.0 / width, shape.has_squares);
            self.hedges.extend(capsules.map(|it| Capsule { steepness, is_boxy, ..it }));
        }
    }

    /// Adds the shrubberies of the park, wherever the maze leaves room for them.
    fn add_shrubs(&mut self, plan: Bounds) {
        let Garden { maze, goal, noise, .. } = self.garden;
        let (thickets, shrubs) = (noise.of("thickets"), noise.of("shrubs"));
        let Bounds { min, max } = plan.grown(LARGEST_SHRUB + 4.0 * REACH + SHRUB_SPACING);
        let squares = Bounds { min: min * (1.0 / SHRUB_SPACING), max: max * (1.0 / SHRUB_SPACING) };
        let gate = opening(maze, maze.entrance).map(|(door, out)| [door, door + out * APPROACH]);
        for (x, y) in Rect::around(squares).points() {
            let mut chance = shrubs.at_corner(x, y);
            let place = (Point::new(x as f32, y as f32) + chance.in_disc() * 0.5) * SHRUB_SPACING;
            let density = (thickets.at(place * 0.4) - 0.58) * 5.0;
            let radius = LARGEST_SHRUB * density.clamp(0.0, 1.0).sqrt() * chance.within(0.6..1.0);
            if radius < 1.2 * HEDGE_RADIUS
                || place.distance(goal.centre) < goal.plaza + radius + 0.3
                || gate.is_some_and(|path| place.distance_to_segment(path) < radius + 0.6)
            {
                continue;
            }
            let mut is_free = true;
            let room = Bounds::at(place).grown(radius + SHRUB_CLEARANCE);
            maze.grid.each_cell_in(room, |_| is_free = false);
            if is_free {
                let shrub = self.along(Curve::dot(place), radius);
                let steepness = HEDGE_RADIUS / radius;
                self.hedges.extend(shrub.map(|it| Capsule { steepness, ..it }));
            }
        }
    }
}

impl Garden {
    /// The lines of the plan on which a cell's hedges stand. Of two cells that are shown, the one with the
    /// lower number has the hedge between them. A path that only joins two letters has no hedges.
    pub(super) fn own_hedges(
        &self,
        cell: Cell,
        is_shown: impl Fn(Cell) -> bool,
    ) -> impl Iterator<Item = Curve> {
        let grid = &self.maze.grid;
        let is_left_to = |other: Cell| other < cell && is_shown(other) && !grid.is_connector(other);
        let own =
            |side| !grid.is_connector(cell) && !grid.touching(cell, side).is_some_and(is_left_to);
        self.maze
            .closed_sides(cell)
            .filter(own)
            .iter()
            .flat_map(move |side| self.maze.wall(cell, side))
    }

    /// The sides of a cell, in pixels.
    fn outline(&self, cell: Cell) -> Vec<[Point; 2]> {
        let grid = &self.maze.grid;
        let edges = grid.sides(cell).iter().map(|side| grid.edge(cell, side));
        edges.flat_map(|edge| edge.map(|it| self.projection.point(it)).chords(1.0)).collect()
    }
}
