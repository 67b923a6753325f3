//! Shapes and masks, on screen and as data.

use serde_json::Value;

use crate::support::*;

const SHAPES: [&str; 8] =
    ["square", "hex", "triangle", "polar", "organic", "weave", "flow", "sunflower"];

fn generated(options: &str) -> Value {
    let line = Outcome::of(&mut maze(&format!("generate -format json {options}"))).ok();
    serde_json::from_slice(&line).unwrap()
}

fn cells(maze: &Value) -> &[Value] {
    maze["cells"].as_array().unwrap()
}

#[test]
fn json_is_a_tree_whose_doors_are_open_from_both_sides() {
    for shape in SHAPES {
        let maze = generated(&format!("-seed 1 -size 20x10 -shape {shape}"));
        assert_eq!([&maze["format"], &maze["shape"]], ["maze", shape]);
        assert_eq!([&maze["version"], &maze["width"], &maze["height"]], [1, 20, 10]);
        let doors = |cell: usize| cells(&maze)[cell]["doors"].as_array().unwrap();
        let count = cells(&maze).len();
        assert_eq!((0..count).map(|cell| doors(cell).len()).sum::<usize>(), 2 * (count - 1));
        for cell in 0..count {
            let leads_back =
                |to: &Value| doors(to.as_u64().unwrap() as usize).contains(&cell.into());
            assert!(doors(cell).iter().all(leads_back), "{shape}");
        }
    }
}

#[test]
fn each_shape_is_on_screen_as_record_draws_it() {
    let server = Server::new();
    for (shape, style) in SHAPES.into_iter().zip(["glow", "flat", "ribbon"].into_iter().cycle()) {
        let options = format!("-seed 2 -shape {shape} -style {style} -geometry 400x300");
        let (hack, window) = server.start_window(&format!("{options} {SOLVE_AND_STAY}"));
        assert_eq!(hack.stats()["shape"], shape);
        server.wait_for_picture(window, &Picture::recorded(&options));
    }
}

#[test]
fn a_display_of_few_colours_gets_crisp_lines() {
    assert_eq!(Picture::recorded("-shape hex -style glow -mono").colors(), [BLACK, WHITE].into());
    let server = Server::with("-screen 0 400x300x8");
    let hack = server.start(&format!("-root -shape polar -style glow -no-logo {SOLVE_AND_STAY}"));
    hack.stats();
    let picture = server.picture(server.root);
    assert!(picture.colors().len() <= 6 && picture.has(GREEN), "{:?}", picture.colors());
}

#[test]
fn a_mask_keeps_its_holes_and_has_no_logo() {
    let ring = generated("-seed 1 -size 30x30 -shape hex -mask ring");
    let from_middle = |cell: &Value| {
        let [x, y] = [0, 1].map(|axis| cell["at"][axis].as_f64().unwrap() - 15.0);
        x.hypot(y)
    };
    assert!(cells(&ring).iter().all(|cell| (6.0..15.5).contains(&from_middle(cell))));
    assert!(Scratch::new().run("record a.png -text Hi -stats").text().contains("\"logo\":null"));
}

#[test]
fn a_shape_with_lines_reaches_the_edges_of_the_screen() {
    let edges_reached = |shape| {
        let options = format!("-seed 1 -shape {shape} -style ribbon -solver flood");
        let picture = Picture::recorded(&format!("{options} -grid-size 16 -geometry 640x400"));
        // Each edge is cut in half, since the light at a gate may reach it in one place.
        let is_reached = |&(x, y, width, height): &(usize, usize, usize, usize)| {
            let [step_x, step_y] = if width > height { [width / 2, 0] } else { [0, height / 2] };
            (0..2).all(|half| {
                let (x, y) = (x + half * step_x, y + half * step_y);
                let part = picture.crop(x, y, step_x.max(4), step_y.max(4));
                part.count(BLACK) < part.pixels.len()
            })
        };
        let edges = [(0, 0, 640, 4), (0, 396, 640, 4), (0, 0, 4, 400), (636, 0, 4, 400)];
        edges.into_iter().filter(is_reached).count()
    };
    assert_eq!(["flow", "sunflower", "hex"].map(edges_reached), [4, 4, 0]);
}

#[test]
fn each_field_gives_other_lines_and_a_named_generator_replaces_the_usual_one() {
    let flow = |options| generated(&format!("-seed 1 -shape flow {options}"));
    let fields = Vec::from_iter(listed("field").iter().map(|it| flow(format!("-field {it}"))));
    assert!(fields[0] == flow(String::new()) && fields[0]["width"] == 40);
    assert!(fields.windows(2).all(|pair| pair[0]["cells"][50]["at"] != pair[1]["cells"][50]["at"]));
    for (options, generator) in [("", "lines"), ("-tour", "lines"), ("-generator prim", "prim")] {
        let arguments = format!("record a.png -shape flow -geometry 300x200 -stats {options}");
        let stats: Value = Scratch::new().run(&arguments).text().parse().unwrap();
        assert_eq!(stats["generator"], generator);
    }
}

#[test]
fn an_impossible_maze_is_refused_with_a_fix() {
    let scratch = Scratch::new();
    tool("convert", &["-size", "40x40", "xc:white", &scratch.path("blank.png")]);
    tool("convert", &["-size", "900x900", "pattern:gray50", &scratch.path("fine.png")]);
    scratch.write("cut.png", &scratch.read("fine.png")[..60]);
    for (arguments, status, words) in [
        ("generate -shape hex", 2, ["Mazer", "-format json"]),
        ("generate -shape hex -size 2000x2000 -output a.json", 2, ["1048576", "-size"]),
        ("generate -shape flow -size 600x600 -output a.json", 2, ["262144", "-size"]),
        ("generate -shape sunflower -size 9x1 -output a.json", 2, ["curves", "2x2"]),
        ("record a.png -field waves", 0, ["-field is ignored", "-shape flow"]),
        ("generate -text Minotaur -size 7x7 -output a.json", 2, ["too fine", "-size"]),
        (
            "record a.png -shape organic -grid-size 2 -geometry 4000x4000",
            2,
            ["524288", "-grid-size"],
        ),
        ("record a.png -shape polar -mask heart", 2, ["polar", "-shape"]),
        ("record a.png -text 迷", 2, ["U+8FF7", "font"]),
        ("record a.png -text Minotaur -grid-size 90", 2, ["too fine", "-grid-size of"]),
        ("record a.png -mask fine.png", 2, ["too fine", "bolder"]),
        ("record a.png -mask blank.png", 1, ["blank.png", "blank;"]),
        ("record a.png -mask cut.png", 1, ["cut.png", "damaged"]),
        ("record a.png -mask hart", 1, ["hart", "heart"]),
        ("record a.png -xrm maze.mask:blank.png", 0, ["blank.png", "is ignored"]),
    ] {
        scratch.run(arguments).complains(status, &words);
    }
    scratch.run("record a.png -shape polar,hex -mask heart -count 4 -geometry 200x200").ok();
}
