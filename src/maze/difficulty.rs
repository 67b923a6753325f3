//! Mazes of a chosen difficulty.

use super::{Dimensions, Effort, Maker, Maze, Shape, Topology};
use crate::geometry::Point;
use crate::report::Usage;

struct Level {
    name: &'static str,
    /// The lowest score at which a maze gets this level's name.
    least_score: u32,
    /// The score that the size of the maze is chosen to reach.
    usual_score: f32,
    /// The number of cells to try first.
    cells: f32,
    /// Which of the candidate mazes to take, from 0 for the easiest to 1 for the hardest.
    rank: f32,
    /// A long corridor scores well, so a maze must also ask for this many decisions.
    fewest_decisions: f32,
    /// The least [`Maze::gap_between_ends`].
    least_gap: f32,
}

#[rustfmt::skip]
const LEVELS: [Level; 4] = [
    Level { name: "easy", least_score: 0, usual_score: 40.0, cells: 80.0, rank: 0.1, fewest_decisions: 3.0, least_gap: 0.75 },
    Level { name: "medium", least_score: 80, usual_score: 150.0, cells: 330.0, rank: 0.4, fewest_decisions: 6.0, least_gap: 0.5 },
    Level { name: "hard", least_score: 280, usual_score: 490.0, cells: 1000.0, rank: 0.7, fewest_decisions: 12.0, least_gap: 0.0 },
    Level { name: "expert", least_score: 860, usual_score: 1500.0, cells: 2600.0, rank: 1.0, fewest_decisions: 24.0, least_gap: 0.0 },
];

/// A maze of a given size may be too small for its level. It is asked for at most one decision in this many cells.
const CELLS_PER_DECISION: usize = 12;
/// A level never chooses a frame with fewer cells than this, because three decisions would hardly fit.
const FEWEST_CELLS: f32 = 56.0;
/// The most batches of candidates that are searched for a maze with enough decisions and distant ends.
const MOST_BATCHES: u64 = 50;
/// The search also ends when its candidates have had this many cells in all.
const MOST_CELLS_SEARCHED: usize = 250_000;

/// The number of mazes that are scored at the first size, to see how far off that size is.
const TRIALS: u64 = 3;
/// The least and greatest factor by which the number of cells is then corrected.
const RESIZING: [f32; 2] = [0.4, 3.0];

/// The most different sizes in a book of rising difficulty.
const MOST_STEPS: u64 = 48;
/// A book of rising difficulty is sorted by score only if it has at most this many mazes.
const MOST_SORTED: u64 = 1000;
/// Only this many mazes of a step are looked at to find out which shapes the step needs.
const MAZES_SAMPLED: usize = 200;

/// The grades of the first and the last maze of a series. The grade rises evenly between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difficulty {
    first: Grade,
    last: Grade,
}

impl Difficulty {
    pub const NAMED: [(&str, Self); 5] = [
        (LEVELS[0].name, Self::of_levels(0, 0)),
        (LEVELS[1].name, Self::of_levels(1, 1)),
        (LEVELS[2].name, Self::of_levels(2, 2)),
        (LEVELS[3].name, Self::of_levels(3, 3)),
        ("rising", Self::of_levels(0, 3)),
    ];

    const fn of_levels(first: u8, last: u8) -> Self {
        Self { first: Grade(first as f32), last: Grade(last as f32) }
    }

    /// The range that goes on to `harder`, or `None` if that is in fact easier.
    pub fn up_to(self, harder: Self) -> Option<Self> {
        (self.last.0 <= harder.first.0).then_some(Self { last: harder.last, ..self })
    }

    fn grade(self, step: u64, steps: u64) -> Grade {
        Grade(self.first.0 + (self.last.0 - self.first.0) * step as f32 / (steps - 1).max(1) as f32)
    }

    /// Makes maze `index` of a series in which each maze has its own `maker`. [`GradedSeries::new`]
    /// describes the arguments.
    pub fn make_one(
        self,
        index: u64,
        count: u64,
        most: Dimensions,
        maker: impl Fn(Dimensions) -> Result<Maker, Usage>,
    ) -> Result<Maze, Usage> {
        let grade = self.grade(index, count);
        let shape = maker(frame_of(FEWEST_CELLS, most))?.shape_of(index);
        let maker = grade.maker(shape, most, maker)?;
        Ok(maker.make(grade.choose(&maker, index).1).maze)
    }

