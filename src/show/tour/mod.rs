//! The tour: each maze is unlike the last, and gets a look and a rhythm that suit it.
//!
//! The `programme` lists the acts, and the `running_order` picks one for each maze. Everything except the
//! maze itself comes from a seed that the monitors share, so they change together.

mod programme;
mod running_order;

use std::sync::Arc;
use std::time::Duration;

use programme::{Act, BRANCHING, Length, Script, acts};
use running_order::{Offer, Turn};

use super::director::Director;
use super::split::Split;
use crate::catalog::{Choice, Entry};
use crate::config::{MazeSettings, Mood, ShowSettings, Timing};
use crate::dice::{Dice, MazeId, Purpose};
use crate::geometry::Point;
use crate::maze::{Dimensions, Ends, Figure, Mask, Shape};
use crate::paint::{Logo, Style, Theme, Themes, UsualRoute, Viewport};

/// The width of the smallest cell, in pixels.
const SMALLEST_CELL: i32 = 11;

/// If the user asks for a shape with lines, it gets at least this many cells along the screen's short side.
const FEWEST_ACROSS_LINES: u32 = 32;

/// How much longer than a solved maze a photograph stays.
const PHOTO_REST: Duration = Duration::from_secs(11);

/// A disc leaves too much of a screen empty if the height is more than this times the width.
const TALLEST_FOR_A_DISC: f32 = 1.34;

/// A test of a theme, which is also given the theme's place in the user's list.
type Preference<'a> = &'a dyn Fn(usize, &Theme) -> bool;

pub struct Tour {
    settings: Arc<ShowSettings>,
    offers: Vec<Offer>,
}

fn among<T: Entry>(allowed: &Choice<T>, names: &[&str]) -> Option<Choice<T>> {
    allowed.filtered(|entry| names.contains(&entry.name()))
}

fn has_free_scale(maze: &MazeSettings) -> bool {
    maze.grid_size.is_none() && maze.size.is_none()
}

/// How well an act agrees with the user's settings. An act that they would spoil comes last. The others are
/// ranked by how many of their own choices the settings allow.
fn agreement(
    ShowSettings { maze, look, .. }: &ShowSettings,
    act: &Act,
    style: &Style,
) -> (bool, usize) {
    let suits = |theme: &Theme| {
        !style.unsuited_themes.contains(&theme.name)
            && (theme.floor.is_light() || !act.is_in_daylight())
    };
    let is_spoilt = matches!(maze.recipe.shapes.entries(), [only] if act.spoilt_by.contains(&only.name()))
        || matches!(maze.solvers.entries(), [only] if act.spoilt_by.contains(&only.name()))
        || !look.themes.entries().iter().any(suits);
    let is_plain = !maze.is_masked() && maze.loaded.is_empty() && maze.race.is_none();
    let agreed = [
        among(&maze.recipe.shapes, act.shapes).is_some(),
        match act.generators {
            [] => !maze.recipe.is_generator_named,
            names => among(&maze.recipe.generators, names).is_some(),
        },
        // Two walkers that meet look good in every act.
        maze.solvers == Choice::named(Script::Meeting.solvers())
            || act.script.solvers().iter().all(|name| among(&maze.solvers, &[name]).is_some()),
        is_plain || act.script != Script::Race,
        is_plain && has_free_scale(maze) || act.figures.is_empty(),
    ];
    (!is_spoilt, agreed.into_iter().filter(|&it| it).count())
}

impl Tour {
    /// Only the acts that agree best with the user's settings take part.
    pub fn new(settings: Arc<ShowSettings>, mood: Mood) -> Self {
        let shapes = &settings.maze.recipe.shapes;
        let mut offers = Vec::new();
        for &style in settings.look.styles.entries() {
            let offer = |act: &'static Act| Offer {
                act,
                style,
                shapes: among(shapes, act.shapes).unwrap_or(shapes.clone()),
            };
            offers.extend(acts(mood, style).into_iter().map(offer));
        }
        let rank = |offer: &Offer| agreement(&settings, offer.act, offer.style);
        let best = offers.iter().map(rank).max();
        offers.retain(|offer| Some(rank(offer)) == best);
        Self { settings, offers }
    }

    /// The turn's shape. A disc is replaced if it would leave too much of the screen empty.
    fn shape(&self, Turn { offer, shape }: Turn, room: Point, dice: &mut Dice) -> &'static Shape {
        let Offer { style, shapes, .. } = &self.offers[offer];
        let proportion = room.x / room.y;
        let fitting = 1.0 / TALLEST_FOR_A_DISC..style.footprint.widest_screen_for_a_disc;
        if !shape.is_disc() || fitting.contains(&proportion) {
            return shape;
        }
        let others = shapes
            .filtered(|it| !it.is_disc())
            .or_else(|| among(&self.settings.maze.recipe.shapes, &["hex"]));
        others.map_or(shape, |it| it.pick(dice))
    }

    /// Picks a theme that suits the act. The themes are split into two groups, for the even and the odd
    /// mazes, so that neighbours differ in their colours. The generated themes form one of the groups.
    fn theme(&self, id: MazeId, &Offer { act, style, .. }: &Offer, dice: &mut Dice) -> Theme {
        let is_generated = |theme: &Theme| [Theme::FRESH, Theme::PASTEL].contains(&theme.name);
        let mut themes = Vec::from_iter(self.settings.look.themes.entries().iter().enumerate());
        let has_generated = themes.iter().any(|(_, theme)| is_generated(theme));
        let group = |place: usize, theme: &Theme| {
            if has_generated { usize::from(is_generated(theme)) } else { place % 2 }
        };
        let preferences: [Preference; 4] = [
            &|_, theme| !style.unsuited_themes.contains(&theme.name),
            &|_, theme| theme.floor.is_light() == act.is_in_daylight(),
            &|_, theme| act.daylight.contains(&theme.name),
            &|place, theme| group(place, theme) as u64 == id.index % 2,
        ];
        for prefers in preferences {
            if themes.iter().any(|&(place, theme)| prefers(place, theme)) {
                themes.retain(|&(place, theme)| prefers(place, theme));
            }
        }
        *dice.pick(&themes).1
    }
}

