//! Looping animated PNG.

mod sparse_zlib;

use std::io::{self, Write};

use png::{BlendOp, ColorType, DisposeOp, Encoder, FrameControl, Writer, chunk};
use sparse_zlib::SparseZlib;

use super::workers::Workers;
use super::{Delta, PixelRun};
use crate::formats::print::png::io_error;
use crate::formats::{Cadence, Film};
use crate::geometry::{Rect, Size};
use crate::paint::{Raster, Rgb};

/// Both a millisecond and a sixtieth of a second are a whole number of ticks. The shortest delay is
/// 11 ms, because browsers stretch a delay of 10 ms or less to 100 ms.
pub const CADENCE: Cadence =
    Cadence { ticks_per_second: 3000, shortest: 33, longest: u16::MAX as u64 };

struct Compressed {
    area: Rect,
    ticks: u64,
    data: io::Result<Vec<u8>>,
}

pub struct Apng<W: Write> {
    writer: Writer<W>,
    delta: Delta,
    workers: Workers<SparseZlib, Compressed>,
    /// The number of the next chunk of the animation.
    sequence: u32,
}

impl<W: Write> Apng<W> {
    /// The number of frames must be known in advance, because APNG stores it in the header.
    pub fn new(out: W, size: Size, frames: u64) -> io::Result<Self> {
        let mut encoder = Encoder::new(out, size.width as u32, size.height as u32);
        encoder.set_color(ColorType::Rgba);
        const FOR_EVER: u32 = 0;
        let frames = frames.try_into().map_err(io::Error::other)?;
        encoder.set_animated(frames, FOR_EVER).map_err(io_error)?;
        let writer = encoder.write_header().map_err(io_error)?;
        Ok(Self { writer, delta: Delta::default(), workers: Workers::new(), sequence: 0 })
    }

    fn write(&mut self, Compressed { area, ticks, data }: Compressed) -> io::Result<()> {
        let control = FrameControl {
            sequence_number: self.sequence,
            width: area.width() as u32,
            height: area.height() as u32,
            x_offset: area.left as u32,
            y_offset: area.top as u32,
            delay_num: ticks as u16,
            delay_den: CADENCE.ticks_per_second as u16,
            dispose_op: DisposeOp::None,
            blend_op: BlendOp::Over,
        };
        let mut framed = Vec::new();
        control.encode(&mut framed).map_err(io_error)?;
        // Strip the chunk's length, name and checksum, because the writer adds them again.
        self.writer.write_chunk(chunk::fcTL, &framed[8..framed.len() - 4]).map_err(io_error)?;
        let data = data?;
        self.sequence += 1;
        if self.sequence == 1 {
            return self.writer.write_chunk(chunk::IDAT, &data).map_err(io_error);
        }
        let numbered = [&self.sequence.to_be_bytes(), &data[..]].concat();
        self.sequence += 1;
        self.writer.write_chunk(chunk::fdAT, &numbered).map_err(io_error)
    }
}

/// Compresses one frame. Most of the data is zeros: an unchanged pixel is transparent, which is
/// four zero bytes, and the filter byte that starts each row is zero too.
fn compress(area: Rect, runs: Vec<PixelRun>, zlib: &mut SparseZlib) -> io::Result<Vec<u8>> {
    let mut done = 0;
    for run in runs {
        let place = run.within(area);
        let Rgb([red, green, blue]) = run.color;
        let start = 4 * place.start + (run.area.top - area.top + 1) as usize;
        zlib.push_zeros(start - done)?;
        zlib.push(place.clone().flat_map(|_| [red, green, blue, u8::MAX]));
        done = start + 4 * place.len();
    }
    zlib.push_zeros(4 * area.size().area() + area.height() as usize - done)?;
    zlib.finish()
}

impl<W: Write> Film for Apng<W> {
    fn show(&mut self, picture: &Raster, changed: &[Rect], ticks: u64) -> io::Result<()> {
        let (area, runs) = self.delta.take(picture, changed);
        let job = move |zlib: &mut _| Compressed { area, ticks, data: compress(area, runs, zlib) };
        self.workers.start(job)?.map_or(Ok(()), |done| self.write(done))
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        while let Some(done) = self.workers.finish_one() {
            self.write(done)?;
        }
        self.writer.finish().map_err(io_error)
    }
}
