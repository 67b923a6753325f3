//! The tour: each maze is unlike the last, and gets a look and a rhythm that suit it.
//!
//! Everything except the maze itself comes from a seed that the monitors share, so they change
//! together.

mod programme;

use std::sync::Arc;
use std::time::Duration;

use programme::{MazeKind, maze_kinds};

use super::director::Director;
use super::split::Split;
use crate::catalog::{Choice, Entry};
use crate::config::{Mood, ShowSettings, Timing};
use crate::dice::{MazeId, Purpose};
use crate::geometry::Size;
use crate::maze::{Ends, Generator, Shape, Solver};
use crate::paint::{Logo, Style, Theme, Themes, UsualRoute, Viewport};

/// The width of the smallest cell, in pixels.
const SMALLEST_CELL: i32 = 11;

/// A shape's lines need this many cells along the screen's short side to make a picture.
const FEWEST_ACROSS_LINES: u32 = 32;

/// One maze in this many has a named theme, and the others fresh ones.
const NAMED_THEMES: u64 = 3;

/// The factors for the solve time of the coarsest and the finest mazes. The time after the solve
/// changes half as much.
const SLOWING: [f32; 2] = [0.8, 1.3];
/// The number of cells along the screen's short side in the coarsest and the finest mazes.
const CELLS_ACROSS: [f32; 2] = [12.0, 80.0];
/// How much longer than a solved maze a photograph stays.
const PHOTO_REST: Duration = Duration::from_secs(11);

/// A disc leaves too much of a screen empty if the height is more than this times the width.
const TALLEST_FOR_A_DISC: f32 = 1.34;

pub struct Tour {
    pub settings: Arc<ShowSettings>,
    pub mood: Mood,
}

