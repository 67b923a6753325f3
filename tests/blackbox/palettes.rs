//! Themes from the files of terminals.

use crate::support::*;

const HUES: [&str; 8] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
const COLORS: [&str; 8] =
    ["101018", "e04050", "50c060", "e0c040", "4080f0", "c060d0", "40d0d0", "d0d0d8"];
const FLOOR: Color = [0x12, 0x20, 0x30];

fn lines(line: impl Fn(usize, &str) -> String) -> String {
    COLORS.iter().enumerate().map(|(number, color)| line(number, color) + "\n").collect()
}

/// One palette, in each terminal's own file under a home directory, which includes another.
fn terminals() -> [[(&'static str, String); 2]; 7] {
    let kitty = lines(|number, color| format!("color{number}\t#{color}"));
    let toml = lines(|number, color| format!("{} = '0x{color}'", HUES[number]));
    let yaml = lines(|number, color| format!("    {}: '#{color}' # a hue", HUES[number]));
    let foot = lines(|number, color| format!("regular{number}={color}"));
    let ghostty = lines(|number, color| format!("palette = {number}=#{color}"));
    let json = lines(|number, color| format!(r##""color{number}": "#{color}","##));
    [
        [
            (".config/kitty/kitty.conf", "# if you like\nbackground red\nglobinclude ${HOME}/.config/kitty/t.c*\ninclude gone\ninclude kitty.conf\nbackground #122030".into()),
            (".config/kitty/t.conf", format!("## name: t\n{kitty}background #000000")),
        ],
        [
            (".config/alacritty/alacritty.toml", "colors.primary.background = '#122030'\n[general]\nimport = ['~/t.toml']".into()),
            ("t.toml", format!("[colors.primary]\nbackground = '#000000'\n[colors.normal]\n{toml}")),
        ],
        [
            (".config/alacritty/alacritty.yml", "import:\n- t.yml\ncolors:\n  primary:\n    background: '#122030'".into()),
            (".config/alacritty/t.yml", format!("colors:\n  normal:\n{yaml}  search:\n    background: '#ffffff'")),
        ],
        [
            (".config/foot/foot.ini", "[main]\ninclude=~/t\n[colors]\nbackground=122030\n[csd]\ncolor=ffffff".into()),
            ("t", format!("[colors]\n{foot}")),
        ],
        [
            (".config/ghostty/config", "background = 122030\ntheme = light:Day,dark:My Night".into()),
            (".config/ghostty/themes/My Night", format!("{ghostty}background = #000000")),
        ],
        [
            (".config/ghostty/config", "config-file = ?t\nbackground = red".into()),
            (".config/ghostty/t", format!("{ghostty}background = \"#122030\"")),
        ],
        [
            (".cache/wal/colors.json", format!(r##"{{"special": {{"background": "#122030"}}, "colors": {{{json} "alpha": 100}}}}"##)),
            (".config/kitty/kitty.conf", "background #ffffff".into()),
        ],
    ]
}

fn picture(home: &Scratch, theme: &str) -> Outcome {
    let arguments = format!("generate -seed 1 -solution -style glow -format png -theme {theme}");
    Outcome::of(home.maze(&arguments).env("HOME", home.root()))
}

#[test]
fn one_palette_gives_one_theme_from_any_terminals_file_named_or_found() {
    let plain = Scratch::new();
    plain.write(
        "x",
        lines(|number, color| format!("*.color{number}: #{color}")) + "*.background: #122030",
    );
    let expected = picture(&plain, "x").ok();
    assert!(Picture::from_png(&expected).has(FLOOR));
    for files in terminals() {
        let home = Scratch::new();
        files.iter().for_each(|(name, text)| drop(home.write(name, text)));
        assert!(picture(&home, files[0].0).ok() == expected, "{files:?}");
        assert!(picture(&home, "terminal").ok() == expected, "{files:?}");
    }
}

#[test]
fn with_no_colours_it_says_where_it_looked() {
    let home = Scratch::new();
    home.write(".config/foot/foot.ini", "font=monospace:size=9");
    let places =
        ["X resources", "wal/colors.json", "kitty.conf", "alacritty.toml", "foot.ini", "ghostty"];
    picture(&home, "terminal").complains(1, &places);
}

#[test]
fn a_file_beats_a_later_theme_of_its_name_but_not_an_earlier_one() {
    let home = Scratch::new();
    let has_floor = |theme| Picture::from_png(&picture(&home, theme).ok()).has(FLOOR);
    assert!(!has_floor("nord"));
    for name in ["nord", "neon"] {
        home.write(name, "*.background: #122030");
    }
    assert!(has_floor("nord") && has_floor("nord,nord") && !has_floor("neon"));
}
