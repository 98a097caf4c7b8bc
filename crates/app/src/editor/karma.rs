//! The yin-yang, and the dialog that explains its number.

use vscc_core::karma::{DAMAGE_PER_EXTRA, Score, Weights};
use vscc_core::wording::counted;
use vscc_core::{Damage, MoveId};
use vscc_widgets::{
    Area, Canvas, Colour, Column, Face, Host, Key, Label, List, ListAction, PointerKind, Rect, Row, Screen, TextStyle,
    Ui, close_row, point,
};

use crate::context::Context;

const SUM_HEIGHT: i32 = 92;
const ADVICE_HEIGHT: i32 = 22;

/// For an attack whose fair damage is under 1.
pub const TOO_SAFE: &str = "No damage is fair: shrink the attack box or lengthen the move. Or just raise Damage.";

/// A black number is power and a white one weakness. In balance there is none.
pub fn emblem<'a, A: Clone + 'a>(name: &'a str, karma: Option<i32>, action: A) -> Area<'a, A> {
    let (karma, by_key) = (karma.unwrap_or(0), action.clone());
    Area::new(name, move |canvas, place| paint_emblem(canvas, place, karma))
        .on_pointer(move |pointer| pointer.is_left(PointerKind::Down).then(|| action.clone()))
        .on_key(move |chord| (chord.is(Key::Enter) || chord.is(Key::Space)).then(|| by_key.clone()))
        .value(in_words(karma))
}

fn in_words(karma: i32) -> String {
    match karma {
        0 => String::new(),
        ..0 => format!("black {}", karma.unsigned_abs()),
        _ => format!("white {karma}"),
    }
}

fn paint_emblem(canvas: &mut Canvas, mut place: Rect, karma: i32) {
    let radius = (place.height - 1) / 2;
    let disc = place.cut_left(2 * radius + 3);
    canvas.yin_yang(point(disc.x + radius, disc.y + radius), radius);
    if karma == 0 {
        return;
    }
    let number = karma.unsigned_abs();
    let digits = if number < 10_000 { number.to_string() } else { format!("{}k", (number / 1000).min(999)) };
    let style =
        if canvas.font().width(&digits, Face::Bold) <= place.width { TextStyle::bold } else { TextStyle::narrow };
    let style = if karma < 0 { style(Colour::BLACK) } else { style(Colour::WHITE).shadowed(Colour::DARK_GREY) };
    canvas.text_in(&digits, place, style.elided());
}

pub fn open_for_fighter(cx: &mut Context) {
    let mut scores = cx.draft.scores();
    scores.retain(|(_, score)| !score.hits.is_empty() || score.karma != 0);
    scores.sort_by_key(|(_, score)| std::cmp::Reverse(score.karma.unsigned_abs()));
    cx.open(Explanation { scores, row: 0, whole_fighter: true });
}

pub fn open_for_move(cx: &mut Context) {
    let scores = cx.draft.score(cx.draft.spot().current_move).into_iter().collect();
    cx.open(Explanation { scores, row: 0, whole_fighter: false });
}

struct Explanation {
    scores: Vec<(MoveId, Score)>,
    row: usize,
    whole_fighter: bool,
}

impl Screen<Context> for Explanation {
    type Action = ListAction;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, ListAction>, cx: &'a Context) {
        let name = |id: MoveId| cx.character().moves.get(id).map_or("", |scored| &scored.name);
        let selected = self.scores.get(self.row);
        let is_too_safe = selected.is_some_and(|(_, score)| !score.hits.is_empty() && score.fair < 1);
        let advice_height = if is_too_safe { ADVICE_HEIGHT } else { 0 };
        let mut room = ui.dialog("Karma", 316, if self.whole_fighter { 300 } else { SUM_HEIGHT + 62 + advice_height });
        let verdict_place = Rect { width: room.width - 52, ..{ room }.cut_bottom(15) };
        close_row(ui, &mut room, ListAction::Close);
        if is_too_safe {
            let advice = Label::new(TOO_SAFE).colour(Colour::RED).wrapped().named("Advice");
            ui.add(room.cut_bottom(ADVICE_HEIGHT).cut_bottom(ADVICE_HEIGHT - 3), advice);
        }
        let sum_place = room.cut_bottom(SUM_HEIGHT);
        room.cut_bottom(3);
        if self.whole_fighter {
            let row = move |row: usize| {
                let (id, score) = &self.scores[row];
                Row::new(name(*id)).cell(format!("{} damage", score.damage)).cell(in_words(score.karma))
            };
            let list = List::new("Moves", self.scores.len(), row).columns([Column::right(70), Column::right(64)]);
            let list = list
                .selected(selected.map(|_| self.row), ListAction::Select)
                .on_activate(ListAction::Activate)
                .autofocus();
            ui.add(
                room,
                list.placeholder("No move attacks yet.")
                    .help("The least balanced come first. Double-click to go to one."),
            );
        } else if let Some((id, _)) = selected {
            ui.add(room, Label::new(name(*id)).bold().elided());
        }
        match selected {
            Some((id, score)) => {
                let lines = sum(cx, *id, score);
                let value = lines.iter().map(|(what, amount)| format!("{what} {amount}")).collect::<Vec<_>>().join("\n");
                let help = "Exposure earns damage; reach, travel, branches and bonuses cost it. Areas are in standing bodies, summed over ticks.";
                ui.add(sum_place, Area::new("Sum", move |canvas, well| paint_sum(canvas, well, &lines)).value(value).help(help));
            }
            None => ui.add(sum_place, Label::new("Karma weighs attacks against the size of the standing fighter, so it needs a picture and an attack.").wrapped()),
        }
        let karma = if self.whole_fighter { cx.draft.karma() } else { selected.map_or(0, |(_, score)| score.karma) };
        let verdict = match karma {
            0 => "In balance.".to_owned(),
            ..0 => format!("Black {}: more powerful than is fair.", karma.unsigned_abs()),
            _ => format!("White {karma}: weaker than is fair."),
        };
        ui.add(verdict_place, Label::new(verdict).elided().named("Verdict"));
    }

    fn act(&mut self, action: ListAction, cx: &mut Context) {
        match action {
            ListAction::Select(row) => self.row = row,
            ListAction::Activate(row) => {
                self.scores.get(row).into_iter().for_each(|(id, _)| cx.draft.go_to(*id, 0));
                cx.close();
            }
            ListAction::Close => cx.close(),
        }
    }
}

