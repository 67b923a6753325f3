//! What there is to know about an option.

use super::value::{Parsed, Value};
use super::{Settings, Verb};

type Setter = fn(&mut Settings, Value) -> Parsed<()>;

#[derive(Clone, Copy)]
pub enum Kind {
    /// Takes a value, which the help calls this.
    Valued(&'static str),
    /// Stands for this value of its setting.
    Switch(&'static str),
}

/// One definition feeds the parser, the help, the resources, the completions and the man page.
pub struct Opt {
    /// The first is the one that the help shows.
    pub names: &'static [&'static str],
    pub kind: Kind,
    pub help: &'static str,
    pub set: Setter,
    pub verbs: &'static [Verb],
    pub resource: Option<&'static str>,
    pub default: Option<&'static str>,
    /// Whether the original has it, and so whether it may be abbreviated.
    pub original: bool,
    /// Values for a shell to offer.
    pub suggestions: fn() -> Vec<&'static str>,
}

pub struct Group {
    pub title: &'static str,
    pub options: &'static [Opt],
}

/// The screensaver, live or recorded.
pub const SHOWS: &[Verb] = &[Verb::Show, Verb::Record];

pub const fn valued(
    names: &'static [&'static str],
    value: &'static str,
    help: &'static str,
    set: Setter,
) -> Opt {
    let kind = Kind::Valued(value);
    Opt {
        names,
        kind,
        help,
        set,
        verbs: SHOWS,
        resource: None,
        default: None,
        original: false,
        suggestions: Vec::new,
    }
}

pub const fn switch(names: &'static [&'static str], help: &'static str, set: Setter) -> Opt {
    Opt { kind: Kind::Switch("true"), ..valued(names, "", help, set) }
}

impl Opt {
    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// The switch that turns this one off again.
    pub const fn negated(&self, names: &'static [&'static str], help: &'static str) -> Self {
        Self { names, help, kind: Kind::Switch("false"), resource: None, ..*self }
    }

    pub const fn verbs(self, verbs: &'static [Verb]) -> Self {
        Self { verbs, ..self }
    }

    pub const fn resource(self, name: &'static str) -> Self {
        Self { resource: Some(name), ..self }
    }

    pub const fn default(self, value: &'static str) -> Self {
        Self { default: Some(value), ..self }
    }

    pub const fn original(self) -> Self {
        Self { original: true, ..self }
    }

    pub const fn suggest(self, suggestions: fn() -> Vec<&'static str>) -> Self {
        Self { suggestions, ..self }
    }
}
