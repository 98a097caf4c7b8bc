//! Attack and block boxes.

use vscc_core::{Contact, Frame, Guard, Hit, Point, Rank, Reaction, Rect, SoundId, Speed, Velocity, Weight, rules};

use super::{Var, Writer, reactions, show};
use crate::export::effects;
use crate::export::plan::{Plan, State};
use crate::export::script::{Script, When};

/// The groups of the engines' common sounds.
pub const COMMON_HIT_SOUNDS: u8 = 5;
pub const COMMON_BLOCK_SOUND: &str = "6, 0";

impl Writer<'_> {
    /// Gives the boxes of frame `index` their effect.
    pub(super) fn write_boxes(&mut self, index: usize, frame: &Frame, entering: &When) {
        if !frame.boxes_of(Contact::Block).is_empty() && !self.state.kind.is_shot() {
            let freeze = Hit::default().freeze().0;
            let cns = self.controller("Block", "ReversalDef", entering);
            cns.set("reversal.attr", "SCA, AA").set_pair("pausetime", freeze, freeze);
            cns.set("sparkno", 40).set("hitsound", COMMON_BLOCK_SOUND);
        }
        let is_loop_start = self.state.looping().is_some_and(|looping| looping.first == index);
        let begins = match self.loop_alters_hit().filter(|_| is_loop_start) {
            Some(again) => entering.clone().and(format_args!("{} {} 0", Var::Passes, if again { '>' } else { '=' })),
            None if frame.begins_hit(self.state.playing.frames[..index].last()) => entering.clone(),
            None => return,
        };
        if frame.contact == Contact::Grab && !self.state.kind.is_shot() {
            return self.grab(index, &begins);
        }
        let begins = self.strike_held_victim(index, begins);
        let (plan, state, stance) = (self.plan, self.state, self.attack_stance());
        parameters(self.controller("Hit", "HitDef", &begins), plan, state, index, stance);
    }

    pub(super) fn attack_stance(&self) -> char {
        match self.state_type() {
            'U' => 'S',
            stance => stance,
        }
    }
}

pub fn rank_letter(rank: Rank) -> char {
    match rank {
        Rank::Normal => 'N',
        Rank::Special => 'S',
        Rank::Super => 'H',
    }
}

pub fn guard_flag(guard: Guard) -> Option<&'static str> {
    match guard {
        Guard::Mid => Some("MA"),
        Guard::Low => Some("L"),
        Guard::Overhead => Some("HA"),
        Guard::Unblockable => None,
    }
}

pub fn animation_type(weight: Weight) -> &'static str {
    match weight {
        Weight::Light => "Light",
        Weight::Medium => "Medium",
        Weight::Heavy => "Hard",
    }
}

/// The hit that frame `index` is part of, for a HitDef or a Projectile.
pub fn parameters(cns: &mut Script, plan: &Plan, state: &State, index: usize, stance: char) {
    let (playing, leader) = (state.playing, state.leader);
    let (hit, damage) = (playing.hit_of(index), state.damage_of(index));
    let guard = playing.guard_of(index, plan.build);
    let kind = if state.kind.is_shot() { 'P' } else { 'A' };
    cns.set("attr", format_args!("{stance}, {}{kind}", rank_letter(leader.rank)));
    if !hit.hits_grounded || !hit.hits_airborne || hit.hits_lying {
        cns.set("hitflag", hit_flag(&hit, "AF"));
    }
    cns.set_pair("damage", plan.host.damage(damage), plan.host.damage(rules::chip(damage, leader.rank)));
    match guard_flag(guard) {
        Some(flag) => cns.set("guardflag", flag),
        None => cns.comment("With no guardflag it cannot be blocked."),
    };
    let (strength, weight) = (hit.weight as u8, animation_type(hit.weight));
    let boxes = playing.frames.get(index).and_then(|frame| Rect::around(frame.boxes.iter().copied()));
    let height = boxes.map_or(0, |boxes| (i32::from(boxes.bottom) + i32::from(boxes.top)) / 2);
    let is_low = !state.kind.is_shot() && !playing.is_air_only() && height < plan.build.height * 3 / 5;
    cns.set("animtype", weight).set("ground.type", if is_low { "Low" } else { "High" });
    cns.set_pair("pausetime", hit.freeze().0, hit.freeze().0);
    reaction(cns, plan, &hit);
    if let Some(id) = reactions::first_state(plan, hit.reaction) {
        cns.set("id", id);
    }
    if hit.shake.0 > 0 {
        show::shake(cns, plan, "envshake.", hit.shake);
    }
    if guard != Guard::Unblockable {
        let stun = hit.block_stun().0;
        cns.set("guard.hittime", stun).set("guard.slidetime", stun).set("guard.ctrltime", stun);
        cns.set("guard.velocity", plan.host.speed(-hit.impact.x));
        if plan.character.air_block {
            cns.set_pair("airguard.velocity", plan.host.speed(-hit.impact.x), 0);
        }
    }
    let [(earned, given), (earned_blocked, given_blocked)] =
        [false, true].map(|blocked| rules::meter_for(damage, blocked, leader.meter_cost));
    cns.set_pair("getpower", earned, earned_blocked).set_pair("givepower", given, given_blocked);
    let own_spark = |shows: Option<_>| plan.effects.action(&plan.character.moves, effects::spark(shows?));
    cns.set("sparkno", own_spark(hit.spark).map_or(strength.to_string(), |action| format!("S{action}")));
    if let Some(action) = own_spark(hit.block_spark) {
        cns.set("guard.sparkno", format_args!("S{action}"));
    }
    cns.set("sparkxy", plan.host.place(Point::clamped(0, height)));
    let sound = |own: Option<SoundId>, common: String| own.map_or(common, |own| format!("S{}", plan.host.sound(own)));
    cns.set("hitsound", sound(hit.hit_sound, format!("{COMMON_HIT_SOUNDS}, {strength}")));
    cns.set("guardsound", sound(hit.block_sound, COMMON_BLOCK_SOUND.into()));
}

