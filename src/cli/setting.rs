//! An option with its value, from any of the places that give them, and which of two wins.

use std::collections::HashMap;
use std::ffi::OsString;

use super::{Opt, Parsed, Value};
use crate::config::{Request, Source};

/// From the weakest to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Desktop,
    File,
    Xrm,
    Flag,
}

pub struct Setting {
    pub option: &'static Opt,
    value: OsString,
    origin: Origin,
}

impl Setting {
    /// The error is what would have been accepted.
    pub fn new(option: &'static Opt, value: OsString, origin: Origin) -> Parsed<Self> {
        (option.set)(&mut Request::default(), Value(&value))?;
        Ok(Self { option, value, origin })
    }

    fn is_off(&self) -> bool {
        self.option.turned(true).is_some() && Value(&self.value).on() == Ok(false)
    }

    fn source(&self) -> Source {
        match self.origin {
            Origin::Desktop | Origin::Xrm => Source::Resource,
            Origin::File => Source::File,
            Origin::Flag => Source::Flag,
        }
    }
}

/// Applies them in order. With a settings file, the presets go before its keys, which so narrow
/// them wherever they were given.
pub fn applied<'a>(request: Request, all: impl IntoIterator<Item = &'a Setting>) -> Request {
    let mut all = Vec::from_iter(all);
    let is_key = |setting: &Setting| setting.origin == Origin::File;
    if all.iter().any(|it| is_key(it)) && all.iter().any(|it| it.option.is_preset && !is_key(it)) {
        // A flag that a later preset overrides must not come back to life when that moves forward.
        let others = Vec::from_iter(all.iter().copied().filter(|it| !is_key(it)));
        let plain = in_order(request.clone(), &others);
        all.retain(|&it| {
            let survives =
                || Request { sources: plain.sources, ..in_order(plain.clone(), &[it]) } == plain;
            it.origin <= Origin::File || it.option.is_preset || survives()
        });
    }
    if all.iter().any(|it| is_key(it)) {
        all.sort_by_key(|it| (it.origin != Origin::Desktop, !it.option.is_preset, it.origin));
    }
    in_order(request, &all)
}

fn in_order(mut request: Request, all: &[&Setting]) -> Request {
    // A switch may do more than it could undo, so turning it off takes back its turning on.
    let offs = all.iter().enumerate().filter(|(_, setting)| setting.is_off());
    let last_off: HashMap<_, _> = offs.map(|(place, it)| (it.option.name(), place)).collect();
    for (place, setting) in all.iter().enumerate() {
        let Setting { option, value, .. } = setting;
        let is_taken_back = last_off.get(option.name()).is_some_and(|&off| place < off);
        if !(is_taken_back || option.is_preset && setting.is_off()) {
            // It fails only where a file that it names has gone since it was checked.
            drop(option.apply(&mut request, value, setting.source()));
        }
    }
    request
}
