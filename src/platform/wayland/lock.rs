//! How a saver detects that the screen is locked. No Wayland protocol reports this.

use std::time::{Duration, Instant};

use wayland_client::{EventQueue, delegate_noop};
use wayland_protocols_wlr::input_inhibitor::v1::client::zwlr_input_inhibit_manager_v1::ZwlrInputInhibitManagerV1;
use wayland_protocols_wlr::input_inhibitor::v1::client::zwlr_input_inhibitor_v1::ZwlrInputInhibitorV1;

use super::WaylandState;

/// How long a saver waits for one of its surfaces to get the keyboard focus.
const FOCUS_TIMEOUT: Duration = Duration::from_secs(1);

/// Detects a locker that does not use the session lock protocol. Such a locker is an overlay that
/// holds the compositor's only input inhibitor. Our own overlay could cover the locker and take its
/// keyboard focus.
///
/// The test is to ask for an inhibitor: if one exists already, the compositor ends the connection
/// with an error. The requests to create and destroy ours are sent together, so a locker that is
/// just starting never finds the inhibitor taken.
pub fn has_inhibiting_locker(
    queue: &mut EventQueue<WaylandState>,
    state: &mut WaylandState,
) -> bool {
    let Some(inhibitors) = &state.globals.input_inhibitors else { return false };
    inhibitors.get_inhibitor(&state.queue, ()).destroy();
    let is_refused = queue.roundtrip(state).is_err();
    // The test itself makes the compositor configure our layers again, so ignore that.
    state.was_reconfigured = false;
    is_refused
}

/// Times how long a saver has been without the keyboard focus, which a session lock takes away.
/// Whoever has the focus, the saver must then exit: it can neither keep keys from other windows nor
/// notice that the user is back.
#[derive(Default)]
pub struct KeyboardWait {
    deadline: Option<Instant>,
}

impl KeyboardWait {
    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    pub fn has_timed_out(&mut self, lacks_keyboard: bool) -> bool {
        if !lacks_keyboard {
            self.deadline = None;
            return false;
        }
        let now = Instant::now();
        now >= *self.deadline.get_or_insert(now + FOCUS_TIMEOUT)
    }
}

delegate_noop!(WaylandState: ZwlrInputInhibitManagerV1);
delegate_noop!(WaylandState: ZwlrInputInhibitorV1);
