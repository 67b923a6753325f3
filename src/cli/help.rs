//! The texts of `-h` and `-help`.

use super::verb::VERBS;
use super::{Opt, OptionKind, Verb, options};

const WIDTH: usize = 100;
const BRIEF_WIDTH: usize = 80;
/// The column in which explanations start.
const INDENT: usize = 26;

const FOOTNOTE: &str = "\
Options start with one dash or two. If you repeat an option, the last value is used,
except that each -picture and each -xrm adds to the others.
To turn off an option that the settings file or an X resource turns on, use -no-NAME or -NAME=false.
Write a TIME with a unit, as in 2s, 500ms, 1.5m or 250us. A number alone means microseconds.
A COLOR is an X colour name such as red, # with 3, 6, 9 or 12 hex digits, rgb:R/G/B or rgbi:R/G/B.
`man maze` has the details.

Keys and mouse buttons:
  n, Return, left click   Start a new maze
  Left, Right             Go to the previous or the next photograph
  Space, middle click     Pause or resume
  f, F11                  Enter or leave full screen
  q, Escape, Ctrl-C       Exit; a right click also exits";

/// The lines that say what a command does and how to call it.
fn heading(verb: Verb, width: usize) -> String {
    let info = verb.info();
    let text =
        format!("{}\nUsage: {} [OPTIONS]", wrapped("", info.about, width), verb.command_line());
    match info.operand {
        Some((name, meaning)) => format!("{text} {name}\n\n{}", row(name, meaning, width)),
        None if verb == Verb::Show => text + "\n       maze COMMAND [OPTIONS]\n",
        None => text + "\n",
    }
}

fn popular(verb: Verb) -> impl Iterator<Item = (&'static Opt, &'static str)> {
    let all = options::POPULAR.into_iter();
    let known = all.filter_map(move |(name, brief)| Some((options::named(verb, name)?, brief)));
    known.filter(move |(option, _)| option.matters_to(verb))
}

/// The text of `-h`, which must fit a terminal of 80 columns and 24 rows.
pub fn brief_help(verb: Verb) -> String {
    let mut rows = Vec::from_iter(popular(verb));
    if rows.is_empty() {
        rows.extend(options::of(verb).map(|option| (option, option.help)));
    }
    let mut text = heading(verb, BRIEF_WIDTH) + "\n";
    text.extend(rows.iter().map(|(option, brief)| row(&synopsis(option), brief, BRIEF_WIDTH)));
    if verb == Verb::Show {
        let names = Vec::from_iter(VERBS[1..].iter().map(|info| info.name));
        text += &format!("\n{}", wrapped("Commands: ", &names.join(", "), BRIEF_WIDTH));
    }
    text + &format!("\nRun `{} -help` to see all the options.\n", verb.command_line())
}

pub fn help(verb: Verb) -> String {
    let info = verb.info();
    let row = |term, explanation| row(term, explanation, WIDTH);
    let mut text = heading(verb, WIDTH);
    if verb == Verb::Show {
        text += "\nCommands:\n";
        text.extend(VERBS[1..].iter().map(|info| row(info.name, info.about)));
    }
    let rows = String::from_iter(popular(verb).map(|(option, _)| option_row(option)));
    if !rows.is_empty() {
        text += &format!("\nCommon options:\n{rows}");
    }
    for group in options::GROUPS {
        let is_popular = |option: &Opt| options::POPULAR.iter().any(|it| it.0 == option.name());
        let is_listed = |option: &&Opt| option.matters_to(verb) && !is_popular(option);
        let listed = group.options.iter().filter(is_listed);
        let rows = String::from_iter(listed.map(option_row));
        if !rows.is_empty() {
            text += &format!("\n{}:\n{rows}", group.title);
        }
    }
    text += &format!(
        "\n{}",
        row(
            "-h, -help, -version",
            "Print a short help (-h), this full help (-help), or the version"
        )
    );
    if verb == Verb::Show {
        text += &format!("\n{FOOTNOTE}\n");
    }
    text + &format!("\nExamples:\n  {}\n", info.examples.replace('\n', "\n  "))
}

fn synopsis(option: &Opt) -> String {
    match option.kind {
        OptionKind::Valued(value) => format!("-{} {value}", option.name()),
        OptionKind::Switch(_) => format!("-{}", option.name()),
    }
}

fn option_row(option: &Opt) -> String {
    let mut help = option.help.to_owned();
    help.extend(option.names[1..].iter().map(|alias| format!(" [-{alias}]")));
    help.extend(option.default.map(|value| format!(" [default: {value}]")));
    row(&synopsis(option), &help, WIDTH)
}

/// A term, and its explanation in a column beside it.
fn row(term: &str, explanation: &str, width: usize) -> String {
    wrapped(&format!("  {term:0$} ", INDENT - 3), explanation, width)
}

/// Wraps `text` after `lead`. The later lines are indented by the width of `lead`, up to
/// [`INDENT`].
pub(super) fn wrapped(lead: &str, text: &str, width: usize) -> String {
    let mut words = text.split(' ');
    let mut lines = vec![format!("{lead}{}", words.next().unwrap_or_default())];
    for word in words {
        match lines.last_mut().filter(|line| line.len() + word.len() < width) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("{:1$}{word}", "", lead.len().min(INDENT))),
        }
    }
    lines.join("\n") + "\n"
}
