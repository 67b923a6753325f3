//! Eases each cell from how it looked to how it looks.
//!
//! A fade goes in steps, and a cell is repainted only at each of them. The faster the changes come,
//! the fewer the steps, so a frame costs about the same at any pace.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use crate::maze::{Cell, MarkKind};

const MOMENT: Duration = Duration::from_millis(450);
/// The pace that earns a fade one step, and the bounds on its steps.
const PACE_PER_STEP: Duration = Duration::from_micros(2500);
const STEPS: (u128, u128) = (3, 27);

/// What a cell is fading from.
#[derive(Clone, Copy, PartialEq)]
pub enum FadeFrom {
    Mark(MarkKind),
    /// A generator has just opened one of its doors, or shut one.
    Carved,
    Walled,
}

#[derive(Clone, Copy)]
struct Fade {
    shown: MarkKind,
    origin: FadeFrom,
    left: u8,
    steps: u8,
    /// Tells this fade's events from those of one that it has replaced.
    serial: u8,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Event {
    due: Duration,
    cell: Cell,
    serial: u8,
    interval: Duration,
}

#[derive(Clone, Copy)]
pub struct FadeTiming {
    pub start: Duration,
    pub length: Duration,
    pub steps: u8,
}

impl FadeTiming {
    pub fn at_pace(start: Duration, pace: Duration) -> Self {
        let steps = (pace.as_nanos() / PACE_PER_STEP.as_nanos()).clamp(STEPS.0, STEPS.1);
        Self { start, length: MOMENT.max(pace), steps: steps as u8 }
    }

    /// Its steps fall together with those of every other on the same beat.
    pub fn on_the_beat(start: Duration, beat: Duration, steps: u8) -> Self {
        let late = Duration::from_nanos((start.as_nanos() % beat.as_nanos()) as u64);
        Self { start: start - late, length: beat * steps.into(), steps }
    }
}

pub struct Fades {
    cells: Vec<Fade>,
    events: BinaryHeap<Reverse<Event>>,
}

impl Fades {
    pub fn new(cells: usize) -> Self {
        let shown = MarkKind::Blank;
        let origin = FadeFrom::Carved;
        let still = Fade { shown, origin, left: 0, steps: 1, serial: 0 };
        Self { cells: vec![still; cells], events: BinaryHeap::new() }
    }

    /// What the cell is fading from, and how much of that is left.
    #[inline]
    pub fn of(&self, cell: Cell) -> Option<(FadeFrom, f32)> {
        let Fade { origin, left, steps, .. } = self.cells[cell.index()];
        (left > 0).then(|| (origin, f32::from(left) / f32::from(steps)))
    }

    /// That of its latest fade, which may be over.
    pub fn origin(&self, cell: Cell) -> FadeFrom {
        self.cells[cell.index()].origin
    }

    /// Notes a cell's new mark, which ends any fade, and returns the old one.
    pub fn relabel(&mut self, cell: Cell, kind: MarkKind) -> MarkKind {
        let fade = &mut self.cells[cell.index()];
        fade.left = 0;
        std::mem::replace(&mut fade.shown, kind)
    }

    pub fn start(
        &mut self,
        cell: Cell,
        origin: FadeFrom,
        FadeTiming { start, length, steps }: FadeTiming,
    ) {
        let fade = &mut self.cells[cell.index()];
        *fade = Fade { origin, left: steps, steps, serial: fade.serial.wrapping_add(1), ..*fade };
        let interval = length / steps.into();
        let event = Event { due: start + interval, cell, serial: fade.serial, interval };
        self.events.push(Reverse(event));
    }

    pub fn is_moving(&self) -> bool {
        !self.events.is_empty()
    }

    /// Takes one step that is due, and returns its cell.
    pub fn step(&mut self, now: Duration) -> Option<Cell> {
        while self.events.peek()?.0.due <= now {
            let Reverse(event) = self.events.pop()?;
            let cell = event.cell;
            let fade = &mut self.cells[event.cell.index()];
            if fade.serial == event.serial && fade.left > 0 {
                fade.left -= 1;
                let next = Event { due: event.due + event.interval, ..event };
                self.events.extend((fade.left > 0).then_some(Reverse(next)));
                return Some(cell);
            }
        }
        None
    }
}
