//! Every table of named things, for `maze list` and the man page.

use crate::catalog::Entry;
use crate::maze::{Field, Figure, Generator, Shape, Solver};
use crate::paint::{Style, Theme, Wipe};

/// The kind of thing that a table lists, and the name and description of each of its rows.
type NameTable = (&'static str, Vec<(&'static str, &'static str)>);

fn table<T: Entry>() -> NameTable {
    (T::KIND, T::all().iter().map(T::describe).collect())
}

pub fn tables() -> Vec<NameTable> {
    let of_mazes = [table::<Generator>(), table::<Solver>()];
    let of_looks = [table::<Theme>(), table::<Wipe>(), table::<Style>()];
    [&of_mazes[..], &of_looks, &[table::<Shape>(), table::<Field>(), table::<Figure>()]].concat()
}
