//! The options that say where to draw, and those that every X toolkit program has.

use super::{DRAWN, names, put};
use crate::cli::Verb::Play;
use crate::cli::option::Control::Check;
use crate::cli::option::{Opt, switch, valued};
use crate::config::{Backend, MonitorChoice, Placement, Target, WallpaperLayer};

const BACKENDS: [(&str, Backend); 3] =
    [("auto", Backend::Auto), ("x11", Backend::X11), ("wayland", Backend::Wayland)];
const LAYERS: [(&str, WallpaperLayer); 2] =
    [("background", WallpaperLayer::Background), ("bottom", WallpaperLayer::Bottom)];

const FPS: Opt = switch(&["fps"], "Show the frame rate and CPU load below the maze")
    .set(|a, v| put(&mut a.window.fps, v.on()))
    .live_only()
    .original("doFPS")
    .control("Show frame rate", Check);

const PRIVATE_COLORMAP: Opt = switch(&["install"], "Give the window a private colormap")
    .set(|a, v| put(&mut a.window.install_colormap, v.on()))
    .live_only()
    .original("installColormap");

const FULLSCREEN: Opt = switch(&["fullscreen"], "A new window that fills a monitor")
    .set(|a, v| v.on().map(|on| a.choose_target(Target::Own(Placement::Fullscreen), on)))
    .live_only();

pub const TARGET: &[Opt] = &[
    switch(&["window"], "A new window, as is the default")
        .set(|a, v| v.on().map(|on| a.choose_target(Target::Own(Placement::Normal), on)))
        .live_only()
        .abbreviable(),
    switch(&["root"], "The window in XSCREENSAVER_WINDOW, else a virtual root, else the real one")
        .set(|a, v| v.on().map(|on| a.choose_target(Target::Root, on)))
        .live_only()
        .original("root"),
    FULLSCREEN.resource("fullscreen"),
    FULLSCREEN.verbs(&[Play]),
    switch(&["desktop"], "Live wallpaper, which works under a compositor too")
        .set(|a, v| v.on().map(|on| a.choose_target(Target::Own(Placement::Desktop), on)))
        .live_only()
        .resource("desktop"),
    switch(&["saver"], "Cover every monitor until a key, a click or the pointer moves; no lock")
        .set(|a, v| v.on().map(|on| a.choose_target(Target::Own(Placement::Saver), on)))
        .live_only()
        .resource("saver"),
    valued(&["backend"], "B", "x11, wayland, or auto: X11 unless Wayland would do better")
        .set(|a, v| put(&mut a.window.backend, v.one_of(&BACKENDS)))
        .verbs(DRAWN)
        .live_only()
        .resource("backend")
        .default("auto")
        .suggest(|| names(&BACKENDS)),
    valued(&["monitor"], "M", "For -desktop and -fullscreen: a name, a model, or a number from 0")
        .source(|of| &mut of.monitor)
        .set(|a, v| put(&mut a.window.monitor, Ok(Some(MonitorChoice(v.text())))))
        .why_ignored(|it| {
            it.window
                .monitor
                .is_none()
                .then_some("-monitor is ignored without -desktop or -fullscreen")
        })
        .live_only()
        .resource("monitor"),
    switch(&["span"], "For -desktop and -saver: one maze over all the monitors")
        .set(|a, v| put(&mut a.window.spans, v.on()))
        .why_ignored(|it| {
            (!it.window.spans).then_some("-span is ignored without -desktop or -saver")
        })
        .live_only()
        .resource("span"),
    valued(&["layer"], "L", "For -desktop on Wayland: bottom, over other wallpaper, or background")
        .set(|a, v| put(&mut a.window.layer, v.one_of(&LAYERS)))
        .live_only()
        .resource("layer")
        .default("bottom")
        .suggest(|| names(&LAYERS)),
    valued(&["window-id"], "ID", "Someone else's window; beats those above")
        .set(|a, v| put(&mut a.window.window_id, v.window_id()))
        .zero_if_negative()
        .live_only()
        .flag_only()
        .original("windowID"),
    switch(&["pair"], "Two windows, with a maze in each")
        .set(|a, v| put(&mut a.window.pair, v.on()))
        .live_only()
        .original("pair"),
    valued(&["visual"], "V", "A class like TrueColor, an id, default, best, color, gray or mono")
        .set(|a, v| put(&mut a.window.visual, v.visual()))
        .live_only()
        .original("visualID")
        .default("default"),
    PRIVATE_COLORMAP,
    PRIVATE_COLORMAP.negated(&["noinstall"], "Share the screen's colormap, as is the default"),
    FPS,
    FPS.negated(&["no-fps"], "Do not, as is the default"),
];

pub const TOOLKIT: &[Opt] = &[
    valued(&["display"], "DISPLAY", "The X server and screen, instead of those in DISPLAY")
        .set(|a, v| put(&mut a.window.display, Ok(Some(v.text()))))
        .verbs(DRAWN)
        .live_only()
        .flag_only()
        .abbreviable(),
    valued(&["geometry"], "WxH+X+Y", "The window's size and place; a show is 1280x720 without it")
        .set(|a, v| put(&mut a.window.geometry, v.geometry()))
        .verbs(DRAWN)
        .original("geometry"),
    valued(&["xrm", "x"], "LINE", "A line of X resources; may be repeated")
        .set(|a, v| {
            a.xrm.push(v.text());
            Ok(())
        })
        .repeatable()
        .verbs(DRAWN)
        .flag_only()
        .abbreviable(),
    valued(&["name"], "NAME", "The name under which to look for resources")
        .set(|a, v| put(&mut a.window.name, Ok(v.text())))
        .verbs(DRAWN)
        .flag_only()
        .default("maze")
        .abbreviable(),
    valued(&["title"], "TEXT", "The window's title")
        .set(|a, v| put(&mut a.window.title, Ok(v.text())))
        .verbs(DRAWN)
        .live_only()
        .original("title")
        .default("Maze"),
    switch(&["iconic"], "Start as an icon")
        .set(|a, v| put(&mut a.window.iconic, v.on()))
        .live_only()
        .original("iconic"),
    valued(&["borderwidth", "bw"], "PX", "The width of the window's border")
        .set(|a, v| put(&mut a.window.border_width, v.within(0..=1000)))
        .live_only()
        .original("borderWidth")
        .zero_if_negative()
        .default("0"),
    valued(&["bordercolor", "bd"], "COLOR", "The colour of the window's border")
        .set(|a, v| put(&mut a.window.border_color, v.color()))
        .live_only()
        .original("borderColor")
        .default("black"),
    valued(&["font", "fn"], "FONT", "A core X font for -fps, instead of the built-in one")
        .set(|a, v| put(&mut a.window.font, Ok(Some(v.text()))))
        .live_only()
        .original("font"),
    switch(&["synchronous"], "Wait for the server after each thing drawn, for debugging")
        .set(|a, v| put(&mut a.window.synchronous, v.on()))
        .live_only()
        .original("synchronous"),
    valued(&["xnllanguage", "xtsessionID", "selectionTimeout"], "X", "Accepted, and ignored")
        .flag_only()
        .live_only()
        .abbreviable(),
];
