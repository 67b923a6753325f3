//! Reads a maze from a picture of dark walls on a light ground, in square tiles.

use std::io::BufRead;

use super::Found;
use super::lines::greatest_common_divisor;
use super::tiles::of_tiles;
use crate::formats::loader::{self, Decoded, Limit, Refusal};
use crate::formats::reader::Opened;
use crate::formats::{Fault, FaultKind, Item, Reading};
use crate::maze::Dimensions;

/// A picture has no lines, but every fault names one.
const LINE: u64 = 1;
const MIDDLE: u8 = 128;
const LIMIT: Limit = Limit(Dimensions::MAX_CELLS as u64, "67,108,864 pixels");

pub fn open_picture(source: Box<dyn BufRead>, Reading { ends, .. }: Reading) -> Opened {
    let fault = |refusal: Refusal| {
        let is_too_large = matches!(refusal, Refusal::TooLarge(..));
        let kind = if is_too_large { FaultKind::TooLarge } else { FaultKind::Damaged };
        Fault::new(LINE, kind, format!("the picture {refusal}"))
    };
    let picture = loader::decode(loader::seekable(source, LIMIT)?, LIMIT).map_err(fault);
    let record =
        picture.map(dark_pixels).and_then(|(width, dark)| found(width, &dark)?.into_record(ends));
    Ok(Box::new([Ok(Item::Record(record))].into_iter()))
}

/// The picture's width, and which of its pixels are walls. A coloured route is none.
fn dark_pixels(picture: Decoded) -> (usize, Vec<bool>) {
    let sprite = picture.whole();
    let is_dark = |&[red, green, blue, opacity]: &[u8; 4]| {
        red.max(green).max(blue) < MIDDLE && opacity >= MIDDLE
    };
    (sprite.size.width as usize, sprite.pixels.iter().map(is_dark).collect())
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
