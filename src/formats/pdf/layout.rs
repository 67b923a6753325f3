//! Where things go on a page, in points from its bottom left corner.

use crate::geometry::{Bounds, Point};
use crate::maze::Dimensions;

const MARGIN: f32 = 40.0;
/// The room for a heading, for a page's number, for a maze's number, and between mazes.
const HEAD: f32 = 26.0;
const FOOT: f32 = 14.0;
const LABEL: f32 = 16.0;
const GAP: f32 = 14.0;

/// A cell in which a pencil has room: 6 mm.
const PENCIL_CELL: f32 = 17.0;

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
}

impl Default for PageLayout {
    fn default() -> Self {
        Self { paper: Paper::A4, per_page: 1 }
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
    /// From the baseline of the page's number to that of the heading.
    pub fn text_area(self) -> Bounds {
        let max = self.paper.size() - Point::new(MARGIN, MARGIN + 12.0);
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
        self.slots(if self.per_page > 1 { Dimensions::new(4, 5) } else { Dimensions::new(3, 3) })
    }

    /// The frame that fills a puzzle's place. A cell's room is kept around it for the gates.
    pub fn frame(self) -> Dimensions {
        let Bounds { min, max } = self.puzzle_slots()[0].0;
        let cells = (max - min) * (1.0 / PENCIL_CELL) - Point::both(1.6);
        Dimensions::new(cells.x as u32, cells.y as u32)
    }
}
