//! The part of the C preprocessor that resource files use: `#include`, `#define` with no
//! parameters, `#undef`, and conditions. xrdb preprocesses the server's resources, and this module
//! preprocesses the files that the program reads itself.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use super::expression::{evaluate, is_in_word, tokens};
use crate::formats::{Stamp, read_text};
use crate::report::{reason, warn};

/// These three limits bound the work that exponentially growing macros or includes can cause.
const MOST_FILES: usize = 256;
const DEEPEST_MACRO: usize = 16;
const MOST_REPLACEMENTS_IN_A_LINE: usize = 256;

/// One `#if` that has not been closed.
struct Condition {
    holds: bool,
    /// Whether any of its branches has held.
    taken: bool,
}

#[derive(Default)]
struct Preprocessor {
    macros: HashMap<String, String>,
    /// The files being read, the outermost first.
    open_files: Vec<PathBuf>,
    stamps: Vec<Stamp>,
    output: String,
}

/// Preprocesses `text`, which has been read from the file at `path`. The files that it includes are
/// added to `stamps`.
pub fn expand_file(path: &Path, text: &str, stamps: &mut Vec<Stamp>) -> String {
    let mut preprocessor = Preprocessor::default();
    preprocessor.read_file(path, text);
    stamps.append(&mut preprocessor.stamps);
    preprocessor.output
}

/// Preprocesses text that comes from no file. Includes are relative to the current directory.
pub fn expand(text: &str) -> String {
    let mut preprocessor = Preprocessor::default();
    preprocessor.read(text, Path::new("."));
    preprocessor.output
}

impl Preprocessor {
    fn include(&mut self, path: &Path) -> io::Result<()> {
        if self.stamps.len() + 1 < MOST_FILES {
            self.stamps.push(Stamp::of(path));
            self.read_file(path, &read_text(path)?);
        }
        Ok(())
    }

    fn read_file(&mut self, path: &Path, text: &str) {
        let identity = path.canonicalize().unwrap_or_else(|_| path.into());
        if !self.open_files.contains(&identity) {
            self.open_files.push(identity);
            self.read(&without_comments(text), path.parent().unwrap_or(path));
            self.open_files.pop();
        }
    }

    fn read(&mut self, text: &str, folder: &Path) {
        let mut conditions: Vec<Condition> = Vec::new();
        for line in text.replace("\\\n", "").lines() {
            let is_live = conditions.iter().all(|condition| condition.holds);
            let directive = line.trim_start().strip_prefix('#').map(first_word);
            match directive {
                Some((word @ ("if" | "ifdef" | "ifndef"), test)) => {
                    let holds = is_live && self.holds(word, test);
                    conditions.push(Condition { holds, taken: holds || !is_live });
                }
                Some((word @ ("elif" | "else"), test)) => {
                    if let Some(condition) = conditions.last_mut() {
                        condition.holds = !condition.taken && self.holds(word, test);
                        condition.taken |= condition.holds;
                    }
                }
                Some(("endif", _)) => drop(conditions.pop()),
                _ if !is_live => {}
                Some((word, rest)) => self.apply_directive(word, rest, folder),
                None => {
                    let line = self.replace_macros(line);
                    self.output.extend([line.as_str(), "\n"]);
                }
            }
        }
    }

    fn apply_directive(&mut self, directive: &str, rest: &str, folder: &Path) {
        let (name, value) = first_word(rest);
        match directive {
            "define" => drop(self.macros.insert(name.into(), value.into())),
            "undef" => drop(self.macros.remove(name)),
            "include" => {
                let path = folder.join(rest.split(['"', '<', '>']).nth(1).unwrap_or(rest));
                if let Err(cause) = self.include(&path) {
                    let cause = reason(&cause);
                    warn(format_args!(
                        "cannot include {path:?}: {cause} (for now, the file is ignored)"
                    ));
                }
            }
            _ => {}
        }
    }

    fn holds(&self, directive: &str, test: &str) -> bool {
        let expression = match directive {
            "else" => return true,
            "ifdef" => format!("defined {}", first_word(test).0),
            "ifndef" => format!("!defined {}", first_word(test).0),
            _ => test.split("//").next().unwrap_or(test).into(),
        };
        let value = self.expand_condition(&expression).and_then(|numbers| evaluate(&numbers));
        if value.is_none() {
            let fix = "load the file with xrdb";
            warn(format_args!(
                "cannot evaluate `#{directive} {test}` in the X resources, \
                 so it counts as false; {fix}"
            ));
        }
        value.is_some_and(|value| value != 0)
    }

