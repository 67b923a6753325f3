//! X resources, from each of the places where they are kept.

mod database;
mod expression;
mod preprocessor;

use std::path::{Path, PathBuf};

use database::Database;

use super::folders;
use crate::formats::{Stamp, read_text};
use crate::paint::{Rgb, TerminalColors};
use crate::report::{reason, warn};

pub const CLASS: &str = "Maze";

/// Desktop themes set these for every program, as in `*background`. An empty entry under our class
/// outranks such a wildcard, and yields to any entry that names this program.
const SHIELD: &str = "Maze*background:\nMaze*foreground:\nMaze*font:\nMaze*reverseVideo:\n\
                      Maze*theme:\nMaze*style:\nMaze*shape:\nMaze*text:\nMaze*mask:\n";

const TERMINALS: [&str; 8] = ["URxvt", "XTerm", "UXTerm", "urxvt", "xterm", "Rxvt", "vt100", "st"];

/// What a display server holds. Both are empty where it holds none.
#[derive(Default)]
pub struct ServerResources {
    /// RESOURCE_MANAGER
    pub global: String,
    /// SCREEN_RESOURCES
    pub screen: String,
}

/// Layers in rising priority. Within one, the most specific entry wins, as X has it; between them,
/// the higher layer does.
#[derive(Default)]
pub struct Resources(Vec<Database>);

impl Resources {
    /// The server's (else the user's file), the screen's, and the file in XENVIRONMENT.
    pub fn of_desktop(server: &ServerResources, stamps: &mut Vec<Stamp>) -> Self {
        let in_home = |name: &str| Some(folders::home()?.join(name)).filter(|path| path.exists());
        let mut resources = Self::default();
        if !server.global.is_empty() {
            resources.push(&server.global);
        } else if let Some(path) = in_home(".Xresources").or_else(|| in_home(".Xdefaults")) {
            resources.push_file(&path, stamps);
        }
        resources.push(&server.screen);

        let named = std::env::var_os("XENVIRONMENT").filter(|path| !path.is_empty());
        let host = rustix::system::uname().nodename().to_string_lossy().into_owned();
        let of_host = || in_home(&format!(".Xdefaults-{host}"));
        if let Some(path) = named.map(PathBuf::from).or_else(of_host) {
            resources.push_file(&path, stamps);
        }
        resources
    }

    /// `text` is that of the file at `path`.
    pub fn of_text(path: &Path, text: &str, stamps: &mut Vec<Stamp>) -> Self {
        Self(vec![Database::parse(&preprocessor::expand_file(path, text, stamps))])
    }

    /// The colours that a terminal would take from these.
    pub fn terminal_colors(&self) -> TerminalColors {
        let color = |resource: &str| {
            let value = self.lookup(&TERMINALS, &[resource])?;
            // urxvt's way to give an opacity, as in [90]#282a36.
            Rgb::parse(value.rsplit(']').next()?.split_whitespace().collect::<String>().as_str())
        };
        let numbered = std::array::from_fn(|number| color(&format!("color{number}")));
        let [background, foreground] = ["background", "foreground"].map(color);
        TerminalColors { numbered, background, foreground }
    }

    /// Adds the lines of `-xrm` on top.
    pub fn with_lines(mut self, lines: &[String]) -> Self {
        self.push(&lines.join("\n"));
        self
    }

    fn push_file(&mut self, path: &Path, stamps: &mut Vec<Stamp>) {
        stamps.push(Stamp::of(path));
        match read_text(path).map(|text| preprocessor::expand_file(path, &text, stamps)) {
            Ok(text) => self.0.push(Database::parse(&format!("{SHIELD}{text}"))),
            Err(cause) => warn(format_args!(
                "cannot read the resource file {path:?}: {}; going on without it",
                reason(&cause)
            )),
        }
    }

    fn push(&mut self, text: &str) {
        if !text.is_empty() {
            self.0.push(Database::parse(&format!("{SHIELD}{}", preprocessor::expand(text))));
        }
    }

    /// The value of one of this program's resources. It answers to each of `programs`, and to the
    /// first before the others.
    pub fn get(&self, programs: &[&str], resource: &str) -> Option<&str> {
        let (initial, rest) = resource.split_at(1);
        let class = format!("{}{rest}", initial.to_uppercase());
        self.lookup(&[programs, &[CLASS]].concat(), &[resource, &class])
    }

    /// The desktop's HiDPI factor, as it tells font libraries.
    pub fn density(&self) -> f32 {
        let dpi = self.lookup(&["Xft"], &["dpi", "Dpi"]).and_then(|dpi| dpi.parse::<f32>().ok());
        dpi.filter(|dpi| dpi.is_finite()).map_or(1.0, |dpi| (dpi / 96.0).clamp(1.0, 8.0))
    }

    fn lookup(&self, programs: &[&str], resources: &[&str]) -> Option<&str> {
        let mut values = self.0.iter().rev().filter_map(|layer| layer.get(programs, resources));
        values.find(|value| !value.is_empty())
    }
}
