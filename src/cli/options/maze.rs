//! The options that decide which mazes are made, and how they are solved.

use super::{MADE, PICTURED, PICTURES, names, names_or_any, put, when};
use crate::cli::Verb::{Generate, Play, Record, Show};
use crate::cli::option::Control::{Check, File, Slider, Spin, Text};
use crate::cli::option::{Column, Opt, switch, valued};
use crate::config::{MaskSource, ShowSettings};
use crate::maze::{Ends, Generator, Knowledge, Shape, Solver};
use crate::paint::Logo;

const ENDS: [(&str, Ends); 3] =
    [("random", Ends::Random), ("far", Ends::Far), ("across", Ends::Across)];

const BRIDGE: Opt = switch(&["bridge"], "Lead a corridor across the logo")
    .set(|a, v| put(&mut a.show.maze.bridge, v.on()))
    .why_ignored(|settings| {
        let ShowSettings { maze, look, .. } = &*settings.show;
        if maze.bridge && look.has_relief() {
            Some("relief has no bridge, so -bridge is left out of it")
        } else if maze.bridge && !maze.recipe.shapes.entries().iter().any(|it| it.has_squares) {
            Some("-bridge is for squares and weaves, so it is ignored")
        } else {
            None
        }
    })
    .original("bridge")
    .control("Bridge across the logo", Check);

const IGNORANT: Opt = switch(&["ignorant"], "Do not tell the smart solver where the exit lies")
    .set(|a, v| {
        a.show.maze.knowledge = if v.on()? { Knowledge::Ignorant } else { Knowledge::KnowsExit };
        Ok(())
    })
    .original("ignorant")
    .control("Solver is ignorant of the exit", Check);

const LOAD: Opt = valued(&["load"], "FILE", "Show the mazes of a file in turn")
    .source(|of| &mut of.load)
    .set(|a, v| put(&mut a.load, v.path()))
    .paths();

pub const SHOWS: &[Opt] = &[
    switch(
        &["tour"],
        "A different kind of maze every half minute; other options narrow the choice",
    )
    .set(|a, v| when(v.on(), || a.tour()))
    .preset()
    .resource("tour")
    .control("Tour: everything at its best", Check)
    .among(Column::Menus),
    switch(&["calm"], "The tour for a wallpaper: dim, edge to edge, and minutes to a maze")
        .set(|a, v| when(v.on(), || a.calm()))
        .preset()
        .resource("calm")
        .control("Calm: a slow, dim tour", Check)
        .among(Column::Menus)
        .narrows_tour(),
    switch(&["showcase"], "Any generator, solver and theme, and an animated build")
        .set(|a, v| when(v.on(), || a.showcase()))
        .preset()
        .resource("showcase")
        .control("Showcase: a bit of everything", Check)
        .among(Column::Menus)
        .essential(),
    switch(&["clock"], "A maze in the shape of the time, solved as the minute runs out")
        .source(|of| &mut of.mask)
        .set(|a, v| when(v.on(), || a.clock()))
        .preset()
        .resource("clock")
        .control("Clock", Check)
        .among(Column::Menus)
        .essential(),
    valued(&["clock-format"], "CODES", "How the clock writes the time, in strftime codes; %H:%M")
        .set(|a, v| put(&mut a.clock_format, v.clock_format().map(Some)))
        .resource("clockFormat")
        .control("Clock format", Text)
        .among(Column::Checks),
    valued(&["picture"], "FILE|DIR", "Uncover this photograph, or those in a directory, in turn")
        .media(PICTURES)
        .source(|of| &mut of.picture)
        .set(|a, v| put(&mut a.picture, v.path()))
        .verbs(&[Show, Record, Generate])
        .paths()
        .resource("picture")
        .control("Photographs (file or directory)", File)
        .among(Column::Sliders)
        .narrows_tour(),
    switch(&["caption"], "Say what is happening, below the maze")
        .set(|a, v| put(&mut a.show.has_caption, v.on()))
        .resource("caption")
        .control("Captions", Check)
        .narrows_tour(),
];

