//! The shells' completion scripts, which clap writes from the table of options.

use std::ffi::OsStr;

use clap_complete::Shell;

use super::Verb;
use super::command::for_completing;
use super::verb::VERBS;
use crate::report::{Usage, usage};

/// Replaces a function in the script that clap writes for fish. Clap's version gives up when an
/// option still lacks its value, which is just when the user wants values completed. This version
/// relies on the subcommand being the first word.
const FISH_SUBCOMMAND: &str = "
function __fish_maze_needs_command
    set -l words (commandline -opc)
    not string match -r -- '^[^-].*' $words[2]
end
";

pub fn completions(shell: &OsStr) -> Result<Vec<u8>, Usage> {
    let known: Option<Shell> = shell.to_str().and_then(|name| name.parse().ok());
    let known = known.ok_or_else(|| usage!("unknown shell {shell:?}; choose bash, zsh or fish"))?;
    let mut whole = for_completing(Verb::Show)
        .subcommands(VERBS[1..].iter().map(|info| for_completing(info.verb)));
    let mut script = Vec::new();
    clap_complete::generate(known, &mut whole, "maze", &mut script);
    if known == Shell::Fish {
        script.extend(FISH_SUBCOMMAND.bytes());
    }
    Ok(script)
}
