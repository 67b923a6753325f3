//! Which patches of colour mark a maze's ends, and the rooms that they lie in.

use super::bitmap::Bitmap;
use super::ink::Blob;
use super::ruling::Ruling;
use crate::formats::drawn::Found;
use crate::geometry::Point;
use crate::maze::{Cell, Topology};

/// Beside the largest of its colour, a patch that is so many times smaller is a speck.
const SPECK: usize = 4;
/// More marks than this are a pattern.
const MOST_MARKS: usize = 16;

/// Without specks, and without a route that has been drawn in. Corridors are so many pixels wide.
pub fn among(mut blobs: Vec<Blob>, corridor: i32) -> Vec<Blob> {
    let largest = [false, true].map(|is_goal| {
        blobs
            .iter()
            .filter(|it| it.is_goal == is_goal)
            .map(|it| it.pixels)
            .max()
            .unwrap_or_default()
    });
    blobs.retain(|Blob { is_goal, bounds, pixels }| {
        let long = bounds.width().max(bounds.height());
        let is_compact =
            long <= 2 * bounds.size().short_side() && 5 * pixels >= 3 * bounds.size().area();
        let is_speck =
            SPECK * pixels < largest[usize::from(*is_goal)] || *pixels < corridor as usize / 2;
        !is_speck && (is_compact || long <= 2 * corridor + 2)
    });
    if blobs.len() > MOST_MARKS { Vec::new() } else { blobs }
}

/// False if one lies outside the maze, and not at a way in.
pub fn place(marks: &[Blob], [x, y]: [Ruling; 2], found: &mut Found) -> bool {
    let grid = &found.grid;
    for Blob { is_goal, bounds, .. } in marks {
        let cols = x.space_at(bounds.left as f32)..=x.space_at(bounds.right as f32 - 0.5);
        let rows = y.space_at(bounds.top as f32)..=y.space_at(bounds.bottom as f32 - 0.5);
        let covers = |cell| {
            let (col, row) = grid.position(cell);
            cols.contains(&col) && rows.contains(&row)
        };
        if found.openings.len() == 2 && found.openings.iter().all(|gate| covers(gate.cell)) {
            // A route so short that it looks like a mark.
            continue;
        }
        let middle = bounds.bounds().middle();
        let distance = |&cell: &Cell| {
            let (col, row) = grid.position(cell);
            let centre = Point::new(x.line(col) + x.pitch / 2.0, y.line(row) + y.pitch / 2.0);
            centre.distance(middle).to_bits()
        };
        let holds =
            |ruling: Ruling, place| (ruling.first..ruling.line(ruling.count)).contains(&place);
        let is_inside = holds(x, middle.x) && holds(y, middle.y);
        let cells = rows.clone().flat_map(|row| cols.clone().map(move |col| grid.cell(col, row)));
        let is_gate = |cell| match found.is_tiled {
            true => !grid.rim(cell).is_empty(),
            false => found.openings.iter().any(|gate| gate.cell == cell),
        };
        let usable = cells.filter(|&cell| grid.is_room(cell) && (is_inside || is_gate(cell)));
        let Some(cell) = usable.min_by_key(distance) else { return false };
        let ends = if *is_goal { &mut found.goals } else { &mut found.starts };
        ends.extend((!ends.contains(&cell)).then_some(cell));
    }
    // Arrows of one colour at both gaps say no more than the gaps do.
    for ends in [&mut found.starts, &mut found.goals] {
        if found.openings.len() == 2
            && ends.len() == 2
            && found.openings.iter().all(|it| ends.contains(&it.cell))
        {
            ends.clear();
        }
    }
    true
}

/// Whether the dark is the floor: no wall has a gate in its corner, but passages often end in one.
pub fn end_dark_passages(marks: &[Blob], dark: &Bitmap) -> bool {
    let Some(area) = dark.bounds() else { return false };
    let is_in_a_corner = |Blob { bounds, .. }: &Blob| {
        2 * area.left.min(area.top) >= bounds.width()
            && (bounds.left == area.left || bounds.right == area.right)
            && (bounds.top == area.top || bounds.bottom == area.bottom)
    };
    marks.len() == 2 && marks.iter().all(is_in_a_corner)
}
