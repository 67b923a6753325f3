//! One show on one surface, with its clock and the thread that prepares its next maze.

use std::sync::mpsc::{Receiver, sync_channel};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::clock::Stopwatch;
use super::frame_queue::FrameQueue;
use super::meter::Meter;
use crate::geometry::Rect;
use crate::paint::{Brightness, Frame, Gamut, Viewport, Voids, release_spare_memory};
use crate::platform::{
    Event, Events, Platform, StoredFrame, SurfaceId, Waker, release_free_memory,
};
use crate::show::{Input, Job, Next, Show, Stats, Timekeeping, WindowRequest};

/// A show that is due within this time is not advanced early. The server's replies wake the event loop
/// between frames, and each extra frame would bring more replies.
const LONGEST_FRAME: Duration = Duration::from_millis(50);

/// The most time that one wake-up should spend on painting frames ahead.
const LONGEST_BURST: Duration = Duration::from_millis(3);

#[derive(Clone, Copy, PartialEq)]
enum Due {
    /// The show has more work, and goes on once its waiting frames have been presented.
    Now,
    At(Duration),
    Never,
    Finished,
}

pub struct LiveShow<S: Show> {
    pub surface: SurfaceId,
    /// The area that the show takes up in its window.
    pub area: Rect,
    is_visible: bool,
    is_resting: bool,
    show: S,
    /// The whole surface, including the strip that the `-fps` meter uses.
    viewport: Viewport,
    clock: Stopwatch,
    /// When the show has to be advanced next.
    due: Due,
    waiting_frames: FrameQueue<StoredFrame>,
    /// The statistics of a solved maze. They are reported once all its frames have been presented.
    pending_stats: Vec<Stats>,
    /// Whether something has happened to the show since it was last advanced.
    has_changed: bool,
    /// The job that is running on another thread.
    preparing: Option<Receiver<Result<S::Prepared>>>,
    /// Whether the running job started before the last reload, so that its result is useless.
    is_job_obsolete: bool,
    /// A job that waits for an obsolete one to end, so that quick reloads do not pile up in memory.
    queued_job: Option<Job<S::Prepared>>,
    meter: Option<Meter>,
}

impl<S: Show> LiveShow<S> {
    pub fn new(
        surface: SurfaceId,
        area: Rect,
        viewport: Viewport,
        mut meter: Option<Meter>,
        start: impl FnOnce(Viewport) -> Result<S>,
        now: Instant,
    ) -> Result<Self> {
        let mut live = Self {
            surface,
            area,
            is_visible: true,
            is_resting: false,
            show: start(meter.as_mut().map_or(viewport, |meter| meter.take_strip(viewport)))?,
            viewport,
            clock: Stopwatch::new(now),
            due: Due::Now,
            waiting_frames: FrameQueue::new(),
            pending_stats: Vec::new(),
            has_changed: false,
            preparing: None,
            is_job_obsolete: false,
            queued_job: None,
            meter,
        };
        live.update_clock(now, false);
        Ok(live)
    }

    pub fn move_to(&mut self, area: Rect) {
        self.area = area;
        self.has_changed = true;
        let viewport = Viewport { size: area.size(), ..self.viewport };
        self.show.resize(self.meter.as_mut().map_or(viewport, |meter| meter.take_strip(viewport)));
    }

    pub fn set_voids(&mut self, voids: Vec<Rect>) {
        self.viewport.voids = Voids::new(voids);
        self.move_to(self.area);
    }

    /// The events that would give a new show's surface the same state as this surface.
    pub fn as_events(&self) -> Events {
        let mut events = vec![Event::Opened(self.area, self.viewport.gamut)];
        if !self.viewport.voids.is_empty() {
            events.push(Event::Voids(self.viewport.voids.to_vec()));
        }
        events.push(Event::Visible(self.is_visible));
        events.into_iter().map(|event| (self.surface, event)).collect()
    }

    pub fn renew(&mut self, change: impl FnOnce(&mut S)) {
        self.is_job_obsolete = self.preparing.is_some();
        self.queued_job = None;
        self.has_changed = true;
        change(&mut self.show);
    }

