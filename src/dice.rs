//! Random draws that stay the same on every machine and in every release.
//!
//! `rand`'s range sampling and shuffling have changed between its versions while ChaCha's stream
//! has not, so every draw here is derived from the raw stream.

use std::ops::Range;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// What a random draw is for. Each purpose has its own stream, so that choosing a theme, for
/// example, cannot alter the maze. Changing these numbers would change what every seed produces.
#[derive(Clone, Copy)]
pub enum Purpose {
    Carving = 0,
    Layout = 1,
    Gates = 2,
    Solver = 3,
    Theme = 4,
    Wipe = 5,
    Drift = 6,
    Style = 7,
    Shape = 8,
    Tiling = 9,
    Tour = 10,
    View = 11,
    Album = 12,
    Colors = 13,
    Scenery = 14,
    RunningOrder = 15,
    Mask = 16,
}

/// Identifies maze number `index` of a seed. Each maze's dice are independent of all other mazes.
#[derive(Clone, Copy, Debug)]
pub struct MazeId {
    pub seed: u64,
    pub index: u64,
}

impl MazeId {
    /// The gap between the indices of the candidates for one maze. No show runs long enough to reach it.
    pub const CANDIDATE_SPACING: u64 = 1 << 48;

    /// Picks the item whose turn it is. The items come in a shuffled order, which is shuffled again after
    /// each lap, and two mazes in a row never get the same item. All the candidates for a maze get the same item.
    pub fn pick_in_turn<T>(self, purpose: Purpose, items: &[T]) -> Option<&T> {
        let count = items.len() as u64;
        let turn = self.index % Self::CANDIDATE_SPACING;
        let place = turn.checked_rem(count)? as usize;
        // Two items can only alternate.
        let lap = if count > 2 { turn / count } else { 0 };
        let order_in = |lap| {
            let mut order = Vec::from_iter(0..items.len());
            Self { index: lap, ..self }.dice(purpose).shuffle(&mut order);
            order
        };
        let mut order = order_in(lap);
        if lap > 0 && order_in(lap - 1).last() == order.first() {
            order.swap(0, 1);
        }
        Some(&items[order[place]])
    }

    pub fn dice(self, purpose: Purpose) -> Dice {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        key[8..16].copy_from_slice(&self.index.to_le_bytes());
        key[16] = purpose as u8;
        Dice(ChaCha8Rng::from_seed(key))
    }
}

#[derive(Clone, Debug)]
pub struct Dice(ChaCha8Rng);

impl Dice {
    /// A number in `0..bound`, each equally likely, by Lemire's multiply and reject.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        self.two_below(bound, 1)[0]
    }

    /// Draws a number below each bound from one word of the stream. The product of the bounds must
    /// fit in a `u32`.
    #[inline]
    fn two_below(&mut self, first: u32, second: u32) -> [u32; 2] {
        let both = first * second;
        loop {
            let one = u64::from(self.0.next_u32()) * u64::from(first);
            let other = u64::from(one as u32) * u64::from(second);
            let fraction = other as u32;
            if fraction >= both || fraction >= both.wrapping_neg() % both {
                return [(one >> 32) as u32, (other >> 32) as u32];
            }
        }
    }

    pub fn between(&mut self, low: u32, high: u32) -> u32 {
        low + self.below(high - low + 1)
    }

    pub fn within(&mut self, Range { start, end }: Range<f32>) -> f32 {
        const STEPS: u32 = 1 << 16;
        start + (end - start) * (self.below(STEPS) as f32 / STEPS as f32)
    }

    pub fn percent(&mut self, chance: u32) -> bool {
        self.below(100) < chance
    }

    #[inline]
    pub fn index(&mut self, len: usize) -> usize {
        self.below(len as u32) as usize
    }

    #[inline]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.index(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        let mut left = items.len();
        while left > 1024 {
            items.swap(left - 1, self.index(left));
            left -= 1;
        }
        while left > 1 {
            let [first, second] = self.two_below(left as u32, left as u32 - 1);
            items.swap(left - 1, first as usize);
            items.swap(left - 2, second as usize);
            left -= 2;
        }
    }
}
