//! Makes the tiling for one maze: lays a shape's cells, and keeps those that are within the mask
//! and clear of the logo, joined into one piece.

use super::joining::{chain_parts, join_parts, largest_part};
use super::shapes::{AroundLogo, Lay, Layout};
use super::tiling::{Face, Words};
use super::{Behind, HalfEdge, Polygons};
use crate::catalog::Choice;
use crate::dice::Dice;
use crate::geometry::{Bounds, Point};
use crate::maze::{Cell, Clearing, Field, Guide, LogoSpace, Shape, Side, Stencil, Tiling};

/// A disc gets a logo only if its radius exceeds the logo's by more than this many cells.
const DISC_AROUND_LOGO: f32 = 5.0;
/// The gap between a logo and the first ring of a disc, in cells.
const GAP_IN_DISC: f32 = 0.55;
/// The width of the band around a logo that a figure's edge must not cross, in cells.
const LOGO_BAND: f32 = 1.5;
/// The least distance from a logo to a focus, in cells.
const FOCUS_BAND: f32 = 4.0;

/// The placements to try for a logo, in order. Each gives a factor for the logo's size, and whether
/// the logo lies inside the figure or outside.
const LOGO_PLANS: [(f32, bool); 5] =
    [(1.0, true), (0.6, true), (1.0, false), (0.6, false), (0.0, true)];
const TRIES: usize = 40;

#[derive(Clone, Copy)]
pub struct Cut<'a> {
    pub shape: &'static Shape,
    pub frame: Point,
    pub stencil: Option<&'a Stencil>,
    pub logo: Option<LogoSpace>,
    /// Whether letters are joined in reading order. Otherwise each is joined to the nearest.
    pub chains_letters: bool,
    /// The fields that the user has named for a flow maze. Without any, its lines follow the guide.
    pub fields: Option<&'a Choice<Field>>,
    pub guide: &'a Guide,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CellStatus {
    Kept,
    Masked,
    Cleared,
}

