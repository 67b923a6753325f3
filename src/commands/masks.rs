//! Reads a mask, and makes the other settings agree with it.

use anyhow::{Result, anyhow, bail};

use crate::app::time_of_day;
use crate::catalog::Entry;
use crate::config::{ClockFormat, MaskSource, ShowSettings, Sources};
use crate::formats::png;
use crate::maze::mask::{Figure, Mask};
use crate::report::Usage;

/// A disc cannot be masked, so it is left out of a list of shapes.
pub fn apply(sources: &Sources, show: &mut ShowSettings) -> Result<()> {
    let (Some(source), settings) = (&sources.mask, &mut show.maze) else { return Ok(()) };
    let Some(shapes) = settings.recipe.shapes.filtered(|shape| !shape.is_disc()) else {
        bail!(Usage(
            "a polar maze is always a disc, and takes no mask or text; give another -shape".into()
        ));
    };
    settings.mask = Some(match source {
        MaskSource::Text(text) => Mask::Text(text.clone()),
        MaskSource::Clock => {
            let format = sources.clock_format.clone().unwrap_or(ClockFormat("%H:%M".into()));
            // What the first maze will spell, by which to judge whether the cells are small enough.
            Mask::Text(show.clock.insert(format).spell(time_of_day())?)
        }
        MaskSource::Named(path) => match path.to_str().and_then(Figure::named) {
            Some(figure) => figure.mask(),
            None if path.extension().is_none() && !path.exists() => {
                bail!(
                    "there is no mask {path:?}; name a PNG file, or {}",
                    Figure::names().join(", ")
                )
            }
            None => png::read(path, "mask")
                .map(|it| Mask::of_picture(it.size, &it.pixels))?
                .ok_or_else(|| {
                    anyhow!(
                        "the mask {path:?} is blank; draw a figure on a plain or transparent ground"
                    )
                })?,
        },
    });
    settings.recipe.shapes = shapes;
    Ok(())
}
