//! The four compass directions, and sets of them.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direction {
    North,
    East,
    South,
    West,
}

impl Direction {
    /// Clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    const fn turned(self, quarters: u8) -> Self {
        match (self as u8 + quarters) % 4 {
            0 => Self::North,
            1 => Self::East,
            2 => Self::South,
            _ => Self::West,
        }
    }

    pub const fn right(self) -> Self {
        self.turned(1)
    }

    pub const fn opposite(self) -> Self {
        self.turned(2)
    }

    pub const fn left(self) -> Self {
        self.turned(3)
    }

    pub const fn letter(self) -> u8 {
        b"NESW"[self as usize]
    }

    pub const fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }
}

/// A set of directions. Bits 0 to 3 are north, east, south and west, as in a Mazer record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sides(u8);

/// For each set, its size, and then its members over and over. A lookup beats a loop that the
/// processor cannot predict.
const MEMBERS: [(u8, [Direction; Sides::CYCLE]); 16] = {
    let mut table = [(0, [Direction::North; Sides::CYCLE]); 16];
    let mut set = 1;
    while set < 16 {
        let (mut place, mut side) = (0, Direction::North);
        while place < Sides::CYCLE {
            if Sides(set as u8).has(side) {
                table[set].1[place] = side;
                place += 1;
            }
            side = side.right();
        }
        table[set].0 = set.count_ones() as u8;
        set += 1;
    }
    table
};

impl Sides {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0xF);
    /// A multiple of every size that a set can have.
    pub const CYCLE: usize = 12;

    pub const fn from_low_bits(byte: u8) -> Self {
        Self(byte & 0xF)
    }

    pub const fn bits(self) -> u8 {
        self.0
    }

    pub const fn only(side: Direction) -> Self {
        Self(1 << side as u8)
    }

    pub const fn has(self, side: Direction) -> bool {
        self.0 & Self::only(side).0 != 0
    }

    pub const fn with(self, side: Direction) -> Self {
        Self(self.0 | Self::only(side).0)
    }

    pub const fn without(self, side: Direction) -> Self {
        self.except(Self::only(side))
    }

    pub const fn except(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The members, clockwise from north.
    #[inline]
    pub fn members(self) -> &'static [Direction] {
        let (len, members) = &MEMBERS[usize::from(self.0 & 0xF)];
        &members[..usize::from(*len)]
    }

    /// The member reached by counting round a set that is not empty, up to [`Self::CYCLE`].
    #[inline]
    pub fn cycled(self, count: usize) -> Direction {
        MEMBERS[usize::from(self.0 & 0xF)].1[count]
    }

    pub fn len(self) -> usize {
        self.members().len()
    }

    pub fn iter(self) -> impl Iterator<Item = Direction> {
        self.members().iter().copied()
    }

    /// The members that pass `test`, which is asked about no other direction.
    #[inline]
    pub fn filter(self, mut test: impl FnMut(Direction) -> bool) -> Self {
        self.iter().filter(|&side| test(side)).fold(Self::NONE, Self::with)
    }
}
