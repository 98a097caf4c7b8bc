//! A move launched by a frame: it plays again and again, free of gravity, until its lifetime or its hits are spent.

use vscc_core::step::{Body, Cues, Forces, Playhead};
use vscc_core::{Frame, Spawn};

use crate::kit::{ActionId, Kit};
use crate::stage::on_stage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Projectile {
    pub owner: usize,
    /// The owner's sequence that launched it, and that sequence's leader.
    pub attempt: u32,
    pub leader: ActionId,
    pub action: ActionId,
    pub playhead: Playhead,
    pub body: Body,
    pub freeze: u16,
    pub frozen: bool,
    ticks_played: u16,
    links: usize,
    /// A burst or a fading trail plays only once.
    once: bool,
    /// A bit for each run of attacking frames that has landed.
    spent: u64,
    hit_someone: bool,
}

impl Projectile {
    pub fn launch(kit: &Kit, spawn: Spawn, from: &Body, owner: usize, attempt: u32, leader: ActionId) -> Option<Self> {
        let action = kit.playable(spawn.projectile)?;
        let body = Body { position: on_stage(spawn.offset, from), velocity: Default::default(), ..*from };
        Some(Self {
            owner,
            attempt,
            leader,
            action,
            playhead: Playhead::default(),
            body,
            freeze: 0,
            frozen: false,
            ticks_played: 0,
            links: kit.action(action).links,
            once: false,
            spent: 0,
            hit_someone: false,
        })
    }

    pub fn frame<'a>(&self, kit: &'a Kit) -> &'a Frame {
        &kit.action(self.action).playing.frames[self.playhead.frame]
    }

    /// Whether it has a hit left to land.
    pub fn is_armed(&self, kit: &Kit) -> bool {
        (self.spent.count_ones() as usize) < kit.action(self.action).blows.len().min(u64::BITS as usize)
    }

    fn blow_bit(&self, kit: &Kit) -> u64 {
        1 << (kit.action(self.action).blow_at(self.playhead.frame) % u64::BITS as usize)
    }

    /// Whether it can hit on this tick.
    pub fn strikes(&self, kit: &Kit) -> bool {
        !self.frozen && self.frame(kit).strikes() && self.spent & self.blow_bit(kit) == 0
    }

    pub fn spend(&mut self, kit: &Kit) {
        self.spent |= self.blow_bit(kit);
        self.hit_someone = true;
    }

    /// Steps past the tick that was last played. Says whether it flies on.
    pub fn resume(&mut self, kit: &Kit) -> bool {
        let action = kit.action(self.action);
        if self.hit_someone && !self.is_armed(kit) {
            self.body.velocity = Default::default();
            return self.turn_into(kit, action.on_hit);
        }
        self.frozen = self.freeze > 0;
        if self.frozen {
            self.freeze -= 1;
            return true;
        }
        let next = self.playhead.advance(&action.playing, Cues { held: true, airborne: true, landed: false });
        if self.ticks_played >= action.playing.lifetime.0 || (next.is_none() && self.once) {
            return self.turn_into(kit, action.next);
        }
        self.playhead = next.unwrap_or_else(|| {
            self.body.velocity = Default::default();
            Playhead::default()
        });
        true
    }

    fn turn_into(&mut self, kit: &Kit, follower: Option<ActionId>) -> bool {
        let is_next = follower == kit.action(self.action).next && !self.hit_someone;
        let Some(action) = follower.filter(|_| !is_next || self.links > 0) else { return false };
        *self = Self {
            action,
            playhead: Playhead::default(),
            freeze: 0,
            frozen: false,
            ticks_played: 0,
            links: if is_next { self.links - 1 } else { kit.action(action).links },
            once: kit.action(action).blows.is_empty(),
            spent: 0,
            hit_someone: false,
            ..*self
        };
        true
    }

    /// Enters the frame if this is its first tick, and moves. Returns that frame.
    pub fn travel<'a>(&mut self, kit: &'a Kit) -> Option<&'a Frame> {
        let entered = self.playhead.is_entering().then(|| self.frame(kit));
        if let Some(frame) = entered {
            self.body.enter(frame);
        }
        self.body.travel(Forces::NONE);
        self.ticks_played = self.ticks_played.saturating_add(1);
        entered
    }
}
