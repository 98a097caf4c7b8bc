//! Each technique, played by both fighters' keys in the arena and in Ikemen GO itself.

use std::fmt::Write;

use vscc_arena::{Arena, FighterId, FigureKind, Keys, Kit, Pad, Round, Stage};
use vscc_core::step::Facing;
use vscc_core::{Character, MoveId, Speed, rules};

use super::engine::{Engine, SETTLING, each_tick, press, reset_counters};
use super::scenes::{Fight, Scenes, VOICES, WALL};
use crate::export::plan::Plan;
use crate::export::roles::Roles;
use crate::export::states::defence::ABSORBING;
use crate::export::{gauges, variants};

/// One fighter at the end of one tick.
#[derive(Clone, Copy, Debug, Default)]
struct Seen {
    /// Its move, or a role that a condition chose.
    playing: Option<MoveId>,
    /// In pixels, y up.
    place: (f64, f64),
    lost: u32,
    meter: u16,
    effects: usize,
}

fn pads(fight: &Fight, player: usize) -> Vec<Pad> {
    let keys: Keys = by_player(fight, fight.keys.each_ref())[player].parse().unwrap();
    let facing = if fight.is_mirrored { Facing::Left } else { Facing::Right };
    (1..=fight.ticks).map(|tick| keys.at(tick).oriented(facing)).collect()
}

/// From the order of the parts to that of the players, or back.
fn by_player<T>(fight: &Fight, [first, second]: [T; 2]) -> [T; 2] {
    if fight.is_mirrored { [second, first] } else { [first, second] }
}

fn places(fight: &Fight) -> [i32; 2] {
    by_player(fight, fight.from.map(|x| if fight.is_mirrored { -x } else { x }))
}

fn in_arena(character: &Character, fight: &Fight) -> Vec<[Seen; 2]> {
    let half_width = if fight.has_walls { WALL + rules::half_width(character) } else { 9999 };
    let arena = Arena::new(Kit::for_all([character; 2]), Stage { half_width, platforms: Vec::new() });
    let mut round = Round::new(&arena);
    for (fighter, x) in round.fighters.iter_mut().zip(places(fight)) {
        (fighter.body.position.x, fighter.meter) = (Speed::pixels(x).0, fight.meter);
    }
    let step = |(first, second)| {
        round.step(&arena, &[first, second]);
        by_player(fight, [0, 1]).map(|number| {
            let (fighter, figures) = (&round.fighters[FighterId(number)], round.figures(&arena));
            let is_chosen = |id: &MoveId| {
                character.moves.get(*id).is_some_and(|found| found.role().is_none() || !found.conditions.is_empty())
            };
            Seen {
                playing: fighter.showing(&arena.kits[0]).map(|(id, _)| id).filter(is_chosen),
                place: (Speed(fighter.body.position.x).as_pixels(), Speed(fighter.body.position.y).as_pixels()),
                lost: character.life - fighter.life,
                meter: fighter.meter,
                effects: figures.iter().filter(|it| it.kind == FigureKind::Effect && it.owner.0 == number).count(),
            }
        })
    };
    pads(fight, 0).into_iter().zip(pads(fight, 1)).map(step).collect()
}

