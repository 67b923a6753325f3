//! Running under the real screensaver hosts.

use std::path::Path;

use crate::support::*;

/// Hosts pass no options, so these resources make the program solve one known maze and keep showing
/// it.
const RESOURCES: &str =
    "maze.seed: 5\nmaze.preDelay: 0\nmaze.solveDelay: 0\nmaze.postDelay: 600000000\n";

/// Installs for a user as the docs say, into a directory whose name needs quoting. Then has the
/// daemon blank the screen with the installed program.
fn run_under_xscreensaver(server: &Server, monitors: &[(usize, usize)]) {
    let home = Scratch::new();
    home.write(
        ".xscreensaver",
        "mode: random\nselected: 0\nlock: False\nfade: False\nunfade: False\nprograms: \\\n\n",
    );
    tool("chmod", &["666", &home.path(".xscreensaver")]);
    let prefix = home.path("Ariadne's things");
    Outcome::of(
        home.unprivileged(&home.copy_of_maze()).args(["install", "-user", "-prefix", &prefix]),
    )
    .ok();
    let list = String::from_utf8(home.read(".xscreensaver")).unwrap();
    home.write(".xscreensaver", list.replace("  \"Maze Tour", "- \"Maze Tour"));
    let program = Path::new(&prefix).join("libexec/xscreensaver/maze-rs");
    let resources = home.write("resources", RESOURCES);

    // The stock list is empty, so the daemon can only pick our entries.
    let defaults = home.write("XScreenSaver", "*programs:\n");
    let _daemon = Process::start(
        server
            .user_command(&home, "xscreensaver")
            .arg("--no-splash")
            .envs([("XENVIRONMENT", resources), ("XUSERFILESEARCHPATH", defaults)]),
    );
    let command = |word: &str| {
        Outcome::of(server.user_command(&home, "xscreensaver-command").arg(word)).code == Some(0)
    };
    wait_until("the daemon", || command("--version"));
    wait_until("activation", || command("--activate"));
    for &(x, width) in monitors {
        let expected = Picture::recorded(&format!("-seed 5 -geometry {width}x600"));
        wait_until("the maze", || server.picture(server.root).crop(x, 0, width, 600) == expected);
    }
    assert_eq!(running(&program).len(), monitors.len());
    wait_until("deactivation", || command("--deactivate") && running(&program).is_empty());
}

#[test]
fn it_runs_under_xscreensaver() {
    run_under_xscreensaver(&Server::new(), &[(0, 800)]);
}

#[test]
fn it_runs_on_each_of_two_monitors_under_xscreensaver() {
    let server = Server::new();
    server.split_in_two();
    run_under_xscreensaver(&server, &[(0, 400), (400, 400)]);
}

#[test]
fn it_runs_under_xsecurelock() {
    let (server, home) = (Server::new(), Scratch::new());
    let program = home.copy_of_maze();
    let resources = home.write("resources", RESOURCES);
    let locker = Process::start(
        server
            .user_command(&home, "xsecurelock")
            .env("XSECURELOCK_SAVER", &program)
            .env("XENVIRONMENT", resources),
    );
    server.wait_for_picture(server.root, &Picture::recorded("-seed 5 -geometry 800x600"));
    assert_eq!(running(Path::new(&program)).len(), 1);
    drop(locker);
    wait_until("the hack to go with its host", || running(Path::new(&program)).is_empty());
}

#[test]
fn select_makes_a_running_daemon_show_the_tour_and_uninstall_restores_the_mode() {
    let (server, home) = (Server::new(), Scratch::new());
    let before = "mode:\tblank\nselected:\t0\nlock: False\nfade: False\nunfade: False\n\
                  programs: \\\n  true \\n\\\n  \\n\\\n  false \\n\\\n\n";
    home.write(".xscreensaver", before);
    tool("chmod", &["666", &home.path(".xscreensaver")]);
    let resources = home.write("resources", format!("{RESOURCES}maze.background: blue\n"));
    home.write(".config/maze/config.toml", "style = 'flat'\nbackground = 'blue'");
    let mut daemon = server.user_command(&home, "xscreensaver");
    let _daemon = Process::start(daemon.arg("--no-splash").env("XENVIRONMENT", resources));
    let command = |word: &str| {
        Outcome::of(server.user_command(&home, "xscreensaver-command").arg(word)).code == Some(0)
    };
    wait_until("the daemon", || command("--version"));

    let program = home.copy_of_maze();
    let run = |words: &str| Outcome::of(home.unprivileged(&program).args(words.split(' '))).text();
    let advice = run("install -user");
    assert!(
        advice.contains("install -user -select") && advice.contains(".config/maze/config.toml")
    );
    run("install -user -select");
    assert!(run("install -user -select").contains("already your only screensaver"));
    wait_until("activation", || command("--activate"));
    wait_until("our floor", || server.picture(server.root).count(BLUE) > 100_000);
    let [hack] = &running(&home.root().join(".local/libexec/xscreensaver/maze-rs"))[..] else {
        panic!("one screensaver should be running")
    };
    assert!(std::fs::read_to_string(hack.join("cmdline")).unwrap().contains("maze-rs-tour"));

    run("uninstall -user");
    assert_eq!(String::from_utf8(home.read(".xscreensaver")).unwrap(), before);
    assert!(!home.files().iter().any(|file| file.starts_with(".local")));
}
