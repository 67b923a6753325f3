<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by `maze describe`, from the table of options. -->
<screensaver name="maze-rs-tour" _label="Maze Tour">
  <command arg="--root"/>
  <command arg="--tour"/>
  <hgroup>
    <vgroup>
      <boolean id="calm" _label="Calm: a slow, dim tour" arg-set="--calm"/>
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
    </vgroup>
    <vgroup>
      <boolean id="xscreensaver-pictures" _label="Photographs from xscreensaver's directory" arg-set="--xscreensaver-pictures"/>
      <boolean id="caption" _label="Captions" arg-set="--caption"/>
      <boolean id="no-logo" _label="No logo" arg-set="--no-logo"/>
      <number type="spinbutton" id="brightness" _label="Brightness (%)" arg="--brightness %" low="1" high="100" default="100"/>
    </vgroup>
    <vgroup>
      <file id="picture" _label="Photographs (file or directory)" arg="--picture %"/>
    </vgroup>
  </hgroup>
  <_description>
Builds and solves mazes of many kinds: hedges, rivers, ribbons and 3D models.
  </_description>
</screensaver>
