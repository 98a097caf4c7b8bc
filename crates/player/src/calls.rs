//! The announcements of a match.

use vscc_arena::{Bout, Phase};
use vscc_media::Rgb;
use vscc_view::{Ink, Lettering};
use vscc_widgets::{Canvas, Rect, rect};

use crate::Lineup;
use crate::jingle::Jingle;
use crate::look::{Look, name_of, sliding};

/// In ticks: how long "FIGHT!" stays up, and a call takes to arrive.
const FIGHT_CALL: u32 = 35;
const ARRIVAL: u32 = 10;

pub struct Call {
    pub text: String,
    pub jingle: Option<Jingle>,
    ink: Ink,
    /// A shout lands in the middle of the screen. Anything else slides in on a band.
    is_shout: bool,
    /// Under the text.
    remark: &'static str,
}

impl Call {
    /// `is_perfect` says that the winner of the round was never hurt.
    pub fn of(bout: &Bout, lineup: &Lineup, is_perfect: bool) -> Option<Self> {
        let Bout { phase, elapsed, round_number, settings, ref wins, .. } = *bout;
        let name = |winner: usize| {
            let name = name_of(&lineup.entrants[winner].character);
            let namesakes = lineup.entrants.iter().filter(|entrant| name_of(&entrant.character) == name).count();
            if namesakes > 1 { format!("PLAYER {}", winner + 1) } else { name.to_uppercase() }
        };
        let said = |text: String, ink, jingle| Self { text, jingle, ink, is_shout: false, remark: "" };
        let shout = |text: &str, ink, jingle| Self { is_shout: true, ..said(text.into(), ink, Some(jingle)) };
        let is_final = round_number > 1 && wins.iter().all(|&won| won + 1 == settings.rounds_to_win);
        Some(match phase {
            Phase::Ready if is_final => said("FINAL ROUND".into(), Ink::Steel, Some(Jingle::Round)),
            Phase::Ready => said(format!("ROUND {round_number}"), Ink::Steel, Some(Jingle::Round)),
            Phase::Fight if elapsed < FIGHT_CALL => shout("FIGHT!", Ink::Gold, Jingle::Fight),
            Phase::Intro | Phase::Fight => return None,
            Phase::Decided { on_time: true, .. } => shout("TIME", Ink::Steel, Jingle::Time),
            Phase::Decided { .. } => shout("K.O.", Ink::Blood, Jingle::Knockout),
            Phase::Victory { winner: Some(winner) } | Phase::Finished { winner: Some(winner) } => {
                let takes_the_match = matches!(phase, Phase::Victory { .. }) && wins[winner] >= settings.rounds_to_win;
                let text = format!("{} WINS", name(winner.index()));
                let remark = if is_perfect { "Perfect" } else { "" };
                Self { remark, ..said(text, Ink::Gold, takes_the_match.then_some(Jingle::Win)) }
            }
            Phase::Victory { winner: None } | Phase::Finished { winner: None } => said("DRAW".into(), Ink::Steel, None),
        })
    }

    /// The band that a call is made on.
    pub fn place(look: Look) -> Rect {
        rect(look.view.x, look.view.y + look.view.height * 8 / 25 - 17 * look.unit, look.view.width, 34 * look.unit)
    }

    /// `age` is in ticks.
    pub fn paint(&self, canvas: &mut Canvas, look: Look, age: u32) {
        let (unit, band) = (look.unit, Self::place(look));
        if self.is_shout {
            let scale = 5 * unit + unit * (2 - age.min(4) as i32 / 2);
            let jolt = if (4..12).contains(&age) { (age as i32 % 2 * 2 - 1) * unit } else { 0 };
            Lettering::new(self.ink, scale).paint(canvas, &self.text, band.offset(jolt, 14 * unit - jolt));
            if self.ink == Ink::Blood && age < 3 {
                canvas.fade(Rgb(255, 255, 255), 150 - 50 * age as u8);
            }
            return;
        }
        look.paint_band(canvas, band.inset_by(0, sliding(band.height / 2, age, ARRIVAL / 2)));
        let words = band.inset_by(8 * unit, 0).offset(sliding(band.width, age, ARRIVAL), -unit);
        let gleam = Some(age.min(100) as i32 * 5 - 60);
        Lettering { gleam, ..Lettering::new(self.ink, 3 * unit) }.paint(canvas, &self.text, words);
        let below = band.offset(-sliding(band.width, age, 2 * ARRIVAL), 27 * unit);
        Lettering::new(Ink::Blood, 2 * unit).paint(canvas, self.remark, below);
    }
}
