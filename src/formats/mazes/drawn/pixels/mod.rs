//! Reads a maze from a picture.
//!
//! Each way of reading proposes a maze, for each colour that may be the floor and each rectangle
//! that may be the border. `check.rs` draws every proposal again and rejects it if the picture
//! differs. The best remaining proposal is used. If none remains, the picture is read pixel by
//! pixel, but only if its walls and its floor are clearly distinct.

mod bitmap;
mod check;
mod freehand;
mod ink;
mod marks;
mod outline;
mod plane;
mod rooms;
mod ruling;
mod tiles;

use std::io::BufRead;

use bitmap::Bitmap;
use ink::{Ink, Percent};
use marks::EndMark;
use plane::Plane;
use ruling::Ruling;

use super::{ParsedDrawing, WantedEnds};
use crate::formats::images::loader::{self, Limit, Refusal};
use crate::formats::mazes::reader::Opened;
use crate::formats::print::picture;
use crate::formats::{Fault, FaultKind, Item, ReadOptions, Record};
use crate::geometry::{Axis, Rect};
use crate::maze::{Dimensions, Topology, route};
use crate::paint::Rgb;

const AXES: [Axis; 2] = [Axis::Horizontal, Axis::Vertical];

/// The line number for faults. A picture has no lines, but every fault needs a line number.
const LINE: u64 = 1;
const LIMIT: Limit = Limit(picture::MOST_PIXELS as u64, "160 million pixels");

/// With fewer tiles than this along a side, a maze looks valid even with floor and walls swapped.
const FEWEST_DARK_TILES: u32 = 5;

const BY_PIXELS: &str = "no regular grid of square cells matches the picture, so it is read \
                         pixel by pixel, and each move is one pixel";

/// A picture under one guess at the floor's colour and the walls' strength.
struct WallMap<'a> {
    ink: &'a Ink,
    walls: Bitmap,
    marks: Vec<EndMark>,
}

/// A maze that explains the picture.
struct Proposal {
    parsed: ParsedDrawing,
    rank: Rank,
}

/// How much a proposal looks like a whole maze, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// Most of the maze is wall, so it may be the true maze with floor and walls swapped.
    Unlikely,
    /// The border has more than two openings, and the ends are not marked.
    Open,
    Walled,
    /// The border has more than two openings, but the ends are known.
    OpenWithEnds,
    WalledWithEnds,
}

impl Proposal {
    /// `None` if the marks contradict the maze, or if it has probably swapped floor and walls.
    fn new(
        map: &WallMap,
        mut parsed: ParsedDrawing,
        rulings: [Ruling; 2],
        has_thin_walls: bool,
    ) -> Option<Self> {
        if !marks::place(&map.marks, map.ink, rulings, &mut parsed) {
            return None;
        }
        let [x, y] = rulings;
        let area = Rect::new(
            x.first as i32,
            y.first as i32,
            (x.pitch * x.count as f32) as i32,
            (y.pitch * y.count as f32) as i32,
        );
        // Among tiles, a side that is all floor counts as a single opening.
        let has_border = !parsed.is_tiled || outline::is_enclosed(&map.walls, area);
        // A maze whose ends are marked needs no border, and its outer corridor is no margin.
        let is_whole = has_border || !map.marks.is_empty();
        let mut rank = match (is_whole && parsed.openings.len() <= 2, parsed.has_ends()) {
            (false, false) => Rank::Open,
            (true, false) => Rank::Walled,
            (false, true) => Rank::OpenWithEnds,
            (true, true) => Rank::WalledWithEnds,
        };
        let is_mostly_wall = 100 * map.walls.count_in(area) > 65 * area.size().area();
        // Swapping floor and walls explains a picture equally well, so an unusual floor needs more
        // proof.
        let is_dark = map.ink.has_dark_floor && !has_thin_walls;
        if (is_dark || is_mostly_wall)
            && !(has_border && is_connected_with_clear_ends(&parsed, is_dark))
        {
            if is_dark || !map.marks.is_empty() {
                return None;
            }
            rank = Rank::Unlikely;
        }
        Some(Self { parsed, rank })
    }
}

/// Whether all the floor is connected, and the maze has either two openings or marked ends. On a
/// dark floor, a maze with marked ends must have no opening.
fn is_connected_with_clear_ends(parsed: &ParsedDrawing, is_dark: bool) -> bool {
    let Some(first) = parsed.grid.rooms().next() else { return false };
    let rooms = parsed.grid.rooms().count();
    let Dimensions { cols, rows } = parsed.grid.dimensions();
    let reached = 1 + route::distances(&parsed.grid, first).iter().filter(|&&it| it > 0).count();
    let is_marked = !parsed.starts.is_empty() && !parsed.goals.is_empty();
    let has_ends =
        if is_marked { !is_dark || parsed.openings.is_empty() } else { parsed.openings.len() == 2 };
    reached == rooms
        && has_ends
        && (!is_dark || !parsed.is_tiled || cols.min(rows) >= FEWEST_DARK_TILES)
}

