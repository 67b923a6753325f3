//! A puzzle book: numbered mazes, and their solutions small at the back.

mod drawing;
mod font;
mod layout;

use std::io::{self, Write};

use font::Typeface;
use layout::Slot;
pub use layout::{PageLayout, Paper};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Ref, TextStr};

use crate::geometry::{Bounds, Point};
use crate::paint::Drawing;

const LEGEND: &str = "● start    ○ finish";

/// In points.
const TITLE_SIZE: f32 = 17.0;
const NUMBER_SIZE: f32 = 13.0;
const SMALL_SIZE: f32 = 9.0;

/// A drawing that is in the file, and its size in its own units.
#[derive(Clone, Copy)]
struct Figure {
    id: Ref,
    size: Point,
}

pub struct Book {
    pdf: Pdf,
    next_id: Ref,
    layout: PageLayout,
    title: Option<String>,
    typeface: Typeface,
    puzzles: Vec<Figure>,
    /// Each with its puzzle's number.
    solutions: Vec<(usize, Figure)>,
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory takes every write")
}

impl Book {
    pub fn new(layout: PageLayout, title: Option<&str>) -> Self {
        let title = title.map(|title| title.replace(char::is_control, " "));
        let (pdf, next_id, typeface) = (Pdf::new(), Ref::new(1), Typeface::default());
        Self { pdf, next_id, layout, title, typeface, puzzles: Vec::new(), solutions: Vec::new() }
    }

    /// Both drawings lie between 0 and `size`.
    pub fn add(&mut self, size: Point, puzzle: &Drawing, solution: Option<&Drawing>) {
        let puzzle = self.figure(size, puzzle);
        self.puzzles.push(puzzle);
        let solution = solution.map(|solution| (self.puzzles.len(), self.figure(size, solution)));
        self.solutions.extend(solution);
    }

    fn figure(&mut self, size: Point, drawing: &Drawing) -> Figure {
        let (id, stream) = (self.next_id.bump(), deflated(&drawing::content(drawing, size)));
        let mut form = self.pdf.form_xobject(id, &stream);
        form.bbox(pdf_writer::Rect::new(0.0, 0.0, size.x, size.y)).filter(Filter::FlateDecode);
        Figure { id, size }
    }

    pub fn finish(mut self, out: &mut impl Write) -> io::Result<()> {
        let (catalog, tree, font) = (self.next_id.bump(), self.next_id.bump(), self.next_id.bump());
        let puzzles = Vec::from_iter((1..).zip(std::mem::take(&mut self.puzzles)));
        let solutions = std::mem::take(&mut self.solutions);
        let (mut pages, title) = (Vec::new(), self.title.clone().unwrap_or_default());
        for (figures, slots, heading, legend) in [
            (puzzles, self.layout.puzzle_slots(), title.as_str(), LEGEND),
            (solutions, self.layout.solution_slots(), "Solutions", ""),
        ] {
            for figures in figures.chunks(slots.len()) {
                let mut content = self.furnish(heading, pages.len() + 1);
                figures
                    .iter()
                    .zip(&slots)
                    .for_each(|(&figure, slot)| self.place(figure, slot, legend, &mut content));
                pages.push(self.page(content, figures, tree, font));
            }
        }
        self.pdf.pages(tree).count(pages.len() as i32).kids(pages);
        self.pdf.catalog(catalog).pages(tree);
        self.pdf.document_info(self.next_id.bump()).title(TextStr(&title)).creator(TextStr("maze"));
        self.typeface.embed(&mut self.pdf, font, &mut self.next_id);
        out.write_all(&self.pdf.finish())
    }

    /// A page with its heading and its number.
    fn furnish(&mut self, heading: &str, number: usize) -> Content {
        let (mut content, Bounds { min, max }) = (Content::new(), self.layout.text_area());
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
        (number, figure): (usize, Figure),
        slot: &Slot,
        legend: &str,
        content: &mut Content,
    ) {
        let (scale, corner) = slot.fit(figure.size);
        let (size, top) = (figure.size * scale, corner.y + figure.size.y * scale + 2.0);
        let number_size = if legend.is_empty() { SMALL_SIZE } else { NUMBER_SIZE };
        self.typeface.show(
            &number.to_string(),
            number_size,
            Point::new(corner.x + 4.0, top),
            content,
        );
        let left = corner.x + size.x - 4.0 - SMALL_SIZE * self.typeface.width(legend);
        self.typeface.show(legend, SMALL_SIZE, Point::new(left.max(corner.x + 40.0), top), content);
        // A drawing's y runs down the page.
        content.save_state().transform([scale, 0.0, 0.0, -scale, corner.x, corner.y + size.y]);
        content.x_object(Name(format!("M{number}").as_bytes())).restore_state();
    }

    fn page(&mut self, content: Content, figures: &[(usize, Figure)], tree: Ref, font: Ref) -> Ref {
        let (id, stream, size) =
            (self.next_id.bump(), self.next_id.bump(), self.layout.paper.size());
        self.pdf.stream(stream, &content.finish());
        let mut page = self.pdf.page(id);
        page.parent(tree)
            .media_box(pdf_writer::Rect::new(0.0, 0.0, size.x, size.y))
            .contents(stream);
        let mut resources = page.resources();
        resources.fonts().pair(font::NAME, font);
        let mut objects = resources.x_objects();
        for (number, figure) in figures {
            objects.pair(Name(format!("M{number}").as_bytes()), figure.id);
        }
        objects.finish();
        id
    }
}
