//! Deriving a palette option from a recoloured copy of a pose, or of a whole sheet of them.

use std::collections::{BTreeMap, BinaryHeap};

use vscc_media::{Bitmap, Rgb, Sprite};

use super::body_sprites;
use crate::{Character, PaletteOption};

/// Pixels compared at each place in the copy, before the likeliest places are compared in full.
const PROBES: usize = 96;
const LIKELIEST_PLACES: usize = 24;
/// Artists also retouch a recoloured copy, so this share of the pixels may disagree.
const TOLERATED_PERCENT: usize = 20;
/// Further poses are looked for only to learn colours that the earlier ones lack.
const MOST_POSES: usize = 24;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "none of the fighter's poses is in this picture; choose a recoloured copy of a pose or sheet, at the same size"
)]
pub struct NoMatch;

/// The option that turns the art into the colours of `copy`.
pub fn option_from_copy(character: &Character, copy: &Bitmap) -> Result<PaletteOption, NoMatch> {
    let key = copy.guess_key();
    let copies = [copy.sprite(key), copy.clone().mirrored().sprite(key)].map(|it| it.firm().into_owned());
    let mut swaps = BTreeMap::new();
    let mut searched = 0;
    for pose in body_sprites(character) {
        if searched == MOST_POSES || pose.colours.iter().skip(1).all(|colour| swaps.contains_key(colour)) {
            continue;
        }
        searched += 1;
        let best = copies.iter().filter_map(|copy| find(&pose, copy)).min_by_key(|found| found.disagreeing);
        for (from, to) in best.map(|found| found.swaps).unwrap_or_default() {
            swaps.entry(from).or_insert(to);
        }
    }
    if swaps.is_empty() { Err(NoMatch) } else { Ok(PaletteOption::fixed(swaps)) }
}

struct Found {
    disagreeing: usize,
    swaps: Vec<(Rgb, Rgb)>,
}

/// A pixel of the pose: its offset from the pose's corner, in the copy's row length, and its colour index.
type Probe = (usize, u8);

fn find(pose: &Sprite, copy: &Sprite) -> Option<Found> {
    let (width, stride) = (usize::from(pose.width), usize::from(copy.width));
    let (spare_x, spare_y) = (stride.checked_sub(width)?, usize::from(copy.height.checked_sub(pose.height)?));
    let all: Vec<Probe> =
        pose.pixels.iter().zip(0..).map(|(&index, at)| (at / width * stride + at % width, index)).collect();
    // A large prime step scatters the probes over the pose.
    let probes: Vec<Probe> = (0..PROBES.min(all.len())).map(|step| all[step * 104_729 % all.len()]).collect();

    let mut likeliest = BinaryHeap::new();
    for corner in (0..=spare_y).flat_map(|y| (0..=spare_x).map(move |x| y * stride + x)) {
        if let Some(misses) = misses(&probes, copy.pixels.get(corner..)?) {
            likeliest.push((misses, corner));
            if likeliest.len() > LIKELIEST_PLACES {
                likeliest.pop();
            }
        }
    }
    let compared = likeliest.into_iter().filter_map(|(_, corner)| compare(&all, pose, copy, corner));
    compared.min_by_key(|found| found.disagreeing)
}

/// Counts the probes that contradict the pose's shape or a one-to-one colour mapping. `None` once there are too many.
fn misses(probes: &[Probe], copy: &[u8]) -> Option<usize> {
    let (mut forward, mut back) = ([0u8; 256], [0u8; 256]);
    let mut misses = 0;
    for (tried, &(at, from)) in probes.iter().enumerate() {
        let to = *copy.get(at)?;
        let (paired_to, paired_from) = (&mut forward[usize::from(from)], &mut back[usize::from(to)]);
        if from != 0 && to != 0 && *paired_to == 0 {
            misses += usize::from(*paired_from != 0);
            (*paired_to, *paired_from) = (to, from);
        } else if *paired_to != to || (from == 0) != (to == 0) {
            misses += 1;
        }
        if misses > 4 + tried * 2 * TOLERATED_PERCENT / 100 {
            return None;
        }
    }
    Some(misses)
}

