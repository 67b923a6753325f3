//! The table of options. Resources are applied in this order.

use super::Verb::{self, Check, Generate, Install, Play, Record, Render, Show, Solve, Uninstall};
use super::option::{Group, Opt, switch, valued};
use super::value::Parsed;
use crate::catalog::Entry;
use crate::maze::generate::Generator;
use crate::maze::solve::{Knowledge, Solver};
use crate::paint::{Logo, Theme};
use crate::show::Wipe;
use crate::x11::{Placement, Target};

/// Whatever draws a maze in colour.
const DRAWN: &[Verb] = &[Show, Record, Play];
/// Whatever makes mazes.
const MADE: &[Verb] = &[Show, Record, Play, Generate];
const INSTALLS: &[Verb] = &[Install, Uninstall];

pub static GROUPS: [Group; 8] = [
    Group { title: "Maze", options: MAZE },
    Group { title: "Colours", options: COLORS },
    Group { title: "Timing", options: TIMING },
    Group { title: "Where to draw", options: TARGET },
    Group { title: "X toolkit", options: TOOLKIT },
    Group { title: "Scripting", options: SCRIPTING },
    Group { title: "Mazer files", options: FILES },
    Group { title: "Installing", options: INSTALLING },
];

pub fn of(verb: Verb) -> impl Iterator<Item = &'static Opt> + Clone {
    GROUPS.iter().flat_map(|group| group.options).filter(move |option| option.verbs.contains(&verb))
}

fn put<T>(setting: &mut T, value: Parsed<T>) -> Parsed<()> {
    value.map(|value| *setting = value)
}

fn names_or_any<T: Entry>() -> Vec<&'static str> {
    [T::names(), vec!["any"]].concat()
}

#[rustfmt::skip]
const BRIDGE: Opt = switch(&["bridge"], "Lead a corridor across the logo",
    |s, v| put(&mut s.script.bridge, v.on())).resource("bridge").original();
#[rustfmt::skip]
const IGNORANT: Opt = switch(&["ignorant"], "Do not tell the smart solver where the exit lies",
    |s, v| put(&mut s.script.knowledge, v.on().map(|on| if on { Knowledge::Ignorant } else { Knowledge::KnowsExit })))
    .resource("ignorant").original();
#[rustfmt::skip]
const FPS: Opt = switch(&["fps"], "Show the frame rate and CPU load below the maze",
    |s, v| put(&mut s.window.fps, v.on())).resource("doFPS").original();
#[rustfmt::skip]
const PRIVATE_COLORMAP: Opt = switch(&["install"], "Give the window a private colormap",
    |s, v| put(&mut s.window.install_colormap, v.on())).resource("installColormap").original();

#[rustfmt::skip]
const MAZE: &[Opt] = &[
    switch(&["showcase"], "Any generator, solver and theme, and an animated build; later options narrow it",
        |s, v| v.on().map(|on| if on { s.showcase() })).resource("showcase"),
    valued(&["grid-size"], "PX", "Pixels to a cell; below 2 picks a size for each maze",
        |s, v| put(&mut s.script.grid_size, v.grid_size())).verbs(DRAWN).resource("gridSize").default("0").original(),
    valued(&["generator"], "G", "0, 1, 2, -1 for those three, names from `maze list`, or any",
        |s, v| put(&mut s.script.recipe.generators, v.generators()))
        .verbs(MADE).resource("generator").default("-1").original().suggest(names_or_any::<Generator>),
    valued(&["max-length"], "N", "The longest wall that generator 1 draws in one go",
        |s, v| put(&mut s.script.recipe.max_length, v.at_least(1))).verbs(MADE).resource("maxLength").default("5").original(),
    valued(&["braid"], "PERCENT", "Open this share of the dead ends, so that the maze has loops",
        |s, v| put(&mut s.script.recipe.braid_percent, v.within(0..=100))).resource("braid").default("0"),
    valued(&["solver"], "S", "Names from `maze list`, with commas between them, or any",
        |s, v| put(&mut s.script.solvers, v.choice())).resource("solver").default("smart").suggest(names_or_any::<Solver>),
    IGNORANT,
    IGNORANT.negated(&["no-ignorant"], "Tell it, as is the default"),
    BRIDGE,
    BRIDGE.negated(&["no-bridge"], "Leave the logo whole, as is the default"),
    valued(&["logo"], "FILE", "Use this PNG, of up to 16,777,216 pixels, as the logo",
        |s, v| put(&mut s.logo, v.path()).map(|()| s.script.logo = Some(Logo::Emblem))).resource("logo"),
    switch(&["no-logo"], "Leave the logo out",
        |s, v| v.on().map(|on| if on { (s.logo, s.script.logo) = (None, None) })).resource("noLogo"),
    valued(&["load"], "FILE", "Show the mazes of a Mazer file in turn",
        |s, v| put(&mut s.load, v.path())).resource("load"),
];

