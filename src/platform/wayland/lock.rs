//! How a saver knows that the screen is locked. No protocol says so.

use std::time::{Duration, Instant};

use wayland_client::{EventQueue, delegate_noop};
use wayland_protocols_wlr::input_inhibitor::v1::client::zwlr_input_inhibit_manager_v1::ZwlrInputInhibitManagerV1;
use wayland_protocols_wlr::input_inhibitor::v1::client::zwlr_input_inhibitor_v1::ZwlrInputInhibitorV1;

use super::State;

/// How long the keyboard may be on its way to one of our surfaces.
const PATIENCE: Duration = Duration::from_secs(1);

/// Before the session lock, a locker was an overlay that held the one input inhibitor, and that
/// ours could cover and take the keyboard from. To ask for a second inhibitor is an error that ends
/// the connection. Both requests go out together, so no locker can find it taken.
pub fn has_old_locker(queue: &mut EventQueue<State>, state: &mut State) -> bool {
    let Some(inhibitors) = &state.globals.input_inhibitors else { return false };
    inhibitors.get_inhibitor(&state.queue, ()).destroy();
    let is_refused = queue.roundtrip(state).is_err();
    // Asking has had our layers configured again too.
    state.was_reconfigured = false;
    is_refused
}

/// A session lock takes the keyboard. A saver that lacks it can neither keep a key from other windows
/// nor see the user return, whoever has it.
#[derive(Default)]
pub struct KeyboardWait {
    deadline: Option<Instant>,
}

impl KeyboardWait {
    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    pub fn is_in_vain(&mut self, lacks_keyboard: bool) -> bool {
        if !lacks_keyboard {
            self.deadline = None;
            return false;
        }
        let now = Instant::now();
        now >= *self.deadline.get_or_insert(now + PATIENCE)
    }
}

delegate_noop!(State: ZwlrInputInhibitManagerV1);
delegate_noop!(State: ZwlrInputInhibitorV1);
