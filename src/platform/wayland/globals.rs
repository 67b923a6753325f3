//! The compositor's global objects, and its outputs as they are added, changed and removed.

use anyhow::{Context, Result};
use wayland_client::globals::{GlobalList, GlobalListContents};
use wayland_client::protocol::wl_compositor::WlCompositor;
use wayland_client::protocol::wl_output::{self, WlOutput};
use wayland_client::protocol::wl_region::WlRegion;
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_shm::WlShm;
use wayland_client::protocol::wl_shm_pool::WlShmPool;
use wayland_client::{WEnum, delegate_noop};
use wayland_protocols::wp::cursor_shape::v1::client as cursor_shape;
use wayland_protocols::wp::fractional_scale::v1::client as fractional;
use wayland_protocols::wp::viewporter::client::wp_viewporter::WpViewporter;
use wayland_protocols::xdg::decoration::zv1::client as decoration;
use wayland_protocols::xdg::shell::client::xdg_wm_base::{self, XdgWmBase};
use wayland_protocols::xdg::xdg_output::zv1::client::zxdg_output_manager_v1::ZxdgOutputManagerV1;
use wayland_protocols::xdg::xdg_output::zv1::client::zxdg_output_v1::{self, ZxdgOutputV1};
use wayland_protocols_wlr::input_inhibitor::v1::client as inhibitor;
use wayland_protocols_wlr::layer_shell::v1::client::zwlr_layer_shell_v1::ZwlrLayerShellV1;

use super::state::on_event;
use super::{Queue, WaylandState};
use crate::config::MonitorNames;
use crate::geometry::Size;

type FractionalScales = fractional::wp_fractional_scale_manager_v1::WpFractionalScaleManagerV1;
type CursorShapes = cursor_shape::wp_cursor_shape_manager_v1::WpCursorShapeManagerV1;
type InputInhibitors = inhibitor::zwlr_input_inhibit_manager_v1::ZwlrInputInhibitManagerV1;
type Decorations = decoration::zxdg_decoration_manager_v1::ZxdgDecorationManagerV1;

/// The protocols that the compositor offers. A screen locker that runs a wallpaper program offers
/// only `compositor`, `shm` and `layer_shell`.
pub struct Globals {
    pub compositor: WlCompositor,
    pub shm: WlShm,
    pub layer_shell: Option<ZwlrLayerShellV1>,
    pub window_shell: Option<XdgWmBase>,
    pub decorations: Option<Decorations>,
    pub fractional: Option<(FractionalScales, WpViewporter)>,
    pub cursor_shapes: Option<CursorShapes>,
    pub input_inhibitors: Option<InputInhibitors>,
    layout: Option<ZxdgOutputManagerV1>,
}

impl Globals {
    pub fn bind(list: &GlobalList, queue: &Queue) -> Result<Self> {
        let lacking = "the Wayland compositor lacks wl_shm or version 4 of wl_compositor; \
                       use a newer compositor";
        Ok(Self {
            compositor: list.bind(queue, 4..=4, ()).context(lacking)?,
            shm: list.bind(queue, 1..=1, ()).context(lacking)?,
            layer_shell: list.bind(queue, 1..=1, ()).ok(),
            window_shell: list.bind(queue, 1..=1, ()).ok(),
            decorations: list.bind(queue, 1..=1, ()).ok(),
            fractional: list.bind(queue, 1..=1, ()).ok().zip(list.bind(queue, 1..=1, ()).ok()),
            cursor_shapes: list.bind(queue, 1..=1, ()).ok(),
            input_inhibitors: list.bind(queue, 1..=1, ()).ok(),
            layout: list.bind(queue, 1..=1, ()).ok(),
        })
    }
}

pub struct OutputInfo {
    pub proxy: WlOutput,
    /// The output's number in the registry.
    global: u32,
    pub names: MonitorNames,
    pub scale: i32,
    /// The output's top left corner, in the compositor's logical units.
    pub corner: [i32; 2],
    mode: Size,
    /// The size that xdg-output has reported. At a fractional scale, the mode and the scale do not give it.
    reported_size: Option<Size>,
    is_rotated: bool,
    /// Whether the compositor has finished describing the output.
    pub is_described: bool,
}

