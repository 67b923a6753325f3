<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by `maze describe`, from the table of options. -->
<screensaver name="maze-rs" _label="Maze (Rust)">
  <command arg="--root"/>
  <hgroup>
    <vgroup>
      <boolean id="tour" _label="Tour: many kinds of maze" arg-set="--tour"/>
      <boolean id="calm" _label="Calm: a slow, dim tour" arg-set="--calm"/>
      <boolean id="showcase" _label="Showcase: random solvers and themes" arg-set="--showcase"/>
      <boolean id="clock" _label="Clock" arg-set="--clock"/>
      <select id="order">
        <option id="order-default" _label="Order of photographs: default"/>
        <option id="order-shuffle" _label="Order of photographs: shuffle" arg-set="--order shuffle"/>
        <option id="order-name" _label="Order of photographs: name" arg-set="--order name"/>
        <option id="order-date" _label="Order of photographs: date" arg-set="--order date"/>
      </select>
      <select id="fit">
        <option id="fit-default" _label="Fit of photographs: default"/>
        <option id="fit-auto" _label="Fit of photographs: auto" arg-set="--fit auto"/>
        <option id="fit-whole" _label="Fit of photographs: whole" arg-set="--fit whole"/>
        <option id="fit-fill" _label="Fit of photographs: fill" arg-set="--fit fill"/>
      </select>
      <select id="shape">
        <option id="shape-default" _label="Shape: default"/>
        <option id="shape-square" _label="Shape: square" arg-set="--shape square"/>
        <option id="shape-hex" _label="Shape: hex" arg-set="--shape hex"/>
        <option id="shape-triangle" _label="Shape: triangle" arg-set="--shape triangle"/>
        <option id="shape-polar" _label="Shape: polar" arg-set="--shape polar"/>
        <option id="shape-organic" _label="Shape: organic" arg-set="--shape organic"/>
        <option id="shape-weave" _label="Shape: weave" arg-set="--shape weave"/>
        <option id="shape-flow" _label="Shape: flow" arg-set="--shape flow"/>
        <option id="shape-sunflower" _label="Shape: sunflower" arg-set="--shape sunflower"/>
        <option id="shape-any" _label="Shape: any" arg-set="--shape any"/>
      </select>
      <select id="field">
        <option id="field-default" _label="Field of a flow maze: default"/>
        <option id="field-vortices" _label="Field of a flow maze: vortices" arg-set="--field vortices"/>
        <option id="field-waves" _label="Field of a flow maze: waves" arg-set="--field waves"/>
        <option id="field-magnet" _label="Field of a flow maze: magnet" arg-set="--field magnet"/>
        <option id="field-any" _label="Field of a flow maze: any" arg-set="--field any"/>
      </select>
      <select id="ends">
        <option id="ends-default" _label="Entrance and exit: default"/>
        <option id="ends-random" _label="Entrance and exit: random" arg-set="--ends random"/>
        <option id="ends-far" _label="Entrance and exit: far" arg-set="--ends far"/>
        <option id="ends-across" _label="Entrance and exit: across" arg-set="--ends across"/>
      </select>
      <select id="generator">
        <option id="generator-default" _label="Generator: default"/>
        <option id="generator-0" _label="Generator: backtracker" arg-set="--generator 0"/>
        <option id="generator-1" _label="Generator: walls" arg-set="--generator 1"/>
        <option id="generator-2" _label="Generator: sets" arg-set="--generator 2"/>
        <option id="generator-wilson" _label="Generator: wilson" arg-set="--generator wilson"/>
        <option id="generator-prim" _label="Generator: prim" arg-set="--generator prim"/>
        <option id="generator-hunt-and-kill" _label="Generator: hunt-and-kill" arg-set="--generator hunt-and-kill"/>
        <option id="generator-division" _label="Generator: division" arg-set="--generator division"/>
        <option id="generator-eller" _label="Generator: eller" arg-set="--generator eller"/>
        <option id="generator-rivers" _label="Generator: rivers" arg-set="--generator rivers"/>
        <option id="generator-any" _label="Generator: any" arg-set="--generator any"/>
      </select>
      <select id="solver">
        <option id="solver-default" _label="Solver: default"/>
        <option id="solver-smart" _label="Solver: smart" arg-set="--solver smart"/>
        <option id="solver-flood" _label="Solver: flood" arg-set="--solver flood"/>
        <option id="solver-astar" _label="Solver: astar" arg-set="--solver astar"/>
        <option id="solver-wall-follower" _label="Solver: wall-follower" arg-set="--solver wall-follower"/>
        <option id="solver-dead-end-filler" _label="Solver: dead-end-filler" arg-set="--solver dead-end-filler"/>
        <option id="solver-meet" _label="Solver: meet" arg-set="--solver meet"/>
        <option id="solver-any" _label="Solver: any" arg-set="--solver any"/>
      </select>
      <select id="style">
        <option id="style-default" _label="Style: default"/>
        <option id="style-flat" _label="Style: flat" arg-set="--style flat"/>
        <option id="style-glow" _label="Style: glow" arg-set="--style glow"/>
        <option id="style-ribbon" _label="Style: ribbon" arg-set="--style ribbon"/>
        <option id="style-relief" _label="Style: relief" arg-set="--style relief"/>
        <option id="style-hedge" _label="Style: hedge" arg-set="--style hedge"/>
        <option id="style-river" _label="Style: river" arg-set="--style river"/>
        <option id="style-any" _label="Style: any" arg-set="--style any"/>
      </select>
      <select id="theme">
        <option id="theme-default" _label="Theme: default"/>
        <option id="theme-classic" _label="Theme: classic" arg-set="--theme classic"/>
        <option id="theme-neon" _label="Theme: neon" arg-set="--theme neon"/>
        <option id="theme-ember" _label="Theme: ember" arg-set="--theme ember"/>
        <option id="theme-blueprint" _label="Theme: blueprint" arg-set="--theme blueprint"/>
        <option id="theme-garden" _label="Theme: garden" arg-set="--theme garden"/>
        <option id="theme-aurora" _label="Theme: aurora" arg-set="--theme aurora"/>
        <option id="theme-paper" _label="Theme: paper" arg-set="--theme paper"/>
        <option id="theme-oled" _label="Theme: oled" arg-set="--theme oled"/>
        <option id="theme-colorblind" _label="Theme: colorblind" arg-set="--theme colorblind"/>
        <option id="theme-darkroom" _label="Theme: darkroom" arg-set="--theme darkroom"/>
        <option id="theme-nord" _label="Theme: nord" arg-set="--theme nord"/>
        <option id="theme-gruvbox" _label="Theme: gruvbox" arg-set="--theme gruvbox"/>
        <option id="theme-catppuccin" _label="Theme: catppuccin" arg-set="--theme catppuccin"/>
        <option id="theme-dracula" _label="Theme: dracula" arg-set="--theme dracula"/>
        <option id="theme-tokyo-night" _label="Theme: tokyo-night" arg-set="--theme tokyo-night"/>
        <option id="theme-solarized" _label="Theme: solarized" arg-set="--theme solarized"/>
        <option id="theme-rose-pine" _label="Theme: rose-pine" arg-set="--theme rose-pine"/>
        <option id="theme-everforest" _label="Theme: everforest" arg-set="--theme everforest"/>
        <option id="theme-meadow" _label="Theme: meadow" arg-set="--theme meadow"/>
        <option id="theme-midnight" _label="Theme: midnight" arg-set="--theme midnight"/>
        <option id="theme-fresh" _label="Theme: fresh" arg-set="--theme fresh"/>
        <option id="theme-pastel" _label="Theme: pastel" arg-set="--theme pastel"/>
        <option id="theme-any" _label="Theme: any" arg-set="--theme any"/>
        <option id="theme-terminal" _label="Theme: terminal" arg-set="--theme terminal"/>
      </select>
      <select id="erase-mode">
        <option id="erase-mode-default" _label="Erase effect: default"/>
        <option id="erase-mode-iris" _label="Erase effect: iris" arg-set="--erase-mode iris"/>
        <option id="erase-mode-blinds" _label="Erase effect: blinds" arg-set="--erase-mode blinds"/>
        <option id="erase-mode-weave" _label="Erase effect: weave" arg-set="--erase-mode weave"/>
        <option id="erase-mode-rain" _label="Erase effect: rain" arg-set="--erase-mode rain"/>
        <option id="erase-mode-ripple" _label="Erase effect: ripple" arg-set="--erase-mode ripple"/>
        <option id="erase-mode-cascade" _label="Erase effect: cascade" arg-set="--erase-mode cascade"/>
        <option id="erase-mode-dissolve" _label="Erase effect: dissolve" arg-set="--erase-mode dissolve"/>
        <option id="erase-mode-drain" _label="Erase effect: drain" arg-set="--erase-mode drain"/>
        <option id="erase-mode-random" _label="Erase effect: random" arg-set="--erase-mode random"/>
        <option id="erase-mode-none" _label="Erase effect: none" arg-set="--erase-mode none"/>
      </select>
    </vgroup>
    <vgroup>
      <string id="clock-format" _label="Clock format" arg="--clock-format %"/>
      <boolean id="xscreensaver-pictures" _label="Photographs from xscreensaver's directory" arg-set="--xscreensaver-pictures"/>
      <boolean id="caption" _label="Captions" arg-set="--caption"/>
      <string id="text" _label="Words as a maze" arg="--text %"/>
      <number type="spinbutton" id="grid-size" _label="Cell size (0 is random)" arg="--grid-size %" low="0" high="200" default="0"/>
      <string id="max-length" _label="Longest wall" arg="--max-length %"/>
      <boolean id="ignorant" _label="Solver does not know the exit" arg-set="--ignorant"/>
      <boolean id="bridge" _label="Bridge across the logo" arg-set="--bridge"/>
      <boolean id="no-logo" _label="No logo" arg-set="--no-logo"/>
      <number type="spinbutton" id="brightness" _label="Brightness (%)" arg="--brightness %" low="1" high="100" default="100"/>
      <boolean id="reverse" _label="Swap wall and floor colours" arg-set="--reverse"/>
      <boolean id="mono" _label="Two colours only" arg-set="--mono"/>
      <string id="frame-rate" _label="Frames per second" arg="--frame-rate %"/>
      <boolean id="fps" _label="Show frame rate" arg-set="--fps"/>
    </vgroup>
    <vgroup>
      <file id="picture" _label="Photographs (file or directory)" arg="--picture %"/>
      <select id="finish">
        <option id="finish-default" _label="Finish of photographs: default"/>
        <option id="finish-photo" _label="Finish of photographs: photo" arg-set="--finish photo"/>
        <option id="finish-maze" _label="Finish of photographs: maze" arg-set="--finish maze"/>
      </select>
      <number type="slider" id="braid" _label="Loops" arg="--braid %" _low-label="None" _high-label="Many" low="0" high="100" default="0"/>
      <string id="race" _label="Race (solvers, or any)" arg="--race %"/>
      <number type="slider" id="build-time" _label="Building time" arg="--build-time %" _low-label="None" _high-label="20 seconds" low="0" high="20000000" default="0"/>
      <number type="slider" id="pre-delay" _label="Wait before solving" arg="--pre-delay %" _low-label="None" _high-label="10 seconds" low="0" high="10000000" default="2000000"/>
      <number type="slider" id="solve-delay" _label="Time between steps" arg="--solve-delay %" _low-label="Fast" _high-label="Slow" low="0" high="100000" default="5000"/>
      <string id="solve-time" _label="Time to solve (e.g. 30s)" arg="--solve-time %"/>
      <number type="slider" id="post-delay" _label="Wait after solving" arg="--post-delay %" _low-label="None" _high-label="10 seconds" low="0" high="10000000" default="4000000"/>
      <number type="slider" id="erase-seconds" _label="Erase time" arg="--erase-seconds %" _low-label="None" _high-label="5 seconds" low="0.0" high="5.0" default="1"/>
    </vgroup>
    <vgroup>
      <file id="mask" _label="Outline (picture or name)" arg="--mask %"/>
      <file id="logo" _label="Logo" arg="--logo %"/>
      <file id="load" _label="Maze file" arg="--load %"/>
      <string id="view" _label="Relief camera (tilt,turn)" arg="--view %"/>
      <string id="live-color" _label="Path colour" arg="--live-color %"/>
      <string id="path-colors" _label="Path gradient" arg="--path-colors %"/>
      <string id="wave-colors" _label="Wave gradient" arg="--wave-colors %"/>
      <string id="head-color" _label="Path tip colour" arg="--head-color %"/>
      <string id="dead-color" _label="Failed path colour" arg="--dead-color %"/>
      <string id="skip-color" _label="Skipped dead end colour" arg="--skip-color %"/>
      <string id="surround-color" _label="Enclosed area colour" arg="--surround-color %"/>
      <string id="foreground" _label="Wall colour" arg="--foreground %"/>
      <string id="background" _label="Floor colour" arg="--background %"/>
    </vgroup>
  </hgroup>
  <_description>
Builds a random maze and solves it while you watch. Leave a colour empty to use the theme's colour.
  </_description>
</screensaver>
