//! What screensaver hosts read, and where they look for it.

pub mod autostart;
pub mod entries;
mod places;
mod saver_choice;
pub mod saver_list;

pub use places::{Contents, Places, can_be_quoted};
pub use saver_choice::SaverChoice;
