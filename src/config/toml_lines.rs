//! Reads TOML a statement at a time, so that a bad line spoils nothing else.

use toml::{Table, Value};

/// How far an array or a string may run on.
const MOST_LINES_TO_A_VALUE: usize = 40;

#[derive(Debug, PartialEq)]
pub enum Statement {
    Section(String),
    /// An array has a value for each item.
    Pair {
        section: Option<String>,
        key: String,
        values: Vec<String>,
    },
    /// With the cause and the cure.
    Unreadable(String),
}

/// Each with the number of its line.
pub fn statements(text: &str) -> Vec<(usize, Statement)> {
    let lines = Vec::from_iter(text.lines().map(str::trim));
    let mut found = Vec::new();
    let mut section = None;
    let mut place = 0;
    while let Some(line) = lines.get(place) {
        let number = place + 1;
        let (length, table) = first_statement(&lines[place..]);
        place += length;
        let is_heading = line.starts_with('[');
        match table {
            Err(cause) => {
                // Its keys must not fall to the section before it.
                section = if is_heading { Some(line.to_string()) } else { section };
                found.push((number, Statement::Unreadable(explain(line, &cause))));
            }
            Ok(_) if is_heading => {
                let name = line.split(['[', ']']).find(|part| !part.is_empty()).unwrap_or_default();
                let name = name.trim_matches([' ', '"', '\'']);
                section = Some(name.into());
                found.push((number, Statement::Section(name.into())));
            }
            Ok(table) => found.extend(pairs(&section, table).into_iter().map(|it| (number, it))),
        }
    }
    found
}

/// And how many lines it takes.
fn first_statement(lines: &[&str]) -> (usize, Result<Table, toml::de::Error>) {
    let alone = lines[0].parse();
    let value = lines[0].split_once('=').map_or("", |(_, value)| value.trim_start());
    let brackets = [("[", "]"), ("{", "}"), ("\"\"\"", "\"\"\""), ("'''", "'''")];
    let open = brackets.iter().find(|(opening, _)| alone.is_err() && value.starts_with(opening));
    let longer = open.and_then(|(_, closing)| {
        let rest = &lines[1..lines.len().min(MOST_LINES_TO_A_VALUE)];
        let length = 2 + rest.iter().position(|line| line.contains(closing))?;
        Some((length, Ok(lines[..length].join("\n").parse().ok()?)))
    });
    longer.unwrap_or((1, alone))
}

fn explain(line: &str, cause: &toml::de::Error) -> String {
    let example =
        if line.starts_with('[') { "[desktop]" } else { "theme = \"nord\" or calm = true" };
    format!("this is not TOML ({}); write it like {example}", cause.message())
}

/// `desktop.calm = true` is a pair of that section, wherever it stands.
fn pairs(section: &Option<String>, table: Table) -> Vec<Statement> {
    let word = |value: Value| match value {
        Value::String(text) => text,
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        Value::Boolean(on) => on.to_string(),
        Value::Datetime(time) => time.to_string(),
        other => format!("({})", other.type_str()),
    };
    let of_key = |(key, value): (String, Value)| {
        let values = match value {
            Value::Table(inner) if section.is_none() => {
                let mut all = vec![Statement::Section(key.clone())];
                all.extend(pairs(&Some(key), inner));
                return all;
            }
            Value::Array(items) => items.into_iter().map(word).collect(),
            single => vec![word(single)],
        };
        vec![Statement::Pair { section: section.clone(), key, values }]
    };
    table.into_iter().flat_map(of_key).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_line_spoils_only_itself_and_a_bad_heading_only_its_section() {
        let text = "a = [\n 'x', 2,\n]\nb = bare\nc = [1\nplay.d = 1.5\n[root\ne = true\n[saver] # f\nf = 'y'";
        let read = statements(text).into_iter().map(|(line, statement)| match statement {
            Statement::Section(name) => format!("{line} [{name}]"),
            Statement::Pair { section, key, values } => {
                format!("{line} {}.{key}={}", section.unwrap_or_default(), values.join("+"))
            }
            Statement::Unreadable(_) => format!("{line} ?"),
        });
        assert_eq!(
            Vec::from_iter(read).join(", "),
            "1 .a=x+2, 4 ?, 5 ?, 6 [play], 6 play.d=1.5, 7 ?, 8 [root.e=true, 9 [saver], 10 saver.f=y"
        );
    }
}
