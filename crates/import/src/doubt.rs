//! What an import is unsure of, and what the user can do about it.

use std::fmt;

use vscc_core::Role;
use vscc_core::wording::counted;

use crate::boxes::ColourHistogram;
use crate::{Animation, Cutting, Plan, Pose, Use, guess};

/// No figure can be drawn in fewer pixels of height than the first. Under the second, it may be a scrap of one.
const LEAST_HEIGHTS: [i32; 2] = [5, 12];
/// A lone picture with few clear pixels that is this many pixels on a side is no pose, but a sheet or a scene.
const SIDE_OF_A_SHEET: i32 = 400;
/// A pose in this many large separate pieces is an uncut sheet.
const PIECES_OF_A_SHEET: usize = 5;
/// An animation that has less than this fraction of the standing pose's colours may show something else.
const LEAST_LIKENESS: f32 = 0.3;

/// The setting that would put a wrong guess right. The window and the command line each name it in their own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    Cell,
    Background,
    Character,
    Faces,
    /// Saying which poses are which move.
    Moves,
    /// Saying what one animation is for, or leaving it out.
    Use,
    /// Choosing other files, or mending one.
    Files,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    /// What may be wrong, as a sentence with no full stop. It names the file, if it is about one.
    pub text: String,
    pub remedy: Remedy,
    /// Whether the result cannot be what anyone wants, so that the import is refused.
    pub is_absurd: bool,
}

