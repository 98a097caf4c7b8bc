//! Life and meter bars, gauges, portraits and combo counts.

use vscc_arena::{Arena, Combo, Event, Round};
use vscc_core::limits::MAX_METER;
use vscc_widgets::{Canvas, Colour, GLYPH_HEIGHT, Point, Rect, TextStyle, point, rect};

use crate::{Camera, Costume};

/// Tell the fighters apart, on their bars and over their heads.
pub const BADGES: [Colour; 8] = [
    Colour::LIGHT_RED,
    Colour::LIGHT_CYAN,
    Colour::YELLOW,
    Colour::LIGHT_GREEN,
    Colour::LIGHT_MAGENTA,
    Colour::ORANGE,
    Colour::WHITE,
    Colour::MIST,
];
/// With less room than this, a card shows only the fighter's number.
const NARROWEST_NAME: i32 = 36;
/// A meter bar shows this many supers.
const STOCKS: u16 = 3;
/// Ticks for which a combo's count stays up.
const COMBO_TICKS: u32 = 70;
/// Ticks that a whole bar of lost life would take to drain away.
const DRAIN_TICKS: u32 = 90;

#[derive(Default)]
pub(crate) struct Hud {
    /// For each fighter, the life that it had before the last combo, which drains away afterward.
    trails: Vec<u32>,
    /// For each fighter, its last combo and the tick of the last hit.
    combos: Vec<(Combo, u32)>,
}

/// What the bars show.
#[derive(Clone, Copy)]
pub struct Score<'a> {
    pub arena: &'a Arena,
    pub round: &'a Round,
    /// The rounds that each fighter has won.
    pub wins: &'a [u32],
    pub rounds_to_win: u32,
}

impl Hud {
    /// Call after each tick.
    pub fn follow(&mut self, arena: &Arena, round: &Round) {
        self.trails.resize(round.fighters.len(), 0);
        self.combos.resize(round.fighters.len(), Default::default());
        for ((trail, fighter), kit) in self.trails.iter_mut().zip(&round.fighters).zip(&arena.kits) {
            let drained = if fighter.is_reeling() { 0 } else { kit.life.div_ceil(DRAIN_TICKS) };
            *trail = trail.saturating_sub(drained).max(fighter.life);
        }
        self.combos.iter_mut().filter(|(_, when)| *when > round.tick).for_each(|stale| *stale = Default::default());
        for event in &round.events {
            if let Event::Hit(hit) = event
                && !hit.blocked
            {
                self.combos[hit.attacker] = (hit.combo, round.tick);
            }
        }
    }

    /// Along the top of `view`. Two fighters leave a gap in the middle, which is returned.
    pub fn paint(&self, canvas: &mut Canvas, view: Rect, score: Score<'_>, costumes: &[Costume]) -> Rect {
        let unit = (view.width / 320).max(1);
        let count = score.round.fighters.len();
        let mut strip = view.inset(3 * unit).cut_top(24 * unit);
        if count == 2 {
            let width = (strip.width - 26 * unit) / 2;
            self.paint_side(canvas, strip.cut_left(width), 0, &costumes[0], score, unit);
            self.paint_side(canvas, strip.cut_right(width), 1, &costumes[1], score, unit);
            return strip.cut_top(18 * unit);
        }
        for (number, costume) in costumes.iter().enumerate() {
            self.paint_card(canvas, strip.column(number, count).inset_by(1, 0), number, costume, score, unit);
        }
        rect(view.centre().x - 13 * unit, strip.y + if unit > 1 { 36 } else { 22 }, 26 * unit, 12 * unit)
    }

    fn paint_side(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        number: usize,
        costume: &Costume,
        score: Score<'_>,
        unit: i32,
    ) {
        let mirrored = number == 1;
        let cut = |area: &mut Rect, width, outer: bool| {
            if mirrored == outer { area.cut_right(width) } else { area.cut_left(width) }
        };
        let face = cut(&mut area, 22 * unit, true).cut_top(22 * unit);
        paint_portrait(canvas, face, number, costume, score, mirrored);
        cut(&mut area, 2, true);
        area.cut_top(2 * unit);
        self.paint_life(canvas, area.cut_top(8 * unit), number, score, !mirrored);
        let mut below = area.cut_top(12 * unit);
        below.cut_top(unit);
        let mut meter = below.cut_top(3 * unit + 1);
        paint_meter(canvas, cut(&mut meter, area.width * 3 / 5, true), score.round, number, mirrored);
        for won in (0..score.rounds_to_win).map(|round| score.wins.get(number).is_some_and(|&wins| round < wins)) {
            let spot = cut(&mut meter, 7 * unit, false).centre().offset(0, 2 * unit - 1);
            paint_pip(canvas, spot, 2 * unit + 1, won);
        }
        let style = TextStyle::bold(Colour::WHITE).shadowed(Colour::BLACK).elided();
        let name = cut(&mut below, area.width * 2 / 3, true).cut_top(GLYPH_HEIGHT + 3);
        let name = rect(name.x, name.y + 1, name.width, GLYPH_HEIGHT + 2);
        canvas.text_in(&costume.character.name, name, if mirrored { style.right() } else { style });
        // Toward the middle, which leaves the outer end for the combo's count.
        let column = cut(&mut { area }, area.width * 4 / 5, false);
        paint_gauges(canvas, rect(column.x, face.bottom() + 2, column.width, 0), number, score, !mirrored, true);
        if let Some((combo, age)) = self.combo(number, score.round) {
            let x = if mirrored { face.right() - 26 * unit } else { face.x + 26 * unit };
            paint_combo(canvas, point(x, face.bottom() + 14 * unit), combo, age, 2 * unit);
        }
    }