pub const MAZE: &[Opt] = &[
    valued(&["shape"], "S", "square, hex, triangle, polar, organic or weave, a list, or any")
        .source(|of| &mut of.shape)
        .set(|a, v| put(&mut a.show.maze.recipe.shapes, v.choice()))
        .verbs(MADE)
        .resource("shape")
        .default("square")
        .menu("Shape", names_or_any::<Shape>)
        .narrows_tour(),
    valued(&["mask"], "FILE", "Fill the figure of a picture, or a circle, heart, star or ring")
        .source(|of| &mut of.mask)
        .set(|a, v| put(&mut a.mask, v.path().map(|path| path.map(MaskSource::Named))))
        .verbs(MADE)
        .paths()
        .resource("mask")
        .control("Mask (picture or figure)", File),
    valued(&["text"], "WORDS", "Fill these words, in bold letters")
        .source(|of| &mut of.mask)
        .set(|a, v| put(&mut a.mask, v.lettering().map(|it| Some(MaskSource::Text(it)))))
        .verbs(MADE)
        .resource("text")
        .control("Words to fill", Text)
        .among(Column::Checks),
    valued(
        &["ends"],
        "E",
        "random; far, the longest route; or across, from the first letter to the last",
    )
    .set(|a, v| put(&mut a.show.maze.recipe.ends, v.one_of(&ENDS).map(Some)))
    .verbs(MADE)
    .resource("ends")
    .menu("Ends", || names(&ENDS)),
    valued(&["grid-size"], "PX", "Pixels to a cell; below 2 picks a size for each maze")
        .media(PICTURES)
        .source(|of| &mut of.grid_size)
        .set(|a, v| put(&mut a.show.maze.grid_size, v.grid_size()))
        .verbs(PICTURED)
        .original("gridSize")
        .default("0")
        .control("Cell size (0 is random)", Spin(0, 200))
        .essential(),
    valued(&["generator"], "G", "0, 1, 2, -1 for those three, names from `maze list`, or any")
        .set(|a, v| put(&mut a.show.maze.recipe.generators, v.generators()))
        .verbs(MADE)
        .original("generator")
        .default("-1")
        .stand_in(|number| (!(-1..=2).contains(&number)).then_some("-1"))
        .menu("Generator", names_or_any::<Generator>)
        .essential(),
    valued(&["max-length"], "N", "The longest wall that generator 1 draws in one go")
        .set(|a, v| put(&mut a.show.maze.recipe.max_length, v.within(1..=u32::MAX)))
        .verbs(MADE)
        .original("maxLength")
        .default("5")
        .control("Longest wall", Spin(1, 100)),
    valued(&["braid"], "PERCENT", "Open this share of the dead ends, so that the maze has loops")
        .set(|a, v| put(&mut a.show.maze.recipe.braid_percent, v.within(0..=100)))
        .verbs(MADE)
        .resource("braid")
        .default("0")
        .control("Loops", Slider { ends: ["None", "Many"], range: ["0", "100"] }),
    valued(&["solver"], "S", "Names from `maze list`, with commas between them, or any")
        .set(|a, v| {
            a.show.maze.solvers = v.choice()?;
            put(&mut a.show.maze.race, Ok(None))
        })
        .resource("solver")
        .default("smart")
        .menu("Solver", names_or_any::<Solver>)
        .essential(),
    valued(&["race"], "A,B,...", "Two to six solvers, or any, side by side on the same maze")
        .set(|a, v| put(&mut a.show.maze.race, v.race().map(Some)))
        .resource("race")
        .control("Race (solvers, or any)", Text)
        .among(Column::Sliders),
    IGNORANT,
    IGNORANT.negated(&["no-ignorant"], "Tell it, as is the default"),
    BRIDGE,
    BRIDGE.negated(&["no-bridge"], "Leave the logo whole, as is the default"),
    valued(&["logo"], "FILE", "Use this picture, of up to 16,777,216 pixels, as the logo")
        .source(|of| &mut of.logo)
        .set(|a, v| v.path().map(|path| a.choose_logo(Some(Logo::Emblem), path)))
        .paths()
        .resource("logo")
        .control("Logo", File),
    switch(&["no-logo"], "Leave the logo out")
        .set(|a, v| when(v.on(), || a.choose_logo(None, None)))
        .resource("noLogo")
        .control("No logo", Check)
        .narrows_tour(),
    LOAD.resource("load").control("Maze file", File),
    // A resource that has the screensaver show a file is not meant for a game.
    LOAD.verbs(&[Play]),
];
