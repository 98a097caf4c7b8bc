//! The best combos that a fighter can do to its twin: from each starter, with more or less meter, and in the corner.

mod line;

pub(crate) use line::{Explorer, Line, TOO_MANY_HITS};

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use rayon::prelude::*;
use vscc_core::limits::MAX_METER;
use vscc_core::{Character, Direction, Input, MoveId, Progress};

use crate::cpu::{HELD, Tactic};
use crate::{Arena, Kit, Pad, Round};

/// Ticks of standing before a move is shown, so that the eye can find the fighter.
pub(crate) const LEAD_IN: u32 = 12;
/// A starter gets its best combo for each of these amounts of meter.
const METER_TIERS: [u16; 3] = [0, 1000, MAX_METER];
const MOST_MOVES: usize = 8;
/// How often one move may come in a combo, so that a loop is not all that is listed.
const MOST_REPEATS: usize = 3;
/// Combos of each length and tier that are taken further.
const BEAM: usize = 3;
/// Ticks played from each starter in each place, and the most attacks that are tried.
const BUDGET: usize = 40_000;
const MOST_ATTACKS: usize = 96;

pub const KEY: &str = "> cancels a move, a comma waits for it, j. is in the air.";

/// How a move of a combo follows the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Start,
    /// It cuts that one short, by rank or by a branch.
    Cancel,
    /// It starts when that one is over.
    Wait,
    Walk,
    Jump,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub id: MoveId,
    pub input: Input,
    pub in_air: bool,
    pub crouching: bool,
    pub link: Link,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// Two or more.
    pub steps: Vec<Step>,
    pub hits: u32,
    pub damage: u32,
    /// What its moves cost together.
    pub meter: u16,
    /// It needs the victim against a wall.
    pub in_corner: bool,
    /// Stepping this with these pads plays it.
    pub(crate) start: Round,
    pub(crate) pads: Arc<[Pad]>,
}

impl Link {
    /// What stands before the move when a combo is written out.
    pub const fn sign(self) -> &'static str {
        match self {
            Self::Start => "",
            Self::Cancel => " > ",
            Self::Wait => ", ",
            Self::Walk => ", walk, ",
            Self::Jump => ", jump, ",
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = self.input.stick.is_empty() && self.input.charge.is_none();
        let stick = if is_plain && self.crouching { vec![Direction::Down] } else { self.input.stick.clone() };
        write!(f, "{}{}", if self.in_air { "j." } else { "" }, Input { stick, ..self.input.clone() })
    }
}

impl Route {
    pub fn place(&self) -> &'static str {
        if self.in_corner { "corner" } else { "anywhere" }
    }

    /// As in `j.5C, 5A > 236A`.
    pub fn notation(&self) -> String {
        self.steps.iter().map(|step| format!("{}{step}", step.link.sign())).collect()
    }

    /// As `notation`, with the moves' names.
    pub fn names(&self, character: &Character) -> String {
        let name = |step: &Step| character.moves.get(step.id).map_or("", |found| &found.name);
        self.steps.iter().map(|step| format!("{}{}", step.link.sign(), name(step))).collect()
    }
}

/// The combos as text, with a heading and a key to the signs.
pub fn table(routes: &[Route]) -> String {
    let row = |route: &Route| {
        let (meter, place) = (if route.meter == 0 { "-".into() } else { route.meter.to_string() }, route.place());
        format!("{:>6} {:>4} {meter:>5}  {place:<8}  {}\n", route.damage, route.hits, route.notation())
    };
    let rows: String = routes.iter().map(row).collect();
    format!("Damage Hits Meter  Where     Combo\n{rows}{KEY}")
}

/// The moves that strike, the quickest first, with one command for each.
pub(crate) fn attacks(kit: &Arc<Kit>) -> Vec<&Tactic> {
    let mut attacks: Vec<&Tactic> = kit.tactics().all.iter().filter(|it| !it.reach.zones.is_empty()).collect();
    attacks.sort_by_key(|attack| (attack.reach.startup(), attack.index, attack.wind_up));
    attacks.dedup_by_key(|attack| attack.index);
    attacks
}

/// On a flat stage.
pub fn of(character: &Character, progress: &Progress) -> Vec<Route> {
    best(&Arena::flat(Kit::for_all([character; 2])), progress)
}

/// For an arena of twins, by starter in the order of the moves. A combo is left out unless it deals more than every
/// one from its starter that needs less. If `progress` is cancelled, some are missing.
pub fn best(arena: &Arena, progress: &Progress) -> Vec<Route> {
    let mut attacks = attacks(&arena.kits[0]);
    attacks.truncate(MOST_ATTACKS);
    let mut starters: Vec<&Tactic> = attacks.iter().copied().filter(|attack| attack.from_rest).collect();
    starters.sort_by_key(|starter| starter.index);
    attacks.retain(|attack| !attack.reach.grabs);
    progress.begin(starters.len());
    let from = |starter: &&Tactic| {
        let mut routes: Vec<Route> = Vec::new();
        for in_corner in [false, true].into_iter().filter(|_| progress.go_on().is_ok()) {
            for route in best_from(arena, starter, &attacks, in_corner) {
                if !routes.iter().any(|known| known.meter <= route.meter && known.damage >= route.damage) {
                    routes.push(route);
                }
            }
        }
        _ = progress.step();
        routes
    };
    starters.par_iter().flat_map_iter(from).collect()
}

/// The best of each tier, the cheapest first.
fn best_from(arena: &Arena, starter: &Tactic, attacks: &[&Tactic], in_corner: bool) -> Vec<Route> {
    let mut explorer = Explorer { arena, holds_for: HELD.into(), budget: BUDGET, walks_first: false };
    let Some((start, opening)) = explorer.open(starter, in_corner, MAX_METER) else { return Vec::new() };
    let tier = |meter: u16| METER_TIERS.partition_point(|most| *most < meter);
    let (mut best, mut lines) = (BTreeMap::<usize, Route>::new(), vec![(opening, starter.cost)]);
    let mut alone = 0;
    while !lines.is_empty() {
        // A playout in which the budget ends may lack its last hits.
        let played = lines.iter().map(|(line, meter)| ((explorer.play_out(line), line, *meter), explorer.budget));
        let mut playouts: Vec<_> = played.map_while(|(playout, left)| (left > 0).then_some(playout)).collect();
        playouts.sort_by_key(|(playout, _, meter)| (Reverse(playout.total().damage), *meter));
        let (mut longer, mut taken) = (Vec::new(), [0; METER_TIERS.len()]);
        for &(ref playout, line, meter) in &playouts {
            let crate::Combo { hits, damage } = playout.total();
            if line.steps.len() == 1 {
                alone = damage;
            } else if damage > best.get(&tier(meter)).map_or(alone, |known| known.damage) {
                let (steps, start, pads) = (line.steps.clone(), start.clone(), playout.pads().into());
                best.insert(tier(meter), Route { steps, hits, damage, meter, in_corner, start, pads });
            }
            if line.steps.len() == MOST_MOVES || taken[tier(meter)] == BEAM {
                continue;
            }
            let is_fresh = |next: &&&Tactic| line.steps.iter().filter(|step| step.id == next.id).count() < MOST_REPEATS;
            let usable = attacks.iter().filter(|next| next.cost <= MAX_METER - meter).filter(is_fresh);
            let before = longer.len();
            longer.extend(usable.filter_map(|next| Some((explorer.follow(playout, next)?, meter + next.cost))));
            taken[tier(meter)] += usize::from(longer.len() > before);
        }
        lines = longer;
    }
    best.into_values().collect()
}
