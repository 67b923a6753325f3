//! The layers of settings, and the one function that merges them.

use std::collections::HashMap;
use std::ffi::OsString;

use super::settings_file::{Keys, Section};
use super::{Opt, Parsed, Value, Verb};
use crate::catalog::Choice;
use crate::config::{MaskSource, PhotoPreset, Request, Settings, Source};
use crate::formats::{Format, Medium};
use crate::paint::Style;
use crate::report::{Usage, usage};

/// An option with a value that it accepts.
#[derive(Clone)]
pub struct Setting {
    pub option: &'static Opt,
    pub value: OsString,
    source: Source,
}

impl Setting {
    /// Checks the value. The error says what would have been accepted.
    pub fn new(option: &'static Opt, value: OsString, source: Source) -> Parsed<Self> {
        (option.set)(&mut Request::default(), Value(&value))?;
        Ok(Self { option, value, source })
    }

    fn is_off(&self) -> bool {
        self.option.switch_value(true).is_some() && Value(&self.value).on() == Ok(false)
    }

    fn apply(&self, request: &mut Request) {
        // The value was checked, so this fails only if a theme's file has gone since then.
        if (self.option.set)(request, Value(&self.value)).is_ok()
            && let Some(place) = self.option.source
        {
            *place(&mut request.sources) = self.source;
        }
    }
}

/// The layers of settings, from the weakest to the strongest. The presets form a further layer,
/// just below the file.
pub struct Layers {
    pub verb: Verb,
    pub(super) defaults: Request,
    pub(super) desktop: Vec<Setting>,
    pub file: Keys,
    pub(super) xrm: Vec<Setting>,
    pub(super) flags: Vec<Setting>,
}

impl Layers {
    pub fn merge(&self, photos: Option<PhotoPreset>) -> Request {
        // The kind of window decides which section of the file applies.
        let section = Section::of(self.verb, &self.merge_with(&self.defaults, None, None).window);
        let request = self.merge_with(&self.defaults, section, photos);
        // A single style may bring defaults of its own. A photograph has its own style.
        let ([Style { defaults: Some(of_style), .. }], None) =
            (request.show.look.styles.entries(), photos)
        else {
            return request;
        };
        let mut defaults = self.defaults.clone();
        defaults.apply_style_defaults(of_style, self.verb == Verb::Play);
        self.merge_with(&defaults, section, photos)
    }

    fn merge_with(
        &self,
        defaults: &Request,
        section: Option<Section>,
        photos: Option<PhotoPreset>,
    ) -> Request {
        let mut stronger =
            Vec::from_iter(self.file.of(section).chain(&self.xrm).chain(&self.flags));
        let mut desktop = Vec::from_iter(&self.desktop);
        let is_named = |setting: &&Setting, name| setting.option.name() == name;
        // The resource `geometry` is meant for the ordinary window, unless a resource also made
        // this show a wallpaper.
        if section == Some(Section::Desktop)
            && stronger.iter().any(|it| is_named(it, "desktop") && it.source != Source::Resource)
        {
            desktop.retain(|it| !is_named(it, "geometry"));
            stronger.retain(|it| !is_named(it, "geometry") || it.source != Source::Resource);
        }
        let all = desktop.iter().chain(&stronger);
        let last: HashMap<&str, &Setting> = all.map(|&it| (it.option.name(), it)).collect();
        // Only the strongest value of each option counts, so a switch can be turned off again.
        let counts = |it: &Setting| {
            std::ptr::eq(last[it.option.name()], it)
                || it.option.is_repeatable && it.source == Source::Flag
        };
        let apply = |request: &mut Request, layer: &[&Setting], presets: bool| {
            for setting in layer.iter().filter(|it| counts(it)) {
                if setting.option.is_preset && setting.is_off() {
                    continue;
                }
                if setting.option.is_preset == presets {
                    setting.apply(request);
                } else if !presets && is_named(setting, "clock") {
                    // A mask from a weaker layer must not replace the time.
                    request.mask = Some(MaskSource::Clock);
                    request.sources.mask = setting.source;
                }
            }
        };

        let mut request = defaults.clone();
        if let Some(preset @ (PhotoPreset::Shown | PhotoPreset::Printed)) = photos {
            request.suit_photos(preset);
        }
        // A preset that the desktop's resources turn on is narrowed by the other resources.
        apply(&mut request, &desktop, true);
        apply(&mut request, &desktop, false);
        apply(&mut request, &stronger, true);
        if let Some(preset @ PhotoPreset::InTour) = photos {
            request.suit_photos(preset);
        }
        apply(&mut request, &stronger, false);
        request
    }

    /// The layers for writing mazes in `format`. An option that does not apply to the format is an
    /// error on the command line, and is ignored in the settings file.
    pub fn for_format(mut self, format: &Format) -> Result<Self, Usage> {
        // Only curved passages follow a figure's outline closely enough for a page.
        if format.medium == Medium::Book
            && matches!(self.merge(None).mask, Some(MaskSource::Named(_)))
        {
            self.defaults.show.maze.recipe.shapes = Choice::named(&["flow"]);
        }
        let fits = |option: &Opt| option.media.is_empty() || option.media.contains(&format.medium);
        let Some(option) = self.flags.iter().map(|flag| flag.option).find(|it| !fits(it)) else {
            self.file.retain(fits);
            return Ok(self);
        };
        let fitting =
            Format::named().into_iter().filter(|(_, it)| option.media.contains(&it.medium));
        let mut names = Vec::from_iter(fitting.map(|(name, _)| name)).join(", ");
        if let Some(comma) = names.rfind(',') {
            names.replace_range(comma..=comma, " or");
        }
        Err(usage!("-{} does not apply to this output format; use -format {names}", option.name()))
    }

    /// A warning for each option on the command line that has had no effect. A resource or a key
    /// may be meant for another kind of show, so neither gets a warning.
    pub fn ignored_flags(&self, settings: &Settings) -> Vec<&'static str> {
        let is_turned_off = |flag: &Setting| {
            let last = self.flags.iter().rfind(|it| it.option.name() == flag.option.name());
            last.is_some_and(Setting::is_off)
        };
        let flags = self.flags.iter().filter(|flag| !is_turned_off(flag));
        let mut warnings = Vec::from_iter(flags.filter_map(|it| (it.option.why_ignored)(settings)));
        warnings.dedup();
        warnings
    }
}
