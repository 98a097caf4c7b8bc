//! How the choice of fighters looks.

use vscc_core::step::Facing;
use vscc_core::{PALETTE_OPTIONS, Role};
use vscc_view::{Ink, Lettering, Pose, Ramp, Wash, hud};
use vscc_widgets::{Align, Canvas, Colour, Rect, TextStyle, rect};

use super::Select;
use super::grid::Grid;
use super::seats::{Cell, Seat, Step};
use crate::input::Device;
use crate::look::{Look, byline, sliding, thick_frame};
use crate::move_list::{self, Buttons};
use crate::pages::GameMode;
use crate::pages::bay::Bay;
use crate::{PlayerHost, Seat as KeySeat};

/// Ticks for which each fighter shows, in the dark, while Random is marked.
const SHUFFLE_TICKS: u32 = 10;

/// The parts of one seat's bay.
struct Stall {
    bay: Bay,
    tag: Rect,
    figure: Rect,
    name: Rect,
    /// For the author, or the palette options.
    note: Rect,
}

impl Stall {
    fn swatches(&self) -> impl Iterator<Item = (usize, Rect)> + use<> {
        let width = (self.note.width / PALETTE_OPTIONS as i32).min(14 * self.bay.look.unit);
        let row = self.note.centred(width * PALETTE_OPTIONS as i32, self.note.height);
        (0..PALETTE_OPTIONS).map(move |option| (option, row.column(option, PALETTE_OPTIONS)))
    }
}

impl Select {
    fn is_crowded(&self) -> bool {
        self.seats.capacity() > 2
    }

    fn stall(&self, look: Look, grid: Grid, number: usize) -> Stall {
        let (unit, body, count) = (look.unit, look.body(), self.seats.capacity().max(2));
        let mut above = Rect::from_edges(body.x, body.y, body.right(), grid.band.y);
        let mut label =
            above.cut_bottom(if self.is_crowded() { 11 } else { 15 } * unit + look.line()).column(number, count);
        let bay = Bay::new(look, above, number, count);
        let mut figure = bay.area.inset_by(if self.is_crowded() { -2 * unit } else { 16 * unit }, 4 * unit);
        let tag = { bay.area }.cut_top(16 * unit);
        figure.cut_top(if self.is_crowded() { 14 * unit } else { 0 });
        label = label.inset_by(unit, unit);
        Stall {
            bay,
            tag: tag.offset(bay.shift_at(tag.centre().y), 0),
            figure,
            note: label.cut_bottom(look.line()),
            name: label,
        }
    }

    /// Where the mouse can pick a palette option.
    pub(super) fn leading_swatches(&self, look: Look, grid: Grid) -> Vec<(usize, Rect)> {
        let dressing = self.seats.worked_by(Device::Pointer).filter(|&it| self.seats.seats[it].step == Step::Dressing);
        dressing.into_iter().flat_map(|number| self.stall(look, grid, number).swatches()).collect()
    }

    pub(super) fn paint(&self, canvas: &mut Canvas, look: Look, grid: Grid, age: u32, cx: &impl PlayerHost) {
        self.scenery.paint_empty(canvas, look.view, age, |colour| Ramp::NIGHT.like(colour));
        let stalls: Vec<Stall> =
            (0..self.seats.capacity().max(2)).map(|number| self.stall(look, grid, number)).collect();
        for (number, Stall { bay, .. }) in stalls.iter().enumerate() {
            match self.seats.seats.get(number).map(|seat| seat.step) {
                None => bay.unlit().paint(canvas),
                Some(Step::Ready) => bay.flashing(age - self.changed[number]).paint(canvas),
                Some(_) => bay.paint(canvas),
            }
        }
        let labels = Rect::from_edges(look.view.x, stalls[0].bay.area.bottom(), look.view.right(), grid.band.bottom());
        look.paint_band(canvas, labels);
        Wash { glow: (40, 70), ..Wash::GLASS }.paint(canvas, grid.band);
        for (number, stall) in stalls.iter().enumerate() {
            match self.seats.seats.get(number) {
                Some(seat) => self.paint_seat(canvas, stall, number, seat, age),
                None if self.seats.mode == GameMode::Arcade => self.paint_dossier(canvas, stall, cx),
                None => self.paint_vacancy(canvas, stall, number, age, cx),
            }
        }
        let mut edge = { grid.band }.cut_right(8 * look.fine);
        let hidden = grid.hidden(grid.scrolled(self.scrolled, self.scrolled_to()));
        for (arrow, is_hidden) in ["▲", "▼"].into_iter().zip(hidden) {
            canvas.text_in(
                if is_hidden { arrow } else { "" },
                edge.cut_top(grid.band.height / 2),
                look.print(Colour::YELLOW),
            );
        }
        look.paint_heading(canvas, self.seats.mode.title());
    }

