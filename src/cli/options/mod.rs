//! The table of options, with one file for each topic. Resources are applied in the table's order.

mod files;
mod look;
mod maze;
mod timing;
mod window;

use super::Verb::{self, Check, Generate, Play, Record, Render, Show, Solve};
use super::option::OptionGroup;
use super::{Opt, Parsed};
use crate::catalog::Entry;
use crate::formats::Medium;

/// The commands that draw a maze in colour.
const DRAWING_VERBS: &[Verb] = &[Show, Record, Play];
/// The commands that draw a maze in colour or write a picture.
const PICTURE_VERBS: &[Verb] = &[Show, Record, Play, Generate, Render];
/// The commands that make mazes.
const GENERATING_VERBS: &[Verb] = &[Show, Record, Play, Generate];

/// The commands that can read a settings file.
pub const CONFIGURABLE_VERBS: &[Verb] = &[Show, Record, Play, Generate, Check, Solve, Render];

const PICTURES: &[Medium] = &[Medium::Picture, Medium::Book];

pub static GROUPS: &[OptionGroup] = &[
    OptionGroup { title: "Shows", options: maze::SHOWS },
    OptionGroup { title: "Maze", options: maze::MAZE },
    OptionGroup { title: "Colours", options: look::COLORS },
    OptionGroup { title: "Timing", options: timing::TIMING },
    OptionGroup { title: "Where to draw", options: window::TARGET },
    OptionGroup { title: "X toolkit", options: window::TOOLKIT },
    OptionGroup { title: "Scripting", options: timing::SCRIPTING },
    OptionGroup { title: "Maze files", options: files::FILES },
    OptionGroup { title: "Installing", options: files::INSTALLING },
];

/// The most used options, each with a one-line description for `-h`. `-help` lists these options
/// before the groups.
pub const POPULAR: [(&str, &str); 17] = [
    ("tour", "Show a different kind of maze every half minute"),
    ("calm", "Show a slow, dim tour that suits a wallpaper"),
    ("picture", "Turn your photographs into mazes"),
    ("clock", "Show the time as a maze that is solved each minute"),
    ("levels", "Make each maze larger than the last, with new shapes"),
    ("fog", "Hide the parts of the maze that you have not seen"),
    ("shape", "Cells: square, hex, polar, flow, sunflower and more"),
    ("style", "Style: flat, glow, ribbon, relief (3D), hedge or river"),
    ("theme", "Colours: a name from `maze list`, terminal or a file"),
    ("text", "Make the maze in the shape of these words"),
    ("difficulty", "Difficulty: easy, medium, hard, expert or rising"),
    ("count", "Stop after this many mazes"),
    ("output", "Write the mazes to this file"),
    ("solution", "Also draw the shortest route"),
    ("fullscreen", "Fill a whole monitor"),
    ("desktop", "Run as an animated wallpaper"),
    ("seed", "Make the same mazes on every run with this number"),
];

pub fn all() -> impl Iterator<Item = &'static Opt> + Clone {
    GROUPS.iter().flat_map(|group| group.options)
}

/// The options that a command accepts.
pub fn of(verb: Verb) -> impl Iterator<Item = &'static Opt> + Clone {
    all().filter(move |option| option.verbs.contains(&verb))
}

/// The command's option that has exactly this name or alias.
pub fn named(verb: Verb, name: &str) -> Option<&'static Opt> {
    of(verb).find(|option| option.names.contains(&name))
}

fn put<T>(setting: &mut T, value: Parsed<T>) -> Parsed<()> {
    value.map(|value| *setting = value)
}

/// Runs `action` if a switch is on, and does nothing if it is off.
fn when(on: Parsed<bool>, action: impl FnOnce()) -> Parsed<()> {
    if on? {
        action();
    }
    Ok(())
}

fn names_or_any<T: Entry>() -> Vec<&'static str> {
    [T::names(), vec!["any"]].concat()
}

fn names<T>(named: &[(&'static str, T)]) -> Vec<&'static str> {
    named.iter().map(|&(name, _)| name).collect()
}
