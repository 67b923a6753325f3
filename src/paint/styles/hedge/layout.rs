//! Where the maze and its goal lie on the screen.

use super::HEDGE_RADIUS;
use crate::geometry::{Bounds, Point};
use crate::maze::{Gate, Maze, Plan, Shape, Topology};
use crate::paint::factory::Setup;
use crate::paint::styles::{Footprint, MazeExtent, UsualRoute};
use crate::paint::{Extras, Logo, Projection, ViewAngles, Viewport};

/// How much wider than the screen a maze is, and the depth of the lawn in front of it, in cells.
const OVERFLOW: f32 = 0.1;
const FRONT_LAWN: f32 = 1.0;
/// How far the tips of a jagged outline lie above the screen, in cells.
const JAGS: f32 = 0.15;

/// The radii that are tried for a goal outside the maze, in cells.
const OUTSIDE_RADII: [f32; 3] = [2.0, 1.0, 0.45];
/// The places outside the maze that are tried, in order: an angle from straight ahead in radians, and an extra distance in cells.
const OUTSIDE_PLACES: [(f32, f32); 5] =
    [(0.0, 0.0), (0.7, 0.4), (-0.7, 0.4), (1.0, 1.0), (-1.0, 1.0)];
/// The radius of a goal that lies in an ordinary cell.
const RADIUS_IN_A_CELL: f32 = 0.27;
/// The share of a clearing's free radius that the fountain takes.
const BASIN_SHARE: f32 = 0.6;

pub const FOOTPRINT: Footprint = Footprint {
    cells: [54.0, 70.0],
    // A park lies around a disc.
    widest_screen_for_a_disc: 2.0,
    has_room_for_a_bridge: false,
    usual_route: UsualRoute::ToAClearing,
    fill: Some(fill),
    page: |maze, _, cell| Viewport::page_for(maze.grid.extent() + Point::both(2.0), cell),
};

/// What the walker is looking for. Its lengths are in cells.
pub struct Goal {
    pub centre: Point,
    /// The radius of the fountain's basin. `None` if the user's logo is there instead.
    pub basin: Option<f32>,
    /// The radius of the gravel around the fountain.
    pub plaza: f32,
}

impl Goal {
    pub fn new(extras: &Extras) -> Self {
        let Maze { grid, exit, .. } = extras.finished_maze;
        let is_on_rim = exit.side.is_some_and(|side| grid.rim(exit.cell).has(side));
        let leads_to_clearing = grid.hub().is_some() || exit.side.is_some() && !is_on_rim;
        if let (Some(clearing), true) = (extras.clearing, leads_to_clearing) {
            let (centre, size) = (clearing.bounds.middle(), clearing.bounds.size());
            let free = size.x.min(size.y) / 2.0
                - if grid.shape().has_squares { HEDGE_RADIUS } else { 0.0 };
            let has_logo = matches!(extras.logo, Some(Logo::Custom(_)));
            let basin = (!has_logo).then_some(free * BASIN_SHARE);
            return Self { centre, basin, plaza: size.length() / 2.0 + 0.7 };
        }
        let Some((door, outward)) = opening(extras.finished_maze, *exit) else {
            let basin = if grid.hub().is_some() { 1.4 } else { 1.0 } * RADIUS_IN_A_CELL;
            return Self { centre: grid.centre(exit.cell), basin: Some(basin), plaza: 0.0 };
        };
        let outside = |radius: f32, (turn, gap): (f32, f32)| Self {
            centre: door
                + outward * 0.55
                + outward.seen_along(Point::at_angle(turn)) * (radius + gap),
            basin: Some(radius),
            plaza: radius + 0.45,
        };
        let is_free = |goal: &Self| {
            let mut is_free = true;
            grid.each_cell_in(Bounds::at(goal.centre).grown(goal.plaza), |cell| {
                is_free &= !grid.is_room(cell)
                    || grid.centre(cell).distance(goal.centre) > goal.plaza + 0.3;
            });
            is_free
        };
        // Beside a maze that fills its frame, a large fountain would leave the maze less room.
        let radii = &OUTSIDE_RADII[if grid.is_figure() { 0 } else { 2 }..];
        let mut goals =
            radii.iter().flat_map(|&radius| OUTSIDE_PLACES.map(|it| outside(radius, it)));
        goals.find(is_free).unwrap_or(outside(OUTSIDE_RADII[2], OUTSIDE_PLACES[0]))
    }
}

/// The middle of a gate's opening and the direction out of the maze, if the gate has an opening.
pub fn opening(Maze { grid, .. }: &Maze, Gate { cell, side }: Gate) -> Option<(Point, Point)> {
    let edge = grid.edge(cell, side?);
    let door = edge.middle();
    let across = (edge.to - edge.from).unit().clockwise();
    Some((door, if across.dot(door - grid.centre(cell)) > 0.0 { across } else { across * -1.0 }))
}

/// The maze runs off the screen on three sides, and leaves a strip of lawn in front of its gate.
fn fill(_: ViewAngles, viewport: &Viewport, shape: &Shape, cell: f32) -> MazeExtent {
    let screen = viewport.size.extent() * (1.0 / cell);
    if shape.is_disc() || !viewport.voids.is_empty() {
        return (screen - Point::both(2.0 * FRONT_LAWN), None);
    }
    // The frame is rounded to whole squares, and other shapes get half a cell more.
    let lawn = FRONT_LAWN + if shape.has_squares { 0.0 } else { 0.5 };
    (screen + Point::new(OVERFLOW, -lawn), None)
}

/// A maze that is as wide as the screen hangs from its top edge. Any other maze is shown whole, and so is
/// one whose gate or goal would be off the screen.
pub fn projection(setup: &Setup, goal: &Goal) -> Projection {
    let maze @ Maze { grid, entrance, .. } = setup.extras.finished_maze;
    let area = setup.extras.area.bounds();
    let rooms = grid.rooms().map(|cell| grid.bounds(cell)).reduce(Bounds::span).unwrap_or_default();
    let gate =
        opening(maze, *entrance).map_or(grid.centre(entrance.cell), |(door, out)| door + out * 0.2);
    let fountain = Bounds::at(goal.centre).grown(goal.basin.unwrap_or_default() + 0.1);
    let landmarks = Bounds::at(gate).grown(0.25).span(fountain);
    if (grid.extent().x + 0.5) * setup.cell > area.size().x {
        let is_jagged =
            grid.shape().is_regular && !grid.shape().has_squares && !grid.shape().has_lines;
        let top = rooms.min.y + if is_jagged { JAGS } else { -0.05 };
        let origin = Point::new(area.middle().x, area.min.y)
            - Point::new(rooms.middle().x, top) * setup.cell;
        let hanging = Projection { origin, scale: setup.cell };
        if area.span(hanging.bounds(landmarks)) == area {
            return hanging;
        }
    }
    let centred = setup.projection(grid.extent());
    let all = rooms.grown(2.0 * HEDGE_RADIUS).span(landmarks);
    if area.span(centred.bounds(all)) == area {
        return centred;
    }
    let scale = setup.cell.min(area.size().x / all.size().x).min(area.size().y / all.size().y);
    Projection { origin: area.middle() - all.middle() * scale, scale }
}
