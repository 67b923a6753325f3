//! Turns a maze into streams that all run to the entrance, each as wide as all that lies beyond it.

use crate::geometry::{Bounds, Curve, Point};
use crate::maze::{Cell, Maze, Plan, Topology};
use crate::number::eased;
use crate::paint::scenery::Noise;

/// A stream's radius is this many cells, times the number of cells beyond it to the power of the exponent.
const BROOK_RADIUS: f32 = 0.024;
const EXPONENT: f32 = 0.45;
/// In a maze of long passages nearly every stream would be wide. The streams are then made narrower, until
/// only this share of them is wider than the given radius.
const WIDE_SHARE: f32 = 0.04;
const WIDE_RADIUS: f32 = 0.3;

/// The greatest width of a meander, and its length, in cells.
const MEANDER: f32 = 1.6;
const MEANDER_LENGTH: f32 = 4.5;

const SMOOTHING_ROUNDS: usize = 20;
const FREE_ROUNDS: usize = 3;
/// The farthest that a stream's bank lies from its cell, in cells.
pub const WANDERING: f32 = 6.5;
/// The distances from the entrance to the river's last bend and to its end, in cells. It runs off the
/// screen, or into the sea.
const MOUTH: [f32; 2] = [3.0, 40.0];
const MOUTH_OF_AN_ISLAND: f32 = 0.8;
/// The number of cells in the largest brook that may be left dry.
const LARGEST_DRY_BROOK: f32 = 22.0;
/// Even in a crowded place, a stream may wander by this share of the usual distance.
const LEAST_ROOM: f32 = 0.3;
/// The distance by which chance moves each bend, in cells.
const JITTER: f32 = 0.3;

/// What a map is drawn for, which decides how far it may depart from the maze.
#[derive(Clone, Copy, PartialEq)]
pub enum MapKind {
    /// A player must see every passage, and which way it leaves its cell.
    Game,
    /// A mask must keep its outline.
    Masked,
    Free,
}

/// A piece of a stream that runs away from the mouth. Its lengths are in cells.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub curve: Curve,
    pub radii: [f32; 2],
}

#[derive(Clone, Copy)]
struct Node {
    /// The neighbour toward the mouth. The entrance has itself, and so has a cell that is shut off.
    downstream: Cell,
    /// The neighbour that has the most cells beyond it.
    upstream: Option<Cell>,
    /// The number of cells that drain through this one, including itself.
    catchment: u32,
    place: Point,
    radius: f32,
    is_dry: bool,
}

pub struct Network {
    nodes: Vec<Node>,
    entrance: Cell,
    /// The last bend of the river, outside the maze, and its end.
    mouth: [Point; 2],
    kind: MapKind,
}

impl Stretch {
    pub fn reversed(self) -> Self {
        Self { curve: self.curve.reversed(), radii: [self.radii[1], self.radii[0]] }
    }

    pub fn up_to(self, share: f32) -> Self {
        let [from, to] = self.radii;
        Self { curve: self.curve.up_to(share), radii: [from, from + (to - from) * share] }
    }
}

impl Network {
    pub fn new(maze: &Maze, noise: Noise, kind: MapKind, is_island: bool) -> Self {
        let Maze { grid, entrance, .. } = maze;
        let node = |cell| {
            let place = grid.centre(cell);
            Node {
                downstream: cell,
                upstream: None,
                catchment: 1,
                place,
                radius: BROOK_RADIUS,
                is_dry: false,
            }
        };
        let centre = grid.centre(entrance.cell);
        let outward =
            entrance.side.map(|side| (grid.edge(entrance.cell, side).middle() - centre).unit());
        let lengths = if is_island { [MOUTH_OF_AN_ISLAND; 2] } else { MOUTH };
        let mut network = Self {
            nodes: grid.cells().map(node).collect(),
            entrance: entrance.cell,
            mouth: lengths.map(|length| centre + outward.unwrap_or_default() * length),
            kind,
        };
        let order = network.link(maze);
        network.measure(&order);
        if kind == MapKind::Free {
            network.leave_open_ground(maze, &order, noise.of("open ground"));
        }
        // Where the streams had to be narrowed, they lie close together, and have little room to move.
        let room = network.widen(&order).max(LEAST_ROOM);
        if kind != MapKind::Game {
            // The lines of a flow maze are smooth already.
            if !grid.shape().has_lines {
                network.scatter(grid.extent(), noise, room);
            }
            network.smooth(&order, room);
        }
        if kind == MapKind::Free {
            network.dry_brooks_under_rivers(maze, &order);
        }
        network
    }

