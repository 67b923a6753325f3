//! Where a cell's walls, floor and ribbon lie.
//!
//! Cell (col, row) owns a square of `cell` pixels that begins with its west and north walls; the
//! maze's east and south borders lie just beyond the last squares. A ribbon is a square *node* in
//! the middle of the floor, with arms that reach to the next node.

use crate::geometry::{Direction, Rect, Size};
use crate::maze::{Area, Cell, Dimensions, Side, Sides};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    pub dimensions: Dimensions,
    /// The top left pixel of the border.
    pub x: i32,
    pub y: i32,
    pub cell: i32,
    pub wall: i32,
    /// The floor left bare between a ribbon and the wall before it.
    gap: i32,
    ribbon: i32,
}

impl Geometry {
    pub const MIN_CELL: i32 = 2;

    pub fn new(dimensions: Dimensions, cell: i32) -> Self {
        Self { dimensions, x: 0, y: 0, cell, wall: 0, gap: 0, ribbon: 0 }
            .with_wall(Self::wall_for(cell))
    }

    pub fn with_wall(self, wall: i32) -> Self {
        let corridor = self.cell - wall;
        let gap = if corridor < 3 { 0 } else { ((corridor + 1) / 5).max(1) };
        let ribbon = if corridor < 3 { 1 } else { corridor - 2 * gap };
        Self { wall, gap, ribbon, ..self }
    }

    fn wall_for(cell: i32) -> i32 {
        ((cell + 4) / 10).max(1)
    }

    /// The most cells of this size that fit, and at least one.
    pub fn filling(space: Size, cell: i32) -> Self {
        let count = |length: i32| ((length - Self::wall_for(cell)) / cell).max(1) as u32;
        Self::new(Dimensions::new(count(space.width), count(space.height)), cell)
    }

    /// The largest cells, up to `largest`, with which these dimensions fit; else the smallest.
    pub fn fitting(dimensions: Dimensions, space: Size, largest: i32) -> Self {
        let most =
            (space.width / dimensions.cols as i32).min(space.height / dimensions.rows as i32);
        let mut sizes = (Self::MIN_CELL..=most.min(largest)).rev();
        let cell = sizes.find(|&cell| Self::new(dimensions, cell).fits(space));
        Self::new(dimensions, cell.unwrap_or(Self::MIN_CELL))
    }

    pub fn fits(self, space: Size) -> bool {
        self.size().width <= space.width && self.size().height <= space.height
    }

    /// For print and play, where a ribbon is a thin line.
    pub fn with_thin_ribbon(self) -> Self {
        let corridor = self.cell - self.wall;
        let gap = ((corridor * 3 + 2) / 8).min((corridor - 1) / 2);
        Self { gap, ribbon: corridor - 2 * gap, ..self }
    }

    pub fn at(self, x: i32, y: i32) -> Self {
        Self { x, y, ..self }
    }

    /// The size of the maze in pixels, including its border.
    pub fn size(self) -> Size {
        let length =
            |cells: u32| (cells as i32).saturating_mul(self.cell).saturating_add(self.wall);
        Size::new(length(self.dimensions.cols), length(self.dimensions.rows))
    }

    pub fn bounds(self) -> Rect {
        self.size().at(self.x, self.y)
    }

    /// These cells and the walls around them. An area with no rows or no columns is a wall.
    #[inline]
    pub fn walled(self, area: Area) -> Rect {
        let [col, row, cols, rows] =
            [area.col, area.row, area.cols, area.rows].map(|n| n as i32 * self.cell);
        Rect::new(self.x + col, self.y + row, cols + self.wall, rows + self.wall)
    }

    /// These cells without the walls around them.
    pub fn floor(self, area: Area) -> Rect {
        self.walled(area).inset(self.wall)
    }

    /// The wall on one side of a cell, with the posts at its ends.
    pub fn wall_beside(self, (col, row): (u32, u32), side: Direction) -> Rect {
        self.walled(match side {
            Direction::North => Area { col, row, cols: 1, rows: 0 },
            Direction::South => Area { col, row: row + 1, cols: 1, rows: 0 },
            Direction::West => Area { col, row, cols: 0, rows: 1 },
            Direction::East => Area { col: col + 1, row, cols: 0, rows: 1 },
        })
    }

    #[inline]
    pub fn node(self, (col, row): (u32, u32)) -> Rect {
        let start = |cells: u32| cells as i32 * self.cell + self.wall + self.gap;
        Rect::new(self.x + start(col), self.y + start(row), self.ribbon, self.ribbon)
    }

    /// A node stretched on these sides as far as the next node.
    #[inline]
    pub fn stretched(self, node: Rect, sides: Sides) -> Rect {
        let arm = self.cell - self.ribbon;
        let reach = |toward: Direction| arm * i32::from(sides.has(toward));
        Rect {
            left: node.left - reach(Direction::West),
            top: node.top - reach(Direction::North),
            right: node.right + reach(Direction::East),
            bottom: node.bottom + reach(Direction::South),
        }
    }

    #[inline]
    pub fn position(self, cell: Cell) -> (u32, u32) {
        let number = cell.index() as u32;
        (number % self.dimensions.cols, number / self.dimensions.cols)
    }

    /// A cell's node with an arm on one side. An arm through a gate ends at the border.
    pub fn ribbon(self, cell: Cell, side: Option<Side>) -> Rect {
        let node = self.node(self.position(cell));
        self.stretched(node, side.into_iter().collect()).clip(self.bounds()).unwrap_or(node)
    }

    /// The two rooms on either side of a door, with their walls.
    pub fn rooms_beside(self, cell: Cell, side: Direction) -> Rect {
        let (col, row) = self.position(cell);
        self.walled(match side {
            Direction::North => Area { col, row: row - 1, cols: 1, rows: 2 },
            Direction::South => Area { col, row, cols: 1, rows: 2 },
            Direction::West => Area { col: col - 1, row, cols: 2, rows: 1 },
            Direction::East => Area { col, row, cols: 2, rows: 1 },
        })
    }

    /// The cell nearest to a pixel.
    pub fn position_at(self, x: i32, y: i32) -> (u32, u32) {
        let place =
            |offset: i32, cells: u32| (offset / self.cell).clamp(0, cells as i32 - 1) as u32;
        (place(x - self.x, self.dimensions.cols), place(y - self.y, self.dimensions.rows))
    }

    /// Every cell whose walls or ribbon can reach into a rectangle.
    pub fn cells_near(self, rect: Rect) -> Area {
        let (col, row) = self.position_at(rect.left - self.cell, rect.top - self.cell);
        let (last_col, last_row) =
            self.position_at(rect.right + self.cell - 1, rect.bottom + self.cell - 1);
        Area { col, row, cols: last_col - col + 1, rows: last_row - row + 1 }
    }
}
