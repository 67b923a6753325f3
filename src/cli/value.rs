//! Parses an option's value. Each error is a description of what would have been accepted.

use std::ffi::OsStr;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::time::Duration;

use crate::catalog::{Choice, Entry};
use crate::config::{ClockFormat, ThemeSource, VisualChoice, WindowGeometry, folders};
use crate::formats::{Spot, may_exist};
use crate::maze::generate::CLASSIC;
use crate::maze::mask::check_text;
use crate::maze::{Difficulty, Dimensions, Figure, Generator, Solver};
use crate::number::integer;
use crate::paint::{Rgb, Theme, ViewAngles, Wipe};

pub type Parsed<T> = Result<T, String>;

/// The byte between the paths of an array. No path can contain it.
pub const PATH_SEPARATOR: u8 = 0;

/// The longest time that is accepted. It is about 31 years, so sums of delays cannot overflow.
const LONGEST_MICROSECONDS: u64 = 1_000_000_000_000_000;

/// The units of time, each with its length in seconds. `ms` and `us` must come before `s`, because
/// the first suffix that matches is used.
const UNITS: [(&str, f64); 7] = [
    ("us", 1e-6),
    ("µs", 1e-6),
    ("ms", 1e-3),
    ("s", 1.0),
    ("min", 60.0),
    ("m", 60.0),
    ("h", 3600.0),
];
const TIMES: &str = "a time such as 2s, 500ms, 1.5m or 250us";

#[derive(Clone, Copy)]
pub struct Value<'a>(pub &'a OsStr);

