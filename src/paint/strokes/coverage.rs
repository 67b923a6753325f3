//! Turns strokes into the coverage and colour of one column of pixels.
//!
//! A pixel keeps the greatest depth that it has within any stroke, so where two strokes meet no
//! edge is drawn twice. The pixel's colour blends between the strokes as their depths cross.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, i32x4};

use crate::geometry::{Bounds, Curve, Point, Rect};
use crate::paint::canvas::lanes::{mix, saturate, scaled, smooth_step, sum};
use crate::paint::canvas::row_pairs::{
    MOST_PAIRS, Pair, PairColor, StoredColor, StoredPair, in_pairs, pairs_of, splat, splat_color,
    x_middles, y_middles,
};
use crate::paint::{Layer, Stroke, Strokes, UNDERPASS};

/// How far a curve's chords may stray from it, in pixels.
const TOLERANCE: f32 = 0.2;

/// Keeps a quotient finite.
const TINY: f32 = 1e-6;

/// A squared distance that is within no stroke.
const FAR: StoredPair = StoredPair::all(1e12);

/// Where colours cannot be mixed, the share of its width that a path loses under a deck.
const CRISP_NARROWING: f32 = 0.6;

/// What the strokes of one layer have left on a pair of rows.
#[derive(Clone, Copy)]
pub struct LayerPixels {
    /// How far within a stroke each pixel's far side lies: 0 is untouched, and 1 or more covered.
    pub depth: StoredPair,
    pub color: StoredColor,
    /// 1 on a wall, and 0 elsewhere.
    pub wall: StoredPair,
}

impl LayerPixels {
    const NONE: Self =
        Self { depth: StoredPair::all(0.0), color: StoredColor::BLACK, wall: StoredPair::all(0.0) };

    /// Adds a stroke that has this depth and colour.
    #[inline(always)]
    fn add<S: Simd>(
        &mut self,
        simd: S,
        depth: Pair<S>,
        color: PairColor<S>,
        layer: Layer,
        joins: Joins,
    ) {
        let old = self.depth.load(simd);
        let mut kept = match layer {
            Layer::Walls | Layer::Tokens => share_uncovered(simd, old, depth),
            Layer::Marks | Layer::Path => share_by_depth(old, depth, joins.softness),
        };
        if joins.is_crisp {
            // A tie goes to the earlier stroke.
            kept = (kept + 0.51).trunc();
        }
        self.depth = StoredPair::of(depth.max(old));
        if layer == Layer::Walls {
            self.wall = StoredPair::of((self.wall.load(simd) - 1.0) * kept + 1.0);
        }
        // A share of 0 or 1 leaves no trace of the other colour, not even in the rounding.
        let taken = splat(simd, 1.0) - kept;
        self.color =
            StoredColor::of(sum(scaled(self.color.load(simd), kept), scaled(color, taken)));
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

/// Buffers for drawing one column of a tile, with an entry for each pair of rows.
pub struct ColumnBuffer {
    ground: [LayerPixels; MOST_PAIRS],
    path: [LayerPixels; MOST_PAIRS],
    /// The squared distance from each pixel to the current stroke.
    distances: [StoredPair; MOST_PAIRS],
    /// The column, in whole pairs.
    area: Rect,
    /// A bit for each pair of `ground` that a stroke has reached. The other pairs hold nothing of use.
    reached: u64,
    /// The pairs of `path` that are in use.
    path_pairs: Range<usize>,
}

pub struct Layers<'a> {
    /// The marks and walls, from the top.
    pub ground: &'a mut [LayerPixels],
    /// A bit for each pair of `ground` that is in use. The other pairs are bare floor.
    pub reached: u64,
    /// The path and tokens, from the first pair in use to the last.
    pub path: &'a [LayerPixels],
    /// The number of pairs above the first pair of `path`.
    pub above_path: usize,
}

/// Turns the distances to one stroke into depths, a pair at a time from the top.
struct Depths<S: Simd> {
    /// The stroke's radius, or zero for a pixel that lies beside the stroke's reach.
    radius: Pair<S>,
    /// How far each pixel of the next pair lies below the middle of the reach.
    down: Pair<S>,
    half_height: f32,
}

impl<S: Simd> Depths<S> {
    #[inline(always)]
    fn new(simd: S, xs: Pair<S>, reach: Rect, width: f32) -> Self {
        let is_within = xs.simd_gt(reach.left as f32) & xs.simd_lt(reach.right as f32);
        let half_height = reach.height() as f32 / 2.0;
        Self {
            radius: is_within.select(splat(simd, width / 2.0 + 0.5), splat(simd, 0.0)),
            down: y_middles(simd, reach.top) - (reach.top as f32 + half_height),
            half_height,
        }
    }

