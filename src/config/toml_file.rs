//! Reads a settings file as TOML, leaving out each line that has a syntax error.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue, Error};

/// A file with more syntax errors than this is not a settings file, and nothing in it is used.
const MOST_ERRORS: usize = 50;

/// The name that stands in for a heading with a syntax error, so that the keys below the heading do
/// not fall into the section above it.
pub const BROKEN_SECTION: &str = "?";

#[derive(Debug, PartialEq)]
pub enum Statement {
    Section(String),
    /// A key with its value. An array has one value for each item.
    Pair {
        section: Option<String>,
        key: String,
        values: Vec<String>,
    },
    /// The message names the cause and the fix.
    SyntaxError(String),
}

/// The statements in the order of the file, each with the number of its line.
pub fn statements(text: &str, sections: &[&str]) -> Vec<(usize, Statement)> {
    let mut lines = Vec::from_iter(text.lines().map(String::from));
    let switches = take_switches(&mut lines, sections);
    let mut found = Vec::new();
    // After some errors the parser gives up or loses its place, so the file is parsed again without
    // each bad line.
    while found.len() < MOST_ERRORS {
        let text = lines.join("\n");
        let line_starts = Vec::from_iter(text.match_indices('\n').map(|(place, _)| place + 1));
        let index_at = |place: usize| line_starts.partition_point(|&start| start <= place);
        let (table, mut errors) = DeTable::parse_recoverable(&text);
        let mut read = Vec::new();
        collect(None, table.get_ref(), &text, &mut read);
        // A section may be opened twice, and the parser then joins its keys.
        let is_heading = |index: usize| lines[index].trim_start().starts_with('[');
        errors.retain(|error| !(is_duplicate(error) && is_heading(index_at(start(error)))));
        let Some(error) = errors.iter().min_by_key(|error| start(error)) else {
            found.extend(read.into_iter().map(|(span, it)| (index_at(span.start) + 1, it)));
            break;
        };
        // The parser notices a missing bracket only on a later line, so the error is moved to the
        // line where the array starts.
        let within = read.iter().find(|(span, _)| span.contains(&start(error)));
        let index = index_at(within.map_or(start(error), |(span, _)| span.start));
        found.push((index + 1, Statement::SyntaxError(explain(lines[index].trim(), error))));
        lines[index] =
            if is_heading(index) { format!("['{BROKEN_SECTION}']") } else { String::new() };
    }
    found.extend(switches);
    found.sort_by_key(|&(line, _)| line);
    found
}

/// Removes and returns the keys at the top that have a section's name. TOML does not allow both
/// `desktop = true` and `[desktop]`, but a settings file may have both.
fn take_switches(lines: &mut [String], sections: &[&str]) -> Vec<(usize, Statement)> {
    let mut switches = Vec::new();
    let top = lines.iter_mut().take_while(|line| !line.trim_start().starts_with('['));
    for (number, line) in (1..).zip(top) {
        let Ok(table) = DeTable::parse(line) else { continue };
        let mut read = Vec::new();
        collect(None, table.get_ref(), line, &mut read);
        if let [(_, Statement::Pair { key, .. })] = &read[..]
            && sections.contains(&key.as_str())
        {
            switches.push((number, read.remove(0).1));
            line.clear();
        }
    }
    switches
}

fn start(error: &Error) -> usize {
    error.span().map_or(0, |span| span.start)
}

fn is_duplicate(error: &Error) -> bool {
    error.message().starts_with("duplicate key")
}

/// Adds a table's statements, each with the bytes of the text that it covers.
fn collect(
    section: Option<&str>,
    table: &DeTable,
    text: &str,
    read: &mut Vec<(Range<usize>, Statement)>,
) {
    let word = |value: &Spanned<DeValue>| match value.get_ref() {
        DeValue::String(string) => string.to_string(),
        DeValue::Integer(number) => {
            i128::from_str_radix(number.as_str(), number.radix()).unwrap_or(i128::MAX).to_string()
        }
        DeValue::Float(number) => number.as_str().trim_end_matches(".0").into(),
        _ => text.get(value.span()).unwrap_or_default().into(),
    };
    for (key, value) in table {
        let name = key.get_ref().to_string();
        let values = match value.get_ref() {
            DeValue::Table(keys) if section.is_none() => {
                collect(Some(&name), keys, text, read);
                read.push((key.span(), Statement::Section(name)));
                continue;
            }
            DeValue::Array(items) => items.iter().map(word).collect(),
            _ => vec![word(value)],
        };
        let pair = Statement::Pair { section: section.map(String::from), key: name, values };
        read.push((key.span().start..value.span().end, pair));
    }
}

fn explain(line: &str, error: &Error) -> String {
    let (key, value) = line.split_once('=').map_or((line, ""), |(key, it)| (key.trim(), it.trim()));
    let is_short = line.len() < 80;
    let text = value.split(" #").next().unwrap_or(value).trim_matches(['"', '\'', ' ']);
    if line.starts_with('[') {
        "this is not a valid section heading; write it like [desktop]".into()
    } else if is_duplicate(error) && is_short {
        format!("{key} is set twice; remove one of the two lines")
    } else if line.contains('=') && text.is_empty() && is_short {
        format!("{key} has no value; give it one, or remove the line")
    } else if ["true", "false"].iter().any(|word| value.eq_ignore_ascii_case(word)) && is_short {
        format!("a switch needs small letters, as in `{key} = {}`", value.to_lowercase())
    } else if text.chars().all(|it| it.is_ascii_digit() || it == ' ') && text.contains(' ') {
        format!("a number has no spaces, as in `{key} = {}`", text.replace(' ', ""))
    } else if !value.is_empty() && !value.starts_with(['[', '{']) && is_short {
        format!("text needs a quote at each end, as in `{key} = {text:?}`")
    } else {
        format!("this is not valid TOML ({}); write it like `theme = \"nord\"`", error.message())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_line_spoils_only_itself_and_a_bad_heading_only_its_section() {
        let text = "a = [\n 'x', 0x2,\n]\nb = bare\nc = [1\nplay.d = 1.5\nword\n[root\ne = true\n\
                    [saver] # f\nf = 'y'\nf = 'z'\n[play]\ng = 1_000";
        let read =
            statements(text, &[]).into_iter().filter_map(|(line, statement)| match statement {
                Statement::Section(_) => None,
                Statement::Pair { section, key, values } => Some(format!(
                    "{line} {}.{key}={}",
                    section.unwrap_or_default(),
                    values.join("+")
                )),
                Statement::SyntaxError(_) => Some(format!("{line} !")),
            });
        assert_eq!(
            Vec::from_iter(read).join(", "),
            "1 .a=x+2, 4 !, 5 !, 6 play.d=1.5, 7 !, 8 !, 9 ?.e=true, 11 saver.f=y, 12 !, 14 play.g=1000"
        );
    }
}
