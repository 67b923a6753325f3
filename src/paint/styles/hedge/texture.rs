//! Tiles of leaves, of clumps of leaves, and of grains. They are laid on the screen and not on the plan,
//! so a hedge's sides have leaves as whole as its top has.

use fearless_simd::prelude::*;

use crate::geometry::{Bounds, Point, Rect};
use crate::paint::canvas::lanes::{LANES, LaneArray, Lanes, load};
use crate::paint::scenery::{Chance, Noise};

/// How many layers of pieces cover a tile, on average.
const LAYERS: f32 = 2.6;

pub struct Textures {
    pub leaves: Texture,
    pub clumps: Texture,
    pub grains: Texture,
}

/// A square that repeats in both directions.
pub struct Texture {
    side: i32,
    /// Column by column, the four values of [`Texel`] for each row.
    rows: Vec<[LaneArray; 4]>,
}

pub struct Texel<S: Simd> {
    /// How far the surface stands out, from 0 to 1.
    pub height: Lanes<S>,
    /// The direction in which the surface faces, to the right and downward, from -1 to 1.
    pub tilt: [Lanes<S>; 2],
    /// A random value for each piece, from 0 to 1.
    pub tone: Lanes<S>,
}

/// The pieces that a texture is made of.
struct Pieces {
    /// Half the length and half the width, in pixels.
    radii: Point,
    /// The share of a piece's tilt that comes from its round shape. The rest is random.
    roundness: f32,
}

impl Textures {
    /// The tiles have unrelated sizes, so that the picture as a whole does not repeat.
    pub fn new(noise: Noise, cell: f32) -> Self {
        let mut chance = noise.chance();
        let size = |cells: f32, least: f32| (cells * cell).clamp(least, 30.0);
        let leaf = size(0.045, 1.1);
        let leaves = Pieces { radii: Point::new(leaf, (0.6 * leaf).max(0.8)), roundness: 0.3 };
        let clumps = Pieces { radii: Point::both(size(0.115, 1.8)), roundness: 1.0 };
        let grains = Pieces { radii: Point::new(1.2, 1.0) * size(0.016, 0.75), roundness: 0.8 };
        Self {
            leaves: Texture::new(168, &leaves, &mut chance),
            clumps: Texture::new(232, &clumps, &mut chance),
            grains: Texture::new(136, &grains, &mut chance),
        }
    }
}

impl Texture {
    fn new(side: i32, pieces: &Pieces, chance: &mut Chance) -> Self {
        let mut texture =
            Self { side, rows: vec![Default::default(); (side * side / LANES) as usize] };
        let area = std::f32::consts::PI * pieces.radii.x * pieces.radii.y;
        for _ in 0..(LAYERS * (side * side) as f32 / area) as usize {
            texture.add_piece(pieces, chance);
        }
        texture
    }

    fn add_piece(&mut self, &Pieces { radii, roundness }: &Pieces, chance: &mut Chance) {
        let centre = Point::new(chance.share(), chance.share()) * self.side as f32;
        let (heading, lean) = (chance.in_disc().unit(), chance.in_disc() * (1.0 - roundness));
        let (base, tone) = (chance.share(), chance.share());
        let size = chance.within(0.75..1.25);
        let Point { x: length, y: width } = radii * size;
        for (x, y) in Rect::around(Bounds::at(centre).grown(length)).points() {
            let offset = Point::new(x as f32 + 0.5, y as f32 + 0.5) - centre;
            let own = offset.seen_along(heading);
            let square = (own.x / length).powi(2) + (own.y / width).powi(2);
            if square >= 1.0 {
                continue;
            }
            let bulge = 0.7 * roundness;
            let height = base * (1.0 - bulge) + bulge * (1.0 - square);
            let (place, lane) = (self.place(x, y), x.rem_euclid(LANES) as usize);
            let row = &mut self.rows[place];
            if height > row[0][lane] {
                let tilt = lean + offset * (roundness / length);
                for (values, value) in row.iter_mut().zip([height, tilt.x, tilt.y, tone]) {
                    values[lane] = value;
                }
            }
        }
    }

    #[inline(always)]
    fn place(&self, x: i32, y: i32) -> usize {
        (x.rem_euclid(self.side) / LANES * self.side + y.rem_euclid(self.side)) as usize
    }

    /// The rows of the column that starts at `left`, from `top` downward. There are enough for a block.
    pub fn column(&self, left: i32, top: i32) -> impl Iterator<Item = &[LaneArray; 4]> {
        let all = &self.rows[self.place(left, 0)..][..self.side as usize];
        all[top.rem_euclid(self.side) as usize..].iter().chain(all)
    }
}

impl<S: Simd> Texel<S> {
    #[inline(always)]
    pub fn load(simd: S, [height, across, down, tone]: &[LaneArray; 4]) -> Self {
        let tilt = [load(simd, across), load(simd, down)];
        Self { height: load(simd, height), tilt, tone: load(simd, tone) }
    }
}
