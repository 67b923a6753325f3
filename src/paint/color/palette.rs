//! The fills for one maze: a theme with the user's overrides, limited to what the display can show.

use crate::catalog::Entry;
use crate::maze::{Dimensions, Mark, MarkKind};
use crate::paint::{Fill, Pattern, Rgb, Theme};

/// Colours that the user has set, which override the theme's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Colors {
    pub wall: Option<Rgb>,
    pub floor: Option<Rgb>,
    /// The stops of a gradient, or just one colour.
    pub path: Option<Vec<Rgb>>,
    pub wave: Option<Vec<Rgb>>,
    pub head: Option<Rgb>,
    pub dead: Option<Rgb>,
    pub skipped: Option<Rgb>,
    pub surrounded: Option<Rgb>,
    /// Swaps walls and floor.
    pub reversed: bool,
}

/// How many colours the display can show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gamut {
    Two,
    /// A colormap of about 256, shared with other programs.
    Few,
    #[default]
    Full,
}

/// A fill's place in the palette, which is also the order in which fills are laid down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FillId(pub usize);

impl FillId {
    pub const ROCK: Self = Self(0);
    pub const WALL: Self = Self(1);
    pub const DEAD: Self = Self(2);
    pub const SKIPPED: Self = Self(3);
    pub const SURROUNDED: Self = Self(4);
    pub const FRONTIER: Self = Self(5);
    const FIRST_SHADE: usize = 6;
    pub const ACCENT: Self = Self(Self::FIRST_SHADE);
}

#[derive(Clone, Debug)]
pub struct Palette {
    pub theme: &'static str,
    /// The colours that the user has set.
    pub custom: Colors,
    pub floor: Rgb,
    pub wall: Rgb,
    /// The light at the solver's head, if the theme has one.
    pub head: Option<Rgb>,
    pub gamut: Gamut,
    /// Below 1 in a dim theme, where even the logo is dimmed.
    pub brightness: f32,
    pub is_vivid: bool,
    pub fills: Vec<Fill>,
    path_shades: usize,
    wave_shades: usize,
    /// A gradient runs to its end and back in `2^period_bits` moves.
    period_bits: u32,
}

impl Palette {
    pub fn new(theme: &Theme, colors: &Colors, gamut: Gamut) -> Self {
        let mut wall = colors.wall.unwrap_or(theme.wall);
        let mut floor = colors.floor.unwrap_or(theme.floor);
        if colors.reversed {
            std::mem::swap(&mut wall, &mut floor);
        }
        let two_colors = Self { theme: theme.name, ..Self::two_colors(floor, wall) };
        if gamut == Gamut::Two {
            return two_colors;
        }
        let path = colors.path.as_deref().unwrap_or(theme.path.colors());
        let wave = colors.dead.as_ref().map_or(theme.wave.colors(), std::slice::from_ref);
        let wave = colors.wave.as_deref().unwrap_or(wave);
        let path = shades(path, gamut);
        let wave = shades(wave, gamut);
        let dead = colors.dead.unwrap_or(theme.dead);
        let head = colors.head.or(theme.head);
        let mut fills = vec![
            floor.mix(wall, 0.14).into(),
            wall.into(),
            Fill { color: dead, stipple: theme.stippled.then_some((Pattern::Checker, floor)) },
            colors.skipped.unwrap_or(theme.skipped).into(),
            colors.surrounded.unwrap_or(theme.surrounded).into(),
            head.map_or(wave[0].mix(wall, 0.6), |head| path[0].mix(head, 0.3)).into(),
        ];
        fills.extend(path.iter().chain(&wave).map(|&color| Fill::from(color)));
        Self {
            head,
            gamut,
            brightness: theme.brightness,
            custom: Colors {
                wall: if colors.reversed { None } else { colors.wall },
                ..colors.clone()
            },
            fills,
            path_shades: path.len(),
            wave_shades: wave.len(),
            ..two_colors
        }
    }

    /// A palette of only two colours, in which the marks differ by pattern.
    fn two_colors(floor: Rgb, wall: Rgb) -> Self {
        let [checker, stripes, dots] = [Pattern::Checker, Pattern::Stripes, Pattern::Dots]
            .map(|pattern| Fill { color: wall, stipple: Some((pattern, floor)) });
        Self {
            floor,
            wall,
            theme: "",
            custom: Colors::default(),
            head: None,
            gamut: Gamut::Two,
            brightness: 1.0,
            is_vivid: false,
            fills: vec![dots, wall.into(), checker, stripes, dots, checker, wall.into(), stripes],
            path_shades: 1,
            wave_shades: 1,
            period_bits: 1,
        }
    }

