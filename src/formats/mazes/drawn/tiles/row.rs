//! Converts a line of text to tiles of one byte each, and recognises the kinds of line.

/// The byte that stands for `█`. Like `#` and `%`, it is a wall unless the user names another wall.
pub const BLOCK: u8 = 0x80;
pub const USUAL_WALLS: [u8; 3] = [b'#', b'%', BLOCK];
/// The tiles that are usually floor. The last byte stands for `•` and `·`.
pub const USUAL_FLOORS: &[u8] = b" .0Oo*-_\x81";
const BULLET: u8 = 0x81;

/// Gives a byte to each non-ASCII character and each number of several digits, in the order in
/// which they first appear.
#[derive(Default)]
pub struct Alphabet(Vec<String>);

impl Alphabet {
    const FIRST: u8 = 0x82;

    pub fn code(&mut self, letter: char) -> u8 {
        match letter {
            '█' => BLOCK,
            '•' | '·' => BULLET,
            '０' => b'0',
            '１' => b'1',
            _ if letter.is_ascii() => letter as u8,
            _ => self.other(letter.encode_utf8(&mut [0; 4])),
        }
    }

    /// The byte for a name. When the bytes run out, all further names share the last byte.
    fn other(&mut self, name: &str) -> u8 {
        let place = self.0.iter().position(|known| known == name).unwrap_or(self.0.len());
        if place == self.0.len() && place < usize::from(u8::MAX - Self::FIRST) {
            self.0.push(name.into());
        }
        Self::FIRST + place as u8
    }

    /// The byte for one field of a list. The field may be a number, a single character or empty.
    fn field(&mut self, field: &str) -> Option<u8> {
        let mut letters = field.chars();
        match (letters.next(), letters.next()) {
            (letter, None) => Some(self.code(letter.unwrap_or(' '))),
            _ => {
                let number = field.parse::<f32>().ok().filter(|it| it.is_finite())?;
                let is_whole = number == number as u32 as f32;
                let digit = if is_whole { char::from_digit(number as u32, 10) } else { None };
                Some(digit.map_or_else(|| self.other(&number.to_string()), |it| it as u8))
            }
        }
    }

    /// A tile for each character, blanks included.
    pub fn letters_of(&mut self, text: &str) -> Vec<u8> {
        text.chars().map(|letter| self.code(letter)).collect()
    }

    /// The tiles of a row that is a list, with commas between its tiles or blanks between its
    /// numbers.
    pub fn list_of(&mut self, text: &str) -> Option<Vec<u8>> {
        let listed = text.trim_matches([' ', ',', ';', '[', ']', '{', '}']);
        if listed.contains(['0', '1']) && listed.chars().all(|it| "01SAPGEBsapgeb, ".contains(it)) {
            return Some(listed.bytes().filter(|byte| !b", ".contains(byte)).collect());
        }
        let has_digits = listed.contains(|it: char| it.is_ascii_digit());
        let fields = match [',', ';'].into_iter().find(|&it| listed.contains(it)) {
            Some(separator) => Vec::from_iter(listed.split(separator)),
            None if has_digits && !listed.contains(['#', '%', '█']) => {
                listed.split_whitespace().collect()
            }
            None => return None,
        };
        let field = |it: &&str| self.field(it.trim().trim_matches(['"', '\'']));
        fields.iter().map(field).collect::<Option<Vec<_>>>().filter(|tiles| tiles.len() > 1)
    }
}

/// Whether a row shows that the blanks in its maze only separate numbers. Without a `0` or the
/// like, the blanks among `1`s may be the floor.
pub fn shows_a_list(text: &str) -> bool {
    let is_long_number = |word: &str| word.len() > 1 && word.parse::<f32>().is_ok();
    let is_solid = |word: &str| word.starts_with("11") || word.ends_with("11") || word == "1";
    text.contains(['0', ',', ';', '[', '{'])
        || text.contains(' ') && text.split(' ').any(|word| is_long_number(word) && !is_solid(word))
}

/// Whether a row has a stretch of wall with no blanks in it, so that its maze is no list.
pub fn has_solid_wall(text: &str) -> bool {
    let is_wall = |run: &[u8]| run.len() > 2 && !b" 0123456789".contains(&run[0]);
    let has_solid_ones = text.contains("11") && !text.contains(['0', '.']);
    !text.contains(',') && (has_solid_ones || text.as_bytes().chunk_by(|a, b| a == b).any(is_wall))
}

/// Whether a line gives a maze's size, as `10 12` and `10x12* o12` do.
pub fn is_size(text: &str) -> bool {
    let is_number = |word: &str| !word.is_empty() && word.bytes().all(|it| it.is_ascii_digit());
    let words = Vec::from_iter(text.split_whitespace());
    let product = text.split_once(['x', 'X', '×']).filter(|(cols, _)| is_number(cols.trim()));
    matches!(words[..], [cols, rows] if is_number(cols) && is_number(rows))
        || product
            .is_some_and(|(_, rest)| rest.trim_start().starts_with(|it: char| it.is_ascii_digit()))
}

/// The commonest of some tiles, and how many of it there are.
pub fn commonest(tiles: impl IntoIterator<Item = u8>) -> (u8, usize) {
    let mut counts = [0; 256];
    tiles.into_iter().for_each(|tile| counts[usize::from(tile)] += 1);
    let tile = (0..=u8::MAX).rev().max_by_key(|&tile| counts[usize::from(tile)]).unwrap_or(b' ');
    (tile, counts[usize::from(tile)])
}

/// The row without the blanks between its tiles, if at least every second character is a blank.
fn without_separators(row: &[u8]) -> Vec<u8> {
    let row = row.trim_ascii();
    let is_spaced = row.windows(2).all(|pair| pair.contains(&b' '));
    row.iter().copied().filter(|&tile| !is_spaced || tile != b' ').collect()
}

/// The wall tile of a row that looks like a top or bottom border, with only a few openings.
pub fn border_of(row: &[u8]) -> Option<u8> {
    let tiles = without_separators(row);
    let (wall, count) = commonest(tiles.iter().copied().filter(|&tile| tile != b' '));
    let open = tiles.len() - count;
    (count > 1 && open <= 2.max(count / 4) && open < count).then_some(wall)
}

/// Whether the row contains a word, as a title does. Letters that are walls do not count.
pub fn has_word(row: &[u8], wall: Option<u8>) -> bool {
    let mut words = row.split(|&tile| !tile.is_ascii_alphabetic() || Some(tile) == wall);
    words.any(|word| word.len() > 2 && word.iter().any(|&letter| letter != word[0]))
}
