//! Checks that a picture of a maze either gives the right route or is refused.

use image::codecs::jpeg::JpegEncoder;
use image::imageops::FilterType;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use crate::support::*;

/// The filters for resizing. `Nearest` drops whole lines of pixels when it shrinks a picture, which
/// turns the picture into a different maze.
const FILTERS: [FilterType; 4] =
    [FilterType::Nearest, FilterType::Triangle, FilterType::CatmullRom, FilterType::Lanczos3];

/// One of our own mazes, and what is done to its picture.
#[derive(Debug)]
struct Case {
    seed: u64,
    size: [u32; 2],
    braid: u32,
    look: String,
    cell: u32,
    scale: f32,
    filter: FilterType,
    jpeg_quality: Option<u8>,
}

#[derive(Debug, PartialEq)]
enum Verdict {
    Right,
    Refused,
    Wrong(String),
}

impl Case {
    fn random(seed: u64, look: String, scales: std::ops::Range<f32>) -> Self {
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        let scale = dice.random_range(scales);
        Self {
            seed,
            size: [dice.random_range(3..14), dice.random_range(3..11)],
            braid: if dice.random_bool(0.2) { 50 } else { 0 },
            look,
            cell: dice.random_range(8..26),
            scale,
            filter: FILTERS[dice.random_range(usize::from(scale < 1.0)..FILTERS.len())],
            jpeg_quality: dice.random_bool(0.4).then(|| dice.random_range(60..96)),
        }
    }

    fn judge(&self) -> Verdict {
        let Self { seed, size: [cols, rows], braid, look, cell, .. } = self;
        let generate = format!("generate -seed {seed} -size {cols}x{rows} -braid {braid}");
        let record = Outcome::of(&mut maze(&generate)).ok();
        let png =
            Outcome::of(&mut maze(&format!("{generate} -format png -grid-size {cell} {look}")))
                .ok();
        let (file, picture_size) = self.edited(&png);
        let expected = solve(&record).1;
        let (outcome, answer) = solve(&file);
        if answer["route"].is_null() && answer["fault"] != "no-route" {
            outcome.complains(1, &[]);
            return Verdict::Refused;
        }
        let is_right = if outcome.stderr.contains("pixel by pixel") && !answer["cells"].is_null() {
            self.is_a_walk(&answer["cells"], picture_size, &record)
        } else {
            answer["route"] == expected["route"]
        };
        if is_right {
            Verdict::Right
        } else {
            Verdict::Wrong(format!("{self:?}: {}", answer["moves"]))
        }
    }

    fn edited(&self, png: &[u8]) -> (Vec<u8>, [u32; 2]) {
        let picture = image::load_from_memory(png).unwrap();
        let [width, height] =
            [picture.width(), picture.height()].map(|side| (side as f32 * self.scale) as u32);
        let picture = picture.resize_exact(width, height, self.filter).into_rgb8();
        let mut file = std::io::Cursor::new(Vec::new());
        match self.jpeg_quality {
            Some(quality) => {
                picture.write_with_encoder(JpegEncoder::new_with_quality(&mut file, quality))
            }
            None => picture.write_to(&mut file, image::ImageFormat::Bmp),
        }
        .unwrap();
        (file.into_inner(), [width, height])
    }

    /// Whether a route of pixels leads from the first room to the last, and only through doors.
    fn is_a_walk(&self, pixels: &Value, [width, height]: [u32; 2], record: &[u8]) -> bool {
        let [cols, rows] = self.size.map(i64::from);
        let line = |pixel: u64, side: u32, count: i64| {
            let from_centre =
                (pixel as f32 + 0.5 - side as f32 / 2.0) / (self.cell as f32 * self.scale);
            ((from_centre + count as f32 / 2.0).floor() as i64).clamp(0, count - 1)
        };
        let room = |pixel: &Value| {
            let (x, y) = (
                pixel.as_u64().unwrap() % u64::from(width),
                pixel.as_u64().unwrap() / u64::from(width),
            );
            line(y, height, rows) * cols + line(x, width, cols)
        };
        let mut rooms = Vec::from_iter(pixels.as_array().unwrap().iter().map(room));
        rooms.dedup();
        let has_door = |pair: &[i64]| {
            let side = [-cols, 1, cols, -1].iter().position(|&step| pair[0] + step == pair[1]);
            side.is_some_and(|side| record[pair[0] as usize] >> side & 1 == 1)
        };
        (rooms[0], rooms[rooms.len() - 1]) == (0, cols * rows - 1) && rooms.windows(2).all(has_door)
    }
}