    /// A condition with its macros replaced. Returns `None` if it uses a macro whose value only
    /// xrdb knows.
    fn expand_condition(&self, test: &str) -> Option<String> {
        let mut text = String::new();
        let mut tokens = tokens(test).into_iter();
        while let Some(token) = tokens.next() {
            let name = match token {
                "defined" => {
                    let name = tokens.next()?;
                    // The opening bracket is kept, since the closing one follows.
                    if name == "(" {
                        text.push('(');
                        tokens.next()?
                    } else {
                        name
                    }
                }
                _ => token,
            };
            let is_defined = self.macros.contains_key(name);
            if !is_defined && is_defined_by_xrdb(name) {
                return None;
            }
            // xrdb defines COLOR on any screen that has colours.
            let is_color = name == "COLOR" && !is_defined;
            text += &match token == "defined" || is_color {
                true => format!("{}", u8::from(is_defined || is_color)),
                false => self.replace_macros(name),
            };
            text.push(' ');
        }
        Some(text)
    }

    fn replace_macros(&self, line: &str) -> String {
        let mut replaced = String::new();
        let mut allowed = MOST_REPLACEMENTS_IN_A_LINE;
        self.replace_into(line, &mut Vec::new(), &mut allowed, &mut replaced);
        replaced
    }

    /// Appends `text` to `out` with its macros replaced. Only whole words are replaced, and a macro
    /// is not replaced again within its own expansion.
    fn replace_into<'a>(
        &'a self,
        mut text: &'a str,
        within: &mut Vec<&'a str>,
        allowed: &mut usize,
        out: &mut String,
    ) {
        while let Some(first) = text.chars().next() {
            let length = text.find(|c| !is_in_word(c)).unwrap_or(text.len()).max(first.len_utf8());
            let (word, rest) = text.split_at(length);
            text = rest;
            match self.macros.get(word) {
                Some(value)
                    if *allowed > 0 && within.len() < DEEPEST_MACRO && !within.contains(&word) =>
                {
                    *allowed -= 1;
                    within.push(word);
                    self.replace_into(value, within, allowed, out);
                    within.pop();
                }
                _ => out.push_str(word),
            }
        }
    }
}

/// Whether `name` is one of the macros that xrdb defines to describe the server or the system.
fn is_defined_by_xrdb(name: &str) -> bool {
    let facts = "BITS_PER_RGB CLASS CLIENTHOST DISPLAY_NUM HEIGHT HOST NUM_SCREENS PLANES RELEASE \
                 REVISION SCREEN_NUM SERVERHOST VENDOR VERSION WIDTH X_RESOLUTION Y_RESOLUTION \
                 linux unix __linux __linux__ __unix __unix__";
    facts.split(' ').any(|fact| fact == name)
        || ["CLASS_", "CLNT_", "EXT_", "SRVR_", "VNDR_"].iter().any(|start| name.starts_with(start))
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_at(text.find(|c| !is_in_word(c)).unwrap_or(text.len()));
    (word, rest.trim_start())
}

/// Removes `/* ... */` comments. A `/*` that is never closed is kept, because it is probably a path
/// with a wildcard.
fn without_comments(mut text: &str) -> String {
    let mut kept = String::new();
    while let Some((before, rest)) = text.split_once("/*")
        && let Some((_, after)) = rest.split_once("*/")
    {
        kept.extend([before, " "]);
        text = after;
    }
    kept + text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn macros_are_whole_words_and_may_name_one_another() {
        let text = "#define c1 #111\n#define c10 #aaa\n# define fg c1\n#define me me\na: c10 fg me";
        assert_eq!(expand(text), "a: #aaa #111 me\n");
    }

    #[test]
    fn conditions_nest() {
        let text = "#define ON\n#ifdef ON\na\n#if 0\nb\n#else\nc\n#endif\n#else\nd\n#endif\n\
                    #ifndef ON\n#define X 1\n#elif !defined(X)\ne\n#else\nf\n#endif";
        assert_eq!(expand(text), "a\nc\ne\n");
    }

    #[test]
    fn conditions_are_expressions_of_c() {
        let holds =
            |test| expand(&format!("#define A\n#define T 2\n#if {test}\na\n#endif")) == "a\n";
        for test in [
            "defined(A) && defined T",
            "defined(B) || T == 2",
            "!(T - 1 > 1)",
            "COLOR",
            "!defined(__GUARD__)",
            "2 + T * 3 == 010",
        ] {
            assert!(holds(test), "{test}");
        }
        for test in [
            "defined(A) && defined(B)",
            "T != 2 || B",
            "!defined(COLOR)",
            "WIDTH < 9",
            "1 / 0",
            "(1",
        ] {
            assert!(!holds(test), "{test}");
        }
    }

    #[test]
    fn macros_that_expand_exponentially_are_cut_off() {
        let define = |n: u32| format!("#define m{n} {}\n", format!("m{} ", n + 1).repeat(9));
        assert!(expand(&((0..40).map(define).collect::<String>() + "a: m0")).len() < 20_000);
    }
}
