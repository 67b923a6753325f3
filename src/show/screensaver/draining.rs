//! The drain wipe, which follows the shape of the maze. First the passages empty. Then the rest of
//! the picture fades to the next maze's floor colour, and the next maze fades in.

use std::time::Duration;

use super::{Next, ScreensaverPhase};
use crate::paint::{Frame, Rgb};
use crate::show::Screensaver;
use crate::show::round::Round;

/// The share of the wipe's time in which the passages empty.
const EMPTYING: f32 = 0.75;
/// How long the next maze takes to fade in, as a share of the wipe's time. The fade happens during
/// the next maze's round, and does not lengthen the wipe.
const FADE_IN: f32 = 0.25;

/// A slow wipe gets one step for each interval of this length. Steps are few because every step
/// repaints the whole picture.
const TIME_PER_STEP: Duration = Duration::from_millis(600);
/// The least and the greatest number of steps.
const STEPS: [u8; 2] = [4, 16];

/// A translucent colour that is laid over the whole picture.
#[derive(Clone, Copy)]
pub struct Tint {
    color: Rgb,
    share: f32,
    /// When the new maze began to fade in.
    fading_since: Option<Duration>,
}

impl Tint {
    pub fn lay_on(self, frame: &mut Frame) {
        if self.share > 0.0 {
            frame.tint(self.color, self.share);
        }
    }
}

impl Screensaver {
    fn drain_steps(&self) -> u8 {
        let steps = self.timing.wipe_length().div_duration_f32(TIME_PER_STEP) as u8;
        steps.clamp(STEPS[0], STEPS[1])
    }

    /// Sets the tint's opacity, rounded down to a whole step, and repaints if the opacity changed.
    fn set_tint(&mut self, share: f32) {
        let steps = 1.5 * f32::from(self.drain_steps());
        let share = (share.clamp(0.0, 1.0) * steps).floor() / steps;
        if let Some(tint) = &mut self.tint
            && tint.share != share
        {
            tint.share = share;
            if let Some(round) = &mut self.round {
                round.expose(self.viewport.size.rect());
            }
        }
    }

    pub(super) fn start_draining(&mut self, due: Duration, now: Duration) -> Next<Round> {
        self.set_tint(0.0);
        self.tint = Some(Tint { color: self.next_floor(), share: 0.0, fading_since: None });
        self.begin(ScreensaverPhase::Draining, due, now)
    }

    pub(super) fn drain(&mut self, since: Duration, now: Duration) -> Next<Round> {
        let end = since + self.timing.wipe_length();
        if now >= end || self.has_next_maze_begun() {
            self.clear();
            self.set_tint(1.0);
            return self.begin(ScreensaverPhase::NeedsMaze, end.min(now), now);
        }
        let progress = now.saturating_sub(since).div_duration_f32(end - since);
        let steps = self.drain_steps();
        self.round().tick(now);
        self.round().drain((progress / EMPTYING).min(1.0), steps);
        self.set_tint((progress - EMPTYING) / (1.0 - EMPTYING));
        self.next_frame(now, end)
    }

    /// Fades the new maze in by reducing the tint. Returns true until the fade is complete.
    pub(super) fn fade_in(&mut self, now: Duration) -> bool {
        if self.round.is_none() || matches!(self.phase, ScreensaverPhase::Draining) {
            return false;
        }
        let Some(tint) = &mut self.tint else { return false };
        let elapsed = now.saturating_sub(*tint.fading_since.get_or_insert(now));
        let length = self.timing.wipe_length().mul_f32(FADE_IN).max(self.timing.frame());
        self.set_tint(0.999 - elapsed.div_duration_f32(length));
        self.tint = self.tint.filter(|tint| tint.share > 0.0);
        self.tint.is_some()
    }
}
