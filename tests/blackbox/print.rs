//! Mazes for paper: difficulty, books and plots.

use serde_json::Value;

use crate::support::*;

fn difficulty(file: &[u8]) -> Value {
    let report = Outcome::fed(&mut maze("check - -json"), file).text();
    report.parse::<Value>().unwrap()["difficulty"].clone()
}

fn generated(options: &str) -> Vec<u8> {
    Outcome::of(&mut maze(&format!("generate -seed 1 {options}"))).ok()
}

#[test]
fn check_reports_the_difficulty_that_was_requested() {
    let mut at_one_size = Vec::new();
    for level in ["easy", "medium", "hard", "expert"] {
        for shape in ["square", "hex"] {
            let made =
                generated(&format!("-difficulty {level} -count 3 -shape {shape} -format json"));
            let report = difficulty(&made);
            assert!(report["level"] == level && report["reach"].as_f64() > Some(0.4), "{report}");
        }
        let sized = generated(&format!("-difficulty {level} -count 5 -size 20x20"));
        assert_eq!(sized.len(), 5 * 402);
        at_one_size.push(difficulty(&sized)["score"]["mean"].as_f64().unwrap());
    }
    assert!(at_one_size.is_sorted_by(|a, b| a < b), "{at_one_size:?}");
}

#[test]
fn a_rising_book_climbs_from_easy_to_expert() {
    let book = generated("-difficulty rising -count 8 -format json");
    let reports = Vec::from_iter(book.split_inclusive(|&byte| byte == b'\n').map(difficulty));
    assert!(reports.is_sorted_by_key(|report| report["score"]["min"].as_u64()));
    assert_eq!([&reports[0]["level"], &reports[7]["level"]], ["easy", "expert"]);
}

fn lines_of(file: &[u8]) -> impl Iterator<Item = &[u8]> {
    file.split_inclusive(|&byte| byte == b'\n')
}

#[test]
fn an_easy_maze_has_three_decisions_in_every_shape() {
    for shape in listed("shape") {
        let made = generated(&format!("-difficulty easy -count 6 -shape {shape} -format json"));
        for report in lines_of(&made).map(difficulty) {
            assert!(
                report["level"] == "easy" && report["decisions"].as_f64() >= Some(3.0),
                "{shape}: {report}"
            );
        }
    }
}

#[test]
fn a_book_rises_through_a_range_and_never_repeats_a_shape() {
    let book = generated("-difficulty easy,medium -count 20 -shape any -format json");
    let levels = Vec::from_iter(lines_of(&book).map(|maze| difficulty(maze)["level"].clone()));
    assert_eq!([&levels[0], &levels[19]], ["easy", "medium"]);
    assert!(levels.iter().all(|level| level == "easy" || level == "medium"));
    for book in [book, generated("-count 50 -shape any -format json")] {
        let shape = |maze| serde_json::from_slice::<Value>(maze).unwrap()["shape"].to_string();
        let shapes = Vec::from_iter(lines_of(&book).map(shape));
        assert!(shapes.windows(2).all(|pair| pair[0] != pair[1]), "{shapes:?}");
    }
    Outcome::of(&mut maze("generate -difficulty hard,easy")).complains(2, &["easy,medium"]);
}

#[test]
fn the_masks_of_a_list_take_turns_and_a_book_of_masks_flows() {
    let cells = |options: &str| {
        let mazes = generated(&format!("{options} -shape hex -size 30x30 -format json"));
        let count = |maze| {
            serde_json::from_slice::<Value>(maze).unwrap()["cells"].as_array().unwrap().len()
        };
        Vec::from_iter(lines_of(&mazes).map(count))
    };
    let [heart, star] = ["heart", "star"].map(|mask| cells(&format!("-mask {mask}"))[0]);
    assert!(
        [[heart, star, heart], [star, heart, star]]
            .iter()
            .any(|it| cells("-mask heart,star -count 3") == it)
    );
    assert_eq!(std::collections::HashSet::<usize>::from_iter(cells("-mask any -count 4")).len(), 4);
    let scratch = Scratch::new();
    scratch.write("settings/config.toml", "mask = 'heart, dot.png'");
    convert(&scratch, "-size 20x20 xc:black -bordercolor white -border 9 settings/dot.png");
    let listed =
        |options| scratch.run(&format!("generate -seed 1 -count 2 -format json {options}")).ok();
    assert_eq!(listed("-config settings/config.toml"), listed("-mask heart,settings/dot.png"));
    let book = |options| generated(&format!("-mask star -format pdf {options}"));
    assert!(book("") == book("-shape flow") && book("") != book("-shape square"));
}

#[test]
fn a_plot_has_numbered_inkscape_layers() {
    let scratch = Scratch::new();
    let plot = scratch.write("plot.svg", generated("-format plot -solution"));
    let layers = "//*[@*[local-name()='groupmode']='layer']/@*[local-name()='label']";
    let labels = tool("xmllint", &["--xpath", layers, &plot]);
    assert_eq!(Vec::from_iter(labels.split('"').skip(1).step_by(2)), ["1 walls", "2 solution"]);
}

fn page(scratch: &Scratch, number: &str) -> Picture {
    let [book, page] = ["a.pdf", "page"].map(|name| scratch.path(name));
    tool("pdftoppm", &["-png", "-r", "100", "-f", number, "-singlefile", &book, &page]);
    Picture::from_png(&scratch.read("page.png"))
}

