//! The screensaver as a state machine: build, wait, solve, wait, wipe.
//!
//! Each phase starts when the last was due to end, not when that was noticed, so nothing drifts.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Error;

use super::round::Round;
use super::{Button, Input, Key, Show, Timekeeping, Viewport, WindowRequest, clock, tour};
use crate::config::{ShowSettings, Timing};
use crate::dice::{Dice, Purpose};
use crate::geometry::Rect;
use crate::maze::mask::Mask;
use crate::paint::{Frame, Palette, Rgb, Sheet, Wipe};

type Next = super::Next<Round>;

/// How long the celebration of a solved maze lasts, if the post-delay has room for it.
const FINALE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
enum Phase {
    /// A maze is to be ordered.
    Ordering,
    Awaiting,
    /// The maze is here, and is being painted for the first time.
    Appearing,
    Building,
    Waiting,
    Solving,
    Resting,
    Wiping(&'static Wipe),
    Finished,
}

pub struct Screensaver {
    settings: Arc<ShowSettings>,
    /// That of the maze in hand.
    timing: Timing,
    /// The times at which the clock's maze is right.
    minute: Option<Range<Duration>>,
    seed: u64,
    viewport: Viewport,
    phase: Phase,
    /// When the phase began, or `None` for as soon as it can.
    since: Option<Duration>,
    round: Option<Round>,
    /// The number of the maze in hand, or of the next one once that is solved.
    index: u64,
    solved: u64,
    paused: bool,
    /// When the next frame is due, while this one is still being painted.
    postponed: Option<Duration>,
    /// The floor of the maze that is to come, and what a wipe has covered with it.
    next_floor: Rgb,
    wiped: Vec<Rect>,
    /// What is to be filled with that floor while there is no maze.
    uncleared: Option<Rect>,
}

impl Screensaver {
    pub fn new(settings: Arc<ShowSettings>, seed: u64, viewport: Viewport) -> Self {
        let mut show = Self {
            timing: settings.timing.clone(),
            minute: None,
            settings,
            seed,
            viewport,
            phase: Phase::Ordering,
            since: None,
            round: None,
            index: 0,
            solved: 0,
            paused: false,
            postponed: None,
            next_floor: Rgb::BLACK,
            wiped: Vec::new(),
            uncleared: None,
        };
        show.clear();
        show
    }

    /// The whole picture as it stands, in one frame.
    pub fn still(&mut self) -> Frame {
        let mut frame = Frame::default();
        self.expose(self.viewport.size.rect());
        while !self.is_up_to_date() {
            self.paint(&mut frame);
        }
        frame
    }

    /// The same, as shapes.
    pub fn sheet(&mut self) -> Sheet {
        let mut sheet = Sheet::default();
        self.round.iter_mut().for_each(|round| round.describe(&mut sheet));
        sheet
    }

    /// Those of the maze that is next to be made.
    fn narrowed(&self) -> ShowSettings {
        let mut settings = ShowSettings::clone(&self.settings);
        if settings.directing.is_tour {
            tour::direct(&mut settings, &self.viewport, self.seed, self.index);
        }
        settings
    }

    fn round(&mut self) -> &mut Round {
        self.round.as_mut().expect("a delivered maze stays until its round ends")
    }

    fn choose_next_floor(&mut self) {
        let palette = self.narrowed().look.palette(self.seed, self.index, self.viewport.gamut);
        self.next_floor = palette.floor;
    }

    fn clear(&mut self) {
        self.round = None;
        self.wiped.clear();
        self.choose_next_floor();
        self.uncleared = Some(self.viewport.size.rect());
    }

    fn restart(&mut self) {
        self.clear();
        self.since = None;
        self.postponed = None;
        if !matches!(self.phase, Phase::Awaiting | Phase::Finished) {
            self.phase = Phase::Ordering;
        }
    }

    fn skip(&mut self) {
        use Phase::{Appearing, Building, Solving, Waiting};
        self.index += u64::from(matches!(self.phase, Appearing | Building | Waiting | Solving));
        self.paused = false;
        self.restart();
    }

