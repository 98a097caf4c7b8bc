//! Boxes from pixels: the editor's "Auto box", and the importer's.

mod silhouette;
mod strike;
mod targets;

use std::ops::Range;

use vscc_core::{Character, Contact, Frame, Move, MoveId, PictureId, Point, Rect, Role};

use crate::specials;
pub(crate) use silhouette::{ColourHistogram, PlacedSprite, Silhouette};
use strike::Stance;
use targets::CellScores;

/// Gives every frame of a move its target boxes, and the move its attack or block boxes. Hits keep their settings.
/// Says whether there was a picture to work from.
pub fn auto_box_move(character: &mut Character, id: MoveId) -> bool {
    let Some((fitter, poses, purpose)) = prepare_move(character, id) else { return false };
    character.amend(id, |edited| fitter.box_move(edited, &poses, purpose));
    true
}

/// Gives one frame its target boxes. Its attack, grab or block boxes are fitted anew; if the move has none yet, the
/// frame gets one if it is where the move strikes or blocks. Says whether there was a picture to work from.
pub fn auto_box_frame(character: &mut Character, id: MoveId, index: usize) -> bool {
    let Some((fitter, poses, purpose)) = prepare_move(character, id) else { return false };
    let Some(Some(pose)) = poses.get(index) else { return false };
    character.amend(id, |edited| {
        let is_first = purpose == BoxKind::Attack && edited.frames.iter().all(|frame| frame.boxes.is_empty());
        let strikes = is_first && fitter.blows(&poses).iter().any(|blow| blow.contains(&index));
        let earlier = index.checked_sub(1).map_or(Vec::new(), |before| edited.frames[before].targets.clone());
        let frame = &mut edited.frames[index];
        if purpose == BoxKind::Projectile {
            return fitter.box_projectile(frame, pose);
        }
        frame.targets = fitter.targets(pose, &earlier);
        if purpose == BoxKind::Block || !frame.boxes_of(Contact::Block).is_empty() {
            fitter.fit_block_box(frame);
        } else if strikes || frame.strikes() {
            fitter.fit_attack_box(frame, pose);
        }
    });
    true
}

/// Shows a picture in a frame. A frame's first picture brings target boxes, as tight as the standing pose's: a loose
/// box would make Karma think the move wide open.
pub fn give_picture(character: &Character, frame: &mut Frame, id: PictureId) {
    if frame.picture.replace(id).is_some() || !frame.targets.is_empty() {
        return;
    }
    frame.targets =
        prepare_frame(character, frame).map(|(fitter, pose)| fitter.targets(&pose, &[])).unwrap_or_default();
}

/// The attack, grab or block box, as `frame.contact` says, that its picture suggests.
pub fn suggested_box(character: &Character, frame: &Frame) -> Option<Rect> {
    let ((fitter, pose), mut boxed) = (prepare_frame(character, frame)?, frame.clone());
    if frame.contact == Contact::Block {
        fitter.fit_block_box(&mut boxed);
    } else {
        fitter.fit_attack_box(&mut boxed, &pose);
    }
    boxed.boxes.pop()
}

/// The fitter and silhouette for one frame, ignoring the rest of its move.
fn prepare_frame(character: &Character, frame: &Frame) -> Option<(BoxFitter, Silhouette)> {
    let mut references = character.standing_frame().into_iter().chain([frame]);
    let fitter = references.find_map(|reference| with_pose(character, reference, BoxFitter::new))?;
    let pose = with_pose(character, frame, |placed| fitter.silhouette(placed))?;
    Some((fitter, pose))
}

fn prepare_move(character: &Character, id: MoveId) -> Option<(BoxFitter, Vec<Option<Silhouette>>, BoxKind)> {
    let boxed = character.moves.get(id)?;
    let mut references = character.standing_frame().into_iter().chain(&boxed.frames);
    let fitter = references.find_map(|frame| with_pose(character, frame, BoxFitter::new))?;
    let poses = fitter.poses(character, boxed);
    let purpose = match character.is_projectile(id) {
        true => BoxKind::Projectile,
        false => BoxKind::of(boxed),
    };
    poses.iter().any(Option::is_some).then_some((fitter, poses, purpose))
}

fn with_pose<T>(character: &Character, frame: &Frame, work: impl FnOnce(PlacedSprite<'_>) -> T) -> Option<T> {
    let picture = character.pictures.get(frame.picture?)?;
    let sprite = picture.sprite().ok().filter(|sprite| sprite.width > 0)?;
    Some(work(PlacedSprite::in_frame(&sprite, picture, frame)))
}

/// Which boxes a move needs besides its targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BoxKind {
    Harmless,
    Attack,
    /// An attack that must hit with a leg.
    Kick,
    Block,
    Projectile,
}

impl BoxKind {
    pub fn of(boxed: &Move) -> Self {
        let strikes = boxed.frames.iter().any(Frame::strikes);
        let blocks = boxed.frames.iter().any(|frame| !frame.boxes_of(Contact::Block).is_empty());
        match boxed.role() {
            Some(Role::Block | Role::CrouchBlock) => Self::Block,
            _ if strikes => Self::Attack,
            None if !blocks && boxed.frames.iter().all(|frame| frame.spawn.is_none()) => Self::Attack,
            _ => Self::Harmless,
        }
    }
}

