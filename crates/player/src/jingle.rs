//! The sounds of the menus and the announcements, each synthesised when it is first heard.

use std::sync::{Arc, OnceLock};

use vscc_game::synth::jingles;
use vscc_media::Audio;
use vscc_view::Sound;

use crate::PlayerHost;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Jingle {
    Move,
    Choose,
    Back,
    Join,
    Ready,
    Versus,
    Round,
    Fight,
    Knockout,
    Time,
    Win,
    Lose,
}

impl Jingle {
    pub fn play(self, cx: &mut impl PlayerHost) {
        const COUNT: usize = Jingle::Lose as usize + 1;
        static HEARD: [OnceLock<Arc<Audio>>; COUNT] = [const { OnceLock::new() }; COUNT];
        let score = match self {
            Self::Move => &jingles::MOVE,
            Self::Choose => &jingles::CHOOSE,
            Self::Back => &jingles::BACK,
            Self::Join => &jingles::JOIN,
            Self::Ready => &jingles::READY,
            Self::Versus => &jingles::VERSUS,
            Self::Round => &jingles::ROUND,
            Self::Fight => &jingles::FIGHT,
            Self::Knockout => &jingles::KNOCKOUT,
            Self::Time => &jingles::TIME,
            Self::Win => &jingles::WIN,
            Self::Lose => &jingles::LOSE,
        };
        cx.sound(Sound::Play(HEARD[self as usize].get_or_init(|| Arc::new(score.once())).clone()));
    }
}
