//! The whole fighter.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr, MapPreventDuplicates};
use smart_default::SmartDefault;
use vscc_media::Rgb;

use super::stored::Within;
use super::{
    Contents, Counter, Frame, Move, MoveId, Moves, Percent, Personality, Picture, PictureId, Rect, Role, Slots, Sound,
    SoundId, Speed, Ticks, Velocity,
};
use crate::limits::{LimitReached, MAX_COUNTERS};
use crate::sources::Receipt;

/// Counting the first, which is the art itself.
pub const PALETTE_OPTIONS: usize = 8;

/// A recolouring of the body pictures. It maps colours, not indices, so it survives new and re-saved pictures.
#[derive(Clone, Debug, PartialEq, Eq, SmartDefault, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table such as [palette.2]")]
pub struct PaletteOption {
    /// Whether colours without a swap get the automatic costume recolour, or stay as they are.
    #[default(true)]
    #[serde(skip_serializing_if = "Clone::clone")]
    pub automatic: bool,
    #[serde(with = "As::<MapPreventDuplicates<DisplayFromStr, DisplayFromStr>>")]
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub swaps: BTreeMap<Rgb, Rgb>,
}

/// A file that belongs in the directory but has no slot: a text note, a scene or a palette.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    pub file: String,
    pub contents: Contents,
}

/// The size of the standing fighter, in pixels of the art. Karma and default speeds are relative to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Build {
    pub area: i64,
    pub width: i32,
    pub height: i32,
}

/// The fields that are not skipped are attributes: see [`crate::attribute`].
#[derive(Clone, Debug, PartialEq, Eq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Character {
    /// The name shown in a match. The folder keeps its own.
    pub name: String,
    /// Who made this fighter.
    pub author: String,
    /// Most fighters have 1000.
    #[default(Self::USUAL_LIFE)]
    #[serde(with = "Within::<u32, 1, { u32::MAX }>")]
    #[schemars(range(max = 99_999), extend("step" = 50))]
    pub life: u32,
    /// Pixels a tick lost from the upward speed, each tick. 0.44 suits art 90 tall.
    #[default(Self::DEFAULT_GRAVITY)]
    #[schemars(range(min = 0.004, max = 16), extend("step" = 8))]
    pub gravity: Speed,
    /// How close another fighter can stand, in pixels of the art.
    ///
    /// By default the width of the standing target boxes.
    #[schemars(range(min = 1, max = 9999))]
    pub body_width: Option<u16>,
    /// How large the art is shown beside other fighters, who are about 90 pixels tall.
    ///
    /// Every length and speed scales with it.
    #[default(Percent::FULL)]
    #[serde(with = "Within::<Percent, 1, 65535>")]
    #[schemars(range(min = 5, max = 1600), extend("step" = 25))]
    pub art_scale: Percent,
    /// Shown beside the life bar, and exported. With none, the standing pose serves.
    pub portrait: Option<PictureId>,
    /// How often the fighter can jump again in the air.
    #[schemars(range(max = 9))]
    pub air_jumps: u8,
    /// # Air jump
    /// The speed of a jump in the air, forward and up. With none, it is that of a jump from the ground.
    pub air_jump_speed: Option<Velocity>,
    /// # Air jump height
    /// How far above the ground, in pixels, the fighter must be to jump again.
    #[schemars(range(max = 999))]
    pub air_jump_height: u16,
    /// # Block in the air
    /// Holding back in a jump blocks all but lows.
    pub air_block: bool,
    /// For how long a victim can break this fighter's throws, by pressing any button.
    #[schemars(range(max = 60))]
    pub throw_break: Ticks,
    /// # Combo scaling
    /// Each move of a combo deals this much less than the one before, down to 30%.
    #[schemars(range(max = 70))]
    pub scaling: Percent,
    /// A press made this many ticks too early still starts its move.
    #[default(crate::rules::BUFFER)]
    #[schemars(range(max = 30))]
    pub input_buffer: Ticks,
    /// # Karma from play
    /// What the CPU's matches showed at import, beyond what the formula sees.
    #[schemars(range(min = -999_999, max = 999_999), extend("step" = 50))]
    pub measured_karma: i32,
    /// Only the first `limits::MAX_COUNTERS` work.
    pub counters: Vec<Counter>,
    /// How the CPU plays this fighter.
    pub personality: Personality,
    /// What each import made, so that importing again can tell what you have changed or deleted since.
    pub imports: Vec<Receipt>,
    /// Options 2 to 8.
    #[serde(skip)]
    pub palettes: Arc<[PaletteOption; PALETTE_OPTIONS - 1]>,
    #[serde(skip)]
    pub pictures: Slots<PictureId, Picture>,
    #[serde(skip)]
    pub sounds: Slots<SoundId, Sound>,
    #[serde(skip)]
    pub moves: Moves,
    /// In the order of their names.
    #[serde(skip)]
    pub documents: Vec<Document>,
}

