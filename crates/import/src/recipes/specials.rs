//! Specials, supers, throws and defences.

use vscc_core::{
    Branch, Comparison, Condition, Contact, Destination, Environment, Frame, Guard, Input, Measure, Move, MoveId,
    Point, Rank, Reaction, Rect, Speed, Ticks, Tint, Trigger, Weight, When,
};
use vscc_sample::effects::Stock;

use super::leave_chains;
use super::maker::{Maker, News, each_hit, keys_of, last_hit, until_struck};
use crate::rig::attacks::{active_frames, lengthen, spread};
use crate::specials::{pose_only, scaled_velocity};
use crate::{NotMade, Special, give_picture};

const EX_COST: u16 = 500;
const SUPER_COST: u16 = 1000;
/// The blows before the last, in a super that is made from a plain attack.
const FLURRY: usize = 3;

/// Freezes the screen as the move begins, and leaves after-images. `flash` plays meanwhile.
pub fn make_showy(made: &mut Move, flash: vscc_core::Effect) {
    made.frames.iter_mut().for_each(|frame| frame.after_images = true);
    if let Some(first) = made.frames.first_mut().filter(|first| first.super_freeze.0 == 0) {
        first.super_freeze = Ticks(30);
        first.effects.push(flash);
    }
}

fn dodge_everything(frame: &mut Frame) {
    (frame.dodges_strikes, frame.dodges_throws, frame.dodges_projectiles) = (true, true, true);
}

