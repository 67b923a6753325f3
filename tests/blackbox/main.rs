//! The program as a user meets it: run as a process, on real X servers, with real input events.

mod desktop;
mod faults;
mod golden;
mod hosts;
mod input;
mod install;
mod mazer;
mod play;
mod record;
mod repaint;
mod resources;
mod support;
mod targets;
mod usage;
mod visuals;
