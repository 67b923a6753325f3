//! Evenly spaced streamlines, by the method of Jobard and Lefer (1997). Each new line starts one
//! lane from an older line, and ends where it comes too near to any line.

use crate::geometry::{Bounds, Point};

/// The usual distance between two lines, in cells.
pub const LANE: f32 = 0.92;
/// A line ends where another is this near, in cells.
const STOP_CLEARANCE: f32 = 0.66;

/// What a new line minimum: the room around its seed in cells, and its least number of steps.
#[derive(Clone, Copy)]
struct Minimum {
    clearance: f32,
    steps: usize,
}

/// Short lines look like scribbles, so they only fill the holes that are left at the end.
const LONG_LINE: Minimum = Minimum { clearance: 0.8, steps: 14 };
const FILLER: Minimum = Minimum { clearance: 0.93, steps: 0 };

/// The length of one step along a line, in cells.
const STEP: f32 = 0.25;
/// A line's own points count as obstacles only if they are more than this many steps away.
const OWN_STEPS: u32 = 6;
/// A line ends where the cosine of one step's turn is less than this.
const SHARPEST_TURN: f32 = 0.915;

/// The direction in which a line goes on from a place, given its heading so far. `None` ends it.
pub type Course<'a> = &'a dyn Fn(Point, Point) -> Option<Point>;

/// The direction or its opposite, whichever is nearer to the heading.
pub fn along(direction: Point, heading: Point) -> Point {
    if direction.dot(heading) < 0.0 { direction * -1.0 } else { direction }
}

pub struct Line {
    pub points: Vec<Point>,
    /// Whether the line ends just behind its own start.
    pub is_closed: bool,
}

/// A point of a line, as it is kept for finding what is near.
struct TracedPoint {
    place: Point,
    line: usize,
    /// The number of steps from the line's seed, which is negative behind the seed.
    step: i32,
}

pub struct Tracer {
    area: Bounds,
    cols: usize,
    /// The points in each square of one cell, row by row. The outermost squares stay empty.
    squares: Vec<Vec<TracedPoint>>,
    pub lines: Vec<Line>,
    /// The number of lines from which neighbours have been started.
    parents: usize,
}

impl Tracer {
    /// The lines stay within the area.
    pub fn new(area: Bounds) -> Self {
        let [cols, rows] = [area.size().x, area.size().y].map(|length| length as usize + 3);
        let squares = (0..cols * rows).map(|_| Vec::new()).collect();
        Self { area, cols, squares, lines: Vec::new(), parents: 0 }
    }

    /// Adds the line through a seed, if there is room for one.
    pub fn start(&mut self, seed: Point, course: Course) {
        self.trace(seed, course, LONG_LINE);
    }

    /// Adds lines beside the lines so far, and beside those, until the area is full.
    pub fn fill(&mut self, course: Course) {
        self.spread(course);
        let size = self.area.size();
        let [cols, rows] = [size.x, size.y].map(|length| (2.0 * length) as u32 + 1);
        for minimum in [LONG_LINE, FILLER] {
            for (col, row) in (0..rows).flat_map(|row| (0..cols).map(move |col| (col, row))) {
                let seed = self.area.min + Point::new(col as f32, row as f32) * 0.5;
                self.trace(seed, course, minimum);
                self.spread(course);
            }
        }
    }

    fn spread(&mut self, course: Course) {
        while let Some(line) = self.lines.get(self.parents) {
            self.parents += 1;
            let beside = |step: &[Point]| {
                let aside = (step[1] - step[0]).unit().clockwise() * LANE;
                [step[0] + aside, step[0] - aside]
            };
            for seed in Vec::from_iter(line.points.chunks_exact(2).flat_map(beside)) {
                self.start(seed, course);
            }
        }
    }

    fn trace(&mut self, seed: Point, course: Course, minimum: Minimum) {
        if !self.is_clear(seed, 0, minimum.clearance) {
            return;
        }
        let Some(heading) = course(seed, Point::new(1.0, 0.0)) else { return };
        self.note_point(seed, 0);
        let mut points = self.follow(seed, heading * -1.0, -1, course);
        points.reverse();
        points.push(seed);
        points.extend(self.follow(seed, heading, 1, course));
        if points.len() < minimum.steps {
            for point in points {
                let square = self.square_of(point);
                self.squares[square].pop();
            }
            return;
        }
        let is_closed = match points[..] {
            [first, second, .., last] if points.len() > 3 * OWN_STEPS as usize => {
                first.distance(last) < 1.0 && (first - last).unit().dot(second - first) > 0.9 * STEP
            }
            _ => false,
        };
        self.lines.push(Line { points, is_closed });
    }

    /// The points on one side of a seed. `count` is added to the number of the step at each point.
    fn follow(
        &mut self,
        seed: Point,
        mut heading: Point,
        count: i32,
        course: Course,
    ) -> Vec<Point> {
        let mut points = Vec::new();
        let (mut place, mut step) = (seed, count);
        while let Some(onward) = course(place + heading * (STEP / 2.0), heading)
            && onward.dot(heading) > SHARPEST_TURN
            && self.is_clear(place + onward * STEP, step, STOP_CLEARANCE)
        {
            (place, heading) = (place + onward * STEP, onward);
            self.note_point(place, step);
            points.push(place);
            step += count;
        }
        points
    }

    fn square_of(&self, place: Point) -> usize {
        let Point { x, y } = place - self.area.min;
        (y as usize + 1) * self.cols + x as usize + 1
    }

    fn note_point(&mut self, place: Point, step: i32) {
        let square = self.square_of(place);
        self.squares[square].push(TracedPoint { place, line: self.lines.len(), step });
    }

    /// Whether the line that is being traced may take a step to a place.
    fn is_clear(&self, place: Point, step: i32, clearance: f32) -> bool {
        if !self.area.meets(Bounds::at(place)) {
            return false;
        }
        let is_in_the_way = |it: &TracedPoint| {
            (it.place - place).dot(it.place - place) < clearance * clearance
                && (it.line != self.lines.len() || it.step.abs_diff(step) > OWN_STEPS)
        };
        let square = self.square_of(place);
        let rows = [square, square - self.cols, square + self.cols];
        !rows.iter().flat_map(|it| &self.squares[it - 1..=it + 1]).flatten().any(is_in_the_way)
    }
}