/// Each term of the formula, in points of damage.
fn sum(cx: &Context, id: MoveId, score: &Score) -> Vec<(String, String)> {
    let scored = cx.character().moves.get(id);
    let Weights { damage_per_tick, travel_weight, movement_norm, meter_per_damage, .. } = Weights::CURRENT;
    let points = |ticks: f64| format!("{:+.1}", damage_per_tick * ticks + 0.0);
    let cost = scored.map_or(0, |scored| scored.meter_cost);
    let dealt = match scored.map(|scored| scored.damage) {
        _ if score.hits.is_empty() => "Damage: none, as it does not attack",
        Some(Damage::Pinned(_)) => "Damage, pinned",
        _ => "Damage, as adjusted",
    };
    vec![
        (format!("Open to attack: {:.1} bodies x {damage_per_tick}", score.vulnerability), points(score.vulnerability)),
        (format!("Attack or block area: {:.1} bodies", score.attack), points(-score.attack)),
        (
            format!("Travel: {:.2} heights, norm {movement_norm}", score.movement),
            points(travel_weight * (movement_norm - score.movement)),
        ),
        (
            format!("Branches and bonuses: {}", counted(score.extras.unsigned_abs() as usize, "point")),
            format!("{:+}", -DAMAGE_PER_EXTRA * score.extras),
        ),
        (format!("Meter cost: {cost}"), format!("+{}", cost / meter_per_damage)),
        ("Fair damage".into(), score.fair.to_string()),
        (dealt.into(), score.damage.to_string()),
        ("Karma".into(), score.karma.to_string()),
    ]
}

fn paint_sum(canvas: &mut Canvas, well: Rect, lines: &[(String, String)]) {
    const TOTALS: [usize; 2] = [5, 7];
    canvas.well(well, Colour::WELL);
    let mut room = well.inset_by(5, 2);
    for (index, (what, amount)) in lines.iter().enumerate() {
        let is_total = TOTALS.contains(&index);
        if is_total {
            canvas.fill(room.cut_top(4).inset_by(0, 1).cut_top(1), Colour::STEEL);
        }
        let (mut line, colour) = (room.cut_top(10), if is_total { Colour::YELLOW } else { Colour::PALE });
        canvas.text_in(amount, line.cut_right(64), TextStyle::narrow(colour).right().elided());
        canvas.text_in(what, line, TextStyle::narrow(colour).elided());
    }
}
