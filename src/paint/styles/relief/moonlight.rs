//! Works out what pixels show, and how that looks with no light but the moon's and the sky's.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x8};

use super::block::{Groups, PerGroup, PixelBlock, Points, ZEROS, per_group};
use super::cache::{Cache, Shown};
use super::look::ReliefLook;
use super::room::Room;
use super::stage::Stage;
use super::surfaces::VisibleSurfaces;
use super::wall::Wall;
use crate::geometry::Rect;
use crate::paint::canvas::lanes::{LANES, Lanes, at_least, lerp, load, saturate, splat, vectors};

/// How much of a wall's colour the sky, the moon and a faint light behind the viewer each give it.
const SKY_ON_FACE: f32 = 0.3;
const SKY_ON_TOP: f32 = 0.5;
const MOON_ON_WALL: f32 = 1.0;
const FILL_ON_WALL: f32 = 0.16;
/// The share of that light which is left at a wall's foot.
const AT_FOOT: f32 = 0.36;
/// The top of a wall is fully bright once the wall has this share of its height.
const OPEN_TOP: f32 = 0.6;

/// How much of a room's light a face takes at its foot and at its top.
const FACE_GAIN: [f32; 2] = [1.15, 0.25];
/// How much more or less light a face takes for facing left or right. This makes adjacent faces
/// look different.
const SIDE_GAIN: f32 = 0.28;

/// The shares of the floor's colour, and of a room's light, that are left right beside a wall.
const IN_CORNER: f32 = 0.5;
const LIGHT_IN_CORNER: f32 = 0.3;

/// The joints between the cells' slabs: half their width in cells, and their darkness.
const JOINT_WIDTH: f32 = 0.022;
const JOINT_DEPTH: f32 = 0.28;

/// Scratch buffers for filling the cache. They are kept between tiles only to reuse the memory.
pub struct Moonlight {
    surfaces: VisibleSurfaces,
    /// The height of the point at which each pixel is lit.
    heights: PerGroup,
    /// The tag of the room in which that point lies.
    rooms: PerGroup<[i32; LANES as usize]>,
    /// How far inside the room that point lies, in cells.
    depths: PerGroup,
}

impl Moonlight {
    pub fn new() -> Box<Self> {
        let rooms = per_group([0; LANES as usize]);
        Box::new(Self {
            surfaces: VisibleSurfaces::new(),
            heights: per_group(ZEROS),
            rooms,
            depths: per_group(ZEROS),
        })
    }

    /// Computes the groups of a tile that the cache lacks, and stores them.
    pub fn fill(
        &mut self,
        cache: &mut Cache,
        tile: Rect,
        stage: &Stage,
        walls: &[&Wall],
        rooms: &[&Room],
    ) {
        for block in PixelBlock::all_in(tile) {
            let unknown = cache.unknown(block);
            if unknown.is_empty() {
                continue;
            }
            dispatch!(vectors(), simd => self.surfaces.trace(simd, block, unknown, stage, walls));
            dispatch!(vectors(), simd => {
                self.find_rooms(simd, block, unknown, stage, rooms);
                for group in unknown {
                    let pixels = block.pixels(group);
                    cache.set(pixels, self.shown(simd, group, pixels, stage).pack());
                }
            });
        }
    }

    /// How much of a room's light the floor and the wall in each pixel take. The light comes from
    /// low in the room's middle, so corners and the tops of walls get less.
    #[inline(always)]
    fn gains<S: Simd>(&self, simd: S, group: usize, look: &ReliefLook) -> [Lanes<S>; 2] {
        let part = &self.surfaces.walls[group];
        let cover = load(simd, &part.cover);
        let floor = at_least(LIGHT_IN_CORNER, load(simd, &self.surfaces.openness[group].sky));
        let height = load(simd, &part.height) * (1.0 / look.wall_height);
        let sideways = splat(simd, 1.0) - load(simd, &part.upward);
        let wall = sideways * (height * (FACE_GAIN[1] - FACE_GAIN[0]) + FACE_GAIN[0]);
        let leftward = Points::load(simd, &part.facing).along(look.to_viewer.clockwise());
        [floor - floor * cover, wall * (leftward * SIDE_GAIN + 1.0) * cover]
    }

