//! Where things go on a page, in points from its bottom left corner.

use crate::geometry::{Bounds, Point};
use crate::maze::Dimensions;
use crate::paint::{Photo, ROOM_FOR_MARKS};

const MARGIN: f32 = 40.0;
/// The space for the heading, for the page number, for a maze's number, and between mazes.
const HEADING_HEIGHT: f32 = 26.0;
const FOOTER_HEIGHT: f32 = 14.0;
const LABEL_HEIGHT: f32 = 16.0;
const GAP: f32 = 14.0;

/// The cell size that is comfortable for a pencil: 6 mm.
const PENCIL_CELL: f32 = 17.0;
/// The smallest cell that a sharp pencil can follow: 3 mm. Photographs need cells this small.
pub const FINEST_CELL: f32 = 8.51;
/// The smallest cell in which a printed solution can be followed by eye: 2.4 mm.
const SOLUTION_CELL: f32 = 6.8;

/// The number of millimetres in a point.
pub const MILLIMETRES: f32 = 25.4 / 72.0;

/// The columns and rows of solutions that an upright page may have.
const SOLUTION_GRIDS: [(u32, u32); 8] =
    [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 3), (3, 4), (4, 5)];

/// A paper size, in points.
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
    /// Whether the mazes show photographs. Such mazes have the smallest cells, so their solutions
    /// need as much space as the puzzles.
    pub has_photos: bool,
}

impl Default for PageLayout {
    fn default() -> Self {
        Self { paper: Paper::A4, per_page: 1, has_photos: false }
    }
}

/// The part of a page that one maze may fill, below the maze's number.
pub struct MazeArea(Bounds);

impl MazeArea {
    /// Fits and centres a drawing of this size. Returns its scale and its bottom left corner.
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

    /// The layout for a photograph. Portrait paper is turned to landscape if the photograph is then
    /// larger.
    pub fn for_photo(self, photo: &Photo) -> Self {
        let [given, turned] =
            [self.paper, self.paper.turned()].map(|paper| Self { paper, has_photos: true, ..self });
        let width = |page: Self| photo.fitted(page.frame().extent()).x;
        if !self.paper.is_landscape() && width(turned) > width(given) { turned } else { given }
    }

    /// The area between the side margins, from the baseline of the page number to the baseline of
    /// the heading.
    pub fn text_area(self) -> Bounds {
        let max = self.size() - Point::new(MARGIN, MARGIN + 12.0);
        Bounds { min: Point::both(MARGIN), max }
    }

    /// Divides the page into a grid. `cols` and `rows` are for portrait paper, and are swapped for
    /// landscape.
    fn areas(self, (cols, rows): (u32, u32)) -> Vec<MazeArea> {
        let grid = if self.paper.is_landscape() {
            Dimensions::new(rows, cols)
        } else {
            Dimensions::new(cols, rows)
        };
        let Bounds { min, max } = self.text_area();
        let top = max.y + 12.0 - HEADING_HEIGHT;
        let height = max.y + 12.0 - HEADING_HEIGHT - min.y - FOOTER_HEIGHT;
        let pitch =
            Point::new((max.x - min.x + GAP) / grid.cols as f32, (height + GAP) / grid.rows as f32);
        let area = |(col, row): (u32, u32)| {
            let corner =
                Point::new(min.x + pitch.x * col as f32, top + GAP - pitch.y * (row + 1) as f32);
            MazeArea(Bounds {
                min: corner,
                max: corner + pitch - Point::new(GAP, GAP + LABEL_HEIGHT),
            })
        };
        grid.area().positions().map(area).collect()
    }

    pub fn puzzle_areas(self) -> Vec<MazeArea> {
        let cols = if self.per_page > 2 { 2 } else { 1 };
        self.areas((cols, self.per_page / cols))
    }

    /// The areas for the next page of solutions. `waiting` holds the drawing size and cell size of
    /// each solution that is left. The page gets as many solutions as stay legible, each as large
    /// as possible.
    pub fn solution_areas(self, waiting: &[(Point, f32)]) -> Vec<MazeArea> {
        let finest = |areas: &[MazeArea]| {
            let cells =
                waiting.iter().zip(areas).map(|(&(size, cell), area)| area.fit(size).0 * cell);
            cells.fold(f32::MAX, f32::min)
        };
        let least = if self.has_photos { FINEST_CELL } else { SOLUTION_CELL };
        let grids = SOLUTION_GRIDS.into_iter().map(|grid| self.areas(grid));
        let legible = grids.filter(|areas| areas.len() == 1 || finest(areas) >= least);
        let score =
            |areas: &Vec<MazeArea>| (areas.len().min(waiting.len()), finest(areas).to_bits());
        legible.max_by_key(score).expect("one to a page is always allowed")
    }

    /// The dimensions of a maze that fills a puzzle's area.
    pub fn frame(self) -> Dimensions {
        self.frame_of(if self.has_photos { FINEST_CELL } else { PENCIL_CELL })
    }

    pub fn finest_frame(self) -> Dimensions {
        self.frame_of(FINEST_CELL)
    }

    /// The dimensions of a maze with this cell size that fills a puzzle's area, less a margin for
    /// the gates.
    fn frame_of(self, cell: f32) -> Dimensions {
        let Bounds { min, max } = self.puzzle_areas()[0].0;
        let more = if self.has_photos { ROOM_FOR_MARKS } else { 0.0 };
        let cells = (max - min) * (1.0 / cell) - Point::both(1.6 + 2.0 * more);
        Dimensions::new(cells.x as u32, cells.y as u32)
    }
}
