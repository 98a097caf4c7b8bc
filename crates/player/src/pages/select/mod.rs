//! Choosing fighters.

mod grid;
mod paint;
mod seats;

use std::cell::OnceCell;
use std::sync::Arc;

use fastrand::Rng;
use grid::Grid;
pub use seats::Pick;
use seats::{Cell, Seat, Seats, Step};
use vscc_core::PALETTE_OPTIONS;
use vscc_game::Game;
use vscc_media::Rgb;
use vscc_view::Costume;
use vscc_view::stage::Scenery;
use vscc_widgets::{Area, Ui};

use super::{GameMode, Next, Page};
use crate::input::{self, Device, Input, Press};
use crate::jingle::Jingle;
use crate::look::{Look, name_of};
use crate::move_list::Buttons;
use crate::{PlayerHost, Seat as KeySeat};

/// Ticks for which the last fighter to be chosen is seen to celebrate.
const FLOURISH: u32 = 45;

pub struct Select {
    seats: Seats,
    scenery: Scenery,
    /// For each fighter in the roster. Only what comes on show is made.
    wardrobes: Vec<Wardrobe>,
    /// For each seat, the age at which its fighter or its step last changed.
    changed: Vec<u32>,
    /// The first row of the grid that is on show.
    scrolled: usize,
}

#[derive(Default)]
struct Wardrobe {
    costumes: [OnceCell<Box<Costume>>; PALETTE_OPTIONS],
    swatches: OnceCell<[Rgb; PALETTE_OPTIONS]>,
}

impl Select {
    pub fn new(game: &Arc<Game>, mode: GameMode, leader: Device, before: &[Pick], rng: Rng) -> Self {
        let seats = Seats::new(game, mode, leader, before, rng);
        let wardrobes = game.fighters.iter().map(|_| Wardrobe::default()).collect();
        let changed = vec![0; seats.capacity()];
        Self { seats, scenery: Scenery::new(&game.first_venue()), wardrobes, changed, scrolled: 0 }
    }

    fn costume(&self, fighter: usize, palette: usize) -> &Costume {
        let made = || Costume::new(&self.seats.game.fighters[fighter], palette).into();
        self.wardrobes[fighter].costumes[palette].get_or_init(made)
    }

    fn cell_name(&self, place: usize) -> &str {
        match self.seats.cell(place) {
            Cell::Fighter(fighter) => name_of(&self.seats.game.fighters[fighter]),
            Cell::Random => "Random",
            Cell::Go => "Start",
        }
    }

    /// Such as `P2`.
    fn tag(&self, number: usize) -> String {
        match self.seats.seats.get(number).and_then(|seat| seat.person) {
            Some(_) => format!("P{}", number + 1),
            None if self.seats.mode == GameMode::Training => "Dummy".into(),
            None => "CPU".into(),
        }
    }

    fn leading(&self) -> Option<&Seat> {
        self.seats.worked_by(Device::Pointer).map(|number| &self.seats.seats[number])
    }

    fn hint(&self, cx: &impl PlayerHost) -> String {
        let keys = |seat| cx.key_bindings().keys(seat).map(|key| cx.key_caps().at(key).to_string());
        let ([up, down, left, right, choose, back, ..], seats) = (keys(KeySeat::Left), &self.seats);
        let confirm = if let Device::Gamepad(_) = seats.leader { "A" } else { "Enter" };
        match self.leading() {
            _ if seats.has(Device::LeftKeys) => {
                format!("Left player: {up} {left} {down} {right}, {choose} picks, {back} goes back")
            }
            Some(Seat { step: Step::Dressing, .. }) => format!("Left and right change colours. {confirm} goes on"),
            Some(Seat { person: None, .. }) if seats.mode == GameMode::Melee => {
                "Add CPU fighters, and then pick Start".into()
            }
            _ if seats.takes_guests() => format!("To join, press {} or a gamepad's button", self.join_key(cx)),
            _ => format!("{confirm} picks a fighter"),
        }
    }

