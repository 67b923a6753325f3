//! The rows for Wayland, under a headless sway.

use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::Programs;
use crate::rig::{Process, Server};
use crate::table::{limit_row, means, share_row};

const SOLVING: &str = "-seed 1 -generator 0 -pre-delay 0";
const WATCHED: Duration = Duration::from_secs(4);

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

/// The CPU load of the hack alone, in percent of a core.
fn own_load(hack: &Process) -> f64 {
    sleep(Duration::from_secs(1));
    let before = hack.cpu();
    sleep(WATCHED);
    100.0 * (hack.cpu() - before) / WATCHED.as_secs_f64()
}

pub fn all(programs: &Programs) {
    let home = std::env::temp_dir().join(format!("maze-benchmark-sway-{}", std::process::id()));
    let sway = start_sway(&home);
    let server = Server::start(1920, 1080);
    let launch = |arguments: &str| {
        let mut maze = command(&programs.ours, &home);
        maze.env("WAYLAND_DISPLAY", "wayland-1").args(arguments.split(' '));
        Process(maze.spawn().unwrap())
    };
    let mut peak = 0.0f64;
    for (style, cell) in [("flat", 7), ("ribbon", 16)] {
        let arguments = format!("{SOLVING} -style {style} -grid-size {cell}");
        let turn = |_| {
            let on_x11 = own_load(&server.launch(&programs.ours, &format!("-root {arguments}")));
            let hack = launch(&format!("-desktop {arguments}"));
            let on_wayland = own_load(&hack);
            peak = peak.max(hack.peak_megabytes());
            [on_wayland, on_x11]
        };
        let work = format!("Wayland, `{style}`: the hack's own CPU, against X11");
        share_row(&work, "%", means((0..2).map(turn)), 1.3);
    }
    limit_row("Wayland: peak memory, with its buffers", "MB", peak, 32.0);
    let hack = launch(&format!("-desktop {SOLVING}"));
    let cover = launch("-fullscreen -pre-delay 1h");
    sleep(Duration::from_secs(1));
    limit_row("Wayland, covered: wake-ups a second", "", hack.wake_rate(WATCHED / 2), 0.0);
    drop((hack, cover, sway));
    std::fs::remove_dir_all(&home).unwrap();
}
