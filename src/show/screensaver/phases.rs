//! What the screensaver does in each phase, and when each phase ends.
//!
//! Each phase starts at the time when the previous phase was due to end, even if the show wakes
//! later. This keeps the timing from drifting.

use std::time::Duration;

use super::draining::can_drain;
use super::opening::{Drains, prepare_reveals};
use super::{Backdrop, Next, Prepared, ScreensaverPhase};
use crate::dice::{MazeId, Purpose};
use crate::paint::{Frame, PhotoSpace, Wipe};
use crate::scene::RoutePulses;
use crate::show::Screensaver;
use crate::show::finale::FinaleTime;
use crate::show::round::Round;
use crate::show::search::SearchStage;

/// The most lateness that a tour makes up for, so that all monitors end each maze together.
const TOUR_CATCH_UP: Duration = Duration::from_secs(2);
const PULSE_INTERVAL: Duration = Duration::from_millis(2500);

impl Screensaver {
    pub(super) fn round(&mut self) -> &mut Round {
        self.round.as_mut().expect("a delivered maze stays until its round ends")
    }

    pub(super) fn act(&mut self, now: Duration, frame: &mut Frame) -> Next<Prepared> {
        let since = self.since.unwrap_or(now);
        match self.phase {
            ScreensaverPhase::Finished => Next::Finished,
            ScreensaverPhase::NeedsMaze => self.request_maze(now),
            ScreensaverPhase::AwaitingMaze => Next::Idle,
            _ if self.paused => Next::Idle,
            ScreensaverPhase::Appearing => {
                let next = self.begin(ScreensaverPhase::Building, since, now);
                self.opened_at = self.since.unwrap_or(now);
                next
            }
            ScreensaverPhase::Building => self.build(since, now),
            ScreensaverPhase::PreDelay => self.pre_delay(since, now),
            ScreensaverPhase::Solving => self.solve(since, now),
            ScreensaverPhase::PostDelay => self.post_delay(since, now, frame),
            ScreensaverPhase::Wiping(wipe) => self.wipe(wipe, since, now, frame),
            ScreensaverPhase::Draining { next_floor } => self.drain(next_floor, since, now, frame),
        }
    }

    /// Starts a phase that was due at `due`. A little lateness is taken out of the new phase, so
    /// that the show catches up. A longer delay, as after heavy work, is not.
    pub(super) fn begin(
        &mut self,
        phase: ScreensaverPhase,
        due: Duration,
        now: Duration,
    ) -> Next<Prepared> {
        self.phase = phase;
        let allowance = match self.valid_period {
            // A round with a deadline must catch up, however late it is.
            Some(_) => Duration::MAX,
            None if self.timing.keeps_moving => TOUR_CATCH_UP,
            None => 2 * self.timing.frame(),
        };
        self.since = Some(due.max(now.saturating_sub(allowance)));
        Next::Now
    }

    /// The next frame of an animation that ends at `end`.
    pub(super) fn next_frame(&self, now: Duration, end: Duration) -> Next<Prepared> {
        Next::At(self.timing.frame_after(now).min(end))
    }

    fn request_maze(&mut self, now: Duration) -> Next<Prepared> {
        self.phase = ScreensaverPhase::AwaitingMaze;
        self.requested = self.id.index;
        self.announce_maze();
        let Self { viewport, id, .. } = *self;
        let mut settings = self.director.round(id, &viewport, now);
        // A paused show would stay on the bare floor from which a build starts. A clock has to keep to its minute.
        let skips_build = settings.timing.skips_first_build || self.paused;
        if self.is_first_maze && skips_build && settings.clock.is_none() {
            settings.timing.build_time = Duration::ZERO;
        }
        self.timing = settings.timing.clone();
        self.valid_period = self.director.deadline(now).map(|end| now..end);
        self.since =
            self.valid_period.as_ref().map(|valid_period| valid_period.start).or(self.since);
        let photos = if settings.maze.album.is_some() { self.photos.as_mut() } else { None };
        let space = PhotoSpace { size: viewport.size, fit: settings.look.fit };
        let read_photo = photos.map(|photos| photos.next(id.index, space));
        let next = MazeId { index: id.index + 1, ..id };
        let after = self.wipe_before(next).is_some_and(Wipe::is_drain);
        let drains = Drains { before: self.follows_drain, after };
        Next::Prepare(Box::new(move || {
            let photo = read_photo.and_then(|read| read());
            let mut round = Box::new(Round::new(&settings, viewport, id, photo.as_deref()));
            let opening = prepare_reveals(&mut round, &settings.timing, drains);
            Ok(Prepared::Round(round, opening))
        }))
    }

    fn build(&mut self, since: Duration, now: Duration) -> Next<Prepared> {
        let end = since + self.round().build_time();
        self.round().tick(now);
        if !self.round().build(now.saturating_sub(since)) {
            Next::Now
        } else if now < end {
            self.next_frame(now, end)
        } else {
            self.begin(ScreensaverPhase::PreDelay, end, now)
        }
    }

    fn pre_delay(&mut self, since: Duration, now: Duration) -> Next<Prepared> {
        let end = since + self.timing.pre_delay;
        let is_fading = self.round().tick(now);
        let frame = self.timing.frame();
        if let Some(job) = self.round().plan_search(frame) {
            return Next::Prepare(Box::new(|| job().map(Prepared::Search)));
        }
        if now < end {
            return if is_fading { self.next_frame(now, end) } else { Next::At(end) };
        }
        if matches!(self.round().search, SearchStage::Preparing) {
            return Next::Idle;
        }
        self.round().start_solving();
        self.begin(ScreensaverPhase::Solving, end, now)
    }

