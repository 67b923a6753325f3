//! Looping animated PNG.

use std::io::{self, Write};

use png::{BlendOp, ColorType, Encoder, EncodingError, Filter, Writer};

use super::film::{Cadence, Delta, Film};
use super::png::io_error;
use crate::paint::{Raster, Rect, Rgb, Size};

/// A tick divides both a millisecond and a sixtieth of a second. Browsers stretch a delay of ten
/// milliseconds or less to a hundred.
pub const CADENCE: Cadence =
    Cadence { ticks_per_second: 3000, shortest: 33, longest: u16::MAX as u64 };

pub struct Apng<W: Write> {
    writer: Writer<W>,
    delta: Delta,
}

impl<W: Write> Apng<W> {
    /// The format states its number of frames before the first.
    pub fn new(out: W, size: Size, frames: u64) -> io::Result<Self> {
        let mut encoder = Encoder::new(out, size.width as u32, size.height as u32);
        encoder.set_color(ColorType::Rgba);
        encoder.set_filter(Filter::NoFilter);
        const FOR_EVER: u32 = 0;
        encoder
            .set_animated(frames.try_into().map_err(io::Error::other)?, FOR_EVER)
            .map_err(io_error)?;
        Ok(Self { writer: encoder.write_header().map_err(io_error)?, delta: Delta::default() })
    }

    fn write(&mut self, area: Rect, pixels: &[[u8; 4]], ticks: u64) -> Result<(), EncodingError> {
        self.writer.reset_frame_position()?;
        self.writer.set_frame_dimension(area.width() as u32, area.height() as u32)?;
        self.writer.set_frame_position(area.left as u32, area.top as u32)?;
        self.writer.set_frame_delay(ticks as u16, CADENCE.ticks_per_second as u16)?;
        self.writer.set_blend_op(BlendOp::Over)?;
        self.writer.write_image_data(pixels.as_flattened())
    }
}

impl<W: Write> Film for Apng<W> {
    fn shoot(&mut self, picture: &Raster, changed: Rect, ticks: u64) -> io::Result<()> {
        let (area, pixels) = self.delta.take(picture, changed);
        let opaque = |Rgb([red, green, blue])| [red, green, blue, u8::MAX];
        let pixels: Vec<_> = pixels.into_iter().map(|pixel| pixel.map_or([0; 4], opaque)).collect();
        self.write(area, &pixels, ticks).map_err(io_error)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        self.writer.finish().map_err(io_error)
    }
}
