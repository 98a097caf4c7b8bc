//! The same keys, pressed in the arena and in Ikemen GO itself.

use std::fmt::Write;

use vscc_arena::{Arena, Kit, Pad, Round, Stage};
use vscc_core::limits::MAX_METER;
use vscc_core::step::Facing;
use vscc_core::{
    Character, Damage, Direction, Environment, Frame, Guard, Hit, Move, MoveId, Rect, Speed, Ticks, Trigger, rules,
};

use super::engine::{Engine, SETTLING, each_tick, press, reset_counters};
use super::fighters;
use crate::export::localcoord::Localcoord;
use crate::export::plan::{InputBinding, Plan};
use crate::export::variables::blocks;

/// In body heights: out of reach. A trial ends before it gets there.
pub const FAR: i32 = 9;
const LONGEST_TRIAL: usize = 400;
/// Played after the move is over, for a projectile to arrive.
const AFTERMATH: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Miss,
    Hit,
    Blocked,
    /// To come out of another move, whether or not it hits.
    Branch,
}

/// The end of one tick.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub playing: Option<MoveId>,
    /// In pixels from the start, y up.
    place: (f64, f64),
    pub damage: u32,
}

pub struct Trial {
    pub title: String,
    aim: Aim,
    /// The move that must come out.
    wanted: MoveId,
    distance: i32,
    keys: Vec<Pad>,
    their_keys: Pad,
    pub in_arena: Vec<Sighting>,
}

/// After a jump and `wait` ticks, if there is a wait.
pub fn keys_for(entry: &InputBinding, wait: Option<(Direction, usize)>) -> Vec<Pad> {
    let stick = |direction| Pad::toward(direction, Facing::Right);
    let (input, mut keys) = (entry.input, vec![Pad::empty()]);
    if let Some((jump, wait)) = wait {
        keys.extend([stick(jump); 2].into_iter().chain(vec![Pad::empty(); wait]));
    }
    keys.extend(input.charge.iter().flat_map(|&held| vec![stick(held); usize::from(rules::CHARGE.0) + 5]));
    let crouches = input.stick.is_empty() && entry.stances == Environment::CROUCH;
    let mut last = if crouches { stick(Direction::Down) } else { Pad::empty() };
    for &direction in &input.stick {
        keys.extend((last == stick(direction)).then(|| [Pad::empty(); 2]).into_iter().flatten());
        last = stick(direction);
        keys.push(last);
    }
    keys.extend(vec![last | Pad::pressing(input.buttons); if input.stick.is_empty() { 20 } else { 1 }]);
    keys
}

/// The opponent's keys go down with it.
fn first_press(keys: &[Pad]) -> usize {
    keys.iter().position(|pad| !pad.buttons().is_empty()).unwrap_or_default()
}

pub struct Lab<'a> {
    character: &'a Character,
    arena: Arena,
}

impl<'a> Lab<'a> {
    pub fn new(character: &'a Character) -> Self {
        let kits = [(); 2].map(|()| Kit::new(character, character.art_scale));
        Self { character, arena: Arena::new(kits, Stage::flat(rules::build(character).height * 20)) }
    }

    pub fn trial(
        &self,
        title: String,
        aim: Aim,
        wanted: MoveId,
        distance: i32,
        keys: Vec<Pad>,
        their_keys: Pad,
    ) -> Trial {
        let mut round = Round::new(&self.arena);
        (round.fighters[0].body.position.x, round.fighters[1].body.position.x) = (0, Speed::pixels(distance).0);
        round.fighters[0].meter = MAX_METER;
        let (mut in_arena, mut last_busy) = (Vec::new(), keys.len());
        while in_arena.len() < (last_busy + if aim == Aim::Miss { 2 } else { AFTERMATH }).min(LONGEST_TRIAL) {
            let theirs = if in_arena.len() >= first_press(&keys) { their_keys } else { Pad::empty() };
            round.step(&self.arena, &[keys.get(in_arena.len()).copied().unwrap_or_default(), theirs]);
            let position = round.fighters[0].body.position;
            let showing = round.fighters[0].showing(&self.arena.kits[0]).map(|(id, _)| id);
            let playing = showing.filter(|&id| self.character.moves.get(id).unwrap().role().is_none());
            let place = (Speed(position.x).as_pixels(), Speed(position.y).as_pixels());
            in_arena.push(Sighting { playing, place, damage: self.character.life - round.fighters[1].life });
            if place.0.abs() > f64::from(self.arena.kits[0].build.height * (FAR - 2)) {
                break;
            }
            if playing.is_some() || position.y > 0 {
                last_busy = last_busy.max(in_arena.len());
            }
        }
        Trial { title, aim, wanted, distance, keys, their_keys, in_arena }
    }

