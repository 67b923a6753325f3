//! The walls and lights at one moment of a scene, both in each cell and outside the cells.

use super::camera::Camera;
use super::glow::{Glow, Shine};
use super::light::Light;
use super::look::{LANTERN_HEIGHT, ReliefLook, THREAD_HEIGHT};
use super::room::{DOOR_REACH, Filling, Room, RoomTag, corners_of};
use super::view::unit_at;
use super::wall::{Footing, Wall};
use crate::geometry::{Curve, Point, Rect};
use crate::maze::sight::Eye;
use crate::maze::{Cell, Gate, Grid, Mark, MarkKind, Plan, Side, Topology};
use crate::paint::canvas::damage::DamageTracker;
use crate::paint::motion::fades::{FadeFrom, Fades};
use crate::paint::motion::heights::Heights;
use crate::paint::motion::passages::Passages;
use crate::paint::motion::pulse::Pulse;
use crate::scene::{Activity, Scene};

/// The share of their height that walls away from the route keep after the finale.
const HEIGHT_KEPT: f32 = 0.4;
/// The share of the light away from the route that is kept after the finale.
const LIGHT_KEPT: f32 = 0.4;
/// The share of the light of a solver's wave that is kept after the finale.
const WAVE_LIGHT_KEPT: f32 = 0.035;
/// The light that a room gets from the pulse, the beacon and a generator at work, each as a multiple
/// of the path's light.
const PULSE_LIGHT: f32 = 3.0;
const BEACON_LIGHT: f32 = 2.0;
const CARVING_LIGHT: f32 = 1.8;
/// The extra strength of the beacon at the peak of its flare.
const BEACON_FLARE: f32 = 2.5;
/// The strength of a lantern that has reached the exit, as a share of the beacon's.
const LIGHT_AT_EXIT: f32 = 0.5;
/// The brightness of the line that joins two letters, as a share of the thread's brightness.
const CONNECTOR_LIGHT: f32 = 0.03;

/// A line that glows may stray this many times as far from its curve as a wall's edge.
const THREAD_COARSENESS: f32 = 1.6;

/// The lengths in this group are in cells.
const BEAM_LENGTH: f32 = 2.6;
const BEACON_RADIUS: f32 = 0.3;
/// How far the halo of a lantern at the exit reaches. It has to fit into the maze's margin.
const REACH_AT_EXIT: f32 = 0.6;
const BEACON_PIECES: u32 = 18;
const EMBER_SCATTER: f32 = 0.09;
const EMBERS_IN_A_CELL: u32 = 3;

#[derive(Default, PartialEq)]
pub struct Parts {
    pub walls: Vec<Wall>,
    pub rooms: Vec<Room>,
    pub glows: Vec<Glow>,
}

/// The items that are in only one of the two lists.
pub fn differences<'a, T: PartialEq>(old: &'a [T], new: &'a [T]) -> impl Iterator<Item = &'a T> {
    // Most items are unchanged and at the start of both lists, where they need no search.
    let same = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let (old, new) = (&old[same..], &new[same..]);
    let lost = old.iter().filter(|it| !new.contains(it));
    lost.chain(new.iter().filter(|it| !old.contains(it)))
}

impl Parts {
    /// Marks as damaged the pixels whose light differs between `old` and these parts.
    pub fn note_light_changes(&self, old: &Self, damage: &mut DamageTracker) {
        differences(&old.rooms, &self.rooms).for_each(|room| damage.add(room.pixels));
        differences(&old.glows, &self.glows).for_each(|glow| glow.note_in(damage));
    }

    pub fn pixels(&self) -> Rect {
        let walls = self.walls.iter().flat_map(|wall| [wall.body, wall.shadow]);
        let rooms = self.rooms.iter().map(|room| room.pixels);
        let glows = self.glows.iter().map(|glow| glow.pixels);
        walls.chain(rooms).chain(glows).reduce(Rect::span).unwrap_or_default()
    }
}

pub struct Model<'a> {
    pub scene: &'a Scene,
    /// The passages in plan coordinates, not in pixels.
    pub passages: Passages<'a>,
    pub camera: &'a Camera,
    pub look: &'a ReliefLook,
    pub fades: &'a Fades,
    pub heights: &'a Heights,
    pub pulse: Pulse,
}

/// A hash of a number, from 0 to 1, with no visible pattern.
fn scattered(number: u32) -> f32 {
    let mixed = number.wrapping_mul(0x9E37_79B9);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B);
    (mixed >> 16) as f32 / 65536.0
}

