//! The benchmark. `docs/performance.md` explains each row; `tests/benchmark/run` runs it.

// The product is a program and has no library, so its generators are compiled in here, to be timed
// without the writing of their JSON.
#[allow(dead_code)]
#[path = "../../../src/catalog.rs"]
mod catalog;
#[allow(dead_code)]
#[path = "../../../src/dice.rs"]
mod dice;
#[allow(dead_code)]
#[path = "../../../src/font.rs"]
mod font;
#[allow(dead_code, unused_imports)]
#[path = "../../../src/geometry/mod.rs"]
mod geometry;
#[allow(dead_code, unused_imports)]
#[path = "../../../src/maze/mod.rs"]
mod maze;
#[allow(dead_code)]
#[path = "../../../src/report.rs"]
mod report;

mod build;
mod bulk;
mod classic;
mod files;
mod light;
mod photos;
mod relief;
mod rig;
mod shapes;
mod shows;
mod table;
mod wayland;

pub struct Programs {
    pub ours: String,
    /// An earlier release of ours.
    pub earlier: String,
    pub original: String,
}

type Part = (&'static str, fn(&Programs));

const USUAL_PARTS: &[Part] = &[
    ("classic", classic::all),
    ("light", light::all),
    ("relief", relief::all),
    ("photos", photos::all),
    ("shapes", shapes::all),
    ("shows", shows::all),
    ("wayland", wayland::all),
    ("files", files::all),
    ("bulk", bulk::all),
];
const OTHER_PARTS: &[Part] = &[("build", build::all)];

fn part_named(name: String) -> Part {
    let parts = USUAL_PARTS.iter().chain(OTHER_PARTS);
    parts.clone().copied().find(|part| part.0 == name).unwrap_or_else(|| {
        let names = Vec::from_iter(parts.map(|part| part.0));
        eprintln!("there is no part {name:?}; there are {names:?}");
        std::process::exit(2)
    })
}

fn main() {
    let mut arguments = std::env::args().skip(1);
    let mut program = || arguments.next().expect("run tests/benchmark/run");
    let programs = Programs { ours: program(), earlier: program(), original: program() };
    let named = Vec::from_iter(arguments.map(part_named));
    table::heading();
    for (_, part) in if named.is_empty() { USUAL_PARTS } else { &named } {
        part(&programs);
    }
}
