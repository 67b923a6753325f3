//! A surface's two buffers, in shared memory.
//!
//! Frames are drawn directly into the buffer that has the latest picture. Only if the compositor is
//! still using that buffer is the spare buffer brought up to date and used instead.

use std::io;
use std::os::fd::AsFd;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use wayland_client::protocol::wl_buffer::WlBuffer;
use wayland_client::protocol::wl_shm::{Format, WlShm};
use wayland_client::protocol::wl_surface::WlSurface;

use super::state::on_event;
use super::{Queue, WaylandState};
use crate::geometry::{Rect, Size};
use crate::paint::{DamageTracker, Frame, Raster};
use crate::platform::shared_memory::SharedMemory;

/// With more damage rectangles than this, they are merged into one for each band of rows.
const MOST_RECTS: usize = 48;
/// The height of a band, in pixels.
const BAND: i32 = 32;

/// Whether the compositor is using a buffer.
type Busy = Arc<AtomicBool>;

struct Buffer {
    proxy: WlBuffer,
    busy: Busy,
    memory: SharedMemory,
}

impl Buffer {
    fn new(shm: &WlShm, size: Size, format: Format, queue: &Queue) -> io::Result<Self> {
        let Size { width, height } = size;
        let bytes = i32::try_from(4 * size.area()).map_err(|_| io::ErrorKind::FileTooLarge)?;
        let memory = SharedMemory::new(size.area())?;
        let pool = shm.create_pool(memory.as_fd(), bytes, queue, ());
        let busy = Busy::default();
        let proxy = pool.create_buffer(0, width, height, 4 * width, format, queue, busy.clone());
        pool.destroy();
        Ok(Self { proxy, busy, memory })
    }

    fn is_busy(&self) -> bool {
        self.busy.load(Ordering::Relaxed)
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.proxy.destroy();
    }
}

pub struct Buffers {
    pub size: Size,
    latest: Buffer,
    spare: Buffer,
    /// The areas in which the two buffers differ.
    differences: DamageTracker,
    /// The areas drawn since a buffer was last attached to the surface.
    damage: Vec<Rect>,
}

impl Buffers {
    pub fn new(shm: &WlShm, size: Size, format: Format, queue: &Queue) -> io::Result<Self> {
        Ok(Self {
            size,
            latest: Buffer::new(shm, size, format, queue)?,
            spare: Buffer::new(shm, size, format, queue)?,
            differences: DamageTracker::new(size.rect()),
            damage: Vec::new(),
        })
    }

    pub fn is_free(&self) -> bool {
        !self.latest.is_busy() || !self.spare.is_busy()
    }

    pub fn has_damage(&self) -> bool {
        !self.damage.is_empty()
    }

    pub fn draw(&mut self, frame: &Frame) {
        let whole = self.size.rect();
        if self.latest.is_busy() {
            self.switch_to_spare();
        }
        Raster::over(whole, self.latest.memory.pixels()).draw(frame);
        for area in frame.areas().filter_map(|area| area.clip(whole)) {
            self.differences.add(area);
            self.damage.push(area);
        }
        if self.damage.len() > MOST_RECTS {
            self.damage = in_bands(&self.damage, self.size);
        }
    }

    fn switch_to_spare(&mut self) {
        let whole = self.size.rect();
        let latest = Raster::over(whole, self.latest.memory.pixels());
        let mut spare = Raster::over(whole, self.spare.memory.pixels());
        let tiles = std::iter::from_fn(|| self.differences.pop());
        tiles.filter_map(|tile| tile.clip(whole)).for_each(|area| spare.copy(&latest, area));
        std::mem::swap(&mut self.latest, &mut self.spare);
    }

    /// Hands the latest picture to the surface.
    pub fn attach(&mut self, surface: &WlSurface) {
        surface.attach(Some(&self.latest.proxy), 0, 0);
        self.latest.busy.store(true, Ordering::Relaxed);
        for area in self.damage.drain(..) {
            surface.damage_buffer(area.left, area.top, area.width(), area.height());
        }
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

on_event!(WlBuffer, Busy, |_, _, _, busy| {
    // `release` is the only event that a buffer has.
    busy.store(false, Ordering::Relaxed);
});
