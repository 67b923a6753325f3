//! Follows what changes in a scene: starts fades and motions, and notes the damage.

use std::time::Duration;

use super::finale::Finale;
use super::model::{differences, own_walls};
use super::{PaintedCell, ReliefPainter};
use crate::maze::{Cell, MarkKind, Plan, Topology};
use crate::paint::motion::fades::{FadeFrom, FadeTiming};
use crate::paint::motion::passages::{Tip, marked_route};
use crate::paint::motion::pulse::Pulse;
use crate::scene::{Activity, Scene};

/// How many cells one call rebuilds. This is about as much work as one call's painting.
const CELLS_AT_ONCE: usize = 2000;

/// A wall rises or sinks in the time of this many generator changes, within the bounds below.
const CHANGES_IN_A_MOTION: u32 = 12;
const QUICKEST_MOTION: Duration = Duration::from_millis(140);
const SLOWEST_MOTION: Duration = Duration::from_millis(600);

/// Fades step together on this beat, so that neighbours share the cost of being painted again.
const BEAT: Duration = Duration::from_millis(50);
const MOST_BEATS: u8 = 12;
/// Where many cells change at once, each takes fewer steps.
const BEATS_FOR_MANY_CELLS: u8 = 4;
/// When a generator's pace is faster than this, walls also move only on the beat.
const FAST_PACE: Duration = Duration::from_millis(25);

/// How long an enclosed area takes to go dark, for each cell of distance from the walker.
const SPREAD: Duration = Duration::from_millis(40);

fn on_the_beat(start: Duration, steps: u8) -> FadeTiming {
    FadeTiming::on_the_beat(start, BEAT, steps)
}

/// What the beacon, the lantern and the hint depend on, besides the cells that they are in.
#[derive(PartialEq)]
pub struct TokenState {
    activity: Activity,
    head: Option<Cell>,
    hint: Vec<Cell>,
}

impl TokenState {
    fn of(scene: &Scene) -> Option<Self> {
        let Scene { activity, trail, hint, .. } = scene;
        let state = || Self { activity: activity.clone(), head: trail.head, hint: hint.clone() };
        (!scene.is_building()).then(state)
    }
}

impl ReliefPainter {
    pub(super) fn track(&mut self, scene: &mut Scene) {
        let old_tip = std::mem::replace(&mut self.tip, Tip::of(scene));
        if old_tip != self.tip {
            for tip in [old_tip, self.tip].into_iter().flatten() {
                self.stale.insert(tip.near);
                self.relight(scene, tip.far);
            }
        }
        self.track_walls(scene);
        for (cell, _) in std::mem::take(&mut scene.trail.retracted) {
            self.relight(scene, cell);
        }
        while let Some(cell) = scene.trail.changed.pop_first() {
            self.track_mark(scene, cell);
        }
        let is_over = scene.activity == Activity::Finale(1.0);
        let now = if is_over { Duration::MAX } else { scene.now };
        while let Some(cell) = self.fades.step(now) {
            self.relight(scene, cell);
        }
        let is_fast = scene.is_building() && scene.pace < FAST_PACE;
        let now = if is_fast { on_the_beat(now, 1).start } else { now };
        self.heights.step(now, |cell| _ = self.stale.insert(cell));
        if let Activity::Finale(progress) = scene.activity {
            self.track_finale(scene, progress);
        }
        scene.take_drained().into_iter().for_each(|cell| self.relight(scene, cell));
        let token_state = TokenState::of(scene);
        if self.token_state != token_state {
            self.token_state = token_state;
            self.relight(scene, scene.maze.exit.cell);
        }
    }

    fn uses_fades(&self, scene: &Scene) -> bool {
        self.has_painted && !scene.pace.is_zero()
    }

    fn fade_timing(&self, scene: &Scene) -> FadeTiming {
        on_the_beat(scene.now, FadeTiming::at_pace(scene.now, scene.pace).steps.min(MOST_BEATS))
    }

    fn track_walls(&mut self, scene: &mut Scene) {
        let changes = std::mem::take(&mut scene.changed_doors);
        let revealed = std::mem::take(&mut scene.revealed);
        let grid = &scene.maze.grid;
        if self.was_building.replace(scene.is_building()) != Some(scene.is_building()) {
            grid.rooms().for_each(|cell| self.set_walls(scene, cell));
        }
        for change in changes {
            let origin = if change.opens { FadeFrom::Carved } else { FadeFrom::Walled };
            for cell in [change.cell, grid.beside(change.cell, change.side)] {
                if self.uses_fades(scene) {
                    self.fades.start(cell, origin, self.fade_timing(scene));
                }
                self.set_walls_around(scene, cell);
            }
        }
        revealed.into_iter().for_each(|cell| self.set_walls_around(scene, cell));
    }

