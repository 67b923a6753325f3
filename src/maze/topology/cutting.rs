//! Makes the tiling for one maze: lays a shape's cells, and keeps those that are within the mask
//! and clear of the logo, joined into one piece.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::shapes::polar_around_logo;
use super::tiling::{Behind, Face};
use super::{Cell, HalfEdge, Polygons, Shape, Stencil, Tiling};
use crate::dice::Dice;
use crate::geometry::{Axis, Bounds, Point};
use crate::maze::Side;
use crate::maze::disjoint_sets::DisjointSets;

/// The least distance between the logo and the border, in cells.
const LOGO_MARGIN: f32 = 2.5;

/// Where a logo goes, in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clearing {
    pub bounds: Bounds,
    /// The corridor that crosses it.
    pub deck: Option<Bounds>,
}

/// The room that a logo wants.
#[derive(Clone, Copy)]
pub struct LogoSpace {
    pub size: Point,
    pub is_round: bool,
    pub has_bridge: bool,
}

#[derive(Clone, Copy)]
pub struct Cut<'a> {
    pub shape: &'static Shape,
    pub frame: Point,
    pub stencil: Option<&'a Stencil>,
    pub logo: Option<LogoSpace>,
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Kept,
    Masked,
    Cleared,
}

impl Cut<'_> {
    pub fn make(self, dice: &mut Dice) -> (Tiling, Option<Clearing>) {
        let Self { shape, frame, .. } = self;
        if shape == Shape::POLAR {
            return self.make_disc(dice);
        }
        let mut tiling = Tiling::new(shape, frame, (shape.lay)(frame, dice));
        let clearing = self.logo.and_then(|logo| self.place_logo(logo, dice));
        if self.stencil.is_some() || clearing.is_some() {
            let mut fates = self.fates(&tiling, clearing);
            if fates.contains(&Fate::Kept) {
                join_parts(&tiling, &mut fates);
                tiling = keep(&tiling, &fates);
            }
        }
        (shape.finish)(&mut tiling, dice);
        (tiling, clearing)
    }

    fn make_disc(self, dice: &mut Dice) -> (Tiling, Option<Clearing>) {
        let Self { shape, frame, .. } = self;
        let radius =
            |logo: LogoSpace| if logo.is_round { logo.size.x } else { logo.size.length() } / 2.0;
        let fits =
            |&logo: &LogoSpace| radius(logo) + 2.0 * LOGO_MARGIN < frame.x.min(frame.y) / 2.0;
        let Some(logo) = self.logo.filter(fits) else {
            return (Tiling::new(shape, frame, (shape.lay)(frame, dice)), None);
        };
        let bounds = Bounds { min: (frame - logo.size) * 0.5, max: (frame + logo.size) * 0.5 };
        let polygons = polar_around_logo(frame, radius(logo) + 0.55);
        (Tiling::new(shape, frame, polygons), Some(Clearing { bounds, deck: None }))
    }

    /// Somewhere that is all figure, or else none of it; smaller if it must be.
    fn place_logo(self, logo: LogoSpace, dice: &mut Dice) -> Option<Clearing> {
        const TRIES: usize = 40;
        let figure = self.stencil.map(|stencil| stencil.fitted(self.frame));
        let mut attempt = |(shrink, inside): (f32, bool)| {
            // An odd number of cells has a middle for the bridge.
            let [cols, rows] =
                [logo.size.x, logo.size.y].map(|it| ((it * shrink) as u32 | 1).max(3));
            let mut place = |length: u32, frame: f32| {
                let freedom = (frame as u32).checked_sub(length + 6)?;
                Some((3 + dice.below(freedom + 1)) as f32)
            };
            let min = Point::new(place(cols, self.frame.x)?, place(rows, self.frame.y)?);
            let bounds = Bounds { min, max: min + Point::new(cols as f32, rows as f32) };
            let Bounds { min, max } = bounds.grown(LOGO_MARGIN - 1.0);
            let mut samples = (0..81).map(|n| [n % 9, n / 9].map(|part| part as f32 / 8.0));
            let at = |[x, y]: [f32; 2]| Point::new(min.toward(max, x).x, min.toward(max, y).y);
            let suits = |figure: &dyn Fn(Point) -> bool| samples.all(|it| figure(at(it)) == inside);
            figure.as_ref().map(|it| it as _).is_none_or(suits).then_some(bounds)
        };
        let plans = [(1.0, true), (0.6, true), (1.0, false), (0.6, false), (0.0, true)];
        let bounds = plans.into_iter().flat_map(|plan| [plan; TRIES]).find_map(&mut attempt)?;
        let middle = bounds.min.toward(bounds.max, 0.5);
        let half = match dice.pick(&[Axis::Horizontal, Axis::Vertical]) {
            Axis::Horizontal => Point::new(middle.x - bounds.min.x, 0.5),
            Axis::Vertical => Point::new(0.5, middle.y - bounds.min.y),
        };
        let deck = Bounds { min: middle - half, max: middle + half };
        Some(Clearing { bounds, deck: (logo.has_bridge && self.shape.has_squares).then_some(deck) })
    }

    fn fates(self, tiling: &Tiling, clearing: Option<Clearing>) -> Vec<Fate> {
        let figure = self.stencil.map(|stencil| stencil.fitted(self.frame));
        let is_round = self.logo.is_some_and(|logo| logo.is_round);
        let is_cleared = |centre: Point, Clearing { bounds, deck }| {
            let (middle, spot) = (bounds.min.toward(bounds.max, 0.5), Bounds::at(centre));
            if self.shape.has_squares {
                bounds.meets(spot) && deck.is_none_or(|deck| !deck.meets(spot))
            } else if is_round {
                centre.distance(middle) < middle.x - bounds.min.x + 0.5
            } else {
                bounds.grown(0.5).meets(spot)
            }
        };
        let fate = |cell| {
            let centre = tiling.face(cell).centre;
            let samples = tiling.outline(cell).iter().map(|&corner| centre.toward(corner, 0.5));
            let samples = samples.chain([centre]);
            let is_within = |figure: &dyn Fn(Point) -> bool| {
                2 * samples.clone().filter(|&it| figure(it)).count() >= samples.count()
            };
            match clearing {
                _ if !figure.as_ref().map(|it| it as _).is_none_or(is_within) => Fate::Masked,
                Some(clearing) if is_cleared(centre, clearing) => Fate::Cleared,
                _ => Fate::Kept,
            }
        };
        (0..tiling.len()).map(Cell::new).map(fate).collect()
    }
}

