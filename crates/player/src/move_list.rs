//! A fighter's moves, with what to press for each.

use vscc_arena::Pad;
use vscc_core::{Character, Direction, Move, Rank};
use vscc_widgets::{Canvas, Colour, Face, Rect};

use crate::controls::{CONTROLS, Control, DIRECTIONS};
use crate::look::Look;
use crate::{PlayerHost, Seat};

const BUTTON_COLOURS: [Colour; 7] =
    [Colour::RED, Colour::BROWN, Colour::GREEN, Colour::BLUE, Colour::MAGENTA, Colour::DARK_CYAN, Colour::DARK_GREY];

/// The stick's position as an arrow, for a fighter who faces right.
pub fn arrow(direction: Direction) -> char {
    ['↙', '↓', '↘', '←', '·', '→', '↖', '↑', '↗'][usize::from(direction.digit() - 1)]
}

/// Those that a player can start: specials, then supers, then the rest.
pub fn listed(character: &Character) -> Vec<&Move> {
    let moves = character.moves.iter().map(|(_, listed)| listed);
    let mut moves: Vec<&Move> = moves.filter(|it| !it.branch_only && !it.inputs().is_empty()).collect();
    moves.sort_by_key(|it| [Rank::Special, Rank::Super, Rank::Normal].iter().position(|&rank| rank == it.rank));
    moves
}

/// What is written on each fight button, for one player.
pub struct Buttons(Vec<String>);

impl Buttons {
    pub const CONTROLS: &[Control] = CONTROLS.split_at(DIRECTIONS).1;

    /// The keys of a seat, or else the buttons' own names.
    pub fn of(seat: Option<Seat>, cx: &impl PlayerHost) -> Self {
        let caps =
            |seat| cx.key_bindings().keys(seat).map(|key| cx.key_caps().at(key).to_string())[DIRECTIONS..].to_vec();
        Self(seat.map_or_else(|| Self::CONTROLS.iter().map(|control| control.name.into()).collect(), caps))
    }

    /// What is written on A.
    pub fn first(&self) -> &str {
        &self.0[0]
    }

    /// Draws the buttons of `pad` at the right of `row`, and takes their room from it.
    pub fn paint(&self, canvas: &mut Canvas, row: &mut Rect, pad: Pad, look: Look) {
        let buttons = Self::CONTROLS.iter().zip(&self.0).zip(BUTTON_COLOURS).rev();
        for ((_, label), colour) in buttons.filter(|((control, _), _)| pad.contains(control.pad)) {
            let width = (canvas.font().width(label, Face::Narrow).max(6) + 5) * look.fine;
            let cap = row.cut_right(width + look.fine).centred(width, (11 * look.fine).min(row.height - 1));
            canvas.fill(cap.inset_by(look.fine, 0), colour);
            canvas.fill(cap.inset_by(0, look.fine), colour);
            canvas.text_in(label, cap, look.print(Colour::WHITE).centred());
        }
    }

    /// A move's name, and its first input.
    pub fn paint_move(&self, canvas: &mut Canvas, mut row: Rect, shown: &Move, look: Look) {
        let Some(input) = shown.inputs().first() else { return };
        self.paint(canvas, &mut row, Pad::pressing(input.buttons), look);
        let mut put = |text: &str, style: vscc_widgets::TextStyle| {
            let width = canvas.font().width(text, style.face) * look.fine;
            canvas.text_in(text, row.cut_right(width + 2 * look.fine), style);
        };
        let stick = input.charge.iter().chain(&input.stick).filter(|direction| direction.digit() != 5);
        put(&stick.map(|&direction| arrow(direction)).collect::<String>(), look.bold_print(Colour::YELLOW));
        let notes = [(input.charge.is_some(), "hold"), (shown.is_air_only(), "air"), (shown.meter_cost > 0, "meter")];
        notes.iter().filter(|(applies, _)| *applies).for_each(|(_, note)| put(note, look.print(Colour::STEEL)));
        let colour = match shown.rank {
            Rank::Normal => Colour::PALE,
            Rank::Special => Colour::GOLD,
            Rank::Super => Colour::LIGHT_CYAN,
        };
        canvas.text_in(&shown.name, row, look.print(colour));
    }
}
