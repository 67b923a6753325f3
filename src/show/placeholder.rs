//! An empty floor that fills a window, and answers input, until the real show's files have been read.

use std::time::Duration;

use super::{Button, Input, Next, Show, Timekeeping, WindowRequest};
use crate::geometry::Rect;
use crate::paint::{Frame, Palette, Rgb, Viewport};

pub struct Placeholder {
    floor: Rgb,
    unpainted: Option<Rect>,
}

impl Placeholder {
    pub fn new(floor: Rgb, viewport: Viewport) -> Self {
        Self { floor, unpainted: Some(viewport.size.rect()) }
    }
}

impl Show for Placeholder {
    type Prepared = ();

    fn timekeeping(&self) -> Timekeeping {
        Timekeeping::WhileSeen
    }

    fn advance(&mut self, _: Duration, frame: &mut Frame) -> Next<()> {
        frame.fill(self.floor, self.unpainted.take());
        Next::Idle
    }

    fn deliver(&mut self, (): ()) {}

    fn handle(&mut self, input: Input, _: Duration) -> Option<WindowRequest> {
        match input {
            Input::Pressed { button: Button::Right, .. } => Some(WindowRequest::Quit),
            _ => input.window_request(),
        }
    }

    fn expose(&mut self, area: Rect) {
        self.unpainted = Some(self.unpainted.map_or(area, |old| old.span(area)));
    }

    fn resize(&mut self, viewport: Viewport) {
        self.unpainted = Some(viewport.size.rect());
    }

    fn palette(&self) -> Option<&Palette> {
        None
    }
}
