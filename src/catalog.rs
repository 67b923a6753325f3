//! Tables of named things (generators, solvers, themes, wipes), and a user's choice among them.

use std::fmt;

use crate::dice::Dice;

/// A row in a table of named things.
pub trait Entry: Sized + 'static {
    const KIND: &'static str;

    fn all() -> &'static [Self];

    /// The entry's name and its one-line description.
    fn describe(&self) -> (&'static str, &'static str);

    fn name(&self) -> &'static str {
        self.describe().0
    }

    fn named(name: &str) -> Option<&'static Self> {
        Self::all().iter().find(|entry| entry.name().eq_ignore_ascii_case(name))
    }

    fn names() -> Vec<&'static str> {
        Self::all().iter().map(Self::name).collect()
    }
}

/// Implements [`Entry`] for a struct that has the fields `name` and `about`.
macro_rules! entries {
    ($row:ty, $kind:literal, $table:ident) => {
        impl $crate::catalog::Entry for $row {
            const KIND: &'static str = $kind;

            fn all() -> &'static [Self] {
                &$table
            }

            fn describe(&self) -> (&'static str, &'static str) {
                (self.name, self.about)
            }
        }
    };
}
pub(crate) use entries;

/// A list of one or more entries. Each maze uses one entry from the list.
pub struct Choice<T: 'static>(Vec<&'static T>);

impl<T: Entry> Choice<T> {
    pub fn of(entries: impl IntoIterator<Item = &'static T>) -> Self {
        let entries = Vec::from_iter(entries);
        assert!(!entries.is_empty(), "a choice needs a {}", T::KIND);
        Self(entries)
    }

    pub fn any() -> Self {
        Self::of(T::all())
    }

    pub fn named(names: &[&str]) -> Self {
        Self::of(names.iter().map(|name| T::named(name).expect("a name from the table")))
    }

    /// The entries that pass `test`, or `None` if no entry does.
    pub fn filtered(&self, test: impl Fn(&T) -> bool) -> Option<Self> {
        Some(Self(self.0.iter().copied().filter(|it| test(it)).collect()))
            .filter(|it| !it.0.is_empty())
    }

    pub fn entries(&self) -> &[&'static T] {
        &self.0
    }

    #[inline]
    pub fn pick(&self, dice: &mut Dice) -> &'static T {
        self.0[dice.index(self.0.len())]
    }
}

/// The default choice is the first entry of the table.
impl<T: Entry> Default for Choice<T> {
    fn default() -> Self {
        Self::of(&T::all()[..1])
    }
}

impl<T> Clone for Choice<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Entry> PartialEq for Choice<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().map(|entry| entry.name()).eq(other.0.iter().map(|entry| entry.name()))
    }
}

impl<T: Entry> fmt::Debug for Choice<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|entry| entry.name())).finish()
    }
}
