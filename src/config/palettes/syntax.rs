//! Turns a file of any syntax into keys and values.

use std::rc::Rc;

use ini_core::Item;
use serde_json::Value;
use toml::de::{DeTable, DeValue};

use super::{KeyValue, Problem, SourceFile, yaml};
use crate::formats::extension;

/// A longer key is cut short, so that it cannot be copied at great cost into all the keys below it.
const LONGEST_KEY: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Json,
    Toml,
    Yaml,
    Ini,
    /// A key, blanks and a value on each line, as kitty has.
    Words,
}

pub type Pairs = Vec<(String, String)>;

pub struct SyntaxError {
    pub line: usize,
    pub message: String,
}

impl Syntax {
    /// The syntax of a file whose name or first character leaves no doubt.
    pub fn of(source: &SourceFile) -> Option<Self> {
        match extension(&source.path).as_str() {
            "json" => Some(Self::Json),
            "toml" => Some(Self::Toml),
            "yml" | "yaml" => Some(Self::Yaml),
            "ini" | "colorscheme" => Some(Self::Ini),
            _ if source.text.trim_start().starts_with('{') => Some(Self::Json),
            _ => None,
        }
    }

    /// The entries that can be read, and the first syntax error.
    pub fn parse(self, source: &Rc<SourceFile>) -> (Vec<KeyValue>, Option<Problem>) {
        let mut pairs = Pairs::new();
        let text = &source.text;
        let (name, result) = match self {
            Self::Json => ("JSON", json(text, &mut pairs)),
            Self::Toml => ("TOML", toml(text, &mut pairs)),
            Self::Yaml => ("YAML", yaml::parse(text, &mut pairs)),
            Self::Ini => ("INI", ini(text, &mut pairs)),
            Self::Words => {
                words(text, &mut pairs);
                ("", Ok(()))
            }
        };
        let problem = result.err().map(|SyntaxError { line, message }| Problem {
            path: source.path.clone(),
            line: Some(line),
            cause: format!("this is not valid {name} ({message}); correct that line"),
        });
        let entry = |(key, value)| KeyValue { key, value, source: Rc::clone(source) };
        (pairs.into_iter().map(entry).collect(), problem)
    }
}

pub fn nested(outer: &str, key: &str) -> String {
    let dot = if outer.is_empty() { "" } else { "." };
    outer.chars().chain(dot.chars()).chain(key.chars()).take(LONGEST_KEY).collect()
}

fn json(text: &str, pairs: &mut Pairs) -> Result<(), SyntaxError> {
    fn flatten(key: String, value: Value, pairs: &mut Pairs) {
        match value {
            Value::Object(fields) => {
                for (name, field) in fields {
                    flatten(nested(&key, &name), field, pairs);
                }
            }
            Value::String(text) => pairs.push((key, text)),
            other => pairs.push((key, other.to_string())),
        }
    }
    let tree = serde_json::from_str(text).map_err(|error| {
        let message = error.to_string().split(" at line").next().unwrap_or_default().into();
        SyntaxError { line: error.line(), message }
    })?;
    flatten(String::new(), tree, pairs);
    Ok(())
}

fn toml(text: &str, pairs: &mut Pairs) -> Result<(), SyntaxError> {
    fn flatten(key: String, value: &toml::Spanned<DeValue>, text: &str, pairs: &mut Pairs) {
        match value.get_ref() {
            DeValue::Table(table) => {
                for (name, field) in table {
                    flatten(nested(&key, name.get_ref()), field, text, pairs);
                }
            }
            DeValue::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    flatten(nested(&key, &index.to_string()), item, text, pairs);
                }
            }
            DeValue::String(string) => pairs.push((key, string.to_string())),
            _ => pairs.push((
                key,
                format!("{} without quotes", text.get(value.span()).unwrap_or_default()),
            )),
        }
    }
    let (table, errors) = DeTable::parse_recoverable(text);
    for (name, field) in table.get_ref() {
        flatten(nested("", name.get_ref()), field, text, pairs);
    }
    let start = |error: &toml::de::Error| error.span().map_or(0, |span| span.start);
    let Some(first) = errors.into_iter().min_by_key(start) else { return Ok(()) };
    let line = 1 + text.bytes().take(start(&first)).filter(|&byte| byte == b'\n').count();
    Err(SyntaxError { line, message: first.message().into() })
}

fn ini(text: &str, pairs: &mut Pairs) -> Result<(), SyntaxError> {
    let mut section = "";
    let mut result = Ok(());
    for (index, line) in text.lines().map(str::trim).enumerate() {
        // The parser knows only the comments that start with a semicolon and fill a line.
        let is_heading = line.starts_with('[');
        let line = if is_heading { line.split('#').next().unwrap_or(line).trim() } else { line };
        if line.starts_with('#') {
            continue;
        }
        for item in ini_core::Parser::new(line).auto_trim(true) {
            let message = match item {
                Item::Section(name) => {
                    section = name;
                    continue;
                }
                Item::Property(key, Some(value)) => {
                    pairs.push((nested(section, key), value.into()));
                    continue;
                }
                // ghostty has switches that are a bare word.
                Item::Property(key, None) if !key.contains([' ', '\t']) => continue,
                Item::Property(_, None) => "it needs the form key=value",
                Item::Error(_) => "a section's name must end with ]",
                Item::SectionEnd | Item::Comment(_) | Item::Blank => continue,
            };
            result = result.and(Err(SyntaxError { line: index + 1, message: message.into() }));
        }
    }
    result
}

fn words(text: &str, pairs: &mut Pairs) {
    for line in text.lines() {
        if let Some((key, value)) = line.trim().split_once([' ', '\t'])
            && !value.trim_start().starts_with('=')
        {
            pairs.push((key.into(), value.trim().into()));
        }
    }
}
