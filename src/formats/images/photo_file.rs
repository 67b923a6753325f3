//! Turns the bytes of a photograph's file into a [`Photo`]. Only the `decoder` process runs this.

use std::io::{BufRead, Cursor, Seek};

use exif::{DateTime, In, Tag, Value};
use jiff::civil;

use super::loader::{self, Limit, Refusal};
use super::{color_profile, image_magick, signature};
use crate::geometry::Size;
use crate::paint::{Photo, PhotoSpace};

pub const PHOTO_LIMIT: Limit = Limit(120_000_000, "120 million pixels");

/// Roughly how many pixels the small copy has. This leaves several pixels for each cell, even with the
/// smallest cells.
const SMALL_PIXELS: usize = 250_000;
const SMALL_SIDE: usize = 4096;

pub fn decode(bytes: &[u8], space: PhotoSpace) -> Result<Photo, Refusal> {
    let converted = match signature::phone_format(bytes) {
        Some(format) => Some(image_magick::to_png(bytes, format).map_err(Refusal::ImageMagick)?),
        None => None,
    };
    let mut decoded =
        loader::decode(Cursor::new(converted.as_deref().unwrap_or(bytes)), PHOTO_LIMIT)?;
    let profile = match converted {
        Some(_) => color_profile::in_phone_file(bytes).map(Vec::from),
        None => decoded.profile.take(),
    };
    let original = decoded.upright_size();
    let needed = space.size_of(original);
    // Averaging whole squares is fast, and leaves little for the exact scaling to do.
    let factor = (original.width / needed.width).min(original.height / needed.height);
    let mut sharp = decoded.reduced(factor.max(1) as usize);
    if sharp.size.area() > needed.area() {
        sharp = sharp.scaled(needed);
    }
    if let Some(converted) = profile.and_then(|profile| color_profile::in_srgb(&sharp, &profile)) {
        sharp = converted;
    }
    let Size { width, height } = sharp.size;
    let by_area = (sharp.size.area() / SMALL_PIXELS).isqrt();
    let by_side = (width.max(height) as usize).div_ceil(SMALL_SIDE);
    let small = loader::Decoded::from(sharp.clone()).reduced(by_area.max(by_side));
    let taken = time_taken(Cursor::new(bytes)).map(civil::DateTime::date);
    Ok(Photo { path: Default::default(), taken, original, sharp, small })
}

/// The time on the camera's clock when it took the photograph.
pub fn time_taken(mut file: impl BufRead + Seek) -> Option<civil::DateTime> {
    let tags = exif::Reader::new().continue_on_error(true).read_from_container(&mut file);
    let tags = tags.or_else(|error| error.distill_partial_result(|_| {})).ok()?;
    let Value::Ascii(texts) = &tags.get_field(Tag::DateTimeOriginal, In::PRIMARY)?.value else {
        return None;
    };
    let DateTime { year, month, day, hour, minute, second, .. } =
        DateTime::from_ascii(texts.first()?).ok()?;
    let [month, day, hour, minute, second] = [month, day, hour, minute, second].map(|it| it as i8);
    civil::DateTime::new(year as i16, month, day, hour, minute, second, 0).ok()
}
