//! How a maze's plan appears on the screen.

use super::Projection;
use crate::geometry::{Curve, Direction, Point};
use crate::maze::Cell;

/// The passage that leads into a cell, in a style that moves passages away from their cells. Its lengths are
/// in cells.
pub struct Course {
    /// The cell in which the curve starts.
    pub from: Cell,
    pub curve: Curve,
    /// This is 0 if the passage is not drawn.
    pub radius: f32,
    /// The radius of any light around the end of the curve.
    pub light_at_end: f32,
}

pub trait Viewpoint: Send + Sync {
    /// Where the maze's cells lie among the pixels; roughly, if they are seen in perspective.
    fn projection(&self) -> Projection;

    /// Half the thickness of a wall, in cells. `None` if the style draws no walls.
    fn wall_radius(&self) -> Option<f32>;

    /// Whether the passages are drawn as broad ribbons, which meet in rounded forks.
    fn has_broad_passages(&self) -> bool {
        self.wall_radius().is_none()
    }

    /// `None` if passages run through their cells' doors.
    fn course(&self, _: Cell) -> Option<Course> {
        None
    }

    /// The pixel that shows a place. `height` is a share of a wall's height.
    fn pixel_at(&self, place: Point, _height: f32) -> Point {
        self.projection().point(place)
    }

    /// The place in the maze's plan that a pixel shows.
    fn place_at(&self, pixel: Point) -> Point {
        self.projection().unproject(pixel)
    }

    /// The direction in the maze's plan that an arrow key stands for.
    fn direction_of(&self, arrow: Direction) -> Point {
        arrow.step()
    }
}

/// A maze that is seen from straight above, and has no height.
pub struct FromAbove {
    pub projection: Projection,
    pub wall_radius: Option<f32>,
}

impl Viewpoint for FromAbove {
    fn projection(&self) -> Projection {
        self.projection
    }

    fn wall_radius(&self) -> Option<f32> {
        self.wall_radius
    }
}
