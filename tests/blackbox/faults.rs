//! What can go wrong around a running screensaver.

use std::os::unix::process::ExitStatusExt;

use rustix::process::Signal;
use x11rb::protocol::res::ConnectionExt as _;
use x11rb::protocol::xproto::*;

use crate::support::*;

const FLAT_OUT: &str = "-pre-delay 0 -solve-delay 0 -post-delay 0";

const PHASES: [&str; 6] = [
    "-build-time 600000000 -generator 1",
    DRAW_AND_STAY,
    SOLVE_SLOWLY,
    SOLVE_AND_STAY,
    "-pre-delay 0 -solve-delay 0 -post-delay 100000",
    "-grid-size 2 -pre-delay 0 -solve-delay 0 -post-delay 0",
];

#[test]
fn it_exits_when_its_window_is_destroyed_in_any_phase() {
    let server = Server::new();
    for phase in PHASES {
        let (mut own, window) = server.start_window(phase);
        server.conn.destroy_window(window).unwrap().check().unwrap();
        own.outcome().ok();

        let window = server.create_window((0, 0, 400, 300), 0);
        let mut guest = Process::start(
            server.maze(&format!("-root {phase}")).env("XSCREENSAVER_WINDOW", window.to_string()),
        );
        wait_until("a picture", || server.picture(window).has(WHITE));
        server.conn.destroy_window(window).unwrap().check().unwrap();
        guest.outcome().ok();
    }
}

#[test]
fn a_lost_server_gives_a_one_line_error() {
    for phase in [DRAW_AND_STAY, SOLVE_SLOWLY, FLAT_OUT] {
        let server = Server::new();
        let (mut hack, _) = server.start_window(phase);
        server.process.signal(Signal::TERM);
        hack.outcome().complains(1, &["lost the connection"]);
    }
}

#[test]
fn signals_end_it_in_any_phase() {
    let server = Server::new();
    for phase in PHASES {
        for signal in [Signal::TERM, Signal::INT, Signal::HUP] {
            let (mut hack, _) = server.start_window(phase);
            hack.signal(signal);
            assert_eq!(hack.exit().signal(), Some(signal.as_raw()));
        }
    }
}

#[test]
fn it_waits_for_a_stopped_server() {
    let server = Server::new();
    let (mut hack, window) = server.start_window(SOLVE_SLOWLY);
    server.process.signal(Signal::STOP);
    hack.wait_until_idle();
    server.process.signal(Signal::CONT);
    server.wait_for_change(window);
    server.process.signal(Signal::STOP);
    hack.signal(Signal::TERM);
    assert_eq!(hack.exit().signal(), Some(Signal::TERM.as_raw()));
}

#[test]
fn a_duration_ends_it_while_the_server_is_stopped() {
    let server = Server::new();
    let mut hacks =
        [DRAW_AND_STAY, FLAT_OUT].map(|it| server.start_window(&format!("{it} -duration 3s")).0);
    server.process.signal(Signal::STOP);
    server.start("-duration 1s").outcome().complains(1, &["not answered"]);
    hacks.iter_mut().for_each(|hack| drop(hack.outcome().ok()));
}

#[test]
fn after_sigstop_it_goes_on_from_where_it_stood() {
    let server = Server::new();
    let options = "-seed 1 -grid-size 40 -no-logo -pre-delay 0 -solve-delay 100000";
    let (hack, window) = server.start_window(options);
    wait_until("the solve", || server.picture(window).count(GREEN) > 2000);
    hack.signal(Signal::STOP);
    // A second hack runs for as long as the first would have needed to finish.
    server.start(&format!("{options} -geometry 400x300+400+0 -stats")).stats();
    let stopped = server.picture(window);
    server.click(window, 2);
    hack.signal(Signal::CONT);
    hack.wait_until_idle();
    server.click(window, 2);
    let next = wait_for("the next step", || {
        Some(server.picture(window)).filter(|picture| *picture != stopped)
    });
    assert_ne!(next, Picture::recorded(&format!("{options} -geometry 400x300")));
    assert!(next.mask(WHITE) == stopped.mask(WHITE));
}

#[test]
fn it_runs_without_the_mouse_if_another_client_has_it() {
    let server = Server::new();
    let window = server.create_window((0, 0, 300, 200), 0);
    let buttons = ChangeWindowAttributesAux::new().event_mask(EventMask::BUTTON_PRESS);
    server.conn.change_window_attributes(window, &buttons).unwrap().check().unwrap();
    let mut hack = server.start(&format!("-window-id {window} {SOLVE_AND_STAY}"));
    hack.stats();
    assert!(server.picture(window).has(GREEN));
    server.press(window, &[xkeysym::Keysym::q]);
    hack.outcome().ok();
}

#[test]
fn it_needs_no_stdout_stderr_or_home() {
    let server = Server::new();
    let arguments = format!("-root -count 3 -stats -xrm maze.gridSize:bad {FLAT_OUT}");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut unheard = server.maze(&arguments);
    unheard.env_remove("HOME").stdout(writer.try_clone().unwrap()).stderr(writer);
    assert!(Process::start_uncaptured(&mut unheard).exit().success());
    tool(
        "sh",
        &[
            "-c",
            &format!("exec env -i \"$0\" -display {} {arguments} <&- >&- 2>&-", server.display),
            MAZE,
        ],
    );
    assert!(server.picture(server.root).has(GREEN));
}

#[test]
fn it_survives_a_flood_of_resizes_exposures_and_clicks() {
    let server = Server::with("-screen 0 800x600x24 -bs");
    let (mut hack, window) = server.start_window(
        "-seed 1 -grid-size 5 -no-logo -pre-delay 0 -solve-delay 0 -post-delay 600000000",
    );
    for round in 0..1500 {
        server.configure(
            window,
            ConfigureWindowAux::new().width(60 + round * 37 % 700).height(60 + round * 53 % 500),
        );
        server.conn.clear_area(true, window, (round % 50) as i16, 0, 5, 0).unwrap();
        server.click(window, [1, 2, 2, 4][round as usize % 4]);
    }
    server.configure(window, ConfigureWindowAux::new().width(501).height(401));
    server.click(window, 1);
    hack.wait_until_idle();
    let picture = server.picture(window);
    assert!(hack.is_running() && picture.has(GREEN));
    assert_eq!([picture.at(0, 0), picture.at(500, 400)], [WHITE; 2]);
}

#[test]
fn nothing_leaks_over_ten_thousand_mazes() {
    let server = Server::with("-screen 0 800x600x8");
    let options = "-geometry 100x80 -grid-size 7 -seed 1 -generator any -solver any -theme any \
                   -bridge -stats";
    let (hack, window) = server.start_window(&format!("{options} {FLAT_OUT}"));
    let use_after = |mazes| {
        (0..mazes).for_each(|_| drop(hack.line()));
        let held = server.conn.res_query_client_resources(window).unwrap().reply().unwrap().types;
        (
            hack.status("VmRSS").parse::<u64>().unwrap(),
            held.iter().map(|kind| kind.count).sum::<u32>(),
        )
    };
    let (early, late) = (use_after(1000), use_after(10_000));
    // A leak of 64 bytes a maze would show.
    assert!(late.0 < early.0 + 600 && late.1 == early.1, "{early:?} then {late:?}");
}