/// Gives each colour of the pose the one that most often lies over it.
fn compare(all: &[Probe], pose: &Sprite, copy: &Sprite, corner: usize) -> Option<Found> {
    let mut votes = vec![[0usize; 256]; 256];
    for &(at, from) in all {
        votes[usize::from(from)][usize::from(*copy.pixels.get(corner + at)?)] += 1;
    }
    let mut disagreeing: usize = votes[0][1..].iter().sum();
    let mut swaps = Vec::new();
    for (votes, &from) in votes.iter().zip(&pose.colours).skip(1) {
        let (&most, &to) = votes.iter().zip(&copy.colours).skip(1).max_by_key(|(votes, _)| **votes)?;
        disagreeing += votes.iter().sum::<usize>() - most;
        swaps.extend((most > 0).then_some((from, to)));
    }
    // Require distinct colours, or any flat patch would match by mapping all the pose's colours to one.
    let distinct = swaps.iter().map(|(_, to)| to).collect::<std::collections::BTreeSet<_>>().len();
    let figure = all.iter().filter(|(_, index)| *index != 0).count();
    (disagreeing * 100 <= figure * TOLERATED_PERCENT && distinct * 2 >= swaps.len())
        .then_some(Found { disagreeing, swaps })
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use vscc_media::{CLEAR, Key};

    use super::*;
    use crate::{Contents, PictureId};

    fn fighter_of(pose: &Bitmap) -> Character {
        let mut character = crate::testing::fighter();
        character.pictures.get_mut(PictureId(0)).unwrap().contents = Contents::from_sprite(pose.sprite(Key::None));
        character
    }

    /// Noise in four colours with holes, the same for a seed whatever the colours.
    fn noise(seed: u64, colours: [u32; 4]) -> Bitmap {
        let mut random = fastrand::Rng::with_seed(seed);
        let pixel = |_| colours.get(random.usize(..5)).map_or(CLEAR, |&colour| Rgb::hex(colour).opaque());
        Bitmap::from_rgba(60, 50, (0..3000).map(pixel).collect())
    }

    #[test]
    fn a_pose_is_found_in_a_recoloured_sheet_even_facing_the_other_way() {
        let character = fighter_of(&noise(1, [1, 2, 3, 4]).cropped(21, 13, 16, 24));
        let expected = PaletteOption::fixed([(2, 20), (4, 1)].map(|(from, to)| (Rgb::hex(from), Rgb::hex(to))));
        let sheet = noise(1, [1, 20, 3, 1]);
        assert_eq!(option_from_copy(&character, &sheet).as_ref(), Ok(&expected));
        assert_eq!(option_from_copy(&character, &sheet.mirrored()), Ok(expected));
        assert_eq!(option_from_copy(&character, &noise(2, [1, 2, 3, 4])), Err(NoMatch));
        assert_eq!(option_from_copy(&character, &Bitmap::clear(3, 3)), Err(NoMatch));
    }

    #[test]
    #[ignore = "needs ../shared/data"]
    fn an_artists_second_sheet_gives_its_colours() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/fighters/prehistoric");
        let sheet = |name: String| Bitmap::decode(&std::fs::read(folder.join(name)).unwrap()).unwrap();
        for name in ["caverman", "girl"] {
            let (first, second) = (sheet(format!("{name}.png")), sheet(format!("{name}-2.png")));
            let pose = first.cropped(0, 0, 97, 71);
            let option = option_from_copy(&fighter_of(&pose), &second).unwrap();
            let wanted = second.cropped(0, 0, 97, 71).rgba().into_owned();
            let pairs: Vec<_> = pose
                .rgba()
                .iter()
                .zip(wanted)
                .filter(|(from, _)| from[3] > 0)
                .map(|(&from, to)| (Rgb::of(from), Rgb::of(to)))
                .collect();
            let right = pairs.iter().filter(|(from, to)| option.swaps.get(from).unwrap_or(from) == to).count();
            assert!(right * 10 > pairs.len() * 8, "{name}: {right} of {}", pairs.len());
        }
    }
}
