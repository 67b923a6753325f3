//! Converts a picture from its embedded colour profile to sRGB, which is what screens expect.

use moxcms::{ColorProfile, DataColorSpace, Layout};

use crate::paint::Sprite;

/// Returns `None` if the profile cannot be used, as when it is damaged or meant for a printer.
pub fn in_srgb(picture: &Sprite, profile: &[u8]) -> Option<Sprite> {
    let profile = ColorProfile::new_from_slice(profile).ok()?;
    let greys: Vec<u8>;
    let (layout, source) = match profile.color_space {
        DataColorSpace::Rgb => (Layout::Rgba, picture.pixels.as_flattened()),
        DataColorSpace::Gray => {
            greys =
                picture.pixels.iter().flat_map(|&[grey, .., opacity]| [grey, opacity]).collect();
            (Layout::GrayAlpha, &greys[..])
        }
        _ => return None,
    };
    let srgb = ColorProfile::new_srgb();
    let transform = profile.create_transform_8bit(layout, &srgb, Layout::Rgba, Default::default());
    let mut pixels = vec![[0; 4]; picture.pixels.len()];
    transform.ok()?.transform(source, pixels.as_flattened_mut()).ok()?;
    Some(Sprite { size: picture.size, pixels })
}

/// The first profile in a HEIC or AVIF file, which Debian 12's ImageMagick does not pass on. It is in a
/// box that starts with its length, its type and the kind of profile, four bytes each.
pub fn in_phone_file(file: &[u8]) -> Option<&[u8]> {
    let is_profile = |header: &[u8]| matches!(&header[4..], b"colrprof" | b"colrrICC");
    let found = &file[file.windows(12).position(is_profile)?..];
    found.get(12..u32::from_be_bytes(*found.first_chunk()?) as usize)
}
