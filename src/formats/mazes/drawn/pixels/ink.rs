//! Sorts a picture's pixels into floor, the walls' ink, and paint of other colours.

use super::AXES;
use super::bitmap::{Bitmap, ranges};
use super::plane::{Plane, place};
use crate::geometry::Point;
use crate::paint::Rgb;

/// Colours whose channels differ by less than this are the same but for noise.
const NOISE: u8 = 24;
/// Paint differs in hue from the floor and the walls by more than the fringes of a JPEG do.
const LEAST_PAINT: f32 = 44.0;
/// Walls must differ from the floor by this many levels of brightness.
const LEAST_CONTRAST: f32 = 24.0;

/// A pixel's brightness on a scale from the floor's (0) to the walls' (100).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Percent(pub u8);

impl Percent {
    /// Less ink than this is noise.
    pub const TRACE: Self = Self(5);
    /// The blurred edge of a wall ends where its ink falls below this.
    const FRINGE: Self = Self(10);
    /// A thin wall keeps at least this much ink when a picture is scaled down.
    pub const FAINT: Self = Self(22);
    pub const HALF: Self = Self(50);
}

#[derive(Clone, Copy, PartialEq)]
pub enum Paint {
    Red,
    Green,
    Blue,
    Other,
}

#[derive(Clone, Copy, Default)]
pub struct Sample {
    pub level: Percent,
    /// The part of the level that may come from the soft edge of paint, or from the glow around it.
    pub tint: Percent,
    pub paint: Option<Paint>,
}

impl Sample {
    pub fn has_ink(self, least: Percent) -> bool {
        self.paint.is_none() && self.level.0.saturating_sub(self.tint.0) >= least.0
    }
}

pub struct Ink {
    pub samples: Plane<Sample>,
    /// Whether the floor is darker than the walls.
    pub has_dark_floor: bool,
    /// Whether the floor is a dark colour.
    pub is_dark: bool,
    /// Whether no pixel lies midway between floor and wall. There may be noise.
    pub is_two_tone: bool,
    /// Whether every pixel is pure floor, pure wall or paint.
    pub is_crisp: bool,
    /// The number of pixels by which blur reaches from a wall into the floor.
    pub blur: i32,
}

pub fn on_white([red, green, blue, opacity]: [u8; 4]) -> Rgb {
    let over = |level: u8| 255 - (u16::from(255 - level) * u16::from(opacity) / 255) as u8;
    Rgb([red, green, blue].map(over))
}

pub fn is_like(one: Rgb, other: Rgb) -> bool {
    one.0.into_iter().zip(other.0).all(|(one, other)| one.abs_diff(other) < NOISE)
}

/// The colours that may be the floor's, the commonest first.
pub fn floor_colors(picture: &Plane<Rgb>) -> Vec<Rgb> {
    const MOST: usize = 3;
    // Similar colours share a bin, which keeps their number and their sum.
    let mut bins = vec![(0u64, [0u64; 3]); 1 << 12];
    for &Rgb(channels) in &picture.values {
        let (count, sums) =
            &mut bins[channels.iter().fold(0, |bin, it| bin << 4 | usize::from(it >> 4))];
        *count += 1;
        *sums = [0, 1, 2].map(|channel| sums[channel] + u64::from(channels[channel]));
    }
    bins.retain(|&(count, _)| 25 * count >= picture.values.len() as u64);
    bins.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    let mut colors: Vec<Rgb> = Vec::new();
    for (count, sums) in bins {
        let color = Rgb(sums.map(|sum| (sum / count) as u8));
        if colors.len() < MOST && !colors.iter().any(|&known| is_like(known, color)) {
            colors.push(color);
        }
    }
    colors
}

/// A colour's difference from the floor: in brightness, and in the plane of hues.
#[derive(Clone, Copy)]
struct ColorOffset {
    brightness: f32,
    hue: Point,
}

impl ColorOffset {
    fn of(color: Rgb, floor: Rgb) -> Self {
        let [red, green, blue] = [0, 1, 2].map(|it| color.levels()[it] - floor.levels()[it]);
        let brightness = 0.299 * red + 0.587 * green + 0.114 * blue;
        Self { brightness, hue: Point::new(red - brightness, blue - brightness) }
    }
}

