//! The options that decide which mazes are made, and how they are solved.

use super::{GENERATING_VERBS, PICTURE_VERBS, PICTURES, names, names_or_any, put, when};
use crate::cli::Verb::{Generate, Play, Record, Show};
use crate::cli::option::Control::{Check, File, Slider, Spin, Text};
use crate::cli::option::{DialogColumn, Opt, switch, valued};
use crate::config::{MaskSource, ShowSettings};
use crate::formats::Order;
use crate::maze::{Ends, Field, Generator, Knowledge, Recipe, Shape, Solver};
use crate::paint::{Finish, Fit, Logo};

const ENDS: [(&str, Ends); 3] =
    [("random", Ends::Random), ("far", Ends::Far), ("across", Ends::Across)];

const ORDERS: [(&str, Order); 3] =
    [("shuffle", Order::Shuffle), ("name", Order::Name), ("date", Order::Date)];
const FITS: [(&str, Fit); 3] = [("auto", Fit::Auto), ("whole", Fit::Whole), ("fill", Fit::Fill)];
const FINISHES: [(&str, Finish); 2] = [("photo", Finish::Photo), ("maze", Finish::Maze)];

const BRIDGE: Opt = switch(&["bridge"], "Run a corridor across the logo")
    .set(|a, v| put(&mut a.show.maze.bridge, v.on()))
    .why_ignored(|settings| {
        let ShowSettings { maze, look, .. } = &*settings.show;
        if maze.bridge && !look.styles.entries().iter().all(|it| it.footprint.has_room_for_a_bridge)
        {
            Some("-bridge is ignored in a style that cannot draw a bridge, such as relief")
        } else if maze.bridge && !maze.recipe.shapes.entries().iter().any(|it| it.has_squares) {
            Some("-bridge is ignored, because it needs -shape square or -shape weave")
        } else {
            None
        }
    })
    .original("bridge")
    .control("Bridge across the logo", Check);

const IGNORANT: Opt = switch(&["ignorant"], "Do not tell the smart solver where the exit is")
    .set(|a, v| {
        a.show.maze.knowledge = if v.on()? { Knowledge::Ignorant } else { Knowledge::KnowsExit };
        Ok(())
    })
    .original("ignorant")
    .control("Solver does not know the exit", Check);

const LOAD: Opt = valued(
    &["load"],
    "FILE",
    "Use the mazes in this file, one after another, instead of making new ones",
)
.source(|of| &mut of.load)
.set(|a, v| put(&mut a.load, v.path()))
.paths();