    fn node(&self, cell: Cell) -> Node {
        self.nodes[cell.index()]
    }

    /// Finds each cell's way to the mouth. Returns the cells that have one, the nearest first.
    fn link(&mut self, Maze { grid, .. }: &Maze) -> Vec<Cell> {
        let mut order = vec![self.entrance];
        let mut done = 0;
        while let Some(&cell) = order.get(done) {
            done += 1;
            for next in grid.doors(cell).iter().map(|side| grid.beside(cell, side)) {
                if next != self.entrance && self.node(next).downstream == next {
                    self.nodes[next.index()].downstream = cell;
                    order.push(next);
                }
            }
        }
        order
    }

    /// Counts the wet cells beyond each cell, and finds the main stream at each fork.
    fn measure(&mut self, order: &[Cell]) {
        self.nodes.iter_mut().for_each(|node| (node.catchment, node.upstream) = (1, None));
        for &cell in order[1..].iter().rev() {
            let Node { downstream, catchment, is_dry, .. } = self.node(cell);
            if is_dry {
                continue;
            }
            let main =
                self.node(downstream).upstream.filter(|&it| self.node(it).catchment >= catchment);
            let below = &mut self.nodes[downstream.index()];
            below.catchment += catchment;
            below.upstream = main.or(Some(cell));
        }
    }

    /// Leaves patches of open ground, in which the small brooks are dry. The route never is.
    fn leave_open_ground(&mut self, maze: &Maze, order: &[Cell], patches: Noise) {
        for &cell in &order[1..] {
            let Node { downstream, catchment, place, .. } = self.node(cell);
            let dryness = ((patches.at(place * 0.13) - 0.6) / 0.28).clamp(0.0, 1.0);
            let is_dry = self.node(downstream).is_dry
                || (catchment as f32) < LARGEST_DRY_BROOK * dryness * dryness;
            self.nodes[cell.index()].is_dry = is_dry;
        }
        let mut on_route = maze.exit.cell;
        while std::mem::take(&mut self.nodes[on_route.index()].is_dry) {
            on_route = self.node(on_route).downstream;
        }
        self.measure(order);
    }

    /// Gives each stream its radius. Returns the factor by which they all had to be narrowed.
    fn widen(&mut self, order: &[Cell]) -> f32 {
        let widest = match self.kind {
            MapKind::Game => 0.24,
            MapKind::Masked => 0.6,
            MapKind::Free => 1.25,
        };
        let natural = |node: Node| BROOK_RADIUS * libm::powf(node.catchment as f32, EXPONENT);
        let mut radii = Vec::from_iter(order.iter().map(|&cell| natural(self.node(cell))));
        let wide = (radii.len() as f32 * (1.0 - WIDE_SHARE)) as usize;
        let wide = *radii.select_nth_unstable_by(wide.min(order.len() - 1), f32::total_cmp).1;
        let largest = natural(self.node(self.entrance));
        let narrowing = (WIDE_RADIUS.min(widest) / wide).min(widest / largest).min(1.0);
        for node in &mut self.nodes {
            node.radius = BROOK_RADIUS + (natural(*node) - BROOK_RADIUS) * narrowing;
        }
        narrowing
    }

    /// Pulls each bend toward its neighbours. A wide stream may move farther than a brook.
    fn smooth(&mut self, order: &[Cell], room: f32) {
        let starts = Vec::from_iter(order.iter().map(|&cell| self.node(cell).place));
        for round in 0..SMOOTHING_ROUNDS {
            for (&cell, &start) in order.iter().zip(&starts) {
                let Node { upstream: Some(upstream), place, radius, .. } = self.node(cell) else {
                    continue;
                };
                let (below, radius_below) = self.below(cell);
                let above = self.node(upstream);
                let moved =
                    place.toward(below.toward(above.place, 0.5), (2.5 * radius).min(0.8)) - start;
                let most = room * (0.2 + 2.2 * radius).min(2.0);
                // The limit leaves corners, so the last rounds may go a little past it.
                let most = most
                    * if round + FREE_ROUNDS < SMOOTHING_ROUNDS { 0.7 } else { 1.0 + 0.4 * room };
                self.nodes[cell.index()].place = start + moved * (most / moved.length()).min(1.0);
                // A stream widens over several cells where another joins it, and not in one step.
                if cell != self.entrance
                    && self.node(self.node(cell).downstream).upstream == Some(cell)
                {
                    let even = radius_below.midpoint(above.radius);
                    self.nodes[cell.index()].radius += (even - radius) * (0.6 * radius).min(0.5);
                }
            }
        }
    }