/// Picks the item for a maze. The items take turns in an order that is shuffled after each lap, and
/// no item comes twice in a row. Each `kind` is shuffled differently.
fn in_rotation<T: Copy>(items: &[T], kind: &str, MazeId { seed, index }: MazeId) -> T {
    let count = items.len() as u64;
    let seed = kind.bytes().fold(seed, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    let order = |lap: u64| {
        let mut order = Vec::from_iter(0..items.len());
        // Two items can only alternate.
        MazeId { seed, index: if count > 2 { lap } else { 0 } }
            .dice(Purpose::Tour)
            .shuffle(&mut order);
        order
    };
    let lap = index / count;
    let mut this = order(lap);
    if count > 2 && lap > 0 && this.first() == order(lap - 1).last() {
        this.swap(0, 1);
    }
    items[this[(index % count) as usize]]
}

fn among<T: Entry>(allowed: &Choice<T>, names: &[&str]) -> Option<Choice<T>> {
    allowed.filtered(|entry| names.contains(&entry.name()))
}

/// The choices of a kind of maze that the user's settings allow. A field is `None` if they allow
/// none.
struct Allowed {
    shapes: Option<Choice<Shape>>,
    generators: Option<Choice<Generator>>,
    solvers: Option<Choice<Solver>>,
}

impl Tour {
    fn allowed(&self, kind: &MazeKind, style: &Style, screen: Size) -> Allowed {
        let maze = &self.settings.maze;
        let proportion = screen.width as f32 / screen.height as f32;
        let widest = style.footprint.widest_screen_for_a_disc;
        let fits_disc = (1.0 / TALLEST_FOR_A_DISC..widest).contains(&proportion);
        let shapes = among(&maze.recipe.shapes, kind.shapes);
        Allowed {
            shapes: shapes.and_then(|all| all.filtered(|shape| fits_disc || !shape.is_disc())),
            generators: among(&maze.recipe.generators, kind.generators),
            solvers: among(&maze.solvers, kind.solvers),
        }
    }

    /// Whether the user's own choices would make this kind of maze hard to follow.
    fn is_unreadable(&self, kind: &MazeKind) -> bool {
        let maze = &self.settings.maze;
        matches!(maze.recipe.shapes.entries(), [only] if kind.spoilt_by.contains(&only.name()))
            || matches!(maze.solvers.entries(), [only] if kind.spoilt_by.contains(&only.name()))
    }

    /// The styles take turns, and so do the kinds of each style. Only the kinds that agree best
    /// with the user's settings take part.
    fn maze_kind(&self, id: MazeId) -> (&'static MazeKind, &'static Style) {
        const USUAL_SCREEN: Size = Size::new(16, 9);
        let agreement = |&(kind, style): &(&MazeKind, &Style)| {
            let Allowed { shapes, generators, solvers } = self.allowed(kind, style, USUAL_SCREEN);
            let agreed = [shapes.is_some(), generators.is_some(), solvers.is_some()];
            (!self.is_unreadable(kind), agreed.into_iter().filter(|&it| it).count())
        };
        let mut offers = Vec::new();
        for &style in self.settings.look.styles.entries() {
            offers.extend(maze_kinds(self.mood, style).into_iter().map(|kind| (kind, style)));
        }
        let best = offers.iter().map(agreement).max();
        offers.retain(|offer| Some(agreement(offer)) == best);
        let styles = Vec::from_iter(offers.chunk_by(|one, other| one.1.name() == other.1.name()));
        let offers = in_rotation(&styles, Style::KIND, id);
        let turn = MazeId { index: id.index / styles.len() as u64, ..id };
        in_rotation(offers, offers[0].1.name(), turn)
    }

    fn theme(&self, id: MazeId, style: &Style) -> Theme {
        let themes = self.settings.look.themes.entries();
        let (fresh, named): (Vec<Theme>, Vec<Theme>) =
            themes.iter().partition(|theme| theme.name == Theme::FRESH);
        let Some(&fresh) = fresh.first() else { return in_rotation(themes, Theme::KIND, id) };
        if named.is_empty() || !id.index.is_multiple_of(NAMED_THEMES) {
            return fresh;
        }
        let theme =
            in_rotation(&named, Theme::KIND, MazeId { index: id.index / NAMED_THEMES, ..id });
        if style.unsuited_themes.contains(&theme.name) { fresh } else { theme }
    }
}

/// The timing with the solve and the post-delay stretched by these factors, as far as it allows
/// that.
fn stretched(timing: &Timing, solve: f32, rest: f32) -> Timing {
    // The times are whole tenths of a second, so that rounding cannot put two monitors out of step.
    let times = |time: Duration, factor: f32, is_allowed: bool| {
        if is_allowed {
            Duration::from_millis(100) * (time.as_secs_f32() * factor * 10.0) as u32
        } else {
            time
        }
    };
    Timing {
        solve_time: timing.solve_time.map(|time| times(time, solve, timing.stretches_solve)),
        post_delay: times(timing.post_delay, rest, timing.stretches_post_delay),
        ..timing.clone()
    }
}

impl Director for Tour {
    fn round(
        &self,
        MazeId { index, .. }: MazeId,
        viewport: &Viewport,
        _: Duration,
    ) -> ShowSettings {
        let has_photos = self.settings.photo_rounds.is_some();
        if let Some(photo_round) = &self.settings.photo_rounds
            && index.is_multiple_of(2)
        {
            let mut timing = Timing { keeps_moving: false, ..self.settings.timing.clone() };
            // A calm tour's pace would leave the screen dark for minutes.
            timing.build_time = timing.build_time.min(photo_round.timing.build_time);
            timing.solve_time = timing.solve_time.min(photo_round.timing.solve_time);
            if timing.stretches_post_delay {
                timing.post_delay += PHOTO_REST;
            }
            return ShowSettings { timing, ..ShowSettings::clone(photo_round) };
        }
        let seed = self.settings.shared_seed;
        let id = MazeId { seed, index: if has_photos { index / 2 } else { index } };
        let screen = Split::new(&self.settings, viewport, false).viewport(viewport).size;
        let (kind, style) = self.maze_kind(id);
        let Allowed { shapes, generators, solvers } = self.allowed(kind, style, screen);
        let mut dice = id.dice(Purpose::Tour);
        let across = dice.between(kind.across[0], kind.across[1]);

        let mut settings = ShowSettings::clone(&self.settings);
        let ShowSettings { maze, look, .. } = &mut settings;
        look.styles = Choice::of([style]);
        look.themes = Themes::of([self.theme(id, style)]);
        look.theme_seed = Some(seed);
        let shapes = shapes.or_else(|| among(&maze.recipe.shapes, &["hex", "organic"]));
        let shape = shapes.as_ref().unwrap_or(&maze.recipe.shapes).pick(&mut dice);
        let generator = generators.as_ref().unwrap_or(&maze.recipe.generators).pick(&mut dice);
        maze.solvers = Choice::of([solvers.as_ref().unwrap_or(&maze.solvers).pick(&mut dice)]);
        maze.recipe.shapes = Choice::of([shape]);
        maze.recipe.generators = Choice::of([generator]);
        maze.album = None;
        // The built-in emblem is round, and suits only a round maze.
        if maze.logo == Some(Logo::Emblem) && !shape.is_disc() {
            maze.logo = None;
        }
        let across = if shape.has_lines { across.max(FEWEST_ACROSS_LINES) } else { across };
        if maze.mask.is_none() {
            maze.grid_size.get_or_insert((screen.short_side() / across as i32).max(SMALLEST_CELL));
        }
        if maze.mask.is_none()
            && maze.loaded.is_empty()
            && style.footprint.usual_route == UsualRoute::OfTheShape
        {
            maze.recipe.ends.get_or_insert(Ends::Far);
        }
        let fineness = (across as f32 - CELLS_ACROSS[0]) / (CELLS_ACROSS[1] - CELLS_ACROSS[0]);
        let slowing = SLOWING[0] + (SLOWING[1] - SLOWING[0]) * fineness.sqrt();
        settings.timing = stretched(&settings.timing, slowing, slowing.midpoint(1.0));
        settings
    }
}
