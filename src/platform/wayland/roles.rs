//! A surface's role in the compositor: a window, or a layer behind or above the windows.

use wayland_client::delegate_noop;
use wayland_client::protocol::wl_output::WlOutput;
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_protocols::xdg::decoration::zv1::client::zxdg_toplevel_decoration_v1::{
    Mode, ZxdgToplevelDecorationV1,
};
use wayland_protocols::xdg::shell::client::xdg_surface::{self, XdgSurface};
use wayland_protocols::xdg::shell::client::xdg_toplevel::{self, XdgToplevel};
use wayland_protocols::xdg::shell::client::xdg_wm_base::XdgWmBase;
use wayland_protocols_wlr::layer_shell::v1::client::zwlr_layer_shell_v1::{
    Layer, ZwlrLayerShellV1,
};
use wayland_protocols_wlr::layer_shell::v1::client::zwlr_layer_surface_v1::{
    self, Anchor, KeyboardInteractivity, ZwlrLayerSurfaceV1,
};

use super::WaylandState;
use super::state::on_event;
use crate::config::{Offset, WindowGeometry, WindowSettings};
use crate::geometry::Size;
use crate::platform::{Event, SurfaceId};

/// The exclusive zone that lets a surface use the space that bars and panels have reserved.
const OVER_PANELS: i32 = -1;

pub enum Role {
    Toplevel {
        surface: XdgSurface,
        toplevel: XdgToplevel,
        decoration: Option<ZxdgToplevelDecorationV1>,
        /// The size to use when the compositor lets the client choose.
        own_size: Size,
        /// The size from the latest configure event.
        offered: Size,
    },
    Layer(ZwlrLayerSurfaceV1),
}

/// The name by which a compositor's rules know a layer surface. KWin takes it for the type of the window, and
/// its Show Desktop hides a window of any type that it does not know. Plasma 5 ignores the layer of a "desktop"
/// window, so there any click on the desktop would hide the wallpaper for good.
fn namespace(layer: Layer) -> &'static str {
    let plasma = std::env::var("KDE_SESSION_VERSION").ok().and_then(|it| it.parse::<u32>().ok());
    if plasma >= Some(6) && layer != Layer::Overlay { "desktop" } else { "maze" }
}

impl Role {
    pub fn toplevel(
        state: &WaylandState,
        shell: &XdgWmBase,
        surface: &WlSurface,
        id: SurfaceId,
        settings: &WindowSettings,
        size: Size,
    ) -> Self {
        let surface = shell.get_xdg_surface(surface, &state.queue, id);
        let toplevel = surface.get_toplevel(&state.queue, id);
        // A Wayland message cannot be longer than 4096 bytes.
        toplevel.set_title(settings.title.chars().take(512).collect());
        toplevel.set_app_id(settings.name.chars().take(512).collect());
        let decorations = state.globals.decorations.as_ref();
        let decoration =
            decorations.map(|it| it.get_toplevel_decoration(&toplevel, &state.queue, ()));
        if let Some(decoration) = &decoration {
            decoration.set_mode(Mode::ServerSide);
        }
        Self::Toplevel { surface, toplevel, decoration, own_size: size, offered: size }
    }

    /// Makes a layer surface. The overlay layer is for a saver, which takes all input. The other
    /// layers are for a wallpaper, which takes none.
    pub fn layer(
        state: &WaylandState,
        shell: &ZwlrLayerShellV1,
        surface: &WlSurface,
        id: SurfaceId,
        output: &WlOutput,
        layer: Layer,
    ) -> Self {
        let role = shell.get_layer_surface(
            surface,
            Some(output),
            layer,
            namespace(layer).into(),
            &state.queue,
            id,
        );
        role.set_anchor(Anchor::all());
        if layer == Layer::Overlay {
            role.set_exclusive_zone(OVER_PANELS);
            role.set_keyboard_interactivity(KeyboardInteractivity::Exclusive);
        } else {
            let nothing = state.globals.compositor.create_region(&state.queue, ());
            surface.set_input_region(Some(&nothing));
            nothing.destroy();
        }
        Self::Layer(role)
    }

