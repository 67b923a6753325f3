//! The widths, colours and light of a style, in one palette and at one size.

use super::light::{Falloff, Lamp};
use crate::geometry::{Curve, Point};
use crate::maze::{Mark, MarkKind};
use crate::paint::palette::Pen;
use crate::paint::{Gamut, Palette, Rgb, Style};

/// Below this many pixels to a cell, a halo would drown the maze.
pub const SMALLEST_LIT_CELL: f32 = 6.0;

const HALO: Falloff = Falloff { wide: 0.075, middle: 0.03, tight: 0.42 };
const SPARK: Falloff = Falloff { wide: 0.14, middle: 0.5, tight: 1.3 };
const SHADOW: Falloff = Falloff { wide: 0.012, middle: 0.05, tight: 0.3 };
/// In cells.
const SHADOW_OFFSET: Point = Point::new(0.07, 0.13);

/// How a mark is drawn. The width is in pixels.
#[derive(Clone, Copy)]
pub struct Pencil {
    pub color: Rgb,
    pub width: f32,
}

pub struct Look {
    pub style: Style,
    pub palette: Palette,
    /// Pixels to a cell.
    pub scale: f32,
    /// Moves in the shortest route, over which the gradients run once.
    route: f32,
    pub wall: Pencil,
    pub outline: Pencil,
    pub has_outline: bool,
    pub path_width: f32,
    pub core_width: f32,
    pub head: Rgb,
    /// A passage that nobody has entered.
    blank: Pencil,
    dead: Pencil,
    skipped: Pencil,
    surrounded: Pencil,
    frontier: Pencil,
    wave_width: f32,
}

impl Look {
    /// A style that the display or the size cannot do justice to becomes plain lines.
    pub fn new(style: Style, palette: Palette, scale: f32, route: usize) -> Self {
        let is_fit = palette.gamut == Gamut::Full && scale >= SMALLEST_LIT_CELL;
        let style = if is_fit { style } else { Style::Flat };
        let floor = palette.floor;
        let pencil = |color, share: f32| Pencil { color, width: (share * scale).max(1.0) };
        let [dead, skipped, surrounded, frontier] =
            [Pen::DEAD, Pen::SKIPPED, Pen::SURROUNDED, Pen::FRONTIER]
                .map(|it| palette.ink(it).color);
        let faint = palette.gamut == Gamut::Two;
        let plain = Self {
            style,
            scale,
            route: route.max(1) as f32,
            wall: pencil(palette.wall, 0.085),
            outline: Pencil {
                color: palette.wall,
                width: (0.17 * scale).max(scale.min(8.0) / 4.0),
            },
            has_outline: style != Style::Ribbon,
            path_width: (0.3 * scale).max(1.0),
            core_width: 0.0,
            head: palette.head.unwrap_or(if palette.is_light() { Rgb::BLACK } else { Rgb::WHITE }),
            blank: pencil(floor, 0.0),
            dead: pencil(dead, if faint { 0.07 } else { 0.2 }),
            skipped: pencil(skipped, 0.2),
            surrounded: pencil(surrounded, if faint { 0.07 } else { 0.4 }),
            frontier: pencil(frontier, 0.2),
            wave_width: pencil(floor, if faint { 0.07 } else { 0.3 }).width,
            palette,
        };
        match style {
            Style::Flat => plain,
            Style::Glow => plain.glowing(),
            Style::Ribbon => plain.ribboned(),
        }
    }

    /// The theme's colour for a mark, brought within these bounds of contrast with the floor. A
    /// colour that the user has set stays as it is.
    fn toned(&self, mark: Pencil, set: Option<Rgb>, contrast: [f32; 2], share: f32) -> Pencil {
        let range = contrast.map(|bound| bound * self.palette.brightness.sqrt());
        let color = set.unwrap_or_else(|| mark.color.with_contrast(self.palette.floor, range));
        Pencil { color, width: (share * self.scale).max(1.3) }
    }

    fn glowing(self) -> Self {
        let (custom, scale) = (&self.palette.custom, self.scale);
        let walls = if self.palette.is_light() { [100.0, 125.0] } else { [62.0, 92.0] };
        Self {
            wall: self.toned(self.wall, custom.wall, walls, 0.07),
            outline: self.toned(self.outline, custom.wall, [150.0, 200.0], 0.14),
            path_width: (0.21 * scale).max(2.2),
            core_width: if self.palette.is_light() { 0.0 } else { 0.07 * scale },
            dead: self.toned(self.dead, custom.dead, [100.0, 130.0], 0.16),
            skipped: self.toned(self.skipped, custom.skipped, [105.0, 140.0], 0.16),
            surrounded: self.toned(self.surrounded, custom.surrounded, [30.0, 44.0], 0.46),
            frontier: Pencil { width: 0.28 * scale, ..self.frontier },
            wave_width: 0.28 * scale,
            ..self
        }
    }