    fn solve(&mut self, since: Duration, now: Duration) -> Next<Prepared> {
        let pace = self.round().pace;
        let time_of = |step: u64| since + pace.time_of(step);
        if self.round().is_solved() {
            self.id.index += 1;
            self.solved += 1;
            let end = time_of(self.round().steps());
            self.begin(ScreensaverPhase::PostDelay, end, now);
            return Next::Solved(self.round().stats());
        }
        self.round().solve(now, now.saturating_sub(since));
        let next_step = time_of(self.round().steps() + 1);
        if self.round().is_solved() || next_step <= now {
            Next::Now
        } else if self.round().style().is_animated() {
            Next::At(self.timing.frame_after(now))
        } else if pace.time_of(1) < self.timing.frame() {
            Next::At(next_step.max(self.timing.frame_after(now)))
        } else {
            Next::At(next_step)
        }
    }

    fn post_delay(&mut self, since: Duration, now: Duration, frame: &mut Frame) -> Next<Prepared> {
        let wipe = if self.has_solved_all() { None } else { self.wipe_before(self.id) };
        let end = since + self.timing.post_delay
            - wipe.map_or(Duration::ZERO, |_| self.timing.wipe_length());
        let style = self.round().style();
        let finale = self.timing.finale.unwrap_or(style.finale.length());
        let finale_end = end.min(since + finale);
        let is_celebrating = style.is_animated() && now < finale_end;
        // A clock must go on to the next minute, and a show with a `-count` must end.
        let rests = self.is_resting && self.valid_period.is_none() && self.timing.count.is_none();
        let keeps_moving = self.timing.keeps_moving && !rests;
        let is_held = style.is_animated() && keeps_moving && (finale_end..end).contains(&now);
        let length = finale_end.saturating_sub(since);
        let progress =
            if is_celebrating { now.saturating_sub(since).div_duration_f32(length) } else { 1.0 };
        let time = FinaleTime { progress, length, frame: self.timing.frame() };
        if self.round().expose_uncopied(time) {
            return Next::Now;
        }
        let route_pulses = RoutePulses {
            time: finale_end..end,
            interval: self.timing.finale.unwrap_or(PULSE_INTERVAL),
        };
        let have_pulses_begun = keeps_moving && now > finale_end && finale_end < end;
        let route_pulses = have_pulses_begun.then_some(route_pulses);
        self.round().tick(now);
        if let Some(job) = self.round().celebrate(time, route_pulses.clone()) {
            return Next::Prepare(Box::new(|| job().map(Prepared::Finale)));
        }
        let drains = wipe.is_some_and(Wipe::is_drain) && can_drain(self.round());
        if drains && let Some(job) = self.plan_drain() {
            return Next::Prepare(job);
        }
        if is_celebrating {
            self.next_frame(now, finale_end)
        } else if is_held {
            self.next_frame(now, end)
        } else if !self.is_up_to_date() {
            Next::Now
        } else if rests {
            Next::Idle
        } else if now < end {
            Next::At(end)
        } else {
            self.end_round(wipe, end, now, frame)
        }
    }

    fn end_round(
        &mut self,
        wipe: Option<&'static Wipe>,
        due: Duration,
        now: Duration,
        frame: &mut Frame,
    ) -> Next<Prepared> {
        if self.has_solved_all() {
            self.phase = ScreensaverPhase::Finished;
            return if self.is_up_to_date() { Next::Finished } else { Next::Now };
        }
        match wipe {
            Some(wipe) if wipe.is_drain() && can_drain(self.round()) => {
                self.backdrop = Backdrop::new(self.round().palette.floor);
                self.begin(ScreensaverPhase::Draining { next_floor: self.next_floor() }, due, now)
            }
            Some(wipe) => {
                self.backdrop = Backdrop::new(self.next_floor());
                self.backdrop.wipe(wipe.cover(self.viewport.size, 0.0), frame);
                self.begin(ScreensaverPhase::Wiping(wipe), due, now)
            }
            None => {
                self.clear();
                self.begin(ScreensaverPhase::NeedsMaze, due, now)
            }
        }
    }

    fn wipe(
        &mut self,
        wipe: &Wipe,
        since: Duration,
        now: Duration,
        frame: &mut Frame,
    ) -> Next<Prepared> {
        let end = since + self.timing.wipe_length();
        let progress = now.saturating_sub(since).div_duration_f32(self.timing.wipe_length());
        self.backdrop.wipe(wipe.cover(self.viewport.size, progress), frame);
        if now < end {
            return self.next_frame(now, end);
        }
        self.round = None;
        self.backdrop.wipe(Vec::new(), frame);
        self.begin(ScreensaverPhase::NeedsMaze, end, now)
    }

    pub(super) fn has_solved_all(&self) -> bool {
        self.timing.count.is_some_and(|count| self.solved >= count)
    }

    /// The wipe that clears the screen for a maze.
    fn wipe_before(&self, id: MazeId) -> Option<&'static Wipe> {
        if self.timing.wipe_length().is_zero() {
            return None;
        }
        let wipes = self.timing.wipes.as_ref()?;
        Some(wipes.pick(&mut id.dice(Purpose::Wipe)))
    }
}
