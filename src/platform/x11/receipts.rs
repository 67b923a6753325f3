//! Keeps a slow server from falling far behind.
//!
//! A message to a hidden window comes back once the server has drawn all that went before. Unlike
//! a reply, it can be waited for along with everything else. Each costs a wake-up, so light frames
//! share one.

use anyhow::Result;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask, Window};

use super::Display;
use crate::paint::{Frame, Op};

/// A receipt is asked for after this many frames, or this much work if that comes first.
const FRAMES: u32 = 16;
/// In pixels. A rectangle counts for some besides its own.
const WORK: usize = 1 << 19;
const RECTANGLE_WORK: usize = 128;

/// Drawing stops while this many receipts are due.
const MOST_DUE: u32 = 2;

pub struct Receipts {
    pub mailbox: Window,
    frames: u32,
    work: usize,
    due: u32,
}

impl Receipts {
    pub fn new(display: &Display) -> Result<Self> {
        let mailbox = display.hidden_window(EventMask::NO_EVENT)?;
        Ok(Self { mailbox, frames: 0, work: 0, due: 0 })
    }

    pub fn server_keeps_up(&self) -> bool {
        self.due < MOST_DUE
    }

    /// Whether the last frame asked for one that nothing waits for.
    pub fn can_wait(&self) -> bool {
        self.frames == 0 && self.due == 1
    }

    /// Whether it has asked for one.
    pub fn count(&mut self, display: &Display, frame: &Frame) -> Result<bool> {
        let work = |op: &Op| match op {
            Op::Fill(_, rects) => {
                rects.iter().map(|rect| RECTANGLE_WORK + rect.size().area()).sum()
            }
            Op::Picture(picture) => picture.pixels().len(),
        };
        self.work += frame.ops.iter().map(work).sum::<usize>();
        self.frames += 1;
        if self.frames >= FRAMES || self.work >= WORK {
            let kind = display.atoms._MAZE_FRAME_DRAWN;
            let receipt = ClientMessageEvent::new(32, self.mailbox, kind, [0; 5]);
            display.conn.send_event(false, self.mailbox, EventMask::NO_EVENT, receipt)?;
            *self = Self { frames: 0, work: 0, due: self.due + 1, ..*self };
        }
        Ok(self.frames == 0)
    }

    pub fn receive(&mut self) {
        self.due = self.due.saturating_sub(1);
    }
}
