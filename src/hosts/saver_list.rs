//! Edits the list of programs in `~/.xscreensaver`, and leaves every other byte unchanged.
//!
//! The list is one logical line: a backslash at the end of a line continues it, and the two
//! characters `\n` end an entry. The user's selection is stored as an index into the list, so our
//! entries go at the end.

use std::ops::Range;

const KEY: &[u8] = b"programs:";
const CONTINUED: &[u8] = b"\\\n";
const ENTRY_END: &[u8] = b"\\n";

fn find(text: &[u8], wanted: &[u8]) -> Option<usize> {
    text.windows(wanted.len()).position(|window| window == wanted)
}

fn without_line_end(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    line.strip_suffix(b"\r").unwrap_or(line)
}

/// The range of the list's value, up to the end of its last line. If there are two lists, the later
/// list counts.
fn list(text: &[u8]) -> Option<Range<usize>> {
    let mut found = None;
    let mut open = None;
    let mut start = 0;
    let mut continued = false;
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        let content = without_line_end(line);
        if !continued {
            // In the system's defaults the key has a star before it.
            let key = content.trim_ascii_start();
            let key = key.strip_prefix(b"*").unwrap_or(key);
            let is_list = key.get(..KEY.len()).is_some_and(|key| key.eq_ignore_ascii_case(KEY));
            open = is_list.then(|| start + content.len() - key.len() + KEY.len());
        }
        continued = content.ends_with(b"\\");
        let end = start + if continued { line.len() } else { content.len() };
        found = open.map(|open| open..end).or(found);
        start += line.len();
    }
    found
}

/// Applies `change`, which expects Unix line ends, to a file that may use CRLF or CR throughout.
/// The file keeps its line ends.
pub fn edit(text: &[u8], change: impl FnOnce(&[u8]) -> Option<Vec<u8>>) -> Option<Vec<u8>> {
    let line_end = [&b"\r\n"[..], b"\r"].into_iter().find(|end| {
        find(text, end).is_some() && replaced(&replaced(text, end, b"\n"), b"\n", end) == text
    });
    let line_end = line_end.unwrap_or(b"\n");
    Some(replaced(&change(&replaced(text, line_end, b"\n"))?, b"\n", line_end))
}

pub fn replaced(mut text: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut result = Vec::new();
    while let Some(place) = find(text, old) {
        result.extend([&text[..place], new].concat());
        text = &text[place + old.len()..];
    }
    [&result, text].concat()
}

/// An entry's label in quotes. xscreensaver-settings shows the label, and we find our entry by it.
fn quoted(label: &str) -> Vec<u8> {
    format!("\"{label}\"").into_bytes()
}

/// Whether the file has a list of its own.
pub fn has_list(text: &[u8]) -> bool {
    list(text).is_some()
}

/// The file with the list from `other`, such as the system's defaults, added at its end.
pub fn with_list_of(text: &[u8], other: &[u8]) -> Option<Vec<u8>> {
    let line_end: &[u8] = if text.is_empty() || text.ends_with(b"\n") { b"" } else { b"\n" };
    Some([text, line_end, KEY, &other[list(other)?], b"\n"].concat())
}

/// Whether an entry runs a program of this name.
pub fn mentions(text: &[u8], program: &str) -> bool {
    has_name(&text[list(text).unwrap_or_default()], program)
}

fn has_name(text: &[u8], name: &str) -> bool {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
    text.split(|byte| !is_in_name(byte)).any(|word| word == name.as_bytes())
}

/// The file with an entry for this shell command at the end of its list.
pub fn with_entry(text: &[u8], label: &str, command: &[u8]) -> Option<Vec<u8>> {
    let list = list(text)?;
    let value = &text[list.clone()];
    let mut last = value.trim_ascii_end();
    while let Some(earlier) = last.strip_suffix(b"\\") {
        last = earlier.trim_ascii_end();
    }
    let separator = if last.is_empty() || last.ends_with(ENTRY_END) { &[] } else { ENTRY_END };
    let at_line_start = value.ends_with(b"\n");
    let (before, after) = if at_line_start { (&[][..], CONTINUED) } else { (CONTINUED, &[][..]) };
    let label = quoted(label);
    let entry = [separator, before, b"  ", &label, b" ", command, b" ", ENTRY_END, after].concat();
    Some([&text[..list.end], &entry, &text[list.end..]].concat())
}

/// The file without the entry that has this label and runs this program, even if
/// xscreensaver-settings has reformatted the entry. If the selected hack came after the entry, its
/// index is adjusted.
pub fn without_entry(text: &[u8], label: &str, program: &[u8]) -> Option<Vec<u8>> {
    let list = list(text)?;
    let label = quoted(label);
    let is_ours = |entry: &Range<usize>| {
        let entry = &text[entry.clone()];
        find(entry, &label).is_some() && has_words(entry, program)
    };
    let (place, entry) = entries(text, list).into_iter().enumerate().find(|it| is_ours(&it.1))?;
    let Range { mut start, mut end } = entry;
    let label = start + find(&text[entry], &label)?;
    // The line continuation that was there before our entry was added is kept.
    if let Some(kept) = text[start..label].iter().position(|&byte| byte == b'\n')
        && text[end..].starts_with(CONTINUED)
    {
        start += kept + 1;
        end += CONTINUED.len();
    }
    let rest = [&text[..start], &text[end..]].concat();
    let lines = rest.split_inclusive(|&byte| byte == b'\n');
    Some(lines.flat_map(|line| reselect(line, place)).collect())
}

