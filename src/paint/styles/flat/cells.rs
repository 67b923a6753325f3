//! The rectangles that show the walls, rock and marks of any part of a scene.

use super::{FlatPainter, RectBatch};
use crate::geometry::{Direction, Rect};
use crate::maze::{Area, Cell, Mark, MarkKind, Sides, Square, Topology};
use crate::paint::color::palette::FillId;
use crate::paint::{Geometry, Palette};
use crate::scene::Scene;

pub struct CellDrawer<'a> {
    scene: &'a Scene,
    grid: &'a Square,
    geometry: Geometry,
    palette: &'a Palette,
    batch: &'a mut RectBatch,
}

impl<'a> CellDrawer<'a> {
    pub fn new(scene: &'a Scene, painter: &'a mut FlatPainter) -> Self {
        let grid = scene.maze.grid.square().expect("this painter is chosen only for squares");
        let FlatPainter { geometry, palette, batch, .. } = painter;
        Self { scene, grid, geometry: *geometry, palette, batch }
    }

    pub fn draw_area(&mut self, area: Rect) {
        let cells = self.geometry.cells_near(area);
        self.gather_walls(cells, area);
        if self.scene.is_building() {
            self.gather_rock(cells, area);
        } else if self.scene.trail.count(MarkKind::Blank) < self.grid.len() {
            cells.positions().for_each(|position| self.gather_ribbon(position, area));
        }
        self.gather_exit_mark(area);
    }

    pub fn draw_solid_cells(&mut self, clip: Rect) {
        let cells = self.geometry.cells_near(clip).positions();
        for (col, row) in cells.filter(|&(col, row)| !self.grid.is_room(self.grid.cell(col, row))) {
            let block = self.geometry.walled(Area { col, row, cols: 1, rows: 1 }).clip(clip);
            if let Some(block) = block {
                self.batch.across(FillId::WALL, block);
            }
        }
    }

    pub fn draw_marks(&mut self, cells: &[Cell], clip: Rect) {
        cells.iter().for_each(|&cell| self.gather_ribbon(self.grid.position(cell), clip));
        if cells.contains(&self.scene.maze.exit.cell) {
            self.gather_exit_mark(clip);
        }
    }

    /// Marks the exit with the last piece of the path. The path covers the mark when it arrives.
    fn gather_exit_mark(&mut self, clip: Rect) {
        let exit = self.scene.maze.exit;
        if self.scene.shows_exit_mark()
            && let Some(mark) = self.geometry.ribbon(exit.cell, exit.side).clip(clip)
        {
            self.batch.push(FillId::ACCENT, mark);
        }
    }

    #[inline]
    fn is_uncarved(&self, cell: Cell) -> bool {
        self.scene.is_uncarved(self.grid, cell)
    }

    /// Whether a wall shows on the north or west side of a cell.
    #[inline]
    fn has_wall(&self, cell: Cell, side: Direction) -> bool {
        let grid = self.grid;
        if !grid.ways(cell).has(side) {
            // The edge of the hole has a wall, but its inside has none.
            return grid.is_room(cell) || grid.is_room(grid.beside(cell, side));
        }
        !(grid.doors(cell).has(side)
            || self.is_uncarved(cell) && self.is_uncarved(grid.beside(cell, side)))
    }

    fn gather_walls(&mut self, cells: Area, clip: Rect) {
        let size = self.geometry.dimensions;
        for row in cells.row..=cells.row + cells.rows {
            let line = |col, cols| Area { col, row, cols, rows: 0 };
            self.gather_runs(cells.col, cells.cols, line, clip, |drawer, col| match row {
                0 => drawer.has_border(col, 0, Direction::North),
                _ if row == size.rows => drawer.has_border(col, row - 1, Direction::South),
                _ => drawer.has_wall(drawer.grid.cell(col, row), Direction::North),
            });
        }
        for col in cells.col..=cells.col + cells.cols {
            let line = |row, rows| Area { col, row, cols: 0, rows };
            self.gather_runs(cells.row, cells.rows, line, clip, |drawer, row| match col {
                0 => drawer.has_border(0, row, Direction::West),
                _ if col == size.cols => drawer.has_border(col - 1, row, Direction::East),
                _ => drawer.has_wall(drawer.grid.cell(col, row), Direction::West),
            });
        }
    }

