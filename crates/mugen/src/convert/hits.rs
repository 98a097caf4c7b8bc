//! HitDefs and throws, as hits.

use vscc_core::{Contact, Guard, Hit, Rank, Reaction, Speed, Ticks, Weight};

use super::art::Art;
use super::engine::{Firing, Value, Vector, shake};
use super::trace::Trace;
use super::victims::Aftermath;
use crate::read::cns::Fields;
use crate::report::{Kind, Report};

/// The engine's `air.hittime` when it is omitted. The other times are 0.
const USUAL_AIR_TIME: i32 = 20;

#[derive(Clone, Copy)]
pub struct ConvertedHit {
    pub hit: Hit,
    pub contact: Contact,
    pub damage: u32,
    /// How long the victim stays frozen after the attacker has started to move again.
    pub extra_freeze: Ticks,
}

/// A HitDef's `pausetime`. The engine freezes attacker and victim for separate times; a vscc hit has one for both.
#[derive(Clone, Copy, Default)]
struct Pause {
    shared: i32,
    /// Negative if the victim moves first.
    victim_only: i32,
}

impl Pause {
    fn of(firing: &Firing<'_>, key: &str, notes: &mut Report) -> Option<Self> {
        let fields = &firing.controller.fields;
        let Vector { x: own, y: victim } = fields.get(key).map(|_| firing.machine.pair(fields, key, notes))?;
        // The thrower of a projectile does not freeze, so there it is the victim's time.
        let is_shot = firing.controller.kind == "projectile" || firing.machine.parent.is_some();
        let shared = if is_shot { victim } else { own };
        Some(Self { shared: shared as i32, victim_only: (victim - shared) as i32 })
    }
}

/// The second part of an `attr`: `NA`, `SP`, `HT` and so on.
fn attack_kind(fields: &Fields) -> String {
    fields.upper("attr").split(',').nth(1).unwrap_or_default().trim().to_owned()
}

pub fn rank(fields: &Fields) -> Option<Rank> {
    Some(match attack_kind(fields).chars().next()? {
        'H' => Rank::Super,
        'S' => Rank::Special,
        _ => Rank::Normal,
    })
}

