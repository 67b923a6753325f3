//! Turns strokes into the coverage and colour of one column of pixels.
//!
//! A pixel keeps the greatest depth that it has within any stroke, so where two strokes meet no
//! edge is drawn twice. The pixel's colour blends between the strokes as their depths cross.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, i32x4};

use crate::geometry::{Bounds, Curve, Point, Rect};
use crate::paint::canvas::damage::BAND;
use crate::paint::canvas::lanes::{
    Color, LANES, LaneArray, Lanes, load, middles, mix, saturate, smooth_step, splat, splat_color,
    store_color,
};
use crate::paint::{Layer, Stroke, Strokes, UNDERPASS};

/// How far a curve's chords may stray from it, in pixels.
const TOLERANCE: f32 = 0.2;

/// Keeps a quotient finite.
const TINY: f32 = 1e-6;

/// A squared distance that is within no stroke.
const FAR: LaneArray = [1e12; LANES as usize];

/// Where colours cannot be mixed, the share of its width that a path loses under a deck.
const CRISP_NARROWING: f32 = 0.6;

/// One row of a column, in one layer.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct PixelRow {
    /// How far within a stroke each pixel's far side lies: 0 is untouched, and 1 or more covered.
    pub depth: LaneArray,
    pub color: [LaneArray; 3],
    /// 1 on a wall, and 0 elsewhere.
    pub wall: LaneArray,
}

impl PixelRow {
    /// A share of 0 or 1 leaves no trace of the other colour, not even in the rounding.
    #[inline(always)]
    fn tint<S: Simd>(&mut self, simd: S, color: Color<S>, kept: &LaneArray) {
        let kept = load(simd, kept);
        let taken = splat(simd, 1.0) - kept;
        for (old, new) in self.color.iter_mut().zip(color) {
            *old = (load(simd, old) * kept + new * taken).to_array();
        }
    }
}

/// How strokes that overlap are drawn.
#[derive(Clone, Copy)]
pub struct Joins {
    /// The difference in depth at which one colour has fully replaced another, in pixels.
    pub softness: f32,
    /// Whether edges are left unsmoothed, because the display has too few colours.
    pub is_crisp: bool,
    pub path_width: f32,
    /// How far a wall goes in under a deck, to meet the deck's own without a notch.
    pub wall_overlap: f32,
}

struct Chord {
    from: Point,
    along: Point,
    /// `along` divided by its squared length. The dot product with an offset gives a share of the
    /// chord.
    per_pixel: Point,
    reach: Rect,
}

/// A stroke as straight pieces.
struct Polyline {
    stroke: Stroke,
    chords: Range<usize>,
    reach: Rect,
    /// The curve's headings at its ends, if its colour changes on the way.
    headings: Option<[Point; 2]>,
}

/// The strokes of one tile, in the order in which they are drawn.
#[derive(Default)]
pub struct Polylines {
    lines: Vec<Polyline>,
    chords: Vec<Chord>,
    /// How many lines lie below the decks.
    lower: usize,
    decks: Vec<Bounds>,
}

impl Polylines {
    #[inline(always)]
    pub fn set<S: Simd>(&mut self, simd: S, strokes: &mut Strokes) {
        self.lines.clear();
        self.chords.clear();
        self.lower = strokes.lower.len();
        self.decks.clone_from(&strokes.decks);
        for level in [&mut strokes.lower, &mut strokes.upper] {
            level.sort_by_key(Stroke::height);
            for stroke in level {
                self.push(simd, stroke);
            }
        }
    }

    #[inline(always)]
    fn push<S: Simd>(&mut self, simd: S, stroke: &Stroke) {
        let Stroke { curve, width, colors, bounds, .. } = *stroke;
        let first = self.chords.len();
        for [from, to] in curve.chords(TOLERANCE) {
            let along = to - from;
            let per_pixel = along * (1.0 / (along.dot(along) + TINY));
            let reach = reach_of(simd, from, to, width);
            self.chords.push(Chord { from, along, per_pixel, reach });
        }
        let colors = colors.map(|it| if it.is_like(colors[1]) { colors[1] } else { it });
        let headings = (colors != [colors[1]; 3]).then(|| curve.headings());
        let chords = first..self.chords.len();
        let reach = reach_of(simd, bounds.min, bounds.max, 0.0);
        self.lines.push(Polyline { stroke: Stroke { colors, ..*stroke }, chords, reach, headings });
    }
}

