//! Files: what is in them, and writing them so that nothing is lost.

pub mod film;
pub mod images;
mod io;
pub mod mazes;
pub mod print;

pub use film::sampler::{LoopWipe, PictureCounter, Sampler};
pub use film::{Cadence, Film};
pub use images::album::{Album, Order};
pub use images::slideshow::{Slideshow, SlideshowGuard};
pub use io::cancellation::{Cancellation, WorkQueue};
pub use io::destination::{
    Incomplete, check_extension, explain_write, extension, print_line, print_text, write_to,
};
pub use io::encoding::read_text;
pub use io::file_id::check_not_an_input;
use io::output::Consumer;
pub use io::output::Output;
pub use io::presence::may_exist;
pub use io::stamp::Stamp;
pub use mazes::appender::Appender;
pub use mazes::bulk::MazeSeries;
pub use mazes::bulk::duplicates::DuplicateFilter;
use mazes::detect::Detected;
pub use mazes::drawn::Spot;
use mazes::drawn::{LineBlock, TileBlock};
pub use mazes::fault::{Fault, FaultKind};
pub use mazes::maze_file::MazeFile;
pub use mazes::reader::{Item, ReadOptions};
pub use mazes::record::Record;
pub use mazes::table::{Format, Medium};
pub use mazes::writer::{WriteOptions, Writer};
pub use print::pdf::{PageLayout, Paper};
