//! The fields that the lines of a flow maze can follow. To add one, write a function and add a row
//! to [`FIELDS`].

use std::f32::consts::TAU;

use super::samples::{Samples, doubled, halved};
use crate::catalog::entries;
use crate::dice::Dice;
use crate::geometry::{Bounds, Point};

#[derive(Debug)]
pub struct Field {
    pub name: &'static str,
    about: &'static str,
    pub(super) make: fn(&Space, &mut Dice) -> Flow,
}

static FIELDS: [Field; 3] = [
    Field { name: "vortices", about: "two to six whirlpools that mesh like gears", make: vortices },
    Field { name: "waves", about: "long waves that roll across the maze", make: waves },
    Field { name: "magnet", about: "lines of force that arch from pole to pole", make: magnet },
];

entries!(Field, "field", FIELDS);

/// The space for which a field is made.
pub struct Space<'a> {
    pub frame: Point,
    /// The distance from a place to the nearest place that is not in the maze, in cells.
    pub room_at: &'a dyn Fn(Point) -> f32,
    /// The middle of the logo.
    pub logo: Option<Point>,
}

/// One field, as it is made for one maze.
pub struct Flow {
    /// The direction of the line through a place. Its length and its sign do not matter.
    pub direction: Box<dyn Fn(Point) -> Point>,
    /// The places through which lines are traced first.
    pub seeds: Vec<Point>,
    /// The places that draw the eye, and so suit the ends of the route.
    pub foci: Vec<Point>,
}

/// A maze has at most one vortex or pole for each this many cells, but always has two.
const CELLS_FOR_A_CENTRE: f32 = 420.0;
/// Each centre is the best of this many random places. With more, every maze would look alike.
const PLACES_TRIED: usize = 24;
/// The share of a frame's length that counts as one of its ends.
const END_SHARE: f32 = 0.3;
/// A place is as good as its distance from the other centres, but at most this many times its distance
/// from the maze's border.
const APART_FACTOR: f32 = 2.5;

/// Picks up to `most` places that are well inside the maze and apart from each other.
fn centres(space: &Space, most: u32, dice: &mut Dice) -> Vec<Point> {
    let Point { x: width, y: height } = space.frame;
    let most = ((width * height / CELLS_FOR_A_CENTRE) as u32).clamp(2, most);
    // A long frame needs more centres, or its far end would have only straight lines.
    let fewest = ((width / height).max(height / width).round() as u32).clamp(2, most);
    let count = dice.between(fewest, most).max(dice.between(fewest, most));
    let mut centres = Vec::from_iter(space.logo);
    while centres.len() < (count as usize).max(2 + usize::from(space.logo.is_some())) {
        let merit = |place: Point| {
            let apart = centres.iter().map(|it| it.distance(place)).fold(f32::MAX, f32::min);
            let inside = (space.room_at)(place).min(0.3 * width.min(height));
            apart.min(APART_FACTOR * inside)
        };
        // The first two centres lie toward the frame's two ends, so that the route crosses the picture.
        let along = match centres.len() - usize::from(space.logo.is_some()) {
            0 => 0.0..END_SHARE,
            1 => 1.0 - END_SHARE..1.0,
            _ => 0.0..1.0,
        };
        let places = [(); PLACES_TRIED].map(|()| {
            let [along, across] = [dice.within(along.clone()), dice.within(0.0..1.0)];
            let [x, y] = if width < height { [across, along] } else { [along, across] };
            Point::new(x * width, y * height)
        });
        let best = places.into_iter().max_by(|&one, &other| merit(one).total_cmp(&merit(other)));
        centres.extend(best);
    }
    centres
}

/// Gives each centre the sign 1 or -1, unlike that of the centres nearest to it.
fn alternating_signs(centres: &[Point], dice: &mut Dice) -> Vec<f32> {
    let mut signs = vec![*dice.pick(&[-1.0, 1.0])];
    for &centre in &centres[1..] {
        let pull = |(other, sign): (&Point, &f32)| sign / other.distance(centre).max(1.0).powi(3);
        signs.push(-centres.iter().zip(&signs).map(pull).sum::<f32>().signum());
    }
    signs
}

