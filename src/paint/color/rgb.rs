//! Colours, and X's ways of writing them.

use std::fmt;

/// One line for each colour name that X servers know: the name in lower case without spaces, then
/// the colour. A built-in table gives the same pixels on every server, and without a server.
const NAMES: &str = include_str!("color_names.txt");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rgb(pub [u8; 3]);

/// Blue, green, red and a byte of 255: a colour as nearly every screen stores it.
pub type Pixel = [u8; 4];

impl Rgb {
    pub const BLACK: Self = Self::hex(0x000000);
    pub const WHITE: Self = Self::hex(0xFFFFFF);

    pub const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    #[inline]
    pub const fn pixel(self) -> Pixel {
        let [red, green, blue] = self.0;
        [blue, green, red, u8::MAX]
    }

    #[inline]
    pub const fn of([blue, green, red, _]: Pixel) -> Self {
        Self([red, green, blue])
    }

    /// Reads a colour name, `#` and hex digits, `rgb:` or `rgbi:`, as `XParseColor` does.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_ascii_lowercase();
        if let Some(digits) = text.strip_prefix('#') {
            let each = digits.len() / 3;
            // These digits are a channel's high bits: #f00 is #f00000.
            let channel = |part: usize| {
                let value = hex_digits(digits.get(part * each..(part + 1) * each)?)?;
                Some((value << (16 - 4 * each) >> 8) as u8)
            };
            let channels = [channel(0)?, channel(1)?, channel(2)?];
            (digits.len() % 3 == 0).then_some(Self(channels))
        } else if let Some(parts) = text.strip_prefix("rgb:") {
            Self::from_parts(parts, |part| {
                Some(((hex_digits(part)? * 0xFFFF / ((1 << (4 * part.len())) - 1)) >> 8) as u8)
            })
        } else if let Some(parts) = text.strip_prefix("rgbi:") {
            Self::from_parts(parts, |part| {
                let share = part.parse::<f32>().ok().filter(|share| (0.0..=1.0).contains(share))?;
                Some((share * 255.0).round() as u8)
            })
        } else {
            let wanted = text.replace(' ', "");
            Self::names().find(|(name, _)| *name == wanted).and_then(|(_, hex)| Self::parse(hex))
        }
    }

    fn names() -> impl Iterator<Item = (&'static str, &'static str)> {
        NAMES.lines().filter_map(|line| line.split_once(' '))
    }

    fn from_parts(parts: &str, channel: impl Fn(&str) -> Option<u8>) -> Option<Self> {
        parts.split('/').map(channel).collect::<Option<Vec<_>>>()?.try_into().ok().map(Self)
    }

    /// Whether two colours differ by at most one level in each channel, as rounding can cause.
    #[inline]
    pub fn is_like(self, other: Self) -> bool {
        self.0.into_iter().zip(other.0).all(|(own, other)| own.abs_diff(other) <= 1)
    }

    /// The colour `share` of the way to another.
    #[inline]
    pub fn mix(self, other: Self, share: f32) -> Self {
        let weight = (share * 1024.0) as i32;
        let [from, to] = [self, other].map(|color| color.0.map(i32::from));
        Self(std::array::from_fn(|c| (from[c] + (((to[c] - from[c]) * weight + 512) >> 10)) as u8))
    }

    /// The colour `share` of the way along evenly spaced stops.
    #[inline]
    pub fn along(stops: &[Self], share: f32) -> Self {
        let place = share.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
        let before = place as usize;
        stops[before].mix(*stops.get(before + 1).unwrap_or(&stops[before]), place - before as f32)
    }

    #[inline]
    pub fn levels(self) -> [f32; 3] {
        self.0.map(f32::from)
    }

    /// This colour moved toward `ground` or away from it, until their contrast is within the
    /// bounds. Contrast counts both the difference in luma and the greatest difference in any one
    /// channel.
    pub fn with_contrast(self, ground: Self, [least, most]: [f32; 2]) -> Self {
        let brighter = f32::from(self.luma().abs_diff(ground.luma()));
        let own = self.levels();
        let ground = ground.levels();
        let widest = (0..3).map(|c| (own[c] - ground[c]).abs()).fold(1.0, f32::max);
        let contrast = 0.6 * widest + 0.5 * brighter;
        let stretch = contrast.clamp(least, most) / contrast;
        Self([0, 1, 2].map(|c| (ground[c] + (own[c] - ground[c]) * stretch + 0.5) as u8))
    }

    /// Whether this colour is so light that things drawn on it must be dark.
    pub fn is_light(self) -> bool {
        self.luma() > 140
    }

    pub fn luma(self) -> u8 {
        let [red, green, blue] = self.0.map(u32::from);
        ((77 * red + 150 * green + 29 * blue + 128) >> 8) as u8
    }

    /// How unlike two colours look; only the order of the results has a meaning.
    pub fn distance(self, other: Self) -> u32 {
        let apart = |channel: usize| u32::from(self.0[channel].abs_diff(other.0[channel])).pow(2);
        3 * apart(0) + 4 * apart(1) + 2 * apart(2)
    }
}

fn hex_digits(text: &str) -> Option<u32> {
    let valid = (1..=4).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    if valid { u32::from_str_radix(text, 16).ok() } else { None }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parses_every_colour_syntax() {
        for (text, hex) in [
            ("Dark Slate Gray", 0x2F4F4F),
            ("#f80", 0xF08000),
            ("#8B5A00", 0x8B5A00),
            ("#123456789", 0x124578),
            ("#12345678abcd", 0x1256AB),
            ("rgb:f/80/1234", 0xFF8012),
            ("RGBI:1/0.5/0", 0xFF8000),
        ] {
            assert_eq!(Rgb::parse(text), Some(Rgb::hex(hex)), "{text}");
        }
    }

    #[test]
    fn rejects_invalid_colours() {
        let wrong = " # #ff #ffff #123456789abcdef #+1+1+1 #éé00 rgb:1/2 rgb:// rgbi:2/0/0 reddish";
        for text in wrong.split(' ') {
            assert_eq!(Rgb::parse(text), None, "{text}");
        }
    }
}