    fn set_walls_around(&mut self, scene: &Scene, cell: Cell) {
        let grid = &scene.maze.grid;
        let neighbours = grid.sides(cell).iter().filter_map(|side| grid.touching(cell, side));
        neighbours.chain([cell]).for_each(|cell| self.set_walls(scene, cell));
    }

    fn set_walls(&mut self, scene: &Scene, cell: Cell) {
        let length = match scene.activity {
            _ if !self.uses_fades(scene) => Duration::ZERO,
            Activity::Playing => QUICKEST_MOTION,
            _ => (scene.pace * CHANGES_IN_A_MOTION).clamp(QUICKEST_MOTION, SLOWEST_MOTION),
        };
        self.heights.set(cell, own_walls(scene, cell), scene.now..scene.now + length);
        self.stale.insert(cell);
    }

    fn track_mark(&mut self, scene: &Scene, cell: Cell) {
        let grid = &scene.maze.grid;
        let kind = scene.trail.get(cell).kind;
        let old = self.fades.relabel(cell, kind);
        let timing = match kind {
            _ if old == kind || !self.uses_fades(scene) => None,
            // The lantern brings the light with it.
            MarkKind::Path if scene.trail.head.is_some() => None,
            MarkKind::Surrounded => {
                let distance = grid.centre(cell).distance(grid.centre(scene.head()));
                Some(on_the_beat(scene.now + SPREAD.mul_f32(distance), BEATS_FOR_MANY_CELLS))
            }
            MarkKind::Path | MarkKind::Frontier => Some(FadeTiming {
                length: scene.pace * 2,
                ..FadeTiming::at_pace(scene.now, scene.pace)
            }),
            MarkKind::Skipped => Some(on_the_beat(scene.now, BEATS_FOR_MANY_CELLS)),
            _ => Some(self.fade_timing(scene)),
        };
        if let Some(timing) = timing {
            self.fades.start(cell, FadeFrom::Mark(old), timing);
        }
        self.relight(scene, cell);
    }

    fn track_finale(&mut self, scene: &Scene, progress: f32) {
        if !self.finale.has_begun() {
            let beacon = self.model(scene).beacon_place();
            let longest = Pulse::longest_in(self.stage.area, self.stage.camera.scale());
            self.finale = Finale::new(&scene.maze.grid, beacon, marked_route(scene), longest);
        }
        let mut changed = Vec::new();
        self.finale.advance(scene, progress, |cell| changed.push(cell));
        changed.into_iter().for_each(|cell| self.relight(scene, cell));
    }

    /// Marks a cell as stale, and the cells behind its doors too, since their lights blend.
    fn relight(&mut self, scene: &Scene, cell: Cell) {
        let grid = &scene.maze.grid;
        self.stale.insert(cell);
        self.stale.extend(grid.doors(cell).iter().map(|side| grid.beside(cell, side)));
    }

    /// Rebuilds stale cells and damages only what really changed. A cell is rebuilt once, however
    /// often it was marked.
    pub(super) fn catch_up(&mut self, scene: &Scene) {
        if self.stale.is_empty() {
            return;
        }
        let mut rebuilt = 0;
        while rebuilt < CELLS_AT_ONCE
            && let Some(cell) = self.stale.pop_first()
        {
            // A cell that has not been painted yet has nothing to compare with.
            let Some(old) = self.painted_cells[cell.index()].take() else { continue };
            let new = self.model(scene).cell(cell);
            rebuilt += 1;
            new.note_light_changes(&old.parts, &mut self.damage);
            for wall in differences(&old.parts.walls, &new.walls) {
                for pixels in [wall.body, wall.shadow] {
                    self.damage.add(pixels);
                    self.cache.forget(pixels);
                }
            }
            self.painted_cells[cell.index()] = Some(PaintedCell::new(new));
        }
        let tokens = self.model(scene).tokens();
        tokens.note_light_changes(&self.tokens, &mut self.damage);
        self.tokens = tokens;
        let lantern = self.model(scene).lantern();
        if lantern != self.lantern {
            let lit = lantern.iter().chain(&self.lantern).flat_map(|it| &it.pixels);
            lit.for_each(|&pixels| self.damage.add(pixels));
            self.lantern = lantern;
        }
    }
}