/// The colour of the walls, estimated from the first ink on lines that run inward from the
/// picture's edges.
fn wall_color(picture: &Plane<Rgb>, floor: Rgb) -> Option<ColorOffset> {
    let mut met = Vec::new();
    for axis in AXES {
        let [along, across] = ranges(picture.size.rect(), axis);
        for line in across.clone().step_by(across.len() / 256 + 1) {
            let colors = along.clone().filter_map(|it| picture.get(place(axis, it, line)));
            met.extend(first_ink(colors.clone(), floor));
            met.extend(first_ink(colors.rev(), floor));
        }
    }
    // Marks may be as common as obstacles in an open field, but they are colourful.
    let is_grey = |ink: &ColorOffset| ink.hue.length() < LEAST_PAINT;
    let greys = met.iter().filter(|ink| is_grey(ink)).count();
    if 4 * greys >= met.len() {
        met.retain(is_grey);
    }
    met.sort_by(|a, b| a.brightness.abs().total_cmp(&b.brightness.abs()));
    met.get(met.len() * 2 / 3).copied().filter(|ink| ink.brightness.abs() >= LEAST_CONTRAST)
}

/// The strongest pixel in the first run that is not floor. A mere speck is passed over.
fn first_ink(colors: impl Iterator<Item = Rgb>, floor: Rgb) -> Option<ColorOffset> {
    let offsets = colors.map(|color| ColorOffset::of(color, floor));
    let is_ink = |offset: &ColorOffset| offset.brightness.abs() >= LEAST_CONTRAST;
    let run = offsets.skip_while(|offset| !is_ink(offset)).take_while(is_ink);
    run.max_by(|a, b| a.brightness.abs().total_cmp(&b.brightness.abs()))
}

fn sample(color: Rgb, floor: Rgb, wall: ColorOffset) -> Sample {
    let own = ColorOffset::of(color, floor);
    let share = own.brightness / wall.brightness;
    // Compression may remove the hue from a thin wall, so a hue between the floor's and the wall's
    // does not count as paint.
    let toward_wall = (own.hue.dot(wall.hue) / wall.hue.dot(wall.hue).max(1.0)).clamp(0.0, 1.3);
    let foreign = own.hue.distance(wall.hue * toward_wall);
    let percent = |share: f32| Percent((100.0 * share + 0.5) as u8);
    // Some paint is only brighter than a light floor, or darker than a dark one.
    let is_beyond_floor = share < -0.35 && own.brightness.abs() > LEAST_PAINT;
    let paint = if foreign >= LEAST_PAINT {
        Some(paint_of(color))
    } else {
        is_beyond_floor.then_some(Paint::Other)
    };
    let tint = (foreign - f32::from(NOISE) / 4.0) / wall.brightness.abs();
    Sample { level: percent(share), tint: percent(tint), paint }
}

fn paint_of(Rgb([red, green, blue]): Rgb) -> Paint {
    let top = red.max(green).max(blue);
    let chroma = top - red.min(green).min(blue);
    let leads = |one: u8, other: u8| one.saturating_sub(other) > chroma / 2;
    match top {
        _ if f32::from(chroma) < LEAST_PAINT => Paint::Other,
        _ if leads(red, green) && leads(red, blue) => Paint::Red,
        _ if top == green && leads(green, red) => Paint::Green,
        _ if top == blue && leads(blue, red) => Paint::Blue,
        _ => Paint::Other,
    }
}

