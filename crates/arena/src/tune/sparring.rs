//! Sparring partners: fighters of bare boxes, drawn at random to be like those that Import makes from other people's
//! art. A newcomer who is even with many of them is about even with any fighter that is imported later.
//!
//! Lengths are in pixels, for a fighter of the usual height.

use fastrand::Rng;
use vscc_core::{
    Character, Damage, Environment, Frame, Hit, Loop, Move, MoveId, Percent, Personality, PictureId, Rank, Rect,
    Repeat, Role, Speed, Ticks, Trigger, Velocity, Weight, rules,
};

/// The per cent of its fair damage with which a newcomer who is even with the partners is even with the sample too.
const DAMAGE: u32 = 420;
/// Its attacks that art would show, and then those that Import would make up.
const DRAWN: [MoveId; 3] = [MoveId(20), MoveId(21), MoveId(22)];
const LOW: MoveId = MoveId(23);
const LUNGE: MoveId = MoveId(24);
const AIR: MoveId = MoveId(25);
const RISING: MoveId = MoveId(26);
const SUPER: MoveId = MoveId(27);
const CROUCH: MoveId = MoveId(28);

/// It has every move that any partner has, under the same id.
pub fn model() -> Character {
    with_damage(Body::random(&mut Rng::with_seed(0)).0, DAMAGE)
}

pub fn partner(seed: u64) -> Character {
    let mut rng = Rng::with_seed(Rng::with_seed(seed).u64(..));
    let (mut made, pokes) = Body::random(&mut rng);
    let (kept, crouches) = (rng.usize(1..=DRAWN.len()), rng.bool());
    let needs_lunge = !pokes[..kept].iter().any(|poke| poke.startup <= 8 && poke.reach >= 42);
    let optional = [(LOW, crouches), (CROUCH, crouches), (LUNGE, needs_lunge)];
    for &id in DRAWN[kept..].iter().chain(optional.iter().filter(|(_, is_kept)| !is_kept).map(|(id, _)| id)) {
        made.moves.remove(id);
    }
    // One whose blow is both quick and long would have been tuned down.
    let best = pokes[..kept].iter().map(|poke| 10 * poke.reach.unsigned_abs() / (poke.startup + 4)).max().unwrap_or(0);
    made.personality = Personality::with_sliders([rng.u16(40..=55), rng.u16(30..=55), 50, rng.u16(50..=70)]);
    with_damage(made, 100 * DAMAGE / (100 + 3 * u32::from(best.saturating_sub(35))))
}

fn with_damage(mut made: Character, percent: u32) -> Character {
    for id in (DRAWN[0].0..=SUPER.0).map(MoveId) {
        if let Some(Move { damage: Damage::Pinned(damage), .. }) = made.moves.get_mut(id) {
            *damage = *damage * percent / 100;
        }
    }
    made
}

struct Body {
    front: i16,
    top: i16,
}

struct Poke {
    startup: u16,
    /// From the front of the body.
    reach: i16,
    area: Rect,
    /// How far forward the limb that strikes can be hit.
    limb: i16,
    is_light: bool,
}

impl Body {
    /// A fighter with every move at about its fair damage, and the blows that `DRAWN` are.
    fn random(rng: &mut Rng) -> (Character, [Poke; 3]) {
        let (body, is_armed) = (Self { front: rng.i16(14..=34), top: rng.i16(80..=102) }, rng.u8(..4) == 0);
        let pokes = [false, rng.bool(), false].map(|is_light| body.poke(is_light, is_armed, rng));
        let mut made = Character { air_block: true, scaling: Percent(10), ..Character::new("a sparring partner") };
        for (id, role) in (0..).zip(Role::REQUIRED) {
            made.moves.set(MoveId(id), Move { frames: vec![body.pose(4)], ..Move::for_role(role) });
        }
        for ((id, input), poke) in DRAWN.into_iter().zip(["5A", "5B", "5C"]).zip(&pokes) {
            let (recovery, damage) = if poke.is_light { (7, 33) } else { (rng.u16(12..=17), 48) };
            made.moves.set(id, body.blow(input, [poke.startup, 3, recovery], poke.area, poke.limb, damage));
        }
        let (crouched, tip) = (Self { top: body.top * 2 / 3, ..body }, body.front + rng.i16(15..50));
        made.moves.set(CROUCH, Move { frames: vec![crouched.pose(4)], ..Move::for_role(Role::Crouch) });
        let low = crouched.blow("2A", [6, 3, 12], Rect::new(body.front, 0, tip, 30), tip - 2, 48);
        made.moves.set(LOW, Move { environments: Environment::CROUCH, ..low });
        for (id, attack) in body.made_up(pokes[0].limb.min(body.front + 45)) {
            made.moves.set(id, attack);
        }
        (made, pokes)
    }

