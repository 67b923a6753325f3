//! Plays a generator's journal back over a set time.

use std::time::Duration;

use crate::maze::{DoorChange, Grid, Journal};
use crate::scene::{Activity, Scene};

/// How long a change to the maze stays highlighted.
const FADE_TIME: Duration = Duration::from_millis(200);
/// The least and the greatest number of changes that are highlighted at once.
const FADING: (usize, usize) = (4, 120);

/// The most changes played in one call, so that input is answered even when all are due at once.
const CHANGES_AT_ONCE: usize = 1 << 13;

pub struct Replay {
    pub changes: Vec<DoorChange>,
    played: usize,
    pub length: Duration,
    /// The grid from which the generator started, if a reveal shows the building. The scene then has
    /// the finished maze all along.
    pub revealed_from: Option<Grid>,
}

impl Replay {
    /// Winds the scene back to where the generator started.
    pub fn new(journal: Journal, length: Duration, scene: &mut Scene) -> Self {
        scene.maze.grid = journal.start;
        scene.pace = length / (journal.changes.len() as u32).max(1);
        scene.activity = Activity::Building { latest: Vec::new(), fade: FADING.0, share: 0.0 };
        Self { changes: journal.changes, played: 0, length, revealed_from: None }
    }

    /// A replay that only keeps count, while a reveal uncovers the finished maze.
    pub fn revealed(journal: Journal, length: Duration, scene: &mut Scene) -> Self {
        scene.marks_exit = false;
        Self { changes: journal.changes, played: 0, length, revealed_from: Some(journal.start) }
    }

    pub fn progress(&self) -> (usize, usize) {
        (self.played, self.changes.len())
    }

    fn changes_in(&self, time: Duration) -> usize {
        if time >= self.length {
            return self.changes.len();
        }
        (self.changes.len() as u128 * time.as_nanos() / self.length.as_nanos()) as usize
    }

    /// Plays the changes up to `elapsed`. Returns false if another call is needed to get there.
    pub fn play(&mut self, elapsed: Duration, scene: &mut Scene) -> bool {
        let due = self.changes_in(elapsed).max(self.played);
        if self.revealed_from.is_some() {
            self.played = due;
            scene.marks_exit = elapsed >= self.length;
            return true;
        }
        let batch = &self.changes[self.played..due.min(self.played + CHANGES_AT_ONCE)];
        batch.iter().for_each(|&change| scene.change_door(change));
        self.played += batch.len();

        let caught_up = self.played == due;
        scene.activity = if caught_up && elapsed >= self.length {
            Activity::Still
        } else {
            let fade = self.changes_in(FADE_TIME).clamp(FADING.0, FADING.1);
            let latest = self.changes[self.played.saturating_sub(fade)..self.played].to_vec();
            let share = self.played as f32 / self.changes.len().max(1) as f32;
            Activity::Building { latest, fade, share }
        };
        caught_up
    }
}
