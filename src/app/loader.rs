//! Reads a live show's settings on another thread, and watches the files that they came from.
//!
//! Any of the files may be on a dead network mount, so the event loop never touches them.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::settings::{provisional, settle_and_warn, surroundings};
use crate::cli::{Invocation, Keys};
use crate::config::{Resources, ServerResources, Settings, ShowSettings, Surroundings, Task};
use crate::formats::{Cancellation, Stamp, WorkQueue};
use crate::platform::{Platform, Signal, Waker, Watcher};
use crate::report::warn;

/// A new load waits this long for a cancelled one to end.
static LOADING: WorkQueue = WorkQueue::new(Duration::from_millis(250));

/// The least time between the starts of two loads. Each load leaves a thread that closes an inotify instance,
/// which is slow. Without this limit, a script that sends many signals would pile those threads up.
const LEAST_INTERVAL: Duration = Duration::from_millis(100);

/// What the reading thread sends, in this order.
enum LoadMessage {
    /// The files that have been stamped so far. They are watched at once, so that the user can
    /// still correct a setting that names a file which blocks.
    Stamps(Vec<Stamp>),
    Provisional(Box<Settings>),
    Done(Result<(Box<Settings>, Keys)>),
}

pub struct SettingsLoader {
    invocation: Arc<Invocation>,
    task: Task,
    /// Whether a load has been asked for, and has not started yet.
    is_wanted: bool,
    /// The earliest time at which the next load may start.
    next_start: Instant,
    /// The load that is under way.
    pending: Option<(Receiver<LoadMessage>, Cancellation)>,
    /// What the last successful load found.
    latest: Option<(Arc<ShowSettings>, Keys)>,
    /// What the first load has found without reading the files that the settings name.
    pub provisional: Option<Settings>,
    watcher: Option<Watcher>,
}

impl SettingsLoader {
    /// The first load starts at the first call of [`Self::start_if_due`].
    pub fn new(invocation: Arc<Invocation>, task: Task) -> Self {
        Self {
            invocation,
            task,
            is_wanted: true,
            next_start: Instant::now(),
            pending: None,
            latest: None,
            provisional: None,
            watcher: None,
        }
    }

    /// When [`Self::start_if_due`] has to be called next, if a load is waiting to start.
    pub fn deadline(&self) -> Option<Instant> {
        self.is_wanted.then_some(self.next_start)
    }

    /// Starts a load if one has been asked for and may start. It cancels any load that is under way.
    pub fn start_if_due(&mut self, platform: &dyn Platform, waker: &Waker) -> Result<()> {
        self.is_wanted |= waker.take(Signal::Reload);
        if self.deadline().is_none_or(|deadline| Instant::now() < deadline) {
            return Ok(());
        }
        self.is_wanted = false;
        self.next_start = Instant::now() + LEAST_INTERVAL;
        let (sender, receiver) = channel();
        let load = Load {
            invocation: Arc::clone(&self.invocation),
            task: self.task,
            on_server: platform.resources()?,
            earlier: self.latest.clone(),
            cancellation: Cancellation::default(),
        };
        if let Some((_, older)) = self.pending.replace((receiver, load.cancellation.clone())) {
            older.cancel();
        }
        let wake = waker.alarm();
        waker.spawn(move || {
            let Ok(_turn) = LOADING.await_turn(&load.cancellation) else { return };
            // Nobody receives the reports of a cancelled load.
            let report = |report| sender.send(report).map_or((), |()| wake());
            let mut stamps = Vec::new();
            let result = load.run(&mut stamps, &report);
            report(LoadMessage::Stamps(stamps));
            report(LoadMessage::Done(result));
        })
    }

    /// The result of the load, if it has just ended.
    pub fn poll(&mut self, waker: &Waker) -> Option<Result<Settings>> {
        loop {
            match self.pending.as_ref()?.0.try_recv().ok()? {
                LoadMessage::Stamps(stamps) => {
                    self.watcher = Watcher::start(stamps, waker).map_err(warn).ok();
                }
                LoadMessage::Provisional(settings) => self.provisional = Some(*settings),
                LoadMessage::Done(result) => {
                    (self.pending, self.provisional) = (None, None);
                    return Some(result.map(|(settings, keys)| {
                        self.latest = Some((Arc::clone(&settings.show), keys));
                        *settings
                    }));
                }
            }
        }
    }

    /// The settings from the command line alone. They are used if even the settings file blocks.
    pub fn settings_from_flags(&self) -> Result<Settings> {
        let (resources, cancellation) = Default::default();
        let layers = self.invocation.layers_on(&resources, Keys::default());
        provisional(&layers, &surroundings(&self.invocation, self.task, &resources, &cancellation))
    }
}

/// One reading of all the settings.
struct Load {
    invocation: Arc<Invocation>,
    task: Task,
    on_server: ServerResources,
    earlier: Option<(Arc<ShowSettings>, Keys)>,
    cancellation: Cancellation,
}

impl Load {
    fn run(
        &self,
        stamps: &mut Vec<Stamp>,
        report: &dyn Fn(LoadMessage),
    ) -> Result<(Box<Settings>, Keys)> {
        let Self { invocation, task, cancellation, .. } = self;
        let (running, earlier_keys) =
            self.earlier.as_ref().map(|(show, keys)| (&**show, keys)).unzip();
        let desktop = Resources::of_desktop(&self.on_server, stamps);
        stamps.extend(invocation.settings_file().map(|path| Stamp::of(&path)));
        report(LoadMessage::Stamps(stamps.clone()));
        let layers = invocation.layers_on(&desktop, invocation.keys(earlier_keys)?);
        let resources = desktop.with_lines(&invocation.request().xrm);
        let surroundings =
            Surroundings { running, ..surroundings(invocation, *task, &resources, cancellation) };
        if running.is_none() {
            report(LoadMessage::Provisional(Box::new(provisional(&layers, &surroundings)?)));
        }
        let settings = settle_and_warn(&layers, &surroundings, stamps)?;
        Ok((Box::new(settings), layers.file))
    }
}
