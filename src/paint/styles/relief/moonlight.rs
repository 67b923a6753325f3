//! Works out what pixels show, and how that looks with no light but the moon's and the sky's.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x8};

use super::block::{Groups, PerGroup, PixelBlock, Points, StoredPoints, ZEROS, per_group};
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

/// How the floor is shaded.
#[derive(Clone, Copy)]
struct FloorShading {
    /// The shares of the floor's colour that are left in the moon's shadow and right beside a wall.
    in_shadow: f32,
    in_corner: f32,
    /// One over the distance from a joint's middle to its edge.
    inverse_joint_width: f32,
    joint_depth: f32,
}

impl FloorShading {
    #[inline(always)]
    fn new(Stage { look, camera, .. }: &Stage) -> Self {
        // A joint is at least a pixel wide, and is paler if it had to be widened.
        let inverse_joint_width = camera.scale().min(1.0 / JOINT_WIDTH);
        Self {
            in_shadow: look.strengths.shadow,
            in_corner: IN_CORNER.max(1.4 * look.strengths.shadow),
            inverse_joint_width,
            joint_depth: look.joints * JOINT_DEPTH * JOINT_WIDTH * inverse_joint_width,
        }
    }
}

/// Scratch buffers for filling the cache. They are kept between tiles only to reuse the memory.
pub struct Moonlight {
    surfaces: VisibleSurfaces,
    /// The place and the height of the point at which each pixel is lit.
    places: PerGroup<StoredPoints>,
    heights: PerGroup,
    /// The tag of the room in which that point lies.
    rooms: PerGroup<[i32; LANES as usize]>,
    /// How far inside the room that point lies, in cells, or 0 if it lies in none.
    depths: PerGroup,
    wall_gains: PerGroup,
}

impl Moonlight {
    pub fn new() -> Box<Self> {
        let rooms = per_group([0; LANES as usize]);
        Box::new(Self {
            surfaces: VisibleSurfaces::new(),
            places: per_group([ZEROS; 2]),
            wall_gains: per_group(ZEROS),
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
            let of_walls = walls.iter().map(|wall| wall.body.span(wall.shadow));
            let reaches = of_walls.chain(rooms.iter().map(|room| room.pixels));
            let bare = reaches.fold(unknown, |bare, pixels| bare - block.groups(pixels));
            let groups = unknown - bare;
            dispatch!(vectors(), simd => self.surfaces.trace(simd, block, groups, stage, walls));
            dispatch!(vectors(), simd => {
                let table = Shown::floor(simd, i32x8::splat(simd, 0), [splat(simd, 1.0); 2]).pack();
                for group in bare {
                    cache.set(block.pixels(group), table);
                }
                self.find_rooms(simd, block, groups, stage, rooms);
                self.store(simd, block, groups, stage, cache);
            });
        }
    }

    #[inline(always)]
    fn store<S: Simd>(
        &self,
        simd: S,
        block: PixelBlock,
        groups: Groups,
        stage: &Stage,
        cache: &mut Cache,
    ) {
        let shading = FloorShading::new(stage);
        let is_at_fringe = stage.is_at_fringe(block.area);
        let inverse_length = (stage.look.to_moon.dot(stage.look.to_moon) + 1.0).sqrt().recip();
        for group in groups {
            let pixels = block.pixels(group);
            let mut shown = self.floor(simd, group, shading);
            if is_at_fringe {
                let one = splat(simd, 1.0);
                shown.floor_shade = lerp(shown.floor_shade, one, one - stage.fringe(simd, pixels));
            }
            // Each branch packs its own result, so that the fields of a plain floor stay constants.
            if self.surfaces.with_walls.has(group) {
                cache.set(
                    pixels,
                    self.with_wall(simd, group, shown, &stage.look, inverse_length).pack(),
                );
            } else {
                cache.set(pixels, shown.pack());
            }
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
            self.places[group] = self.surfaces.ground[group];
            self.rooms[group] = [0; LANES as usize];
            self.depths[group] = ZEROS;
        }
        for group in self.surfaces.with_walls {
            let [floor, wall] = self.gains(simd, group, &stage.look);
            let height = load(simd, &self.surfaces.walls[group].height);
            let height = wall.simd_ge(floor).select(height, splat(simd, 0.0));
            let ground = Points::load(simd, &self.surfaces.ground[group]);
            self.places[group] = stage.above(simd, ground, height).store();
            self.heights[group] = height.to_array();
            self.wall_gains[group] = wall.to_array();
        }
        for room in rooms {
            let tag = i32x8::splat(simd, room.tag.into());
            for group in groups & block.groups(room.pixels) {
                let depth = room.depth(simd, Points::load(simd, &self.places[group]));
                let is_inside = depth.simd_gt(0.0);
                let old_tag = i32x8::load_array_ref(simd, &self.rooms[group]);
                self.rooms[group] = is_inside.select(tag, old_tag).to_array();
                self.depths[group] = depth.max(load(simd, &self.depths[group])).to_array();
            }
        }
    }

    /// What a group would show if no wall hid its floor.
    #[inline(always)]
    fn floor<S: Simd>(&self, simd: S, group: usize, shading: FloorShading) -> Shown<S> {
        let open = &self.surfaces.openness[group];
        let sky = load(simd, &open.sky);
        let lit =
            at_least(shading.in_shadow, load(simd, &open.moon)) * at_least(shading.in_corner, sky);
        let one = splat(simd, 1.0);
        let depth = load(simd, &self.depths[group]);
        let joint = (one - depth * shading.inverse_joint_width).max(0.0);
        let slab = depth.simd_gt(0.0).select(one - joint * shading.joint_depth, one);
        let room = i32x8::load_array_ref(simd, &self.rooms[group]);
        Shown::floor(simd, room, [at_least(LIGHT_IN_CORNER, sky) * slab, lit * slab])
    }

    /// `inverse_length` is one over the length of the way to the moon.
    #[inline(always)]
    fn with_wall<S: Simd>(
        &self,
        simd: S,
        group: usize,
        floor: Shown<S>,
        look: &ReliefLook,
        inverse_length: f32,
    ) -> Shown<S> {
        let part = &self.surfaces.walls[group];
        let cover = load(simd, &part.cover);
        let uncovered = splat(simd, 1.0) - cover;
        Shown {
            height: load(simd, &self.heights[group]) * (1.0 / look.wall_height),
            room: floor.room,
            gain: floor.gain * uncovered + load(simd, &self.wall_gains[group]),
            cover,
            facing: Points::load(simd, &part.facing),
            floor_shade: floor.floor_shade * uncovered,
            wall_shade: self.wall_shade(simd, group, look, inverse_length) * cover,
        }
    }

    #[inline(always)]
    fn wall_shade<S: Simd>(
        &self,
        simd: S,
        group: usize,
        look: &ReliefLook,
        inverse_length: f32,
    ) -> Lanes<S> {
        let part = &self.surfaces.walls[group];
        let facing = Points::load(simd, &part.facing);
        let upward = load(simd, &part.upward);
        let moon = saturate((facing.along(look.to_moon) + upward) * inverse_length);
        let fill = saturate(facing.along(look.to_viewer)) * FILL_ON_WALL;
        let sky = upward * (SKY_ON_TOP - SKY_ON_FACE) + SKY_ON_FACE;
        let height = load(simd, &part.height) * (1.0 / look.wall_height);
        let openness = height.max(upward * saturate(height * (1.0 / OPEN_TOP)));
        (sky + fill + moon * moon * MOON_ON_WALL) * at_least(AT_FOOT, openness)
    }
}
