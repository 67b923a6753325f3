//! Polygons that share edges, stored as a table of half-edges.

use std::ops::Range;
use std::sync::OnceLock;

use super::buckets::Buckets;
use crate::geometry::{Axis, Bend, Bounds, Curve, Point};
use crate::maze::{Cell, Shape, Side, Sides};

/// Corners are rounded to this many steps per cell, so that they are saved and read back exactly.
const STEPS_PER_CELL: f32 = 1000.0;

/// No door fits in a side that is shorter than this share of a cell's width.
const NARROWEST_DOOR: f32 = 1.0 / 3.0;

/// The least and the greatest width of a cell in a shape with uneven cells.
const WIDTHS: [f32; 2] = [0.3, 1.3];
/// A focus that has no cell within this distance has been cut away.
const FOCUS_REACH: f32 = 1.5;
/// The least distance between two foci that are the ends of a route, in cells.
const LEAST_APART: f32 = 5.0;

/// One side of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HalfEdge(u32);

impl HalfEdge {
    pub fn new(cell: Cell, side: Side) -> Self {
        Self((cell.index() * Side::MOST + side.index()) as u32)
    }

    #[inline]
    pub fn cell(self) -> Cell {
        Cell::new(self.0 as usize / Side::MOST)
    }

    #[inline]
    pub fn side(self) -> Side {
        Side::new(self.0 as usize % Side::MOST)
    }
}

/// What lies behind a side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Behind {
    Outside,
    Logo,
    Neighbour(HalfEdge),
}

/// Where a cell lies among a shape's lines. The cells of a line have consecutive numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LinePlace(pub u32);

impl LinePlace {
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    pub centre: Point,
    /// The cell's row, counted from the top, or its ring, counted from the middle.
    pub row: u32,
    /// The axis of this cell's passage, if another passage goes under it.
    pub deck: Option<Axis>,
    pub on_line: Option<LinePlace>,
    /// The cell's width, by which its strokes are scaled. It is 1 unless the shape has uneven cells.
    pub width: f32,
    /// The cell's range of indices in the lists that have an item for each side.
    pub(super) sides: Range<u32>,
}

impl Face {
    pub fn side_count(&self) -> usize {
        self.sides.len()
    }
}

/// Cells that are not yet joined, row by row.
#[derive(Default)]
pub struct Polygons {
    pub faces: Vec<Face>,
    /// Where each side starts, clockwise.
    pub corners: Vec<Point>,
    /// A side whose ends are equally far from this point is an arc around it.
    pub hub: Option<Point>,
    /// The places that draw the eye, such as the centres of vortices. A route ends at them.
    pub foci: Vec<Point>,
}

pub fn rounded(Point { x, y }: Point) -> Point {
    let round = |length: f32| {
        if length.fract() == 0.0 {
            length
        } else {
            libm::roundf(length * STEPS_PER_CELL) / STEPS_PER_CELL
        }
    };
    Point::new(round(x), round(y))
}

impl Polygons {
    /// Adds a cell. Neighbours must give exactly the same points for the corners that they share.
    pub fn push(
        &mut self,
        row: u32,
        centre: Point,
        corners: impl IntoIterator<Item = Point>,
    ) -> &mut Face {
        let first = self.corners.len();
        for corner in corners.into_iter().map(rounded) {
            if !self.corners[first..].contains(&corner) {
                self.corners.push(corner);
            }
        }
        let sides = first as u32..self.corners.len() as u32;
        let face =
            Face { centre: rounded(centre), row, deck: None, on_line: None, width: 1.0, sides };
        self.faces.push(face);
        self.faces.last_mut().expect("a face has just been added")
    }

    /// A cell's width is twice the distance from its centre to its nearest side. Level and upright
    /// sides are left out, because the frame has cut those.
    fn measure_widths(&mut self) {
        for face in &mut self.faces {
            let own = &self.corners[face.sides.start as usize..face.sides.end as usize];
            let sides = own.iter().zip(own.iter().cycle().skip(1));
            let sides = sides.filter(|(from, to)| from.x != to.x && from.y != to.y);
            let distances = sides.map(|(&from, &to)| face.centre.distance_to_segment([from, to]));
            face.width = (2.0 * distances.fold(f32::MAX, f32::min)).clamp(WIDTHS[0], WIDTHS[1]);
        }
    }
}

/// Extra data for a tiling that is cut to the shape of text.
#[derive(Debug)]
pub struct Words {
    /// For each cell, whether it belongs to a corridor between letters.
    pub connectors: Vec<bool>,
    /// The points where the first letter starts and the last letter ends.
    pub ends: [Point; 2],
}