fn solve(file: &[u8]) -> (Outcome, Value) {
    let outcome = Outcome::fed(&mut maze("solve -json -"), file);
    let answer = outcome.text().parse().unwrap();
    (outcome, answer)
}

/// Returns the number of cases that were refused. Fails if any case is read wrongly.
fn refusals(cases: impl Iterator<Item = Case>) -> usize {
    let verdicts = Vec::from_iter(cases.map(|case| case.judge()));
    let wrong = Vec::from_iter(verdicts.iter().filter(|it| matches!(it, Verdict::Wrong(_))));
    assert!(wrong.is_empty(), "{wrong:#?}");
    verdicts.iter().filter(|verdict| **verdict == Verdict::Refused).count()
}

#[test]
fn no_style_or_theme_is_misread_after_resizing_and_compression() {
    let mut looks = Vec::new();
    for style in listed("style") {
        for theme in listed("theme") {
            for route in ["", "", "-solution"] {
                looks.push(format!("-style {style} -theme {theme} {route}"));
            }
        }
    }
    let count = looks.len();
    let cases = (0..).zip(looks).map(|(seed, look)| Case::random(seed, look, 0.5..2.0));
    assert!(refusals(cases) < count, "no picture was read");
}

#[test]
fn at_most_two_percent_of_enlarged_plain_pictures_are_refused() {
    let cases = (0..200).map(|seed| Case::random(seed, String::new(), 1.0..3.0));
    assert!(refusals(cases) <= 4);
}

#[test]
fn no_reduced_plain_picture_is_misread() {
    let cases = (0..200).map(|seed| Case::random(seed, String::new(), 0.25..1.0));
    assert!(refusals(cases) < 200, "no picture was read");
}

fn sample(name: &str) -> String {
    format!("{}/tests/blackbox/samples/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn hard_pictures_and_texts_give_their_true_routes() {
    for (name, options, moves) in [
        ("dim-walls.png", "", Some(31)),
        ("reduced.webp", "", Some(26)),
        ("shrunk.png", "", Some(369)),
        ("fine-wall.png", "", None),
        ("fine-gap.png", "", Some(744)),
        ("wall-between-marks.png", "", None),
        ("one-obstacle.png", "", Some(6)),
        ("round.png", "-start 130,55 -goal 130,130", Some(421)),
        ("round.png", "-start 130,5 -goal 130,130", Some(471)),
        ("dark-rim.png", "", Some(58)),
        ("grey-surround.png", "", Some(58)),
        ("arrows.png", "", Some(15)),
        ("exit-stub.png", "", Some(34)),
        ("narrow.png", "", Some(7)),
        ("number-header.txt", "", Some(13)),
        ("size-header.txt", "-start 1 -goal 2", Some(20)),
    ] {
        let outcome = Outcome::of(maze(&format!("solve -json {options}")).arg(sample(name)));
        let answer: Value = outcome.text().parse().unwrap();
        assert_eq!(answer["moves"].as_u64(), moves, "{name}: {}", outcome.stderr);
        assert_eq!(answer["fault"].as_str(), moves.map_or(Some("no-route"), |_| None), "{name}");
    }
}

#[test]
fn a_corridor_along_the_edge_of_a_marked_picture_is_no_margin() {
    let rows = [
        "..........B",
        ".##########",
        ".#.........",
        ".#.#######.",
        ".#.#R....#.",
        ".#.#####.#.",
        ".#.......#.",
        ".#########.",
        "...........",
    ];
    let color = |x: u32, y: u32| match rows[y as usize].as_bytes()[x as usize] {
        b'#' => [0, 0, 0],
        b'R' => [255, 0, 0],
        b'B' => [0, 0, 255],
        _ => [255; 3],
    };
    let mut file = std::io::Cursor::new(Vec::new());
    let picture = image::RgbImage::from_fn(11, 9, |x, y| image::Rgb(color(x, y)));
    picture.write_to(&mut file, image::ImageFormat::Png).unwrap();
    assert_eq!(solve(file.get_ref()).1["moves"], 58);
}

#[test]
fn a_refusal_names_its_cause() {
    Outcome::of(maze("solve").arg(sample("round.png"))).complains(1, &["one opening", "-goal"]);
    let relief =
        Outcome::of(&mut maze("generate -seed 1 -style relief -grid-size 30 -format png")).ok();
    Outcome::fed(&mut maze("solve -"), &relief).complains(1, &["not clearly distinct", "sharper"]);
}
