//! Adds the lights in the maze to what the pixels of a tile show, and turns that into colours.
//!
//! The shader makes many short passes over a block. A processor overlaps the iterations of a short
//! loop, but would wait for each division in a long loop.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::block::{Groups, PerGroup, PixelBlock, Points, StoredPoints, ZEROS, per_group};
use super::cache::{BLANK, Cache, Packed, Shown};
use super::glow::Glow;
use super::lantern::{Lantern, Obstacle, Shadows};
use super::look::ReliefLook;
use super::room::{Room, RoomTag};
use super::stage::Stage;
use super::wall::TINY;
use crate::geometry::Rect;
use crate::paint::Raster;
use crate::paint::canvas::lanes::{
    Color, LANES, LaneArray, Lanes, at_least, exposure, load, load_color, middles, mix, pack,
    saturate, scaled, splat, store_color, sum, vectors,
};

/// The moon shines most on the middle of the table. This is the extra brightness there, as a share
/// of the paving.
const MIDDLE_BRIGHTENING: f32 = 0.55;
/// The share of the moonlight that paving and walls get at the picture's edge.
const AT_EDGE: f32 = 0.72;

/// The brightness of a light's hue on a light floor, where white is 1.
const DAYLIGHT_TONE: f32 = 0.9;

/// The lights that reach into a tile.
pub struct Lights<'a> {
    pub rooms: Vec<&'a Room>,
    pub glows: Vec<&'a Glow>,
    pub lanterns: &'a [Lantern],
}

/// Scratch buffers for shading. They are kept between tiles only to reuse the memory.
pub struct BlockShader {
    shown: PerGroup<Packed>,
    /// The place in the plan at which each pixel is lit.
    places: PerGroup<StoredPoints>,
    light: PerGroup<[LaneArray; 3]>,
    /// The groups whose light may be more than 0.
    lit: Groups,
    paving: PerGroup,
    colors: PerGroup<[LaneArray; 3]>,
    shadows: Shadows,
    obstacles: Vec<Obstacle>,
}

