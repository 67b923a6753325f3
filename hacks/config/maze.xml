<?xml version="1.0" encoding="UTF-8"?>
<screensaver name="maze-rs" _label="Maze (Rust)">
  <command arg="--root"/>

  <!-- Flags are written in this order and the later wins, so the showcase comes first. -->
  <hgroup>
    <vgroup>
      <boolean id="showcase" _label="Showcase: a bit of everything" arg-set="--showcase"/>
      <select id="generator">
        <option id="generator-default" _label="Generator: the classic three"/>
        <option id="generator-0" _label="Generator: Backtracker" arg-set="--generator 0"/>
        <option id="generator-1" _label="Generator: Walls" arg-set="--generator 1"/>
        <option id="generator-2" _label="Generator: Sets (Kruskal)" arg-set="--generator 2"/>
        <option id="generator-wilson" _label="Generator: Wilson" arg-set="--generator wilson"/>
        <option id="generator-prim" _label="Generator: Prim" arg-set="--generator prim"/>
        <option id="generator-hunt-and-kill" _label="Generator: Hunt and kill" arg-set="--generator hunt-and-kill"/>
        <option id="generator-division" _label="Generator: Division" arg-set="--generator division"/>
        <option id="generator-eller" _label="Generator: Eller" arg-set="--generator eller"/>
        <option id="generator-any" _label="Generator: any" arg-set="--generator any"/>
      </select>
      <select id="solver">
        <option id="solver-default" _label="Solver: Smart"/>
        <option id="solver-flood" _label="Solver: Flood" arg-set="--solver flood"/>
        <option id="solver-astar" _label="Solver: A*" arg-set="--solver astar"/>
        <option id="solver-wall-follower" _label="Solver: Wall follower" arg-set="--solver wall-follower"/>
        <option id="solver-dead-end-filler" _label="Solver: Dead-end filler" arg-set="--solver dead-end-filler"/>
        <option id="solver-any" _label="Solver: any" arg-set="--solver any"/>
      </select>
      <select id="theme">
        <option id="theme-default" _label="Theme: Classic"/>
        <option id="theme-neon" _label="Theme: Neon" arg-set="--theme neon"/>
        <option id="theme-ember" _label="Theme: Ember" arg-set="--theme ember"/>
        <option id="theme-blueprint" _label="Theme: Blueprint" arg-set="--theme blueprint"/>
        <option id="theme-garden" _label="Theme: Garden" arg-set="--theme garden"/>
        <option id="theme-aurora" _label="Theme: Aurora" arg-set="--theme aurora"/>
        <option id="theme-paper" _label="Theme: Paper" arg-set="--theme paper"/>
        <option id="theme-oled" _label="Theme: OLED" arg-set="--theme oled"/>
        <option id="theme-colorblind" _label="Theme: Colour-blind safe" arg-set="--theme colorblind"/>
        <option id="theme-any" _label="Theme: any" arg-set="--theme any"/>
      </select>
      <select id="erase-mode">
        <option id="erase-mode-default" _label="Wipe: any"/>
        <option id="erase-mode-iris" _label="Wipe: Iris" arg-set="--erase-mode iris"/>
        <option id="erase-mode-blinds" _label="Wipe: Blinds" arg-set="--erase-mode blinds"/>
        <option id="erase-mode-weave" _label="Wipe: Weave" arg-set="--erase-mode weave"/>
        <option id="erase-mode-rain" _label="Wipe: Rain" arg-set="--erase-mode rain"/>
        <option id="erase-mode-ripple" _label="Wipe: Ripple" arg-set="--erase-mode ripple"/>
        <option id="erase-mode-cascade" _label="Wipe: Cascade" arg-set="--erase-mode cascade"/>
        <option id="erase-mode-dissolve" _label="Wipe: Dissolve" arg-set="--erase-mode dissolve"/>
        <option id="erase-mode-none" _label="Wipe: none" arg-set="--erase-mode none"/>
      </select>
      <boolean id="ignorant" _label="Solver is ignorant of the exit" arg-set="--ignorant"/>
      <boolean id="bridge" _label="Bridge across the logo" arg-set="--bridge"/>
      <boolean id="no-logo" _label="No logo" arg-set="--no-logo"/>
      <boolean id="mono" _label="Two colours only" arg-set="--mono"/>
      <boolean id="reverse" _label="Swap wall and floor colours" arg-set="--reverse"/>
      <boolean id="fps" _label="Show frame rate" arg-set="--fps"/>
    </vgroup>
    <vgroup>
      <number id="solve-delay" type="slider" arg="--solve-delay %" _label="Solving speed"
              _low-label="Slow" _high-label="Fast" low="0" high="100000" default="5000" convert="invert"/>
      <number id="build-time" type="slider" arg="--build-time %" _label="Building time"
              _low-label="None" _high-label="20 seconds" low="0" high="20000000" default="0"/>
      <number id="pre-delay" type="slider" arg="--pre-delay %" _label="Wait before solving"
              _low-label="None" _high-label="10 seconds" low="0" high="10000000" default="2000000"/>
      <number id="post-delay" type="slider" arg="--post-delay %" _label="Wait after solving"
              _low-label="None" _high-label="10 seconds" low="0" high="10000000" default="4000000"/>
      <number id="erase-seconds" type="slider" arg="--erase-seconds %" _label="Wipe time"
              _low-label="None" _high-label="5 seconds" low="0.0" high="5.0" default="1.0"/>
      <number id="braid" type="slider" arg="--braid %" _label="Loops"
              _low-label="None" _high-label="Many" low="0" high="100" default="0"/>
    </vgroup>
    <vgroup>
      <number id="grid-size" type="spinbutton" arg="--grid-size %" _label="Cell size (0 is random)" low="0" high="200" default="0"/>
      <number id="max-length" type="spinbutton" arg="--max-length %" _label="Longest wall" low="1" high="100" default="5"/>
      <number id="frame-rate" type="spinbutton" arg="--frame-rate %" _label="Frames a second" low="1" high="240" default="60"/>
      <string id="foreground" _label="Wall colour" arg="--foreground %"/>
      <string id="background" _label="Floor colour" arg="--background %"/>
      <string id="live-color" _label="Path colour" arg="--live-color %"/>
      <string id="dead-color" _label="Failed paths" arg="--dead-color %"/>
      <string id="skip-color" _label="Skipped dead ends" arg="--skip-color %"/>
      <string id="surround-color" _label="Enclosed areas" arg="--surround-color %"/>
      <file id="logo" _label="Logo (PNG)" arg="--logo %"/>
      <file id="load" _label="Mazer file" arg="--load %"/>
    </vgroup>
  </hgroup>

  <_description>
Builds a random maze and solves it before your eyes.

A colour left empty is the theme's.

The man page credits the original's authors.
  </_description>
</screensaver>