    pub fn ignore_panels(&self) {
        if let Self::Layer(layer) = self {
            layer.set_exclusive_zone(OVER_PANELS);
        }
    }

    /// Confines a layer to a part of its output.
    pub fn within(self, geometry: WindowGeometry, output: Size) -> Self {
        if let (Self::Layer(layer), true) = (&self, geometry != WindowGeometry::default()) {
            let [x, y] = geometry.offsets.unwrap_or([Offset::Near(0); 2]);
            let size = geometry.size(output);
            // A side as long as the output's is anchored at both ends instead of having a fixed
            // length, so that the compositor shortens it to make room for a bar.
            let axis = |offset, near: Anchor, far, length: i32, whole| match offset {
                Offset::Near(0) | Offset::Far(0) if length == whole => (near | far, 0, 0),
                Offset::Near(distance) => (near, i32::from(distance), length as u32),
                Offset::Far(distance) => (far, i32::from(distance), length as u32),
            };
            let (across, x, width) = axis(x, Anchor::Left, Anchor::Right, size.width, output.width);
            let (down, y, height) =
                axis(y, Anchor::Top, Anchor::Bottom, size.height, output.height);
            layer.set_anchor(across | down);
            layer.set_margin(y, x, y, x);
            layer.set_size(width, height);
        }
        self
    }

    pub fn set_fullscreen(&self, on: bool, output: Option<&WlOutput>) {
        match self {
            Self::Toplevel { toplevel, .. } if on => toplevel.set_fullscreen(output),
            Self::Toplevel { toplevel, .. } => toplevel.unset_fullscreen(),
            Self::Layer(_) => {}
        }
    }

    pub fn destroy(&self) {
        match self {
            Self::Toplevel { surface, toplevel, decoration, .. } => {
                if let Some(decoration) = decoration {
                    decoration.destroy();
                }
                toplevel.destroy();
                surface.destroy();
            }
            Self::Layer(layer) => layer.destroy(),
        }
    }
}

on_event!(XdgToplevel, SurfaceId, |state, _, event, id| {
    let Some(window) = state.window(*id) else { return };
    match (event, &mut window.role) {
        (
            xdg_toplevel::Event::Configure { width, height, states },
            Role::Toplevel { own_size, offered, .. },
        ) => {
            let or_own = |length, own| if length > 0 { length } else { own };
            *offered = Size::new(or_own(width, own_size.width), or_own(height, own_size.height));
            let states = states.as_chunks().0;
            let has = |state: xdg_toplevel::State| states.contains(&(state as u32).to_ne_bytes());
            window.is_fullscreen = has(xdg_toplevel::State::Fullscreen);
            if !window.is_fullscreen && !has(xdg_toplevel::State::Maximized) {
                *own_size = *offered;
            }
        }
        (xdg_toplevel::Event::Close, _) => state.events.push((*id, Event::Closed)),
        _ => {}
    }
});

on_event!(XdgSurface, SurfaceId, |state, surface, event, id| {
    if let (xdg_surface::Event::Configure { serial }, Some(window)) = (event, state.window(*id))
        && let Role::Toplevel { offered, .. } = window.role
    {
        surface.ack_configure(serial);
        window.size = Some(offered);
        window.owes_commit = true;
    }
});

on_event!(ZwlrLayerSurfaceV1, SurfaceId, |state, layer, event, id| {
    let Some(window) = state.window(*id) else { return };
    match event {
        zwlr_layer_surface_v1::Event::Configure { serial, width, height } => {
            layer.ack_configure(serial);
            window.size = Some(Size::new(width.max(1) as i32, height.max(1) as i32));
            state.was_reconfigured = true;
        }
        zwlr_layer_surface_v1::Event::Closed => window.is_closed = true,
        _ => {}
    }
});

delegate_noop!(WaylandState: ignore ZxdgToplevelDecorationV1);
