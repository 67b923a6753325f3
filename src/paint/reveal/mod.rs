//! A reveal: two pictures, and for each pixel the moment at which it turns from one to the other.
//!
//! A frame blends only the pixels that are turning, so an animation that crosses the whole screen
//! needs no shading. One of the pictures is what the painters draw, and it may go on changing. The
//! other is a still picture or a bare floor.

mod blend;
mod claims;
mod moments;
mod schedule;
mod shapes;
mod timing;
mod turning;

use blend::Front;
pub use moments::Moments;
pub use schedule::Schedule;
pub use shapes::PlacedMaze;
use timing::Tick;
pub use timing::{Crest, Sweep};

use crate::geometry::Rect;
use crate::paint::canvas::columns::Columns;
use crate::paint::canvas::damage::DamageTracker;
use crate::paint::{Frame, Op, PIXELS_AT_ONCE, Pixel, Rgb};

/// A tile may include this many rows of columns that have not changed. Blending and sending that
/// many costs about as much as starting another tile.
const MOST_WASTE: u32 = 64;

/// What a pixel shows until its moment comes.
enum Earlier {
    Picture(Columns<Pixel>),
    Floor(Rgb),
}

struct Reveal {
    earlier: Earlier,
    moments: Moments,
    now: Tick,
    /// Whether the reveal is dropped when it reaches its end.
    is_one_way: bool,
    damage: DamageTracker,
}

/// Stands between the painters and the screen. It keeps a copy of what they have drawn, and blends
/// that copy with another picture while a reveal runs.
pub struct Compositor {
    area: Rect,
    painted: Columns<Pixel>,
    reveal: Option<Reveal>,
}

impl Compositor {
    /// The area must show bare floor, as it must for a new painter.
    pub fn new(area: Rect, floor: Rgb) -> Self {
        Self { area, painted: Columns::new(area, floor.pixel()), reveal: None }
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    /// Takes what the painters have drawn without showing it. [`Self::uncover`] shows it later.
    pub fn keep(&mut self, painted: &Frame) {
        self.painted.draw(painted);
    }

    /// Starts to turn a bare floor into what has been painted.
    pub fn uncover(&mut self, floor: Rgb, moments: Moments) {
        self.start(Earlier::Floor(floor), moments, 0.0);
    }

    /// Starts to turn what has been painted into a bare floor. The progress then runs from 1 to 0.
    pub fn cover(&mut self, floor: Rgb, moments: Moments) {
        self.start(Earlier::Floor(floor), moments, 1.0);
    }

    /// Starts to turn what has been painted into what another compositor has kept. The painters then
    /// go on from that picture.
    pub fn turn_into(&mut self, other: Self, moments: Moments) {
        let earlier = std::mem::replace(&mut self.painted, other.painted);
        self.start(Earlier::Picture(earlier), moments, 0.0);
    }

    fn start(&mut self, earlier: Earlier, moments: Moments, progress: f32) {
        let mut damage = DamageTracker::new(self.area);
        if self.reveal.is_some() {
            // The screen still shows a part of the reveal that this one replaces.
            damage.add(self.area);
        }
        let is_one_way = progress == 0.0;
        self.reveal =
            Some(Reveal { earlier, now: moments.at(progress), moments, is_one_way, damage });
    }

    /// Moves the reveal in either direction. At the progress 0 every pixel shows the earlier picture,
    /// and at 1 none does.
    pub fn move_to(&mut self, progress: f32) {
        let Some(reveal) = &mut self.reveal else { return };
        let now = reveal.moments.at(progress);
        let before = std::mem::replace(&mut reveal.now, now);
        reveal.moments.note_turning(before.min(now)..before.max(now), &mut reveal.damage);
        self.drop_finished_reveal();
    }

    fn drop_finished_reveal(&mut self) {
        self.reveal
            .take_if(|it| it.is_one_way && it.now == it.moments.at(1.0) && it.damage.is_empty());
    }

    pub fn is_up_to_date(&self) -> bool {
        self.reveal.as_ref().is_none_or(|reveal| reveal.damage.is_empty())
    }

    /// Passes on what the painters have just drawn, and some of the pixels that are turning.
    pub fn show(&mut self, painted: Frame, frame: &mut Frame) {
        self.painted.draw(&painted);
        let Some(reveal) = &mut self.reveal else { return frame.append(painted) };
        for area in painted.areas() {
            reveal.damage.add(area);
        }
        frame.is_shaded = true;
        let front = Front::new(&reveal.moments, reveal.now, &reveal.earlier, &self.painted);
        let mut blended = 0;
        // Blending is faster than shading.
        while blended < 2 * PIXELS_AT_ONCE
            && let Some(tile) = reveal.damage.pop_wasting(MOST_WASTE)
        {
            let picture = front.blend(tile);
            frame.ops.extend(picture.within(self.area).map(Op::Picture));
            blended += tile.size().area();
        }
        self.drop_finished_reveal();
    }
}