    fn poke(&self, is_light: bool, is_armed: bool, rng: &mut Rng) -> Poke {
        let reach = rng.i16(if is_armed && !is_light { 40..=100 } else { 12..=52 });
        let (tip, drawn) = (self.front + reach, if is_light { rng.u16(3..=5) } else { 3 * rng.u16(1..=4).max(2) });
        let (bottom, height, limb) = match is_armed {
            true => (rng.i16(0..40), 55, self.front + rng.i16(0..reach * 2 / 3)),
            false => (rng.i16(20..62), rng.i16(14..40), tip - rng.i16(0..12)),
        };
        let startup = drawn.max((7 * tip.unsigned_abs()).div_ceil(self.top.unsigned_abs()));
        Poke { startup, reach, area: Rect::new(self.front, bottom, tip, bottom + height), limb, is_light }
    }

    fn made_up(&self, limb: i16) -> [(MoveId, Move); 4] {
        let tip = limb.max(self.front + 14);
        let area = Rect::new(tip - 28, 18, tip, 70);
        let stepping_in = |mut made: Move| {
            let (way, ticks) = (i32::from(self.front + 50 - tip), i32::from(made.frames[0].ticks.0));
            (made.frames[0].speed_change.x, made.frames[1].zero_x) = (Speed(way * Speed::PIXEL / ticks), true);
            made
        };
        let mut super_strike = stepping_in(self.blow("236236A", [8, 4, 36], area, limb, 140));
        (super_strike.rank, super_strike.meter_cost, super_strike.frames[0].super_freeze) =
            (Rank::Super, 1000, Ticks(30));
        super_strike.set_hit(1, Hit { knocks_down: true, ..super_strike.hit_of(1) });

        let mut rising = self.blow("623A", [4, 8, 33], Rect::new(0, 30, self.front + 25, 85), limb, 75);
        let rise = rules::speed_to_rise(68, Character::DEFAULT_GRAVITY).0;
        rising.set_hit(
            1,
            Hit { impact: Velocity::new(576, rise), knocks_down: true, weight: Weight::Heavy, ..Hit::default() },
        );
        (rising.frames[1].speed_change, rising.frames[1].cancel) = (Velocity::new(276, rise), false);
        (rising.frames[2].ticks, rising.frames[3].zero_x) = (Ticks(1), true);
        let looping = Some(Loop { first: 2, last: 2, repeat: Repeat::UntilLanded });
        [
            (LUNGE, stepping_in(self.blow("5X", [6, 3, 16], area, limb, 59))),
            (AIR, Move { environments: Environment::AIR, ..self.blow("5A", [5, 8, 10], area, limb, 45) }),
            (RISING, Move { looping, rank: Rank::Special, environments: Environment::STAND, ..rising }),
            (SUPER, super_strike),
        ]
    }

    /// It is never drawn, but a frame with no picture would not count as a pose.
    fn pose(&self, ticks: u16) -> Frame {
        let (front, neck) = (self.front, self.top * 4 / 5);
        let targets = vec![Rect::new(-front, 0, front, neck), Rect::new(-front / 2, neck, front * 2 / 3, self.top)];
        Frame { picture: Some(PictureId(0)), ticks: Ticks(ticks), targets, ..Frame::default() }
    }

    /// Its frames are the wind-up, the blow, the limb still out, and the rest of the recovery.
    fn blow(&self, input: &str, [startup, active, recovery]: [u16; 3], area: Rect, limb: i16, damage: u32) -> Move {
        let mut reaching = self.pose(recovery / 3);
        reaching.targets.push(Rect::new(0, area.bottom.max(area.top - 25), limb, area.top));
        let left = active + recovery;
        let (hit_stun, block_stun) = (Some(Ticks(17.clamp(left - 1, left + 1))), Some(Ticks(13.min(left - 2))));
        let hit = Some(Hit { impact: Velocity::new(830, 0), hit_stun, block_stun, ..Hit::default() });
        let striking = Frame { ticks: Ticks(active), boxes: vec![area], cancel: true, hit, ..reaching.clone() };
        let frames = vec![self.pose(startup), striking, reaching, self.pose(recovery - recovery / 3)];
        let trigger = Trigger::Player(input.parse().into_iter().collect());
        Move { frames, damage: Damage::Pinned(damage), environments: Environment::GROUND, ..Move::new(input, trigger) }
    }
}
