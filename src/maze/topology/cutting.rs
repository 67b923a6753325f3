//! Makes the tiling for one maze: lays a shape's cells, and keeps those that are within the mask
//! and clear of the logo, joined into one piece.

use super::joining::{chain_parts, join_parts};
use super::shapes::AroundLogo;
use super::tiling::{Face, Words};
use super::{Behind, HalfEdge, Polygons};
use crate::dice::Dice;
use crate::geometry::{Bounds, Point};
use crate::maze::{Cell, Clearing, LogoSpace, Shape, Side, Stencil, Tiling};

/// In cells: how much a disc must be wider than its logo on each side, the gap around the logo
/// there, and the band around a logo that a figure's edge must not cross.
const DISC_AROUND_LOGO: f32 = 5.0;
const GAP_IN_DISC: f32 = 0.55;
const LOGO_BAND: f32 = 1.5;

/// How much of its size a logo keeps, and whether it lies within the figure, in the order tried.
const LOGO_PLANS: [(f32, bool); 5] =
    [(1.0, true), (0.6, true), (1.0, false), (0.6, false), (0.0, true)];
const TRIES: usize = 40;

#[derive(Clone, Copy)]
pub struct Cut<'a> {
    pub shape: &'static Shape,
    pub frame: Point,
    pub stencil: Option<&'a Stencil>,
    pub logo: Option<LogoSpace>,
    /// Whether letters are joined in the order in which they are read, and not to the nearest.
    pub chains_letters: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Kept,
    Masked,
    Cleared,
}

