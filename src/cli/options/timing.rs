//! The options that decide how fast a show goes, and those that make it repeatable.

use super::{CONFIGURABLE_VERBS, GENERATING_VERBS, put, when};
use crate::catalog::Entry;
use crate::cli::Verb::{Generate, Play, Record, Show};
use crate::cli::option::Control::{self, Slider, Text};
use crate::cli::option::{DialogColumn, Opt, switch, valued};
use crate::config::SettingsFile;
use crate::paint::Wipe;

const BUILD_TIME: Opt =
    valued(&["build-time"], "TIME", "Show each maze being built, and take this long to build it")
        .set(|a, v| {
            a.show.timing.skips_first_build = false;
            put(&mut a.show.timing.build_time, v.long_time())
        });

const COUNT: Opt = valued(&["count"], "N", "The number of mazes to make")
    .set(|a, v| put(&mut a.show.timing.count, v.within(1..=u64::MAX).map(Some)));

const LONG_WAIT: Control = Slider { ends: ["None", "20 seconds"], range: ["0", "20000000"] };
const WAIT: Control = Slider { ends: ["None", "10 seconds"], range: ["0", "10000000"] };

pub const TIMING: &[Opt] = &[
    BUILD_TIME
        .resource("buildTime")
        .in_brief_dialog()
        .default("0")
        .control("Building time", LONG_WAIT),
    BUILD_TIME.verbs(&[Play]).default("1500000"),
    valued(&["pre-delay"], "TIME", "The wait before each solve; a bare number is microseconds")
        .set(|a, v| put(&mut a.show.timing.pre_delay, v.microseconds()))
        .original("preDelay")
        .zero_if_negative()
        .default("2000000")
        .control("Wait before solving", WAIT),
    valued(&["solve-delay"], "TIME", "The time between the solver's steps")
        .set(|a, v| {
            a.show.timing.solve_delay = v.microseconds()?;
            put(&mut a.show.timing.solve_time, Ok(None))
        })
        .original("solveDelay")
        .zero_if_negative()
        .in_brief_dialog()
        .default("5000")
        .control("Time between steps", Slider { ends: ["Fast", "Slow"], range: ["0", "100000"] }),
    valued(
        &["solve-time"],
        "TIME",
        "Take this long to solve each maze, instead of using -solve-delay",
    )
    .set(|a, v| {
        a.show.timing.stretches_solve = false;
        put(&mut a.show.timing.solve_time, v.long_time().map(Some))
    })
    .resource("solveTime")
    .control("Time to solve (e.g. 30s)", Text)
    .in_column(DialogColumn::Sliders),
    valued(&["post-delay"], "TIME", "How long to wait after solving each maze")
        .set(|a, v| {
            a.show.timing.stretches_post_delay = false;
            put(&mut a.show.timing.post_delay, v.microseconds())
        })
        .original("postDelay")
        .zero_if_negative()
        .in_brief_dialog()
        .default("4000000")
        .control("Wait after solving", WAIT),
    valued(
        &["erase-mode"],
        "WIPE",
        "The effect that erases a solved maze: a wipe from `maze list`, its number, random or \
         none",
    )
    .set(|a, v| put(&mut a.show.timing.wipes, v.wipes()))
    .original("eraseMode")
    .default("random")
    .menu("Erase effect", || [Wipe::names(), vec!["random", "none"]].concat()),
    valued(
        &["erase-seconds"],
        "SECS",
        "How long erasing takes, in seconds; this time is part of -post-delay, and at most \
         half of it",
    )
    .set(|a, v| put(&mut a.show.timing.wipe_time, v.seconds()))
    .original("eraseSeconds")
    .default("1")
    .control("Erase time", Slider { ends: ["None", "5 seconds"], range: ["0.0", "5.0"] }),
    valued(&["frame-rate"], "N", "The highest number of frames per second")
        .set(|a, v| put(&mut a.frame_rate, v.within(1..=1000).map(Some)))
        .resource("frameRate")
        .default("60")
        .control("Frames per second", Text)
        .in_column(DialogColumn::Checks),
];

pub const SCRIPTING: &[Opt] = &[
    valued(
        &["seed"],
        "N",
        "Seed the random choices, so that the same number gives the same mazes on every run \
         and machine",
    )
    .set(|a, v| put(&mut a.seed, v.within(0..=u64::MAX).map(Some)))
    .verbs(GENERATING_VERBS)
    .resource("seed"),
    Opt { help: "Exit after solving this many mazes and waiting for -post-delay", ..COUNT }
        .verbs(&[Show])
        .resource("count"),
    COUNT.verbs(&[Record, Generate]).default("1"),
    valued(&["duration"], "TIME", "Stop after this time, or earlier if -count is reached")
        .set(|a, v| put(&mut a.show.timing.duration, v.long_time().map(Some)))
        .resource("duration"),
    switch(
        &["loop"],
        "End the recording with a transition to its first frame, so that it repeats smoothly",
    )
    .set(|a, v| put(&mut a.files.loops, v.on()))
    .verbs(&[Record]),
    switch(&["stats"], "Print a line of statistics in JSON for each maze that is solved")
        .set(|a, v| put(&mut a.stats, v.on()))
        .resource("stats"),
    valued(
        &["config"],
        "FILE",
        "Read settings from this file; without this option, only `maze` and `maze play` read \
         ~/.config/maze/config.toml",
    )
    .set(|a, v| {
        v.path().map(|it| a.settings_file = it.map(SettingsFile::Named).unwrap_or_default())
    })
    .verbs(CONFIGURABLE_VERBS)
    .flag_only(),
    switch(&["no-config"], "Do not read any settings file")
        .set(|a, v| when(v.on(), || a.settings_file = SettingsFile::Ignored))
        .verbs(CONFIGURABLE_VERBS)
        .flag_only(),
];