/// The timing for an act of this length, as far as the user's settings allow that.
fn stretched(timing: &Timing, length: Length) -> Timing {
    let [solve, rest] = match length {
        Length::Short => [45, 85],
        Length::Usual => [120, 100],
        Length::Long => [175, 110],
    };
    let percent = |time: Duration, percent: u32, is_allowed| {
        if is_allowed { time * percent / 100 } else { time }
    };
    Timing {
        solve_time: timing.solve_time.map(|time| percent(time, solve, timing.stretches_solve)),
        post_delay: percent(timing.post_delay, rest, timing.stretches_post_delay),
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
        let turn = running_order::turn(&self.offers, id);
        let offer @ &Offer { act, style, .. } = &self.offers[turn.offer];
        let mut dice = id.dice(Purpose::Tour);
        let mut settings = ShowSettings::clone(&self.settings);
        settings.timing = stretched(&settings.timing, act.length);
        // A generator that works in many places at once would look like static.
        settings.timing.builds_from_entrance = !settings.maze.recipe.is_generator_named
            && (act.generators == BRANCHING || settings.tour == Some(Mood::Calm));
        settings.look.styles = Choice::of([style]);
        settings.look.themes = Themes::of([self.theme(id, offer, &mut dice)]);
        settings.look.theme_seed = Some(seed);

        let maze = &mut settings.maze;
        maze.album = None;
        let is_plain = !maze.is_masked() && maze.loaded.is_empty() && maze.race.is_none();
        if let Some(solvers) = among(&maze.solvers, act.script.solvers()) {
            if is_plain && solvers.entries().len() > 1 {
                maze.race = Some(solvers.clone());
            }
            maze.solvers = solvers;
        }
        maze.solvers = Choice::of([maze.solvers.pick(&mut dice)]);
        let generators = among(&maze.recipe.generators, act.generators);
        maze.recipe.generators =
            Choice::of([generators.as_ref().unwrap_or(&maze.recipe.generators).pick(&mut dice)]);
        if let Some(field) = act.field {
            maze.recipe.fields.get_or_insert(Choice::named(&[field]));
        }
        let across = dice.between(act.across[0], act.across[1]);
        if is_plain && has_free_scale(maze) && !act.figures.is_empty() && !turn.shape.is_disc() {
            maze.masks = vec![Mask::Figure(Choice::<Figure>::named(act.figures).pick(&mut dice))];
        }
        maze.wants_wide_route &= style.defaults.as_ref().is_none_or(|it| it.wants_wide_route);

        let screen = Split::new(&settings, viewport, false).viewport(viewport).size;
        // With `-size`, nothing about the maze may depend on the screen.
        let room = settings.maze.size.map_or(screen.extent(), Dimensions::extent);
        let shape = self.shape(turn, room, &mut dice);
        let maze = &mut settings.maze;
        maze.recipe.shapes = Choice::of([shape]);
        // The built-in emblem is round, and suits only a round maze.
        if maze.logo == Some(Logo::Emblem) && !shape.is_disc() {
            maze.logo = None;
        }
        if !maze.is_masked() {
            let needs_more = shape.has_lines && !act.shapes.contains(&shape.name);
            let across = if needs_more { across.max(FEWEST_ACROSS_LINES) } else { across };
            if has_free_scale(maze) {
                maze.grid_size = Some((screen.short_side() / across as i32).max(SMALLEST_CELL));
            }
            if maze.loaded.is_empty() && style.footprint.usual_route == UsualRoute::ByShape {
                maze.recipe.ends.get_or_insert(Ends::Far);
            }
        }
        settings
    }
}