    fn paint_card(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        number: usize,
        costume: &Costume,
        score: Score<'_>,
        unit: i32,
    ) {
        let mut top = area.cut_top(10 * unit);
        paint_portrait(canvas, top.cut_left(10 * unit), number, costume, score, false);
        top.cut_left(2);
        let style = TextStyle::narrow(BADGES[number]).shadowed(Colour::BLACK).elided();
        let name = &costume.character.name;
        let title =
            if top.width < NARROWEST_NAME { (number + 1).to_string() } else { format!("{} {name}", number + 1) };
        canvas.text_in(&title, top.cut_top(GLYPH_HEIGHT + 2), style);
        area.cut_top(1);
        self.paint_life(canvas, area.cut_top(3 * unit + 2), number, score, false);
        paint_meter(canvas, area.cut_top(unit + 2), score.round, number, false);
        let pips = if unit > 1 { top } else { area.cut_top(7) };
        paint_gauges(canvas, area, number, score, false, false);
        for round in 0..score.wins.get(number).copied().unwrap_or(0) as i32 {
            paint_pip(canvas, point(pips.x + 4 + round * 4 * (unit + 1), pips.centre().y), unit + 1, true);
        }
    }

    /// With more than two fighters: each one's number, or its combo, over its head.
    pub fn paint_badges(&self, canvas: &mut Canvas, camera: &Camera, score: Score<'_>) {
        for (number, fighter) in score.round.fighters.iter().enumerate().filter(|(_, fighter)| fighter.is_alive()) {
            let height = camera.length(score.arena.kits[number].build.height);
            let at = camera.point(fighter.body.position).offset(0, -height - height / 8 - GLYPH_HEIGHT);
            let combo = self.combo(number, score.round);
            let text = combo.map_or_else(|| (number + 1).to_string(), |(combo, _)| format!("{} hits", combo.hits));
            outlined(canvas, &text, at, TextStyle::bold(BADGES[number]).centred());
        }
    }

    fn combo(&self, number: usize, round: &Round) -> Option<(Combo, u32)> {
        let &(combo, when) = self.combos.get(number)?;
        Some((combo, round.tick.checked_sub(when)?)).filter(|&(combo, age)| combo.hits > 1 && age < COMBO_TICKS)
    }

    /// With `from_right`, the remaining life is drawn from the right end.
    fn paint_life(&self, canvas: &mut Canvas, area: Rect, number: usize, score: Score<'_>, from_right: bool) {
        let (life, full) = (score.round.fighters[number].life, score.arena.kits[number].life);
        canvas.fill(area, Colour::BLACK);
        let mut inside = area.inset(1);
        if area.height > 10 {
            canvas.frame(inside, Colour::PALE);
            inside = inside.inset(1);
        }
        canvas.fill(inside, Colour::DARK_BLUE);
        canvas.fill(part(inside, self.trails.get(number).copied().unwrap_or(life), full, from_right), Colour::RED);
        let in_danger = life <= full / 4 && score.round.tick % 24 < 12;
        let [light, middle, dark] = match in_danger {
            true => [Colour::YELLOW, Colour::ORANGE, Colour::LIGHT_RED],
            false => [Colour::YELLOW, Colour::GOLD, Colour::ORANGE],
        };
        let mut bar = part(inside, life, full, from_right);
        canvas.fill(bar, middle);
        canvas.fill(bar.cut_top(inside.height / 3), light);
        canvas.fill(bar.cut_bottom(inside.height / 4), dark);
    }
}

/// Rounded up, so that the last point of life shows.
fn part(mut whole: Rect, amount: u32, full: u32, from_right: bool) -> Rect {
    let width =
        (u64::from(amount.min(full)) * u64::from(whole.width.unsigned_abs())).div_ceil(full.max(1).into()) as i32;
    if from_right { whole.cut_right(width) } else { whole.cut_left(width) }
}

