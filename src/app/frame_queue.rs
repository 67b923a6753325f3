//! Frames that have been painted before their time.
//!
//! A processor's caches go cold while it sleeps between two frames, and filling them again costs more than
//! painting a small frame. So a show paints several frames in one go, and they wait here.

use std::collections::VecDeque;
use std::time::Duration;

/// How far ahead of the clock a show may paint. The picture jumps by up to this much when the user interrupts it.
const MOST_TIME_AHEAD: Duration = Duration::from_millis(120);

/// After an interruption, no frame is painted ahead for this long. While a window is dragged over the show,
/// the picture would otherwise jump again and again.
const TIME_WITHOUT_PAINTING_AHEAD: Duration = Duration::from_secs(1);

/// The frames that are waiting to be presented, each with the time at which it is due. Times are read from
/// the show's stopwatch.
pub struct FrameQueue<T> {
    frames: VecDeque<(Duration, T)>,
    /// The time of the latest frame that was painted ahead. The show must never be given an earlier time.
    painted_until: Duration,
    /// Frames are painted ahead only from this time on.
    paints_ahead_from: Duration,
}

impl<T> FrameQueue<T> {
    pub fn new() -> Self {
        Self {
            frames: VecDeque::new(),
            painted_until: Duration::ZERO,
            paints_ahead_from: Duration::ZERO,
        }
    }

    /// The time that the show has reached when the clock shows `now`.
    pub fn show_time(&self, now: Duration) -> Duration {
        now.max(self.painted_until)
    }

    /// Whether the frame for `time` may be painted already.
    pub fn may_paint(&self, time: Duration, now: Duration) -> bool {
        self.paints_ahead_from <= now && time <= now + MOST_TIME_AHEAD
    }

    pub fn push(&mut self, time: Duration, frame: T) {
        self.painted_until = time;
        self.frames.push_back((time, frame));
    }

    /// The time of the first frame that is waiting.
    pub fn next_time(&self) -> Option<Duration> {
        self.frames.front().map(|&(time, _)| time)
    }

    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    /// Removes the frames that are due.
    pub fn take_due(&mut self, now: Duration) -> impl Iterator<Item = T> {
        let count = self.frames.partition_point(|&(time, _)| time <= now);
        self.frames.drain(..count).map(|(_, frame)| frame)
    }

    /// Makes every frame due at once, so that the answer to an event does not have to wait behind them.
    pub fn interrupt(&mut self, now: Duration) {
        self.frames.iter_mut().for_each(|(time, _)| *time = now);
        self.paints_ahead_from = now + TIME_WITHOUT_PAINTING_AHEAD;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    /// A queue with frames for 20, 40 and 60 ms. Each frame is just the number of its time.
    fn three_frames() -> FrameQueue<u64> {
        let mut queue = FrameQueue::new();
        for time in [20, 40, 60] {
            queue.push(ms(time), time);
        }
        queue
    }

    #[test]
    fn no_frame_comes_early_and_late_frames_come_together_in_order() {
        let mut queue = three_frames();
        assert!(Vec::from_iter(queue.take_due(ms(19))).is_empty());
        assert_eq!(Vec::from_iter(queue.take_due(ms(20))), [20]);
        assert_eq!(queue.next_time(), Some(ms(40)));
        assert_eq!(Vec::from_iter(queue.take_due(ms(90))), [40, 60]);
        assert!(queue.is_empty());
    }

    #[test]
    fn an_interruption_loses_no_frame_and_does_not_turn_time_back() {
        let mut queue = three_frames();
        assert!(queue.may_paint(ms(80), ms(5)) && !queue.may_paint(ms(500), ms(5)));
        queue.interrupt(ms(5));
        assert_eq!(Vec::from_iter(queue.take_due(ms(5))), [20, 40, 60]);
        assert_eq!([ms(5), ms(70)].map(|now| queue.show_time(now)), [ms(60), ms(70)]);
        assert!(!queue.may_paint(ms(80), ms(70)) && queue.may_paint(ms(2010), ms(2000)));
    }
}
