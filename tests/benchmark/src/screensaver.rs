//! The rows that need a screen. CPU is always the hack's plus the server's.

use std::io::{BufRead, BufReader};
use std::thread::sleep;
use std::time::{Duration, Instant};

use nix::time::ClockId;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    BUTTON_PRESS_EVENT, ConnectionExt, CreateGCAux, KEY_PRESS_EVENT, Rectangle,
};

use crate::rig::{FOR_EVER, Process, Server};
use crate::{Programs, cost_row, limit_row, mean, median, row, share_row};

const GENERATORS: [&str; 3] = ["backtracker", "walls", "sets"];
const ESCAPE_KEYCODE: u8 = 9;

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

pub fn solving(programs: &Programs) {
    const WATCHED: Duration = Duration::from_secs(8);
    let server = Server::start(1920, 1080);
    let sample = |program: &str, generator: usize| loop {
        let arguments = format!(
            "-root -grid-size 7 -generator {generator} -pre-delay 0 -solve-delay 5000 \
             -post-delay {FOR_EVER}"
        );
        let hack = server.launch(program, &arguments);
        sleep(ms(2000));
        let wake_ups = hack.wake_ups();
        let cpu = server.cpu_during(&hack, WATCHED);
        let figures =
            [100.0 * cpu, hack.wake_ups() - wake_ups].map(|total| total / WATCHED.as_secs_f64());
        // A maze that was solved too soon would flatter its program.
        let picture = server.picture();
        sleep(ms(200));
        if picture != server.picture() {
            break [figures[0], figures[1], hack.peak_megabytes()];
        }
    };
    let (mut samples, mut least_loads) = (Vec::new(), Vec::new());
    for run in 0..9 {
        samples.push([&programs.ours, &programs.original].map(|program| sample(program, run % 3)));
        least_loads.push(least_load(&server));
    }
    let figure =
        |which: usize| [0, 1].map(|program| mean(samples.iter().map(|pair| pair[program][which])));
    let ([ours, theirs], [wakes, their_wakes], [memory, their_memory]) =
        (figure(0), figure(1), figure(2));
    cost_row("Solving, 1080p, grid 7: CPU", "%", ours, theirs, 1.0);
    let ratio = format!("{:.1}x", their_wakes / wakes);
    row(
        "Solving: wake-ups a second",
        format!("{wakes:.0}"),
        format!("{their_wakes:.0}"),
        ratio,
        "at most 70",
        wakes <= 70.0,
    );
    share_row("Solving: peak memory", "MB", memory, their_memory, 0.55);
    let work = "Solving: CPU, against a client that draws one rectangle a frame";
    share_row(work, "%", ours, mean(least_loads), 1.15);
}

/// What it costs on this machine merely to wake a client and the server 60 times a second.
fn least_load(server: &Server) -> f64 {
    let (conn, gc) = (&server.conn, server.conn.generate_id().unwrap());
    conn.create_gc(gc, server.root, &CreateGCAux::new()).unwrap();
    let cpu = || {
        Duration::from(ClockId::CLOCK_PROCESS_CPUTIME_ID.now().unwrap()).as_secs_f64()
            + server.process.cpu()
    };
    let (started, before) = (Instant::now(), cpu());
    for x in 0..480 {
        conn.poly_fill_rectangle(server.root, gc, &[Rectangle { x, y: 0, width: 4, height: 7 }])
            .unwrap();
        conn.flush().unwrap();
        let next_frame = started + Duration::from_secs(x as u64 + 1) / 60;
        sleep(next_frame.saturating_duration_since(Instant::now()));
    }
    100.0 * (cpu() - before) / started.elapsed().as_secs_f64()
}