/// The pixels that a straight line can touch.
#[inline(always)]
fn reach_of<S: Simd>(simd: S, from: Point, to: Point, width: f32) -> Rect {
    // With the far corner negated, both corners are found by the same steps.
    let corners = |Point { x, y }| f32x4::load_array(simd, [x, y, -x, -y]);
    let edges: i32x4<S> = (corners(from).min(corners(to)) - width / 2.0).floor().to_int();
    Rect { left: edges[0], top: edges[1], right: -edges[2], bottom: -edges[3] }
}

/// Buffers for drawing a part of a tile that is one vector wide. The order of the fields keeps the
/// vectors aligned.
#[repr(C)]
pub struct ColumnBuffer {
    ground: [PixelRow; BAND as usize],
    path: [PixelRow; BAND as usize],
    /// The squared distance from each pixel to the current stroke.
    distances: [LaneArray; BAND as usize],
    /// The share of its old colour that each pixel keeps under the current stroke.
    kept: [LaneArray; BAND as usize],
    /// Where each pixel lies along the current stroke.
    places: [LaneArray; BAND as usize],
    area: Rect,
    /// A bit for each row of `ground` that a stroke has reached. The other rows hold nothing of use.
    reached: u64,
    /// The rows of `path` that are in use.
    path_rows: Range<usize>,
}

pub struct RowLayers<'a> {
    /// The rows of marks and walls, from the top.
    pub ground: &'a mut [PixelRow],
    /// A bit for each row of `ground` that is in use. The other rows are bare floor.
    pub reached: u64,
    /// The rows of the path and tokens, from the first row in use to the last.
    pub path: &'a [PixelRow],
    /// The number of rows above the first row of `path`.
    pub above_path: usize,
}

impl ColumnBuffer {
    pub fn new() -> Self {
        let rows = [PixelRow::default(); BAND as usize];
        let far = [FAR; BAND as usize];
        let area = Rect::default();
        Self {
            area,
            ground: rows,
            path: rows,
            reached: 0,
            path_rows: 0..0,
            distances: far,
            kept: far,
            places: far,
        }
    }

    /// Brings more rows of `ground` into use.
    #[inline(always)]
    fn extend_ground(&mut self, part: Rect) {
        let mut new = self.bits(part) & !self.reached;
        self.reached |= new;
        while let Some(row) = self.ground.get_mut(new.trailing_zeros() as usize) {
            *row = PixelRow::default();
            new &= new - 1;
        }
    }

    /// Brings more rows of `path` into use.
    #[inline(always)]
    fn extend_path(&mut self, rows: Range<usize>) {
        let old =
            if self.path_rows.is_empty() { rows.end..rows.end } else { self.path_rows.clone() };
        self.path_rows = old.start.min(rows.start)..old.end.max(rows.end);
        self.path[self.path_rows.start..old.start].fill(PixelRow::default());
        self.path[old.end..self.path_rows.end].fill(PixelRow::default());
    }

    #[inline(always)]
    fn rows(&self, part: Rect) -> Range<usize> {
        (part.top - self.area.top) as usize..(part.bottom - self.area.top) as usize
    }

    /// A bit for each row of a part of the column.
    #[inline(always)]
    fn bits(&self, part: Rect) -> u64 {
        u64::MAX >> (BAND - part.height()) << (part.top - self.area.top)
    }

