//! What has been working for the CPU in this match.

use vscc_core::Guard;

use super::tactics::{Tactic, Tactics, Worth, worth_of};
use crate::fighter::State;
use crate::{Fighter, Impact};

#[derive(Clone, Copy, Debug, Default, Hash)]
pub(super) struct Record {
    /// The per cent chance that it hits an opponent who is free to block.
    pub odds: i32,
    /// How much better it has done than was expected, in hundredths of an average attack's damage.
    pub credit: i32,
    /// The per cent chance that it leaves the CPU open, though it seems sure to hit.
    pub doubt: i32,
}

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Results {
    /// For each of the kit's commands.
    pub records: Vec<Record>,
    /// As a record's credit.
    pub jumping: i32,
    /// How often it has been grabbed.
    pub throws_taken: u8,
    /// The room that it leaves between itself and an attack, in hundredths of its height. It grows with each misjudgement.
    pub margin: i32,
    /// The most damage that it has taken at once.
    pub worst_combo: u32,
    command: Option<u32>,
    is_free: bool,
    /// Ticks for which it has been free since the credits last faded.
    age: u16,
    is_in_jump: bool,
}

const MOST_CREDIT: i32 = 20;
const LEAST_CREDIT: i32 = -200;
const FADE_TICKS: u16 = 40;
const LEAST_DOUBT: i32 = 8;
const MOST_MARGIN: i32 = 12;

impl Results {
    pub fn new(tactics: &Tactics) -> Self {
        let record = |tactic: &Tactic| {
            let for_guard = match tactic.guard {
                _ if tactic.reach.shoots => -10,
                Guard::Mid => 0,
                Guard::Low | Guard::Overhead => 10,
                Guard::Unblockable => 45,
            };
            Record { odds: (50 - 2 * tactic.reach.startup()).clamp(20, 40) + for_guard, credit: 0, doubt: LEAST_DOUBT }
        };
        Self { records: tactics.all.iter().map(record).collect(), ..Self::default() }
    }

    /// A move counts as a miss until it connects.
    pub fn tried(&mut self, command: u32) {
        let record = &mut self.records[command as usize];
        record.credit -= 15;
        record.doubt = (record.doubt * 7 / 8).max(LEAST_DOUBT);
    }

    /// Remembers what it is doing, so as to know what to blame.
    pub fn note(&mut self, me: &Fighter) {
        // A throw's damage comes long after the mistake.
        if me.is_reeling() {
            return;
        }
        self.age += u16::from(me.state == State::Free);
        if self.age == FADE_TICKS {
            self.fade();
        }
        self.command = if let State::Acting(sequence) = me.state { sequence.command } else { None };
        self.is_free = me.state == State::Free;
        self.is_in_jump = me.is_airborne();
    }

    /// `average` is the damage of an average attack of the opponent's.
    pub fn punished(&mut self, impact: &Impact, average: Worth) {
        self.worst_combo = self.worst_combo.max(impact.combo.damage);
        let blame = (15 * worth_of(impact.damage) / average).min(80) as i32;
        for credit in self
            .command
            .map(|command| &mut self.records[command as usize].credit)
            .into_iter()
            .chain(self.is_in_jump.then_some(&mut self.jumping))
        {
            *credit = (*credit - blame).max(LEAST_CREDIT);
        }
        if let Some(command) = self.command.filter(|_| impact.combo.hits == 1) {
            let doubt = &mut self.records[command as usize].doubt;
            *doubt += (100 - *doubt) / 3;
        }
        let has_misjudged = self.is_free && !self.is_in_jump && impact.combo.hits == 1;
        self.margin = (self.margin + 2 * i32::from(has_misjudged)).min(MOST_MARGIN);
    }

    /// `could_block` says whether the victim had the chance to.
    pub fn connected(&mut self, tactics: &Tactics, impact: &Impact, could_block: bool) {
        let Some(used) = tactics.all.iter().find(|tactic| tactic.id == impact.of_move) else { return };
        for (tactic, record) in tactics.all.iter().zip(&mut self.records).filter(|(it, _)| it.id == used.id) {
            record.credit = (record.credit + if impact.blocked { 12 } else { 18 }).min(MOST_CREDIT);
            if could_block || tactic.reach.grabs {
                record.learn(!impact.blocked, 5);
            }
        }
        if could_block {
            self.learn_of(tactics, |tactic| tactic.guard == used.guard, !impact.blocked, 10);
        }
    }

    pub fn throw_broken(&mut self, tactics: &Tactics) {
        self.learn_of(tactics, |tactic| tactic.reach.grabs, false, 3);
    }

    fn learn_of(&mut self, tactics: &Tactics, is_alike: impl Fn(&Tactic) -> bool, hit: bool, slowness: i32) {
        let alike = tactics.all.iter().zip(&mut self.records).filter(|(tactic, _)| is_alike(tactic));
        alike.for_each(|(_, record)| record.learn(hit, slowness));
    }

    /// Old lessons count for less, so that a move gets another try.
    fn fade(&mut self) {
        self.age = 0;
        let credits = self.records.iter_mut().map(|record| &mut record.credit).chain([&mut self.jumping]);
        credits.for_each(|credit| *credit = *credit * 7 / 8);
    }
}

impl Record {
    fn learn(&mut self, hit: bool, slowness: i32) {
        self.odds += (if hit { 100 } else { 0 } - self.odds) / slowness;
    }
}