    /// Each input in each stance: missing, hitting and, with `blocks`, blocked.
    fn trials(&self, plan: &Plan, aims: &[Aim]) -> Vec<Trial> {
        let mut trials = Vec::new();
        for (entry, in_air) in plan.entries.iter().flat_map(|entry| [(entry, false), (entry, true)]) {
            let state = &plan.states[entry.state];
            if state.playing.branch_only
                || !entry.stances.intersects(if in_air { Environment::AIR } else { Environment::GROUND })
            {
                continue;
            }
            let title =
                |aim| format!("{} ({}{}), {aim:?}", state.playing.name, ["", "air "][usize::from(in_air)], entry.input);
            let keys = |jump, wait| keys_for(entry, in_air.then_some((jump, wait)));
            let far = plan.build.height * FAR;
            trials.push(self.trial(
                title(Aim::Miss),
                Aim::Miss,
                state.id,
                far,
                keys(Direction::UpForward, 12),
                Pad::empty(),
            ));
            let first_hit = state.playing.hit_runs().next().map(|run| state.playing.guard_of(run.start, plan.build));
            for &aim in aims.iter().filter(|_| state.score.damage > 0 && !state.playing.frames.iter().any(blocks)) {
                let guard = if first_hit == Some(Guard::Low) { Pad::R | Pad::D } else { Pad::R };
                let theirs = if aim == Aim::Blocked { guard } else { Pad::empty() };
                let distance = 2 * plan.half_width + 4;
                let waits = if in_air { 4..40 } else { 0..1 };
                let tried = waits
                    .map(|wait| self.trial(title(aim), aim, state.id, distance, keys(Direction::Up, wait), theirs));
                let damage = |trial: &Trial| trial.in_arena.last().unwrap().damage;
                let mut tried: Vec<Trial> = tried.collect();
                let most = tried.iter().map(damage).max().unwrap();
                tried.retain(|trial| damage(trial) == most);
                trials.push(tried.swap_remove(tried.len() / 2));
            }
        }
        // Conditions may keep a move, or the one that shares its input, from coming out at that distance.
        let is_plain =
            self.character.moves.iter().all(|(_, found)| found.role().is_some() || found.conditions.is_empty());
        trials.retain(|trial| is_plain || trial.in_arena.iter().any(|tick| tick.playing == Some(trial.wanted)));
        trials
    }
}

impl Lab<'_> {
    /// Each move on the ground that a branch leads to, after each move that has such a branch, as late as it can come.
    fn branches(&self, plan: &Plan) -> Vec<Trial> {
        let on_the_ground = || plan.entries.iter().filter(|entry| entry.stances.intersects(Environment::GROUND));
        let tapped = |entry: &InputBinding| {
            let keys = keys_for(entry, None);
            keys[..if entry.input.buttons.is_empty() { keys.len() } else { first_press(&keys) + 1 }].to_vec()
        };
        let from_rest = on_the_ground().filter(|entry| !plan.states[entry.state].playing.branch_only);
        let mut pending: Vec<_> = from_rest.map(|entry| (&plan.states[entry.state], tapped(entry))).collect();
        let (mut trials, mut reached) = (Vec::new(), Vec::new());
        while let Some((from, keys)) = pending.pop() {
            for entry in on_the_ground() {
                let to = &plan.states[entry.state];
                if to.id == from.id || !from.playing.branches.iter().any(|it| it.offers(to.id, to.playing)) {
                    continue;
                }
                let title = format!("{} into {}", from.playing.name, to.playing.name);
                let tried = (0..60).rev().map(|wait| {
                    let keys = [keys.clone(), vec![Pad::empty(); wait], tapped(entry)].concat();
                    self.trial(title.clone(), Aim::Branch, to.id, 2 * plan.half_width + 4, keys, Pad::empty())
                });
                let follows = |pair: &[Sighting]| (pair[0].playing, pair[1].playing) == (Some(from.id), Some(to.id));
                // The very latest would start from rest, for which the engines need a tick more.
                let Some(trial) = tried.filter(|trial| trial.in_arena.windows(2).any(follows)).find(|trial| {
                    let ticks = trial.in_arena.iter().filter(|tick| tick.playing == Some(from.id)).count();
                    let alone =
                        self.trial(String::new(), Aim::Branch, from.id, trial.distance, keys.clone(), Pad::empty());
                    ticks < alone.in_arena.iter().filter(|tick| tick.playing == Some(from.id)).count()
                }) else {
                    continue;
                };
                if to.playing.branch_only && !reached.contains(&to.id) {
                    reached.push(to.id);
                    pending.push((to, trial.keys.clone()));
                }
                trials.push(trial);
            }
        }
        trials
    }
}

