//! The widths, colours and light of a style, in one palette and at one size.

use std::sync::Arc;

use super::Lamp;
use super::light::Falloff;
use crate::geometry::{Curve, Point};
use crate::maze::{Mark, MarkKind};
use crate::paint::color::palette::FillId;
use crate::paint::factory::Setup;
use crate::paint::motion::passages::gradient_share;
use crate::paint::photo::ToneMap;
use crate::paint::{Gamut, Palette, Rgb};

/// Below this many pixels to a cell, a halo would drown the maze.
pub const SMALLEST_LIT_CELL: f32 = 6.0;

const HALO: Falloff = Falloff { wide: 0.075, middle: 0.03, tight: 0.42, reach: 1.43 };
const SPARK: Falloff = Falloff { wide: 0.14, middle: 0.5, tight: 1.3, reach: 1.43 };
const SHADOW: Falloff = Falloff { wide: 0.012, middle: 0.05, tight: 0.3, reach: 1.43 };
/// How far the path's shadow is offset, in cells.
const SHADOW_OFFSET: Point = Point::new(0.07, 0.13);

/// How far a colour is kept from the floor's: the least and the most contrast.
type Contrast = [f32; 2];

/// How a line is drawn in an animated style: its contrast with the floor, and its width in cells.
#[derive(Clone, Copy)]
pub struct LineSpec(pub Contrast, pub f32);

pub struct LineSpecs {
    pub dead: LineSpec,
    pub skipped: LineSpec,
    pub surrounded: LineSpec,
    /// The widths of the path, its core and the wave, in cells.
    pub path: f32,
    pub core: f32,
    pub wave: f32,
}

/// How much of the path's colour the ribbon under it takes.
const RIBBON_TINT: f32 = 0.22;

const WAVE_CONTRAST: Contrast = [88.0, 130.0];
const VIVID_WAVE_CONTRAST: Contrast = [145.0, 160.0];

/// The outline of a figure, which is a maze with a shape such as a mask's.
const FIGURE_OUTLINE: LineSpec = LineSpec([215.0, 230.0], 0.24);
/// The most that a figure's outline is widened to, in pixels.
const WIDEST_FIGURE_OUTLINE: f32 = 5.0;
/// The share of the path's colour that a figure's outline takes.
const FIGURE_TINT: f32 = 0.3;
/// How far the walls of letters are blended toward the head's colour. A deep blue has contrast on a
/// monitor, but too little light for a projector.
const LETTER_PALING: f32 = 0.3;
const LETTER_WALL: LineSpec = LineSpec([150.0, 160.0], 0.14);
const LETTER_RIBBON: LineSpec = LineSpec([78.0, 84.0], 0.56);

/// The share of the path's colour that the walls or the ribbons of a shape with lines take.
const LINE_TINT: f32 = 0.16;

/// The widths of plain lines, in cells. With only two colours, marks are drawn thin (`FAINT`) to
/// distinguish them from the path.
const WALL: f32 = 0.085;
const OUTLINE: f32 = 0.17;
const PATH: f32 = 0.3;
const MARK: f32 = 0.2;
const WASH: f32 = 0.4;
const FAINT: f32 = 0.07;
/// The outline's width as a multiple of a wall width that was asked for.
const OUTLINE_TO_WALL: f32 = 1.6;

/// The least width of a mark in an animated style, in pixels.
const THINNEST_MARK: f32 = 1.3;

/// How much darker than the path its shadow is.
const SHADOW_DEPTH: f32 = 0.45;

/// A line's colour, and its width in pixels.
#[derive(Clone, Copy)]
pub struct LineStyle {
    pub color: Rgb,
    pub width: f32,
}

