//! What the attacker's custom states do to an opponent: damage, a throw's speed and poses, and bounces.

use std::rc::Rc;

use vscc_core::{Reaction, Ticks, VictimPose};

use super::engine::{Firing, Machine, Tick, Vector};
use super::hits::ticks;
use super::trace::Trace;
use crate::read::air::Element;
use crate::read::expr::Expr;
use crate::report::Report;

/// How long after the move a thrown opponent is watched for the speed and the damage that its state gives it.
const VICTIM_TICKS: usize = 120;
/// A falling body this near the ground, on a screen 320 wide, has reached it.
const NEAR_THE_GROUND: f64 = 30.0;

/// What the states after a hit do to the victim.
#[derive(Clone, Copy, Default)]
pub struct Aftermath {
    pub holds: bool,
    pub damage: f64,
    /// How long those states keep the victim stunned in place.
    pub stunned_for: Ticks,
    /// With x toward the attacker's forward.
    pub speed: Option<Vector>,
    pub reaction: Reaction,
}

/// An opponent that runs the attacker's custom states. Those often read the attacker, so the two are run in step.
#[derive(Default)]
struct Victim<'a> {
    playing: Option<Machine<'a>>,
    ticks: i32,
    damage: f64,
    /// The first speed that it is given after its last change of state by the attacker.
    speed: Option<Vector>,
    /// The bounce that it would be if it flew off again now, and the one that it has made.
    touching: Reaction,
    reaction: Reaction,
}

impl<'a> Victim<'a> {
    fn struck_by(hit: &Firing<'a>) -> Self {
        let mut victim = Self::default();
        victim.put_in(hit.machine.integer(&hit.controller.fields, "p2stateno", &mut Report::default()), hit);
        victim
    }

    fn put_in(&mut self, state: Option<i32>, hit: &Firing<'a>) {
        if let Some(state) = state {
            (self.playing, self.speed) = (Some(Machine::victim(hit, state)), None);
            (self.touching, self.reaction) = Default::default();
        }
    }

    /// Runs one tick, and gives the pose that it shows. `attacker` is `None` once the attacker's move is over.
    fn step(&mut self, attacker: Option<&Rc<Machine<'a>>>) -> Option<VictimPose> {
        let mut machine = self.playing.take()?;
        machine.opponent = attacker.cloned();
        let tick = Rc::new(machine).step().map_err(|last| self.damage += last.victim_damage).ok()?;
        self.watch_for_bounce(&tick);
        tick.after.script.victims_states.borrow_mut().extend(tick.events.entered.iter().map(|state| state.number));
        let (pose, Tick { events, velocity, after, .. }) = (pose_of(tick.shown()), tick);
        let is_thrown = (events.sets_x || events.sets_y) && velocity != Vector::default();
        self.speed = self.speed.or(is_thrown.then_some(velocity));
        self.damage += events.victim_damage;
        (self.playing, self.ticks) = (Some(Rc::unwrap_or_clone(after)), self.ticks + 1);
        pose
    }

    fn watch_for_bounce(&mut self, tick: &Tick<'a>) {
        let Some(first) = self.speed.filter(|_| self.reaction == Reaction::Usual) else { return };
        let mut is_at_wall = false;
        for change in tick.events.fired.iter().filter(|fired| matches!(fired.kind.as_str(), "changestate" | "velset")) {
            change.walk(&mut |expr| is_at_wall |= matches!(expr, Expr::Trigger(name, _) if name.contains("edge")));
        }
        let Machine { position, velocity, script, .. } = &*tick.before;
        if is_at_wall {
            self.touching = Reaction::WallBounce;
        } else if self.touching == Reaction::Usual && velocity.y > 0.0 && position.y > -NEAR_THE_GROUND * script.unit()
        {
            self.touching = Reaction::GroundBounce;
        }
        let comes_back = self.touching == Reaction::WallBounce && tick.velocity.x * first.x < 0.0;
        if comes_back || (tick.events.sets_y && tick.velocity.y < 0.0) {
            self.reaction = self.touching;
        }
    }

    fn play_out(&mut self) {
        (0..VICTIM_TICKS).for_each(|_| _ = self.step(None));
    }
}

/// Every character has the same poses under these sprite numbers, for the throws of others.
fn pose_of(element: &Element) -> Option<VictimPose> {
    let sprite = element.sprite?;
    Some(match (sprite.0 / 10, sprite.1) {
        (500..=502, _) | (506, ..10) if element.flip_vertical => VictimPose::UpsideDown,
        (500, _) | (506, ..10) => VictimPose::Reeling,
        (501 | 502, _) | (507, ..10) => VictimPose::DoubledOver,
        (503, 40..) | (506, _) => VictimPose::UpsideDown,
        (503 | 507, _) => VictimPose::Flying,
        (504, _) => VictimPose::Lying,
        _ => return None,
    })
}

impl Aftermath {
    /// From a trace in which the hits landed, whose ticks are given the victim's poses.
    pub fn of(trace: &mut Trace<'_>) -> Self {
        let all = trace.segments.iter_mut().flat_map(|segment| &mut segment.ticks);
        let mut after_hit = all.skip_while(|tick| tick.hit.is_none());
        let Some(hit) = after_hit.next().and_then(|tick| tick.hit.clone()) else { return Self::default() };
        let mut victim = Victim::struck_by(&hit);
        for tick in after_hit {
            victim.put_in(tick.events.victim_state, &hit);
            tick.victim_pose = victim.step(Some(&tick.after));
        }
        victim.put_in(trace.last.victim_state, &hit);
        victim.play_out();

        let holds = trace.ticks().any(|tick| tick.hold.is_some());
        let damage = victim.damage + trace.events().map(|events| events.victim_damage).sum::<f64>();
        let speed = trace.events().filter_map(|events| events.victim_speed).last().or(victim.speed);
        let is_rooted = victim.playing.is_none() && speed.is_none();
        let stunned_for = if is_rooted { ticks(victim.ticks) } else { Ticks(0) };
        let release = trace.ticks().filter(|tick| tick.hold.is_some()).last();
        let forward = if release.is_some_and(|tick| tick.after.victim_faces_same_way) { 1.0 } else { -1.0 };
        let speed = speed.map(|speed| Vector { x: speed.x * forward, ..speed });
        Self { holds, damage, stunned_for, speed, reaction: victim.reaction }
    }

    /// The flight that a hit's own `p2stateno` gives, for a hit after a move's first.
    pub fn of_later_hit(hit: &Firing<'_>) -> Self {
        let mut victim = Victim::struck_by(hit);
        victim.play_out();
        let speed = victim.speed.map(|speed| Vector { x: -speed.x, ..speed });
        Self { speed, reaction: victim.reaction, ..Self::default() }
    }

    pub fn hurts(&self) -> bool {
        self.damage > 0.0
    }
}