impl Character {
    pub const USUAL_LIFE: u32 = 1000;
    pub const DEFAULT_GRAVITY: Speed = Speed(112);

    /// With no moves at all.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// With the required moves, each one empty frame.
    pub fn blank(name: impl Into<String>) -> Self {
        let mut character = Self::new(name);
        for (id, role) in (0..).zip(Role::REQUIRED) {
            character.moves.set(MoveId(id), Move { frames: vec![Frame::default()], ..Move::for_role(role) });
        }
        character
    }

    pub fn frames(&self) -> impl Iterator<Item = &Frame> {
        self.moves.iter().flat_map(|(_, found)| &found.frames)
    }

    /// The slots that frames or the portrait refer to, filled or not.
    pub fn used_pictures(&self) -> FxHashSet<PictureId> {
        self.frames().filter_map(|frame| frame.picture).chain(self.portrait).collect()
    }

    /// The slots that frames or hits refer to, filled or not.
    pub fn used_sounds(&self) -> FxHashSet<SoundId> {
        self.frames().flat_map(Frame::sounds).collect()
    }

    /// Adds all or none. A blank that a frame refers to is passed over, or that frame would show the new picture.
    pub fn add_pictures(&mut self, pictures: Vec<Picture>) -> Result<Vec<PictureId>, LimitReached> {
        let used = self.used_pictures();
        self.pictures.add(pictures, |id| used.contains(&id))
    }

    /// As `add_pictures`.
    pub fn add_sounds(&mut self, sounds: Vec<Sound>) -> Result<Vec<SoundId>, LimitReached> {
        let used = self.used_sounds();
        self.sounds.add(sounds, |id| used.contains(&id))
    }

    /// The moves that some frame spawns, and those that they lead to, except any that the fighter also does.
    pub fn projectiles(&self) -> FxHashSet<MoveId> {
        let mut found = FxHashSet::default();
        let mut pending: Vec<MoveId> = self.frames().filter_map(|frame| Some(frame.spawn?.projectile)).collect();
        while let Some(id) = pending.pop() {
            if let Some(projectile) = self.moves.get(id).filter(|_| found.insert(id)) {
                pending.extend(projectile.links());
            }
        }
        found.retain(|&id| self.moves.get(id).is_some_and(Move::is_follow_up));
        found
    }

    /// Whether it is one of `projectiles`. Most moves are ruled out without a look at every frame.
    pub fn is_projectile(&self, id: MoveId) -> bool {
        self.moves.get(id).is_some_and(Move::is_follow_up) && self.projectiles().contains(&id)
    }

    /// The moves that are shown as effects and sparks, except any that the fighter also does.
    pub fn effects(&self) -> FxHashSet<MoveId> {
        let shown = self.frames().flat_map(Frame::shown_moves);
        shown.filter(|&id| self.moves.get(id).is_some_and(Move::is_follow_up)).collect()
    }

    /// The place among `counters` of the one with this name, in any letter case.
    pub fn counter(&self, name: &str) -> Option<usize> {
        self.counters.iter().take(MAX_COUNTERS).position(|counter| counter.name.eq_ignore_ascii_case(name))
    }