impl Ink {
    /// `None` if this cannot be the floor's colour: no wall stands out from it, or it is mostly
    /// covered with paint.
    pub fn new(picture: &Plane<Rgb>, floor: Rgb) -> Option<Self> {
        let wall = wall_color(picture, floor)?;
        // Most pixels have the same colour as the previous pixel, so the last result is reused.
        let mut last = (floor, Sample::default());
        let samples = picture.map(|color| {
            if color != last.0 {
                last = (color, sample(color, floor, wall));
            }
            last.1
        });
        let painted = samples.values.iter().filter(|it| it.paint.is_some()).count();
        let bare = samples
            .values
            .iter()
            .filter(|it| it.paint.is_none() && it.level < Percent::FAINT)
            .count();
        if painted > 2 * bare {
            return None;
        }
        let is_pure = |it: &Sample| !it.has_ink(Percent::TRACE) || (90..=115).contains(&it.level.0);
        let is_crisp = samples.values.iter().all(is_pure);
        let is_grey = |it: &Sample| it.has_ink(Percent(30)) && it.level < Percent(70);
        let mut ink = Self {
            is_two_tone: !samples.values.iter().any(is_grey),
            samples,
            has_dark_floor: wall.brightness > 0.0,
            is_dark: !floor.is_light(),
            is_crisp,
            blur: 0,
        };
        if !is_crisp {
            ink.erase_ruling();
            ink.blur = ink.measure_blur();
        }
        Some(ink)
    }

    pub fn at(&self, place: (i32, i32)) -> Sample {
        self.samples.get(place).unwrap_or_default()
    }

    pub fn at_least(&self, level: Percent) -> Bitmap {
        self.samples.map(|sample| sample.has_ink(level))
    }

    /// Erases the faint lines of squared paper. Unlike walls, they cross the whole maze without a
    /// gap.
    fn erase_ruling(&mut self) {
        const FEWEST_LINES: usize = 3;
        const DARKEST: Percent = Percent(60);
        let Some(area) = self.at_least(DARKEST).bounds() else { return };
        let lines = AXES.map(|axis| {
            let [along, across] = ranges(area, axis);
            let is_ruled = |line: &i32| {
                let mut samples = along.clone().map(|it| self.at(place(axis, it, *line)));
                samples.clone().all(|it| it.level >= Percent::TRACE || it.paint.is_some())
                    && samples.any(|it| it.level < DARKEST)
            };
            Vec::from_iter(across.filter(is_ruled))
        });
        // The blurred sides of the border look like ruled lines too, but there are only two of
        // them.
        let count = |lines: &Vec<i32>| lines.chunk_by(|a, b| b - a <= 2).count();
        let is_inner = |lines: &Vec<i32>| count(lines) >= FEWEST_LINES + 2;
        if !lines.iter().all(is_inner) {
            return;
        }
        for sample in &mut self.samples.values {
            let is_mark = sample.paint.is_some_and(|paint| paint != Paint::Blue);
            if sample.level < DARKEST && !is_mark {
                *sample = Sample::default();
            }
        }
    }

    /// Measures the faint pixels that lie before a wall's edge.
    fn measure_blur(&self) -> i32 {
        const WIDEST: usize = 64;
        let mut counts = [0usize; WIDEST + 1];
        for row in self.samples.values.chunks(self.samples.size.width as usize) {
            let mut fringe = 0;
            let mut was_wall = false;
            for sample in row {
                let is_wall = sample.has_ink(Percent::HALF);
                if is_wall && !was_wall && fringe <= WIDEST {
                    counts[fringe] += 1;
                }
                fringe = if !is_wall && sample.has_ink(Percent::FRINGE) { fringe + 1 } else { 0 };
                was_wall = is_wall;
            }
        }
        // A row that runs along the edge of a wall has a long fringe, so the longest are left out.
        percentile(&counts, 75) as i32
    }
}

/// The number of unpainted pixels at each level of ink.
pub struct Histogram([usize; 256]);

impl Histogram {
    pub fn of(samples: impl Iterator<Item = Sample>) -> Self {
        let mut counts = [0; 256];
        samples.filter(|it| it.paint.is_none()).for_each(|it| counts[usize::from(it.level.0)] += 1);
        Self(counts)
    }

    pub fn count_from(&self, least: Percent) -> usize {
        self.0[usize::from(least.0)..].iter().sum()
    }

    pub fn percentile(&self, percent: usize) -> usize {
        percentile(&self.0, percent)
    }
}

/// The value that this percentage of the counted things do not exceed. `counts` has a place for
/// each value.
fn percentile(counts: &[usize], percent: usize) -> usize {
    let total: usize = counts.iter().sum();
    let mut passed = 0;
    for (value, count) in counts.iter().enumerate() {
        passed += count;
        if 100 * passed >= percent * total {
            return value;
        }
    }
    0
}
