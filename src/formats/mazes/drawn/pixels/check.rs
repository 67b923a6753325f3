//! Checks a maze that has been read from a picture: the maze is drawn again, and the drawing must
//! match the picture's ink.

use std::ops::Range;

use super::AXES;
use super::ink::{Histogram, Ink, Paint, Percent, Sample};
use super::marks::EndMark;
use super::plane::{Plane, place};
use crate::geometry::{Axis, Rect};

/// Ink of this strength cannot be the noise of compression.
const SOLID: Percent = Percent(40);

#[derive(Clone, Copy, PartialEq)]
pub enum Patch {
    Floor,
    Wall,
    /// A crossing of the lattice's lines. Pictures draw a post in many ways, or not at all.
    Post,
}

/// A proposed maze, drawn again as a table of rectangular patches.
pub struct Redrawing {
    /// The pixel at which each column and each row of patches starts, and where the last one ends.
    pub edges: [Vec<i32>; 2],
    pub patches: Plane<Patch>,
    /// The number of pixels by which an edge in the picture may miss its place.
    pub slack: i32,
    /// Whether lines are drawn between all the patches, so that their edges say nothing.
    pub has_seams: bool,
}

impl Redrawing {
    /// Whether the picture has every wall of the drawing, and nothing else that could be a wall.
    /// Letters, dots, marks and a route in colour may lie on the floor.
    pub fn explains(&self, ink: &Ink, marks: &[EndMark]) -> bool {
        let views = |kind| {
            let spots = self
                .patches
                .size
                .rect()
                .points()
                .filter(move |&it| self.patches.get(it) == Some(kind));
            spots.map(|spot| AXES.map(|axis| PatchView { drawing: self, ink, marks, spot, axis }))
        };
        let is_whole = |[one, other]: [PatchView; 2]| {
            one.is_unbroken() && other.is_unbroken() && one.is_solid()
        };
        if !views(Patch::Wall).all(is_whole)
            || !views(Patch::Floor).flatten().all(PatchView::has_clean_walls)
        {
            return false;
        }
        let on_floor = Histogram::of(views(Patch::Floor).flat_map(|[view, _]| view.core()));
        let noise = Noise { usual: on_floor.percentile(75), high: on_floor.percentile(90) };
        let [xs, ys] = self.edges.each_ref().map(|edges| edges[0]..edges[edges.len() - 1]);
        let area = Rect { left: xs.start, top: ys.start, right: xs.end, bottom: ys.end };
        let everywhere = Histogram::of(area.points().map(|pixel| ink.at(pixel)));
        let stray = Percent(noise.least_line(usize::MAX).0 + 9);
        5 * on_floor.count_from(stray) <= everywhere.count_from(stray)
            && views(Patch::Floor).flatten().all(|view| view.is_passable(noise))
    }
}

/// The levels of ink that compression leaves on the floor.
#[derive(Clone, Copy)]
struct Noise {
    usual: usize,
    high: usize,
}

impl Noise {
    /// The least ink that a line of this many pixels needs to stand out.
    fn least_line(self, length: usize) -> Percent {
        let level = (3 * self.usual).max(6 * self.high / length).min(SOLID.0.into());
        Percent(level as u8).max(Percent::TRACE)
    }
}

/// One patch, seen as a stack of sections. The sections lie across `axis`, one pixel apart.
#[derive(Clone, Copy)]
struct PatchView<'a> {
    drawing: &'a Redrawing,
    ink: &'a Ink,
    marks: &'a [EndMark],
    spot: (i32, i32),
    axis: Axis,
}

/// The steps to the patch before and to the patch after.
const SIDES: [i32; 2] = [-1, 1];