    /// Black on white, with a route of this colour.
    pub fn printed(route: Rgb) -> Self {
        let wall = Some(Rgb::BLACK);
        let floor = Some(Rgb::WHITE);
        let path = Some(vec![route]);
        Self::new(&Theme::all()[0], &Colors { wall, floor, path, ..Colors::default() }, Gamut::Full)
    }

    /// Stretches the gradients to suit a maze of this size.
    pub fn spanning(self, dimensions: Dimensions) -> Self {
        Self { period_bits: ((dimensions.cols + dimensions.rows).ilog2() + 1).min(16), ..self }
    }

    pub fn fill(&self, fill_id: FillId) -> Fill {
        self.fills[fill_id.0]
    }

    /// The colour with which the path starts.
    pub fn accent(&self) -> Rgb {
        self.fills[FillId::FIRST_SHADE].color
    }

    pub fn is_light(&self) -> bool {
        self.floor.is_light()
    }

    /// The colour this share of the way along the path's gradient.
    pub fn path_color(&self, share: f32) -> Rgb {
        self.between_shades(&self.fills[FillId::FIRST_SHADE..][..self.path_shades], share)
    }

    pub fn wave_color(&self, share: f32) -> Rgb {
        self.between_shades(&self.fills[FillId::FIRST_SHADE + self.path_shades..], share)
    }

    fn between_shades(&self, shades: &[Fill], share: f32) -> Rgb {
        let place = share * (shades.len() - 1) as f32;
        let before = place as usize;
        let last = shades.len() - 1;
        self.fade(shades[before].color, shades[last.min(before + 1)].color, place - before as f32)
    }

    /// The colours that a maze cannot do without, the most needed first.
    pub fn essentials(&self) -> [Rgb; 6] {
        let [dead, skipped, surrounded] = [FillId::DEAD, FillId::SKIPPED, FillId::SURROUNDED]
            .map(|fill_id| self.fill(fill_id).color);
        [self.floor, self.wall, self.accent(), dead, skipped, surrounded]
    }

    /// A colour that can be read on the floor, even where the walls are faint.
    pub fn text(&self) -> Rgb {
        self.head.map_or(self.wall, |head| self.wall.mix(head, 0.5))
    }

    /// The colours for normal text and for less important text.
    pub fn text_colors(&self) -> [Rgb; 2] {
        let fill = self.head.unwrap_or(self.wall).mix(self.wall, 0.2);
        [fill, self.fade(fill, self.floor, 0.3)]
    }

    /// A mark's colour, strong enough for a legend.
    pub fn legend_color(&self, kind: MarkKind) -> Rgb {
        let fill_id = self.fill_id(Mark { kind, ..Mark::default() }).unwrap_or(FillId::WALL);
        let least = if self.gamut == Gamut::Full { 90.0 * self.brightness.sqrt() } else { 0.0 };
        self.fill(fill_id).color.with_contrast(self.floor, [least, f32::MAX])
    }

    #[inline]
    pub fn fill_id(&self, mark: Mark) -> Option<FillId> {
        let shade = |first: usize, shades: usize| {
            let phase = usize::from(mark.distance) & ((1 << self.period_bits) - 1);
            let step = (phase * 2 * shades) >> self.period_bits;
            FillId(first + step.min(2 * shades - 1 - step))
        };
        Some(match mark.kind {
            MarkKind::Blank => return None,
            MarkKind::Path => shade(FillId::FIRST_SHADE, self.path_shades),
            MarkKind::Explored => shade(FillId::FIRST_SHADE + self.path_shades, self.wave_shades),
            MarkKind::Dead => FillId::DEAD,
            MarkKind::Skipped => FillId::SKIPPED,
            MarkKind::Surrounded => FillId::SURROUNDED,
            MarkKind::Frontier => FillId::FRONTIER,
        })
    }

    /// Blends `light` toward `color` by `share`. With few colours, it switches halfway instead.
    pub fn fade(&self, light: Rgb, color: Rgb, share: f32) -> Rgb {
        match self.gamut {
            Gamut::Full => light.mix(color, share),
            _ if share < 0.5 => light,
            _ => color,
        }
    }
}

/// As many steps of a gradient as the display can spare.
fn shades(stops: &[Rgb], gamut: Gamut) -> Vec<Rgb> {
    let steps = match gamut {
        _ if stops.len() == 1 => return stops.to_vec(),
        Gamut::Full => 48,
        _ => 7,
    };
    (0..steps).map(|step| Rgb::along(stops, step as f32 / (steps - 1) as f32)).collect()
}
