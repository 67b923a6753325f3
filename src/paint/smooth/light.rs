//! The light that the path gives, summed on a coarse lattice.
//!
//! The sums are whole numbers, so a lamp that is taken away leaves no trace, and the order in
//! which lamps come and go makes no difference. A quadratic B-spline reads between the nodes, which
//! leaves no creases.

use wide::{f32x4, i32x4};

use super::DamageTracker;
use super::tile::lanes;
use crate::geometry::{Bounds, Curve, Point, Rect};

/// What a light of 1 is stored as.
const UNIT: f32 = 16384.0;

/// How far light carries, and how far apart a curve's lamps stand, in cells.
const REACH: f32 = 1.6;
const SPACING: f32 = 0.55;

/// In cells smaller than this, in pixels, the lattice could not hold a halo in proportion.
const FINEST: f32 = 11.0;

/// How a lamp's light is shared between a wide haze, a glow and a tight sheath.
#[derive(Clone, Copy, PartialEq)]
pub struct Falloff {
    pub wide: f32,
    pub middle: f32,
    pub tight: f32,
}

/// A curve that shines by its length, or a dot that shines as one cell's length would.
#[derive(Clone, Copy, PartialEq)]
pub struct Lamp {
    pub curve: Curve,
    /// Red, green and blue, about 1 at the most.
    pub color: [f32; 3],
    pub falloff: Falloff,
}

pub struct LightField {
    /// Pixels from node to node: a multiple of four, so four pixels in a row share their nodes.
    step: i32,
    scale: f32,
    /// The nodes that are kept. Node 0 lies in the middle of the first step.
    extent: Rect,
    nodes: Vec<i32x4>,
    /// The weights of the three nodes around each pixel of a step.
    weights: Vec<[f32; 3]>,
}

impl LightField {
    pub fn new(area: Rect, scale: f32) -> Self {
        let step = 4 * ((scale / 16.0 + 0.3) as i32).max(1);
        let weights = |pixel: i32| {
            let past = (pixel as f32 + 0.5) / step as f32;
            [0.5 * (1.0 - past) * (1.0 - past), 0.5 + past * (1.0 - past), 0.5 * past * past]
        };
        // A tile may pass the area's edge by a column of damage.
        let extent = nodes_for(area.inset(-8), step);
        let nodes = vec![i32x4::ZERO; extent.size().area()];
        let weights = (0..step).map(weights).collect();
        Self { step, scale: scale.max(FINEST), extent, nodes, weights }
    }

    /// Notes the pixels that it lights.
    pub fn add(&mut self, lamp: &Lamp, damage: &mut DamageTracker) {
        self.shine(lamp, 1.0, damage);
    }

    pub fn remove(&mut self, lamp: &Lamp, damage: &mut DamageTracker) {
        self.shine(lamp, -1.0, damage);
    }

    fn shine(&mut self, lamp: &Lamp, sign: f32, damage: &mut DamageTracker) {
        let length = lamp.curve.length() / self.scale;
        let count = (length / SPACING) as usize + 1;
        let power = sign * UNIT * if length == 0.0 { 1.0 } else { length / count as f32 };
        let color = lamp.color.map(|level| level * power);
        for spot in (0..count).map(|spot| lamp.curve.at((spot as f32 + 0.5) / count as f32)) {
            self.spot(spot, color, lamp.falloff);
            // A node is felt for a step and a half each way.
            damage.add_disc(spot, REACH * self.scale, 1.5 * self.step as f32);
        }
    }

    fn spot(&mut self, spot: Point, color: [f32; 3], falloff: Falloff) {
        let step = self.step as f32;
        let centre = spot * (1.0 / step) - Point::both(0.5);
        let reach = REACH * self.scale / step;
        let nodes = Rect::around(Bounds::at(centre).grown(reach));
        let nodes = Rect { left: nodes.left + 1, top: nodes.top + 1, ..nodes };
        let Some(nodes) = nodes.clip(self.extent) else { return };
        let inverse = 1.0 / (reach * reach);
        let color = f32x4::from([color[0], color[1], color[2], 0.0]);
        for y in nodes.top..nodes.bottom {
            let start = self.index(nodes.left, y);
            let down = y as f32 - centre.y;
            let row = self.nodes[start..][..nodes.width() as usize].chunks_mut(4);
            for (four, x) in row.zip((nodes.left..).step_by(4)) {
                let across = lanes(x) - (centre.x + 0.5);
                let near = (1.0 - (across * across + down * down) * inverse).fast_max(f32x4::ZERO);
                let wide = near * near;
                let middle = wide * wide * near;
                let tight = middle * middle * middle;
                let light = falloff.wide * wide + falloff.middle * middle + falloff.tight * tight;
                for (node, light) in four.iter_mut().zip(light.to_array()) {
                    *node += (color * light).fast_trunc_int();
                }
            }
        }
    }