    fn has_border(&self, col: u32, row: u32, side: Direction) -> bool {
        !self.scene.maze.openings(self.grid.cell(col, row)).has(side)
    }

    /// One rectangle for each unbroken run of wall along a grid line.
    #[inline]
    fn gather_runs(
        &mut self,
        first: u32,
        count: u32,
        line: impl Fn(u32, u32) -> Area,
        clip: Rect,
        is_wall: impl Fn(&Self, u32) -> bool,
    ) {
        // Walls are collected as bits, so that there is only one unpredictable branch per run.
        for start in (first..first + count).step_by(63) {
            let places = (first + count - start).min(63);
            let mut walls =
                (0..places).fold(0, |bits, n| bits | u64::from(is_wall(self, start + n)) << n);
            while walls != 0 {
                let from = walls.trailing_zeros();
                let length = (walls >> from).trailing_ones();
                walls &= u64::MAX << (from + length);
                if let Some(rect) = self.geometry.walled(line(start + from, length)).clip(clip) {
                    self.batch.push(FillId::WALL, rect);
                }
            }
        }
    }

    fn gather_rock(&mut self, cells: Area, clip: Rect) {
        for (col, row) in cells.positions() {
            if self.is_uncarved(self.grid.cell(col, row))
                && let Some(rect) =
                    self.geometry.walled(Area { col, row, cols: 1, rows: 1 }).clip(clip)
            {
                self.batch.across(FillId::ROCK, rect);
            }
        }
    }

    #[inline]
    fn gather_ribbon(&mut self, (col, row): (u32, u32), clip: Rect) {
        let cell = self.grid.cell(col, row);
        let mark = self.scene.trail.get(cell);
        let Some(fill_id) = fill_id_of(self.scene, self.palette, cell) else { return };
        let arms = self.arms(cell, mark);
        let node = self.geometry.node((col, row));
        let reach = self.geometry.stretched(node, arms);
        let has_down = arms.has(Direction::North) | arms.has(Direction::South);
        if has_down
            && let Some(bar) = (Rect { left: node.left, right: node.right, ..reach }).clip(clip)
        {
            self.batch.down(fill_id, col, bar);
        }
        if (!has_down | arms.has(Direction::East) | arms.has(Direction::West))
            && let Some(bar) = (Rect { top: node.top, bottom: node.bottom, ..reach }).clip(clip)
        {
            self.batch.across(fill_id, bar);
        }
    }

    /// The sides on which a cell's ribbon reaches out.
    #[inline]
    fn arms(&self, cell: Cell, mark: Mark) -> Sides {
        let back = mark.back.map_or(Sides::NONE, Sides::only);
        match mark.kind {
            // Two surrounded neighbours both draw the arm between them, and their runs merge.
            MarkKind::Surrounded => self.grid.doors(cell),
            MarkKind::Path if cell == self.scene.maze.exit.cell => {
                self.scene.maze.exit.side.into_iter().fold(back, Sides::with)
            }
            _ => back,
        }
    }
}

/// The fill of a cell's mark. A path that is not confirmed yet has the colours of a search.
#[inline]
pub fn fill_id_of(Scene { trail, .. }: &Scene, palette: &Palette, cell: Cell) -> Option<FillId> {
    let mark = trail.get(cell);
    let is_unconfirmed = mark.kind == MarkKind::Path && trail.is_unconfirmed(cell);
    palette.fill_id(if is_unconfirmed { Mark { kind: MarkKind::Explored, ..mark } } else { mark })
}
