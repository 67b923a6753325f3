//! Looping GIF.

mod lzw;
mod palette;

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use lzw::Lzw;
use palette::PaletteChooser;

use super::workers::Workers;
use super::{Delta, PixelRun};
use crate::formats::{Cadence, Film};
use crate::geometry::{Rect, Size};
use crate::paint::Raster;

/// The shortest delay is 20 ms, because browsers stretch anything shorter to 100 ms.
pub const CADENCE: Cadence =
    Cadence { ticks_per_second: 100, shortest: 2, longest: u16::MAX as u64 };

/// Each frame has a palette of its own, whose first entry means "unchanged".
const UNCHANGED: u8 = 0;

pub struct Gif<W: Write> {
    encoder: Encoder<W>,
    delta: Delta,
    workers: Workers<PaletteChooser, Frame<'static>>,
}

impl<W: Write> Gif<W> {
    pub fn new(out: W, size: Size) -> io::Result<Self> {
        let mut encoder =
            Encoder::new(out, size.width as u16, size.height as u16, &[]).map_err(io_error)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io_error)?;
        Ok(Self { encoder, delta: Delta::default(), workers: Workers::new() })
    }

    fn write(&mut self, frame: &Frame) -> io::Result<()> {
        self.encoder.write_lzw_pre_encoded_frame(frame).map_err(io_error)
    }
}

impl<W: Write> Film for Gif<W> {
    fn show(&mut self, picture: &Raster, changed: &[Rect], ticks: u64) -> io::Result<()> {
        let (area, runs) = self.delta.take(picture, changed);
        let done = self.workers.start(move |chooser| encode(area, &runs, ticks, chooser))?;
        done.map_or(Ok(()), |frame| self.write(&frame))
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        while let Some(frame) = self.workers.finish_one() {
            self.write(&frame)?;
        }
        self.encoder.into_inner().map(drop).map_err(io_error)
    }
}

fn encode(
    area: Rect,
    runs: &[PixelRun],
    ticks: u64,
    chooser: &mut PaletteChooser,
) -> Frame<'static> {
    let colors = runs.iter().map(|run| (run.color, run.area.width() as u32));
    let (palette, entries) = chooser.choose(colors);
    let mut lzw = Lzw::new(palette.len());
    let mut done = 0;
    for (run, entry) in runs.iter().zip(entries) {
        let place = run.within(area);
        lzw.push(UNCHANGED, place.start - done);
        lzw.push(entry, place.len());
        done = place.end;
    }
    lzw.push(UNCHANGED, area.size().area() - done);
    Frame {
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
    }
}

fn io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