pub const SHOWS: &[Opt] = &[
    switch(
        &["tour"],
        "Show a different kind of maze every half minute; add options such as -shape or -theme \
         to limit the choice",
    )
    .set(|a, v| when(v.on(), || a.tour()))
    .preset()
    .resource("tour")
    .control("Tour: many kinds of maze", Check)
    .in_column(DialogColumn::Menus),
    switch(
        &["calm"],
        "Show a slow, dim tour that suits a wallpaper: each maze fills the screen and takes minutes",
    )
    .set(|a, v| when(v.on(), || a.calm()))
    .preset()
    .resource("calm")
    .control("Calm: a slow, dim tour", Check)
    .in_column(DialogColumn::Menus)
    .in_tour_dialog(),
    switch(
        &["showcase"],
        "Pick a random generator, solver and theme for each maze, and show it being built",
    )
    .set(|a, v| when(v.on(), || a.showcase()))
    .preset()
    .resource("showcase")
    .control("Showcase: random solvers and themes", Check)
    .in_column(DialogColumn::Menus)
    .in_brief_dialog(),
    switch(&["clock"], "Show the time as a maze, which is solved as each minute ends")
        .source(|of| &mut of.mask)
        .set(|a, v| when(v.on(), || a.clock()))
        .preset()
        .resource("clock")
        .control("Clock", Check)
        .in_column(DialogColumn::Menus)
        .in_brief_dialog(),
    valued(
        &["clock-format"],
        "CODES",
        "How -clock writes the time, in strftime codes; the default is %H:%M",
    )
    .set(|a, v| put(&mut a.clock_format, v.clock_format().map(Some)))
    .resource("clockFormat")
    .control("Clock format", Text)
    .in_column(DialogColumn::Checks),
    valued(
        &["picture"],
        "FILE|DIR",
        "Turn this photograph into a maze, or each photograph in this directory; repeat it to add more",
    )
    .media(PICTURES)
    .source(|of| &mut of.picture)
    .set(|a, v| v.paths().map(|paths| a.pictures.extend(paths)))
    .repeatable()
    .verbs(&[Show, Record, Generate])
    .paths()
    .resource("picture")
    .control("Photographs (file or directory)", File)
    .in_column(DialogColumn::Sliders)
    .in_tour_dialog(),
    switch(
        &["xscreensaver-pictures"],
        "Show the photographs in the directory that is chosen in xscreensaver's own settings",
    )
    .source(|of| &mut of.picture)
    .set(|a, v| put(&mut a.uses_xscreensaver_pictures, v.on()))
    .resource("xscreensaverPictures")
    .control("Photographs from xscreensaver's directory", Check)
    .in_tour_dialog_but_not_brief(),
    valued(&["order"], "O", "The order of the photographs: shuffle, name or date")
        .media(PICTURES)
        .set(|a, v| put(&mut a.order, v.one_of(&ORDERS)))
        .verbs(&[Show, Record, Generate])
        .resource("order")
        .default("shuffle")
        .menu("Order of photographs", || names(&ORDERS)),
    valued(
        &["fit"],
        "F",
        "How a photograph fits the screen: whole, fill, or auto, which fills the screen if that \
         crops less than a sixth",
    )
    .set(|a, v| put(&mut a.show.look.fit, v.one_of(&FITS)))
    .resource("fit")
    .default("auto")
    .menu("Fit of photographs", || names(&FITS)),
    valued(
        &["finish"],
        "F",
        "How a photograph's round ends: photo leaves the sharp photograph, and maze leaves it inside \
         the passages; the default is photo, but maze for a still picture",
    )
    .set(|a, v| put(&mut a.show.look.finish, v.one_of(&FINISHES).map(Some)))
    .resource("finish")
    .menu("Finish of photographs", || names(&FINISHES))
    .in_column(DialogColumn::Sliders),
    switch(&["ink"], "Draw a photograph with thick and thin walls in a PNG too, as in a PDF or an SVG")
        .media(PICTURES)
        .set(|a, v| put(&mut a.files.write_options.is_in_ink, v.on()))
        .verbs(&[Generate]),
    switch(&["caption"], "Show a caption below the maze that says what is happening, or gives a photograph's name and date")
        .set(|a, v| put(&mut a.show.has_caption, v.on()))
        .resource("caption")
        .control("Captions", Check)
        .in_tour_dialog(),
];

