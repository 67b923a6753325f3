//! The colours in a file of kitty's, alacritty's, foot's, ghostty's or pywal's.
//!
//! Each kind comes down to keys and values, and no two give one key different meanings.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::folders;
use crate::formats::{Stamp, read_text};
use crate::paint::{Rgb, TerminalColors};

/// It bounds the work that includes can cause, even those that go round.
const MOST_FILES: usize = 32;

/// No key that matters is longer or lies deeper.
const LONGEST_NAME: usize = 32;
const DEEPEST: usize = 4;

const HUES: [&str; 8] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

/// Where each kind keeps the background, the foreground and the numbered colours.
const SECTIONS: [&str; 6] = ["colors.primary.", "colors.", "colors-dark.", "special.", "main.", ""];

/// Nested keys are joined with dots.
type Pair = (String, String);

/// In the order in which they are looked at.
pub fn usual_places() -> Vec<PathBuf> {
    let in_config = [
        "kitty/kitty.conf",
        "alacritty/alacritty.toml",
        "alacritty/alacritty.yml",
        "alacritty.toml",
        "foot/foot.ini",
        "ghostty/config.ghostty",
        "ghostty/config",
    ];
    let pywal = folders::cache().map(|cache| cache.join("wal/colors.json"));
    let terminals =
        folders::config().into_iter().flat_map(|it| in_config.map(|name| it.join(name)));
    let in_home = folders::home().map(|home| home.join(".alacritty.toml"));
    pywal.into_iter().chain(terminals).chain(in_home).collect()
}

/// `text` is that of the file at `path`.
pub fn colors_in(path: &Path, text: &str, stamps: &mut Vec<Stamp>) -> TerminalColors {
    let mut reader = Reader { colors: TerminalColors::default(), files_left: MOST_FILES, stamps };
    reader.read(path, text);
    reader.colors
}

struct Reader<'a> {
    colors: TerminalColors,
    files_left: usize,
    stamps: &'a mut Vec<Stamp>,
}

impl Reader<'_> {
    /// The terminal too goes on without one that is missing.
    fn include(&mut self, path: &Path) {
        let Some(left) = self.files_left.checked_sub(1) else { return };
        self.files_left = left;
        self.stamps.push(Stamp::of(path));
        if let Ok(text) = read_text(path) {
            self.read(path, &text);
        }
    }

    fn read(&mut self, path: &Path, text: &str) {
        let mut pairs = pairs(text);
        // A file's own colours beat what it imports, but ghostty reads its includes last.
        pairs.sort_by_key(|(key, _)| match key.as_str() {
            "import" | "general.import" | "theme" => 0,
            "config-file" => 2,
            _ => 1,
        });
        for (key, value) in pairs {
            match key.as_str() {
                "include" | "main.include" | "import" | "general.import" | "config-file" => {
                    // YAML may have a list on one line.
                    let list = value.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
                    for name in list.map_or(vec![&*value], |list| list.split(',').collect()) {
                        self.include(&included(path, name.trim_matches(['?', '"', '\'', ' '])));
                    }
                }
                "globinclude" => {
                    matching(&included(path, &value)).iter().for_each(|it| self.include(it))
                }
                "theme" => ghostty_theme(path, &value).iter().for_each(|file| self.include(file)),
                _ => self.note(&key, &value),
            }
        }
    }

    fn note(&mut self, key: &str, value: &str) {
        let name = SECTIONS.iter().find_map(|section| key.strip_prefix(section)).unwrap_or(key);
        let (slot, value) = match (name, value.split_once('=')) {
            ("background", _) => (Some(&mut self.colors.background), value),
            ("foreground", _) => (Some(&mut self.colors.foreground), value),
            ("palette", Some((number, value))) => (
                number.trim().parse().ok().and_then(|it: usize| self.colors.numbered.get_mut(it)),
                value,
            ),
            _ => (number_of(name).and_then(|it| self.colors.numbered.get_mut(it)), value),
        };
        if let Some((slot, color)) = slot.zip(color(value.trim())) {
            *slot = Some(color);
        }
    }
}

/// kitty lets a name start with a variable.
fn included(file: &Path, name: &str) -> PathBuf {
    let expanded = name.strip_prefix('$').and_then(|rest| {
        let (variable, rest) = rest.split_once('/')?;
        Some(Path::new(&std::env::var_os(variable.trim_matches(['{', '}']))?).join(rest))
    });
    expanded.unwrap_or_else(|| folders::named_in(file, name))
}