/// Plays the fights one after another. `cast` gives the fighter as each begins, for its counters.
fn in_engine(character: &Character, fights: &[Fight], cast: impl Fn(&Fight) -> Character) -> Vec<Vec<[Seen; 2]>> {
    let (plan, roles) = (Plan::of(character).unwrap(), Roles::of(character));
    let (mut zss, mut start) = (String::new(), 0);
    for fight in fights {
        let (settled, [first, second]) = (start + SETTLING, places(fight));
        write!(zss, "if map(tick) = [{}, {}] {{ ", settled - 20, settled - 5).unwrap();
        zss += &reset_counters(&cast(fight));
        write!(zss, "posSet{{x: cond(playerNo = 1, {first}, {second}); y: 0}} velSet{{x: 0; y: 0}} ").unwrap();
        writeln!(zss, "lifeSet{{value: lifeMax}} powerSet{{value: {}}} selfState{{value: 0; ctrl: 1}} }}", fight.meter)
            .unwrap();
        start = settled + fight.ticks as usize;
        if fight.has_walls {
            writeln!(zss, "if map(tick) = [{settled}, {start}] {{ screenBound{{value: 1; moveCamera: 0, 0}} }}")
                .unwrap();
        }
        zss.extend([0, 1].map(|player| press(player + 1, settled, &pads(fight, player))));
    }
    let lua = format!(
        "player(1) local tick = map('tick') if tick == 0 then return end
        for side = 1, 2 do player(side)
        out:write(string.format('%d %d %f %f %d %d %d\\n', stateno(), anim(), posX(), posY(), life(), power(), numexplod()))
        end if tick >= {start} then out:close() os.exit() end"
    );
    let engine = Engine::new();
    let ours = engine.install(character);
    let output = engine.run(&["-p1", &ours, "-p2", &ours], &each_tick(&zss), &lua);

    let (bars, mut before) = (2 * gauges::shown(character).count(), [None; 2]);
    let seen = output.lines().enumerate().map(|(line, fields)| {
        let fields: Vec<f64> = fields.split(' ').map(|field| field.parse().unwrap()).collect();
        let (state, action) = (fields[0] as i32, fields[1] as i32);
        let of_move = plan.states.iter().find(|it| it.body == state).map(|it| it.id);
        let of_role = roles.variants.iter().find(|it| it.renumber(variants::usual(action)) == Some(action));
        if state != ABSORBING {
            before[line % 2] = of_move.or(of_role.map(|variant| variant.id));
        }
        let (lost, effects) = (character.life - fields[4] as u32, (fields[6] as usize).saturating_sub(bars));
        Seen { playing: before[line % 2], place: (fields[2], -fields[3]), lost, meter: fields[5] as u16, effects }
    });
    let seen: Vec<Seen> = seen.collect();
    let mut ticks = seen.chunks_exact(2).map(|pair| [pair[0], pair[1]]);
    fights
        .iter()
        .map(|fight| {
            ticks.by_ref().skip(SETTLING).take(fight.ticks as usize).map(|pair| by_player(fight, pair)).collect()
        })
        .collect()
}

/// The first fighter's moves, and the life that each fighter has lost in the end.
fn outcome<'a>(character: &'a Character, ticks: &[[Seen; 2]]) -> (Vec<&'a str>, [u32; 2]) {
    let moves = ticks.chunk_by(|a, b| a[0].playing == b[0].playing).filter_map(|run| run[0][0].playing);
    let names = moves.map(|id| character.moves.get(id).unwrap().name.as_str());
    (names.collect(), ticks.last().unwrap().map(|fighter| fighter.lost))
}

/// The widest gap between the paths, in pixels, or else what differs.
fn compare(character: &Character, fight: &Fight, ours: &[[Seen; 2]], theirs: &[[Seen; 2]]) -> Result<f64, String> {
    assert_eq!(ours.len(), theirs.len(), "the engine stopped before {}", fight.technique);
    let mut widest = 0.0_f64;
    for (tick, player) in (0..ours.len()).flat_map(|tick| [(tick, 0), (tick, 1)]) {
        let (wanted, seen) = (ours[tick][player], theirs[tick][player]);
        let near = || ours[tick.saturating_sub(1)..ours.len().min(tick + 2)].iter().map(|pair| pair[player]);
        let gap = (wanted.place.0 - seen.place.0).abs().max((wanted.place.1 - seen.place.1).abs());
        widest = widest.max(if player == 0 || !fight.drops_victim { gap } else { 0.0 });
        // The engine shows a landing a tick before the arena does, and a fighter who is hit or thrown a tick after.
        let lands = tick > 0 && seen.place.1 == 0.0 && theirs[tick - 1][player].place.1 > 0.0;
        let is_cut_short = wanted.playing.is_none() && tick > 0 && ours[tick - 1][player].playing == seen.playing;
        let plays_alike = wanted.playing == seen.playing || lands || is_cut_short;
        let shows_alike = player == 1 || !fight.counts_effects || near().any(|it| it.effects == seen.effects);
        if widest > 1.0 || !plays_alike || !shows_alike {
            return Err(format!("on tick {}, player {} is {seen:?}, not {wanted:?}", tick + 1, player + 1));
        }
    }
    let meters = |ticks: &[[Seen; 2]]| ticks.last().filter(|_| !fight.parries).map(|end| end.map(|it| it.meter));
    let [wanted, seen] = [ours, theirs].map(|ticks| (outcome(character, ticks), meters(ticks)));
    if wanted == seen { Ok(widest) } else { Err(format!("moves, damage and meter are {seen:?}, not {wanted:?}")) }
}

