//! Draws one maze for a picture or a page: black on white, unless a theme or a style is asked for.

use anyhow::{Result, bail, ensure};

use super::{png, svg};
use crate::dice::MazeId;
use crate::formats::{Output, WriteOptions, Writer};
use crate::geometry::{Point, Rect, Size};
use crate::maze::{Dimensions, Maze, Plan, Trail};
use crate::paint::{
    CellSize, Drawing, Extras, Finish, Frame, Gamut, Geometry, LookSettings, Outline, OutputKind,
    Painter, PainterChoice, Palette, Projection, Raster, Rgb, Sheet, Style, Themes, Viewport,
};
use crate::report::usage;
use crate::scene::{Activity, Scene};

/// The limits of the default cell size, in pixels. The default is the largest size at which the
/// picture fits in `PAGE`.
const SMALLEST_CELL: i32 = 6;
const LARGEST_CELL: i32 = 120;
const PAGE: Size = Size::new(2400, 2400);

/// The largest picture that common viewers open.
pub const MOST_PIXELS: usize = 160_000_000;
const LONGEST_SIDE: i32 = 32_000;

/// A picture is painted this many rows of cells at a time, which keeps the memory small.
const ROWS_PER_BAND: i32 = 64;

/// The length to aim at for the longer side of a maze in a book, in drawing units. A large maze
/// gets fewer units per cell, because a painter's tables grow with the square of the cell size.
const BOOK_UNITS: i32 = 4000;
const LEAST_BOOK_CELL: i32 = 12;
/// A book's -wall-width is relative to a cell of this many pixels, unless -grid-size is given.
const NOMINAL_CELL: i32 = 20;

const ROUTE_ON_SCREEN: Rgb = Rgb::hex(0xE03A2F);

/// The cell size in pixels for a picture of a maze with these dimensions. Fails if the walls would
/// be too thick or the picture too large.
pub fn cell_size(dimensions: Dimensions, write_options: &WriteOptions) -> Result<i32> {
    let usual = Geometry::fitting(dimensions, PAGE, LARGEST_CELL).cell.max(SMALLEST_CELL);
    let wall = write_options.wall_width.unwrap_or(0);
    let cell = write_options.cell.unwrap_or(usual.max(3 * wall));
    let size @ Size { width, height } = Geometry::new(dimensions, cell.min(LONGEST_SIDE)).size();
    if 2 * wall > cell {
        bail!(usage!(
            "walls would fill cells of {cell} pixels; give a -wall-width of up to {}",
            cell / 2
        ));
    }
    ensure!(
        width.max(height) <= LONGEST_SIDE && size.area() <= MOST_PIXELS,
        "a picture of this {dimensions} maze would be {width}x{height} pixels, but the limit is \
         160 million pixels and 32,000 per side; use -format text, or a smaller -grid-size"
    );
    Ok(cell)
}

pub fn write_svg(maze: Maze, writer: &Writer, out: &mut Output) -> Result<()> {
    let mut picture = Picture::for_image_file(maze, writer, PhotoLook::Ink)?;
    if picture.is_flat {
        return Ok(svg::write(picture.page, picture.bands().map(|(_, frame)| frame), &[], out)?);
    }
    let sheet = picture.sheet();
    Ok(svg::write(picture.page, [sheet.frame].into_iter(), &sheet.drawings, out)?)
}

pub fn write_png(maze: Maze, writer: &Writer, out: &mut Output) -> Result<()> {
    let look = if writer.write_options.is_in_ink { PhotoLook::Ink } else { PhotoLook::Color };
    let mut picture = Picture::for_image_file(maze, writer, look)?;
    let floor = picture.floor;
    let rasterise = |(band, frame): (Rect, Frame)| Raster::of(band, floor, &frame);
    Ok(png::write(picture.page, picture.bands().map(rasterise), out)?)
}

/// Draws a maze for paper, without marks at its ends. Returns the size of the drawing, the
/// projection from maze coordinates to the drawing, and the drawing.
pub fn for_paper(maze: Maze, writer: &Writer, solved: bool) -> (Point, Projection, Drawing) {
    let longest = maze.grid.extent().x.max(maze.grid.extent().y) as i32;
    let cell = (BOOK_UNITS / longest.max(1)).clamp(LEAST_BOOK_CELL, LARGEST_CELL);
    let mut picture = Picture::new(maze, writer, solved, cell, (OutputKind::Book, PhotoLook::Ink));
    (
        picture.page.extent(),
        picture.painter.viewpoint().projection(),
        picture.sheet().drawings.remove(0),
    )
}

/// How a maze shows its photograph, if it has one.
#[derive(Clone, Copy, PartialEq)]
enum PhotoLook {
    /// The walls are thick and thin.
    Ink,
    /// The passages have the photograph's colours, as on the screen.
    Color,
}

