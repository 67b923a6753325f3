//! The options that decide what a maze looks like.

use super::{DRAWN, PICTURED, PICTURES, names_or_any, put};
use crate::cli::Verb::{Generate, Render};
use crate::cli::option::Control::{Check, Menu, Text};
use crate::cli::option::{Opt, switch, valued};
use crate::paint::{Style, Theme};

const fn color(names: &'static [&'static str], resource: &'static str, help: &'static str) -> Opt {
    valued(names, "COLOR", help).verbs(DRAWN).resource(resource)
}

const THEME: Opt =
    valued(&["theme"], "T", "Names from `maze list`, any, terminal, or a file of terminal colours")
        .media(PICTURES)
        .source(|of| &mut of.theme)
        .set(|a, v| v.themes().map(|sources| a.choose_themes(sources)))
        .paths()
        .suggest(|| [names_or_any::<Theme>(), vec!["terminal"]].concat());

pub const COLORS: &[Opt] = &[
    valued(&["style"], "S", "flat, glow, ribbon or relief, a list of these, or any")
        .media(PICTURES)
        .set(|a, v| put(&mut a.show.look.styles, v.choice()))
        .verbs(PICTURED)
        .resource("style")
        .default("flat")
        .menu("Style", names_or_any::<Style>)
        .narrows_tour(),
    valued(
        &["view"],
        "TILT,TURN",
        "Where relief is seen from, in degrees; TILT is 0 (above) to 55",
    )
    .media(PICTURES)
    .set(|a, v| put(&mut a.show.look.view, v.view()))
    .verbs(PICTURED)
    .resource("view")
    .control("View of relief", Text),
    THEME
        .verbs(DRAWN)
        .resource("theme")
        .default("classic")
        .control("Theme", Menu)
        .narrows_tour(),
    Opt { help: "A name from `maze list`, any, terminal or a file; with no -style either, black on white", ..THEME }
        .verbs(&[Generate, Render]),
    color(&["live-color"], "liveColor", "The path; #00FF00 in the classic theme")
        .set(|a, v| put(&mut a.show.look.colors.path, v.color().map(|color| Some(vec![color]))))
        .abbreviable()
        .control("Path colour", Text),
    valued(&["path-colors"], "A,B,...", "The path as a gradient, which beats the theme's")
        .set(|a, v| put(&mut a.show.look.colors.path, v.colors()))
        .verbs(DRAWN)
        .resource("pathColors")
        .control("Path gradient", Text),
    valued(&["wave-colors"], "A,B,...", "The gradient of a solver that spreads")
        .set(|a, v| put(&mut a.show.look.colors.wave, v.colors()))
        .verbs(DRAWN)
        .resource("waveColors")
        .control("Wave gradient", Text),
    color(&["head-color"], "headColor", "The light at the solver's head")
        .set(|a, v| put(&mut a.show.look.colors.head, v.color().map(Some)))
        .control("Head colour", Text),
    color(&["dead-color"], "deadColor", "Failed paths; #FF0000, stippled, in the classic theme")
        .set(|a, v| put(&mut a.show.look.colors.dead, v.color().map(Some)))
        .abbreviable()
        .control("Failed paths", Text),
    color(&["skip-color"], "skipColor", "Dead ends seen and not entered; #8B5A00 in classic")
        .set(|a, v| put(&mut a.show.look.colors.skipped, v.color().map(Some)))
        .abbreviable()
        .control("Skipped dead ends", Text),
    color(&["surround-color"], "surroundColor", "Enclosed areas; #220055 in classic")
        .set(|a, v| put(&mut a.show.look.colors.surrounded, v.color().map(Some)))
        .abbreviable()
        .control("Enclosed areas", Text),
    color(&["foreground", "fg", "fg-color"], "foreground", "The walls; white in classic")
        .set(|a, v| put(&mut a.show.look.colors.wall, v.color().map(Some)))
        .abbreviable()
        .control("Wall colour", Text),
    color(&["background", "bg", "bg-color"], "background", "The floor; black in classic")
        .set(|a, v| put(&mut a.show.look.colors.floor, v.color().map(Some)))
        .abbreviable()
        .control("Floor colour", Text),
    switch(&["reverse", "rv"], "Swap the colours of walls and floor")
        .set(|a, v| put(&mut a.show.look.colors.reversed, v.on()))
        .verbs(DRAWN)
        .original("reverseVideo")
        .control("Swap wall and floor colours", Check),
    switch(&["mono"], "Use only those two colours, and tell the marks apart by pattern")
        .set(|a, v| put(&mut a.show.look.mono, v.on()))
        .verbs(DRAWN)
        .original("mono")
        .control("Two colours only", Check),
];
