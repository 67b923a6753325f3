//! Keeps a picture up to date with a scene, a bounded amount of work at a time, so that input is
//! answered between the pieces of even the largest repaint.

use std::collections::VecDeque;

use super::{Frame, Geometry, Rect, Rgb, Scene};

/// About how many cells one call paints.
const CELLS_AT_ONCE: usize = 1 << 13;

/// A storm of exposures collapses into one rectangle beyond this many.
const MAX_EXPOSURES: usize = 16;

/// An area to paint from scratch.
#[derive(Clone, Copy)]
struct Damage {
    area: Rect,
    /// Known to show only floor, so it need not be cleared.
    bare: bool,
}

pub struct Easel {
    stage: Rect,
    floor: Rgb,
    scene: Option<Scene>,
    damage: VecDeque<Damage>,
    /// Small areas that the scene has changed.
    patches: Vec<Rect>,
    lights_stale: bool,
}

impl Easel {
    /// Starts by clearing the stage.
    pub fn new(stage: Rect, floor: Rgb) -> Self {
        let mut easel = Self::bare(stage, floor);
        easel.expose(stage);
        easel
    }

    /// For a stage that already shows nothing but this floor.
    pub fn bare(stage: Rect, floor: Rgb) -> Self {
        Self {
            stage,
            floor,
            scene: None,
            damage: VecDeque::new(),
            patches: Vec::new(),
            lights_stale: false,
        }
    }

    pub fn floor(&self) -> Rgb {
        self.floor
    }

    /// Puts up the easel's one scene.
    pub fn mount(&mut self, scene: Scene) {
        let area = scene.geometry.bounds().clip(self.stage);
        self.damage.extend(area.map(|area| Damage { area, bare: true }));
        self.scene = Some(scene);
    }

    /// Paints the same scene again, at another size.
    pub fn rearrange(&mut self, stage: Rect, geometry: Geometry) {
        *self = Self { scene: self.scene.take(), ..Self::new(stage, self.floor) };
        if let Some(scene) = &mut self.scene {
            scene.geometry = geometry;
            scene.lights.clear();
        }
    }

    pub fn scene(&self) -> Option<&Scene> {
        self.scene.as_ref()
    }

    /// Changes of the trail are noticed; any other needs a [`Self::patch`].
    pub fn scene_mut(&mut self) -> Option<&mut Scene> {
        self.scene.as_mut()
    }

    pub fn expose(&mut self, area: Rect) {
        let Some(mut area) = area.clip(self.stage) else { return };
        if self.damage.len() >= MAX_EXPOSURES {
            area = self.damage.drain(..).map(|damage| damage.area).fold(area, Rect::span);
        }
        self.damage.push_back(Damage { area, bare: false });
    }

    pub fn patch(&mut self, area: Rect) {
        self.patches.extend(area.clip(self.stage));
    }

    pub fn set_lights(&mut self, lights: Vec<(Rgb, Rect)>) {
        let Some(scene) = &mut self.scene else { return };
        if scene.lights != lights {
            let old = std::mem::replace(&mut scene.lights, lights);
            old.into_iter().for_each(|(_, area)| self.patch(area));
            self.lights_stale = true;
        }
    }

    pub fn is_up_to_date(&self) -> bool {
        let settled =
            |scene: &Scene| scene.trail.changed.is_empty() && scene.trail.retracted.is_empty();
        self.damage.is_empty()
            && self.patches.is_empty()
            && !self.lights_stale
            && self.scene.as_ref().is_none_or(settled)
    }

    /// Paints some of what is out of date. `overlay` draws whatever lies on top of the scene, within
    /// an area that has been painted from scratch.
    pub fn paint(&mut self, frame: &mut Frame, overlay: impl FnOnce(Rect, &mut Frame)) {
        if let Some(Damage { area, bare }) = self.next_band() {
            frame.fill(self.floor, (!bare).then_some(area));
            if let Some(scene) = &mut self.scene {
                scene.draw_areas(&[area], frame);
                scene.draw_lights(area, frame);
            }
            return overlay(area, frame);
        }
        let Some(scene) = &mut self.scene else { return self.patches.clear() };
        for (cell, side) in std::mem::take(&mut scene.trail.retracted) {
            self.patches.extend(scene.ribbon(cell, Some(side)).clip(self.stage));
        }
        // A patch looks at the cells around it too.
        let patches = self.patches.split_off(self.patches.len().saturating_sub(CELLS_AT_ONCE / 8));
        frame.fill(self.floor, patches.iter().copied());
        scene.draw_areas(&patches, frame);
        scene.draw_changed_marks(CELLS_AT_ONCE, self.stage, frame);
        scene.draw_lights(self.stage, frame);
        self.lights_stale = false;
    }

    /// Cuts the top off the oldest damage.
    fn next_band(&mut self) -> Option<Damage> {
        let damage = self.damage.pop_front()?;
        let Some(scene) = &self.scene else { return Some(damage) };
        let (area, cell) = (damage.area, scene.geometry.cell);
        let rows = (CELLS_AT_ONCE as i32 / (area.width() / cell + 1)).max(1);
        let bottom = area.top.saturating_add(rows.saturating_mul(cell)).min(area.bottom);
        if bottom < area.bottom {
            self.damage.push_front(Damage { area: Rect { top: bottom, ..area }, ..damage });
        }
        Some(Damage { area: Rect { bottom, ..area }, ..damage })
    }
}
