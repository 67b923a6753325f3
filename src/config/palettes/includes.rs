//! Gathers the entries of a file and of all the files that it includes.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::formats::PaletteFormat;
use super::{KeyValue, Problem, SourceFile};
use crate::config::folders;
use crate::formats::{Stamp, read_text};

const MOST_FILES: usize = 100;

/// Where the entries of an included file go among the entries of the file that includes it. A later
/// entry overrides an earlier entry.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub enum IncludeOrder {
    First,
    InPlace,
    Last,
}

/// The files that an entry names. The error says why they cannot be found. An entry with a pattern
/// adds a stamp, so that a new match is noticed.
pub type Files = fn(&KeyValue, &mut Vec<Stamp>) -> Result<Vec<PathBuf>, String>;

#[derive(Default)]
pub struct Gathered {
    pub entries: Vec<KeyValue>,
    /// The number of entries that name other files.
    pub includes: usize,
    pub problem: Option<Problem>,
    pub missing_file: Option<Problem>,
}

pub fn gather(
    format: &'static PaletteFormat,
    source: &Rc<SourceFile>,
    stamps: &mut Vec<Stamp>,
) -> Gathered {
    let mut gatherer =
        Gatherer { format, stamps, visited: HashSet::new(), gathered: Gathered::default() };
    gatherer.visited.extend(source.path.canonicalize());
    gatherer.read(source);
    gatherer.follow_replacements(&source.path);
    gatherer.gathered
}

struct Gatherer<'a> {
    format: &'static PaletteFormat,
    stamps: &'a mut Vec<Stamp>,
    visited: HashSet<PathBuf>,
    gathered: Gathered,
}

impl Gatherer<'_> {
    fn read(&mut self, source: &Rc<SourceFile>) {
        let (mut entries, problem) = self.format.syntax.parse(source);
        self.note(problem);
        let format = self.format;
        entries.sort_by_key(|entry| {
            format.include(&entry.key).map_or(IncludeOrder::InPlace, |it| it.0)
        });
        for entry in entries {
            let Some((_, files)) = format.include(&entry.key) else {
                self.gathered.entries.push(entry);
                continue;
            };
            self.gathered.includes += 1;
            let files = files(&entry, self.stamps).unwrap_or_else(|cause| {
                self.gathered.missing_file.get_or_insert(entry.problem(cause));
                Vec::new()
            });
            for file in files {
                // For ghostty, a `?` before the name makes the file optional.
                if !file.exists() && !entry.value.starts_with('?') {
                    let cause = format!("there is no file {file:?}; correct its name");
                    self.gathered.missing_file.get_or_insert(entry.problem(cause));
                }
                self.include(&file);
            }
        }
    }

    /// Reads an included file. As in the terminals, a file that is missing or has already been read
    /// is skipped.
    fn include(&mut self, path: &Path) {
        if self.visited.len() > MOST_FILES {
            let cause = format!("more than {MOST_FILES} files are included; include fewer");
            return self.note(Some(Problem { path: path.into(), line: None, cause }));
        }
        if self.visited.insert(path.canonicalize().unwrap_or(path.into())) {
            self.stamps.push(Stamp::of(path));
            if let Ok(text) = read_text(path) {
                self.read(&Rc::new(SourceFile { path: path.into(), text }));
            }
        }
    }

    /// kitty takes all its colours from an automatic theme beside its main file, if there is one.
    fn follow_replacements(&mut self, path: &Path) {
        let Some((main_file, replacements)) = self.format.replaced_by else { return };
        if !path.ends_with(main_file) {
            return;
        }
        for name in replacements {
            let replacement = path.with_file_name(name);
            self.stamps.push(Stamp::of(&replacement));
            if replacement.is_file() {
                self.gathered = Gathered { includes: 1, ..Gathered::default() };
                self.visited.clear();
                return self.include(&replacement);
            }
        }
    }

    fn note(&mut self, problem: Option<Problem>) {
        self.gathered.problem = self.gathered.problem.take().or(problem);
    }
}

/// The one file that an entry names.
pub fn named_file(entry: &KeyValue, _: &mut Vec<Stamp>) -> Result<Vec<PathBuf>, String> {
    let name = entry.value.trim_start_matches('?').trim_matches('"');
    Ok(vec![resolved(&entry.source.path, name)])
}

/// The files that match the pattern of kitty's `globinclude`, in the order of their names.
pub fn matching_files(entry: &KeyValue, stamps: &mut Vec<Stamp>) -> Result<Vec<PathBuf>, String> {
    let escaped_file = glob::Pattern::escape(&entry.source.path.to_string_lossy());
    let pattern = resolved(Path::new(&escaped_file), &entry.value);
    stamps.push(Stamp::of_pattern(&pattern));
    let matches = glob::glob(&pattern.to_string_lossy());
    let matches = matches.map_err(|error| format!("{}; correct the pattern", error.msg))?;
    Ok(matches.flatten().take(MOST_FILES + 1).collect())
}

/// The file that ghostty's `theme` names. If the value is `light:one,dark:other`, the dark theme is
/// used.
pub fn ghostty_theme(entry: &KeyValue, _: &mut Vec<Stamp>) -> Result<Vec<PathBuf>, String> {
    let value = entry.value.trim_matches('"');
    let dark = value.split(',').find_map(|part| part.trim().strip_prefix("dark:"));
    let name = dark.unwrap_or(value).trim();
    if name.is_empty() {
        return Ok(Vec::new());
    }
    let file = &entry.source.path;
    let mut roots = Vec::from_iter(file.parent().map(PathBuf::from));
    roots.extend(folders::config().map(|config| config.join("ghostty")));
    roots.extend(std::env::var_os("GHOSTTY_RESOURCES_DIR").map(PathBuf::from));
    let shared =
        std::env::var("XDG_DATA_DIRS").unwrap_or_default() + ":/usr/local/share:/usr/share";
    roots.extend(shared.split(':').map(|directory| Path::new(directory).join("ghostty")));
    let places = roots.iter().map(|root| root.join("themes").join(name));
    match places.chain([folders::named_in(file, name)]).find(|place| place.is_file()) {
        Some(theme) => Ok(vec![theme]),
        None => Err(format!("ghostty's theme {name:?} is not installed; give -theme its file")),
    }
}

/// The path that is written in a file. kitty lets it start with an environment variable.
fn resolved(file: &Path, name: &str) -> PathBuf {
    if let Some((variable, rest)) = name.strip_prefix('$').and_then(|rest| rest.split_once('/'))
        && let Some(directory) = std::env::var_os(variable.trim_matches(['{', '}']))
    {
        return Path::new(&directory).join(rest);
    }
    folders::named_in(file, name)
}
