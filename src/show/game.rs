//! One maze to play: built before your eyes, walked, and scored.

use std::sync::Arc;
use std::time::Duration;

use super::captions::{self, Caption};
use super::replay::Replay;
use super::{Next, Script, Stage};
use crate::maze::generate::{Carved, Journal};
use crate::maze::{Cell, Dimensions, Direction, Maze, route};
use crate::paint::{Easel, Frame, Geometry, Palette, Rect, Scene, Size};

/// The solver finishes at this pace, or faster if that would take longer than `SOLVER_TIME`.
const SOLVER_STEP: Duration = Duration::from_millis(70);
const SOLVER_TIME: Duration = Duration::from_secs(5);

enum Phase {
    Building(Replay),
    Walking,
    /// The solver's moves that remain, the next one last.
    Finishing {
        moves: Vec<Direction>,
        pace: Duration,
        due: Duration,
    },
    Over {
        time: Duration,
        helped: bool,
    },
}

pub struct Game {
    script: Arc<Script>,
    stage: Stage,
    easel: Easel,
    phase: Phase,
    /// When the phase began; `Finishing` and `Over` keep the time at which walking did.
    since: Duration,
    /// What the top line says about the maze.
    title: String,
    pub(super) moves: u64,
    shortest: usize,
    /// The two lines of text as they are on screen, if they still are.
    shown: Option<[Caption; 2]>,
}

impl Game {
    /// The part of the stage between the two lines of text.
    pub fn board(stage: &Stage) -> Rect {
        let strip = captions::strip_height(captions::dot(stage));
        let margin = strip / 4;
        let size = Size::new(
            (stage.size.width - 2 * margin).max(1),
            (stage.size.height - 2 * strip).max(1),
        );
        stage.size.rect().centre(size)
    }

    fn geometry(dimensions: Dimensions, stage: &Stage) -> Geometry {
        let board = Self::board(stage);
        let geometry = Geometry::fitting(dimensions, board.size(), i32::MAX);
        let place = board.centre(geometry.size());
        geometry.at(place.left, place.top).with_thin_ribbon()
    }

