//! A surface's two buffers, in a file in memory that is read and written, never mapped.
//!
//! No third copy of the picture is kept. The parts that a frame touches are read from whichever
//! buffer is up to date, drawn on, and written to the one that the compositor is not using.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::fs::{MemfdFlags, memfd_create};
use wayland_client::protocol::wl_buffer::WlBuffer;
use wayland_client::protocol::wl_shm::{Format, WlShm};
use wayland_client::protocol::wl_surface::WlSurface;

use super::state::on_event;
use super::{Queue, State};
use crate::geometry::{Rect, Size};
use crate::paint::{Frame, Raster};

const ROWS_AT_ONCE: usize = 24;

/// Up to this width, a call for each row is cheaper than one that copies whole rows.
const NARROW: i32 = 256;

/// Beyond this many rectangles, damage is told as one for each band of rows.
const MOST_RECTS: usize = 48;
const BAND: i32 = 32;

/// Whether the compositor is using a buffer.
type Busy = Arc<AtomicBool>;

pub struct Buffers {
    pub size: Size,
    file: File,
    buffers: [(WlBuffer, Busy); 2],
    /// The one that is drawn in.
    back: usize,
    /// For each row, the part in which it is older than the other.
    missed: Vec<Option<Rect>>,
    /// What has been drawn since it was last shown.
    damage: Vec<Rect>,
    rows: Raster,
}

impl Buffers {
    pub fn new(shm: &WlShm, size: Size, format: Format, queue: &Queue) -> io::Result<Self> {
        let file = File::from(memfd_create("maze", MemfdFlags::CLOEXEC)?);
        let both = i32::try_from(2 * 4 * size.area()).map_err(|_| io::ErrorKind::FileTooLarge)?;
        file.set_len(both as u64)?;
        let pool = shm.create_pool(file.as_fd(), both, queue, ());
        let buffers = [0, both / 2].map(|offset| {
            let Size { width, height } = size;
            let busy = Busy::default();
            let buffer =
                pool.create_buffer(offset, width, height, 4 * width, format, queue, busy.clone());
            (buffer, busy)
        });
        pool.destroy();
        let missed = vec![None; size.height as usize];
        let rows = Raster::unpainted(Rect::default());
        Ok(Self { size, file, buffers, back: 0, missed, damage: Vec::new(), rows })
    }

    pub fn is_free(&self) -> bool {
        !self.buffers[self.back].1.load(Ordering::Relaxed)
    }

    pub fn has_news(&self) -> bool {
        !self.damage.is_empty()
    }

    pub fn draw(&mut self, frame: &Frame) -> io::Result<()> {
        let source = if self.has_news() { self.back } else { 1 - self.back };
        for area in frame.areas().filter_map(|area| area.clip(self.size.rect())) {
            mark(&mut self.missed, area);
            self.damage.push(area);
        }
        let mut top = 0;
        while let Some(skipped) = self.missed[top..].iter().position(Option::is_some) {
            top += skipped;
            let rows = self.missed[top..].iter_mut().take(ROWS_AT_ONCE).map_while(Option::take);
            let area = rows.reduce(Rect::span).unwrap_or_default();
            self.redraw(area, source, frame)?;
        }
        if self.damage.len() > MOST_RECTS {
            self.damage = in_bands(&self.damage, self.size);
        }
        Ok(())
    }

    /// Copies an area from `source` to the back buffer, and draws the frame on it on the way.
    fn redraw(&mut self, area: Rect, source: usize, frame: &Frame) -> io::Result<()> {
        let size = self.size;
        let is_narrow = area.width() <= NARROW;
        let area = if is_narrow { area } else { Rect { left: 0, right: size.width, ..area } };
        let piece = 4 * if is_narrow { area.width() as usize } else { area.size().area() };
        let offset = |buffer: usize, row: i32| {
            4 * (buffer * size.area() + (row * size.width + area.left) as usize) as u64
        };
        for (bytes, row) in self.rows.refill(area).chunks_mut(piece).zip(area.top..) {
            self.file.read_exact_at(bytes, offset(source, row))?;
        }
        self.rows.draw(frame);
        for (bytes, row) in self.rows.pixels().as_flattened().chunks(piece).zip(area.top..) {
            self.file.write_all_at(bytes, offset(self.back, row))?;
        }
        Ok(())
    }

    /// Hands the drawn buffer to the surface, and turns to the other.
    pub fn attach(&mut self, surface: &WlSurface) {
        let (buffer, busy) = &self.buffers[self.back];
        surface.attach(Some(buffer), 0, 0);
        busy.store(true, Ordering::Relaxed);
        for area in self.damage.drain(..) {
            surface.damage_buffer(area.left, area.top, area.width(), area.height());
            mark(&mut self.missed, area);
        }
        self.back = 1 - self.back;
    }
}

fn mark(missed: &mut [Option<Rect>], area: Rect) {
    for top in area.top..area.bottom {
        let row = &mut missed[top as usize];
        let part = Rect { top, bottom: top + 1, ..area };
        *row = Some(row.map_or(part, |old| old.span(part)));
    }
}

fn in_bands(areas: &[Rect], size: Size) -> Vec<Rect> {
    let mut bands = vec![None; (size.height / BAND + 1) as usize];
    for &area in areas {
        for band in area.top / BAND..=(area.bottom - 1) / BAND {
            let part = area.clip(Rect::new(0, band * BAND, size.width, BAND));
            bands[band as usize] = part.into_iter().chain(bands[band as usize]).reduce(Rect::span);
        }
    }
    bands.into_iter().flatten().collect()
}

impl Drop for Buffers {
    fn drop(&mut self) {
        self.buffers.iter().for_each(|(buffer, _)| buffer.destroy());
    }
}

on_event!(WlBuffer, Busy, |_, _, _, busy| {
    // Its release is all that a buffer tells of.
    busy.store(false, Ordering::Relaxed);
});
