//! Frames that were exported from a M.U.G.E.N character, and are named by its numbers for groups of pictures.

use crate::names::Name;
use crate::read::Clip;

/// The last number in its name, if that says nothing else.
fn group_of(clip: &Clip) -> Option<u64> {
    clip.name.without_frame_number().1.filter(|_| !clip.numbers.is_empty() && !clip.name.has_action())
}

fn name_of(group: u64) -> Option<String> {
    let role = match group {
        0 => "idle",
        11 => "crouch",
        20 => "walk",
        21 => "walk back",
        41 => "jump",
        100 => "run",
        120 | 130 => "block",
        131 => "crouch block",
        180 => "win",
        190 => "intro",
        200..400 => return Some(format!("attack {group}")),
        400..600 => return Some(format!("crouch attack {group}")),
        600..800 => return Some(format!("air attack {group}")),
        5000 => "hurt",
        5020 => "crouch hurt",
        5030 => "knockdown",
        5120 => "get up",
        _ => return None,
    };
    Some(role.to_owned())
}

/// Names the clips by their groups, if they have those for standing, walking and being struck.
pub fn name_mugen_groups(clips: &mut [Clip]) {
    if [0, 20, 5000].iter().all(|&group| clips.iter().any(|clip| group_of(clip) == Some(group))) {
        for clip in clips {
            group_of(clip).and_then(name_of).into_iter().for_each(|name| clip.name = Name::of(&name));
        }
    }
}
