//! The text of `-help`.

use super::verb::VERBS;
use super::{Kind, Opt, Verb, options};

const WIDTH: usize = 100;
/// The column in which explanations start.
const INDENT: usize = 26;

const FOOTNOTE: &str = "\
Options take one dash or two, and the later wins. `man maze` has the details.
A TIME takes a unit: 2s, 500ms, 1.5m or 250us. With none it is in microseconds.
Colours are X names, #RGB to #RRRRGGGGBBBB, rgb:R/G/B or rgbi:R/G/B.
Left button, n or Return: a new maze. Middle button or Space: pause. f or F11: full screen.
Right button, q, Escape or Ctrl-C: exit.";

pub fn help(verb: Verb) -> String {
    let info = verb.info();
    let mut text = format!("{}\n\nUsage: {} [OPTIONS]", info.about, verb.command_line());
    if let Some((name, meaning)) = info.operand {
        text += &format!(" {name}\n\n{}", row(name, meaning));
    } else if verb == Verb::Show {
        text += "\n       maze COMMAND [OPTIONS]\n\nCommands:\n";
        text.extend(VERBS[1..].iter().map(|info| row(info.name, info.about)));
    } else {
        text += "\n";
    }
    let named = |&name| options::all().filter(move |option| option.name() == name);
    let popular = options::POPULAR.iter().flat_map(named);
    let rows = String::from_iter(popular.filter(|it| it.matters_to(verb)).map(option_row));
    if !rows.is_empty() {
        text += &format!("\nMost wanted:\n{rows}");
    }
    for group in options::GROUPS {
        let is_listed =
            |option: &&Opt| option.matters_to(verb) && !options::POPULAR.contains(&option.name());
        let listed = group.options.iter().filter(is_listed);
        let rows = String::from_iter(listed.map(option_row));
        if !rows.is_empty() {
            text += &format!("\n{}:\n{rows}", group.title);
        }
    }
    text += &format!("\n{}", row("-help, -version", "Print this, or the version"));
    if verb == Verb::Show {
        text += &format!("\n{FOOTNOTE}\n");
    }
    text + &format!("\nExamples:\n  {}\n", info.examples.replace('\n', "\n  "))
}

fn option_row(option: &Opt) -> String {
    let mut usage = format!("-{}", option.name());
    if let Kind::Valued(value) = option.kind {
        usage += &format!(" {value}");
    }
    let mut help = option.help.to_owned();
    help.extend(option.names[1..].iter().map(|alias| format!(" [-{alias}]")));
    help.extend(option.default.map(|value| format!(" [default: {value}]")));
    row(&usage, &help)
}

/// A term, and its explanation wrapped in a column beside it.
fn row(term: &str, explanation: &str) -> String {
    let mut lines = vec![format!("  {term:0$}", INDENT - 3)];
    for word in explanation.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("{:INDENT$}{word}", "")),
        }
    }
    lines.join("\n") + "\n"
}