    #[inline(always)]
    pub fn draw<S: Simd>(
        &mut self,
        simd: S,
        area: Rect,
        all: &Polylines,
        joins: Joins,
    ) -> RowLayers<'_> {
        self.area = area;
        self.reached = 0;
        self.path_rows = 0..0;
        let (lower, upper) = all.lines.split_at(all.lower);
        for (lines, decks) in [(lower, &all.decks[..]), (upper, &[])] {
            for line in lines {
                if let Some(reach) = line.reach.clip(area) {
                    self.stroke(simd, line, reach, &all.chords[line.chords.clone()], joins);
                }
            }
            for &deck in decks {
                self.cover(simd, deck, joins);
            }
        }
        RowLayers {
            ground: &mut self.ground[..area.height() as usize],
            path: &self.path[self.path_rows.clone()],
            above_path: self.path_rows.start,
            reached: self.reached,
        }
    }

    #[inline(always)]
    fn stroke<S: Simd>(
        &mut self,
        simd: S,
        line: &Polyline,
        reach: Rect,
        chords: &[Chord],
        joins: Joins,
    ) {
        let xs = middles(simd, self.area.left);
        let mut touched: Option<Rect> = None;
        for chord in chords {
            if let Some(part) = chord.reach.clip(reach) {
                self.measure(simd, xs, chord, part);
                touched = Some(touched.map_or(part, |touched| part.span(touched)));
            }
        }
        let Some(reach) = touched else { return };
        let Stroke { width, colors, layer, .. } = line.stroke;
        let is_within = xs.simd_gt(reach.left as f32) & xs.simd_lt(reach.right as f32);
        let radius = is_within.select(splat(simd, width / 2.0 + 0.5), splat(simd, 0.0));
        let is_first = !layer.shines() && self.reached & self.bits(reach) == 0;
        if is_first && line.headings.is_none() {
            return self.lay_first(simd, reach, radius, &line.stroke);
        }
        if layer.shines() {
            self.extend_path(self.rows(reach));
        } else {
            self.extend_ground(reach);
        }
        // Several short loops are faster than one long loop: the processor overlaps iterations.
        let span = self.rows(reach);
        let rows = if layer.shines() { &mut self.path } else { &mut self.ground };
        let rows = &mut rows[span.clone()];
        let shares = &mut self.kept[span.clone()];
        let lies_on_top = matches!(layer, Layer::Walls | Layer::Tokens);
        let distances = self.distances[span.clone()].iter_mut();
        for ((row, distance), share) in rows.iter_mut().zip(distances).zip(&mut *shares) {
            let distance = load(simd, &std::mem::replace(distance, FAR)).sqrt();
            let depth = (radius - distance).max(0.0);
            let old = load(simd, &row.depth);
            let kept = match lies_on_top {
                true => share_uncovered(simd, old, depth),
                false => share_by_depth(old, depth, joins.softness),
            };
            row.depth = depth.max(old).to_array();
            // A tie goes to the earlier stroke.
            *share = if joins.is_crisp { (kept + 0.51).trunc() } else { kept }.to_array();
        }
        if layer == Layer::Walls {
            for (row, kept) in rows.iter_mut().zip(&*shares) {
                row.wall = ((load(simd, &row.wall) - 1.0) * load(simd, kept) + 1.0).to_array();
            }
        }
        let Some(headings) = line.headings else {
            let color = splat_color(simd, colors[1]);
            for (row, kept) in rows.iter_mut().zip(shares) {
                row.tint(simd, color, kept);
            }
            return;
        };
        let gradient = Gradient::new(simd, xs, &line.stroke, headings);
        let places = &mut self.places[span];
        let mut y = splat(simd, reach.top as f32 + 0.5);
        for place in &mut *places {
            *place = gradient.place(y).to_array();
            y += 1.0;
        }
        for ((row, kept), place) in rows.iter_mut().zip(shares).zip(places) {
            let color = gradient.at(load(simd, place));
            row.tint(simd, color, kept);
        }
    }

    /// Lays a stroke of one colour on rows of bare floor, where it has nothing to blend with.
    #[inline(always)]
    fn lay_first<S: Simd>(&mut self, simd: S, reach: Rect, radius: Lanes<S>, stroke: &Stroke) {
        self.reached |= self.bits(reach);
        let color = store_color(splat_color(simd, stroke.colors[1]));
        let wall = splat(simd, f32::from(stroke.layer == Layer::Walls));
        let span = self.rows(reach);
        for (row, distance) in self.ground[span.clone()].iter_mut().zip(&mut self.distances[span]) {
            let depth = (radius - load(simd, &std::mem::replace(distance, FAR)).sqrt()).max(0.0);
            let wall = depth.simd_gt(0.0).select(wall, splat(simd, 0.0)).to_array();
            *row = PixelRow { depth: depth.to_array(), color, wall };
        }
    }

    #[inline(always)]
    fn measure<S: Simd>(&mut self, simd: S, xs: Lanes<S>, chord: &Chord, part: Rect) {
        let x = xs - chord.from.x;
        let share_of_x = x * chord.per_pixel.x;
        let span = self.rows(part);
        let mut middle = splat(simd, part.top as f32 + 0.5);
        for least in &mut self.distances[span] {
            let y = middle - chord.from.y;
            let share = saturate(share_of_x + y * chord.per_pixel.y);
            let across = x - share * chord.along.x;
            let down = y - share * chord.along.y;
            *least = (across * across + down * down).min(load(simd, least)).to_array();
            middle += 1.0;
        }
    }

    /// Hides what lies under a deck, except for a faint trace of the path.
    #[inline(always)]
    fn cover<S: Simd>(&mut self, simd: S, deck: Bounds, joins: Joins) {
        let Some(reach) = Rect::around(deck).clip(self.area) else { return };
        let xs = middles(simd, self.area.left);
        let aside = (-xs + deck.min.x).max(xs - deck.max.x);
        let (narrowing, opacity) = match joins.is_crisp {
            true => ((CRISP_NARROWING * joins.path_width / 2.0 - 0.5).max(0.0), 1.0),
            false => (0.0, UNDERPASS),
        };
        for (place, y) in self.rows(reach).zip(reach.top..) {
            let y = y as f32 + 0.5;
            let outside = aside.max((deck.min.y - y).max(y - deck.max.y));
            let most = greatest_depth(simd, outside);
            let ground = &mut self.ground[place];
            let wall = load(simd, &ground.wall);
            let on_ground = greatest_depth(simd, outside + wall * joins.wall_overlap);
            ground.depth = load(simd, &ground.depth).min(on_ground).to_array();
            ground.wall = wall.min(on_ground).to_array();
            let path = load(simd, &self.path[place].depth);
            let trace = saturate(path - narrowing) * opacity;
            self.path[place].depth = path.min(most).max(trace).to_array();
        }
    }
}