fn vortices(space: &Space, dice: &mut Dice) -> Flow {
    /// A spiral with two arms moves out by two lanes in each turn. This is that pitch at radius 1.
    const TWO_ARMS: f32 = 2.0 * super::lines::LANE / TAU;
    let centres = centres(space, 6, dice);
    let signs = alternating_signs(&centres, dice);
    let looseness = dice.within(0.0..0.16);
    let hand = *dice.pick(&[-1.0, 1.0]);
    let vortices = Vec::from_iter(
        centres.iter().zip(signs).map(|(&centre, sign)| (centre, sign * dice.within(0.7..1.3))),
    );
    let direction = move |place: Point| {
        let pull = |&(centre, strength): &(Point, f32)| {
            let radius = place.distance(centre).max(0.1);
            let outward = (place - centre) * (1.0 / radius);
            let pitch = hand * (TWO_ARMS / radius + looseness * radius / (radius + 12.0));
            (outward.clockwise() + outward * pitch) * (strength / (radius * radius.sqrt()))
        };
        vortices.iter().map(pull).fold(Point::default(), |sum, it| sum + it)
    };
    let arms = |&centre: &Point| [-0.9, 0.9].map(|x| centre + Point::new(x, 0.0));
    let foci = centres[usize::from(space.logo.is_some())..].to_vec();
    Flow { direction: Box::new(direction), seeds: foci.iter().flat_map(arms).collect(), foci }
}

fn magnet(space: &Space, dice: &mut Dice) -> Flow {
    let centres = centres(space, 4, dice);
    let poles = Vec::from_iter(centres.iter().copied().zip(alternating_signs(&centres, dice)));
    let twist = dice.within(-0.45..0.45);
    let direction = move |place: Point| {
        let pull = |&(centre, sign): &(Point, f32)| {
            let outward = place - centre;
            (outward + outward.clockwise() * twist) * (sign / outward.dot(outward).max(0.01))
        };
        poles.iter().map(pull).fold(Point::default(), |sum, it| sum + it)
    };
    let rays =
        |&centre: &Point| (0..6).map(move |ray| centre + Point::at_angle(TAU * ray as f32 / 6.0));
    let foci = centres[usize::from(space.logo.is_some())..].to_vec();
    Flow { direction: Box::new(direction), seeds: foci.iter().flat_map(rays).collect(), foci }
}

fn waves(space: &Space, dice: &mut Dice) -> Flow {
    let Point { x: width, y: height } = space.frame;
    let heading = dice.within(-0.4..0.4) + if width < height { TAU / 4.0 } else { 0.0 };
    let span = width.min(height).max(24.0);
    // Each swell has a wave vector, a phase, and the greatest angle by which it turns the lines.
    let swells = [(0.55..0.85, 0.75..1.0), (1.1..1.9, 0.3..0.55)].map(|(lengths, angles)| {
        let across = Point::at_angle(heading + dice.within(-0.6..0.6));
        (across * (TAU / (span * dice.within(lengths))), dice.within(0.0..TAU), dice.within(angles))
    });
    let direction = move |place: Point| {
        let turn =
            |&(wave, phase, angle): &(Point, f32, f32)| angle * libm::sinf(wave.dot(place) + phase);
        Point::at_angle(heading + swells.iter().map(turn).sum::<f32>())
    };
    let [near, far] = [0.06, 0.94];
    let corners = *dice.pick(&[[[near, near], [far, far]], [[near, far], [far, near]]]);
    let foci = corners.map(|[x, y]| Point::new(x * width, y * height)).into();
    Flow { direction: Box::new(direction), seeds: vec![space.frame * 0.5], foci }
}

/// The contours of a picture's tones.
pub fn of_picture(tones: &Samples<f32>, frame: Bounds) -> Flow {
    /// The radii by which the tones and their contours are blurred, in cells.
    const TONE_BLUR: f32 = 0.35;
    const CONTOUR_BLUR: f32 = 1.3;
    /// A share of a far more blurred copy of the contours is added, which fills the flat areas.
    const WIDE_BLUR: f32 = 5.0;
    const WIDE_SHARE: f32 = 0.9;
    /// Where a picture is quite flat, its lines are level.
    const LEVEL: f32 = 1e-3;
    /// One line is started on a strong edge for each this many samples.
    const SAMPLES_FOR_A_SEED: usize = 60;
    let contours = tones.clone().blurred(TONE_BLUR).contours().blurred(CONTOUR_BLUR);
    let wide = contours.clone().blurred(WIDE_BLUR);
    let level = doubled(Point::new(LEVEL, 0.0));
    let mixed = contours.map(|place, &own| own + wide.at(place) * WIDE_SHARE + level);
    let within = mixed.iter().filter(|(place, _)| frame.meets(Bounds::at(*place)));
    let mut edges = Vec::from_iter(within.step_by(5).map(|(place, it)| (it.length(), place)));
    edges.sort_by(|one, other| other.0.total_cmp(&one.0));
    edges.truncate(mixed.values.len() / SAMPLES_FOR_A_SEED);
    Flow {
        direction: Box::new(move |place| halved(mixed.at(place))),
        seeds: edges.into_iter().map(|(_, place)| place).collect(),
        foci: Vec::new(),
    }
}