/// Whom it can touch. `airborne` are the letters for those in the air.
pub fn hit_flag(hit: &Hit, airborne: &str) -> String {
    let whom = [(hit.hits_grounded, "M"), (hit.hits_airborne, airborne), (hit.hits_lying, "D")];
    let mut letters: String = whom.into_iter().filter(|(is_hit, _)| *is_hit).map(|(_, letters)| letters).collect();
    // A fighter who lies still counts as falling.
    if hit.hits_lying && !letters.contains('F') {
        letters.push('F');
    }
    // The flag cannot be empty, and F without A touches nobody.
    if letters.is_empty() { "F".into() } else { letters }
}

/// How the victim moves, and for how long.
pub fn reaction(cns: &mut Script, plan: &Plan, hit: &Hit) {
    let crumples = hit.reaction == Reaction::Crumple;
    // The engines count the stun from 0.
    let stun = if crumples { hit.hit_stun().max(rules::CRUMPLE) } else { hit.hit_stun() }.0.saturating_sub(1);
    cns.set("ground.hittime", stun).set("ground.slidetime", stun).set("air.hittime", stun);
    let floored = Hit { knocks_down: true, ..*hit };
    let [ground, air, falling, lying] =
        [(hit, false), (hit, true), (&floored, true), (&floored, false)].map(|(hit, high)| flight(plan, hit, high));
    cns.set_pair("ground.velocity", plan.host.speed(-ground.x), plan.host.speed(-ground.y));
    // After a launch or a bounce, any hit keeps the victim up as a knockdown does.
    let juggles = !plan.reactions.is_empty();
    let rise = match juggles && falling != air {
        true => format!("ifelse((EnemyNear, HitFall), {}, {})", plan.host.speed(-falling.y), plan.host.speed(-air.y)),
        false => plan.host.speed(-air.y).to_string(),
    };
    cns.set_pair("air.velocity", plan.host.speed(-air.x), rise);
    if hit.hits_lying {
        cns.set_pair("down.velocity", plan.host.speed(-lying.x), plan.host.speed(-lying.y));
    }
    cns.set("yaccel", plan.host.speed(plan.gravity));
    if hit.floors() {
        cns.set("fall", 1);
    }
    if hit.fall_damage > 0 {
        cns.set("fall.damage", hit.fall_damage).set("fall.kill", 0);
    }
    if hit.floors() || hit.hits_lying || juggles {
        cns.set("fall.recover", 0).set("fall.yvelocity", 0);
    }
}

pub fn flight(plan: &Plan, hit: &Hit, airborne: bool) -> Velocity {
    let launch = rules::launch(hit, hit.floors(), airborne, plan.build, plan.gravity);
    launch.unwrap_or(Velocity { x: hit.impact.x, y: Speed(0) })
}
