//! Turns the changes in a scene into fades, moving walls, gliding heads and a pulse, and lists the
//! cells that look different as a result. It knows nothing about pixels.

use std::time::Duration;

use super::fades::{FadeFrom, FadeTiming, Fades};
use super::heights::{Heights, own_walls};
use super::passages::{Head, marked_route};
use super::pulse::Pulse;
use super::rhythm::{BEAT, CellChange, Rhythm};
use crate::maze::{Cell, CellSet, MarkKind, Plan, Topology};
use crate::scene::{Activity, Scene};

/// How long an enclosed area takes to go dark, for each cell of distance from the nearest head.
const SPREAD: Duration = Duration::from_millis(28);
/// The delay for each pixel of an enclosed area, so that no frame has much to repaint.
const NANOSECONDS_A_PIXEL: f32 = 500.0;

/// A fade's step waits at most this long for a frame that has time for it.
const LONGEST_WAIT: Duration = Duration::from_millis(200);

/// A wall rises or sinks in the time of this many generator changes, within the bounds below.
const CHANGES_IN_A_MOTION: u32 = 12;
const QUICKEST_MOTION: Duration = Duration::from_millis(140);
const SLOWEST_MOTION: Duration = Duration::from_millis(600);
/// At a faster pace than this, many walls move at once.
const FAST_BUILDING: Duration = Duration::from_millis(25);

/// How a style moves.
#[derive(Clone, Copy)]
pub struct Manner {
    pub rhythm: Rhythm,
    pub has_walls: bool,
    /// Whether walls rise and sink, rather than come and go at once.
    pub walls_move: bool,
    /// Whether a cell's mark shows behind all its doors. If not, it shows only in the cell from
    /// which the solver came.
    pub blends_at_doors: bool,
    /// Whether a pulse also shows behind the doors of the cells that it is in.
    pub pulse_lights_rooms: bool,
    /// The limit on the length of a pulse, in moves.
    pub longest_pulse: f32,
    /// The greatest area of cells whose fades take a step in a second, in pixels. If more are due,
    /// they wait and then skip steps, so that no frame takes too long.
    pub faded_in_a_second: f32,
    /// The size of a cell, in pixels.
    pub cell: f32,
}

/// A counter that goes up whenever a wall may have changed. While it stays the same, a shader can keep the walls
/// that it has worked out.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct WallVersion(u64);

pub struct Animator {
    manner: Manner,
    pub fades: Fades,
    /// `None` if walls do not move.
    pub heights: Option<Heights>,
    pub wall_version: WallVersion,
    pub heads: Vec<Head>,
    pub pulse: Pulse,
    /// The cells that may look different from how they were last drawn.
    pub stale: CellSet,
    /// The cells of the route in order, once the finale has begun.
    pub route: Vec<Cell>,
    /// `None` until the animator has first seen the scene.
    was_building: Option<bool>,
    showed_ends: bool,
    /// Changes before the first picture are not animated.
    pub has_been_shown: bool,
    /// The scene's time when the fades were last moved on.
    faded_until: Duration,
    /// The time at which the latest enclosed cell gets its turn to go dark.
    next_enclosed: Duration,
}

impl Animator {
    pub fn new(manner: Manner, cells: usize) -> Self {
        Self {
            manner,
            fades: Fades::new(cells),
            heights: manner.walls_move.then(|| Heights::new(cells)),
            wall_version: WallVersion::default(),
            heads: Vec::new(),
            pulse: Pulse::default(),
            stale: CellSet::new(cells),
            route: Vec::new(),
            was_building: None,
            showed_ends: false,
            has_been_shown: false,
            faded_until: Duration::ZERO,
            next_enclosed: Duration::ZERO,
        }
    }

    /// Whether the picture will change with time alone.
    pub fn is_moving(&self) -> bool {
        self.fades.is_moving() || self.heights.as_ref().is_some_and(Heights::is_moving)
    }

