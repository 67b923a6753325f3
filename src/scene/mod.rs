//! What there is to see at one moment, and what has changed. A painter decides how it looks.

use std::ops::Range;
use std::time::Duration;

use crate::maze::{Cell, DoorChange, MarkKind, Maze, Topology, Trail};

/// The size of each dot of a hint, as a share of the dot before it.
const HINT_SHRINKING: f32 = 0.78;

/// What is happening to the maze.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Activity {
    /// The maze is waiting for a solver.
    #[default]
    Still,
    Building {
        /// The generator's latest changes, the oldest first.
        latest: Vec<DoorChange>,
        /// The highlight of a change has faded after this many further changes.
        fade: usize,
        /// The share of the generator's changes that have been made.
        share: f32,
    },
    Solving,
    /// The maze has been solved, and this share of the celebration has passed.
    Finale(f32),
    /// The celebration is over, and the route stands out from the rest.
    AfterFinale,
    Playing,
}

/// The walkers' latest step, which is still being animated. The trail already includes the step.
#[derive(Clone, Debug, PartialEq)]
pub struct StepInProgress {
    /// Where each of the trail's heads stood before the step.
    pub from: Vec<Cell>,
    /// The share of the step that has been shown, from 0 to 1.
    pub share: f32,
}

/// The time after the finale, in which pulses of light keep running along the route.
#[derive(Clone)]
pub struct RoutePulses {
    pub time: Range<Duration>,
    /// The time between one pulse and the next, on a short route.
    pub interval: Duration,
}

#[derive(Clone)]
pub struct Scene {
    pub maze: Maze,
    /// The marks of the solver or player, with a record of which marks have changed.
    pub trail: Trail,
    pub activity: Activity,
    /// The show's time.
    pub now: Duration,
    /// The time between one change and the next. If it is zero, changes appear without animation.
    pub pace: Duration,
    pub step_in_progress: Option<StepInProgress>,
    /// Whether to show where a solver is heading.
    pub marks_exit: bool,
    /// The doors that have been opened or shut since a painter last took this list.
    pub changed_doors: Vec<DoorChange>,
    /// For each cell, whether the player has seen it. `None` if there is no fog.
    pub seen: Option<Vec<bool>>,
    /// The cells that have come out of the fog since a painter last took this list.
    pub revealed: Vec<Cell>,
    /// The next few cells of the route.
    pub hint: Vec<Cell>,
    pub route_pulses: Option<RoutePulses>,
    /// While a finale spreads from the exit: how far it has come, from 0 to 1.
    pub finale_spread: Option<f32>,
}

impl Scene {
    pub fn new(maze: Maze) -> Self {
        Self {
            trail: Trail::new(maze.grid.len()),
            maze,
            activity: Activity::Still,
            now: Duration::ZERO,
            pace: Duration::ZERO,
            step_in_progress: None,
            marks_exit: false,
            changed_doors: Vec::new(),
            seen: None,
            revealed: Vec::new(),
            hint: Vec::new(),
            route_pulses: None,
            finale_spread: None,
        }
    }

    /// The cells of the hint, each with the size of its dot from 1 down. The dots shrink step by step, which
    /// shows their order where the route doubles back.
    pub fn hint_dots(&self) -> impl Iterator<Item = (Cell, f32)> {
        let sizes = std::iter::successors(Some(1.0), |size| Some(size * HINT_SHRINKING));
        self.hint.iter().copied().zip(sizes)
    }

    pub fn change_door(&mut self, change: DoorChange) {
        change.apply(&mut self.maze.grid);
        self.changed_doors.push(change);
    }

    #[inline]
    pub fn is_seen(&self, cell: Cell) -> bool {
        self.seen.as_ref().is_none_or(|seen| seen[cell.index()])
    }

    pub fn reveal(&mut self, cell: Cell) {
        if let Some(seen) = self.seen.as_mut().filter(|seen| !seen[cell.index()]) {
            seen[cell.index()] = true;
            self.revealed.push(cell);
        }
    }

    #[inline]
    pub fn is_building(&self) -> bool {
        matches!(self.activity, Activity::Building { .. })
    }

    /// While a maze is being built, a room with no door yet is solid rock.
    #[inline]
    pub fn is_uncarved(&self, grid: &impl Topology, cell: Cell) -> bool {
        self.is_building() && grid.doors(cell).is_empty() && !grid.ways(cell).is_empty()
    }

    /// Whether a cell is neither in the fog nor solid rock.
    pub fn is_shown(&self, cell: Cell) -> bool {
        self.is_seen(cell) && !self.is_uncarved(&self.maze.grid, cell)
    }

    /// Whether the entrance and the exit have marks.
    pub fn shows_ends(&self) -> bool {
        (self.marks_exit || self.activity == Activity::Playing) && !self.is_building()
    }

    /// Whether to draw the plain mark at the exit. The mark is hidden while the maze is being
    /// built, and once the path has reached the exit.
    pub fn shows_exit_mark(&self) -> bool {
        let is_reached = self.trail.get(self.maze.exit.cell).kind == MarkKind::Path;
        self.marks_exit && !self.is_building() && !is_reached
    }

    /// The share of the finale that has passed, or `None` before the finale.
    pub fn finale_progress(&self) -> Option<f32> {
        match self.activity {
            Activity::Finale(progress) => Some(progress),
            Activity::AfterFinale => Some(1.0),
            _ => None,
        }
    }

    /// How brightly the exit flares, from 0 to 1. The flare builds up and then drops quickly.
    pub fn flare(&self) -> f32 {
        let progress = self.finale_progress().unwrap_or_default();
        6.75 * progress * progress * (1.0 - progress)
    }

    /// Where a game's player stands, or will start.
    pub fn head(&self) -> Cell {
        self.trail.heads.first().copied().unwrap_or(self.maze.entrance.cell)
    }
}
