//! Puts the acts in an order in which no two mazes in a row look alike.
//!
//! The order is planned in chapters, so that any maze can be found without planning all before it. Each
//! chapter has a head that depends on nothing else. The rest of the chapter leads from that head to
//! the next chapter's.

use super::programme::{Act, Length};
use crate::catalog::{Choice, Entry};
use crate::dice::{Dice, MazeId, Purpose};
use crate::maze::Shape;
use crate::paint::Style;

const CHAPTER: usize = 50;
/// An act does not return within this many mazes. A chapter's head is as long, so that no rule reaches
/// across it.
const GAP: usize = 6;
/// A chapter is planned again if it breaks a rule, up to this many times in all.
const ATTEMPTS: usize = 12;

/// What it costs to break each rule. If the user's options leave few acts, the cheapest rules are broken.
const SAME_STYLE: u32 = 4000;
const SAME_ACT: u32 = 500;
const TOO_ALIKE: u32 = 400;
const OUT_OF_PLACE: u32 = 300;
/// What it costs to show an act again in one chapter. This is a preference, and not a rule.
const EACH_SHOWING: u32 = 10;

/// An act that the user's settings allow.
pub struct Offer {
    pub act: &'static Act,
    pub style: &'static Style,
    pub shapes: Choice<Shape>,
}

/// One maze of the tour.
#[derive(Clone, Copy)]
pub struct Turn {
    /// The place in the list of offers.
    pub offer: usize,
    pub shape: &'static Shape,
}

/// The turns of a chapter, and then those of the next chapter's head.
type Slots = [Option<Turn>; CHAPTER + GAP];

pub fn turn(offers: &[Offer], MazeId { seed, index }: MazeId) -> Turn {
    let chapter = index / CHAPTER as u64;
    let dice_of = |index| MazeId { seed, index }.dice(Purpose::RunningOrder);
    let head = |dice: &mut Dice| best_attempt(offers, [None; _], 0..GAP, dice);
    let mut dice = dice_of(chapter);
    let mut slots = head(&mut dice);
    slots[CHAPTER..].copy_from_slice(&head(&mut dice_of(chapter + 1))[..GAP]);
    let slots = best_attempt(offers, slots, GAP..CHAPTER, &mut dice);
    slots[(index % CHAPTER as u64) as usize].expect("the whole chapter has been planned")
}

/// Fills some slots, one after another, each with the turn that costs least.
fn best_attempt(
    offers: &[Offer],
    given: Slots,
    places: std::ops::Range<usize>,
    dice: &mut Dice,
) -> Slots {
    let mut best = (u32::MAX, given);
    for _ in 0..ATTEMPTS {
        let (mut slots, mut broken) = (given, 0);
        let mut showings = vec![0; offers.len()];
        slots[..CHAPTER].iter().flatten().for_each(|turn| showings[turn.offer] += 1);
        for place in places.clone() {
            let candidates = offers.iter().enumerate().map(|(offer, Offer { shapes, .. })| {
                let turn = Turn { offer, shape: shapes.pick(dice) };
                let cost = cost_of_rules(offers, &slots, place, turn);
                (cost + EACH_SHOWING * showings[offer] + dice.below(EACH_SHOWING), cost, turn)
            });
            let (_, cost, turn) = candidates.min_by_key(|it| it.0).expect("every style has an act");
            slots[place] = Some(turn);
            showings[turn.offer] += 1;
            broken += cost;
        }
        if broken < best.0 {
            best = (broken, slots);
        }
        if broken == 0 {
            break;
        }
    }
    best.1
}

/// The cost of the rules that a turn would break in a slot.
fn cost_of_rules(offers: &[Offer], slots: &Slots, place: usize, turn: Turn) -> u32 {
    let Offer { act, style, .. } = offers[turn.offer];
    // A tour starts in the dark. A short act needs a long one on each side, which a head cannot promise at
    // its two ends.
    let is_misplaced = match place {
        0 => act.is_in_daylight() || act.length == Length::Short,
        _ => place == GAP - 1 && act.length == Length::Short,
    };
    let mut cost = OUT_OF_PLACE * u32::from(is_misplaced);
    for (other_place, slot) in slots
        .iter()
        .enumerate()
        .skip(place.saturating_sub(GAP))
        .take_while(|it| it.0 <= place + GAP)
    {
        let Some(other_turn) = slot else { continue };
        let (other, distance) = (&offers[other_turn.offer], place.abs_diff(other_place));
        if other_turn.offer == turn.offer {
            cost += SAME_ACT * (GAP + 1 - distance) as u32;
        }
        if distance == 1 {
            let lengths = [act.length, other.act.length];
            let differs = act.script != other.act.script || act.scale() != other.act.scale();
            cost += SAME_STYLE * u32::from(style.name() == other.style.name())
                + TOO_ALIKE * (u32::from(turn.shape == other_turn.shape) + u32::from(!differs))
                + OUT_OF_PLACE
                    * u32::from(
                        lengths.contains(&Length::Short) && !lengths.contains(&Length::Long),
                    );
        }
    }
    cost
}

#[cfg(test)]
mod tests {
    use super::super::programme::acts;
    use super::*;
    use crate::config::Mood;

    #[test]
    fn no_act_returns_within_six_mazes_even_across_chapters() {
        let all = ["ribbon", "glow", "hedge", "river", "relief"];
        for (mood, styles) in [(Mood::Lively, &all[..]), (Mood::Calm, &all[..4])] {
            let offers_of = |style| {
                let offer = move |act: &'static Act| Offer {
                    act,
                    style,
                    shapes: Choice::named(act.shapes),
                };
                acts(mood, style).into_iter().map(offer)
            };
            let offers =
                Vec::from_iter(styles.iter().filter_map(|it| Style::named(it)).flat_map(offers_of));
            let order = Vec::from_iter(
                (0..160).map(|index| turn(&offers, MazeId { seed: 3, index }).offer),
            );
            assert!(order.windows(7).all(|it| !it[1..].contains(&it[0])), "{order:?}");
        }
    }
}
