//! The yin-yang, and the dialog that explains its number.

use vscc_core::karma::{DAMAGE_PER_EXTRA, FighterScore, QualityScore, Score, Strength, Weights, divisor, karma_of};
use vscc_core::wording::counted;
use vscc_core::{Damage, MoveId};
use vscc_widgets::{
    Area, Canvas, Colour, Column, Face, Host, Key, Label, List, ListAction, PointerKind, Rect, Row, Screen, TextStyle,
    Ui, close_row, point,
};

use crate::context::Context;

/// The lines of a sum that are for strengths, bonuses and meter.
const VARYING_LINES: usize = 3;
const SUM_HEIGHT: i32 = 102;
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
    let scores = cx.draft.scores();
    let qualities = FighterScore::of(cx.character(), &scores).qualities;
    let moves = scores.into_iter().filter(|(_, score)| !score.hits.is_empty() || score.karma != 0);
    let moves = moves.map(|(id, score)| Part::of_move(cx, id, &score));
    let mut parts: Vec<Part> = moves.chain(qualities.iter().map(Part::of_quality)).collect();
    let measured = cx.character().measured_karma;
    parts.extend((measured != 0 && !qualities.is_empty()).then(|| Part::of_play(measured)));
    parts.sort_by_key(|part| std::cmp::Reverse(part.karma.unsigned_abs()));
    cx.open(Explanation { parts, row: 0, whole_fighter: true });
}

pub fn open_for_move(cx: &mut Context) {
    let part = cx.draft.score(cx.draft.spot().current_move).map(|(id, score)| Part::of_move(cx, id, &score));
    cx.open(Explanation { parts: part.into_iter().collect(), row: 0, whole_fighter: false });
}

struct Explanation {
    parts: Vec<Part>,
    row: usize,
    whole_fighter: bool,
}

impl Screen<Context> for Explanation {
    type Action = ListAction;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, ListAction>, cx: &'a Context) {
        let selected = self.parts.get(self.row);
        let is_too_safe = selected.is_some_and(|part| part.is_too_safe);
        let advice_height = if is_too_safe { ADVICE_HEIGHT } else { 0 };
        let mut room =
            ui.dialog("Karma", 316, if self.whole_fighter { cx.taller(300) } else { SUM_HEIGHT + 62 + advice_height });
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
                let Part { name, amount, karma, .. } = &self.parts[row];
                Row::new(&**name).cell(&**amount).cell(in_words(*karma))
            };
            let list = List::new("Moves", self.parts.len(), row).columns([Column::right(70), Column::right(64)]);
            let list = list
                .selected(selected.map(|_| self.row), ListAction::Select)
                .on_activate(ListAction::Activate)
                .autofocus();
            ui.add(
                room,
                list.placeholder("No move attacks yet.")
                    .help("The least balanced come first. Double-click a move to go to it."),
            );
        } else if let Some(part) = selected {
            ui.add(room, Label::new(&*part.name).bold().elided());
        }
        match selected {
            Some(Part { lines, help, .. }) => {
                let value = lines.iter().map(|line| format!("{} {}", line.what, line.amount)).collect::<Vec<_>>().join("\n");
                ui.add(sum_place, Area::new("Sum", move |canvas, well| paint_sum(canvas, well, lines)).value(value).help(*help));
            }
            None => ui.add(sum_place, Label::new("Karma weighs attacks against the size of the standing fighter, so it needs a picture and an attack.").wrapped()),
        }
        let karma = if self.whole_fighter { cx.draft.karma() } else { selected.map_or(0, |part| part.karma) };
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
                if let Some(id) = self.parts.get(row).and_then(|part| part.of_move) {
                    cx.draft.go_to(id, 0);
                    cx.close();
                }
            }
            ListAction::Close => cx.close(),
        }
    }
}

/// A move or a quality of the fighter, and how its Karma comes about.
struct Part {
    of_move: Option<MoveId>,
    name: String,
    amount: String,
    karma: i32,
    is_too_safe: bool,
    lines: Vec<Line>,
    help: &'static str,
}

struct Line {
    what: String,
    amount: String,
    is_total: bool,
}

fn term(what: impl Into<String>, amount: impl ToString) -> Line {
    Line { what: what.into(), amount: amount.to_string(), is_total: false }
}

fn total(what: &str, amount: i32) -> Line {
    Line { is_total: true, ..term(what, amount) }
}

