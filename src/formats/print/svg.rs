//! Writes frames and drawings as SVG. The output holds only numbers and colours, never a user's
//! text.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::geometry::{Bend, Bounds, Curve, Point, Rect, Size};
use crate::paint::{Drawing, Fill, Frame, Halo, Layer, Op, Pattern, Rgb, Stroke};

pub fn write(
    size: Size,
    frames: impl Iterator<Item = Frame>,
    drawings: &[Drawing],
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
            Op::Fill(fill, rects) => {
                let fill = paint(fill, &mut stipples, out)?;
                path(&fill, rects, out)?;
            }
            Op::Picture(picture) => {
                let mut png = Vec::new();
                let bands = [picture.clone()].into_iter();
                super::png::write(picture.bounds().size(), bands, &mut png)?;
                let Rect { left, top, .. } = picture.bounds();
                let Size { width, height } = picture.bounds().size();
                let data = BASE64_STANDARD.encode(png);
                writeln!(
                    out,
                    "<image x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" \
                     xlink:href=\"data:image/png;base64,{data}\"/>"
                )?;
            }
        }
    }
    for (id, drawing) in drawings.iter().enumerate() {
        draw(drawing, id, size, out)?;
    }
    writeln!(out, "</svg>")
}

fn draw(drawing: &Drawing, id: usize, size: Size, out: &mut impl Write) -> io::Result<()> {
    let style = r#"fill="none" stroke-linecap="round" shape-rendering="geometricPrecision""#;
    writeln!(out, "<g {style}>")?;
    let strokes = &drawing.strokes;
    draw_level(&strokes.lower, drawing.halo, out)?;
    for &deck in &strokes.decks {
        writeln!(out, r#"<path fill="{}" d="{}"/>"#, drawing.floor, outline(deck))?;
    }
    let underpasses = drawing.underpasses();
    if !underpasses.is_empty() {
        let decks = String::from_iter(strokes.decks.iter().copied().map(outline));
        writeln!(out, r#"<clipPath id="d{id}"><path d="{decks}"/></clipPath>"#)?;
        writeln!(out, r#"<g clip-path="url(#d{id})">"#)?;
        draw_level(&underpasses, None, out)?;
        writeln!(out, "</g>")?;
    }
    draw_level(&strokes.upper, drawing.halo, out)?;
    if let Some(halo) = drawing.halo {
        let path = strokes.lower.iter().chain(&strokes.upper).filter(|it| it.layer.shines());
        draw_halo(path, halo, id, size, out)?;
    }
    writeln!(out, "</g>")
}

fn draw_level(strokes: &[Stroke], halo: Option<Halo>, out: &mut impl Write) -> io::Result<()> {
    let of = |layer| strokes.iter().filter(move |stroke| stroke.layer == layer);
    for layer in Layer::ALL {
        let mut strokes = Vec::from_iter(of(layer));
        // Without a halo all walls have one colour, so their order makes no visible difference.
        let can_share_a_batch =
            |a: &&Stroke, b: &&Stroke| halo.is_none() || a.height() == b.height();
        strokes.sort_by_key(|stroke| stroke.height());
        for alike in strokes.chunk_by(can_share_a_batch) {
            draw_strokes(alike.iter().map(|it| (it.colors[1], it.width, it.curve)), out)?;
        }
        if let Some(halo) = halo.filter(|halo| halo.core > 0.0 && layer == Layer::Path) {
            let core = |it: &Stroke| (it.colors[1].mix(halo.core_color, 0.7), halo.core, it.curve);
            draw_strokes(of(layer).map(core), out)?;
        }
    }
    Ok(())
}

/// Draws a blurred copy of the path over everything else, as a glow or as a shadow.
fn draw_halo<'a>(
    path: impl Iterator<Item = &'a Stroke>,
    halo: Halo,
    id: usize,
    Size { width, height }: Size,
    out: &mut impl Write,
) -> io::Result<()> {
    let (blend, opacity) = if halo.is_shadow { ("multiply", 0.25) } else { ("screen", 0.6) };
    let near = 0.28 * halo.scale;
    let far = 0.75 * halo.scale;
    let opacity = opacity * halo.strength;
    writeln!(
        out,
        "<filter id=\"h{id}\" filterUnits=\"userSpaceOnUse\" x=\"0\" y=\"0\" width=\"{width}\" \
         height=\"{height}\" color-interpolation-filters=\"sRGB\">\
         <feGaussianBlur stdDeviation=\"{near:.2}\" result=\"near\"/>\
         <feGaussianBlur stdDeviation=\"{far:.2}\"/>\
         <feMerge><feMergeNode/><feMergeNode in=\"near\"/></feMerge></filter>\n\
         <g filter=\"url(#h{id})\" opacity=\"{opacity:.2}\" style=\"mix-blend-mode:{blend}\">"
    )?;
    draw_strokes(path.map(|it| (it.colors[1], it.width.max(0.25 * halo.scale), it.curve)), out)?;
    writeln!(out, "</g>")
}

/// Writes one `<path>` element for each combination of colour and width.
fn draw_strokes(
    strokes: impl Iterator<Item = (Rgb, f32, Curve)>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut paths: BTreeMap<_, String> = BTreeMap::new();
    for (color, width, curve) in strokes {
        // Positive floats sort like their bits, so this key puts wide strokes under narrow ones.
        let data = paths.entry((Reverse(width.to_bits()), color)).or_default();
        *data += &format!("M{}{}", coordinates(curve.from), draw_command(curve));
    }
    paths.into_iter().try_for_each(|((Reverse(width), color), data)| {
        let width = f32::from_bits(width);
        writeln!(out, r#"<path stroke="{color}" stroke-width="{width:.2}" d="{data}"/>"#)
    })
}

/// The SVG path command that draws a curve, if the current point is the start of the curve.
pub(super) fn draw_command(Curve { from, to, bend }: Curve) -> String {
    let command = match bend {
        Bend::Straight => "L".into(),
        Bend::Toward(via) => format!("Q{} ", coordinates(via)),
        Bend::Around(centre) => {
            let is_clockwise = (from - centre).cross(to - centre) > 0.0;
            format!("A{0:.2} {0:.2} 0 0 {1} ", from.distance(centre), u8::from(is_clockwise))
        }
    };
    command + &coordinates(to)
}

fn outline(Bounds { min, max }: Bounds) -> String {
    format!("M{}H{:.2}V{:.2}H{:.2}z", coordinates(min), max.x, max.y, min.x)
}

pub(super) fn coordinates(Point { x, y }: Point) -> String {
    format!("{x:.2} {y:.2}")
}

/// The value of the `fill` attribute. The first use of a stipple also writes its `<pattern>`.
fn paint(fill: Fill, stipples: &mut Vec<Fill>, out: &mut impl Write) -> io::Result<String> {
    let Some((pattern, ground)) = fill.stipple else { return Ok(fill.color.to_string()) };
    let id = stipples.iter().position(|&known| known == fill).unwrap_or(stipples.len());
    if id == stipples.len() {
        stipples.push(fill);
        let side = Pattern::SIDE;
        let tile = Size::new(Pattern::SIDE, Pattern::SIDE).rect();
        let size = format!(r#"width="{side}" height="{side}""#);
        writeln!(out, r#"<pattern id="s{id}" {size} patternUnits="userSpaceOnUse">"#)?;
        path(&ground.to_string(), [tile], out)?;
        let covered = tile.points().filter(|&(x, y)| pattern.covers(x, y));
        let dots = covered.map(|(x, y)| Rect::new(x, y, 1, 1));
        path(&fill.color.to_string(), dots, out)?;
        writeln!(out, "</pattern>")?;
    }
    Ok(format!("url(#s{id})"))
}

fn path(fill: &str, rects: impl IntoIterator<Item = Rect>, out: &mut impl Write) -> io::Result<()> {
    write!(out, r#"<path fill="{fill}" d=""#)?;
    for rect in rects {
        let Rect { left, top, .. } = rect;
        write!(out, "M{left} {top}h{}v{}H{left}z", rect.width(), rect.height())?;
    }
    writeln!(out, r#""/>"#)
}
