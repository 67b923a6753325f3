//! Follows what changes in a scene: starts the fades, moves the lamps, and notes the damage.

use std::time::Duration;

use super::stroke_cache::note_differences;
use super::{FadeFrom, GATE_REACH, Lamp, Pulse, Sketch, SmoothPainter, Tip, uncovering};
use crate::geometry::Rect;
use crate::maze::{Cell, MarkKind, Plan, Topology};
use crate::paint::Style;
use crate::paint::motion::fades::FadeTiming;
use crate::paint::motion::passages::{Passages, marked_route};
use crate::scene::{Activity, Scene};

/// How long an enclosed area takes to go dark, for each cell of distance from the walker.
const SPREAD: Duration = Duration::from_millis(24);

/// The delay for each pixel of an enclosed area, so that no frame has much to repaint.
const NANOSECONDS_A_PIXEL: f32 = 500.0;

/// A traced route fades in only at this pace or slower, where the fade can be seen.
const SLOW_PACE: Duration = Duration::from_millis(25);

impl SmoothPainter {
    pub(super) fn track(&mut self, scene: &mut Scene) {
        let old_tip = std::mem::replace(&mut self.tip, Tip::of(scene));
        self.track_doors(scene);
        for (cell, side) in std::mem::take(&mut scene.trail.retracted) {
            if scene.maze.grid.doors(cell).has(side) {
                self.stale.insert(scene.maze.grid.beside(cell, side));
            }
        }
        let mut enclosed = Vec::new();
        while let Some(cell) = scene.trail.changed.pop_first() {
            match scene.trail.get(cell).kind {
                MarkKind::Surrounded if self.uses_fades(scene) => enclosed.push(cell),
                _ => self.track_mark(scene, cell),
            }
        }
        self.track_enclosed(scene, enclosed);
        let is_over = scene.activity == Activity::Finale(1.0);
        while let Some(cell) = self.fades.step(if is_over { Duration::MAX } else { scene.now }) {
            match self.fades.origin(cell) {
                FadeFrom::Mark(_) => self.refresh_with_neighbours(scene, cell),
                FadeFrom::Carved | FadeFrom::Walled => self.refresh_with_walls(scene, cell),
            }
        }
        if old_tip != self.tip {
            let tips = [old_tip, self.tip].into_iter().flatten();
            self.stale.extend(tips.flat_map(|tip| [tip.near, tip.far]));
        }
        if let Activity::Finale(progress) = scene.activity
            && self.look.is_animated()
        {
            self.track_finale(scene, progress);
        }
        self.stale.extend(scene.take_drained());
        self.track_tokens(scene);
    }

    fn uses_fades(&self, scene: &Scene) -> bool {
        self.look.is_animated() && !scene.pace.is_zero()
    }

    fn track_doors(&mut self, scene: &mut Scene) {
        let timing = match self.uncovering {
            Some(_) => uncovering::carving(scene.now),
            None => FadeTiming::at_pace(scene.now, scene.pace),
        };
        for change in std::mem::take(&mut scene.changed_doors) {
            let origin = if change.opens { FadeFrom::Carved } else { FadeFrom::Walled };
            for cell in [change.cell, scene.maze.grid.beside(change.cell, change.side)] {
                if self.uses_fades(scene) {
                    self.fades.start(cell, origin, timing);
                }
                self.refresh_with_walls(scene, cell);
            }
        }
        for cell in std::mem::take(&mut scene.revealed) {
            if self.uses_fades(scene) {
                self.fades.start(cell, FadeFrom::Carved, timing);
            }
            self.refresh_with_walls(scene, cell);
        }
        // A maze that was read from a file may have rooms that stay shut.
        if std::mem::replace(&mut self.was_building, scene.is_building()) && !scene.is_building() {
            let grid = &scene.maze.grid;
            self.stale.extend(grid.rooms().filter(|&cell| grid.doors(cell).is_empty()));
        }
    }

    /// Records a cell's new mark, and returns the old mark. Any fade ends, including the fade of
    /// the cell's walls.
    fn relabel(&mut self, scene: &Scene, cell: Cell, kind: MarkKind) -> MarkKind {
        if self.sketch(scene).heat(cell) > 0.0 {
            self.refresh_with_walls(scene, cell);
        }
        self.fades.relabel(cell, kind)
    }

    fn track_mark(&mut self, scene: &Scene, cell: Cell) {
        let kind = scene.trail.get(cell).kind;
        let old = self.relabel(scene, cell, kind);
        let timing = FadeTiming::at_pace(scene.now, scene.pace);
        let timing = match kind {
            _ if old == kind || !self.uses_fades(scene) => None,
            _ if self.uncovering.is_some() => uncovering::timing(old, kind, scene.now),
            MarkKind::Blank => None,
            MarkKind::Path if scene.trail.head.is_some() || scene.pace < SLOW_PACE => None,
            MarkKind::Frontier if scene.pace < SLOW_PACE => None,
            MarkKind::Path | MarkKind::Frontier => {
                Some(FadeTiming { length: scene.pace * 2, ..timing })
            }
            _ => Some(timing),
        };
        if let Some(timing) = timing {
            self.fades.start(cell, FadeFrom::Mark(old), timing);
        }
        self.refresh_with_neighbours(scene, cell);
    }

