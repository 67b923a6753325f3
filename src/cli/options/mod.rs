//! The table of options, a file to a group. Resources are applied in this order.

mod files;
mod look;
mod maze;
mod timing;
mod window;

use super::Verb::{self, Generate, Play, Record, Render, Show};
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

/// What most people want, which the help lists before the groups.
pub const POPULAR: [&str; 13] = [
    "tour",
    "picture",
    "clock",
    "levels",
    "shape",
    "style",
    "theme",
    "text",
    "count",
    "output",
    "fullscreen",
    "desktop",
    "seed",
];

pub fn all() -> impl Iterator<Item = &'static Opt> + Clone {
    GROUPS.iter().flat_map(|group| group.options)
}

/// Those that a command accepts.
pub fn of(verb: Verb) -> impl Iterator<Item = &'static Opt> + Clone {
    all().filter(move |option| option.verbs.contains(&verb))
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
