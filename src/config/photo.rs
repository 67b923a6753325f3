//! What suits a photograph, in all that the user has said nothing about.

use std::time::Duration;

use super::{MazeSettings, ShowSettings, Source};
use crate::catalog::Choice;
use crate::maze::Ends;

/// Their passages run three ways, which hides the grid, and leave the least floor between them.
const SHAPE: &str = "hex";

fn unless_given<T>(source: Source, setting: &mut T, value: T) {
    if source == Source::Default {
        *setting = value;
    }
}

impl ShowSettings {
    pub fn suit_to_printed_photo(&mut self) {
        let Self { maze: MazeSettings { recipe, .. }, sources, .. } = self;
        unless_given(sources.shape, &mut recipe.shapes, Choice::named(&[SHAPE]));
        // Its long walls spread the ink most evenly.
        unless_given(sources.generator, &mut recipe.generators, Choice::named(&["backtracker"]));
        recipe.ends.get_or_insert(Ends::Random);
    }

    pub fn suit_to_photo(&mut self) {
        let Self { maze, look, timing, sources, .. } = self;
        let seconds = Duration::from_secs;
        unless_given(sources.shape, &mut maze.recipe.shapes, Choice::named(&[SHAPE]));
        // Its many forks give a flood a broad front.
        unless_given(sources.generator, &mut maze.recipe.generators, Choice::named(&["wilson"]));
        unless_given(sources.solver, &mut maze.solvers, Choice::named(&["flood"]));
        unless_given(sources.logo, &mut maze.logo, None);
        unless_given(sources.theme, &mut look.themes, Choice::named(&["darkroom"]).into());
        unless_given(sources.build_time, &mut timing.build_time, seconds(3));
        unless_given(sources.pre_delay, &mut timing.pre_delay, seconds(1) / 2);
        unless_given(sources.pace, &mut timing.solve_time, Some(seconds(15)));
        unless_given(sources.post_delay, &mut timing.post_delay, seconds(12));
        maze.recipe.ends.get_or_insert(Ends::Far);
    }
}
