//! A 5x7 font of capitals made of rectangles, so that text scales to any screen and needs no fonts
//! on the server.

use crate::geometry::{Rect, Size};

const WIDTH: i32 = 5;
const HEIGHT: i32 = 7;
const ADVANCE: i32 = WIDTH + 1;

/// One line for each character: the character, then its rows of dots from the top.
const GLYPHS: &str = include_str!("dot_font.txt");

/// The size of a line of text whose dots are `dot` pixels wide.
pub fn measure(text: &str, dot: i32) -> Size {
    Size::new((text.chars().count() as i32 * ADVANCE - 1).max(0) * dot, HEIGHT * dot)
}

/// The dots of a line of text whose top left corner is at (x, y).
pub fn dots(text: &str, x: i32, y: i32, dot: i32) -> impl Iterator<Item = Rect> {
    text.chars().zip(0..).flat_map(move |(letter, place)| {
        let glyph = GLYPHS.lines().find_map(|line| line.strip_prefix(letter.to_ascii_uppercase()));
        let spots = glyph.into_iter().flat_map(|rows| rows.trim_start().bytes().zip(0..));
        spots.filter(|(spot, _)| *spot == b'#').map(move |(_, index)| {
            let col = place * ADVANCE + index % (WIDTH + 1);
            let row = index / (WIDTH + 1);
            Rect::new(x + col * dot, y + row * dot, dot, dot)
        })
    })
}
