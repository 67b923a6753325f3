//! What there is to know about an option.

use super::{Parsed, Value, Verb};
use crate::config::{Request, Settings, Source, Sources};
use crate::formats::Medium;

type Names = &'static [&'static str];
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

/// One row feeds the parser, the help, the resources, the settings file, the completions, the man
/// page and the dialogs.
pub struct Opt {
    /// The first is the one that the help shows.
    pub names: Names,
    pub kind: Kind,
    pub help: &'static str,
    pub set: Setter,
    /// Where to note which layer gave the value, if that matters later.
    pub source: Option<fn(&mut Sources) -> &mut Source>,
    /// Says why the option has had no effect on the final settings, if that is so.
    pub why_ignored: fn(&Settings) -> Option<&'static str>,
    pub verbs: &'static [Verb],
    /// What it makes sense for, where mazes are written; empty for all.
    pub media: &'static [Medium],
    /// Whether it is about a live window, so that `record` accepts it and does nothing.
    pub live_only: bool,
    /// Whether it stands for several others, which may then narrow it.
    pub is_preset: bool,
    /// Whether each use adds a value, instead of replacing the one before.
    pub is_repeatable: bool,
    /// Whether it is needed before the settings file is read, or means nothing there.
    pub is_flag_only: bool,
    /// Whether its value may name files.
    pub takes_paths: bool,
    pub resource: Option<&'static str>,
    pub default: Option<&'static str>,
    /// Only those that the original has are.
    pub abbreviable: bool,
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

pub const fn valued(names: Names, value: &'static str, help: &'static str) -> Opt {
    Opt {
        names,
        kind: Kind::Valued(value),
        help,
        set: |_, _| Ok(()),
        source: None,
        why_ignored: |_| None,
        verbs: SHOWS,
        media: &[],
        live_only: false,
        is_preset: false,
        is_repeatable: false,
        is_flag_only: false,
        takes_paths: false,
        resource: None,
        default: None,
        abbreviable: false,
        stand_in: |_| None,
        essential: false,
        suggestions: Vec::new,
        control: None,
        column: Column::Menus,
        narrows_tour: false,
    }
}

pub const fn switch(names: Names, help: &'static str) -> Opt {
    Opt { kind: Kind::Switch("true"), ..valued(names, "", help) }
}

/// Methods that each give a copy with some fields changed.
macro_rules! builders {
    ($($(#[$doc:meta])* $name:ident($($argument:ident: $kind:ty)?) => { $($fields:tt)* })*) => {$(
        $(#[$doc])*
        pub const fn $name(self $(, $argument: $kind)?) -> Self {
            Self { $($fields)*, ..self }
        }
    )*};
}

impl Opt {
    builders! {
        set(set: Setter) => { set }
        verbs(verbs: &'static [Verb]) => { verbs }
        source(source: fn(&mut Sources) -> &mut Source) => { source: Some(source) }
        why_ignored(why_ignored: fn(&Settings) -> Option<&'static str>) => { why_ignored }
        media(media: &'static [Medium]) => { media }
        live_only() => { live_only: true }
        preset() => { is_preset: true }
        repeatable() => { is_repeatable: true }
        flag_only() => { is_flag_only: true }
        paths() => { takes_paths: true }
        resource(name: &'static str) => { resource: Some(name) }
        default(value: &'static str) => { default: Some(value) }
        abbreviable() => { abbreviable: true }
        stand_in(stand_in: fn(i128) -> Option<&'static str>) => { stand_in }
        essential() => { essential: true }
        suggest(suggestions: fn() -> Vec<&'static str>) => { suggestions }
        /// Moves its control from the column of its kind.
        among(column: Column) => { column }
        narrows_tour() => { narrows_tour: true, essential: true }
    }

    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// The value of its setting where a switch is turned on or off. A valued option has none.
    pub fn turned(&self, on: bool) -> Option<&'static str> {
        let Kind::Switch(value) = self.kind else { return None };
        Some(if on == (value == "true") { "true" } else { "false" })
    }

    /// Whether the help of a command lists it.
    pub fn matters_to(&self, verb: Verb) -> bool {
        self.verbs.contains(&verb) && !(self.live_only && verb == Verb::Record)
    }

    /// The switch that turns this one off again.
    pub const fn negated(&self, names: Names, help: &'static str) -> Self {
        Self { names, help, kind: Kind::Switch("false"), resource: None, control: None, ..*self }
    }

    /// One of the original's options, with its resource.
    pub const fn original(self, resource: &'static str) -> Self {
        self.resource(resource).abbreviable()
    }

    pub const fn menu(self, label: &'static str, items: fn() -> Vec<&'static str>) -> Self {
        self.suggest(items).control(label, Control::Menu)
    }

    pub const fn zero_if_negative(self) -> Self {
        self.stand_in(|number| (number < 0).then_some("0"))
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
}
