//! What there is to know about an option.

use std::ffi::OsStr;

use super::Verb;
use super::value::{Parsed, Value};
use crate::config::{Request, Source, Sources};
use crate::formats::Medium;

type Setter = fn(&mut Request, Value) -> Parsed<()>;

#[derive(Clone, Copy)]
pub enum Kind {
    /// Takes a value, which the help calls this.
    Valued(&'static str),
    /// Stands for this value of its setting.
    Switch(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Control {
    Check,
    /// The option's suggestions.
    Menu,
    /// The least and the most.
    Spin(u32, u32),
    Slider {
        ends: [&'static str; 2],
        range: [&'static str; 2],
    },
    Text,
    File,
}

/// Those of a dialog. Flags are written in this order, and the later wins, so presets go first.
#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    Menus,
    Checks,
    Sliders,
    /// All the text fields would be too tall for a small screen, so some go elsewhere.
    Fields,
}

impl Column {
    pub const ALL: [Self; 4] = [Self::Menus, Self::Checks, Self::Sliders, Self::Fields];
}

/// One row feeds the parser, the help, the resources, the completions, the man page and the
/// dialogs.
pub struct Opt {
    /// The first is the one that the help shows.
    pub names: &'static [&'static str],
    pub kind: Kind,
    pub help: &'static str,
    pub set: Setter,
    /// Where to note what gave the value, if settling depends on that.
    pub source: Option<fn(&mut Sources) -> &mut Source>,
    pub verbs: &'static [Verb],
    /// What it makes sense for, where mazes are written; empty for all.
    pub media: &'static [Medium],
    /// Whether it is about a live window, so that `record` accepts it and does nothing.
    pub live_only: bool,
    pub resource: Option<&'static str>,
    pub default: Option<&'static str>,
    /// Whether the original has it, and so whether it may be abbreviated.
    pub original: bool,
    /// What the original takes a number for that makes no sense here, if it runs with it.
    pub stand_in: fn(i128) -> Option<&'static str>,
    /// Values for a shell or a dialog to offer.
    pub suggestions: fn() -> Vec<&'static str>,
    /// Its label and control in the hosts' dialogs.
    pub control: Option<(&'static str, Control)>,
    pub column: Column,
    /// Whether a dialog with little room has that control too, and whether the tour's has.
    pub essential: bool,
    pub narrows_tour: bool,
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
) -> Opt {
    Opt {
        names,
        kind: Kind::Valued(value),
        help,
        set: |_, _| Ok(()),
        source: None,
        verbs: SHOWS,
        media: &[],
        live_only: false,
        resource: None,
        default: None,
        original: false,
        stand_in: |_| None,
        essential: false,
        suggestions: Vec::new,
        control: None,
        column: Column::Menus,
        narrows_tour: false,
    }
}

pub const fn switch(names: &'static [&'static str], help: &'static str) -> Opt {
    Opt { kind: Kind::Switch("true"), ..valued(names, "", help) }
}

impl Opt {
    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// The error is what would have been accepted.
    pub fn apply(&self, request: &mut Request, value: &OsStr, source: Source) -> Parsed<()> {
        (self.set)(request, Value(value))?;
        if let Some(place) = self.source {
            *place(&mut request.sources) = source;
        }
        Ok(())
    }

    /// Whether the help of a command lists it.
    pub fn matters_to(&self, verb: Verb) -> bool {
        self.verbs.contains(&verb) && !(self.live_only && verb == Verb::Record)
    }

    /// The switch that turns this one off again.
    pub const fn negated(&self, names: &'static [&'static str], help: &'static str) -> Self {
        Self { names, help, kind: Kind::Switch("false"), resource: None, control: None, ..*self }
    }

    pub const fn set(self, set: Setter) -> Self {
        Self { set, ..self }
    }

    pub const fn verbs(self, verbs: &'static [Verb]) -> Self {
        Self { verbs, ..self }
    }

    pub const fn source(self, source: fn(&mut Sources) -> &mut Source) -> Self {
        Self { source: Some(source), ..self }
    }

    pub const fn media(self, media: &'static [Medium]) -> Self {
        Self { media, ..self }
    }

    pub const fn live_only(self) -> Self {
        Self { live_only: true, ..self }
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

    pub const fn stand_in(self, stand_in: fn(i128) -> Option<&'static str>) -> Self {
        Self { stand_in, ..self }
    }

    pub const fn zero_if_negative(self) -> Self {
        self.stand_in(|number| (number < 0).then_some("0"))
    }

    pub const fn essential(self) -> Self {
        Self { essential: true, ..self }
    }

    pub const fn suggest(self, suggestions: fn() -> Vec<&'static str>) -> Self {
        Self { suggestions, ..self }
    }

    pub const fn control(self, label: &'static str, control: Control) -> Self {
        let column = match control {
            Control::Menu => Column::Menus,
            Control::Check | Control::Spin(..) => Column::Checks,
            Control::Slider { .. } => Column::Sliders,
            Control::Text | Control::File => Column::Fields,
        };
        Self { control: Some((label, control)), column, ..self }
    }

    /// Moves its control from the column of its kind.
    pub const fn among(self, column: Column) -> Self {
        Self { column, ..self }
    }

    pub const fn narrows_tour(self) -> Self {
        Self { narrows_tour: true, ..self }
    }
}
