//! The two portraits of the select screen.

use vscc_media::{PortraitSource, Sprite};

use super::localcoord::Localcoord;
use super::sff::Key;

/// Their keys, and their sizes on the usual screen.
const SMALL: (Key, i32, i32) = (Key(9000, 0), 25, 25);
const LARGE: (Key, i32, i32) = (Key(9000, 1), 120, 140);
/// Portraits are sized for a screen of at most this width, so that they cannot become huge.
const WIDEST_SCREEN: u32 = 3840;

/// In the colours of `sprite`.
pub fn both(sprite: &Sprite, source: PortraitSource, localcoord: Localcoord) -> [(Key, Sprite); 2] {
    let localcoord = Localcoord { screen_width: localcoord.screen_width.min(WIDEST_SCREEN), ..localcoord };
    [SMALL, LARGE].map(|(key, usual_width, usual_height)| {
        let (width, height) = (localcoord.pixels(usual_width).max(1), localcoord.pixels(usual_height).max(1));
        let crop = if key == SMALL.0 { sprite.face(source, width) } else { sprite.bust(source, width, height) };
        (key, sprite.resampled(crop, width as u16, height as u16))
    })
}