    pub fn is_paused(&self) -> bool {
        self.show.is_paused()
    }

    pub fn can_draw(&self, platform: &dyn Platform) -> bool {
        self.is_visible && platform.can_present(self.surface)
    }

    pub fn set_visible(&mut self, is_visible: bool, platform: &mut dyn Platform) -> Result<()> {
        self.is_visible = is_visible;
        if !is_visible {
            // The waiting frames take up shared memory that the shows on other monitors need.
            self.waiting_frames.interrupt(self.clock.time);
            self.present_due_frames(platform)?;
        }
        Ok(())
    }

    pub fn expose(&mut self, area: Rect) {
        self.has_changed = true;
        self.show.expose(area);
        if let Some(meter) = &mut self.meter {
            meter.expose(area);
        }
    }

    pub fn handle(&mut self, input: Input) -> Option<WindowRequest> {
        self.has_changed = true;
        self.show.handle(input, self.waiting_frames.show_time(self.clock.time))
    }

    pub fn set_resting(&mut self, is_resting: bool) {
        if std::mem::replace(&mut self.is_resting, is_resting) != is_resting {
            self.handle(Input::Rest(is_resting));
        }
    }

    pub fn update_clock(&mut self, now: Instant, was_stopped: bool) {
        let running = self.is_visible && !was_stopped && !self.show.is_paused();
        match self.show.timekeeping() {
            Timekeeping::WhileSeen => self.clock.update(now, running, self.due_time()),
            Timekeeping::Real if self.show.is_paused() => self.clock.update(now, false, None),
            Timekeeping::Real => self.clock.follow_real_time(now),
            Timekeeping::TimeOfDay => self.clock.follow_time_of_day(now),
        }
    }

    fn due_time(&self) -> Option<Duration> {
        let next_advance = match self.due {
            Due::Now => Some(self.clock.time),
            Due::At(time) => Some(time),
            Due::Never | Due::Finished => None,
        };
        self.waiting_frames.next_time().or(next_advance)
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.due_time().map(|time| self.clock.instant(time))
    }

    pub fn is_finished(&self) -> bool {
        self.due == Due::Finished && self.waiting_frames.is_empty()
    }

    /// A display of two colours would show a dimmed white as black.
    fn brightness(&self) -> Brightness {
        if self.viewport.gamut == Gamut::Two {
            Brightness::default()
        } else {
            self.show.brightness()
        }
    }

    /// Presents what is due, and returns the statistics of a maze that has just been solved.
    pub fn advance(&mut self, platform: &mut dyn Platform, waker: &Waker) -> Result<Vec<Stats>> {
        let now = self.clock.time;
        // A show that is late should skip frames, which it cannot do once they are painted.
        let is_late = self.due_time().is_some_and(|due| now > due + LONGEST_FRAME);
        if self.has_changed || is_late {
            self.waiting_frames.interrupt(now);
        }
        let mut has_drawn = self.present_due_frames(platform)?;
        if self.waiting_frames.is_empty() {
            self.take_prepared(platform)?;
            if std::mem::take(&mut self.has_changed) || !self.is_early() {
                let woke = Instant::now();
                let frame = self.paint(self.waiting_frames.show_time(now));
                if !frame.ops.is_empty() {
                    platform.present(self.surface, &frame)?;
                    has_drawn = true;
                }
                self.paint_ahead(platform, now, woke);
                self.start_queued_job(waker)?;
                if self.is_idle() {
                    release_spare_memory();
                }
            }
        }
        self.update_meter(has_drawn, platform)?;
        Ok(if self.waiting_frames.is_empty() {
            std::mem::take(&mut self.pending_stats)
        } else {
            Vec::new()
        })
    }

    /// Returns whether anything was drawn.
    fn present_due_frames(&mut self, platform: &mut dyn Platform) -> Result<bool> {
        let mut has_drawn = false;
        for frame in self.waiting_frames.take_due(self.clock.time).filter(|it| !it.is_empty()) {
            platform.present_stored(self.surface, &frame)?;
            has_drawn = true;
        }
        Ok(has_drawn)
    }