/// The columns that have black in them.
fn inked_columns(page: &Picture) -> Vec<usize> {
    let height = page.pixels.len() / page.width;
    (0..page.width).filter(|&x| page.crop(x, 100, 1, height - 200).has(BLACK)).collect()
}

#[test]
fn a_book_is_small_and_has_arrows_and_a_solution_that_fills_its_page() {
    let scratch = Scratch::new();
    scratch.run("generate -seed 1 -size 12x12 -solution -title Mazes -output a.pdf").ok();
    assert!(scratch.read("a.pdf").len() < 20_000);
    let puzzle = page(&scratch, "1");
    let columns = inked_columns(&puzzle);
    let tall = |x: usize| puzzle.crop(x, 0, 1, 1100).count(BLACK) > 300;
    let walls = Vec::from_iter(columns.iter().filter(|&&x| tall(x)));
    assert!(
        columns[0] + 20 < *walls[0] && walls[walls.len() - 1] + 20 < columns[columns.len() - 1]
    );
    let solution = page(&scratch, "2");
    assert!(inked_columns(&solution).len() > 600 && solution.count([0xA8; 3]) > 5000);
}

#[test]
fn cells_too_small_for_a_pencil_get_a_message_with_a_fix() {
    let scratch = Scratch::new();
    let mut words = scratch.maze("generate -output a.pdf -text");
    Outcome::of(words.arg("Happy Birthday Alexander")).complains(0, &["mm", "fewer words"]);
    scratch.run("generate -size 80x40 -output a.pdf").complains(0, &["2.2 mm", "a4-landscape"]);
    scratch.run("generate -size 80x40 -paper a4-landscape -output a.pdf").ok();
    assert!(tool("pdfinfo", &[&scratch.path("a.pdf")]).contains("841.89 x 595.276"));
}

#[test]
fn hebrew_runs_from_the_right_and_arabic_joins() {
    let scratch = Scratch::new();
    // The title must look the same as its letters in reverse order, forced to run from left to
    // right.
    let title = |text: &str| {
        scratch.run(&format!("generate -seed 1 -size 3x3 -output a.pdf -title {text}")).ok();
        page(&scratch, "1")
    };
    assert!(title("שלום") == title("\u{202D}םולש") && title("שלום") != title("םולש"));
    // Arabic must look the same as the explicit initial, medial and final forms of its letters.
    assert!(title("بيت") == title("\u{FE91}\u{FEF4}\u{FE96}"));
    title("שלום");
    assert!(tool("pdftotext", &[&scratch.path("a.pdf"), "-"]).contains("שלום"));

    let cells = |text: &str| generated(&format!("-size 60x24 -format json -text {text}"));
    assert!(cells("بيت") == cells("\u{FE91}\u{FEF4}\u{FE96}"));
    let maze: Value = serde_json::from_slice(&cells("שלום -ends across")).unwrap();
    let x = |end: &str| maze["cells"][maze[end].as_u64().unwrap() as usize]["at"][0].as_f64();
    assert!(x("entrance") > x("exit") && x("exit").is_some());
}

#[test]
fn a_plot_fits_its_paper_and_keeps_the_pen_down() {
    let scratch = Scratch::new();
    for shape in ["square", "hex", "triangle", "polar", "organic", "weave", "square -mask heart"] {
        for generator in ["backtracker", "prim", "sets -braid 50"] {
            let options = format!(
                "-format plot -paper letter-landscape -shape {shape} -generator {generator}"
            );
            let svg = String::from_utf8(generated(&options)).unwrap();
            tool("xmllint", &["--noout", &scratch.write("a.svg", &svg)]);
            assert!(svg.contains(r#"width="279.4mm" height="215.9mm""#));
            assert_eq!(
                [svg.matches("fill=").count(), svg.matches(r#"fill="none""#).count()],
                [1, 1]
            );
            let (up, down) = pen_travel(&svg);
            assert!(up < 0.5 * down, "{options}: {up} up, {down} down");
        }
    }
}

#[test]
fn a_plotted_flow_maze_has_marks_at_its_ends_and_keeps_the_pen_down() {
    for options in ["flow", "flow -ends across", "flow -mask heart", "sunflower"] {
        let options = format!("-format plot -paper letter-landscape -shape {options}");
        let svg = String::from_utf8(generated(&options)).unwrap();
        let (walls, ends) = svg.split_once(r#"<g id="ends""#).unwrap();
        assert!(ends.matches("<path").count() >= 2, "{options}");
        let (up, down) = pen_travel(walls);
        assert!(up < 0.5 * down, "{options}: {up} up, {down} down");
    }
}

/// The distance that the pen travels while lifted, and a lower bound on the distance that it draws.
fn pen_travel(svg: &str) -> (f32, f32) {
    let [mut up, mut down] = [0.0; 2];
    let mut pen: Option<[f32; 2]> = None;
    for path in svg.split(" d=\"M").skip(1) {
        for (place, command) in path.split('"').next().unwrap().split(['L', 'Q', 'A']).enumerate() {
            let mut numbers = command.rsplit(' ').map(|it| it.parse::<f32>().unwrap());
            let [y, x] = [(); 2].map(|()| numbers.next().unwrap());
            assert!((9.0..271.0).contains(&x) && (9.0..207.0).contains(&y));
            let distance = pen.replace([x, y]).map_or(0.0, |from| (x - from[0]).hypot(y - from[1]));
            *(if place == 0 { &mut up } else { &mut down }) += distance;
        }
    }
    (up, down)
}
