//! Makes the cells around sites that lie on lines, with sides that follow the lines.
//!
//! The Voronoi sides between two lines form a zigzag. Their corners are moved onto the curve midway
//! between the lines, so that a wall along those sides is smooth.

use super::voronoi::{Voronoi, reading_order, row_of};
use crate::geometry::{Bounds, Point};
use crate::maze::topology::{LinePlace, Polygons};

/// A corner moves at most this far. The lengths here are shares of a lane's width.
const GREATEST_MOVE: f32 = 0.44;
/// A corner is beside a line until it is this far past the line's last site.
const BESIDE_END: f32 = 0.3;
/// Two sides make a kink if the cosine of their turn is less than this.
const LEAST_KINK: f32 = 0.975;
const SMOOTHING_ROUNDS: usize = 5;
/// Smoothing brings no side nearer than this to a site.
const LEAST_TO_SITE: f32 = 0.36;
/// Corners that are nearer than this to each other become one.
const SHORTEST_SIDE: f32 = 0.16;

/// Corners that are this many cells from the frame's edge, or nearer, stay where they are.
const FIXED_AT_FRAME: f32 = 0.3;

#[derive(Clone, Copy)]
pub struct Site {
    pub place: Point,
    pub on_line: LinePlace,
    /// The places of the sites before and after this one on its line.
    pub neighbours: [Option<Point>; 2],
    /// The usual distance between two lines here, in cells.
    pub lane: f32,
}

impl Site {
    /// The direction of the line. It is zero for a site that is alone.
    fn heading(&self) -> Point {
        let [before, after] = self.neighbours.map(|it| it.unwrap_or(self.place));
        (after - before).unit()
    }
}

/// Is given a corner and the three sites around it. If the maze's border runs between those sites, it
/// returns the corner's place on the border.
pub type OnBorder<'a> = &'a dyn Fn(Point, [&Site; 3]) -> Option<Point>;

/// The sites lie in `area`. If the frame is smaller, only the sites well inside it become cells.
pub fn cells(mut sites: Vec<Site>, area: Bounds, frame: Bounds, on_border: OnBorder) -> Polygons {
    sites.sort_by_key(|site| reading_order(site.place));
    let places = Vec::from_iter(sites.iter().map(|site| site.place - area.min));
    let mut voronoi = Voronoi::new(&places, area.size());
    let unmoved = voronoi.corners.clone();
    for corner in 0..voronoi.corners.len() {
        let place = voronoi.corners[corner] + area.min;
        if let Some(three) = voronoi.sites_at(corner)
            && area.grown(-FIXED_AT_FRAME).meets(Bounds::at(place))
        {
            let three = three.map(|site| &sites[site]);
            let target = on_border(place, three).unwrap_or_else(|| between_lines(place, three));
            let share =
                (GREATEST_MOVE * three[0].lane / target.distance(place).max(f32::EPSILON)).min(1.0);
            voronoi.corners[corner] = area.nearest(place.toward(target, share)) - area.min;
        }
    }
    for _ in 0..SMOOTHING_ROUNDS {
        smooth_kinks(&mut voronoi, &sites, area, on_border);
    }
    merge_near_corners(&mut voronoi, &sites);
    while undo_folds(&mut voronoi, &unmoved, &places) {}
    let mut polygons = Polygons::default();
    voronoi.each_cell(|site, corners| {
        let Site { place, on_line, .. } = sites[site];
        if area == frame || frame.grown(-FIXED_AT_FRAME).meets(Bounds::at(place)) {
            let corners = corners.iter().map(|&corner| frame.nearest(corner + area.min));
            polygons.push(row_of(place), place, corners).on_line = Some(on_line);
        }
    });
    polygons
}

/// Moves a corner midway between the lines on its two sides. If only one side has a line, the corner
/// goes half a lane from that line.
fn between_lines(corner: Point, sites: [&Site; 3]) -> Point {
    let offsets = sites.map(|site| offset_from_line(corner, site));
    let Some(first) = offsets.iter().flatten().next() else { return corner };
    let mean = |side: f32| {
        let own = || offsets.iter().flatten().filter(|it| side * it.unit().dot(first.unit()) > 0.5);
        let sum = own().fold(Point::default(), |sum, &it| sum + it);
        own().next().map(|_| sum * (1.0 / own().count() as f32))
    };
    match [mean(1.0), mean(-1.0)] {
        [Some(one), Some(other)] => {
            corner + (one.unit() - other.unit()).unit() * ((other.length() - one.length()) / 2.0)
        }
        [Some(only), None] => corner - only + only.unit() * (sites[0].lane / 2.0),
        _ => corner,
    }
}