    /// However the minute came to be another, the clock starts afresh.
    fn keep_the_minute(&mut self, now: Duration) {
        let has_maze = !matches!(self.phase, Phase::Ordering | Phase::Awaiting | Phase::Finished);
        if has_maze && !self.paused && self.minute.as_ref().is_some_and(|it| !it.contains(&now)) {
            // The last maze stays and ends its finale, to be the end of a film or a still.
            if !self.is_last() {
                self.skip();
            } else if self.minute.as_ref().is_some_and(|it| now < it.start) {
                self.phase = Phase::Finished;
            }
        }
        self.minute.iter_mut().for_each(|minute| minute.start = minute.start.max(now));
    }

    fn is_up_to_date(&self) -> bool {
        self.uncleared.is_none() && self.round.as_ref().is_none_or(|round| round.is_up_to_date())
    }

    fn paint(&mut self, frame: &mut Frame) {
        frame.fill(self.next_floor, self.uncleared.take());
        let Some(round) = self.round.as_mut().filter(|round| !round.is_up_to_date()) else {
            return;
        };
        round.paint(frame);
        if !self.wiped.is_empty()
            && let Some(painted) = frame.bounds()
        {
            frame.fill(self.next_floor, self.wiped.iter().filter_map(|rect| rect.clip(painted)));
        }
    }

    fn act(&mut self, now: Duration, frame: &mut Frame) -> Next {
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
            Phase::Resting => self.rest(since, now),
            Phase::Wiping(wipe) => self.wipe(wipe, since, now, frame),
        }
    }

    /// Ordinary lateness is made up for; time lost to heavy work is not taken from the new phase.
    fn begin(&mut self, phase: Phase, due: Duration, now: Duration) -> Next {
        self.phase = phase;
        // The clock has to keep up, whatever has held it back.
        let allowance = if self.minute.is_some() { Duration::MAX } else { 2 * self.timing.frame() };
        self.since = Some(due.max(now.saturating_sub(allowance)));
        Next::Now
    }

    /// The next frame of an animation that ends at `end`.
    fn next_frame(&self, now: Duration, end: Duration) -> Next {
        Next::At(self.timing.frame_after(now).min(end))
    }

