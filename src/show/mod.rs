//! What happens on screen and when. Everything here is told the time and answers with what to
//! draw; nothing reads a clock, sleeps or touches a socket.

mod captions;
mod cycle;
mod game;
mod layout;
mod replay;
mod round;
mod script;
#[cfg(test)]
mod tests;
mod wipe;

pub use captions::Footer;
pub use cycle::{Next, Show};
pub use game::Game;
pub use layout::Stage;
pub use round::{Commission, Round, Stats};
pub use script::Script;
pub use wipe::Wipe;