/// The index, as `selected` counts it, of the first entry that runs a program of this name.
pub fn index_of(text: &[u8], program: &str) -> Option<usize> {
    let entries = entries(text, list(text)?).into_iter().map(|entry| &text[entry]);
    // xscreensaver skips an empty entry.
    let mut entries = entries.filter(|entry| !words_of(entry).is_empty());
    entries.position(|entry| has_name(entry, program))
}

/// Where each entry of the list lies, with the `\n` that ends it.
fn entries(text: &[u8], list: Range<usize>) -> Vec<Range<usize>> {
    let mut entries = Vec::new();
    let mut start = list.start;
    while start < list.end {
        let length = find(&text[start..list.end], ENTRY_END).map(|place| place + ENTRY_END.len());
        let end = length.map_or(list.end, |length| start + length);
        entries.push(start..end);
        start = end;
    }
    entries
}

/// The words of an entry, wherever its lines are broken.
fn words_of(entry: &[u8]) -> Vec<Vec<u8>> {
    let entry = replaced(&replaced(entry, CONTINUED, b" "), ENTRY_END, b" ");
    let words = entry.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    words.map(Vec::from).collect()
}

/// Whether an entry has these words in a row.
fn has_words(entry: &[u8], wanted: &[u8]) -> bool {
    let wanted = words_of(wanted);
    words_of(entry).windows(wanted.len()).any(|window| window == wanted)
}

fn reselect(line: &[u8], removed: usize) -> Vec<u8> {
    let text = str::from_utf8(line).unwrap_or_default();
    match text.strip_prefix("selected:").and_then(|value| value.trim().parse::<usize>().ok()) {
        Some(selected) if selected > removed => {
            text.replacen(&selected.to_string(), &(selected - 1).to_string(), 1).into_bytes()
        }
        _ => line.to_vec(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LABEL: &str = "Maze (Rust)";

    fn add(text: &str) -> String {
        String::from_utf8(with_entry(text.as_bytes(), LABEL, b"maze-rs --root").unwrap()).unwrap()
    }

    #[test]
    fn the_entry_goes_last_and_comes_out_again() {
        let stock = "selected: 1\nprograms:   \\\n\ta --root \\n\\\n- GL: b \
                     --root \\n\\\n\npointerHysteresis: 10\n";
        let listed = stock.replace("\\\n\n", "\\\n  \"Maze (Rust)\" maze-rs --root \\n\\\n\n");
        assert_eq!(add(stock), listed);
        for text in
            [stock, "programs: a --root \\n\nmode: one", "programs:\n", "programs: \\\n a \\n\\\n"]
        {
            assert!(mentions(add(text).as_bytes(), "maze-rs"));
            assert_eq!(
                without_entry(add(text).as_bytes(), LABEL, b"maze-rs").unwrap(),
                text.as_bytes()
            );
        }
    }

    #[test]
    fn a_last_entry_with_no_end_is_not_joined_to_ours() {
        let listed = "programs: a --root\\n\\\n  \"Maze (Rust)\" maze-rs --root \\n";
        assert_eq!(add("programs: a --root"), listed);
    }

    #[test]
    fn an_entrys_visual_is_removed_with_the_entry() {
        let text =
            b"programs: \\\n a \\n\\\n- Best: \\\n \"Maze (Rust)\" maze-rs \\n\\\n b \\n\\\n";
        assert_eq!(
            without_entry(text, LABEL, b"maze-rs").unwrap(),
            b"programs: \\\n a \\n\\\n b \\n\\\n"
        );
    }

    #[test]
    fn an_edit_keeps_the_files_line_ends() {
        let text = "mode: one\nprograms: \\\n a \\n\\\n\nlock: True\n";
        for end in ["\r", "\r\n"] {
            let add_to = |text: &[u8]| with_entry(text, LABEL, b"maze-rs --root");
            let edited = edit(text.replace('\n', end).as_bytes(), add_to).unwrap();
            assert_eq!(edited, add(text).replace('\n', end).as_bytes());
        }
    }

    #[test]
    fn a_comment_is_not_a_list() {
        assert!(!has_list(b"# programs: a\nmode: one\n"));
    }

    #[test]
    fn the_selected_hack_stays_selected_when_the_entry_is_removed() {
        let text = b"selected:\t2\nprograms: \\\n a \\n\\\n- \"Maze (Rust)\" \\\n  \
                     maze-rs \\n\\\n b \\n\\\n\n";
        let left = b"selected:\t1\nprograms: \\\n a \\n\\\n b \\n\\\n\n";
        assert_eq!(without_entry(text, LABEL, b"maze-rs").unwrap(), left);
    }
}
