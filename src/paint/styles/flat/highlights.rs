//! The temporary rectangles that lie over everything else: a generator's latest work, the light at
//! a solver's head, and a player's tokens.

use super::cells::fill_id_of;
use crate::geometry::{Rect, Size};
use crate::maze::{DoorChange, Topology};
use crate::paint::{Geometry, Palette, Rgb};
use crate::scene::{Activity, Scene};

pub type Highlight = (Rgb, Rect);

const FADE_LEVELS: usize = 6;
const COMET_CELLS: usize = 10;
/// The side of a hint's first dot, as a share of the player's.
const HINT_SIDE: f32 = 0.75;

pub fn of(scene: &Scene, geometry: Geometry, palette: &Palette) -> Vec<Highlight> {
    let passage = |from, to| geometry.ribbon(from, None).span(geometry.ribbon(to, None));
    match &scene.activity {
        Activity::Still | Activity::Finale(_) | Activity::AfterFinale => Vec::new(),
        Activity::Building { latest, fade, .. } => {
            let age = |later: usize| (later * FADE_LEVELS / fade) as f32 / FADE_LEVELS as f32;
            let afterglow = |(&DoorChange { cell, side, opens }, age)| {
                let (settled, rect) = match opens {
                    true => (palette.floor, passage(cell, scene.maze.grid.beside(cell, side))),
                    false => (
                        palette.wall,
                        geometry.wall_beside(geometry.position(cell), side.direction()),
                    ),
                };
                (palette.fade(palette.accent(), settled, age), rect)
            };
            latest.iter().zip((0..latest.len()).rev().map(age)).map(afterglow).collect()
        }
        Activity::Solving => comet(scene, geometry, palette),
        Activity::Playing => tokens(scene, geometry, palette),
    }
}

/// The light at each of the solver's heads, fading along the path behind it, if the theme has one.
fn comet(scene: &Scene, geometry: Geometry, palette: &Palette) -> Vec<Highlight> {
    let Some(light) = palette.head else { return Vec::new() };
    let trail = &scene.trail;
    let tail = |&head| std::iter::successors(Some(head), |&cell| trail.parent(&scene.maze, cell));
    let lit = |(age, cell)| {
        let mark = trail.get(cell);
        let color = palette.fill(fill_id_of(scene, palette, cell)?).color;
        let faded = palette.fade(light, color, age as f32 / COMET_CELLS as f32);
        Some((faded, geometry.ribbon(cell, mark.back)))
    };
    let comets = trail.heads.iter().flat_map(|head| tail(head).take(COMET_CELLS).enumerate());
    comets.filter_map(lit).collect()
}

/// A ring for the goal and a square for the player, both wider than the trail.
fn tokens(scene: &Scene, geometry: Geometry, palette: &Palette) -> Vec<Highlight> {
    let wide = Geometry::new(geometry.dimensions, geometry.cell).at(geometry.x, geometry.y);
    let token = |cell| wide.node(wide.position(cell));
    let goal = token(scene.maze.exit.cell);
    let ring = goal.minus(goal.inset((goal.width() / 5).max(1)));
    let player = (palette.head.unwrap_or(palette.wall), token(scene.head()));
    let hints = scene.hint_dots().map(|(cell, size)| {
        let room = token(cell);
        let side = (room.width() as f32 * HINT_SIDE * size).round().max(1.0) as i32;
        (player.0, room.centre(Size::new(side, side)))
    });
    ring.map(|side| (palette.accent(), side)).chain(hints).chain([player]).collect()
}
