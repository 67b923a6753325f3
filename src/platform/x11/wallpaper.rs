//! Makes a window act as a wallpaper: the window stays under the others, lets clicks through,
//! leaves room for bars and later wallpapers, and detects when it is hidden.

use anyhow::Result;
use x11rb::protocol::shape::{self, ConnectionExt as _, SK, SO};
use x11rb::protocol::xproto::{
    ClipOrdering, ConfigureWindowAux, ConnectionExt, EventMask, StackMode, Window,
};

use super::canvas::rectangle;
use super::successors::Successors;
use super::{Blanking, Display, Part, Reaction, TopLevel, WindowKind, bars, monitors, stacking};
use crate::config::{WindowGeometry, WindowSettings};
use crate::geometry::Rect;
use crate::platform::claim::Claim;
use crate::report::warn;

/// Where the window is kept while its monitor is unplugged.
const OUT_OF_SIGHT: Rect = Rect::new(-1, -1, 1, 1);

pub struct Wallpaper {
    claim: Claim,
    successors: Successors,
    /// What later wallpapers have claimed.
    taken: Vec<Claim>,
    /// The window's rectangle on the screen.
    pub place: Rect,
    /// Whether the window manager supports desktop windows. If not, our window must bypass it.
    pub is_managed: bool,
    /// The rectangles of the opaque windows above the wallpaper.
    covers: Vec<Rect>,
    bars: Vec<Rect>,
    blanking: Blanking,
    has_warned_about_icons: bool,
    /// The stacking order when the wallpaper last asked to be restacked. The request is not
    /// repeated for the same order, so a window manager that refuses causes no endless loop.
    order_at_last_restack: Vec<Window>,
}

/// The rectangle of the screen that a claim asks for. `None` while the claimed monitor is
/// unplugged.
fn place_of(claim: &Claim, display: &Display) -> Result<Option<Rect>> {
    let space = match &claim.monitor {
        Some(monitor) => monitors::find(display, monitor)?,
        None => Some(display.size_of(display.screen().root)?.rect()),
    };
    let within = |space: Rect| claim.geometry.place(space.size(), space.size(), 0);
    Ok(space.map(|space| within(space).shifted(space.left, space.top)))
}

impl Wallpaper {
    pub fn new(display: &Display, settings: &WindowSettings) -> Result<Self> {
        let claim = Claim::of(settings);
        monitors::watch(display, EventMask::SUBSTRUCTURE_NOTIFY | EventMask::PROPERTY_CHANGE)?;
        Blanking::watch(display)?;
        claim.check_monitor(&monitors::names(display)?)?;
        let supported = display.numbers(display.screen().root, display.atoms._NET_SUPPORTED)?;
        Ok(Self {
            successors: Successors::announce(display, &claim)?,
            taken: Vec::new(),
            place: place_of(&claim, display)?.unwrap_or(OUT_OF_SIGHT),
            claim,
            is_managed: display.has_window_manager()?
                && supported.contains(&display.atoms._NET_WM_WINDOW_TYPE_DESKTOP),
            covers: Vec::new(),
            bars: bars::find(display, &stacking::top_levels(display)?)?,
            blanking: Blanking::Off,
            has_warned_about_icons: false,
            order_at_last_restack: Vec::new(),
        })
    }

    /// The claimed parts of the screen, without those that a later wallpaper overlaps.
    fn parts_left(&self, display: &Display, place: Rect) -> Result<Vec<Part>> {
        let mut parts = match self.claim.is_everywhere() {
            true => monitors::list(display)?,
            false => vec![Part::whole(place)],
        };
        for claim in &self.taken {
            let taken = place_of(claim, display)?.unwrap_or_default();
            parts.retain(|part| part.area.clip(taken).is_none());
        }
        Ok(parts)
    }

    /// Recomputes the window's position, and returns the parts of the window that each get a maze.
    pub fn arrange(&mut self, display: &Display, window: Window) -> Result<Vec<Part>> {
        let place = place_of(&self.claim, display)?;
        self.place = place.unwrap_or(OUT_OF_SIGHT);
        let mut parts = place.map_or(Ok(Vec::new()), |place| self.parts_left(display, place))?;
        let fills_monitors = self.claim.geometry == WindowGeometry::default();
        let bars = if fills_monitors { &self.bars[..] } else { &[] };
        let in_window = |area: Rect| area.shifted(-self.place.left, -self.place.top);
        for part in &mut parts {
            let free = bars::clear_of(bars, part.area);
            let visible = part.visible.iter().filter_map(|piece| piece.clip(free));
            *part = Part { area: in_window(free), visible: visible.map(in_window).collect() };
        }
        self.shape_to(display, window, &parts)?;
        Ok(parts)
    }

