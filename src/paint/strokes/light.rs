//! The light that the path gives, summed on a coarse lattice.
//!
//! The sums are whole numbers, so a lamp that is taken away leaves no trace, and the order in
//! which lamps come and go makes no difference. A quadratic B-spline reads between the nodes, which
//! leaves no creases.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use crate::geometry::{Bounds, Curve, Point, Rect};
use crate::paint::canvas::damage::{BAND, DamageTracker};
use crate::paint::canvas::lanes::{
    LANES, LaneArray, Lanes, load, middles, splat, store_color, vectors,
};

/// What a light of 1 is stored as.
const UNIT: f32 = 16384.0;

/// How far apart a curve's lamps stand, in cells.
const SPACING: f32 = 0.55;

/// The outer share of a lamp's disc, where it would add less than a level, is left dark.
const FRINGE: f32 = 0.15;

/// The least cell size for lighting, in pixels. The lattice is too coarse for a smaller halo.
const FINEST: f32 = 11.0;

/// The distance, in cells, over which light fades before an edge with text or another maze beyond.
const EDGE_FADE: f32 = 0.75;

/// The least distance between nodes, in pixels. Every step is a multiple of this.
const SHORTEST_STEP: i32 = 4;

/// The number of nodes across that light one row of a column.
const NODES_ACROSS: usize = 4;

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
    /// For each column of the area, the weights of its nodes.
    columns: Vec<[LaneArray; NODES_ACROSS]>,
    /// For each row of the area, its first node and the weights of that node and the next two.
    rows: Vec<(i32, [f32; 3])>,
    area: Rect,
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
            let (first, weights) = spline(y, step);
            (first, weights.map(|weight| weight * kept))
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
            columns: (area.left / LANES..=area.right / LANES).map(column).collect(),
            rows: (area.top..area.bottom).map(row).collect(),
            area,
        }
    }

    /// Takes one lamp's light away and adds another's. Marks the pixels that they light as damaged.
    pub fn replace(&mut self, old: Option<&Lamp>, new: Option<&Lamp>, damage: &mut DamageTracker) {
        if old == new {
            return;
        }
        if let Some(lamp) = old {
            self.shine(lamp, -1.0, damage);
        }
        if let Some(lamp) = new {
            self.shine(lamp, 1.0, damage);
        }
    }

    fn shine(&mut self, lamp: &Lamp, sign: f32, damage: &mut DamageTracker) {
        let length = lamp.curve.length() / self.scale;
        let count = (length / SPACING) as usize + 1;
        let power = sign * UNIT * if length == 0.0 { 1.0 } else { length / count as f32 };
        let color = lamp.color.map(|level| level * power);
        for spot in (0..count).map(|spot| lamp.curve.at((spot as f32 + 0.5) / count as f32)) {
            dispatch!(vectors(), simd => self.spot(simd, spot, color, lamp.falloff, damage));
        }
    }

    #[inline(always)]
    fn spot<S: Simd>(
        &mut self,
        simd: S,
        spot: Point,
        color: [f32; 3],
        falloff: Falloff,
        damage: &mut DamageTracker,
    ) {
        let step = self.step;
        let centre = spot * (1.0 / step as f32) - Point::both(0.5);
        let reach = falloff.reach * self.scale / step as f32;
        let nodes = Rect::around(Bounds::at(centre).grown(reach));
        let nodes = Rect { left: nodes.left + 1, top: nodes.top + 1, ..nodes };
        let Some(nodes) = nodes.clip(self.extent) else { return };
        let inverse = 1.0 / (reach * reach);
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
                let wide = is_lit.select(near * near, splat(simd, 0.0));
                let middle = wide * wide * near;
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

    /// The light at the node nearest to a point.
    pub fn near(&self, point: Point) -> [f32; 3] {
        let Rect { left, top, right, bottom } = self.extent;
        let [x, y] = [point.x, point.y].map(|place| place as i32 / self.step);
        let node = self.index(x.clamp(left, right - 1), y.clamp(top, bottom - 1));
        self.planes.each_ref().map(|plane| plane[node] / UNIT)
    }

    pub fn is_dark(&self, tile: Rect) -> bool {
        let nodes = nodes_for(tile, self.step);
        let starts = (nodes.top..nodes.bottom).map(|y| self.index(nodes.left, y));
        let rows = starts.flat_map(|start| self.planes.iter().map(move |plane| &plane[start..]));
        rows.flat_map(|row| &row[..nodes.width() as usize]).all(|&node| node == 0.0)
    }

    /// The light on each row of a column. The slice is empty if the whole column is dark.
    #[inline(always)]
    pub fn sample<'a, S: Simd>(
        &self,
        simd: S,
        column: Rect,
        LightBuffer { nodes, lights }: &'a mut LightBuffer,
    ) -> &'a [[LaneArray; 3]] {
        let rows = &self.rows[(column.top - self.area.top) as usize..][..column.height() as usize];
        let weights = &self.columns[(column.left / LANES - self.area.left / LANES) as usize];
        let left = column.left / self.step - 1;
        let top = rows[0].0;
        // Where a column lies within one step, the last weights are 0.
        let weights = &weights[..NODES_ACROSS - usize::from(self.step % LANES == 0)];
        let mut brightest = splat(simd, 0.0);
        for (y, row) in (top..rows[rows.len() - 1].0 + 3).zip(&mut *nodes) {
            let start = self.index(left, y);
            let mut light = [splat(simd, 0.0); 3];
            for (light, plane) in light.iter_mut().zip(&self.planes) {
                for (weight, &node) in weights.iter().zip(&plane[start..start + NODES_ACROSS]) {
                    *light += load(simd, weight) * node;
                }
                brightest = brightest.max(*light);
            }
            *row = store_color(light);
        }
        if brightest.reduce_max() == 0.0 {
            return &[];
        }
        for (light, (first, weights)) in lights.iter_mut().zip(rows) {
            let nodes = &nodes[(first - top) as usize..][..3];
            for channel in 0..3 {
                let [above, level, below] =
                    [&nodes[0][channel], &nodes[1][channel], &nodes[2][channel]];
                let sum = load(simd, above) * weights[0]
                    + load(simd, level) * weights[1]
                    + load(simd, below) * weights[2];
                light[channel] = sum.to_array();
            }
        }
        &lights[..rows.len()]
    }
}

/// The nodes that light these pixels.
fn nodes_for(pixels: Rect, step: i32) -> Rect {
    let [left, top, right, bottom] =
        [pixels.left, pixels.top, pixels.right - 1, pixels.bottom - 1].map(|n| n.div_euclid(step));
    Rect { left: left - 1, top: top - 1, right: right + 2, bottom: bottom + 2 }
}

/// Scratch space for the light on one column of a tile.
#[repr(align(32))]
pub struct LightBuffer {
    /// The light from each row of nodes.
    nodes: [[LaneArray; 3]; (BAND / SHORTEST_STEP) as usize + 3],
    /// The light on each row of pixels.
    lights: [[LaneArray; 3]; BAND as usize],
}

impl LightBuffer {
    pub fn new() -> Self {
        Self { nodes: [Default::default(); _], lights: [Default::default(); _] }
    }
}
