//! The rows for `-picture`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::Programs;
use crate::rig::Server;
use crate::table::{limit_row, median, share_row};

/// The time from the program's start until the first round has ended.
const ROUND_TIME: Duration = Duration::from_secs(41);

pub fn all(programs: &Programs) {
    let folder = std::env::temp_dir().join(format!("maze-photos-{}", std::process::id()));
    fs::create_dir_all(folder.join("album")).unwrap();
    let photo = folder.join("album/large.jpg");
    make_photo(&photo);
    let server = Server::start(1920, 1080);
    let time_for = |path: &Path| median((0..3).map(|_| time_to_uncover(programs, &server, path)));
    let alone = time_for(&photo);
    limit_row(
        "A JPEG of 24 million pixels: start to solved maze, with no delays",
        "ms",
        alone,
        1500.0,
    );
    fs::copy(&photo, folder.join("album/other.jpg")).unwrap();
    round(programs, &photo, &folder.join("album"));
    memory_over_many(programs, &server, &photo, &folder.join("small"));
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

/// Measures one round's CPU. Beside it, a directory's show holds the next photograph in memory too.
fn round(programs: &Programs, photo: &Path, album: &Path) {
    let other = Server::start(1920, 1080);
    let slideshow = other.launch(&programs.ours, &format!("-root -picture {}", album.display()));
    sleep(Duration::from_secs(3));
    let (load, memory) = std::thread::scope(|scope| {
        let memory = scope.spawn(|| {
            sleep(Duration::from_secs(30));
            slideshow.resident_megabytes()
        });
        let arguments = format!("-seed 1 -picture {}", photo.display());
        let server = Server::start(1920, 1080);
        (server.load_from_start(&programs.ours, &arguments, ROUND_TIME), memory.join().unwrap())
    });
    drop(slideshow);
    let work = "A round of that JPEG, with its decoding: CPU, against the original as it solves";
    share_row(work, "%", [load, programs.original_solving()], 1.5);
    limit_row("Memory while such a photograph is shown", "MB", memory, 64.0);
}

/// Measures memory over a long slideshow, which has smaller files and larger cells to make it quick. Each
/// figure is the median of twenty pictures, because it depends on how far the next picture has been prepared.
fn memory_over_many(programs: &Programs, server: &Server, photo: &Path, album: &Path) {
    fs::create_dir(album).unwrap();
    for name in ["one.jpg", "two.jpg"] {
        let mut convert = Command::new("convert");
        assert!(
            convert
                .arg(photo)
                .args(["-scale", "32%"])
                .arg(album.join(name))
                .status()
                .unwrap()
                .success()
        );
    }
    let quick = "-build-time 0 -pre-delay 0 -solve-delay 0 -post-delay 50ms -grid-size 60";
    let arguments = format!("-root -stats -picture {} {quick}", album.display());
    let mut hack = server.launch(&programs.ours, &arguments);
    let solved = BufReader::new(hack.0.stdout.take().unwrap()).lines();
    let sizes = Vec::from_iter(solved.take(200).map(|_| hack.resident_megabytes()));
    let sizes = [180..200, 10..30].map(|pictures| median(sizes[pictures].iter().copied()));
    share_row("Memory at the 200th photograph, against the 20th", "MB", sizes, 1.05);
}
