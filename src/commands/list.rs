//! `maze list` and `maze completions`: what there is to choose from.

use std::ffi::OsStr;

use clap_complete::Shell;

use crate::catalog::Entry;
use crate::maze::generate::Generator;
use crate::maze::solve::Solver;
use crate::paint::Theme;
use crate::report::Usage;
use crate::show::Wipe;

/// The generated version of this function gives up on an option that still lacks its value, which is
/// just when values are wanted. Here a subcommand can only be the first word.
const FISH_SUBCOMMAND: &str = "
function __fish_maze_needs_command
    set -l words (commandline -opc)
    not string match -r -- '^[^-].*' $words[2]
end
";

pub fn catalog() -> String {
    [lines::<Generator>(), lines::<Solver>(), lines::<Theme>(), lines::<Wipe>()].concat()
}

fn lines<T: Entry>() -> String {
    T::all()
        .iter()
        .map(T::describe)
        .map(|(name, about)| format!("{:<10} {name:<16} {about}\n", T::KIND))
        .collect()
}

pub fn completions(shell: &OsStr) -> Result<Vec<u8>, Usage> {
    let known: Option<Shell> = shell.to_str().and_then(|name| name.parse().ok());
    let known =
        known.ok_or_else(|| Usage(format!("unknown shell {shell:?}; name bash, zsh or fish")))?;
    let mut script = Vec::new();
    clap_complete::generate(known, &mut crate::cli::completion_command(), "maze", &mut script);
    if known == Shell::Fish {
        script.extend(FISH_SUBCOMMAND.bytes());
    }
    Ok(script)
}
