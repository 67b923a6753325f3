//! Hands pictures to a server on this machine through shared memory (MIT-SHM), which saves copying
//! each into the socket and out again.
//!
//! The memory has two halves. One half is filled until a receipt is requested (see `receipts.rs`),
//! and can be used again once that receipt comes back.

use std::io::IoSlice;
use std::ops::Range;
use std::os::fd::AsFd;

use anyhow::Result;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::shm::{self, ConnectionExt, PutImageRequest, Seg};
use x11rb::protocol::xproto::{Gcontext, ImageFormat, Rectangle, Window};

use super::Display;
use crate::paint::Pixel;
use crate::platform::shared_memory::SharedMemory;

/// The size of each half, in pixels. A picture that does not fit is sent through the socket.
const HALF: usize = 1 << 19;

/// Where a picture is drawn.
#[derive(Clone, Copy)]
pub struct Destination {
    pub window: Window,
    pub gc: Gcontext,
    pub depth: u8,
    pub area: Rectangle,
}

pub struct SharedPictures {
    memory: SharedMemory,
    segment: Seg,
    /// The extension's opcode. x11rb would look it up by name for each picture.
    opcode: u8,
    /// What is left of the half that is being filled.
    free: Range<usize>,
}

impl SharedPictures {
    /// `None` where the server cannot be given memory, as when it is on another machine.
    pub fn attach(display: &Display) -> Result<Option<Self>> {
        let conn = &display.conn;
        let extension = conn.extension_information(shm::X11_EXTENSION_NAME)?;
        let (Some(extension), true) = (extension, conn.stream().passes_files()) else {
            return Ok(None);
        };
        let Ok(memory) = SharedMemory::new(2 * HALF) else { return Ok(None) };
        let segment = conn.generate_id()?;
        let file = memory.as_fd().try_clone_to_owned()?;
        let answer = conn.shm_attach_fd(segment, file, true)?.check();
        Ok(answer.ok().map(|()| Self {
            memory,
            segment,
            opcode: extension.major_opcode,
            free: 0..HALF,
        }))
    }

    /// Draws pixels that are in the server's own format. Returns false if they do not fit into the memory.
    pub fn put(&mut self, display: &Display, pixels: &[Pixel], to: Destination) -> Result<bool> {
        let start = self.free.start;
        let Some(place) = self.memory.pixels()[self.free.clone()].get_mut(..pixels.len()) else {
            return Ok(false);
        };
        place.copy_from_slice(pixels);
        self.free.start += pixels.len();
        let Destination { window, gc, depth, area: Rectangle { x, y, width, height } } = to;
        let request = PutImageRequest {
            drawable: window,
            gc,
            total_width: width,
            total_height: height,
            src_x: 0,
            src_y: 0,
            src_width: width,
            src_height: height,
            dst_x: x,
            dst_y: y,
            depth,
            format: ImageFormat::Z_PIXMAP.into(),
            send_event: false,
            shmseg: self.segment,
            offset: (start * size_of::<Pixel>()) as u32,
        };
        let ([bytes], files) = request.serialize(self.opcode);
        display.conn.send_request_without_reply(&[IoSlice::new(&bytes)], files)?;
        Ok(true)
    }

    pub fn switch_halves(&mut self) {
        self.free = if self.free.end == HALF { HALF..2 * HALF } else { 0..HALF };
    }
}
