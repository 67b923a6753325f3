//! `maze` with no subcommand: the show, live, on every window and monitor that it is given.

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;

use super::setup::Setup;
use super::stats_printer::StatsPrinter;
use crate::app::{Application, Ending};
use crate::cli::Invocation;
use crate::config::WindowGeometry;
use crate::paint::Viewport;
use crate::platform::Waker;
use crate::report::status;
use crate::show::{Screensaver, Stats};

pub fn run(invocation: &Invocation) -> Result<ExitCode> {
    // First of all, since until then SIGUSR1 would be fatal.
    let waker = Waker::new()?;
    let (mut faultless, mut printer, mut ending) = (true, None, Ending::Quit);
    Setup::with_display(invocation, &waker, |setup, platform| {
        faultless = setup.faultless;
        platform.open(&setup.window, setup.window_defaults(WindowGeometry::DEFAULT_SIZE, false))?;
        printer = setup.stats.then(|| StatsPrinter::start(&waker)).transpose()?;
        let mut application =
            Screensavers { setup: &setup, printer: printer.as_mut(), next_seed: setup.seed };
        ending = setup.event_loop(platform, &waker, &mut application).run()?;
        Ok(())
    })?;
    printer.map_or(Ok(()), |printer| printer.finish(ending))?;
    Ok(status(faultless))
}

struct Screensavers<'a> {
    setup: &'a Setup,
    printer: Option<&'a mut StatsPrinter>,
    /// Each surface has a seed of its own, counting up from the user's.
    next_seed: u64,
}

impl Application for Screensavers<'_> {
    type Show = Screensaver;

    fn start(&mut self, viewport: Viewport) -> Result<Screensaver> {
        self.setup.check_layout(&viewport)?;
        let seed = self.next_seed;
        self.next_seed = seed.wrapping_add(1);
        Ok(Screensaver::new(Arc::clone(&self.setup.show), seed, viewport))
    }

    fn wants_stats(&self) -> bool {
        self.printer.is_some()
    }

    fn report(&mut self, stats: Stats) {
        self.printer.iter_mut().for_each(|printer| printer.print(stats.line()));
    }

    fn check(&self) -> Result<()> {
        self.printer.as_ref().map_or(Ok(()), |printer| printer.check())
    }
}
