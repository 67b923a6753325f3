//! Where on the screen a place above the table is seen, and what a pixel looks at.

use super::view::{ViewAngles, unit_at};
use crate::geometry::{Bounds, Point, Rect};

/// The focal length, in diagonals of the picture. A long lens keeps far cells large enough to see.
const FOCAL_LENGTH: f32 = 1.3;

/// Depths are clamped to this share of the camera's distance. Anything nearer is far off screen.
const NEAREST: f32 = 0.1;

/// How far a chord may stray from its curve, in pixels.
const TOLERANCE: f32 = 0.2;

/// Each round of fitting more than halves the error.
const FITTING_ROUNDS: usize = 20;

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// The place on the table that is seen in the middle of the picture.
    target: Point,
    middle: Point,
    /// The directions in the plan that lead to the right of the picture, and toward the viewer.
    right: Point,
    forward: Point,
    cosine: f32,
    sine: f32,
    /// The distance from the eye to the target, in cells.
    distance: f32,
    /// The focal length, in pixels.
    focal_length: f32,
}

impl Camera {
    /// A camera that looks at the plan's origin, where a cell is `scale` pixels wide.
    pub fn new(view: ViewAngles, picture: Bounds, scale: f32) -> Self {
        let right = unit_at(-view.turn);
        let tilt = unit_at(view.tilt);
        let focal_length = FOCAL_LENGTH * picture.size().length();
        Self {
            target: Point::default(),
            middle: picture.middle(),
            right,
            forward: right.clockwise(),
            cosine: tilt.x,
            sine: tilt.y,
            distance: focal_length / scale,
            focal_length,
        }
    }

    /// The nearest camera that still sees walls of this height at all the places.
    pub fn fitting(view: ViewAngles, picture: Bounds, places: &[Point], height: f32) -> Self {
        let plan = Bounds::around(places.iter().copied());
        let room = picture.size();
        let mut camera = Self::new(view, picture, room.x.min(room.y) / plan.size().length());
        camera.target = plan.middle();
        for _ in 0..FITTING_ROUNDS {
            let seen = camera.picture_of(places.iter().copied(), height);
            camera.target = camera.ground(seen.middle());
            camera.distance *= (seen.size().x / room.x).max(seen.size().y / room.y);
        }
        camera
    }

    /// The size of a cell in the middle of the picture, in pixels.
    pub fn scale(&self) -> f32 {
        self.focal_length / self.distance
    }

    /// How far a chord may stray from a curve that is to look smooth, in cells.
    pub fn tolerance(&self) -> f32 {
        TOLERANCE / self.scale()
    }

    #[inline]
    pub fn scale_at(&self, place: Point, height: f32) -> f32 {
        let nearer = (place - self.target).dot(self.forward) * self.sine + height * self.cosine;
        self.focal_length / (self.distance - nearer).max(NEAREST * self.distance)
    }

    #[inline]
    pub fn project(&self, place: Point, height: f32) -> Point {
        let offset = place - self.target;
        let down = offset.dot(self.forward) * self.cosine - height * self.sine;
        self.middle + Point::new(offset.dot(self.right), down) * self.scale_at(place, height)
    }

    /// The bounds on the screen of posts of this height at all the places.
    #[inline]
    pub fn picture_of(&self, places: impl IntoIterator<Item = Point>, height: f32) -> Bounds {
        let ends = |place| [self.project(place, 0.0), self.project(place, height)];
        Bounds::around(places.into_iter().flat_map(ends))
    }

    /// The pixels that show anything within `reach` of the places, up to a height.
    #[inline]
    pub fn pixels(&self, places: &[Point], height: f32, reach: f32) -> Rect {
        // Perspective stretches what lies off the middle, and edges are smoothed over a pixel.
        let margin = 1.1 * reach * self.scale_at(places[0], height) + 1.0;
        Rect::around(self.picture_of(places.iter().copied(), height).grown(margin))
    }

    /// The place on the table that is seen at the middle of a row, and the step to the next pixel.
    #[inline]
    pub fn row(&self, y: f32) -> (Point, Point) {
        let slope = (y - self.middle.y) / self.focal_length;
        let forward = slope * self.distance / (self.cosine + slope * self.sine);
        let depth = self.distance - forward * self.sine;
        let step = self.right * (depth / self.focal_length);
        (self.target + self.forward * forward, step)
    }

    /// How tall upright things look: 0 when seen from straight above, and nearly 1 at a steep tilt.
    pub fn uprightness(&self) -> f32 {
        self.sine.sqrt()
    }

    pub fn middle(&self) -> Point {
        self.middle
    }

    #[inline]
    pub fn ground(&self, pixel: Point) -> Point {
        let (middle, step) = self.row(pixel.y);
        middle + step * (pixel.x - self.middle.x)
    }

    /// The place on the table under the eye, and the eye's height.
    #[inline]
    pub fn eye(&self) -> (Point, f32) {
        (self.target + self.forward * (self.distance * self.sine), self.distance * self.cosine)
    }

    /// The place at which a pixel's ray has come down to a height.
    pub fn place_at(&self, pixel: Point, height: f32) -> Point {
        let (eye, eye_height) = self.eye();
        self.ground(pixel).toward(eye, height / eye_height)
    }

    /// Eight places in the plan that enclose all that these pixels can show, up to a height.
    pub fn around_all_seen_in(&self, pixels: Rect, height: f32) -> [Point; 8] {
        let (eye, eye_height) = self.eye();
        let corners = pixels.bounds().corners().map(|corner| self.ground(corner));
        let rises = [0.0, height / eye_height];
        std::array::from_fn(|it| corners[it / 2].toward(eye, rises[it % 2]))
    }

    /// The steps in the plan that match one pixel to the right and one pixel down, near this place.
    pub fn pixel_steps(&self, place: Point) -> [Point; 2] {
        let pixel = self.project(place, 0.0);
        [Point::new(1.0, 0.0), Point::new(0.0, 1.0)].map(|step| self.ground(pixel + step) - place)
    }

    /// Converts a direction on the screen to a direction in the plan.
    pub fn in_plan(&self, way: Point) -> Point {
        self.right * way.x + self.forward * way.y
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_fitted_plan_lies_inside_the_picture_and_touches_two_opposite_edges(
            tilt in 0.0..ViewAngles::STEEPEST_TILT,
            turn in -180.0f32..180.0,
            screen in [60..4000, 60..4000],
            plan in [1.0f32..300.0, 1.0f32..300.0],
        ) {
            let picture = Rect::new(7, 9, screen[0], screen[1]).bounds();
            let corners = Bounds::default().with(Point::new(plan[0], plan[1])).corners();
            let camera = Camera::fitting(ViewAngles { tilt, turn }, picture, &corners, 0.4);
            let seen = camera.picture_of(corners, 0.4);
            prop_assert_eq!(seen.clip(picture.grown(0.5)), seen);
            let spare = picture.size() - seen.size();
            prop_assert!(spare.x.min(spare.y) < 1.0);
            let back = camera.place_at(camera.project(corners[2], 0.4), 0.4);
            prop_assert!(back.distance(corners[2]) < 0.01);
        }
    }
}
