//! Draws one maze for a picture or a page: black on white, unless a theme or a style is asked for.

use anyhow::{Result, bail};

use crate::cli::Invocation;
use crate::commands::themes;
use crate::config::resources::Resources;
use crate::config::{Format, LookSettings};
use crate::formats::output::Output;
use crate::formats::pdf::Book;
use crate::formats::{png, svg};
use crate::geometry::{Point, Rect, Size};
use crate::maze::{Maze, Plan, Trail};
use crate::paint::{
    FlatPainter, Frame, Gamut, Geometry, Painter, Palette, Projection, Raster, Rgb, Sheet,
    SmoothPainter, Style,
};
use crate::report::Usage;
use crate::scene::Scene;

/// Cells shrink from the largest size until the picture fits a page, but not below the smallest.
const CELL_RANGE: (i32, i32) = (6, 120);
const PAGE: Size = Size::new(2400, 2400);

/// The largest picture that common viewers open.
const MOST_PIXELS: usize = 160_000_000;
const LONGEST_SIDE: i32 = 32_000;

/// The margin around curves, in cells, and the units to a cell in a book.
const MARGIN: f32 = 0.8;
const BOOK_CELL: i32 = 120;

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

    fn dress(&self, index: u64, route: Rgb) -> (Style, Palette) {
        self.look.as_ref().map_or((Style::Flat, Palette::printed(route)), |look| {
            (look.style(self.seed, index), look.palette(self.seed, index, Gamut::Full))
        })
    }

    pub fn write(&self, maze: Maze, solved: bool, format: Format, out: &mut Output) -> Result<()> {
        let dimensions = maze.grid.dimensions();
        let usual = Geometry::fitting(dimensions, PAGE, CELL_RANGE.1).cell.max(CELL_RANGE.0);
        let cell = self.cell.unwrap_or(usual.max(self.wall.map_or(0, |wall| 3 * wall)));
        let geometry = Geometry::new(dimensions, cell.min(LONGEST_SIDE));
        let size = geometry.size();
        if self.wall.is_some_and(|wall| 2 * wall > cell) {
            bail!(Usage(format!(
                "walls would fill cells of {cell} pixels; give a -wall-width of up to {}",
                cell / 2
            )));
        } else if size.width.max(size.height) > LONGEST_SIDE || size.area() > MOST_PIXELS {
            bail!(
                "a picture of this {dimensions} maze would be {}x{} pixels, and the limit is 160 \
                 million and 32,000 to a side; use -format text, or a smaller -grid-size",
                size.width,
                size.height,
            );
        }
        let ((style, palette), scene) = (self.dress(0, ROUTE_ON_SCREEN), scene_of(maze, solved));
        if style == Style::Flat && scene.maze.grid.square().is_some() {
            let geometry = self.wall.map_or(geometry, |wall| geometry.with_wall(wall));
            return write_rectangles(&scene, geometry, palette, format, out);
        }
        let mut scene = Scene { marks_exit: true, ..scene };
        let (mut painter, page) =
            self.painter(&mut scene, cell, self.wall.map(|it| it as f32), style, palette);
        if format == Format::Svg {
            let mut sheet = Sheet::default();
            painter.describe(&mut scene, &mut sheet);
            return Ok(svg::write(page.size(), [sheet.frame].into_iter(), &sheet.drawings, out)?);
        }
        let mut picture = Raster::unpainted(page);
        painter.expose(page);
        while !painter.is_up_to_date(&scene) {
            let mut frame = Frame::default();
            painter.paint(&mut scene, &mut frame);
            picture.draw(&frame);
        }
        Ok(png::write(page.size(), [picture].into_iter(), out)?)
    }

    fn painter(
        &self,
        scene: &mut Scene,
        cell: i32,
        wall: Option<f32>,
        style: Style,
        palette: Palette,
    ) -> (SmoothPainter, Rect) {
        let (extent, scale) = (scene.maze.grid.extent(), cell as f32);
        let size = (extent + Point::both(2.0 * MARGIN)) * scale;
        let page = Size::new(size.x as i32, size.y as i32).rect();
        let projection = Projection::centred(extent, scale, page);
        let mut painter = SmoothPainter::new(scene, page, projection, style, palette, None);
        wall.into_iter().for_each(|width| painter.set_wall_width(width));
        painter.update(scene);
        (painter, page)
    }

    pub fn add_to(&self, book: &mut Book, maze: Maze, solved: bool, index: u64) {
        // A large maze gets fewer units to a cell, since a painter's tables grow with their square.
        let longest = maze.grid.extent().x.max(maze.grid.extent().y) as i32;
        let cell = (4000 / longest.max(1)).clamp(12, BOOK_CELL);
        let wall = self
            .wall
            .map(|wall| (wall as f32 / self.cell.unwrap_or(20) as f32).min(0.5) * cell as f32);
        let draw = |maze, solved, route| {
            let (style, palette) = self.dress(index, route);
            let (mut scene, mut sheet) =
                (Scene { marks_exit: true, ..scene_of(maze, solved) }, Sheet::default());
            let (mut painter, page) = self.painter(&mut scene, cell, wall, style, palette);
            painter.describe(&mut scene, &mut sheet);
            (page.bounds().max, sheet.drawings.remove(0))
        };
        let solution = solved.then(|| draw(maze.clone(), true, ROUTE_IN_PRINT).1);
        let (size, puzzle) = draw(maze, false, Rgb::BLACK);
        book.add(size, &puzzle, solution.as_ref());
    }
}

fn scene_of(maze: Maze, solved: bool) -> Scene {
    let mut scene = Scene::new(maze);
    if let Some(route) = solved.then(|| scene.maze.shortest_route()).flatten() {
        scene.trail = Trail::along(&scene.maze, &route);
    }
    scene
}

/// With a margin of half a cell.
fn write_rectangles(
    scene: &Scene,
    geometry: Geometry,
    palette: Palette,
    format: Format,
    out: &mut Output,
) -> Result<()> {
    let geometry = geometry.with_thin_ribbon().at(geometry.cell / 2, geometry.cell / 2);
    let (page, paper) = (geometry.bounds().inset(-geometry.x), palette.floor);
    let mut painter = FlatPainter::new(scene, page, geometry, palette, None);
    // Bands keep the memory small. An SVG gets the paper in one piece, so that no seam shows.
    let height = geometry.cell.min(CELL_RANGE.1) * 64;
    let bands = (0..page.bottom).step_by(height as usize).map(|top| {
        let (band, mut frame) =
            (Rect { top, bottom: (top + height).min(page.bottom), ..page }, Frame::default());
        frame.fill(paper, (top == 0).then_some(page));
        painter.draw_areas(scene, &[band], &mut frame);
        (band, frame)
    });
    let rasterise = |(band, frame): (Rect, Frame)| {
        let mut raster = Raster::new(band, paper);
        raster.draw(&frame);
        raster
    };
    Ok(match format {
        Format::Svg => svg::write(page.size(), bands.map(|(_, frame)| frame), &[], out),
        _ => png::write(page.size(), bands.map(rasterise), out),
    }?)
}
