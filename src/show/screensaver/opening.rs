//! How a maze comes onto a bare floor: through a spotlight after a drain, and as a reveal if its build
//! is fast.

use std::time::Duration;

use super::ScreensaverPhase;
use crate::config::Timing;
use crate::geometry::{Rect, Size};
use crate::maze::Maze;
use crate::paint::{Building, FrontLight, Gamut, Mixer, Moments, Schedule, Spotlight, Sweep};
use crate::scene::{Activity, Scene};
use crate::show::Screensaver;
use crate::show::round::Round;

/// The strength of the light in a passage that has just been built.
const CARVING_LIGHT: f32 = 0.8;

/// How long the spotlight takes to open, as a share of the wipe's time. It opens during the next maze's
/// round, and does not lengthen the wipe.
const SPOTLIGHT_SHARE: f32 = 0.45;

/// Whether the wipe before a round is a drain, and whether the wipe after it is.
#[derive(Clone, Copy)]
pub struct Drains {
    pub before: bool,
    pub after: bool,
}

/// How long the two animations at the start of a round take. A round may lack either.
#[derive(Clone, Copy)]
pub struct Opening {
    spotlight: Option<Duration>,
    build: Option<Duration>,
}

impl Opening {
    pub fn reveals_the_build(self) -> bool {
        self.build.is_some()
    }
}

/// Gives a round a mixer if it will need one, and paints the pictures for any opening.
pub fn prepare_reveals(round: &mut Round, timing: &Timing, drains: Drains) -> Option<Opening> {
    let spotlight =
        drains.before.then(|| timing.wipe_length().mul_f32(SPOTLIGHT_SHARE).max(timing.frame()));
    if !round.is_shaded() || round.palette.gamut != Gamut::Full {
        round.shown = if drains.before { Rect::default() } else { round.shown };
        return drains.before.then_some(Opening { spotlight, build: None });
    }
    let build = prepare_build(round, timing);
    let opens = drains.before || build.is_some();
    let has_finale = round.style().is_animated() && !timing.post_delay.is_zero();
    if !opens && !has_finale && !drains.after {
        return None;
    }
    let (area, floor) = (round.viewport.size.rect(), round.palette.floor);
    let mut mixer = Mixer::new(area, floor);
    let opening = Opening { spotlight, build: build.as_ref().map(|_| timing.build_time) };
    if opens {
        round.paint_ahead(&mut mixer);
    }
    if drains.before {
        mixer.add_spotlight(Spotlight::new(area, area.bounds().middle(), floor, 0.0));
    }
    if let Some((start, moments)) = build {
        mixer.uncover(start, moments);
    }
    round.mixer = Some(mixer);
    opens.then_some(opening)
}

/// The picture from which a build starts and the build's moments, if a reveal has to show it.
fn prepare_build(round: &Round, timing: &Timing) -> Option<(Mixer, Moments)> {
    let (start, changes) = round.building_to_reveal()?;
    let area = round.viewport.size.rect();
    let first = |scene: &Scene| Scene {
        activity: Activity::Building { latest: Vec::new(), fade: 0, share: 0.0 },
        ..Scene::new(Maze { grid: start.clone(), ..scene.maze })
    };
    // A photograph's maze grows over whatever is on the screen.
    let picture = match round.has_photo() {
        true => Mixer::new(area, round.palette.floor),
        false => round.other_picture(first)().0,
    };
    let light = FrontLight::new(round.palette.path_color(0.0), CARVING_LIGHT, &round.palette);
    let building = round.style().building;
    let sweep = Sweep {
        length: timing.build_time,
        frame: timing.frame(),
        growth: building.growth(),
        light: (building != Building::Planting).then_some(light),
    };
    let mazes = round.placed_mazes();
    let maze = &mazes[0].maze;
    let schedule = match building {
        Building::FromTheEntrance => Schedule::spreading_from(maze.entrance.cell, maze),
        Building::Planting => Schedule::ring_from(maze.entrance.cell, maze),
        Building::Carving if timing.builds_from_entrance => {
            Schedule::spreading_from(maze.entrance.cell, maze)
        }
        Building::Carving => Schedule::of_building(maze, changes),
    };
    Some((picture, Moments::new(area, &mazes, &schedule, sweep)))
}

impl Screensaver {
    /// Moves any opening on. Returns true until it is over.
    pub(super) fn open(&mut self, now: Duration) -> bool {
        let Some(Opening { spotlight, build }) = self.opening else { return false };
        let elapsed = match self.phase {
            ScreensaverPhase::Appearing => Duration::ZERO,
            ScreensaverPhase::Building | ScreensaverPhase::PreDelay | ScreensaverPhase::Solving => {
                now.saturating_sub(self.opened_at)
            }
            _ => Duration::MAX,
        };
        let is_building = build.is_some();
        let [spotlight, build] = [spotlight, build]
            .map(|length| length.map_or(1.0, |it| elapsed.div_duration_f32(it).min(1.0)));
        let round = self.round();
        if let Some(mixer) = &mut round.mixer {
            mixer.open_spotlight(spotlight);
            if is_building {
                mixer.move_to(build);
            }
        } else {
            // Without a mixer, the spotlight is a rectangle with a hard edge.
            let size = round.viewport.size;
            let [width, height] =
                [size.width, size.height].map(|it| (it as f32 * spotlight) as i32);
            round.show_only(size.rect().centre(Size::new(width, height)));
        }
        if spotlight.min(build) == 1.0 {
            self.opening = None;
        } else if let (1.0, Some(opening)) = (build, &mut self.opening) {
            // The mixer is free for the next reveal, although the spotlight is still opening.
            opening.build = None;
        }
        self.opening.is_some()
    }
}