/// The files of a folder that a name with a `*` in it stands for, in order.
fn matching(pattern: &Path) -> Vec<PathBuf> {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let wanted = name(pattern);
    let Some((start, end)) = wanted.split_once('*') else { return vec![pattern.into()] };
    let entries = pattern.with_file_name(".").read_dir().into_iter().flatten().flatten();
    let mut files = Vec::from_iter(entries.map(|entry| entry.path()));
    files.retain(|file| name(file).starts_with(start) && name(file).ends_with(end));
    files.sort();
    files
}

fn number_of(name: &str) -> Option<usize> {
    let groups = [("color", 0), ("regular", 0), ("normal.", 0), ("bright.", 8), ("bright", 8)];
    let (rest, first) =
        groups.iter().find_map(|&(group, first)| Some((name.strip_prefix(group)?, first)))?;
    let number = rest.parse::<u8>().ok().map(usize::from);
    Some(first + number.or(HUES.iter().position(|&hue| hue == rest))?)
}

fn color(text: &str) -> Option<Rgb> {
    Rgb::parse(text).or_else(|| Rgb::parse(&format!("#{}", text.trim_start_matches("0x"))))
}

/// Of `light:one,dark:other`, the dark one.
fn ghostty_theme(file: &Path, value: &str) -> Option<PathBuf> {
    let dark = value.split(',').find_map(|part| part.trim().strip_prefix("dark:"));
    let name = dark.unwrap_or(value).trim();
    let own = folders::config().map(|config| config.join("ghostty"));
    let named = std::env::var_os("GHOSTTY_RESOURCES_DIR").map(PathBuf::from);
    let shared = ["/usr/share/ghostty", "/usr/local/share/ghostty"].map(PathBuf::from);
    let roots = file.parent().map(PathBuf::from).into_iter().chain(own).chain(named).chain(shared);
    let places = roots.map(|root| root.join("themes").join(name));
    places.chain([folders::named_in(file, name)]).find(|place| place.is_file())
}

fn pairs(text: &str) -> Vec<Pair> {
    match serde_json::from_str(text).ok().or_else(|| toml::from_str(text).ok()) {
        Some(tree) => flattened("", tree),
        None => pairs_of_lines(text),
    }
}

fn nested(outer: &str, key: &str) -> String {
    [outer, key].join(".").trim_matches('.').into()
}

fn flattened(key: &str, tree: Value) -> Vec<Pair> {
    match tree {
        Value::Object(fields) => {
            fields.into_iter().flat_map(|(name, it)| flattened(&nested(key, &name), it)).collect()
        }
        Value::Array(items) => items.into_iter().flat_map(|item| flattened(key, item)).collect(),
        Value::String(text) => vec![(key.into(), text)],
        other => vec![(key.into(), other.to_string())],
    }
}

/// `key value`, `key = value` under a `[section]`, or YAML's `key: value` under less indented keys.
fn pairs_of_lines(text: &str) -> Vec<Pair> {
    let mut pairs = Vec::new();
    let mut section = "";
    let mut outer: Vec<(usize, String)> = Vec::new();
    for whole in text.lines() {
        let line = whole.trim();
        if let Some(heading) = line.strip_prefix('[') {
            section = heading.split(']').next().filter(|it| it.len() < LONGEST_NAME).unwrap_or("?");
        }
        let Some(end) = line
            .find([' ', '\t', '=', ':'])
            .filter(|&end| end < LONGEST_NAME && !line.starts_with('#'))
        else {
            continue;
        };
        let (name, rest) = line.split_at(end);
        let indent = whole.len() - whole.trim_start().len() + usize::from(name == "-");
        outer.retain(|&(depth, _)| depth < indent);
        let key =
            nested(outer.last().map_or(section, |(_, key)| key), name.trim_start_matches('-'));
        let value = rest.trim_start().trim_start_matches(['=', ':']).trim_start();
        let value = value.split(" # ").next().unwrap_or(value).trim().trim_matches(['"', '\'']);
        if rest == ":" && outer.len() < DEEPEST {
            outer.push((indent, key));
        } else {
            pairs.push((key, value.into()));
        }
    }
    pairs
}