fn assert_alike(character: &Character, fights: &[Fight], cast: impl Fn(&Fight) -> Character) {
    let mut faults = 0;
    for (fight, theirs) in fights.iter().zip(in_engine(character, fights, &cast)) {
        let result = compare(character, fight, &in_arena(&cast(fight), fight), &theirs);
        faults += usize::from(result.is_err());
        let (moves, lost) = outcome(character, &theirs);
        let paths = if fight.drops_victim { "path" } else { "both paths" };
        let verdict =
            result.map_or_else(|fault| format!("DIFFERS: {fault}"), |gap| format!("{paths} within {gap:.3} px"));
        let side = if fight.is_mirrored { " as player 2" } else { "" };
        println!("{}{side} {:?}: {moves:?}, damage {lost:?}, {verdict}", fight.technique, fight.keys);
    }
    assert_eq!(faults, 0);
}

#[test]
fn in_the_arena_each_scene_shows_its_technique() {
    let scenes = Scenes::new();
    let faults = scenes.fights.iter().filter_map(|fight| {
        let seen = outcome(&scenes.character, &in_arena(&scenes.cast(fight.scene), fight));
        (seen != (fight.moves.clone(), fight.lost)).then(|| format!("{} {:?}: {seen:?}\n", fight.technique, fight.keys))
    });
    let faults: String = faults.collect();
    assert!(faults.is_empty(), "{faults}");
}

#[test]
#[ignore = "needs Ikemen GO, named by IKEMEN, and a display"]
fn in_ikemen_each_technique_plays_as_in_the_arena() {
    let scenes = Scenes::new();
    let mirrored = scenes.fights.iter().map(|fight| Fight { is_mirrored: true, ..fight.clone() });
    let fights: Vec<Fight> = scenes.fights.iter().cloned().chain(mirrored).collect();
    assert_alike(&scenes.character, &fights, |fight| scenes.cast(fight.scene));
}

#[test]
#[ignore = "needs Ikemen GO, named by IKEMEN, and a display"]
fn in_ikemen_chance_picks_win_poses_and_voices_as_often_as_in_the_arena() {
    const THROWS: usize = 600;
    let character = Scenes::new().character;
    let plan = Plan::of(&character).unwrap();
    let taunt = plan.states.iter().find(|state| state.playing.name == "taunt").unwrap().number;
    let engine = Engine::new();
    let ours = engine.install(&character);
    // A script cannot hear, so the number of the sound that would be played is put in the meter.
    let cns = ours.replace(".def", ".cns");
    let heard = "PlaySnd\r\ntrigger1 = AnimElem = 1\r\nvalue = 0, ";
    let code = std::fs::read_to_string(&cns).unwrap().replace(heard, "PowerSet\r\ntrigger1 = AnimElem = 1\r\nvalue = ");
    std::fs::write(cns, code).unwrap();
    let zss = format!("changeState{{value: cond(playerNo = 1, 180, {taunt})}}");
    let lua = format!(
        "player(2) local voice = power() player(1) if map('tick') == 0 then return end
        out:write(string.format('%d %d\\n', stateno(), voice))
        if map('tick') >= {THROWS} then out:close() os.exit() end"
    );
    let output = engine.run(&["-p1", &ours, "-p2", &ours], &each_tick(&zss), &lua);
    let count = |column, wanted: u16| {
        output.lines().filter(|line| line.split(' ').nth(column) == Some(&wanted.to_string())).count()
    };
    let poses = [181, 182, 180].map(|state| count(0, state));
    let voices: Vec<usize> = (0..VOICES).map(|voice| count(1, voice)).collect();
    println!("Of {THROWS}: win poses {poses:?}, voices {voices:?}");
    // 30%, half of the rest, and what is left. The margin is over four standard deviations.
    let mut counts = poses.into_iter().zip([180, 210, 210]).chain(voices.into_iter().zip([200; 3]));
    assert!(counts.all(|(count, wanted)| count.abs_diff(wanted) < 55));
}