fn neighbours(tiling: &Tiling, cell: usize) -> impl Iterator<Item = usize> {
    let links = tiling.links(Cell::new(cell));
    links.iter().map(|link| link.cell().index()).filter(move |&next| next != cell)
}

/// Keeps the shortest corridors that make the kept cells one piece. Of two as short, the lower is
/// taken, so that letters stand on a line.
fn join_parts(tiling: &Tiling, fates: &mut [Fate]) {
    let mut parts = DisjointSets::new(fates.len());
    // For each cell: the nearest kept one, how far that is, and the next cell on the way there.
    let mut nearest = vec![None; fates.len()];
    let mut queue = VecDeque::from_iter((0..fates.len()).filter(|&cell| fates[cell] == Fate::Kept));
    for &cell in &queue {
        nearest[cell] = Some((cell, 0, cell));
        for next in neighbours(tiling, cell).filter(|&next| fates[next] == Fate::Kept) {
            parts.join(cell, next);
        }
    }
    let mut meetings = Vec::new();
    while let Some(cell) = queue.pop_front() {
        let Some((source, distance, _)) = nearest[cell] else { continue };
        for next in neighbours(tiling, cell) {
            match nearest[next] {
                None => {
                    nearest[next] = Some((source, distance + 1, cell));
                    queue.push_back(next);
                }
                Some((other, rest, _)) if parts.root(other) != parts.root(source) => {
                    meetings.push((distance + rest, Reverse([cell, next]), [source, other]));
                }
                Some(_) => {}
            }
        }
    }
    meetings.sort_unstable();
    for (_, Reverse(ends), [one, other]) in meetings {
        for mut cell in ends.into_iter().take(2 * usize::from(parts.join(one, other))) {
            while std::mem::replace(&mut fates[cell], Fate::Kept) != Fate::Kept {
                cell = nearest[cell].map_or(cell, |(.., onward)| onward);
            }
        }
    }
}

fn keep(tiling: &Tiling, fates: &[Fate]) -> Tiling {
    let kept = (0..fates.len()).filter(|&cell| fates[cell] == Fate::Kept);
    let mut numbers = vec![Cell::new(0); fates.len()];
    kept.clone().enumerate().for_each(|(number, cell)| numbers[cell] = Cell::new(number));
    let (mut polygons, mut behind) = (Polygons::default(), Vec::new());
    for cell in kept.map(Cell::new) {
        let first = polygons.corners.len() as u32;
        polygons.corners.extend(tiling.outline(cell));
        let sides = first..polygons.corners.len() as u32;
        polygons.faces.push(Face { sides, ..tiling.face(cell).clone() });
        let renumbered = |side: Side| match tiling.twin(HalfEdge::new(cell, side)) {
            Some(twin) if fates[twin.cell().index()] == Fate::Kept => {
                Behind::Neighbour(HalfEdge::new(numbers[twin.cell().index()], twin.side()))
            }
            Some(twin) if fates[twin.cell().index()] == Fate::Cleared => Behind::Logo,
            _ => Behind::Outside,
        };
        behind.extend(tiling.sides(cell).iter().map(renumbered));
    }
    Tiling::joined(tiling.shape, tiling.extent, polygons, behind)
}
