//! The XML from which screensaver hosts build their settings dialogs.

use super::option::{Control, DialogColumn};
use super::{Opt, options};
use crate::maze::generate::CLASSIC;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialog {
    /// The dialog for xscreensaver-settings, which has every control, in columns.
    Full,
    /// The dialog for Xfce, which stacks the controls in one column and cannot show fields for text
    /// or files.
    Brief,
    /// The dialog for the tour, which every host offers as a separate screensaver.
    Tour,
}

impl Dialog {
    pub const ALL: [Self; 3] = [Self::Full, Self::Brief, Self::Tour];

    /// The name of the installed program. A host finds the XML by this name.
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

    /// The options with which the host always starts the program.
    pub fn flags(self) -> &'static [&'static str] {
        if self == Self::Tour { &["--root", "--tour"] } else { &["--root"] }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Tour => {
                "Builds and solves mazes of many kinds: hedges, rivers, ribbons and 3D models"
            }
            _ => "Builds a random maze and solves it while you watch",
        }
    }

    fn has(self, option: &Opt) -> bool {
        match self {
            Self::Full => true,
            Self::Brief => {
                option.in_brief_dialog && option.control.is_none_or(|(_, it)| it != Control::File)
            }
            Self::Tour => option.in_tour_dialog,
        }
    }

    pub fn xml(self) -> String {
        let program = self.program();
        let label = self.label();
        let description = self.description();
        let commands = self.flags().iter().map(|flag| format!("  <command arg=\"{flag}\"/>\n"));
        let commands = String::from_iter(commands);
        let mut xml = format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
             <!-- Written by `maze describe`, from the table of options. -->\n\
             <screensaver name=\"{program}\" _label=\"{label}\">\n{commands}  <hgroup>\n",
        );
        for column in DialogColumn::ALL {
            let controls = options::all().filter(|it| self.has(it) && it.column == column);
            let elements = String::from_iter(controls.filter_map(element));
            if !elements.is_empty() {
                xml += &format!("    <vgroup>\n{elements}    </vgroup>\n");
            }
        }
        let note = if self == Self::Full {
            " Leave a colour empty to use the theme's colour."
        } else {
            ""
        };
        xml += &format!("  </hgroup>\n  <_description>\n{description}.{note}\n  </_description>\n");
        xml + "</screensaver>\n"
    }
}

fn element(option: &Opt) -> Option<String> {
    let name = option.name();
    let (label, control) = option.control?;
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

/// The items of a menu. The first item writes no option, and so leaves the choice to a preset or a
/// resource.
fn menu(option: &Opt, label: &str) -> String {
    let name = option.name();
    let item = |id: &str, text: &str, flag: &str| {
        format!("        <option id=\"{name}-{id}\" _label=\"{label}: {text}\"{flag}/>\n")
    };
    let choice = |value: &str| {
        // Hosts have saved the original's generators by number, and a saved value must still match
        // an item.
        let number = CLASSIC.iter().position(|&classic| name == "generator" && classic == value);
        let word = number.map_or(value.into(), |number| number.to_string());
        item(&word, value, &format!(" arg-set=\"--{name} {word}\""))
    };
    item("default", "default", "")
        + &String::from_iter((option.suggestions)().into_iter().map(choice))
}
