//! Themes from the files of terminals.

use crate::support::*;

const HUES: [&str; 8] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
const COLORS: [&str; 8] =
    ["101018", "e04050", "50c060", "e0c040", "4080f0", "c060d0", "40d0d0", "d0d0d8"];
const FLOOR: Color = [0x12, 0x20, 0x30];

fn lines(line: impl Fn(usize, &str) -> String) -> String {
    COLORS.iter().enumerate().map(|(number, color)| line(number, color) + "\n").collect()
}

/// One palette in the format of each terminal: a main file under a home directory, and a file that
/// the main file includes.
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
            (".config/kitty/t.conf", format!("## name: t\nforeground #d0d0d8\n{kitty}background #000000")),
        ],
        [
            (".config/alacritty/alacritty.toml", "colors.primary.background = '#122030'\n[general]\nimport = ['~/t.toml']".into()),
            ("t.toml", format!("[colors.primary]\nbackground = '#000000'\nforeground = '#d0d0d8'\n[colors.normal]\n{toml}")),
        ],
        [
            (".config/alacritty/alacritty.yml", "import:\n- t.yml\ncolors:\n  primary:\n    background: '#122030'\n    foreground: '#d0d0d8'".into()),
            (".config/alacritty/t.yml", format!("colors:\n  normal:\n{yaml}  search:\n    background: '#ffffff'")),
        ],
        [
            (".config/foot/foot.ini", "[main]\ninclude=~/t\n[colors]\nbackground=122030\n[csd]\ncolor=ffffff".into()),
            ("t", format!("[colors]\nforeground=d0d0d8\n{foot}")),
        ],
        [
            (".config/ghostty/config", "background = 122030\ntheme = light:Day,dark:My Night".into()),
            (".config/ghostty/themes/My Night", format!("{ghostty}foreground = d0d0d8\nbackground = #000000")),
        ],
        [
            (".config/ghostty/config", "config-file = ?t\nbackground = red".into()),
            (".config/ghostty/t", format!("{ghostty}foreground = d0d0d8\nbackground = \"#122030\"")),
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

fn expected_picture() -> Vec<u8> {
    let home = Scratch::new();
    let hues = lines(|number, color| format!("*.color{number}: #{color}"));
    home.write("x", hues + "*.background: #122030");
    let expected = picture(&home, "x").ok();
    assert!(Picture::from_png(&expected).has(FLOOR));
    expected
}

#[test]
fn one_palette_gives_one_theme_from_any_terminals_file_named_or_found() {
    let expected = expected_picture();
    for files in terminals() {
        let home = Scratch::new();
        files.iter().for_each(|(name, text)| drop(home.write(name, text)));
        assert!(picture(&home, files[0].0).ok() == expected, "{files:?}");
        assert!(picture(&home, "terminal").ok() == expected, "{files:?}");
    }
}

/// The palette of `terminals`, in the formats whose files have no standard location.
fn schemes() -> Vec<(&'static str, String)> {
    let by_name = lines(|number, color| format!("{} = '#{color}'", HUES[number]));
    let json = lines(|number, color| format!(r##""{}": "#{color}","##, HUES[number]));
    let list = lines(|_, color| format!("'#{color}',"));
    let konsole = lines(|number, color| {
        let level = |place: usize| u8::from_str_radix(&color[place..place + 2], 16).unwrap();
        format!("[Color{number}]\nColor={},{},{}", level(0), level(2), level(4))
    });
    let xfce = COLORS.map(|color| format!("#{color}")).join(";");
    let foot = lines(|number, color| format!("regular{number}={color}  # a hue"));
    let foot = format!("{foot}background=122030\nforeground=d0d0d8\n");
    let yaml = lines(|number, color| format!("    {}: 0x{color}", HUES[number]));
    let xterm = lines(|number, color| format!("XTerm*vt100.color{number}: #{color}"));
    let kitty = lines(|number, color| format!("color{number} #{color}"));
    let primary = "background = '#122030'\nforeground = '#d0d0d8'";
    vec![
        ("omarchy.toml", format!("{primary}\n{by_name}")),
        ("rio", format!("[colors]\n{primary}\n{by_name}")),
        (
            "windows.json",
            format!(r##"{{{json} "background": "#122030"}}"##).replace("magenta", "purple"),
        ),
        ("wezterm.toml", format!("[colors]\n{primary}\nansi = [{list}]")),
        (
            "a.colorscheme",
            format!("{konsole}[Background]\nColor=18,32,48\n[Foreground]\nColor=#d0d0d8"),
        ),
        (
            "xfce.theme",
            format!(
                "[Scheme]\nColorBackground=#121220203030\nColorForeground=rgb(208,208,216)\nColorPalette={xfce}"
            ),
        ),
        (
            "termite",
            format!(
                "[colors]\nbackground = #122030\n{}",
                lines(|n, color| format!("color{n} = #{color}"))
            ),
        ),
        (
            "merged.yml",
            format!(
                "a: &a\n  primary: {{background: '#000000', foreground: '#d0d0d8'}}\n  normal:\n{yaml}colors:\n  primary: {{background: '#122030'}}\n  <<: *a"
            ),
        ),
        ("light", format!("[colors-light]\n{foot}")),
        (
            "both.ini",
            format!(
                "initial-color-theme=light\n[colors-dark]\nbackground=000000\n[colors-light]\n{foot}"
            ),
        ),
        ("dark.ini", format!("[colors]\n{foot}[colors-light]\nbackground=ffffff")),
        (
            "anchors.yml",
            format!(
                "a: &a\n  primary: {{background: &b '#122030', foreground: '#d0d0d8'}}\n  normal:\n{yaml}colors:\n  <<: *a"
            ),
        ),
        ("xterm", format!("{xterm}xterm.vt100.background: rgba:12/20/30/cc")),
        (
            "oklch.conf",
            format!("{kitty}foreground #d0d0d8\nbackground oklch(0.2390 0.0362 252.4) # blue"),
        ),
    ]
}

#[test]
fn one_palette_gives_one_theme_from_any_colour_scheme() {
    let home = Scratch::new();
    let expected = expected_picture();
    for (name, text) in schemes() {
        for (start, line_end) in [("", "\n"), ("\u{feff}", "\r\n")] {
            home.write(name, start.to_owned() + &text.replace('\n', line_end));
            assert!(picture(&home, name).ok() == expected, "{name}");
        }
    }
}

#[test]
fn kittys_automatic_dark_theme_replaces_its_other_colours() {
    let home = Scratch::new();
    home.write(".config/kitty/kitty.conf", "background #ffffff");
    home.write(".config/kitty/light-theme.auto.conf", "background #eeeeee");
    home.write(".config/kitty/dark-theme.auto.conf", "background #122030");
    assert!(Picture::from_png(&picture(&home, "terminal").ok()).has(FLOOR));
}

#[test]
fn a_terminals_file_without_hues_gets_that_terminals_default_hues() {
    let home = Scratch::new();
    let hues = ["f62b5a", "47b413", "e3c401", "24acd4", "f2affd", "13c299"];
    let hues = String::from_iter((1..).zip(hues).map(|(n, hue)| format!("color{n} #{hue}\n")));
    home.write("spelled-out", hues + "background #122030\nforeground #ffffff");
    home.write("foot", "[colors]\nbackground=122030");
    assert!(picture(&home, "foot").ok() == picture(&home, "spelled-out").ok());
}

#[test]
fn a_desktops_two_colours_do_not_hide_a_terminals_palette() {
    let home = Scratch::new();
    home.write(".Xresources", "*background: #eeeeee\n*foreground: #111111");
    assert!(Picture::from_png(&picture(&home, "terminal").ok()).has([0xee; 3]));
    home.write(".config/foot/foot.ini", "[colors]\nbackground=122030");
    assert!(Picture::from_png(&picture(&home, "terminal").ok()).has(FLOOR));
}

#[test]
fn colours_that_cannot_be_read_are_refused_with_the_cause_and_the_line() {
    let home = Scratch::new();
    let aliases = (1..30).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1));
    let aliases = format!("a0: &a0 x\n{}", String::from_iter(aliases));
    for (name, text, words) in [
        ("a.json", "{\n\"red\": \"#ff0000\"\n\"blue\": 1}", ["line 3", "JSON"]),
        ("json", "{\n\"red\": \"#ff0000\",\n\"blue\": \"#12\"}", ["line 3", "#12"]),
        ("a.toml", "background = '#000000'\nred = #ff0000", ["line 2", "TOML"]),
        ("toml", "background = '#000000'\nred = 'red\nblue = 'blue'", ["line 2", "TOML"]),
        ("a.yml", "colors:\n  primary:\n    background: #000000", ["line 3", "not a colour"]),
        ("b.yml", "colors: *gone", ["line 1", "anchor"]),
        ("c.yml", &aliases, ["YAML", "100,000"]),
        ("a.ini", "[colors]\nbackground=000000\nregular1 ff0000", ["line 3", "key=value"]),
        ("kitty", "background #000000\ncolor1 #ff00zz", ["line 2", "#ff00zz"]),
        ("includes", "include kitty", ["kitty\", line 2", "#ff00zz"]),
        ("typo.conf", "font_size 9\ninclude gone.conf", ["line 2", "gone.conf"]),
        ("ghostty", "font-size = 9\ntheme = Gone", ["line 2", "Gone"]),
        ("resources", "*.background: #000000\n*.color1: base08", ["line 2", "base08"]),
        ("grey.toml", "background = '#000000'\naccent = '#ff0000'", ["no hues", "red"]),
        ("notes", "Buy milk", ["notes", "no colours"]),
    ] {
        home.write(name, text);
        picture(&home, name).complains(1, &words);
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
fn a_built_in_name_beats_a_file_unless_the_file_has_a_path() {
    let home = Scratch::new();
    home.write("nord", "*.background: #122030");
    let has_floor = |theme| Picture::from_png(&picture(&home, theme).ok()).has(FLOOR);
    assert!(!has_floor("nord") && !has_floor("nord,nord") && has_floor("./nord"));
    home.write("config.toml", "theme = 'nord'");
    assert!(
        !Picture::from_png(&home.run("generate -format png -config config.toml").ok()).has(FLOOR)
    );
}

#[test]
fn a_theme_with_a_comma_is_a_file_if_there_is_one_and_otherwise_a_list() {
    let scratch = Scratch::new();
    let hues = lines(|number, color| format!("color{number} #{color}"));
    let theme = |floor: &str| format!("background #{floor}\nforeground #d0d0d8\n{hues}");
    let picture_with = |names: &str| {
        scratch.run(&format!("record out.png -geometry 200x150 -theme {names}")).ok();
        Picture::from_png(&scratch.read("out.png"))
    };
    scratch.write("a.conf", theme("122030"));
    scratch.write("plain", theme("122030"));
    assert!(picture_with("a.conf,plain").has(FLOOR));
    for name in ["a.conf,plain", "dark,cool"] {
        scratch.write(name, theme("000000"));
        assert!(picture_with(name).has(BLACK), "{name}");
    }
}
