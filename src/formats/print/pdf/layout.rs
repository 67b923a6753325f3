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
/// The finest, which a sharp pencil can still follow, and which a photograph needs: 3 mm.
pub const FINEST_CELL: f32 = 8.51;
/// And one in which a solution can be followed by eye: 2.4 mm.
const GLANCE_CELL: f32 = 6.8;

pub const MILLIMETRES: f32 = 25.4 / 72.0;

/// The columns and rows of solutions that an upright page may have.
const SOLUTION_GRIDS: [(u32, u32); 8] =
    [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 3), (3, 4), (4, 5)];

/// Its size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper(Point);

impl Paper {
    const A4: Self = Self(Point::new(595.276, 841.89));
    const LETTER: Self = Self(Point::new(612.0, 792.0));

    pub const NAMED: [(&str, Self); 4] = [
        ("a4", Self::A4),
        ("letter", Self::LETTER),
        ("a4-landscape", Self::A4.turned()),
        ("letter-landscape", Self::LETTER.turned()),
    ];

    const fn turned(self) -> Self {
        Self(Point::new(self.0.y, self.0.x))
    }

    pub fn is_landscape(self) -> bool {
        self.0.x > self.0.y
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PageLayout {
    pub paper: Paper,
    pub per_page: u32,
    /// Whether the mazes are fine ones, whose solutions need as much room as they do.
    pub has_photos: bool,
}

impl Default for PageLayout {
    fn default() -> Self {
        Self { paper: Paper::A4, per_page: 1, has_photos: false }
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
        self.paper.0
    }

    /// Turned on its side, if that gives a photograph more room.
    pub fn for_photo(self, photo: &Photo) -> Self {
        let [given, turned] =
            [self.paper, self.paper.turned()].map(|paper| Self { paper, has_photos: true, ..self });
        let width = |page: Self| photo.fitted(page.frame().extent()).x;
        if !self.paper.is_landscape() && width(turned) > width(given) { turned } else { given }
    }

    /// From the baseline of the page's number to that of the heading.
    pub fn text_area(self) -> Bounds {
        let max = self.size() - Point::new(MARGIN, MARGIN + 12.0);
        Bounds { min: Point::both(MARGIN), max }
    }

    /// In the columns and rows of an upright page.
    fn slots(self, (cols, rows): (u32, u32)) -> Vec<Slot> {
        let grid = if self.paper.is_landscape() {
            Dimensions::new(rows, cols)
        } else {
            Dimensions::new(cols, rows)
        };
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
        self.slots((cols, self.per_page / cols))
    }

    /// For the next page of solutions, each given as its size and that of its cells: as many as can
    /// be read, and each as large as the page then allows.
    pub fn solution_slots(self, waiting: &[(Point, f32)]) -> Vec<Slot> {
        let finest = |slots: &[Slot]| {
            let cells =
                waiting.iter().zip(slots).map(|(&(size, cell), slot)| slot.fit(size).0 * cell);
            cells.fold(f32::MAX, f32::min)
        };
        let least = if self.has_photos { FINEST_CELL } else { GLANCE_CELL };
        let grids = SOLUTION_GRIDS.into_iter().map(|grid| self.slots(grid));
        let legible = grids.filter(|slots| slots.len() == 1 || finest(slots) >= least);
        let merit = |slots: &Vec<Slot>| (slots.len().min(waiting.len()), finest(slots).to_bits());
        legible.max_by_key(merit).expect("one to a page is always allowed")
    }

    /// The frame that fills a puzzle's place.
    pub fn frame(self) -> Dimensions {
        self.frame_of(if self.has_photos { FINEST_CELL } else { PENCIL_CELL })
    }

    pub fn finest_frame(self) -> Dimensions {
        self.frame_of(FINEST_CELL)
    }

    /// A cell's room is kept around it for the gates.
    fn frame_of(self, cell: f32) -> Dimensions {
        let Bounds { min, max } = self.puzzle_slots()[0].0;
        let more = if self.has_photos { ROOM_FOR_MARKS } else { 0.0 };
        let cells = (max - min) * (1.0 / cell) - Point::both(1.6 + 2.0 * more);
        Dimensions::new(cells.x as u32, cells.y as u32)
    }
}
