//! A scripted fight as a table, a row for each fighter on each tick.

use vscc_core::limits::MAX_METER;
use vscc_core::runner::MoveSet;
use vscc_core::{Character, MoveId, Role};

use crate::fighter::State;
use crate::stage::subpixels;
use crate::{Arena, Cpu, Event, FighterId, Keys, Kit, Level, Round};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row<'a> {
    /// The tick and the player count from 1, and the frame from 0.
    pub tick: u32,
    pub player: usize,
    pub move_name: &'a str,
    pub frame: usize,
    /// In pixels of player 1's art, from the middle of the floor.
    pub x: i32,
    pub y: i32,
    pub life: u32,
}

/// Who holds a player's pad.
#[derive(Clone, Debug)]
pub enum Driver {
    Keys(Keys),
    Cpu { level: Level, seed: u64 },
}

/// Player 1 holds `keys` and starts with `meter`. Player 2 does nothing. Rows show the end of each tick.
pub fn rows<'a>(players: [&'a Character; 2], keys: &Keys, meter: u16) -> impl Iterator<Item = [Row<'a>; 2]> + use<'a> {
    rows_of_both(players, [keys.clone(), Keys::default()].map(Driver::Keys), [meter, 0])
}

/// As `rows`, with a driver and meter for each player.
pub fn rows_of_both(
    players: [&Character; 2],
    drivers: [Driver; 2],
    meter: [u16; 2],
) -> impl Iterator<Item = [Row<'_>; 2]> {
    let arena = Arena::flat(players.map(|character| Kit::new(character, players[0].art_scale)));
    let mut round = Round::new(&arena);
    round.fighters.iter_mut().zip(meter).for_each(|(fighter, meter)| fighter.gain_meter(meter));
    let mut cpus = [None, None];
    (1..=u32::MAX).map(move |tick| {
        let pads = [0, 1].map(|number| match drivers[number] {
            Driver::Keys(ref keys) => keys.at(tick),
            Driver::Cpu { level, seed } => {
                cpus[number].get_or_insert_with(|| Cpu::new(number, level, seed)).pad(&arena, &round)
            }
        });
        round.step(&arena, &pads);
        let rows = [0, 1].map(|number| {
            let fighter = &round.fighters[number];
            let showing = fighter.showing(&arena.kits[number]);
            let named = showing.and_then(|(id, frame)| Some((players[number].moves.get(id)?.name.as_str(), frame)));
            let (move_name, frame) = named.unwrap_or((fighter.role.map_or("", Role::title), 0));
            let (x, y) = fighter.body.position.pixels();
            Row { tick, player: number + 1, move_name, frame, x, y, life: fighter.life }
        });
        if let Some(winner) = round.ids().find(|number| !round.fighters[1 - number.index()].is_alive()) {
            round.celebrate(&arena, winner);
        }
        rows
    })
}

/// The life that a move takes from an opponent who stands `distance` pixels away: by its hits, and by the fall.
pub fn damage_of(arena: &Arena, id: MoveId, distance: i32) -> (u32, u32) {
    const LONGEST: usize = 500;
    let (mut round, mut by_hits) = (Round::spaced(arena, distance), 0_u32);
    // Where a fighter who has walked up to the opponent stands.
    round.fighters.iter_mut().for_each(|it| it.body.position.x += subpixels(arena.kits[0].build.height));
    (round.fighters[0].meter, round.fighters[1].life) = (MAX_METER, u32::MAX);
    let mut performed = arena.kits[0].playable(id).map(|index| (FighterId(0), index));
    for _ in 0..LONGEST {
        round.step_performing(arena, &[], performed.take());
        let dealt = round.events.iter().map(|event| if let Event::Hit(impact) = event { impact.damage } else { 0 });
        by_hits = dealt.fold(by_hits, u32::saturating_add);
        let is_over = round.fighters[0].state == State::Free && round.fighters[1].state != State::KnockedDown;
        if is_over && round.projectiles.is_empty() {
            break;
        }
    }
    (by_hits, (u32::MAX - round.fighters[1].life).saturating_sub(by_hits))
}
