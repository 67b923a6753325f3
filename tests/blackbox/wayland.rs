//! Running under real Wayland compositors.

use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;

use rustix::process::Signal;

use crate::support::compositor::Compositor;
use crate::support::*;

const WHOLE: &str = "-seed 1 -geometry 640x480";

fn sway() -> Compositor {
    Compositor::sway("xwayland disable")
}

#[test]
fn a_window_shows_what_record_writes_in_every_style() {
    let sway = sway();
    for style in ["flat", "glow -shape hex", "ribbon", "relief", "hedge", "river"] {
        let delays = "-build-time 300ms -pre-delay 0 -solve-time 500ms -post-delay 1h";
        let hack = sway.start_maze(&format!("-seed 1 -title Daedalus -style {style} {delays}"));
        sway.wait_for_picture(1, &format!("{WHOLE} -style {style}"));
        hack.wait_until_idle();
        let tree = sway.tell("-t get_tree");
        assert!(tree.contains("\"name\": \"Daedalus\"") && tree.contains("\"app_id\": \"maze\""));
    }
}

#[test]
fn keys_and_buttons_work_as_on_x11() {
    let sway = Compositor::sway("xwayland disable\nfor_window [app_id=maze] floating enable");
    let mut hack = sway.start_maze(&format!("-seed 1 -geometry 600x440 {SOLVE_AND_STAY}"));
    assert_eq!(hack.stats()["index"], 0);
    sway.type_keys("f");
    sway.wait_for_picture(1, &format!("{WHOLE} -count 2"));
    assert_eq!(hack.stats()["index"], 1);
    let mut mouse = sway.mouse();
    hack.wait_until_idle();
    mouse.click(0);
    assert_eq!(hack.stats()["index"], 2);
    mouse.click(1);
    hack.outcome().ok();
    for keys in ["q", "-k Escape", "-M ctrl c"] {
        let mut hack = sway.start_maze(SOLVE_AND_STAY);
        hack.stats();
        sway.type_keys(keys);
        hack.outcome().ok();
    }
}

#[test]
fn a_game_can_be_played() {
    let sway = sway();
    let mut game = sway.start_maze("play -no-save -build-time 0");
    wait_until("the game", || sway.picture(1).has(GREEN));
    let before = sway.picture(1).count(GREEN);
    sway.type_keys("-k space");
    wait_until("the path", || sway.picture(1).count(GREEN) > before + 3000);
    game.wait_until_idle();
    sway.type_keys("n");
    game.outcome().ok();
}

#[test]
fn a_wallpaper_follows_its_outputs() {
    let sway = sway();
    let _hack = sway.start_maze(&format!("-desktop -seed 1 {SOLVE_AND_STAY}"));
    sway.wait_for_picture(1, WHOLE);
    sway.tell("create_output");
    sway.wait_for_picture(2, "-seed 2 -geometry 640x480");
    sway.tell("output HEADLESS-2 transform 90");
    sway.wait_for_picture(2, "-seed 2 -count 2 -geometry 480x640");
    // At twice the scale, the output has half as many units and the same number of pixels.
    sway.tell("output HEADLESS-1 scale 2");
    sway.wait_for_picture(1, WHOLE);
}

#[test]
fn a_wallpaper_keeps_to_its_monitor_and_its_geometry() {
    let sway = sway();
    sway.tell("create_output");
    let hack = sway.start_maze(&format!(
        "-desktop -monitor HEADLESS-2 -geometry 300x200-0+40 -seed 1 {SOLVE_AND_STAY}"
    ));
    hack.stats();
    let expected = Picture::recorded("-seed 1 -geometry 300x200");
    wait_until("the maze", || sway.picture(2).crop(340, 40, 300, 200) == expected);
    assert!(!sway.picture(1).has(GREEN));
    sway.start_maze("-fullscreen -monitor DP-9").outcome().complains(2, &["DP-9", "HEADLESS-1"]);
}

#[test]
fn at_a_fractional_scale_two_halves_of_an_output_do_not_replace_each_other() {
    let sway = sway();
    sway.tell("output HEADLESS-1 mode 960x720 scale 1.5");
    let start = |place: &str, floor: &str| {
        let options =
            format!("-desktop -geometry 320x480{place} -background {floor} {SOLVE_AND_STAY}");
        let hack = sway.start_maze(&options);
        hack.stats();
        hack
    };
    let _hacks = [start("+0+0", "blue"), start("-0+0", "#ffff00")];
    wait_until("both halves", || {
        let screen = sway.picture(1);
        let [left, right] = [0, 482].map(|x| screen.crop(x, 0, 478, 720));
        left.has(BLUE) && !right.has(BLUE) && right.has([255, 255, 0])
    });
}

