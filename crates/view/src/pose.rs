//! A fighter on show outside a fight, at a size that suits the place and not the art.

use vscc_core::step::Facing;
use vscc_core::{Character, Frame, PALETTE_OPTIONS, Role, play};
use vscc_media::Rgb;
use vscc_widgets::{Canvas, Colour, Rect, SpriteStyle, Zoom, point};

use crate::stage::paint_oval;
use crate::{Costume, Placement};

/// No more of a move than this is played.
const MOST_TICKS: usize = 600;

#[derive(Clone, Copy)]
pub struct Pose {
    /// Standing goes round and round. Any other role plays once, and holds its last picture.
    pub role: Role,
    pub tick: u32,
    pub facing: Facing,
    pub silhouette: Option<Colour>,
}

impl Pose {
    pub const fn new(role: Role, tick: u32, facing: Facing) -> Self {
        Self { role, tick, facing, silhouette: None }
    }

    fn frame(self, character: &Character) -> Option<&Frame> {
        let Some((_, playing)) = character.moves.with_role(self.role) else { return character.standing_frame() };
        let shown = play::once(playing, character.gravity).take(MOST_TICKS).map(|pose| pose.frame);
        let frames: Vec<&Frame> = shown.filter(|frame| frame.picture.is_some()).collect();
        let tick = if self.role == Role::Stand { self.tick as usize % frames.len().max(1) } else { self.tick as usize };
        frames.get(tick).or(frames.last()).copied().or_else(|| character.standing_frame())
    }
}

/// A whole multiple keeps pixel art sharp, so it is taken if it is anywhere near the zoom that fits.
fn sharp(fitting: Zoom) -> Zoom {
    let (whole, percent) = (fitting.apply(110) / 100, fitting.apply(100));
    match percent {
        _ if whole > 0 && whole * 100 >= percent * 3 / 4 => Zoom::times(whole),
        46..=64 => Zoom::new(1, 2),
        _ => fitting,
    }
}

impl Costume {
    /// With its feet at the bottom of `room`, which the standing figure about fills. Other poses may reach outside it.
    pub fn paint_pose(&self, canvas: &mut Canvas, room: Rect, pose: Pose) {
        let character = &self.character;
        let standing = character.standing_frame().and_then(|frame| character.figure_in(frame));
        let Some((standing, frame)) = standing.zip(pose.frame(character)) else { return };
        let Some(shown) = self.picture(frame.picture) else { return };
        let height = standing.height().max(standing.top.into());
        let fitting = [Zoom::new(room.height, height), Zoom::new(room.width, standing.width())];
        let zoom = sharp(fitting.into_iter().min_by_key(|zoom| zoom.apply(1 << 10)).unwrap_or_default());
        let under = point(room.centre().x, room.bottom());
        paint_oval(canvas, under, zoom.apply(height), 0, 3, Colour::MIDNIGHT);
        // A fallen fighter lies well to one side of its origin.
        let centred = character.figure_in(frame).filter(|_| pose.role == Role::Die).unwrap_or(standing);
        let off_centre = zoom.apply(i32::from(centred.left).midpoint(centred.right.into()));
        let placement = Placement { feet: under.offset(-pose.facing.orient(off_centre), 0), zoom, facing: pose.facing };
        let style =
            SpriteStyle { colours: Some(&shown.colours), silhouette: pose.silhouette, ..SpriteStyle::default() };
        placement.draw(canvas, frame, shown.picture, &shown.sprite, style);
    }

    /// For each palette option, what it makes of the commonest colour that the options change.
    pub fn swatches(&self) -> [Rgb; PALETTE_OPTIONS] {
        let standing = self.picture(self.character.standing_frame().and_then(|frame| frame.picture));
        let (colours, pixels) =
            standing.as_ref().map_or((&[][..], &[][..]), |it| (&it.sprite.colours, &it.sprite.pixels));
        let mut counts = [0_usize; 256];
        pixels.iter().for_each(|&index| counts[usize::from(index)] += 1);
        let worn = |colour: Rgb| std::array::from_fn(|option| self.recolours.colour(option, colour));
        let telling = |&(&colour, count): &(&Rgb, usize)| {
            let options: [Rgb; PALETTE_OPTIONS] = worn(colour);
            count as u64 * options.iter().map(|other| u64::from(other.distance(colour))).sum::<u64>()
        };
        worn(colours.iter().zip(counts).skip(1).max_by_key(telling).map_or_else(Rgb::default, |(&colour, _)| colour))
    }
}