fn paint_meter(canvas: &mut Canvas, area: Rect, round: &Round, number: usize, mirrored: bool) {
    let (meter, stock) = (round.fighters[number].meter, MAX_METER / STOCKS);
    canvas.fill(area, Colour::BLACK);
    for index in 0..STOCKS {
        let place = if mirrored { STOCKS - 1 - index } else { index };
        let cell = area.column(place.into(), STOCKS.into()).inset(1);
        let filled = meter.saturating_sub(index * stock);
        let glint = if round.tick % 40 < 6 { Colour::WHITE } else { Colour::LIGHT_CYAN };
        canvas.fill(cell, Colour::NAVY);
        canvas.fill(
            part(cell, filled.into(), stock.into(), mirrored),
            if filled >= stock { glint } else { Colour::LIGHT_BLUE },
        );
    }
}

/// A bar for each counter that has a gauge, going down from the top of `area`. A few points are shown as cells.
fn paint_gauges(canvas: &mut Canvas, area: Rect, number: usize, score: Score<'_>, from_right: bool, named: bool) {
    const MOST_CELLS: u16 = 10;
    let gauges = score.round.fighters[number].counters(&score.arena.kits[number]).filter(|(counter, _)| counter.gauge);
    let (thickness, pitch) = if named { (6, GLYPH_HEIGHT + 2) } else { (4, 4) };
    for (place, (counter, value)) in (0..).zip(gauges) {
        let mut row = rect(area.x, area.y + place * pitch, area.width, pitch);
        if named {
            let name = if from_right { row.cut_left(row.width / 2) } else { row.cut_right(row.width / 2) };
            let style = TextStyle::narrow(if value > 0 { Colour::WHITE } else { Colour::MIST })
                .shadowed(Colour::BLACK)
                .elided();
            canvas.text_in(&counter.name, name.inset_by(2, 0), if from_right { style.right() } else { style });
        }
        let bar = row.centred(row.width, thickness);
        canvas.fill(bar, Colour::BLACK);
        let inside = bar.inset(1);
        canvas.fill(inside, Colour::DARK_GREEN);
        let mut filled = part(inside, value.into(), counter.most.into(), from_right);
        canvas.fill(filled, Colour::GREEN);
        canvas.fill(filled.cut_top(inside.height / 2), Colour::LIGHT_GREEN);
        for cell in (1..counter.most).filter(|_| counter.most <= MOST_CELLS) {
            let mut before = part(inside, cell.into(), counter.most.into(), from_right);
            canvas.fill(if from_right { before.cut_left(1) } else { before.cut_right(1) }, Colour::BLACK);
        }
    }
}

fn paint_portrait(canvas: &mut Canvas, area: Rect, number: usize, costume: &Costume, score: Score<'_>, mirrored: bool) {
    canvas.fill(area, Colour::DUSK);
    costume.paint_face(canvas, area.inset(1), mirrored);
    if !score.round.fighters[number].is_alive() {
        canvas.dither(area, Colour::BLACK, 160);
    }
    canvas.frame(area, BADGES[number]);
}

fn paint_pip(canvas: &mut Canvas, centre: Point, radius: i32, won: bool) {
    canvas.disc(centre, radius + 1, Colour::BLACK);
    if won { canvas.yin_yang(centre, radius) } else { canvas.circle(centre, radius, Colour::STEEL) }
}

fn paint_combo(canvas: &mut Canvas, at: Point, combo: Combo, age: u32, scale: i32) {
    let colour = if age < 4 { Colour::WHITE } else { Colour::YELLOW };
    let jolt = at.offset(0, -(3 - age.min(3) as i32) * scale / 2);
    outlined(canvas, &combo.hits.to_string(), jolt, TextStyle::bold(colour).centred().scaled(scale));
    let below = at.offset(0, GLYPH_HEIGHT * scale);
    outlined(canvas, "HITS", below, TextStyle::bold(Colour::ORANGE).centred().scaled(scale / 2));
    let below = below.offset(0, GLYPH_HEIGHT * scale / 2 + 2);
    outlined(canvas, &combo.damage.to_string(), below, TextStyle::narrow(Colour::WHITE).centred());
}

/// Text that can be read over any scenery.
pub fn outlined(canvas: &mut Canvas, text: &str, at: Point, style: TextStyle) {
    let edge = (style.scale / 3).max(1);
    for (right, down) in [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (0, 1), (-1, 0), (1, 0)] {
        canvas.text(text, at.offset(right * edge, down * edge), style.coloured(Colour::BLACK));
    }
    canvas.text(text, at, style);
}
