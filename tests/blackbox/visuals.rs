//! Colours, on every kind of visual.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::*;

use crate::support::*;

const OPTIONS: &str = "-seed 3 -geometry 400x300 -grid-size 12";

/// Checks that the walls, the floor and the path are exactly where they are at depth 24, and that
/// each has the available colour nearest to its true colour.
#[track_caller]
fn assert_legible(picture: &Picture, truth: &Picture, is_gray: bool) {
    for (color, gray) in [(WHITE, 255), (BLACK, 0), (GREEN, 150)] {
        let shown = picture
            .pixels
            .iter()
            .zip(truth.mask(color))
            .filter(|(_, here)| *here)
            .map(|(&pixel, _)| pixel);
        let shown = Picture { width: 1, pixels: shown.collect() }.colors();
        let wanted = if is_gray { [gray; 3] } else { color };
        let is_near = |shown: &Color| shown.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 8);
        assert!(shown.len() == 1 && shown.iter().all(is_near), "{color:?} shows as {shown:?}");
    }
}

#[test]
fn every_class_works_at_every_depth_as_the_root_and_as_a_choice() {
    let truth = Picture::recorded(OPTIONS);
    let names =
        ["staticgray", "GRAYSCALE", "StaticColor", "pseudocolor", "TrueColor", "DirectColor"];
    for (depth, classes) in [(8, 0..6), (15, 4..6), (16, 4..6), (24, 4..6), (30, 4..6)] {
        for root_class in classes.clone() {
            let server = Server::with(&format!("-screen 0 400x300x{depth} -cc {root_class}"));
            let other_class = if root_class == classes.start { 5 } else { root_class - 1 };
            for (class, target) in [
                (root_class, "-root".into()),
                (other_class, format!("-visual {}", names[other_class])),
            ] {
                let hack = server.start(&format!("{target} {OPTIONS} {SOLVE_AND_STAY}"));
                hack.stats();
                let window = server.windows_of(&hack).pop().unwrap_or(server.root);
                let visuals = server.conn.setup().roots[0]
                    .allowed_depths
                    .iter()
                    .flat_map(|depth| &depth.visuals);
                let used =
                    visuals.filter(|visual| visual.visual_id == server.attributes(window).visual);
                assert_eq!(
                    Vec::from_iter(used.map(|visual| usize::from(u8::from(visual.class)))),
                    [class]
                );
                assert_legible(&server.picture(window), &truth, class < 2);
            }
        }
    }
}

#[test]
fn every_pixel_is_opaque_on_an_argb_visual() {
    let server = Server::new();
    let depths = &server.conn.setup().roots[0].allowed_depths;
    let argb = depths.iter().find(|depth| depth.depth == 32).unwrap().visuals[0].visual_id;
    let hack = server.start(&format!("-visual {argb:#x} {OPTIONS} {SOLVE_AND_STAY}"));
    hack.stats();
    let opaque = |color: &Color| u32::from_be_bytes([0xFF, color[0], color[1], color[2]]);
    assert!(
        server.pixel_values(server.window_of(&hack)).1
            == Vec::from_iter(Picture::recorded(OPTIONS).pixels.iter().map(opaque))
    );
}

#[test]
fn a_full_colormap_gives_its_nearest_colours_and_install_avoids_it() {
    let server = Server::with("-screen 0 400x300x8");
    let shared = server.conn.setup().roots[0].default_colormap;
    // The first colour is in no default colormap, and the second is close to it.
    let (wanted, near) = ([77, 211, 77], [0x5050, 0xD0D0, 0x5050]);
    let mut hogs = [near].into_iter().chain((1..256).map(|level| [0x4000, 0x1000, level << 8]));
    assert!(hogs.any(|[red, green, blue]| {
        server.conn.alloc_color(shared, red, green, blue).unwrap().reply().is_err()
    }));
    for (flag, path) in [("-install -noinstall", [0x50, 0xD0, 0x50]), ("-install", wanted)] {
        let hack = server.start(&format!("{flag} -live-color #4DD34D {OPTIONS} {SOLVE_AND_STAY}"));
        hack.stats();
        let window = server.window_of(&hack);
        assert_eq!(server.attributes(window).colormap == shared, path != wanted);
        let (shown, truth) = (server.picture(window), Picture::recorded(OPTIONS));
        assert!(
            shown
                .mask(path)
                .into_iter()
                .zip(truth.mask(GREEN))
                .all(|(shown, on_path)| shown || !on_path)
        );
    }
}

