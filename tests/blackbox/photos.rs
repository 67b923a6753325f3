//! Photographs: how they are loaded, shown and printed. ImageMagick makes them.

use crate::support::*;

const SMALL: &str = "-seed 1 -geometry 240x160";
/// ImageMagick's arguments for a picture that is red on the left and blue on the right, with white
/// in the lower left.
const FLAG: &str = "-size 120x80 xc:blue -fill red -draw 'rectangle 0,0 59,79' \
                    -fill white -draw 'rectangle 0,40 59,79'";

fn shown(scratch: &Scratch, options: &str) -> Picture {
    scratch.run(&format!("record out.png {SMALL} {options}")).ok();
    Picture::from_png(&scratch.read("out.png"))
}

fn mean_levels(picture: &Picture) -> [usize; 3] {
    let sum = |channel: usize| picture.pixels.iter().map(|it| usize::from(it[channel])).sum();
    [0, 1, 2].map(sum).map(|sum: usize| sum / picture.pixels.len())
}

/// The number of connected patches of pixels that pass `is_in`, not counting specks. The area
/// around the picture counts as passing.
fn patches(picture: &Picture, is_in: impl Fn(Color) -> bool) -> usize {
    const SPECK: usize = 8;
    let width = picture.width + 1;
    let mut left = vec![true; width];
    for row in picture.pixels.chunks(picture.width) {
        left.extend(row.iter().map(|&pixel| is_in(pixel)).chain([true]));
    }
    left.extend(vec![true; width]);
    let size_from = |first: usize| {
        let mut size = 0;
        let mut front = vec![first];
        while let Some(place) = front.pop() {
            if left.get_mut(place).is_some_and(std::mem::take) {
                size += 1;
                front.extend([1, width].map(|step| place + step));
                front.extend([1, width].map(|step| place.wrapping_sub(step)));
            }
        }
        size
    };
    (0..picture.pixels.len()).map(size_from).filter(|&size| size > SPECK).count()
}

#[test]
fn every_kind_of_file_gives_the_picture_whatever_its_name() {
    let scratch = Scratch::new();
    convert(&scratch, &format!("{FLAG} flag.png"));
    let expected = shown(&scratch, "-picture flag.png -finish photo");
    let [red, blue] = [0, 140].map(|x| mean_levels(&expected.crop(x, 0, 100, 70)));
    assert!(red[0] > 3 * red[2] && blue[2] > 3 * blue[0], "{red:?} {blue:?}");
    for kind in [
        "jpg:",
        "-interlace plane jpg:",
        "-colorspace CMYK jpg:",
        "webp:",
        "-define webp:lossless=true webp:",
        "gif:",
        "bmp:",
        "png48:",
        "-type truecolor tiff:",
        "-type truecolor -depth 16 -compress lzw tiff:",
        "heic:",
        "avif:",
    ] {
        convert(&scratch, &format!("flag.png -quality 98 {kind}file.txt"));
        let error = shown(&scratch, "-picture file.txt -finish photo").mean_error(&expected);
        assert!(error < 2.0, "{kind} {error}");
    }
    convert(&scratch, "flag.png -colorspace gray grey.jpg");
    let grey =
        mean_levels(&shown(&scratch, "-picture grey.jpg -finish photo").crop(0, 90, 100, 70));
    assert!(grey[0] > 80 && grey[0].abs_diff(grey[2]) < 6, "{grey:?}");
}

#[test]
fn a_picture_is_turned_as_its_tag_says() {
    // An Exif block whose only entry says to turn the picture 90 degrees clockwise.
    const TAG: &[u8] = b"\xFF\xE1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\
                         \x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let scratch = Scratch::new();
    convert(&scratch, &format!("{FLAG} -quality 98 -write upright.jpg -rotate -90 lying.jpg"));
    let lying = scratch.read("lying.jpg");
    scratch.write("tagged.jpg", [&lying[..2], TAG, &lying[2..]].concat());
    for option in ["-finish photo -picture", "-geometry 480x320 -grid-size 12 -logo"] {
        let [upright, lying, tagged] = ["upright", "lying", "tagged"]
            .map(|name| shown(&scratch, &format!("{option} {name}.jpg")));
        assert!(20.0 * tagged.mean_error(&upright) < lying.mean_error(&upright), "{option}");
    }
}

#[test]
fn masks_and_drawn_mazes_load_from_other_kinds_too() {
    let scratch = Scratch::new();
    convert(
        &scratch,
        "-size 60x60 xc:white +antialias -draw 'circle 30,30 30,5' -write a.png a.gif",
    );
    assert_eq!(shown(&scratch, "-mask a.gif"), shown(&scratch, "-mask a.png"));
    scratch.write("a.pbm", "P1 5 3 1 1 1 1 1  0 0 0 0 0  1 1 1 1 1\n");
    convert(&scratch, "a.pbm -scale 800% -write maze.png maze.bmp");
    assert_eq!(scratch.run("solve maze.bmp").ok(), scratch.run("solve maze.png").ok());
}

