//! Each test plays inputs and checks the outcome.

mod blows;
mod combos;
mod cpu;
mod determinism;
mod inputs;
mod matches;
mod movement;
mod oddities;
mod practice;
mod sample;
mod techniques;
mod tune;

use std::sync::LazyLock;

use vscc_core::*;
use vscc_media::{Rgb, Sprite};

use crate::stage::{Stage, subpixels};
use crate::*;

static SAMPLE: LazyLock<Character> = LazyLock::new(vscc_sample::fighter);

/// Those that have an input, and strike or launch something themselves.
fn sample_attacks() -> impl Iterator<Item = (MoveId, &'static Move)> {
    let attacks = |found: &Move| found.frames.iter().any(|frame| frame.strikes() || frame.spawn.is_some());
    SAMPLE.moves.iter().filter(move |(_, found)| !found.inputs().is_empty() && attacks(found))
}

/// 40 wide and 100 tall.
fn pose(ticks: u16) -> Frame {
    let targets = vec![Rect::new(-20, 0, 20, 100)];
    Frame { picture: Some(PictureId(0)), ticks: Ticks(ticks), targets, ..Frame::default() }
}

fn strike(ticks: u16, hit: Hit) -> Frame {
    Frame { boxes: vec![Rect::new(10, 50, 70, 80)], hit: Some(hit), ..pose(ticks) }
}

/// 3 ticks of start-up, 4 active and 9 of recovery, for 40 damage. It is named as its input.
fn attack(input: &str, hit: Hit) -> Move {
    let trigger = Trigger::Player(vec![input.parse().unwrap()]);
    Move { frames: vec![pose(3), strike(4, hit), pose(9)], damage: Damage::Pinned(40), ..Move::new(input, trigger) }
}

fn punch(input: &str) -> Move {
    attack(input, Hit::default())
}

fn follow_up(name: &str, frames: Vec<Frame>) -> Move {
    Move { frames, ..Move::new(name, Trigger::Player(Vec::new())) }
}

/// The id of the first move that `fighter` is given.
const FIRST: MoveId = MoveId(5);

/// With only the required roles, of one frame each, and these moves.
fn fighter(moves: impl IntoIterator<Item = Move>) -> Character {
    let mut character = Character::new("Block");
    let (pixels, colours) = (vec![1; 4], vec![Rgb::default(), Rgb(200, 0, 0)]);
    let sprite =
        Sprite { canvas_width: 2, canvas_height: 2, width: 2, height: 2, pixels, colours, ..Sprite::default() };
    character.pictures.set(PictureId(0), Picture::new("block.png", Contents::from_sprite(sprite), Point::new(1, 2)));
    for found in
        Role::REQUIRED.map(|role| Move { frames: vec![pose(4)], ..Move::for_role(role) }).into_iter().chain(moves)
    {
        character.moves.add(found).unwrap();
    }
    character
}

/// Twins, and all that has happened between them.
struct Duel {
    arena: Arena,
    round: Round,
    events: Vec<(u32, Event)>,
}

impl Duel {
    fn on(arena: Arena, gap: i32) -> Self {
        Self { round: Round::spaced(&arena, gap), arena, events: Vec::new() }
    }

    fn apart(character: &Character, gap: i32) -> Self {
        Self::on(Arena::flat(Kit::for_all([character, character])), gap)
    }

    fn close(moves: impl IntoIterator<Item = Move>) -> Self {
        Self::apart(&fighter(moves), 50)
    }

    fn far(moves: impl IntoIterator<Item = Move>) -> Self {
        Self::apart(&fighter(moves), 300)
    }

    /// Plays on to the end of tick `until`.
    fn both(mut self, first: &str, second: &str, until: u32) -> Self {
        let keys: [Keys; 2] = [first.parse().unwrap(), second.parse().unwrap()];
        for tick in self.round.tick + 1..=until {
            self.round.step(&self.arena, &[keys[0].at(tick), keys[1].at(tick)]);
            self.events.extend(self.round.events.iter().map(|event| (tick, *event)));
        }
        self
    }

    fn play(self, keys: &str, until: u32) -> Self {
        self.both(keys, "", until)
    }

    fn at(&self, fighter: usize) -> (i32, i32) {
        self.round.fighters[fighter].body.position.pixels()
    }

    fn role(&self, fighter: usize) -> Option<Role> {
        self.round.fighters[fighter].role
    }

    fn lost(&self) -> [u32; 2] {
        [0, 1].map(|number| self.arena.kits[number].life - self.round.fighters[number].life)
    }

    fn hits(&self) -> Vec<Impact> {
        self.events
            .iter()
            .filter_map(|(_, event)| if let Event::Hit(hit) = event { Some(*hit) } else { None })
            .collect()
    }

    /// The moves that the first fighter has started, and when.
    fn starts(&self) -> Vec<(u32, &str)> {
        let name = |id| self.arena.kits[0].character.moves.get(id).unwrap().name.as_str();
        let started = |&(tick, event): &(u32, Event)| match event {
            Event::Started { fighter: FighterId(0), id, .. } => Some((tick, name(id))),
            _ => None,
        };
        self.events.iter().filter_map(started).collect()
    }

    fn started(&self) -> Vec<&str> {
        self.starts().into_iter().map(|(_, name)| name).collect()
    }

    fn place(mut self, fighter: usize, x: i32) -> Self {
        self.round.fighters[fighter].body.position.x = subpixels(x);
        self
    }
}

fn rooftops() -> Stage {
    let ledge = |ledge: &vscc_sample::stages::Platform| Platform {
        left: ledge.left - 320,
        right: ledge.right - 320,
        height: ledge.height,
    };
    Stage { half_width: 320, platforms: vscc_sample::stages::ROOFTOPS.platforms.iter().map(ledge).collect() }
}
