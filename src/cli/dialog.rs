//! The XML from which screensaver hosts build their settings dialogs.

use super::option::Opt;
use super::options;
use crate::maze::generate::CLASSIC;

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

#[derive(Clone, Copy, PartialEq)]
pub enum Dialog {
    /// For xscreensaver-settings: every control, in columns.
    Full,
    /// For Xfce, which stacks the controls in one column and has none for text or files.
    Brief,
    /// For the tour, which every host offers as an entry of its own.
    Tour,
}

/// Flags are written in the order of their controls, and the later wins, so these come first.
const PRESETS: [&str; 3] = ["tour", "showcase", "clock"];

const NARROW_THE_TOUR: [&str; 5] = ["shape", "style", "theme", "caption", "no-logo"];

const COLUMNS: usize = 4;

/// The column of text fields would be too tall for a small screen with these in it.
const WITH_THE_CHECKS: [&str; 2] = ["clock-format", "text"];
const WITH_THE_SLIDERS: [&str; 2] = ["race", "solve-time"];

impl Dialog {
    pub const ALL: [Self; 3] = [Self::Full, Self::Brief, Self::Tour];

    /// A host finds the XML by this name.
    pub fn program(self) -> &'static str {
        match self {
            Self::Full => "maze-rs",
            Self::Brief => "maze-rs-xfce",
            Self::Tour => "maze-rs-tour",
        }
    }

    pub fn label(self) -> &'static str {
        if self == Self::Tour { "Maze Tour" } else { "Maze (Rust)" }
    }

    /// What its command line always starts with.
    pub fn flags(self) -> &'static [&'static str] {
        if self == Self::Tour { &["--root", "--tour"] } else { &["--root"] }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Tour => "Mazes of every shape, built and solved in light",
            _ => "Builds a random maze and solves it before your eyes",
        }
    }

    fn has(self, option: &Opt) -> bool {
        match self {
            Self::Full => true,
            Self::Brief => option.essential,
            Self::Tour => NARROW_THE_TOUR.contains(&option.name()),
        }
    }

    pub fn xml(self) -> String {
        let (program, label, description) = (self.program(), self.label(), self.description());
        let commands = self.flags().iter().map(|flag| format!("  <command arg=\"{flag}\"/>\n"));
        let commands = String::from_iter(commands);
        let mut xml = format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
             <!-- Written by `maze describe`, from the table of options. -->\n\
             <screensaver name=\"{program}\" _label=\"{label}\">\n{commands}  <hgroup>\n",
        );
        for number in 0..COLUMNS {
            let controls = options::all().filter(|it| self.has(it) && column(it) == Some(number));
            let elements = String::from_iter(controls.filter_map(element));
            if !elements.is_empty() {
                xml += &format!("    <vgroup>\n{elements}    </vgroup>\n");
            }
        }
        let note = if self == Self::Full { " A colour left empty is the theme's." } else { "" };
        xml + &format!(
            "  </hgroup>\n  <_description>\n{description}.{note}\n  </_description>\n\
             </screensaver>\n"
        )
    }
}

fn column(option: &Opt) -> Option<usize> {
    Some(match option.control?.1 {
        _ if PRESETS.contains(&option.name()) => 0,
        _ if WITH_THE_CHECKS.contains(&option.name()) => 1,
        _ if WITH_THE_SLIDERS.contains(&option.name()) => 2,
        Control::Menu => 0,
        Control::Check | Control::Spin(..) => 1,
        Control::Slider { .. } => 2,
        Control::Text | Control::File => 3,
    })
}

fn element(option: &Opt) -> Option<String> {
    let (name, (label, control)) = (option.name(), option.control?);
    let default = option.default.unwrap_or_default();
    let valued = format!(r#"id="{name}" _label="{label}" arg="--{name} %""#);
    let element = match control {
        Control::Check => format!(r#"<boolean id="{name}" _label="{label}" arg-set="--{name}"/>"#),
        Control::Menu => format!("<select id=\"{name}\">\n{}      </select>", menu(option, label)),
        Control::Spin(low, high) => format!(
            r#"<number type="spinbutton" {valued} low="{low}" high="{high}" default="{default}"/>"#
        ),
        Control::Slider { ends: [first, last], range: [low, high] } => format!(
            "<number type=\"slider\" {valued} _low-label=\"{first}\" _high-label=\"{last}\" \
             low=\"{low}\" high=\"{high}\" default=\"{default}\"/>"
        ),
        Control::Text => format!("<string {valued}/>"),
        Control::File => format!("<file {valued}/>"),
    };
    Some(format!("      {element}\n"))
}

/// The first item writes no flag, and so leaves the choice to a preset or a resource.
fn menu(option: &Opt, label: &str) -> String {
    let name = option.name();
    let item = |id: &str, text: &str, flag: &str| {
        format!("        <option id=\"{name}-{id}\" _label=\"{label}: {text}\"{flag}/>\n")
    };
    let choice = |value: &str| {
        // Saved settings have the original's generators by number, and must still match.
        let number = CLASSIC.iter().position(|&classic| name == "generator" && classic == value);
        let word = number.map_or(value.into(), |number| number.to_string());
        item(&word, value, &format!(" arg-set=\"--{name} {word}\""))
    };
    item("default", "default", "")
        + &String::from_iter((option.suggestions)().into_iter().map(choice))
}
