//! `maze play`.

use rustix::process::Signal;
use x11rb::protocol::xproto::{
    BUTTON_PRESS_EVENT, BUTTON_RELEASE_EVENT, ConfigureWindowAux, Window,
};
use xkeysym::Keysym;

use crate::support::*;

struct Game {
    server: Server,
    folder: Scratch,
    process: Process,
    window: Window,
}

impl Game {
    fn start(arguments: &str) -> Self {
        let (server, folder) = (Server::new(), Scratch::new());
        let process = Process::start(
            server
                .maze(&format!("play -seed 3 -dead-color blue {arguments}"))
                .current_dir(folder.root()),
        );
        let window = server.window_of(&process);
        let is_bright = |pixel: &Color| pixel.iter().all(|&level| level > 240);
        wait_until("a picture", || server.picture(window).pixels.iter().any(is_bright));
        Self { server, folder, process, window }
    }

    fn press(&self, key: Keysym) {
        self.server.press(self.window, &[key]);
    }

    fn still_picture(&self) -> Picture {
        self.process.wait_until_idle();
        self.server.picture(self.window)
    }

    /// The bottom line of the window, which lists the keys or asks a question.
    fn prompt(&self) -> Picture {
        let picture = self.still_picture();
        picture.crop(0, picture.pixels.len() / picture.width - 30, picture.width, 30)
    }

    fn route(&self) -> String {
        self.folder.run("solve Mazes").text().lines().last().unwrap().into()
    }
}

#[test]
fn each_set_of_keys_walks_a_maze_and_each_maze_is_saved() {
    let mut game = Game::start("-build-time 200000");
    let keys_line = game.prompt();
    let sets = [
        [Keysym::Up, Keysym::Right, Keysym::Down, Keysym::Left],
        [Keysym::w, Keysym::d, Keysym::s, Keysym::a],
        [Keysym::k, Keysym::l, Keysym::j, Keysym::h],
    ];
    for (keys, played) in sets.into_iter().zip(1..) {
        assert_eq!(
            game.folder.read("Mazes"),
            game.folder.run(&format!("generate -seed 3 -count {played}")).ok()
        );
        let start = game.still_picture();
        game.route().chars().for_each(|letter| game.press(keys["NESW".find(letter).unwrap()]));
        assert!(game.still_picture().count(GREEN) > start.count(GREEN) + 10_000);
        assert_ne!(game.prompt(), keys_line);
        if played < 3 {
            game.press(Keysym::y);
            assert_eq!(game.prompt(), keys_line);
        }
    }
    game.press(Keysym::n);
    game.process.outcome().ok();
}

#[test]
fn dragging_walks_and_going_back_leaves_a_dead_trail() {
    let mut game = Game::start("-build-time 0 -geometry 600x600");
    let keys_line = game.prompt();
    // The maze is 7 cells of 76 pixels, in the middle of the window.
    let point_at =
        |(col, row): (i16, i16)| game.server.point_at(game.window, 72 + 76 * col, 72 + 76 * row);
    let cells = Vec::from_iter(game.route().chars().scan((0, 0), |(col, row), letter| {
        *col += i16::from(letter == 'E') - i16::from(letter == 'W');
        *row += i16::from(letter == 'S') - i16::from(letter == 'N');
        Some((*col, *row))
    }));
    point_at((0, 0));
    game.server.fake(BUTTON_PRESS_EVENT, 1);
    [cells[0], (0, 0)].into_iter().for_each(point_at);
    assert!(game.still_picture().has(BLUE));
    cells.iter().copied().for_each(point_at);
    game.server.fake(BUTTON_RELEASE_EVENT, 1);
    assert_ne!(game.prompt(), keys_line);
    game.press(Keysym::q);
    game.process.outcome().ok();
}

#[test]
fn the_maze_is_built_visibly_and_space_finishes_it_after_a_resize() {
    let mut game = Game::start("-size 12x9 -no-save -build-time 600000000 -generator 0");
    assert!(game.server.picture(game.window).count([36; 3]) > 100_000);
    game.server.configure(game.window, ConfigureWindowAux::new().width(500).height(400));
    game.press(Keysym::space);
    let picture = game.still_picture();
    assert!(!picture.has([36; 3]) && picture.count(GREEN) > 5000);
    game.press(Keysym::n);
    game.process.outcome().ok();
    assert_eq!(game.folder.files(), [""; 0]);
}

