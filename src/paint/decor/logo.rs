//! The picture in the maze's clearing: the logo, and the pool, deck and shadow of a bridge.

use std::sync::Arc;

use crate::geometry::{Rect, Size};
use crate::paint::canvas::lanes::BAYER;
use crate::paint::{EmblemColors, Gamut, Palette, Raster, Rgb, Sprite, emblem};

#[derive(Clone, Debug, PartialEq)]
pub enum Logo {
    Emblem,
    Custom(Arc<Sprite>),
}

/// Where a logo goes, in pixels.
#[derive(Clone, Copy)]
pub struct LogoPlace {
    pub floor: Rect,
    pub deck: Option<Rect>,
    pub cell: f32,
    /// Whether the emblem takes the theme's colours, and lies on the floor even under a bridge.
    pub is_themed: bool,
}

const WATER: Rgb = Rgb::hex(0x3C7BE0);

impl Logo {
    /// The logo's proportions. The absolute size has no meaning.
    pub fn shape(&self) -> Size {
        match self {
            Self::Emblem => Size::new(1, 1),
            Self::Custom(sprite) => sprite.size,
        }
    }

    pub fn picture(&self, place: LogoPlace, palette: &Palette) -> Raster {
        let LogoPlace { floor, deck, cell, is_themed } = place;
        let colors = if is_themed { EmblemColors::of(palette) } else { EmblemColors::OWN };
        let margin = floor.size().short_side() / 20;
        let size = self.shape().fitted(floor.inset(margin).size());
        let mut sprite = match self {
            Self::Emblem => emblem(size.width, &colors),
            Self::Custom(sprite) => sprite.scaled(size),
        };
        if palette.brightness < 1.0 && !(is_themed && *self == Self::Emblem) {
            sprite.dim(palette.brightness);
        }
        let place = floor.centre(size);
        let Some(deck) = deck else {
            let on_floor = |x, y| sprite.over(palette.floor, x - place.left, y - place.top);
            return Raster::from_fn(place, |x, y| within_gamut(on_floor(x, y), palette, x, y));
        };
        // A bridge needs something to cross: the logo lies in a pool, in the shadow of the deck.
        let water = match palette.gamut {
            Gamut::Two => palette.floor,
            _ if is_themed => palette.floor,
            _ => palette.floor.mix(WATER, 0.42 * palette.brightness),
        };
        let shadow = if is_themed { palette.floor } else { Rgb::BLACK };
        let shadow_reach = (cell * 0.5).max(size.short_side() as f32 / 16.0);
        Raster::from_fn(floor, |x, y| {
            let depth = (1.0 - distance_outside(deck, x, y) as f32 / shadow_reach).max(0.0);
            let shaded =
                sprite.over(water, x - place.left, y - place.top).mix(shadow, 0.75 * depth * depth);
            if depth == 1.0 { palette.floor } else { within_gamut(shaded, palette, x, y) }
        })
    }
}

fn distance_outside(rect: Rect, x: i32, y: i32) -> i32 {
    (rect.left - x).max(x + 1 - rect.right).max(rect.top - y).max(y + 1 - rect.bottom).max(0)
}

#[inline]
fn within_gamut(color: Rgb, palette: &Palette, x: i32, y: i32) -> Rgb {
    match palette.gamut {
        Gamut::Full => color,
        _ if color == palette.floor => color,
        Gamut::Few => Rgb(color.0.map(|level| level.saturating_add(25) / 51 * 51)),
        Gamut::Two => {
            // Only the middle tones are dithered, which keeps lines and backgrounds clean.
            let bright = color.luma() > 64 + 4 * BAYER[y as usize % 4][x as usize % 4];
            let wall_is_bright = palette.wall.luma() > palette.floor.luma();
            if bright == wall_is_bright { palette.wall } else { palette.floor }
        }
    }
}