#[derive(Clone)]
pub struct StrokeLook {
    is_animated: bool,
    /// Whether the walls between cells are drawn.
    pub has_walls: bool,
    /// Whether every passage is drawn, as a broad band that the path then runs on.
    pub fills_passages: bool,
    /// Whether the passages show a photograph. Their strokes then carry a
    /// [`PhotoBlend`](super::PhotoBlend) in place of a colour.
    pub shows_photo: bool,
    pub palette: Palette,
    /// The size of a cell, in pixels.
    pub scale: f32,
    /// The number of moves in the shortest route. The gradients run once over this length.
    route_length: usize,
    pub wall: LineStyle,
    pub outline: LineStyle,
    pub has_outline: bool,
    /// A photograph that decides how wide the walls are.
    pub wall_tones: Option<Arc<ToneMap>>,
    pub path_width: f32,
    pub core_width: f32,
    pub head: Rgb,
    /// A passage that nobody has entered.
    pub blank: LineStyle,
    dead: LineStyle,
    skipped: LineStyle,
    surrounded: LineStyle,
    frontier: LineStyle,
    wave_width: f32,
}

impl StrokeLook {
    /// Walls and lines in the theme's own colours, without light.
    pub fn plain(setup: &Setup) -> Self {
        let palette = setup.choice.palette.clone();
        let scale = setup.cell;
        let line = |color, share: f32| LineStyle { color, width: (share * scale).max(1.0) };
        let mark = |fill_id, share| line(palette.fill(fill_id).color, share);
        let or_faint = |share| if palette.gamut == Gamut::Two { FAINT } else { share };
        let least_outline = (scale / 4.0).min(2.0);
        Self {
            is_animated: false,
            has_walls: true,
            fills_passages: false,
            shows_photo: false,
            scale,
            route_length: setup.extras.finished_maze.route_length(),
            wall: line(palette.wall, WALL),
            outline: LineStyle { color: palette.wall, width: (OUTLINE * scale).max(least_outline) },
            has_outline: true,
            wall_tones: None,
            path_width: (PATH * scale).max(1.0),
            core_width: 0.0,
            head: palette.head.unwrap_or(if palette.is_light() { Rgb::BLACK } else { Rgb::WHITE }),
            blank: line(palette.floor, 0.0),
            dead: mark(FillId::DEAD, or_faint(MARK)),
            skipped: mark(FillId::SKIPPED, MARK),
            surrounded: mark(FillId::SURROUNDED, or_faint(WASH)),
            frontier: mark(FillId::FRONTIER, MARK),
            wave_width: (or_faint(PATH) * scale).max(1.0),
            palette,
        }
    }

    pub fn without_walls(self) -> Self {
        Self { has_walls: false, has_outline: false, ..self }
    }

    fn contrasted(&self, color: Rgb, contrast: Contrast) -> Rgb {
        let contrast = contrast.map(|it| it * self.palette.brightness.sqrt());
        color.with_contrast(self.palette.floor, contrast)
    }

    /// Gives a line the contrast and width of a spec. A colour that the user has `set` is
    /// unchanged.
    pub fn with_spec(
        &self,
        mark: LineStyle,
        set: Option<Rgb>,
        LineSpec(contrast, width): LineSpec,
    ) -> LineStyle {
        let color = set.unwrap_or_else(|| self.contrasted(mark.color, contrast));
        LineStyle { color, width: (width * self.scale).max(THINNEST_MARK) }
    }

    /// Turns a plain look into one with light and fades.
    pub fn with_specs(self, specs: LineSpecs) -> Self {
        let custom = &self.palette.custom;
        Self {
            is_animated: true,
            path_width: specs.path * self.scale,
            core_width: if self.palette.is_light() { 0.0 } else { specs.core * self.scale },
            dead: self.with_spec(self.dead, custom.dead, specs.dead),
            skipped: self.with_spec(self.skipped, custom.skipped, specs.skipped),
            surrounded: self.with_spec(self.surrounded, custom.surrounded, specs.surrounded),
            frontier: LineStyle { width: specs.wave * self.scale, ..self.frontier },
            wave_width: specs.wave * self.scale,
            ..self
        }
    }

    /// A figure has to be read from across a room, so it gets a bright outline in every style.
    pub fn for_figure(mut self) -> Self {
        let LineSpec(contrast, width) = FIGURE_OUTLINE;
        self.has_outline = true;
        self.outline.width =
            self.outline.width.max((width * self.scale).min(WIDEST_FIGURE_OUTLINE));
        if self.is_animated() && self.palette.custom.wall.is_none() {
            let tinted = self.palette.wall.mix(self.palette.path_color(0.5), FIGURE_TINT);
            self.outline.color = self.contrasted(tinted, contrast);
        }
        self
    }

