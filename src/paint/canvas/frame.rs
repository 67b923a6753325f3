//! A list of things to draw.

use crate::geometry::Rect;
use crate::paint::{Raster, Rgb};

/// A 4x4 tile, anchored at the corner of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    Checker,
    Stripes,
    Dots,
}

impl Pattern {
    pub const SIDE: i32 = 4;

    pub fn covers(self, x: i32, y: i32) -> bool {
        match self {
            Self::Checker => (x + y) & 1 == 0,
            Self::Stripes => (x + y) & 3 == 0,
            Self::Dots => x & 1 == 0 && (x + y) & 3 == 0 && y & 1 == 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fill {
    pub color: Rgb,
    /// Where the pattern does not cover, the second colour shows. No fill is transparent.
    pub stipple: Option<(Pattern, Rgb)>,
}

impl Fill {
    pub fn at(self, x: i32, y: i32) -> Rgb {
        match self.stipple {
            Some((pattern, ground)) if !pattern.covers(x, y) => ground,
            _ => self.color,
        }
    }
}

impl From<Rgb> for Fill {
    fn from(color: Rgb) -> Self {
        Self { color, stipple: None }
    }
}

pub enum Op {
    Fill(Fill, Vec<Rect>),
    Picture(Raster),
}

/// Later operations cover earlier ones.
#[derive(Default)]
pub struct Frame {
    pub ops: Vec<Op>,
    /// Whether the frame comes from a style that sends many pixels in every frame.
    pub is_shaded: bool,
}

impl Frame {
    pub fn fill(&mut self, fill: impl Into<Fill>, rects: impl IntoIterator<Item = Rect>) {
        let fill = fill.into();
        let rects = Vec::from_iter(rects);
        match self.ops.last_mut() {
            _ if rects.is_empty() => {}
            Some(Op::Fill(last, earlier)) if *last == fill => earlier.extend(rects),
            _ => self.ops.push(Op::Fill(fill, rects)),
        }
    }

    /// Adds the part of `other` that lies in `area`, moved so that the area's corner is the origin.
    pub fn add_part(&mut self, other: &Self, area: Rect) {
        self.add_moved(other, area, [-area.left, -area.top]);
    }

    /// Adds the part of `other` that lies in `area`.
    pub fn append_within(&mut self, other: &Self, area: Rect) {
        self.add_moved(other, area, [0, 0]);
    }

    fn add_moved(&mut self, other: &Self, area: Rect, [dx, dy]: [i32; 2]) {
        self.is_shaded |= other.is_shaded;
        let moved = |rect: Rect| rect.shifted(dx, dy);
        for op in &other.ops {
            match op {
                Op::Fill(fill, rects) => {
                    self.fill(*fill, rects.iter().filter_map(|rect| rect.clip(area)).map(moved))
                }
                Op::Picture(picture) => {
                    let part = picture.cropped(area).map(|it| it.shifted(dx, dy));
                    self.ops.extend(part.map(Op::Picture));
                }
            }
        }
    }

    pub fn append(&mut self, mut other: Self) {
        self.is_shaded |= other.is_shaded;
        self.ops.append(&mut other.ops);
    }

    /// Every rectangle that is drawn in.
    pub fn areas(&self) -> impl Iterator<Item = Rect> {
        self.ops.iter().flat_map(|op| {
            let (rects, picture) = match op {
                Op::Fill(_, rects) => (&rects[..], None),
                Op::Picture(picture) => (&[][..], Some(picture.bounds())),
            };
            rects.iter().copied().chain(picture)
        })
    }

    /// The smallest rectangle that holds everything drawn.
    pub fn bounds(&self) -> Option<Rect> {
        self.areas().reduce(Rect::span)
    }
}