impl Model<'_> {
    fn grid(&self) -> &Grid {
        &self.scene.maze.grid
    }

    pub fn cell(&self, cell: Cell) -> Parts {
        let mut parts = Parts::default();
        if self.grid().is_room(cell) {
            self.add_walls(cell, &mut parts);
            parts.rooms.extend(self.scene.is_seen(cell).then(|| self.room(cell)));
            self.add_thread(cell, &mut parts.glows);
            match self.grid().is_connector(cell) {
                true => self.add_connector(cell, &mut parts.glows),
                false => self.add_embers(cell, &mut parts.glows),
            }
        }
        parts
    }

    fn is_path(&self, cell: Cell) -> bool {
        self.scene.trail.get(cell).kind == MarkKind::Path
    }

    /// The share of something that is left: all of it before the finale's end, and `kept` after.
    fn after_finale(&self, kept: f32) -> f32 {
        if self.scene.activity == Activity::AfterFinale { kept } else { 1.0 }
    }

    fn add_walls(&self, cell: Cell, Parts { walls, glows, .. }: &mut Parts) {
        let grid = self.grid();
        // Walls of the full size would bury a small cell.
        let size = grid.width_of(cell).min(1.0);
        let radius = size.sqrt() * self.look.wall_radius;
        for side in grid.sides(cell).iter() {
            let mut share = self.heights.of(cell, side);
            if share == 0.0 {
                continue;
            }
            let is_new = share < 1.0 && self.scene.is_building();
            let is_off_route = |other| !self.is_path(cell) && !self.is_path(other);
            if grid.touching(cell, side).is_some_and(is_off_route) {
                share = share.min(self.after_finale(HEIGHT_KEPT));
            }
            let height = share * size * self.look.wall_height;
            for curve in self.scene.maze.wall(cell, side) {
                let pieces = Footing::pieces(curve, self.camera.tolerance());
                walls
                    .extend(pieces.map(|it| Wall::new(it, radius, height, self.look, self.camera)));
                if is_new && let Some((FadeFrom::Walled, left)) = self.fades.of(cell) {
                    self.add_crest(curve, height, left, glows);
                }
            }
        }
    }

    /// A wall that a generator puts up on open floor is hot along its top as it rises.
    fn add_crest(&self, wall: Curve, height: f32, heat: f32, glows: &mut Vec<Glow>) {
        let Self { camera, look, .. } = *self;
        let shine = Shine { is_glare: true, ..look.strengths.thread };
        glows.extend(wall.chords(THREAD_COARSENESS * camera.tolerance()).map(|ends| {
            let pixels = ends.map(|end| camera.project(end, height));
            let scale = camera.scale_at(ends[0], height);
            Glow::new(pixels, scale, shine, look.path_hue(0.0), [heat * heat; 2])
        }));
    }

    fn filling(&self, cell: Cell) -> Filling {
        if !self.scene.is_shown(cell) || self.grid().is_connector(cell) {
            return Filling::default();
        }
        let look = self.look;
        let mark = self.scene.trail.get(cell);
        let of_kind = |kind| look.filling(Mark { kind, ..mark });
        let mut filling = of_kind(mark.kind);
        let path_light = || of_kind(MarkKind::Path).light;
        if mark.kind == MarkKind::Path
            && let Some(share) = self.passages.arrival(cell)
        {
            filling.light = filling.light * share;
        }
        match self.fades.of(cell) {
            Some((FadeFrom::Mark(kind), left)) => filling = filling.mix(of_kind(kind), left * left),
            Some((FadeFrom::Carved, left)) => {
                filling.light = path_light() * (CARVING_LIGHT * left * left)
            }
            _ => {}
        }
        filling.light = filling.light
            * match mark.kind {
                MarkKind::Path => {
                    self.passages.path_strength(cell).powi(2)
                        + PULSE_LIGHT * self.pulse.light_at(mark.distance.into())
                }
                MarkKind::Explored | MarkKind::Frontier => self.after_finale(WAVE_LIGHT_KEPT),
                _ => self.after_finale(LIGHT_KEPT),
            };
        if cell == self.scene.maze.exit.cell && self.scene.shows_ends() {
            // The hub of a disc is a large room, which would outshine the lantern.
            let size = self.grid().bounds(cell).size();
            let strength = look.strengths.path * BEACON_LIGHT / (size.x * size.y).max(1.0);
            filling.light = filling.light + look.exit_hue() * strength;
        }
        filling
    }

    fn room(&self, cell: Cell) -> Room {
        let grid = self.grid();
        let centre = grid.centre(cell);
        let filling = self.filling(cell);
        let gates = self.scene.maze.gates(cell);
        let boundary = |side: Side| {
            let beyond = grid.doors(cell).has(side).then(|| self.filling(grid.beside(cell, side)));
            let door = beyond.map(|beyond| filling.mix(beyond, 0.5));
            let gate = gates.has(side).then(|| at_gate(filling));
            (grid.edge(cell, side), door.or(gate))
        };
        let sides = grid.sides(cell).iter().map(boundary);
        let (corners, bulge) = corners_of(grid, cell);
        let pixels = self.camera.pixels(&corners, self.look.wall_height, bulge);
        Room::new(RoomTag::of(cell), centre, filling, sides, pixels)
    }

    /// The table just outside a gate, which gets some of the light from inside.
    fn doorstep(&self, gate: Gate, tag: RoomTag) -> Option<Room> {
        let edge = self.grid().edge(gate.cell, gate.side?).reversed();
        let door = (edge, Some(at_gate(self.filling(gate.cell))));
        let reach = 1.5 * DOOR_REACH;
        let pixels = self.camera.pixels(&[edge.from, edge.to], self.look.wall_height, reach);
        Some(Room::new(tag, edge.middle(), Filling::default(), [door], pixels))
    }

    fn glow(&self, ends: [Point; 2], shine: Shine, color: Light, strengths: [f32; 2]) -> Glow {
        let height = THREAD_HEIGHT * self.look.wall_height;
        let pixels = ends.map(|end| self.camera.project(end, height));
        Glow::new(pixels, self.camera.scale_at(ends[0], height), shine, color, strengths)
    }

    fn add_thread(&self, cell: Cell, glows: &mut Vec<Glow>) {
        let Some(curve) = self.passages.path_curve(cell) else { return };
        let chords = Vec::from_iter(curve.chords(THREAD_COARSENESS * self.camera.tolerance()));
        let start = f32::from(self.scene.trail.get(cell).distance) - 0.5;
        let presence = match self.fades.of(cell) {
            Some((_, left)) if self.is_path(cell) => 1.0 - left,
            _ => 1.0,
        };
        let share = if self.grid().is_connector(cell) { 3.0 * CONNECTOR_LIGHT } else { 1.0 };
        let share = share * self.passages.path_strength(cell);
        for (place, &ends) in chords.iter().enumerate() {
            let distances = [place, place + 1].map(|it| start + it as f32 / chords.len() as f32);
            let strengths = distances.map(|it| (presence + 2.0 * self.pulse.at(it)) * share);
            let color = self.look.path_hue(distances[0]);
            glows.push(self.glow(ends, self.look.strengths.thread, color, strengths));
        }
    }

    /// A corridor that joins letters has no walls, which would be read as strokes.
    fn add_connector(&self, cell: Cell, glows: &mut Vec<Glow>) {
        let shine = Shine { white: 0.0, ..self.look.strengths.thread };
        let strengths = [CONNECTOR_LIGHT; 2];
        for side in self.grid().doors(cell).iter() {
            let ends = [self.passages.centre(cell), self.passages.door(cell, side)];
            glows.push(self.glow(ends, shine, self.look.path_hue(0.0), strengths));
        }
    }

    /// Scatters embers in a dead cell, along the passage by which the solver entered it.
    fn add_embers(&self, cell: Cell, glows: &mut Vec<Glow>) {
        let Scene { maze, trail, .. } = self.scene;
        if trail.get(cell).kind != MarkKind::Dead || self.passages.arrival(cell).is_some() {
            return;
        }
        let heat = self.fades.of(cell).map_or(0.0, |(_, left)| left);
        let kept = self.after_finale(LIGHT_KEPT);
        let centre = maze.grid.centre(cell);
        let door = self.passages.door_or_centre(cell, trail.get(cell).back);
        let behind = trail.parent(maze, cell).map_or(door, |parent| maze.grid.centre(parent));
        let way = Curve::via(centre, door, behind);
        for ember in 0..EMBERS_IN_A_CELL {
            let number = 3 * (cell.index() as u32 * EMBERS_IN_A_CELL + ember);
            let [x, y, life] = [0, 1, 2].map(|draw| scattered(number + draw));
            let aside = Point::new(2.0 * x - 1.0, 2.0 * y - 1.0) * EMBER_SCATTER;
            let place = way.at(ember as f32 / EMBERS_IN_A_CELL as f32) + aside;
            let shine = self.look.strengths.ember;
            let shine = Shine { radius: shine.radius * (0.7 + 0.6 * life), ..shine };
            let strength = (0.25 + 0.75 * life * life + 2.0 * heat) * kept;
            glows.push(self.glow([place; 2], shine, self.look.ember_hue(heat), [strength; 2]));
        }
    }

    /// The parts that belong to no cell, other than the beacon: doorsteps, hints, the entrance's mark and the flames.
    pub fn tokens(&self) -> Parts {
        let Self { scene, look, camera, .. } = *self;
        let gates = [scene.maze.entrance, scene.maze.exit];
        let doorsteps = gates.into_iter().zip(RoomTag::DOORSTEPS);
        let rooms = doorsteps.filter_map(|(gate, tag)| self.doorstep(gate, tag)).collect();
        let bead = Shine { radius: 2.0 * look.strengths.thread.radius, ..look.strengths.thread };
        let mut glows = Vec::from_iter(scene.hint_dots().map(|(cell, size)| {
            let dot = Shine { radius: 1.8 * size * bead.radius, ..bead };
            self.glow([self.grid().centre(cell); 2], dot, look.flame, [1.0; 2])
        }));
        if self.scene.shows_ends() {
            let start = self.passages.door_or_centre(gates[0].cell, gates[0].side);
            glows.push(self.glow([start; 2], bead, look.path_hue(0.0), [1.0; 2]));
        }
        for (_, Eye { place, .. }) in self.passages.eyes() {
            let height = LANTERN_HEIGHT * look.wall_height;
            let pixel = camera.project(place, height);
            let scale = camera.scale_at(place, height);
            let strength = look.palette.brightness.sqrt();
            let flame = look.strengths.flame;
            let reach = flame.reach + (REACH_AT_EXIT - flame.reach) * self.nearness_to_exit(place);
            let shine = Shine { reach, ..flame };
            glows.push(Glow::new([pixel; 2], scale, shine, self.flame_at(place), [strength; 2]));
        }
        Parts { walls: Vec::new(), rooms, glows }
    }

    /// Runs from 0 at a cell's distance from the beacon to 1 at the beacon.
    fn nearness_to_exit(&self, place: Point) -> f32 {
        let Gate { cell, side } = self.scene.maze.exit;
        (1.0 - place.distance(self.passages.door_or_centre(cell, side))).max(0.0)
    }

    /// The colour of a lantern, which turns into the beacon's colour as the two meet.
    pub fn flame_at(&self, place: Point) -> Light {
        self.look.flame.mix(self.look.exit_hue() * LIGHT_AT_EXIT, self.nearness_to_exit(place))
    }

    /// `None` while the exit is not marked.
    pub fn beacon_strength(&self) -> Option<f32> {
        self.scene.shows_ends().then(|| 1.0 + BEACON_FLARE * self.scene.flare())
    }

    /// The beacon: a ring at the exit, and a beam that rises from it far above the walls.
    pub fn beacon(&self) -> Parts {
        let Some(strength) = self.beacon_strength() else { return Parts::default() };
        let Self { look, camera, .. } = *self;
        let Gate { cell, side } = self.scene.maze.exit;
        let place = self.passages.door_or_centre(cell, side);
        let foot = camera.project(place, THREAD_HEIGHT * look.wall_height);
        let scale = camera.scale_at(place, 0.0);
        // In true perspective the beam would lean out of the picture, or lie flat at the bottom.
        let length = BEAM_LENGTH * scale * camera.uprightness();
        let ends = [foot, foot - Point::new(0.0, length.min(foot.y - look.top))];
        let mut glows =
            vec![Glow::new(ends, scale, look.strengths.beam, look.exit_hue(), [strength, 0.0])];
        let on_ring =
            |step: u32| place + unit_at(360.0 * step as f32 / BEACON_PIECES as f32) * BEACON_RADIUS;
        let thread = look.strengths.thread;
        let shine = Shine { radius: 0.6 * thread.radius, is_glare: true, ..thread };
        for step in 0..BEACON_PIECES {
            let ends = [step, step + 1].map(on_ring);
            glows.push(self.glow(ends, shine, look.exit_hue(), [strength; 2]));
        }
        Parts { glows, ..Parts::default() }
    }
}

fn at_gate(filling: Filling) -> Filling {
    Filling { light: filling.light * 0.8, paving: filling.paving * 0.5 }
}
