//! How large the engines show the fighter.

use vscc_core::{Percent, Role, names};

use super::plan::Plan;
use crate::read::def::USUAL_WIDTH;

/// Fighters on the usual screen are about this tall. Any in the range is left as it is, so that its pixels stay whole.
const USUAL_HEIGHT: f64 = 100.0;
const USUAL_HEIGHTS: std::ops::RangeInclusive<f64> = 80.0..=130.0;

/// The size of the screen in pixels of the art: the `localcoord`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Localcoord {
    pub screen_width: u32,
    /// Whether it was adjusted, because at its own art scale the fighter would be far too small or too large.
    pub is_adjusted: bool,
}

impl Localcoord {
    pub fn of(plan: &Plan) -> Self {
        let character = plan.character;
        if let Some(units) = plan.host.units {
            return Self { screen_width: units.width as u32, is_adjusted: false };
        }
        let figure =
            character.standing_frame().and_then(|frame| character.pictures.get(frame.picture?)?.solid_figure());
        // The picture may include a raised sword, and the boxes may be drawn too large, so each limits the other.
        let height = figure.map_or(plan.build.height, |figure| figure.height().min(plan.build.height * 5 / 4));
        let height = f64::from(height.max(1));
        let chosen = f64::from(character.art_scale.0.max(1)) / f64::from(Percent::FULL.0);
        // A converted character has the size that its author gave it.
        let standing = character.moves.standing_in_for(Role::Stand).and_then(|(_, found)| found.source.as_ref());
        let is_converted = standing.is_some_and(|source| names::has_extension(&source.from, "def"));
        let is_adjusted = !is_converted && !USUAL_HEIGHTS.contains(&(height * chosen));
        let zoom = if is_adjusted { USUAL_HEIGHT / height } else { chosen };
        // A multiple of four, so that the height is whole too.
        Self { screen_width: 4 * (USUAL_WIDTH / zoom / 4.0).round().max(1.0) as u32, is_adjusted }
    }

    pub fn screen_height(self) -> u32 {
        self.screen_width / 4 * 3
    }

    /// A length or speed that suits the usual screen, in pixels of the art, to two places.
    pub fn scaled(self, usual: f64) -> f64 {
        (usual * f64::from(self.screen_width) / USUAL_WIDTH * 100.0).round() / 100.0
    }

    pub fn pixels(self, usual: i32) -> i32 {
        self.scaled(usual.into()).round() as i32
    }
}
