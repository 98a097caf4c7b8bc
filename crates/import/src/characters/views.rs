//! Animations whose names say which way they face.

use rustc_hash::FxHashSet;
use vscc_core::Role;
use vscc_core::step::Facing;

use crate::ArtFrame;
use crate::names::{Meaning, Name, Vocabulary};
use crate::read::Clip;

#[derive(Clone, Copy, PartialEq, Eq)]
enum View {
    Unsaid,
    /// "Side" does not say which.
    Side(Option<Facing>),
    Other,
}

/// The last word counts, as in `left_to_right`.
fn view_of(name: &Name) -> View {
    let side = name.words.iter().rev().find_map(|word| match () {
        () if word == "side" => Some(None),
        () if Vocabulary::RIGHTWARD.holds(word) => Some(Some(Facing::Right)),
        () => Vocabulary::LEFTWARD.holds(word).then_some(Some(Facing::Left)),
    });
    if name.has(Vocabulary::OTHER_WAYS) { View::Other } else { side.map_or(View::Unsaid, View::Side) }
}

fn without(name: &Name, is_dropped: impl Fn(&str) -> bool) -> Name {
    let kept = name.words.iter().filter(|word| !is_dropped(word) && *word != "to");
    // A direction alone is a walk.
    Some(Name { words: kept.cloned().collect() }).filter(Name::has_words).unwrap_or_else(|| Name::of("walk"))
}

fn is_a_side(word: &str) -> bool {
    Vocabulary::RIGHTWARD.holds(word) || Vocabulary::LEFTWARD.holds(word)
}

/// Of clips drawn in several directions, one side is kept, without the word for it. A clip that is drawn only for the
/// other side is turned. Also gives the way that they face, if their names say.
pub fn side_views(clips: &[Clip]) -> (Vec<Clip>, Option<Facing>) {
    let rests = |clip: &&Clip| matches!(clip.name.meaning(), Some(Meaning::Role(Role::Stand | Role::Walk, _)));
    let resting: Vec<&Name> = clips.iter().filter(rests).map(|clip| &clip.name).collect();
    let is_seen = |view| resting.iter().any(|name| view_of(name) == view);
    let mut sides = [Some(Facing::Right), None, Some(Facing::Left)].into_iter().filter(|&it| is_seen(View::Side(it)));
    let Some(side) = sides.next() else { return (clips.to_vec(), None) };
    // With `walk` and `walk_left`, the plain name is the other side.
    let has_plain_twin = |name: &&Name| {
        let is_twin = |other: &&Name| view_of(other) == View::Unsaid && other.meaning() == name.meaning();
        view_of(name) == View::Side(side) && resting.iter().any(is_twin)
    };
    let is_plain = sides.next().is_none() && side.is_some() && resting.iter().any(has_plain_twin);
    let kept = if is_plain { View::Unsaid } else { View::Side(side) };
    let is_top_down =
        resting.iter().any(|name| name.has(Vocabulary::new("up down north south")) || name.words.contains(&"s".into()));
    let bare = |clip: &Clip| without(&clip.name, if is_top_down { Vocabulary::is_direction } else { is_a_side });
    // In a side view, "up" and "back" are part of a move's name.
    let view = |clip: &Clip| {
        let is_other_way = |word: &str| !is_top_down && Vocabulary::OTHER_WAYS.holds(word);
        view_of(&without(&clip.name, is_other_way))
    };
    let seen = |wanted: &dyn Fn(View) -> bool| -> FxHashSet<Name> {
        clips.iter().filter(|it| wanted(view(it))).map(bare).collect()
    };
    let (as_kept, sideways) = (seen(&|view| view == kept), seen(&|view| matches!(view, View::Side(_))));
    let turned =
        |frame: &ArtFrame| ArtFrame { pose: frame.pose.mirrored(), marks: Default::default(), ..frame.clone() };
    let chosen = clips.iter().filter_map(|clip| match view(clip) {
        View::Unsaid if is_plain => Some(clip.clone()),
        own if own == kept => Some(Clip { name: bare(clip), ..clip.clone() }),
        _ if as_kept.contains(&bare(clip)) => None,
        View::Side(Some(_)) if side.is_some() => {
            Some(Clip { name: bare(clip), frames: clip.frames.iter().map(turned).collect(), ..clip.clone() })
        }
        View::Side(_) => Some(Clip { name: bare(clip), ..clip.clone() }),
        _ => (!sideways.contains(&bare(clip))).then(|| clip.clone()),
    });
    // In one name alone, as in `idle left foot`, the word may be about something else.
    let is_stated = !is_plain && (sideways.len() > 1 || resting.len() == 1);
    (chosen.collect(), side.filter(|_| is_stated))
}