impl Doubt {
    pub(crate) fn new(text: impl Into<String>, remedy: Remedy) -> Self {
        Self { text: text.into(), remedy, is_absurd: false }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Up to three names, and how many more there are.
fn listed(names: &[String]) -> String {
    match names {
        [first @ .., _, _] if first.len() > 2 => format!("{} and {} more", names[..3].join(", "), names.len() - 3),
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => names.concat(),
    }
}

fn of_standing_pose(pose: &Pose, is_alone: bool) -> Option<Doubt> {
    let (figure, height) = (pose.figure(), pose.height());
    let (text, remedy, is_absurd) = match pose.pieces() {
        _ if height < LEAST_HEIGHTS[1] => {
            let text = format!("The fighter would be only {} high", counted(height as usize, "pixel"));
            (text, Remedy::Cell, height < LEAST_HEIGHTS[0])
        }
        pieces if pieces > 1 => {
            let text = format!("The standing pose is {pieces} separate figures, so it may be a sheet that was not cut");
            (text, Remedy::Cell, pieces >= PIECES_OF_A_SHEET)
        }
        _ if is_alone
            && figure.width().min(height) >= SIDE_OF_A_SHEET
            && i64::from(pose.mass) * 3 > figure.size() * 2 =>
        {
            let text = format!(
                "The only pose fills {}x{height} pixels, so it may be a sheet that was not cut",
                figure.width()
            );
            (text, Remedy::Background, true)
        }
        _ if i64::from(pose.mass) * 100 >= figure.size() * 97 => {
            let text = "The standing pose is a solid block, so its background may have been left in";
            (text.to_owned(), Remedy::Background, false)
        }
        _ if is_alone => ("Only one pose was found".to_owned(), Remedy::Cell, false),
        _ if figure.width() > height * 3 || height > figure.width() * 6 => {
            let text = format!("The standing pose is {}x{height} pixels, an odd shape for a fighter", figure.width());
            (text, Remedy::Cell, false)
        }
        _ => return None,
    };
    Some(Doubt { text, remedy, is_absurd })
}

impl Plan {
    /// What may be wrong with the plan as it now is, the gravest first.
    pub fn doubts(&self) -> Vec<Doubt> {
        let is_whole = self.animations.iter().any(|it| matches!(it.purpose, Use::Role(Role::Stand | Role::Walk)));
        let standing = self.standing_pose().filter(|_| is_whole);
        let is_alone = self.animations.iter().flat_map(Animation::poses).count() == 1;
        let mut doubts: Vec<Doubt> = standing.and_then(|pose| of_standing_pose(pose, is_alone)).into_iter().collect();
        doubts.extend(self.file_doubts.iter().cloned());
        doubts.extend(standing.into_iter().flat_map(|standing| self.strays(standing)));
        doubts.extend(self.guesses());
        doubts.extend(standing.into_iter().flat_map(|standing| self.gaps(standing)));
        // A few more moves for a fighter need no stand, but this is most of one.
        if !is_whole && self.animations.iter().filter(|it| matches!(it.purpose, Use::Role(_))).count() > 2 {
            doubts.push(Doubt::new("No stand or walk was found in the art", Remedy::Moves));
        }
        if standing.is_some() && !self.facing.is_sure {
            doubts.push(Doubt::new("It is hard to tell which way the art faces", Remedy::Faces));
        }
        doubts.sort_by_key(|doubt| !doubt.is_absurd);
        doubts.dedup();
        doubts
    }

    /// The doubt, if any, that is grave enough to stop the import. A cell size that the user gave is taken as meant.
    pub fn refusal(&self, cutting: Cutting) -> Option<Doubt> {
        self.doubts().into_iter().find(|doubt| doubt.is_absurd && cutting.cell.is_none())
    }

    fn guesses(&self) -> Option<Doubt> {
        let mut guessed: Vec<&Animation> = self.animations.iter().filter(|it| it.is_guessed()).collect();
        guessed.sort_by_key(|animation| (animation.purpose.is_attack(), animation.confidence));
        let name = |it: &&Animation| format!("{} ({})", it.name, it.confidence);
        let doubtful: Vec<String> = guessed.iter().filter(|it| it.is_doubtful()).map(name).collect();
        let count = counted(guessed.len(), "move");
        let text = match doubtful.as_slice() {
            _ if guessed.is_empty() => return None,
            [] => format!("Only shapes tell the purpose of {count}"),
            _ => format!("Only shapes tell the purpose of {count}, and least surely of {}", listed(&doubtful)),
        };
        Some(Doubt::new(text, Remedy::Moves))
    }

    /// What a whole fighter has and this one lacks, since it may be in the art under a name that says something else.
    fn gaps(&self, standing: &Pose) -> impl Iterator<Item = Doubt> {
        let lacks = |role| self.animations.iter().all(|animation| animation.purpose != Use::Role(role));
        let has_unknown = self.animations.iter().any(|it| it.purpose == Use::Spare && !it.is_certain());
        let attacks = || self.animations.iter().filter(|animation| animation.purpose.is_attack());
        let is_wider = |pose: &Pose| pose.figure().width() - standing.figure().width() > standing.height() / 16;
        let reaches =
            |it: &Animation| it.is_corrected() || matches!(it.purpose, Use::Shoot(_)) || it.poses().any(is_wider);
        let is_crouched_hurt = |it: &Animation| {
            let is_down = |pose: &Pose| pose.height() * 3 < standing.height() * 2;
            it.purpose == Use::Role(Role::Struck) && !it.is_corrected() && it.poses().all(is_down)
        };
        let gaps = [
            (attacks().next().is_none(), "No attack was found in the art, so the attacks are made up"),
            (
                attacks().next().is_some() && !attacks().any(reaches),
                "No attack reaches out farther than the standing pose",
            ),
            (lacks(Role::Stand), "No stand was found in the art, so a walking pose is used"),
            (self.animations.iter().any(is_crouched_hurt), "The fighter does not stand in the poses for being hit"),
            (lacks(Role::Walk), "No walk was found in the art"),
            (lacks(Role::Struck) && has_unknown, "No pose for being hit was found in the art"),
        ];
        gaps.into_iter().filter(|(is_so, _)| *is_so).map(|(_, text)| Doubt::new(text, Remedy::Moves))
    }

    /// The animations that may not show the fighter, or may be cut wrongly.
    fn strays(&self, standing: &Pose) -> impl Iterator<Item = Doubt> {
        let colours = ColourHistogram::of(&standing.firm);
        let is_unlike = |pose: &Pose| colours.overlap(&ColourHistogram::of(&pose.firm)) < LEAST_LIKENESS;
        let is_missized = |pose: &Pose| pose.mass * 3 < standing.mass || pose.height() > standing.height() * 2;
        let is_uncut = |pose: &Pose| pose.mass / 2 > standing.mass && pose.pieces() > 2;
        let played =
            |it: &&Animation| !it.is_corrected() && (it.purpose.is_attack() || matches!(it.purpose, Use::Role(_)));
        let names = |is_odd: &dyn Fn(&Pose) -> bool| -> Vec<String> {
            let is_stray = |it: &&Animation| it.poses().next().is_some() && it.poses().all(is_odd);
            self.animations.iter().filter(played).filter(is_stray).map(|it| it.name.clone()).collect()
        };
        let resized = self.animations.iter().filter(|it| it.reason.ends_with(guess::RESIZED));
        let ends_lying = |it: &&Animation| it.purpose.is_attack() && it.ends_lying(standing);
        let falling = self.animations.iter().filter(played).filter(ends_lying);
        let kinds = [
            (
                Vec::from_iter(falling.map(|it| it.name.clone())),
                "The fighter attacks, yet ends lying down, in",
                Remedy::Use,
            ),
            (
                names(&|pose| is_unlike(pose) || is_missized(pose)),
                "The fighter has another size or other colours in",
                Remedy::Use,
            ),
            (
                Vec::from_iter(resized.map(|it| it.name.clone())),
                "The poses were resized to match the stand in",
                Remedy::Moves,
            ),
            (names(&is_uncut), "Several figures are in one pose in", Remedy::Cell),
        ];
        let kinds = kinds.into_iter().filter(|(names, ..)| !names.is_empty());
        kinds.map(|(names, text, remedy)| Doubt::new(format!("{text} {}", listed(&names)), remedy))
    }
}