    #[inline(always)]
    fn find_rooms<S: Simd>(
        &mut self,
        simd: S,
        block: PixelBlock,
        groups: Groups,
        stage: &Stage,
        rooms: &[&Room],
    ) {
        for group in groups {
            let [floor, wall] = self.gains(simd, group, &stage.look);
            let height = load(simd, &self.surfaces.walls[group].height);
            self.heights[group] = wall.simd_ge(floor).select(height, splat(simd, 0.0)).to_array();
            self.rooms[group] = [0; LANES as usize];
            self.depths[group] = [1.0; LANES as usize];
        }
        for room in rooms {
            let tag = i32x8::splat(simd, room.tag.into());
            for group in groups & block.groups(room.pixels) {
                let ground = Points::load(simd, &self.surfaces.ground[group]);
                let depth =
                    room.depth(simd, stage.above(simd, ground, load(simd, &self.heights[group])));
                let is_inside = depth.simd_gt(0.0);
                let old_tag = i32x8::load_array_ref(simd, &self.rooms[group]);
                self.rooms[group] = is_inside.select(tag, old_tag).to_array();
                self.depths[group] =
                    is_inside.select(depth, load(simd, &self.depths[group])).to_array();
            }
        }
    }

    #[inline(always)]
    fn shown<S: Simd>(&self, simd: S, group: usize, pixels: Rect, stage: &Stage) -> Shown<S> {
        let look = &stage.look;
        let one = splat(simd, 1.0);
        let part = &self.surfaces.walls[group];
        let cover = load(simd, &part.cover);
        let open = &self.surfaces.openness[group];
        let moon = at_least(look.strengths.shadow, load(simd, &open.moon));
        let sky = at_least(IN_CORNER.max(1.4 * look.strengths.shadow), load(simd, &open.sky));
        let joint_width = JOINT_WIDTH.max(1.0 / stage.camera.scale());
        let joint = saturate(one - load(simd, &self.depths[group]) * (1.0 / joint_width));
        let slab = one - joint * (look.joints * JOINT_DEPTH * JOINT_WIDTH / joint_width);
        let [floor_gain, wall_gain] = self.gains(simd, group, look);
        Shown {
            height: load(simd, &self.heights[group]) * (1.0 / look.wall_height),
            room: i32x8::load_array_ref(simd, &self.rooms[group]),
            gain: floor_gain * slab + wall_gain,
            cover,
            facing: Points::load(simd, &part.facing),
            floor_shade: lerp(one, moon * sky * slab, stage.fringe(simd, pixels)) * (one - cover),
            wall_shade: self.wall_shade(simd, group, look) * cover,
        }
    }

    #[inline(always)]
    fn wall_shade<S: Simd>(&self, simd: S, group: usize, look: &ReliefLook) -> Lanes<S> {
        let part = &self.surfaces.walls[group];
        let facing = Points::load(simd, &part.facing);
        let upward = load(simd, &part.upward);
        let moon_distance = (look.to_moon.dot(look.to_moon) + 1.0).sqrt();
        let moon = saturate((facing.along(look.to_moon) + upward) * (1.0 / moon_distance));
        let fill = saturate(facing.along(look.to_viewer)) * FILL_ON_WALL;
        let sky = upward * (SKY_ON_TOP - SKY_ON_FACE) + SKY_ON_FACE;
        let height = load(simd, &part.height) * (1.0 / look.wall_height);
        let openness = height.max(upward * saturate(height * (1.0 / OPEN_TOP)));
        (sky + fill + moon * moon * MOON_ON_WALL) * at_least(AT_FOOT, openness)
    }
}
