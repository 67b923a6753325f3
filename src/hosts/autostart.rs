//! The autostart entry, which starts the wallpaper at login.

use std::path::Path;

use super::entries::{exec_word, quoted};
use crate::cli::INSTALLED_NAME;

/// The lines with which desktops turn an entry off.
const SWITCHED_OFF: [&str; 2] = ["Hidden=true", "X-GNOME-Autostart-enabled=false"];

/// A new desktop entry. It leaves the look to the settings file.
pub fn entry(program: &Path) -> String {
    let path = program.to_string_lossy();
    format!(
        "[Desktop Entry]\nType=Application\nName=Maze wallpaper\n\
         Comment=Builds and solves mazes behind your windows\nExec={} -desktop\nTryExec={path}\n\
         Terminal=false\nStartupNotify=false\n",
        exec_word(&path)
    )
}

/// Updates an existing entry so that it is turned on and runs `program`. Everything that the user
/// has added is kept. Returns `None` if the entry does not run maze.
pub fn updated(entry: &str, program: &Path) -> Option<String> {
    let path = program.to_string_lossy();
    let old_word = program_word(entry)?;
    let mut updated = String::new();
    for line in entry.lines().filter(|line| !SWITCHED_OFF.contains(&line.trim())) {
        if value_of("Exec", line).is_some() {
            updated += &line.replacen(&old_word, &exec_word(&path), 1);
        } else if value_of("TryExec", line).is_some() {
            updated += &format!("TryExec={path}");
        } else {
            updated += line;
        }
        updated.push('\n');
    }
    Some(updated)
}

pub fn runs_any_maze(entry: &str) -> bool {
    program_word(entry).is_some()
}

pub fn runs(entry: &str, program: &Path) -> bool {
    program_word(entry) == Some(exec_word(&program.to_string_lossy()))
}

/// The word of the entry's command that names our program. The user may have put another program,
/// such as `env` or `nice`, before it.
fn program_word(entry: &str) -> Option<String> {
    let value = |key| entry.lines().find_map(|line| value_of(key, line));
    let command = value("Exec")?;
    if let Some(installed) = value("TryExec").map(exec_word)
        && command.contains(&installed)
    {
        return Some(installed);
    }
    let is_ours = |word: &&str| {
        !word.contains('=')
            && word.rsplit('/').next().is_some_and(|it| ["maze", INSTALLED_NAME].contains(&it))
    };
    command.split([' ', '"', '\'', ';']).find(is_ours).map(String::from)
}

fn value_of<'a>(key: &str, line: &'a str) -> Option<&'a str> {
    let (name, value) = line.split_once('=')?;
    (name.trim() == key).then(|| value.trim())
}

/// The desktops that do not read autostart entries, each with the line for its own configuration.
pub fn lines(program: &Path) -> [(&'static str, String); 4] {
    let command = format!("{} -desktop", quoted(&program.to_string_lossy()));
    [
        ("sway", format!("exec {command}")),
        (
            "hyprland.lua",
            format!(r#"hl.on("hyprland.start", function() hl.exec_cmd({command:?}) end)"#),
        ),
        ("hyprland.conf", format!("exec-once = {command}")),
        ("i3", format!("exec --no-startup-id {command}")),
    ]
}
