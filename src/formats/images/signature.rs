//! Identifies pictures and unsupported kinds of file from their first bytes.

use image::ImageFormat;

/// The number of bytes that is enough to identify any kind of file.
pub const LENGTH: usize = 1024;

/// For each unsupported kind of file: the offset of its signature, the signature, and a
/// description.
const OTHER_FILES: [(usize, &[u8], &str); 13] = [
    (0, b"%PDF-", "a PDF"),
    (0, b"<svg", "an SVG picture"),
    (0, b"<?xml", "XML or SVG"),
    (0, b"\x1F\x8B", "a gzip archive"),
    (0, b"PK\x03\x04", "a zip archive"),
    (0, b"[[", "a JSON array"),
    (0, b"\xFF\x0A", "a JPEG XL picture"),
    (0, b"8BPS\0", "a Photoshop picture"),
    (3, b"\x0CJXL ", "a JPEG XL picture"),
    (4, b"ftypavi", "an AVIF picture"),
    (4, b"ftyphe", "a HEIC picture"),
    (4, b"ftypmif1", "a HEIC picture"),
    (4, b"ftyp", "a video"),
];

/// The format of a picture file, if the format is supported.
pub fn picture_format(start: &[u8]) -> Option<ImageFormat> {
    // A text file may start with "BM" too, but it has no zero bytes.
    let is_text = |format: &_| *format == ImageFormat::Bmp && !start.contains(&0);
    image::guess_format(start).ok().filter(|it| it.reading_enabled() && !is_text(it))
}

/// ImageMagick's name for the format of a HEIC or AVIF file.
pub fn phone_format(start: &[u8]) -> Option<&'static str> {
    match start.get(4..12)?.strip_prefix(b"ftyp")? {
        b"heic" | b"heix" | b"hevc" | b"mif1" | b"msf1" => Some("heic"),
        b"avif" | b"avis" => Some("avif"),
        _ => None,
    }
}

/// Whether a file can be shown as a photograph.
pub fn is_photo(start: &[u8]) -> bool {
    picture_format(&start[..start.len().min(LENGTH)]).is_some() || phone_format(start).is_some()
}

/// A description of an unsupported file, such as "a PDF", if its kind is recognised.
pub fn other_kind(start: &[u8]) -> Option<&'static str> {
    let start = start.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(start);
    let has = |place: usize, mark| start.get(place..).is_some_and(|rest| rest.starts_with(mark));
    let known = OTHER_FILES.iter().find(|&&(place, mark, _)| has(place, mark));
    let is_svg = start.starts_with(b"<!") && start.windows(4).any(|it| it == b"<svg");
    known.map(|&(.., kind)| kind).or(is_svg.then_some("an SVG picture"))
}
