//! The rows for the classic look, compared with the original. CPU time is the sum of the hack's and
//! the server's.

use std::thread::sleep;
use std::time::{Duration, Instant};

use nix::time::ClockId;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    BUTTON_PRESS_EVENT, ConnectionExt, CreateGCAux, KEY_PRESS_EVENT, Rectangle,
};

use crate::Programs;
use crate::rig::{ESCAPE_KEYCODE, FOR_EVER, Process, Server, Solving};
use crate::table::{gain_row, highest, limit_row, mean, means, median, share_row};

const GENERATORS: [&str; 3] = ["backtracker", "walls", "sets"];

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

pub fn all(programs: &Programs) {
    let server = Server::start(1920, 1080);
    solving(programs, &server);
    idle(programs, &server);
    instant(programs, &server);
    start(programs, &server);
    huge(programs);
    input(programs);
}

fn solving(programs: &Programs, server: &Server) {
    let turns = [0, 1, 2].map(|generator| {
        let arguments = format!("-grid-size 7 -generator {generator}");
        let solve = |program| server.solving(program, &arguments);
        ([&programs.ours, &programs.original].map(|it| solve(it)), least_load(server))
    });
    let figures = |figure: fn(Solving) -> f64| means(turns.map(|(pair, _)| pair.map(figure)));
    let loads = figures(|it| it.load);
    share_row("Classic, solving: CPU, against the original", "%", loads, 1.0);
    let least = mean(turns.map(|(_, least)| least));
    share_row("Classic, solving: CPU, against one rectangle a frame", "%", [loads[0], least], 1.15);
    limit_row("Classic, solving: wake-ups a second", "", figures(|it| it.wake_rate)[0], 70.0);
    let private = figures(|it| it.private_megabytes);
    share_row("Classic: private memory, against the original", "MB", private, 1.0);
}

/// What it costs on this machine merely to wake a client and the server 60 times a second.
fn least_load(server: &Server) -> f64 {
    let conn = &server.conn;
    let gc = conn.generate_id().unwrap();
    conn.create_gc(gc, server.root, &CreateGCAux::new()).unwrap();
    let own = || Duration::from(ClockId::CLOCK_PROCESS_CPUTIME_ID.now().unwrap());
    let cpu = || own().as_secs_f64() + server.process.cpu();
    let started = Instant::now();
    let before = cpu();
    for x in 0..240 {
        let rectangle = Rectangle { x, y: 0, width: 4, height: 7 };
        conn.poly_fill_rectangle(server.root, gc, &[rectangle]).unwrap();
        conn.flush().unwrap();
        let next_frame = started + Duration::from_secs(x as u64 + 1) / 60;
        sleep(next_frame.saturating_duration_since(Instant::now()));
    }
    100.0 * (cpu() - before) / started.elapsed().as_secs_f64()
}

fn idle(programs: &Programs, server: &Server) {
    let solving = "-pre-delay 0 -grid-size 7 -generator 0";
    let pause = || server.tap(BUTTON_PRESS_EVENT, 2);
    let hide = || server.conn.unmap_window(server.mapped_window()).unwrap().check().unwrap();
    let states: [(&str, &dyn Fn()); _] = [
        ("-style glow -pre-delay 0 -solve-delay 0 -post-delay 1m", &|| {}),
        ("-style relief -pre-delay 0 -solve-delay 0 -post-delay 1m", &|| {}),
        ("-pre-delay 1m", &|| {}),
        (solving, &pause),
        (solving, &hide),
    ];
    let rates = states.map(|(arguments, enter)| {
        let hack = server.launch(&programs.ours, &format!("-geometry 1920x1080+0+0 {arguments}"));
        // A finale takes four seconds.
        sleep(ms(4500));
        enter();
        sleep(ms(500));
        hack.wake_rate(ms(1500))
    });
    limit_row("In a delay, paused or hidden: wake-ups a second", "", highest(rates), 0.0);
}

/// The CPU milliseconds from a program's start until it has solved one maze and fallen quiet.
fn one_maze(server: &Server, program: &str, arguments: &str) -> (f64, Process) {
    const QUIET_PERCENT: f64 = 1.5;
    server.clear();
    let mut before = server.process.cpu();
    let delays = format!("-pre-delay 0 -solve-delay 0 -post-delay {FOR_EVER}");
    let hack = server.launch(program, &format!("-root {arguments} {delays}"));
    loop {
        let so_far = server.cpu_with(&hack) - before;
        if server.load_during(&hack, ms(100)) < QUIET_PERCENT {
            let before_looking = server.process.cpu();
            if server.picture().chunks(4).any(|pixel| pixel[..3] == [0, 255, 0]) {
                return (1000.0 * so_far, hack);
            }
            before += server.process.cpu() - before_looking;
        }
    }
}

fn instant(programs: &Programs, server: &Server) {
    for (number, generator) in GENERATORS.iter().enumerate() {
        let arguments = format!("-grid-size 7 -generator {number}");
        let cost = |program: &String| one_maze(server, program, &arguments).0;
        let costs = means((0..6).map(|_| [&programs.ours, &programs.original].map(cost)));
        let work = format!("One maze with no delays, {generator}, against the original");
        gain_row(&work, "ms", costs, costs[1] / costs[0], 20.0);
    }
}

fn start(programs: &Programs, server: &Server) {
    let time = |program: &String| {
        let sample =
            |run| server.time_to_picture(program, &format!("-grid-size 7 -generator {}", run % 3));
        median((0..6).map(sample))
    };
    let times = [&programs.ours, &programs.original].map(time);
    share_row("Classic: start to first picture, against the original", "ms", times, 1.0);
}

fn huge(programs: &Programs) {
    let server = Server::start(7680, 4320);
    let peaks = GENERATORS.map(|generator| {
        let arguments = format!("-grid-size 2 -generator {generator}");
        one_maze(&server, &programs.ours, &arguments).1.peak_megabytes()
    });
    limit_row("8K with cells of 2 pixels: peak memory", "MB", highest(peaks), 160.0);
}

/// Measures the time from a right click or Escape, at any point of the round, until the program has
/// exited.
fn input(programs: &Programs) {
    const LOOKS: [&str; 4] =
        ["-grid-size 4", "-grid-size 2", "-style glow -grid-size 16", "-style relief"];
    let server = Server::start(3840, 2160);
    let sample = |run: usize| {
        let look = LOOKS[run % LOOKS.len()];
        let delays = "-pre-delay 0 -solve-delay 0 -post-delay 0";
        let mut hack =
            server.launch(&programs.ours, &format!("-geometry 3840x2160+0+0 {look} {delays}"));
        server.mapped_window();
        sleep(ms(10 + run as u64 * 17));
        let asked = Instant::now();
        match run / LOOKS.len() % 2 {
            0 => server.tap(BUTTON_PRESS_EVENT, 3),
            _ => server.tap(KEY_PRESS_EVENT, ESCAPE_KEYCODE),
        }
        assert!(hack.0.wait().unwrap().success());
        asked.elapsed().as_secs_f64() * 1000.0
    };
    let slowest = highest((0..40).map(sample));
    limit_row("A click or key while busy at 4K: the slowest of 40", "ms", slowest, 50.0);
}