#[test]
fn every_theme_keeps_its_colours_on_an_8_bit_visual() {
    let server = Server::with("-screen 0 400x300x8");
    for theme in listed("theme") {
        let options = format!("-theme {theme} {OPTIONS}");
        let hack = server.start(&format!("-root {options} {SOLVE_AND_STAY}"));
        hack.stats();
        let (shown, truth) = (server.picture(server.root), Picture::recorded(&options));
        let worst = shown.errors(&truth).into_iter().max().unwrap();
        assert!(worst <= 48 && shown.colors().len() < 100, "{theme}");
    }
}

#[test]
fn visual_and_install_are_ignored_with_a_warning_in_another_programs_window() {
    let server = Server::new();
    let window = server.create_window((0, 0, 400, 300), 0);
    let hack = server.start(&format!(
        "-window-id {window} -visual GrayScale -install {OPTIONS} {SOLVE_AND_STAY}"
    ));
    hack.stats();
    assert!(hack.warning().contains("ignored"));
    assert_eq!(server.picture(window), Picture::recorded(OPTIONS));
}

#[test]
fn failed_paths_are_a_checkerboard_of_the_dead_colour_and_the_floor() {
    let server = Server::with("-screen 0 400x300x24");
    let hack = server.start(&format!(
        "-root {OPTIONS} -no-logo -bg blue -pre-delay 0 \
                                      -solve-delay 200 -post-delay 600000000 -stats"
    ));
    assert!(hack.stats()["dead"].as_u64().unwrap() > 10);
    let picture = server.picture(server.root);
    // A theme with no stipple shows where the whole ribbon lies.
    let ribbon =
        Picture::recorded(&format!("{OPTIONS} -no-logo -theme neon -dead-color red")).mask(RED);
    for (place, _) in ribbon.iter().enumerate().filter(|(_, dead)| **dead) {
        assert_eq!(picture.pixels[place], [RED, BLUE][(place % 400 + place / 400) % 2]);
    }
    assert!(picture.has(RED));
}

#[test]
fn mono_has_two_colours_and_a_density_for_each_mark() {
    let server = Server::with("-screen 0 400x300x24");
    let hack =
        server.start(&format!("-root -mono -rv -fg red -bg blue {OPTIONS} {SOLVE_AND_STAY}"));
    hack.stats();
    let picture = server.picture(server.root);
    assert_eq!(picture.colors(), [RED, BLUE].into());
    let truth = Picture::recorded(&format!(
        "{OPTIONS} -theme neon -live-color #010101 -dead-color #020202 -skip-color #030303 \
         -surround-color #040404"
    ));
    for (mark, density) in [(1, 1.0), (2, 0.5), (3, 0.25), (4, 0.125)] {
        let inked = truth
            .mask([mark; 3])
            .into_iter()
            .zip(picture.mask(BLUE))
            .filter(|&(mark, ink)| mark && ink)
            .count();
        assert!(
            (inked as f64 / truth.count([mark; 3]) as f64 - density).abs() < 0.05,
            "mark {mark}"
        );
    }
}

#[test]
fn gray_and_mono_work_on_a_screen_with_no_such_visual() {
    let server = Server::new();
    for (visual, most_colors) in [("gray", 256), ("mono", 2)] {
        let hack = server.start(&format!("-visual {visual} {OPTIONS} {SOLVE_AND_STAY}"));
        hack.stats();
        let colors = server.picture(server.window_of(&hack)).colors();
        assert!(
            (2..=most_colors).contains(&colors.len())
                && colors.iter().all(|color| *color == [color[0]; 3])
        );
    }
}

#[test]
fn colour_names_match_the_x_servers_names() {
    let server = Server::new();
    let colormap = server.conn.setup().roots[0].default_colormap;
    for (name, hex) in include_str!("../../src/paint/color/color_names.txt")
        .lines()
        .map(|line| line.split_once(' ').unwrap())
    {
        let color = server.conn.lookup_color(colormap, name.as_bytes()).unwrap().reply().unwrap();
        assert_eq!(
            format!(
                "#{:02x}{:02x}{:02x}",
                color.exact_red >> 8,
                color.exact_green >> 8,
                color.exact_blue >> 8
            ),
            hex
        );
    }
}
