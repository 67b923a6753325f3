//! Turns the command line, the settings file and X resources into a request. Also writes the help,
//! the man page, the completions and the hosts' dialogs from the table of options.

mod command;
mod completions;
mod dialog;
mod help;
mod invocation;
mod layers;
mod man;
mod option;
mod options;
mod parser;
mod settings_file;
mod spelling;
mod starter;
mod tables;
#[cfg(test)]
pub mod tests;
mod value;
mod verb;

pub use completions::completions;
pub use dialog::Dialog;
pub use invocation::{Context, INSTALLED_NAME, Invocation};
pub use layers::Layers;
pub use man::man_page;
use option::{Opt, OptionKind};
pub use parser::{Action, parse};
pub use settings_file::Keys;
pub use starter::starter;
pub use tables::tables;
use value::{Parsed, Value};
pub use verb::Verb;
