//! The styles in which a maze can be drawn.

pub mod flat;
pub mod relief;
pub mod smooth;

use std::time::Duration;

use crate::catalog::Entry;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Flat,
    Glow,
    Ribbon,
    Relief,
    /// This style is used when there is a photograph. It cannot be chosen by name.
    Photo,
}

impl Style {
    /// Whether the style has light, animates between steps, and has a finale.
    pub fn is_animated(self) -> bool {
        self != Self::Flat
    }

    /// How long the celebration of a solved maze lasts, where there is time for it.
    pub fn finale(self) -> Duration {
        Duration::from_secs(match self {
            Self::Relief => 3,
            Self::Photo => 6,
            _ => 2,
        })
    }

    /// Whether the style draws the walls, and not just the passages between them.
    pub fn has_walls(self) -> bool {
        !matches!(self, Self::Ribbon | Self::Photo)
    }
}

impl Entry for Style {
    const KIND: &'static str = "style";

    fn all() -> &'static [Self] {
        &[Self::Flat, Self::Glow, Self::Ribbon, Self::Relief]
    }

    fn describe(&self) -> (&'static str, &'static str) {
        match self {
            Self::Flat => ("flat", "plain walls and marks, as in the original"),
            Self::Glow => ("glow", "thin walls that catch the light of a curved, glowing path"),
            Self::Ribbon => ("ribbon", "no walls: rounded passages that change colour"),
            Self::Relief => ("relief", "a model with real walls, lit by the solver's lantern"),
            Self::Photo => ("picture", "passages that swell into a photograph"),
        }
    }
}
