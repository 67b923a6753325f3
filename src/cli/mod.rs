//! From words and X resources to typed, validated settings, and from the table of options to the
//! help, the man page, the completions and the hosts' dialogs.

mod completions;
mod dialog;
mod help;
mod man;
mod option;
mod options;
mod parser;
mod spelling;
mod tables;
#[cfg(test)]
pub mod tests;
mod value;
mod verb;

pub use completions::completions;
pub use dialog::Dialog;
pub use man::man_page;
use option::{Kind, Opt};
pub use parser::{Context, INSTALLED_NAME, Invocation, Outcome, parse};
pub use tables::tables;
use value::{Parsed, Value};
pub use verb::Verb;
