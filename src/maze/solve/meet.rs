//! Two walkers search depth first, one from each end, and each heads for the other.
//!
//! When one of them comes to the other's path, it waits there, and the other walks back to it. Until then
//! neither path is known to be a part of the route, so both are marked as unconfirmed.

use crate::maze::{Cell, Knowledge, Mark, MarkKind, Maze, Plan, Side, Solving, Topology, Trail};

/// The route is confirmed this many cells at a time, in each direction.
const CONFIRMED_IN_A_STEP: usize = 2;

#[derive(Clone, Copy, PartialEq)]
enum Walker {
    FromEntrance,
    FromExit,
}

enum MeetPhase {
    Searching,
    /// One walker has found the other's path behind `door`. It waits there while the other walks back to it.
    Waiting {
        waiter: Walker,
        door: Side,
    },
    /// The cells that are not confirmed yet: toward the entrance, and toward the exit. The nearest to the
    /// meeting come last.
    Confirming([Vec<Cell>; 2]),
    Done,
}

struct Meet {
    phase: MeetPhase,
    /// Where each walker stands. `None` if it has found that there is no route.
    places: [Option<Cell>; 2],
    /// For each cell, the walker that has entered it.
    owners: Vec<Option<Walker>>,
}

impl Walker {
    const BOTH: [Self; 2] = [Self::FromEntrance, Self::FromExit];

    fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

pub fn start(maze: &Maze, trail: &mut Trail, _: Knowledge) -> Box<dyn Solving> {
    let Maze { grid, entrance, exit } = maze;
    let places = [Some(entrance.cell), Some(exit.cell)];
    let mut meet = Meet { phase: MeetPhase::Done, places, owners: vec![None; grid.len()] };
    trail.enter(maze);
    if entrance.cell != exit.cell {
        // A cell's colour comes from its distance along the route. The second walker starts at the far end of
        // the route, so its distances count down.
        let distance = maze.route_length() as u16;
        trail.set(exit.cell, Mark { kind: MarkKind::Path, back: exit.side, distance });
        trail.heads.push(exit.cell);
        trail.mark_path_unconfirmed();
        meet.owners[entrance.cell.index()] = Some(Walker::FromEntrance);
        meet.owners[exit.cell.index()] = Some(Walker::FromExit);
        meet.phase = MeetPhase::Searching;
    }
    Box::new(meet)
}

impl Meet {
    /// Moves a walker on by one cell, unless it stands at a door to the other's path. Returns that door.
    fn search(&mut self, maze: &Maze, trail: &mut Trail, walker: Walker) -> Option<Side> {
        let (grid, here) = (&maze.grid, self.places[walker as usize]?);
        let is_others_path = |cell: Cell| {
            self.owners[cell.index()] == Some(walker.other())
                && trail.get(cell).kind == MarkKind::Path
        };
        if let Some(door) =
            grid.doors(here).iter().find(|&it| is_others_path(grid.beside(here, it)))
        {
            return Some(door);
        }
        let target = grid.centre(self.places[walker.other() as usize].unwrap_or(here));
        let distance =
            |&side: &Side| grid.centre(grid.beside(here, side)).distance(target).to_bits();
        let Some(heading) = trail.blank_doors(maze, here).iter().min_by_key(distance) else {
            self.go_back(maze, trail, walker);
            return None;
        };
        let next = trail.walk(maze, here, heading);
        if walker == Walker::FromExit {
            let distance = trail.get(here).distance.saturating_sub(1);
            trail.set(next, Mark { distance, ..trail.get(next) });
        }
        self.owners[next.index()] = Some(walker);
        self.places[walker as usize] = Some(next);
        None
    }

    fn go_back(&mut self, maze: &Maze, trail: &mut Trail, walker: Walker) {
        let Some(here) = self.places[walker as usize] else { return };
        trail.relabel(here, MarkKind::Dead);
        self.places[walker as usize] = trail.parent(maze, here);
        trail.move_head(here, trail.parent(maze, here));
    }

    /// Joins the paths of two walkers that stand on the two sides of a door, so that every cell of the
    /// route leads back to the entrance.
    fn join(maze: &Maze, trail: &mut Trail, places: [Cell; 2]) -> MeetPhase {
        let path =
            |from| Vec::from_iter(std::iter::successors(Some(from), |&it| trail.parent(maze, it)));
        let mut halves = places.map(path);
        let mut previous = places[0];
        for &cell in &halves[1] {
            let back =
                maze.grid.doors(cell).iter().find(|&it| maze.grid.beside(cell, it) == previous);
            let distance = trail.get(previous).distance.wrapping_add(1);
            trail.set(cell, Mark { kind: MarkKind::Path, back, distance });
            previous = cell;
        }
        halves.iter_mut().for_each(|half| half.reverse());
        MeetPhase::Confirming(halves)
    }
}

impl Solving for Meet {
    fn is_done(&self) -> bool {
        matches!(self.phase, MeetPhase::Done)
    }

    fn step(&mut self, maze: &Maze, trail: &mut Trail) {
        if let MeetPhase::Searching = self.phase {
            let before = self.places;
            for waiter in Walker::BOTH {
                if let Some(door) = self.search(maze, trail, waiter) {
                    self.phase = MeetPhase::Waiting { waiter, door };
                    break;
                }
            }
            if self.places == [None; 2] {
                self.phase = MeetPhase::Done;
            }
            // No walker takes two moves in one step.
            if self.places != before {
                return;
            }
        }
        if let (MeetPhase::Waiting { waiter, door }, [Some(first), Some(second)]) =
            (&self.phase, self.places)
        {
            let (other, places) = (waiter.other(), [first, second]);
            if places[other as usize] != maze.grid.beside(places[*waiter as usize], *door) {
                return self.go_back(maze, trail, other);
            }
            self.phase = Self::join(maze, trail, places);
        }
        if let MeetPhase::Confirming(halves) = &mut self.phase {
            for half in halves.iter_mut() {
                let kept = half.len().saturating_sub(CONFIRMED_IN_A_STEP);
                half.drain(kept..).for_each(|cell| trail.confirm(cell));
            }
            if halves.iter().all(Vec::is_empty) {
                self.phase = MeetPhase::Done;
            }
        }
    }
}
