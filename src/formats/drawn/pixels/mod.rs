//! Reads a maze from a picture: as rooms if it has a lattice of them, else as tiles, else as pixels.

mod bitmap;
mod ink;
mod marks;
mod rooms;
mod ruling;
mod squares;

use std::io::BufRead;

use bitmap::Bitmap;
use ink::{Blob, Ink, Sample};

use super::Found;
use crate::formats::loader::{self, Limit, Refusal};
use crate::formats::reader::Opened;
use crate::formats::{Fault, FaultKind, Item, Reading, picture};
use crate::geometry::Rect;
use crate::maze::{Dimensions, Topology};

/// A picture has no lines, but every fault names one.
const LINE: u64 = 1;
const LIMIT: Limit = Limit(picture::MOST_PIXELS as u64, "160 million pixels");

/// In pixels: a larger exact tile is no accident, and nor is a corridor of one tile.
const ACCIDENTAL_TILE: f32 = 3.0;
/// A margin of more tiles than this is no corridor.
const WIDEST_OUTER_CORRIDOR: f32 = 2.0;

const BY_PIXELS: &str = "the picture has no lattice of square rooms or tiles, so it is read pixel by \
                         pixel, and a move is a pixel";

pub fn open_picture(source: Box<dyn BufRead>, Reading { ends, .. }: Reading) -> Opened {
    let fault = |refusal: Refusal| {
        let is_too_large = matches!(refusal, Refusal::TooLarge(..));
        let kind = if is_too_large { FaultKind::TooLarge } else { FaultKind::Damaged };
        Fault::new(LINE, kind, format!("the picture {refusal}"))
    };
    let picture = loader::decode(loader::seekable(source, LIMIT)?, LIMIT).map_err(fault);
    let read = picture.and_then(|picture| {
        let (width, samples) = picture.mapped(Sample::of);
        read(&Ink::new(width, samples))
    });
    let remark = read.as_ref().ok().and_then(|(_, remark)| *remark).map(Item::Remark);
    let record = Item::Record(read.and_then(|(found, _)| found.into_record(ends)));
    Ok(Box::new(remark.into_iter().chain([record]).map(Ok)))
}

/// With what the user should know about it.
fn read(ink: &Ink) -> Result<(Found, Option<&'static str>), Fault> {
    let dark = ink.dark();
    let faint = ink.faint();
    let walls = faint.as_ref().unwrap_or(&dark);
    let corridor = walls.lengths(walls.size.rect())[1].short().unwrap_or(1);
    let marks = marks::among(ink.blobs(), corridor);
    let is_crisp = faint.is_none();
    let as_rooms = |bitmap: &Bitmap, marks: &[Blob]| {
        let (lattice, mut found) = rooms::find(bitmap)?;
        let has_doors = found.grid.cells().any(|cell| !found.grid.doors(cell).is_empty());
        let is_sound = (has_doors || found.grid.len() == 1)
            && marks::place(marks, lattice.rulings, &mut found);
        is_sound.then_some((lattice, found))
    };
    // Blur thickens faint walls, so tiles are judged by the dark ones.
    let by_dark = as_rooms(&dark, &marks);
    let is_tiled = is_crisp && squares::are_plain(&dark)
        || by_dark.as_ref().is_some_and(|(lattice, _)| lattice.is_tiled(is_crisp));
    let rooms = faint.as_ref().and_then(|faint| as_rooms(faint, &marks)).or(by_dark);
    // What has no gate and more wall than floor may be a maze of light lines.
    let is_inverted = rooms.as_ref().is_none_or(|(_, found)| found.openings.is_empty())
        && 2 * dark.count_in(dark.size.rect()) > dark.size.area();
    let inverted = is_inverted.then(|| as_rooms(&ink.light(), &marks)).flatten();
    let inverted = inverted.filter(|(lattice, _)| 3.0 * lattice.wall < lattice.rulings[0].pitch);
    match inverted.or(rooms).filter(|_| !is_tiled) {
        Some((_, found)) => Ok((found, None)),
        None => as_tiles(if dark.bounds().is_some() { &dark } else { walls }, &marks),
    }
}

/// A light margin is cut off, unless the marks show that it is a corridor.
fn as_tiles(bitmap: &Bitmap, marks: &[Blob]) -> Result<(Found, Option<&'static str>), Fault> {
    let blank = "the picture is all light or all dark; a maze has dark walls on a light ground";
    let inked = bitmap
        .bounds()
        .filter(|&area| bitmap.count_in(area) < area.size().area() || !marks.is_empty());
    let inked = inked.ok_or_else(|| Fault::new(LINE, FaultKind::Damaged, blank))?;
    let whole = bitmap.size.rect();
    let corridor = bitmap.lengths(inked)[1].short().unwrap_or(1);
    let within = |area: Rect| {
        let exact = squares::exact(bitmap, area);
        let is_sure = exact[0].pitch > ACCIDENTAL_TILE || corridor as f32 <= exact[0].pitch;
        let tiles = is_sure.then_some(exact).or_else(|| squares::approximate(bitmap, area));
        (tiles.unwrap_or(exact), tiles.is_none().then_some(BY_PIXELS))
    };
    let cropped = match (within(inked), bitmap.maze_bounds().filter(|&area| area != inked)) {
        // A caption may be what spoils the tiles.
        (pixels @ (_, Some(_)), Some(area)) => {
            Some(within(area)).filter(|it| it.1.is_none()).unwrap_or(pixels)
        }
        (tiles, _) => tiles,
    };
    let margin = (whole.width() - inked.width()).max(whole.height() - inked.height()) as f32 / 2.0;
    let has_outer_corridor = !marks.is_empty()
        && margin <= WIDEST_OUTER_CORRIDOR * cropped.0[0].pitch
        && !is_enclosed(bitmap, inked);
    let tries = (!has_outer_corridor).then_some(cropped).into_iter();
    for (rulings @ [x, y], remark) in tries.chain(std::iter::once_with(|| within(whole))) {
        if Dimensions::new(x.count, y.count).cells() > Dimensions::MAX_CELLS {
            return Err(Fault::too_large(LINE));
        }
        let mut found = squares::read(bitmap, rulings);
        if marks::place(marks, rulings, &mut found) {
            return Ok((found, remark));
        }
    }
    Err(Fault::new(
        LINE,
        FaultKind::NoEnds,
        "a coloured mark lies on a wall; move it, or paint it out",
    ))
}

/// Whether most of each side is wall.
fn is_enclosed(bitmap: &Bitmap, area: Rect) -> bool {
    let sides = [
        area.row(area.top),
        area.row(area.bottom - 1),
        Rect { right: area.left + 1, ..area },
        Rect { left: area.right - 1, ..area },
    ];
    sides.into_iter().all(|side| 2 * bitmap.count_in(side) > side.size().area())
}
