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
mod files;
mod light;
mod rig;
mod screensaver;
mod shapes;
mod wayland;

pub struct Programs {
    pub ours: String,
    pub original: String,
}

type Part = fn(&Programs);

const PARTS: &[(&str, Part)] = &[
    ("solving", screensaver::solving),
    ("idle", screensaver::idle),
    ("instant", screensaver::instant),
    ("huge", screensaver::huge),
    ("start", screensaver::start),
    ("pacing", screensaver::pacing),
    ("input", screensaver::input),
    ("shows", screensaver::shows),
    ("wayland", wayland::all),
    ("files", files::all),
    ("light", light::all),
    ("shapes", shapes::all),
    ("bulk", bulk::all),
    ("build", build::all),
];

pub fn row(
    work: &str,
    ours: String,
    theirs: String,
    ratio: String,
    target: &str,
    met: impl Into<Option<bool>>,
) {
    println!(
        "| {work} | {ours} | {theirs} | {ratio} | {target} | {} |",
        met.into().map_or("", |met| if met { "yes" } else { "**no**" })
    );
}

fn figure(value: f64, unit: &str) -> String {
    format!("{value:.*} {unit}", if value < 10.0 { 2 } else { usize::from(value < 100.0) })
}

/// A row for a cost, which should be at most this multiple of another.
pub fn share_row(work: &str, unit: &str, ours: f64, theirs: f64, most: f64) {
    let (ratio, target) = (format!("{:.2}", ours / theirs), format!("at most {most}"));
    row(work, figure(ours, unit), figure(theirs, unit), ratio, &target, ours <= most * theirs);
}

/// A row for a cost, which should be so many times less than the other program's.
pub fn cost_row(work: &str, unit: &str, ours: f64, theirs: f64, times: f64) {
    let figure = |value| figure(value, unit);
    row(
        work,
        figure(ours),
        figure(theirs),
        format!("{:.1}x", theirs / ours),
        &format!("{times}x"),
        theirs / ours >= times,
    );
}

/// A row for a figure that stands alone, and should not pass a limit.
pub fn limit_row(work: &str, unit: &str, ours: f64, limit: f64) {
    row(
        work,
        format!("{ours:.2} {unit}"),
        String::new(),
        String::new(),
        &format!("at most {limit}"),
        ours <= limit,
    );
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values = Vec::from_iter(values);
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [ours, original, wanted @ ..] = &arguments[..] else { panic!("run tests/benchmark/run") };
    if let Some(unknown) = wanted.iter().find(|name| PARTS.iter().all(|(part, _)| part != name)) {
        let names = Vec::from_iter(PARTS.iter().map(|(name, _)| name));
        eprintln!("there is no part {unknown:?}; there are {names:?}");
        std::process::exit(2);
    }
    println!(
        "| Work | maze | The other | Ratio | Target | Met |\n| --- | --- | --- | --- | --- | --- |"
    );
    for (_, part) in
        PARTS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|part| part == name))
    {
        part(&Programs { ours: ours.clone(), original: original.clone() });
    }
}
