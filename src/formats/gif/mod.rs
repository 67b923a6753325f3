//! Looping GIF.

mod lzw;

use std::collections::HashMap;
use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use lzw::Lzw;

use super::film::Delta;
use super::{Cadence, Film};
use crate::geometry::{Rect, Size};
use crate::paint::{Raster, Rgb};

/// Browsers stretch a delay of less than two hundredths to ten.
pub const CADENCE: Cadence =
    Cadence { ticks_per_second: 100, shortest: 2, longest: u16::MAX as u64 };

/// Each frame has a palette of its own, whose first entry means "unchanged".
const UNCHANGED: u8 = 0;
const COLORS: usize = 255;

pub struct Gif<W: Write> {
    encoder: Encoder<W>,
    delta: Delta,
}

impl<W: Write> Gif<W> {
    pub fn new(out: W, size: Size) -> io::Result<Self> {
        let mut encoder =
            Encoder::new(out, size.width as u16, size.height as u16, &[]).map_err(io_error)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io_error)?;
        Ok(Self { encoder, delta: Delta::default() })
    }
}

impl<W: Write> Film for Gif<W> {
    fn show(&mut self, picture: &Raster, changed: &[Rect], ticks: u64) -> io::Result<()> {
        let (area, runs) = self.delta.take(picture, changed);
        let mut counts = HashMap::new();
        for run in &runs {
            *counts.entry(run.color).or_default() += run.area.width() as u64;
        }
        let (palette, entries) = choose_palette(counts);
        let mut lzw = Lzw::new(palette.len());
        let mut done = 0;
        for run in runs {
            let place = run.within(area);
            lzw.push(UNCHANGED, place.start - done);
            lzw.push(entries[&run.color], place.len());
            done = place.end;
        }
        lzw.push(UNCHANGED, area.size().area() - done);
        let frame = Frame {
            left: area.left as u16,
            top: area.top as u16,
            width: area.width() as u16,
            height: area.height() as u16,
            delay: ticks as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            palette: Some(palette.iter().flat_map(|color| color.0).collect()),
            buffer: lzw.finish().into(),
            ..Frame::default()
        };
        self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(io_error)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(io_error)
    }
}

/// A palette, and each colour's entry in it. Each next entry is the colour that is worst served so
/// far, by its error times its pixels, so flat fills are exact and only a logo's blends are not.
fn choose_palette(counts: HashMap<Rgb, u64>) -> (Vec<Rgb>, HashMap<Rgb, u8>) {
    struct Served {
        color: Rgb,
        pixels: u64,
        error: u32,
        entry: u8,
    }
    let unserved = |(color, pixels)| Served { color, pixels, error: u32::MAX, entry: 0 };
    let mut colors = Vec::from_iter(counts.into_iter().map(unserved));
    let mut palette = vec![Rgb::BLACK];
    while palette.len() <= COLORS
        && let Some(worst) = colors
            .iter()
            .max_by_key(|c| (u64::from(c.error) * c.pixels, c.color))
            .filter(|c| c.error > 0)
    {
        let chosen = worst.color;
        for served in
            colors.iter_mut().filter(|served| served.color.distance(chosen) < served.error)
        {
            served.error = served.color.distance(chosen);
            served.entry = palette.len() as u8;
        }
        palette.push(chosen);
    }
    (palette, colors.into_iter().map(|served| (served.color, served.entry)).collect())
}

fn io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
