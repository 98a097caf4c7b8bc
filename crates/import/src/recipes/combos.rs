//! Attacks that lead to others.

use vscc_core::{
    Branch, Comparison, Condition, Destination, Environment, Input, Measure, Move, Rank, Reaction, Speed, Ticks,
    Trigger, Velocity, Weight, When, rules,
};

use super::maker::{Maker, News, keys_of, last_hit};
use super::{System, leave_chains};
use crate::rig::attacks::{active_frames, quickness, spread};
use crate::specials::{reduce_to_one_hit, scaled_velocity};

impl Maker<'_> {
    pub fn chain(&mut self) -> News {
        System::Chains.apply(self.character);
        let moves = || self.character.moves.iter();
        let chains = |found: &Move| found.branches.iter().any(|branch| matches!(branch.to, Destination::Tag(_)));
        let current = moves().filter(|(id, _)| *id == self.id);
        let example = current.chain(moves()).filter(|(_, found)| chains(found)).find_map(|(_, from)| {
            let alike = || moves().filter(|(_, into)| into.environments.intersects(from.environments));
            let (_, into) = from.branches.iter().find_map(|it| alike().find(|(id, into)| it.offers(*id, into)))?;
            Some(format!("As {} hits, press {} for {}.", from.name, keys_of(into), into.name))
        });
        let example = example.unwrap_or_else(|| "Make a second normal attack, and choose this again.".to_owned());
        Ok(format!("Normal attacks now chain from light to heavy. {example}"))
    }

    /// A copy of `original` as one blow that leads nowhere, with no input.
    pub fn blow_like(&self, original: &Move) -> Move {
        let mut made = Move { frames: original.frames.clone(), looping: original.looping, ..Move::default() };
        reduce_to_one_hit(&mut made, self.character);
        self.lower_blow(&mut made);
        Move { looping: None, ..made }
    }

    pub fn target_combo(&mut self) -> News {
        let mut made = self.attack()?;
        if made.hit_runs().any(|run| made.hit_of(run.start).floors()) {
            self.reweigh(&mut made, Weight::Medium);
        }
        let button = Input::button(made.inputs().iter().fold(Default::default(), |_, input| input.buttons));
        let environments = if made.is_air_only() { Environment::AIR } else { Environment::GROUND };
        let (trigger, rank) = (Trigger::Player(vec![button]), made.rank);
        let mut ender = Move { trigger, environments, rank, branch_only: true, ..self.blow_like(&made) };
        self.retime(&mut ender, [6, 3, 20], Weight::Heavy);
        if !made.is_air_only() {
            self.step_in(&mut ender, 35);
        }
        let keys = keys_of(&ender);
        let ender = self.add_priced_part("Ender", ender, 60)?;
        let first = active_frames(&made).start as u32;
        made.branches.push(Branch { first, when: When::Contact, ..Branch::to(Destination::Move(ender)) });
        self.put(made);
        Ok(format!("{}. As it hits, press {keys} again for its ender.", self.where_it_is()))
    }

    pub fn close_version(&mut self) -> News {
        let far = self.attack()?;
        self.put(far.clone());
        let (mut close, within) = (far.clone(), self.touching() + self.pixels(25));
        close.conditions.push(Condition::new(Measure::Distance, Comparison::Below, within));
        let blow = active_frames(&far).start;
        spread(&mut close.frames[..blow], (quickness(&far).0 * 2 / 3).max(quickness(&far).0.min(4)));
        self.id = self.add_copy(&close, &format!("Close {}", far.name))?;
        Ok(format!(
            "{} within {within} pixels of the opponent. Farther off, {} comes out.",
            self.where_it_is(),
            far.name
        ))
    }

    pub fn launcher(&mut self) -> News {
        let mut made = self.attack()?;
        leave_chains(&mut made);
        made.branches.retain(|branch| branch.to != Destination::Jump);
        let first = active_frames(&made).start as u32;
        made.branches.push(Branch { first, when: When::Hit, ..Branch::to(Destination::Jump) });
        made.tags.extend((made.rank == Rank::Normal).then(|| "heavy".to_owned()));
        let impact = scaled_velocity(self.build, 8, 0);
        last_hit(&mut made, |hit| (hit.reaction, hit.impact, hit.weight) = (Reaction::Launch, impact, Weight::Heavy));
        self.put(made.clone());

        let in_air = |found: &&Move| {
            let is_normal = found.rank == Rank::Normal && found.conditions.is_empty() && !found.inputs().is_empty();
            found.is_air_only() && is_normal && !active_frames(found).is_empty()
        };
        let own = self.character.moves.iter().map(|(_, found)| found).filter(in_air).min_by_key(|it| quickness(it));
        let follow_up = match own {
            Some(own) => keys_of(own),
            None => {
                let trigger = self.free_trigger(&["5"], Environment::AIR)?;
                let mut strike = Move { trigger, environments: Environment::AIR, ..self.blow_like(&made) };
                self.retime(&mut strike, [5, 8, 9], Weight::Medium);
                let id = self.add_copy(&strike, &format!("Air {}", made.name))?;
                self.earn(id, 45);
                keys_of(&strike)
            }
        };
        Ok(format!("{}. As it hits, hold up and forward to jump, and then press {follow_up}.", self.where_it_is()))
    }

    pub fn bounce(&mut self, reaction: Reaction) -> News {
        let mut made = self.attack()?;
        let rise = rules::speed_to_rise(self.pixels(60), rules::gravity(self.character));
        let (impact, surface) = match reaction {
            Reaction::WallBounce => (Velocity { y: rise, ..scaled_velocity(self.build, 170, 0) }, "wall"),
            _ => (Velocity { y: Speed(-rise.0), ..scaled_velocity(self.build, 10, 0) }, "ground"),
        };
        last_hit(&mut made, |hit| {
            (hit.reaction, hit.impact, hit.weight, hit.shake) = (reaction, impact, Weight::Heavy, Ticks(8));
        });
        self.put(made);
        self.earn(self.id, 50);
        Ok(format!("{}. Its victim bounces off the {surface}, and can be hit again.", self.where_it_is()))
    }
}