    /// Dries the small brooks that a wide stream flows over.
    fn dry_brooks_under_rivers(&mut self, maze: &Maze, order: &[Cell]) {
        for &cell in order {
            let Node { place, radius, .. } = self.node(cell);
            let bank = radius + 0.35;
            if radius > WIDE_RADIUS {
                maze.grid.each_cell_in(Bounds::at(place).grown(bank + 2.5), |other| {
                    let brook = &mut self.nodes[other.index()];
                    brook.is_dry |= brook.catchment == 1
                        && other != maze.exit.cell
                        && brook.place.distance(place) < bank;
                });
            }
        }
    }

    /// Moves each bend a little by chance, and bends the whole map in slow waves, which make straight rivers
    /// wind. The map's edges stay where they are.
    fn scatter(&mut self, extent: Point, noise: Noise, room: f32) {
        let (bends, waves) =
            (noise.of("bends"), [noise.of("meanders east"), noise.of("meanders south")]);
        let meander = if self.kind == MapKind::Free { MEANDER * room * room } else { 0.0 };
        for (index, Node { place, .. }) in self.nodes.iter_mut().enumerate() {
            let inland = place.x.min(place.y).min(extent.x - place.x).min(extent.y - place.y);
            let [x, y] = waves.map(|wave| 2.0 * wave.at(*place * (1.0 / MEANDER_LENGTH)) - 1.0);
            let jitter = bends.in_cell(Cell::new(index)).in_disc() * (JITTER * room);
            *place =
                *place + jitter + Point::new(x, y) * (meander * eased(inland / MEANDER_LENGTH));
        }
    }

    /// The place and the radius of the next bend toward the mouth.
    fn below(&self, cell: Cell) -> (Point, f32) {
        let Node { place, radius, .. } = self.node(self.node(cell).downstream);
        if cell == self.entrance { (self.mouth[0], radius * 1.25) } else { (place, radius) }
    }

    pub fn downstream(&self, cell: Cell) -> Cell {
        self.node(cell).downstream
    }

    pub fn is_dry(&self, cell: Cell) -> bool {
        self.node(cell).is_dry
    }

    /// Whether a stream starts in this cell.
    pub fn is_spring(&self, cell: Cell) -> bool {
        !self.is_dry(cell) && self.node(cell).upstream.is_none()
    }

    /// Where a cell's stretch ends, and the stretches of the cells beyond it start.
    pub fn end(&self, cell: Cell) -> Point {
        let place = self.node(cell).place;
        if self.is_spring(cell) || self.kind == MapKind::Game {
            place
        } else {
            place.toward(self.below(cell).0, 0.5)
        }
    }

    /// The stream that leads into a cell. It starts within the stream below, so every fork is smooth.
    pub fn stretch(&self, cell: Cell) -> Stretch {
        let Node { downstream, radius, .. } = self.node(cell);
        let (bend, radius_below) = self.below(cell);
        if downstream == cell {
            let start = if cell == self.entrance { self.mouth[1] } else { bend };
            return Stretch {
                curve: Curve::via(start, bend, self.end(cell)),
                radii: [radius_below, radius],
            };
        }
        let is_main = self.node(downstream).upstream == Some(cell);
        let start = if is_main { radius_below } else { radius_below.min(1.5 * radius) };
        let tip = if self.is_spring(cell) { 0.4 * radius } else { radius };
        Stretch {
            curve: Curve::via(self.end(downstream), bend, self.end(cell)),
            radii: [start, tip],
        }
    }

    /// The stream through the door between two cells, which may close a loop.
    pub fn between(&self, from: Cell, to: Cell) -> Stretch {
        if self.downstream(to) == from {
            return self.stretch(to);
        } else if self.downstream(from) == to {
            return self.stretch(from).reversed();
        }
        let bend = self.node(from).place.toward(self.node(to).place, 0.5);
        Stretch {
            curve: Curve::via(self.end(from), bend, self.end(to)),
            radii: [1.3 * BROOK_RADIUS; 2],
        }
    }
}