    /// Takes the changes out of the scene, and moves everything on to the scene's time.
    pub fn follow(&mut self, scene: &mut Scene) {
        self.follow_heads(scene);
        self.follow_doors(scene);
        self.follow_marks(scene);
        if std::mem::replace(&mut self.showed_ends, scene.shows_ends()) != scene.shows_ends() {
            self.mark_changed(scene, scene.maze.exit.cell);
        }
        let now = if scene.activity == Activity::AfterFinale { Duration::MAX } else { scene.now };
        self.step_fades(scene, now);
        if let Some(heights) = &mut self.heights {
            let is_fast = scene.is_building() && scene.pace < FAST_BUILDING;
            let now = if is_fast { FadeTiming::on_the_beat(now, BEAT, 1).start } else { now };
            heights.step(now, |cell| _ = self.stale.insert(cell));
        }
    }

    /// Moves the pulses that run along a solved maze's route.
    pub fn move_pulses(&mut self, scene: &Scene) {
        if self.route.is_empty() {
            self.route = marked_route(scene);
        }
        let new = Pulse::of(scene, self.route.len(), self.manner.longest_pulse);
        let old = std::mem::replace(&mut self.pulse, new);
        let grid = &scene.maze.grid;
        for cell in new.changes_since(old, &self.route) {
            self.stale.insert(cell);
            let distance = scene.trail.get(cell).distance.into();
            if self.manner.pulse_lights_rooms && old.light_at(distance) != new.light_at(distance) {
                self.stale.extend(grid.doors(cell).iter().map(|side| grid.beside(cell, side)));
            }
        }
    }

