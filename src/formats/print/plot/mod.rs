//! Writes a maze for a pen plotter or a cutter, as an SVG in millimetres that holds only strokes.

mod pen_route;

use std::io::Write;

use anyhow::Result;

use super::pdf::MILLIMETRES;
use super::picture;
use super::puzzle::pen_marks;
use super::svg::{coordinates, draw_command};
use crate::formats::{Output, Writer};
use crate::geometry::Point;
use crate::maze::Maze;
use crate::paint::Layer;

/// The margin in millimetres. A plotter cannot reach the paper's edge.
const MARGIN: f32 = 10.0;
/// The width of a stroke, in millimetres.
const PEN_WIDTH: f32 = 0.4;
/// The XML namespace of Inkscape's attributes. AxiDraw plots one Inkscape layer at a time, chosen by the number
/// at the start of its label, so that the pen can be changed in between.
const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";

pub fn write(writer: &mut Writer, maze: Maze, out: &mut Output) -> Result<()> {
    let paper = writer.write_options.page.size() * MILLIMETRES;
    let (size, projection, drawing) =
        picture::for_paper(maze.clone(), writer, writer.write_options.solution);
    let room = paper - Point::both(2.0 * MARGIN);
    let scale = (room.x / size.x).min(room.y / size.y);
    let corner = (paper - size * scale) * 0.5;
    writer.check_cell(projection.scale * scale / MILLIMETRES, &maze);
    let [width, height] = [paper.x, paper.y].map(|length| (10.0 * length).round() / 10.0);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="{INKSCAPE}" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">"#
    )?;
    let in_layers = |layers: &[Layer]| {
        let strokes = drawing.strokes.lower.iter().chain(&drawing.strokes.upper);
        Vec::from_iter(strokes.filter(|it| layers.contains(&it.layer)).map(|stroke| stroke.curve))
    };
    // In the other shapes, the gaps in the border show the ends, and a cutter would want no marks.
    let marks = if maze.grid.shape().has_lines { pen_marks(&maze) } else { Vec::new() };
    let marks = marks.into_iter().map(|curve| curve.map(|point| projection.point(point)));
    for (number, name, color, curves) in [
        // The bridges between letters are in `Layer::Marks`, so that layer is plotted with the walls.
        (1, "walls", "black", in_layers(&[Layer::Walls, Layer::Marks])),
        (2, "solution", "red", in_layers(&[Layer::Path])),
        (3, "ends", "red", marks.collect()),
    ] {
        let lines = pen_route::lines(curves.into_iter(), projection.scale);
        if lines.is_empty() {
            continue;
        }
        let ends = r#"stroke-linecap="round" stroke-linejoin="round""#;
        let layer = format!(r#"inkscape:groupmode="layer" inkscape:label="{number} {name}""#);
        writeln!(
            out,
            r#"<g id="{name}" {layer} fill="none" stroke="{color}" stroke-width="{PEN_WIDTH}" {ends}>"#
        )?;
        for line in lines {
            let line =
                Vec::from_iter(line.iter().map(|curve| curve.map(|point| corner + point * scale)));
            let rest = String::from_iter(line.iter().map(|&curve| draw_command(curve)));
            writeln!(out, r#"<path d="M{}{rest}"/>"#, coordinates(line[0].from))?;
        }
        writeln!(out, "</g>")?;
    }
    Ok(writeln!(out, "</svg>")?)
}
