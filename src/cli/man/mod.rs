//! The man page: the tables of commands, options and named things, between two written parts.

use super::option::{Kind, Opt, SHOWS};
use super::options;
use super::verb::{VERBS, VerbInfo};

const OPTIONS_OPENING: &str = "\
.SH OPTIONS
Options take one dash or two, and of two that conflict the later wins.
Integers may be hex.
A time takes a unit, as in 2s, 500ms, 1.5m or 250us;
with none it is in microseconds, but for \\fB\\-erase\\-seconds\\fR.
Those that the original has may be abbreviated.
\\fB+rv\\fR and \\fB+synchronous\\fR turn those switches off.
A number that is out of range, where the original runs with it, only warns,
and so does any bad value while XSCREENSAVER_WINDOW is set.
A colour is an X name, # with 3, 6, 9 or 12 hex digits, rgb:R/G/B or rgbi:R/G/B.
Unlike Xlib, which takes rgbi: for linear light, it takes 0.5 for #80.
A PNG's gAMA and colour profile are ignored: its values are taken for sRGB.
Every command has \\fB\\-help\\fR and \\fB\\-version\\fR.
Unless it says otherwise, an option is for the screensaver and for \\fBrecord\\fR,
which also accepts and ignores those that are about a live window.
";

pub fn man_page() -> String {
    let mut page = String::from(".\\\" Written by `maze describe man`, from src/cli.\n");
    page += include_str!("opening.roff");
    page += ".SH COMMANDS\n";
    page.extend(VERBS[1..].iter().map(command));
    page += OPTIONS_OPENING;
    for group in options::GROUPS {
        page += &format!(".SS {}\n", group.title);
        page.extend(group.options.iter().map(option));
    }
    for (kind, rows) in super::tables() {
        page += &format!(".SH {}S\n", kind.to_uppercase());
        page.extend(
            rows.iter().map(|(name, about)| format!(".TP\n.B {}\n{}\n", roff(name), roff(about))),
        );
    }
    page + include_str!("closing.roff")
}

/// What stands between backticks is bold.
fn roff(text: &str) -> String {
    let styled =
        |(place, part)| if place % 2 == 1 { format!("\\fB{part}\\fR") } else { String::from(part) };
    text.replace('-', "\\-").split('`').enumerate().map(styled).collect()
}

fn command(info: &VerbInfo) -> String {
    let name = info.name;
    let about = roff(info.about);
    match info.operand.map(|(operand, meaning)| (operand, roff(meaning))) {
        Some((operand, meaning)) => {
            format!(
                ".TP\n\\fB{name}\\fR \\fI{operand}\\fR\n{about}.\n\\fI{operand}\\fR is {meaning}.\n"
            )
        }
        None => format!(".TP\n\\fB{name}\\fR\n{about}.\n"),
    }
}

fn option(option: &Opt) -> String {
    let names = option.names.iter().map(|name| roff(&format!("`-{name}`")));
    let mut entry = Vec::from_iter(names).join(", ");
    if let Kind::Valued(value) = option.kind {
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
