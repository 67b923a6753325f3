//! The options of the commands that read, write and install files.

use super::{PICTURES, names, put};
use crate::cli::Verb::{
    self, Check, Generate, Install, Play, Record, Render, Show, Solve, Uninstall,
};
use crate::cli::option::{Opt, switch, valued};
use crate::formats::{Format, Medium, Paper};
use crate::maze::Difficulty;

const READERS: &[Verb] = &[Show, Record, Play, Check, Solve, Render];
const WRITERS: &[Verb] = &[Generate, Render];
const INSTALLS: &[Verb] = &[Install, Uninstall];

const RECORD_SIZE: Opt =
    valued(&["size"], "COLSxROWS", "The size of a Mazer file's mazes, where it is ambiguous")
        .set(|a, v| put(&mut a.files.read_options.size, v.dimensions().map(Some)));

pub const FILES: &[Opt] = &[
    valued(&["size"], "COLSxROWS", "The size of each maze, instead of 7x7")
        .set(|a, v| {
            a.play.big = false;
            put(&mut a.files.read_options.size, v.dimensions().map(Some))
        })
        .verbs(&[Generate, Play]),
    RECORD_SIZE.verbs(&[Check, Solve, Render]),
    RECORD_SIZE.resource("size").why_ignored(|settings| {
        let cause = "-size is ignored without -load; -geometry and -grid-size decide a maze's size";
        settings.show.maze.loaded.is_empty().then_some(cause)
    }),
    switch(&["levels"], "Each maze is larger than the last, and new shapes arrive")
        .set(|a, v| put(&mut a.play.levels, v.on()))
        .verbs(&[Play]),
    switch(&["fog"], "Hide what you have not yet seen")
        .set(|a, v| put(&mut a.play.fog, v.on()))
        .verbs(&[Play]),
    switch(&["big"], "The largest maze that fits the screen, in cells of 10 pixels or -grid-size")
        .set(|a, v| put(&mut a.play.big, v.on()))
        .verbs(&[Play]),
    valued(&["output"], "FILE", "Write this file instead of standard output")
        .set(|a, v| put(&mut a.files.output, v.path()))
        .paths()
        .verbs(&[Generate, Render]),
    valued(&["output"], "FILE", "Append the mazes to this file, not to Mazes or bMazes")
        .set(|a, v| {
            a.play.no_save = false;
            put(&mut a.files.output, v.path())
        })
        .paths()
        .verbs(&[Play]),
    switch(&["no-save"], "Do not save the mazes")
        .set(|a, v| put(&mut a.play.no_save, v.on()))
        .verbs(&[Play]),
    switch(&["append"], "Add to the output file instead of replacing it")
        .media(&[Medium::Data])
        .set(|a, v| put(&mut a.files.append, v.on()))
        .verbs(&[Generate]),
    switch(&["unique"], "Repeat no maze, nor one in the file appended to")
        .set(|a, v| put(&mut a.files.unique, v.on()))
        .verbs(&[Generate]),
    switch(&["json"], "Report in JSON")
        .set(|a, v| put(&mut a.files.json, v.on()))
        .verbs(&[Check, Solve]),
    valued(&["from"], "KIND", "mazer, json, lines, tiles or png, whatever the file looks like")
        .set(|a, v| put(&mut a.files.read_options.format, v.one_of(&Format::readable()).map(Some)))
        .verbs(READERS)
        .resource("from")
        .suggest(|| names(&Format::readable())),
    valued(
        &["start"],
        "COL,ROW",
        "Where a file's mazes start, from 0,0 at the top left; or a character",
    )
    .set(|a, v| put(&mut a.files.read_options.ends.start, v.spot()))
    .verbs(READERS)
    .resource("start"),
    valued(&["goal"], "COL,ROW", "Where they end")
        .set(|a, v| put(&mut a.files.read_options.ends.goal, v.spot()))
        .verbs(READERS)
        .resource("goal"),
    valued(
        &["wall-tile"],
        "C",
        "The character that is a wall among tiles, instead of the border's",
    )
    .set(|a, v| put(&mut a.files.read_options.wall_tile, v.tile().map(Some)))
    .verbs(READERS)
    .resource("wallTile"),
    valued(
        &["difficulty"],
        "D",
        "easy, medium, hard, expert, or rising; it picks a size unless one is given",
    )
    .set(|a, v| put(&mut a.files.difficulty, v.one_of(&Difficulty::NAMED).map(Some)))
    .verbs(&[Generate])
    .suggest(|| names(&Difficulty::NAMED)),
    valued(
        &["format"],
        "FORMAT",
        "mazer, json, text, ascii, tiles, svg, png, pdf, or plot for a pen or a cutter",
    )
    .set(|a, v| put(&mut a.files.format, v.one_of(&Format::named()).map(Some)))
    .verbs(WRITERS)
    .suggest(|| names(&Format::named())),
    valued(&["wall-width"], "PX", "The width of a picture's walls")
        .media(PICTURES)
        .set(|a, v| put(&mut a.files.write_options.wall_width, v.within(1..=1000).map(Some)))
        .verbs(WRITERS),
    valued(&["paper"], "SIZE", "For a PDF or a plot: a4, letter, a4-landscape or letter-landscape")
        .media(&[Medium::Book, Medium::Plot])
        .set(|a, v| put(&mut a.files.write_options.page.paper, v.one_of(&Paper::NAMED)))
        .verbs(WRITERS)
        .default("a4")
        .suggest(|| names(&Paper::NAMED)),
    valued(&["per-page"], "N", "The mazes on a PDF's page: 1, 2, 4 or 6")
        .media(&[Medium::Book])
        .set(|a, v| {
            put(
                &mut a.files.write_options.page.per_page,
                v.one_of(&[("1", 1), ("2", 2), ("4", 4), ("6", 6)]),
            )
        })
        .verbs(WRITERS)
        .default("1"),
    valued(&["title"], "TEXT", "The heading of a PDF's pages")
        .media(&[Medium::Book])
        .set(|a, v| put(&mut a.files.write_options.title, Ok(Some(v.text()))))
        .verbs(WRITERS),
    valued(&["index"], "N", "Only the Nth record, counting from 1")
        .set(|a, v| put(&mut a.files.index, v.within(1..=u64::MAX).map(Some)))
        .verbs(&[Render]),
    switch(&["solution"], "Draw the shortest route too; in a PDF, at the back")
        .media(&[Medium::Text, Medium::Picture, Medium::Book, Medium::Plot])
        .set(|a, v| put(&mut a.files.write_options.solution, v.on()))
        .verbs(WRITERS),
];

pub const INSTALLING: &[Opt] = &[
    switch(&["user"], "For this user only, with an entry in ~/.xscreensaver; needs no root")
        .set(|a, v| put(&mut a.install.user, v.on()))
        .verbs(INSTALLS),
    switch(
        &["autostart"],
        "The entry that starts the wallpaper at login; with -user, the rest too",
    )
    .set(|a, v| put(&mut a.install.autostart, v.on()))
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
