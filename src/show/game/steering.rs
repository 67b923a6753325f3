//! Which door an arrow key selects, and which cells the player can see in fog.

use crate::geometry::{Direction, Point};
use crate::maze::sight::{self, Eye};
use crate::maze::{Cell, MarkKind, Plan, Side, Topology};
use crate::scene::Scene;

/// An arrow selects a door only if the cosine of the angle between them is greater than this.
const NEAR_ENOUGH: f32 = 0.3;
/// Two doors are equally near to an arrow if their cosines differ by less than this.
const TIE: f32 = 0.08;

/// In fog, the player sees every cell within this many moves.
const SIGHT_RANGE: u32 = 2;
/// A corridor counts as straight while the cosine of its angle to its first step is above this.
const STRAIGHT: f32 = 0.9;

fn bearing(scene: &Scene, cell: Cell, side: Side) -> Point {
    (scene.maze.grid.edge(cell, side).middle() - scene.maze.grid.centre(cell)).unit()
}

/// The door nearest to the arrow's direction. A cell can have more doors than there are arrows, so
/// some doors are not the nearest to any arrow. Such a door is chosen once the nearest door has
/// been tried.
pub fn door_toward(
    scene: &Scene,
    arrow: Direction,
    direction_of: impl Fn(Direction) -> Point,
) -> Option<Side> {
    let grid = &scene.maze.grid;
    let head = scene.head();
    let nearness = |side, arrow: Direction| bearing(scene, head, side).dot(direction_of(arrow));
    let best =
        |arrow| grid.doors(head).iter().map(|side| nearness(side, arrow)).fold(0.0, f32::max);
    let is_clear_best = |side, arrow| {
        let mut others = grid.doors(head).without(side).iter();
        others.all(|other| nearness(other, arrow) < nearness(side, arrow) - TIE)
    };
    let claims = |arrow, side| nearness(side, arrow) > NEAR_ENOUGH && is_clear_best(side, arrow);
    let is_spare = |side| !Direction::ALL.into_iter().any(|arrow| claims(arrow, side));
    let rank = |&side: &Side| {
        let is_nearest = nearness(side, arrow) >= best(arrow) - TIE;
        let mark = scene.trail.get(grid.beside(head, side)).kind;
        (mark == MarkKind::Dead, !is_nearest, !is_spare(side), mark == MarkKind::Path)
    };
    let is_best = |side| is_spare(side) || nearness(side, arrow) >= best(arrow) - TIE;
    let is_meant = |&side: &Side| nearness(side, arrow) > NEAR_ENOUGH && is_best(side);
    grid.doors(head).iter().filter(is_meant).min_by_key(rank)
}

/// The door that leads nearest to `target`, or `None` if no door brings the player closer.
pub fn door_nearer(scene: &Scene, target: Point) -> Option<Side> {
    const UNITS_PER_CELL: f32 = 1024.0;
    let grid = &scene.maze.grid;
    let distance = |cell| (grid.centre(cell).distance(target) * UNITS_PER_CELL) as u32;
    let beyond = |&side: &Side| distance(grid.beside(scene.head(), side));
    let nearest = grid.doors(scene.head()).iter().min_by_key(beyond);
    nearest.filter(|it| beyond(it) < distance(scene.head()))
}

/// The rule for which cells the player sees in fog.
#[derive(Clone, Copy)]
pub enum Sight {
    /// The player sees the cells nearby, and down each straight corridor.
    Corridors,
    /// The player sees the cells that the lantern's light reaches.
    Lantern,
}

pub fn look_around(scene: &mut Scene, sight: Sight) {
    match sight {
        _ if scene.seen.is_none() => {}
        Sight::Corridors => look_down_corridors(scene),
        Sight::Lantern => look_by_lantern(scene),
    }
}

/// Reveals the cells that are visible from the middle of the player's cell, and from the door
/// through which the player entered.
fn look_by_lantern(scene: &mut Scene) {
    let head = scene.head();
    let Scene { maze, trail, .. } = &*scene;
    let mut seen = sight::glimpses(maze, Eye { place: maze.grid.centre(head), cells: [head; 2] });
    if let Some((back, parent)) = trail.get(head).back.zip(trail.parent(maze, head)) {
        let place = maze.grid.edge(head, back).middle();
        seen.extend(sight::glimpses(maze, Eye { place, cells: [head, parent] }));
    }
    seen.into_iter().for_each(|glimpse| scene.reveal(glimpse.cell));
}

fn look_down_corridors(scene: &mut Scene) {
    let mut views = vec![(scene.head(), 0, None)];
    while let Some((cell, distance, heading)) = views.pop() {
        scene.reveal(cell);
        for side in scene.maze.grid.doors(cell).iter() {
            let way = bearing(scene, cell, side);
            let straight = heading.filter(|it| way.dot(*it) > STRAIGHT);
            let heading = if distance == 0 { Some(way) } else { straight };
            let next = (scene.maze.grid.beside(cell, side), distance + 1, heading);
            if distance < SIGHT_RANGE || heading.is_some() {
                views.push(next);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_maze, seeded};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn some_arrow_always_leads_into_an_untried_door((maze, _) in any_maze()) {
            let mut scene = Scene::new(maze);
            for cell in scene.maze.grid.rooms().collect::<Vec<_>>() {
                scene.trail.heads = vec![cell];
                let doors = scene.maze.grid.doors(cell);
                for wanted in doors.iter() {
                    for side in doors.iter() {
                        let kind = if side == wanted { MarkKind::Blank } else { MarkKind::Dead };
                        scene.trail.relabel(scene.maze.grid.beside(cell, side), kind);
                    }
                    let mut doors = Direction::ALL.iter().map(|&it| door_toward(&scene, it, Direction::step));
                    prop_assert!(doors.any(|door| door == Some(wanted)));
                }
            }
        }
    }
}
