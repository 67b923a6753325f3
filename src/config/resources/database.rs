//! The lines of one source of resources, and X's rules for which of them answers a question.
//!
//! Every question here has two levels, a program and its resource, so longer entries are dropped.

use std::cmp::Reverse;

struct Component {
    name: String,
    /// Whether a `*` stands before it.
    loose: bool,
}

struct Entry {
    program: Option<Component>,
    resource: Component,
    value: String,
}

pub struct Database(Vec<Entry>);

impl Database {
    pub fn parse(text: &str) -> Self {
        Self(text.replace("\\\n", "").lines().filter_map(Entry::parse).collect())
    }

    /// The names for each level come most specific first, with the class last. Of two equal
    /// entries the later wins.
    pub fn get(&self, programs: &[&str], resources: &[&str]) -> Option<&str> {
        let ranked = self.0.iter().filter_map(|entry| {
            let program = match &entry.program {
                Some(program) => Some(program.rank(programs)?),
                None if entry.resource.loose => None,
                None => return None,
            };
            Some(((program, entry.resource.rank(resources)?), entry.value.as_str()))
        });
        ranked.max_by_key(|&(rank, _)| rank).map(|(_, value)| value)
    }
}

impl Component {
    /// Higher for a better match: a name beats a class, which beats `?`; then `.` beats `*`.
    fn rank(&self, names: &[&str]) -> Option<(Reverse<usize>, bool)> {
        let place = names.iter().chain(&["?"]).position(|name| *name == self.name)?;
        Some((Reverse(place), !self.loose))
    }
}

impl Entry {
    fn parse(line: &str) -> Option<Self> {
        let line = Some(line.trim_start()).filter(|line| !line.starts_with(['!', '#']))?;
        let (key, value) = line.split_once(':')?;
        let mut components = Vec::new();
        let mut loose = false;
        for part in key.trim_end().split_inclusive(['.', '*']) {
            let name = part.trim_end_matches(['.', '*']);
            if !name.is_empty() {
                components.push(Component { name: name.into(), loose: std::mem::take(&mut loose) });
            }
            loose |= part.ends_with('*');
        }
        let resource = components.pop()?;
        let program = components.pop();
        components.is_empty().then(|| Self { program, resource, value: unescape(value) })
    }
}

/// Reads `\n`, three octal digits, and a backslash before a blank or another backslash.
fn unescape(value: &str) -> String {
    let mut bytes = Vec::new();
    let mut rest = value.as_bytes();
    while let [first, tail @ ..] = rest {
        let (byte, tail) = match rest {
            [b'\\', b'n', tail @ ..] => (b'\n', tail),
            [b'\\', byte @ (b'\\' | b' ' | b'\t'), tail @ ..] => (*byte, tail),
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', tail @ ..] => {
                ((a - b'0') << 6 | (b - b'0') << 3 | (c - b'0'), tail)
            }
            _ => (*first, tail),
        };
        bytes.push(byte);
        rest = tail;
    }
    String::from_utf8_lossy(bytes.trim_ascii()).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(text: &str) -> Option<String> {
        let names = ["maze-rs", "maze", "Maze"];
        Database::parse(text).get(&names, &["gridSize", "GridSize"]).map(String::from)
    }

    #[test]
    fn each_entry_beats_those_before_it_wherever_it_stands() {
        let keys = "*GridSize *.gridSize ?.gridSize Maze*gridSize maze*GridSize maze*gridSize \
                    maze.gridSize maze-rs*gridSize";
        let keys = Vec::from_iter(keys.split(' '));
        for pair in keys.windows(2) {
            assert_eq!(value(&format!("{}: 2\n{}: 1", pair[1], pair[0])).unwrap(), "2", "{pair:?}");
        }
    }

    #[test]
    fn entries_for_others_do_not_match() {
        for key in ["gridSize", "xterm*gridSize", "maze.a.gridSize", "!maze.gridSize", "maze*"] {
            assert_eq!(value(&format!("{key}: 1")), None, "{key}");
        }
    }

    #[test]
    fn blanks_escapes_and_continuations_read_as_in_xlib() {
        assert_eq!(value(" \tmaze.gridSize \t:\t a\\\nb\\040c\\\\ ").unwrap(), "ab c\\");
    }
}
