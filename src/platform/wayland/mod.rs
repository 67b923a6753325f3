//! The Wayland platform.

mod buffers;
mod globals;
mod keyboard;
mod lock;
mod peers;
mod places;
mod pointer;
mod roles;
mod state;
mod window;

use std::env;
use std::fmt::Display;
use std::io::ErrorKind;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use buffers::Buffers;
use globals::{Globals, OutputInfo};
use peers::Peers;
use roles::Role;
use state::{Queue, WaylandState};
use wayland_client::backend::WaylandError;
use wayland_client::globals::registry_queue_init;
use wayland_client::{Connection, EventQueue};

use super::claim::Claim;
use super::{CLOSED, Event, Events, ONE_FRAME, Platform, SurfaceId, Waker, WindowDefaults};
use crate::config::{Placement, ServerResources, Target, WindowGeometry, WindowSettings};
use crate::geometry::Size;
use crate::paint::Frame;

/// If a picture takes several passes to draw, it is shown unfinished only after this long.
const UNFINISHED_FRAME_DELAY: Duration = Duration::from_millis(40);

pub struct Wayland {
    queue: EventQueue<WaylandState>,
    state: WaylandState,
    peers: Peers,
    /// True for a saver that finds another saver or a locker already running.
    must_not_start: bool,
}

fn connection_lost(cause: impl Display) -> anyhow::Error {
    let fix = "run maze again once it is back";
    anyhow!("lost the connection to the Wayland compositor ({cause}); {fix}")
}

/// Treats `WouldBlock` as success, and any other error as a lost connection.
fn ignore_would_block<T>(result: Result<T, WaylandError>) -> Result<()> {
    match result {
        Err(WaylandError::Io(error)) if error.kind() == ErrorKind::WouldBlock => Ok(()),
        result => result.map(drop).map_err(connection_lost),
    }
}

/// Connects to the compositor, looking for its socket in the same places as libwayland.
fn find_compositor() -> Option<(Connection, Peers)> {
    if env::var_os("WAYLAND_SOCKET").is_some() {
        // A locker passes this socket to its own wallpaper, which must not displace the desktop's.
        return Some((Connection::connect_to_env().ok()?, Peers::default()));
    }
    let name = env::var_os("WAYLAND_DISPLAY").unwrap_or("wayland-0".into());
    let socket = PathBuf::from(env::var_os("XDG_RUNTIME_DIR").unwrap_or_default()).join(name);
    let stream = UnixStream::connect(Some(&socket).filter(|path| path.is_absolute())?).ok()?;
    Some((Connection::from_socket(stream).ok()?, Peers::beside(&socket)))
}

impl Wayland {
    pub fn connect() -> Result<Self> {
        let (connection, peers) = find_compositor().context("no Wayland compositor answers")?;
        let (list, mut queue) = registry_queue_init(&connection).map_err(connection_lost)?;
        let mut state = WaylandState::new(queue.handle(), Globals::bind(&list, &queue.handle())?);
        for global in list.contents().clone_list() {
            state.add(list.registry(), global.name, &global.interface, global.version);
        }
        queue.roundtrip(&mut state).map_err(connection_lost)?;
        Ok(Self { queue, state, peers, must_not_start: false })
    }

    fn show(&mut self, is_due: impl Fn(Instant) -> bool) {
        let due = self.state.windows.iter_mut().filter(|it| it.drawn_since.is_some_and(&is_due));
        due.for_each(|window| window.show(&self.state.queue));
    }
}

impl Platform for Wayland {
    fn resources(&self) -> Result<ServerResources> {
        Ok(ServerResources::default())
    }

    fn monitor_size(&self) -> Result<Size> {
        let size = self.state.outputs.first().map(OutputInfo::logical_size);
        Ok(size.filter(|size| size.area() > 0).unwrap_or(WindowGeometry::DEFAULT_SIZE))
    }

    fn is_wayland(&self) -> bool {
        true
    }

    fn can_be_wallpaper(&self) -> bool {
        self.state.globals.layer_shell.is_some()
    }

    fn open(&mut self, settings: &WindowSettings, defaults: WindowDefaults) -> Result<()> {
        self.must_not_start = settings.target == Target::Own(Placement::Saver)
            && (!self.peers.become_the_saver()
                || lock::has_inhibiting_locker(&mut self.queue, &mut self.state));
        if self.must_not_start {
            return Ok(());
        }
        self.state.open(settings, defaults)?;
        if settings.target == Target::Own(Placement::Desktop) {
            self.peers.announce(&Claim::of(settings));
        }
        Ok(())
    }

    fn can_present(&self, surface: SurfaceId) -> bool {
        self.state.windows.iter().any(|window| window.id == surface && window.can_draw())
    }

    fn present(&mut self, surface: SurfaceId, frame: &Frame) -> Result<()> {
        if let Some(window) = self.state.window(surface) {
            window.draw(frame);
        }
        Ok(())
    }

    fn wait(&mut self, deadline: Option<Instant>, waker: &Waker) -> Result<Events> {
        if self.must_not_start {
            return Ok(vec![CLOSED]);
        }
        let now = Instant::now();
        let deadlines =
            [deadline, self.state.keyboard.deadline(), self.state.keyboard_wait.deadline()];
        let deadline = deadlines.into_iter().flatten().min();
        let timeout = deadline.map(|deadline| deadline.saturating_duration_since(now));
        self.show(|since| timeout != Some(Duration::ZERO) || now > since + UNFINISHED_FRAME_DELAY);
        ignore_would_block(self.queue.flush())?;
        if let Some(reader) = self.queue.prepare_read()
            && self.state.events.is_empty()
        {
            // Buffer releases and frame callbacks are not worth a wake-up when a frame is due soon.
            let reads_later = timeout.is_some_and(|timeout| timeout < ONE_FRAME);
            let socket = (!reads_later).then(|| reader.connection_fd());
            let [is_readable, has_claim] = waker.wait([socket, self.peers.inbox()], timeout)?;
            if has_claim && let Some(later) = self.peers.next_claim() {
                self.state.make_room_for(later);
            }
            if is_readable || reads_later {
                ignore_would_block(reader.read())?;
            }
        }
        self.queue.dispatch_pending(&mut self.state).map_err(connection_lost)?;
        if self.state.is_saver()
            && self.state.was_reconfigured
            && lock::has_inhibiting_locker(&mut self.queue, &mut self.state)
        {
            return Ok(vec![CLOSED]);
        }
        self.state.apply_changes()?;
        if let Some((surface, input)) = self.state.keyboard.repeated() {
            self.state.events.push((surface, Event::Input(input)));
        }
        Ok(std::mem::take(&mut self.state.events))
    }

    fn sync(&mut self) -> Result<()> {
        self.show(|_| true);
        self.queue.roundtrip(&mut self.state).map_err(connection_lost)?;
        self.state.apply_changes()
    }

    fn toggle_fullscreen(&mut self, surface: SurfaceId) -> Result<()> {
        if let Some(window) = self.state.window(surface) {
            window.role.set_fullscreen(!window.is_fullscreen, None);
        }
        Ok(())
    }
}
