//! Reads a maze from a PNG of dark walls on a light ground, in square tiles.

use std::io::{BufRead, Cursor, Read};

use png::{Decoder, DecodingError, Transformations};

use super::Found;
use super::lines::greatest_common_divisor;
use super::tiles::of_tiles;
use crate::formats::reader::Opened;
use crate::formats::{Fault, FaultKind, Item, Reading};
use crate::maze::Dimensions;

/// A PNG has no lines, but every fault names one.
const LINE: u64 = 1;
const MIDDLE: u8 = 128;

pub fn open_png(source: Box<dyn BufRead>, Reading { ends, .. }: Reading) -> Opened {
    // No picture within the limit is stored in more bytes than this.
    let mut bytes = Vec::new();
    source.take(9 * Dimensions::MAX_CELLS as u64).read_to_end(&mut bytes)?;
    let record =
        dark_pixels(bytes).and_then(|(width, dark)| found(width, &dark)?.into_record(ends));
    Ok(Box::new([Ok(Item::Record(record))].into_iter()))
}

/// The picture's width, and which of its pixels are walls. A coloured route is none.
fn dark_pixels(bytes: Vec<u8>) -> Result<(usize, Vec<bool>), Fault> {
    let damaged = |cause: DecodingError| {
        Fault::new(LINE, FaultKind::Damaged, format!("the PNG is damaged ({cause}); save it again"))
    };
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    if Dimensions::new(width, height).cells() > Dimensions::MAX_CELLS {
        let detail = format!("{width}x{height} is more than 67,108,864 pixels; use smaller tiles");
        return Err(Fault::new(LINE, FaultKind::TooLarge, detail));
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    let is_dark = |pixel: &[u8]| {
        let (color, opacity) = pixel.split_at(if pixel.len() < 3 { 1 } else { 3 });
        color.iter().all(|&level| level < MIDDLE) && opacity.iter().all(|&level| level >= MIDDLE)
    };
    let pixels = samples[..frame.buffer_size()].chunks(frame.color_type.samples());
    Ok((frame.width as usize, pixels.map(is_dark).collect()))
}

/// A light margin is cut off. A tile is the largest square on whose grid every edge lies.
fn found(width: usize, dark: &[bool]) -> Result<Found, Fault> {
    let rows = Vec::from_iter(dark.chunks(width));
    let crop = || {
        let has_wall = |row: &&[bool]| row.contains(&true);
        let left = rows.iter().filter_map(|row| row.iter().position(|&it| it)).min()?;
        let right = rows.iter().filter_map(|row| row.iter().rposition(|&it| it)).max()?;
        let kept = &rows[rows.iter().position(has_wall)?..=rows.iter().rposition(has_wall)?];
        let kept = Vec::from_iter(kept.iter().map(|row| &row[left..=right]));
        kept.iter().any(|row| row.contains(&false)).then_some(kept)
    };
    let blank = "the picture is all light or all dark; a maze has dark walls on a light ground";
    let rows = crop().ok_or_else(|| Fault::new(LINE, FaultKind::Damaged, blank))?;
    let down = (1..rows.len()).filter(|&y| rows[y] != rows[y - 1]);
    let across = rows.iter().flat_map(|row| (1..row.len()).filter(|&x| row[x] != row[x - 1]));
    let tile =
        down.chain(across).chain([rows.len(), rows[0].len()]).fold(0, greatest_common_divisor);
    let size = Dimensions::new((rows[0].len() / tile) as u32, (rows.len() / tile) as u32);
    Ok(of_tiles(LINE, size, |col, row| rows[row as usize * tile][col as usize * tile]))
}