pub fn idle(programs: &Programs) {
    let server = Server::start(1920, 1080);
    let solving = "-pre-delay 0 -grid-size 7 -generator 0";
    type Enter = fn(&Server);
    let states: [(&str, &str, Enter); 4] = [
        ("After a finale", "-style glow -pre-delay 0 -solve-delay 0 -post-delay 60000000", |_| {}),
        ("In a delay", "-pre-delay 60000000", |_| {}),
        ("Paused", solving, |server| server.tap(BUTTON_PRESS_EVENT, 2)),
        ("Unmapped", solving, |server| {
            server.conn.unmap_window(server.mapped_window()).unwrap().check().unwrap()
        }),
    ];
    for (state, arguments, enter) in states {
        let for_original = arguments.trim_start_matches("-style glow");
        let runs = [(&programs.ours, arguments), (&programs.original, for_original)];
        let [ours, theirs] = runs.map(|(program, arguments)| {
            let hack =
                server.launch(program, &format!("-window -geometry 1920x1080+0+0 {arguments}"));
            sleep(ms(2500));
            enter(&server);
            sleep(ms(500));
            let before = hack.wake_ups();
            sleep(ms(4000));
            (hack.wake_ups() - before) / 4.0
        });
        row(
            &format!("{state}: wake-ups a second"),
            format!("{ours}"),
            format!("{theirs:.0}"),
            String::new(),
            "0",
            ours == 0.0,
        );
    }
}

/// The CPU seconds from a program's start until it has solved one maze and fallen quiet.
fn one_maze(server: &Server, program: &str, arguments: &str) -> (f64, Process) {
    server.clear();
    let mut server_before = server.process.cpu();
    let hack = server.launch(
        program,
        &format!("{arguments} -pre-delay 0 -solve-delay 0 -post-delay {FOR_EVER}"),
    );
    loop {
        let so_far = hack.cpu() + server.process.cpu() - server_before;
        if server.cpu_during(&hack, ms(200)) < 0.003 {
            let before_looking = server.process.cpu();
            if server.picture().chunks(4).any(|pixel| pixel[..3] == [0, 255, 0]) {
                return (so_far, hack);
            }
            server_before += server.process.cpu() - before_looking;
        }
    }
}

pub fn instant(programs: &Programs) {
    for (name, width, height, grid, their_runs, times) in
        [("1080p", 1920, 1080, 7, 40, 20.0), ("4K", 3840, 2160, 4, 4, 100.0)]
    {
        let server = Server::start(width, height);
        for (number, generator) in GENERATORS.iter().enumerate() {
            let arguments = format!("-root -grid-size {grid} -generator {number}");
            let cost = |program, runs| {
                1000.0 * mean((0..runs).map(|_| one_maze(&server, program, &arguments).0))
            };
            let (ours, theirs) = (cost(&programs.ours, 40), cost(&programs.original, their_runs));
            cost_row(
                &format!("One maze, no delays, {name}, grid {grid}, {generator}"),
                "ms",
                ours,
                theirs,
                times,
            );
        }
    }
}

pub fn huge(programs: &Programs) {
    for generator in GENERATORS {
        // The second has a tenth of the cells.
        let [(large, memory), (small, _)] = [(7680, 4320), (2429, 1366)].map(|(width, height)| {
            let server = Server::start(width, height);
            let run = |_| {
                let (cpu, hack) = one_maze(
                    &server,
                    &programs.ours,
                    &format!("-root -grid-size 2 -generator {generator}"),
                );
                (cpu * 4.0 / (f64::from(width) * f64::from(height)), hack.peak_megabytes())
            };
            let runs: Vec<_> = (0..6).map(run).collect();
            (mean(runs.iter().map(|run| run.0)), runs.iter().map(|run| run.1).fold(0.0, f64::max))
        });
        limit_row(&format!("8K, grid 2, {generator}: peak memory"), "MB", memory, 160.0);
        limit_row(
            &format!(
                "8K, grid 2, {generator}: {:.0} ns a cell, against a tenth of the cells",
                large * 1e9
            ),
            "times",
            large / small,
            3.0,
        );
    }
}

pub fn start(programs: &Programs) {
    let server = Server::start(1920, 1080);
    let sample = |program: &str, generator: usize| {
        server.time_to_picture(program, &format!("-grid-size 7 -generator {generator}"))
    };
    let [ours, theirs] = [&programs.ours, &programs.original]
        .map(|program| median((0..15).map(|run| sample(program, run % 3))));
    cost_row("Start to first complete picture, 1080p, grid 7", "ms", ours, theirs, 1.0);
}

