//! The settings that decide what a maze looks like.

use super::color::fresh_theme::{fresh_theme, pastel_theme};
use super::{
    Brightness, Colors, Finish, Fit, Gamut, Outline, Palette, Style, Theme, Themes, ViewAngles,
};
use crate::catalog::{Choice, Entry};
use crate::dice::{MazeId, Purpose};
use crate::geometry::Size;
use crate::maze::Shape;
use crate::report::{Usage, usage};

/// How strongly a theme's colours are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Intensity {
    Dim,
    #[default]
    Usual,
    /// A spreading solver's wave is brighter.
    Vivid,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LookSettings {
    pub styles: Choice<Style>,
    pub themes: Themes,
    pub colors: Colors,
    pub mono: bool,
    pub intensity: Intensity,
    pub brightness: Brightness,
    /// The seed that picks themes. `None` uses each maze's own seed.
    pub theme_seed: Option<u64>,
    /// The camera angles. `None` picks new angles for each maze.
    pub view: Option<ViewAngles>,
    pub fit: Fit,
    /// `None` gives the sharp photograph in a show or a film, and the maze in a still picture.
    pub finish: Option<Finish>,
}

impl LookSettings {
    pub fn style(&self, id: MazeId) -> &'static Style {
        self.styles.pick(&mut id.dice(Purpose::Style))
    }

    /// The settings for a vector format, which cannot hold every style. `any` then leaves those
    /// styles out, and asking for one by name is an error.
    pub fn for_outlines(&self) -> Result<Self, Usage> {
        match self.styles.entries().iter().find(|style| !style.has_vector_form) {
            Some(style) if self.styles != Choice::any() => {
                Err(usage!("-style {} cannot be saved as SVG or PDF; use PNG", style.name()))
            }
            _ => {
                let styles =
                    self.styles.filtered(|style| style.has_vector_form).unwrap_or_default();
                Ok(Self { styles, ..self.clone() })
            }
        }
    }

    pub fn view(&self, id: MazeId, shape: &Shape, outline: Outline, screen: Size) -> ViewAngles {
        let random = || ViewAngles::random(shape, outline, screen, &mut id.dice(Purpose::View));
        self.view.unwrap_or_else(random)
    }

    pub fn palette(&self, id: MazeId, gamut: Gamut) -> Palette {
        let id = MazeId { seed: self.theme_seed.unwrap_or(id.seed), ..id };
        let theme = self.themes.pick(&mut id.dice(Purpose::Theme));
        let theme = match theme.name {
            Theme::FRESH => fresh_theme(id),
            Theme::PASTEL => pastel_theme(id),
            _ => theme,
        };
        let theme = if self.intensity == Intensity::Dim { theme.dimmed() } else { theme };
        let mut palette =
            Palette::new(&theme, &self.colors, if self.mono { Gamut::Two } else { gamut });
        palette.is_vivid = self.intensity == Intensity::Vivid;
        palette
    }
}
