//! What the import is unsure of, at the top of the preview.

use vscc_import::{Doubt, Remedy};
use vscc_widgets::{BUTTON_HEIGHT, Button, Colour, LINE_HEIGHT, Mode, Rect, TextStyle, TextView, Ui};

use super::{Action, Preview, guide};

/// The doubt, and the control that would settle it.
pub fn explain(doubt: &Doubt) -> String {
    let advice = match doubt.remedy {
        Remedy::Cell => "Look under Cuts, and type a Cell size if they are wrong.",
        Remedy::Background => "Look under Cuts, and Pick the Background or type a Cell size if they are wrong.",
        Remedy::Character => "Check the Character.",
        Remedy::Faces => "The fighter should look to the right; if it does not, change Faces.",
        Remedy::Moves => "Guide me asks you about each move.",
        Remedy::Use => "Select it below, and change Use as if it is wrong.",
        Remedy::Files => "Mend the file or choose others if the moves look wrong.",
    };
    format!("{doubt}. {advice}")
}

impl Preview {
    /// The animations' indices: doubtful roles, then doubtful attacks, each from the least sure, and then the rest.
    pub(super) fn listed(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.animations().len()).collect();
        order.sort_by_key(|&at| match &self.animations()[at] {
            it if it.is_doubtful() => (u8::from(it.purpose.is_attack()), it.confidence.0),
            it => (if it.is_guessed() { 2 } else { 3 }, 0),
        });
        order
    }

    pub(super) fn banner<'a>(&'a self, ui: &mut Ui<'a, Action>, room: &mut Rect, mode: Mode) {
        if self.doubts.is_empty() {
            return;
        }
        let mut banner = room.cut_spaced(Rect::cut_top, mode.pick(4, 2) * LINE_HEIGHT + 2);
        let button = Button::new("Guide me", Action::Guide(guide::Action::Start));
        let place = banner.cut_spaced(Rect::cut_right, 64).cut_top(BUTTON_HEIGHT);
        let line = |view: TextView<'a>, doubt: &Doubt| {
            view.styled(explain(doubt), TextStyle::narrow(if doubt.is_absurd { Colour::RED } else { Colour::ORANGE }))
        };
        let view = self.doubts.iter().fold(TextView::new("Doubts", ""), line);
        ui.add(banner, view.help("What the import is unsure of."));
        ui.add(place, button.help("Point out the poses of each move, with one click a move."));
    }
}
