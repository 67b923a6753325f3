//! Detects the format of a text file from its first bytes.

use super::drawn;
use super::mazer::is_room;
use crate::formats::images::signature;
use crate::formats::io::line_reader::Lines;
use crate::formats::{Format, LineBlock, TileBlock};

/// A maze format, or else a description of what the file looks like.
pub type Detected = Result<&'static Format, &'static str>;

/// The room characters of the Mazer format that no drawing of a maze uses.
const MAZER_ONLY_ROOMS: &[u8] = b"!\"$&'(),/";

/// A partial sample with fewer lines than this may end before the first record does.
const FEW_LINES: usize = 16;

/// Data counts as binary if more than one byte in this many is a control character.
const BYTES_PER_CONTROL: usize = 50;

fn is_record(core: &&[u8]) -> bool {
    core.iter().all(|&byte| is_room(byte))
        && core.iter().any(|byte| MAZER_ONLY_ROOMS.contains(byte))
        && core.iter().any(|&byte| byte != core[0] && byte != b' ')
}

fn is_like_a_record(core: &&[u8]) -> bool {
    2 * core.iter().filter(|&&byte| is_room(byte) && byte != b' ').count() >= core.len()
}

/// Whether the lines could be Mazer records that are damaged or have none of `MAZER_ONLY_ROOMS`. A
/// horizontal rule among other text does not count as a record.
fn could_be_records(cores: &[&[u8]]) -> bool {
    let is_rule = |core: &&[u8]| core.iter().all(|&byte| byte == core[0] || byte == b' ');
    let alike = Vec::from_iter(cores.iter().copied().filter(is_like_a_record));
    2 * alike.len() > cores.len() || !alike.iter().all(is_rule)
}

/// Detects the format from the start of a file. `is_whole` says that the sample is the entire file.
/// If a file has both Mazer records and JSON, whichever comes first decides.
pub fn detect(sample: &[u8], is_whole: bool) -> Detected {
    if let Some(other) = signature::other_kind(sample) {
        return Err(other);
    }
    let reader = || Lines::new(Box::new(sample));
    let mut all = reader();
    let lines = Vec::from_iter(std::iter::from_fn(|| all.read().ok()?));
    let cores = Vec::from_iter(lines.iter().map(|line| line.core()).filter(|it| !it.is_empty()));
    let starts_an_object =
        |place: usize| match cores[place].strip_prefix(b"{").map(<[u8]>::trim_ascii) {
            Some([]) => cores.get(place + 1).is_some_and(|next| next.starts_with(b"\"")),
            rest => rest.is_some_and(|rest| rest.starts_with(b"\"")),
        };
    let object = (0..cores.len()).position(starts_an_object);
    let is_binary =
        sample.iter().filter(|&&it| it < b'\t').count() * BYTES_PER_CONTROL > sample.len();
    let has_tiles = |test: fn(&TileBlock) -> bool| drawn::has_block(reader(), |it| test(&it));
    if cores[..object.unwrap_or(cores.len())].iter().any(is_record)
        && !is_binary
        && !has_tiles(TileBlock::is_walled)
    {
        Ok(Format::MAZER)
    } else if object.is_some() {
        Ok(Format::JSON)
    } else if is_binary {
        Err("binary data")
    } else if drawn::starts_a_maze::<LineBlock>(reader(), is_whole)
        && !has_tiles(TileBlock::is_of_posts)
    {
        Ok(Format::TEXT)
    } else if drawn::starts_a_maze::<TileBlock>(reader(), is_whole) {
        Ok(Format::TILES)
    } else if has_tiles(TileBlock::is_a_grid) {
        Err("a grid whose walls cannot be told from its floor, so give -wall-tile")
    } else if cores.is_empty() || could_be_records(&cores) || !is_whole && cores.len() < FEW_LINES {
        Ok(Format::MAZER)
    } else {
        Err("ordinary text")
    }
}
