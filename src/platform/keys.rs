//! Translates key codes, through the keyboard's layouts, to the keys that the program responds to.

use std::collections::HashMap;

use xkeysym::Keysym;

use crate::geometry::Direction;
use crate::show::Key;

/// A key's place on the keyboard, as XKB numbers it.
pub type Keycode = u32;

/// For each row of letters on a US keyboard: the code of its first key, and its letters.
const US_ROWS: [(Keycode, &str); 3] = [(24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm")];

/// The key that is A on a US keyboard. Every layout has a letter on this key, so the letter shows
/// whether the layout is Latin.
const SCRIPT_TEST_KEY: Keycode = 38;
const LAST_LATIN: char = '\u{24F}';

/// The symbol of each key, in each layout that defines the key.
pub type Keymap = HashMap<Keycode, Vec<Keysym>>;

/// Picks the symbol that stands for a key. `levels` starts with the unshifted symbol and the
/// shifted symbol. The unshifted symbol is used, unless the shifted symbol is `?`.
pub fn effective_symbol(levels: impl IntoIterator<Item = u32>) -> Keysym {
    let mut levels = levels.into_iter().map(Keysym::new);
    let plain = levels.next().unwrap_or(Keysym::NoSymbol);
    levels.next().filter(|&shifted| shifted == Keysym::question).unwrap_or(plain)
}

/// Looks up a key in the active layout. If that layout is not Latin, letters come from the first
/// Latin layout, or from their positions on a US keyboard if no layout is Latin.
pub fn translate(keymap: &Keymap, code: Keycode, active: usize, control: bool) -> Option<Key> {
    let symbol = |code, layout| keymap.get(&code)?.iter().copied().cycle().nth(layout);
    let layouts = keymap.values().map(Vec::len).max().unwrap_or_default();
    let is_latin = |&layout: &usize| {
        let letter = symbol(SCRIPT_TEST_KEY, layout).and_then(Keysym::key_char);
        letter.is_none_or(|letter| letter <= LAST_LATIN)
    };
    let in_layout = |layout| key_for(symbol(code, layout)?);
    let latin = || [active].into_iter().chain(0..layouts).find(is_latin);
    match in_layout(active).or_else(|| latin().map_or_else(|| us_letter(code), in_layout))? {
        Key::Letter('c') if control => Some(Key::ControlC),
        key => Some(key),
    }
}

fn us_letter(code: Keycode) -> Option<Key> {
    let along = |(first, row): (Keycode, &str)| row.chars().nth(code.checked_sub(first)? as usize);
    US_ROWS.into_iter().find_map(along).map(Key::Letter)
}

fn key_for(symbol: Keysym) -> Option<Key> {
    Some(match symbol {
        Keysym::question => Key::QuestionMark,
        Keysym::space => Key::Space,
        Keysym::Return | Keysym::KP_Enter => Key::Return,
        Keysym::Escape => Key::Escape,
        Keysym::F11 => Key::F11,
        Keysym::Up | Keysym::KP_Up => Key::Arrow(Direction::North),
        Keysym::Right | Keysym::KP_Right => Key::Arrow(Direction::East),
        Keysym::Down | Keysym::KP_Down => Key::Arrow(Direction::South),
        Keysym::Left | Keysym::KP_Left => Key::Arrow(Direction::West),
        _ => Key::Letter(symbol.key_char().filter(char::is_ascii_alphabetic)?.to_ascii_lowercase()),
    })
}
