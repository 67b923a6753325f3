//! The frame rate and CPU load that `-fps` shows. They are updated only when a frame is drawn, so
//! they cause no wake-ups.

use std::time::{Duration, Instant};

use anyhow::Result;
use rustix::time::{ClockId, clock_gettime};

use crate::geometry::Rect;
use crate::paint::{Frame, Rgb, Viewport};
use crate::platform::{Platform, SurfaceId};
use crate::show::Footer;

const PERIOD: Duration = Duration::from_secs(1);

pub struct Meter {
    footer: Footer,
    /// The height of the server's font in pixels, or `None` if the built-in font is used.
    font_height: Option<i32>,
    since: Instant,
    cpu_then: Duration,
    frames: u32,
    text: String,
    /// The text and floor colours that the meter has on screen. `None` if it must be drawn again.
    shown: Option<[Rgb; 2]>,
}

fn cpu_time() -> Duration {
    clock_gettime(ClockId::ProcessCPUTime).try_into().unwrap_or_default()
}

fn text(frames_per_second: f32, load: f32) -> String {
    format!("{frames_per_second:.1} FPS   {:.1}% CPU", 100.0 * load)
}

impl Meter {
    pub fn new(font_height: Option<i32>) -> Self {
        let footer = Footer::default();
        let since = Instant::now();
        let text = text(0.0, 0.0);
        Self { footer, font_height, since, cpu_then: cpu_time(), frames: 0, text, shown: None }
    }

    /// Reserves a strip of the viewport for the meter, and returns the rest for the show.
    pub fn take_strip(&mut self, mut viewport: Viewport) -> Viewport {
        self.footer = Footer::cut_from(&mut viewport, self.font_height);
        self.shown = None;
        viewport
    }

    pub fn expose(&mut self, area: Rect) {
        if area.clip(self.footer.strip).is_some() {
            self.shown = None;
        }
    }

    pub fn count_frame(&mut self) {
        self.frames += 1;
        let elapsed = self.since.elapsed();
        if elapsed >= PERIOD {
            let cpu = cpu_time();
            let rate = self.frames as f32 / elapsed.as_secs_f32();
            self.text = text(rate, (cpu - self.cpu_then).div_duration_f32(elapsed));
            self.since += elapsed;
            self.cpu_then = cpu;
            self.frames = 0;
            self.shown = None;
        }
    }

    pub fn draw(
        &mut self,
        platform: &mut dyn Platform,
        surface: SurfaceId,
        colors @ [color, floor]: [Rgb; 2],
    ) -> Result<()> {
        if self.shown.replace(colors) == Some(colors) {
            return Ok(());
        }
        let mut frame = Frame::default();
        let in_dots = if self.font_height.is_none() { &self.text } else { "" };
        self.footer.draw(in_dots, color, floor, &mut frame);
        platform.present(surface, &frame)?;
        let Some(height) = self.font_height else { return Ok(()) };
        platform.write_text(surface, &self.text, self.footer.text_corner(height), colors)
    }
}