#[test]
fn only_on_plasma_6_a_wallpaper_calls_itself_a_desktop() {
    let sway = sway();
    for (version, namespace) in [("5", r#""maze""#), ("6", r#""desktop""#)] {
        let mut command = sway.client(maze("-desktop -duration 100ms"));
        let log =
            Outcome::of(command.envs([("KDE_SESSION_VERSION", version), ("WAYLAND_DEBUG", "1")]))
                .stderr;
        assert!(
            log.lines().any(|line| line.contains("get_layer_surface") && line.contains(namespace)),
            "{log}"
        );
    }
}

#[test]
fn a_wallpaper_rests_while_it_is_covered() {
    let sway = sway();
    let hack = sway.start_maze(&format!("-desktop {SOLVE_SLOWLY}"));
    wait_until("the solve", || sway.picture(1).has(RED));
    let cover = sway.start_maze(&format!("-fullscreen {DRAW_AND_STAY}"));
    hack.wait_until_idle();
    drop(cover);
    let before = wait_for("the solve", || Some(sway.picture(1)).filter(|picture| picture.has(RED)));
    wait_until("it to go on", || sway.picture(1) != before);
}

#[test]
fn it_runs_on_an_inherited_socket_alone() {
    let sway = sway();
    let socket = OwnedFd::from(UnixStream::connect(&sway.socket).unwrap());
    let mut command = maze("-desktop -seed 1 -pre-delay 0 -solve-delay 0 -post-delay 1h");
    let _hack = Process::start_uncaptured(command.env("WAYLAND_SOCKET", "1").stdout(socket));
    sway.wait_for_picture(1, WHOLE);
}

#[test]
fn a_saver_covers_everything_until_the_user_is_back() {
    let sway = sway();
    sway.tell("create_output");
    let mut mouse = sway.mouse();
    let mut below = sway.start_maze(&format!("-fullscreen {DRAW_AND_STAY}"));
    wait_until("the window", || sway.picture(1).has(WHITE));
    for action in ["key", "click", "move"] {
        mouse.move_to(100, 100);
        let mut saver = sway.start_maze(&format!("-saver -seed 1 {SOLVE_AND_STAY}"));
        sway.wait_for_picture(2, "-seed 2 -geometry 640x480");
        sway.wait_for_picture(1, WHOLE);
        mouse.move_to(101, 101);
        saver.wait_until_idle();
        assert!(saver.is_running());
        match action {
            "key" => sway.type_keys("q"),
            "click" => mouse.click(1),
            _ => mouse.move_to(140, 100),
        }
        saver.outcome().ok();
        below.wait_until_idle();
        assert!(below.is_running(), "{action}");
    }
}

#[test]
fn with_no_layer_shell_a_saver_is_full_screen_and_a_wallpaper_is_refused() {
    let weston = Compositor::weston();
    weston.start_maze("-desktop").outcome().complains(1, &["layer shell", "-fullscreen"]);
    let mut saver = weston.start_maze(&format!("-saver -grid-size 20 {SOLVE_AND_STAY}"));
    let stats = saver.stats();
    assert_eq!([&stats["cols"], &stats["rows"]], [31, 23]);
    weston.process.signal(Signal::KILL);
    saver.outcome().complains(1, &["lost the connection", "Wayland"]);
}

#[test]
fn beside_xwayland_a_wallpaper_is_native_and_a_window_is_not() {
    let sway = Compositor::sway("xwayland force\nexec echo $DISPLAY >$HOME/display");
    let display = sway.x_display();
    // Xwayland lets in only its own user.
    let program = sway.home.copy_of_maze();
    let start = |options: &str| {
        let mut command = sway.client(sway.home.unprivileged(&program));
        command.args(format!("{options} -seed 1 {SOLVE_AND_STAY}").split(' '));
        Process::start(command.env("DISPLAY", &display))
    };
    for _ in 0..4 {
        let _hack = start("-fullscreen");
        wait_until("full screen", || {
            let tree: serde_json::Value = sway.tell("-t get_tree").parse().unwrap();
            let window = &tree["nodes"][1]["nodes"][0]["nodes"][0];
            window["shell"] == "xwayland" && window["fullscreen_mode"] == 1
        });
    }
    let _wallpaper = start("-desktop");
    wait_until("no window", || !sway.tell("-t get_tree").contains("xwayland"));
    sway.wait_for_picture(1, WHOLE);
}

#[test]
fn with_no_name_given_it_finds_the_first_compositor() {
    let sway = sway();
    std::os::unix::fs::symlink(&sway.socket, sway.home.path("wayland-0")).unwrap();
    let mut command = maze(&format!("-seed 1 {SOLVE_AND_STAY}"));
    let _hack = Process::start(command.env("XDG_RUNTIME_DIR", sway.home.root()));
    sway.wait_for_picture(1, WHOLE);
}

#[test]
fn a_duration_ends_it_while_the_compositor_is_stopped() {
    let sway = sway();
    let mut hack = sway.start_maze(&format!("-duration 3s {SOLVE_AND_STAY}"));
    hack.stats();
    sway.process.signal(Signal::STOP);
    hack.outcome().ok();
}

#[test]
fn a_new_size_is_never_answered_with_the_old_picture() {
    let sway = sway();
    let mut command = sway.client(maze(&format!("-seed 1 {SOLVE_AND_STAY}")));
    let hack = Process::start(command.env("WAYLAND_DEBUG", "1"));
    hack.stats();
    hack.wait_until_idle();
    hack.warnings();
    hack.signal(Signal::STOP);
    // A neighbouring window halves the hack's window, and the focus then returns to the halved
    // window.
    let neighbour = sway.start_maze(SOLVE_AND_STAY);
    neighbour.stats();
    sway.tell("focus left");
    neighbour.wait_until_idle();
    hack.signal(Signal::CONT);
    hack.stats();
    let log = hack.warnings().join("\n");
    let (before_picture, _) = log.split_once(".attach(").unwrap();
    assert!(before_picture.matches(".ack_configure(").count() >= 2, "{log}");
    assert!(!before_picture.contains(".commit("), "{log}");
}