    fn join_key(&self, cx: &impl PlayerHost) -> String {
        let is_taken = self.seats.has(Device::Keys) || self.seats.has(Device::Pointer);
        if is_taken { Buttons::of(Some(KeySeat::Left), cx).first().to_owned() } else { "Enter".into() }
    }

    /// The items after the cells are the leader's palette options.
    fn point_at(&mut self, item: usize, is_click: bool) -> Option<bool> {
        let number = self.seats.worked_by(Device::Pointer)?;
        let Seat { cursor, step, .. } = self.seats.seats[number];
        match item.checked_sub(self.seats.cell_count()) {
            Some(option) if step == Step::Dressing && self.seats.palettes_for(number, cursor).contains(&option) => {
                Some(std::mem::replace(&mut self.seats.seats[number].palette, option) != option)
            }
            Some(_) => None,
            None => {
                if is_click && step == Step::Dressing && item != cursor {
                    self.seats.seats[number].step = Step::Browsing;
                }
                Some(self.seats.point(number, item))
            }
        }
    }
}

impl<C: PlayerHost> Page<C> for Select {
    fn name(&self) -> &'static str {
        "Select"
    }

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Input>, age: u32, cx: &'a C) {
        let look = Look::of(ui.screen());
        let grid = Grid::new(look, self.seats.cell_count());
        let seat = |(number, seat): (usize, &Seat)| {
            format!("{} {} {} {:?}", self.tag(number), self.cell_name(seat.cursor), seat.palette + 1, seat.step)
        };
        let seats: Vec<String> = self.seats.seats.iter().enumerate().map(seat).collect();
        ui.add(
            look.view,
            Area::new("Seats", move |canvas, _| self.paint(canvas, look, grid, age, cx)).value(seats.join("; ")),
        );
        for (place, area) in grid.cells(grid.scrolled(self.scrolled, self.scrolled_to())) {
            let cell = Area::new(format!("Cell {}", place + 1), move |canvas, area| {
                self.paint_cell(canvas, area, place, look, age)
            });
            ui.add(area, input::item(cell.value(self.cell_name(place)), place));
        }
        for (option, area) in self.leading_swatches(look, grid) {
            ui.add(
                area,
                input::item(Area::new(format!("Colours {}", option + 1), |_, _| {}), self.seats.cell_count() + option),
            );
        }
        look.describe_footer(ui, self.hint(cx), Some("Back"));
    }

    fn hear(&mut self, input: Input, age: u32, cx: &mut C) -> Option<Next> {
        let grid = Grid::new(Look::of(cx.screen_size().rect()), self.seats.cell_count());
        let before: Vec<_> = self.seats.seats.iter().map(|seat| (seat.cursor, seat.step)).collect();
        let has_moved = input.item().map_or(Some(false), |item| self.point_at(item, input.press().is_some()))?;
        let pressed = input
            .press()
            .and_then(|press: Press| self.seats.press(input.device(), press, |cell| grid.moved(cell, press)));
        pressed.or(has_moved.then_some(Jingle::Move)).into_iter().for_each(|jingle| jingle.play(cx));
        for (number, seat) in self.seats.seats.iter().enumerate() {
            if before.get(number) != Some(&(seat.cursor, seat.step)) {
                self.changed[number] = age;
            }
        }
        self.scrolled = grid.scrolled(self.scrolled, self.scrolled_to());
        self.seats.is_leaving.then_some(Next::Title)
    }

    fn tick(&mut self, age: u32, _: &mut C) -> Option<Next> {
        self.seats.picks().filter(|_| self.changed.iter().all(|&changed| age >= changed + FLOURISH)).map(Next::Picked)
    }

    fn shares_keyboard(&self) -> bool {
        self.seats.has(Device::LeftKeys)
    }
}

impl Select {
    /// The cell of the cursor that moved last.
    fn scrolled_to(&self) -> usize {
        self.seats
            .seats
            .iter()
            .zip(&self.changed)
            .max_by_key(|(_, changed)| **changed)
            .map_or(0, |(seat, _)| seat.cursor)
    }
}