/// The vector to a point from the nearest point of a site's line, or `None` if the point lies past
/// the line's end.
fn offset_from_line(point: Point, site: &Site) -> Option<Point> {
    let heading = site.heading();
    let local = (point - site.place).seen_along(heading);
    let goes_on = site.neighbours[usize::from(local.x > 0.0)].is_some();
    if heading == Point::default() || !goes_on && local.x.abs() > BESIDE_END * site.lane {
        return None;
    }
    // Near the site, the line is the parabola through the site and its neighbour.
    let bend = site.neighbours[usize::from(local.x > 0.0)].map_or(0.0, |neighbour| {
        let Point { x, y } = (neighbour - site.place).seen_along(heading);
        y / (x * x).max(f32::EPSILON)
    });
    Some(heading.clockwise() * (local.y - bend * local.x * local.x))
}

/// Straightens the sides that run along the lines, wherever they have a kink. Kinks are left around the
/// ends of lines.
fn smooth_kinks(voronoi: &mut Voronoi, sites: &[Site], area: Bounds, on_border: OnBorder) {
    for corner in 0..voronoi.corners.len() {
        let Some(three) = voronoi.sites_at(corner) else { continue };
        let is_across_line =
            |[one, other]: [usize; 2]| sites[one].neighbours.contains(&Some(sites[other].place));
        let mut ends = voronoi
            .sides_at(corner)
            .filter(|&(_, pair)| !is_across_line(pair))
            .map(|it| voronoi.corners[it.0]);
        let (Some(before), Some(after), None) = (ends.next(), ends.next(), ends.next()) else {
            continue;
        };
        drop(ends);
        let place = voronoi.corners[corner];
        let three = three.map(|site| &sites[site]);
        let is_kink = (place - before).unit().dot((after - place).unit()) < LEAST_KINK;
        if is_kink && on_border(place + area.min, three).is_none() {
            let share = place.distance(before)
                / (place.distance(before) + place.distance(after)).max(f32::EPSILON);
            let moved = place.toward(before.toward(after, share), 0.5);
            let sides = [[before, moved], [moved, after]];
            let is_clear = |site: &&Site| {
                sides.iter().all(|&it| {
                    (site.place - area.min).distance_to_segment(it) > LEAST_TO_SITE * site.lane
                })
            };
            if three.iter().all(is_clear) {
                voronoi.corners[corner] = moved;
            }
        }
    }
}

fn merge_near_corners(voronoi: &mut Voronoi, sites: &[Site]) {
    let mut is_merged = vec![false; voronoi.corners.len()];
    for corner in 0..voronoi.corners.len() {
        let Some([site, ..]) = voronoi.sites_at(corner) else { continue };
        let place = voronoi.corners[corner];
        let is_near = |&other: &usize| {
            voronoi.sites_at(other).is_some()
                && !is_merged[other]
                && voronoi.corners[other].distance(place) < SHORTEST_SIDE * sites[site].lane
        };
        let near = voronoi.sides_at(corner).map(|(other, _)| other).find(is_near);
        if let Some(other) = near
            && !is_merged[corner]
        {
            let middle = place.toward(voronoi.corners[other], 0.5);
            for each in [corner, other] {
                (voronoi.corners[each], is_merged[each]) = (middle, true);
            }
        }
    }
}

/// Puts back the corners of each side that has turned round as seen from a site, because its cell would
/// overlap another. Returns whether any corner has been put back.
fn undo_folds(voronoi: &mut Voronoi, unmoved: &[Point], places: &[Point]) -> bool {
    let mut folded = Vec::new();
    for corner in (0..unmoved.len()).filter(|&corner| voronoi.sites_at(corner).is_some()) {
        for (other, sites) in voronoi.sides_at(corner) {
            let turn = |corners: &[Point], site: usize| {
                (corners[corner] - places[site]).cross(corners[other] - places[site])
            };
            if sites.iter().any(|&site| turn(unmoved, site) * turn(&voronoi.corners, site) < 0.0) {
                folded.extend([corner, other]);
            }
        }
    }
    folded.retain(|&corner| voronoi.corners[corner] != unmoved[corner]);
    folded.iter().for_each(|&corner| voronoi.corners[corner] = unmoved[corner]);
    !folded.is_empty()
}
