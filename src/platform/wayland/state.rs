//! All that the compositor's events change, and which surfaces there ought to be.

use anyhow::{Result, anyhow, bail};
use wayland_client::QueueHandle;
use wayland_client::protocol::wl_output::WlOutput;
use wayland_protocols_wlr::layer_shell::v1::client::zwlr_layer_shell_v1::Layer;

use super::globals::{Globals, Output};
use super::keyboard::Keyboard;
use super::pointer::{Pointer, Seat};
use super::roles::Role;
use super::window::Window;
use crate::config::{Placement, Target, WindowGeometry, WindowSettings};
use crate::platform::{Event, SurfaceId, WindowDefaults};
use crate::report::{Usage, reason};
use crate::show::Input;

/// What the program has asked for.
struct Request {
    settings: WindowSettings,
    defaults: WindowDefaults,
    placement: Placement,
}

pub struct State {
    pub queue: QueueHandle<Self>,
    pub globals: Globals,
    pub outputs: Vec<Output>,
    pub seats: Vec<Seat>,
    pub keyboard: Keyboard,
    pub pointer: Pointer,
    pub windows: Vec<Window>,
    pub next_surface: SurfaceId,
    pub events: Vec<(SurfaceId, Event)>,
    request: Option<Request>,
    /// The outputs that have been given a surface, which the compositor may since have closed.
    served: Vec<WlOutput>,
}

impl State {
    pub fn new(queue: QueueHandle<Self>, globals: Globals) -> Self {
        let (outputs, seats, keyboard, pointer, windows, events, served) = Default::default();
        let (next_surface, request) = (SurfaceId(0), None);
        Self {
            queue,
            globals,
            outputs,
            seats,
            keyboard,
            pointer,
            windows,
            next_surface,
            events,
            request,
            served,
        }
    }

    pub fn window(&mut self, id: SurfaceId) -> Option<&mut Window> {
        self.windows.iter_mut().find(|window| window.id == id)
    }

    pub fn is_saver(&self) -> bool {
        self.request.as_ref().is_some_and(|request| request.placement == Placement::Saver)
    }

    pub fn is_interactive(&self) -> bool {
        self.request.as_ref().is_some_and(|request| request.defaults.interactive)
    }

    /// The user has done something, which may mean nothing to a show, but ends a saver.
    pub fn deliver(&mut self, surface: Option<SurfaceId>, input: Option<Input>) {
        let event = if self.is_saver() { Some(Event::Closed) } else { input.map(Event::Input) };
        self.events.extend(surface.zip(event));
    }

    fn chosen_output(&self, settings: &WindowSettings) -> Result<Option<WlOutput>, Usage> {
        let names = Vec::from_iter(self.outputs.iter().map(|output| output.name.clone()));
        let place = settings.monitor.as_ref().map(|monitor| monitor.place_among(&names));
        Ok(place.transpose()?.map(|place| self.outputs[place].proxy.clone()))
    }

    pub fn open(&mut self, settings: &WindowSettings, defaults: WindowDefaults) -> Result<()> {
        let Globals { layer_shell, window_shell, .. } = &self.globals;
        let placement = match settings.target {
            Target::Own(Placement::Saver) => Placement::Saver,
            // A locker's wallpaper program can be nothing else.
            _ if window_shell.is_none() => Placement::Desktop,
            Target::Own(placement) => placement,
            Target::Root => Placement::Desktop,
        };
        if layer_shell.is_none() && (placement == Placement::Desktop || window_shell.is_none()) {
            bail!(
                "this compositor has no layer shell, which a wallpaper needs; use -fullscreen or \
                 -saver"
            );
        }
        let output = self.chosen_output(settings)?;
        self.request = Some(Request { settings: settings.clone(), defaults, placement });
        if matches!(placement, Placement::Normal | Placement::Fullscreen) {
            (0..=usize::from(settings.pair)).for_each(|_| self.add_window(None, output.as_ref()));
        }
        self.settle()
    }

    fn add_window(&mut self, home: Option<WlOutput>, output: Option<&WlOutput>) {
        let id = self.next_surface.advance();
        let Some(Request { settings, defaults, placement }) = &self.request else { return };
        let shells = (&self.globals.layer_shell, &self.globals.window_shell);
        let window = Window::new(self, id, home.clone(), |surface| match (shells, &home) {
            ((Some(shell), _), Some(home)) if *placement == Placement::Saver => {
                Role::layer(self, shell, surface, id, home, Layer::Overlay)
            }
            ((Some(shell), _), Some(home)) => {
                let size =
                    self.outputs.iter().find(|it| it.proxy == *home).map(Output::logical_size);
                let role = Role::layer(self, shell, surface, id, home, Layer::Background);
                role.within(settings.geometry, size.unwrap_or(defaults.size))
            }
            ((_, shell), _) => {
                let shell = shell.as_ref().expect("`open` has found one shell or the other");
                let size = settings.geometry.size(defaults.size);
                let role = Role::toplevel(self, shell, surface, id, settings, size);
                if *placement != Placement::Normal {
                    role.set_fullscreen(true, output);
                }
                role
            }
        });
        self.windows.push(window);
    }

    /// The outputs that are each to have a surface of their own.
    fn wanted_outputs(&self) -> Vec<WlOutput> {
        let known = self.outputs.iter().filter(|output| output.is_known).map(|it| it.proxy.clone());
        match &self.request {
            Some(Request { placement: Placement::Desktop, settings, .. })
                if settings.monitor.is_some() =>
            {
                Vec::from_iter(self.chosen_output(settings).ok().flatten())
            }
            Some(Request { placement: Placement::Desktop, settings, .. })
                if settings.geometry != WindowGeometry::default() =>
            {
                known.take(1).collect()
            }
            Some(Request { placement: Placement::Desktop | Placement::Saver, .. }) => {
                known.collect()
            }
            _ => Vec::new(),
        }
    }

    /// Acts on all that a batch of events has said.
    pub fn settle(&mut self) -> Result<()> {
        let wanted = self.wanted_outputs();
        let is_gone = |window: &mut Window| {
            window.is_closed || window.home.as_ref().is_some_and(|home| !wanted.contains(home))
        };
        self.events.extend(self.windows.extract_if(.., is_gone).map(|it| (it.id, Event::Removed)));
        let served = std::mem::replace(&mut self.served, wanted.clone());
        for output in wanted.into_iter().filter(|output| !served.contains(output)) {
            self.add_window(Some(output.clone()), Some(&output));
        }
        for window in &mut self.windows {
            let event = window.fit(&self.globals, &self.outputs, &self.queue).map_err(no_memory)?;
            self.events.extend(event.map(|event| (window.id, event)));
        }
        self.dress_pointer().map_err(no_memory)
    }
}

pub fn no_memory(cause: std::io::Error) -> anyhow::Error {
    anyhow!(
        "cannot share a picture with the compositor: {}; try a smaller -geometry",
        reason(&cause)
    )
}
