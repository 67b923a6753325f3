//! Reads the colours in a terminal's file. A new format is one row in `formats.rs`.

mod colors;
mod formats;
mod includes;
mod syntax;
mod yaml;

use std::fmt;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use colors::Collected;
pub use colors::in_resources;
use formats::{FORMATS, PaletteFormat};
use syntax::Syntax;

use super::{Resources, folders};
use crate::formats::{Stamp, extension};
use crate::paint::TerminalColors;

/// A key with its value. The keys of nested tables and the indexes of lists are joined with dots.
struct KeyValue {
    key: String,
    value: String,
    source: Rc<SourceFile>,
}

struct SourceFile {
    path: PathBuf,
    text: String,
}

/// The reason why a file's colours cannot be read.
#[derive(Debug)]
pub struct Problem {
    path: PathBuf,
    line: Option<usize>,
    cause: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "cannot read the colours in {:?}", self.path)?;
        if let Some(line) = self.line {
            write!(f, ", line {line}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

impl std::error::Error for Problem {}

impl SourceFile {
    /// A problem on the line that has this key and value. Some parsers do not report a value's
    /// position, so this searches the text for the line.
    fn problem(&self, key: &str, value: &str, cause: String) -> Problem {
        let name = key.rsplit('.').next().unwrap_or(key);
        let line_with = |words: &[&str]| {
            self.text.lines().position(|line| {
                let is_comment = line.trim_start().starts_with(['#', '!', ';']);
                !is_comment && words.iter().all(|word| line.contains(word))
            })
        };
        let index = line_with(&[name, value])
            .or_else(|| line_with(&[value]))
            .or_else(|| line_with(&[name]));
        Problem { path: self.path.clone(), line: index.map(|index| index + 1), cause }
    }
}

impl KeyValue {
    fn problem(&self, cause: String) -> Problem {
        self.source.problem(&self.key, &self.value, cause)
    }
}

/// The files in which terminals keep their colours, in the order in which they are tried.
pub fn usual_places() -> Vec<PathBuf> {
    let mut places = Vec::from_iter(folders::cache().map(|cache| cache.join("wal/colors.json")));
    if let Some(config) = folders::config() {
        places.extend(FORMATS.iter().flat_map(|format| format.places).map(|it| config.join(it)));
    }
    places.extend(folders::home().map(|home| home.join(".alacritty.toml")));
    places
}

/// The colours of the file at `path`, whose text is `text`, or `None` if it sets no colours.
///
/// A theme file can have any name, so every format that the name allows reads the file, and the
/// format that finds the most colours is used.
pub fn read(
    path: &Path,
    text: String,
    stamps: &mut Vec<Stamp>,
) -> Result<Option<TerminalColors>, Problem> {
    if extension(path) == "lua" {
        let cause = "Lua is not supported; give -theme a colour scheme in TOML".into();
        return Err(Problem { path: path.into(), line: None, cause });
    }
    let source = Rc::new(SourceFile { path: path.into(), text });
    let known_syntax = Syntax::of(&source);
    let mut attempts = Vec::new();
    for format in &FORMATS {
        if known_syntax.is_none_or(|syntax| syntax == format.syntax) {
            attempts.push(collect(format, &source, stamps));
        }
    }
    // The preprocessor of X resources would complain of the comments in other files.
    if known_syntax.is_none() && attempts.iter().all(|attempt| attempt.known_keys == 0) {
        let resources = Resources::of_text(path, &source.text, stamps);
        attempts.push(Collected::of_resources(&resources, &source));
    }
    // `max_by_key` returns the last of equally good attempts, so the order is reversed.
    let best = attempts.into_iter().rev().max_by_key(|it| (it.known_keys, it.problem.is_none()));
    match best {
        Some(best) if best.known_keys > 0 => best.finish(path),
        Some(Collected { problem: Some(problem), .. }) if known_syntax.is_some() => Err(problem),
        _ => Ok(None),
    }
}

fn collect(
    format: &'static PaletteFormat,
    source: &Rc<SourceFile>,
    stamps: &mut Vec<Stamp>,
) -> Collected {
    let gathered = includes::gather(format, source, stamps);
    let mut collected = Collected::new(format.defaults);
    collected.known_keys = gathered.includes;
    collected.problem = gathered.problem;
    collected.missing_file = gathered.missing_file;
    (format.collect)(&gathered.entries, &mut collected);
    collected
}

/// The default colours of the terminal whose main configuration file has this name.
pub fn defaults_for(path: &Path) -> Option<TerminalColors> {
    let is_its_file = |place: &&str| {
        let name = Path::new(place).file_name();
        // The name `config` identifies ghostty's file only together with its directory.
        path.ends_with(place) || path.extension().is_some() && path.file_name() == name
    };
    let format = FORMATS.iter().find(|format| format.places.iter().any(is_its_file))?;
    Some(format.defaults?.under(TerminalColors::default()))
}
