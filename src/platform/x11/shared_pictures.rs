//! Hands pictures to a server on this machine through shared memory (MIT-SHM), which saves copying
//! each into the socket and out again.
//!
//! The memory is divided into blocks, which are filled one at a time. A block can be filled again when all its
//! pictures have been sent, and a receipt shows that the server has drawn them (see `receipts.rs`).

use std::cell::Cell;
use std::io::IoSlice;
use std::ops::Range;
use std::os::fd::AsFd;
use std::rc::Rc;

use anyhow::Result;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::shm::{self, ConnectionExt, PutImageRequest, Seg};
use x11rb::protocol::xproto::{Gcontext, ImageFormat, Rectangle, Window};

use super::Display;
use super::receipts::{Receipt, Receipts};
use crate::geometry::Rect;
use crate::paint::{Op, Pixel};
use crate::platform::shared_memory::SharedMemory;

/// The size of a block, in pixels. A larger picture is sent through the socket.
const BLOCK_SIZE: usize = 1 << 16;
const BLOCK_COUNT: usize = 16;

/// Where a picture is drawn.
#[derive(Clone, Copy)]
pub struct Destination {
    pub window: Window,
    pub gc: Gcontext,
    pub depth: u8,
    pub area: Rectangle,
}

struct Block {
    segment: Seg,
    /// The extension's opcode. x11rb would look it up by name for each picture.
    opcode: u8,
    /// The server may read the block until this receipt has come back.
    needed_until: Cell<Receipt>,
}

/// A picture in the shared memory. Its pixels stay there for as long as this value exists.
pub struct SharedPicture {
    pub bounds: Rect,
    /// The index of its first pixel in the memory.
    start: usize,
    block: Rc<Block>,
}

pub struct SharedPictures {
    memory: SharedMemory,
    blocks: [Rc<Block>; BLOCK_COUNT],
    /// What is left of the block that is being filled.
    free: Range<usize>,
}

impl SharedPictures {
    /// `None` where the server cannot be given memory, as when it is on another machine.
    pub fn attach(display: &Display) -> Result<Option<Self>> {
        let conn = &display.conn;
        if !conn.stream().passes_files() {
            return Ok(None);
        }
        let Some(extension) = conn.extension_information(shm::X11_EXTENSION_NAME)? else {
            return Ok(None);
        };
        let Ok(memory) = SharedMemory::new(BLOCK_COUNT * BLOCK_SIZE) else { return Ok(None) };
        let segment = conn.generate_id()?;
        let file = memory.as_fd().try_clone_to_owned()?;
        if conn.shm_attach_fd(segment, file, true)?.check().is_err() {
            return Ok(None);
        }
        let opcode = extension.major_opcode;
        let block = |_| Rc::new(Block { segment, opcode, needed_until: Cell::default() });
        Ok(Some(Self { memory, blocks: std::array::from_fn(block), free: 0..0 }))
    }

    /// Copies an operation's picture into the memory. Returns `None` for a fill, and if there is no room.
    pub fn store(&mut self, op: &Op, receipts: &Receipts) -> Option<SharedPicture> {
        let Op::Picture(picture) = op else { return None };
        let pixels = picture.pixels();
        if pixels.is_empty() || pixels.len() > BLOCK_SIZE {
            return None;
        }
        if pixels.len() > self.free.len() {
            // Each picture that has not been sent yet holds another reference to its block.
            let is_free = |block: &Rc<Block>| {
                Rc::strong_count(block) == 1 && receipts.has_returned(block.needed_until.get())
            };
            // The first free block is taken, so that a quiet show touches little of the memory.
            let first = self.blocks.iter().position(is_free)? * BLOCK_SIZE;
            self.free = first..first + BLOCK_SIZE;
        }
        let start = self.free.start;
        self.free.start += pixels.len();
        self.memory.pixels()[start..self.free.start].copy_from_slice(pixels);
        let block = Rc::clone(&self.blocks[start / BLOCK_SIZE]);
        Some(SharedPicture { bounds: picture.bounds(), start, block })
    }
}

impl SharedPicture {
    /// Asks the server to draw the picture.
    pub fn put(&self, display: &Display, to: Destination, receipts: &Receipts) -> Result<()> {
        self.block.needed_until.set(receipts.next());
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
            shmseg: self.block.segment,
            offset: (self.start * size_of::<Pixel>()) as u32,
        };
        let ([bytes], files) = request.serialize(self.block.opcode);
        display.conn.send_request_without_reply(&[IoSlice::new(&bytes)], files)?;
        Ok(())
    }
}
