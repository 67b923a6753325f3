//! X resources, from each of the places where they are kept.

mod expression;
mod preprocessor;

use std::path::{Path, PathBuf};

use x11rb::resource_manager::Database;

use super::folders;
use crate::formats::{Stamp, read_text};
use crate::report::{reason, warn};

pub const CLASS: &str = "Maze";

/// Desktop themes set these resources for every program, as in `*background`. An empty entry under
/// our class overrides such a wildcard, and any entry that names this program overrides the empty
/// entry.
const WILDCARD_OVERRIDES: &str = "Maze*background:\nMaze*foreground:\nMaze*font:\n\
    Maze*reverseVideo:\nMaze*theme:\nMaze*style:\nMaze*shape:\nMaze*text:\nMaze*mask:\n";

/// The names and classes under which terminals look for their colours.
const TERMINALS: [(&str, &str); 5] = [
    ("urxvt", "URxvt"),
    ("xterm.vt100", "XTerm.VT100"),
    ("uxterm.vt100", "UXTerm.VT100"),
    ("rxvt", "Rxvt"),
    ("st", "St"),
];

/// A program name that no entry uses, so that only wildcards and classes match it.
const UNUSED_NAME: &str = "maze-nobody";

/// The resources that a display server holds. Both fields are empty if it holds none.
#[derive(Default)]
pub struct ServerResources {
    /// The text of the RESOURCE_MANAGER property.
    pub global: String,
    /// The text of the SCREEN_RESOURCES property.
    pub screen: String,
}

/// Layers of resources, from the lowest priority to the highest. Within a layer the most specific
/// entry wins, as in Xlib. Between layers, the higher layer wins.
#[derive(Default)]
pub struct Resources(Vec<Database>);

impl Resources {
    /// Reads the server's resources (or the user's resource file if the server has none), then the
    /// screen's resources, and then the file in XENVIRONMENT.
    pub fn of_desktop(server: &ServerResources, stamps: &mut Vec<Stamp>) -> Self {
        let in_home = |name: &str| Some(folders::home()?.join(name)).filter(|path| path.exists());
        let mut resources = Self::default();
        if !server.global.is_empty() {
            resources.push(&server.global);
        } else if let Some(path) = in_home(".Xresources").or_else(|| in_home(".Xdefaults")) {
            resources.push_file(&path, stamps);
        }
        resources.push(&server.screen);

        let named = std::env::var_os("XENVIRONMENT").filter(|path| !path.is_empty());
        let host = rustix::system::uname().nodename().to_string_lossy().into_owned();
        let of_host = || in_home(&format!(".Xdefaults-{host}"));
        if let Some(path) = named.map(PathBuf::from).or_else(of_host) {
            resources.push_file(&path, stamps);
        }
        resources
    }

    /// Parses `text`, which has been read from the file at `path`.
    pub fn of_text(path: &Path, text: &str, stamps: &mut Vec<Stamp>) -> Self {
        Self(vec![parse(&preprocessor::expand_file(path, text, stamps))])
    }

    /// The value that a terminal would find for one of its resources.
    pub fn of_terminal(&self, resource: &str) -> Option<&str> {
        self.lookup(&TERMINALS, UNUSED_NAME, resource)
    }

    /// Adds the lines of `-xrm` on top.
    pub fn with_lines(mut self, lines: &[String]) -> Self {
        self.push(&lines.join("\n"));
        self
    }

    fn push_file(&mut self, path: &Path, stamps: &mut Vec<Stamp>) {
        stamps.push(Stamp::of(path));
        match read_text(path).map(|text| preprocessor::expand_file(path, &text, stamps)) {
            Ok(text) => self.0.push(parse(&format!("{WILDCARD_OVERRIDES}{text}"))),
            Err(cause) => warn(format_args!(
                "cannot read the resource file {path:?}: {} (for now, the file is ignored)",
                reason(&cause)
            )),
        }
    }

    fn push(&mut self, text: &str) {
        if !text.is_empty() {
            self.0.push(parse(&format!("{WILDCARD_OVERRIDES}{}", preprocessor::expand(text))));
        }
    }

    /// The value of one of this program's resources. An entry may use any of the names in
    /// `programs`, and an earlier name has priority.
    pub fn get(&self, programs: &[&str], resource: &str) -> Option<&str> {
        self.lookup(&Vec::from_iter(programs.iter().map(|&name| (name, CLASS))), CLASS, resource)
    }

    /// The desktop's HiDPI factor, as it tells font libraries.
    pub fn density(&self) -> f32 {
        let dpi = self.lookup(&[], "Xft", "dpi").and_then(|dpi| dpi.parse::<f32>().ok());
        dpi.filter(|dpi| dpi.is_finite()).map_or(1.0, |dpi| (dpi / 96.0).clamp(1.0, 8.0))
    }

    /// Looks up a resource. `programs` are names with their classes, from the highest priority to
    /// the lowest. An entry for any of them overrides an entry for `common_class` or for every
    /// program.
    fn lookup(
        &self,
        programs: &[(&str, &str)],
        common_class: &str,
        resource: &str,
    ) -> Option<&str> {
        let (initial, rest) = resource.split_at(1);
        let resource_class = format!("{}{rest}", initial.to_uppercase());
        for layer in self.0.iter().rev() {
            let get = |name: &str, class: &str| {
                layer.get_bytes(&format!("{name}.{resource}"), &format!("{class}.{resource_class}"))
            };
            let common = get(UNUSED_NAME, common_class);
            // The database does not say which entry matched, but each entry has its own address.
            let is_specific = |value: &&[u8]| common.is_none_or(|it| !std::ptr::eq(it, *value));
            let specific =
                programs.iter().filter_map(|(name, class)| get(name, class)).find(is_specific);
            let value = str::from_utf8(specific.or(common).unwrap_or_default()).unwrap_or_default();
            if !value.trim().is_empty() {
                return Some(value.trim());
            }
        }
        None
    }
}

fn parse(text: &str) -> Database {
    let mut entries = String::new();
    for line in text.replace("\\\n", "").lines() {
        // Unlike Xlib, x11rb's parser allows no tab around a key, so keys are trimmed. The parser
        // would also follow an `#include`, so such lines are dropped.
        if let Some((key, value)) = line.split_once(':')
            && !key.contains('#')
        {
            entries += &format!("{}:{value}\n", key.trim());
        }
    }
    Database::new_from_data(entries.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(text: &str) -> Option<String> {
        Resources(vec![parse(text)]).get(&["maze-rs", "maze"], "gridSize").map(String::from)
    }

    #[test]
    fn the_more_specific_entry_wins_wherever_it_stands() {
        let keys = "*GridSize *.gridSize ?.gridSize Maze*gridSize maze*GridSize maze*gridSize \
                    maze.gridSize maze-rs*gridSize";
        let keys = Vec::from_iter(keys.split(' '));
        for pair in keys.windows(2) {
            assert_eq!(value(&format!("{}: 2\n{}: 1", pair[1], pair[0])).unwrap(), "2", "{pair:?}");
        }
    }

    #[test]
    fn entries_for_other_programs_do_not_match() {
        for key in ["gridSize", "xterm*gridSize", "maze.a.gridSize", "!maze.gridSize", "maze*"] {
            assert_eq!(value(&format!("{key}: 1")), None, "{key}");
        }
    }

    #[test]
    fn blanks_escapes_and_continuations_read_as_in_xlib() {
        assert_eq!(value(" \tmaze.gridSize \t:\t a\\\nb\\040c\\\\ ").unwrap(), "ab c\\");
    }
}