    fn paint_seat(&self, canvas: &mut Canvas, stall: &Stall, number: usize, seat: &Seat, age: u32) {
        let (look, since) = (stall.bay.look, age - self.changed[number]);
        let facing = if 2 * number < self.seats.capacity() { Facing::Right } else { Facing::Left };
        match self.seats.cell(seat.cursor) {
            Cell::Fighter(fighter) => {
                let costume = self.costume(fighter, seat.palette);
                // A crowd has no room for eight celebrations, so each goes back to standing.
                let celebrates = seat.step == Step::Ready && (since < 90 || !self.is_crowded());
                let pose =
                    if celebrates { Pose::new(Role::Win, since, facing) } else { Pose::new(Role::Stand, age, facing) };
                let away = if seat.step == Step::Browsing { sliding(stall.figure.width / 4, since, 8) } else { 0 };
                stall.bay.paint_fighter(canvas, costume, stall.figure.offset(-facing.orient(away), 0), pose);
                match seat.step {
                    Step::Dressing => self.paint_swatches(canvas, stall, number, seat),
                    Step::Ready => _ = canvas.text_in("Ready", stall.note, look.print(Colour::YELLOW).centred()),
                    Step::Browsing if self.is_crowded() => {}
                    Step::Browsing => {
                        canvas.text_in(
                            &byline(&costume.character.author),
                            stall.note,
                            look.print(Colour::MIST).centred(),
                        );
                    }
                }
            }
            Cell::Random => {
                let costume = self.costume((age / SHUFFLE_TICKS) as usize % self.wardrobes.len(), 0);
                let pose = Pose { silhouette: Some(Colour::MIDNIGHT), ..Pose::new(Role::Stand, 0, facing) };
                stall.bay.paint_fighter(canvas, costume, stall.figure, pose);
                let size = if self.is_crowded() { 3 } else { 5 };
                Lettering::new(Ink::Gold, size * look.unit).paint(canvas, "?", stall.figure);
            }
            Cell::Go => {}
        }
        let ink = if seat.step == Step::Ready { Ink::Gold } else { Ink::Steel };
        look.paint_name(canvas, self.cell_name(seat.cursor), stall.name, Lettering::new(ink, look.unit * 3 / 2));
        self.paint_tag(canvas, stall, number, Ink::Steel);
    }

    fn paint_tag(&self, canvas: &mut Canvas, stall: &Stall, number: usize, ink: Ink) {
        let unit = stall.bay.look.unit;
        let (align, area) = match (self.is_crowded(), number) {
            (true, _) => (Align::Centre, stall.tag),
            (false, 0) => {
                (Align::Left, rect(stall.bay.area.x + 5 * unit, stall.tag.y, stall.tag.width, stall.tag.height))
            }
            (false, _) => {
                (Align::Right, rect(stall.bay.area.x - 5 * unit, stall.tag.y, stall.tag.width, stall.tag.height))
            }
        };
        Lettering::new(ink, unit).aligned(align).paint(canvas, &self.tag(number), area);
    }

    fn paint_swatches(&self, canvas: &mut Canvas, stall: &Stall, number: usize, seat: &Seat) {
        let colours = self.wardrobes[seat.cursor].swatches.get_or_init(|| self.costume(seat.cursor, 0).swatches());
        let (free, fine) = (self.seats.palettes_for(number, seat.cursor), stall.bay.look.fine);
        for (option, area) in stall.swatches() {
            let colour = canvas.colour(colours[option]);
            canvas.fill(area, if option == seat.palette { Colour::WHITE } else { Colour::MIDNIGHT });
            let inside = area.inset_by(fine, if option == seat.palette { fine } else { 2 * fine });
            canvas.dither(inside, colour, if free.contains(&option) { u8::MAX } else { 40 });
        }
    }

