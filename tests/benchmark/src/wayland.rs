//! The rows for Wayland, under a headless sway.

use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::rig::{Process, Server};
use crate::{Programs, limit_row, mean, share_row};

const SOLVING: &str = "-seed 1 -generator 0 -grid-size 7 -pre-delay 0";
const WATCHED: Duration = Duration::from_secs(6);
/// Two of 1920x1080, which the resident set leaves out since they are never mapped.
const BUFFER_MEGABYTES: f64 = 2.0 * 4.0 * 1920.0 * 1080.0 / 1e6;

fn command(program: &str, home: &Path) -> Command {
    let mut command = Command::new(program);
    command.env_clear().env("PATH", "/usr/bin:/bin").env("XDG_RUNTIME_DIR", home);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn start_sway(home: &Path) -> Process {
    std::fs::create_dir(home).unwrap();
    std::fs::set_permissions(home, std::fs::Permissions::from_mode(0o777)).unwrap();
    std::fs::write(home.join("config"), "output * resolution 1920x1080\nxwayland disable\n")
        .unwrap();
    let mut sway = command("sway", home);
    sway.arg("-c").arg(home.join("config"));
    sway.envs([("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman")]);
    if nix::unistd::geteuid().is_root() {
        sway.uid(65534).gid(65534);
    }
    let sway = Process(sway.spawn().expect("install sway"));
    sleep(Duration::from_secs(2));
    sway
}

/// Its own percent of a core, and its wake-ups a second.
fn watch(hack: &Process) -> [f64; 2] {
    sleep(Duration::from_secs(1));
    let (cpu, wake_ups) = (hack.cpu(), hack.wake_ups());
    sleep(WATCHED);
    [100.0 * (hack.cpu() - cpu), hack.wake_ups() - wake_ups].map(|it| it / WATCHED.as_secs_f64())
}

/// The share of the screen that a frame damages, from the protocol's log.
fn damaged_percent(mut hack: Command) -> f64 {
    let output = hack.arg("-duration=4s").env("WAYLAND_DEBUG", "1").stderr(Stdio::piped()).output();
    let log = String::from_utf8(output.unwrap().stderr).unwrap();
    let area = |call: &str| {
        let numbers = call.split([',', ')']).map(|number| number.trim().parse::<f64>().unwrap());
        numbers.skip(2).take(2).product::<f64>()
    };
    let frames = log.split(".commit(").skip(20);
    let areas = frames.map(|frame| frame.split(".damage_buffer(").skip(1).map(area).sum::<f64>());
    100.0 * mean(areas) / (1920.0 * 1080.0)
}

pub fn all(programs: &Programs) {
    let home = std::env::temp_dir().join(format!("maze-benchmark-sway-{}", std::process::id()));
    let (sway, server) = (start_sway(&home), Server::start(1920, 1080));
    let maze = |arguments: &str| {
        let mut maze = command(&programs.ours, &home);
        maze.env("WAYLAND_DISPLAY", "wayland-1").args(arguments.split(' '));
        maze
    };
    let launch = |arguments: &str| Process(maze(arguments).spawn().unwrap());
    let wallpaper = format!("-desktop {SOLVING}");
    let sample = |_| {
        let on_x11 = watch(&server.launch(&programs.ours, &format!("-root {SOLVING}")))[0];
        let hack = launch(&wallpaper);
        [watch(&hack)[0], on_x11, hack.peak_megabytes() + BUFFER_MEGABYTES]
    };
    let samples = [0, 1, 2].map(sample);
    let [ours, on_x11, memory] = [0, 1, 2].map(|which| mean(samples.map(|sample| sample[which])));
    share_row("Wayland, solving: the hack's own CPU, against X11", "%", ours, on_x11, 2.0);
    limit_row("Wayland: peak memory, with its buffers", "MB", memory, 25.0);
    limit_row(
        "Wayland: the screen that a frame damages",
        "%",
        damaged_percent(maze(&wallpaper)),
        1.0,
    );
    let waiting = watch(&launch("-desktop -pre-delay 1h"))[1];
    limit_row("Wayland, in a delay", "wake-ups a second", waiting, 0.0);
    let (hack, cover) = (launch(&wallpaper), launch("-fullscreen -pre-delay 1h"));
    limit_row("Wayland, covered", "wake-ups a second", watch(&hack)[1], 0.0);
    drop((hack, cover, sway));
    std::fs::remove_dir_all(&home).unwrap();
}
