//! The description of one option, which is one row in the table of options.

use super::{Parsed, Value, Verb};
use crate::config::{Request, Settings, Source, Sources};
use crate::formats::Medium;

type Names = &'static [&'static str];
type Setter = fn(&mut Request, Value) -> Parsed<()>;

#[derive(Clone, Copy)]
pub enum OptionKind {
    /// The option takes a value. The text is the value's name in the help, such as `FILE`.
    Valued(&'static str),
    /// The option takes no value. The text is the value that it gives its setting, `true` or
    /// `false`.
    Switch(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Control {
    Check,
    /// A menu of the option's suggestions.
    Menu,
    /// A field for a number, with its lowest and its highest value.
    Spin(u32, u32),
    Slider {
        ends: [&'static str; 2],
        range: [&'static str; 2],
    },
    Text,
    File,
}

/// The columns of a dialog. A host writes the options in this order, and the presets come first.
#[derive(Clone, Copy, PartialEq)]
pub enum DialogColumn {
    Menus,
    Checks,
    Sliders,
    /// Fields for text and files. One column with all of them would be too tall for a small screen,
    /// so some go in other columns.
    Fields,
}

impl DialogColumn {
    pub const ALL: [Self; 4] = [Self::Menus, Self::Checks, Self::Sliders, Self::Fields];
}

/// One row feeds the parser, the help, the resources, the settings file, the completions, the man
/// page and the dialogs.
pub struct Opt {
    /// The option's main name, followed by its aliases.
    pub names: Names,
    pub kind: OptionKind,
    pub help: &'static str,
    pub set: Setter,
    /// Where to note which layer gave the value, if that matters later.
    pub source: Option<fn(&mut Sources) -> &mut Source>,
    /// Says why the option has had no effect on the final settings, if that is so.
    pub why_ignored: fn(&Settings) -> Option<&'static str>,
    pub verbs: &'static [Verb],
    /// The kinds of output that the option applies to when mazes are written. Empty means all
    /// kinds.
    pub media: &'static [Medium],
    /// Whether the option affects only a live window. `record` accepts such an option and ignores
    /// it.
    pub live_only: bool,
    /// Whether the option is a preset: it changes several settings, which other options can
    /// override.
    pub is_preset: bool,
    /// Whether each use on the command line adds a value, instead of replacing the one before.
    pub is_repeatable: bool,
    /// Whether the settings file cannot set the option, because the option is needed before the
    /// file is read or has no meaning there.
    pub is_flag_only: bool,
    /// Whether the option's value may name files.
    pub takes_paths: bool,
    pub resource: Option<&'static str>,
    pub default: Option<&'static str>,
    /// Whether the name may be abbreviated. Only the original hack's options may be.
    pub abbreviable: bool,
    /// Gives the value to use in place of a number that is out of range, if the original hack runs
    /// with that number.
    pub substitute: fn(i128) -> Option<&'static str>,
    /// Values for a shell or a dialog to offer.
    pub suggestions: fn() -> Vec<&'static str>,
    /// The option's label and control in the hosts' dialogs.
    pub control: Option<(&'static str, Control)>,
    pub column: DialogColumn,
    /// Whether Xfce's short dialog also has the control.
    pub in_brief_dialog: bool,
    /// Whether the tour's dialog also has the control.
    pub in_tour_dialog: bool,
}

pub struct OptionGroup {
    pub title: &'static str,
    pub options: &'static [Opt],
}

/// The commands that run the screensaver, live or recorded.
pub const SHOWS: &[Verb] = &[Verb::Show, Verb::Record];

pub const fn valued(names: Names, value: &'static str, help: &'static str) -> Opt {
    Opt {
        names,
        kind: OptionKind::Valued(value),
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
        substitute: |_| None,
        in_brief_dialog: false,
        suggestions: Vec::new,
        control: None,
        column: DialogColumn::Menus,
        in_tour_dialog: false,
    }
}

pub const fn switch(names: Names, help: &'static str) -> Opt {
    Opt { kind: OptionKind::Switch("true"), ..valued(names, "", help) }
}

/// Defines builder methods, each of which returns a copy with some fields changed.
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
        substitute(substitute: fn(i128) -> Option<&'static str>) => { substitute }
        in_brief_dialog() => { in_brief_dialog: true }
        suggest(suggestions: fn() -> Vec<&'static str>) => { suggestions }
        /// Puts the control in another column than the default for its kind.
        in_column(column: DialogColumn) => { column }
        in_tour_dialog() => { in_tour_dialog: true, in_brief_dialog: true }
        in_tour_dialog_but_not_brief() => { in_tour_dialog: true }
    }

    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// The value that a switch gives its setting when it is turned on or off. `None` for an option
    /// that takes a value.
    pub fn switch_value(&self, on: bool) -> Option<&'static str> {
        let OptionKind::Switch(value) = self.kind else { return None };
        Some(if on == (value == "true") { "true" } else { "false" })
    }

    /// Whether the help of this command lists the option.
    pub fn matters_to(&self, verb: Verb) -> bool {
        self.verbs.contains(&verb) && !(self.live_only && verb == Verb::Record)
    }

    /// The switch that turns this one off again.
    pub const fn negated(&self, names: Names, help: &'static str) -> Self {
        Self {
            names,
            help,
            kind: OptionKind::Switch("false"),
            resource: None,
            control: None,
            ..*self
        }
    }

    /// Marks an option that the original hack has. Such an option has an X resource and can be
    /// abbreviated.
    pub const fn original(self, resource: &'static str) -> Self {
        self.resource(resource).abbreviable()
    }

    pub const fn menu(self, label: &'static str, items: fn() -> Vec<&'static str>) -> Self {
        self.suggest(items).control(label, Control::Menu)
    }

    pub const fn zero_if_negative(self) -> Self {
        self.substitute(|number| (number < 0).then_some("0"))
    }

    pub const fn control(self, label: &'static str, control: Control) -> Self {
        let column = match control {
            Control::Menu => DialogColumn::Menus,
            Control::Check | Control::Spin(..) => DialogColumn::Checks,
            Control::Slider { .. } => DialogColumn::Sliders,
            Control::Text | Control::File => DialogColumn::Fields,
        };
        Self { control: Some((label, control)), column, ..self }
    }
}