#[rustfmt::skip]
const COLORS: &[Opt] = &[
    valued(&["theme"], "T", "Names from `maze list`, or any; a colour option beats it",
        |s, v| put(&mut s.script.themes, v.choice())).verbs(DRAWN).resource("theme").default("classic").suggest(names_or_any::<Theme>),
    valued(&["live-color"], "COLOR", "The path; #00FF00 in the classic theme",
        |s, v| put(&mut s.script.colors.path, v.color().map(Some))).verbs(DRAWN).resource("liveColor").original(),
    valued(&["dead-color"], "COLOR", "Failed paths; #FF0000 through a 50% stipple in the classic theme",
        |s, v| put(&mut s.script.colors.dead, v.color().map(Some))).verbs(DRAWN).resource("deadColor").original(),
    valued(&["skip-color"], "COLOR", "Dead ends that the solver saw and did not enter; #8B5A00 in the classic theme",
        |s, v| put(&mut s.script.colors.skipped, v.color().map(Some))).verbs(DRAWN).resource("skipColor").original(),
    valued(&["surround-color"], "COLOR", "Areas that the solver enclosed; #220055 in the classic theme",
        |s, v| put(&mut s.script.colors.surrounded, v.color().map(Some))).verbs(DRAWN).resource("surroundColor").original(),
    valued(&["foreground", "fg", "fg-color"], "COLOR", "The walls; white in the classic theme",
        |s, v| put(&mut s.script.colors.wall, v.color().map(Some))).verbs(DRAWN).resource("foreground").original(),
    valued(&["background", "bg", "bg-color"], "COLOR", "The floor; black in the classic theme",
        |s, v| put(&mut s.script.colors.floor, v.color().map(Some))).verbs(DRAWN).resource("background").original(),
    switch(&["reverse", "rv"], "Swap the colours of walls and floor",
        |s, v| put(&mut s.script.colors.reversed, v.on())).verbs(DRAWN).resource("reverseVideo").original(),
    switch(&["mono"], "Use only those two colours, and tell the marks apart by pattern",
        |s, v| put(&mut s.script.mono, v.on())).verbs(DRAWN).resource("mono").original(),
];

#[rustfmt::skip]
const TIMING: &[Opt] = &[
    valued(&["build-time"], "USECS", "Animate the making of each maze over this time",
        |s, v| put(&mut s.script.build_time, v.microseconds())).resource("buildTime").default("0"),
    valued(&["build-time"], "USECS", "Animate the making of each maze over this time",
        |s, v| put(&mut s.script.build_time, v.microseconds())).verbs(&[Play]).default("1500000"),
    valued(&["pre-delay"], "USECS", "Microseconds before solving",
        |s, v| put(&mut s.script.pre_delay, v.microseconds())).resource("preDelay").default("2000000").original(),
    valued(&["solve-delay"], "USECS", "Microseconds between steps",
        |s, v| put(&mut s.script.solve_delay, v.microseconds())).resource("solveDelay").default("5000").original(),
    valued(&["post-delay"], "USECS", "Microseconds after solving",
        |s, v| put(&mut s.script.post_delay, v.microseconds())).resource("postDelay").default("4000000").original(),
    valued(&["erase-mode"], "WIPE", "The wipe: a name from `maze list`, a number, random or none",
        |s, v| put(&mut s.script.wipes, v.wipes()))
        .resource("eraseMode").default("random").original().suggest(|| [Wipe::names(), vec!["random", "none"]].concat()),
    valued(&["erase-seconds"], "SECS", "The wipe's length, which comes out of the post-delay, up to half of it",
        |s, v| put(&mut s.script.wipe_time, v.seconds())).resource("eraseSeconds").default("1").original(),
    valued(&["frame-rate"], "N", "The most frames to draw in a second",
        |s, v| put(&mut s.script.frame_rate, v.within(1..=1000))).resource("frameRate").default("60"),
];

