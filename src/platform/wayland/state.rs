//! The state that the compositor's events update, and the logic that decides which surfaces exist.

use anyhow::{Result, anyhow, bail};
use wayland_client::QueueHandle;
use wayland_client::protocol::wl_output::WlOutput;
use wayland_protocols_wlr::layer_shell::v1::client::zwlr_layer_shell_v1::Layer;

use super::keyboard::Keyboard;
use super::lock::KeyboardWait;
use super::pointer::{Pointer, Seat};
use super::window::Window;
use super::{Globals, OutputInfo, Role, places};
use crate::config::{self, Placement, Target, WindowSettings};
use crate::platform::claim::Claim;
use crate::platform::{CLOSED, Event, Events, SurfaceId, WindowDefaults};
use crate::report::reason;
use crate::show::Input;

pub type Queue = QueueHandle<WaylandState>;

/// The windows that the program asked for in [`WaylandState::open`].
struct OpenRequest {
    settings: WindowSettings,
    defaults: WindowDefaults,
    placement: Placement,
    /// The outputs that a wallpaper or saver asks for. `None` for a normal or full-screen window.
    claim: Option<Claim>,
}

pub struct WaylandState {
    pub queue: Queue,
    pub globals: Globals,
    pub outputs: Vec<OutputInfo>,
    pub seats: Vec<Seat>,
    pub keyboard: Keyboard,
    pub pointer: Pointer,
    pub windows: Vec<Window>,
    pub next_surface: SurfaceId,
    pub events: Events,
    pub keyboard_wait: KeyboardWait,
    /// Whether the compositor has configured our layers again, as it does when a locker adds a
    /// layer.
    pub was_reconfigured: bool,
    request: Option<OpenRequest>,
    /// What later wallpapers have claimed.
    taken: Vec<Claim>,
    /// The outputs that have been given a surface, which the compositor may since have closed.
    served: Vec<WlOutput>,
}

