//! Tells from its start what kind of file a maze is in.

use super::drawn::{LineMazes, Rows, TileMazes};
use super::line_reader::Lines;
use super::mazer::is_room;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Mazer,
    Json,
    Lines,
    Tiles,
    Png,
}

pub(super) const PNG_SIGNATURE: &[u8] = b"\x89PNG";

/// Rooms that no drawing of a maze uses.
const TELLTALE_ROOMS: &[u8] = b"!\"$&'(),/";

const OTHER_FILES: [(&[u8], &str); 8] = [
    (b"%PDF-", "a PDF"),
    (b"\xFF\xD8\xFF", "a JPEG picture"),
    (b"GIF8", "a GIF picture"),
    (b"<svg", "an SVG picture"),
    (b"<?xml", "XML or SVG"),
    (b"\x1F\x8B", "a gzip archive"),
    (b"PK\x03\x04", "a zip archive"),
    (b"[[", "a JSON array"),
];

impl Kind {
    pub const NAMED: [(&str, Self); 5] = [
        ("mazer", Self::Mazer),
        ("json", Self::Json),
        ("lines", Self::Lines),
        ("tiles", Self::Tiles),
        ("png", Self::Png),
    ];

    /// For the start of a text, or all of it. The error is what it looks like instead.
    pub(super) fn of(sample: &[u8], is_whole: bool) -> Result<Self, &'static str> {
        if let Some((_, other)) = OTHER_FILES.iter().find(|(start, _)| sample.starts_with(start)) {
            return Err(other);
        }
        let reader = || Lines::new(Box::new(sample));
        let mut all = reader();
        let lines = Vec::from_iter(std::iter::from_fn(|| all.read().ok()?));
        let cores =
            Vec::from_iter(lines.iter().map(|line| line.core()).filter(|it| !it.is_empty()));
        let is_record = |core: &&[u8]| {
            core.iter().all(|&byte| is_room(byte))
                && core.iter().any(|byte| TELLTALE_ROOMS.contains(byte))
                && core.iter().any(|&byte| byte != core[0] && byte != b' ')
        };
        let starts_an_object =
            |place: usize| match cores[place].strip_prefix(b"{").map(<[u8]>::trim_ascii) {
                Some([]) => cores.get(place + 1).is_some_and(|next| next.starts_with(b"\"")),
                rest => rest.is_some_and(|rest| rest.starts_with(b"\"")),
            };
        let is_like_a_record = |core: &&[u8]| {
            2 * core.iter().filter(|&&byte| is_room(byte) && byte != b' ').count() >= core.len()
        };
        let is_binary = sample.iter().filter(|&&byte| byte < b'\t').count() * 50 > sample.len();
        if cores.iter().any(is_record) && !is_binary {
            Ok(Self::Mazer)
        } else if (0..cores.len()).any(starts_an_object) {
            Ok(Self::Json)
        } else if is_binary {
            Err("binary data")
        } else if LineMazes::new(Rows::new(reader())).makes_sense(is_whole) {
            Ok(Self::Lines)
        } else if TileMazes::new(Rows::new(reader())).makes_sense(is_whole) {
            Ok(Self::Tiles)
        } else if cores.is_empty() || cores.iter().any(is_like_a_record) || !is_whole {
            Ok(Self::Mazer)
        } else {
            Err("ordinary text")
        }
    }
}
