//! The options of the commands that read, write and install files.

use super::put;
use crate::cli::Verb::{
    self, Check, Generate, Install, Play, Record, Render, Show, Solve, Uninstall,
};
use crate::cli::option::{Opt, switch, valued};

const INSTALLS: &[Verb] = &[Install, Uninstall];

pub const FILES: &[Opt] = &[
    valued(&["size"], "COLSxROWS", "The size of each maze, instead of 7x7")
        .set(|a, v| {
            a.play.big = false;
            put(&mut a.files.size, v.dimensions().map(Some))
        })
        .verbs(&[Generate, Play]),
    valued(&["size"], "COLSxROWS", "The size of a Mazer file's mazes, where it is ambiguous")
        .set(|a, v| put(&mut a.files.size, v.dimensions().map(Some)))
        .verbs(&[Show, Record, Check, Solve, Render])
        .resource("size"),
    switch(&["big"], "The largest maze that fits the screen, in cells of 10 pixels or -grid-size")
        .set(|a, v| put(&mut a.play.big, v.on()))
        .verbs(&[Play]),
    valued(&["output"], "FILE", "Write this file instead of standard output")
        .set(|a, v| put(&mut a.files.output, v.path()))
        .verbs(&[Generate, Render]),
    valued(&["output"], "FILE", "Append the mazes to this file, not to Mazes or bMazes")
        .set(|a, v| {
            a.play.no_save = false;
            put(&mut a.files.output, v.path())
        })
        .verbs(&[Play]),
    switch(&["no-save"], "Do not save the mazes")
        .set(|a, v| put(&mut a.play.no_save, v.on()))
        .verbs(&[Play]),
    switch(&["append"], "Add to the output file instead of replacing it")
        .set(|a, v| put(&mut a.files.append, v.on()))
        .verbs(&[Generate]),
    switch(&["unique"], "Repeat no maze, nor one in the file appended to")
        .set(|a, v| put(&mut a.files.unique, v.on()))
        .verbs(&[Generate]),
    switch(&["json"], "Report in JSON").set(|a, v| put(&mut a.files.json, v.on())).verbs(&[Check]),
    valued(&["format"], "FORMAT", "text, ascii, svg or png, whatever the output's extension")
        .set(|a, v| put(&mut a.files.format, v.format().map(Some)))
        .verbs(&[Render])
        .suggest(|| vec!["text", "ascii", "svg", "png"]),
    valued(&["format"], "FORMAT", "mazer or json, whatever the output's extension")
        .set(|a, v| put(&mut a.files.format, v.format().map(Some)))
        .verbs(&[Generate])
        .suggest(|| vec!["mazer", "json"]),
    valued(&["index"], "N", "Only the Nth record, counting from 1")
        .set(|a, v| put(&mut a.files.index, v.within(1..=u64::MAX).map(Some)))
        .verbs(&[Render]),
    switch(&["solution"], "Draw the shortest route too")
        .set(|a, v| put(&mut a.files.solution, v.on()))
        .verbs(&[Render]),
];

pub const INSTALLING: &[Opt] = &[
    switch(&["user"], "For this user only, with an entry in ~/.xscreensaver; needs no root")
        .set(|a, v| put(&mut a.install.user, v.on()))
        .verbs(INSTALLS),
    valued(&["prefix"], "DIR", "Under this directory instead of /usr, or of ~/.local with -user")
        .set(|a, v| put(&mut a.install.prefix, v.path()))
        .verbs(INSTALLS),
    valued(&["destdir"], "DIR", "Stage the files under this directory, for a package")
        .set(|a, v| put(&mut a.install.destdir, v.path()))
        .verbs(INSTALLS),
    switch(&["dry-run"], "Only print what would be done")
        .set(|a, v| put(&mut a.install.dry_run, v.on()))
        .verbs(INSTALLS),
];
