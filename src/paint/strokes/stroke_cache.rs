//! The strokes that cells were last drawn with.
//!
//! The cache saves sketching a cell again for each tile that it reaches into, and shows which
//! strokes a change has really touched. Cells share a fixed number of slots, so that the memory
//! does not grow with the maze.

use super::Sketch;
use crate::geometry::{Bounds, Rect};
use crate::maze::Cell;
use crate::paint::Stroke;
use crate::paint::canvas::damage::DamageTracker;
use crate::paint::motion::animator::WallVersion;

#[derive(Clone, Default)]
struct CachedStrokes {
    cell: Option<Cell>,
    /// The walls come first.
    strokes: Vec<Stroke>,
    wall_count: usize,
    wall_version: WallVersion,
    /// The bounds of all the strokes.
    bounds: Bounds,
}

#[derive(Default)]
pub struct StrokeCache {
    /// The number of slots is a power of two.
    slots: Vec<CachedStrokes>,
    /// A scratch buffer, which is kept only to reuse the memory.
    spare: Vec<Stroke>,
}

impl CachedStrokes {
    fn fill(&mut self, cell: Cell, sketch: &Sketch) {
        self.cell = Some(cell);
        self.strokes.clear();
        sketch.walls(cell, &mut self.strokes);
        self.wall_count = self.strokes.len();
        self.wall_version = sketch.wall_version;
        self.fill_inside(cell, sketch);
    }

    /// Keeps the walls, and replaces the other strokes.
    fn fill_inside(&mut self, cell: Cell, sketch: &Sketch) {
        self.strokes.truncate(self.wall_count);
        sketch.inside(cell, &mut self.strokes);
        self.bounds =
            self.strokes.iter().map(|it| it.bounds).reduce(Bounds::span).unwrap_or_default();
    }
}

impl StrokeCache {
    pub fn new(slots: usize) -> Self {
        Self { slots: vec![CachedStrokes::default(); slots.next_power_of_two()], spare: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.cell = None);
    }

    fn place(&self, cell: Cell) -> usize {
        cell.index() & (self.slots.len() - 1)
    }

    /// The strokes of a cell that meet an area.
    pub fn within(
        &mut self,
        area: Bounds,
        cell: Cell,
        sketch: &Sketch,
    ) -> impl Iterator<Item = &Stroke> {
        let place = self.place(cell);
        let slot = &mut self.slots[place];
        if slot.cell != Some(cell) {
            slot.fill(cell, sketch);
        }
        let near = if slot.bounds.meets(area) { &slot.strokes[..] } else { &[] };
        near.iter().filter(move |stroke| stroke.bounds.meets(area))
    }

    /// Sketches a cell again and damages what has changed. Returns false, and does nothing, if the
    /// cell's old strokes are not in the cache.
    pub fn renew(&mut self, cell: Cell, sketch: &Sketch, damage: &mut DamageTracker) -> bool {
        let place = self.place(cell);
        let slot = &mut self.slots[place];
        if slot.cell != Some(cell) {
            return false;
        }
        let has_same_walls = slot.wall_version == sketch.wall_version;
        let first = if has_same_walls { slot.wall_count } else { 0 };
        slot.strokes[first..].clone_into(&mut self.spare);
        if has_same_walls {
            slot.fill_inside(cell, sketch);
        } else {
            slot.fill(cell, sketch);
        }
        note_differences(&self.spare, &slot.strokes[first..], damage);
        true
    }
}

pub fn note_differences(old: &[Stroke], new: &[Stroke], damage: &mut DamageTracker) {
    let mut note = |bounds| damage.add(Rect::around(bounds));
    let outline = |it: &Stroke| (it.curve, it.width, it.layer, it.bounds);
    if old.iter().map(outline).eq(new.iter().map(outline)) {
        return old
            .iter()
            .zip(new)
            .filter_map(|(old, new)| recolored_part(old, new))
            .for_each(note);
    }
    for (these, others) in [(old, new), (new, old)] {
        these.iter().filter(|stroke| !others.contains(stroke)).for_each(|it| note(it.bounds));
    }
}

/// The area in which two strokes of the same shape differ in colour. An end's colour reaches to the
/// middle, which is halfway along if the curve is symmetrical.
fn recolored_part(old: &Stroke, new: &Stroke) -> Option<Bounds> {
    let Stroke { curve, width, bounds, .. } = *new;
    let is_even = curve.is_symmetrical() && new.fork.is_none();
    let half = match [0, 1, 2].map(|place| old.colors[place] != new.colors[place]) {
        [false, false, false] if old.fork == new.fork => return None,
        [true, false, false] if is_even => curve.up_to(0.5),
        [false, false, true] if is_even => curve.reversed().up_to(0.5),
        _ => return Some(bounds),
    };
    Some(half.bounds().grown(width / 2.0 + 0.5).clip(bounds))
}
