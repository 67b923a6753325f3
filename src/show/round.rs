//! Everything that one maze needs, and the making of it.

use std::sync::Arc;

use serde_json::json;

use super::replay::Replay;
use super::{Script, Stage, layout};
use crate::maze::generate::{Hole, Order};
use crate::maze::solve::Solver;
use crate::maze::{Dice, Gate, MarkKind, Maze, Purpose};
use crate::paint::{Palette, Scene};

/// A request for a maze. A large one takes a while, so a live show has it made on another thread.
pub struct Commission {
    pub(super) script: Arc<Script>,
    pub(super) stage: Stage,
    pub(super) seed: u64,
    pub(super) index: u64,
}

pub struct Round {
    pub(super) stage: Stage,
    pub(super) scene: Scene,
    pub(super) replay: Option<Replay>,
    pub(super) facts: Facts,
}

/// What is settled about a round before it starts.
#[derive(Clone, Copy)]
pub(super) struct Facts {
    seed: u64,
    index: u64,
    generator: &'static str,
    hole: Option<Hole>,
    pub solver: &'static Solver,
}

impl Round {
    pub fn palette(&self) -> &Palette {
        &self.scene.palette
    }
}

impl Commission {
    pub fn fulfil(self) -> Round {
        let Self { script, stage, seed, index } = self;
        let solver = script.solvers.pick(&mut Dice::new(seed, index, Purpose::Solver));
        let mut facts = Facts { seed, index, generator: "file", hole: None, solver };
        let palette = script.palette(seed, index, stage.gamut);
        if let Some(place) = index.checked_rem(script.shelf.len() as u64) {
            let maze = script.shelf[place as usize].clone();
            let geometry = layout::frame(maze.grid.dimensions(), &script, &stage, seed, index);
            return Round {
                stage,
                scene: Scene::new(maze, geometry, palette),
                replay: None,
                facts,
            };
        }

        let (geometry, hole) = layout::plan(&script, &stage, seed, index);
        let journal = !script.build_time.is_zero();
        let carved = script.recipe.make(Order {
            seed,
            index,
            dimensions: geometry.dimensions,
            hole,
            journal,
        });
        (facts.generator, facts.hole) = (carved.generator.name, hole);
        let maze =
            Maze::with_random_gates(carved.grid, &mut Dice::new(seed, index, Purpose::Gates));
        // Before the scene, which can then reuse the memory that drawing the logo took.
        let logo = script
            .logo
            .as_ref()
            .zip(hole)
            .map(|(logo, hole)| logo.picture(hole, geometry, &palette));
        let mut scene = Scene::new(maze, geometry, palette);
        scene.logo = logo;
        let replay =
            carved.journal.map(|journal| Replay::new(journal, script.build_time, &mut scene));
        Round { stage, scene, replay, facts }
    }
}

/// The figures of a solved maze.
pub struct Stats(serde_json::Value);

impl Stats {
    pub(super) fn new(facts: Facts, scene: &Scene, steps: u64) -> Self {
        let (geometry, trail) = (scene.geometry, &scene.trail);
        let position = |gate: Gate| scene.maze.grid.position(gate.cell);
        Self(json!({
            "seed": facts.seed,
            "index": facts.index,
            "generator": facts.generator,
            "solver": facts.solver.name,
            "cols": geometry.dimensions.cols,
            "rows": geometry.dimensions.rows,
            "cell": geometry.cell,
            "x": geometry.x,
            "y": geometry.y,
            "entrance": position(scene.maze.entrance),
            "exit": position(scene.maze.exit),
            "logo": facts.hole.map(|Hole { area, .. }| [area.col, area.row, area.cols, area.rows]),
            "bridge": facts.hole.is_some_and(|hole| hole.bridge.is_some()),
            "steps": steps,
            "path": trail.count(MarkKind::Path),
            "dead": trail.count(MarkKind::Dead) + trail.count(MarkKind::Explored),
            "skipped": trail.count(MarkKind::Skipped),
            "surrounded": trail.count(MarkKind::Surrounded),
        }))
    }

    /// One line of JSON, for a stage whose corner lies at (x, y) in its window.
    pub fn line(mut self, x: i32, y: i32) -> String {
        for (field, offset) in [("x", x), ("y", y)] {
            self.0[field] = self.0[field].as_i64().map(|place| place + i64::from(offset)).into();
        }
        self.0.to_string()
    }
}
