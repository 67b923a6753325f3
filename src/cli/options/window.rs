//! The options that say where to draw, and the standard options of X toolkit programs.

use super::{DRAWING_VERBS, names, put};
use crate::cli::Verb;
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

const FULLSCREEN: Opt = switch(&["fullscreen"], "Open a window that fills a whole monitor")
    .set(|a, v| v.on().map(|on| a.choose_target(Target::Own(Placement::Fullscreen), on)))
    .live_only();

pub const TARGET: &[Opt] = &[
    switch(&["window"], "Open an ordinary window (the default)")
        .set(|a, v| v.on().map(|on| a.choose_target(Target::Own(Placement::Normal), on)))
        .live_only()
        .abbreviable(),
    switch(
        &["root"],
        "Draw in the window that xscreensaver provides (XSCREENSAVER_WINDOW); without one, \
         draw on the virtual or real root window",
    )
    .set(|a, v| v.on().map(|on| a.choose_target(Target::Root, on)))
    .live_only()
    .original("root"),
    FULLSCREEN.resource("fullscreen"),
    FULLSCREEN.verbs(&[Play]),
    switch(
        &["desktop"],
        "Run as an animated wallpaper; unlike -root, this also works with a compositor",
    )
    .set(|a, v| v.on().map(|on| a.choose_target(Target::Own(Placement::Desktop), on)))
    .live_only()
    .resource("desktop"),
    switch(
        &["saver"],
        "Cover every monitor until you press a key or use the mouse; this does not lock the \
         screen",
    )
    .set(|a, v| v.on().map(|on| a.choose_target(Target::Own(Placement::Saver), on)))
    .live_only()
    .resource("saver"),
    valued(
        &["backend"],
        "B",
        "The display system: x11, wayland, or auto, which uses X11 unless Wayland works better",
    )
    .set(|a, v| put(&mut a.window.backend, v.one_of(&BACKENDS)))
    .verbs(DRAWING_VERBS)
    .live_only()
    .resource("backend")
    .default("auto")
    .suggest(|| names(&BACKENDS)),
    valued(
        &["monitor"],
        "M",
        "The monitor for -desktop or -fullscreen: its name (such as HDMI-1), its model, or its \
         number from 0",
    )
    .source(|of| &mut of.monitor)
    .set(|a, v| put(&mut a.window.monitor, Ok(Some(MonitorChoice(v.text())))))
    .why_ignored(|it| {
        it.window.monitor.is_none().then_some("-monitor is ignored without -desktop or -fullscreen")
    })
    .live_only()
    .resource("monitor"),
    switch(&["span"], "With -desktop or -saver, spread one maze across all the monitors")
        .set(|a, v| put(&mut a.window.spans, v.on()))
        .why_ignored(|it| {
            (!it.window.spans).then_some("-span is ignored without -desktop or -saver")
        })
        .live_only()
        .resource("span"),
    switch(
        &["rest-on-battery"],
        "While the computer runs on its battery, finish the maze and keep it on the screen",
    )
    .set(|a, v| put(&mut a.rests_on_battery, v.on()))
    .why_ignored(|settings| {
        let cause = "-rest-on-battery is ignored with -clock or -count, which must keep going";
        (settings.show.clock.is_some() || settings.show.timing.count.is_some()).then_some(cause)
    })
    .live_only()
    .resource("restOnBattery"),
    valued(
        &["layer"],
        "L",
        "The Wayland layer for -desktop: bottom (above any other wallpaper) or background",
    )
    .set(|a, v| put(&mut a.window.layer, v.one_of(&LAYERS)))
    .live_only()
    .resource("layer")
    .default("bottom")
    .suggest(|| names(&LAYERS)),
    valued(
        &["window-id"],
        "ID",
        "Draw in the existing X window that has this id; overrides -window, -root, \
         -fullscreen, -desktop and -saver",
    )
    .set(|a, v| put(&mut a.window.window_id, v.window_id()))
    .zero_if_negative()
    .live_only()
    .flag_only()
    .original("windowID"),
    switch(&["pair"], "Open two windows, each with its own maze")
        .set(|a, v| put(&mut a.window.pair, v.on()))
        .live_only()
        .original("pair"),
    valued(
        &["visual"],
        "V",
        "The X visual: default, best, color, gray, mono, a class such as TrueColor, or an id",
    )
    .set(|a, v| put(&mut a.window.visual, v.visual()))
    .live_only()
    .original("visualID")
    .default("default"),
    PRIVATE_COLORMAP,
    PRIVATE_COLORMAP.negated(&["noinstall"], "Use the screen's shared colormap (the default)"),
    FPS,
    FPS.negated(&["no-fps"], "Do not show the frame rate and CPU load (the default)"),
];

pub const TOOLKIT: &[Opt] = &[
    valued(
        &["display"],
        "DISPLAY",
        "The X server and screen to use, instead of the DISPLAY environment variable",
    )
    .set(|a, v| put(&mut a.window.display, Ok(Some(v.text()))))
    .verbs(&[Verb::Show, Verb::Record, Verb::Play, Verb::Control])
    .live_only()
    .flag_only()
    .abbreviable(),
    valued(
        &["geometry"],
        "WxH+X+Y",
        "The size and position of the window, in pixels; the screensaver's default size is \
         1280x720",
    )
    .set(|a, v| put(&mut a.window.geometry, v.geometry()))
    .verbs(DRAWING_VERBS)
    .original("geometry"),
    valued(
        &["xrm", "x"],
        "LINE",
        "Set an X resource, as in 'maze.gridSize: 12'; you can repeat this option",
    )
    .set(|a, v| {
        a.xrm.push(v.text());
        Ok(())
    })
    .repeatable()
    .verbs(DRAWING_VERBS)
    .flag_only()
    .abbreviable(),
    valued(&["name"], "NAME", "The program name under which X resources are looked up")
        .set(|a, v| put(&mut a.window.name, Ok(v.text())))
        .verbs(DRAWING_VERBS)
        .flag_only()
        .default("maze")
        .abbreviable(),
    valued(&["title"], "TEXT", "The window's title")
        .set(|a, v| put(&mut a.window.title, Ok(v.text())))
        .verbs(DRAWING_VERBS)
        .live_only()
        .original("title")
        .default("Maze"),
    switch(&["iconic"], "Start with the window minimised")
        .set(|a, v| put(&mut a.window.iconic, v.on()))
        .live_only()
        .original("iconic"),
    valued(&["borderwidth", "bw"], "PX", "The width of the window's border, in pixels")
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
    valued(
        &["font", "fn"],
        "FONT",
        "The core X font for the text of -fps, instead of the built-in font",
    )
    .set(|a, v| put(&mut a.window.font, Ok(Some(v.text()))))
    .live_only()
    .original("font"),
    switch(&["synchronous"], "Wait for the X server after each drawing request, for debugging")
        .set(|a, v| put(&mut a.window.synchronous, v.on()))
        .live_only()
        .original("synchronous"),
    valued(
        &["xnllanguage", "xtsessionID", "selectionTimeout"],
        "X",
        "Has no effect, and is accepted only because other X programs have it",
    )
    .flag_only()
    .live_only()
    .abbreviable(),
];
