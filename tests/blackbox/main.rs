//! The program as a user meets it: run as a process, on real X servers, with real input events.

mod control;
mod desktop;
mod faults;
mod files;
mod golden;
mod habits;
mod hosts;
mod input;
mod install;
mod layers;
mod limits;
mod lockers;
mod losses;
mod mazer;
mod misreadings;
mod palettes;
mod photos;
mod pictures;
mod pipes;
mod play;
mod print;
mod record;
mod reloads;
mod repaint;
mod resources;
mod saver;
mod settings;
mod shapes;
mod shows;
mod slideshow;
mod span;
#[cfg(feature = "wayland")]
mod stock_wayland;
mod styles;
mod support;
mod targets;
mod usage;
mod visuals;
mod wallpaper;
#[cfg(feature = "wayland")]
mod wayland;