#[derive(Debug)]
pub struct Tiling {
    pub shape: &'static Shape,
    pub extent: Point,
    pub hub: Option<Point>,
    pub words: Option<Words>,
    pub(super) foci: Vec<Point>,
    pub(super) faces: Vec<Face>,
    pub(super) corners: Vec<Point>,
    pub(super) behind: Vec<Behind>,
    /// For each side, the half-edge to which a door there leads, possibly by passing under a
    /// neighbour. A side that is not a way links to itself.
    pub(super) links: Vec<HalfEdge>,
    pub(super) ways: Vec<Sides>,
    /// The greatest distance between the centres of two linked cells.
    pub(super) longest_move: f32,
    /// The number of sides per cell, if it is the same for all cells. This saves a lookup.
    sides_each: Option<usize>,
    buckets: OnceLock<Buckets>,
}

impl PartialEq for Tiling {
    fn eq(&self, other: &Self) -> bool {
        (&self.faces, &self.corners, self.hub) == (&other.faces, &other.corners, other.hub)
    }
}

impl Tiling {
    /// Joins the polygons wherever two have a side in common.
    pub fn new(shape: &'static Shape, extent: Point, mut polygons: Polygons) -> Self {
        if shape.has_uneven_cells {
            polygons.measure_widths();
        }
        let Polygons { faces, corners, .. } = &polygons;
        let mut sides = Vec::with_capacity(corners.len());
        let row_of_keys = 2 * STEPS_PER_CELL as u64 * (extent.x as u64 + 4);
        for (cell, face) in faces.iter().enumerate() {
            let own = &corners[face.sides.start as usize..face.sides.end as usize];
            for (side, &from) in own.iter().enumerate() {
                // Sides never cross, so two sides with the same midpoint are the same edge.
                let to = own[(side + 1) % own.len()];
                let steps =
                    |length: f32| libm::round(f64::from(length) * f64::from(STEPS_PER_CELL)) as i64;
                let sum = |from, to| (steps(from) + steps(to)) as u64;
                let middle =
                    sum(from.y, to.y).wrapping_mul(row_of_keys).wrapping_add(sum(from.x, to.x));
                sides.push((middle, HalfEdge::new(Cell::new(cell), Side::new(side))));
            }
        }
        sides.sort_unstable_by_key(|&(middle, _)| middle);
        let mut behind = vec![Behind::Outside; corners.len()];
        let place =
            |edge: HalfEdge| faces[edge.cell().index()].sides.start as usize + edge.side().index();
        for same in sides.chunk_by(|a, b| a.0 == b.0) {
            if let [(_, one), (_, other)] = *same
                && one.cell() != other.cell()
            {
                behind[place(one)] = Behind::Neighbour(other);
                behind[place(other)] = Behind::Neighbour(one);
            }
        }
        Self::joined(shape, extent, polygons, behind)
    }

    pub(super) fn joined(
        shape: &'static Shape,
        extent: Point,
        Polygons { faces, corners, hub, foci }: Polygons,
        behind: Vec<Behind>,
    ) -> Self {
        let (links, ways, buckets) = Default::default();
        let sides_each = faces.first().map(|face| face.sides.len());
        let sides_each = sides_each.filter(|&count| faces.iter().all(|it| it.sides.len() == count));
        let mut tiling = Self {
            shape,
            sides_each,
            extent,
            hub,
            foci,
            faces,
            corners,
            behind,
            links,
            ways,
            words: None,
            longest_move: 0.0,
            buckets,
        };
        tiling.find_ways();
        tiling
    }

    pub(super) fn find_ways(&mut self) {
        let mut links = Vec::with_capacity(self.corners.len());
        let mut ways = Vec::new();
        for cell in (0..self.faces.len()).map(Cell::new) {
            let mut own = Sides::NONE;
            for side in self.sides(cell).iter() {
                let edge = HalfEdge::new(cell, side);
                let centre = self.face(cell).centre;
                let link = self.way_through(edge);
                links.push(link.unwrap_or(edge));
                if let Some(link) = link {
                    own = own.with(side);
                    self.longest_move =
                        self.longest_move.max(centre.distance(self.face(link.cell()).centre));
                }
            }
            ways.push(own);
        }
        self.links = links;
        self.ways = ways;
    }

    fn way_through(&self, edge: HalfEdge) -> Option<HalfEdge> {
        let deck = |edge: HalfEdge| self.face(edge.cell()).deck;
        let is_flank = |it| deck(it).is_some_and(|deck| deck != Axis::of(it.side().direction()));
        let Curve { from, to, .. } = self.line(edge);
        let twin = self.twin(edge)?;
        let width = |edge: HalfEdge| self.face(edge.cell()).width;
        let fits_door = from.distance(to) >= NARROWEST_DOOR * width(edge).min(width(twin));
        if !fits_door || is_flank(edge) {
            return None;
        }
        if !is_flank(twin) {
            return Some(twin);
        }
        let far_flank = HalfEdge::new(twin.cell(), twin.side().direction().opposite().into());
        self.twin(far_flank).filter(|&far| !is_flank(far))
    }

