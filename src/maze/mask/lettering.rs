//! Turns text into a figure of bold letters, with the line breaks that make the letters largest.

use crate::font::{Font, Weight, reads_leftward};
use crate::geometry::{Bounds, Point};
use crate::maze::Stencil;

const MOST_LETTERS: usize = 200;

/// The height of the font, in pixels.
const HEIGHT: f32 = 160.0;
/// The distance from one line to the next, in pixels.
const LEADING: f32 = 150.0;
/// The extra space that keeps letters apart, in pixels.
const TRACKING: f32 = 7.0;

fn font() -> Font {
    let mut font = Font::new(Weight::Bold, HEIGHT);
    font.tracking = TRACKING;
    font
}

/// Checks that a text can be used as a mask. The error describes what is accepted.
pub fn check(text: &str) -> Result<(), String> {
    if text.chars().count() > MOST_LETTERS {
        return Err(format!("at most {MOST_LETTERS} characters"));
    }
    let font = font();
    let mut is_blank = true;
    if let Some(letter) = text.chars().find(|&it| !it.is_whitespace() && !font.has(it)) {
        let code = u32::from(letter);
        return Err(format!(
            "letters, digits and punctuation; the font has no {letter:?} (U+{code:04X})"
        ));
    }
    text.split_whitespace().for_each(|word| font.draw(word, |_, _, cover| is_blank &= cover < 0.5));
    if is_blank { Err("some letters, digits or punctuation".into()) } else { Ok(()) }
}

/// Breaks a text into lines that fit a width. Line breaks in the text are kept.
fn wrapped(text: &str, font: &Font, width: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for paragraph in text.lines() {
        for (place, word) in paragraph.split_whitespace().enumerate() {
            let fits =
                |line: &&mut String| place > 0 && font.width(&format!("{line} {word}")) <= width;
            match lines.last_mut().filter(fits) {
                Some(line) => *line += &format!(" {word}"),
                None => lines.push(word.into()),
            }
        }
    }
    lines
}

pub fn stencil(text: &str, frame: Point) -> Stencil {
    let font = font();
    let widest = |lines: &[String]| lines.iter().map(|line| font.width(line)).fold(1.0, f32::max);
    let height = |lines: &[String]| LEADING * lines.len() as f32 - 0.25 * HEIGHT;
    let scale = |it: &Vec<String>| (frame.x / widest(it)).min(frame.y / height(it)).to_bits();
    let whole = widest(&wrapped(text, &font, f32::MAX));
    let widths = std::iter::successors(Some(whole), |width| Some(width * 0.9)).take(32);
    let lines =
        widths.map(|width| wrapped(text, &font, width)).max_by_key(scale).unwrap_or_default();

    // The margin is for accents and letters that extend beyond their line.
    let inner = widest(&lines);
    let margin = HEIGHT / 2.0;
    let width = (inner + 2.0 * margin) as usize;
    let height = (LEADING * lines.len() as f32 + 2.0 * margin) as usize;
    let mut pixels = vec![false; width * height];
    let mut letters = Vec::new();
    for (number, line) in lines.iter().enumerate() {
        let left = (margin + (inner - font.width(line)) / 2.0) as i32;
        let top = (margin + LEADING * number as f32) as i32;
        let mut outlines = Vec::from_iter(font.outlines(line));
        if reads_leftward(text) {
            outlines.reverse();
        }
        for outline in outlines {
            let mut ink = Vec::new();
            outline.draw(|x, y, cover| {
                let [x, y] = [left + x, top + y].map(|place| place.max(0) as usize);
                if cover >= 0.4
                    && let Some(pixel) = pixels.get_mut(y * width + x)
                {
                    *pixel = true;
                    ink.push(Point::new(x as f32, y as f32));
                }
            });
            if !ink.is_empty() {
                letters.push(ink);
            }
        }
    }
    let stencil = Stencil::new(width, height, |x, y| pixels[y * width + x]);
    let mut stencil =
        stencil.or_else(|| Stencil::new(1, 1, |_, _| true)).expect("one pixel is not blank");
    stencil.waypoints = waypoints(&letters, reads_leftward(text));
    stencil
}

/// Computes [`Stencil::waypoints`] from the pixels of each letter, which are listed row by row. The
/// results are relative to the top left corner of all the letters.
fn waypoints(letters: &[Vec<Point>], is_leftward: bool) -> Vec<Point> {
    let (Some(first), Some(last)) = (letters.first(), letters.last()) else { return Vec::new() };
    let onward = |pixel: &&Point| if is_leftward { -pixel.x as i32 } else { pixel.x as i32 };
    let start = first.iter().min_by_key(onward);
    let end = last.iter().max_by_key(onward);
    // This pixel is low enough to be in the letter's body, and not in a dot or an accent.
    let within = letters.iter().map(|ink| &ink[ink.len() * 3 / 4]);
    let corner = Bounds::around(letters.iter().flatten().copied()).min;
    start.into_iter().chain(within).chain(end).map(|&pixel| pixel - corner).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tall_frame_gets_several_lines_and_so_larger_letters() {
        let wide = Point::new(200.0, 20.0);
        let tall = Point::new(60.0, 60.0);
        let [one_line, several] = [wide, tall].map(|frame| stencil("Grüße aus Köln", frame));
        assert!(several.stroke_in(tall) > 2.0 * one_line.stroke_in(tall));
    }
}