    pub fn name_for(score: u32) -> &'static str {
        LEVELS.iter().rfind(|level| score >= level.least_score).unwrap_or(&LEVELS[0]).name
    }
}

/// A position in [`LEVELS`], from 0 for easy to 3 for expert. A fraction lies between two levels.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Grade(f32);

impl Grade {
    fn between(self, figure: impl Fn(&Level) -> f32) -> f32 {
        let place = (self.0 as usize).min(LEVELS.len() - 2);
        let [lower, upper] = [&LEVELS[place], &LEVELS[place + 1]].map(figure);
        lower + (upper - lower) * (self.0 - place as f32)
    }

    /// Finds a maker whose size suits this grade. The score per cell depends on the shape and the
    /// generator, so one size is tried first and then corrected.
    fn maker(
        self,
        shape: &'static Shape,
        most: Dimensions,
        maker: impl Fn(Dimensions) -> Result<Maker, Usage>,
    ) -> Result<Maker, Usage> {
        let maker = |size| maker(size).map(|maker| maker.only(shape));
        let [cells, score] = [|it: &Level| it.cells, |it: &Level| it.usual_score]
            .map(|figure: fn(&Level) -> f32| self.between(|level| figure(level).sqrt()))
            .map(|root| root * root);
        let first = maker(frame_of(cells, most))?;
        let is_size_given =
            maker(frame_of(RESIZING[0] * cells, most))?.size == first.size && first.size != most;
        if is_size_given {
            return Ok(first);
        }
        let scores: u32 = (0..TRIALS).map(|index| self.choose(&first, index).0).sum();
        let factor = score * TRIALS as f32 / scores.max(1) as f32;
        maker(frame_of((cells * factor.clamp(RESIZING[0], RESIZING[1])).max(FEWEST_CELLS), most))
    }

    fn has_enough_decisions_and_distant_ends(self, maze: &Maze, effort: Effort) -> bool {
        let fewest = self.between(|level| level.fewest_decisions) as usize;
        effort.decisions >= fewest.min(maze.grid.len() / CELLS_PER_DECISION)
            && maze.gap_between_ends() >= self.between(|level| level.least_gap)
    }

    /// The candidates for maze `index` that suit the grade, with their numbers. If no batch has any,
    /// the result is the one candidate with the most decisions.
    fn candidates(self, maker: &Maker, index: u64) -> Vec<(Effort, u64)> {
        let mut good = Vec::new();
        let mut others = Vec::new();
        for batch in 0..MOST_BATCHES {
            for number in maker.candidates(index, batch) {
                let maze = maker.make(number).maze;
                let effort = maze.effort();
                let list = if self.has_enough_decisions_and_distant_ends(&maze, effort) {
                    &mut good
                } else {
                    &mut others
                };
                list.push((effort, number));
            }
            if !good.is_empty() {
                return good;
            }
            if others.len() * maker.size.cells() > MOST_CELLS_SEARCHED {
                break;
            }
        }
        Vec::from_iter(others.into_iter().max_by_key(|(effort, _)| effort.decisions))
    }

    /// Chooses a candidate for maze `index`, and returns its score and its number. The choice is
    /// among the quarter of the candidates whose routes cover the most of the frame.
    fn choose(self, maker: &Maker, index: u64) -> (u32, u64) {
        let mut efforts = self.candidates(maker, index);
        efforts.sort_by(|one, other| other.0.route_coverage.total_cmp(&one.0.route_coverage));
        efforts.truncate(efforts.len().div_ceil(4));
        efforts.sort_by_key(|(effort, _)| effort.score());
        let place = self.between(|level| level.rank) * (efforts.len() - 1) as f32;
        let (effort, number) = efforts[place.round() as usize];
        (effort.score(), number)
    }
}

/// A size with about this many cells, in the proportions of `most` and no larger than `most`.
fn frame_of(cells: f32, most: Dimensions) -> Dimensions {
    let shrinking = (cells / most.cells() as f32).sqrt().min(1.0);
    let Point { x, y } = most.extent() * shrinking + Point::both(0.5);
    Dimensions::within(Point::new(x.max(2.0), y.max(2.0)))
}

