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
use rooms::Lattice;
use ruling::Ruling;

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
/// In half corridors. A patch of colour that lies farther from a walled maze is no part of it.
const FARTHEST_MARK: i32 = 3;

const BY_PIXELS: &str = "the picture has no lattice of square rooms or tiles, so it is read pixel by \
                         pixel, and a move is a pixel";

pub fn open_picture(source: Box<dyn BufRead>, Reading { ends, .. }: Reading) -> Opened {
    let fault = |refusal: Refusal| {
        let is_too_large = matches!(refusal, Refusal::TooLarge(..));
        let kind = if is_too_large { FaultKind::TooLarge } else { FaultKind::Damaged };
        Fault::new(LINE, kind, format!("the picture {refusal}"))
    };
    let picture = loader::decode(loader::seekable(source, LIMIT)?, LIMIT).map_err(fault);
    let record = picture.and_then(|picture| {
        let (width, samples) = picture.mapped(Sample::of);
        read(&Ink::new(width, samples))?.into_record(ends)
    });
    Ok(Box::new([Ok(Item::Record(record))].into_iter()))
}

fn read(ink: &Ink) -> Result<Found, Fault> {
    let dark = ink.dark();
    let faint = ink.faint();
    let is_crisp = faint.is_none();
    let is_mostly_dark = 2 * dark.count_in(dark.size.rect()) > dark.size.area();
    if let Some(found) = is_mostly_dark.then(|| as_light_lines(ink)).flatten() {
        return Ok(found);
    }
    let walls = faint.as_ref().unwrap_or(&dark);
    let marks = marks_near(ink, walls);
    // Blur thickens faint walls, so tiles are judged by the dark ones.
    let by_dark = as_rooms(&dark, &marks);
    let is_tiled = is_crisp && squares::are_plain(&dark)
        || by_dark.as_ref().is_some_and(|(lattice, _)| lattice.is_tiled(is_crisp));
    let rooms = faint.as_ref().and_then(|faint| as_rooms(faint, &marks)).or(by_dark);
    match rooms.filter(|_| !is_tiled) {
        Some((_, found)) => Ok(found),
        None if marks::end_dark_passages(&marks, &dark) => as_tiles(&ink.light(), &marks),
        None => as_tiles(if dark.bounds().is_some() { &dark } else { walls }, &marks),
    }
}

/// Thin light corridors between thick walls look much the same, but have no gates, and their marks
/// lie on the lines.
fn as_light_lines(ink: &Ink) -> Option<Found> {
    let light = ink.light();
    let marks = marks_near(ink, &light);
    let (Lattice { rulings: [x, y], wall }, found) = as_rooms(&light, &marks)?;
    let is_in_a_room = |mark: &Blob| {
        let middle = mark.bounds.bounds().middle();
        [(x, middle.x), (y, middle.y)].into_iter().all(|(ruling, place)| {
            (0.25..0.75).contains(&((place - ruling.first) / ruling.pitch).rem_euclid(1.0))
        })
    };
    let has_ends =
        !found.openings.is_empty() || !marks.is_empty() && marks.iter().all(is_in_a_room);
    (3.0 * wall < x.pitch && has_ends).then_some(found)
}

fn marks_near(ink: &Ink, walls: &Bitmap) -> Vec<Blob> {
    let mut blobs = ink.blobs();
    let Some(area) = walls.maze_bounds().filter(|_| !blobs.is_empty()) else { return blobs };
    let corridor = walls.lengths(area)[1].short().unwrap_or(1);
    if is_enclosed(walls, area) {
        blobs.retain(|blob| {
            blob.bounds.clip(area.inset(-FARTHEST_MARK * corridor / 2 - 1)).is_some()
        });
    }
    marks::among(blobs, corridor)
}

fn as_rooms(bitmap: &Bitmap, marks: &[Blob]) -> Option<(Lattice, Found)> {
    let (lattice, mut found) = rooms::find(bitmap, marks)?;
    let Dimensions { cols, rows } = found.grid.dimensions();
    // On squared paper the faint lines shut nearly every room.
    let open_rooms = found.grid.cells().filter(|&cell| !found.grid.doors(cell).is_empty()).count();
    let has_doors = 2 * open_rooms > found.grid.len();
    let has_border = found.openings.len() <= 2.max((cols + rows) as usize / 2);
    let is_sound = (has_doors || found.grid.len() == 1) && has_border;
    (is_sound && marks::place(marks, lattice.rulings, &mut found)).then_some((lattice, found))
}

/// A light margin is cut off, unless the marks show that it is a corridor.
fn as_tiles(bitmap: &Bitmap, marks: &[Blob]) -> Result<Found, Fault> {
    let blank = "the picture is all light or all dark; a maze has dark walls on a light ground";
    let inked = bitmap
        .bounds()
        .filter(|&area| bitmap.count_in(area) < area.size().area() || !marks.is_empty());
    let inked = inked.ok_or_else(|| Fault::new(LINE, FaultKind::Damaged, blank))?;
    let whole = bitmap.size.rect();
    let corridor = bitmap.lengths(inked)[1].short().unwrap_or(1);
    let sure = |area: Rect| {
        let is_sure =
            |[it, _]: &[Ruling; 2]| it.pitch > ACCIDENTAL_TILE || corridor as f32 <= it.pitch;
        Some(squares::exact(bitmap, area)).filter(is_sure)
    };
    // Lines between tiles would pass for corridors of one pixel.
    let has_grid_lines = bitmap.lengths(inked)[0].short().is_some_and(|wall| wall > 4 * corridor);
    let tiles = |area: Rect| match has_grid_lines {
        true => squares::approximate(bitmap, area),
        false => sure(area).or_else(|| squares::approximate(bitmap, area)),
    };
    // A caption may be what spoils the tiles.
    let uncaptioned = bitmap.maze_bounds().filter(|_| sure(inked).is_none());
    let cropped = uncaptioned.and_then(tiles).or_else(|| tiles(inked));
    let is_as_coarse =
        |[it, _]: &[Ruling; 2]| cropped.is_none_or(|[own, _]| it.pitch > 0.45 * own.pitch);
    let uncropped = (!marks.is_empty()).then(|| tiles(whole).filter(is_as_coarse)).flatten();
    let in_tiles =
        if is_enclosed(bitmap, inked) { [cropped, uncropped] } else { [uncropped, cropped] };
    let in_pixels =
        [inked, whole].into_iter().map(|area| (squares::exact(bitmap, area), Some(BY_PIXELS)));
    for (rulings @ [x, y], remark) in
        in_tiles.into_iter().flatten().map(|it| (it, None)).chain(in_pixels)
    {
        if Dimensions::new(x.count, y.count).cells() > Dimensions::MAX_CELLS {
            return Err(Fault::too_large(LINE));
        }
        let mut found = Found { remark, ..squares::read(bitmap, rulings) };
        if marks::place(marks, rulings, &mut found) {
            return Ok(found);
        }
    }
    let detail = "a coloured mark lies on a wall; move it, or paint it out";
    Err(Fault::new(LINE, FaultKind::NoEnds, detail))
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