    /// Makes sure that a side never gets a door.
    pub(super) fn bar(&mut self, edge: HalfEdge) {
        for edge in [edge, self.links[self.place(edge)]] {
            let place = self.place(edge);
            self.links[place] = edge;
            self.ways[edge.cell().index()] = self.ways[edge.cell().index()].without(edge.side());
        }
    }

    /// The cells at the two foci that are farthest apart, unless those are close together.
    pub fn far_foci(&self) -> Option<[Cell; 2]> {
        let foci = self.cells_at_foci();
        let pairs = foci.iter().flat_map(|&one| foci.iter().map(move |&other| [one, other]));
        let distance =
            |pair: &[Cell; 2]| self.face(pair[0]).centre.distance(self.face(pair[1]).centre);
        let far_apart = pairs.filter(|pair| pair[0] < pair[1] && distance(pair) > LEAST_APART);
        far_apart.max_by_key(|pair| distance(pair).to_bits())
    }

    /// The cell that is nearest to each focus.
    pub fn cells_at_foci(&self) -> Vec<Cell> {
        let nearest = |&focus: &Point| {
            let distance = |cell: &Cell| self.face(*cell).centre.distance(focus);
            let cell = (0..self.len()).map(Cell::new).min_by_key(|it| distance(it).to_bits())?;
            (distance(&cell) < FOCUS_REACH).then_some(cell)
        };
        let mut cells = Vec::from_iter(self.foci.iter().filter_map(nearest));
        cells.sort();
        cells.dedup();
        cells
    }

    pub fn len(&self) -> usize {
        self.faces.len()
    }

    #[inline]
    pub fn face(&self, cell: Cell) -> &Face {
        &self.faces[cell.index()]
    }

    #[inline]
    pub(super) fn places(&self, cell: Cell) -> Range<usize> {
        if let Some(count) = self.sides_each {
            return cell.index() * count..(cell.index() + 1) * count;
        }
        let sides = &self.face(cell).sides;
        sides.start as usize..sides.end as usize
    }

    /// The index of a half-edge in the lists that have an item for each side.
    #[inline]
    pub fn place(&self, edge: HalfEdge) -> usize {
        self.places(edge.cell()).start + edge.side().index()
    }

    /// The half-edge to which each side of a cell leads. A side that is not a way leads to itself.
    #[inline]
    pub fn links(&self, cell: Cell) -> &[HalfEdge] {
        &self.links[self.places(cell)]
    }

    pub fn half_edges(&self) -> usize {
        self.corners.len()
    }

    pub fn sides(&self, cell: Cell) -> Sides {
        Sides::first_of(self.places(cell).len())
    }

    pub fn outline(&self, cell: Cell) -> &[Point] {
        &self.corners[self.places(cell)]
    }

    /// The half-edge of the neighbouring cell that lies along the same edge.
    pub fn twin(&self, edge: HalfEdge) -> Option<HalfEdge> {
        if let Behind::Neighbour(twin) = self.behind[self.place(edge)] { Some(twin) } else { None }
    }

    /// The cell's next side, clockwise.
    pub fn next(&self, edge: HalfEdge) -> HalfEdge {
        let next = edge.side().index() + 1;
        let next = if next < self.places(edge.cell()).len() { next } else { 0 };
        HalfEdge::new(edge.cell(), Side::new(next))
    }

    /// The cell's previous side.
    pub fn previous(&self, edge: HalfEdge) -> HalfEdge {
        let count = self.places(edge.cell()).len();
        HalfEdge::new(edge.cell(), Side::new((edge.side().index() + count - 1) % count))
    }

    #[inline]
    pub fn line(&self, edge: HalfEdge) -> Curve {
        let [from, to] = [edge, self.next(edge)].map(|edge| self.corners[self.place(edge)]);
        let hub = self.hub.filter(|&hub| (from.distance(hub) - to.distance(hub)).abs() < 0.01);
        Curve { from, to, bend: hub.map_or(Bend::Straight, Bend::Around) }
    }

    pub(super) fn buckets(&self) -> &Buckets {
        self.buckets.get_or_init(|| {
            let bounds = |cell| {
                let sides =
                    self.sides(cell).iter().map(|side| self.line(HalfEdge::new(cell, side)));
                sides.map(Curve::bounds).fold(Bounds::at(self.face(cell).centre), Bounds::span)
            };
            Buckets::new((0..self.len()).map(Cell::new).map(bounds).collect())
        })
    }
}
