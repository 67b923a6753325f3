//! The figures of `-fps`. They change only along with a frame, so they cause no wake-ups.

use std::time::{Duration, Instant};

use anyhow::Result;
use rustix::time::{ClockId, clock_gettime};

use crate::paint::{Frame, Rect, Rgb};
use crate::show::{Footer, Stage};
use crate::x11::{CoreFont, Surface};

const PERIOD: Duration = Duration::from_secs(1);

pub struct Meter {
    footer: Footer,
    pub font: Option<CoreFont>,
    since: Instant,
    cpu_then: Duration,
    frames: u32,
    text: String,
    /// The floor and text colours in which it is on screen, if it is.
    shown: Option<(Rgb, Rgb)>,
}

fn cpu_time() -> Duration {
    clock_gettime(ClockId::ProcessCPUTime).try_into().unwrap_or_default()
}

fn text(frames_per_second: f32, load: f32) -> String {
    format!("{frames_per_second:.1} FPS   {:.1}% CPU", 100.0 * load)
}

impl Meter {
    /// Takes its strip out of the stage.
    pub fn new(stage: &mut Stage, font: Option<CoreFont>) -> Self {
        let footer = Footer::cut_from(stage, font.map(|font| font.height));
        Self {
            footer,
            font,
            since: Instant::now(),
            cpu_then: cpu_time(),
            frames: 0,
            text: text(0.0, 0.0),
            shown: None,
        }
    }

    pub fn expose(&mut self, area: Rect) {
        self.shown = self.shown.filter(|_| area.clip(self.footer.strip).is_none());
    }

    pub fn count_frame(&mut self) {
        self.frames += 1;
        let elapsed = self.since.elapsed();
        if elapsed >= PERIOD {
            let cpu = cpu_time();
            self.text = text(
                self.frames as f32 / elapsed.as_secs_f32(),
                (cpu - self.cpu_then).div_duration_f32(elapsed),
            );
            (self.since, self.cpu_then, self.frames, self.shown) =
                (self.since + elapsed, cpu, 0, None);
        }
    }

    pub fn draw(
        &mut self,
        surface: &mut Surface,
        view: Rect,
        (floor, color): (Rgb, Rgb),
    ) -> Result<()> {
        if self.shown.replace((floor, color)) == Some((floor, color)) {
            return Ok(());
        }
        let mut frame = Frame::default();
        self.footer.draw(
            if self.font.is_none() { &self.text } else { "" },
            color,
            floor,
            &mut frame,
        );
        surface.draw(&frame, view)?;
        let Some(font) = self.font else { return Ok(()) };
        let (x, y) = self.footer.text_corner(font.height);
        surface.write(&self.text, font, (view.left + x, view.top + y), color, floor)
    }
}
