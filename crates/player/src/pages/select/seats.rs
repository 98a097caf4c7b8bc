//! Who has joined, and how far each has got in choosing a fighter.

use std::sync::Arc;

use fastrand::Rng;
use vscc_arena::MAX_FIGHTERS;
use vscc_game::Game;

use crate::input::{Device, Press};
use crate::jingle::Jingle;
use crate::lineup::free_palettes;
use crate::pages::GameMode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pick {
    /// None for the CPU.
    pub person: Option<Device>,
    /// A place in the roster.
    pub fighter: usize,
    pub palette: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Fighter(usize),
    Random,
    /// Starts a melee that is not full.
    Go,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Browsing,
    /// Choosing a palette option.
    Dressing,
    Ready,
}

#[derive(Clone, Copy, Debug)]
pub struct Seat {
    pub person: Option<Device>,
    /// A place among the cells.
    pub cursor: usize,
    pub palette: usize,
    pub step: Step,
}

impl Seat {
    const fn new(person: Option<Device>, cursor: usize) -> Self {
        Self { person, cursor, palette: 0, step: Step::Browsing }
    }
}

/// The leader, who chose the mode, picks for the CPU after picking for themself.
pub struct Seats {
    pub game: Arc<Game>,
    pub mode: GameMode,
    pub seats: Vec<Seat>,
    pub leader: Device,
    /// The leader has asked to start, or to go back to the title.
    is_going: bool,
    pub is_leaving: bool,
    rng: Rng,
}

impl Seats {
    /// The people of `before` keep their seats, with their cursors on the fighters that they had.
    pub fn new(game: &Arc<Game>, mode: GameMode, leader: Device, before: &[Pick], rng: Rng) -> Self {
        let people = before.iter().filter(|pick| pick.person.is_some());
        let mut seats: Vec<Seat> = people.map(|pick| Seat::new(pick.person, pick.fighter)).collect();
        if seats.is_empty() {
            seats.push(Seat::new(Some(leader), 0));
        }
        let leader =
            seats.iter().find(|seat| seat.person == Some(leader)).unwrap_or(&seats[0]).person.unwrap_or(leader);
        Self { game: game.clone(), mode, seats, leader, is_going: false, is_leaving: false, rng }
    }

    pub fn capacity(&self) -> usize {
        match self.mode {
            GameMode::Arcade => 1,
            GameMode::Versus | GameMode::Training => 2,
            GameMode::Melee => MAX_FIGHTERS,
        }
    }

    pub fn cell_count(&self) -> usize {
        self.game.fighters.len() + 1 + usize::from(self.mode == GameMode::Melee)
    }

    pub fn cell(&self, place: usize) -> Cell {
        match place.checked_sub(self.game.fighters.len()) {
            None => Cell::Fighter(place),
            Some(0) => Cell::Random,
            Some(_) => Cell::Go,
        }
    }

    pub fn takes_guests(&self) -> bool {
        matches!(self.mode, GameMode::Versus | GameMode::Melee)
    }

    pub fn has(&self, device: Device) -> bool {
        self.seat_of(device).is_some()
    }

    fn seat_of(&self, device: Device) -> Option<usize> {
        self.seats.iter().position(|seat| seat.person == Some(device))
    }

    /// The seat that a device's presses go to. The mouse works the leader's.
    pub fn worked_by(&self, device: Device) -> Option<usize> {
        let device = if device == Device::Pointer { self.leader } else { device };
        let own = self.seat_of(device)?;
        let picking = self.seats.iter().position(|seat| seat.person.is_none() && seat.step != Step::Ready);
        picking.filter(|_| device == self.leader && self.seats[own].step == Step::Ready).or(Some(own))
    }

    /// The palette options that no twin in another seat has taken.
    pub fn palettes_for(&self, number: usize, fighter: usize) -> Vec<usize> {
        let others =
            self.seats.iter().enumerate().filter(|&(other, seat)| other != number && seat.step != Step::Browsing);
        let worn = others.map(|(_, seat)| (&self.game.fighters[seat.cursor], seat.palette));
        free_palettes(&self.game.fighters[fighter], worn)
    }

    /// Once everyone is ready.
    pub fn picks(&self) -> Option<Vec<Pick>> {
        let is_whole = self.seats.len() == self.capacity() || (self.is_going && self.seats.len() > 1);
        let pick = |seat: &Seat| {
            (seat.step == Step::Ready).then_some(Pick {
                person: seat.person,
                fighter: seat.cursor,
                palette: seat.palette,
            })
        };
        self.seats.iter().map(pick).collect::<Option<_>>().filter(|_| is_whole)
    }

    /// Puts a browsing seat's cursor on a cell, and says whether it moved.
    pub fn point(&mut self, number: usize, cursor: usize) -> bool {
        let moves = self.seats[number].step == Step::Browsing && self.seats[number].cursor != cursor;
        if moves {
            self.seats[number].cursor = cursor;
            self.dress_browsers();
        }
        moves
    }

