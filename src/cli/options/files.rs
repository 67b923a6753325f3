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

const RECORD_SIZE: Opt = valued(
    &["size"],
    "COLSxROWS",
    "The size of the mazes in a Mazer file, if it cannot be detected",
)
.set(|a, v| put(&mut a.files.read_options.size, v.dimensions().map(Some)));

pub const FILES: &[Opt] = &[
    valued(&["size"], "COLSxROWS", "The size of each maze in cells; the default is the size of the file's mazes, or 7x7 for a new file")
        .set(|a, v| {
            a.play.big = false;
            put(&mut a.files.read_options.size, v.dimensions().map(Some))
        })
        .verbs(&[Generate, Play]),
    RECORD_SIZE.verbs(&[Check, Solve, Render]),
    valued(
        &["size"],
        "COLSxROWS",
        "The size of each maze in cells, so that a seed gives the same maze on every screen; with \
         -load, the size of the mazes in a Mazer file",
    )
    .source(|of| &mut of.grid_size)
    .set(RECORD_SIZE.set)
    .why_ignored(|settings| {
        let cause = "-size is ignored with -picture, because a photograph's maze fits the screen";
        (settings.show.maze.album.is_some() && settings.show.tour.is_none()).then_some(cause)
    })
    .resource("size"),
    switch(&["levels"], "Make each maze larger than the last, and bring in new cell shapes")
        .set(|a, v| put(&mut a.play.levels, v.on()))
        .verbs(&[Play]),
    valued(&["level"], "N", "Start at this level; this turns on -levels")
        .set(|a, v| {
            a.play.levels = true;
            put(&mut a.play.first_level, v.within(1..=999).map(|level: u64| level - 1))
        })
        .verbs(&[Play]),
    switch(&["fog"], "Hide the parts of the maze that you have not seen yet")
        .set(|a, v| put(&mut a.play.fog, v.on()))
        .verbs(&[Play]),
    switch(
        &["big"],
        "Fill the screen with one maze; cells are 10 pixels unless you give -grid-size",
    )
    .set(|a, v| put(&mut a.play.big, v.on()))
    .verbs(&[Play]),
    valued(&["output"], "FILE", "Write to this file instead of standard output")
        .set(|a, v| put(&mut a.files.output, v.path()))
        .paths()
        .verbs(&[Generate, Render]),
    valued(
        &["output"],
        "FILE",
        "Append the mazes that you play to this file, instead of ./Mazes (./bMazes with -big)",
    )
    .set(|a, v| {
        a.play.no_save = false;
        put(&mut a.files.output, v.path())
    })
    .paths()
    .verbs(&[Play]),
    switch(&["no-save"], "Do not save the mazes that you play")
        .set(|a, v| put(&mut a.play.no_save, v.on()))
        .verbs(&[Play]),
    switch(&["append"], "Add to the output file instead of replacing it")
        .media(&[Medium::Data])
        .set(|a, v| put(&mut a.files.append, v.on()))
        .verbs(&[Generate]),
    switch(
        &["unique"],
        "Never repeat a maze; with -append, also skip the mazes that the file already has",
    )
    .set(|a, v| put(&mut a.files.unique, v.on()))
    .verbs(&[Generate]),
    switch(&["json"], "Print the results as JSON")
        .set(|a, v| put(&mut a.files.json, v.on()))
        .verbs(&[Check, Solve]),
    valued(
        &["from"],
        "KIND",
        "Read the maze file as mazer, json, lines, tiles or png, instead of detecting its format",
    )
    .set(|a, v| put(&mut a.files.read_options.format, v.one_of(&Format::readable()).map(Some)))
    .verbs(READERS)
    .resource("from")
    .suggest(|| names(&Format::readable())),
    valued(
        &["start"],
        "COL,ROW",
        "The start of each maze in a file: a cell (0,0 is the top left), or the character that \
         marks it",
    )
    .set(|a, v| put(&mut a.files.read_options.ends.start, v.spot()))
    .verbs(READERS)
    .resource("start"),
    valued(
        &["goal"],
        "COL,ROW",
        "The goal of each maze in a file: a cell (0,0 is the top left), or the character that \
         marks it",
    )
    .set(|a, v| put(&mut a.files.read_options.ends.goal, v.spot()))
    .verbs(READERS)
    .resource("goal"),
    valued(
        &["wall-tile"],
        "C",
        "The character that means a wall in a text grid; by default, the character of the border",
    )
    .set(|a, v| put(&mut a.files.read_options.wall_tile, v.tile().map(Some)))
    .verbs(READERS)
    .resource("wallTile"),
    valued(
        &["difficulty"],
        "D",
        "How hard the mazes are: easy, medium, hard, expert, a range such as easy,medium, or rising \
         (from easy to expert); this also chooses the size, unless you give -size",
    )
    .set(|a, v| put(&mut a.files.difficulty, v.difficulty().map(Some)))
    .verbs(&[Generate])
    .suggest(|| names(&Difficulty::NAMED)),
    valued(
        &["format"],
        "FORMAT",
        "The output format: mazer, json, text, ascii, tiles, svg, png, pdf, or plot (an SVG \
         for a pen plotter or a cutter)",
    )
    .set(|a, v| put(&mut a.files.format, v.one_of(&Format::named()).map(Some)))
    .verbs(WRITERS)
    .suggest(|| names(&Format::named())),
    valued(&["wall-width"], "PX", "The width of the walls in a picture, in pixels")
        .media(PICTURES)
        .set(|a, v| put(&mut a.files.write_options.wall_width, v.within(1..=1000).map(Some)))
        .verbs(WRITERS),
    valued(
        &["paper"],
        "SIZE",
        "The paper size of a PDF or a plot: a4, letter, a4-landscape or letter-landscape",
    )
    .media(&[Medium::Book, Medium::Plot])
    .set(|a, v| put(&mut a.files.write_options.page.paper, v.one_of(&Paper::NAMED)))
    .verbs(WRITERS)
    .default("a4")
    .suggest(|| names(&Paper::NAMED)),
    valued(&["per-page"], "N", "The number of mazes on each page of a PDF: 1, 2, 4 or 6")
        .media(&[Medium::Book])
        .set(|a, v| {
            put(
                &mut a.files.write_options.page.per_page,
                v.one_of(&[("1", 1), ("2", 2), ("4", 4), ("6", 6)]),
            )
        })
        .verbs(WRITERS)
        .default("1"),
    valued(&["title"], "TEXT", "The heading on each page of a PDF")
        .media(&[Medium::Book])
        .set(|a, v| put(&mut a.files.write_options.title, Ok(Some(v.text()))))
        .verbs(WRITERS),
    valued(&["index"], "N", "Draw only the Nth maze of the file, counting from 1")
        .set(|a, v| put(&mut a.files.index, v.within(1..=u64::MAX).map(Some)))
        .verbs(&[Render]),
    switch(
        &["solution"],
        "Also draw the shortest route; a PDF has the solutions on its last pages",
    )
    .media(&[Medium::Text, Medium::Picture, Medium::Book, Medium::Plot])
    .set(|a, v| put(&mut a.files.write_options.solution, v.on()))
    .verbs(WRITERS),
];

