//! Draws one maze for a picture or a page: black on white, unless a theme or a style is asked for.

use anyhow::{Result, bail};

use crate::cli::Invocation;
use crate::commands::themes;
use crate::config::resources::Resources;
use crate::config::{Format, LookSettings};
use crate::dice::MazeId;
use crate::formats::output::Output;
use crate::formats::pdf::Book;
use crate::formats::{png, svg};
use crate::geometry::{Rect, Size};
use crate::maze::{Maze, Plan, Trail};
use crate::paint::{
    CellSize, Extras, Frame, Gamut, Geometry, Occasion, Painter, PainterChoice, Palette, Raster,
    Rgb, Sheet, Style, Viewport,
};
use crate::report::Usage;
use crate::scene::Scene;

/// Cells shrink from the largest size until the picture fits a page, but not below the smallest.
const SMALLEST_CELL: i32 = 6;
const LARGEST_CELL: i32 = 120;
const PAGE: Size = Size::new(2400, 2400);

/// The largest picture that common viewers open.
const MOST_PIXELS: usize = 160_000_000;
const LONGEST_SIDE: i32 = 32_000;

/// A picture is painted this many rows of cells at a time, which keeps the memory small.
const BAND: i32 = 64;

/// A large maze in a book gets fewer units to a cell, since a painter's tables grow with their square.
const BOOK_UNITS: i32 = 4000;
const LEAST_BOOK_CELL: i32 = 12;
/// The size of cell that a book's -wall-width is measured against, with no -grid-size.
const NOMINAL_CELL: i32 = 20;

const ROUTE_ON_SCREEN: Rgb = Rgb::hex(0xE03A2F);
const ROUTE_IN_PRINT: Rgb = Rgb::hex(0x8C8C8C);

pub struct Artist {
    /// `None` for black on white.
    look: Option<LookSettings>,
    seed: u64,
    cell: Option<i32>,
    wall: Option<i32>,
}

impl Artist {
    pub fn new(invocation: &Invocation, seed: u64) -> Result<Self> {
        let arguments = &invocation.arguments;
        let mut look = arguments.show.look.clone();
        if !arguments.sources.themes.is_empty() {
            look.themes = themes::load(
                &arguments.sources.themes,
                &Resources::of_desktop(&Default::default()),
            )?;
        }
        let has_look = invocation.has_flag("theme") || look.styles.entries() != [&Style::Flat];
        let (cell, wall) = (arguments.show.maze.grid_size, arguments.files.wall_width);
        Ok(Self { look: has_look.then_some(look), seed, cell, wall })
    }

    fn stage(&self, maze: Maze, index: u64, solved: bool, cell: i32, occasion: Occasion) -> Staged {
        let id = MazeId { seed: self.seed, index };
        let share = |wall| (wall as f32 / self.cell.unwrap_or(NOMINAL_CELL) as f32).min(0.5);
        let (route, wall_width) = match occasion {
            Occasion::Book => (
                if solved { ROUTE_IN_PRINT } else { Rgb::BLACK },
                self.wall.map(|it| share(it) * cell as f32),
            ),
            _ => (ROUTE_ON_SCREEN, self.wall.map(|wall| wall as f32)),
        };
        let printed = (Style::Flat, Palette::printed(route));
        let (style, palette) =
            self.look.as_ref().map_or(printed, |it| (it.style(id), it.palette(id, Gamut::Full)));
        let mut scene = Scene::new(maze);
        if let Some(moves) = solved.then(|| scene.maze.shortest_route()).flatten() {
            scene.trail = Trail::along(&scene.maze, &moves);
        }
        let grid = &scene.maze.grid;
        let viewport = Viewport::new(Viewport::page_for(grid.extent(), cell as f32), 1.0);
        let mut choice = PainterChoice {
            viewport,
            style,
            palette: &palette,
            cell: CellSize::Exactly(cell as f32),
            occasion,
        };
        let is_flat = grid.square().is_some() && choice.is_flat_at(cell);
        if is_flat {
            // Rectangles have a margin of half a cell.
            let geometry = Geometry::new(grid.dimensions(), cell);
            let geometry = wall_width.map_or(geometry, |width| geometry.with_wall(width as i32));
            choice.viewport.size = geometry.bounds().inset(-(cell / 2)).size();
        }
        scene.marks_exit = !is_flat;
        let page = choice.viewport.size;
        let route_length = || scene.maze.route_length();
        let mut painter = choice
            .painter(&scene, Extras { wall_width, ..Extras::new(page.rect(), &route_length) });
        painter.update(&mut scene);
        Staged { scene, painter, page, floor: palette.floor, is_flat }
    }