    /// Brightens the inside of letters, so that they can be read even on a projector that washes
    /// out dark colours.
    pub fn embolden_letters(&mut self) {
        if self.is_animated() {
            let set = self.palette.custom.wall;
            let paler =
                |it: LineStyle| LineStyle { color: it.color.mix(self.head, LETTER_PALING), ..it };
            self.wall = self.with_spec(paler(self.outline), set, LETTER_WALL);
            self.outline.color = set.unwrap_or(paler(self.outline).color);
        }
        if self.fills_passages {
            self.blank = self.with_spec(self.blank, None, LETTER_RIBBON);
        }
    }

    /// Brightens the parts that a solver has not reached, because the lines themselves are the picture.
    pub fn bring_out_lines(&mut self) {
        let is_dim = self.palette.brightness < 1.0;
        if self.is_animated() && !is_dim {
            self.palette.is_vivid = true;
            let brighter = |it: LineStyle, by| LineStyle {
                color: it.color.mix(self.palette.path_color(0.5), by),
                ..it
            };
            if self.fills_passages {
                self.blank = brighter(self.blank, LINE_TINT);
            } else if self.palette.custom.wall.is_none() {
                self.wall = brighter(self.wall, LINE_TINT);
            }
        }
    }

    pub fn set_wall_width(&mut self, width: f32) {
        self.wall.width = width;
        self.outline.width = (OUTLINE_TO_WALL * width).min(self.scale / 2.0);
    }

    pub fn is_animated(&self) -> bool {
        self.is_animated
    }

    pub fn path_color(&self, distance: f32) -> Rgb {
        self.palette.path_color(gradient_share(distance, self.route_length))
    }

    pub fn exit_color(&self) -> Rgb {
        self.palette.path_color(1.0)
    }

    pub fn line_style(&self, Mark { kind, distance, .. }: Mark) -> LineStyle {
        match kind {
            MarkKind::Blank => self.blank,
            MarkKind::Path => {
                let color = self.path_color(distance.into());
                let tint = self.palette.floor.mix(color, RIBBON_TINT);
                if self.fills_passages {
                    LineStyle { color: tint, ..self.blank }
                } else {
                    LineStyle { color, width: self.path_width }
                }
            }
            MarkKind::Dead => self.dead,
            MarkKind::Skipped => self.skipped,
            MarkKind::Surrounded => self.surrounded,
            MarkKind::Frontier => self.frontier,
            MarkKind::Explored => {
                let share = gradient_share(distance.into(), self.route_length);
                let color = self.palette.wave_color(share);
                let custom = &self.palette.custom;
                let is_own = custom.wave.is_some() || custom.dead.is_some() || !self.is_animated();
                let contrast =
                    if self.palette.is_vivid { VIVID_WAVE_CONTRAST } else { WAVE_CONTRAST };
                let color = if is_own { color } else { self.contrasted(color, contrast) };
                LineStyle { color, width: self.wave_width }
            }
        }
    }

    /// The light of a piece of the path, or of a spark if the curve is a dot.
    pub fn lamp(&self, curve: Curve, color: Rgb, strength: f32) -> Option<Lamp> {
        let strength = strength * self.palette.brightness.sqrt() / 255.0;
        self.is_animated().then(|| {
            if self.palette.is_light() {
                let curve = curve.map(|point| point + SHADOW_OFFSET * self.scale);
                let absorbed =
                    color.mix(Rgb::BLACK, SHADOW_DEPTH).levels().map(|it| (255.0 - it) * strength);
                Lamp { curve, color: absorbed, falloff: SHADOW }
            } else {
                let falloff = if curve.from == curve.to { SPARK } else { HALO };
                // The light is more saturated than the path, since pale light looks like grey fog.
                let peak = color.levels().into_iter().fold(1.0, f32::max);
                let deepened = |level: f32| level * (level / peak) * (level / peak) * strength;
                Lamp { curve, color: color.levels().map(deepened), falloff }
            }
        })
    }
}
