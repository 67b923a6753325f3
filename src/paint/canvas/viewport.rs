//! The surface on which a maze is drawn, and how much of it the maze may take.

use std::cmp::Reverse;
use std::ops::Deref;

use crate::geometry::{Bounds, Point, Rect, Size};
use crate::maze::Dimensions;
use crate::paint::{Gamut, Geometry, SMALLEST_LIT_CELL};

/// The margin around a maze of curves, in cells.
const MARGIN_CELLS: f32 = 0.8;
/// The least margin, as a share of the viewport's short side.
const MARGIN_SHARE: f32 = 0.022;
/// The short side of the screen for which sizes are stated.
const USUAL_HEIGHT: f32 = 1080.0;

/// The most rectangles that [`Viewport::largest_visible_rect`] keeps while it searches. Each void
/// could multiply their number by four.
const MOST_CANDIDATES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub size: Size,
    /// The user's HiDPI factor: 1 at 96 dots to the inch.
    pub density: f32,
    pub gamut: Gamut,
    /// The height, in pixels, of a strip below the viewport that is kept for something else.
    pub footer: i32,
    pub voids: Voids,
}

/// The parts of a surface that no monitor shows. They are kept in an array, so that a viewport is
/// `Copy`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Voids {
    areas: [Rect; Self::MOST],
    count: usize,
}

impl Voids {
    /// Enough for a dozen monitors. If there are more voids, the smallest are ignored, and the maze
    /// is drawn there although no monitor shows it.
    const MOST: usize = 32;

    pub fn new(mut areas: Vec<Rect>) -> Self {
        areas.sort_by_key(|area| Reverse(area.size().area()));
        let mut voids = Self { count: areas.len().min(Self::MOST), ..Self::default() };
        voids.areas[..voids.count].copy_from_slice(&areas[..voids.count]);
        voids
    }
}

impl Deref for Voids {
    type Target = [Rect];

    fn deref(&self) -> &[Rect] {
        &self.areas[..self.count]
    }
}

impl Viewport {
    pub fn new(size: Size, density: f32) -> Self {
        Self { size, density, gamut: Gamut::Full, footer: 0, voids: Voids::default() }
    }

    /// The viewport together with its footer.
    pub fn window(&self) -> Rect {
        Rect::new(0, 0, self.size.width, self.size.height + self.footer)
    }

    /// Whether a pixel lies at least this far from every void.
    pub fn is_clear(&self, pixel: Point, margin: f32) -> bool {
        self.voids.iter().all(|void| !void.bounds().grown(margin).meets(Bounds::at(pixel)))
    }

    /// The largest rectangle that has no void in it.
    pub fn largest_visible_rect(&self) -> Rect {
        let without = |parts: Vec<Rect>, void: &Rect| {
            let beside = |part: Rect| match part.clip(*void) {
                None => vec![part],
                Some(cut) => vec![
                    Rect { right: cut.left, ..part },
                    Rect { left: cut.right, ..part },
                    Rect { bottom: cut.top, ..part },
                    Rect { top: cut.bottom, ..part },
                ],
            };
            let mut parts = Vec::from_iter(parts.into_iter().flat_map(beside));
            parts.sort_by_key(|part| Reverse(part.size().area()));
            parts.truncate(MOST_CANDIDATES);
            parts
        };
        Some(self.voids.iter().fold(vec![self.size.rect()], without)[0])
            .filter(|part| !part.is_empty())
            .unwrap_or(self.size.rect())
    }

    /// How much larger than at 1080p things should be.
    pub fn scale(&self) -> f32 {
        (self.size.short_side() as f32 / USUAL_HEIGHT).max(self.density).max(1.0)
    }

    /// The room for a maze of curves, whose light and gates need a margin.
    pub fn within_margin(&self, cell: f32) -> Point {
        let short = self.size.short_side() as f32;
        let margin = (MARGIN_CELLS * cell).max(MARGIN_SHARE * short).min(short / 4.0);
        self.size.extent() - Point::both(2.0 * margin)
    }

    /// The largest cell size in pixels, up to `largest`, at which a maze of curves fits.
    pub fn cell_for(&self, extent: Point, largest: f32) -> f32 {
        let fitting = |room: Point| (room.x / extent.x).min(room.y / extent.y);
        let cell =
            fitting(self.within_margin(fitting(self.size.extent()).min(largest))).min(largest);
        if cell >= 2.0 * SMALLEST_LIT_CELL { cell.floor() } else { cell }
    }

    /// The geometry for flat squares of this size, or of the nearest size that works.
    pub fn flat_geometry(&self, cell: i32) -> Geometry {
        let mut cell = Geometry::fitting(Dimensions::new(1, 1), self.size, cell).cell;
        while Geometry::filling(self.size, cell).dimensions.cells() > Dimensions::MAX_CELLS {
            cell += 1;
        }
        Geometry::filling(self.size, cell)
    }

    /// The picture size, margin included, for a maze of curves that does not have to fit a screen.
    pub fn page_for(extent: Point, cell: f32) -> Size {
        let size = (extent + Point::both(2.0 * MARGIN_CELLS)) * cell;
        Size::new(size.x as i32, size.y as i32)
    }
}
