//! Draws frames in a window.

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::image::{BitsPerPixel, Image, ImageOrder, ScanlinePad};
use x11rb::protocol::xproto::{
    ChangeGCAux, ChangeWindowAttributesAux, ClipOrdering, ConnectionExt, CreateGCAux, FillStyle,
    Font, Gcontext, Pixmap, Rectangle, Segment, Window,
};

use super::shared_pictures::Destination;
use super::{ColorTable, Display, Part, Receipts, SharedPicture};
use crate::geometry::{Rect, Size};
use crate::paint::{Fill, Gamut, Op, Pattern, Raster, Rgb};

/// Keeps a request within the 16 KiB that every server accepts.
const RECTS_AT_ONCE: usize = 2000;

/// One of the server's own fonts.
#[derive(Clone, Copy)]
pub struct CoreFont {
    id: Font,
    ascent: i32,
    pub height: i32,
}

impl CoreFont {
    pub fn open(display: &Display, name: &str) -> Result<Option<Self>> {
        let id = display.conn.generate_id()?;
        if name.len() > 255 || display.conn.open_font(id, name.as_bytes())?.check().is_err() {
            return Ok(None);
        }
        let font = display.conn.query_font(id)?.reply()?;
        let ascent = i32::from(font.font_ascent);
        Ok(Some(Self { id, ascent, height: ascent + i32::from(font.font_descent) }))
    }
}

/// Draws in one window. The server resources that a canvas creates are never freed, but there is
/// only a limited number of them.
pub struct Canvas {
    display: Rc<Display>,
    pub(super) window: Window,
    colors: ColorTable,
    /// Whether the server takes our pixels as they are, so that it can read them from shared memory.
    pub can_share: bool,
    gc: Gcontext,
    /// The fill that the graphics context is currently set to.
    fill: Option<Fill>,
    view: Rect,
    is_clipped: bool,
    stipples: HashMap<Pattern, Pixmap>,
    synchronous: bool,
}

impl Canvas {
    pub fn new(
        display: &Rc<Display>,
        window: Window,
        colors: ColorTable,
        sync: bool,
    ) -> Result<Self> {
        let gc = display.conn.generate_id()?;
        display.conn.create_gc(gc, window, &CreateGCAux::new().graphics_exposures(0))?;
        let sample = Image::allocate_native(1, 1, colors.visual.depth, display.conn.setup())?;
        Ok(Self {
            display: Rc::clone(display),
            window,
            can_share: colors.is_direct() && has_our_layout(&sample),
            colors,
            gc,
            fill: None,
            view: Rect::default(),
            is_clipped: false,
            stipples: HashMap::new(),
            synchronous: sync,
        })
    }

    pub fn gamut(&self) -> Gamut {
        self.colors.visual.gamut()
    }

    /// Allocates colormap cells for these colours, before the many colours of a logo can fill the
    /// colormap.
    pub fn reserve(&mut self, colors: impl IntoIterator<Item = Rgb>) -> Result<()> {
        colors.into_iter().try_for_each(|color| self.colors.pixel(&self.display, color).map(drop))
    }

    /// Chooses the part of the window in which to draw. The origin of what is drawn next lies at its corner.
    pub fn select(&mut self, part: &Part) -> Result<()> {
        let view = part.area;
        if std::mem::replace(&mut self.view, view) != view {
            let origin = ChangeGCAux::new().tile_stipple_x_origin(view.left);
            self.display.conn.change_gc(self.gc, &origin.tile_stipple_y_origin(view.top))?;
        }
        self.set_clip(Some(&part.visible[..]).filter(|visible| **visible != [view]))
    }

    pub fn draw(&mut self, op: &Op) -> Result<()> {
        match op {
            Op::Fill(fill, rects) => {
                self.set_fill(*fill)?;
                for rects in rects.chunks(RECTS_AT_ONCE) {
                    self.fill(*fill, rects)?;
                }
            }
            Op::Picture(picture) => self.put(picture)?,
        }
        self.sync_if_asked()
    }

    pub fn draw_shared(&self, picture: &SharedPicture, receipts: &Receipts) -> Result<()> {
        let area = rectangle(self.placed(picture.bounds));
        let depth = self.colors.visual.depth;
        let to = Destination { window: self.window, gc: self.gc, depth, area };
        picture.put(&self.display, to, receipts)?;
        self.sync_if_asked()
    }

    /// Draws a line of text, starting at the top left corner of `at`.
    pub fn write(&mut self, text: &str, font: CoreFont, at: Rect, colors: [Rgb; 2]) -> Result<()> {
        let [color, ground] = colors;
        self.set_fill(color.into())?;
        let values =
            ChangeGCAux::new().font(font.id).background(self.colors.pixel(&self.display, ground)?);
        self.display.conn.change_gc(self.gc, &values)?;
        let Rectangle { x, y, .. } = rectangle(at.shifted(0, font.ascent));
        self.display.conn.image_text8(self.window, self.gc, x, y, text.as_bytes())?;
        Ok(())
    }

    /// Puts the window's own background back.
    pub fn erase(&self, area: Rect) -> Result<()> {
        let Rectangle { x, y, width, height } = rectangle(area);
        self.display.conn.clear_area(false, self.window, x, y, width, height)?;
        Ok(())
    }

    pub(super) fn set_background(&mut self, color: Rgb) -> Result<()> {
        let values = ChangeWindowAttributesAux::new()
            .background_pixel(self.colors.pixel(&self.display, color)?);
        self.display.conn.change_window_attributes(self.window, &values)?;
        Ok(())
    }

