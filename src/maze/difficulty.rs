//! Mazes of a chosen difficulty.

use super::{Dimensions, Maker, Maze};
use crate::geometry::Point;
use crate::report::Usage;

/// Each with the least score that earns its name, the cells that it is given, and where it lies
/// among candidates of one size, from the easiest to the hardest.
const GRADES: [(&str, u32, f32, f32); 4] = [
    ("easy", 0, 80.0, 0.1),
    ("medium", 70, 330.0, 0.4),
    ("hard", 250, 1000.0, 0.7),
    ("expert", 800, 2600.0, 1.0),
];

/// How much of a square a disc is worth: it has fewer cells, and its route ends at the centre.
const DISC_SHARE: f32 = 0.6;

/// A rising book has at most so many sizes, and is sorted by score up to so many mazes.
const MOST_STEPS: u64 = 48;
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
        (GRADES[0].0, Self::Easy),
        (GRADES[1].0, Self::Medium),
        (GRADES[2].0, Self::Hard),
        (GRADES[3].0, Self::Expert),
        ("rising", Self::Rising),
    ];

    pub fn name_for(score: u32) -> &'static str {
        GRADES.iter().rfind(|grade| score >= grade.1).unwrap_or(&GRADES[0]).0
    }
}

/// From 0 for the first grade to 3 for the last, and anywhere between.
#[derive(Clone, Copy)]
pub struct Grade(f32);

impl Grade {
    fn between(self, figure: impl Fn(usize) -> f32) -> f32 {
        let lower = (self.0 as usize).min(GRADES.len() - 2);
        figure(lower) + (figure(lower + 1) - figure(lower)) * (self.0 - lower as f32)
    }

    /// In the proportions of the largest that there is room for. A disc fills only a part of a square.
    pub fn frame(self, most: Dimensions, is_disc: bool) -> Dimensions {
        let short = most.cols.min(most.rows);
        let (most, filled) =
            if is_disc { (Dimensions::new(short, short), DISC_SHARE) } else { (most, 1.0) };
        let side = self.between(|grade| (GRADES[grade].2 / filled).sqrt());
        let shrinking = (side / (most.cells() as f32).sqrt()).min(1.0);
        let Point { x, y } = most.extent() * shrinking + Point::both(0.5);
        Dimensions::within(Point::new(x.max(2.0), y.max(2.0)))
    }
}

/// The makers for a number of mazes, each for the next share of them.
pub struct Ladder {
    steps: Vec<(Maker, Grade)>,
    count: u64,
    /// For each maze, its number before sorting and its candidate's.
    order: Vec<(u64, u64)>,
}

impl Ladder {
    pub fn new(
        difficulty: Difficulty,
        count: u64,
        maker: impl Fn(Grade) -> Result<Maker, Usage>,
    ) -> Result<Self, Usage> {
        let is_rising = difficulty == Difficulty::Rising;
        let last = if is_rising { count.min(MOST_STEPS) - 1 } else { 0 };
        let grade = |step: u64| match is_rising {
            true => Grade((GRADES.len() - 1) as f32 * step as f32 / last.max(1) as f32),
            false => Grade(difficulty as u8 as f32),
        };
        let steps = (0..=last).map(grade).map(|grade| Ok((maker(grade)?, grade)));
        let mut ladder = Self { steps: steps.collect::<Result<_, _>>()?, count, order: Vec::new() };
        if is_rising && count <= MOST_SORTED {
            let mut scored = Vec::from_iter((0..count).map(|index| (ladder.choose(index), index)));
            scored.sort();
            ladder.order = scored.into_iter().map(|((_, number), index)| (index, number)).collect();
        }
        Ok(ladder)
    }

    /// That of the largest mazes.
    pub fn last(&self) -> &Maker {
        &self.step(u64::MAX).0
    }

    fn step(&self, index: u64) -> &(Maker, Grade) {
        let place = u128::from(index) * self.steps.len() as u128 / u128::from(self.count);
        &self.steps[place.min(self.steps.len() as u128 - 1) as usize]
    }

    /// A score and a candidate's number. Only the quarter whose routes range farthest are in the running.
    fn choose(&self, index: u64) -> (u32, u64) {
        let (maker, grade) = self.step(index);
        let mut efforts =
            Vec::from_iter(maker.candidates(index).map(|it| (maker.make(it).maze.effort(), it)));
        efforts.sort_by(|one, other| other.0.reach.total_cmp(&one.0.reach));
        efforts.truncate(efforts.len().div_ceil(4));
        efforts.sort_by_key(|(effort, _)| effort.score());
        let place = grade.between(|grade| GRADES[grade].3) * (efforts.len() - 1) as f32;
        let (effort, number) = efforts[place.round() as usize];
        (effort.score(), number)
    }

    pub fn make(&self, index: u64) -> Maze {
        let sorted = usize::try_from(index).ok().and_then(|place| self.order.get(place));
        let (index, number) = sorted.copied().unwrap_or_else(|| (index, self.choose(index).1));
        self.step(index).0.make(number).maze
    }
}