    /// Returns the depths in the next pair, and resets that pair's distances for the next stroke.
    #[inline(always)]
    fn next(&mut self, simd: S, distances: &mut StoredPair) -> Pair<S> {
        let is_within = self.down.abs().simd_lt(self.half_height);
        let radius = is_within.select(self.radius, splat(simd, 0.0));
        self.down += 2.0;
        (radius - std::mem::replace(distances, FAR).load(simd).sqrt()).max(0.0)
    }
}

/// A bit for each of these pairs.
#[inline(always)]
fn bits(pairs: Range<usize>) -> u64 {
    (1 << pairs.end) - (1 << pairs.start)
}

impl ColumnBuffer {
    pub fn new() -> Self {
        Self {
            area: Rect::default(),
            ground: [LayerPixels::NONE; _],
            path: [LayerPixels::NONE; _],
            reached: 0,
            path_pairs: 0..0,
            distances: [FAR; _],
        }
    }

    /// Brings more pairs of `ground` into use.
    #[inline(always)]
    fn extend_ground(&mut self, pairs: Range<usize>) {
        let mut new = bits(pairs) & !self.reached;
        self.reached |= new;
        while let Some(pixels) = self.ground.get_mut(new.trailing_zeros() as usize) {
            *pixels = LayerPixels::NONE;
            new &= new - 1;
        }
    }

    /// Brings more pairs of `path` into use.
    #[inline(always)]
    fn extend_path(&mut self, pairs: Range<usize>) {
        let old =
            if self.path_pairs.is_empty() { pairs.end..pairs.end } else { self.path_pairs.clone() };
        self.path_pairs = old.start.min(pairs.start)..old.end.max(pairs.end);
        self.path[self.path_pairs.start..old.start].fill(LayerPixels::NONE);
        self.path[old.end..self.path_pairs.end].fill(LayerPixels::NONE);
    }

    #[inline(always)]
    fn pairs(&self, part: Rect) -> Range<usize> {
        pairs_of(part, self.area)
    }

    #[inline(always)]
    pub fn draw<S: Simd>(
        &mut self,
        simd: S,
        column: Rect,
        all: &Polylines,
        joins: Joins,
    ) -> Layers<'_> {
        let area = in_pairs(column);
        self.area = area;
        self.reached = 0;
        self.path_pairs = 0..0;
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
        Layers {
            ground: &mut self.ground[pairs_of(area, area)],
            path: &self.path[self.path_pairs.clone()],
            above_path: self.path_pairs.start,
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
        let xs = x_middles(simd, self.area.left);
        let mut touched: Option<Rect> = None;
        for chord in chords {
            if let Some(part) = chord.reach.clip(reach) {
                self.measure(simd, xs, chord, part);
                touched = Some(touched.map_or(part, |touched| part.span(touched)));
            }
        }
        let Some(reach) = touched else { return };
        let Stroke { width, colors, layer, .. } = line.stroke;
        let mut depths = Depths::new(simd, xs, reach, width);
        let span = self.pairs(reach);
        let is_first = !layer.shines() && self.reached & bits(span.clone()) == 0;
        if is_first && line.headings.is_none() {
            return self.lay_first(simd, span, depths, &line.stroke);
        }
        if layer.shines() {
            self.extend_path(span.clone());
        } else {
            self.extend_ground(span.clone());
        }
        let column_pixels = if layer.shines() { &mut self.path } else { &mut self.ground };
        let column_pixels = column_pixels[span.clone()].iter_mut().zip(&mut self.distances[span]);
        let Some(headings) = line.headings else {
            let color = splat_color(simd, colors[1]);
            for (pixels, distances) in column_pixels {
                pixels.add(simd, depths.next(simd, distances), color, layer, joins);
            }
            return;
        };
        let gradient = Gradient::new(simd, xs, &line.stroke, headings);
        let mut ys = y_middles(simd, reach.top);
        for (pixels, distances) in column_pixels {
            let color = gradient.at(gradient.place(ys));
            pixels.add(simd, depths.next(simd, distances), color, layer, joins);
            ys += 2.0;
        }
    }

