//! The light that the path gives, summed on a coarse lattice.
//!
//! The sums are whole numbers, so a lamp that is taken away leaves no trace, and the order in
//! which lamps come and go makes no difference. A quadratic B-spline reads between the nodes, which
//! leaves no creases.

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use crate::geometry::{Bounds, Curve, Point, Rect};
use crate::paint::canvas::damage::{BAND, DamageTracker};
use crate::paint::canvas::lanes::{
    LANES, LaneArray, Lanes, exposure, load, load_color, middles, scaled, splat, sum, vectors,
};
use crate::paint::canvas::row_pairs::{PairColor, by_row, in_both_rows, in_pairs, pairs_of};

/// What a light of 1 is stored as.
const UNIT: f32 = 16384.0;

/// How far apart a curve's lamps stand, in cells.
const SPACING: f32 = 0.55;

/// The outer share of a lamp's disc, where it would add about one level, is left dark.
const FRINGE: f32 = 0.1;

/// The least cell size for lighting, in pixels. The lattice is too coarse for a smaller halo.
const FINEST: f32 = 11.0;

/// The distance, in cells, over which light fades before an edge with text or another maze beyond.
const EDGE_FADE: f32 = 0.75;

/// The least distance between nodes, in pixels. Every step is a multiple of this.
const SHORTEST_STEP: i32 = 4;

/// The number of nodes across that light one row of a column.
const NODES_ACROSS: usize = 4;

/// The side of a patch, which is a square of nodes for which the lamps are counted.
const PATCH: i32 = 4;

/// How a lamp's light is shared between a wide haze, a glow and a tight sheath.
#[derive(Clone, Copy, PartialEq)]
pub struct Falloff {
    pub wide: f32,
    pub middle: f32,
    pub tight: f32,
    /// How far the light carries, in cells.
    pub reach: f32,
}

/// A curve whose light is proportional to its length. A dot shines like a curve one cell long.
#[derive(Clone, Copy, PartialEq)]
pub struct Lamp {
    pub curve: Curve,
    /// Red, green and blue, about 1 at the most.
    pub color: [f32; 3],
    pub falloff: Falloff,
}

pub struct LightField {
    /// The distance between nodes, in pixels.
    step: i32,
    scale: f32,
    /// The nodes that are kept. Node 0 lies in the middle of the first step.
    extent: Rect,
    /// Red, green and blue, row by row, with room for a vector after each row.
    planes: [Vec<f32>; 3],
    /// For each patch, row by row, the number of spots of light that reach it.
    spots: Vec<i32>,
    /// For each column of the area, the weights of its nodes.
    columns: Vec<[LaneArray; NODES_ACROSS]>,
    /// An entry for each pair of rows in the area.
    pairs: Vec<PairWeights>,
    area: Rect,
}

/// The three rows of nodes that light a pair of rows. Nodes are an even number of pixels apart, so the
/// two rows of a pair share their nodes.
#[derive(Clone, Copy)]
struct PairWeights {
    first_node: i32,
    /// For each of the three nodes, its weights in the upper and the lower row.
    weights: [[f32; 2]; 3],
}

/// The first of the three nodes around a pixel, and their weights.
fn spline(pixel: i32, step: i32) -> (i32, [f32; 3]) {
    let past = (pixel.rem_euclid(step) as f32 + 0.5) / step as f32;
    let weights = [0.5 * (1.0 - past) * (1.0 - past), 0.5 + past * (1.0 - past), 0.5 * past * past];
    (pixel.div_euclid(step) - 1, weights)
}

/// The share of its light that a pixel keeps. The share falls to 0 at each end of the area that is
/// not also an end of the window.
fn edge_fade(pixel: i32, area: [i32; 2], window: [i32; 2], length: f32) -> f32 {
    let middle = pixel as f32 + 0.5;
    let inner = area.into_iter().zip(window).filter(|(area, window)| area != window);
    let shares = inner.map(|(end, _)| ((middle - end as f32).abs() / length).min(1.0));
    shares.map(crate::number::eased).product()
}