impl Cut<'_> {
    pub fn make(self, dice: &mut Dice) -> (Tiling, Option<Clearing>) {
        let Self { shape, frame, .. } = self;
        let (polygons, clearing) = match shape.layout {
            Layout::Disc(lay, around_logo) => return self.make_disc(lay, around_logo, dice),
            Layout::Filling(lay) => {
                let polygons = lay(frame, dice);
                let clearing = self.place_logo(&polygons.foci, dice);
                (polygons, clearing)
            }
            Layout::Flowing(lay) => {
                let clearing = self.place_logo(&[], dice);
                (lay(&self, clearing, dice), clearing)
            }
        };
        let mut tiling = Tiling::new(shape, frame, polygons);
        if self.stencil.is_some() || clearing.is_some() {
            let statuses = self.statuses(&tiling, clearing);
            if statuses.contains(&CellStatus::Kept) {
                tiling = self.in_one_piece(&tiling, &statuses);
            }
        }
        // The cells around a flowing figure stop short of the frame, so a corridor may find no way.
        if shape.is_flowing()
            && let Some(statuses) = largest_part(&tiling)
        {
            tiling = keep(&tiling, &statuses);
        }
        (shape.finish)(&mut tiling, dice);
        (tiling, clearing)
    }

    fn in_one_piece(self, tiling: &Tiling, unjoined: &[CellStatus]) -> Tiling {
        let waypoints = self.stencil.map(|it| it.waypoints_in(self.frame)).unwrap_or_default();
        let mut statuses = unjoined.to_vec();
        if self.chains_letters {
            chain_parts(tiling, &mut statuses, &waypoints);
        }
        join_parts(tiling, &mut statuses);
        let mut kept = keep(tiling, &statuses);
        if let [start, .., end] = waypoints[..] {
            let pairs = statuses.iter().zip(unjoined).filter(|(now, _)| **now == CellStatus::Kept);
            let connectors = pairs.map(|(now, before)| now != before).collect();
            kept.words = Some(Words { connectors, ends: [start, end] });
        }
        kept
    }

    fn make_disc(
        self,
        lay: Lay,
        around_logo: AroundLogo,
        dice: &mut Dice,
    ) -> (Tiling, Option<Clearing>) {
        let Self { shape, frame, .. } = self;
        let radius = |it: LogoSpace| if it.is_round { it.size.x } else { it.size.length() } / 2.0;
        let fits = |&logo: &LogoSpace| radius(logo) + DISC_AROUND_LOGO < frame.x.min(frame.y) / 2.0;
        let Some(logo) = self.logo.filter(fits) else {
            return (Tiling::new(shape, frame, lay(frame, dice)), None);
        };
        let bounds = Bounds { min: (frame - logo.size) * 0.5, max: (frame + logo.size) * 0.5 };
        let polygons = around_logo(frame, radius(logo) + GAP_IN_DISC);
        (Tiling::new(shape, frame, polygons), Some(Clearing { bounds, bridge: None }))
    }

    /// Finds a place for the logo that is wholly inside or wholly outside the figure, and hides none
    /// of the foci. The logo shrinks if it has to.
    fn place_logo(self, foci: &[Point], dice: &mut Dice) -> Option<Clearing> {
        let logo = self.logo?;
        if let (&[focus], true) = (foci, logo.is_goal) {
            let bounds = Bounds::at(focus).grown(logo.size.y / 2.0);
            let fits = self.frame.x.min(self.frame.y) > logo.size.y + 2.0 * DISC_AROUND_LOGO;
            return fits.then_some(Clearing { bounds, bridge: None });
        }
        let figure = self.stencil.map(|stencil| stencil.fitted(self.frame));
        let mut attempt = |(shrink, inside): (f32, bool)| {
            let bounds = Clearing::random_bounds(
                LogoSpace { size: logo.size * shrink, ..logo },
                self.frame,
                dice,
            )?;
            if foci.iter().any(|&focus| bounds.grown(FOCUS_BAND).meets(Bounds::at(focus))) {
                return None;
            }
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

    /// Whether a cell with this centre has to make way for the logo.
    pub(super) fn is_cleared(
        self,
        centre: Point,
        clearing @ Clearing { bounds, .. }: Clearing,
    ) -> bool {
        let spot = Bounds::at(centre);
        if self.shape.has_squares {
            bounds.meets(spot) && clearing.deck().is_none_or(|deck| !deck.meets(spot))
        } else if self.logo.is_some_and(|logo| logo.is_round) {
            centre.distance(bounds.middle()) < bounds.middle().x - bounds.min.x + 0.5
        } else {
            bounds.grown(0.5).meets(spot)
        }
    }

    fn statuses(self, tiling: &Tiling, clearing: Option<Clearing>) -> Vec<CellStatus> {
        let figure = self.stencil.map(|stencil| stencil.fitted(self.frame));
        let status = |cell| {
            let centre = tiling.face(cell).centre;
            // A flowing cell lies wholly on one side of the figure's outline.
            let corners = if self.shape.is_flowing() { &[] } else { tiling.outline(cell) };
            let samples = corners.iter().map(|&corner| centre.toward(corner, 0.5)).chain([centre]);
            let held =
                |figure: &dyn Fn(Point) -> bool| samples.clone().filter(|&it| figure(it)).count();
            let is_within = |figure| 2 * held(figure) >= samples.clone().count();
            match clearing {
                _ if !figure.as_ref().map(|it| it as _).is_none_or(is_within) => CellStatus::Masked,
                Some(clearing) if self.is_cleared(centre, clearing) => CellStatus::Cleared,
                _ => CellStatus::Kept,
            }
        };
        (0..tiling.len()).map(Cell::new).map(status).collect()
    }
}

fn keep(tiling: &Tiling, statuses: &[CellStatus]) -> Tiling {
    let kept = (0..statuses.len()).filter(|&cell| statuses[cell] == CellStatus::Kept);
    let mut numbers = vec![Cell::new(0); statuses.len()];
    kept.clone().enumerate().for_each(|(number, cell)| numbers[cell] = Cell::new(number));
    let mut polygons = Polygons { foci: tiling.foci.clone(), ..Polygons::default() };
    let mut behind = Vec::new();
    for cell in kept.map(Cell::new) {
        let first = polygons.corners.len() as u32;
        polygons.corners.extend(tiling.outline(cell));
        let sides = first..polygons.corners.len() as u32;
        polygons.faces.push(Face { sides, ..tiling.face(cell).clone() });
        let renumbered = |side: Side| match tiling.twin(HalfEdge::new(cell, side)) {
            Some(twin) if statuses[twin.cell().index()] == CellStatus::Kept => {
                Behind::Neighbour(HalfEdge::new(numbers[twin.cell().index()], twin.side()))
            }
            Some(twin) if statuses[twin.cell().index()] == CellStatus::Cleared => Behind::Logo,
            _ => Behind::Outside,
        };
        behind.extend(tiling.sides(cell).iter().map(renumbered));
    }
    Tiling::joined(tiling.shape, tiling.extent, polygons, behind)
}