    fn sync_if_asked(&self) -> Result<()> {
        if self.synchronous { self.display.sync() } else { Ok(()) }
    }

    /// Where a rectangle of a frame lies in the window.
    fn placed(&self, rect: Rect) -> Rect {
        rect.shifted(self.view.left, self.view.top)
    }

    fn fill(&self, fill: Fill, rects: &[Rect]) -> Result<()> {
        let conn = &self.display.conn;
        let placed = rects.iter().map(|&rect| self.placed(rect));
        // The server draws a thin line much faster than a rectangle with the same pixels.
        let is_line = |rect: &Rect| rect.size().short_side() == 1;
        if fill.stipple.is_none() && rects.iter().all(is_line) {
            conn.poly_segment(self.window, self.gc, &placed.map(segment).collect::<Vec<_>>())?;
        } else {
            conn.poly_fill_rectangle(self.window, self.gc, &Vec::from_iter(placed.map(rectangle)))?;
        }
        Ok(())
    }

    fn set_clip(&mut self, visible: Option<&[Rect]>) -> Result<()> {
        let conn = &self.display.conn;
        if let Some(visible) = visible {
            let rects = Vec::from_iter(visible.iter().copied().map(rectangle));
            conn.set_clip_rectangles(ClipOrdering::UNSORTED, self.gc, 0, 0, &rects)?;
        } else if self.is_clipped {
            conn.change_gc(self.gc, &ChangeGCAux::new().clip_mask(x11rb::NONE))?;
        }
        self.is_clipped = visible.is_some();
        Ok(())
    }

    fn set_fill(&mut self, fill: Fill) -> Result<()> {
        let old = self.fill.replace(fill);
        if old == Some(fill) {
            return Ok(());
        }
        let mut values =
            ChangeGCAux::new().foreground(self.colors.pixel(&self.display, fill.color)?);
        if let Some((pattern, ground)) = fill.stipple {
            let ground = self.colors.pixel(&self.display, ground)?;
            values = values.fill_style(FillStyle::OPAQUE_STIPPLED).background(ground);
            values = values.stipple(self.stipple(pattern)?);
        } else if old.is_some_and(|old| old.stipple.is_some()) {
            values = values.fill_style(FillStyle::SOLID);
        }
        self.display.conn.change_gc(self.gc, &values)?;
        Ok(())
    }

    fn stipple(&mut self, pattern: Pattern) -> Result<Pixmap> {
        if let Some(&pixmap) = self.stipples.get(&pattern) {
            return Ok(pixmap);
        }
        let conn = &self.display.conn;
        let pixmap = conn.generate_id()?;
        let gc = conn.generate_id()?;
        let side = Pattern::SIDE as u16;
        let mut bits = Image::allocate_native(side, side, 1, conn.setup())?;
        for (x, y) in Size::new(Pattern::SIDE, Pattern::SIDE).rect().points() {
            bits.put_pixel(x as u16, y as u16, pattern.covers(x, y).into());
        }
        conn.create_pixmap(1, pixmap, self.window, side, side)?;
        conn.create_gc(gc, pixmap, &CreateGCAux::new())?;
        bits.put(conn, pixmap, gc, 0, 0)?;
        conn.free_gc(gc)?;
        self.stipples.insert(pattern, pixmap);
        Ok(pixmap)
    }

    /// Sends a picture through the socket.
    fn put(&mut self, picture: &Raster) -> Result<()> {
        let conn = &self.display.conn;
        let Rectangle { x, y, width, height } = rectangle(self.placed(picture.bounds()));
        if self.colors.is_direct() {
            let pad = ScanlinePad::Pad32;
            let bits = BitsPerPixel::B32;
            let order = ImageOrder::LsbFirst;
            let bytes = picture.pixels().as_flattened().into();
            let depth = self.colors.visual.depth;
            let image = Image::new(width, height, pad, depth, bits, order, bytes)?;
            image.native(conn.setup())?.put(conn, self.window, self.gc, x, y)?;
            return Ok(());
        }
        let mut image =
            Image::allocate_native(width, height, self.colors.visual.depth, conn.setup())?;
        if has_our_layout(&image) {
            // A fast path for the usual layout. `put_pixel` would check the layout for every pixel.
            for (bytes, &pixel) in
                image.data_mut().as_chunks_mut().0.iter_mut().zip(picture.pixels())
            {
                *bytes = self.colors.pixel(&self.display, Rgb::of(pixel))?.to_le_bytes();
            }
        } else {
            for ((x, y), &pixel) in picture.bounds().size().rect().points().zip(picture.pixels()) {
                let value = self.colors.pixel(&self.display, Rgb::of(pixel))?;
                image.put_pixel(x as u16, y as u16, value);
            }
        }
        image.put(conn, self.window, self.gc, x, y)?;
        Ok(())
    }
}

/// Whether each pixel has four bytes, with the lowest first.
fn has_our_layout(image: &Image) -> bool {
    (image.bits_per_pixel(), image.byte_order()) == (BitsPerPixel::B32, ImageOrder::LsbFirst)
}

fn segment(line: Rect) -> Segment {
    let [x1, y1, x2, y2] =
        [line.left, line.top, line.right - 1, line.bottom - 1].map(|it| it as i16);
    Segment { x1, y1, x2, y2 }
}

pub(super) fn rectangle(rect: Rect) -> Rectangle {
    let [width, height] = [rect.width(), rect.height()].map(|length| length as u16);
    Rectangle { x: rect.left as i16, y: rect.top as i16, width, height }
}