    fn paint_vacancy(&self, canvas: &mut Canvas, stall: &Stall, number: usize, age: u32, cx: &impl PlayerHost) {
        let (look, is_next) = (stall.bay.look, number == self.seats.seats.len());
        let keyboard_is_full = self.seats.has(Device::LeftKeys);
        if !self.is_crowded() {
            self.paint_tag(canvas, stall, number, Ink::Dim);
        }
        if !self.seats.takes_guests() || !is_next {
            return;
        }
        let mut room = stall.figure.centred(stall.bay.area.width, 14 * look.unit + look.line());
        let ink = if age % 60 < 40 { Ink::Steel } else { Ink::Dim };
        Lettering::new(ink, 2 * look.unit).paint(canvas, "Join", room.cut_top(14 * look.unit));
        let how = match (keyboard_is_full, self.is_crowded()) {
            (true, _) => "Pad".into(),
            (false, true) => self.join_key(cx),
            (false, false) => format!("Press {} or a pad's button", self.join_key(cx)),
        };
        canvas.text_in(&how, room.offset(0, 3 * look.unit), look.print(Colour::MIST).centred());
    }

    /// In Arcade the second bay tells of the fighter under the cursor.
    fn paint_dossier(&self, canvas: &mut Canvas, stall: &Stall, cx: &impl PlayerHost) {
        let (look, seat) = (stall.bay.look, &self.seats.seats[0]);
        let Cell::Fighter(fighter) = self.seats.cell(seat.cursor) else { return };
        let moves = move_list::listed(&self.seats.game.fighters[fighter]);
        let (unit, pitch) = (look.unit, look.line() + 3 * look.fine);
        let mut room = stall.bay.area.inset(6 * unit);
        room.cut_left(stall.bay.shift_at(room.y));
        let rows = ((room.height - 20 * unit) / pitch).clamp(0, moves.len().min(9) as i32);
        if rows == 0 {
            return;
        }
        let panel = room.centred(room.width.min(150 * unit), rows * pitch + 20 * unit);
        look.paint_panel(canvas, panel);
        let mut inside = panel.inset_by(5 * unit, 3 * unit);
        Lettering::new(Ink::Dim, unit).paint(canvas, "Moves", inside.cut_top(13 * unit));
        let buttons = Buttons::of((!matches!(self.seats.leader, Device::Gamepad(_))).then_some(KeySeat::Alone), cx);
        for shown in moves.into_iter().take(rows as usize) {
            buttons.paint_move(canvas, inside.cut_top(pitch), shown, look);
        }
    }

    pub(super) fn paint_cell(&self, canvas: &mut Canvas, area: Rect, place: usize, look: Look, age: u32) {
        let is_here = |(_, seat): &(usize, &Seat)| seat.cursor == place && seat.step != Step::Ready;
        let here: Vec<usize> = self.seats.seats.iter().enumerate().filter(is_here).map(|(number, _)| number).collect();
        // Cursors that share a cell take turns to show.
        let marked = here.get((age / 20) as usize % here.len().max(1)).copied();
        let (tile, ramp) = (area.inset(look.unit), marked.map_or(Ramp::NIGHT, |number| Ramp::PLAYERS[number]));
        match self.seats.cell(place) {
            Cell::Fighter(fighter) => look.paint_portrait(canvas, tile, self.costume(fighter, 0), ramp),
            Cell::Random => {
                look.paint_tile(canvas, tile, ramp);
                Lettering::new(Ink::Steel, tile.height / 11).paint(canvas, "?", tile);
            }
            Cell::Go => {
                look.paint_tile(canvas, tile, ramp);
                Lettering::new(Ink::Gold, tile.height / 11).paint(canvas, "►", tile);
            }
        }
        let Some(number) = marked else { return };
        let colour = if age % 20 < 4 { Colour::WHITE } else { hud::BADGES[number] };
        thick_frame(canvas, area, look.unit + look.fine, colour);
        let (tag, style) = (self.tag(number), TextStyle::narrow(Colour::BLACK).scaled(look.fine).centred().elided());
        let tag = if tag.len() > 3 { &tag[..1] } else { &tag };
        let label = rect(area.x, area.y, (canvas.font().width(tag, style.face) + 2) * look.fine, 9 * look.fine);
        canvas.fill(label, colour);
        canvas.text_in(tag, label, style);
    }
}