/// The greatest depth that a stroke under a deck can have at this distance outside the deck.
#[inline(always)]
fn greatest_depth<S: Simd>(simd: S, outside: Lanes<S>) -> Lanes<S> {
    let clear = (outside + 0.5).max(0.0);
    clear.simd_gt(1.0).select(load(simd, &FAR), clear)
}

/// How much of the old colour shows past a stroke that is laid on it.
#[inline(always)]
fn share_uncovered<S: Simd>(simd: S, old: Lanes<S>, new: Lanes<S>) -> Lanes<S> {
    splat(simd, 1.0) - new.min(1.0) / new.max(old).min(1.0).max(TINY)
}

/// The share of the old colour that is kept beside a stroke on the same level: half at equal
/// depths, and all or none where only one stroke reaches.
#[inline(always)]
fn share_by_depth<S: Simd>(old: Lanes<S>, new: Lanes<S>, softness: f32) -> Lanes<S> {
    let lead = (old - new) / (old + new).min(softness).max(TINY);
    saturate(lead * 0.5 + 0.5)
}

/// A stroke's three colours, spread between the lines at right angles to its ends. The stroke
/// therefore meets the next stroke in one colour, and has no crease inside a bend.
struct Gradient<S: Simd> {
    curve: Curve,
    headings: [Point; 2],
    /// The part of each pixel's distance past the start, and before the end, that depends on x.
    past_start: Lanes<S>,
    before_end: Lanes<S>,
    shortest: f32,
    /// At a fork: one over the reach of each end's colour.
    falloff: Option<f32>,
    colors: [Color<S>; 3],
}

impl<S: Simd> Gradient<S> {
    #[inline(always)]
    fn new(simd: S, xs: Lanes<S>, stroke: &Stroke, headings: [Point; 2]) -> Self {
        let Stroke { curve, colors: [first, middle, last], fork, .. } = *stroke;
        let middle = fork.map_or(middle, |fork| fork.color);
        Self {
            curve,
            headings,
            past_start: (xs - curve.from.x) * headings[0].x,
            before_end: (xs - curve.to.x) * -headings[1].x,
            shortest: (curve.from.distance(curve.to) / 4.0).max(TINY),
            falloff: fork.map(|fork| 1.0 / fork.reach.max(1.0)),
            colors: [splat_color(simd, first), splat_color(simd, middle), splat_color(simd, last)],
        }
    }

    /// Where each pixel of a row lies along the stroke, from -1 at the start to 1 at the end.
    #[inline(always)]
    fn place(&self, y: Lanes<S>) -> Lanes<S> {
        let past = (self.past_start + (y - self.curve.from.y) * self.headings[0].y).max(0.0);
        let before = (self.before_end - (y - self.curve.to.y) * self.headings[1].y).max(0.0);
        let Some(falloff) = self.falloff else {
            return (past - before) / (past + before).max(self.shortest);
        };
        let near_start = (past * -falloff + 1.0).max(0.0);
        let near_end = (before * -falloff + 1.0).max(0.0);
        smooth_step(near_end) - smooth_step(near_start)
    }

    #[inline(always)]
    fn at(&self, onward: Lanes<S>) -> Color<S> {
        let [first, middle, last] = self.colors;
        let is_past_middle = onward.simd_gt(0.0);
        let end = [
            is_past_middle.select(last[0], first[0]),
            is_past_middle.select(last[1], first[1]),
            is_past_middle.select(last[2], first[2]),
        ];
        mix(middle, end, onward.abs())
    }
}
