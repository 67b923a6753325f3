//! The source's folders import only downward, as `docs/architecture.md` lists them.

use std::path::{Path, PathBuf};

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

/// The modules, from the lowest layer to the highest.
const LAYERS: &str = "report number progress dice catalog font geometry maze scene paint formats \
                      config show platform cli hosts app commands benchmark";

fn files_in(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

/// Each file's path within `src`, and its code without comments and tests.
fn sources() -> Vec<(String, String)> {
    let source = |path: PathBuf| {
        let name = path.strip_prefix(SOURCE).ok()?.to_str()?.strip_suffix(".rs")?.to_owned();
        let text = std::fs::read_to_string(&path).unwrap();
        let lines = text.split("#[cfg(test)]\nmod tests {").next()?.lines();
        let code = Vec::from_iter(lines.filter(|line| !line.trim_start().starts_with("//")));
        Some((name, code.join("\n")))
    };
    let is_product =
        |name: &str| !name.split('/').any(|it| ["tests", "testing", "main", "lib"].contains(&it));
    let all = files_in(Path::new(SOURCE)).into_iter().filter_map(source);
    all.filter(|(name, _)| is_product(name)).collect()
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

#[test]
fn no_folder_imports_from_one_above_it() {
    let level = |name: &str| {
        let place = LAYERS.split(' ').position(|layer| layer == name);
        place.unwrap_or_else(|| panic!("{name:?} has no place among the layers"))
    };
    for (name, code) in sources() {
        let own = level(name.split('/').next().unwrap());
        for import in code.split("crate::").skip(1).filter_map(|rest| words(rest).next()) {
            assert!(level(import) <= own, "{name} imports {import}");
        }
    }
}

#[test]
fn each_module_uses_only_what_it_is_allowed_to() {
    for (folder, forbidden) in [
        ("maze/topology", "generate solve mask Generator Recipe Journal Solver Mask Maker Maze"),
        ("maze/generate", "solve Solver Trail Maker"),
        ("cli/option", "dialog Dialog parser Invocation"),
    ] {
        let within = Vec::from_iter(sources().into_iter().filter(|it| it.0.starts_with(folder)));
        assert!(!within.is_empty(), "there is no {folder}");
        for (name, code) in within {
            let imports = code.split(';').filter(|it| it.trim_start().starts_with("use "));
            let known =
                imports.flat_map(words).find(|word| forbidden.split(' ').any(|it| it == *word));
            assert_eq!(known, None, "in {name}");
        }
    }
}

#[test]
fn only_the_platform_knows_displays_and_it_knows_no_mazes() {
    for (name, code) in sources() {
        if name.starts_with("platform") {
            assert!(!code.contains("crate::maze"), "{name}");
        } else {
            // The parser of X resources needs no display.
            let code = code.replace("x11rb::resource_manager", "");
            let is_a_display = |word: &&str| *word == "x11rb" || word.starts_with("wayland_");
            assert_eq!(words(&code).find(is_a_display), None, "in {name}");
        }
    }
}
