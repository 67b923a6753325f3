//! Still pictures as PNG.

use std::io::{self, Write};

use png::{ColorType, Encoder, EncodingError};

use crate::geometry::Size;
use crate::paint::{Raster, Rgb};

/// Writes a picture in horizontal bands, top to bottom, so that the whole picture is never in
/// memory.
pub fn write(size: Size, bands: impl Iterator<Item = Raster>, out: impl Write) -> io::Result<()> {
    let mut encoder = Encoder::new(out, size.width as u32, size.height as u32);
    encoder.set_color(ColorType::Rgb);
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header().map_err(io_error)?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(io_error)?;
    for band in bands {
        for row in band.pixels().chunks(size.width as usize) {
            let colors = Vec::from_iter(row.iter().map(|&pixel| Rgb::of(pixel).0));
            stream.write_all(colors.as_flattened())?;
        }
    }
    stream.finish().map_err(io_error)?;
    writer.finish().map_err(io_error)
}

/// Keeps the kind of an I/O error, so that the caller can still recognise a closed pipe.
pub fn io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
