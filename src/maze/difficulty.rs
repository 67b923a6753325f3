//! Mazes of a chosen difficulty.

use super::{Dimensions, Maker, Maze};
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
}

const LEVELS: [Level; 4] = [
    Level { name: "easy", least_score: 0, usual_score: 40.0, cells: 80.0, rank: 0.1 },
    Level { name: "medium", least_score: 80, usual_score: 150.0, cells: 330.0, rank: 0.4 },
    Level { name: "hard", least_score: 280, usual_score: 490.0, cells: 1000.0, rank: 0.7 },
    Level { name: "expert", least_score: 860, usual_score: 1500.0, cells: 2600.0, rank: 1.0 },
];

/// The number of mazes that are scored at the first size, to see how far off that size is.
const TRIALS: u64 = 3;
/// The least and greatest factor by which the number of cells is then corrected.
const RESIZING: [f32; 2] = [0.4, 3.0];

/// The most different sizes in a book of rising difficulty.
const MOST_STEPS: u64 = 48;
/// A book of rising difficulty is sorted by score only if it has at most this many mazes.
const MOST_SORTED: u64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
    Expert,
    Rising,
}

impl Difficulty {
    pub const NAMED: [(&str, Self); 5] = [
        (LEVELS[0].name, Self::Easy),
        (LEVELS[1].name, Self::Medium),
        (LEVELS[2].name, Self::Hard),
        (LEVELS[3].name, Self::Expert),
        ("rising", Self::Rising),
    ];

    pub fn name_for(score: u32) -> &'static str {
        LEVELS.iter().rfind(|level| score >= level.least_score).unwrap_or(&LEVELS[0]).name
    }
}

/// A position in [`LEVELS`], from 0 for easy to 3 for expert. A fraction lies between two levels.
#[derive(Clone, Copy)]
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
        most: Dimensions,
        maker: impl Fn(Dimensions) -> Result<Maker, Usage>,
    ) -> Result<Maker, Usage> {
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
        maker(frame_of(cells * factor.clamp(RESIZING[0], RESIZING[1]), most))
    }

    /// Chooses a candidate for maze `index`, and returns its score and its number. The choice is
    /// among the quarter of the candidates whose routes cover the most of the frame.
    fn choose(self, maker: &Maker, index: u64) -> (u32, u64) {
        let mut efforts =
            Vec::from_iter(maker.candidates(index).map(|it| (maker.make(it).maze.effort(), it)));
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

/// The makers for a series of mazes. Each maker makes an equal, consecutive part of the series.
pub struct GradedSeries {
    steps: Vec<(Maker, Grade)>,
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
        let is_rising = difficulty == Difficulty::Rising;
        let last = if is_rising { count.min(MOST_STEPS) - 1 } else { 0 };
        let grade = |step: u64| match is_rising {
            true => Grade((LEVELS.len() - 1) as f32 * step as f32 / last.max(1) as f32),
            false => Grade(difficulty as u8 as f32),
        };
        let steps = (0..=last).map(grade).map(|grade| Ok((grade.maker(most, &maker)?, grade)));
        let mut graded_series =
            Self { steps: steps.collect::<Result<_, _>>()?, count, order: Vec::new() };
        if is_rising && count <= MOST_SORTED {
            let mut scored =
                Vec::from_iter((0..count).map(|index| (graded_series.choose(index), index)));
            scored.sort();
            graded_series.order =
                scored.into_iter().map(|((_, number), index)| (index, number)).collect();
        }
        Ok(graded_series)
    }

    /// The maker of the hardest mazes.
    pub fn last(&self) -> &Maker {
        &self.step(u64::MAX).0
    }

    fn step(&self, index: u64) -> &(Maker, Grade) {
        let place = u128::from(index) * self.steps.len() as u128 / u128::from(self.count);
        &self.steps[place.min(self.steps.len() as u128 - 1) as usize]
    }

    fn choose(&self, index: u64) -> (u32, u64) {
        let (maker, grade) = self.step(index);
        grade.choose(maker, index)
    }

    pub fn make(&self, index: u64) -> Maze {
        let sorted = usize::try_from(index).ok().and_then(|place| self.order.get(place));
        let (index, number) = sorted.copied().unwrap_or_else(|| (index, self.choose(index).1));
        self.step(index).0.make(number).maze
    }
}