    fn step_fades(&mut self, scene: &Scene, now: Duration) {
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.faded_until, scene.now));
        let most = elapsed.as_secs_f32() * self.manner.faded_in_a_second / self.manner.cell.powi(2);
        for count in 0.. {
            let due = if (count as f32) < most { now } else { now.saturating_sub(LONGEST_WAIT) };
            let Some(cell) = self.fades.step(due, now) else { return };
            match self.fades.origin(cell) {
                FadeFrom::Mark(_) => self.mark_changed(scene, cell),
                FadeFrom::Carved | FadeFrom::Walled => self.walls_changed(scene, cell),
            }
        }
    }

    fn is_animating(&self, scene: &Scene) -> bool {
        self.has_been_shown && !scene.pace.is_zero()
    }

    fn fade(&mut self, scene: &Scene, cell: Cell, origin: FadeFrom, change: CellChange) -> bool {
        let timing =
            if self.is_animating(scene) { (self.manner.rhythm)(change, cell, scene) } else { None };
        if let Some(timing) = timing {
            self.fades.start(cell, origin, timing);
        }
        timing.is_some()
    }

    fn follow_heads(&mut self, scene: &Scene) {
        let old = std::mem::replace(&mut self.heads, Head::all(scene));
        if old == self.heads {
            return;
        }
        for tip in Vec::from_iter(old.iter().chain(&self.heads).filter_map(|head| head.tip)) {
            self.stale.insert(tip.near);
            self.mark_changed(scene, tip.far);
        }
    }

    fn follow_doors(&mut self, scene: &mut Scene) {
        let changes = std::mem::take(&mut scene.changed_doors);
        let revealed = std::mem::take(&mut scene.revealed);
        let grid = &scene.maze.grid;
        let is_building = scene.is_building();
        if let was_building = self.was_building.replace(is_building)
            && was_building != Some(is_building)
        {
            self.wall_version.0 += 1;
            for cell in grid.rooms() {
                // A maze that was read from a file may have rooms that stay shut.
                if was_building.is_some() && grid.doors(cell).is_empty() {
                    self.stale.insert(cell);
                }
                self.move_walls(scene, cell);
            }
        }
        for change in changes {
            let origin = if change.opens { FadeFrom::Carved } else { FadeFrom::Walled };
            for cell in [change.cell, grid.beside(change.cell, change.side)] {
                self.fade(scene, cell, origin, CellChange::Door);
                self.walls_changed(scene, cell);
            }
        }
        for cell in revealed {
            self.fade(scene, cell, FadeFrom::Carved, CellChange::Seen);
            self.walls_changed(scene, cell);
        }
    }

    /// Starts to raise or sink those of a cell's walls that have come or gone.
    fn move_walls(&mut self, scene: &Scene, cell: Cell) {
        let length = match scene.activity {
            _ if !self.is_animating(scene) => Duration::ZERO,
            Activity::Playing => QUICKEST_MOTION,
            _ => (scene.pace * CHANGES_IN_A_MOTION).clamp(QUICKEST_MOTION, SLOWEST_MOTION),
        };
        if let Some(heights) = &mut self.heights {
            heights.set(cell, own_walls(scene, cell), scene.now..scene.now + length);
            self.stale.insert(cell);
        }
    }

    fn follow_marks(&mut self, scene: &mut Scene) {
        for (cell, side) in std::mem::take(&mut scene.trail.retracted) {
            if scene.maze.grid.doors(cell).has(side) {
                self.stale.insert(scene.maze.grid.beside(cell, side));
            }
        }
        let mut enclosed = Vec::new();
        while let Some(cell) = scene.trail.changed.pop_first() {
            let new = scene.trail.get(cell).kind;
            if new == MarkKind::Surrounded && self.is_animating(scene) {
                enclosed.push(cell);
                continue;
            }
            let old = match (self.relabel(scene, cell, new), new) {
                // A front that moves several cells in one frame has still passed through each.
                (MarkKind::Blank, MarkKind::Explored) => MarkKind::Frontier,
                (old, _) => old,
            };
            if old != new {
                self.fade(scene, cell, FadeFrom::Mark(old), CellChange::Mark { old, new });
            }
            self.mark_changed(scene, cell);
        }
        self.follow_enclosed(scene, enclosed);
    }

    /// Starts the fades of newly enclosed cells, which may fill the screen. Each cell keeps its old
    /// appearance until its turn comes, the nearest to a head first.
    fn follow_enclosed(&mut self, scene: &Scene, mut cells: Vec<Cell>) {
        let grid = &scene.maze.grid;
        let distance = |cell: Cell| {
            let to_heads =
                scene.trail.heads.iter().map(|&it| grid.centre(it).distance(grid.centre(cell)));
            to_heads.reduce(f32::min).unwrap_or_default()
        };
        cells.sort_by_cached_key(|&cell| distance(cell).to_bits());
        let each = Duration::from_nanos((NANOSECONDS_A_PIXEL * self.manner.cell.powi(2)) as u64);
        for cell in cells {
            self.next_enclosed = self.next_enclosed.max(scene.now) + each;
            let start = self.next_enclosed.max(scene.now + SPREAD.mul_f32(distance(cell)));
            let was_fading = self.fades.of(cell).is_some();
            let old = self.relabel(scene, cell, MarkKind::Surrounded);
            let waits = self.fade(scene, cell, FadeFrom::Mark(old), CellChange::Enclosed(start));
            if was_fading || !waits {
                self.mark_changed(scene, cell);
            }
        }
    }

    /// Records a cell's new mark, and returns the old mark. Any fade ends, including the fade of
    /// the cell's walls.
    fn relabel(&mut self, scene: &Scene, cell: Cell, kind: MarkKind) -> MarkKind {
        if let Some((FadeFrom::Carved | FadeFrom::Walled, _)) = self.fades.of(cell) {
            self.walls_changed(scene, cell);
        }
        self.fades.relabel(cell, kind)
    }

    /// Marks a cell as stale, with the neighbours that show a part of its mark.
    fn mark_changed(&mut self, scene: &Scene, cell: Cell) {
        let grid = &scene.maze.grid;
        let mark = scene.trail.get(cell);
        self.stale.insert(cell);
        for side in grid.doors(cell).iter() {
            let other = grid.beside(cell, side);
            // An enclosed area's mark starts in the cell outside the area.
            let shows_there = match mark.kind {
                MarkKind::Surrounded => scene.trail.get(other).kind != mark.kind,
                _ => mark.back == Some(side),
            };
            if shows_there || self.manner.blends_at_doors {
                self.stale.insert(other);
            }
        }
    }

    /// Marks a cell and all that touch it as stale, because either of two cells may draw the wall
    /// between them.
    fn walls_changed(&mut self, scene: &Scene, cell: Cell) {
        let grid = &scene.maze.grid;
        self.wall_version.0 += 1;
        self.mark_changed(scene, cell);
        self.move_walls(scene, cell);
        if self.manner.has_walls {
            for other in grid.sides(cell).iter().filter_map(|side| grid.touching(cell, side)) {
                self.stale.insert(other);
                self.move_walls(scene, other);
            }
        }
    }
}