pub fn open_picture(source: Box<dyn BufRead>, ReadOptions { ends, .. }: ReadOptions) -> Opened {
    let fault = |refusal: Refusal| {
        let is_too_large = matches!(refusal, Refusal::TooLarge(..));
        let kind = if is_too_large { FaultKind::TooLarge } else { FaultKind::Damaged };
        Fault::new(LINE, kind, format!("the picture {refusal}"))
    };
    let picture = loader::decode(loader::seekable(source, LIMIT)?, LIMIT).map_err(fault);
    let record = picture.and_then(|picture| {
        let (width, colors) = picture.mapped(ink::on_white);
        read(&Plane::new(width, colors), ends)
    });
    Ok(Box::new([Ok(Item::Record(record))].into_iter()))
}

fn read(picture: &Plane<Rgb>, ends: WantedEnds) -> Result<Record, Fault> {
    let floors = ink::floor_colors(picture);
    let mut best: Option<Proposal> = None;
    for ((left, top), ink) in inks(picture, &floors) {
        if let Some(mut proposal) = best_proposal(&ink)
            && best.as_ref().is_none_or(|best| proposal.rank > best.rank)
        {
            let corner = &mut proposal.parsed.corner;
            *corner = corner.map(|(x, y)| (x + left as u32, y + top as u32));
            best = Some(proposal);
        }
        if best.as_ref().is_some_and(|best| best.rank == Rank::WalledWithEnds) {
            break;
        }
    }
    match best {
        Some(best) => best.parsed.into_record(ends),
        None => read_by_pixels(picture, &floors, ends),
    }
}

/// The ink for each possible floor colour, first in the whole picture and then without the
/// picture's surround. Each comes with the position of its first pixel in the file.
fn inks(picture: &Plane<Rgb>, floors: &[Rgb]) -> impl Iterator<Item = ((i32, i32), Ink)> {
    let whole = floors.iter().filter_map(|&floor| Some(((0, 0), Ink::new(picture, floor)?)));
    whole.chain(floors.iter().filter_map(|&floor| {
        let area = outline::within_surround(picture, floor)?;
        Some(((area.left, area.top), Ink::new(&picture.cropped(area), floor)?))
    }))
}

/// The best proposal for this ink. If several are equally good, the first is used.
fn best_proposal(ink: &Ink) -> Option<Proposal> {
    let mut best: Option<Proposal> = None;
    let strengths =
        if ink.is_crisp { &[Percent::HALF][..] } else { &[Percent::HALF, Percent::FAINT] };
    for &strength in strengths {
        let walls = ink.at_least(strength);
        let mut areas = outline::candidates(&walls);
        let Some(&inked) = areas.first() else { continue };
        let whole = walls.size.rect();
        // Around obstacles in a field, the margin is floor too.
        let is_field = !areas.iter().any(|&area| outline::is_enclosed(&walls, area));
        if inked != whole {
            areas.insert(if is_field { 0 } else { areas.len() }, whole);
        }
        let corridor = walls.lengths(inked)[1].short().unwrap_or(1);
        let map = WallMap { ink, walls, marks: marks::find(ink, corridor) };
        for area in areas {
            if area != inked && area == whole && !is_field && map.marks.is_empty() {
                continue;
            }
            let as_rooms =
                || if area != whole || area == inked { rooms::read(&map, area) } else { None };
            // Plain tiles are beyond doubt. If they are rejected, so is the area.
            let proposal = match tiles::plain_tiles(&map, area) {
                Some(tiles) => tiles::read_plain(&map, tiles),
                None => as_rooms().or_else(|| tiles::read(&map, area)),
            };
            match proposal {
                Some(Proposal { rank: Rank::WalledWithEnds, .. }) => return proposal,
                Some(Proposal { rank, .. }) if best.as_ref().is_none_or(|it| rank > it.rank) => {
                    best = proposal
                }
                _ => {}
            }
        }
    }
    best
}

fn read_by_pixels(picture: &Plane<Rgb>, floors: &[Rgb], ends: WantedEnds) -> Result<Record, Fault> {
    if picture.size.area() > Dimensions::MAX_CELLS {
        return Err(Fault::too_large(LINE));
    }
    let refusal = |cause: &str| {
        let fix = "crop it to the maze, or use a sharper picture with plain walls";
        Fault::new(
            LINE,
            FaultKind::Damaged,
            format!("the picture cannot be read as a maze, because {cause}; {fix}"),
        )
    };
    // No lattice shows which colour is the floor, so a light colour is preferred. A dark floor has
    // to cover most of the picture.
    let Some(&commonest) = floors.first() else { return Err(refusal("it has no plain floor")) };
    let share = picture.values.iter().filter(|&&color| ink::is_like(color, commonest)).count();
    let is_dark_allowed = 100 * share > 62 * picture.values.len();
    let floor =
        floors.iter().copied().find(|it| it.is_light() || is_dark_allowed && *it == commonest);
    let floor = floor.unwrap_or(commonest);
    let area = outline::within_surround(picture, floor).unwrap_or(picture.size.rect());
    let ink =
        Ink::new(&picture.cropped(area), floor).ok_or_else(|| refusal("it is all one colour"))?;
    let parsed =
        freehand::read(&ink, (area.left, area.top), picture.size).map_err(|it| refusal(&it))?;
    let record = ParsedDrawing { remark: Some(BY_PIXELS), ..parsed }.into_record(ends)?;
    if !ink.is_crisp && record.maze.shortest_route().is_none() {
        return Err(refusal("it shows no route, and blur may have closed a gap"));
    }
    Ok(record)
}