/// ZSS that plays the trials one after another.
fn script(character: &Character, trials: &[Trial]) -> String {
    let (mut zss, mut start) = (String::new(), 0);
    for trial in trials {
        let (settled, distance) = (start + SETTLING, trial.distance);
        let put_back =
            "velSet{x: 0; y: 0} lifeSet{value: lifeMax} powerSet{value: powerMax} selfState{value: 0; ctrl: 1}";
        let place = format!("{}posSet{{x: (playerNo - 1) * {distance}; y: 0}}", reset_counters(character));
        writeln!(zss, "if map(tick) = [{}, {}] {{ {place} {put_back} }}", settled - 20, settled - 5).unwrap();
        let theirs_from = settled + first_press(&trial.keys);
        start = settled + trial.in_arena.len();
        zss += &press(1, settled, &trial.keys);
        zss += &press(2, theirs_from, &vec![trial.their_keys; (start + 1).saturating_sub(theirs_from)]);
    }
    each_tick(&zss)
}

pub fn in_engine(character: &Character, plan: &Plan, trials: &[Trial]) -> Vec<Vec<Sighting>> {
    let ticks: usize = trials.iter().map(|trial| SETTLING + trial.in_arena.len()).sum();
    let lua = format!(
        "player(2) local life = life() player(1) if map('tick') == 0 then return end
        out:write(string.format('%d %f %f %d\\n', stateno(), posX(), posY(), life))
        if map('tick') >= {ticks} then out:close() os.exit() end"
    );
    let engine = Engine::new();
    let ours = engine.install(character);
    let output = engine.run(&["-p1", &ours, "-p2", &ours], &script(character, trials), &lua);
    let mut sightings = output.lines().map(|line| {
        let fields: Vec<f64> = line.split(' ').map(|field| field.parse().unwrap()).collect();
        let playing = plan.states.iter().find(|state| f64::from(state.body) == fields[0]).map(|state| state.id);
        Sighting { playing, place: (fields[1], -fields[2]), damage: character.life - fields[3] as u32 }
    });
    trials.iter().map(|trial| sightings.by_ref().skip(SETTLING).take(trial.in_arena.len()).collect()).collect()
}