/// Converts a HitDef. `aftermath` is what the states after this hit do to the victim, or else the default.
pub fn strike(firing: &Firing<'_>, aftermath: Aftermath, art: &Art, notes: &mut Report) -> ConvertedHit {
    let (machine, fields) = (&*firing.machine, &firing.controller.fields);
    let guard = guard(&fields.upper("guardflag"));
    let is_grab = attack_kind(fields).ends_with('T') || (aftermath.holds && guard == Guard::Unblockable);
    let is_grab = is_grab && firing.controller.kind == "hitdef" && machine.parent.is_none();
    let (hits_grounded, hits_airborne) = touches(fields, is_grab, notes);
    if !is_grab {
        note_left_out(firing, aftermath.reaction, notes);
    }
    let differs = |gravity: f64| (gravity / machine.script.gravity() - 1.0).abs() > 0.15;
    if machine.value_of(firing.controller, "yaccel").is_some_and(|gravity| differs(gravity.number)) {
        notes.add(Kind::Approximated, &firing.controller.place, "the victim falls by its own gravity, not this hit's");
    }
    if aftermath.holds && !is_grab {
        notes.add(Kind::Approximated, &firing.controller.place, "a hit that can be blocked cannot hold its victim");
    }
    let is_for_the_air = hits_airborne && !hits_grounded;
    let pushed = machine.pair(fields, if is_for_the_air { "air.velocity" } else { "ground.velocity" }, notes);
    let is_sent_flying = |speed: &Vector| !aftermath.holds && (speed.y < 0.0 || aftermath.reaction != Reaction::Usual);
    let thrown = aftermath.speed.filter(|speed| is_grab || is_sent_flying(speed));
    let impact = thrown.unwrap_or(Vector { x: -pushed.x, ..pushed });
    let [falls, falls_from_air] =
        ["fall", "air.fall"].map(|key| machine.integer(fields, key, notes).map(|flag| flag != 0));
    let falls = falls_from_air.filter(|_| is_for_the_air).or(falls).unwrap_or(false);
    if let Some(field) = fields.get("air.fall").filter(|_| hits_airborne && falls_from_air == Some(!falls)) {
        notes.add(Kind::Approximated, &field.place, "air.fall is left out: fall decides for a victim in the air too");
    }
    let pause = Pause::of(firing, "pausetime", notes).unwrap_or_default();
    let guard_pause = Pause::of(firing, "guard.pausetime", notes).unwrap_or(pause);
    let mut time = |key| machine.integer(fields, key, notes);
    let ground_time = time("ground.hittime").unwrap_or(0);
    let flies = is_for_the_air || (pushed.y != 0.0 && !falls);
    let hit_time = if flies { time("air.hittime").unwrap_or(USUAL_AIR_TIME) } else { ground_time };
    let guard_time = ["guard.ctrltime", "guard.slidetime", "guard.hittime"].into_iter().find_map(time);
    // In the engine a hit's stun lasts one tick longer than a guard's of the same time.
    let hit_stun = Some(ticks(hit_time.saturating_add(1).saturating_add(pause.victim_only)));
    let block_stun = Some(ticks(guard_time.unwrap_or(ground_time).saturating_add(guard_pause.victim_only)));
    let mut sound = |key| art.sound(machine.sound(fields, key, false, notes)?, &fields.get(key)?.place, notes);
    let mut hit = Hit {
        impact: machine.script.velocity(impact),
        knocks_down: falls || fields.letter("ground.type") == Some('T') || thrown.is_some(),
        weight: match fields.letter("animtype") {
            None | Some('L') => Weight::Light,
            Some('M') => Weight::Medium,
            Some(_) => Weight::Heavy,
        },
        hit_stun,
        block_stun,
        hit_sound: sound("hitsound"),
        block_sound: sound("guardsound"),
        freeze: Some(ticks(pause.shared)),
        guard: Some(guard).filter(|_| !is_grab),
        hits_grounded,
        hits_airborne,
        hits_lying: fields.upper("hitflag").contains('D'),
        reaction: aftermath.reaction,
        shake: shake(machine.integer(fields, "envshake.time", notes).unwrap_or(0)),
        ..Hit::default()
    };
    if !is_grab && aftermath.stunned_for > hit.hit_stun() {
        hit.hit_stun = Some(aftermath.stunned_for);
    }
    if !hit.knocks_down && hit.impact.y.0 <= 0 && !is_for_the_air {
        let sliding = ticks(machine.integer(fields, "ground.slidetime", notes).unwrap_or(0));
        hit.impact.x = same_slide(hit.impact.x, sliding, ticks(hit_time), hit.hit_stun());
    }
    hit.fall_damage = if hit.floors() { fall_damage(firing, notes) } else { 0 };
    let damage = (damage(firing, notes) + aftermath.damage).round() as u32;
    let contact = if is_grab { Contact::Grab } else { Contact::Attack };
    ConvertedHit { hit, contact, damage, extra_freeze: ticks(pause.victim_only) }
}

/// Whether its `hitflag` touches opponents on the ground, and in the air. The finer choices are reported.
fn touches(fields: &Fields, is_grab: bool, notes: &mut Report) -> (bool, bool) {
    let Some(field) = fields.get("hitflag") else { return (true, true) };
    let flags = fields.upper("hitflag");
    let (standing, crouching, airborne) = (flags.contains(['H', 'M']), flags.contains(['L', 'M']), flags.contains('A'));
    let finer = [
        (standing != crouching, "it hits standing and crouching opponents alike"),
        (airborne && !flags.contains('F') && !is_grab, "it hits a falling opponent too"),
        (flags.contains('+'), "it does not need an opponent who is already being hit"),
        (flags.contains('-') && !is_grab, "it hits an opponent who is already being hit too"),
    ];
    for (_, what) in finer.into_iter().filter(|(differs, _)| *differs) {
        notes.add(Kind::Approximated, &field.place, format!("{what}, whatever its hitflag says"));
    }
    (standing || crouching, airborne)
}

