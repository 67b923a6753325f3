//! Cells that lie like the seeds of a sunflower. Each site is one golden angle further round than
//! the last, and the cells grow with their distance from the centre.

use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};

use super::lanes::{self, Site};
use crate::dice::Dice;
use crate::geometry::{Bounds, Point};
use crate::maze::topology::{LinePlace, Polygons};

/// The golden angle, in turns.
const TURN: f64 = 0.381_966_011_250_105;

/// A cell's area grows with this power of its number.
const GROWTH: f64 = 0.36;
/// This share of the frame's cell count is added to each number, or the innermost cells would be specks.
const ADDED_SHARE: f64 = 0.008;
/// The area of a cell whose number is the frame's cell count. The mean area is then about 1.
const LAST_AREA: f64 = 1.3;
/// The area that is kept clear around the goal, so that its mark has room.
const GOAL_AREA: f64 = 2.2;

/// The least distance from a site to the frame's edge, as a share of its cell's width.
const CLEARANCE: f32 = 0.33;

/// How many Fibonacci numbers are needed for the spirals of the largest maze.
const FIBONACCI_STEPS: usize = 19;

pub fn lay(frame: Point, _: &mut Dice) -> Polygons {
    let bounds = Bounds::default().with(frame);
    let centre = bounds.middle();
    let site = |place, lane| Site { place, on_line: LinePlace(0), neighbours: [None; 2], lane };
    let count = f64::from(frame.x * frame.y);
    let mut sites = BTreeMap::new();
    let mut covered = GOAL_AREA.min(count / 20.0);
    for number in 1.. {
        // The cells stop growing only at the far ends of a long frame.
        let share = (f64::from(number) / count).min(1.8);
        let area = LAST_AREA * libm::pow(share + ADDED_SHARE, GROWTH);
        let radius = ((covered + area) / PI).sqrt() as f32;
        covered += area;
        if radius > centre.length() {
            break;
        }
        let (sine, cosine) = libm::sincos(TAU * (f64::from(number) * TURN).fract());
        let place = centre + Point::new(cosine as f32, sine as f32) * radius;
        let width = area.sqrt() as f32;
        if bounds.grown(-CLEARANCE * width).meets(Bounds::at(place)) {
            sites.insert(number, site(place, width));
        }
    }
    let mut sites = along_spirals(sites);
    sites.push(site(centre, 1.0));
    Polygons { foci: vec![centre], ..lanes::cells(sites, bounds, bounds, &|_, _| None) }
}

/// Puts the numbered sites on the spirals that the eye sees. The nearest site further out is always a
/// Fibonacci number of sites later.
fn along_spirals(numbered: BTreeMap<u32, Site>) -> Vec<Site> {
    let fibonacci = std::iter::successors(Some((1, 2)), |&(last, next)| Some((next, last + next)));
    let steps = Vec::from_iter(fibonacci.map(|(step, _)| step).take(FIBONACCI_STEPS));
    let mut left = numbered.clone();
    let mut sites = Vec::new();
    let mut on_line = LinePlace(0);
    while let Some(first) = left.pop_first() {
        on_line = on_line.next();
        let (mut before, mut next) = (None, Some(first));
        while let Some((number, site)) = next {
            // A smaller step leads too far round, and a larger step too far out.
            let near =
                steps.iter().filter(|&&it| (number.isqrt()..4 * number.isqrt() + 9).contains(&it));
            let later = near.filter_map(|step| numbered.get_key_value(&(number + step)));
            let nearest = later.min_by_key(|(_, it)| it.place.distance(site.place).to_bits());
            next = nearest.and_then(|(number, _)| left.remove_entry(number));
            on_line = on_line.next();
            let neighbours = [before.replace(site.place), next.map(|(_, it)| it.place)];
            sites.push(Site { on_line, neighbours, ..site });
        }
    }
    sites
}

#[cfg(test)]
mod tests {
    use crate::catalog::Choice;
    use crate::maze::{Dimensions, Maker, Plan, Recipe, Topology};

    #[test]
    fn the_cells_grow_outward_from_the_goal() {
        let recipe = Recipe { shapes: Choice::named(&["sunflower"]), ..Recipe::default() };
        let maze = Maker::sized(&recipe, &[], 1, Dimensions::new(64, 36)).unwrap().make(0).maze;
        let grid = &maze.grid;
        let radius = |cell| grid.centre(cell).distance(grid.extent() * 0.5);
        assert!(radius(maze.exit.cell) < 0.5 && radius(maze.entrance.cell) > 15.0);
        let widths = [1.5, 8.0, 16.0, 24.0].map(|inner: f32| {
            let ring = grid.cells().filter(|&cell| (inner..inner + 3.0).contains(&radius(cell)));
            ring.clone().map(|cell| grid.width_of(cell)).sum::<f32>() / ring.count() as f32
        });
        assert!(widths.is_sorted() && widths[3] > 1.6 * widths[0], "{widths:?}");
    }
}
