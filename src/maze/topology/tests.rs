//! Properties that every shape and mask must have.

use proptest::prelude::*;

use super::*;
use crate::catalog::{Choice, Entry};
use crate::dice::{MazeId, Purpose};
use crate::maze::{Ends, route};
use crate::testing::{any_maker, any_maze, maker, seeded};

fn contains(outline: &[Point], point: Point) -> bool {
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    let crosses = |&(a, b): &(&Point, &Point)| {
        (a.y > point.y) != (b.y > point.y) && ((*b - *a).cross(point - *a) > 0.0) == (b.y > a.y)
    };
    sides.filter(crosses).count() % 2 == 1
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn cells_lie_within_the_frame_and_do_not_overlap(mut maker in any_maker()) {
        maker.is_masked = true;
        let Grid::Mesh(mesh) = maker.make(0).maze.grid else { panic!("a mask needs a mesh") };
        let frame = Bounds::default().with(mesh.extent()).grown(0.002);
        for cell in mesh.cells() {
            for &corner in mesh.tiling.outline(cell) {
                prop_assert!(frame.meets(Bounds::at(corner)));
                let inside = corner.toward(mesh.centre(cell), 0.3);
                let mut holders = Vec::new();
                mesh.each_cell_in(Bounds::at(inside), |other| {
                    if contains(mesh.tiling.outline(other), inside) {
                        holders.push(other);
                    }
                });
                prop_assert_eq!(holders, [cell]);
            }
        }
    }

    #[test]
    fn far_ends_have_the_longest_route((maze, _) in any_maze()) {
        let grid = maze.grid.clone();
        prop_assume!(["square", "hex", "triangle", "weave"].contains(&grid.shape().name));
        let rim = Vec::from_iter(grid.rooms().filter(|&cell| !grid.rim(cell).is_empty()));
        let farthest = |&from| {
            let distances = route::distances(&grid, from);
            rim.iter().map(|to| distances[to.index()] as usize).max()
        };
        let far = Ends::Far.place(maze.grid, &mut MazeId { seed: 0, index: 0 }.dice(Purpose::Gates));
        let length = far.shortest_route().map(|route| route.len());
        prop_assert_eq!(length, rim.iter().filter_map(farthest).max());
    }
}

#[test]
fn a_cell_has_about_the_area_of_a_square() {
    for shape in Shape::names() {
        let share = if shape == "polar" { std::f32::consts::FRAC_PI_4 } else { 1.0 };
        let mut maker = maker("sets", 60, 60);
        maker.recipe.shapes = Choice::named(&[shape]);
        let cells = maker.make(0).maze.grid.len() as f32 / (3600.0 * share);
        assert!((0.9..1.1).contains(&cells), "{shape}: {cells}");
    }
}
