//! How long each kind of change takes to fade in. A style picks one rhythm, or writes its own.

use std::time::Duration;

use super::fades::FadeTiming;
use crate::maze::{Cell, MarkKind, Plan};
use crate::number::nanos;
use crate::scene::Scene;

/// Something that has happened to a cell.
#[derive(Clone, Copy)]
pub enum CellChange {
    /// One of its doors has been opened or shut.
    Door,
    /// It has come out of a game's fog.
    Seen,
    Mark {
        old: MarkKind,
        new: MarkKind,
    },
    /// It has been cut off from the exit. Its fade starts at this time.
    Enclosed(Duration),
}

/// The fade for a change, or `None` if the change shows at once.
pub type Rhythm = fn(CellChange, Cell, &Scene) -> Option<FadeTiming>;

/// A traced route fades in only at this pace or slower, where the fade can be seen.
const SLOW_PACE: Duration = Duration::from_millis(25);
/// A solver that is faster than this moves on several cells during one fade. The eye then follows
/// the solver and not one cell, so each cell needs only a few steps on a slow beat.
const QUICK_PACE: Duration = Duration::from_millis(90);
const SLOW_BEAT: Duration = Duration::from_micros(83_333);
const SLOW_BEATS: u8 = 5;
/// The time for one step of an enclosed cell's fade.
const ENCLOSING_STEP: Duration = Duration::from_millis(24);

pub const BEAT: Duration = Duration::from_millis(50);
const MOST_BEATS: u8 = 12;
/// Where many cells change at once, each takes fewer steps.
const BEATS_FOR_MANY_CELLS: u8 = 3;

/// The side of a square of cells that keep the same beat, in cells.
const DISTRICT: f32 = 10.0;
const FRAME: Duration = Duration::from_micros(16_667);

/// A fade whose steps coincide with those of the fades around it, so that neighbours share the cost
/// of being shaded again. The next district's beat is a frame later, so that no frame has all the work.
pub fn local_beat(
    scene: &Scene,
    cell: Cell,
    start: Duration,
    beat: Duration,
    steps: u8,
) -> FadeTiming {
    let district = scene.maze.grid.centre(cell) * (1.0 / DISTRICT);
    let offset = FRAME * (district.x as u32 + 2 * district.y as u32);
    let late = (start + offset).as_nanos() % beat.as_nanos();
    FadeTiming { start: start.saturating_sub(nanos(late)), length: beat * steps.into(), steps }
}

/// Whether a mark is the path behind a head. It needs no fade, since it grows as the head glides.
fn is_walked(kind: MarkKind, scene: &Scene) -> bool {
    kind == MarkKind::Path && !scene.trail.heads.is_empty()
}

pub fn instant(_: CellChange, _: Cell, _: &Scene) -> Option<FadeTiming> {
    None
}

/// Each fade takes its steps in its own time. This suits a style that is cheap to shade.
pub fn flowing(change: CellChange, cell: Cell, scene: &Scene) -> Option<FadeTiming> {
    let usual = FadeTiming::at_pace(scene.now, scene.pace);
    match change {
        CellChange::Enclosed(start) => {
            let steps = usual.steps / 3;
            Some(FadeTiming { start, length: ENCLOSING_STEP * steps.into(), steps })
        }
        CellChange::Mark { new, .. } if new == MarkKind::Blank || is_walked(new, scene) => None,
        CellChange::Mark { new: MarkKind::Path | MarkKind::Frontier, .. } => {
            (scene.pace >= SLOW_PACE).then_some(FadeTiming { length: scene.pace * 2, ..usual })
        }
        CellChange::Mark { new: MarkKind::Explored, .. } if scene.pace < QUICK_PACE => {
            Some(local_beat(scene, cell, scene.now, SLOW_BEAT, SLOW_BEATS))
        }
        CellChange::Door if scene.pace < QUICK_PACE => {
            Some(local_beat(scene, cell, scene.now, usual.length / usual.steps.into(), usual.steps))
        }
        _ => Some(usual),
    }
}

/// Nearly all fades keep a beat. This suits a style that is costly to shade.
pub fn on_the_beat(change: CellChange, cell: Cell, scene: &Scene) -> Option<FadeTiming> {
    let usual = FadeTiming::at_pace(scene.now, scene.pace);
    let beats = |start, steps| Some(local_beat(scene, cell, start, BEAT, steps));
    match change {
        CellChange::Seen => None,
        CellChange::Mark { new, .. } if is_walked(new, scene) => None,
        CellChange::Enclosed(start) => beats(start, BEATS_FOR_MANY_CELLS),
        CellChange::Mark { new: MarkKind::Skipped, .. } => beats(scene.now, BEATS_FOR_MANY_CELLS),
        CellChange::Mark { new: MarkKind::Path | MarkKind::Frontier, .. } => {
            Some(FadeTiming { length: scene.pace * 2, ..usual })
        }
        CellChange::Mark { .. } if scene.pace < QUICK_PACE => {
            Some(local_beat(scene, cell, scene.now, SLOW_BEAT, SLOW_BEATS.min(usual.steps)))
        }
        _ => beats(scene.now, usual.steps.min(MOST_BEATS)),
    }
}
