//! The rows for `-picture`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::Programs;
use crate::rig::{Server, side_by_side};
use crate::table::{limit_row, median, share_row};

/// The options that `-picture` implies, except for the style and the cell size.
const ROUND: &str = "-shape hex -generator wilson -solver flood -no-logo \
                     -build-time 3s -pre-delay 500ms -solve-time 15s -post-delay 12s";
const ROUND_TIME: Duration = Duration::from_millis(30_400);

pub fn all(programs: &Programs) {
    let folder = std::env::temp_dir().join(format!("maze-photos-{}", std::process::id()));
    fs::create_dir_all(folder.join("album")).unwrap();
    let photo = folder.join("album/large.jpg");
    make_photo(&photo);
    let server = Server::start(1920, 1080);
    let time_for = |path: &Path| median((0..3).map(|_| time_to_uncover(programs, &server, path)));
    let alone = time_for(&photo);
    limit_row("A JPEG of 24 million pixels: start to whole picture", "ms", alone, 1500.0);
    rounds(programs, &photo);
    fs::copy(&photo, folder.join("album/other.jpg")).unwrap();
    memory_over_many(programs, &server, &folder.join("album"));
    for file in 0..100_000 {
        let directory = folder.join(format!("album/{}", file % 1000));
        fs::create_dir_all(&directory).unwrap();
        fs::write(directory.join(format!("{file}.txt")), "").unwrap();
    }
    let delay = time_for(&folder.join("album")) - alone;
    limit_row("A tree of 100,000 files: the first picture's delay", "ms", delay, 1000.0);
    fs::remove_dir_all(folder).unwrap();
}

/// The time to uncover a photograph with no delays, in milliseconds.
fn time_to_uncover(programs: &Programs, server: &Server, path: &Path) -> f64 {
    let timing = "-build-time 0 -pre-delay 0 -solve-delay 0";
    let started = Instant::now();
    let arguments = format!("-root -stats -picture {} {timing}", path.display());
    let mut hack = server.launch(&programs.ours, &arguments);
    BufReader::new(hack.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    started.elapsed().as_secs_f64() * 1000.0
}

/// Makes a photograph that has a camera's grain, because the grain causes most of the work of
/// decoding.
fn make_photo(path: &Path) {
    let recipe = "-seed 1 -size 1500x1000 plasma: -resize 400% -attenuate 0.3 +noise gaussian \
                  -quality 92 -sampling-factor 2x2";
    let status = Command::new("convert").args(recipe.split_whitespace()).arg(path).status();
    assert!(status.expect("install imagemagick").success());
}

fn rounds(programs: &Programs, photo: &Path) {
    let looks = [format!("-picture {}", photo.display()), "-style ribbon -grid-size 15".into()];
    let loads = side_by_side(looks, |server, look| {
        let arguments = format!("{ROUND} {look} -theme aurora -seed 1");
        server.load_from_start(&programs.ours, &arguments, ROUND_TIME)
    });
    share_row("A round of that JPEG, with its decoding: CPU, against `ribbon`", "%", loads, 1.5);
}

/// Measures memory over a long slideshow. Each figure is the lowest over ten pictures, because the
/// next picture is being decoded for much of the time.
fn memory_over_many(programs: &Programs, server: &Server, album: &Path) {
    let timing = "-build-time 0 -pre-delay 0 -solve-delay 0 -post-delay 900ms -erase-seconds 0";
    let arguments = format!("-root -stats -picture {} {timing}", album.display());
    let mut hack = server.launch(&programs.ours, &arguments);
    let solved = BufReader::new(hack.0.stdout.take().unwrap()).lines();
    let sizes = Vec::from_iter(solved.take(60).map(|_| {
        sleep(Duration::from_millis(850));
        hack.resident_megabytes()
    }));
    let least = |sizes: &[f64]| sizes.iter().copied().fold(f64::MAX, f64::min);
    let sizes = [least(&sizes[50..]), least(&sizes[10..20])];
    limit_row("Memory while the 60th such picture is shown", "MB", sizes[0], 40.0);
    share_row("Memory at the 60th such picture, against the 20th", "MB", sizes, 1.05);
}
