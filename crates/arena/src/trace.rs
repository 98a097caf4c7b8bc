//! A scripted fight as a table, a row for each fighter on each tick.

use vscc_core::{Character, Role};

use crate::{Arena, Keys, Kit, Round};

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

/// Player 1 holds `keys` and starts with `meter`. Player 2 does nothing. Rows show the end of each tick.
pub fn rows<'a>(players: [&'a Character; 2], keys: &Keys, meter: u16) -> impl Iterator<Item = [Row<'a>; 2]> + use<'a> {
    rows_of_both(players, [keys.clone(), Keys::default()], [meter, 0])
}

/// As `rows`, with keys and meter for each player.
pub fn rows_of_both(players: [&Character; 2], keys: [Keys; 2], meter: [u16; 2]) -> impl Iterator<Item = [Row<'_>; 2]> {
    let arena = Arena::flat(players.map(|character| Kit::new(character, players[0].art_scale)));
    let mut round = Round::new(&arena);
    round.fighters.iter_mut().zip(meter).for_each(|(fighter, meter)| fighter.gain_meter(meter));
    (1..=u32::MAX).map(move |tick| {
        round.step(&arena, &keys.each_ref().map(|keys| keys.at(tick)));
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