impl Maker<'_> {
    pub fn special(&mut self, special: Special) -> News {
        special.make(self.character, self.id, self.names)?;
        Ok(format!("{}. Space plays it, and F8 tries it.", self.where_it_is()))
    }

    pub fn reversal(&mut self) -> News {
        self.special(Special::Uppercut)?;
        let mut made = self.current();
        let blow = active_frames(&made).start;
        spread(&mut made.frames[..blow], 4);
        for frame in until_struck(&mut made) {
            // Setting the picture again restores the target boxes that an uppercut's start-up lacks.
            frame.picture.take().into_iter().for_each(|picture| give_picture(self.character, frame, picture));
            dodge_everything(frame);
        }
        made.frames[0].tint = Some(Tint::White);
        self.put(made);
        self.earn(self.id, 80);
        Ok(format!("{}. Nothing can touch it until it has struck.", self.where_it_is()))
    }

    pub fn rekka(&mut self) -> News {
        let (mut plain, blow) = self.one_blow()?;
        plain.rank = Rank::Special;
        self.lower_blow(&mut plain);
        let mut made = Move { trigger: self.motion(&["214", "236", "421"])?, ..plain.clone() };
        self.retime(&mut made, [10, 3, 22], Weight::Medium);
        self.step_in(&mut made, 45);
        // The victim must still be in reach of the enders.
        last_hit(&mut made, |hit| hit.impact.x.0 /= 3);

        let buttons = made.inputs()[0].buttons;
        let button = Input::button(buttons);
        let name = keys_of(&Move::new("", Trigger::Player(vec![button.clone()])));
        let low = Input { stick: vec![vscc_core::Direction::Down], ..button.clone() };
        for (part, input, guard, startup) in [("High", button, Guard::Overhead, 12), ("Low", low, Guard::Low, 8)] {
            let trigger = Trigger::Player(vec![input]);
            let mut ender = Move { trigger, branch_only: true, conditions: Vec::new(), ..plain.clone() };
            self.retime(&mut ender, [startup, 3, 20], Weight::Heavy);
            self.step_in(&mut ender, 35);
            last_hit(&mut ender, |hit| {
                hit.guard = Some(guard);
                hit.impact = scaled_velocity(self.build, 30, if guard == Guard::Low { 0 } else { 70 });
            });
            if guard == Guard::Low {
                ender.frames[blow].boxes.iter_mut().for_each(|part| part.bottom = part.bottom.min(0));
            }
            let ender = self.add_priced_part(part, ender, 60)?;
            made.branches.push(Branch { first: blow as u32 + 1, ..Branch::to(Destination::Move(ender)) });
        }
        self.put(made);
        self.earn(self.id, 45);
        Ok(format!("{}. After its blow, {name} ends it high, and down and {name} ends it low.", self.where_it_is()))
    }

    /// The move becomes the light one.
    pub fn family(&mut self) -> News {
        let mut light = if Special::of(&self.current()).is_some() { self.current() } else { self.attack()? };
        leave_chains(&mut light);
        (light.rank, light.meter_cost) = (Rank::Special, 0);
        let own = light.inputs().iter().find(|input| input.is_motion()).cloned();
        let motions = own.into_iter().chain(["236", "214", "623", "421", "41236"].iter().flat_map(|it| it.parse()));
        let stance = if light.is_air_only() { Environment::AIR } else { Environment::STAND };
        let inputs_on = |motion: Input| {
            let (mut taken, on) = (self.taken_inputs(), |buttons| Input { buttons, ..motion.clone() });
            let mut free = || taken.take(self.buttons().into_iter().map(on), stance);
            let (one, other) = (free()?, free()?);
            let both = taken.take([on(one.buttons | other.buttons)], stance)?;
            Some([one, other, both].map(|input| Trigger::Player(vec![input])))
        };
        let [first, second, both] = { motions }.find_map(inputs_on).ok_or(NotMade::NoInput)?;
        light.trigger = first;
        self.put(light.clone());
        let damage = self.fair_damage(self.id).max(0);

        let mut heavy = self.stronger(Move { trigger: second, ..light.clone() }, "Heavy", 135)?;
        heavy.frames[0].ticks.0 = heavy.frames[0].ticks.0.saturating_add(4);
        let mut ex = self.stronger(Move { trigger: both, meter_cost: EX_COST, ..light.clone() }, "EX", 160)?;
        ex.frames.iter_mut().for_each(|frame| frame.after_images = true);
        until_struck(&mut ex).iter_mut().for_each(|frame| frame.tint = Some(Tint::Gold));
        for (version, damage) in [(&heavy, damage + 20), (&ex, damage + 50)] {
            let id = self.add_copy(version, &version.name)?;
            self.earn(id, damage);
        }
        let [heavy, ex] = [heavy, ex].map(|version| version.inputs()[0].to_string());
        Ok(format!("{}, the heavy one on {heavy}, and the EX on {ex} for half a bar.", self.where_it_is()))
    }

    /// A version that moves at `percent` of the speed, with projectiles and follow-ups of its own.
    fn stronger(&mut self, mut made: Move, version: &str, percent: i32) -> Result<Move, NotMade> {
        let hasten = |faster: &mut Move| {
            let speed = |speed: Speed| Speed(speed.0 * percent / 100).clamp(-Speed::MAX, Speed::MAX);
            faster.frames.iter_mut().for_each(|frame| frame.speed_change.x = speed(frame.speed_change.x));
        };
        hasten(&mut made);
        let spawned = made.frames.iter().filter_map(|frame| Some(frame.spawn?.projectile));
        let mut parts: Vec<MoveId> = spawned.chain(made.on_hit).chain(made.next).collect();
        parts.sort();
        parts.dedup();
        for part in parts {
            let Some(mut own) = self.character.moves.get(part).filter(|it| it.is_follow_up()).cloned() else {
                continue;
            };
            if self.character.is_projectile(part) {
                hasten(&mut own);
                // It flies as far as before, as Karma charges for distance.
                own.lifetime = Ticks((i32::from(own.lifetime.0) * 100 / percent).max(1) as u16);
                if made.meter_cost > 0 {
                    own.frames.iter_mut().for_each(|frame| frame.tint = Some(Tint::Blue));
                    last_hit(&mut own, |hit| (hit.knocks_down, hit.weight) = (true, Weight::Heavy));
                }
            }
            let copy = self.add_copy(&own, &format!("{} {version}", own.name))?;
            let spawned = made.frames.iter_mut().filter_map(|frame| Some(&mut frame.spawn.as_mut()?.projectile));
            let links = spawned.chain(&mut made.on_hit).chain(&mut made.next);
            links.filter(|link| **link == part).for_each(|link| *link = copy);
        }
        Ok(Move { name: format!("{} {version}", made.name), ..made })
    }

    /// A fireball, an uppercut or a throw stays one. Any other move becomes a rush of blows.
    pub fn super_move(&mut self) -> News {
        let mut made = if Special::of(&self.current()).is_some() { self.current() } else { self.flurry()? };
        leave_chains(&mut made);
        let stance = if made.is_air_only() { Environment::AIR } else { Environment::STAND };
        made.trigger = self.free_trigger(&["236236", "214214"], stance)?;
        (made.rank, made.meter_cost) = (Rank::Super, SUPER_COST);
        let blow = active_frames(&made).start;
        made.frames[..blow].iter_mut().for_each(dodge_everything);
        make_showy(&mut made, self.effect(Stock::SuperFlash, 60)?);
        self.put(made);
        // Four blows with a great smear can need more recovery than is added at once.
        (0..2).for_each(|_| self.earn(self.id, 200));
        Ok(format!("{}. It costs a bar of meter, and freezes the screen.", self.where_it_is()))
    }

    fn flurry(&mut self) -> Result<Move, NotMade> {
        let (mut made, blow) = self.one_blow()?;
        self.lower_blow(&mut made);
        self.retime(&mut made, [6, 3, 26], Weight::Heavy);
        let mut drawn_back = Frame { ticks: Ticks(4), ..pose_only(&made.frames[blow - 1]) };
        drawn_back.speed_change = scaled_velocity(self.build, 35, 0);
        let pair = [Frame { zero_x: true, ..made.frames[blow].clone() }, drawn_back];
        made.frames[blow].zero_x = true;
        made.insert_frames(blow, std::iter::repeat_n(pair, FLURRY).flatten().collect());
        self.reweigh(&mut made, Weight::Heavy);
        self.step_in(&mut made, 60);
        made.frames.iter_mut().for_each(|frame| frame.cancel = false);
        last_hit(&mut made, |hit| {
            (hit.share, hit.shake, hit.impact) = (2, Ticks(12), scaled_velocity(self.build, 60, 70));
        });
        Ok(made)
    }

    /// Makes a throw, and changes its grabbing frame.
    fn grab(&mut self, change: impl Fn(&mut Rect)) -> Result<Move, NotMade> {
        self.special(Special::Throw)?;
        let mut made = self.current();
        made.frames.iter_mut().flat_map(|frame| &mut frame.boxes).for_each(change);
        Ok(made)
    }

    pub fn command_grab(&mut self) -> News {
        let trigger = self.motion(&["63214", "41236"])?;
        let farther = Point::clamped(self.pixels(25), 0).x;
        let mut made = self.grab(|arms| arms.right = arms.right.saturating_add(farther))?;
        (made.trigger, made.rank) = (trigger, Rank::Special);
        each_hit(&mut made, |hit| {
            (hit.unbreakable, hit.reaction, hit.shake) = (true, Reaction::HardKnockdown, Ticks(10));
        });
        self.put(made);
        self.earn(self.id, 130);
        Ok(format!("{}. It cannot be blocked or broken.", self.where_it_is()))
    }

    pub fn air_throw(&mut self) -> News {
        let trigger = self.free_trigger(&["6", "4"], Environment::AIR)?;
        let reach = Point::clamped(self.touching() + self.pixels(30), self.build.height);
        let mut made = self.grab(|arms| *arms = Rect::between(Point::default(), reach))?;
        (made.trigger, made.environments) = (trigger, Environment::AIR);
        // With nobody to catch, the same keys give the usual air attack.
        made.conditions.push(Condition::new(Measure::OpponentInAir, Comparison::Exactly, 1));
        made.conditions.push(Condition::new(
            Measure::Distance,
            Comparison::Below,
            i32::from(reach.x) + self.pixels(30),
        ));
        let blow = active_frames(&made).start;
        spread(&mut made.frames[..blow], 3);
        each_hit(&mut made, |hit| (hit.hits_grounded, hit.impact) = (false, scaled_velocity(self.build, 40, -60)));
        if let Some(mut toss) = made.on_hit.and_then(|id| self.character.moves.remove(id)).map(|it| (*it).clone()) {
            for frame in toss.frames.iter_mut().filter(|frame| frame.hold.is_some()) {
                (frame.weightless, frame.zero_x, frame.zero_y) = (true, true, true);
            }
            made.on_hit = Some(self.add_part("Toss", toss)?);
        }
        self.put(made);
        Ok(format!("{}, when both are in the air and close. To try it, make the dummy jump.", self.where_it_is()))
    }

    pub fn parry(&mut self) -> News {
        let trigger = self.motion(&["214", "421", "22"])?;
        let (mut made, _) = self.one_blow()?;
        let mut counter = Move { frames: made.frames.clone(), ..Move::default() };
        self.lower_blow(&mut counter);
        self.retime(&mut counter, [4, 3, 16], Weight::Heavy);
        self.step_in(&mut counter, 40);
        until_struck(&mut counter).iter_mut().for_each(dodge_everything);
        counter.frames[0].effects.push(self.effect(Stock::ParryFlash, 60)?);
        let counter = self.add_part("Counter", counter)?;

        let (pose, margin) = (pose_only(&made.frames[0]), Point::clamped(self.pixels(8), 0).x);
        let shield = Rect::around(pose.targets.iter().copied()).map(|body| {
            Rect::new(body.left, body.bottom, body.right.saturating_add(margin), body.top.saturating_add(margin))
        });
        let (contact, boxes) = (Contact::Block, shield.into_iter().collect());
        let guard = Frame { contact, boxes, ticks: Ticks(20), tint: Some(Tint::Blue), ..pose.clone() };
        made.frames = vec![guard, Frame { ticks: Ticks(18), ..pose }];
        made.branches =
            vec![Branch { when: When::Defended, automatic: true, ..Branch::to(Destination::Move(counter)) }];
        self.put(Move { trigger, rank: Rank::Special, ..made });
        self.earn(self.id, 70);
        Ok(format!("{}. If a blow lands while it is blue, it strikes back. A low beats it.", self.where_it_is()))
    }

    pub fn armour(&mut self) -> News {
        let mut made = if Special::of(&self.current()).is_some() { self.current() } else { self.attack()? };
        let blow = active_frames(&made).start;
        lengthen(&mut made.frames[..blow], 16);
        until_struck(&mut made).iter_mut().for_each(|frame| frame.armour = 1);
        made.frames[..blow].iter_mut().for_each(|frame| frame.tint = Some(Tint::Red));
        self.put(made);
        self.earn(self.id, 60);
        Ok(format!("{}. Until it has struck, one hit does not stop it.", self.where_it_is()))
    }
}