/// A part of a series whose mazes have the same grade.
struct Step {
    grade: Grade,
    /// A maker for each shape that these mazes have, because the size depends on the shape.
    makers: Vec<Maker>,
}

/// The makers for a series of mazes. Each step makes an equal, consecutive part of the series.
pub struct GradedSeries {
    /// A maker with all the shapes, at the largest size that any maze has.
    pub largest: Maker,
    steps: Vec<Step>,
    count: u64,
    /// For each maze in sorted order, its index before sorting and the number of its chosen
    /// candidate. The list is empty if the mazes are not sorted.
    order: Vec<(u64, u64)>,
}

impl GradedSeries {
    /// `maker` is called with a suggested size no larger than `most`. It may use its own size
    /// instead.
    pub fn new(
        difficulty: Difficulty,
        count: u64,
        most: Dimensions,
        maker: impl Fn(Dimensions) -> Result<Maker, Usage>,
    ) -> Result<Self, Usage> {
        let is_rising = difficulty.first != difficulty.last;
        let step_count = if is_rising { count.min(MOST_STEPS) } else { 1 };
        let sample = maker(frame_of(FEWEST_CELLS, most))?;
        let first_index = |step: u64| {
            (u128::from(step) * u128::from(count)).div_ceil(u128::from(step_count)) as u64
        };
        let mut steps = Vec::new();
        for step in 0..step_count {
            let grade = difficulty.grade(step, step_count);
            let indices = first_index(step)..first_index(step + 1);
            let used = Vec::from_iter(indices.take(MAZES_SAMPLED).map(|it| sample.shape_of(it)));
            let shapes = sample.recipe.shapes.entries().iter().filter(|shape| used.contains(shape));
            let makers = shapes.map(|shape| grade.maker(shape, most, &maker));
            steps.push(Step { grade, makers: makers.collect::<Result<_, _>>()? });
        }
        let sizes = steps.iter().flat_map(|step| &step.makers).map(|maker| maker.size);
        let largest = maker(sizes.max_by_key(|size| size.cells()).unwrap_or(most))?;
        let mut series = Self { largest, steps, count, order: Vec::new() };
        if is_rising && count <= MOST_SORTED {
            series.order = series.sorted();
        }
        Ok(series)
    }

    /// Sorts the mazes by their scores, as far as that keeps neighbours in different shapes and outlines. This
    /// is a bubble sort, so that each swap can be refused.
    fn sorted(&self) -> Vec<(u64, u64)> {
        let mut mazes = Vec::from_iter((0..self.count).map(|index| (self.choose(index), index)));
        let mut has_swapped = true;
        while std::mem::take(&mut has_swapped) {
            for second in 1..mazes.len() {
                let first = second - 1;
                let differs_from = |place: usize, neighbour: Option<usize>| {
                    let neighbour = neighbour.and_then(|place| mazes.get(place));
                    neighbour.is_none_or(|it| !self.largest.repeats(mazes[place].1, it.1))
                };
                if mazes[first] > mazes[second]
                    && differs_from(second, first.checked_sub(1))
                    && differs_from(first, Some(second + 1))
                {
                    mazes.swap(first, second);
                    has_swapped = true;
                }
            }
        }
        mazes.into_iter().map(|((_, number), index)| (index, number)).collect()
    }

    fn maker(&self, index: u64) -> (&Maker, Grade) {
        let place = u128::from(index) * self.steps.len() as u128 / u128::from(self.count);
        let Step { grade, makers } = &self.steps[place.min(self.steps.len() as u128 - 1) as usize];
        let shape = self.largest.shape_of(index);
        // `-unique` may ask for more mazes than were planned.
        (makers.iter().find(|it| it.shape_of(index) == shape).unwrap_or(&makers[0]), *grade)
    }

    fn choose(&self, index: u64) -> (u32, u64) {
        let (maker, grade) = self.maker(index);
        grade.choose(maker, index)
    }

    pub fn make(&self, index: u64) -> Maze {
        let sorted = usize::try_from(index).ok().and_then(|place| self.order.get(place));
        let (index, number) = sorted.copied().unwrap_or_else(|| (index, self.choose(index).1));
        self.maker(index).0.make(number).maze
    }
}
