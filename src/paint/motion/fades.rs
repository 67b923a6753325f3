//! Fades each cell from its old appearance to its new appearance.
//!
//! A fade goes in steps, and a cell is repainted only at each of them. The faster the changes come,
//! the fewer the steps, so a frame costs about the same at any pace.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use crate::maze::{Cell, MarkKind};

const SHORTEST_FADE: Duration = Duration::from_millis(450);
/// A fade gets one step for each multiple of this time in the scene's pace.
const PACE_PER_STEP: Duration = Duration::from_micros(2500);
/// The fewest and the most steps in a fade.
const STEPS: (u128, u128) = (3, 27);

/// What a cell is fading from.
#[derive(Clone, Copy, PartialEq)]
pub enum FadeFrom {
    Mark(MarkKind),
    /// A generator has just opened one of the cell's doors.
    Carved,
    /// A generator has just shut one of the cell's doors.
    Walled,
}

#[derive(Clone, Copy)]
struct Fade {
    shown: MarkKind,
    origin: FadeFrom,
    left: u8,
    steps: u8,
    /// Distinguishes this fade's queued steps from the steps of a fade that it replaced.
    serial: u8,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FadeStep {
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
        Self { start, length: SHORTEST_FADE.max(pace), steps: steps as u8 }
    }

    /// A timing whose steps coincide with the steps of every other fade on the same beat.
    pub fn on_the_beat(start: Duration, beat: Duration, steps: u8) -> Self {
        let late = Duration::from_nanos((start.as_nanos() % beat.as_nanos()) as u64);
        Self { start: start - late, length: beat * steps.into(), steps }
    }
}

pub struct Fades {
    cells: Vec<Fade>,
    queue: BinaryHeap<Reverse<FadeStep>>,
}

impl Fades {
    pub fn new(cells: usize) -> Self {
        let shown = MarkKind::Blank;
        let origin = FadeFrom::Carved;
        let still = Fade { shown, origin, left: 0, steps: 1, serial: 0 };
        Self { cells: vec![still; cells], queue: BinaryHeap::new() }
    }

    /// What the cell is fading from, and the share of the fade that is left.
    #[inline]
    pub fn of(&self, cell: Cell) -> Option<(FadeFrom, f32)> {
        let Fade { origin, left, steps, .. } = self.cells[cell.index()];
        (left > 0).then(|| (origin, f32::from(left) / f32::from(steps)))
    }

    /// What the cell's latest fade started from, even if that fade is over.
    pub fn origin(&self, cell: Cell) -> FadeFrom {
        self.cells[cell.index()].origin
    }

    /// Records a cell's new mark and ends any fade. Returns the old mark.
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
        let step = FadeStep { due: start + interval, cell, serial: fade.serial, interval };
        self.queue.push(Reverse(step));
    }

    pub fn is_moving(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Finds a fade that has had a step waiting since `due`, moves it on to `now`, and returns its
    /// cell.
    pub fn step(&mut self, due: Duration, now: Duration) -> Option<Cell> {
        while self.queue.peek()?.0.due <= due {
            let Reverse(step) = self.queue.pop()?;
            let cell = step.cell;
            let fade = &mut self.cells[step.cell.index()];
            if fade.serial == step.serial && fade.left > 0 {
                let mut next = step;
                while fade.left > 0 && next.due <= now {
                    fade.left -= 1;
                    next.due += next.interval;
                }
                if fade.left > 0 {
                    self.queue.push(Reverse(next));
                }
                return Some(cell);
            }
        }
        None
    }
}
