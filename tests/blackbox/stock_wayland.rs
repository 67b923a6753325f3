//! The wallpaper and the saver on sway and Mutter in their default configurations, together with an
//! idle daemon and a locker.

use crate::support::compositor::Compositor;
use crate::support::*;

/// The background colours of swaybar and swaylock.
const BAR: Color = [0x32; 3];
const LOCK: Color = WHITE;

fn wait_for_wallpaper(sway: &Compositor, output: u32, seed: u32) {
    let top = sway.bar_height();
    let maze = Picture::recorded(&format!("-seed {seed} -geometry 640x{}", 480 - top));
    wait_until(&format!("the maze of seed {seed} below the bar"), || {
        let screen = sway.picture(output);
        screen.at(200, 2) == BAR && screen.crop(0, top, 640, 480 - top) == maze
    });
}

fn start_wallpaper(sway: &Compositor, options: &str) -> Process {
    sway.start_maze(&format!("-desktop {options} {SOLVE_AND_STAY}"))
}

fn add_output(sway: &Compositor) {
    sway.tell("create_output");
    wait_until("its bar", || sway.picture(2).at(200, 2) == BAR);
}

#[test]
fn a_wallpaper_shows_over_swaybg_and_below_swaybar_also_after_a_reload() {
    let sway = Compositor::stock_sway();
    let hack = start_wallpaper(&sway, "-seed 1");
    wait_for_wallpaper(&sway, 1, 1);
    sway.tell("reload");
    hack.wait_until_idle();
    wait_until("the bar and a whole solved maze", || {
        let (screen, top) = (sway.picture(1), sway.bar_height());
        let below = screen.crop(0, top, 640, 480 - top);
        screen.at(200, 2) == BAR && below.has(GREEN) && below.count(BLACK) > below.pixels.len() / 10
    });
}

#[test]
fn a_geometry_as_high_as_the_output_ends_at_the_bar() {
    let sway = Compositor::stock_sway();
    let _hack = start_wallpaper(&sway, "-seed 1 -geometry 640x480+0+0");
    wait_for_wallpaper(&sway, 1, 1);
}

#[test]
fn a_wallpaper_asks_for_the_layer_that_it_is_given() {
    let sway = Compositor::stock_sway();
    for (options, layer) in [("", 1), ("-layer bottom", 1), ("-layer background", 0)] {
        let mut command = sway.client(maze(&format!("-desktop -duration 1ms {options}")));
        let log = Outcome::of(command.env("WAYLAND_DEBUG", "1")).stderr;
        let request = log.lines().find(|line| line.contains("get_layer_surface")).unwrap();
        assert!(request.contains(&format!(", {layer}, ")), "{request}");
    }
}

#[test]
fn a_later_wallpaper_replaces_an_earlier_one_where_they_overlap() {
    let sway = Compositor::stock_sway();
    add_output(&sway);
    let mut both = start_wallpaper(&sway, "-seed 1");
    wait_for_wallpaper(&sway, 2, 2);
    let second = start_wallpaper(&sway, "-seed 5 -monitor HEADLESS-2");
    wait_for_wallpaper(&sway, 2, 5);
    drop(second);
    wait_until("swaybg", || !sway.picture(2).has(GREEN));
    wait_for_wallpaper(&sway, 1, 1);

    let mut second = start_wallpaper(&sway, "-seed 6 -monitor HEADLESS-2");
    let mut first = start_wallpaper(&sway, "-seed 7 -monitor HEADLESS-1");
    both.outcome().ok();
    wait_for_wallpaper(&sway, 1, 7);
    wait_for_wallpaper(&sway, 2, 6);
    let _last = start_wallpaper(&sway, "-seed 8");
    first.outcome().ok();
    second.outcome().ok();
    wait_for_wallpaper(&sway, 2, 9);
}

#[test]
fn a_wallpaper_waits_for_its_monitor_and_knows_it_by_its_model() {
    let sway = Compositor::stock_sway();
    let waiting = start_wallpaper(&sway, "-seed 1 -monitor HEADLESS-2");
    assert!(waiting.warning().contains("waiting"));
    sway.tell("create_output");
    waiting.stats();
    let _by_model = start_wallpaper(&sway, "-seed 3 -monitor headless");
    wait_for_wallpaper(&sway, 1, 3);
    assert!(sway.picture(2).has(GREEN));
    assert_eq!(waiting.warnings(), [""; 0]);
}

fn lock(sway: &Compositor) -> Process {
    let swaylock = Process::start(&mut sway.client(sway.home.unprivileged("swaylock")));
    wait_until("the lock", || sway.picture(1).colors() == [LOCK].into());
    swaylock
}