/// Returns the trials, none of which went wrong.
fn compare(character: &Character, aims: &[Aim], more: impl Fn(&Lab) -> Vec<Trial>) -> Vec<Trial> {
    let plan = Plan::of(character).unwrap();
    let lab = Lab::new(character);
    let mut trials = lab.trials(&plan, aims);
    trials.extend(more(&lab));
    if aims.contains(&Aim::Hit) {
        trials.extend(lab.branches(&plan));
    }
    let mut faults = Vec::new();
    for (trial, seen) in trials.iter().zip(in_engine(character, &plan, &trials)) {
        assert_eq!(seen.len(), trial.in_arena.len(), "the engine stopped before {}", trial.title);
        let pairs = || trial.in_arena.iter().zip(&seen);
        let gap = |(ours, theirs): (&Sighting, &Sighting)| {
            (ours.place.0 - theirs.place.0).abs().max((ours.place.1 - theirs.place.1).abs())
        };
        let widest = pairs().map(gap).fold(0.0, f64::max);
        let [expected, dealt] = [&trial.in_arena, &seen].map(|ticks| ticks.last().unwrap().damage);
        let path = if trial.aim == Aim::Miss { format!("off by {widest:.3} px at most") } else { String::new() };
        println!("{:<44} damage {expected:>3} and {dealt:>3}  {path}", trial.title);
        // The engine shows the landing on the tick that touches down, and the arena on the next.
        let lands = |tick: usize| tick > 0 && seen[tick].place.1 == 0.0 && seen[tick - 1].place.1 > 0.0;
        let differs = |(tick, pair): (usize, (&Sighting, &Sighting))| {
            gap(pair) > 1.0 || (pair.0.playing != pair.1.playing && !lands(tick))
        };
        let astray = pairs().enumerate().position(differs);
        if !seen.iter().any(|tick| tick.playing == Some(trial.wanted)) {
            faults.push(format!("{}: it did not come out", trial.title));
        } else if let Some(tick) = astray.filter(|_| trial.aim == Aim::Miss) {
            faults.push(format!("{}: tick {tick} is {:?}, not {:?}", trial.title, seen[tick], trial.in_arena[tick]));
        } else if dealt != expected || (trial.aim == Aim::Hit && dealt == 0) {
            faults.push(format!("{}: it dealt {dealt}, and in the arena {expected}", trial.title));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    trials
}

#[test]
#[ignore = "needs Ikemen GO, named by IKEMEN, and a display"]
fn in_ikemen_each_sample_move_comes_out_moves_and_hurts_as_in_the_arena() {
    let sample = vscc_sample::fighter();
    let cancels = |lab: &Lab| {
        let quarter_circle = [Pad::D, Pad::D | Pad::R, Pad::R];
        let fireball = [&quarter_circle[..], &[Pad::R | Pad::A]].concat();
        let flare = [&quarter_circle[..], &fireball].concat();
        // The engine lets no scripted key go during a freeze, so there the opposite key cancels it.
        let (ahead, centred) = (Pad::D | Pad::R | Pad::U, Pad::D | Pad::R | Pad::U | Pad::L);
        let frozen = [vec![Pad::D, Pad::D | Pad::R, ahead, ahead | Pad::A], vec![centred | Pad::A; 12]].concat();
        let combos = [
            (vec![Pad::A], 10, fireball.clone(), "Ember Palm"),
            (vec![Pad::A], 4, frozen, "Ember Palm"),
            (fireball, 14, flare, "Solar Flare"),
        ];
        let trial = |(first, wait, second, name): (Vec<Pad>, usize, Vec<Pad>, &str)| {
            let keys = [first, vec![Pad::empty(); wait], second].concat();
            lab.trial(
                format!("Cancel into {name} after {wait}"),
                Aim::Hit,
                sample.moves.named(name).unwrap().0,
                46,
                keys,
                Pad::empty(),
            )
        };
        combos.map(trial).into()
    };
    let trials = compare(&sample, &[Aim::Hit, Aim::Blocked], cancels);
    for (id, found) in sample.moves.iter().filter(|(_, found)| !found.inputs().is_empty()) {
        let attacks = found.frames.iter().any(|frame| frame.strikes() || frame.spawn.is_some());
        let aims: &[Aim] = match (found.branch_only, attacks) {
            (true, _) => &[Aim::Branch],
            (false, true) => &[Aim::Miss, Aim::Hit],
            (false, false) => &[Aim::Miss],
        };
        assert!(aims.iter().all(|&aim| trials.iter().any(|it| it.wanted == id && it.aim == aim)), "{}", found.name);
    }
}

#[test]
#[ignore = "needs Ikemen GO, named by IKEMEN, and a display"]
fn in_ikemen_loops_friction_turns_follow_ups_and_helpers_play_as_in_the_arena() {
    compare(&fighters::acrobat(), &[Aim::Hit], |_| Vec::new());
}

#[test]
#[ignore = "needs Ikemen GO, named by IKEMEN, and a display"]
fn in_ikemen_a_hit_passes_through_those_whom_it_cannot_touch() {
    let mut character = fighters::unarmed();
    let rest = Frame { ticks: Ticks(4), ..character.standing_frame().unwrap().clone() };
    let kinds = [("5A", true, true), ("5B", true, false), ("5C", false, true), ("5X", false, false)];
    for (input, hits_grounded, hits_airborne) in kinds {
        let hit = Some(Hit { hits_grounded, hits_airborne, ..Hit::default() });
        let striking = Frame { boxes: vec![Rect::new(0, 0, 110, 400)], hit, ..rest.clone() };
        let frames = vec![Frame { ticks: Ticks(12), ..rest.clone() }, striking];
        let trigger = Trigger::Player(vec![input.parse().unwrap()]);
        character.moves.add(Move { frames, damage: Damage::Pinned(50), ..Move::new(input, trigger) }).unwrap();
    }
    let (plan, lab) = (Plan::of(&character).unwrap(), Lab::new(&character));
    let (mut trials, mut wanted) = (Vec::new(), Vec::new());
    for (input, hits_grounded, hits_airborne) in kinds {
        let (id, found) = character.moves.named(input).unwrap();
        for (theirs, lands) in [(Pad::empty(), hits_grounded), (Pad::D, hits_grounded), (Pad::U, hits_airborne)] {
            let keys = vec![Pad::pressing(found.inputs()[0].buttons)];
            trials.push(lab.trial(input.into(), Aim::Hit, id, 60, keys, theirs));
            wanted.push(if lands { 50 } else { 0 });
        }
    }
    let dealt = |ticks: &Vec<Sighting>| ticks.last().unwrap().damage;
    assert_eq!(trials.iter().map(|trial| dealt(&trial.in_arena)).collect::<Vec<_>>(), wanted);
    assert_eq!(in_engine(&character, &plan, &trials).iter().map(dealt).collect::<Vec<_>>(), wanted);
}

/// The CPU plays both sides. Returns how many hits ours landed.
pub fn finish_a_match_against_kung_fu_man(character: &Character) -> usize {
    let engine = Engine::new();
    let ours = engine.install(character);
    let lua = "player(2) local theirs = life() player(1)
        out:write(string.format('%d %d %s\\n', life(), theirs, tostring(matchover())))";
    let arguments = ["-p1", &ours, "-p2", "kfm", "-p1.ai", "6", "-p2.ai", "6", "-rounds", "2"];
    let output = engine.run(&arguments, "", lua);
    let ticks: Vec<Vec<&str>> = output.lines().map(|line| line.split(' ').collect()).collect();
    let blows = |side: usize| {
        let life = |tick: &Vec<&str>| tick[side].parse::<u32>().unwrap();
        ticks.windows(2).filter(|pair| life(&pair[1]) < life(&pair[0])).count()
    };
    let (last, screen) = (ticks.last().unwrap(), Localcoord::of(&Plan::of(character).unwrap()).screen_width);
    let (name, count, landed, taken) = (&character.name, ticks.len(), blows(1), blows(0));
    println!(
        "{name} (localcoord {screen}): {count} ticks, {landed} hits landed, {taken} taken, life {} to {}",
        last[0], last[1]
    );
    assert_eq!(last[2], "true", "the match was not finished");
    landed
}

#[test]
#[ignore = "needs Ikemen GO, named by IKEMEN, and a display"]
fn in_ikemen_the_cpu_finishes_matches_against_kung_fu_man() {
    assert!(finish_a_match_against_kung_fu_man(&vscc_sample::fighter()) > 0);
    assert!(finish_a_match_against_kung_fu_man(&fighters::acrobat()) > 0);
    assert_eq!(finish_a_match_against_kung_fu_man(&fighters::bare()), 0);
}

#[test]
#[ignore = "needs Ikemen GO with its screenpack's kfmZ, named by IKEMEN, and a display"]
fn in_ikemen_the_sample_wins_half_its_matches_against_kfmz() {
    const MATCHES: usize = 20;
    let (engine, sample) = (Engine::new(), vscc_sample::fighter());
    let combos = vscc_arena::combos::of(&sample, &Default::default());
    let ours = engine.install_with(&sample, &crate::export::Extras { combos, ..Default::default() });
    let wins = |number: &usize| {
        let (side, sides) = if number.is_multiple_of(2) { (1, [&*ours, "kfmZ"]) } else { (2, ["kfmZ", &*ours]) };
        let arguments = ["-p1", sides[0], "-p2", sides[1], "-p1.ai", "8", "-p2.ai", "8", "-rounds", "2"];
        let lua = format!("player({side}) out:write(tostring(matchover() and win()) .. '\\n')");
        engine.try_run(&arguments, "", &lua).unwrap().0.lines().any(|line| line == "true")
    };
    let won = (0..MATCHES).filter(wins).count();
    println!("The sample won {won} of {MATCHES}");
    assert!(2 * won >= MATCHES, "{won} of {MATCHES}");
}

#[test]
#[ignore = "needs Ikemen GO, named by IKEMEN, and a display"]
fn in_ikemen_random_moves_follow_the_arenas_path() {
    for seed in 1..=3 {
        compare(&fighters::random(seed, 45), &[], |_| Vec::new());
    }
}

#[test]
#[ignore = "needs Ikemen GO, named by IKEMEN, and a display"]
fn in_ikemen_random_branches_follow_the_arenas_path() {
    for seed in 1..=2 {
        compare(&fighters::random_modern(seed, 45), &[], |_| Vec::new());
    }
}

#[test]
#[ignore = "needs ../shared/data, Ikemen GO, named by IKEMEN, and a display"]
fn in_ikemen_imported_packs_play_as_in_the_arena_and_finish_matches() {
    for pack in ["martial-hero", "streets-of-fight", "prehistoric/gif-example"] {
        let imported = fighters::imported(pack);
        compare(&imported, &[Aim::Hit], |_| Vec::new());
        assert!(finish_a_match_against_kung_fu_man(&imported) > 0);
    }
}

#[test]
#[ignore = "needs ../shared/data, Ikemen GO, named by IKEMEN, and a display"]
fn in_ikemen_a_converted_character_follows_the_arenas_path_and_finishes_a_match() {
    let converted = fighters::converted("kfm");
    compare(&converted, &[], |_| Vec::new());
    assert!(finish_a_match_against_kung_fu_man(&converted) > 0);
}
