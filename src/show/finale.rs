//! The celebration of a solved maze, in the screensaver and in the game.
//!
//! The exit flares, while another thread paints the picture that follows the finale. Light
//! then spreads from the exit along the passages, and leaves that picture behind it.

use std::time::Duration;

use super::pane::other_picture;
use super::{Job, Pane};
use crate::paint::{Finale, FrontLight, Growth, Mixer, Moments, Painter, Palette, Schedule, Sweep};
use crate::scene::{Activity, Scene};

/// The share of the finale in which the exit flares.
const FLARE_SHARE: f32 = 0.18;

/// How far the light's colour is from the exit's toward the head's.
const PALING: f32 = 0.2;

/// The picture that follows the finale, with the painters that can go on from it.
pub struct FinishedPicture {
    picture: Mixer,
    painters: Vec<Box<dyn Painter>>,
    moments: Moments,
}

#[derive(Clone, Copy)]
pub struct FinaleTime {
    /// From 0 to 1.
    pub progress: f32,
    pub length: Duration,
    pub frame: Duration,
}

impl FinaleTime {
    /// How much of the exit's flare has passed, from 0 to 1.
    pub fn flare_progress(self) -> f32 {
        (self.progress / FLARE_SHARE).min(1.0)
    }
}

#[derive(Default)]
pub enum FinaleStage {
    #[default]
    NotBegun,
    Preparing,
    Ready(Box<FinishedPicture>),
    /// The light began to spread at this progress.
    Spreading(f32),
    /// There is no mixer, so the exit only flares.
    FlareOnly,
    Over,
}

impl FinaleStage {
    pub fn deliver(&mut self, finished: Box<FinishedPicture>) {
        if matches!(self, Self::Preparing) {
            *self = Self::Ready(finished);
        }
    }

    pub fn is_spreading(&self) -> bool {
        matches!(self, Self::Spreading(_))
    }

    /// Whether the finale holds the memory of a second picture, or soon will.
    pub fn has_pictures(&self) -> bool {
        matches!(self, Self::Preparing | Self::Ready(_) | Self::Spreading(_))
    }

    /// Moves the finale on. Returns a job whose result must be passed to [`Self::deliver`]. If the
    /// result is late, the light spreads faster, so the finale still ends on time.
    pub fn advance(
        &mut self,
        time: FinaleTime,
        panes: &mut [&mut Pane],
        mut mixer: Option<&mut Mixer>,
        palette: &Palette,
    ) -> Option<Job<Box<FinishedPicture>>> {
        let progress = time.progress;
        let mut job = None;
        *self = match (std::mem::take(self), &mut mixer) {
            (Self::Spreading(start), Some(mixer)) => {
                mixer.move_to((progress - start) / (1.0 - start));
                if progress < 1.0 { Self::Spreading(start) } else { Self::Over }
            }
            _ if progress >= 1.0 => Self::Over,
            (Self::NotBegun, Some(mixer)) => {
                job = Some(prepare(time, panes, mixer, palette));
                Self::Preparing
            }
            (Self::NotBegun, _) => Self::FlareOnly,
            (Self::Ready(finished), Some(mixer)) if progress >= FLARE_SHARE => {
                mixer.turn_into(finished.picture, finished.moments);
                for (pane, painter) in panes.iter_mut().zip(finished.painters) {
                    pane.hand_over(painter, Activity::AfterFinale);
                }
                Self::Spreading(progress)
            }
            (stage, _) => stage,
        };
        let activity = match self {
            Self::Spreading(_) | Self::Over => Activity::AfterFinale,
            Self::FlareOnly => Activity::Finale(progress),
            _ => Activity::Finale(time.flare_progress()),
        };
        let spread = match *self {
            Self::Spreading(start) => Some((progress - start) / (1.0 - start)),
            _ => None,
        };
        for pane in panes {
            pane.change(|scene| (scene.activity, scene.finale_spread) = (activity.clone(), spread));
        }
        job
    }
}

fn prepare(
    FinaleTime { length, frame, .. }: FinaleTime,
    panes: &[&mut Pane],
    mixer: &Mixer,
    palette: &Palette,
) -> Job<Box<FinishedPicture>> {
    let exit = palette.path_color(1.0);
    let color = if palette.is_light() {
        exit
    } else {
        exit.mix(palette.head.unwrap_or(palette.wall), PALING)
    };
    let light = Some(FrontLight::new(color, 1.0, palette));
    let finale = panes[0].painter().style().finale;
    let (growth, light) = match finale {
        Finale::Merging(_) => (Growth::Passages, None),
        Finale::Rippling(_) => (Growth::None, None),
        Finale::Spreading(_) | Finale::None => (Growth::None, light),
    };
    let sweep = Sweep { length: length.mul_f32(1.0 - FLARE_SHARE), frame, growth, light };
    let area = mixer.area();
    // The light starts where the walker stands. Two walkers have met somewhere inside the maze.
    let Scene { maze, trail, .. } = panes[0].scene();
    let origin = trail.heads.first().copied().unwrap_or(maze.exit.cell);
    let mazes = Vec::from_iter(panes.iter().map(|pane| pane.placed_maze()));
    let paint = other_picture(panes.iter().map(|pane| &**pane), area, palette.floor, |scene| {
        Scene { activity: Activity::AfterFinale, step_in_progress: None, ..scene.clone() }
    });
    Box::new(move || {
        let maze = &mazes[0].maze;
        let moments = match finale {
            Finale::Rippling(_) => Moments::ring(area, mazes[0].pixel_of(maze.exit.cell), sweep),
            Finale::Merging(_) => {
                Moments::new(area, &mazes, &Schedule::ring_from(maze.exit.cell, maze), sweep)
            }
            _ => Moments::new(area, &mazes, &Schedule::spreading_from(origin, maze), sweep),
        };
        let (picture, painters) = paint();
        Ok(Box::new(FinishedPicture { picture, painters, moments }))
    })
}
