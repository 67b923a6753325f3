//! The settings file that `maze describe config` prints.

use super::help::wrapped;
use super::settings_file::{SECTIONS, Section};
use super::{Kind, Opt, Verb, options};

/// A file in which every key is there, commented out.
pub fn starter() -> String {
    let comment = |text: &str| {
        wrapped("", text, 88).lines().map(|it| format!("# {it}\n")).collect::<String>()
    };
    let mut text = comment(
        "Settings for maze, which reads ~/.config/maze/config.toml and follows each change. Take the # \
         from before a key to use it. A key at the top applies to every live show; one in a section, at \
         the end, applies to that show and wins. Options beat them all. A path starts from this file, \
         or from ~. Write a time with its unit, as \"20s\".",
    );
    for group in options::GROUPS {
        let is_live =
            |option: &&Opt| option.matters_to(Verb::Show) || option.matters_to(Verb::Play);
        let is_key = |option: &&Opt| !option.is_flag_only && option.turned(true) != Some("false");
        let mut keys = Vec::from_iter(group.options.iter().filter(is_live).filter(is_key));
        keys.dedup_by_key(|option| option.name());
        if !keys.is_empty() {
            text += &format!("\n### {}\n", group.title);
        }
        for option in keys {
            text +=
                &format!("\n{}#{} = {}\n", comment(option.help), option.name(), example(option));
        }
    }
    for (section, name, about) in SECTIONS {
        let example = if section == Section::Desktop { "#calm = true\n" } else { "" };
        text += &format!("\n{}[{name}]\n{example}", comment(about));
    }
    text
}

/// Its default, or else what the help calls its value.
fn example(option: &Opt) -> String {
    match (option.kind, option.default) {
        (Kind::Switch(_), _) => "true".into(),
        (_, Some(number)) if number.parse::<i64>().is_ok() => number.into(),
        (Kind::Valued(name), default) => format!("{:?}", default.unwrap_or(name)),
    }
}