    fn ribboned(self) -> Self {
        let (custom, scale) = (&self.palette.custom, self.scale);
        Self {
            blank: self.toned(self.wall, None, [44.0, 48.0], 0.56),
            path_width: 0.36 * scale,
            core_width: if self.palette.is_light() { 0.0 } else { 0.1 * scale },
            dead: self.toned(self.dead, custom.dead, [80.0, 100.0], 0.56),
            skipped: self.toned(self.skipped, custom.skipped, [70.0, 90.0], 0.56),
            surrounded: self.toned(self.surrounded, custom.surrounded, [36.0, 44.0], 0.26),
            frontier: Pencil { width: 0.56 * scale, ..self.frontier },
            wave_width: 0.56 * scale,
            ..self
        }
    }

    /// A figure has to be read from across a room, so it gets a bright outline in every style.
    pub fn for_figure(mut self) -> Self {
        self.has_outline = true;
        self.outline.width = self.outline.width.max((0.24 * self.scale).min(5.0));
        if self.is_lively() && self.palette.custom.wall.is_none() {
            let tinted = self.palette.wall.mix(self.palette.path_color(0.5), 0.3);
            let outline = Pencil { color: tinted, ..self.outline };
            self.outline.color = self.toned(outline, None, [215.0, 230.0], 0.0).color;
        }
        self
    }

    /// Whether it has light and motion.
    pub fn is_lively(&self) -> bool {
        self.style != Style::Flat
    }

    /// How far along its gradient a distance lies. Past the route's length it turns back.
    fn share(&self, distance: f32) -> f32 {
        let laps = distance.max(0.0) / self.route;
        1.0 - (laps - 2.0 * (laps / 2.0) as u32 as f32 - 1.0).abs()
    }

    pub fn path_color(&self, distance: f32) -> Rgb {
        self.palette.path_color(self.share(distance))
    }

    pub fn exit_color(&self) -> Rgb {
        self.palette.path_color(1.0)
    }

    pub fn pencil(&self, Mark { kind, distance, .. }: Mark) -> Pencil {
        match kind {
            MarkKind::Blank => self.blank,
            MarkKind::Path => {
                let color = self.path_color(distance.into());
                match self.style {
                    Style::Ribbon => {
                        Pencil { color: self.palette.floor.mix(color, 0.22), ..self.blank }
                    }
                    _ => Pencil { color, width: self.path_width },
                }
            }
            MarkKind::Dead => self.dead,
            MarkKind::Skipped => self.skipped,
            MarkKind::Surrounded => self.surrounded,
            MarkKind::Frontier => self.frontier,
            MarkKind::Explored => {
                let color = self.palette.wave_color(self.share(distance.into()));
                let custom = &self.palette.custom;
                let is_own = custom.wave.is_some() || custom.dead.is_some() || !self.is_lively();
                let wave = Pencil { color, width: self.wave_width };
                Pencil {
                    color: self.toned(wave, is_own.then_some(color), [88.0, 130.0], 0.0).color,
                    ..wave
                }
            }
        }
    }

    /// The light of a piece of the path, or of a spark if the curve is a dot.
    pub fn lamp(&self, curve: Curve, color: Rgb, strength: f32) -> Option<Lamp> {
        let strength = strength * self.palette.brightness.sqrt() / 255.0;
        self.is_lively().then(|| {
            if self.palette.is_light() {
                let curve = curve.map(|point| point + SHADOW_OFFSET * self.scale);
                let absorbed =
                    color.mix(Rgb::BLACK, 0.45).levels().map(|it| (255.0 - it) * strength);
                Lamp { curve, color: absorbed, falloff: SHADOW }
            } else {
                let falloff = if curve.from == curve.to { SPARK } else { HALO };
                // A deeper colour than the path's own, or a pale one would light a grey fog.
                let peak = color.levels().into_iter().fold(1.0, f32::max);
                let deepened = |level: f32| level * (level / peak) * (level / peak) * strength;
                Lamp { curve, color: color.levels().map(deepened), falloff }
            }
        })
    }
}