impl WaylandState {
    pub fn new(queue: Queue, globals: Globals) -> Self {
        Self {
            queue,
            globals,
            outputs: Vec::new(),
            seats: Vec::new(),
            keyboard: Keyboard::default(),
            pointer: Pointer::default(),
            windows: Vec::new(),
            next_surface: SurfaceId(0),
            events: Vec::new(),
            keyboard_wait: KeyboardWait::default(),
            was_reconfigured: false,
            request: None,
            taken: Vec::new(),
            served: Vec::new(),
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

    /// Reports an action of the user. `input` is `None` if the action means nothing to a show. Any
    /// action ends a saver.
    pub fn deliver(&mut self, surface: Option<SurfaceId>, input: Option<Input>) {
        let event = if self.is_saver() { Some(Event::Closed) } else { input.map(Event::Input) };
        self.events.extend(surface.zip(event));
    }

    fn chosen_output(&self, settings: &WindowSettings) -> Result<Option<WlOutput>> {
        let Some(monitor) = &settings.monitor else { return Ok(None) };
        let names = places::names(&self.outputs);
        let place = monitor.index_in(&names).ok_or_else(|| monitor.not_found_error(&names))?;
        Ok(Some(self.outputs[place].proxy.clone()))
    }

    pub fn open(&mut self, settings: &WindowSettings, defaults: WindowDefaults) -> Result<()> {
        let Globals { layer_shell, window_shell, .. } = &self.globals;
        let placement = match settings.target {
            Target::Own(Placement::Saver) => Placement::Saver,
            // Only a locker offers no window shell, and a program that it runs must be a wallpaper.
            _ if window_shell.is_none() => Placement::Desktop,
            Target::Own(placement) => placement,
            Target::Root => Placement::Desktop,
        };
        if layer_shell.is_none() && (placement == Placement::Desktop || window_shell.is_none()) {
            bail!(
                "this compositor has no layer shell, which a wallpaper needs; let maze use Xwayland \
                 by setting DISPLAY, or use -fullscreen"
            );
        }
        let claim = match placement {
            Placement::Desktop => Some(Claim::of(settings)),
            Placement::Saver => Some(Claim::default()),
            Placement::Normal | Placement::Fullscreen => None,
        };
        self.request = Some(OpenRequest {
            settings: settings.clone(),
            defaults,
            placement,
            claim: claim.clone(),
        });
        if let Some(claim) = claim {
            claim.check_monitor(&places::names(&self.outputs))?;
        } else {
            let output = self.chosen_output(settings)?;
            (0..=usize::from(settings.pair)).for_each(|_| self.add_window(None, output.as_ref()));
        }
        self.apply_changes()
    }

    fn add_window(&mut self, assigned_output: Option<WlOutput>, output: Option<&WlOutput>) {
        let id = self.next_surface.advance();
        let Some(OpenRequest { settings, defaults, placement, .. }) = &self.request else {
            return;
        };
        let shells = (&self.globals.layer_shell, &self.globals.window_shell);
        let window = Window::new(self, id, assigned_output.clone(), |surface| {
            match (shells, &assigned_output) {
                ((Some(shell), _), Some(assigned_output)) if *placement == Placement::Saver => {
                    Role::layer(self, shell, surface, id, assigned_output, Layer::Overlay)
                }
                ((Some(shell), _), Some(assigned_output)) => {
                    let size = self
                        .outputs
                        .iter()
                        .find(|it| it.proxy == *assigned_output)
                        .map(OutputInfo::logical_size);
                    let layer = match settings.layer {
                        // A locker, which has no window shell, offers only the background layer.
                        config::WallpaperLayer::Bottom if shells.1.is_some() => Layer::Bottom,
                        _ => Layer::Background,
                    };
                    let role = Role::layer(self, shell, surface, id, assigned_output, layer);
                    if settings.spans {
                        // The compositor does not say on which side a bar has reserved space, so
                        // the monitors' parts of the maze could not be lined up.
                        role.ignore_panels();
                    }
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
            }
        });
        self.windows.push(window);
    }

    fn claim(&self) -> Option<&Claim> {
        self.request.as_ref()?.claim.as_ref()
    }

    /// The outputs that should each have a surface.
    fn wanted_outputs(&self) -> Vec<WlOutput> {
        let left = |claim| places::remaining_outputs(claim, &self.taken, &self.outputs);
        self.claim().map(left).unwrap_or_default()
    }

    /// Gives up the area that a later wallpaper claims, and ends the program if no area is left.
    pub fn make_room_for(&mut self, later: Claim) {
        let is_included = self.claim().is_some_and(|claim| later.includes(claim));
        let had_room = !self.wanted_outputs().is_empty();
        self.taken.push(later);
        if is_included || had_room && self.wanted_outputs().is_empty() {
            self.events.push(CLOSED);
        }
    }

    /// Whether a saver is on screen but has no keyboard focus, which suggests that a locker has it.
    fn lacks_keyboard(&self) -> bool {
        let is_ours = |focus| self.windows.iter().any(|window| window.id == focus);
        let is_shown = self.is_saver() && self.windows.iter().any(Window::is_mapped);
        is_shown && self.has_keyboard() && !self.keyboard.focus.is_some_and(is_ours)
    }

    /// Creates, removes and resizes surfaces to match the state after a batch of events.
    pub fn apply_changes(&mut self) -> Result<()> {
        let wanted = self.wanted_outputs();
        let has_lost_output = |it: &Window| {
            it.assigned_output
                .as_ref()
                .is_some_and(|assigned_output| !wanted.contains(assigned_output))
        };
        let is_gone = |window: &mut Window| window.is_closed || has_lost_output(window);
        self.events.extend(self.windows.extract_if(.., is_gone).map(|it| (it.id, Event::Removed)));
        let served = std::mem::replace(&mut self.served, wanted.clone());
        for output in wanted.into_iter().filter(|output| !served.contains(output)) {
            self.add_window(Some(output.clone()), Some(&output));
        }
        // With `-span`, all outputs share the highest scale. The compositor scales the picture down
        // for the outputs that have a lower scale.
        let spans = self.request.as_ref().is_some_and(|request| request.settings.spans);
        let scales = self.windows.iter().map(|window| window.best_scale(&self.outputs));
        let shared_scale = if spans { scales.max() } else { None };
        for window in &mut self.windows {
            let scale = shared_scale.unwrap_or_else(|| window.best_scale(&self.outputs));
            let assigned_output = self
                .outputs
                .iter()
                .find(|it| spans && window.assigned_output.as_ref() == Some(&it.proxy));
            let corner = assigned_output.map_or([0, 0], |output| output.corner);
            let event = window.fit(&self.globals, scale, corner, &self.queue).map_err(no_memory)?;
            if let Some(event) = event {
                self.events.push((window.id, event));
            }
        }
        if self.keyboard_wait.has_timed_out(self.lacks_keyboard()) {
            self.events.push(CLOSED);
        }
        self.update_cursor().map_err(no_memory)
    }
}

fn no_memory(cause: std::io::Error) -> anyhow::Error {
    let cause = reason(&cause);
    anyhow!("cannot share a picture with the compositor: {cause}; try a smaller -geometry")
}

/// Defines the event handler for a type of Wayland object. The handler gets the state, the object,
/// the event and the data that the object was created with.
macro_rules! on_event {
    ($object:ty, $data:ty, $handler:expr) => {
        impl wayland_client::Dispatch<$object, $data> for WaylandState {
            fn event(
                state: &mut Self,
                object: &$object,
                event: <$object as wayland_client::Proxy>::Event,
                data: &$data,
                _: &wayland_client::Connection,
                _: &wayland_client::QueueHandle<Self>,
            ) {
                type Message = <$object as wayland_client::Proxy>::Event;
                let handler: fn(&mut Self, &$object, Message, &$data) = $handler;
                handler(state, object, event, data);
            }
        }
    };
}
pub(super) use on_event;
