//! The options that decide how fast a show goes, and those that make it repeatable.

use super::{CONFIGURED, MADE, put, when};
use crate::catalog::Entry;
use crate::cli::Verb::{Generate, Play, Record, Show};
use crate::cli::option::Control::{self, Slider, Spin, Text};
use crate::cli::option::{Column, Opt, switch, valued};
use crate::config::SettingsFile;
use crate::paint::Wipe;

const BUILD_TIME: Opt =
    valued(&["build-time"], "TIME", "Animate the making of each maze over this time")
        .set(|a, v| put(&mut a.show.timing.build_time, v.long_time()));

const COUNT: Opt = valued(&["count"], "N", "How many mazes")
    .set(|a, v| put(&mut a.show.timing.count, v.within(1..=u64::MAX).map(Some)));

const LONG_WAIT: Control = Slider { ends: ["None", "20 seconds"], range: ["0", "20000000"] };
const WAIT: Control = Slider { ends: ["None", "10 seconds"], range: ["0", "10000000"] };

pub const TIMING: &[Opt] = &[
    BUILD_TIME.resource("buildTime").essential().default("0").control("Building time", LONG_WAIT),
    BUILD_TIME.verbs(&[Play]).default("1500000"),
    valued(&["pre-delay"], "TIME", "The wait before solving")
        .set(|a, v| put(&mut a.show.timing.pre_delay, v.microseconds()))
        .original("preDelay")
        .zero_if_negative()
        .default("2000000")
        .control("Wait before solving", WAIT),
    valued(&["solve-delay"], "TIME", "The time between steps")
        .set(|a, v| {
            a.show.timing.solve_delay = v.microseconds()?;
            put(&mut a.show.timing.solve_time, Ok(None))
        })
        .original("solveDelay")
        .zero_if_negative()
        .essential()
        .default("5000")
        .control("Time between steps", Slider { ends: ["Fast", "Slow"], range: ["0", "100000"] }),
    valued(&["solve-time"], "TIME", "Pace each solve to last this long, instead")
        .set(|a, v| {
            a.show.timing.stretches_solve = false;
            put(&mut a.show.timing.solve_time, v.long_time().map(Some))
        })
        .resource("solveTime")
        .control("Time to solve (as 30s)", Text)
        .among(Column::Sliders),
    valued(&["post-delay"], "TIME", "The wait after solving")
        .set(|a, v| {
            a.show.timing.stretches_post_delay = false;
            put(&mut a.show.timing.post_delay, v.microseconds())
        })
        .original("postDelay")
        .zero_if_negative()
        .essential()
        .default("4000000")
        .control("Wait after solving", WAIT),
    valued(&["erase-mode"], "WIPE", "The wipe: a name from `maze list`, a number, random or none")
        .set(|a, v| put(&mut a.show.timing.wipes, v.wipes()))
        .original("eraseMode")
        .default("random")
        .menu("Wipe", || [Wipe::names(), vec!["random", "none"]].concat()),
    valued(&["erase-seconds"], "SECS", "The wipe's length: part of the post-delay, up to half")
        .set(|a, v| put(&mut a.show.timing.wipe_time, v.seconds()))
        .original("eraseSeconds")
        .default("1")
        .control("Wipe time", Slider { ends: ["None", "5 seconds"], range: ["0.0", "5.0"] }),
    valued(&["frame-rate"], "N", "The most frames to draw in a second")
        .set(|a, v| put(&mut a.frame_rate, v.within(1..=1000).map(Some)))
        .resource("frameRate")
        .default("60")
        .control("Frames a second", Spin(1, 240)),
];

pub const SCRIPTING: &[Opt] = &[
    valued(&["seed"], "N", "The same mazes and pixels on every run and machine")
        .set(|a, v| put(&mut a.seed, v.within(0..=u64::MAX).map(Some)))
        .verbs(MADE)
        .resource("seed"),
    Opt { help: "Exit after the post-delay of the Nth solved maze", ..COUNT }
        .verbs(&[Show])
        .resource("count"),
    COUNT.verbs(&[Record, Generate]).default("1"),
    valued(&["duration"], "TIME", "End the show after this long, or at -count if that comes first")
        .set(|a, v| put(&mut a.show.timing.duration, v.long_time().map(Some)))
        .resource("duration"),
    switch(&["loop"], "Wipe back to the first frame at the end, so that the film repeats smoothly")
        .set(|a, v| put(&mut a.files.loops, v.on()))
        .verbs(&[Record]),
    switch(&["stats"], "Print a line of JSON as each maze is solved")
        .set(|a, v| put(&mut a.stats, v.on()))
        .resource("stats"),
    valued(
        &["config"],
        "FILE",
        "Read these settings; only a live show reads ~/.config/maze/config.toml",
    )
    .set(|a, v| {
        v.path().map(|it| a.settings_file = it.map(SettingsFile::Named).unwrap_or_default())
    })
    .verbs(CONFIGURED)
    .flag_only(),
    switch(&["no-config"], "Read no settings file")
        .set(|a, v| when(v.on(), || a.settings_file = SettingsFile::Ignored))
        .verbs(CONFIGURED)
        .flag_only(),
];
