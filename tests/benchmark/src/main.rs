//! The benchmark. `docs/performance.md` explains each row; `tests/benchmark/run` runs it.

mod bulk;
mod classic;
mod files;
mod landscapes;
mod light;
mod photos;
mod relief;
mod rig;
mod shapes;
mod shows;
mod table;
mod tour;
mod wayland;

use std::sync::OnceLock;

use rig::Server;

pub struct Programs {
    pub ours: String,
    pub original: String,
    original_solving: OnceLock<f64>,
}

impl Programs {
    /// The original's CPU while it solves, in percent of a core. Several rows compare with it.
    pub fn original_solving(&self) -> f64 {
        *self.original_solving.get_or_init(|| {
            let server = Server::start(1920, 1080);
            let load = |run| {
                server.solving(&self.original, &format!("-grid-size 7 -generator {}", run % 3)).load
            };
            table::mean((0..9).map(load))
        })
    }
}

type Part = (&'static str, fn(&Programs));

const PARTS: &[Part] = &[
    ("classic", classic::all),
    ("light", light::all),
    ("relief", relief::all),
    ("landscapes", landscapes::all),
    ("tour", tour::all),
    ("photos", photos::all),
    ("shapes", shapes::all),
    ("shows", shows::all),
    ("wayland", wayland::all),
    ("files", files::all),
    ("bulk", bulk::all),
];

fn part_named(name: String) -> Part {
    let parts = PARTS.iter();
    parts.clone().copied().find(|part| part.0 == name).unwrap_or_else(|| {
        let names = Vec::from_iter(parts.map(|part| part.0));
        eprintln!("there is no part {name:?}; there are {names:?}");
        std::process::exit(2)
    })
}

fn main() {
    let mut arguments = std::env::args().skip(1);
    let mut program = || arguments.next().expect("run tests/benchmark/run");
    let programs =
        Programs { ours: program(), original: program(), original_solving: OnceLock::new() };
    let named = Vec::from_iter(arguments.map(part_named));
    table::heading();
    for (_, part) in if named.is_empty() { PARTS } else { &named } {
        part(&programs);
    }
}
