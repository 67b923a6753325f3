//! The one way to decode a picture: a logo, a mask, a photograph or a drawing of a maze.

use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader, Seek, SeekFrom};
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow};
use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::image_magick::MagickFailure;
use super::signature;
use crate::formats::{Cancellation, WorkQueue};
use crate::geometry::Size;
use crate::paint::Sprite;
use crate::report::reason;

pub const KINDS: &str = "a PNG, JPEG, WebP, GIF, BMP or TIFF file";

/// The most pixels that a picture may have, as a number and as text for a message.
#[derive(Clone, Copy)]
pub struct Limit(pub u64, pub &'static str);

impl Limit {
    /// The most bytes that a file within the limit could need.
    pub fn most_bytes(self) -> u64 {
        const MOST_BYTES_TO_A_PIXEL: u64 = 9;
        MOST_BYTES_TO_A_PIXEL * self.0
    }
}

const LOGO_LIMIT: Limit = Limit(1 << 24, "16,777,216 pixels (4096x4096)");

/// A larger logo is shrunk once, as it is read, to what an 8K screen can use.
const LOGO_KEPT: Size = Size::new(1600, 800);

/// The reason why a picture cannot be loaded. In a message, the text follows the picture's name.
pub enum Refusal {
    OtherKind(Option<&'static str>),
    TooLarge([u32; 2], Limit),
    CutShort,
    Damaged(ImageError),
    ImageMagick(MagickFailure),
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::OtherKind(Some(kind)) => write!(f, "is {kind}; save it as {KINDS}"),
            Self::OtherKind(None) => {
                write!(f, "is not {KINDS}; name one of these kinds of file")
            }
            Self::TooLarge([width, height], Limit(_, most)) => {
                write!(f, "is {width}x{height}; scale it to at most {most}")
            }
            Self::ImageMagick(MagickFailure::NotInstalled) => {
                write!(
                    f,
                    "is HEIC or AVIF, which needs ImageMagick; install the package imagemagick"
                )
            }
            Self::ImageMagick(MagickFailure::Refused(cause)) => {
                write!(f, "is HEIC or AVIF that ImageMagick cannot read ({cause}); save it as JPEG")
            }
            Self::CutShort => write!(f, "is cut short; copy it again"),
            Self::Damaged(ImageError::Unsupported(cause)) => {
                write!(f, "uses a feature that maze cannot read ({cause}); save it as PNG")
            }
            Self::Damaged(cause) => {
                write!(f, "is damaged ({}); save it again", cause.to_string().trim())
            }
        }
    }
}

/// A picture's pixels as they are stored in its file.
pub struct Decoded {
    width: usize,
    height: usize,
    color: ColorType,
    samples: Vec<u8>,
    orientation: Orientation,
    pub profile: Option<Vec<u8>>,
}

impl From<Sprite> for Decoded {
    fn from(Sprite { size, pixels }: Sprite) -> Self {
        Self {
            width: size.width as usize,
            height: size.height as usize,
            color: ColorType::Rgba8,
            samples: pixels.into_flattened(),
            orientation: Orientation::NoTransforms,
            profile: None,
        }
    }
}

fn format_of(start: &[u8]) -> Result<ImageFormat, Refusal> {
    let start = &start[..start.len().min(signature::LENGTH)];
    signature::picture_format(start).ok_or_else(|| Refusal::OtherKind(signature::other_kind(start)))
}