    /// Starts the fades of newly enclosed cells, which may fill the screen. Each cell keeps its old
    /// appearance until its turn comes, the nearest to the walker first.
    fn track_enclosed(&mut self, scene: &Scene, mut cells: Vec<Cell>) {
        let grid = &scene.maze.grid;
        let distance = |cell: Cell| grid.centre(cell).distance(grid.centre(scene.head()));
        cells.sort_by_cached_key(|&cell| distance(cell).to_bits());
        let each =
            Duration::from_nanos((NANOSECONDS_A_PIXEL * self.look.scale * self.look.scale) as u64);
        let steps = FadeTiming::at_pace(scene.now, scene.pace).steps / 3;
        for cell in cells {
            self.next_enclosed = self.next_enclosed.max(scene.now) + each;
            let start = self.next_enclosed.max(scene.now + SPREAD.mul_f32(distance(cell)));
            let was_fading = self.fades.of(cell).is_some();
            let old = self.relabel(scene, cell, MarkKind::Surrounded);
            let timing = match self.uncovering {
                Some(_) => uncovering::swelling(start),
                None => FadeTiming { start, length: SPREAD * steps.into(), steps },
            };
            self.fades.start(cell, FadeFrom::Mark(old), timing);
            if was_fading {
                self.refresh_with_neighbours(scene, cell);
            }
        }
    }

    fn track_finale(&mut self, scene: &Scene, progress: f32) {
        if self.route.is_empty() {
            self.route = marked_route(scene);
        }
        if self.uncovering.is_some() {
            return self.track_photo_finale(scene, progress);
        }
        let pulse = self.pulse_at(scene, progress);
        self.stale.extend(pulse.changes_since(self.pulse, &self.route));
        self.pulse = pulse;
        if scene.maze.grid.spells_words() {
            return;
        }
        let dimming = self.dimming.after(progress);
        let old = std::mem::replace(&mut self.dimming, dimming);
        if old != dimming {
            dimming.note_changes(old, self.area, &mut self.damage);
        }
    }

    pub(super) fn pulse_at(&self, scene: &Scene, progress: f32) -> Pulse {
        let longest = match self.look.palette.is_vivid {
            true => Pulse::longest_in(self.area, self.look.scale),
            false => Pulse::LONGEST,
        };
        Pulse::of(scene, progress, self.route.len(), longest)
    }

    fn track_tokens(&mut self, scene: &Scene) {
        let new = self.sketch(scene).tokens();
        let old = std::mem::take(&mut self.tokens);
        note_differences(&old.strokes, &new.strokes, &mut self.damage);
        for place in 0..old.lamps.len().max(new.lamps.len()) {
            self.replace_lamp(old.lamps.get(place), new.lamps.get(place));
        }
        self.tokens = new;
    }

    fn replace_lamp(&mut self, old: Option<&Lamp>, new: Option<&Lamp>) {
        if old != new
            && let Some(light) = &mut self.light
        {
            if let Some(lamp) = old {
                light.remove(lamp, &mut self.damage);
            }
            if let Some(lamp) = new {
                light.add(lamp, &mut self.damage);
            }
        }
    }

    /// Marks a cell as stale, with the neighbours that draw part of its mark. A ribbon blends into
    /// all its neighbours, and a line starts in the cell that it grew from.
    fn refresh_with_neighbours(&mut self, scene: &Scene, cell: Cell) {
        let grid = &scene.maze.grid;
        let mark = scene.trail.get(cell);
        let touches_all = self.look.style == Style::Ribbon || mark.kind == MarkKind::Surrounded;
        self.stale.insert(cell);
        for side in grid.doors(cell).iter().filter(|&side| touches_all || mark.back == Some(side)) {
            let other = grid.beside(cell, side);
            // Except with ribbons, two enclosed cells draw no part of each other.
            let is_alike =
                mark.kind == MarkKind::Surrounded && scene.trail.get(other).kind == mark.kind;
            if !is_alike || self.look.style == Style::Ribbon {
                self.stale.insert(other);
            }
        }
    }

    /// Also marks all touching cells as stale, since a wall may be drawn by the cell on its other
    /// side.
    fn refresh_with_walls(&mut self, scene: &Scene, cell: Cell) {
        self.refresh_with_neighbours(scene, cell);
        if self.look.has_outline {
            let grid = &scene.maze.grid;
            let sides = grid.sides(cell).iter();
            self.stale.extend(sides.filter_map(|side| grid.touching(cell, side)));
        }
    }

    /// Sketches the stale cells again and damages only what really changed. A cell is sketched
    /// once, however often it was marked.
    pub(super) fn catch_up(&mut self, scene: &Scene) {
        let mut cache = std::mem::take(&mut self.cache);
        while let Some(cell) = self.stale.pop_first() {
            let Self { look, fades, projection, tip, pulse, uncovering, damage, .. } = self;
            let passages = Passages { scene, projection: *projection, tip: *tip };
            let uncovering = uncovering.as_ref();
            let sketch = Sketch { scene, look, fades, passages, pulse: *pulse, uncovering };
            if !cache.renew(cell, &sketch, damage) {
                let maze = &scene.maze;
                let is_gate = cell == maze.entrance.cell || cell == maze.exit.cell;
                let reach = self.overhang + if is_gate { GATE_REACH } else { 0.0 };
                let bounds = self.projection.bounds(maze.grid.bounds(cell).grown(reach));
                self.damage.add(Rect::around(bounds));
            }
            self.relight(scene, cell);
        }
        self.cache = cache;
    }

    fn relight(&mut self, scene: &Scene, cell: Cell) {
        if self.light.is_some() && !scene.is_building() {
            let new = self.sketch(scene).path_lamp(cell);
            let old = match new {
                Some(lamp) => self.lamps.insert(cell, lamp),
                None => self.lamps.remove(&cell),
            };
            self.replace_lamp(old.as_ref(), new.as_ref());
        }
    }
}