impl LightField {
    pub fn new(area: Rect, window: Rect, scale: f32) -> Self {
        let step = SHORTEST_STEP * ((scale / 16.0 + 0.3) as i32).max(1);
        // A tile may pass the area's edge by a column, and a column reads one node more.
        let extent = nodes_for(area.inset(-LANES - step), step);
        let plane = || vec![0.0; (extent.width() + LANES) as usize * extent.height() as usize];
        let fade = EDGE_FADE * scale;
        let row = |y: i32| {
            let kept = edge_fade(y, [area.top, area.bottom], [window.top, window.bottom], fade);
            spline(y, step).1.map(|weight| weight * kept)
        };
        let pair = |y: i32| {
            let [upper, lower] = [row(y), row(y + 1)];
            let weights = std::array::from_fn(|node| [upper[node], lower[node]]);
            PairWeights { first_node: spline(y, step).0, weights }
        };
        let column = |column: i32| {
            let mut nodes = [LaneArray::default(); NODES_ACROSS];
            let leftmost = spline(column * LANES, step).0;
            for (lane, x) in (column * LANES..(column + 1) * LANES).enumerate() {
                let kept = edge_fade(x, [area.left, area.right], [window.left, window.right], fade);
                let (first, weights) = spline(x, step);
                for (node, weight) in nodes[(first - leftmost) as usize..].iter_mut().zip(weights) {
                    node[lane] = weight * kept / UNIT;
                }
            }
            nodes
        };
        Self {
            step,
            scale: scale.max(FINEST),
            extent,
            planes: [plane(), plane(), plane()],
            spots: vec![0; ((extent.width() / PATCH + 1) * (extent.height() / PATCH + 1)) as usize],
            columns: (area.left / LANES..=area.right / LANES).map(column).collect(),
            pairs: (in_pairs(area).top..area.bottom).step_by(2).map(pair).collect(),
            area,
        }
    }

    /// Takes one lamp's light away and adds another's. Marks the pixels that they light as damaged.
    pub fn replace(&mut self, old: Option<&Lamp>, new: Option<&Lamp>, damage: &mut DamageTracker) {
        if old == new {
            return;
        }
        if let Some(lamp) = old {
            self.shine(lamp, -1, damage);
        }
        if let Some(lamp) = new {
            self.shine(lamp, 1, damage);
        }
    }

    fn shine(&mut self, lamp: &Lamp, sign: i32, damage: &mut DamageTracker) {
        let length = lamp.curve.length() / self.scale;
        let count = (length / SPACING) as usize + 1;
        let power = sign as f32 * UNIT * if length == 0.0 { 1.0 } else { length / count as f32 };
        let color = lamp.color.map(|level| level * power);
        for spot in (0..count).map(|spot| lamp.curve.at((spot as f32 + 0.5) / count as f32)) {
            let centre = spot * (1.0 / self.step as f32) - Point::both(0.5);
            let nodes = Rect::around(Bounds::at(centre).grown(self.reach(lamp.falloff)));
            let nodes = Rect { left: nodes.left + 1, top: nodes.top + 1, ..nodes };
            let Some(nodes) = nodes.clip(self.extent) else { continue };
            for row in self.patches(nodes) {
                self.spots[row].iter_mut().for_each(|count| *count += sign);
            }
            dispatch!(vectors(), simd => self.spot(simd, (centre, nodes), color, lamp.falloff, damage));
        }
    }

    /// How far a lamp's light carries, in steps.
    #[inline(always)]
    fn reach(&self, falloff: Falloff) -> f32 {
        falloff.reach * self.scale / self.step as f32
    }

    /// The rows of `spots` for the patches that hold these nodes.
    fn patches(&self, nodes: Rect) -> impl Iterator<Item = Range<usize>> + use<> {
        let Rect { left, top, right, bottom } = nodes.shifted(-self.extent.left, -self.extent.top);
        let across = self.extent.width() / PATCH + 1;
        let index = move |x: i32, row: i32| (row * across + x / PATCH) as usize;
        (top / PATCH..=(bottom - 1) / PATCH)
            .map(move |row| index(left, row)..index(right - 1, row) + 1)
    }

    /// Adds a spot of light to the nodes around it. Its centre is measured in steps.
    #[inline(always)]
    fn spot<S: Simd>(
        &mut self,
        simd: S,
        (centre, nodes): (Point, Rect),
        color: [f32; 3],
        falloff: Falloff,
        damage: &mut DamageTracker,
    ) {
        let step = self.step;
        let inverse = 1.0 / self.reach(falloff).powi(2);
        for left in (nodes.left..nodes.right).step_by(LANES as usize) {
            let across = middles(simd, left) - (centre.x + 0.5);
            // For each column of nodes, the rows that are lit.
            let mut tops = splat(simd, nodes.bottom as f32);
            let mut bottoms = splat(simd, nodes.top as f32);
            for y in nodes.top..nodes.bottom {
                let down = y as f32 - centre.y;
                let near = splat(simd, 1.0) - (across * across + down * down) * inverse;
                let is_lit = near.simd_gt(FRINGE);
                tops = is_lit.select(tops.min(y as f32), tops);
                bottoms = is_lit.select(splat(simd, y as f32 + 1.0), bottoms);
                let near = is_lit.select(near, splat(simd, 0.0));
                // A higher exponent would leave a broad rim that is too faint to see, but has to be painted.
                let wide = near * near.sqrt();
                let middle = (near * near) * (near * near);
                let tight = middle * middle * middle;
                let light = wide * falloff.wide + middle * falloff.middle + tight * falloff.tight;
                let start = self.index(left, y);
                for (plane, level) in self.planes.iter_mut().zip(color) {
                    let nodes = &mut plane[start..][..LANES as usize];
                    (Lanes::from_slice(simd, nodes) + (light * level).trunc()).store_slice(nodes);
                }
            }
            for ((top, bottom), x) in
                tops.to_array().into_iter().zip(bottoms.to_array()).zip(left..)
            {
                if top < bottom {
                    let lit =
                        Rect::new(x * step, top as i32 * step, step, (bottom - top) as i32 * step);
                    damage.add(lit.inset(-step));
                }
            }
        }
    }

