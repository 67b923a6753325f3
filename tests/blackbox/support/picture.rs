//! Pixels to assert on.

use std::collections::BTreeSet;
use std::fmt;

use super::Scratch;

pub type Color = [u8; 3];

pub const BLACK: Color = [0, 0, 0];
pub const WHITE: Color = [255, 255, 255];
pub const RED: Color = [255, 0, 0];
pub const GREEN: Color = [0, 255, 0];
pub const BLUE: Color = [0, 0, 255];

#[derive(Clone, PartialEq)]
pub struct Picture {
    pub width: usize,
    pub pixels: Vec<Color>,
}

impl Picture {
    pub fn from_png(bytes: &[u8]) -> Self {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().unwrap();
        let mut data = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut data).unwrap();
        let color = |pixel: &[u8]| {
            if pixel.len() < 3 { [pixel[0]; 3] } else { [pixel[0], pixel[1], pixel[2]] }
        };
        Self {
            width: frame.width as usize,
            pixels: data.chunks(frame.color_type.samples()).map(color).collect(),
        }
    }

    /// What `maze record` makes of these options: the maze, solved.
    pub fn recorded(arguments: &str) -> Self {
        let scratch = Scratch::new();
        scratch.run(&format!("record still.png {arguments}")).ok();
        Self::from_png(&scratch.read("still.png"))
    }

    pub fn at(&self, x: usize, y: usize) -> Color {
        self.pixels[y * self.width + x]
    }

    pub fn count(&self, color: Color) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel == color).count()
    }

    pub fn has(&self, color: Color) -> bool {
        self.pixels.contains(&color)
    }

    pub fn colors(&self) -> BTreeSet<Color> {
        self.pixels.iter().copied().collect()
    }

    /// For each pixel, whether it has this colour.
    pub fn mask(&self, color: Color) -> Vec<bool> {
        self.pixels.iter().map(|&pixel| pixel == color).collect()
    }

    /// By how much each channel of each pixel differs from another picture's.
    pub fn errors(&self, other: &Self) -> Vec<u8> {
        assert_eq!((self.width, self.pixels.len()), (other.width, other.pixels.len()));
        let pairs = self.pixels.as_flattened().iter().zip(other.pixels.as_flattened());
        pairs.map(|(a, b)| a.abs_diff(*b)).collect()
    }

    pub fn mean_error(&self, other: &Self) -> f64 {
        self.errors(other).into_iter().map(f64::from).sum::<f64>() / (3 * self.pixels.len()) as f64
    }

    pub fn crop(&self, x: usize, y: usize, width: usize, height: usize) -> Self {
        let rows = self.pixels.chunks(self.width).skip(y).take(height);
        Self { width, pixels: rows.flat_map(|row| &row[x..x + width]).copied().collect() }
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let counts = [BLACK, WHITE, RED, GREEN].map(|color| self.count(color));
        write!(
            f,
            "{}x{} with {counts:?} black, white, red and green",
            self.width,
            self.pixels.len() / self.width
        )
    }
}
