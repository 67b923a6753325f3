//! A puzzle book: numbered mazes, and their solutions at the back.

mod drawing;
mod file;
mod font;
mod layout;

use std::io::{self, Write};

use file::PdfFile;
use font::Typeface;
use layout::MazeArea;
pub use layout::{FINEST_CELL, MILLIMETRES, PageLayout, Paper};
use pdf_writer::writers::{Catalog, DocumentInfo};
use pdf_writer::{Content, Filter, Finish, Name, Ref, TextStr};

use super::puzzle::PrintedMaze;
use crate::geometry::{Bounds, Point};

/// Font sizes, in points.
const TITLE_SIZE: f32 = 17.0;
const NUMBER_SIZE: f32 = 13.0;
const SMALL_SIZE: f32 = 9.0;

/// A maze whose drawing has been written to the file. `size` and `cell` are in the drawing's units.
#[derive(Clone, Copy)]
struct EmbeddedMaze {
    number: usize,
    id: Ref,
    size: Point,
    cell: f32,
    legend: &'static str,
}

pub struct Book {
    file: PdfFile,
    layout: PageLayout,
    title: Option<String>,
    typeface: Typeface,
    puzzles: Vec<EmbeddedMaze>,
    solutions: Vec<EmbeddedMaze>,
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail")
}

impl Book {
    pub fn new(layout: PageLayout, title: Option<&str>) -> Self {
        let title = title.map(|title| title.replace(char::is_control, " "));
        let file = PdfFile::default();
        let typeface = Typeface::default();
        Self { file, layout, title, typeface, puzzles: vec![], solutions: vec![] }
    }

    pub fn add(
        &mut self,
        puzzle: &PrintedMaze,
        solution: Option<&PrintedMaze>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let number = self.puzzles.len() + 1;
        for (print, mazes) in [(Some(puzzle), &mut self.puzzles), (solution, &mut self.solutions)] {
            let Some(&PrintedMaze { size, cell, legend, ref drawing }) = print else { continue };
            let id = self.file.new_id();
            let stream = deflated(&drawing::content(drawing, size));
            // The bounding box is larger than the drawing, because arrows may reach outside.
            let bounds = pdf_writer::Rect::new(-size.x, -size.y, 2.0 * size.x, 2.0 * size.y);
            self.file.object(id).form_xobject(id, &stream).bbox(bounds).filter(Filter::FlateDecode);
            mazes.push(EmbeddedMaze { number, id, size, cell, legend });
        }
        self.file.flush(out)
    }

    pub fn finish(mut self, out: &mut impl Write) -> io::Result<()> {
        let [catalog, tree, font] = [(); 3].map(|()| self.file.new_id());
        let title = self.title.clone().unwrap_or_default();
        let mut pages = Vec::new();
        let puzzles = std::mem::take(&mut self.puzzles);
        let solutions = std::mem::take(&mut self.solutions);
        let sizes = Vec::from_iter(solutions.iter().map(|it| (it.size, it.cell)));
        for (mazes, are_solutions) in [(puzzles, false), (solutions, true)] {
            let mut placed = 0;
            while placed < mazes.len() {
                let (areas, heading, number_size) = match are_solutions {
                    true => (self.layout.solution_areas(&sizes[placed..]), "Solutions", SMALL_SIZE),
                    false => (self.layout.puzzle_areas(), &*title, NUMBER_SIZE),
                };
                let mazes = &mazes[placed..mazes.len().min(placed + areas.len())];
                let mut content = self.blank_page(heading, pages.len() + 1);
                for (&maze, area) in mazes.iter().zip(&areas) {
                    self.place(maze, area, number_size, &mut content);
                }
                pages.push(self.page(content, mazes, tree, font));
                self.file.flush(out)?;
                placed += mazes.len();
            }
        }
        self.file.object(tree).pages(tree).count(pages.len() as i32).kids(pages);
        self.file.object(catalog).indirect(catalog).start::<Catalog>().pages(tree);
        let info = self.file.new_id();
        let object = self.file.object(info).indirect(info);
        object.start::<DocumentInfo>().title(TextStr(&title)).creator(TextStr("maze"));
        self.typeface.embed(&mut self.file, font);
        self.file.finish(catalog, info, out)
    }

    /// A page with its heading and its number.
    fn blank_page(&mut self, heading: &str, number: usize) -> Content {
        let mut content = Content::new();
        let Bounds { min, max } = self.layout.text_area();
        let width = |typeface: &Typeface, text: &str| typeface.width(text).max(0.1);
        let heading_size = TITLE_SIZE.min((max.x - min.x) / width(&self.typeface, heading));
        for (text, size, y) in
            [(heading, heading_size, max.y), (&number.to_string(), SMALL_SIZE, min.y)]
        {
            let x = (min.x + max.x - size * width(&self.typeface, text)) / 2.0;
            self.typeface.show(text, size, Point::new(x, y), &mut content);
        }
        content
    }

    fn place(
        &mut self,
        maze: EmbeddedMaze,
        area: &MazeArea,
        number_size: f32,
        content: &mut Content,
    ) {
        let EmbeddedMaze { number, legend, .. } = maze;
        let (scale, corner) = area.fit(maze.size);
        let size = maze.size * scale;
        let top = corner.y + maze.size.y * scale + 2.0;
        let at = Point::new(corner.x, top);
        self.typeface.show(&number.to_string(), number_size, at, content);
        let left = corner.x + size.x - 4.0 - SMALL_SIZE * self.typeface.width(legend);
        self.typeface.show(legend, SMALL_SIZE, Point::new(left.max(corner.x + 40.0), top), content);
        // Flip the y axis, which points down in a drawing and up in a PDF.
        content.save_state().transform([scale, 0.0, 0.0, -scale, corner.x, corner.y + size.y]);
        content.x_object(Name(format!("M{number}").as_bytes())).restore_state();
    }

    fn page(&mut self, content: Content, mazes: &[EmbeddedMaze], tree: Ref, font: Ref) -> Ref {
        let [id, stream] = [(); 2].map(|()| self.file.new_id());
        let size = self.layout.size();
        self.file.object(stream).stream(stream, &content.finish());
        let mut page = self.file.object(id).page(id);
        let bounds = pdf_writer::Rect::new(0.0, 0.0, size.x, size.y);
        page.parent(tree).media_box(bounds).contents(stream);
        let mut resources = page.resources();
        resources.fonts().pair(font::NAME, font);
        let mut objects = resources.x_objects();
        for EmbeddedMaze { number, id, .. } in mazes {
            objects.pair(Name(format!("M{number}").as_bytes()), *id);
        }
        objects.finish();
        id
    }
}