impl PatchView<'_> {
    fn turned(self) -> Self {
        let axis = if self.axis == Axis::Horizontal { Axis::Vertical } else { Axis::Horizontal };
        Self { axis, ..self }
    }

    /// The patch that lies this many steps away, or `None` outside the maze.
    fn neighbour(self, along: i32, across: i32) -> Option<Patch> {
        let (dx, dy) = place(self.axis, along, across);
        self.drawing.patches.get((self.spot.0 + dx, self.spot.1 + dy))
    }

    fn is_open(self, along: i32, across: i32) -> bool {
        self.neighbour(along, across).is_none_or(|patch| patch == Patch::Floor)
    }

    /// The patch's pixels along the axis.
    fn extent(self) -> Range<i32> {
        let (edges, index) = match self.axis {
            Axis::Horizontal => (&self.drawing.edges[0], self.spot.0 as usize),
            Axis::Vertical => (&self.drawing.edges[1], self.spot.1 as usize),
        };
        edges[index]..edges[index + 1]
    }

    /// The patch's pixels along the axis, less the slack on each side where `differs` is true,
    /// where the maze ends, or where a seam lies. The middle pixel is always kept.
    fn trimmed(self, differs: impl Fn(i32) -> bool) -> Range<i32> {
        let Range { start, end } = self.extent();
        let [before, after] = SIDES.map(|side| {
            let is_unsure =
                differs(side) || self.drawing.has_seams || self.neighbour(side, 0).is_none();
            if is_unsure { self.drawing.slack } else { 0 }
        });
        let middle = (start + end - 1).div_euclid(2);
        (start + before).min(middle)..(end - after).max(middle + 1)
    }

    /// The pixels along the axis that no patch of the other kind can reach, even from a corner.
    fn sure_extent(self) -> Range<i32> {
        let is_open = self.is_open(0, 0);
        self.trimmed(|side| (-1..=1).any(|across| self.is_open(side, across) != is_open))
    }

    fn is_marked(self, along: i32, across: i32) -> bool {
        self.marks
            .iter()
            .any(|mark| mark.covers(place(self.axis, along, across), self.drawing.slack))
    }

    /// What lies under a mark or in its outline is not known, so it counts as paint.
    fn sample(self, along: i32, across: i32) -> Sample {
        let sample = self.ink.at(place(self.axis, along, across));
        if self.is_marked(along, across) {
            Sample { paint: Some(Paint::Other), ..sample }
        } else {
            sample
        }
    }

    fn section(self, along: i32, span: Range<i32>) -> impl Iterator<Item = Sample> {
        span.map(move |across| self.sample(along, across))
    }

    fn core(self) -> impl Iterator<Item = Sample> {
        let span = self.turned().sure_extent();
        self.sure_extent().flat_map(move |along| self.section(along, span.clone()))
    }

    /// Whether no line of ink bars the way through this floor patch along the axis.
    fn is_passable(self, noise: Noise) -> bool {
        if SIDES.iter().all(|&side| !self.is_open(side, 0)) {
            return true;
        }
        let positions = self.trimmed(|side| !self.is_open(side, 0));
        let span = self.turned().sure_extent();
        let is_door = self.neighbour(0, 1) == Some(Patch::Post);
        let middle = positions.start.midpoint(positions.end);
        positions.into_iter().all(|along| {
            // Compression leaves faint ghost lines beside a wall. They block no route, so only
            // solid ink counts there.
            let is_on_the_way = self.is_open(if along < middle { -1 } else { 1 }, 0);
            let least = if is_on_the_way { noise.least_line(span.len()) } else { SOLID };
            let is_inked = |across: &i32| {
                self.sample(along, *across).has_ink(least)
                    || is_door && self.turned().is_painted_line(*across, along, Percent(10))
            };
            10 * span.clone().filter(is_inked).count() < 8 * span.len()
        })
    }

    /// Whether nothing grows out of the walls that lie before and after this floor patch.
    fn has_clean_walls(self) -> bool {
        let least_line = if self.ink.blur == 0 { Percent(10) } else { Percent::FAINT };
        let positions = self.sure_extent();
        let span = self.turned().trimmed(|side| !self.turned().is_open(side, 0));
        [(-1, positions.start), (1, positions.end - 1)].into_iter().all(|(side, along)| {
            let is_dirty = |across| {
                !self.is_marked(along, across)
                    && (self.sample(along, across).has_ink(SOLID)
                        || self.is_painted_line(along, across, least_line))
            };
            self.is_open(side, 0) || !span.clone().any(is_dirty)
        })
    }

    /// Whether this painted pixel is part of a thin line that runs along the axis. Such a line is a
    /// wall of another colour, or a wall under a glow. A drawn route never runs into a wall.
    fn is_painted_line(self, along: i32, across: i32, least: Percent) -> bool {
        let at = |across| self.ink.at(place(self.axis, along, across));
        let own = at(across);
        if own.paint.is_none() && own.tint == Percent(0) {
            return false;
        }
        let edges = &self.drawing.edges[0];
        let reach =
            self.drawing.slack + 1 + (edges[1] - edges[0]).min(self.extent().len() as i32 / 8);
        let stands_out =
            |side: &i32| at(across + side * reach).level.0.saturating_add(least.0) < own.level.0;
        SIDES.iter().all(stands_out)
    }

    /// Whether every section through this wall patch, from floor to floor, meets ink.
    fn is_unbroken(self) -> bool {
        let across = self.turned();
        if !SIDES.iter().all(|&side| across.is_open(side, 0)) {
            return true;
        }
        let Range { start, end } = across.extent();
        let span = start - self.drawing.slack..end + self.drawing.slack;
        // A wall may stop short of a post at which it ends.
        let goes_on = |side| match self.neighbour(side, 0) {
            Some(Patch::Post) => [(2 * side, 0), (side, -1), (side, 1)]
                .iter()
                .any(|&(along, across)| !self.is_open(along, across)),
            other => other == Some(Patch::Wall),
        };
        self.trimmed(|side| !goes_on(side)).all(|along| {
            self.section(along, span.clone())
                .any(|it| it.level >= Percent(10) || it.paint.is_some())
        })
    }

    /// Whether a thick wall patch has no hole, through which a crack could wind.
    fn is_solid(self) -> bool {
        let is_thin = |view: Self| view.extent().len() as i32 <= 2 * self.drawing.slack;
        is_thin(self)
            || is_thin(self.turned())
            || self.core().all(|it| it.level >= Percent::FAINT || it.paint.is_some())
    }
}