/// From one `-stats` line to the next is a post-delay, a pre-delay and a solve.
pub fn pacing(programs: &Programs) {
    let server = Server::start(1920, 1080);
    for (delay, grid) in [(100, 5), (1000, 14), (5000, 32), (100_000, 160)] {
        let arguments = format!(
            "-root -seed 1 -generator 0 -count 7 -stats -grid-size {grid} -solve-delay {delay} \
             -pre-delay 100000 -post-delay 100000"
        );
        let mut hack = server.launch(&programs.ours, &arguments);
        let lines = BufReader::new(hack.0.stdout.take().unwrap()).lines().map(|line| {
            let (now, stats) =
                (Instant::now(), line.unwrap().parse::<serde_json::Value>().unwrap());
            (now, stats["steps"].as_f64().unwrap() * f64::from(delay) / 1e6)
        });
        let lines: Vec<_> = lines.collect();
        let errors: Vec<_> = lines
            .windows(2)
            .map(|pair| ((pair[1].0 - pair[0].0).as_secs_f64() - 0.2 - pair[1].1, pair[1].1))
            .collect();
        let (worst, drift) = (
            errors.iter().map(|error| error.0.abs()).fold(0.0, f64::max),
            errors.iter().map(|error| error.0).sum::<f64>(),
        );
        let frame = 1.0 / 60.0;
        let met = errors.iter().all(|(error, solve)| error.abs() <= solve / 100.0 + frame)
            && drift.abs() <= frame + 0.002;
        let figures = format!("{:.1} ms, {:+.1} ms", worst * 1000.0, drift * 1000.0);
        let work = format!("Pacing at {delay} us: worst error of a solve, drift over 6");
        row(&work, figures, String::new(), String::new(), "1% + a frame, none", met);
    }
}

/// From a right click or Escape, at any point of the round, until the program has gone.
pub fn input(programs: &Programs) {
    let server = Server::start(3840, 2160);
    for (style, grid) in [("flat", 4), ("flat", 2), ("glow", 16)] {
        let sample = |run: u64| {
            let arguments = format!(
                "-style {style} -geometry 3840x2160+0+0 -grid-size {grid} -generator {} \
                 -pre-delay 0 -solve-delay 0 -post-delay 0",
                run % 3
            );
            let mut hack = server.launch(&programs.ours, &arguments);
            server.mapped_window();
            sleep(ms(10 + run * 13));
            let asked = Instant::now();
            if run.is_multiple_of(2) {
                server.tap(BUTTON_PRESS_EVENT, 3)
            } else {
                server.tap(KEY_PRESS_EVENT, ESCAPE_KEYCODE)
            }
            assert!(hack.0.wait().unwrap().success());
            asked.elapsed().as_secs_f64() * 1000.0
        };
        limit_row(
            &format!("Click or key, no delays, 4K, {style}, grid {grid}: slowest of 60"),
            "ms",
            (0..60).map(sample).fold(0.0, f64::max),
            50.0,
        );
    }
}

/// All run at once, each on a server of its own, so that a busy spell falls on all alike.
pub fn shows(programs: &Programs) {
    const WATCHED: Duration = Duration::from_secs(300);
    let runs = [
        (&programs.original, "-solve-delay 5000"),
        (&programs.ours, "-showcase"),
        (&programs.ours, "-tour"),
        (&programs.ours, "-clock"),
    ];
    let load = |(program, arguments): (&String, &str)| {
        let server = Server::start(1920, 1080);
        let hack = server.launch(program, &format!("-root {arguments}"));
        100.0 * server.cpu_during(&hack, WATCHED) / WATCHED.as_secs_f64()
    };
    let [theirs, showcase, tour, clock] = std::thread::scope(|scope| {
        runs.map(|run| scope.spawn(move || load(run))).map(|thread| thread.join().unwrap())
    });
    for (name, ours, most) in
        [("showcase", showcase, 1.0), ("tour", tour, 1.0), ("clock", clock, 0.5)]
    {
        share_row(&format!("`-{name}` for five minutes, 1080p: CPU"), "%", ours, theirs, most);
    }
}