impl BlockShader {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            shown: per_group(BLANK),
            places: per_group([ZEROS; 2]),
            light: per_group([ZEROS; 3]),
            lit: Groups::default(),
            paving: per_group(ZEROS),
            colors: per_group([ZEROS; 3]),
            shadows: Shadows::new(),
            obstacles: Vec::new(),
        })
    }

    /// The tile's sides must lie on whole columns, and the cache must hold all of the tile.
    pub fn shade(&mut self, tile: Rect, stage: &Stage, cache: &Cache, lights: &Lights) -> Raster {
        let mut picture = Raster::uncleared(tile);
        for block in PixelBlock::all_in(tile) {
            dispatch!(vectors(), simd => self.start(simd, block, stage, cache));
            dispatch!(vectors(), simd => self.add_glows(simd, block, &lights.glows));
            dispatch!(vectors(), simd => self.add_rooms(simd, block, &lights.rooms));
            for lantern in lights.lanterns {
                dispatch!(vectors(), simd => self.add_lantern(simd, block, stage, lantern));
            }
            dispatch!(vectors(), simd => self.find_colors(simd, block, stage));
            dispatch!(vectors(), simd => self.finish(simd, block, stage, &mut picture));
        }
        picture
    }

    #[inline(always)]
    fn start<S: Simd>(&mut self, simd: S, block: PixelBlock, stage: &Stage, cache: &Cache) {
        for (first, row) in block.rows() {
            for (group, packed) in (first..).zip(cache.row(row)) {
                self.shown[group] = *packed;
            }
        }
        let (eye, eye_height) = stage.camera.eye();
        let rise = stage.look.wall_height / eye_height;
        for (left, groups) in block.columns() {
            for (group, y) in groups {
                let Shown { height, room, .. } = Shown::unpack(simd, &self.shown[group]);
                let ground = stage.ground(simd, Rect::new(left, y, LANES, 1));
                self.places[group] = ground.toward(Points::splat(simd, eye), height * rise).store();
                let is_cell = room.simd_ge(i32::from(RoomTag::FIRST_CELL));
                self.paving[group] = is_cell.select(splat(simd, 1.0), splat(simd, 0.0)).to_array();
            }
        }
        for group in std::mem::take(&mut self.lit) {
            self.light[group] = [ZEROS; 3];
        }
    }

    #[inline(always)]
    fn add_light<S: Simd>(&mut self, simd: S, group: usize, light: Color<S>) {
        self.light[group] = store_color(sum(load_color(simd, &self.light[group]), light));
    }

    #[inline(always)]
    fn add_rooms<S: Simd>(&mut self, simd: S, block: PixelBlock, rooms: &[&Room]) {
        let none = splat(simd, 0.0);
        for room in rooms.iter().filter(|room| !room.is_plain()) {
            let tag = i32::from(room.tag);
            let mut groups = Groups::default();
            for group in block.groups(room.pixels) {
                let is_inside = Shown::unpack(simd, &self.shown[group]).room.simd_eq(tag);
                groups.insert_if(group, is_inside.any_true());
            }
            self.lit = self.lit | groups;
            for group in groups {
                let shown = Shown::unpack(simd, &self.shown[group]);
                let is_inside = shown.room.simd_eq(tag);
                let places = Points::load(simd, &self.places[group]);
                let [red, green, blue, paving] = room.filling_at(simd, places);
                let gain = is_inside.select(shown.gain, none);
                self.add_light(simd, group, scaled([red, green, blue], gain));
                let old = load(simd, &self.paving[group]);
                self.paving[group] = (old + is_inside.select(paving - old, none)).to_array();
            }
        }
    }

    #[inline(always)]
    fn add_lantern<S: Simd>(
        &mut self,
        simd: S,
        block: PixelBlock,
        stage: &Stage,
        lantern: &Lantern,
    ) {
        let groups = lantern.groups(block);
        if groups.is_empty() {
            return;
        }
        let corners = stage.camera.around_all_seen_in(block.area, stage.look.wall_height);
        if !lantern.find_obstacles(simd, Points::of(simd, corners), &mut self.obstacles) {
            return;
        }
        let groups = self.shadows.cast(simd, lantern, groups, &self.places, &self.obstacles);
        self.lit = self.lit | groups;
        for group in groups {
            let shown = Shown::unpack(simd, &self.shown[group]);
            let places = Points::load(simd, &self.places[group]);
            let amount = lantern.light(simd, places, &shown) * self.shadows.seen(simd, group);
            self.add_light(simd, group, lantern.color.times(amount));
        }
    }

    /// Glows must be added before other lights. Where two glows overlap only the brighter counts,
    /// so that joints and bends are no brighter than the rest.
    #[inline(always)]
    fn add_glows<S: Simd>(&mut self, simd: S, block: PixelBlock, glows: &[&Glow]) {
        for &&glow in glows {
            let groups = block.groups(glow.pixels);
            let on_body = block.groups(glow.body_pixels);
            self.lit = self.lit | groups;
            for group in on_body {
                let (pixels, seen) = self.view_of(simd, block, group, &glow);
                self.keep_brighter(simd, group, glow.at(simd, pixels, seen));
            }
            for group in groups - on_body {
                let (pixels, seen) = self.view_of(simd, block, group, &glow);
                self.keep_brighter(simd, group, glow.halo_at(simd, pixels, seen));
            }
        }
    }

    /// The middles of a group's pixels, and the share of a glow that they show.
    #[inline(always)]
    fn view_of<S: Simd>(
        &self,
        simd: S,
        block: PixelBlock,
        group: usize,
        glow: &Glow,
    ) -> (Points<S>, Lanes<S>) {
        let Rect { left, top, .. } = block.pixels(group);
        let pixels = Points { x: middles(simd, left), y: splat(simd, top as f32 + 0.5) };
        if glow.shine.is_glare {
            return (pixels, splat(simd, 1.0));
        }
        let clear = splat(simd, 1.0) - Shown::unpack(simd, &self.shown[group]).cover;
        // Squared, since bright light looks as if it covered more than it does.
        (pixels, clear * clear)
    }

    #[inline(always)]
    fn keep_brighter<S: Simd>(&mut self, simd: S, group: usize, light: Color<S>) {
        for (old, new) in self.light[group].iter_mut().zip(light) {
            *old = load(simd, old).max(new).to_array();
        }
    }

    /// Computes the colours that the pixels have by moonlight alone.
    #[inline(always)]
    fn find_colors<S: Simd>(&mut self, simd: S, block: PixelBlock, stage: &Stage) {
        let ReliefLook { table, paving, wall, .. } = stage.look;
        let logo = stage.logo.as_ref().filter(|logo| logo.pixels.clip(block.area).is_some());
        let vignette = stage.vignette();
        for (left, groups) in block.columns() {
            let across = vignette.across(simd, left);
            for (group, y) in groups {
                let Shown { floor_shade, wall_shade, .. } = Shown::unpack(simd, &self.shown[group]);
                let vignette = across * vignette.down(y);
                let moon = at_least(AT_EDGE, vignette);
                let paved = load(simd, &self.paving[group]) * moon
                    + vignette * vignette * MIDDLE_BRIGHTENING;
                let floor = scaled(sum(table.splat(simd), paving.times(paved)), floor_shade);
                self.colors[group] = store_color(sum(floor, wall.times(wall_shade * moon)));
            }
        }
        let Some(logo) = logo else { return };
        for group in block.groups(logo.pixels) {
            let Shown { floor_shade, .. } = Shown::unpack(simd, &self.shown[group]);
            let drawn = load_color(simd, &logo.at(block.pixels(group)));
            let change = scaled(sum(drawn, (table * -1.0).splat(simd)), floor_shade);
            self.colors[group] = store_color(sum(load_color(simd, &self.colors[group]), change));
        }
    }

    #[inline(always)]
    fn finish<S: Simd>(&mut self, simd: S, block: PixelBlock, stage: &Stage, picture: &mut Raster) {
        let fringe = if stage.is_at_fringe(block.area) { self.lit } else { Groups::default() };
        for group in fringe {
            let left = stage.fringe(simd, block.pixels(group));
            self.light[group] = store_color(scaled(load_color(simd, &self.light[group]), left));
        }
        let is_daylight = stage.look.is_daylight;
        for group in self.lit {
            let color = load_color(simd, &self.colors[group]);
            let light = load_color(simd, &self.light[group]);
            self.colors[group] = store_color(lit(simd, color, light, is_daylight));
        }
        for (first, row) in block.rows() {
            let out = picture.row_mut(row, row.top).as_chunks_mut::<{ LANES as usize }>().0;
            for (group, out) in (first..).zip(out) {
                let [red, green, blue] = load_color(simd, &self.colors[group]);
                pack(simd, [level(red), level(green), level(blue)], row.top, out);
            }
        }
    }
}

#[inline(always)]
fn lit<S: Simd>(simd: S, color: Color<S>, light: Color<S>, is_daylight: bool) -> Color<S> {
    if is_daylight {
        let amount = light[0].max(light[1]).max(light[2]);
        let hue = scaled(light, splat(simd, DAYLIGHT_TONE) / (amount + TINY));
        return mix(color, hue, exposure(amount));
    }
    [brightened(color[0], light[0]), brightened(color[1], light[1]), brightened(color[2], light[2])]
}

/// Adds light to a colour. The result approaches white, and never clips.
#[inline(always)]
fn brightened<S: Simd>(color: Lanes<S>, light: Lanes<S>) -> Lanes<S> {
    let grown = light + light * light * 0.5;
    (color + grown) / (grown + 1.0)
}

#[inline(always)]
fn level<S: Simd>(light: Lanes<S>) -> Lanes<S> {
    saturate(light).sqrt() * 255.0
}