    /// `moved` gives the cell that a direction leads to from another. Returns the sound of what happened.
    pub fn press(&mut self, device: Device, press: Press, moved: impl Fn(usize) -> usize) -> Option<Jingle> {
        self.hand_over(device);
        let jingle = match self.worked_by(device) {
            None => (self.takes_guests() && press.confirms() && self.join(device)).then_some(Jingle::Join),
            Some(number) if press == Press::Back => Some(self.back(number)),
            Some(number) if press.confirms() => self.choose(number),
            Some(number) => self.turn(number, press, moved).then_some(Jingle::Move),
        };
        self.offer_cpu();
        self.dress_browsers();
        jingle
    }

    /// One who plays alone, or who has only used the mouse so far, leads with whatever they press.
    fn hand_over(&mut self, device: Device) {
        let is_free = !self.takes_guests() || self.leader == Device::Pointer;
        if let (true, Device::Keys | Device::Gamepad(_), Some(own)) = (is_free, device, self.seat_of(self.leader))
            && !self.has(device)
        {
            (self.leader, self.seats[own].person) = (device, Some(device));
        }
    }

    /// In place of a CPU if need be. People sit before the CPU, and the keyboard's left side before its right.
    fn join(&mut self, device: Device) -> bool {
        let people = self.seats.iter().filter(|seat| seat.person.is_some()).count();
        let right = self.seat_of(Device::Keys).or(self.seat_of(Device::Pointer));
        let place = match device {
            _ if people == self.capacity() => return false,
            Device::LeftKeys if right.is_some() => right,
            // With nobody else at the keyboard, a person has the whole of it.
            Device::LeftKeys => return self.join(Device::Keys),
            _ => None,
        };
        self.seats.insert(place.unwrap_or(people), Seat::new(Some(device), people % self.game.fighters.len()));
        self.seats.truncate(self.capacity());
        true
    }

    fn turn(&mut self, number: usize, press: Press, moved: impl Fn(usize) -> usize) -> bool {
        let Seat { cursor, palette, step, .. } = self.seats[number];
        if step == Step::Dressing {
            let free = self.palettes_for(number, cursor);
            let place = free.iter().position(|&option| option == palette).unwrap_or(0);
            self.seats[number].palette = free.get(press.turn(place, free.len())).copied().unwrap_or(palette);
        }
        step == Step::Dressing || self.point(number, moved(cursor))
    }

    fn choose(&mut self, number: usize) -> Option<Jingle> {
        let Seat { person, cursor, step, .. } = self.seats[number];
        let fighter = match (step, self.cell(cursor)) {
            (Step::Ready, _) => return None,
            (_, Cell::Fighter(fighter)) => fighter,
            (_, Cell::Random) => self.rng.usize(..self.game.fighters.len()),
            (_, Cell::Go) if person.is_some() || self.seats.len() < 3 => return Some(Jingle::Back),
            (_, Cell::Go) => {
                self.seats.remove(number);
                self.is_going = true;
                return Some(Jingle::Choose);
            }
        };
        self.point(number, fighter);
        let dresses = step == Step::Browsing && person.is_some();
        self.seats[number].step = if dresses { Step::Dressing } else { Step::Ready };
        // The next CPU starts on Random too, so that pressing again fills the melee with chance fighters.
        if person.is_none() && cursor != fighter && self.seats.len() < self.capacity() {
            self.seats.push(Seat::new(None, cursor));
        }
        Some(if dresses { Jingle::Choose } else { Jingle::Ready })
    }

    fn back(&mut self, number: usize) -> Jingle {
        self.is_going = false;
        match self.seats[number] {
            Seat { step: Step::Ready, .. } => self.seats[number].step = Step::Dressing,
            Seat { step: Step::Dressing, .. } => self.seats[number].step = Step::Browsing,
            Seat { person, .. } if person == Some(self.leader) => self.is_leaving = true,
            Seat { person: Some(person), .. } => {
                self.seats.remove(number);
                // The left player is now alone at the keyboard.
                if let (Device::Keys, Some(left)) = (person, self.seat_of(Device::LeftKeys)) {
                    self.seats[left].person = Some(Device::Keys);
                }
            }
            Seat { person: None, .. } => {
                self.seats.remove(number);
                let last = self.seats.iter().rposition(|seat| seat.person.is_none()).or(self.seat_of(self.leader));
                last.into_iter().for_each(|last| self.seats[last].step = Step::Browsing);
            }
        }
        Jingle::Back
    }

    /// A leader who is ready has a CPU to pick for, as long as there is room.
    fn offer_cpu(&mut self) {
        let Some(number) = self.worked_by(self.leader) else { return };
        if self.seats[number].step == Step::Ready && self.seats.len() < self.capacity() && !self.is_going {
            let after = self.seats.last().map_or(0, |seat| seat.cursor + 1);
            self.seats.push(Seat::new(None, after % self.game.fighters.len()));
        }
    }

    /// Each browsing seat shows its fighter in the colours that it would get.
    fn dress_browsers(&mut self) {
        for number in 0..self.seats.len() {
            if let (Step::Browsing, Cell::Fighter(fighter)) =
                (self.seats[number].step, self.cell(self.seats[number].cursor))
            {
                self.seats[number].palette = self.palettes_for(number, fighter).first().copied().unwrap_or(0);
            }
        }
    }
}
