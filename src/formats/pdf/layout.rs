//! Where things go on a page, in points from its bottom left corner.

use crate::geometry::{Bounds, Point};
use crate::maze::Dimensions;
use crate::paint::{Photo, ROOM_FOR_MARKS};

const MARGIN: f32 = 40.0;
/// The room for a heading, for a page's number, for a maze's number, and between mazes.
const HEAD: f32 = 26.0;
const FOOT: f32 = 14.0;
const LABEL: f32 = 16.0;
const GAP: f32 = 14.0;

/// A cell in which a pencil has room: 6 mm.
const PENCIL_CELL: f32 = 17.0;
/// A photograph needs finer ones, which a sharp pencil can still follow: 3 mm.
const PHOTO_CELL: f32 = 8.51;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

impl Paper {
    pub fn size(self) -> Point {
        match self {
            Self::A4 => Point::new(595.276, 841.89),
            Self::Letter => Point::new(612.0, 792.0),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PageLayout {
    pub paper: Paper,
    pub per_page: u32,
    pub is_landscape: bool,
    /// Whether the mazes are fine ones, whose solutions need as much room as they do.
    pub has_photos: bool,
}

impl Default for PageLayout {
    fn default() -> Self {
        Self { paper: Paper::A4, per_page: 1, is_landscape: false, has_photos: false }
    }
}

/// The room for one maze, under its number.
pub struct Slot(Bounds);

impl Slot {
    /// The scale at which a figure fits, and its bottom left corner then.
    pub fn fit(&self, size: Point) -> (f32, Point) {
        let Bounds { min, max } = self.0;
        let scale = ((max.x - min.x) / size.x).min((max.y - min.y) / size.y);
        (scale, (min + max - size * scale) * 0.5)
    }
}

impl PageLayout {
    pub fn size(self) -> Point {
        let upright = self.paper.size();
        if self.is_landscape { Point::new(upright.y, upright.x) } else { upright }
    }

    /// Turned whichever way gives a photograph more room.
    pub fn for_photo(self, photo: &Photo) -> Self {
        let [upright, turned] =
            [false, true].map(|is_landscape| Self { is_landscape, has_photos: true, ..self });
        let width = |page: Self| photo.fitted(page.frame().extent()).x;
        if width(turned) > width(upright) { turned } else { upright }
    }

    /// From the baseline of the page's number to that of the heading.
    pub fn text_area(self) -> Bounds {
        let max = self.size() - Point::new(MARGIN, MARGIN + 12.0);
        Bounds { min: Point::both(MARGIN), max }
    }

    fn slots(self, grid: Dimensions) -> Vec<Slot> {
        let Bounds { min, max } = self.text_area();
        let top = max.y + 12.0 - HEAD;
        let height = max.y + 12.0 - HEAD - min.y - FOOT;
        let pitch =
            Point::new((max.x - min.x + GAP) / grid.cols as f32, (height + GAP) / grid.rows as f32);
        let slot = |(col, row): (u32, u32)| {
            let corner =
                Point::new(min.x + pitch.x * col as f32, top + GAP - pitch.y * (row + 1) as f32);
            Slot(Bounds { min: corner, max: corner + pitch - Point::new(GAP, GAP + LABEL) })
        };
        grid.area().positions().map(slot).collect()
    }

    pub fn puzzle_slots(self) -> Vec<Slot> {
        let cols = if self.per_page > 2 { 2 } else { 1 };
        self.slots(Dimensions::new(cols, self.per_page / cols))
    }

    pub fn solution_slots(self) -> Vec<Slot> {
        if self.has_photos {
            return self.puzzle_slots();
        }
        self.slots(if self.per_page > 1 { Dimensions::new(4, 5) } else { Dimensions::new(3, 3) })
    }

    /// The frame that fills a puzzle's place. A cell's room is kept around it for the gates.
    pub fn frame(self) -> Dimensions {
        let Bounds { min, max } = self.puzzle_slots()[0].0;
        let (cell, more) =
            if self.has_photos { (PHOTO_CELL, ROOM_FOR_MARKS) } else { (PENCIL_CELL, 0.0) };
        let cells = (max - min) * (1.0 / cell) - Point::both(1.6 + 2.0 * more);
        Dimensions::new(cells.x as u32, cells.y as u32)
    }
}
