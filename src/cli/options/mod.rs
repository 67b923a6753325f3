//! The table of options, a file to a group. Resources are applied in this order.

mod files;
mod look;
mod maze;
mod timing;
mod window;

use super::Verb::{self, Check, Generate, Play, Record, Render, Show, Solve};
use super::option::Group;
use super::{Opt, Parsed};
use crate::catalog::Entry;
use crate::formats::Medium;

/// Whatever draws a maze in colour.
const DRAWN: &[Verb] = &[Show, Record, Play];
/// Those, and whatever writes a picture.
const PICTURED: &[Verb] = &[Show, Record, Play, Generate, Render];
/// Whatever makes mazes.
const MADE: &[Verb] = &[Show, Record, Play, Generate];

/// Whatever can read a settings file.
pub const CONFIGURED: &[Verb] = &[Show, Record, Play, Generate, Check, Solve, Render];

const PICTURES: &[Medium] = &[Medium::Picture, Medium::Book];

pub static GROUPS: &[Group] = &[
    Group { title: "Shows", options: maze::SHOWS },
    Group { title: "Maze", options: maze::MAZE },
    Group { title: "Colours", options: look::COLORS },
    Group { title: "Timing", options: timing::TIMING },
    Group { title: "Where to draw", options: window::TARGET },
    Group { title: "X toolkit", options: window::TOOLKIT },
    Group { title: "Scripting", options: timing::SCRIPTING },
    Group { title: "Maze files", options: files::FILES },
    Group { title: "Installing", options: files::INSTALLING },
];

/// What most people want, each in a few words for `-h`. `-help` lists them before the groups.
pub const POPULAR: [(&str, &str); 17] = [
    ("tour", "Everything at its best"),
    ("calm", "The tour, slow and dim, for a wallpaper"),
    ("picture", "Your photographs as mazes"),
    ("clock", "The time, solved each minute"),
    ("levels", "Larger and larger, in new shapes"),
    ("fog", "Hide what you have not seen"),
    ("shape", "square, hex, triangle, polar, organic or weave"),
    ("style", "flat, glow, ribbon or relief"),
    ("theme", "nord, neon or more from `maze list`; terminal; a file"),
    ("text", "A maze in the shape of these words"),
    ("difficulty", "easy, medium, hard, expert or rising"),
    ("count", "How many mazes"),
    ("output", "The file to write"),
    ("solution", "Draw the shortest route too"),
    ("fullscreen", "Fill a monitor"),
    ("desktop", "Be the wallpaper; with -span, one maze on all monitors"),
    ("seed", "The same mazes on every run"),
];

pub fn all() -> impl Iterator<Item = &'static Opt> + Clone {
    GROUPS.iter().flat_map(|group| group.options)
}

/// Those that a command accepts.
pub fn of(verb: Verb) -> impl Iterator<Item = &'static Opt> + Clone {
    all().filter(move |option| option.verbs.contains(&verb))
}

/// The one of a command's that has this name, spelt out.
pub fn named(verb: Verb, name: &str) -> Option<&'static Opt> {
    of(verb).find(|option| option.names.contains(&name))
}

fn put<T>(setting: &mut T, value: Parsed<T>) -> Parsed<()> {
    value.map(|value| *setting = value)
}

/// For a switch that does several things when it is on, and nothing when it is off.
fn when(on: Parsed<bool>, action: impl FnOnce()) -> Parsed<()> {
    on.map(|on| on.then(action).unwrap_or_default())
}

fn names_or_any<T: Entry>() -> Vec<&'static str> {
    [T::names(), vec!["any"]].concat()
}

fn names<T>(named: &[(&'static str, T)]) -> Vec<&'static str> {
    named.iter().map(|&(name, _)| name).collect()
}
