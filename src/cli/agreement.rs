//! Keeps the man page and the settings XML in agreement with the table of options.

use std::collections::BTreeSet;

use super::option::{Kind, Opt};
use super::tests::settings;
use super::verb::VERBS;
use super::{Verb, options};
use crate::catalog::Entry;
use crate::maze::generate::Generator;
use crate::maze::solve::Solver;
use crate::paint::Theme;
use crate::show::Wipe;

const MAN_PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/man/maze.6");
const SETTINGS_XML: &str = include_str!("../../hacks/config/maze.xml");

fn roff(text: &str) -> String {
    let bold_between_ticks =
        |(place, part)| if place % 2 == 1 { format!("\\fB{part}\\fR") } else { String::from(part) };
    text.replace('-', "\\-").split('`').enumerate().map(bold_between_ticks).collect()
}

fn man_entry(option: &Opt) -> String {
    let mut entry =
        option.names.iter().map(|name| roff(&format!("`-{name}`"))).collect::<Vec<_>>().join(", ");
    if let Kind::Valued(value) = option.kind {
        entry += &format!(" \\fI{value}\\fR");
    }
    entry += &format!("\n\\&{}.\n", roff(option.help));
    entry.extend(option.default.map(|value| format!("Default: {}.\n", roff(value))));
    entry.extend(option.resource.map(|name| format!("Resource: \\fB{name}\\fR.\n")));
    if option.verbs != [Verb::Show, Verb::Record] {
        let commands: Vec<_> = option.verbs.iter().map(|verb| verb.info().name).collect();
        entry += &format!("For: {}.\n", commands.join(", "));
    }
    format!(".TP\n{entry}")
}

fn man_table<T: Entry>() -> String {
    let rows = T::all()
        .iter()
        .map(T::describe)
        .map(|(name, about)| format!(".TP\n.B {}\n{}\n", roff(name), roff(about)));
    format!(".SH {}S\n{}", T::KIND.to_uppercase(), rows.collect::<String>())
}

fn generated_part_of_man_page() -> String {
    let mut page = String::from(".SH COMMANDS\n");
    for info in &VERBS[1..] {
        let (operand, meaning) = info.operand.map_or(Default::default(), |(name, meaning)| {
            (format!(" \\fI{name}\\fR"), format!("\\fI{name}\\fR is {}.\n", roff(meaning)))
        });
        page += &format!(".TP\n\\fB{}\\fR{operand}\n{}.\n{meaning}", info.name, roff(info.about));
    }
    page += ".SH OPTIONS\nOptions take one dash or two, and of two that conflict the later wins.\n\
             Integers may be hex.\nThose that the original has may be abbreviated.\n\
             A colour is an X name, # with 3, 6, 9 or 12 hex digits, rgb:R/G/B or rgbi:R/G/B.\n\
             Every command has \\fB\\-help\\fR and \\fB\\-version\\fR.\n\
             Unless it says otherwise, an option is for the screensaver and for \\fBrecord\\fR.\n";
    for group in &options::GROUPS {
        page += &format!(".SS {}\n", group.title);
        page.extend(group.options.iter().map(man_entry));
    }
    page + &[
        man_table::<Generator>(),
        man_table::<Solver>(),
        man_table::<Theme>(),
        man_table::<Wipe>(),
    ]
    .concat()
}

#[test]
fn the_man_page_lists_what_the_tables_do() {
    let page = std::fs::read_to_string(MAN_PAGE).unwrap();
    let start = page.find("agreement.rs.\n").unwrap() + "agreement.rs.\n".len();
    let end = page.find(".\\\" From here on").unwrap();
    let expected = [&page[..start], &generated_part_of_man_page(), &page[end..]].concat();
    if std::env::var_os("UPDATE_MAN_PAGE").is_some() {
        return std::fs::write(MAN_PAGE, expected).unwrap();
    }
    assert!(
        page == expected,
        "man/maze.6 is out of date: run `UPDATE_MAN_PAGE=1 cargo test man_page`"
    );
}

fn attribute<'a>(element: &'a str, name: &str) -> Option<&'a str> {
    element.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

/// What each element of the XML puts on the command line, with `%` for the user's value.
fn xml_arguments() -> impl Iterator<Item = (&'static str, &'static str)> {
    SETTINGS_XML.split('<').filter_map(|element| {
        Some((element, attribute(element, "arg").or(attribute(element, "arg-set"))?))
    })
}

#[test]
fn the_xml_has_the_parsers_flags_ranges_and_defaults() {
    for (element, argument) in xml_arguments() {
        let with = |value| settings(&argument.replace('%', value));
        match attribute(element, "default") {
            Some(default) => {
                assert_eq!(with(default), settings(""), "{argument}");
                assert_ne!(
                    with(attribute(element, "low").unwrap()),
                    with(attribute(element, "high").unwrap())
                );
            }
            None => assert_ne!(with("red"), settings(""), "{argument}"),
        }
    }
}

#[test]
fn the_xml_offers_every_option_that_suits_a_screensaver() {
    let flag = |(_, argument): (_, &'static str)| {
        argument.trim_start_matches('-').split(' ').next().unwrap()
    };
    let offered: BTreeSet<_> = xml_arguments().map(flag).collect();
    let groups =
        options::GROUPS.iter().filter(|group| ["Maze", "Colours", "Timing"].contains(&group.title));
    let settable =
        groups.flat_map(|group| group.options).filter(|option| option.resource.is_some());
    assert_eq!(offered, settable.map(Opt::name).chain(["root", "fps"]).collect());
}

#[test]
fn the_xml_offers_every_generator_solver_theme_and_wipe() {
    let choices: Vec<_> = xml_arguments()
        .filter(|(_, argument)| !argument.contains('%'))
        .map(|(_, argument)| settings(argument))
        .collect();
    for (flag, names) in [
        ("generator", Generator::names()),
        ("solver", Solver::names()),
        ("theme", Theme::names()),
        ("erase-mode", Wipe::names()),
    ] {
        for name in names {
            let wanted = settings(&format!("-{flag} {name}"));
            assert!(wanted == settings("") || choices.contains(&wanted), "-{flag} {name}");
        }
    }
}
