//! The settings that decide how fast a show goes, and when it ends.

use std::time::Duration;

use crate::catalog::Choice;
use crate::paint::Wipe;

#[derive(Clone, Debug, PartialEq)]
pub struct Timing {
    /// How many mazes to solve. `None` means no limit.
    pub count: Option<u64>,
    /// How long the whole show may last.
    pub duration: Option<Duration>,
    pub build_time: Duration,
    /// Whether a maze appears whole when there was no maze on the screen before it.
    pub skips_first_build: bool,
    /// Whether a build spreads from the entrance, instead of showing the generator's work in its order.
    pub builds_from_entrance: bool,
    pub pre_delay: Duration,
    pub solve_delay: Duration,
    /// How long each solve takes, however many steps it has. This overrides `solve_delay`.
    pub solve_time: Option<Duration>,
    pub post_delay: Duration,
    /// Whether a tour may lengthen or shorten `solve_time` to suit each maze.
    pub stretches_solve: bool,
    /// Whether a tour may lengthen or shorten `post_delay` to suit each maze.
    pub stretches_post_delay: bool,
    /// The length of the finale. `None` leaves it to the style.
    pub finale: Option<Duration>,
    /// Whether light keeps running along a solved maze.
    pub keeps_moving: bool,
    pub wipes: Option<Choice<Wipe>>,
    pub wipe_time: Duration,
    pub frame_rate: u32,
}

impl Default for Timing {
    fn default() -> Self {
        Self {
            count: None,
            build_time: Duration::ZERO,
            skips_first_build: false,
            builds_from_entrance: false,
            pre_delay: Duration::from_secs(2),
            solve_delay: Duration::from_millis(5),
            post_delay: Duration::from_secs(4),
            duration: None,
            solve_time: None,
            stretches_solve: false,
            stretches_post_delay: false,
            finale: None,
            keeps_moving: false,
            wipes: Some(Choice::any()),
            wipe_time: Duration::from_secs(1),
            frame_rate: 60,
        }
    }
}

impl Timing {
    pub const INSTANT: Self = Self {
        count: None,
        build_time: Duration::ZERO,
        skips_first_build: false,
        builds_from_entrance: false,
        pre_delay: Duration::ZERO,
        solve_delay: Duration::ZERO,
        post_delay: Duration::ZERO,
        duration: None,
        solve_time: None,
        stretches_solve: false,
        stretches_post_delay: false,
        finale: None,
        keeps_moving: false,
        wipes: None,
        wipe_time: Duration::ZERO,
        frame_rate: 1,
    };

    /// A wipe takes at most half of the post-delay.
    pub fn wipe_length(&self) -> Duration {
        self.wipe_time.min(self.post_delay / 2)
    }

    /// Whether the change from a dark floor to a light one may take as long as it needs. Only a drain can be
    /// slowed down.
    pub fn can_brighten_slowly(&self) -> bool {
        let only_drains =
            self.wipes.as_ref().is_some_and(|it| it.entries().iter().all(|wipe| wipe.is_drain()));
        self.stretches_post_delay && only_drains && !self.wipe_length().is_zero()
    }

    pub fn frame(&self) -> Duration {
        Duration::from_secs(1) / self.frame_rate
    }

    /// The time of the next frame. Frames fall on multiples of the frame time, so that two shows
    /// wake up together.
    pub fn frame_after(&self, now: Duration) -> Duration {
        let rate = u128::from(self.frame_rate);
        let second = Duration::from_secs(1).as_nanos();
        crate::number::nanos(((now.as_nanos() * rate / second + 1) * second).div_ceil(rate))
    }
}