    pub fn write(&self, maze: Maze, solved: bool, format: Format, out: &mut Output) -> Result<()> {
        let dimensions = maze.grid.dimensions();
        let usual = Geometry::fitting(dimensions, PAGE, LARGEST_CELL).cell.max(SMALLEST_CELL);
        let cell = self.cell.unwrap_or(usual.max(self.wall.map_or(0, |wall| 3 * wall)));
        let size @ Size { width, height } =
            Geometry::new(dimensions, cell.min(LONGEST_SIDE)).size();
        if self.wall.is_some_and(|wall| 2 * wall > cell) {
            let cure = format!("give a -wall-width of up to {}", cell / 2);
            bail!(Usage(format!("walls would fill cells of {cell} pixels; {cure}")));
        } else if width.max(height) > LONGEST_SIDE || size.area() > MOST_PIXELS {
            bail!(
                "a picture of this {dimensions} maze would be {width}x{height} pixels, and the limit \
                 is 160 million and 32,000 to a side; use -format text, or a smaller -grid-size"
            );
        }
        let mut staged = self.stage(maze, 0, solved, cell, Occasion::Picture);
        let Staged { page, floor, .. } = staged;
        if format == Format::Svg && !staged.is_flat {
            let sheet = staged.sheet();
            return Ok(svg::write(page, [sheet.frame].into_iter(), &sheet.drawings, out)?);
        }
        let height = cell.min(LARGEST_CELL) * BAND;
        let bands = (0..page.height).step_by(height as usize).map(|top| {
            let band = Rect { top, bottom: (top + height).min(page.height), ..page.rect() };
            let mut frame = Frame::default();
            // An SVG gets the paper in one piece, so that no seam shows.
            frame.fill(floor, (top == 0).then_some(page.rect()));
            staged.painter.paint_band(&staged.scene, band, &mut frame);
            (band, frame)
        });
        let rasterise = |(band, frame): (Rect, Frame)| {
            let mut raster = Raster::new(band, floor);
            raster.draw(&frame);
            raster
        };
        Ok(match format {
            Format::Svg => svg::write(page, bands.map(|(_, frame)| frame), &[], out),
            _ => png::write(page, bands.map(rasterise), out),
        }?)
    }

    pub fn add_to(&self, book: &mut Book, maze: Maze, solved: bool, index: u64) {
        let longest = maze.grid.extent().x.max(maze.grid.extent().y) as i32;
        let cell = (BOOK_UNITS / longest.max(1)).clamp(LEAST_BOOK_CELL, LARGEST_CELL);
        let draw = |maze, solved| {
            let mut staged = self.stage(maze, index, solved, cell, Occasion::Book);
            (staged.page.extent(), staged.sheet().drawings.remove(0))
        };
        let solution = solved.then(|| draw(maze.clone(), true).1);
        let (size, puzzle) = draw(maze, false);
        book.add(size, &puzzle, solution.as_ref());
    }
}

struct Staged {
    scene: Scene,
    painter: Box<dyn Painter>,
    page: Size,
    floor: Rgb,
    is_flat: bool,
}

impl Staged {
    fn sheet(&mut self) -> Sheet {
        let mut sheet = Sheet::default();
        self.painter.describe(&mut self.scene, &mut sheet);
        sheet
    }
}