#[test]
fn what_cannot_be_shown_is_refused_by_name() {
    let scratch = Scratch::new();
    convert(&scratch, &format!("{FLAG} -write a.png huge.bmp"));
    let mut huge = scratch.read("huge.bmp");
    huge[18..26].copy_from_slice([12_000u32, 10_001].map(u32::to_le_bytes).as_flattened());
    scratch.write("huge.bmp", huge);
    scratch.write("cut.png", &scratch.read("a.png")[..100]);
    convert(&scratch, "-seed 1 -size 200x200 plasma: a.jpg");
    scratch.write("cut.jpg", &scratch.read("a.jpg")[..3000]);
    scratch.write("phone.jpg", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic");
    scratch.write("drawing", "<svg xmlns='http://www.w3.org/2000/svg'/>");
    std::fs::create_dir(scratch.path("empty")).unwrap();
    for (name, cause) in [
        ("huge.bmp", "12000x10001; scale it to at most 120 million"),
        ("cut.png", "damaged"),
        ("cut.jpg", "cut short"),
        ("phone.jpg", "HEIC"),
        ("drawing", "SVG"),
        ("empty", "no picture"),
        ("missing", "cannot read"),
    ] {
        scratch.run(&format!("record out.png -picture {name}")).complains(1, &[name, cause]);
    }
}

#[test]
fn a_colour_profile_is_applied() {
    let scratch = Scratch::new();
    // A PNG file takes only a profile whose length is a multiple of four.
    let mut profile = moxcms::ColorProfile::new_display_p3().encode().unwrap();
    let length = profile.len().next_multiple_of(4);
    profile.resize(length, 0);
    profile[..4].copy_from_slice(&(length as u32).to_be_bytes());
    scratch.write("p3.icc", profile);
    let color = "-size 240x160 xc:'rgb(200,100,50)' -type truecolor -depth 8 -quality 98";
    convert(
        &scratch,
        &format!("-quiet {color} -profile p3.icc -write a.png -write a.webp -write a.tif a.jpg"),
    );
    tool("heif-enc", &["-q", "98", &scratch.path("a.jpg"), "-o", &scratch.path("a.heic")]);
    for name in ["a.jpg", "a.png", "a.webp", "a.tif", "a.heic"] {
        let shown = shown(&scratch, &format!("-picture {name} -finish photo")).at(120, 80);
        // This is that colour of Display P3 in sRGB.
        let is_near =
            shown.iter().zip([215, 93, 31]).all(|(level, right)| level.abs_diff(right) <= 3);
        assert!(is_near, "{name}: {shown:?}");
    }
}

#[test]
fn a_picture_is_shown_whole_over_its_blur_unless_less_than_a_sixth_would_be_lost() {
    let scratch = Scratch::new();
    for (size, options, is_whole) in [
        ("130x100", "", false),
        ("125x100", "", true),
        ("130x100", "-fit whole", true),
        ("80x120", "-fit fill", false),
        ("130x100", "-shape polar", false),
        ("130x100", "-mask heart -fit whole", true),
    ] {
        convert(&scratch, &format!("-size {size} xc:red a.png"));
        let picture = shown(&scratch, &format!("-picture a.png -finish photo {options}"));
        let [red, green, _] = picture.at(2, 80);
        assert!(picture.at(120, 0) == RED && red > 0 && green == 0, "{size} {options}");
        assert_eq!(red < 128, is_whole, "{size} {options}");
    }
}

#[test]
fn the_sharp_photograph_has_every_pixel_of_a_large_screen() {
    let scratch = Scratch::new();
    convert(&scratch, "-seed 1 -size 2400x1200 xc: +noise random png24:a.png");
    scratch
        .run("record out.png -picture a.png -finish photo -grid-size 80 -geometry 2400x1200")
        .ok();
    let [shown, file] = ["out.png", "a.png"].map(|name| Picture::from_png(&scratch.read(name)));
    assert!(shown == file);
}

#[test]
fn passages_never_merge_even_in_white() {
    let scratch = Scratch::new();
    convert(&scratch, "-size 60x40 xc:white a.png");
    for shape in ["square", "hex", "triangle", "polar", "organic", "flow"] {
        let options = format!("-picture a.png -shape {shape} -geometry 600x400 -grid-size 15");
        let picture = shown(&scratch, &options);
        // Passages that touched would cut the floor in two.
        assert!(mean_levels(&picture)[0] > 50, "{shape}");
        assert_eq!(patches(&picture, |pixel| pixel[2] < 235), 1, "{shape}");
    }
}

#[test]
fn the_search_uncovers_it_and_the_finale_leaves_all_of_it() {
    let scratch = Scratch::new();
    convert(&scratch, "-size 60x40 xc:red a.png");
    for solver in ["smart", "flood"] {
        let red = |time: &str| {
            let options = format!("-picture a.png -solver {solver} {time}");
            let [red, _, blue] = mean_levels(&shown(&scratch, &options));
            red.saturating_sub(blue)
        };
        let reds = ["-duration 3.4s", "-duration 11s", "-duration 18s", "-duration 26s"].map(red);
        assert!(reds[3] == 255 && reds.is_sorted_by(|a, b| a < b), "{solver}: {reds:?}");
    }
}

#[test]
fn a_window_shows_what_is_recorded_and_a_host_outlives_a_missing_directory() {
    let scratch = Scratch::new();
    convert(&scratch, &format!("{FLAG} a.jpg"));
    let options = format!("-picture {} -build-time 0", scratch.path("a.jpg"));
    let server = Server::new();
    let (maze, window) = server.start_window(&format!("{SMALL} {options} {SOLVE_AND_STAY}"));
    assert_eq!(maze.stats()["picture"], scratch.path("a.jpg"));
    server.wait_for_picture(window, &shown(&scratch, &format!("{options} -finish photo")));
    maze.wait_until_idle();

    let mut command = server.maze(&format!("-root -picture /nowhere {SOLVE_AND_STAY}"));
    let hosted = Process::start(command.env("XSCREENSAVER_WINDOW", window.to_string()));
    assert!(hosted.warning().contains("/nowhere"));
    assert_eq!(hosted.stats()["style"], "flat");
}

#[test]
fn on_paper_the_walls_make_the_picture_and_leave_a_way_through() {
    let scratch = Scratch::new();
    convert(&scratch, "-size 90x60 xc:white -draw 'rectangle 0,0 44,59' a.jpg");
    let printed = |name: &str, more: &str| {
        scratch.run(&format!("generate -picture a.jpg -seed 1 -ink -output {name} {more}")).ok();
        let [file, page] = [name, "page"].map(|it| scratch.path(it));
        match name {
            "a.pdf" => tool("pdftoppm", &["-png", "-singlefile", "-r", "200", &file, &page]),
            "a.svg" => tool("rsvg-convert", &["-o", &scratch.path("page.png"), &file]),
            _ => String::new(),
        };
        Picture::from_png(&scratch.read("page.png"))
    };
    let is_grey = |&[red, green, blue]: &Color| red == green && green == blue;
    for name in ["a.pdf", "a.svg", "page.png"] {
        let page = printed(name, "");
        let [width, height] = [page.width / 5, page.pixels.len() / page.width / 3];
        let [dark, light] =
            [1, 3].map(|it| mean_levels(&page.crop(it * width, height, width, height)));
        assert!(dark[0] < 140 && light[0] > 210, "{name}: {dark:?} {light:?}");
        assert!(page.pixels.iter().all(is_grey), "{name}");
    }
    assert!(!printed("page.png", "-solution").pixels.iter().all(is_grey));

    // With each wall 0.15 of a cell thicker on both sides, every room can still be reached.
    for shape in ["hex", "square"] {
        printed("page.png", &format!("-shape {shape} -size 24x16 -grid-size 40"));
        convert(&scratch, "page.png -morphology erode disk:6 page.png");
        let page = Picture::from_png(&scratch.read("page.png"));
        // The marks may shut the gates, and the ring has its hole.
        assert!((1..=3).contains(&patches(&page, |pixel| pixel[0] > 127)), "{shape}");
    }
}

#[test]
fn a_generated_png_has_the_photograph_in_its_passages_and_paper_has_a_flow_maze() {
    let scratch = Scratch::new();
    convert(&scratch, &format!("{FLAG} a.png"));
    let written = |options| {
        scratch.run(&format!("generate -picture a.png -seed 1 -size 30x20 {options}")).ok()
    };
    let picture = Picture::from_png(&written("-format png -grid-size 10"));
    let [red, blue] = [20, 180].map(|x| mean_levels(&picture.crop(x, 20, 100, 60)));
    assert!(red[0] > 3 * red[2] && blue[2] > 3 * blue[0], "{red:?} {blue:?}");
    assert!(written("-format svg") == written("-format svg -shape flow"));
    assert!(written("-format svg") != written("-format svg -shape hex"));
}

#[test]
fn without_image_magick_one_warning_says_what_to_install() {
    let scratch = Scratch::new();
    convert(&scratch, &format!("{FLAG} -write a.heic -write b.avif c.png"));
    let run = |options: &str| {
        Outcome::of(
            scratch.maze(&format!("record out.gif {SMALL} {options}")).env("PATH", "/nowhere"),
        )
    };
    run("-picture a.heic").complains(1, &["a.heic", "install", "imagemagick"]);
    run("-picture . -order name -duration 100ms").complains(0, &["install", "imagemagick"]);
}
