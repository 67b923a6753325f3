//! Every table of named things, for `maze list` and the man page.

use crate::catalog::Entry;
use crate::maze::{Figure, Generator, Shape, Solver};
use crate::paint::{Style, Theme, Wipe};

/// A kind, and the name and description of each of its rows.
type Table = (&'static str, Vec<(&'static str, &'static str)>);

fn table<T: Entry>() -> Table {
    (T::KIND, T::all().iter().map(T::describe).collect())
}

pub fn tables() -> [Table; 7] {
    [
        table::<Generator>(),
        table::<Solver>(),
        table::<Theme>(),
        table::<Wipe>(),
        table::<Style>(),
        table::<Shape>(),
        table::<Figure>(),
    ]
}