    /// Lays a stroke of one colour on pairs of bare floor, where it has nothing to blend with.
    #[inline(always)]
    fn lay_first<S: Simd>(
        &mut self,
        simd: S,
        span: Range<usize>,
        mut depths: Depths<S>,
        stroke: &Stroke,
    ) {
        self.reached |= bits(span.clone());
        let color = StoredColor::of(splat_color(simd, stroke.colors[1]));
        let wall = splat(simd, f32::from(stroke.layer == Layer::Walls));
        for (pixels, distances) in
            self.ground[span.clone()].iter_mut().zip(&mut self.distances[span])
        {
            let depth = depths.next(simd, distances);
            let wall = StoredPair::of(depth.simd_gt(0.0).select(wall, splat(simd, 0.0)));
            *pixels = LayerPixels { depth: StoredPair::of(depth), color, wall };
        }
    }

    #[inline(always)]
    fn measure<S: Simd>(&mut self, simd: S, xs: Pair<S>, chord: &Chord, part: Rect) {
        let x = xs - chord.from.x;
        let share_of_x = x * chord.per_pixel.x;
        let span = self.pairs(part);
        let mut ys = y_middles(simd, part.top);
        for least in &mut self.distances[span] {
            let y = ys - chord.from.y;
            let share = saturate(share_of_x + y * chord.per_pixel.y);
            let across = x - share * chord.along.x;
            let down = y - share * chord.along.y;
            *least = StoredPair::of((across * across + down * down).min(least.load(simd)));
            ys += 2.0;
        }
    }

    /// Hides what lies under a deck, except for a faint trace of the path.
    #[inline(always)]
    fn cover<S: Simd>(&mut self, simd: S, deck: Bounds, joins: Joins) {
        let Some(reach) = Rect::around(deck).clip(self.area) else { return };
        let xs = x_middles(simd, self.area.left);
        let aside = (-xs + deck.min.x).max(xs - deck.max.x);
        let (narrowing, opacity) = match joins.is_crisp {
            true => ((CRISP_NARROWING * joins.path_width / 2.0 - 0.5).max(0.0), 1.0),
            false => (0.0, UNDERPASS),
        };
        let mut ys = y_middles(simd, reach.top);
        for place in self.pairs(reach) {
            let outside = aside.max((-ys + deck.min.y).max(ys - deck.max.y));
            let most = greatest_depth(simd, outside);
            let ground = &mut self.ground[place];
            let wall = ground.wall.load(simd);
            let on_ground = greatest_depth(simd, outside + wall * joins.wall_overlap);
            ground.depth = StoredPair::of(ground.depth.load(simd).min(on_ground));
            ground.wall = StoredPair::of(wall.min(on_ground));
            let path = self.path[place].depth.load(simd);
            let trace = saturate(path - narrowing) * opacity;
            self.path[place].depth = StoredPair::of(path.min(most).max(trace));
            ys += 2.0;
        }
    }
}

/// The greatest depth that a stroke under a deck can have at this distance outside the deck.
#[inline(always)]
fn greatest_depth<S: Simd>(simd: S, outside: Pair<S>) -> Pair<S> {
    let clear = (outside + 0.5).max(0.0);
    clear.simd_gt(1.0).select(FAR.load(simd), clear)
}

/// How much of the old colour shows past a stroke that is laid on it.
#[inline(always)]
fn share_uncovered<S: Simd>(simd: S, old: Pair<S>, new: Pair<S>) -> Pair<S> {
    splat(simd, 1.0) - new.min(1.0) / new.max(old).min(1.0).max(TINY)
}

/// The share of the old colour that is kept beside a stroke on the same level: half at equal
/// depths, and all or none where only one stroke reaches.
#[inline(always)]
fn share_by_depth<S: Simd>(old: Pair<S>, new: Pair<S>, softness: f32) -> Pair<S> {
    let lead = (old - new) / (old + new).min(softness).max(TINY);
    saturate(lead * 0.5 + 0.5)
}

/// A stroke's three colours, spread between the lines at right angles to its ends. The stroke
/// therefore meets the next stroke in one colour, and has no crease inside a bend.
struct Gradient<S: Simd> {
    curve: Curve,
    headings: [Point; 2],
    /// The part of each pixel's distance past the start, and before the end, that depends on x.
    past_start: Pair<S>,
    before_end: Pair<S>,
    shortest: f32,
    /// At a fork: one over the reach of each end's colour.
    falloff: Option<f32>,
    colors: [PairColor<S>; 3],
}

impl<S: Simd> Gradient<S> {
    #[inline(always)]
    fn new(simd: S, xs: Pair<S>, stroke: &Stroke, headings: [Point; 2]) -> Self {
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

    /// Where each pixel of a pair lies along the stroke, from -1 at the start to 1 at the end.
    #[inline(always)]
    fn place(&self, y: Pair<S>) -> Pair<S> {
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
    fn at(&self, onward: Pair<S>) -> PairColor<S> {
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
