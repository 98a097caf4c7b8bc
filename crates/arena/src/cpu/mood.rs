//! A change of plan every few seconds. A CPU with one plan meets each opponent at one distance, so that a few pixels of
//! reach decide the whole match.

use fastrand::Rng;
use vscc_core::{Percent, Personality};

/// Ticks for which a mood lasts.
const SPELL: u16 = 180;

#[derive(Clone, Copy, Debug, Default, Hash)]
pub(super) struct Mood {
    /// Each is added to the slider of that name.
    rush: i16,
    jumping: i16,
    patience: i16,
    ticks_left: u16,
}

/// The sliders of a personality, as they are for now.
#[derive(Clone, Copy)]
pub(super) struct Leanings {
    pub rush: Percent,
    pub jumping: Percent,
    pub throws: Percent,
    pub patience: Percent,
}

impl Mood {
    pub fn tick(&mut self, moodiness: i16, rng: &mut Rng) {
        if self.ticks_left == 0 {
            let mut swing = || rng.i16(-moodiness..=moodiness);
            *self = Self { rush: swing(), jumping: swing(), patience: swing(), ticks_left: SPELL };
        }
        self.ticks_left -= 1;
    }

    /// A slider swings less the nearer it is to an end, so one that is set to never stays so.
    pub fn of(self, personality: &Personality) -> Leanings {
        let swung = |slider: Percent, swing: i16| {
            let room = slider.0.min(Percent::FULL.0.saturating_sub(slider.0)) as i16;
            Percent(slider.0.saturating_add_signed(swing * room / Personality::USUAL.0 as i16))
        };
        let Self { rush, jumping, patience, .. } = self;
        Leanings {
            rush: swung(personality.rush, rush),
            jumping: swung(personality.jumping, jumping),
            throws: personality.throws,
            patience: swung(personality.patience, patience),
        }
    }
}
