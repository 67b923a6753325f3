//! Frames as SVG. It holds only numbers and colours, never a user's text.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::paint::{Frame, Ink, Op, Pattern, Rect, Size};

pub fn write(
    size: Size,
    frames: impl Iterator<Item = Frame>,
    out: &mut impl Write,
) -> io::Result<()> {
    let Size { width, height } = size;
    writeln!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         shape-rendering=\"crispEdges\">"
    )?;
    let mut stipples = Vec::new();
    for op in frames.flat_map(|frame| frame.ops) {
        match op {
            Op::Fill(ink, rects) => {
                let fill = paint(ink, &mut stipples, out)?;
                path(&fill, rects, out)?;
            }
            Op::Picture(picture) => {
                let mut png = Vec::new();
                super::png::write(
                    picture.bounds().size(),
                    [picture.clone()].into_iter(),
                    &mut png,
                )?;
                let (Rect { left, top, .. }, Size { width, height }) =
                    (picture.bounds(), picture.bounds().size());
                let data = BASE64_STANDARD.encode(png);
                writeln!(
                    out,
                    "<image x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" \
                     xlink:href=\"data:image/png;base64,{data}\"/>"
                )?;
            }
        }
    }
    writeln!(out, "</svg>")
}

/// The value of `fill` for an ink. A stipple is defined when it is first used.
fn paint(ink: Ink, stipples: &mut Vec<Ink>, out: &mut impl Write) -> io::Result<String> {
    let Some((pattern, ground)) = ink.stipple else { return Ok(ink.color.to_string()) };
    let id = stipples.iter().position(|&known| known == ink).unwrap_or(stipples.len());
    if id == stipples.len() {
        stipples.push(ink);
        let (side, tile) = (Pattern::SIDE, Size::new(Pattern::SIDE, Pattern::SIDE).rect());
        writeln!(
            out,
            r#"<pattern id="s{id}" width="{side}" height="{side}" patternUnits="userSpaceOnUse">"#
        )?;
        path(&ground.to_string(), [tile], out)?;
        let dots = tile
            .points()
            .filter(|&(x, y)| pattern.covers(x, y))
            .map(|(x, y)| Rect::new(x, y, 1, 1));
        path(&ink.color.to_string(), dots, out)?;
        writeln!(out, "</pattern>")?;
    }
    Ok(format!("url(#s{id})"))
}

fn path(fill: &str, rects: impl IntoIterator<Item = Rect>, out: &mut impl Write) -> io::Result<()> {
    write!(out, r#"<path fill="{fill}" d=""#)?;
    for rect in rects {
        write!(
            out,
            "M{} {}h{}v{}H{}z",
            rect.left,
            rect.top,
            rect.width(),
            rect.height(),
            rect.left
        )?;
    }
    writeln!(out, r#""/>"#)
}