/// Fits boxes to poses, which it measures against the standing pose.
pub(crate) struct BoxFitter {
    colours: ColourHistogram,
    standing: Silhouette,
    pub standing_targets: Vec<Rect>,
    stance: Stance,
}

impl BoxFitter {
    pub fn new(placed: PlacedSprite<'_>) -> Self {
        let colours = ColourHistogram::of(placed.sprite);
        let firm = placed.sprite.firm();
        let placed = placed.part(&firm);
        let standing = Silhouette::of(placed, Silhouette::step_for(placed.bounds), &colours);
        let standing_targets = CellScores::of(&standing, placed.bounds.height()).boxes(&[]);
        let body = Rect::around(standing_targets.iter().copied()).unwrap_or(placed.bounds);
        let stance =
            Stance { front: body.right.into(), height: i32::from(body.top).max(body.height()).max(1), kicks: false };
        Self { colours, standing, standing_targets, stance }
    }

    fn silhouette(&self, placed: PlacedSprite<'_>) -> Silhouette {
        Silhouette::of(placed, self.standing.step, &self.colours)
    }

    pub fn poses(&self, character: &Character, of: &Move) -> Vec<Option<Silhouette>> {
        of.frames.iter().map(|frame| with_pose(character, frame, |placed| self.silhouette(placed))).collect()
    }

    /// The height at which a projectile should leave this frame: that of its farthest-reaching part.
    pub fn launch_height(&self, character: &Character, frame: &Frame) -> Option<i32> {
        with_pose(character, frame, |placed| self.stance.height_of_tip(&self.silhouette(placed)))?
    }

    fn blows(&self, poses: &[Option<Silhouette>]) -> Vec<Range<usize>> {
        self.stance.blows(poses, &self.standing)
    }

    fn targets(&self, pose: &Silhouette, earlier: &[Rect]) -> Vec<Rect> {
        let earlier = if earlier.is_empty() { &self.standing_targets } else { earlier };
        CellScores::of(pose, self.stance.height).boxes(earlier)
    }

    /// `poses` are those of the move's frames.
    pub fn box_move(&self, boxed: &mut Move, poses: &[Option<Silhouette>], purpose: BoxKind) {
        let mut earlier = Vec::new();
        for (frame, pose) in boxed.frames.iter_mut().zip(poses) {
            let Some(pose) = pose else { continue };
            if purpose == BoxKind::Projectile {
                self.box_projectile(frame, pose);
                continue;
            }
            frame.targets = self.targets(pose, &earlier);
            earlier.clone_from(&frame.targets);
            if purpose == BoxKind::Block || !frame.boxes_of(Contact::Block).is_empty() {
                self.fit_block_box(frame);
            }
        }
        match purpose {
            BoxKind::Attack => self.place_blows(boxed, poses, self.stance),
            BoxKind::Kick => self.place_blows(boxed, poses, self.stance.kicking(poses)),
            _ => {}
        }
    }

    fn place_blows(&self, boxed: &mut Move, poses: &[Option<Silhouette>], stance: Stance) {
        let settings = |run: Range<usize>| (boxed.frames[run.start].contact, boxed.hit_of(run.start));
        let earlier: Vec<_> = boxed.hit_runs().map(settings).collect();
        // An uppercut comes down in the pose of its blow, but no longer strikes.
        let fall = specials::fall_of(boxed);
        for frame in boxed.frames.iter_mut().filter(|frame| frame.strikes()) {
            (frame.boxes, frame.hit, frame.new_hit) = (Vec::new(), None, false);
        }
        for (number, blow) in stance.blows(poses, &self.standing).into_iter().enumerate() {
            let kept = earlier.get(number).or(earlier.last());
            for index in blow.clone().take_while(|&index| index == blow.start || Some(index) != fall) {
                let (frame, Some(pose)) = (&mut boxed.frames[index], &poses[index]) else { continue };
                frame.contact = kept.map_or(Contact::Attack, |(contact, _)| *contact);
                frame.boxes = stance.attack_box(pose, &self.standing).into_iter().collect();
            }
            if let Some(&(_, hit)) = kept {
                boxed.set_hit(blow.start, hit);
            }
        }
    }

    fn fit_attack_box(&self, frame: &mut Frame, pose: &Silhouette) {
        if frame.contact == Contact::Block {
            frame.contact = Contact::Attack;
        }
        frame.boxes = self.stance.attack_box(pose, &self.standing).into_iter().collect();
    }

    /// Sets a block box over the front half of the target boxes, reaching a little past them.
    fn fit_block_box(&self, frame: &mut Frame) {
        let Some(body) = Rect::around(frame.targets.iter().copied()) else { return };
        let margin = (self.stance.height / 20).max(1);
        let back = Point::clamped(i32::from(body.left) + body.width() / 2, body.bottom.into());
        let front = Point::clamped(i32::from(body.right) + margin, i32::from(body.top) + margin);
        (frame.contact, frame.boxes) = (Contact::Block, vec![Rect::between(back, front)]);
    }

    fn box_projectile(&self, frame: &mut Frame, pose: &Silhouette) {
        (frame.contact, frame.boxes, frame.targets) = (Contact::Attack, vec![pose.bounds], Vec::new());
    }
}
