//! Runs a show: live in an event loop, or on a virtual clock for a recording.

mod clock;
mod event_loop;
mod frame_queue;
mod game_log;
mod live_show;
mod loader;
mod meter;
mod puzzles;
mod recorder;
mod session;
mod settings;
mod stats_printer;
mod watchdog;

pub use event_loop::{Application, Ending};
pub use game_log::GameLog;
pub use puzzles::Puzzles;
pub use recorder::Recorder;
pub use session::{Session, with_display};
pub use settings::{check_layout, settings, warn_of_bad_layout};
pub use stats_printer::StatsPrinter;
