//! X resources, from each of the places where they are kept.

use std::path::{Path, PathBuf};

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt};
use x11rb::resource_manager::Database;

use super::Display;
use crate::report::{reason, warn};

pub const CLASS: &str = "Maze";

/// Desktop themes set these for every program, as in `*background`. An empty entry under our class
/// outranks such a wildcard, and yields to any entry that names this program.
const SHIELD: &str =
    "Maze*background:\nMaze*foreground:\nMaze*font:\nMaze*reverseVideo:\nMaze*theme:\n";

/// Layers in rising priority. Within one, the most specific entry wins, as X has it; between them,
/// the higher layer does.
#[derive(Default)]
pub struct Resources(Vec<Database>);

impl Resources {
    /// RESOURCE_MANAGER (else the user's file), SCREEN_RESOURCES, and the file in XENVIRONMENT.
    pub fn of(display: &Display) -> Result<Self> {
        let property = |root, name| -> Result<Vec<u8>> {
            Ok(display
                .conn
                .get_property(false, root, name, AtomEnum::STRING, 0, u32::MAX / 4)?
                .reply()?
                .value)
        };
        let in_home =
            |name: &str| Some(std::env::home_dir()?.join(name)).filter(|path| path.exists());
        let mut resources = Self::default();

        let global =
            property(display.conn.setup().roots[0].root, AtomEnum::RESOURCE_MANAGER.into())?;
        if !global.is_empty() {
            resources.push(&global, Path::new("."));
        } else if let Some(path) = in_home(".Xresources").or_else(|| in_home(".Xdefaults")) {
            resources.push_file(&path);
        }
        resources.push(
            &property(display.screen().root, display.atoms.SCREEN_RESOURCES)?,
            Path::new("."),
        );

        let named =
            std::env::var_os("XENVIRONMENT").filter(|path| !path.is_empty()).map(PathBuf::from);
        let host = rustix::system::uname().nodename().to_string_lossy().into_owned();
        if let Some(path) = named.or_else(|| in_home(&format!(".Xdefaults-{host}"))) {
            resources.push_file(&path);
        }
        Ok(resources)
    }

    /// Adds the lines of `-xrm` on top.
    pub fn with_lines(mut self, lines: &[String]) -> Self {
        self.push(lines.join("\n").as_bytes(), Path::new("."));
        self
    }

    fn push_file(&mut self, path: &Path) {
        match crate::formats::read_text(path) {
            Ok(text) => self.push(&text, path.parent().unwrap_or(path)),
            Err(cause) => warn(format_args!(
                "cannot read the resource file {path:?}: {}; going on without it",
                reason(&cause)
            )),
        }
    }

    fn push(&mut self, text: &[u8], include_from: &Path) {
        if !text.is_empty() {
            let text = [SHIELD.as_bytes(), text, b"\n"].concat();
            self.0.push(Database::new_from_data_with_base_directory(&text, include_from));
        }
    }

    /// The value of one of this program's resources, when it runs under that name.
    pub fn get(&self, program: &str, resource: &str) -> Option<String> {
        // A name that X cannot parse would match nothing, not even by class.
        let usable = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
        let (initial, rest) = resource.split_at(1);
        let program: String =
            if program.is_empty() { "_".into() } else { program.chars().map(usable).collect() };
        let name = format!("{program}.{resource}");
        self.lookup(&name, &format!("{CLASS}.{}{rest}", initial.to_uppercase()))
    }

    /// The desktop's HiDPI factor, as it tells font libraries.
    pub fn density(&self) -> f32 {
        let dpi = self.lookup("Xft.dpi", "Xft.Dpi").and_then(|dpi| dpi.parse::<f32>().ok());
        dpi.filter(|dpi| dpi.is_finite()).map_or(1.0, |dpi| (dpi / 96.0).clamp(1.0, 8.0))
    }

    fn lookup(&self, name: &str, class: &str) -> Option<String> {
        let values = self.0.iter().rev().filter_map(|layer| layer.get_bytes(name, class));
        let value = values.map(<[u8]>::trim_ascii).find(|value| !value.is_empty())?;
        Some(String::from_utf8_lossy(value).into_owned())
    }
}
