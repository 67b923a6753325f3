//! A maze as it stands at one moment, and the rectangles that show any part of it.

use super::batch::Batch;
use super::palette::Pen;
use super::{Frame, Geometry, Op, Palette, Raster, Rect, Rgb};
use crate::maze::{Area, Cell, Direction, Mark, MarkKind, Maze, Sides, Trail};

pub struct Scene {
    pub maze: Maze,
    pub trail: Trail,
    pub geometry: Geometry,
    pub palette: Palette,
    pub logo: Option<Raster>,
    /// While it is being built, rooms with no door yet are solid rock, with no walls between them.
    pub building: bool,
    /// Passing highlights, over everything else.
    pub(super) lights: Vec<(Rgb, Rect)>,
    batch: Batch,
}

impl Scene {
    pub fn new(maze: Maze, geometry: Geometry, palette: Palette) -> Self {
        Self {
            trail: Trail::new(maze.grid.len()),
            batch: Batch::new(&palette, geometry.dimensions.cols),
            palette: palette.spanning(geometry.dimensions),
            maze,
            geometry,
            logo: None,
            building: false,
            lights: Vec::new(),
        }
    }

    /// Draws all but the lights within the areas, and nothing outside them, on bare floor.
    pub fn draw_areas(&mut self, areas: &[Rect], frame: &mut Frame) {
        let bounds = self.geometry.bounds();
        for area in areas.iter().filter_map(|area| area.clip(bounds)) {
            frame
                .ops
                .extend(self.logo.as_ref().and_then(|logo| logo.cropped(area)).map(Op::Picture));
            let cells = self.geometry.cells_near(area);
            self.gather_walls(cells, area);
            if self.building {
                self.gather_rock(cells, area);
            } else if self.trail.count(MarkKind::Blank) < self.maze.grid.len() {
                cells.positions().for_each(|position| self.gather_ribbon(position, area));
            }
        }
        self.batch.flush(&self.palette, frame);
    }

    /// Draws up to `limit` of the marks that have changed.
    pub(super) fn draw_changed_marks(&mut self, limit: usize, stage: Rect, frame: &mut Frame) {
        let clip = self.geometry.bounds().clip(stage).unwrap_or_default();
        for _ in 0..limit {
            let Some(cell) = self.trail.changed.pop_first() else { break };
            self.gather_ribbon(self.maze.grid.position(cell), clip);
        }
        self.batch.flush(&self.palette, frame);
    }

    pub(super) fn draw_lights(&self, clip: Rect, frame: &mut Frame) {
        self.lights.iter().for_each(|&(color, rect)| frame.fill(color, rect.clip(clip)));
    }

    /// A cell's node with its arm on one side, which ends at the border if it is a gate's.
    pub fn ribbon(&self, cell: Cell, side: Option<Direction>) -> Rect {
        let node = self.geometry.node(self.maze.grid.position(cell));
        let ribbon = self.geometry.stretched(node, side.map_or(Sides::NONE, Sides::only));
        ribbon.clip(self.geometry.bounds()).unwrap_or(node)
    }

    /// The light at the solver's head, fading along the path behind it, if the theme has one.
    pub fn comet(&self) -> Vec<(Rgb, Rect)> {
        const LENGTH: usize = 10;
        let Some(light) = self.palette.head else { return Vec::new() };
        let tail =
            std::iter::successors(self.trail.head, |&cell| self.trail.parent(&self.maze, cell));
        let lit = |(age, cell)| {
            let mark = self.trail.get(cell);
            let color = self.palette.ink(self.palette.pen(mark)?).color;
            Some((
                self.palette.fade(light, color, age as f32 / LENGTH as f32),
                self.ribbon(cell, mark.back),
            ))
        };
        tail.take(LENGTH).enumerate().filter_map(lit).collect()
    }

    #[inline]
    fn is_rock(&self, cell: Cell) -> bool {
        self.building
            && self.maze.grid.doors(cell).is_empty()
            && !self.maze.grid.ways(cell).is_empty()
    }

