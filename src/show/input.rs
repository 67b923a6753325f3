//! What a user can do to a show, whichever platform it runs on.

use crate::geometry::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// In lower case.
    Letter(char),
    QuestionMark,
    Space,
    Return,
    Escape,
    ControlC,
    F11,
    Arrow(Direction),
}

/// After the user's pointer map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

/// A drag is a move with the left button down, and a reset is a host's signal to start afresh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Pressed { button: Button, x: i32, y: i32 },
    Dragged { x: i32, y: i32 },
    Reset,
    Pause(bool),
}

/// What a show cannot do for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowRequest {
    ToggleFullscreen,
    Quit,
}

impl Input {
    /// The keys that mean the same in every show.
    pub(super) fn window_request(self) -> Option<WindowRequest> {
        match self {
            Self::Key(Key::Letter('q') | Key::Escape | Key::ControlC) => Some(WindowRequest::Quit),
            Self::Key(Key::Letter('f') | Key::F11) => Some(WindowRequest::ToggleFullscreen),
            _ => None,
        }
    }
}