#[test]
fn big_fills_the_screen_and_saves_to_its_own_file() {
    let game = Game::start("-big");
    assert_eq!(game.server.geometry(game.window), (0, 0, 800, 600));
    assert!(game.folder.run("check bMazes").text().contains("78x53"));
    assert_eq!(game.folder.files(), ["bMazes"]);
}

#[test]
fn what_cannot_be_played_or_saved_is_refused() {
    let server = Server::new();
    server.start("play -size 500x500 -no-save").outcome().complains(2, &["500x500", "-size"]);
    server
        .start("play -output /no/such/Mazes")
        .outcome()
        .complains(1, &["/no/such/Mazes", "-no-save"]);
}

#[test]
fn a_game_names_its_file_and_sigusr2_pauses_it() {
    let mut game = Game::start("-build-time 20s -generator 0");
    assert!(game.process.line().ends_with(&game.folder.path("Mazes")));
    game.process.signal(Signal::USR2);
    game.process.wait_until_idle();
    assert!(game.process.is_running());
    game.process.signal(Signal::USR2);
    game.server.wait_for_change(game.window);
}

#[test]
fn in_a_read_only_directory_a_game_is_played_without_saving() {
    let (server, scratch) = (Server::new(), Scratch::new());
    let program = scratch.copy_of_maze();
    tool("mkdir", &["-m", "555", &scratch.path("locked")]);
    let mut command = scratch.unprivileged(&program);
    command.args(["play", "-display", &server.display]).current_dir(scratch.path("locked"));
    let mut game = Process::start(&mut command);
    let warning = game.warning();
    assert!(warning.contains("without saving") && warning.contains("locked/Mazes"), "{warning}");
    let window = server.window_of(&game);
    server.wait_for_change(window);
    server.press(window, &[Keysym::q]);
    game.outcome().ok();
}

#[test]
fn levels_grow_when_they_are_walked_and_those_of_other_shapes_are_saved_as_json() {
    let game = Game::start("-levels -build-time 0");
    let walking = game.prompt();
    let vi_keys = [Keysym::k, Keysym::l, Keysym::j, Keysym::h];
    for gives_up in [true, false, false] {
        assert_eq!(game.folder.files(), ["Mazes"]);
        match gives_up {
            true => game.press(Keysym::space),
            false => {
                game.route().chars().for_each(|it| game.press(vi_keys["NESW".find(it).unwrap()]))
            }
        }
        wait_until("the end of the maze", || game.prompt() != walking);
        game.press(Keysym::y);
        wait_until("the next maze", || game.prompt() == walking);
    }
    assert!(String::from_utf8(game.folder.read("Mazes.jsonl")).unwrap().contains("hex"));
    let records = String::from_utf8(game.folder.read("Mazes")).unwrap();
    let rooms = Vec::from_iter(records.lines().map(str::len));
    assert!(rooms[0] == rooms[1] && rooms[1] < rooms[2], "{rooms:?}");
}

#[test]
fn a_game_can_start_at_a_later_level() {
    let game = Game::start("-level 3 -build-time 0");
    assert!(String::from_utf8(game.folder.read("Mazes.jsonl")).unwrap().contains("hex"));
}

#[test]
fn a_question_mark_gives_the_hint_in_every_game() {
    for options in ["", "-levels", "-fog -fullscreen"] {
        let game = Game::start(&format!("{options} -build-time 0 -head-color red"));
        let before = game.still_picture();
        assert_eq!(before.width == 800, options.ends_with("-fullscreen"), "{options}");
        game.server.press(game.window, &[Keysym::Shift_L, Keysym::slash]);
        wait_until("the hint", || game.still_picture().count(RED) > before.count(RED) + 60);
    }
}

#[test]
fn fog_lifts_as_one_walks_and_h_shows_the_way() {
    let game = Game::start("-fog -size 14x14 -head-color red");
    let maze = || game.still_picture().crop(0, 40, 720, 520);
    let start = maze();
    game.press(Keysym::h);
    wait_until("the hint", || maze().count(RED) > start.count(RED) + 60);
    let keys = [Keysym::Up, Keysym::Right, Keysym::Down, Keysym::Left];
    game.route().chars().for_each(|letter| game.press(keys["NESW".find(letter).unwrap()]));
    wait_until("the whole maze", || maze().count(WHITE) > 4 * start.count(WHITE));
}

