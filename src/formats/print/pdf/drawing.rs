//! Turns the strokes of a drawing into PDF drawing operators.

use pdf_writer::Content;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};

use crate::geometry::{Bend, Bounds, Curve, Point};
use crate::paint::{Drawing, Rgb, Stroke};

pub fn content(drawing: &Drawing, size: Point) -> Vec<u8> {
    let mut content = Content::new();
    let [red, green, blue] = color_fractions(drawing.floor);
    content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    content.set_fill_rgb(red, green, blue);
    if drawing.floor != Rgb::WHITE {
        content.rect(0.0, 0.0, size.x, size.y).fill_nonzero();
    }
    draw_level(&drawing.strokes.lower, &mut content);
    for &deck in &drawing.strokes.decks {
        outline(deck, &mut content).fill_nonzero();
    }
    let underpasses = drawing.underpasses();
    if !underpasses.is_empty() {
        content.save_state();
        drawing.strokes.decks.iter().for_each(|&deck| _ = outline(deck, &mut content));
        content.clip_nonzero().end_path();
        draw_level(&underpasses, &mut content);
        content.restore_state();
    }
    draw_level(&drawing.strokes.upper, &mut content);
    content.finish().to_vec()
}

fn outline(Bounds { min, max }: Bounds, content: &mut Content) -> &mut Content {
    content.rect(min.x, min.y, max.x - min.x, max.y - min.y)
}

fn color_fractions(color: Rgb) -> [f32; 3] {
    color.levels().map(|level| level / 255.0)
}

fn draw_level(strokes: &[Stroke], content: &mut Content) {
    let layer = |stroke: &Stroke| stroke.layer as usize;
    let pen = |stroke: &&Stroke| (layer(stroke), stroke.width.to_bits(), stroke.colors[1]);
    let mut strokes = Vec::from_iter(strokes);
    strokes.sort_by_key(pen);
    for alike in strokes.chunk_by(|a, b| pen(a) == pen(b)) {
        let [red, green, blue] = color_fractions(alike[0].colors[1]);
        content.set_stroke_rgb(red, green, blue).set_line_width(alike[0].width);
        alike.iter().for_each(|stroke| trace(stroke.curve, content));
        content.stroke();
    }
}

/// Adds a curve to the current path. Coordinates are rounded to whole units, which are precise
/// enough and quick to write.
fn trace(Curve { from, to, bend }: Curve, content: &mut Content) {
    let whole =
        |Point { x, y }: Point| Point::new((x + 0.5) as i32 as f32, (y + 0.5) as i32 as f32);
    let controls = match bend {
        Bend::Straight => None,
        Bend::Toward(via) => Some([from, to].map(|end| end.toward(via, 2.0 / 3.0))),
        Bend::Around(centre) => {
            // PDF has no arcs. Use the cubic curve that passes through the arc's middle and has the
            // arc's tangents at both ends.
            let start = from - centre;
            let end = to - centre;
            let square = start.dot(start);
            let both = start.dot(start) + start.dot(end);
            let reach = 4.0 / 3.0 * ((2.0 * square * both).sqrt() - both) / start.cross(end);
            let reach = if reach.is_finite() { reach.clamp(-0.6, 0.6) } else { 0.0 };
            let first = from + Point::new(-start.y, start.x) * reach;
            Some([first, to + Point::new(end.y, -end.x) * reach])
        }
    };
    let from = whole(from);
    let to = whole(to);
    content.move_to(from.x, from.y);
    match controls.map(|controls| controls.map(whole)) {
        Some([first, second]) => content.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y),
        None => content.line_to(to.x, to.y),
    };
}
