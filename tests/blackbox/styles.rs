//! The animated styles, and colours of the user's own.

use rustix::process::Signal;
use xkeysym::Keysym;

use crate::support::*;

const SIZE: &str = "-seed 3 -geometry 400x300";

const PALETTE: &str = "#define base #102030\n#define base1 #e05050\n*.background: base\n\
                       *foreground:#d0d0d0\n*.color1: base1\n*.color2: #50e050\n\
                       *.color3: #e0e050\n*.color4: #5080e0\n*.color5: #e050e0\n*.color6: \
                       #50e0e0\n";

#[test]
fn the_window_comes_to_rest_on_what_record_writes_and_repaints_it() {
    let server = Server::with("-screen 0 400x300x24 -bs");
    for options in [
        "-style glow -theme neon -bridge -build-time 300000",
        "-style ribbon -theme paper -solver flood -braid 40",
        "-style relief -theme ember -shape polar -build-time 300000",
        "-style hedge -shape flow -build-time 300000",
        "-style river -build-time 300000",
    ] {
        let delays = "-pre-delay 0 -solve-delay 1000 -post-delay 600000000";
        let (hack, window) = server.start_window(&format!("{SIZE} {options} {delays}"));
        let recorded = Picture::recorded(&format!("{SIZE} {options}"));
        server.wait_for_picture(window, &recorded);
        hack.wait_until_idle();
        server.expose(window);
        server.wait_for_picture(window, &recorded);
    }
}

#[test]
fn memory_is_shared_only_with_a_server_that_can_take_it() {
    let options = format!("{SIZE} -style ribbon -theme neon -solver flood");
    let recorded = Picture::recorded(&options);
    for (extra, host, is_shared) in
        [("-bs", "", true), ("-extension MIT-SHM", "", false), ("-listen tcp", "127.0.0.1", false)]
    {
        let server = Server::with(&format!("-screen 0 400x300x24 {extra}"));
        let mut command = maze(&format!("-root {options} {SOLVE_AND_STAY}"));
        let hack = Process::start(command.env("DISPLAY", format!("{host}{}", server.display)));
        server.wait_for_picture(server.root, &recorded);
        let maps = std::fs::read_to_string(format!("/proc/{}/maps", hack.child.id())).unwrap();
        assert_eq!(maps.contains("memfd:"), is_shared, "{extra}");
    }
}

#[test]
fn two_monitors_lose_no_pixel_on_a_server_that_keeps_stalling() {
    let server = Server::new();
    server.split_in_two();
    let options = "-style glow -theme neon -solver flood";
    let expected =
        [1, 2].map(|seed| Picture::recorded(&format!("-seed {seed} -geometry 400x600 {options}")));
    let hack = server.start(&format!("-root -seed 1 {options} {SOLVE_AND_STAY}"));
    hack.stats();
    for _ in 0..10 {
        // The hack goes on painting the finale into shared memory while the server reads none of it.
        server.process.signal(Signal::STOP);
        hack.wait_until_idle();
        server.process.signal(Signal::CONT);
        server.picture(server.root);
    }
    wait_until("both solved mazes", || {
        let screen = server.picture(server.root);
        [0, 400].map(|x| screen.crop(x, 0, 400, 600)) == expected
    });
}

#[test]
fn a_display_of_few_colours_and_a_tiny_cell_get_the_flat_style() {
    for options in ["-mono", "-grid-size 4"] {
        let recorded = |style| Picture::recorded(&format!("{SIZE} {options} -style {style}"));
        for style in ["glow", "relief", "hedge,river"] {
            assert_eq!(recorded(style), recorded("flat"), "{style}");
        }
    }
    let server = Server::with("-screen 0 400x300x8");
    let hack = server.start(&format!("-root -seed 3 -style ribbon -no-logo {SOLVE_AND_STAY}"));
    hack.stats();
    assert_eq!(server.picture(server.root), Picture::recorded(&format!("{SIZE} -no-logo")));
}

#[test]
fn oled_stays_dim_on_true_black_and_paper_gets_no_halo() {
    for style in ["glow", "ribbon"] {
        let oled = Picture::recorded(&format!("{SIZE} -style {style} -theme oled"));
        let black = Picture { pixels: vec![BLACK; 400 * 300], ..oled };
        assert!(oled.count(BLACK) > 400 * 300 / 4 && oled.mean_error(&black) < 16.0);
        let paper = Picture::recorded(&format!("{SIZE} -style {style} -theme paper"));
        assert_eq!(paper.pixels.iter().map(|pixel| pixel[1]).max(), Some(0xF1));
    }
}

#[test]
fn an_svg_has_curves_and_draws_much_as_the_png_does() {
    let scratch = Scratch::new();
    for style in ["glow", "ribbon"] {
        let options = format!("{SIZE} -style {style} -theme aurora");
        scratch.run(&format!("record out.svg {options}")).ok();
        assert!(scratch.read("out.svg").iter().filter(|&&byte| byte == b'Q').count() > 20);
        tool("rsvg-convert", &["-o", &scratch.path("out.png"), &scratch.path("out.svg")]);
        let error =
            Picture::from_png(&scratch.read("out.png")).mean_error(&Picture::recorded(&options));
        assert!(error < 5.0, "{style}: {error}");
    }
}