impl Cut<'_> {
    pub fn make(self, dice: &mut Dice) -> (Tiling, Option<Clearing>) {
        let Self { shape, frame, .. } = self;
        if let Some(around_logo) = shape.around_logo {
            return self.make_disc(around_logo, dice);
        }
        let mut tiling = Tiling::new(shape, frame, (shape.lay)(frame, dice));
        let clearing = self.logo.and_then(|logo| self.place_logo(logo, dice));
        if self.stencil.is_some() || clearing.is_some() {
            let roles = self.roles(&tiling, clearing);
            if roles.contains(&Role::Kept) {
                tiling = self.in_one_piece(&tiling, &roles);
            }
        }
        (shape.finish)(&mut tiling, dice);
        (tiling, clearing)
    }

    fn in_one_piece(self, tiling: &Tiling, unjoined: &[Role]) -> Tiling {
        let waypoints = self.stencil.map(|it| it.waypoints_in(self.frame)).unwrap_or_default();
        let mut roles = unjoined.to_vec();
        if self.chains_letters {
            chain_parts(tiling, &mut roles, &waypoints);
        }
        join_parts(tiling, &mut roles);
        let mut kept = keep(tiling, &roles);
        if let [start, .., end] = waypoints[..] {
            let pairs = roles.iter().zip(unjoined).filter(|(now, _)| **now == Role::Kept);
            let connectors = pairs.map(|(now, before)| now != before).collect();
            kept.words = Some(Words { connectors, ends: [start, end] });
        }
        kept
    }

    fn make_disc(self, around_logo: AroundLogo, dice: &mut Dice) -> (Tiling, Option<Clearing>) {
        let Self { shape, frame, .. } = self;
        let radius = |it: LogoSpace| if it.is_round { it.size.x } else { it.size.length() } / 2.0;
        let fits = |&logo: &LogoSpace| radius(logo) + DISC_AROUND_LOGO < frame.x.min(frame.y) / 2.0;
        let Some(logo) = self.logo.filter(fits) else {
            return (Tiling::new(shape, frame, (shape.lay)(frame, dice)), None);
        };
        let bounds = Bounds { min: (frame - logo.size) * 0.5, max: (frame + logo.size) * 0.5 };
        let polygons = around_logo(frame, radius(logo) + GAP_IN_DISC);
        (Tiling::new(shape, frame, polygons), Some(Clearing { bounds, bridge: None }))
    }

    /// Somewhere that is all figure, or else none of it; smaller if it must be.
    fn place_logo(self, logo: LogoSpace, dice: &mut Dice) -> Option<Clearing> {
        let figure = self.stencil.map(|stencil| stencil.fitted(self.frame));
        let mut attempt = |(shrink, inside): (f32, bool)| {
            let bounds = Clearing::random_bounds(logo.size * shrink, self.frame, dice)?;
            let Bounds { min, max } = bounds.grown(LOGO_BAND);
            let mut samples = (0..81).map(|n| [n % 9, n / 9].map(|part| part as f32 / 8.0));
            let at = |[x, y]: [f32; 2]| Point::new(min.toward(max, x).x, min.toward(max, y).y);
            let suits = |figure: &dyn Fn(Point) -> bool| samples.all(|it| figure(at(it)) == inside);
            figure.as_ref().map(|it| it as _).is_none_or(suits).then_some(bounds)
        };
        let bounds =
            LOGO_PLANS.into_iter().flat_map(|plan| [plan; TRIES]).find_map(&mut attempt)?;
        Some(Clearing::new(bounds, logo.has_bridge && self.shape.has_squares, dice))
    }

    fn roles(self, tiling: &Tiling, clearing: Option<Clearing>) -> Vec<Role> {
        let figure = self.stencil.map(|stencil| stencil.fitted(self.frame));
        let is_round = self.logo.is_some_and(|logo| logo.is_round);
        let is_cleared = |centre: Point, clearing @ Clearing { bounds, .. }| {
            let spot = Bounds::at(centre);
            if self.shape.has_squares {
                bounds.meets(spot) && clearing.deck().is_none_or(|deck| !deck.meets(spot))
            } else if is_round {
                centre.distance(bounds.middle()) < bounds.middle().x - bounds.min.x + 0.5
            } else {
                bounds.grown(0.5).meets(spot)
            }
        };
        let role = |cell| {
            let centre = tiling.face(cell).centre;
            let samples = tiling.outline(cell).iter().map(|&corner| centre.toward(corner, 0.5));
            let samples = samples.chain([centre]);
            let held =
                |figure: &dyn Fn(Point) -> bool| samples.clone().filter(|&it| figure(it)).count();
            let is_within = |figure| 2 * held(figure) >= samples.clone().count();
            match clearing {
                _ if !figure.as_ref().map(|it| it as _).is_none_or(is_within) => Role::Masked,
                Some(clearing) if is_cleared(centre, clearing) => Role::Cleared,
                _ => Role::Kept,
            }
        };
        (0..tiling.len()).map(Cell::new).map(role).collect()
    }
}

fn keep(tiling: &Tiling, roles: &[Role]) -> Tiling {
    let kept = (0..roles.len()).filter(|&cell| roles[cell] == Role::Kept);
    let mut numbers = vec![Cell::new(0); roles.len()];
    kept.clone().enumerate().for_each(|(number, cell)| numbers[cell] = Cell::new(number));
    let mut polygons = Polygons::default();
    let mut behind = Vec::new();
    for cell in kept.map(Cell::new) {
        let first = polygons.corners.len() as u32;
        polygons.corners.extend(tiling.outline(cell));
        let sides = first..polygons.corners.len() as u32;
        polygons.faces.push(Face { sides, ..tiling.face(cell).clone() });
        let renumbered = |side: Side| match tiling.twin(HalfEdge::new(cell, side)) {
            Some(twin) if roles[twin.cell().index()] == Role::Kept => {
                Behind::Neighbour(HalfEdge::new(numbers[twin.cell().index()], twin.side()))
            }
            Some(twin) if roles[twin.cell().index()] == Role::Cleared => Behind::Logo,
            _ => Behind::Outside,
        };
        behind.extend(tiling.sides(cell).iter().map(renumbered));
    }
    Tiling::joined(tiling.shape, tiling.extent, polygons, behind)
}