#[rustfmt::skip]
const TARGET: &[Opt] = &[
    switch(&["window"], "A new window, as is the default",
        |s, v| v.on().map(|on| s.aim(Target::Own(Placement::Normal), on))).original(),
    switch(&["root"], "The window in XSCREENSAVER_WINDOW, else a virtual root, else the real one",
        |s, v| v.on().map(|on| s.aim(Target::Root, on))).resource("root").original(),
    switch(&["fullscreen"], "A new window that fills a monitor, with the pointer hidden",
        |s, v| v.on().map(|on| s.aim(Target::Own(Placement::Fullscreen), on))).resource("fullscreen"),
    switch(&["desktop"], "Live wallpaper, which works under a compositor too",
        |s, v| v.on().map(|on| s.aim(Target::Own(Placement::Desktop), on))).resource("desktop"),
    valued(&["window-id"], "ID", "Someone else's window; beats the four above",
        |s, v| put(&mut s.window.window_id, v.window_id().map(Some))).resource("windowID").original(),
    switch(&["pair"], "Two windows, with a maze in each",
        |s, v| put(&mut s.window.pair, v.on())).resource("pair").original(),
    valued(&["visual"], "V", "A class such as TrueColor, an id, or default, best, color, gray or mono",
        |s, v| put(&mut s.window.visual, v.visual())).resource("visualID").default("default").original(),
    PRIVATE_COLORMAP,
    PRIVATE_COLORMAP.negated(&["noinstall"], "Share the screen's colormap, as is the default"),
    FPS,
    FPS.negated(&["no-fps"], "Do not, as is the default"),
];

#[rustfmt::skip]
const TOOLKIT: &[Opt] = &[
    valued(&["display"], "DISPLAY", "The X server and screen, instead of those in DISPLAY",
        |s, v| put(&mut s.window.display, Ok(Some(v.text())))).verbs(DRAWN).original(),
    valued(&["geometry"], "WxH+X+Y", "The window's size and place; a show is 1280x720 without it",
        |s, v| put(&mut s.window.geometry, v.geometry())).verbs(DRAWN).resource("geometry").original(),
    valued(&["xrm"], "LINE", "A line of X resources; may be repeated",
        |s, v| { s.xrm.push(v.text()); Ok(()) }).verbs(DRAWN).original(),
    valued(&["name"], "NAME", "The name under which to look for resources",
        |s, v| put(&mut s.window.name, Ok(v.text()))).verbs(DRAWN).default("maze").original(),
    valued(&["title"], "TEXT", "The window's title",
        |s, v| put(&mut s.window.title, Ok(v.text()))).verbs(DRAWN).resource("title").default("Maze").original(),
    switch(&["iconic"], "Start as an icon",
        |s, v| put(&mut s.window.iconic, v.on())).resource("iconic").original(),
    valued(&["borderwidth", "bw"], "PX", "The width of the window's border",
        |s, v| put(&mut s.window.border_width, v.within(0..=1000))).resource("borderWidth").default("0").original(),
    valued(&["bordercolor", "bd"], "COLOR", "The colour of the window's border",
        |s, v| put(&mut s.window.border_color, v.color())).resource("borderColor").default("black").original(),
    valued(&["font", "fn"], "FONT", "A core X font for -fps, instead of the built-in one",
        |s, v| put(&mut s.window.font, Ok(Some(v.text())))).resource("font").original(),
    switch(&["synchronous"], "Wait for the server after each thing drawn, for debugging",
        |s, v| put(&mut s.window.synchronous, v.on())).resource("synchronous").original(),
];

