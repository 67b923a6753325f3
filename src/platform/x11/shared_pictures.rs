//! Hands pictures to a server on this machine through shared memory (MIT-SHM), which saves copying
//! each into the socket and out again.
//!
//! The memory has two halves. One half is filled until a receipt is requested (see `receipts.rs`),
//! and can be used again once that receipt comes back.

use std::ops::Range;
use std::os::fd::AsFd;

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::protocol::shm::{self, ConnectionExt, Seg};

use super::Display;
use crate::paint::Pixel;
use crate::platform::shared_memory::SharedMemory;

/// The size of each half, in pixels. A picture that does not fit is sent through the socket.
const HALF: usize = 1 << 19;

pub struct SharedPictures {
    memory: SharedMemory,
    segment: Seg,
    /// What is left of the half that is being filled.
    free: Range<usize>,
}

impl SharedPictures {
    /// `None` where the server cannot be given memory, as when it is on another machine.
    pub fn attach(display: &Display) -> Result<Option<Self>> {
        let conn = &display.conn;
        if !conn.stream().passes_files() || !display.has_extension(shm::X11_EXTENSION_NAME)? {
            return Ok(None);
        }
        let Ok(memory) = SharedMemory::new(2 * HALF) else { return Ok(None) };
        let segment = conn.generate_id()?;
        let file = memory.as_fd().try_clone_to_owned()?;
        let answer = conn.shm_attach_fd(segment, file, true)?.check();
        Ok(answer.ok().map(|()| Self { memory, segment, free: 0..HALF }))
    }

    /// Copies pixels into the shared memory, and returns their segment and byte offset. Returns
    /// `None` if they do not fit.
    pub fn store(&mut self, pixels: &[Pixel]) -> Option<(Seg, u32)> {
        let start = self.free.start;
        self.memory.pixels()[self.free.clone()].get_mut(..pixels.len())?.copy_from_slice(pixels);
        self.free.start += pixels.len();
        Some((self.segment, (start * size_of::<Pixel>()) as u32))
    }

    pub fn switch_halves(&mut self) {
        self.free = if self.free.end == HALF { HALF..2 * HALF } else { 0..HALF };
    }
}
