//! Keeps a slow server from falling far behind.
//!
//! A receipt is a message that we send to our own hidden window. The message comes back once the
//! server has drawn everything sent before it. Unlike a reply, a receipt is an event, so the event
//! loop can wait for it along with other events. Each receipt costs a wake-up, so several light
//! frames share one.

use anyhow::Result;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask, Window};

use super::{Display, SharedPicture};
use crate::paint::{Frame, Op};

/// A receipt is requested after this many frames, or after [`PIXELS_PER_RECEIPT`] if that is
/// sooner.
const FRAMES_PER_RECEIPT: u32 = 16;
/// The amount of drawing after which a receipt is requested, in pixels.
const PIXELS_PER_RECEIPT: usize = 3 << 16;
/// The cost of drawing a rectangle, in pixels, in addition to its area.
const RECTANGLE_WORK: usize = 128;

/// Drawing stops while this many receipts have not come back.
const MOST_PENDING: u64 = 2;

/// The number of a receipt. The first is 1.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct Receipt(u64);

pub struct Receipts {
    pub mailbox: Window,
    frames: u32,
    work: usize,
    last_requested: Receipt,
    last_returned: Receipt,
}

impl Receipts {
    pub fn new(display: &Display) -> Result<Self> {
        let mailbox = display.hidden_window(EventMask::NO_EVENT)?;
        let none = Receipt::default();
        Ok(Self { mailbox, frames: 0, work: 0, last_requested: none, last_returned: none })
    }

    /// The receipt that will be requested next. It covers everything that is sent until then.
    pub fn next(&self) -> Receipt {
        Receipt(self.last_requested.0 + 1)
    }

    pub fn has_returned(&self, receipt: Receipt) -> bool {
        receipt <= self.last_returned
    }

    fn pending(&self) -> u64 {
        self.last_requested.0 - self.last_returned.0
    }

    pub fn server_keeps_up(&self) -> bool {
        self.pending() < MOST_PENDING
    }

    /// Whether the only pending receipt was requested by the last frame, so reading it is not
    /// urgent.
    pub fn can_wait(&self) -> bool {
        self.frames == 0 && self.pending() == 1
    }

    /// Counts the work of some shared pictures and a frame, and requests a receipt if it is time to.
    pub fn count_frame(
        &mut self,
        display: &Display,
        pictures: &[SharedPicture],
        frame: &Frame,
    ) -> Result<()> {
        let work = |op: &Op| match op {
            Op::Fill(_, rects) => {
                rects.iter().map(|rect| RECTANGLE_WORK + rect.size().area()).sum()
            }
            Op::Picture(picture) => picture.pixels().len(),
        };
        self.work += frame.ops.iter().map(work).sum::<usize>();
        self.work += pictures.iter().map(|it| it.bounds.size().area()).sum::<usize>();
        self.frames += 1;
        if self.frames >= FRAMES_PER_RECEIPT || self.work >= PIXELS_PER_RECEIPT {
            let kind = display.atoms._MAZE_FRAME_DRAWN;
            let receipt = ClientMessageEvent::new(32, self.mailbox, kind, [0; 5]);
            display.conn.send_event(false, self.mailbox, EventMask::NO_EVENT, receipt)?;
            *self = Self { frames: 0, work: 0, last_requested: self.next(), ..*self };
        }
        Ok(())
    }

    pub fn receive(&mut self) {
        if self.pending() > 0 {
            self.last_returned.0 += 1;
        }
    }
}
