//! Still pictures as PNG, and logos from PNG.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use png::{BitDepth, ColorType, Decoder, Encoder, EncodingError, Transformations};

use crate::geometry::Size;
use crate::paint::{Raster, Rgb, Sprite};
use crate::report::reason;

/// The most pixels in a logo's file: 4096x4096.
const LOGO_LIMIT: u64 = 1 << 24;

/// A larger logo is shrunk once, as it is read, to what an 8K screen can use.
const LOGO_KEPT: Size = Size::new(1600, 800);

/// Writes a picture from its bands, top to bottom, so that it is never all in memory.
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

/// Keeps the kind of an I/O error, so that a closed pipe is still known for one.
pub(super) fn io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}

pub fn read_logo(path: &Path) -> Result<Sprite> {
    let sprite = read(path, "logo")?;
    let kept = sprite.size.fitted(LOGO_KEPT);
    Ok(if kept.area() < sprite.size.area() { sprite.scaled(kept) } else { sprite })
}

/// `role` is what the messages call the picture.
pub fn read(path: &Path, role: &str) -> Result<Sprite> {
    let file = File::open(path).map_err(|cause| {
        anyhow!("cannot read the {role} {path:?}: {}; name a PNG file", reason(&cause))
    })?;
    let damaged = |cause| {
        anyhow!("the {role} {path:?} is damaged or no PNG ({cause}); save it again as a PNG file")
    };
    let mut decoder = Decoder::new(BufReader::new(file));
    decoder.set_transformations(Transformations::ALPHA | Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    if u64::from(width) * u64::from(height) > LOGO_LIMIT {
        bail!(
            "the {role} {path:?} is {width}x{height}; scale it to at most 16,777,216 pixels \
             (4096x4096)"
        );
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
    let pixels =
        bytes[..frame.buffer_size()].chunks(frame.color_type.samples()).map(|pixel| match *pixel {
            [red, green, blue, opacity] => [red, green, blue, opacity],
            [red, green, blue] => [red, green, blue, u8::MAX],
            [gray, opacity] => [gray, gray, gray, opacity],
            _ => [pixel[0], pixel[0], pixel[0], u8::MAX],
        });
    debug_assert_eq!(frame.bit_depth, BitDepth::Eight);
    let size = Size::new(frame.width as i32, frame.height as i32);
    Ok(Sprite { size, pixels: pixels.collect() })
}
