//! Where the light falls in a small maze that is seen from above.

use super::*;
use crate::catalog::Entry as _;
use crate::geometry::Direction::{East, North, West};
use crate::geometry::{Point, Size};
use crate::maze::Maze;
use crate::maze::{Dimensions, Gate, MarkKind, Square};
use crate::paint::{CellSize, Frame, OutputKind, PainterChoice, Palette, Style, Viewport};
use crate::paint::{Colors, Gamut, Raster, Rgb, Theme};
use crate::scene::Activity;

const COLS: u32 = 9;
const SIZE: Size = Size::new(720, 280);

fn cell(col: u32, row: u32) -> Cell {
    Cell::new((row * COLS + col) as usize)
}

/// Three corridors side by side, and a door from the middle one's fifth cell to the top one.
fn corridors() -> Scene {
    let mut grid = Square::new(Dimensions::new(COLS, 3));
    for row in 0..3 {
        (0..COLS - 1).for_each(|col| _ = grid.open(cell(col, row), East));
    }
    grid.open(cell(4, 1), North);
    let mut maze = Maze::corner_to_corner(grid);
    maze.entrance.cell = cell(0, 1);
    maze.entrance.side = None;
    Scene { activity: Activity::Solving, ..Scene::new(maze) }
}

fn walked(steps: u32) -> Scene {
    let mut scene = corridors();
    scene.trail.enter(&scene.maze);
    (0..steps).for_each(|col| _ = scene.trail.walk(&scene.maze, cell(col, 1), East.into()));
    scene
}

struct PaintedScene {
    raster: Raster,
    viewpoint: Arc<dyn Viewpoint>,
}

impl PaintedScene {
    fn of(mut scene: Scene, theme: &str) -> Self {
        let palette = Palette::new(Theme::named(theme).unwrap(), &Colors::default(), Gamut::Full);
        let area = SIZE.rect();
        let extras = Extras::new(area, &scene.maze);
        let choice = PainterChoice {
            id: crate::dice::MazeId { seed: 1, index: 0 },
            viewport: Viewport::new(SIZE, 1.0),
            style: Style::named("relief").unwrap(),
            view: ViewAngles::default(),
            photo: None,
            palette: &palette,
            cell: CellSize::AtMost(i32::MAX),
            output_kind: OutputKind::Picture,
        };
        let mut painter = choice.painter(&scene, extras);
        let mut frame = Frame::default();
        painter.update(&mut scene);
        painter.paint_band(&scene, area, &mut frame);
        Self { raster: Raster::of(area, Rgb::BLACK, &frame), viewpoint: painter.viewpoint() }
    }

    fn floor_at(&self, x: f32, y: f32) -> Rgb {
        let pixel = self.viewpoint.pixel_at(Point::new(x, y), 0.0);
        self.raster.get(pixel.x as i32, pixel.y as i32).unwrap()
    }
}

/// How many levels brighter the floor is at a place after the walker has taken `steps` steps.
fn light_after(steps: u32) -> impl Fn(f32, f32) -> i32 {
    let [dark, lit] = [corridors(), walked(steps)].map(|scene| PaintedScene::of(scene, "aurora"));
    move |x, y| i32::from(lit.floor_at(x, y).luma()) - i32::from(dark.floor_at(x, y).luma())
}

#[test]
fn the_lantern_shines_down_its_corridor_and_through_a_door_but_stops_at_walls() {
    let light = light_after(3);
    assert!(light(5.5, 1.5) > 40, "ahead: {}", light(5.5, 1.5));
    assert!(light(5.2, 0.55) > 20, "through the door: {}", light(5.2, 0.55));
    assert_eq!([light(2.5, 0.5), light(4.5, 2.5), light(6.9, 0.7)], [0; 3]);
}

#[test]
fn the_thread_lights_its_own_corridor_and_no_other() {
    let light = light_after(8);
    assert!(light(1.5, 1.75) > 25, "{}", light(1.5, 1.75));
    assert_eq!([light(1.5, 0.75), light(1.5, 2.25)], [0; 2]);
}

#[test]
fn nothing_is_brighter_than_the_lantern() {
    for theme in ["aurora", "ember", "classic", "oled"] {
        let picture = PaintedScene::of(Scene { marks_exit: true, ..walked(5) }, theme);
        let luma = |&(x, y): &(i32, i32)| picture.raster.get(x, y).unwrap().luma();
        let brightest = SIZE.rect().points().map(|pixel| luma(&pixel)).max().unwrap();
        let lantern = picture.viewpoint.pixel_at(Point::new(5.5, 1.5), 0.6);
        for (x, y) in SIZE.rect().points().filter(|pixel| luma(pixel) >= brightest - 2) {
            let distance = Point::new(x as f32, y as f32).distance(lantern);
            assert!(distance < picture.viewpoint.projection().scale / 2.0, "{theme}: {x}, {y}");
        }
    }
}

#[test]
fn skipped_surrounded_and_untouched_cells_differ_in_every_theme() {
    for theme in Theme::names() {
        let floors = [MarkKind::Blank, MarkKind::Skipped, MarkKind::Surrounded].map(|kind| {
            let mut scene = corridors();
            (0..COLS).for_each(|col| scene.trail.relabel(cell(col, 2), kind));
            PaintedScene::of(scene, theme).floor_at(4.5, 2.6).0
        });
        for (one, other, least) in [(0, 1, 10), (0, 2, 4), (1, 2, 15)] {
            let gap = (0..3).map(|it| floors[one][it].abs_diff(floors[other][it])).max().unwrap();
            assert!(gap >= least, "{theme}: {floors:?}");
        }
    }
}

#[test]
fn fog_hides_the_walls_and_floors_that_have_not_been_seen() {
    let mut foggy = corridors();
    foggy.seen = Some(vec![false; foggy.maze.grid.len()]);
    foggy.reveal(cell(1, 1));
    let picture = PaintedScene::of(foggy, "aurora");
    let ridge = |x| picture.floor_at(x, 1.0).luma().abs_diff(picture.floor_at(x, 1.5).luma());
    assert!(ridge(1.5) > 20 && ridge(6.5) <= 2, "{} and {}", ridge(1.5), ridge(6.5));
}

#[test]
fn each_head_carries_a_lantern() {
    let mut scene = walked(1);
    let start = cell(8, 2);
    scene.trail.relabel(start, MarkKind::Path);
    scene.trail.heads.push(start);
    scene.trail.walk(&scene.maze, start, West.into());
    assert_eq!(scene.trail.heads, [cell(1, 1), cell(7, 2)]);
    let [dark, lit] = [corridors(), scene].map(|scene| PaintedScene::of(scene, "aurora"));
    for (x, y) in [(2.7, 1.5), (6.3, 2.5)] {
        assert!(lit.floor_at(x, y).luma() > dark.floor_at(x, y).luma() + 40, "{x}, {y}");
    }
}

#[test]
fn the_light_outside_the_exit_ends_before_the_edge_of_the_picture() {
    let mut scene = corridors();
    scene.maze.exit = Gate { cell: cell(8, 1), side: Some(East.into()) };
    scene.marks_exit = true;
    let dark = PaintedScene::of(scene.clone(), "aurora");
    let lit = PaintedScene::of(Scene { trail: walked(8).trail, ..scene }, "aurora");
    let edge = (0..SIZE.height).map(|y| [&dark, &lit].map(|it| it.raster.get(SIZE.width - 1, y)));
    for [dark, lit] in edge {
        assert!(lit.unwrap().luma() <= dark.unwrap().luma() + 4, "{lit:?} against {dark:?}");
    }
}
