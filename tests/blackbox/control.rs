//! `maze control`.

use std::process::Command;

use crate::support::*;

/// A display, and a runtime directory that no other test shares.
struct Desktop {
    server: Server,
    runtime: Scratch,
}

impl Desktop {
    fn new() -> Self {
        Self { server: Server::new(), runtime: Scratch::new() }
    }

    fn maze(&self, arguments: &str) -> Command {
        let mut command = self.server.maze(arguments);
        command.env("XDG_RUNTIME_DIR", self.runtime.root());
        command
    }

    fn start(&self, arguments: &str) -> Process {
        Process::start(&mut self.maze(arguments))
    }

    fn control(&self, action: &str) -> Outcome {
        Outcome::of(&mut self.maze(&format!("control {action}")))
    }
}

#[test]
fn next_and_previous_move_through_the_mazes() {
    let desktop = Desktop::new();
    let show = desktop.start(&format!("-root -seed 1 {SOLVE_AND_STAY}"));
    show.stats();
    for (action, index) in
        [("next", 1), ("next", 2), ("previous", 1), ("previous", 0), ("previous", 0)]
    {
        desktop.control(action).ok();
        assert_eq!(show.stats()["index"], index);
    }
    let Server { root, .. } = desktop.server;
    desktop.server.wait_for_picture(root, &Picture::recorded("-seed 1 -geometry 800x600"));
}

#[test]
fn pause_and_resume_reach_every_show_and_do_not_toggle() {
    let desktop = Desktop::new();
    let shows = ["+0+0", "+400+0"]
        .map(|place| desktop.start(&format!("-geometry 400x300{place} {SOLVE_SLOWLY}")));
    let windows = shows.each_ref().map(|show| desktop.server.window_of(show));
    for action in ["resume", "pause", "pause", "resume", "resume"] {
        desktop.control(action).ok();
        match action {
            "pause" => shows.iter().for_each(Process::wait_until_idle),
            _ => windows.iter().for_each(|&window| desktop.server.wait_for_change(window)),
        }
    }
}

#[test]
fn reload_reads_the_resources_again_in_any_mode() {
    let desktop = Desktop::new();
    let resources = desktop.runtime.write("resources", "maze.background: blue\n");
    let _show = Process::start(
        desktop.maze(&format!("-root {DRAW_AND_STAY}")).env("XENVIRONMENT", &resources),
    );
    let server = &desktop.server;
    wait_until("blue", || server.picture(server.root).count(BLUE) > 100_000);
    desktop.runtime.write("resources", "maze.background: red\n");
    desktop.control("reload").ok();
    wait_until("red", || server.picture(server.root).count(RED) > 100_000);
}

#[test]
fn it_reaches_no_other_display_and_no_show_that_has_ended() {
    let desktop = Desktop::new();
    desktop.control("next").complains(1, &["no show"]);
    desktop.control("skip").complains(2, &["skip", "next, previous"]);
    let show = desktop.start(SOLVE_AND_STAY);
    show.stats();
    let other = Server::new();
    desktop.control(&format!("next -display {}", other.display)).complains(1, &["no show"]);
    desktop.control(&format!("next -display {}.0", desktop.server.display)).ok();
    drop(show);
    desktop.control("next").complains(1, &["no show"]);
    assert_eq!(desktop.runtime.files(), [""; 0]);
}

#[test]
fn a_directory_that_others_can_enter_is_not_used() {
    let desktop = Desktop::new();
    let directory = desktop.runtime.path(&format!("maze-{}", rustix::process::geteuid().as_raw()));
    desktop.start(SOLVE_AND_STAY).stats();
    assert_eq!(tool("stat", &["-c", "%a", &directory]).trim(), "700");
    desktop.control("next").complains(1, &["no show"]);
    tool("chmod", &["777", &directory]);
    let show = desktop.start(SOLVE_AND_STAY);
    show.stats();
    assert_eq!(desktop.runtime.files(), [""; 0]);
    desktop.control("next").complains(1, &["not private", "XDG_RUNTIME_DIR"]);
}

#[cfg(feature = "wayland")]
#[test]
fn it_reaches_a_wallpaper_on_wayland() {
    let sway = compositor::Compositor::sway("xwayland disable");
    let show = sway.start_maze(&format!("-desktop -seed 1 {SOLVE_AND_STAY}"));
    show.stats();
    sway.start_maze("control next").outcome().ok();
    sway.wait_for_picture(1, "-seed 1 -count 2 -geometry 640x480");
}