pub fn decode(mut source: impl BufRead + Seek, limit: Limit) -> Result<Decoded, Refusal> {
    let start = source.fill_buf().map_err(|cause| Refusal::Damaged(cause.into()))?;
    let format = format_of(start)?;
    let reader = ImageReader::with_format(&mut source, format);
    let mut decoder = reader.into_decoder().map_err(Refusal::Damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > limit.0 {
        return Err(Refusal::TooLarge([width, height], limit));
    }
    if width == 0 || height == 0 {
        return Err(Refusal::OtherKind(None));
    }
    if matches!(decoder.color_type(), ColorType::Rgb32F | ColorType::Rgba32F) {
        return Err(Refusal::OtherKind(Some("a TIFF picture with floating-point colours")));
    }
    let mut decoded = Decoded {
        profile: decoder.icc_profile().ok().flatten(),
        width: width as usize,
        height: height as usize,
        color: decoder.color_type(),
        samples: vec![0; decoder.total_bytes() as usize],
        orientation: decoder.orientation().unwrap_or(Orientation::NoTransforms),
    };
    decoder.read_image(&mut decoded.samples).map_err(Refusal::Damaged)?;
    if format == ImageFormat::Jpeg && decoded.is_cut_short(source) {
        return Err(Refusal::CutShort);
    }
    Ok(decoded)
}

impl Decoded {
    /// Whether a JPEG file is truncated. The library fills the missing part with grey, and reports
    /// no error.
    fn is_cut_short(&self, mut jpeg: impl BufRead + Seek) -> bool {
        const END_MARK: [u8; 2] = [0xFF, 0xD9];
        let mut end = END_MARK;
        let _ = jpeg.seek(SeekFrom::End(-2)).and_then(|_| jpeg.read_exact(&mut end));
        end != END_MARK && self.samples.iter().rev().take(self.width).all(|&level| level == 128)
    }

    /// The rows of pixels, as red, green, blue and opacity. Only the upper 8 bits of a 16-bit
    /// channel are used.
    fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = [u8; 4]>> {
        let bytes = usize::from(self.color.bytes_per_pixel());
        let channels = self.color.channel_count();
        let step = bytes / usize::from(channels);
        let upper = if cfg!(target_endian = "little") { step - 1 } else { 0 };
        let color = move |pixel: &[u8]| {
            let level = |channel: usize| pixel[channel * step + upper];
            match channels {
                1 => [level(0), level(0), level(0), u8::MAX],
                2 => [level(0), level(0), level(0), level(1)],
                3 => [level(0), level(1), level(2), u8::MAX],
                _ => [level(0), level(1), level(2), level(3)],
            }
        };
        self.samples.chunks(self.width * bytes).map(move |row| row.chunks_exact(bytes).map(color))
    }

    /// The picture, turned upright as its orientation tag says.
    pub fn whole(self) -> Sprite {
        turned(self.width, self.rows().flatten().collect(), self.orientation)
    }

    /// The width of the upright picture, and the result of `make` for each of its pixels.
    pub fn mapped<T>(self, make: impl Fn([u8; 4]) -> T) -> (usize, Vec<T>) {
        if self.orientation == Orientation::NoTransforms {
            let mut made = Vec::with_capacity(self.width * self.height);
            self.rows().for_each(|row| made.extend(row.map(&make)));
            return (self.width, made);
        }
        let sprite = self.whole();
        (sprite.size.width as usize, sprite.pixels.into_iter().map(make).collect())
    }

    pub fn upright_size(&self) -> Size {
        use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
        let [width, height] = [self.width, self.height].map(|side| side as i32);
        match self.orientation {
            Rotate90 | Rotate90FlipH | Rotate270 | Rotate270FlipH => Size::new(height, width),
            _ => Size::new(width, height),
        }
    }

    /// Shrinks the picture by averaging each square of `factor` by `factor` pixels.
    pub fn reduced(self, factor: usize) -> Sprite {
        if factor == 1 {
            return self.whole();
        }
        let pixels = match self.color {
            ColorType::Rgb8 => self.opaque_averages(factor),
            _ => self.averages(factor),
        };
        turned(self.width.div_ceil(factor), pixels, self.orientation)
    }

    /// Does the same as [`Self::averages`] several times as fast, for what cameras write.
    fn opaque_averages(&self, factor: usize) -> Vec<[u8; 4]> {
        let row = 3 * self.width;
        let mut pixels = Vec::new();
        for rows in self.samples.chunks(factor * row) {
            let mut sums = vec![0u32; row];
            for levels in rows.chunks(row) {
                sums.iter_mut().zip(levels).for_each(|(sum, &level)| *sum += u32::from(level));
            }
            pixels.extend(sums.as_chunks::<3>().0.chunks(factor).map(|square| {
                let share = 1.0 / (square.len() * (rows.len() / row)) as f32;
                let mut total = [0i64; 3];
                for sums in square {
                    total.iter_mut().zip(sums).for_each(|(total, &sum)| *total += i64::from(sum));
                }
                let level = |channel: usize| (total[channel] as f32 * share + 0.5) as u8;
                [level(0), level(1), level(2), u8::MAX]
            }));
        }
        pixels
    }

    fn averages(&self, factor: usize) -> Vec<[u8; 4]> {
        let width = self.width.div_ceil(factor);
        let mut pixels = Vec::new();
        let mut rows = self.rows().peekable();
        while rows.peek().is_some() {
            let mut sums = vec![[0u64; 5]; width];
            for mut row in rows.by_ref().take(factor) {
                for sum in &mut sums {
                    for [red, green, blue, opacity] in row.by_ref().take(factor) {
                        let weighted = |level| u64::from(level) * u64::from(opacity);
                        let more = [weighted(red), weighted(green), weighted(blue), weighted(1), 1];
                        *sum = std::array::from_fn(|place| sum[place] + more[place]);
                    }
                }
            }
            pixels.extend(sums.into_iter().map(|[red, green, blue, opacity, count]| {
                let [red, green, blue] = [red, green, blue].map(|sum| sum / opacity.max(1));
                [red, green, blue, opacity / count].map(|level| level as u8)
            }));
        }
        pixels
    }
}

fn turned(width: usize, pixels: Vec<[u8; 4]>, orientation: Orientation) -> Sprite {
    let height = pixels.len() / width;
    if orientation == Orientation::NoTransforms {
        return Sprite { size: Size::new(width as i32, height as i32), pixels };
    }
    let stored = image::RgbaImage::from_raw(width as u32, height as u32, pixels.into_flattened());
    let mut picture = DynamicImage::from(stored.expect("it has a pixel for each place"));
    picture.apply_orientation(orientation);
    let size = Size::new(picture.width() as i32, picture.height() as i32);
    Sprite { size, pixels: picture.as_bytes().as_chunks().0.into() }
}

/// `role` is what the messages call the picture.
fn open(path: &Path, role: &str) -> Result<BufReader<File>> {
    let mut file = BufReader::new(File::open(path).map_err(|it| unreadable(path, role, &it))?);
    file.fill_buf().map_err(|cause| unreadable(path, role, &cause))?;
    Ok(file)
}

fn unreadable(path: &Path, role: &str, cause: &std::io::Error) -> anyhow::Error {
    anyhow!("cannot read the {role} {path:?}: {}; choose {KINDS}", reason(cause))
}

/// Reads the whole file before decoding it, and decodes one picture at a time. A file that blocks
/// then delays no other picture, and cancelled work takes little memory.
fn read<T>(
    path: &Path,
    role: &str,
    limit: Limit,
    cancellation: &Cancellation,
    convert: impl FnOnce(Decoded) -> T,
) -> Result<T> {
    static DECODING: WorkQueue = WorkQueue::new(Duration::from_secs(60));
    let refused = |refusal| anyhow!("the {role} {path:?} {refusal}");
    let file = open(path, role)?;
    format_of(file.buffer()).map_err(refused)?;
    cancellation.check()?;
    let bytes = seekable(file, limit).map_err(|cause| unreadable(path, role, &cause))?;
    let _turn = DECODING.await_turn(cancellation)?;
    Ok(convert(decode(bytes, limit).map_err(refused)?))
}

/// Reads a stream into memory, up to the most bytes that a picture within the limit could need.
pub fn seekable(stream: impl BufRead, limit: Limit) -> std::io::Result<impl BufRead + Seek> {
    let mut bytes = Vec::new();
    std::io::copy(&mut stream.take(limit.most_bytes()), &mut bytes)?;
    Ok(std::io::Cursor::new(bytes))
}

pub fn read_mask(path: &Path, cancellation: &Cancellation) -> Result<Sprite> {
    read(path, "mask", LOGO_LIMIT, cancellation, Decoded::whole)
}

pub fn read_logo(path: &Path, cancellation: &Cancellation) -> Result<Sprite> {
    read(path, "logo", LOGO_LIMIT, cancellation, |decoded| {
        let sprite = decoded.whole();
        let kept = sprite.size.fitted(LOGO_KEPT);
        if kept.area() < sprite.size.area() { sprite.scaled(kept) } else { sprite }
    })
}
