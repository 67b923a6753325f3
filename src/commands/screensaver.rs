//! `maze` with no subcommand: the show, live, on every window and monitor that it is given.

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;

use crate::app::{
    Application, Ending, StatsPrinter, check_layout, warn_of_bad_layout, with_display,
};
use crate::cli::Invocation;
use crate::config::{Settings, Task, WindowGeometry};
use crate::paint::Viewport;
use crate::platform::Waker;
use crate::show::{Lockstep, Screensaver, Stats};

pub fn run(invocation: Invocation) -> Result<ExitCode> {
    // The waker is created first, because SIGUSR1 would end the program until it exists.
    let waker = Waker::new()?;
    let mut printer = None;
    let mut ending = Ending::Quit;
    let status = with_display(invocation, Task::Show, &waker, |session| {
        let Settings { stats, seed, .. } = *session.settings;
        if stats && printer.is_none() {
            printer = Some(StatsPrinter::start(&waker)?);
        }
        let printer = if stats { printer.as_mut() } else { None };
        let application =
            &mut Screensavers { printer, next_seed: seed, lockstep: Lockstep::default() };
        ending = session.run(application, WindowGeometry::DEFAULT_SIZE, false)?;
        Ok(())
    })?;
    printer.map_or(Ok(()), |printer| printer.finish(ending))?;
    Ok(status)
}

struct Screensavers<'a> {
    printer: Option<&'a mut StatsPrinter>,
    /// Each surface has a seed of its own, counting up from the user's.
    next_seed: u64,
    lockstep: Lockstep,
}

impl Application for Screensavers<'_> {
    type Show = Screensaver;

    fn start(&mut self, settings: &Settings, viewport: Viewport) -> Result<Screensaver> {
        check_layout(settings, &viewport)?;
        let seed = self.next_seed;
        self.next_seed = seed.wrapping_add(1);
        let show = Screensaver::new(Arc::clone(&settings.show), seed, viewport);
        Ok(show.in_step_with(&self.lockstep))
    }

    fn renew(&mut self, settings: &Settings, show: &mut Screensaver) {
        warn_of_bad_layout(settings, &show.viewport());
        *show = show.with_settings(Arc::clone(&settings.show)).in_step_with(&self.lockstep);
    }

    fn wants_stats(&self) -> bool {
        self.printer.is_some()
    }

    fn report(&mut self, stats: Stats) {
        if let Some(printer) = &mut self.printer {
            printer.print(stats.line());
        }
    }

    fn check(&self) -> Result<()> {
        self.printer.as_ref().map_or(Ok(()), |printer| printer.check())
    }
}
