//! The floor colour of the next maze, which a wipe leaves behind and which shows between two mazes.

use crate::geometry::Rect;
use crate::paint::{Frame, Rgb};

/// The height of a curtain's soft edge, as a share of the screen's.
const SOFTNESS: f32 = 0.6;
/// That edge is made of stripes that differ by this many levels, unless there would be too many.
const LEVELS_TO_A_STRIPE: u8 = 2;
const MOST_STRIPES: u8 = 90;

#[derive(Default)]
pub struct Backdrop {
    pub floor: Rgb,
    wiped: Vec<Rect>,
    /// The stripes of a curtain, which lie over the floor.
    curtain: Vec<(Rgb, Rect)>,
    /// The area that still has to be filled while there is no maze.
    uncleared: Option<Rect>,
}

impl Backdrop {
    pub fn new(floor: Rgb) -> Self {
        Self { floor, ..Self::default() }
    }

    /// Lowers a curtain of another colour over the bare floor, from 0 to 1.
    pub fn lower_curtain(&mut self, color: Rgb, screen: Rect, progress: f32, frame: &mut Frame) {
        let levels = (0..3).map(|it| color.0[it].abs_diff(self.floor.0[it])).max();
        let count = (levels.unwrap_or_default() / LEVELS_TO_A_STRIPE).clamp(1, MOST_STRIPES);
        let share = |stripe: u8| f32::from(stripe) / f32::from(count);
        let lower_edge = |stripe: u8| {
            let edge = progress * (1.0 + SOFTNESS) - SOFTNESS * share(stripe);
            (edge.clamp(0.0, 1.0) * screen.height() as f32).round() as i32
        };
        self.curtain.resize(count.into(), Default::default());
        for (stripe, shown) in (1..=count).zip(&mut self.curtain) {
            let top = if stripe < count { lower_edge(stripe + 1) } else { 0 };
            let area = Rect { top, bottom: lower_edge(stripe), ..screen };
            let color = self.floor.mix(color, share(stripe));
            let (_, before) = std::mem::replace(shown, (color, area));
            frame.fill(color, Rect { top: top.max(before.bottom), ..area }.clip(screen));
        }
    }

    pub fn expose(&mut self, area: Rect) {
        self.uncleared = Some(self.uncleared.map_or(area, |old| old.span(area)));
    }

    pub fn is_up_to_date(&self) -> bool {
        self.uncleared.is_none()
    }

    pub fn paint(&mut self, frame: &mut Frame) {
        let Some(area) = self.uncleared.take() else { return };
        frame.fill(self.floor, [area]);
        self.curtain.iter().for_each(|&(color, stripe)| frame.fill(color, stripe.clip(area)));
    }

    /// Paints the area that a wipe has newly covered. An empty `cover` ends the wipe.
    pub fn wipe(&mut self, cover: Vec<Rect>, frame: &mut Frame) {
        frame
            .fill(self.floor, cover.iter().zip(&self.wiped).flat_map(|(new, old)| new.minus(*old)));
        self.wiped = cover;
    }

    /// Paints more rectangles, for a wipe whose rectangles do not grow.
    pub fn wipe_more(&mut self, more: impl Iterator<Item = Rect>, frame: &mut Frame) {
        let first = self.wiped.len();
        self.wiped.extend(more);
        frame.fill(self.floor, self.wiped[first..].iter().copied());
    }

    /// Paints the floor again wherever `frame` has drawn the old maze over the wiped area.
    pub fn keep_wiped(&self, frame: &mut Frame) {
        if !self.wiped.is_empty()
            && let Some(painted) = frame.bounds()
        {
            frame.fill(self.floor, self.wiped.iter().filter_map(|rect| rect.clip(painted)));
        }
    }
}
