//! From words and X resources to typed, validated settings.

#[cfg(test)]
mod agreement;
mod option;
mod options;
mod parser;
mod settings;
mod spelling;
#[cfg(test)]
mod tests;
mod value;
mod verb;

pub use parser::{Invocation, Request, completion_command, parse};
pub use settings::{Format, Settings};
pub use verb::Verb;
