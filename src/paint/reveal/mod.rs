//! A reveal: two pictures, and for each pixel the moment at which it turns from one to the other.
//!
//! A frame blends only the pixels that are turning, so an animation that crosses the whole screen
//! needs no shading. One of the pictures is what the painters draw, and it may go on changing. The
//! other is a still picture. A `spotlight` can lie over both.

mod blend;
mod claims;
mod differences;
mod moments;
mod schedule;
mod shapes;
mod spotlight;
mod timing;
mod turning;

use differences::Differences;
pub use moments::Moments;
pub use schedule::Schedule;
pub use shapes::PlacedMaze;
pub use spotlight::Spotlight;
use timing::Tick;
pub use timing::{FrontLight, Growth, Sweep};
use turning::Strip;

use crate::geometry::Rect;
use crate::paint::canvas::columns::Columns;
use crate::paint::canvas::damage::DamageTracker;
use crate::paint::{Frame, Op, PIXELS_AT_ONCE, Pixel, Raster, Rgb};

/// A tile may include this many rows of columns that have not changed. Blending and sending that
/// many costs about as much as starting another tile.
const MOST_WASTE: u32 = 64;

struct Reveal {
    /// What a pixel shows until its moment comes.
    earlier: Columns<Pixel>,
    moments: Moments,
    differences: Differences,
    now: Tick,
}

/// Stands between the painters and the screen. It keeps a copy of what they have drawn, and blends
/// that copy with another picture while a reveal runs.
pub struct Mixer {
    area: Rect,
    painted: Columns<Pixel>,
    /// The pixels of `painted` that are out of date, because they were shown without being copied.
    uncopied: DamageTracker,
    reveal: Option<Reveal>,
    /// The picture that has covered the painted one.
    still: Option<Columns<Pixel>>,
    spotlight: Option<Spotlight>,
    damage: DamageTracker,
    /// The pixels that the spotlight has passed, and that are not yet checked for bare floor.
    spotlight_damage: DamageTracker,
}