    fn index(&self, x: i32, y: i32) -> usize {
        ((y - self.extent.top) * self.extent.width() + x - self.extent.left) as usize
    }

    fn light(&self, x: i32, y: i32) -> f32x4 {
        self.nodes[self.index(x, y)].round_float() * (1.0 / UNIT)
    }

    /// The light at the node nearest to a point.
    pub fn near(&self, point: Point) -> [f32; 4] {
        let Rect { left, top, right, bottom } = self.extent;
        let [x, y] = [point.x, point.y].map(|place| place as i32 / self.step);
        self.light(x.clamp(left, right - 1), y.clamp(top, bottom - 1)).to_array()
    }

    pub fn is_dark(&self, tile: Rect) -> bool {
        let nodes = nodes_for(tile, self.step);
        (nodes.top..nodes.bottom).all(|y| {
            let row = &self.nodes[self.index(nodes.left, y)..][..nodes.width() as usize];
            row.iter().all(|&node| node == i32x4::ZERO)
        })
    }

    /// Readies `sampler` to give the light on a tile.
    pub fn prepare(&self, tile: Rect, sampler: &mut Sampler) {
        let nodes = nodes_for(tile, self.step);
        sampler.extent = nodes;
        sampler.nodes.clear();
        for y in nodes.top..nodes.bottom {
            sampler.nodes.extend((nodes.left..nodes.right).map(|x| self.light(x, y)));
        }
        sampler.quads.clear();
        sampler.quads.extend((tile.left..tile.right).step_by(4).map(|x| {
            let pixels = &self.weights[x.rem_euclid(self.step) as usize..];
            let lanes = |node: usize| f32x4::from([0, 1, 2, 3].map(|lane| pixels[lane][node]));
            ((x.div_euclid(self.step) - 1 - nodes.left) as usize, [0, 1, 2].map(lanes))
        }));
    }

    pub fn move_to_row(&self, y: i32, sampler: &mut Sampler) {
        let [above, level, below] = self.weights[y.rem_euclid(self.step) as usize];
        let width = sampler.extent.width() as usize;
        let rows =
            &sampler.nodes[(y.div_euclid(self.step) - 1 - sampler.extent.top) as usize * width..];
        let blend =
            |x: usize| rows[x] * above + rows[x + width] * level + rows[x + 2 * width] * below;
        sampler.row.clear();
        sampler.row.extend((0..width).map(|x| blend(x).to_array()));
    }
}

/// The nodes that light these pixels.
fn nodes_for(pixels: Rect, step: i32) -> Rect {
    let [left, top, right, bottom] =
        [pixels.left, pixels.top, pixels.right - 1, pixels.bottom - 1].map(|n| n.div_euclid(step));
    Rect { left: left - 1, top: top - 1, right: right + 2, bottom: bottom + 2 }
}

/// The light on one row of a tile.
#[derive(Default)]
pub struct Sampler {
    extent: Rect,
    nodes: Vec<f32x4>,
    row: Vec<[f32; 4]>,
    /// For each four pixels, their first node and the weights of it and the next two.
    quads: Vec<(usize, [f32x4; 3])>,
}

impl Sampler {
    /// Red, green and blue, for the four pixels at this place in the row.
    #[inline(always)]
    pub fn quad(&self, place: usize) -> [f32x4; 3] {
        let (first, [left, middle, right]) = self.quads[place];
        let nodes = &self.row[first..first + 3];
        let blend = |c: usize| left * nodes[0][c] + middle * nodes[1][c] + right * nodes[2][c];
        [blend(0), blend(1), blend(2)]
    }
}
