//! Builds the man page: the tables of commands, options and named things, between an opening and a
//! closing that are written in roff.

use super::option::SHOWS;
use super::verb::{VERBS, VerbInfo};
use super::{Opt, OptionKind, options};

pub fn man_page() -> String {
    let mut page = String::from(".\\\" Written by `maze describe man`, from src/cli.\n");
    page += include_str!("opening.roff");
    page += ".SH COMMANDS\n";
    page.extend(VERBS[1..].iter().map(command));
    page += include_str!("options.roff");
    for group in options::GROUPS {
        page += &format!(".SS {}\n", group.title);
        page.extend(group.options.iter().map(option));
    }
    for (kind, rows) in super::tables() {
        page += &format!(".SH {}S\n", kind.to_uppercase());
        let rows = rows.iter().map(|&(name, about)| [name, about].map(roff));
        page.extend(rows.map(|[name, about]| format!(".TP\n.B {name}\n{about}\n")));
    }
    page + include_str!("closing.roff")
}

/// Converts text to roff. Words between backticks become bold.
fn roff(text: &str) -> String {
    let styled =
        |(place, part)| if place % 2 == 1 { format!("\\fB{part}\\fR") } else { String::from(part) };
    text.replace('-', "\\-").split('`').enumerate().map(styled).collect()
}

fn command(info: &VerbInfo) -> String {
    let name = info.name;
    let about = roff(info.about);
    let heading = format!(".TP\n\\fB{name}\\fR");
    match info.operand.map(|(operand, meaning)| (operand, roff(meaning))) {
        Some((operand, meaning)) => {
            format!("{heading} \\fI{operand}\\fR\n{about}.\n\\fI{operand}\\fR is {meaning}.\n")
        }
        None => format!("{heading}\n{about}.\n"),
    }
}

fn option(option: &Opt) -> String {
    let names = option.names.iter().map(|name| roff(&format!("`-{name}`")));
    let mut entry = Vec::from_iter(names).join(", ");
    if let OptionKind::Valued(value) = option.kind {
        entry += &format!(" \\fI{value}\\fR");
    }
    entry += &format!("\n\\&{}.\n", roff(option.help));
    entry.extend(option.default.map(|value| format!("Default: {}.\n", roff(value))));
    entry.extend(option.resource.map(|name| format!("Resource: \\fB{name}\\fR.\n")));
    if option.verbs != SHOWS {
        let verbs = option.verbs.iter().filter(|&&verb| option.matters_to(verb));
        entry +=
            &format!("For: {}.\n", Vec::from_iter(verbs.map(|verb| verb.info().name)).join(", "));
    }
    format!(".TP\n{entry}")
}
