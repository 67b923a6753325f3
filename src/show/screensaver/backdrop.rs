//! The floor colour of the next maze, which a wipe leaves behind and which shows between two mazes.

use crate::geometry::Rect;
use crate::paint::{Frame, Rgb};

#[derive(Default)]
pub struct Backdrop {
    pub floor: Rgb,
    wiped: Vec<Rect>,
    /// The area that still has to be filled while there is no maze.
    uncleared: Option<Rect>,
}

impl Backdrop {
    pub fn new(floor: Rgb) -> Self {
        Self { floor, ..Self::default() }
    }

    pub fn expose(&mut self, area: Rect) {
        self.uncleared = Some(self.uncleared.map_or(area, |old| old.span(area)));
    }

    pub fn is_up_to_date(&self) -> bool {
        self.uncleared.is_none()
    }

    pub fn paint(&mut self, frame: &mut Frame) {
        frame.fill(self.floor, self.uncleared.take());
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