    pub fn new(
        script: Arc<Script>,
        stage: Stage,
        palette: Palette,
        carved: Carved,
        title: String,
        now: Duration,
    ) -> Self {
        let maze = Maze::corner_to_corner(carved.grid);
        let shortest = maze.shortest_route().map_or(0, |route| route.len());
        let journal = carved
            .journal
            .unwrap_or_else(|| Journal { start: maze.grid.clone(), strokes: Vec::new() });
        let mut easel = Easel::new(Self::board(&stage), palette.floor);
        let geometry = Self::geometry(maze.grid.dimensions(), &stage);
        let mut scene = Scene::new(maze, geometry, palette);
        let phase = Phase::Building(Replay::new(journal, script.build_time, &mut scene));
        easel.mount(scene);
        Self { script, stage, easel, phase, since: now, title, moves: 0, shortest, shown: None }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over { .. })
    }

    pub fn expose(&mut self, area: Rect) {
        self.easel.expose(area);
        self.shown = None;
    }

    /// The same game, drawn to fit.
    pub fn resize(&mut self, stage: Stage) {
        self.stage = stage;
        let geometry = Self::geometry(self.scene().geometry.dimensions, &stage);
        self.easel.rearrange(Self::board(&stage), geometry);
        self.shown = None;
    }

    /// A move by the player. One that comes while the maze is still being built ends the building.
    pub fn walk(&mut self, heading: Direction, now: Duration) {
        self.finish_building(now);
        if matches!(self.phase, Phase::Walking) && self.step(heading, now) {
            self.moves += 1;
        }
    }

    /// Walks toward a pixel for as long as a door leads nearer to it.
    pub fn drag(&mut self, x: i32, y: i32, now: Duration) {
        self.finish_building(now);
        while matches!(self.phase, Phase::Walking) {
            let (scene, head) = (self.scene(), self.head());
            let grid = &scene.maze.grid;
            let target = scene.geometry.position_at(x, y);
            let distance = |cell| {
                let (col, row) = grid.position(cell);
                u64::from(col.abs_diff(target.0)).pow(2) + u64::from(row.abs_diff(target.1)).pow(2)
            };
            let doors =
                grid.doors(head).iter().map(|side| (distance(grid.beside(head, side)), side));
            match doors.min() {
                Some((nearer, side)) if nearer < distance(head) => self.walk(side, now),
                _ => return,
            }
        }
    }

    /// Lets the solver finish, by the shortest route from where the player stands.
    pub fn give_up(&mut self, now: Duration) {
        self.finish_building(now);
        if matches!(self.phase, Phase::Walking) {
            let maze = &self.scene().maze;
            let mut moves =
                route::shortest(&maze.grid, self.head(), maze.exit.cell).unwrap_or_default();
            moves.reverse();
            let pace = SOLVER_STEP.min(SOLVER_TIME / (moves.len() as u32).max(1));
            self.phase = Phase::Finishing { moves, pace, due: now };
        }
    }

    pub fn advance(&mut self, now: Duration, frame: &mut Frame) -> Next {
        let next = if self.easel.is_up_to_date() { self.act(now) } else { Next::Now };
        if !matches!(self.phase, Phase::Building(_)) {
            self.place_tokens();
        }
        if !self.easel.is_up_to_date() {
            self.easel.paint(frame, |_, _| {});
        }
        self.draw_captions(frame);
        if self.easel.is_up_to_date() { next } else { Next::Now }
    }

    fn act(&mut self, now: Duration) -> Next {
        let elapsed = now.saturating_sub(self.since);
        match &mut self.phase {
            Phase::Building(replay) if elapsed < replay.length => {
                replay.play(elapsed, &mut self.easel);
            }
            Phase::Building(_) => self.finish_building(now),
            Phase::Finishing { .. } => {
                while let Phase::Finishing { moves, pace, due } = &mut self.phase
                    && *due <= now
                    && let Some(heading) = moves.pop()
                {
                    *due += *pace;
                    self.step(heading, now);
                }
            }
            Phase::Walking | Phase::Over { .. } => return Next::Idle,
        }
        Next::At(self.script.frame_after(now))
    }

    fn finish_building(&mut self, now: Duration) {
        let Phase::Building(replay) = &mut self.phase else { return };
        while !replay.play(replay.length, &mut self.easel) {}
        (self.phase, self.since) = (Phase::Walking, now);
        if let Some(Scene { maze, trail, .. }) = self.easel.scene_mut() {
            trail.enter(maze);
        }
        self.end_at_exit(now);
    }

    /// False if a wall is in the way.
    fn step(&mut self, heading: Direction, now: Duration) -> bool {
        let head = self.head();
        let Some(Scene { maze, trail, .. }) = self.easel.scene_mut() else { return false };
        let open = maze.grid.doors(head).has(heading);
        if open {
            trail.walk(maze, head, heading);
            self.end_at_exit(now);
        }
        open
    }

    fn end_at_exit(&mut self, now: Duration) {
        if self.head() == self.scene().maze.exit.cell {
            let helped = matches!(self.phase, Phase::Finishing { .. });
            self.phase = Phase::Over { time: now.saturating_sub(self.since), helped };
        }
    }

    fn scene(&self) -> &Scene {
        self.easel.scene().expect("a game's maze stays on its easel")
    }

    fn head(&self) -> Cell {
        self.scene().trail.head.unwrap_or(self.scene().maze.entrance.cell)
    }

    /// A ring for the goal and a square for the player, both wider than the trail.
    fn place_tokens(&mut self) {
        let scene = self.scene();
        let Geometry { dimensions, cell, x, y, .. } = scene.geometry;
        let token =
            |place| Geometry::new(dimensions, cell).at(x, y).node(scene.maze.grid.position(place));
        let (palette, goal) = (&scene.palette, token(scene.maze.exit.cell));
        let ring = goal.minus(goal.inset((goal.width() / 5).max(1)));
        let mut lights: Vec<_> = ring.map(|side| (palette.accent(), side)).collect();
        lights.push((palette.head.unwrap_or(palette.wall), token(self.head())));
        self.easel.set_lights(lights);
    }

    fn captions(&self) -> [Caption; 2] {
        let palette = &self.scene().palette;
        let (plain, bright) = (palette.text(), palette.accent());
        // Between bars the text is bright.
        let caption = |text: &str| {
            Caption(
                text.split('|')
                    .zip([plain, bright].into_iter().cycle())
                    .map(|(part, color)| (color, part.to_owned()))
                    .collect(),
            )
        };
        let Self { title, moves, shortest, .. } = self;
        match self.phase {
            Phase::Over { time, helped } => {
                let verdict = match (helped, *moves == *shortest as u64) {
                    (true, _) => "Solved for you",
                    (false, true) => "Perfect!",
                    (false, false) => "Solved!",
                };
                let seconds = time.as_secs_f32();
                [
                    caption(&format!(
                        "|{verdict}|  moves |{moves}|  shortest |{shortest}|  time |{seconds:.1} s"
                    )),
                    caption("Another maze?  |Y| yes  |N| no"),
                ]
            }
            _ => [
                caption(&format!("{title}  moves |{moves}")),
                caption("|Arrows WASD HJKL drag| walk  |Space| solve  |Q| quit"),
            ],
        }
    }

    fn draw_captions(&mut self, frame: &mut Frame) {
        let (window, board) = (self.stage.size.rect(), Self::board(&self.stage));
        let (floor, captions) = (self.easel.floor(), self.captions());
        if self.shown.is_none() {
            frame.fill(floor, window.minus(board));
        }
        let strips = [Rect { bottom: board.top, ..window }, Rect { top: board.bottom, ..window }];
        for (line, (caption, strip)) in captions.iter().zip(strips).enumerate() {
            if !strip.is_empty() && self.shown.as_ref().is_none_or(|shown| shown[line] != *caption)
            {
                caption.draw(strip, captions::dot(&self.stage), floor, frame);
            }
        }
        self.shown = Some(captions);
    }
}
