//! What a user can do to a show, whichever platform it runs on.

use crate::geometry::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A letter, always in lower case.
    Letter(char),
    QuestionMark,
    Space,
    Return,
    Escape,
    ControlC,
    F11,
    Arrow(Direction),
}

/// A mouse button, after the user's button mapping has been applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

/// An event that a show responds to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Pressed {
        button: Button,
        x: i32,
        y: i32,
    },
    /// The pointer has moved with the left button down.
    Dragged {
        x: i32,
        y: i32,
    },
    /// A signal or a command has asked for a new maze.
    Reset,
    /// A command has asked for the previous maze or photograph.
    Previous,
    Pause(bool),
    /// Whether the show is to stop at its next solved maze.
    Rest(bool),
}

/// An action that a show cannot take itself, and asks its window to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowRequest {
    ToggleFullscreen,
    Quit,
}

impl Input {
    /// Handles the keys that mean the same in every show.
    pub(super) fn window_request(self) -> Option<WindowRequest> {
        match self {
            Self::Key(Key::Letter('q') | Key::Escape | Key::ControlC) => Some(WindowRequest::Quit),
            Self::Key(Key::Letter('f') | Key::F11) => Some(WindowRequest::ToggleFullscreen),
            _ => None,
        }
    }
}
