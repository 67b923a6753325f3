//! Turns YAML into keys and values, following its anchors.
//!
//! This module works on the parser's events, because the library's own tree has no limit on the
//! copies that aliases make, and does not merge `<<` keys.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use yaml_rust2::parser::{Event, Parser};

use super::syntax::{Pairs, SyntaxError, nested};

/// These two limits bound the memory that aliases can take. No real colour or path is longer than
/// the second.
const MOST_VALUES: usize = 100_000;
const MOST_VALUE_LENGTH: usize = 1000;

/// A mapping or a list whose end has not come yet.
struct OpenNode {
    key: String,
    anchor: usize,
    first_pair: usize,
    next: Expected,
}

enum Expected {
    Key,
    ValueOf(String),
    Item(usize),
}

impl OpenNode {
    /// The full key of the node that comes next.
    fn take_key(&mut self) -> String {
        match std::mem::replace(&mut self.next, Expected::Key) {
            Expected::Key => nested(&self.key, "?"),
            Expected::ValueOf(name) if name == "<<" => self.key.clone(),
            Expected::ValueOf(name) => nested(&self.key, &name),
            Expected::Item(index) => {
                self.next = Expected::Item(index + 1);
                nested(&self.key, &index.to_string())
            }
        }
    }
}

pub fn parse(text: &str, pairs: &mut Pairs) -> Result<(), SyntaxError> {
    let mut parser = Parser::new_from_str(text);
    let mut open: Vec<OpenNode> = Vec::new();
    // For each anchor, the length of its node's key and the pairs that lie under it.
    let mut anchors: HashMap<usize, (usize, Range<usize>)> = HashMap::new();
    loop {
        let (event, place) = parser.next_token().map_err(|error| SyntaxError {
            line: error.marker().line(),
            message: error.info().into(),
        })?;
        if let (Event::Scalar(name, ..), Some(OpenNode { next: next @ Expected::Key, .. })) =
            (&event, open.last_mut())
        {
            *next = Expected::ValueOf(name.clone());
            continue;
        }
        let first_pair = pairs.len();
        let mut take_key = || open.last_mut().map_or(String::new(), OpenNode::take_key);
        match event {
            Event::Scalar(value, _, anchor, _) => {
                let key = take_key();
                anchors.insert(anchor, (key.len(), first_pair..first_pair + 1));
                pairs.push((key, value.chars().take(MOST_VALUE_LENGTH).collect()));
            }
            Event::Alias(anchor) => {
                let key = take_key();
                // After `<<`, the keys that the mapping has already set stay as they are.
                let merged_into = open.last().filter(|mapping| mapping.key == key);
                let own_pairs = merged_into.map_or(&[][..], |it| &pairs[it.first_pair..]);
                let own_keys: HashSet<String> =
                    own_pairs.iter().map(|(key, _)| key.clone()).collect();
                let (length, range) = anchors.get(&anchor).cloned().unwrap_or_default();
                for index in range {
                    let (old_key, value) = pairs[index].clone();
                    let new_key = match old_key[length..].trim_start_matches('.') {
                        "" => key.clone(),
                        below => nested(&key, below),
                    };
                    if !own_keys.contains(&new_key) {
                        pairs.push((new_key, value));
                    }
                }
            }
            Event::MappingStart(anchor, _) => {
                let key = take_key();
                open.push(OpenNode { key, anchor, first_pair, next: Expected::Key });
            }
            Event::SequenceStart(anchor, _) => {
                let key = take_key();
                open.push(OpenNode { key, anchor, first_pair, next: Expected::Item(0) });
            }
            Event::MappingEnd | Event::SequenceEnd => {
                if let Some(OpenNode { key, anchor, first_pair, .. }) = open.pop() {
                    anchors.insert(anchor, (key.len(), first_pair..pairs.len()));
                }
            }
            Event::StreamEnd => return Ok(()),
            _ => {}
        }
        if pairs.len() + open.len() > MOST_VALUES {
            let message = "it has more than 100,000 values".into();
            return Err(SyntaxError { line: place.line(), message });
        }
    }
}
