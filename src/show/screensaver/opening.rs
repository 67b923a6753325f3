//! How a maze comes onto a bare floor: as a fast build, or in a ring after a drain.

use std::time::Duration;

use super::ScreensaverPhase;
use crate::config::Timing;
use crate::paint::{Compositor, Crest, Finale, Gamut, Moments, Schedule, Sweep};
use crate::show::Screensaver;
use crate::show::round::Round;

/// The strength of the light in a passage that has just been built.
const CARVING_LIGHT: f32 = 0.8;

/// How long the ring takes, as a share of the wipe's time. It runs during the next maze's round, and
/// does not lengthen the wipe.
const RING_SHARE: f32 = 0.4;

/// The wipes before and after a round.
#[derive(Clone, Copy)]
pub struct Drains {
    pub before: bool,
    pub after: bool,
}

/// A reveal that uncovers the first picture of a round.
#[derive(Clone, Copy)]
pub struct Opening {
    length: Duration,
}

/// Gives a round a compositor if it will need one, and paints the picture for any opening.
pub fn prepare_reveals(round: &mut Round, timing: &Timing, drains: Drains) -> Option<Opening> {
    if !round.is_shaded() || round.palette.gamut != Gamut::Full {
        return None;
    }
    let area = round.viewport.size.rect();
    let palette = &round.palette;
    let floor = palette.floor;
    let frame = timing.frame();
    let opening = if let Some(changes) = round.building_to_reveal() {
        let length = timing.build_time;
        let crest = Crest {
            color: palette.path_color(0.0),
            floor,
            strength: CARVING_LIGHT * palette.brightness.sqrt(),
        };
        let mazes = round.placed_mazes();
        // Only fine bands are built by a reveal, and nobody could see those widen.
        let grows = !mazes[0].viewpoint.has_broad_passages();
        let sweep = Sweep { length, frame, grows, crest: Some(crest) };
        Some((
            length,
            Moments::new(area, &mazes, &Schedule::of_building(&mazes[0].maze, changes), sweep),
        ))
    } else if drains.before {
        let length = timing.wipe_length().mul_f32(RING_SHARE).max(timing.frame());
        Some((length, Moments::of_ring(area, Sweep { length, frame, grows: false, crest: None })))
    } else {
        None
    };
    let spreads =
        matches!(round.style().finale, Finale::Spreading(_)) && !timing.post_delay.is_zero();
    if opening.is_none() && !spreads && !drains.after {
        return None;
    }
    let mut compositor = Compositor::new(area, floor);
    let opening = opening.map(|(length, moments)| {
        round.paint_ahead(&mut compositor);
        compositor.uncover(floor, moments);
        Opening { length }
    });
    round.compositor = Some(compositor);
    opening
}

impl Screensaver {
    /// Moves any opening on. Returns true until it is over.
    pub(super) fn open(&mut self, now: Duration) -> bool {
        let Some(Opening { length }) = self.opening else { return false };
        let progress = match self.phase {
            ScreensaverPhase::Appearing => 0.0,
            ScreensaverPhase::Building | ScreensaverPhase::PreDelay | ScreensaverPhase::Solving => {
                now.saturating_sub(self.opened_at).div_duration_f32(length)
            }
            _ => 1.0,
        };
        if let Some(compositor) = &mut self.round().compositor {
            compositor.move_to(progress);
        }
        if progress >= 1.0 {
            self.opening = None;
        }
        self.opening.is_some()
    }
}
