//! What the editor shows but the character does not store, worked out once after each edit or step.

use vscc_core::karma::Score;
use vscc_core::timing::FrameData;
use vscc_core::{Destination, Move, MoveId, Speed, Velocity, play, priority, rules};

use super::damage::Pricing;
use super::form::SlotLists;
use super::lanes::{self, Bar};
use super::links;
use super::notes::Notes;
use crate::context::Context;
use crate::draft::Spot;

#[derive(Default)]
pub struct Facts {
    as_of: Option<(u64, Spot)>,
    pub frame_data: FrameData,
    /// The move that the current one is priced with, and its score.
    pub score: Option<(MoveId, Score)>,
    pub pricing: Option<Pricing>,
    /// For each input, a move that always wins over it.
    pub shadows: Vec<Option<MoveId>>,
    /// The speed that the fighter brings into the current frame, x forward.
    pub carried: Velocity,
    pub slots: SlotLists,
    pub notes: Notes,
    pub bars: Vec<Bar>,
    /// The first move with a branch that the player can take into this one.
    pub offered_by: Option<String>,
    /// Empty until `list_destinations` is asked for them.
    pub destinations: Vec<Destination>,
}

impl Facts {
    pub fn current_move(&self) -> Option<MoveId> {
        self.as_of.map(|(_, spot)| spot.current_move)
    }

    pub fn catch_up(&mut self, cx: &Context) {
        let (spot, character) = (cx.draft.spot(), cx.character());
        let as_of = Some((cx.draft.revision(), spot));
        if self.as_of == as_of {
            return;
        }
        let (id, current) = (spot.current_move, cx.draft.current_move());
        let inputs = current.map_or(&[][..], |current| current.inputs());
        let before = current.and_then(|current| {
            play::once(current, rules::gravity(character)).take_while(|pose| pose.playhead.frame() != spot.frame).last()
        });
        let frame_data = FrameData::of(character, id);
        let score = cx.draft.score(id);
        let shadows: Vec<_> = inputs.iter().map(|input| priority::shadowed_by(&character.moves, id, input)).collect();
        // A branch that offers the rival too, as a run offers every attack, is no way round it.
        let rival = shadows.iter().copied().collect::<Option<Vec<_>>>().and_then(|all| all.first().copied());
        let rival = rival.and_then(|rival| Some((rival, character.moves.get(rival)?)));
        let offers_rival =
            |from: &Move| rival.is_some_and(|(id, rival)| from.branches.iter().any(|branch| branch.offers(id, rival)));
        *self = Self {
            as_of,
            frame_data: if character.is_projectile(id) { frame_data.as_projectile() } else { frame_data },
            pricing: score.as_ref().and_then(|(leader, score)| Pricing::of(character, id, *leader, score)),
            score,
            shadows,
            carried: before.map_or_else(Velocity::default, |pose| Velocity {
                x: Speed(pose.body.facing.orient(pose.body.velocity.x.0)),
                ..pose.body.velocity
            }),
            slots: SlotLists::of(character),
            notes: Notes::of_move(character, id, spot.frame),
            bars: lanes::bars(character, id),
            offered_by: links::offering(character, id).find(|from| !offers_rival(from)).map(|from| from.name.clone()),
            destinations: Vec::new(),
        };
    }

    /// It takes a look at every frame of the fighter, so it waits until the list could be opened.
    pub fn list_destinations(&mut self, are_wanted: bool, cx: &Context) {
        if are_wanted && self.destinations.is_empty() {
            self.destinations = links::destinations(cx.character());
        }
    }
}