    /// Shapes the window so that whatever is behind it shows wherever there is no maze.
    fn shape_to(&self, display: &Display, window: Window, parts: &[Part]) -> Result<()> {
        if !display.has_extension(shape::X11_EXTENSION_NAME)? {
            return Ok(());
        }
        let pieces = parts.iter().flat_map(|part| part.visible.iter().copied());
        if self.place.size().rect().minus_all(pieces.clone()).is_empty() {
            display.conn.shape_mask(SO::SET, SK::BOUNDING, window, 0, 0, x11rb::NONE)?;
        } else {
            let pieces = Vec::from_iter(pieces.map(rectangle));
            let order = ClipOrdering::UNSORTED;
            display.conn.shape_rectangles(SO::SET, SK::BOUNDING, order, window, 0, 0, &pieces)?;
        }
        Ok(())
    }

    /// Gives the window an empty input shape. Some window managers copy the shape to their frame
    /// only if it is set again after they start to manage the window.
    pub fn let_clicks_through(display: &Display, window: Window) -> Result<()> {
        if display.has_extension(shape::X11_EXTENSION_NAME)? {
            let order = ClipOrdering::UNSORTED;
            display.conn.shape_rectangles(SO::SET, SK::INPUT, order, window, 0, 0, &[])?;
        }
        Ok(())
    }

    fn is_covered(&self, area: Rect) -> bool {
        area.minus_all(self.covers.iter().copied()).is_empty()
    }

    /// Whether any of these rectangles of the window can be seen.
    pub fn shows(&self, parts: &[Rect]) -> bool {
        let is_uncovered =
            |part: &Rect| !self.is_covered(part.shifted(self.place.left, self.place.top));
        self.blanking == Blanking::Off && parts.iter().any(is_uncovered)
    }

    /// Responds to changes in the other windows and the server's screen saver.
    pub fn check_surroundings(&mut self, display: &Display, window: Window) -> Result<Reaction> {
        self.blanking = Blanking::of(display)?;
        let windows = stacking::top_levels(display)?;
        if let Some(ours) = windows.iter().position(|each| each.client == window) {
            // An earlier wallpaper above ours does not count as covering it. That wallpaper is
            // about to make room, and no event will report when it has.
            let is_cover =
                |above: &&TopLevel| above.is_opaque && above.kind != WindowKind::Wallpaper;
            self.covers = windows[ours + 1..].iter().filter(is_cover).map(|it| it.area).collect();
            self.keep_stacking_position(display, &windows, ours)?;
        }
        // Keep the bars that are covered: a bar that hides for a full-screen window will come back.
        let mut bars = self.bars.clone();
        bars.retain(|&bar| self.is_covered(bar));
        for bar in bars::find(display, &windows)? {
            if !bars.contains(&bar) {
                bars.push(bar);
            }
        }
        let bars_have_moved = std::mem::replace(&mut self.bars, bars) != self.bars;
        let taken = self.successors.claims(display)?;
        let has_new_successor = std::mem::replace(&mut self.taken, taken) != self.taken;
        Ok(if has_new_successor && self.is_replaced(display)? {
            Reaction::Exit
        } else if has_new_successor || bars_have_moved {
            Reaction::Rearrange
        } else {
            Reaction::Stay
        })
    }

    fn is_replaced(&self, display: &Display) -> Result<bool> {
        Ok(match place_of(&self.claim, display)? {
            Some(place) => self.parts_left(display, place)?.is_empty(),
            None => self.taken.iter().any(|later| later.includes(&self.claim)),
        })
    }

    /// Keeps the wallpaper directly above any window that draws the desktop, and below all others.
    fn keep_stacking_position(
        &mut self,
        display: &Display,
        all: &[TopLevel],
        ours: usize,
    ) -> Result<()> {
        let this = &all[ours];
        let hides_it = |it: &TopLevel| it.is_opaque && it.area.clip(this.area).is_some();
        let owner = all.iter().rposition(|it| it.kind == WindowKind::Desktop && hides_it(it));
        if !self.has_warned_about_icons
            && let Some(owner) = owner
        {
            self.has_warned_about_icons = true;
            warn(format_args!(
                "{} owns the desktop, and the maze hides its icons, which still take clicks; \
                 to get them back quit maze, or leave them room with -geometry or -monitor",
                all[owner].program(display)?
            ));
        }
        let is_hidden = owner.is_some_and(|owner| owner > ours);
        let is_framed = this.frame != this.client;
        let hides_others = !is_framed && all[..ours].iter().any(|below| !below.is_desktop());
        let order = Vec::from_iter(all.iter().map(|each| each.frame));
        if !is_hidden && !hides_others {
            self.order_at_last_restack.clear();
        } else if std::mem::replace(&mut self.order_at_last_restack, order.clone()) != order {
            let values = ConfigureWindowAux::new();
            let values = match owner.filter(|&owner| all[..owner].iter().all(TopLevel::is_desktop))
            {
                // The window manager keeps a raised desktop window within the desktop layer.
                _ if is_framed => values.stack_mode(StackMode::ABOVE),
                Some(owner) => values.stack_mode(StackMode::ABOVE).sibling(all[owner].frame),
                None => values.stack_mode(StackMode::BELOW),
            };
            display.conn.configure_window(this.client, &values)?.ignore_error();
        }
        Ok(())
    }
}
