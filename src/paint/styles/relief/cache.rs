//! What each pixel shows, packed in eight bytes. The data is valid until a nearby wall moves.

use fearless_simd::i32x8;
use fearless_simd::prelude::*;

use super::block::{Groups, PixelBlock, Points};
use crate::geometry::Rect;
use crate::paint::canvas::lanes::{LANES, Lanes, splat};

/// What the pixels of a group show. A pixel that shows both floor and wall is lit as one point.
pub struct Shown<S: Simd> {
    /// The height of the lit point, as a share of a wall's height.
    pub height: Lanes<S>,
    /// The `RoomTag` of the room in which the point lies.
    pub room: i32x8<S>,
    /// How much of the room's light the pixel takes.
    pub gain: Lanes<S>,
    /// The share of the pixel that a wall covers.
    pub cover: Lanes<S>,
    /// The direction in the plan that the wall faces.
    pub facing: Points<S>,
    /// How much of the floor's colour, and of the wall's, the moon and the sky bring out.
    pub floor_shade: Lanes<S>,
    pub wall_shade: Lanes<S>,
}

pub type Packed = [[i32; LANES as usize]; 2];
pub const BLANK: Packed = [[0; LANES as usize]; 2];

/// Some bits of a word, which store a value as a count of equal steps above `least`.
#[derive(Clone, Copy)]
struct BitField {
    shift: u32,
    bits: u32,
    least: f32,
    step: f32,
}

const HEIGHT: BitField = BitField::new(0, 6, 0.0, 1.0);
const GAIN: BitField = BitField::new(6, 6, 0.0, 1.575);
const COVER: BitField = BitField::new(12, 6, 0.0, 1.0);
const FACING: [BitField; 2] =
    [BitField::new(18, 7, -1.008, 1.024), BitField::new(25, 7, -1.008, 1.024)];

const FLOOR_SHADE: BitField = BitField::new(16, 8, 0.0, 1.0);
const WALL_SHADE: BitField = BitField::new(24, 8, 0.0, 1.7);
const ROOM_BITS: i32 = u16::MAX as i32;

impl BitField {
    const fn new(shift: u32, bits: u32, least: f32, most: f32) -> Self {
        Self { shift, bits, least, step: (most - least) / ((1 << bits) - 1) as f32 }
    }

    #[inline(always)]
    fn all_bits(self) -> i32 {
        (1 << self.bits) - 1
    }

    #[inline(always)]
    fn pack<S: Simd>(self, value: Lanes<S>) -> i32x8<S> {
        let steps = value * (1.0 / self.step) + (0.5 - self.least / self.step);
        let steps: i32x8<S> = steps.max(0.0).min(self.all_bits() as f32).to_int();
        steps << self.shift
    }

    #[inline(always)]
    fn unpack<S: Simd>(self, word: i32x8<S>) -> Lanes<S> {
        let steps: Lanes<S> = (word >> self.shift & self.all_bits()).to_float();
        if self.least == 0.0 { steps * self.step } else { steps * self.step + self.least }
    }
}

impl<S: Simd> Shown<S> {
    /// Pixels that show no wall.
    #[inline(always)]
    pub fn floor(simd: S, room: i32x8<S>, [gain, floor_shade]: [Lanes<S>; 2]) -> Self {
        let none = splat(simd, 0.0);
        let facing = Points { x: none, y: none };
        Self { height: none, room, gain, cover: none, facing, floor_shade, wall_shade: none }
    }

    #[inline(always)]
    pub fn pack(self) -> Packed {
        let facing = FACING[0].pack(self.facing.x) | FACING[1].pack(self.facing.y);
        let first = HEIGHT.pack(self.height) | GAIN.pack(self.gain) | COVER.pack(self.cover);
        let shades = FLOOR_SHADE.pack(self.floor_shade) | WALL_SHADE.pack(self.wall_shade);
        [(first | facing).to_array(), (shades | self.room).to_array()]
    }

    /// This is inlined, so fields that the caller does not use cost nothing.
    #[inline(always)]
    pub fn unpack(simd: S, [first, second]: &Packed) -> Self {
        let first = i32x8::load_array_ref(simd, first);
        let second = i32x8::load_array_ref(simd, second);
        Self {
            height: HEIGHT.unpack(first),
            room: second & ROOM_BITS,
            gain: GAIN.unpack(first),
            cover: COVER.unpack(first),
            facing: Points { x: FACING[0].unpack(first), y: FACING[1].unpack(first) },
            floor_shade: FLOOR_SHADE.unpack(second),
            wall_shade: WALL_SHADE.unpack(second),
        }
    }
}

#[derive(Default)]
pub struct Cache {
    /// The left and right sides lie on whole columns.
    area: Rect,
    groups: Vec<Packed>,
    is_known: Vec<bool>,
    unknown_count: usize,
}

impl Cache {
    /// Sets the area that is cached. If the area changes, the cache is emptied.
    pub fn set_area(&mut self, area: Rect) {
        if self.area != area.in_columns(LANES) {
            self.area = area.in_columns(LANES);
            let count = self.area.size().area() / LANES as usize;
            self.groups = vec![BLANK; count];
            self.is_known = vec![false; count];
            self.unknown_count = count;
        }
    }

    #[inline(always)]
    fn index(&self, Rect { left, top, .. }: Rect) -> usize {
        let columns = (self.area.width() / LANES) as usize;
        (top - self.area.top) as usize * columns + ((left - self.area.left) / LANES) as usize
    }

    pub fn forget(&mut self, pixels: Rect) {
        let Some(pixels) = pixels.in_columns(LANES).clip(self.area) else { return };
        for y in pixels.top..pixels.bottom {
            let first = self.index(pixels.row(y));
            let row = &mut self.is_known[first..][..(pixels.width() / LANES) as usize];
            self.unknown_count += row.iter().filter(|&&is_known| is_known).count();
            row.fill(false);
        }
    }

    pub fn knows(&self, tile: Rect) -> bool {
        let row = |y| &self.is_known[self.index(tile.row(y))..][..(tile.width() / LANES) as usize];
        self.unknown_count == 0 || (tile.top..tile.bottom).all(|y| !row(y).contains(&false))
    }

    pub fn unknown(&self, block: PixelBlock) -> Groups {
        let mut unknown = Groups::default();
        for group in block.all() {
            unknown.insert_if(group, !self.is_known[self.index(block.pixels(group))]);
        }
        unknown
    }

    #[inline(always)]
    pub fn row(&self, pixels: Rect) -> &[Packed] {
        &self.groups[self.index(pixels)..][..(pixels.width() / LANES) as usize]
    }

    /// Stores a group, which must have been unknown.
    #[inline(always)]
    pub fn set(&mut self, group: Rect, packed: Packed) {
        let index = self.index(group);
        self.groups[index] = packed;
        self.is_known[index] = true;
        self.unknown_count -= 1;
    }
}
