//! Keeps a slow server from falling far behind.
//!
//! A receipt is a message that we send to our own hidden window. The message comes back once the
//! server has drawn everything sent before it. Unlike a reply, a receipt is an event, so the event
//! loop can wait for it along with other events. Each receipt costs a wake-up, so several light
//! frames share one.

use anyhow::Result;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask, Window};

use super::Display;
use crate::paint::{Frame, Op};

/// A receipt is requested after this many frames, or after [`PIXELS_PER_RECEIPT`] if that is
/// sooner.
const FRAMES_PER_RECEIPT: u32 = 16;
/// The amount of drawing after which a receipt is requested, in pixels. Together with one more
/// frame, it fits in a half of the shared memory.
const PIXELS_PER_RECEIPT: usize = 3 << 16;
/// The cost of drawing a rectangle, in pixels, in addition to its area.
const RECTANGLE_WORK: usize = 128;

/// Drawing stops while this many receipts have not come back.
const MOST_PENDING: u32 = 2;

pub struct Receipts {
    pub mailbox: Window,
    frames: u32,
    work: usize,
    pending: u32,
}

impl Receipts {
    pub fn new(display: &Display) -> Result<Self> {
        let mailbox = display.hidden_window(EventMask::NO_EVENT)?;
        Ok(Self { mailbox, frames: 0, work: 0, pending: 0 })
    }

    pub fn server_keeps_up(&self) -> bool {
        self.pending < MOST_PENDING
    }

    /// Whether the only pending receipt was requested by the last frame, so reading it is not
    /// urgent.
    pub fn can_wait(&self) -> bool {
        self.frames == 0 && self.pending == 1
    }

    /// Counts a frame's work, and requests a receipt if it is time to. Returns whether it did.
    pub fn count_frame(&mut self, display: &Display, frame: &Frame) -> Result<bool> {
        let work = |op: &Op| match op {
            Op::Fill(_, rects) => {
                rects.iter().map(|rect| RECTANGLE_WORK + rect.size().area()).sum()
            }
            Op::Picture(picture) => picture.pixels().len(),
        };
        self.work += frame.ops.iter().map(work).sum::<usize>();
        self.frames += 1;
        if self.frames >= FRAMES_PER_RECEIPT || self.work >= PIXELS_PER_RECEIPT {
            let kind = display.atoms._MAZE_FRAME_DRAWN;
            let receipt = ClientMessageEvent::new(32, self.mailbox, kind, [0; 5]);
            display.conn.send_event(false, self.mailbox, EventMask::NO_EVENT, receipt)?;
            *self = Self { frames: 0, work: 0, pending: self.pending + 1, ..*self };
        }
        Ok(self.frames == 0)
    }

    pub fn receive(&mut self) {
        self.pending = self.pending.saturating_sub(1);
    }
}