pub const MAZE: &[Opt] = &[
    valued(
        &["shape"],
        "S",
        "The shape of the cells: square, hex, triangle, polar, organic, weave, flow, \
         sunflower, a list with commas, or any",
    )
    .source(|of| &mut of.shape)
    .set(|a, v| {
        a.show.maze.recipe.shapes_take_turns = v.word().eq_ignore_ascii_case("any");
        put(&mut a.show.maze.recipe.shapes, v.choice())
    })
    .verbs(GENERATING_VERBS)
    .resource("shape")
    .default("square")
    .menu("Shape", names_or_any::<Shape>)
    .in_tour_dialog(),
    valued(
        &["field"],
        "F",
        "The pattern of -shape flow: vortices, waves, magnet, a list with commas, or any; by \
         default it follows the mask or the picture, and otherwise has vortices",
    )
    .set(|a, v| put(&mut a.show.maze.recipe.fields, v.choice().map(Some)))
    .why_ignored(|settings| {
        let Recipe { shapes, fields, .. } = &settings.show.maze.recipe;
        (fields.is_some() && !shapes.entries().iter().any(|shape| shape.is_flowing()))
            .then_some("-field is ignored, because it needs -shape flow")
    })
    .verbs(GENERATING_VERBS)
    .resource("field")
    .menu("Field of a flow maze", names_or_any::<Field>),
    valued(
        &["mask"],
        "FILE",
        "Give the maze an outline: circle, heart, star, ring, the figure in a picture file, a list \
         with commas, or any",
    )
    .source(|of| &mut of.mask)
    .set(|a, v| put(&mut a.mask, v.masks().map(|names| Some(MaskSource::Named(names)))))
    .verbs(GENERATING_VERBS)
    .paths()
    .resource("mask")
    .control("Outline (picture or name)", File),
    valued(&["text"], "WORDS", "Make the maze in the shape of these words")
        .source(|of| &mut of.mask)
        .set(|a, v| put(&mut a.mask, v.lettering().map(|it| Some(MaskSource::Text(it)))))
        .verbs(GENERATING_VERBS)
        .resource("text")
        .control("Words as a maze", Text)
        .in_column(DialogColumn::Checks),
    valued(
        &["ends"],
        "E",
        "Where the entrance and exit are: random, far (as far apart as the maze allows), or \
         across (from left to right, or from the first letter to the last)",
    )
    .set(|a, v| put(&mut a.show.maze.recipe.ends, v.one_of(&ENDS).map(Some)))
    .verbs(GENERATING_VERBS)
    .resource("ends")
    .menu("Entrance and exit", || names(&ENDS)),
    valued(&["grid-size"], "PX", "The size of a cell in pixels; 0 or 1 picks a size for each maze")
        .media(PICTURES)
        .source(|of| &mut of.grid_size)
        .set(|a, v| put(&mut a.show.maze.grid_size, v.grid_size()))
        .verbs(PICTURE_VERBS)
        .original("gridSize")
        .default("0")
        .control("Cell size (0 is random)", Spin(0, 200))
        .in_brief_dialog(),
    valued(
        &["generator"],
        "G",
        "The algorithm that builds the maze: a name from `maze list`, a list with commas, or \
         any; 0, 1 and 2 are the original screensaver's algorithms, and -1 picks one of these \
         three",
    )
    .set(|a, v| {
        let recipe = &mut a.show.maze.recipe;
        recipe.is_generator_named = v.word() != "-1";
        recipe.generators = v.generators()?;
        Ok(())
    })
    .verbs(GENERATING_VERBS)
    .original("generator")
    .default("-1")
    .substitute(|number| (!(-1..=2).contains(&number)).then_some("-1"))
    .menu("Generator", names_or_any::<Generator>)
    .in_brief_dialog(),
    valued(&["max-length"], "N", "The longest wall that -generator 1 adds in one step, in cells")
        .set(|a, v| put(&mut a.show.maze.recipe.max_length, v.within(1..=u32::MAX)))
        .verbs(GENERATING_VERBS)
        .original("maxLength")
        .default("5")
        .control("Longest wall", Text)
        .in_column(DialogColumn::Checks),
    valued(
        &["braid"],
        "PERCENT",
        "Open this percentage of the dead ends, so that the maze has loops",
    )
    .set(|a, v| put(&mut a.show.maze.recipe.braid_percent, v.within(0..=100)))
    .verbs(GENERATING_VERBS)
    .resource("braid")
    .default("0")
    .control("Loops", Slider { ends: ["None", "Many"], range: ["0", "100"] }),
    valued(
        &["solver"],
        "S",
        "The algorithm that solves the maze: a name from `maze list`, a list with commas, or any",
    )
    .set(|a, v| {
        a.show.maze.solvers = v.choice()?;
        put(&mut a.show.maze.race, Ok(None))
    })
    .resource("solver")
    .default("smart")
    .menu("Solver", names_or_any::<Solver>)
    .in_brief_dialog(),
    valued(
        &["race"],
        "A,B,...",
        "Race two to six solvers side by side on copies of one maze; any races all the solvers",
    )
    .set(|a, v| put(&mut a.show.maze.race, v.race().map(Some)))
    .resource("race")
    .control("Race (solvers, or any)", Text)
    .in_column(DialogColumn::Sliders),
    IGNORANT,
    IGNORANT.negated(&["no-ignorant"], "Tell the smart solver where the exit is (the default)"),
    BRIDGE,
    BRIDGE.negated(&["no-bridge"], "Do not run a corridor across the logo (the default)"),
    valued(
        &["logo"],
        "FILE",
        "Use this picture as the logo; it may have up to 16,777,216 pixels (4096x4096)",
    )
    .source(|of| &mut of.logo)
    .set(|a, v| v.path().map(|path| a.choose_logo(Some(Logo::Emblem), path)))
    .paths()
    .resource("logo")
    .control("Logo", File),
    switch(&["no-logo"], "Do not draw a logo in the maze")
        .set(|a, v| when(v.on(), || a.choose_logo(None, None)))
        .resource("noLogo")
        .control("No logo", Check)
        .in_tour_dialog(),
    LOAD.resource("load").control("Maze file", File),
    // The game's `-load` has no resource, because the `load` resource is meant for the screensaver.
    LOAD.verbs(&[Play]),
];