#[test]
fn a_saver_stays_away_from_a_locked_screen() {
    let sway = Compositor::stock_sway();
    let mut swaylock = lock(&sway);
    let mut command = sway.client(maze("-saver"));
    let outcome = Outcome::of(command.env("WAYLAND_DEBUG", "1"));
    assert!(outcome.code == Some(0) && !outcome.stderr.contains("create_surface"));
    assert!(swaylock.is_running() && sway.picture(1).colors() == [LOCK].into());
}

#[test]
fn there_is_one_saver_and_it_covers_the_bar_until_a_locker_comes() {
    for has_keyboard in [true, false] {
        let sway = Compositor::stock_sway();
        let _keyboard = has_keyboard.then(|| sway.keyboard());
        let mut saver = sway.start_maze(&format!("-saver -seed 1 {SOLVE_AND_STAY}"));
        sway.wait_for_picture(1, "-seed 1 -geometry 640x480");
        sway.start_maze("-saver").outcome().ok();
        // This run lasts longer than the saver's wait for the keyboard.
        sway.start_maze("-desktop -duration 1500ms").outcome().ok();
        saver.wait_until_idle();
        assert!(saver.is_running());
        let mut swaylock = lock(&sway);
        saver.outcome().ok();
        assert!(swaylock.is_running());
    }
}

#[test]
fn the_recipe_for_swayidle_shows_the_saver_then_locks_then_powers_off() {
    let docs = include_str!("../../docs/wayland.md");
    let recipe = &docs[docs.find("swayidle -w").unwrap()..];
    let recipe = recipe[..recipe.find("```").unwrap()]
        .replace("timeout 300", "timeout 1")
        .replace("timeout 600", "timeout 4")
        .replace("timeout 900", "timeout 7")
        // There is no logind here to announce that the machine will sleep.
        .replace("before-sleep", "timeout 3600");
    let sway = Compositor::stock_sway();
    let _keyboard = sway.keyboard();
    let program = sway.home.copy_of_maze();
    // A headless output cannot be powered off, so a wrapper around swaymsg records the command.
    let noting = "#!/bin/sh\necho \"$@\" >>\"$HOME/orders\"\nexec /usr/bin/swaymsg \"$@\"\n";
    tool("install", &[&sway.home.write("noting", noting), &sway.home.path("swaymsg")]);
    let mut shell = sway.client(sway.home.unprivileged("sh"));
    shell.env("PATH", format!("{}:/usr/bin:/bin", sway.home.root().display()));
    let _swayidle = Process::start(shell.args(["-c", &format!("exec {recipe}")]));

    wait_until("the saver", || {
        !running(program.as_ref()).is_empty() && sway.picture(1).at(200, 2) != BAR
    });
    wait_until("the lock", || sway.picture(1).colors() == [LOCK].into());
    wait_until("the saver to go", || running(program.as_ref()).is_empty());
    let orders = || std::fs::read_to_string(sway.home.path("orders")).unwrap_or_default();
    wait_until("the power to go", || orders().contains("dpms off"));
}

#[test]
fn on_mutter_a_wallpaper_goes_through_xwayland_unasked() {
    let server = Server::new();
    let home = Scratch::new();
    let program = home.copy_of_maze();
    let mut bus = home.unprivileged("dbus-daemon");
    bus.args([
        "--session",
        "--print-address",
        &format!("--address=unix:path={}", home.path("bus")),
    ]);
    let bus = Process::start(&mut bus);
    let address = bus.line();
    let mut mutter = server.user_command(&home, "mutter");
    mutter.envs([
        ("DBUS_SESSION_BUS_ADDRESS", address.as_str()),
        ("DBUS_SYSTEM_BUS_ADDRESS", &address),
        ("XDG_RUNTIME_DIR", &home.path("")),
        ("LIBGL_ALWAYS_SOFTWARE", "1"),
        ("GSETTINGS_BACKEND", "memory"),
    ]);
    let script = format!(
        "{program} -backend wayland -geometry 200x100 -background blue {DRAW_AND_STAY} &\n\
         exec {program} -desktop -seed 1 {SOLVE_AND_STAY}"
    );
    let mutter = Process::start(mutter.args(["--nested", "--wayland", "--", "sh", "-c", &script]));
    mutter.stats();
    let expected = Picture::recorded("-seed 1 -geometry 800x600").crop(0, 500, 800, 100);
    let is_behind_the_window = || {
        let screen = server.picture(server.root);
        screen.count(BLUE) > 10_000 && screen.crop(0, 500, 800, 100) == expected
    };
    wait_until("the wallpaper", is_behind_the_window);
    server.point_at(server.root, 700, 450);
    server.fake(x11rb::protocol::xproto::BUTTON_PRESS_EVENT, 1);
    server.fake(x11rb::protocol::xproto::BUTTON_RELEASE_EVENT, 1);
    mutter.wait_until_idle();
    assert!(is_behind_the_window());
}
