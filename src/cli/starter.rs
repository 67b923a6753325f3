//! The settings file that `maze describe config` prints.

use super::help::wrapped;
use super::settings_file::{SECTIONS, Section};
use super::{Opt, OptionKind, Verb, options};

/// A settings file that has every key, commented out.
pub fn starter() -> String {
    let comment = |text: &str| {
        wrapped("", text, 88).lines().map(|it| format!("# {it}\n")).collect::<String>()
    };
    let mut text = comment(
        "Settings for maze. Save this file as ~/.config/maze/config.toml. A running maze reloads \
         the file whenever you save it. To use a setting, remove the # before its name and edit \
         its value. Settings at the top apply however you run the screensaver or the game. A \
         setting in one of the sections at the end, such as [desktop], applies only in that mode, \
         and overrides the top. Command-line options override this file. A relative path starts \
         in this file's directory, and ~ is your home directory. Write a time with its unit, as \
         in \"20s\".",
    );
    for group in options::GROUPS {
        let is_live =
            |option: &&Opt| option.matters_to(Verb::Show) || option.matters_to(Verb::Play);
        let is_key =
            |option: &&Opt| !option.is_flag_only && option.switch_value(true) != Some("false");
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

/// The value to show for a key: the option's default, or else the value's name in the help.
fn example(option: &Opt) -> String {
    match (option.kind, option.default) {
        (OptionKind::Switch(_), _) => "true".into(),
        (_, Some(number)) if number.parse::<i64>().is_ok() => number.into(),
        (OptionKind::Valued(name), default) => format!("{:?}", default.unwrap_or(name)),
    }
}