    fn order(&mut self, now: Duration) -> Next {
        self.phase = Phase::Awaiting;
        let Self { viewport, seed, index, .. } = *self;
        let mut settings = self.narrowed();
        if settings.directing.clock.is_some() {
            self.timing = clock::timing(&settings.timing, now);
            self.minute = Some(now..clock::end_of_minute(now));
            self.since = Some(now);
            settings.timing = self.timing.clone();
        }
        Next::Prepare(Box::new(move || {
            if let Some(format) = &settings.directing.clock {
                settings.maze.mask =
                    Some(Mask::Text(clock::spell(format, now).map_err(Error::msg)?));
            }
            Ok(Round::new(&settings, viewport, seed, index))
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
            self.index += 1;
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
        } else if self.round().is_lively() {
            Next::At(self.timing.frame_after(now))
        } else if pace.time_of(1) < self.timing.frame() {
            Next::At(next_step.max(self.timing.frame_after(now)))
        } else {
            Next::At(next_step)
        }
    }

    fn rest(&mut self, since: Duration, now: Duration) -> Next {
        let wipe = self.pick_wipe();
        let end = since + self.timing.post_delay
            - wipe.map_or(Duration::ZERO, |_| self.timing.wipe_length());
        let finale_end = end.min(since + FINALE);
        let is_celebrating = self.round().is_lively() && now < finale_end;
        let progress = now.saturating_sub(since).div_duration_f32(finale_end - since);
        self.round().tick(now);
        self.round().celebrate(if is_celebrating { progress } else { 1.0 });
        if is_celebrating {
            self.next_frame(now, finale_end)
        } else if !self.is_up_to_date() {
            Next::Now
        } else if now < end {
            Next::At(end)
        } else if self.is_last() {
            self.phase = Phase::Finished;
            Next::Finished
        } else if let Some(wipe) = wipe {
            self.choose_next_floor();
            self.wiped = wipe.cover(self.viewport.size, 0.0);
            self.begin(Phase::Wiping(wipe), end, now)
        } else {
            self.clear();
            self.begin(Phase::Ordering, end, now)
        }
    }

    fn wipe(&mut self, wipe: &Wipe, since: Duration, now: Duration, frame: &mut Frame) -> Next {
        let end = since + self.timing.wipe_length();
        let progress = now.saturating_sub(since).div_duration_f32(self.timing.wipe_length());
        let cover = wipe.cover(self.viewport.size, progress);
        let growth = cover.iter().zip(&self.wiped).flat_map(|(new, old)| new.minus(*old));
        frame.fill(self.next_floor, growth);
        self.wiped = cover;
        if now < end {
            return self.next_frame(now, end);
        }
        self.round = None;
        self.wiped = Vec::new();
        self.begin(Phase::Ordering, end, now)
    }

    fn is_last(&self) -> bool {
        self.timing.count.is_some_and(|count| self.solved >= count)
    }

    fn pick_wipe(&self) -> Option<&'static Wipe> {
        let has_wipe = !self.is_last() && !self.timing.wipe_length().is_zero();
        let wipes = self.timing.wipes.as_ref().filter(|_| has_wipe)?;
        Some(wipes.pick(&mut Dice::new(self.seed, self.index, Purpose::Wipe)))
    }
}

impl Show for Screensaver {
    type Prepared = Round;

    fn timekeeping(&self) -> Timekeeping {
        match self.settings.directing.clock {
            Some(_) => Timekeeping::TimeOfDay,
            None => Timekeeping::WhileSeen,
        }
    }

    fn advance(&mut self, now: Duration, frame: &mut Frame) -> Next {
        self.keep_the_minute(now);
        let next = match self.postponed.take() {
            _ if self.is_up_to_date() => self.act(now, frame),
            Some(time) => Next::At(time),
            None => Next::Now,
        };
        self.round.iter_mut().for_each(|round| round.narrate(now));
        self.paint(frame);
        match next {
            Next::At(time) if !self.is_up_to_date() => {
                self.postponed = Some(time);
                Next::Now
            }
            next => next,
        }
    }

    fn deliver(&mut self, round: Round) {
        if matches!(self.phase, Phase::Awaiting) {
            self.round = Some(round).filter(|round| round.viewport == self.viewport);
            self.phase = if self.round.is_some() { Phase::Appearing } else { Phase::Ordering };
        }
    }

    fn handle(&mut self, input: Input, _: Duration) -> Option<WindowRequest> {
        match input {
            Input::Pressed { button: Button::Left, .. }
            | Input::Key(Key::Letter('n') | Key::Return)
            | Input::Reset => self.skip(),
            Input::Pressed { button: Button::Middle, .. } | Input::Key(Key::Space) => {
                self.paused ^= true
            }
            Input::Pressed { button: Button::Right, .. } => return Some(WindowRequest::Quit),
            _ => {}
        }
        input.window_request()
    }

    fn expose(&mut self, area: Rect) {
        let Some(area) = area.clip(self.viewport.size.rect()) else { return };
        match &mut self.round {
            Some(round) => round.expose(area),
            None => self.uncleared = Some(self.uncleared.map_or(area, |old| old.span(area))),
        }
    }

    /// A maze that is not yet solved keeps its number, so that a window manager's first resize
    /// does not change which mazes a seed gives.
    fn resize(&mut self, viewport: Viewport) {
        self.viewport = viewport;
        self.restart();
    }

    fn is_paused(&self) -> bool {
        self.paused
    }

    fn palette(&self) -> Option<&Palette> {
        self.round.as_ref().map(|round| &round.palette)
    }
}