#[rustfmt::skip]
const SCRIPTING: &[Opt] = &[
    valued(&["seed"], "N", "The same mazes and pixels on every run and machine",
        |s, v| put(&mut s.seed, v.within(0..=u64::MAX).map(Some))).verbs(MADE).resource("seed"),
    valued(&["count"], "N", "Exit after the post-delay of the Nth solved maze",
        |s, v| put(&mut s.script.count, v.at_least(1).map(Some))).verbs(&[Show]).resource("count"),
    valued(&["count"], "N", "How many mazes",
        |s, v| put(&mut s.script.count, v.at_least(1).map(Some))).verbs(&[Record, Generate]).default("1"),
    switch(&["stats"], "Print a line of JSON as each maze is solved",
        |s, v| put(&mut s.stats, v.on())).resource("stats"),
];

#[rustfmt::skip]
const FILES: &[Opt] = &[
    valued(&["size"], "COLSxROWS", "The size of each maze, instead of 7x7",
        |s, v| put(&mut s.size, v.dimensions().map(Some)).map(|()| s.big = false)).verbs(&[Generate, Play]),
    valued(&["size"], "COLSxROWS", "The size of the file's mazes, where their doors leave it open",
        |s, v| put(&mut s.size, v.dimensions().map(Some))).verbs(&[Show, Record, Check, Solve, Render]).resource("size"),
    switch(&["big"], "The largest maze that fits the screen, in cells of 10 pixels or of -grid-size",
        |s, v| put(&mut s.big, v.on())).verbs(&[Play]),
    valued(&["output"], "FILE", "Write this file instead of standard output",
        |s, v| put(&mut s.output, v.path())).verbs(&[Generate, Render]),
    valued(&["output"], "FILE", "Append the mazes to this file instead of Mazes, or bMazes with -big",
        |s, v| put(&mut s.output, v.path()).map(|()| s.no_save = false)).verbs(&[Play]),
    switch(&["no-save"], "Do not save the mazes",
        |s, v| put(&mut s.no_save, v.on())).verbs(&[Play]),
    switch(&["append"], "Add to the output file instead of replacing it",
        |s, v| put(&mut s.append, v.on())).verbs(&[Generate]),
    switch(&["unique"], "Repeat no maze, nor one in the file appended to",
        |s, v| put(&mut s.unique, v.on())).verbs(&[Generate]),
    switch(&["json"], "Report in JSON",
        |s, v| put(&mut s.json, v.on())).verbs(&[Check]),
    valued(&["format"], "FORMAT", "text, ascii, svg or png, instead of what the output's extension says",
        |s, v| put(&mut s.format, v.format().map(Some))).verbs(&[Render]).suggest(|| vec!["text", "ascii", "svg", "png"]),
    valued(&["index"], "N", "Only the Nth record, counting from 1",
        |s, v| put(&mut s.index, v.at_least(1).map(Some))).verbs(&[Render]),
    switch(&["solution"], "Draw the shortest route too",
        |s, v| put(&mut s.solution, v.on())).verbs(&[Render]),
];

#[rustfmt::skip]
const INSTALLING: &[Opt] = &[
    switch(&["user"], "For this user only, with an entry in ~/.xscreensaver; needs no root",
        |s, v| put(&mut s.user, v.on())).verbs(INSTALLS),
    valued(&["prefix"], "DIR", "Under this directory instead of /usr, or of ~/.local with -user",
        |s, v| put(&mut s.prefix, v.path())).verbs(INSTALLS),
    valued(&["destdir"], "DIR", "Stage the files under this directory, for a package",
        |s, v| put(&mut s.destdir, v.path())).verbs(INSTALLS),
    switch(&["dry-run"], "Only print what would be done",
        |s, v| put(&mut s.dry_run, v.on())).verbs(INSTALLS),
];