impl Mixer {
    /// The area must show bare floor, as it must for a new painter.
    pub fn new(area: Rect, floor: Rgb) -> Self {
        Self {
            area,
            painted: Columns::new(area, floor.pixel()),
            uncopied: DamageTracker::new(area),
            reveal: None,
            still: None,
            spotlight: None,
            damage: DamageTracker::new(area),
            spotlight_damage: DamageTracker::new(area),
        }
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    /// Takes what the painters have drawn without showing it. A reveal or a spotlight shows it later.
    pub fn keep(&mut self, painted: &Frame) {
        self.painted.draw(painted);
        if let Some(reveal) = &mut self.reveal {
            painted.areas().for_each(|area| reveal.differences.forget(area));
        }
    }

    /// Shows what another mixer has kept, and starts to turn that into what has been painted.
    pub fn uncover(&mut self, other: Self, moments: Moments) {
        if self.spotlight.is_none() {
            self.damage.add(self.area);
        }
        self.start(other.painted, moments, 0.0);
    }

    /// Starts to turn what has been painted into what another mixer has kept. The progress then runs
    /// from 1 to 0.
    pub fn cover(&mut self, other: Self, moments: Moments) {
        self.start(other.painted, moments, 1.0);
    }

    /// Starts to turn what has been painted into what another mixer has kept. The painters then go on
    /// from that picture.
    pub fn turn_into(&mut self, other: Self, moments: Moments) {
        let earlier = std::mem::replace(&mut self.painted, other.painted);
        self.start(earlier, moments, 0.0);
    }

    fn start(&mut self, earlier: Columns<Pixel>, moments: Moments, progress: f32) {
        if self.reveal.is_some() {
            // The screen still shows a part of the reveal that this one replaces.
            self.damage.add(self.area);
        }
        let differences = Differences::new(self.area);
        self.reveal = Some(Reveal { earlier, differences, now: moments.at(progress), moments });
    }

    /// Moves the reveal in either direction. At the progress 0 every pixel shows the earlier picture,
    /// and at 1 none does.
    pub fn move_to(&mut self, progress: f32) {
        let Some(reveal) = &mut self.reveal else { return };
        let now = reveal.moments.at(progress);
        let before = std::mem::replace(&mut reveal.now, now);
        let pictures = [&reveal.earlier, &self.painted];
        reveal.moments.each_turning(
            before.min(now)..before.max(now),
            |Strip { rows, left, top }, is_lit| {
                let rows = if is_lit {
                    rows
                } else {
                    rows & reveal.differences.in_column(left, top, pictures)
                };
                if rows != 0 {
                    self.damage.add_rows(left, top, rows);
                }
            },
        );
        if now == before {
            return;
        }
        if now == reveal.moments.at(1.0) {
            self.reveal = None;
        } else if now == Tick(0) {
            self.still = self.reveal.take().map(|reveal| reveal.earlier);
        }
    }

    /// Lays a spotlight over the picture. The screen must already look as it does through that spotlight.
    pub fn add_spotlight(&mut self, spotlight: Spotlight) {
        self.spotlight = Some(spotlight);
    }

    /// Opens or closes the spotlight, from 0 for shut to 1 for wide open.
    pub fn open_spotlight(&mut self, openness: f32) {
        if let Some(spotlight) = &mut self.spotlight {
            spotlight.open_to(openness, &mut self.spotlight_damage);
        }
    }

    /// Makes a reveal that has not begun start from another mixer's picture of the same area.
    pub fn start_from(&mut self, other: Self) {
        if let Some(reveal) = &mut self.reveal {
            reveal.earlier = other.painted;
            reveal.differences = Differences::new(self.area);
        }
    }

    /// Whether the screen shows just what has been painted.
    pub fn is_at_rest(&self) -> bool {
        self.reveal.is_none()
            && self.still.is_none()
            && self.spotlight.as_ref().is_none_or(Spotlight::is_wide_open)
    }

    /// Takes note that an area has lost its pixels, when there are no painters to draw it again.
    pub fn expose(&mut self, area: Rect) {
        self.damage.add(area);
    }

    pub fn is_up_to_date(&self) -> bool {
        self.damage.is_empty() && self.spotlight_damage.is_empty()
    }

    /// Like [`Self::show`], but keeps no copy if the mixer is at rest. Before the next reveal starts, the painters
    /// must draw each tile from [`Self::take_uncopied_above`] again.
    pub fn show_without_copying(&mut self, painted: Frame, frame: &mut Frame) {
        if self.is_at_rest() && self.is_up_to_date() {
            painted.areas().for_each(|area| self.uncopied.add(area));
            frame.append(painted);
        } else {
            self.show(painted, frame);
        }
    }

    /// Removes a tile that was shown without being copied, from a band that starts above the row `y`.
    pub fn take_uncopied_above(&mut self, y: i32) -> Option<Rect> {
        self.uncopied.pop_above(y)
    }

    /// Passes on what the painters have just drawn, and some of the pixels that are turning.
    pub fn show(&mut self, painted: Frame, frame: &mut Frame) {
        self.keep(&painted);
        let spotlight = self.spotlight.as_ref();
        if self.is_at_rest() {
            frame.append(painted);
        } else {
            painted.areas().for_each(|area| self.damage.add(area));
        }
        let shown = self.still.as_ref().unwrap_or(&self.painted);
        while let Some((spotlight, tile)) = spotlight.zip(self.spotlight_damage.pop()) {
            spotlight.note_changes(shown, tile, &mut self.damage);
            if let Some(reveal) = &self.reveal {
                spotlight.note_changes(&reveal.earlier, tile, &mut self.damage);
            }
        }
        let mut blended = 0;
        // Blending is faster than shading.
        while blended < 2 * PIXELS_AT_ONCE
            && let Some(tile) = self.damage.pop_wasting(MOST_WASTE)
        {
            blended += tile.size().area();
            let mut picture = Raster::uncleared(tile);
            blend::pictures(self.reveal.as_ref(), shown, &mut picture);
            if let Some(spotlight) = spotlight {
                spotlight.lay_over(&mut picture);
            }
            frame.is_shaded = true;
            frame.ops.extend(picture.within(self.area).map(Op::Picture));
        }
    }
}