pub const INSTALLING: &[Opt] = &[
    switch(
        &["user"],
        "Install or uninstall in your home directory, and edit ~/.xscreensaver; needs no root",
    )
    .set(|a, v| put(&mut a.install.user, v.on()))
    .verbs(INSTALLS),
    switch(
        &["select"],
        "With -user, make Maze Tour the only screensaver that xscreensaver runs; uninstall -user \
         restores your earlier choice",
    )
    .set(|a, v| put(&mut a.install.selects, v.on()))
    .verbs(&[Install]),
    switch(
        &["autostart"],
        "Install or uninstall only the entry that starts the wallpaper at login; add -user to \
         include the screensaver too",
    )
    .set(|a, v| put(&mut a.install.autostart, v.on()))
    .verbs(INSTALLS),
    valued(
        &["prefix"],
        "DIR",
        "Use this directory instead of /usr (or instead of ~/.local, with -user)",
    )
    .set(|a, v| put(&mut a.install.prefix, v.path()))
    .verbs(INSTALLS),
    valued(&["destdir"], "DIR", "Put this directory before every path, for building a package")
        .set(|a, v| put(&mut a.install.destdir, v.path()))
        .verbs(INSTALLS),
    switch(&["dry-run"], "Print what would be done, and change nothing")
        .set(|a, v| put(&mut a.install.dry_run, v.on()))
        .verbs(INSTALLS),
];
