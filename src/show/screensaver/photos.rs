//! What the screensaver does when it has photographs: it moves through them, and leaves each on the screen
//! for the next maze to grow over.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::ScreensaverPhase;
use crate::config::ShowSettings;
use crate::dice::MazeId;
use crate::formats::{Album, Slideshow, SlideshowGuard};
use crate::geometry::Size;
use crate::paint::{Mixer, Photo, PhotoSpace};
use crate::show::Screensaver;

#[derive(Clone)]
pub struct Photos {
    album: Album,
    /// Only the jobs that make the mazes take this lock.
    slideshow: Arc<Mutex<Slideshow>>,
    _guard: Arc<SlideshowGuard>,
    /// How far forward the user has asked to go since the last maze was requested.
    steps: Option<isize>,
}

impl Photos {
    /// After a reload, `earlier` goes on from where it was if it has the same photographs.
    pub fn new(
        settings: &ShowSettings,
        earlier: Option<&Self>,
        first: MazeId,
        size: Size,
    ) -> Option<Self> {
        let album = settings.maze.album.clone()?;
        if let Some(earlier) = earlier.filter(|earlier| earlier.album == album) {
            return Some(Self { album, ..earlier.clone() });
        }
        let slideshow = Slideshow::new(&album, first, PhotoSpace { size, fit: settings.look.fit });
        let _guard = Arc::new(slideshow.guard());
        Some(Self { album, _guard, slideshow: Arc::new(slideshow.into()), steps: None })
    }

    /// Returns a function that gives the photograph for a maze, and that may block.
    pub fn next(
        &mut self,
        index: u64,
        space: PhotoSpace,
    ) -> impl FnOnce() -> Option<Arc<Photo>> + use<> {
        let (slideshow, steps) = (Arc::clone(&self.slideshow), self.steps.take().unwrap_or(1));
        move || slideshow.lock().ok()?.photo_for(index, steps, space)
    }

    /// Whether the user has asked for another photograph than the one that was last requested.
    pub fn is_another_wanted(&self) -> bool {
        self.steps.is_some()
    }
}

impl Screensaver {
    /// Goes forward or back through the photographs. A tour leaves out the maze that lies between two.
    pub(super) fn browse(&mut self, steps: isize) {
        let Some(photos) = &mut self.photos else { return };
        // During a maze without a photograph, the previous photograph is the last that was shown.
        let is_between = self.round.as_ref().is_some_and(|round| !round.has_photo());
        *photos.steps.get_or_insert(0) += if is_between { steps.max(0) } else { steps };
        self.skip();
        if !matches!(self.phase, ScreensaverPhase::AwaitingMaze) {
            self.move_to_a_photo_round();
        }
    }

    /// Makes the next maze show the same photograph, if that photograph is resting on the screen.
    pub(super) fn repeat_finished_photo(&mut self) {
        if let (ScreensaverPhase::PostDelay, Some(photos), Some(round)) =
            (self.phase, &mut self.photos, &self.round)
            && round.has_photo()
        {
            photos.steps = Some(0);
            self.move_to_a_photo_round();
        }
    }

    pub(super) fn move_to_a_photo_round(&mut self) {
        let settings = self.director.round(self.id, &self.viewport, Duration::ZERO);
        self.id.index += u64::from(settings.maze.album.is_none());
    }

    /// Takes the picture of a photograph's round. A reveal that is under way jumps to its end.
    pub(super) fn take_photo_on_screen(&mut self) -> Option<Mixer> {
        let is_wiping =
            matches!(self.phase, ScreensaverPhase::Wiping(_) | ScreensaverPhase::Draining { .. });
        let Some(round) = &mut self.round else { return self.last_photo.take() };
        if !round.has_photo()
            || !round.is_up_to_date()
            || round.viewport != self.viewport
            || is_wiping
        {
            return None;
        }
        round.mixer.as_mut()?.move_to(1.0);
        round.mixer.take_if(|mixer| mixer.is_at_rest())
    }

    /// Starts a new round over the photograph that the last round has left.
    pub(super) fn cover_last_photo(&mut self) {
        let Some(photo) = self.last_photo.take() else { return };
        let grows = self.opening.is_some_and(|opening| opening.reveals_the_build());
        let round = self.round();
        if grows
            && round.has_photo()
            && let Some(mixer) = &mut round.mixer
        {
            mixer.start_from(photo);
        } else {
            round.expose(photo.area());
        }
    }
}
