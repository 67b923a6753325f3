//! The settings that say where to draw.

use super::{MonitorChoice, WindowGeometry};
use crate::paint::Rgb;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Own(Placement),
    Root,
}

/// How the program's own window is placed on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    Normal,
    Fullscreen,
    Desktop,
    /// The window covers everything until the user presses a key or uses the mouse.
    Saver,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    Auto,
    X11,
    Wayland,
}

/// Where a wallpaper lies among a Wayland compositor's layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WallpaperLayer {
    /// The layer of the desktop's own wallpaper. The order of surfaces within a layer is undefined.
    Background,
    /// The layer above the desktop's wallpaper and below every window.
    Bottom,
}

#[derive(Clone, Debug, PartialEq)]
pub struct WindowSettings {
    pub backend: Backend,
    pub display: Option<String>,
    pub target: Target,
    /// Another program's window to draw in. This overrides `target`.
    pub window_id: Option<u32>,
    pub geometry: WindowGeometry,
    pub monitor: Option<MonitorChoice>,
    /// Whether one maze lies over all the monitors.
    pub spans: bool,
    pub layer: WallpaperLayer,
    pub visual: VisualChoice,
    pub install_colormap: bool,
    pub pair: bool,
    /// The name under which resources are looked up.
    pub name: String,
    pub title: String,
    pub iconic: bool,
    pub border_width: u16,
    pub border_color: Rgb,
    pub fps: bool,
    pub font: Option<String>,
    pub synchronous: bool,
}

impl Default for WindowSettings {
    fn default() -> Self {
        Self {
            backend: Backend::Auto,
            display: None,
            target: Target::Own(Placement::Normal),
            window_id: None,
            geometry: WindowGeometry::default(),
            monitor: None,
            spans: false,
            layer: WallpaperLayer::Bottom,
            visual: VisualChoice::Default,
            install_colormap: false,
            pair: false,
            name: "maze".into(),
            title: "Maze".into(),
            iconic: false,
            border_width: 0,
            border_color: Rgb::BLACK,
            fps: false,
            font: None,
            synchronous: false,
        }
    }
}

impl WindowSettings {
    pub fn covers_monitors(&self) -> bool {
        matches!(self.target, Target::Own(Placement::Desktop | Placement::Saver))
    }

    pub fn is_wallpaper(&self) -> bool {
        self.window_id.is_none() && self.target == Target::Own(Placement::Desktop)
    }

    pub fn is_saver(&self) -> bool {
        self.window_id.is_none() && self.target == Target::Own(Placement::Saver)
    }

    pub fn opens_a_window(&self) -> bool {
        self.window_id.is_none() && self.target != Target::Root
    }
}

/// The classes of visual, in the order of their numbers in the X protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VisualClass {
    StaticGray,
    GrayScale,
    StaticColor,
    PseudoColor,
    TrueColor,
    DirectColor,
}

impl VisualClass {
    /// All the classes, from the least preferred to the most preferred.
    pub const ALL: [Self; 6] = [
        Self::StaticGray,
        Self::GrayScale,
        Self::StaticColor,
        Self::DirectColor,
        Self::PseudoColor,
        Self::TrueColor,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VisualChoice {
    Default,
    Best,
    Color,
    Gray,
    Mono,
    Class(VisualClass),
    Id(u32),
}

impl VisualChoice {
    pub fn named(name: &str) -> Option<Self> {
        let has_name = |class: &VisualClass| format!("{class:?}").eq_ignore_ascii_case(name);
        Some(match name.to_ascii_lowercase().as_str() {
            "default" | "default-i" | "default-n" => Self::Default,
            "best" | "gl" => Self::Best,
            "color" => Self::Color,
            "gray" | "grey" => Self::Gray,
            "mono" => Self::Mono,
            _ => Self::Class(VisualClass::ALL.into_iter().find(has_name)?),
        })
    }
}
