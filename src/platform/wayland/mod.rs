//! The Wayland platform.

mod buffers;
mod globals;
mod keyboard;
mod pointer;
mod roles;
mod state;
mod window;

use std::fmt::Display;
use std::io::ErrorKind;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use globals::{Globals, Output};
use state::{State, no_memory};
use wayland_client::backend::WaylandError;
use wayland_client::globals::registry_queue_init;
use wayland_client::{Connection, EventQueue};

use super::{Event, ONE_FRAME, Platform, SurfaceId, Waker, WindowDefaults};
use crate::config::resources::ServerResources;
use crate::config::{WindowGeometry, WindowSettings};
use crate::paint::{Frame, Size};

/// A picture that takes several goes to draw is shown unfinished only after this long.
const PATIENCE: Duration = Duration::from_millis(40);

pub struct Wayland {
    queue: EventQueue<State>,
    state: State,
}

fn lost(cause: impl Display) -> anyhow::Error {
    anyhow!(
        "lost the connection to the Wayland compositor ({cause}); run maze again once it is back"
    )
}

/// A socket that has nothing to give or no room is no failure.
fn unless_waiting<T>(result: Result<T, WaylandError>) -> Result<()> {
    match result {
        Err(WaylandError::Io(error)) if error.kind() == ErrorKind::WouldBlock => Ok(()),
        result => result.map(drop).map_err(lost),
    }
}

impl Wayland {
    pub fn connect() -> Result<Self> {
        let connection =
            Connection::connect_to_env().map_err(|_| anyhow!("no Wayland compositor answers"))?;
        let (list, mut queue) = registry_queue_init(&connection).map_err(lost)?;
        let mut state = State::new(queue.handle(), Globals::bind(&list, &queue.handle())?);
        for global in list.contents().clone_list() {
            state.add_global(list.registry(), global.name, &global.interface, global.version);
        }
        queue.roundtrip(&mut state).map_err(lost)?;
        Ok(Self { queue, state })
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
        let size = self.state.outputs.first().map(Output::logical_size);
        Ok(size.filter(|size| size.area() > 0).unwrap_or(WindowGeometry::DEFAULT_SIZE))
    }

    fn open(&mut self, settings: &WindowSettings, defaults: WindowDefaults) -> Result<()> {
        self.state.open(settings, defaults)
    }

    fn can_present(&self, surface: SurfaceId) -> bool {
        self.state.windows.iter().any(|window| window.id == surface && window.can_draw())
    }

    fn present(&mut self, surface: SurfaceId, frame: &Frame) -> Result<()> {
        self.state.window(surface).map_or(Ok(()), |window| window.draw(frame)).map_err(no_memory)
    }

    fn wait(
        &mut self,
        deadline: Option<Instant>,
        waker: &Waker,
    ) -> Result<Vec<(SurfaceId, Event)>> {
        let (now, deadline) =
            (Instant::now(), deadline.into_iter().chain(self.state.keyboard.deadline()).min());
        let timeout = deadline.map(|deadline| deadline.saturating_duration_since(now));
        self.show(|since| timeout != Some(Duration::ZERO) || now > since + PATIENCE);
        unless_waiting(self.queue.flush())?;
        if let Some(reader) = self.queue.prepare_read().filter(|_| self.state.events.is_empty()) {
            // A released buffer and a request for a frame are not worth wake-ups of their own.
            let reads_later = timeout.is_some_and(|timeout| timeout < ONE_FRAME);
            let is_readable =
                waker.wait((!reads_later).then(|| reader.connection_fd()), timeout)?;
            if is_readable || reads_later {
                unless_waiting(reader.read())?;
            }
        }
        self.queue.dispatch_pending(&mut self.state).map_err(lost)?;
        self.state.settle()?;
        let repeated = self.state.keyboard.repeated();
        self.state.events.extend(repeated.map(|(surface, input)| (surface, Event::Input(input))));
        Ok(std::mem::take(&mut self.state.events))
    }

    fn sync(&mut self) -> Result<()> {
        self.show(|_| true);
        self.queue.roundtrip(&mut self.state).map_err(lost)?;
        self.state.settle()
    }

    fn toggle_fullscreen(&mut self, surface: SurfaceId) -> Result<()> {
        self.state.window(surface).inspect(|it| it.role.set_fullscreen(!it.is_fullscreen, None));
        Ok(())
    }
}
