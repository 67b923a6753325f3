//! The settings that decide what a maze looks like.

use super::{Colors, Gamut, Palette, Style, Theme};
use crate::catalog::Choice;
use crate::dice::{MazeId, Purpose};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LookSettings {
    pub styles: Choice<Style>,
    pub themes: Choice<Theme>,
    pub colors: Colors,
    pub mono: bool,
}

impl LookSettings {
    pub fn style(&self, id: MazeId) -> Style {
        *self.styles.pick(&mut id.dice(Purpose::Style))
    }

    pub fn palette(&self, id: MazeId, gamut: Gamut) -> Palette {
        let theme = self.themes.pick(&mut id.dice(Purpose::Theme));
        Palette::new(theme, &self.colors, if self.mono { Gamut::Two } else { gamut })
    }
}
