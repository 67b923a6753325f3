//! The sides of a cell, whatever its shape, and sets of them.

use std::num::NonZeroU8;

use crate::dice::Dice;
use crate::geometry::Direction;

/// The number of a side, counted clockwise. A square's sides match the [`Direction`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Side(NonZeroU8);

impl Side {
    /// The most sides that a cell can have.
    pub const MOST: usize = 16;

    #[inline]
    pub const fn new(index: usize) -> Self {
        // A spare bit is set, so that an `Option<Side>` is one byte too.
        Self(NonZeroU8::new((index | Self::MOST) as u8).expect("a bit is set"))
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize % Self::MOST
    }

    /// The compass direction of this side. The result is meaningful only for a square cell.
    #[inline]
    pub const fn direction(self) -> Direction {
        Direction::North.turned(self.index() as u8)
    }
}

impl From<Direction> for Side {
    #[inline]
    fn from(direction: Direction) -> Self {
        Self::new(direction as usize)
    }
}

/// A set of sides. In a square, bits 0 to 3 are north, east, south and west, as in a Mazer record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sides(u16);

/// For each byte, the number of bits that are set and the positions of those bits.
static MEMBERS: [(u8, [u8; 8]); 256] = {
    let mut table = [(0, [0; 8]); 256];
    let mut place = 0;
    while place < 256 * 8 {
        let byte = place / 8;
        let bit = place % 8;
        table[byte].1[table[byte].0 as usize] = bit as u8;
        table[byte].0 += (byte >> bit & 1) as u8;
        place += 1;
    }
    table
};

impl Sides {
    pub const NONE: Self = Self(0);
    /// The four sides of a square.
    pub const COMPASS: Self = Self(0xF);

    /// All the sides of a cell that has `count` sides.
    pub const fn first_of(count: usize) -> Self {
        Self(((1u32 << count) - 1) as u16)
    }

    pub const fn from_low_bits(byte: u8) -> Self {
        Self(byte as u16 & Self::COMPASS.0)
    }

    pub const fn low_bits(self) -> u8 {
        self.0 as u8
    }

    #[inline]
    pub fn only(side: impl Into<Side>) -> Self {
        Self(1 << side.into().index())
    }

    #[inline]
    pub fn has(self, side: impl Into<Side>) -> bool {
        self.0 & Self::only(side).0 != 0
    }

    #[inline]
    pub fn with(self, side: impl Into<Side>) -> Self {
        Self(self.0 | Self::only(side).0)
    }

    #[inline]
    pub fn without(self, side: impl Into<Side>) -> Self {
        self.except(Self::only(side))
    }

    pub const fn except(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has two or more members. This is faster than counting them.
    #[inline]
    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline]
    pub fn first(self) -> Option<Side> {
        (!self.is_empty()).then(|| Side::new(self.0.trailing_zeros() as usize))
    }

    /// The only member, or `None` if the set does not have exactly one.
    #[inline]
    pub fn sole(self) -> Option<Side> {
        if self.has_several() { None } else { self.first() }
    }

    /// Adds 1 to the number of each side, and includes side 0 if `is_member` is true.
    #[inline]
    pub fn preceded_by(self, is_member: bool) -> Self {
        Self(self.0 << 1 | u16::from(is_member))
    }

    /// Picks a random member. The set must not be empty. The members are looked up in a table, a
    /// byte at a time, because the processor could not predict a loop over them.
    #[inline]
    pub fn pick(self, dice: &mut Dice) -> Side {
        let [(low_count, low), (high_count, high)] =
            self.0.to_le_bytes().map(|byte| &MEMBERS[usize::from(byte)]);
        let place = dice.index(usize::from(low_count + high_count));
        let index =
            place.checked_sub((*low_count).into()).map_or_else(|| low[place], |it| 8 + high[it]);
        Side::new(index.into())
    }

    /// The members in clockwise order.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Side> + Clone {
        std::iter::from_fn(move || {
            let side = self.first()?;
            self.0 &= self.0 - 1;
            Some(side)
        })
    }

    pub fn directions(self) -> impl Iterator<Item = Direction> {
        self.iter().map(Side::direction)
    }

    /// The members that pass `test`. Sides outside the set are not tested.
    #[inline]
    pub fn filter(self, mut test: impl FnMut(Side) -> bool) -> Self {
        self.iter().filter(|&side| test(side)).collect()
    }
}

impl<S: Into<Side>> FromIterator<S> for Sides {
    #[inline]
    fn from_iter<I: IntoIterator<Item = S>>(sides: I) -> Self {
        sides.into_iter().fold(Self::NONE, Self::with)
    }
}