impl Part {
    /// Its lines are the terms of the formula, in points of damage.
    fn of_move(cx: &Context, id: MoveId, score: &Score) -> Self {
        let scored = cx.character().moves.get(id);
        let Weights { damage_per_tick, travel_weight, movement_norm, meter_per_damage, .. } = Weights::CURRENT;
        let points = |ticks: f64| format!("{:+.1}", damage_per_tick * ticks + 0.0);
        let (cost, travel) = (scored.map_or(0, |it| it.meter_cost), travel_weight * (movement_norm - score.movement));
        let dealt = match scored.map(|scored| scored.damage) {
            _ if score.hits.is_empty() => "Damage: none, as it does not attack",
            Some(Damage::Pinned(_)) => "Damage, pinned",
            _ => "Damage, as adjusted",
        };
        let mut lines = vec![
            term(
                format!("Open to attack: {:.1} bodies x {damage_per_tick}", score.vulnerability),
                points(score.vulnerability),
            ),
            term(format!("Attack or block area: {:.1} bodies", score.attack), points(-score.attack)),
            term(format!("Travel: {:.2} heights, norm {movement_norm}", score.movement), points(travel)),
        ];
        let extras = format!("Branches and bonuses: {}", counted(score.extras.unsigned_abs() as usize, "point"));
        let flat = [
            (score.extras != 0).then(|| term(extras, format_args!("{:+}", -DAMAGE_PER_EXTRA * score.extras))),
            (cost > 0).then(|| term(format!("Meter cost: {cost}"), format_args!("+{}", cost / meter_per_damage))),
        ];
        let exposure = (score.vulnerability - score.attack + travel).max(0.0);
        let room = VARYING_LINES - flat.iter().flatten().count();
        lines.extend(strengths(score, exposure, room).map(|(what, ticks)| term(what, points(ticks))));
        lines.extend(flat.into_iter().flatten());
        lines.extend([total("Fair damage", score.fair), term(dealt, score.damage), total("Karma", score.karma)]);
        Self {
            of_move: Some(id),
            name: scored.map(|scored| scored.name.clone()).unwrap_or_default(),
            amount: format!("{} damage", score.damage),
            karma: score.karma,
            is_too_safe: !score.hits.is_empty() && score.fair < 1,
            lines,
            help: "Exposure earns damage; area, travel, strengths and bonuses cost it. Areas are in standing bodies, summed over ticks.",
        }
    }

    fn of_quality(&QualityScore { quality, measure, strength, karma }: &QualityScore) -> Self {
        let (measure, (least, most)) = ((10.0 * measure).round() / 10.0, quality.usual().into_inner());
        let lines = vec![
            term(quality.measured_as(), measure),
            term("Usual", if least == most { least.to_string() } else { format!("{least} to {most}") }),
            term(
                if strength < 0.0 { "So it is weaker by" } else { "So it is stronger by" },
                format_args!("{:.0}%", 100.0 * strength.abs()),
            ),
            term("Karma for each 1%", karma_of(-0.01)),
            total("Karma", karma),
        ];
        let (name, amount) = (quality.title().to_owned(), measure.to_string());
        let help = "This belongs to no one move, and changes no damage.";
        Self { of_move: None, name, amount, karma, is_too_safe: false, lines, help }
    }

    fn of_play(karma: i32) -> Self {
        let words = ["The CPU played it when it was imported.", "This much made its Karma agree with the results."];
        let lines = words.map(|words| term(words, "")).into_iter().chain([total("Karma", karma)]).collect();
        let help = "It is under More in the fighter's settings.";
        Self { of_move: None, name: "From play".into(), amount: String::new(), karma, is_too_safe: false, lines, help }
    }
}

/// Up to `room` lines, the greatest strength first, with what each takes off `exposure`. The last has all that are left.
fn strengths(score: &Score, exposure: f64, room: usize) -> impl Iterator<Item = (String, f64)> {
    let mut all: Vec<(Strength, f64)> =
        Strength::ALL.into_iter().zip(score.strengths).filter(|it| it.1 != 0.0).collect();
    all.sort_by(|one, other| other.1.abs().total_cmp(&one.1.abs()));
    let rest = all.split_off(all.len().min(room - 1));
    let groups = all.into_iter().map(|one| vec![one]).chain((!rest.is_empty()).then_some(rest));
    let divisor = divisor(&score.strengths);
    groups.map(move |group| {
        let fraction: f64 = group.iter().map(|(_, fraction)| fraction).sum();
        let others = if group.len() > 1 { format!(" and {} more", group.len() - 1) } else { String::new() };
        let how = if fraction < 0.0 { "weaker" } else { "stronger" };
        let what = format!("{}{others}: {:.0}% {how}", group[0].0.title(), 100.0 * fraction.abs());
        (what, -exposure * fraction / divisor)
    })
}

fn paint_sum(canvas: &mut Canvas, well: Rect, lines: &[Line]) {
    canvas.well(well, Colour::WELL);
    let mut room = well.inset_by(5, 2);
    for Line { what, amount, is_total } in lines {
        if *is_total {
            canvas.fill(room.cut_top(4).inset_by(0, 1).cut_top(1), Colour::STEEL);
        }
        let (mut line, colour) = (room.cut_top(10), if *is_total { Colour::YELLOW } else { Colour::PALE });
        canvas.text_in(
            amount,
            line.cut_right(if amount.is_empty() { 0 } else { 64 }),
            TextStyle::narrow(colour).right().elided(),
        );
        canvas.text_in(what, line, TextStyle::narrow(colour).elided());
    }
}
