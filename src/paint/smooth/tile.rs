//! Turns the strokes that cross one tile into coverage, four pixels at a time.
//!
//! A pixel keeps the stroke that it lies deepest within. So where two strokes meet no edge is
//! drawn twice, and a pixel does not depend on which tile it is drawn in.

use wide::{CmpGt, CmpLe, f32x4};

use crate::geometry::{Bend, Bounds, Point, Rect};
use crate::paint::{Layer, Rgb, Stroke, Strokes};

/// How far a curve's chords may stray from it, in pixels.
const TOLERANCE: f32 = 0.2;

/// The depth at which a stroke no longer touches a pixel.
const UNTOUCHED: f32 = -0.5;

/// Four pixels side by side.
#[derive(Clone, Copy, Default)]
pub struct Quad {
    /// How far within the edge of its stroke each one's middle lies.
    pub depth: f32x4,
    pub color: [f32x4; 3],
    /// 1 on a wall, and 0 elsewhere.
    pub wall: f32x4,
}

#[derive(Default)]
pub struct Tile {
    /// Its width is a multiple of four.
    pub area: Rect,
    pub ground: Vec<Quad>,
    pub path: Vec<Quad>,
    pub has_path: bool,
}

#[derive(Clone, Copy)]
struct End {
    point: Point,
    color: [f32; 3],
}

/// The middles of four pixels, from the first one's left edge.
pub fn lanes(x: i32) -> f32x4 {
    f32x4::splat(x as f32) + f32x4::from([0.5, 1.5, 2.5, 3.5])
}

#[inline(always)]
pub fn saturate(value: f32x4) -> f32x4 {
    value.fast_max(f32x4::ZERO).fast_min(f32x4::ONE)
}

/// Whatever colour an untouched pixel has, none of it shows.
fn clear(layer: &mut Vec<Quad>, area: Rect) {
    let length = area.size().area() / 4;
    layer.resize(layer.len().max(length), Quad::default());
    layer[..length].iter_mut().for_each(|quad| quad.depth = f32x4::splat(UNTOUCHED));
}

impl Tile {
    pub fn draw(&mut self, area: Rect, strokes: &Strokes) {
        self.area = area;
        clear(&mut self.ground, area);
        self.has_path = false;
        strokes.lower.iter().for_each(|stroke| self.stroke(stroke));
        strokes.decks.iter().for_each(|&deck| self.erase(deck));
        strokes.upper.iter().for_each(|stroke| self.stroke(stroke));
    }

    fn stroke(&mut self, stroke: &Stroke) {
        if !stroke.bounds().meets(self.area.bounds()) {
            return;
        }
        if stroke.layer.shines() && !std::mem::replace(&mut self.has_path, true) {
            clear(&mut self.path, self.area);
        }
        let [first, middle, last] = stroke.colors.map(Rgb::levels);
        let end = |share: f32| {
            let outer = if share < 0.5 { first } else { last };
            let away = (2.0 * share - 1.0).abs();
            let color = [0, 1, 2].map(|c| middle[c] + (outer[c] - middle[c]) * away);
            End { point: stroke.curve.at(share), color }
        };
        let sag = if stroke.curve.bend == Bend::Straight { 0.0 } else { stroke.curve.sag() };
        let mut chords = (sag / TOLERANCE).sqrt() as usize + 1;
        if stroke.colors[0].mix(stroke.colors[2], 0.5).distance(stroke.colors[1]) > 16 {
            chords = chords.next_multiple_of(2);
        }
        let mut from = end(0.0);
        for chord in 1..=chords {
            let to = end(chord as f32 / chords as f32);
            self.chord(from, to, stroke);
            from = to;
        }
    }

    fn chord(&mut self, from: End, to: End, stroke: &Stroke) {
        let radius = stroke.width / 2.0;
        let reached = Rect::around(Bounds::at(from.point).with(to.point).grown(radius));
        let Some(reached) = reached.clip(self.area) else { return };
        let along = to.point - from.point;
        let per_pixel = along * (1.0 / along.dot(along).max(1e-6));
        let base = from.color.map(f32x4::splat);
        let change = [0, 1, 2].map(|c| f32x4::splat(to.color[c] - from.color[c]));
        let wall = f32x4::splat(f32::from(stroke.layer == Layer::Walls));
        let depth_at = |xs: f32x4, y: f32| {
            let x = xs - from.point.x;
            let y = y - from.point.y;
            let share = saturate(x * per_pixel.x + y * per_pixel.y);
            let across = x - share * along.x;
            let down = y - share * along.y;
            (radius - (across * across + down * down).sqrt(), share)
        };
        let layer = if stroke.layer.shines() { &mut self.path } else { &mut self.ground };
        if stroke.layer == Layer::Tokens {
            return each_quad(layer, self.area, reached, |quad, xs, y| {
                let depth = depth_at(xs, y).0;
                let is_bare = quad.depth.cmp_le(f32x4::splat(UNTOUCHED));
                quad.depth = depth.fast_max(quad.depth);
                let share =
                    saturate(depth + 0.5) / saturate(quad.depth + 0.5).fast_max(1e-6.into());
                for (old, new) in quad.color.iter_mut().zip(base) {
                    *old = is_bare.blend(new, *old + (new - *old) * share);
                }
            });
        }
        each_quad(layer, self.area, reached, |quad, xs, y| {
            let (depth, share) = depth_at(xs, y);
            let wins = depth.cmp_gt(quad.depth);
            quad.depth = depth.fast_max(quad.depth);
            quad.wall = wins.blend(wall, quad.wall);
            for c in 0..3 {
                quad.color[c] = wins.blend(base[c] + change[c] * share, quad.color[c]);
            }
        });
    }

    fn erase(&mut self, Bounds { min, max }: Bounds) {
        let Some(reached) = Rect::around(Bounds { min, max }).clip(self.area) else { return };
        for layer in [&mut self.ground].into_iter().chain(self.has_path.then_some(&mut self.path)) {
            each_quad(layer, self.area, reached, |quad, xs, y| {
                let across = (min.x - xs).fast_max(xs - max.x);
                let outside = across.fast_max(f32x4::splat((min.y - y).max(y - max.y)));
                let erased = quad.depth.fast_min(outside.fast_max(f32x4::splat(UNTOUCHED)));
                quad.depth = outside.cmp_gt(f32x4::HALF).blend(quad.depth, erased);
            });
        }
    }
}

/// `visit` is told where the middles of the pixels lie.
#[inline(always)]
fn each_quad(layer: &mut [Quad], area: Rect, part: Rect, visit: impl Fn(&mut Quad, f32x4, f32)) {
    let width = area.width() as usize / 4;
    let first = (part.left - area.left) / 4;
    let last = (part.right - 1 - area.left) / 4;
    for y in part.top..part.bottom {
        let row = &mut layer[(y - area.top) as usize * width..];
        let mut xs = lanes(area.left + 4 * first);
        for quad in &mut row[first as usize..=last as usize] {
            visit(quad, xs, y as f32 + 0.5);
            xs += f32x4::splat(4.0);
        }
    }
}
