//! Shows a spreading solver's search as a reveal, from the unsolved maze to the maze as it is when the
//! search ends. The painter then takes over, and draws the route as the solver traces it.

use std::time::Duration;

use super::Job;
use super::pace::Pace;
use super::runner::Runner;
use crate::maze::{Knowledge, MarkKind, Maze, Solver, Topology, Trail};
use crate::paint::{FrontLight, Growth, Mixer, Moments, Painter, Palette, Schedule, Sweep};
use crate::scene::{Activity, Scene};

/// A search that is over sooner than this is left to the painter.
const SHORTEST: Duration = Duration::from_secs(1);

/// The strength of the light at the front of the search.
const FRONT_LIGHT: f32 = 1.0;

pub struct FinishedSearch {
    steps: u64,
    picture: Mixer,
    painter: Box<dyn Painter>,
    moments: Moments,
}

#[derive(Default)]
pub enum SearchStage {
    #[default]
    NotAsked,
    Preparing,
    Ready(Box<FinishedSearch>),
    /// The reveal takes this long.
    Running(Duration),
    ByPainters,
}

/// What a solver has done before it marks the first cell of the route.
struct Exploration {
    trail: Trail,
    steps: u64,
    /// For each cell, the step in which the solver reached it.
    reached: Vec<Option<u64>>,
}

/// Returns `None` for a solver that walks, since it marks its way as the route from the start.
fn search(maze: &Maze, solver: &Solver, knowledge: Knowledge) -> Option<Exploration> {
    let run = |most: u64| {
        let mut trail = Trail::new(maze.grid.len());
        let mut solving = (solver.start)(maze, &mut trail, knowledge);
        let mut reached = vec![None; maze.grid.len()];
        let mut steps = 0;
        while steps < most && !solving.is_done() && trail.count(MarkKind::Path) == 0 {
            solving.step(maze, &mut trail);
            steps += 1;
            while let Some(cell) = trail.changed.pop_first() {
                if !matches!(trail.get(cell).kind, MarkKind::Blank | MarkKind::Frontier) {
                    reached[cell.index()].get_or_insert(steps);
                }
            }
        }
        Exploration { trail, steps, reached }
    };
    let steps = run(u64::MAX).steps.checked_sub(1).filter(|&steps| steps > 0)?;
    Some(run(steps))
}

/// The job that prepares the reveal. It gives `None` if the search has to be left to the painter.
pub fn prepare(
    runner: &Runner,
    knowledge: Knowledge,
    (pace, frame): (Pace, Duration),
    (mixer, palette): (&Mixer, &Palette),
) -> Job<Option<Box<FinishedSearch>>> {
    let Runner { pane, solver, .. } = runner;
    let (solver, area, floor) = (*solver, mixer.area(), palette.floor);
    let light =
        Some(FrontLight::new(palette.legend_color(MarkKind::Frontier), FRONT_LIGHT, palette));
    let (scene, placed) = (pane.scene().clone(), pane.placed_maze());
    let successor = pane.painter().successor(&scene);
    Box::new(move || {
        let found = search(&scene.maze, solver, knowledge).zip(successor);
        let Some((Exploration { trail, steps, reached }, paint)) = found else { return Ok(None) };
        let length = pace.time_of(steps);
        if length < SHORTEST {
            return Ok(None);
        }
        let times =
            Vec::from_iter(reached.iter().map(|step| step.map(|it| it as f32 / steps as f32)));
        let schedule = Schedule::of_search(&scene.maze, &times);
        let sweep = Sweep { length, frame, growth: Growth::None, light };
        let moments = Moments::new(area, &[placed], &schedule, sweep);
        let mut picture = Mixer::new(area, floor);
        let painter =
            paint(&mut Scene { trail, activity: Activity::Solving, ..scene }, &mut picture);
        Ok(Some(Box::new(FinishedSearch { steps, picture, painter, moments })))
    })
}

impl FinishedSearch {
    /// Takes all the steps of the search at once, and starts the reveal. Returns its length.
    pub fn start(self, runner: &mut Runner, mixer: &mut Mixer, pace: Pace) -> Duration {
        while runner.steps() < self.steps {
            // An animated style takes each step at the start of the step's time.
            runner.solve(self.steps - 1, 0.0);
        }
        runner.pane.hand_over(self.painter, Activity::Solving);
        mixer.turn_into(self.picture, self.moments);
        pace.time_of(self.steps)
    }
}