    /// Whether a wall shows on the north or west side of a cell.
    #[inline]
    fn has_wall(&self, cell: Cell, side: Direction) -> bool {
        let grid = &self.maze.grid;
        if !grid.ways(cell).has(side) {
            // The edge of the hole has a wall, but its inside has none.
            return grid.is_room(cell) || grid.is_room(grid.beside(cell, side));
        }
        !(grid.doors(cell).has(side) || self.is_rock(cell) && self.is_rock(grid.beside(cell, side)))
    }

    fn gather_walls(&mut self, cells: Area, clip: Rect) {
        let size = self.geometry.dimensions;
        for row in cells.row..=cells.row + cells.rows {
            let line = |col, cols| Area { col, row, cols, rows: 0 };
            self.gather_runs(cells.col, cells.cols, line, clip, |scene, col| match row {
                0 => scene.has_border(col, 0, Direction::North),
                _ if row == size.rows => scene.has_border(col, row - 1, Direction::South),
                _ => scene.has_wall(scene.maze.grid.cell(col, row), Direction::North),
            });
        }
        for col in cells.col..=cells.col + cells.cols {
            let line = |row, rows| Area { col, row, cols: 0, rows };
            self.gather_runs(cells.row, cells.rows, line, clip, |scene, row| match col {
                0 => scene.has_border(0, row, Direction::West),
                _ if col == size.cols => scene.has_border(col - 1, row, Direction::East),
                _ => scene.has_wall(scene.maze.grid.cell(col, row), Direction::West),
            });
        }
    }

    fn has_border(&self, col: u32, row: u32, side: Direction) -> bool {
        !self.maze.openings(self.maze.grid.cell(col, row)).has(side)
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
        // As bits, so that the only branches that chance decides are one for each run.
        for start in (first..first + count).step_by(63) {
            let places = (first + count - start).min(63);
            let mut walls =
                (0..places).fold(0, |bits, n| bits | u64::from(is_wall(self, start + n)) << n);
            while walls != 0 {
                let from = walls.trailing_zeros();
                let length = (walls >> from).trailing_ones();
                walls &= u64::MAX << (from + length);
                if let Some(rect) = self.geometry.walled(line(start + from, length)).clip(clip) {
                    self.batch.push(Pen::WALL, rect);
                }
            }
        }
    }

    fn gather_rock(&mut self, cells: Area, clip: Rect) {
        for (col, row) in cells.positions() {
            if self.is_rock(self.maze.grid.cell(col, row))
                && let Some(rect) =
                    self.geometry.walled(Area { col, row, cols: 1, rows: 1 }).clip(clip)
            {
                self.batch.across(Pen::ROCK, rect);
            }
        }
    }

    #[inline]
    fn gather_ribbon(&mut self, (col, row): (u32, u32), clip: Rect) {
        let cell = self.maze.grid.cell(col, row);
        let mark = self.trail.get(cell);
        let Some(pen) = self.palette.pen(mark) else { return };
        let arms = self.arms(cell, mark);
        let node = self.geometry.node((col, row));
        let reach = self.geometry.stretched(node, arms);
        let has_down = arms.has(Direction::North) | arms.has(Direction::South);
        if has_down
            && let Some(bar) = (Rect { left: node.left, right: node.right, ..reach }).clip(clip)
        {
            self.batch.down(pen, col, bar);
        }
        if (!has_down | arms.has(Direction::East) | arms.has(Direction::West))
            && let Some(bar) = (Rect { top: node.top, bottom: node.bottom, ..reach }).clip(clip)
        {
            self.batch.across(pen, bar);
        }
    }

    /// The sides on which a cell's ribbon reaches out.
    #[inline]
    fn arms(&self, cell: Cell, mark: Mark) -> Sides {
        let back = mark.back.map_or(Sides::NONE, Sides::only);
        match mark.kind {
            // Two surrounded neighbours both draw the arm between them, and their runs merge.
            MarkKind::Surrounded => self.maze.grid.doors(cell),
            MarkKind::Path if cell == self.maze.exit.cell => back.with(self.maze.exit.side),
            _ => back,
        }
    }
}