struct Picture {
    scene: Scene,
    painter: Box<dyn Painter>,
    page: Size,
    floor: Rgb,
    /// Whether the picture is made of rectangles instead of strokes.
    is_flat: bool,
}

impl Picture {
    fn for_image_file(maze: Maze, writer: &Writer, look: PhotoLook) -> Result<Self> {
        let cell = cell_size(maze.grid.dimensions(), &writer.write_options)?;
        Ok(Self::new(
            maze,
            writer,
            writer.write_options.solution,
            cell,
            (OutputKind::Picture, look),
        ))
    }

    fn new(
        maze: Maze,
        writer: &Writer,
        solved: bool,
        cell: i32,
        (output_kind, photo_look): (OutputKind, PhotoLook),
    ) -> Self {
        let write_options = &writer.write_options;
        let photo = writer.photo.as_deref();
        let mut wall_width = write_options.wall_width.map(|width| width as f32);
        let route = match (output_kind, photo) {
            (_, Some(_)) if !solved => Rgb::BLACK,
            // A book's route is black, except among a photograph's walls, where black would be hard
            // to see.
            (OutputKind::Book, None) => Rgb::BLACK,
            _ => ROUTE_ON_SCREEN,
        };
        if let OutputKind::Book = output_kind {
            let nominal = write_options.cell.unwrap_or(NOMINAL_CELL) as f32;
            wall_width = wall_width.map(|width| (width / nominal).min(0.5) * cell as f32);
        }
        let id = MazeId { seed: write_options.seed, index: writer.written };
        let is_in_color = photo.is_some() && photo_look == PhotoLook::Color;
        let style = match &write_options.look {
            _ if is_in_color => Style::for_photos(Finish::Maze),
            Some(look) if photo.is_none() => look.style(id),
            _ => Style::plain(),
        };
        let darkroom = is_in_color
            .then(|| LookSettings { themes: Themes::named(&["darkroom"]), ..Default::default() });
        let palette = write_options
            .look
            .as_ref()
            .or(darkroom.as_ref())
            .map(|look| look.palette(id, Gamut::Full));
        let palette = &palette.unwrap_or_else(|| Palette::printed(route));
        let viewport = Viewport::new(Viewport::page_for(maze.grid.extent(), cell as f32), 1.0);
        let view_of =
            |look: &LookSettings| look.view(id, maze.grid.shape(), Outline::Given, viewport.size);
        let view = write_options.look.as_ref().map(view_of).unwrap_or_default();
        let size = CellSize::Exactly(cell as f32);
        let mut choice =
            PainterChoice { id, viewport, style, view, photo, palette, cell: size, output_kind };
        choice.viewport.size = choice.page_for(&maze, cell as f32);
        let is_flat = maze.grid.square().is_some() && choice.is_flat_at(cell);
        if is_flat {
            // A picture made of rectangles has a margin of half a cell.
            let geometry = Geometry::new(maze.grid.dimensions(), cell);
            let geometry = geometry.with_wall(write_options.wall_width.unwrap_or(geometry.wall));
            choice.viewport.size = geometry.bounds().inset(-(cell / 2)).size();
        }
        let trail = Trail::of_solution(&maze, solved);
        let marks_exit = !is_flat && !matches!(output_kind, OutputKind::Book);
        let activity = if is_in_color { Activity::AfterFinale } else { Activity::Still };
        let mut scene = Scene { trail, marks_exit, activity, ..Scene::new(maze) };
        let page = choice.viewport.size;
        let extras = Extras { wall_width, ..Extras::new(page.rect(), &scene.maze) };
        let mut painter = choice.painter(&scene, extras);
        painter.update(&mut scene);
        Self { scene, painter, page, floor: palette.floor, is_flat }
    }

    fn sheet(&mut self) -> Sheet {
        let mut sheet = Sheet::default();
        self.painter.describe(&mut self.scene, &mut sheet);
        sheet
    }

    fn bands(&mut self) -> impl Iterator<Item = (Rect, Frame)> {
        let page = self.page.rect();
        let height = (self.painter.viewpoint().projection().scale as i32).clamp(1, LARGEST_CELL)
            * ROWS_PER_BAND;
        (0..page.bottom).step_by(height as usize).map(move |top| {
            let band = Rect { top, bottom: (top + height).min(page.bottom), ..page };
            let mut frame = Frame::default();
            // The first band fills the whole background, so that an SVG shows no seams between
            // bands.
            frame.fill(self.floor, (top == 0).then_some(page));
            self.painter.paint_band(&self.scene, band, &mut frame);
            (band, frame)
        })
    }
}
