//! Converts colours to a visual's pixel values.

use std::collections::HashMap;

use anyhow::Result;
use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{Colormap, ConnectionExt, VisualClass};

use super::{Display, Visual};
use crate::paint::Rgb;

pub struct ColorTable {
    pub visual: Visual,
    colormap: Colormap,
    /// On a TrueColor visual, the bits for each level of each channel.
    levels: Option<Box<[[u32; 256]; 3]>>,
    /// The colormap cell for each colour used so far. Cells are never freed. On a visual that needs
    /// cells, the themes and the logo use a limited set of colours, so the map stays bounded.
    allocated: HashMap<Rgb, u32>,
}

impl ColorTable {
    pub fn new(visual: Visual, colormap: Colormap) -> Self {
        let masks = visual.masks();
        // Bits that belong to no channel are opacity, on an ARGB visual.
        let opaque = masks.iter().fold(u32::MAX >> (32 - visual.depth), |bits, mask| bits & !mask);
        let channel = |mask: u32| {
            let shift = mask.trailing_zeros();
            let scaled = |level: usize| (level as u32 * (mask >> shift) + 127) / 255;
            std::array::from_fn(|level| opaque | scaled(level) << shift)
        };
        let levels =
            (visual.kind.class == VisualClass::TRUE_COLOR).then(|| Box::new(masks.map(channel)));
        Self { visual, colormap, levels, allocated: HashMap::new() }
    }

    /// Whether the visual's pixel values have the same layout as ours, and so need no conversion.
    pub fn is_direct(&self) -> bool {
        let is_plain = self.levels.is_some() && !self.visual.gray;
        is_plain && self.visual.masks() == [0xFF0000, 0xFF00, 0xFF]
    }

    #[inline]
    pub fn pixel(&mut self, display: &Display, color: Rgb) -> Result<u32> {
        let color = if self.visual.gray { Rgb([color.luma(); 3]) } else { color };
        let [red, green, blue] = color.0.map(usize::from);
        match &self.levels {
            Some(levels) => Ok(levels[0][red] | levels[1][green] | levels[2][blue]),
            None => self.cell(display, color),
        }
    }

    fn cell(&mut self, display: &Display, color: Rgb) -> Result<u32> {
        if let Some(&pixel) = self.allocated.get(&color) {
            return Ok(pixel);
        }
        let pixel = match self.allocate(display, color)? {
            Some(pixel) => pixel,
            None => self.nearest(display, color)?,
        };
        self.allocated.insert(color, pixel);
        Ok(pixel)
    }

    fn allocate(&self, display: &Display, color: Rgb) -> Result<Option<u32>> {
        let [red, green, blue] = color.0.map(|level| u16::from(level) * 0x101);
        match display.conn.alloc_color(self.colormap, red, green, blue)?.reply() {
            Ok(reply) => Ok(Some(reply.pixel)),
            Err(ReplyError::X11Error(_)) => Ok(None),
            Err(lost) => Err(lost.into()),
        }
    }

    /// Finds the closest existing colour, for when the colormap has no free cell.
    fn nearest(&self, display: &Display, wanted: Rgb) -> Result<u32> {
        let direct = self.visual.kind.class == VisualClass::DIRECT_COLOR;
        let masks = self.visual.masks();
        let pixel_of = |entry: u32| match direct {
            true => masks.iter().map(|mask| (entry << mask.trailing_zeros()).min(*mask)).sum(),
            false => entry,
        };
        let pixels: Vec<u32> =
            (0..self.visual.kind.colormap_entries.into()).map(pixel_of).collect();
        let Ok(reply) = display.conn.query_colors(self.colormap, &pixels)?.reply() else {
            return Ok(0);
        };
        let levels = reply.colors.iter().map(|color| [color.red, color.green, color.blue]);
        let colors = levels.map(|levels| Rgb(levels.map(|level| (level >> 8) as u8)));
        let cells: Vec<_> = pixels.into_iter().zip(colors).collect();
        let best = |distance: &dyn Fn(Rgb) -> u32| {
            cells.iter().min_by_key(|(_, color)| distance(*color)).map_or(0, |&(pixel, _)| pixel)
        };
        Ok(match direct {
            // DirectColor has a separate map for each channel.
            true => (0..3)
                .map(|c| best(&|color| color.0[c].abs_diff(wanted.0[c]).into()) & masks[c])
                .sum(),
            false => best(&|color| color.distance(wanted)),
        })
    }
}