    /// The pictures that share the body palette and are recoloured.
    pub fn body_pictures(&self) -> FxHashSet<PictureId> {
        let (projectiles, effects) = (self.projectiles(), self.effects());
        let own_moves = self.moves.iter().filter(|(id, _)| !projectiles.contains(id) && !effects.contains(id));
        let worn: FxHashSet<_> = own_moves.flat_map(|(_, own)| &own.frames).filter_map(|frame| frame.picture).collect();
        let body = self.pictures.iter().filter(|(id, picture)| picture.body.unwrap_or_else(|| worn.contains(id)));
        body.map(|(id, _)| id).collect()
    }

    /// The pose at rest: the first of `stand`, or else the one that `intro` ends on.
    pub fn standing_frame(&self) -> Option<&Frame> {
        let (_, standing) = self.moves.standing_in_for(Role::Stand)?;
        let mut poses = standing.frames.iter().filter(|frame| frame.picture.is_some());
        if standing.role() == Some(Role::Stand) { poses.next() } else { poses.next_back() }
    }

    /// The box around a frame's visible pixels, after its flips and offset.
    pub fn figure_in(&self, frame: &Frame) -> Option<Rect> {
        Some(frame.place(self.pictures.get(frame.picture?)?.figure()?))
    }

    /// From the standing target boxes, or failing those the first picture's figure.
    pub fn build(&self) -> Option<Build> {
        let of = |boxes: &[Rect]| {
            let (around, area) = (Rect::around(boxes.iter().copied())?, Rect::union_area(boxes));
            (area > 0).then_some(Build { area, width: around.width(), height: around.height() })
        };
        let standing = self.standing_frame().and_then(|frame| of(&frame.targets));
        standing.or_else(|| of(&[self.pictures.iter().find_map(|(_, picture)| picture.solid_figure())?]))
    }

    /// A move for the user to edit, which a later import will then leave alone.
    pub fn amend(&mut self, id: MoveId, edit: impl FnOnce(&mut Move)) {
        let Some(before) = self.moves.get(id) else { return };
        let mut after = before.clone();
        edit(&mut after);
        if after != *before {
            after.amended |= after.source.is_some();
            self.moves.set(id, after);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{BUILD, fighter, jab, picture};
    use crate::{Point, Spawn, Trigger};

    #[test]
    fn a_blank_is_reused_only_when_no_frame_refers_to_it() {
        let mut character = fighter();
        assert_eq!(character.add_pictures(vec![picture(), picture()]), Ok(vec![PictureId(1), PictureId(2)]));
        character.pictures.remove(PictureId(0));
        character.pictures.remove(PictureId(1));
        assert_eq!(character.add_pictures(vec![picture(), picture()]), Ok(vec![PictureId(1), PictureId(3)]));
    }

    #[test]
    fn too_many_pictures_add_none() {
        let mut character = fighter();
        assert!(character.add_pictures(vec![picture(); 65_535]).is_err());
        assert_eq!(character.pictures.count(), 1);
    }

    #[test]
    fn a_projectile_is_not_body_art_and_leaves_no_link_behind() {
        let mut character = fighter();
        let flame = character.add_pictures(vec![picture()]).unwrap()[0];
        let frames = vec![Frame { picture: Some(flame), ..Frame::default() }];
        let projectile = character.moves.add(Move { frames, ..Move::new("Flame", Trigger::Player(vec![])) }).unwrap();
        let mut throw = jab();
        throw.frames[1].spawn = Some(Spawn { projectile, offset: Point::default() });
        let throw = character.moves.add(throw).unwrap();
        assert_eq!(character.body_pictures().into_iter().collect::<Vec<_>>(), [PictureId(0)]);
        character.moves.remove(projectile);
        assert_eq!(character.moves.get(throw).unwrap().links().count(), 0);
    }

    #[test]
    fn the_build_comes_from_standing_boxes_or_else_the_first_figure() {
        let mut character = fighter();
        assert_eq!(character.build(), Some(BUILD));
        character.moves = Moves::default();
        assert_eq!(character.build(), Some(Build { area: 8, width: 2, height: 4 }));
        character.pictures.remove(PictureId(0));
        assert_eq!(character.build(), None);
    }
}