#[test]
fn a_maze_from_a_file_is_played_and_not_saved() {
    let folder = Scratch::new();
    let mut game = Game::start(&format!("-load {}", folder.write("tiles", "#####\n#S G#\n#####")));
    let walking = game.prompt();
    [Keysym::Right; 2].into_iter().for_each(|key| game.press(key));
    assert_ne!(game.prompt(), walking);
    game.press(Keysym::n);
    game.process.outcome().ok();
    assert_eq!(game.folder.files(), [""; 0]);
}

#[test]
fn a_game_keeps_to_the_kind_of_file_that_it_adds_to() {
    let scratch = Scratch::new();
    let path = scratch.write("s.json", scratch.run("generate -format json").ok());
    let _game = Game::start(&format!("-build-time 0 -output {path}"));
    let text = String::from_utf8(scratch.read("s.json")).unwrap();
    assert_eq!(Vec::from_iter(text.lines().map(|line| &line[..1])), ["{", "{"]);
}

#[test]
fn a_resize_during_the_build_leaves_the_colours_as_they_would_have_been() {
    let solved = |options: &str| {
        let game = Game::start(&format!("-size 12x12 -style glow -theme neon -fg white {options}"));
        let size = ConfigureWindowAux::new().width(500).height(500);
        game.server.configure(game.window, size);
        game.still_picture();
        game.press(Keysym::space);
        // The lines of text are cropped off, because they show the elapsed time.
        game.still_picture().crop(0, 40, 500, 420)
    };
    assert!(solved("-build-time 2s") == solved("-build-time 0"));
}

#[test]
fn in_relief_the_arrows_follow_the_view_and_the_pointer_leads_the_lantern() {
    let folder = Scratch::new();
    let corridor = folder.write("tiles", "#########\n#S     G#\n#########");
    // Half a turn puts the goal on the left.
    let game =
        Game::start(&format!("-style relief -view 40,180 -load {corridor} -geometry 800x400"));
    let walking = game.prompt();
    let lantern = || {
        let board = game.still_picture().crop(0, 40, 800, 320);
        let brightness = |place: &usize| board.pixels[*place].map(u32::from).iter().sum::<u32>();
        (0..board.pixels.len()).max_by_key(brightness).unwrap() % board.width
    };
    let start = lantern();
    game.press(Keysym::Left);
    wait_until("a step to the left", || lantern() + 50 < start);
    game.server.point_at(game.window, lantern() as i16, 200);
    game.server.fake(BUTTON_PRESS_EVENT, 1);
    (1..8).rev().for_each(|step| game.server.point_at(game.window, 80 * step, 200));
    wait_until("the goal", || game.prompt() != walking);
}

#[test]
fn the_pointer_walks_a_flow_maze() {
    let game = Game::start("-shape flow -size 20x14 -build-time 0 -geometry 800x600");
    let walking = game.prompt();
    let saved: serde_json::Value =
        serde_json::from_slice(&game.folder.read("Mazes.jsonl")).unwrap();
    // The outer wall is the largest white thing between the two lines of text.
    let board = game.still_picture().crop(0, 36, 800, 528);
    let white = || (0..board.pixels.len()).filter(|&it| board.pixels[it] == WHITE);
    let [left, right] = [white().map(|it| it % 800).min(), white().map(|it| it % 800).max()];
    let cell = (right.unwrap() - left.unwrap()) as f64 / 20.15;
    let corner =
        [left.unwrap(), 36 + white().min().unwrap() / 800].map(|it| it as f64 + 0.08 * cell);
    let route = game.folder.run("solve Mazes.jsonl").text();
    for (step, number) in
        route.split(|it: char| !it.is_ascii_digit()).flat_map(str::parse::<usize>).enumerate()
    {
        let at = &saved["cells"][number]["at"];
        let [x, y] = [0, 1].map(|axis| (corner[axis] + cell * at[axis].as_f64().unwrap()) as i16);
        game.server.point_at(game.window, x, y);
        if step == 0 {
            game.server.fake(BUTTON_PRESS_EVENT, 1);
        }
        game.process.wait_until_idle();
    }
    wait_until("the goal", || game.prompt() != walking);
}
