//! The options that decide what a maze looks like.

use super::{DRAWING_VERBS, PICTURE_VERBS, PICTURES, names_or_any, put};
use crate::cli::Verb::{Generate, Render};
use crate::cli::option::Control::{Check, Menu, Spin, Text};
use crate::cli::option::{Opt, switch, valued};
use crate::paint::{Brightness, Style, Theme};

const fn color(names: &'static [&'static str], resource: &'static str, help: &'static str) -> Opt {
    valued(names, "COLOR", help).verbs(DRAWING_VERBS).resource(resource)
}

const THEME: Opt = valued(
    &["theme"],
    "T",
    "The colour theme: a name from `maze list`, terminal (your terminal's colours), a \
         colour scheme file, a list with commas, or any",
)
.media(PICTURES)
.source(|of| &mut of.theme)
.set(|a, v| v.themes().map(|sources| a.choose_themes(sources)))
.paths()
.suggest(|| [names_or_any::<Theme>(), vec!["terminal"]].concat());

pub const COLORS: &[Opt] = &[
    valued(
        &["style"],
        "S",
        "The drawing style: flat, glow, ribbon, relief (3D), hedge, river, a list with commas, or any",
    )
    .media(PICTURES)
    .set(|a, v| put(&mut a.show.look.styles, v.choice()))
    .verbs(PICTURE_VERBS)
    .resource("style")
    .default("flat")
    .menu("Style", names_or_any::<Style>)
    .in_tour_dialog(),
    valued(
        &["view"],
        "TILT,TURN",
        "The camera angles for -style relief, in degrees; TILT is from 0 (straight down) to 55",
    )
    .media(PICTURES)
    .set(|a, v| put(&mut a.show.look.view, v.view()))
    .verbs(PICTURE_VERBS)
    .resource("view")
    .control("Relief camera (tilt,turn)", Text),
    THEME
        .verbs(DRAWING_VERBS)
        .resource("theme")
        .default("classic")
        .control("Theme", Menu)
        .in_tour_dialog(),
    Opt {
        help: "The colour theme: a name from `maze list`, terminal, a colour scheme file, or any; \
         without -theme or -style, a picture is black on white",
        ..THEME
    }
    .verbs(&[Generate, Render]),
    valued(&["brightness"], "PERCENT", "Dim the whole show, from 1 to 100; 50 looks about half as bright")
        .set(|a, v| put(&mut a.show.look.brightness, v.percent().map(Brightness::of_percent)))
        .verbs(DRAWING_VERBS)
        .resource("brightness")
        .default("100")
        .control("Brightness (%)", Spin(1, 100))
        .in_tour_dialog_but_not_brief(),
    color(
        &["live-color"],
        "liveColor",
        "The colour of the solver's path; #00FF00 in the classic theme",
    )
    .set(|a, v| put(&mut a.show.look.colors.path, v.color().map(|color| Some(vec![color]))))
    .abbreviable()
    .control("Path colour", Text),
    valued(&["path-colors"], "A,B,...", "Draw the solver's path as a gradient of these colours")
        .set(|a, v| put(&mut a.show.look.colors.path, v.colors()))
        .verbs(DRAWING_VERBS)
        .resource("pathColors")
        .control("Path gradient", Text),
    valued(
        &["wave-colors"],
        "A,B,...",
        "The colour gradient for a solver that spreads out, such as flood",
    )
    .set(|a, v| put(&mut a.show.look.colors.wave, v.colors()))
    .verbs(DRAWING_VERBS)
    .resource("waveColors")
    .control("Wave gradient", Text),
    color(&["head-color"], "headColor", "The colour of the light at the tip of the solver's path")
        .set(|a, v| put(&mut a.show.look.colors.head, v.color().map(Some)))
        .control("Path tip colour", Text),
    color(
        &["dead-color"],
        "deadColor",
        "The colour of paths that the solver has abandoned; dotted #FF0000 in the classic theme",
    )
    .set(|a, v| put(&mut a.show.look.colors.dead, v.color().map(Some)))
    .abbreviable()
    .control("Failed path colour", Text),
    color(
        &["skip-color"],
        "skipColor",
        "The colour of dead ends that the solver sees and skips; #8B5A00 in the classic theme",
    )
    .set(|a, v| put(&mut a.show.look.colors.skipped, v.color().map(Some)))
    .abbreviable()
    .control("Skipped dead end colour", Text),
    color(
        &["surround-color"],
        "surroundColor",
        "The colour of areas that the solver rules out because its path encloses them; #220055 \
         in the classic theme",
    )
    .set(|a, v| put(&mut a.show.look.colors.surrounded, v.color().map(Some)))
    .abbreviable()
    .control("Enclosed area colour", Text),
    color(
        &["foreground", "fg", "fg-color"],
        "foreground",
        "The colour of the walls; white in the classic theme",
    )
    .set(|a, v| put(&mut a.show.look.colors.wall, v.color().map(Some)))
    .abbreviable()
    .control("Wall colour", Text),
    color(
        &["background", "bg", "bg-color"],
        "background",
        "The colour of the floor; black in the classic theme",
    )
    .set(|a, v| put(&mut a.show.look.colors.floor, v.color().map(Some)))
    .abbreviable()
    .control("Floor colour", Text),
    switch(&["reverse", "rv"], "Swap the colours of walls and floor")
        .set(|a, v| put(&mut a.show.look.colors.reversed, v.on()))
        .verbs(DRAWING_VERBS)
        .original("reverseVideo")
        .control("Swap wall and floor colours", Check),
    switch(
        &["mono"],
        "Use only the wall and floor colours, and draw the solver's marks as patterns",
    )
    .set(|a, v| put(&mut a.show.look.mono, v.on()))
    .verbs(DRAWING_VERBS)
    .original("mono")
    .control("Two colours only", Check),
];
