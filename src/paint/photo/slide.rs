//! The picture with which a photograph's round ends: the sharp photograph, over a dim blur of itself.

use super::Photo;
use crate::geometry::{Rect, Size};
use crate::paint::Sprite;

/// The blur is the photograph shrunk to fit this size, and then enlarged again.
const BLUR_SIZE: Size = Size::new(20, 20);
const BLUR_BRIGHTNESS: f32 = 0.36;

/// A picture of `area`, in which the photograph fills `place`. The place must lie within the area.
pub fn slide(photo: &Photo, area: Rect, place: Rect) -> Sprite {
    let mut sharp = photo.cropped(&photo.sharp, place.size());
    if sharp.size != place.size() {
        sharp = sharp.scaled(place.size());
    }
    if place == area {
        return sharp;
    }
    let mut blur = photo.cropped(&photo.small, area.size()).scaled(area.size().fitted(BLUR_SIZE));
    blur.dim(BLUR_BRIGHTNESS);
    let mut slide = blur.scaled(area.size());
    let Rect { left, top, .. } = place.shifted(-area.left, -area.top);
    let rows = slide.pixels.chunks_mut(area.width() as usize).skip(top as usize);
    for (row, sharp) in rows.zip(sharp.pixels.chunks(place.width() as usize)) {
        row[left as usize..][..sharp.len()].copy_from_slice(sharp);
    }
    slide
}
