//! Where a maze lies on the screen, which also decides the painter that draws it.

use super::{
    FlatPainter, Geometry, Logo, LogoPlace, Painter, Palette, Projection, SmoothPainter, Style,
};
use crate::geometry::{Point, Rect};
use crate::maze::Area;
use crate::maze::topology::Clearing;
use crate::scene::Scene;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Board {
    /// Squares on whole pixels.
    Flat(Geometry),
    Smooth(Projection, Style),
}

impl Board {
    pub fn projection(self) -> Projection {
        match self {
            Self::Flat(Geometry { x, y, cell, .. }) => {
                Projection { origin: Point::new(x as f32, y as f32), scale: cell as f32 }
            }
            Self::Smooth(projection, _) => projection,
        }
    }

    pub fn shifted(self, x: i32, y: i32) -> Self {
        match self {
            Self::Flat(geometry) => Self::Flat(geometry.at(geometry.x + x, geometry.y + y)),
            Self::Smooth(Projection { origin, scale }, style) => Self::Smooth(
                Projection { origin: origin + Point::new(x as f32, y as f32), scale },
                style,
            ),
        }
    }

    fn logo_place(self, Clearing { bounds, deck }: Clearing) -> LogoPlace {
        let cell = self.projection().scale;
        match self {
            Self::Flat(geometry) => LogoPlace {
                floor: geometry.floor(Area::of(bounds)),
                deck: deck.map(|deck| geometry.walled(Area::of(deck))),
                cell,
                is_themed: false,
            },
            Self::Smooth(projection, style) => {
                let pixels = |bounds| Rect::around(projection.bounds(bounds));
                let (floor, deck) = (pixels(bounds), deck.map(pixels));
                LogoPlace { floor, deck, cell, is_themed: style != Style::Flat }
            }
        }
    }

    /// The scene must have its finished maze. The painter draws nothing outside the area.
    pub fn painter(
        self,
        scene: &Scene,
        area: Rect,
        palette: &Palette,
        logo: Option<(&Logo, Clearing)>,
    ) -> Box<dyn Painter> {
        let logo = logo.map(|(logo, clearing)| logo.picture(self.logo_place(clearing), palette));
        let palette = palette.clone();
        match self {
            Self::Flat(geometry) => {
                Box::new(FlatPainter::new(scene, area, geometry, palette, logo))
            }
            Self::Smooth(projection, style) => {
                Box::new(SmoothPainter::new(scene, area, projection, style, palette, logo))
            }
        }
    }
}