/// Notes the fields that change how a blow plays, and that a hit has no place for.
fn note_left_out(firing: &Firing<'_>, reaction: Reaction, notes: &mut Report) {
    let (machine, fields) = (&*firing.machine, &firing.controller.fields);
    let left_out = [
        ("p2stateno", Some(-1), "the victim's own states are left out"),
        ("snap", None, "pulling the victim into place is left out"),
        ("mindist", None, "keeping the victim at a distance is left out"),
        ("maxdist", None, "keeping the victim near is left out"),
        ("kill", Some(1), "the hit can end the round, despite kill"),
        ("chainid", Some(-1), "the hit lands whatever came before it, despite chainid"),
        ("nochainid", Some(-1), "the hit lands whatever came before it, despite nochainid"),
        ("p1facing", Some(0), "turning round on a hit is left out"),
        ("p1getp2facing", Some(0), "turning round on a hit is left out"),
    ];
    for (key, usual, what) in
        left_out.into_iter().filter(|(key, ..)| *key != "p2stateno" || reaction == Reaction::Usual)
    {
        if let Some(field) = fields.get(key).filter(|_| machine.integer(fields, key, &mut Report::default()) != usual) {
            notes.add(Kind::Approximated, &field.place, what);
        }
    }
    if let Some(field) = fields.get("ground.type").filter(|field| field.letter() == Some('N')) {
        notes.add(Kind::Approximated, &field.place, "the victim reels, though ground.type is None");
    }
    // Nearly every HitDef has some of these, so they are listed without a flag on the move.
    let own_rules = ["air.velocity", "guard.velocity", "getpower", "givepower", "priority", "fall.recover"];
    for field in own_rules.into_iter().filter_map(|key| fields.get(key)) {
        notes.add(Kind::Setting, &field.place, format!("{}, for which the arena has its own rule", field.key));
    }
    let chip = machine.item(fields, "damage", 1, &mut Report::default()).unwrap_or(0.0);
    if let Some(field) = fields.get("damage").filter(|_| chip > 0.0) {
        notes.add(Kind::Setting, &field.place, "the damage when blocked, for which the arena has its own rule");
    }
}

/// The push speed that moves the victim as far as the engine would, which combos depend on. The engine slows a victim
/// by friction, brakes it after `sliding` and stops it after `hit_time`. The arena slows it evenly over the `stun`.
fn same_slide(speed: Speed, sliding: Ticks, hit_time: Ticks, stun: Ticks) -> Speed {
    const KEPT: f64 = 0.85;
    const KEPT_BRAKING: f64 = 0.6;
    let (mut step, mut distance) = (speed.as_pixels(), 0.0);
    for tick in 0..=hit_time.0 {
        step *= if tick >= sliding.0 { KEPT_BRAKING } else { 1.0 };
        distance += step;
        step *= KEPT;
    }
    Speed::from_pixels(2.0 * distance / (f64::from(stun.0) + 1.0))
}

pub fn ticks(count: i32) -> Ticks {
    Ticks(count.clamp(0, u16::MAX.into()) as u16)
}

pub fn damage(firing: &Firing<'_>, notes: &mut Report) -> f64 {
    let (machine, fields) = (&*firing.machine, &firing.controller.fields);
    // Authors scale damage by a variable that a helper keeps at 1 between combos.
    let mut unscaled = machine.clone();
    if machine.value_of(firing.controller, "damage").is_some_and(|damage| damage.number < 1.0) {
        unscaled.unset = Value::integer(1).guess();
    }
    let hits = machine.number(fields, "projhits", notes).unwrap_or(1.0).max(1.0);
    if hits > 1.0 {
        notes.add(Kind::Approximated, &firing.controller.place, format!("the projectile's {hits} hits land as one"));
    }
    let written = unscaled.number(fields, "damage", notes).unwrap_or(0.0).trunc().max(0.0);
    let dealt = machine.dealt.as_ref().and_then(|dealt| dealt.get(&std::ptr::from_ref(firing.controller)).copied());
    dealt.unwrap_or(written * machine.attack * machine.script.strength("data.attack")) * hits
}

/// What the victim loses as it lands. A fallen fighter's defence is raised by then, here by as much as this one's.
fn fall_damage(firing: &Firing<'_>, notes: &mut Report) -> u16 {
    let (machine, fields) = (&*firing.machine, &firing.controller.fields);
    let defence = 1.0 + machine.script.constant("data.fall.defence_up").max(0.0) / 100.0;
    (machine.number(fields, "fall.damage", notes).unwrap_or(0.0) / defence) as u16
}

/// The total damage of a projectile, from a `trace` in which it hits at once. A repeated HitDef counts again only if
/// the projectile `stays` in place.
pub fn total_of_shot(trace: &mut Trace<'_>, stays: bool) -> u32 {
    let aftermath = Aftermath::of(trace);
    let mut hits: Vec<&Firing<'_>> = trace.ticks().flat_map(|tick| &tick.hit).collect();
    hits.dedup_by(|later, earlier| later.is(earlier) || (!stays && std::ptr::eq(later.controller, earlier.controller)));
    let struck: f64 = hits.iter().map(|hit| damage(hit, &mut Report::default()).round()).sum();
    (struck + aftermath.damage).round() as u32
}

fn guard(flags: &str) -> Guard {
    match (flags.contains(['H', 'M']), flags.contains(['L', 'M'])) {
        (true, true) => Guard::Mid,
        (true, false) => Guard::Overhead,
        (false, true) => Guard::Low,
        (false, false) => Guard::Unblockable,
    }
}