    #[inline(always)]
    fn index(&self, x: i32, y: i32) -> usize {
        ((y - self.extent.top) * (self.extent.width() + LANES) + x - self.extent.left) as usize
    }

    /// The light at the node nearest to a point, before [`exposure`].
    pub fn near(&self, point: Point) -> [f32; 3] {
        let Rect { left, top, right, bottom } = self.extent;
        let [x, y] = [point.x, point.y].map(|place| place as i32 / self.step);
        let node = self.index(x.clamp(left, right - 1), y.clamp(top, bottom - 1));
        self.planes.each_ref().map(|plane| plane[node] / UNIT)
    }

    pub fn is_dark(&self, tile: Rect) -> bool {
        let mut rows = self.patches(nodes_for(tile, self.step));
        rows.all(|row| self.spots[row].iter().all(|&count| count == 0))
    }

    /// Prepares to read the light on a column. Returns `None` if the whole column is dark.
    #[inline(always)]
    pub fn on_column<'a, S: Simd>(
        &'a self,
        simd: S,
        column: Rect,
        LightBuffer(nodes): &'a mut LightBuffer,
    ) -> Option<ColumnLight<'a>> {
        let pairs = &self.pairs[pairs_of(column, self.area)];
        let [first, second, third, fourth] =
            &self.columns[(column.left / LANES - self.area.left / LANES) as usize];
        let [first, second, third] = [load(simd, first), load(simd, second), load(simd, third)];
        // Where a column lies within one step, the fourth weights are 0.
        let spans_two_steps = self.step % LANES != 0;
        let left = column.left / self.step - 1;
        let top = pairs[0].first_node;
        let nodes = &mut nodes[..(pairs[pairs.len() - 1].first_node + 3 - top) as usize];
        let mut brightest = splat(simd, 0.0);
        for (y, row) in (top..).zip(&mut *nodes) {
            let start = self.index(left, y);
            for (stored, plane) in row.iter_mut().zip(&self.planes) {
                let nodes = &plane[start..start + NODES_ACROSS];
                let mut light = first * nodes[0] + second * nodes[1] + third * nodes[2];
                if spans_two_steps {
                    light += load(simd, fourth) * nodes[3];
                }
                brightest = brightest.max(light);
                // There are far fewer rows of nodes than of pixels, so the division is done here.
                *stored = exposure(light).to_array();
            }
        }
        (brightest.reduce_max() > 0.0).then_some(ColumnLight { pairs, top, nodes })
    }
}

/// The light on one column of a tile.
pub struct ColumnLight<'a> {
    pairs: &'a [PairWeights],
    /// The row of nodes with which `nodes` starts.
    top: i32,
    nodes: &'a [[LaneArray; 3]],
}

impl ColumnLight<'_> {
    /// How far the light takes each channel toward its limit, in a pair counted from the column's top.
    #[inline(always)]
    pub fn at<S: Simd>(&self, simd: S, pair: usize) -> PairColor<S> {
        let PairWeights { first_node, weights } = self.pairs[pair];
        let nodes = &self.nodes[(first_node - self.top) as usize..][..3];
        let above = scaled(in_both_rows(load_color(simd, &nodes[0])), by_row(simd, weights[0]));
        let level = scaled(in_both_rows(load_color(simd, &nodes[1])), by_row(simd, weights[1]));
        let below = scaled(in_both_rows(load_color(simd, &nodes[2])), by_row(simd, weights[2]));
        sum(sum(above, level), below)
    }
}

/// The nodes that light these pixels.
fn nodes_for(pixels: Rect, step: i32) -> Rect {
    let [left, top, right, bottom] =
        [pixels.left, pixels.top, pixels.right - 1, pixels.bottom - 1].map(|n| n.div_euclid(step));
    Rect { left: left - 1, top: top - 1, right: right + 2, bottom: bottom + 2 }
}

/// Scratch space for the light from each row of nodes on one column of a tile.
#[repr(align(32))]
#[derive(Default)]
pub struct LightBuffer([[LaneArray; 3]; (BAND / SHORTEST_STEP) as usize + 3]);
