//! What the screensaver does in each phase, and when that ends.
//!
//! Each phase starts when the last was due to end, not when that was noticed, so nothing drifts.

use std::time::Duration;

use super::{Backdrop, Next, Phase};
use crate::dice::Purpose;
use crate::paint::{Frame, Wipe};
use crate::scene::Hold;
use crate::show::Screensaver;
use crate::show::round::Round;

/// A tour makes up for this much, so that it ends each maze with those of other monitors.
const TOUR_ALLOWANCE: Duration = Duration::from_secs(2);
const HOLD_BEAT: Duration = Duration::from_millis(2500);

impl Screensaver {
    pub(super) fn round(&mut self) -> &mut Round {
        self.round.as_mut().expect("a delivered maze stays until its round ends")
    }

    pub(super) fn act(&mut self, now: Duration, frame: &mut Frame) -> Next {
        let since = self.since.unwrap_or(now);
        match self.phase {
            Phase::Finished => Next::Finished,
            Phase::Ordering => self.order(now),
            Phase::Awaiting => Next::Idle,
            _ if self.paused => Next::Idle,
            Phase::Appearing => self.begin(Phase::Building, since, now),
            Phase::Building => self.build(since, now),
            Phase::Waiting => self.wait(since, now),
            Phase::Solving => self.solve(since, now),
            Phase::Resting => self.rest(since, now, frame),
            Phase::Wiping(wipe) => self.wipe(wipe, since, now, frame),
            Phase::Draining => self.drain(since, now),
        }
    }

    /// Ordinary lateness is made up for; time lost to heavy work is not taken from the new phase.
    pub(super) fn begin(&mut self, phase: Phase, due: Duration, now: Duration) -> Next {
        self.phase = phase;
        let allowance = match self.term {
            // A round with a deadline has to keep up, whatever has held it back.
            Some(_) => Duration::MAX,
            None if self.timing.keeps_moving => TOUR_ALLOWANCE,
            None => 2 * self.timing.frame(),
        };
        self.since = Some(due.max(now.saturating_sub(allowance)));
        Next::Now
    }

    /// The next frame of an animation that ends at `end`.
    pub(super) fn next_frame(&self, now: Duration, end: Duration) -> Next {
        Next::At(self.timing.frame_after(now).min(end))
    }

    fn order(&mut self, now: Duration) -> Next {
        self.phase = Phase::Awaiting;
        self.lead();
        let Self { viewport, id, .. } = *self;
        let settings = self.director.round(id, &viewport, now);
        self.timing = settings.timing.clone();
        self.term = self.director.deadline(now).map(|end| now..end);
        self.since = self.term.as_ref().map(|term| term.start).or(self.since);
        let photos = self.photos.clone().filter(|_| settings.maze.album.is_some());
        Next::Prepare(Box::new(move || {
            let photo = photos.and_then(|photos| photos.lock().ok()?.photo_for(id.index));
            Ok(Round::new(&settings, viewport, id, photo.as_deref()))
        }))
    }

    fn build(&mut self, since: Duration, now: Duration) -> Next {
        let end = since + self.round().build_time();
        self.round().tick(now);
        if !self.round().build(now.saturating_sub(since)) {
            Next::Now
        } else if now < end {
            self.next_frame(now, end)
        } else {
            self.begin(Phase::Waiting, end, now)
        }
    }

    fn wait(&mut self, since: Duration, now: Duration) -> Next {
        let end = since + self.timing.pre_delay;
        let is_fading = self.round().tick(now);
        if now < end {
            return if is_fading { self.next_frame(now, end) } else { Next::At(end) };
        }
        self.round().start_solving();
        self.begin(Phase::Solving, end, now)
    }

    fn solve(&mut self, since: Duration, now: Duration) -> Next {
        let pace = self.round().pace;
        let time_of = |step: u64| since + pace.time_of(step);
        if self.round().is_solved() {
            self.id.index += 1;
            self.solved += 1;
            let end = time_of(self.round().steps());
            self.begin(Phase::Resting, end, now);
            return Next::Solved(self.round().stats());
        }
        self.round().tick(now);
        self.round().solve(now.saturating_sub(since));
        let next_step = time_of(self.round().steps() + 1);
        if self.round().is_solved() || next_step <= now {
            Next::Now
        } else if self.round().style().is_lively() {
            Next::At(self.timing.frame_after(now))
        } else if pace.time_of(1) < self.timing.frame() {
            Next::At(next_step.max(self.timing.frame_after(now)))
        } else {
            Next::At(next_step)
        }
    }

    fn rest(&mut self, since: Duration, now: Duration, frame: &mut Frame) -> Next {
        let wipe = self.pick_wipe();
        let end = since + self.timing.post_delay
            - wipe.map_or(Duration::ZERO, |_| self.timing.wipe_length());
        let style = self.round().style();
        let finale = self.timing.finale.unwrap_or(style.finale());
        let finale_end = end.min(since + finale);
        let is_celebrating = style.is_lively() && now < finale_end;
        let is_held =
            style.is_lively() && self.timing.keeps_moving && (finale_end..end).contains(&now);
        let progress = now.saturating_sub(since).div_duration_f32(finale_end.saturating_sub(since));
        let hold = Hold { since: finale_end, beat: self.timing.finale.unwrap_or(HOLD_BEAT) };
        let hold =
            Some(hold).filter(|_| self.timing.keeps_moving && now > finale_end && finale_end < end);
        self.round().tick(now);
        self.round().celebrate(if is_celebrating { progress } else { 1.0 }, hold);
        if is_celebrating {
            self.next_frame(now, finale_end)
        } else if is_held {
            self.next_frame(now, end)
        } else if !self.is_up_to_date() && hold.is_none() {
            Next::Now
        } else if now < end {
            Next::At(end)
        } else {
            self.leave(wipe, end, now, frame)
        }
    }

    fn leave(
        &mut self,
        wipe: Option<&'static Wipe>,
        due: Duration,
        now: Duration,
        frame: &mut Frame,
    ) -> Next {
        if self.is_last() {
            self.phase = Phase::Finished;
            return if self.is_up_to_date() { Next::Finished } else { Next::Now };
        }
        match wipe {
            Some(wipe) if wipe.is_drain() && self.round().can_drain() => {
                self.start_draining(due, now)
            }
            Some(wipe) => {
                self.backdrop = Backdrop::new(self.next_floor());
                self.backdrop.wipe(wipe.cover(self.viewport.size, 0.0), frame);
                self.begin(Phase::Wiping(wipe), due, now)
            }
            None => {
                self.clear();
                self.begin(Phase::Ordering, due, now)
            }
        }
    }

    fn wipe(&mut self, wipe: &Wipe, since: Duration, now: Duration, frame: &mut Frame) -> Next {
        let end = since + self.timing.wipe_length();
        let progress = now.saturating_sub(since).div_duration_f32(self.timing.wipe_length());
        self.backdrop.wipe(wipe.cover(self.viewport.size, progress), frame);
        if now < end {
            return self.next_frame(now, end);
        }
        self.round = None;
        self.backdrop.wipe(Vec::new(), frame);
        self.begin(Phase::Ordering, end, now)
    }

    pub(super) fn is_last(&self) -> bool {
        self.timing.count.is_some_and(|count| self.solved >= count)
    }

    fn pick_wipe(&self) -> Option<&'static Wipe> {
        let has_wipe = !self.is_last() && !self.timing.wipe_length().is_zero();
        let wipes = self.timing.wipes.as_ref().filter(|_| has_wipe)?;
        Some(wipes.pick(&mut self.id.dice(Purpose::Wipe)))
    }
}
