//! The wipe that belongs to the maze. Its passages empty, and then what is left of it turns into
//! the next maze's floor, out of which that maze rises.

use std::time::Duration;

use super::{Next, Phase};
use crate::paint::{Frame, Rgb};
use crate::show::Screensaver;

/// As shares of the wipe's time. The rising falls within the next maze's own.
const EMPTYING: f32 = 0.75;
const RISING: f32 = 0.25;

/// A slow wipe gets a step in each such time, since every step paints everything again.
const TIME_TO_A_STEP: Duration = Duration::from_millis(600);
const STEPS: [u8; 2] = [4, 16];

/// A colour that lies over the whole picture.
#[derive(Clone, Copy)]
pub struct Tint {
    color: Rgb,
    share: f32,
    /// When the new maze first showed through it.
    lifted_since: Option<Duration>,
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
        let steps = self.timing.wipe_length().div_duration_f32(TIME_TO_A_STEP) as u8;
        steps.clamp(STEPS[0], STEPS[1])
    }

    /// The share is rounded down to a step.
    fn set_tint(&mut self, share: f32) {
        let steps = 1.5 * f32::from(self.drain_steps());
        let share = (share.clamp(0.0, 1.0) * steps).floor() / steps;
        if self.tint.as_mut().is_some_and(|it| std::mem::replace(&mut it.share, share) != share) {
            self.round.iter_mut().for_each(|round| round.expose(self.viewport.size.rect()));
        }
    }

    pub(super) fn start_draining(&mut self, due: Duration, now: Duration) -> Next {
        self.set_tint(0.0);
        self.tint = Some(Tint { color: self.next_floor(), share: 0.0, lifted_since: None });
        self.begin(Phase::Draining, due, now)
    }

    pub(super) fn drain(&mut self, since: Duration, now: Duration) -> Next {
        let end = since + self.timing.wipe_length();
        if now >= end || self.is_awaited() {
            self.clear();
            self.set_tint(1.0);
            return self.begin(Phase::Ordering, end.min(now), now);
        }
        let progress = now.saturating_sub(since).div_duration_f32(end - since);
        let steps = self.drain_steps();
        self.round().tick(now);
        self.round().drain((progress / EMPTYING).min(1.0), steps);
        self.set_tint((progress - EMPTYING) / (1.0 - EMPTYING));
        self.next_frame(now, end)
    }

    /// Whether there is more of it to lift.
    pub(super) fn lift_tint(&mut self, now: Duration) -> bool {
        let is_rising = self.round.is_some() && !matches!(self.phase, Phase::Draining);
        let Some(tint) = self.tint.as_mut().filter(|_| is_rising) else { return false };
        let elapsed = now.saturating_sub(*tint.lifted_since.get_or_insert(now));
        let length = self.timing.wipe_length().mul_f32(RISING).max(self.timing.frame());
        self.set_tint(0.999 - elapsed.div_duration_f32(length));
        self.tint = self.tint.filter(|tint| tint.share > 0.0);
        self.tint.is_some()
    }
}