#[test]
fn colour_options_can_reproduce_a_theme() {
    let neon = "-bg #0B0620 -fg #5B43C4 -path-colors #1CF5FF,#9D8CFF,#FF4FD8 -head-color white \
                -wave-colors #0F4468,#30237E,#681A5E -solver flood";
    let [spelt_out, named] = [neon, "-theme neon -solver flood"].map(|it| format!("{SIZE} {it}"));
    assert_eq!(Picture::recorded(&spelt_out), Picture::recorded(&named));
    assert!(Picture::recorded(&format!("{SIZE} -style glow -head-color red")).has(RED));
}

#[test]
fn a_terminals_palette_makes_a_theme_from_a_file_or_the_resources() {
    let (server, scratch) = (Server::new(), Scratch::new());
    let file = scratch.write("palette", PALETTE);
    let recorded = Picture::recorded(&format!("{SIZE} -style glow -theme {file}"));
    assert!(recorded.count([0x10, 0x20, 0x30]) > 400 * 300 / 4);
    let mut live = server.maze(&format!("{SIZE} -style glow -theme terminal {SOLVE_AND_STAY}"));
    let hack = Process::start(live.env("XENVIRONMENT", file));
    server.wait_for_picture(server.window_of(&hack), &recorded);

    scratch.write("empty", "! nothing\n");
    scratch.run("record a.png -theme empty").complains(1, &["empty", "no colours"]);
    scratch.run("record a.png -theme ./missing").complains(1, &["missing", "no such file"]);
    scratch.run("record a.png -xrm maze.theme:./missing").complains(0, &["missing"]);
}

#[test]
fn a_game_is_played_in_the_style_and_comes_to_rest() {
    let server = Server::new();
    let game = server.start("play -style glow -no-save -build-time 100000");
    let window = server.window_of(&game);
    game.wait_until_idle();
    let lit = || server.picture(window).pixels.iter().filter(|pixel| pixel[1] > 200).count();
    let before = lit();
    server.press(window, &[Keysym::space]);
    wait_until("the path", || lit() > before + 5000);
    game.wait_until_idle();
    assert!(server.picture(window).colors().len() > 300);
}

#[test]
fn what_a_style_cannot_draw_gets_a_one_line_message() {
    let scratch = Scratch::new();
    for style in ["relief", "hedge", "river"] {
        let record = format!("record a.png {SIZE} -style {style} -stats");
        let weave = scratch.run(&format!("{record} -shape weave -count 2"));
        assert!(weave.text().contains(r#""style":"glow""#));
        weave.complains(0, &["weave", "glow"]);
        let bridge = scratch.run(&format!("{record} -shape square -bridge"));
        assert!(bridge.text().contains(r#""bridge":false"#));
        bridge.complains(0, &["-bridge"]);
        for command in ["record b.svg", "generate -output b.svg", "generate -output b.pdf"] {
            scratch.run(&format!("{command} -style {style}")).complains(2, &[style, "PNG"]);
        }
    }
    for view in ["56,0", "-1", "30,x", "nan,0"] {
        scratch.run(&format!("record b.png -view {view}")).complains(2, &["-view", "55"]);
    }
    assert_eq!(scratch.files(), ["a.png"]);
}

#[test]
fn generate_and_render_draw_the_same_relief() {
    let scratch = Scratch::new();
    let look = "-style relief -theme aurora -solution -format png";
    scratch.write("m.json", scratch.run("generate -seed 1 -shape hex -format json").ok());
    let [made, read, turned] = [
        "generate -seed 1 -shape hex -view 30",
        "render m.json -view 30",
        "render m.json -view 50,90",
    ]
    .map(|command| Picture::from_png(&scratch.run(&format!("{command} {look}")).ok()));
    assert!(made.colors().len() > 3000 && made.width != turned.width);
    assert!(made.mean_error(&read) < 0.5);
    let long = "generate -size 300x2 -grid-size 8 -style relief -view 40,90 -format png";
    let long = Picture::from_png(&scratch.run(long).ok());
    assert!(long.pixels.len() / long.width > 1500, "{long:?}");
}

#[test]
fn brightness_dims_every_kind_of_show_in_even_steps() {
    let server = Server::with("-screen 0 400x300x24");
    for options in ["-no-logo", "-style hedge -caption", "-style glow -theme paper"] {
        let [full, half, quarter] = ["100", "50%", "25"]
            .map(|it| Picture::recorded(&format!("{SIZE} {options} -brightness {it}")));
        assert_eq!(full, Picture::recorded(&format!("{SIZE} {options}")));
        let black = Picture::recorded(&format!("{SIZE} -mono -fg black"));
        let [full_level, half_level, quarter_level] =
            [&full, &half, &quarter].map(|it| it.mean_error(&black));
        assert!(
            (half_level / full_level - 0.5).abs() < 0.02
                && (quarter_level / full_level - 0.25).abs() < 0.02
        );
        let _hack = server.start(&format!(
            "-root -seed 3 {options} -brightness 50 -build-time 0 {SOLVE_AND_STAY}"
        ));
        server.wait_for_picture(server.root, &half);
    }
    for wrong in ["0", "101", "dim"] {
        Outcome::of(&mut maze(&format!("-brightness {wrong}")))
            .complains(2, &["-brightness", "1 to 100"]);
    }
}