impl<'a> Value<'a> {
    pub fn word(self) -> &'a str {
        self.0.to_str().unwrap_or_default().trim()
    }

    pub fn text(self) -> String {
        self.0.to_string_lossy().into_owned()
    }

    pub fn path(self) -> Parsed<Option<PathBuf>> {
        if self.0.is_empty() {
            Err("a file name".into())
        } else {
            Ok(Some(folders::expanded(self.0.as_ref())))
        }
    }

    /// One path, or the paths of an array in the settings file.
    pub fn paths(self) -> Parsed<Vec<PathBuf>> {
        let paths = self.0.as_bytes().split(|&byte| byte == PATH_SEPARATOR);
        paths.filter_map(|path| Value(OsStr::from_bytes(path)).path().transpose()).collect()
    }

    /// Names and files, with commas between them. A file's own name may have a comma in it.
    pub fn masks(self) -> Parsed<Vec<PathBuf>> {
        if self.word().eq_ignore_ascii_case("any") {
            return Ok(Figure::names().into_iter().map(PathBuf::from).collect());
        }
        let whole = folders::expanded(self.0.as_ref());
        if !self.word().contains(',') || may_exist(&whole) {
            return self.path().map(Vec::from_iter);
        }
        let words = self.word().split(',').map(|word| Value(word.trim().as_ref()).path());
        words.filter_map(Result::transpose).collect()
    }

    /// One level, or the levels from the first of a list to its last.
    pub fn difficulty(self) -> Parsed<Difficulty> {
        let accepted = || {
            let names = Difficulty::NAMED.map(|(name, _)| name).join(", ");
            format!(
                "one of {names}, or a range from the easier level to the harder, as in easy,medium"
            )
        };
        let mut levels =
            self.word().split(',').map(|word| Value(word.as_ref()).one_of(&Difficulty::NAMED).ok());
        let first = levels.next().flatten();
        levels.fold(first, |range, level| range?.up_to(level?)).ok_or_else(accepted)
    }

    pub fn on(self) -> Parsed<bool> {
        match self.word().to_ascii_lowercase().as_str() {
            "true" | "on" | "yes" | "1" => Ok(true),
            "false" | "off" | "no" | "0" => Ok(false),
            _ => Err("true or false".into()),
        }
    }

    fn integer<T: TryFrom<i128>>(self) -> Option<T> {
        integer(self.word())?.try_into().ok()
    }

    pub fn within<T: TryFrom<i128> + PartialOrd + Display>(
        self,
        range: RangeInclusive<T>,
    ) -> Parsed<T> {
        let number = self.integer().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("a whole number from {} to {}", range.start(), range.end()))
    }

    /// A percentage above zero, with or without its sign.
    pub fn percent(self) -> Parsed<u8> {
        let number = self.word().trim_end().trim_end_matches('%');
        Value(number.as_ref()).within(1..=100)
    }

    pub fn grid_size(self) -> Parsed<Option<i32>> {
        let accepted = "a whole number of pixels up to 2147483647, or 0 for a random size";
        let pixels: i32 = self.integer().ok_or(accepted)?;
        Ok((pixels >= 2).then_some(pixels))
    }

    /// Parses a time that has a unit, such as `500ms`.
    fn with_unit(self) -> Option<Duration> {
        let word = self.word().to_lowercase();
        let (number, seconds) =
            UNITS.iter().find_map(|&(unit, seconds)| Some((word.strip_suffix(unit)?, seconds)))?;
        let micros = Value(number.as_ref()).decimal()? * seconds * 1e6;
        let is_sane = (0.0..=LONGEST_MICROSECONDS as f64).contains(&micros);
        is_sane.then(|| Duration::from_nanos((micros * 1e3).round() as u64))
    }

    /// Parses a number with a decimal point or comma. A settings dialog writes the decimal mark of
    /// its user's locale.
    fn decimal(self) -> Option<f64> {
        self.word().replace(',', ".").parse().ok()
    }

    /// A time, which is in microseconds if it has no unit.
    pub fn microseconds(self) -> Parsed<Duration> {
        let count = self.integer().filter(|&count| count <= LONGEST_MICROSECONDS);
        count.map(Duration::from_micros).or(self.with_unit()).ok_or_else(|| {
            format!("{TIMES}, or a whole number of microseconds from 0 to {LONGEST_MICROSECONDS}")
        })
    }

    /// A time like [`Self::microseconds`] that refuses a small bare number, which surely means
    /// seconds or minutes.
    pub fn long_time(self) -> Parsed<Duration> {
        match self.integer::<u32>() {
            Some(count @ 1..1000) => Err(format!("a unit, as in {count}s for {count} seconds")),
            _ => self.microseconds(),
        }
    }

    /// A time, which is in seconds if it has no unit.
    pub fn seconds(self) -> Parsed<Duration> {
        let seconds = self.decimal().or(self.integer::<u32>().map(f64::from));
        let length = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let accepted = || format!("{TIMES}, or a number of seconds from 0 to 1e19");
        length.or(self.with_unit()).ok_or_else(accepted)
    }

    pub fn clock_format(self) -> Parsed<ClockFormat> {
        let format = ClockFormat(self.text());
        let sample = format.spell(Duration::from_secs(1 << 30));
        let sample = sample.map_err(|cause| format!("strftime codes such as %H:%M ({cause})"))?;
        check_text(&sample).map(|()| format)
    }

    pub fn race(self) -> Parsed<Choice<Solver>> {
        let accepted = |names| format!("two to six solvers: {names}");
        let solvers: Choice<Solver> = self.choice().map_err(accepted)?;
        let is_a_race = (2..=6).contains(&solvers.entries().len());
        is_a_race.then_some(solvers).ok_or_else(|| accepted(Solver::names().join(", ")))
    }

    pub fn color(self) -> Parsed<Rgb> {
        Ok(Rgb::parse(self.word())
            .ok_or("an X colour name, # with 3, 6, 9 or 12 hex digits, rgb:R/G/B or rgbi:R/G/B")?)
    }

    pub fn colors(self) -> Parsed<Option<Vec<Rgb>>> {
        let colors = self.word().split(',').map(|word| Value(word.as_ref()).color());
        let colors: Parsed<_> = colors.collect();
        colors
            .map(Some)
            .map_err(|color| format!("colours with commas between them, where each is {color}"))
    }

    /// Names, `terminal` and files, with commas between them. A built-in name is never a file's.
    pub fn themes(self) -> Parsed<Vec<ThemeSource>> {
        let source = |word: &OsStr| match Value(word).choice() {
            Ok(themes) => Ok(ThemeSource::Named(themes)),
            Err(_) if word.eq_ignore_ascii_case("terminal") => Ok(ThemeSource::Terminal),
            Err(_) if word.to_string_lossy().contains(['/', '.']) || may_exist(word.as_ref()) => {
                Ok(ThemeSource::File(folders::expanded(word.as_ref())))
            }
            Err(names) => Err(format!("terminal, the path of a colour scheme file, or {names}")),
        };
        if !self.word().contains(',') {
            return Ok(vec![source(self.0)?]);
        }
        let words = || self.word().split(',').map(|word| OsStr::new(word.trim()));
        let list: Parsed<Vec<_>> = words().map(source).collect();
        // A file's name may have a comma in it.
        let whole = folders::expanded(self.0.as_ref());
        match list {
            Ok(list) if words().all(|word| Value(word).is_built_in()) => Ok(list),
            Ok(list) => Ok(vec![ThemeSource::FileOrList(whole, list)]),
            Err(_) if may_exist(&whole) => Ok(vec![ThemeSource::File(whole)]),
            Err(accepted) => Err(accepted),
        }
    }

    /// Whether the word names a theme or a mask that comes with the program.
    pub fn is_built_in(self) -> bool {
        let word = self.word();
        self.choice::<Theme>().is_ok() || word == "terminal" || Figure::named(word).is_some()
    }

    pub fn geometry(self) -> Parsed<WindowGeometry> {
        let accepted =
            "WIDTHxHEIGHT+X+Y or a part of it, such as 800x600, with sides from 1 to 32767";
        Ok(WindowGeometry::parse(self.word()).ok_or(accepted)?)
    }

    pub fn visual(self) -> Parsed<VisualChoice> {
        let visual = VisualChoice::named(self.word()).or(self.integer().map(VisualChoice::Id));
        Ok(visual.ok_or("default, best, color, gray, mono, a class such as TrueColor, or an id")?)
    }

    /// Parses a window's id. In X, the id 0 means no window, so it gives `None`.
    pub fn window_id(self) -> Parsed<Option<u32>> {
        let accepted = "a window's id in decimal, or in hex as 0x1e00007, up to 0xffffffff";
        Ok(Some(self.integer().ok_or(accepted)?).filter(|&id| id != 0))
    }

    pub fn dimensions(self) -> Parsed<Dimensions> {
        let side = |text: &str| text.parse().ok().filter(|&side| side > 0);
        let sides = self.word().split_once(['x', 'X']);
        let sides = sides.and_then(|(cols, rows)| Some(Dimensions::new(side(cols)?, side(rows)?)));
        let size = sides.filter(|size| size.cells() <= Dimensions::MAX_CELLS);
        Ok(size.ok_or("COLSxROWS, such as 7x7, with 1 to 67,108,864 cells (8192x8192)")?)
    }

    pub fn one_of<T: Copy>(self, named: &[(&str, T)]) -> Parsed<T> {
        let found = named.iter().find(|(name, _)| name.eq_ignore_ascii_case(self.word()));
        let names = || Vec::from_iter(named.iter().map(|&(name, _)| name)).join(", ");
        found.map(|&(_, value)| value).ok_or_else(|| format!("one of {}", names()))
    }

    /// Parses text, and checks that the built-in font can draw it.
    pub fn lettering(self) -> Parsed<String> {
        let text = self.0.to_str().ok_or("text in UTF-8")?;
        check_text(text).map(|()| text.into())
    }

    /// Parses one character. A number such as `1.0` stands for its digit, as it does in a maze
    /// file.
    pub fn tile(self) -> Parsed<char> {
        let text = self.0.to_str().unwrap_or_default();
        let letter = text.strip_suffix(".0").unwrap_or(text).parse();
        Ok(letter.map_err(|_| "one character")?)
    }

    pub fn spot(self) -> Parsed<Option<Spot>> {
        let number = |text: &str| text.trim().parse().ok();
        let place = self.word().split_once(',').and_then(|(col, row)| number(col).zip(number(row)));
        let spot = place.map(Spot::At).or(self.word().parse().ok().map(Spot::Letter));
        Ok(Some(spot.ok_or("COL,ROW, counted from 0,0 at the top left, or one character")?))
    }

    pub fn view(self) -> Parsed<Option<ViewAngles>> {
        let (tilt, turn) = self.word().split_once(',').unwrap_or((self.word(), "0"));
        let degrees = |text: &str, range: RangeInclusive<f32>| {
            text.trim().parse().ok().filter(|degrees| range.contains(degrees))
        };
        let angles =
            degrees(tilt, 0.0..=ViewAngles::STEEPEST_TILT).zip(degrees(turn, -360.0..=360.0));
        let accepted =
            "TILT,TURN in degrees, such as 40,15: TILT from 0 to 55, TURN from -360 to 360";
        let (tilt, turn) = angles.ok_or(accepted)?;
        Ok(Some(ViewAngles { tilt, turn }))
    }

    /// Names with commas between them. `numbered` gives the names that a number stands for.
    fn list<T: Entry>(
        self,
        numbered: impl Fn(i128) -> Option<Vec<&'static str>>,
    ) -> Parsed<Choice<T>> {
        let entries = |word: &str| match T::named(word) {
            Some(entry) => Some(vec![entry]),
            None if word.eq_ignore_ascii_case("any") => Some(Choice::any().entries().to_vec()),
            None => Some(Choice::named(&numbered(integer(word)?)?).entries().to_vec()),
        };
        let entries: Option<Vec<_>> = self.word().split(',').map(str::trim).map(entries).collect();
        let accepted = || format!("{}, a list of these with commas, or any", T::names().join(", "));
        Ok(Choice::of(entries.ok_or_else(accepted)?.into_iter().flatten()))
    }

    pub fn choice<T: Entry>(self) -> Parsed<Choice<T>> {
        self.list(|_| None)
    }

    pub fn generators(self) -> Parsed<Choice<Generator>> {
        let classic = &CLASSIC[..];
        let numbered = |number| match usize::try_from(number) {
            Ok(place) => classic.get(place).map(|&name| vec![name]),
            Err(_) => (number == -1).then(|| classic.to_vec()),
        };
        self.list(numbered).map_err(|names| format!("-1, 0, 1, 2, {names}"))
    }

    /// Parses a choice of wipes. The original hack has more wipes than this program, so numbers
    /// wrap around, and every number of the original works.
    pub fn wipes(self) -> Parsed<Option<Choice<Wipe>>> {
        let all = Wipe::names();
        let numbered = |number: i128| match usize::try_from(number) {
            Ok(place) => Some(vec![all[place % all.len()]]),
            Err(_) => Some(all.clone()),
        };
        let accepted = |names| format!("none, random, a number, {names}");
        match self.word().to_ascii_lowercase().as_str() {
            "none" => Ok(None),
            "random" => Ok(Some(Choice::any())),
            _ => self.list(numbered).map(Some).map_err(accepted),
        }
    }
}