impl OutputInfo {
    pub fn logical_size(&self) -> Size {
        let [width, height] = [self.mode.width, self.mode.height].map(|length| length / self.scale);
        let of_mode =
            if self.is_rotated { Size::new(height, width) } else { Size::new(width, height) };
        self.reported_size.unwrap_or(of_mode)
    }
}

impl WaylandState {
    pub(super) fn add(&mut self, registry: &WlRegistry, global: u32, kind: &str, version: u32) {
        match kind {
            "wl_output" => {
                let proxy = registry.bind(global, version.min(4), &self.queue, ());
                if let Some(layout) = &self.globals.layout {
                    layout.get_xdg_output(&proxy, &self.queue, global);
                }
                self.outputs.push(OutputInfo {
                    proxy,
                    global,
                    names: MonitorNames::default(),
                    scale: 1,
                    corner: [0, 0],
                    mode: Size::default(),
                    reported_size: None,
                    is_rotated: false,
                    is_described: version < 2,
                });
            }
            "wl_seat" => self.add_seat(registry.bind(global, version.min(5), &self.queue, ())),
            _ => {}
        }
    }
}

on_event!(WlRegistry, GlobalListContents, |state, registry, event, _| {
    match event {
        wl_registry::Event::Global { name, interface, version } => {
            state.add(registry, name, &interface, version)
        }
        wl_registry::Event::GlobalRemove { name } => state.outputs.retain(|it| it.global != name),
        _ => {}
    }
});

on_event!(WlOutput, (), |state, proxy, event, _| {
    let Some(output) = state.outputs.iter_mut().find(|it| it.proxy == *proxy) else { return };
    match event {
        wl_output::Event::Geometry { x, y, transform, make, model, .. } => {
            // wlroots reports an output's position only through xdg-output.
            if state.globals.layout.is_none() {
                output.corner = [x, y];
            }
            if output.names.model.is_empty() {
                output.names.model = format!("{make} {model}");
            }
            // Odd transform values rotate by 90 or 270 degrees.
            output.is_rotated = u32::from(transform) % 2 == 1
        }
        wl_output::Event::Mode { flags: WEnum::Value(flags), width, height, .. }
            if flags.contains(wl_output::Mode::Current) =>
        {
            output.mode = Size::new(width, height)
        }
        wl_output::Event::Scale { factor } => output.scale = factor.max(1),
        wl_output::Event::Name { name } => output.names.name = name,
        // Most compositors repeat the make and model here and add the serial number, which tells
        // identical monitors apart.
        wl_output::Event::Description { description }
            if description.starts_with(&output.names.model) =>
        {
            output.names.model = description
        }
        wl_output::Event::Done => output.is_described = true,
        _ => {}
    }
});

on_event!(ZxdgOutputV1, u32, |state, _, event, global| {
    let Some(output) = state.outputs.iter_mut().find(|it| it.global == *global) else { return };
    match event {
        zxdg_output_v1::Event::LogicalPosition { x, y } => output.corner = [x, y],
        zxdg_output_v1::Event::LogicalSize { width, height } => {
            output.reported_size = Some(Size::new(width, height))
        }
        _ => {}
    }
});

on_event!(XdgWmBase, (), |_, shell, event, _| {
    if let xdg_wm_base::Event::Ping { serial } = event {
        shell.pong(serial);
    }
});

delegate_noop!(WaylandState: ignore WlShm);
delegate_noop!(WaylandState: WlCompositor);
delegate_noop!(WaylandState: WlShmPool);
delegate_noop!(WaylandState: WlRegion);
delegate_noop!(WaylandState: ZwlrLayerShellV1);
delegate_noop!(WaylandState: Decorations);
delegate_noop!(WaylandState: ZxdgOutputManagerV1);
delegate_noop!(WaylandState: FractionalScales);
delegate_noop!(WaylandState: WpViewporter);
delegate_noop!(WaylandState: CursorShapes);
