//! Where and when a move strikes. The arena's CPU and an exported CPU both choose their moves by this.

use crate::play::{Pose, Solo};
use crate::runner::{MoveIndex, MoveSet};
use crate::step::Facing;
use crate::{Contact, Rect, Speed};

/// Enough to follow a flurry or a projectile, and few enough to test quickly.
const MOST_ZONES: usize = 8;
/// Ticks of attack that one zone may span.
const ZONE_TICKS: i32 = 6;
/// Ten seconds. No CPU plans further ahead.
const HORIZON: i32 = 600;

/// Of a move that hits nothing, with its `next` moves and projectiles. Areas are measured from where it starts.
#[derive(Clone, Debug, Default)]
pub struct Reach {
    /// Everywhere that it strikes: each area, with the tick from which it does. The earliest is first.
    pub zones: Vec<(i32, Rect)>,
    /// The area that the fighter's own first hit sweeps. Later hits usually count on that one having landed.
    pub first_hit: Option<Rect>,
    /// Whether that hit is a grab.
    pub grabs: bool,
    /// The area that its projectiles sweep.
    pub projectiles: Option<Rect>,
    /// Whether a projectile strikes before the fighter does.
    pub shoots: bool,
    /// Ticks until the fighter has control again.
    pub length: i32,
    /// How many pixels forward the fighter is by then.
    pub travel: i32,
}

impl Reach {
    pub fn of(moves: &impl MoveSet, index: MoveIndex, gravity: Speed) -> Self {
        let (mut reach, mut solo, mut hits_begun) = (Self::default(), Solo::new(moves, index, gravity), 0);
        for tick in 0..HORIZON {
            let is_playing = solo.step(moves, |_| {});
            if !is_playing && solo.projectiles.is_empty() {
                break;
            }
            let mut poses = solo.poses(moves);
            if let Some(fighter) = poses.next().filter(|_| is_playing) {
                (reach.length, reach.travel) = (tick + 1, fighter.body.position.pixels().0);
                hits_begun += i32::from(fighter.playhead.begins_hit(fighter.playing));
                if let Some(area) = reach.note(tick, fighter).filter(|_| hits_begun == 1) {
                    reach.first_hit = Rect::around(reach.first_hit.into_iter().chain([area]));
                    reach.grabs = fighter.frame.contact == Contact::Grab;
                }
            }
            for projectile in poses {
                let area = reach.note(tick, projectile);
                reach.shoots |= area.is_some() && reach.first_hit.is_none();
                reach.projectiles = Rect::around(reach.projectiles.into_iter().chain(area));
            }
        }
        reach
    }

    /// Ticks before it first strikes. For a harmless move, all of them.
    pub fn startup(&self) -> i32 {
        self.zones.first().map_or(self.length, |&(tick, _)| tick)
    }

    /// Adds the area in which `pose` strikes to the zones, and returns it.
    fn note(&mut self, tick: i32, Pose { frame, body, .. }: Pose<'_>) -> Option<Rect> {
        let boxes = Rect::around(frame.boxes.iter().copied()).filter(|_| frame.strikes())?;
        let (x, y) = body.position.pixels();
        let area = if body.facing == Facing::Left { boxes.mirrored() } else { boxes }.shifted(x, y);
        let is_full = self.zones.len() == MOST_ZONES;
        match self.zones.last_mut().filter(|(since, _)| is_full || tick - *since < ZONE_TICKS) {
            Some((_, zone)) => *zone = Rect::around([*zone, area])?,
            None => self.zones.push((tick, area)),
        }
        Some(area)
    }
}