    /// Whether this wake-up comes just before the next frame, and so should not advance the show. A paused show
    /// never waits for its next frame, because its stopwatch would not reach that time.
    fn is_early(&self) -> bool {
        let now = self.clock.time;
        !self.is_paused()
            && self.due_time().is_some_and(|due| now < due && due < now + LONGEST_FRAME)
    }

    /// Whether the show is neither in an animation nor waiting for a job.
    fn is_idle(&self) -> bool {
        let soon = self.clock.time + LONGEST_FRAME;
        self.preparing.is_none() && self.due_time().is_none_or(|due| due > soon)
    }

    /// Gives the show the result of its job, if the job has ended.
    fn take_prepared(&mut self, platform: &mut dyn Platform) -> Result<()> {
        let Some(prepared) = self.preparing.as_ref().and_then(|thread| thread.try_recv().ok())
        else {
            return Ok(());
        };
        self.preparing = None;
        self.has_changed = true;
        if std::mem::take(&mut self.is_job_obsolete) {
            return Ok(());
        }
        self.show.deliver(prepared?);
        let Some(palette) = self.show.palette() else { return Ok(()) };
        platform.prepare_colors(
            self.surface,
            &palette.essentials().map(|it| self.brightness().dimmed(it)),
        )
    }

    /// Advances the show to a time, and returns what it has drawn.
    fn paint(&mut self, time: Duration) -> Frame {
        let mut frame = Frame::default();
        self.due = match self.show.advance(time, &mut frame) {
            Next::Now => Due::Now,
            Next::At(later) => Due::At(later),
            Next::Idle => Due::Never,
            Next::Finished => Due::Finished,
            Next::Prepare(job) => {
                self.queued_job = Some(job);
                Due::Now
            }
            Next::Solved(stats) => {
                self.pending_stats.extend(stats);
                Due::Now
            }
        };
        self.brightness().dim_frame(&mut frame);
        frame
    }

    /// Paints the next frames of an animation. The game depends on the player and `-clock` on the
    /// time of day, so neither can be painted ahead.
    fn paint_ahead(&mut self, platform: &mut dyn Platform, now: Duration, woke: Instant) {
        if self.show.timekeeping() != Timekeeping::WhileSeen || self.preparing.is_some() {
            return;
        }
        // The caller has painted one frame. The next is expected to take as long as the average so far.
        let mut painted = 1;
        while let Due::At(time) = self.due
            && time > self.waiting_frames.show_time(now)
            && self.waiting_frames.may_paint(time, now)
            && woke.elapsed() / painted * (painted + 1) < LONGEST_BURST
        {
            let frame = self.paint(time);
            self.waiting_frames.push(time, platform.store_frame(self.surface, frame));
            painted += 1;
        }
    }

    fn start_queued_job(&mut self, waker: &Waker) -> Result<()> {
        if (self.preparing.is_none() || !self.is_job_obsolete)
            && let Some(job) = self.queued_job.take()
        {
            self.preparing = Some(in_background(job, waker)?);
        }
        Ok(())
    }

    fn update_meter(&mut self, has_drawn: bool, platform: &mut dyn Platform) -> Result<()> {
        let brightness = self.brightness();
        let Some(meter) = &mut self.meter else { return Ok(()) };
        if has_drawn {
            meter.count_frame();
        }
        let Some(palette) = self.show.palette() else { return Ok(()) };
        meter.draw(
            platform,
            self.surface,
            [palette.text(), palette.floor].map(|it| brightness.dimmed(it)),
        )
    }
}

fn in_background<T: Send + 'static>(job: Job<T>, waker: &Waker) -> Result<Receiver<Result<T>>> {
    let (sender, receiver) = sync_channel(1);
    // Nobody is waiting if the monitor has been unplugged meanwhile.
    waker.spawn(move || {
        release_free_memory();
        let result = job();
        release_spare_memory();
        drop(sender.send(result));
    })?;
    Ok(receiver)
}
