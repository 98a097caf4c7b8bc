//! Where the fighter stands in a pane, and how large. It holds still while the user steps through a move.

use vscc_core::step::Facing;
use vscc_core::{Frame, MoveId, Rect as Hitbox};
use vscc_view::Placement;
use vscc_widgets::{Point, Rect, Size, Zoom, point};

use super::effects;
use crate::context::Context;

/// Only so many frames around the current one are decoded to frame a move.
const FRAMES_LOOKED_AT: usize = 24;
/// A pane that is taller than this many pixels for each step may be fitted closer still.
const LARGEST_FITTED: (i32, i32) = (4, 54);
pub const ZOOMS: [Zoom; 11] = [
    Zoom::new(1, 16),
    Zoom::new(1, 8),
    Zoom::new(1, 4),
    Zoom::new(1, 2),
    Zoom::times(1),
    Zoom::times(2),
    Zoom::times(3),
    Zoom::times(4),
    Zoom::times(6),
    Zoom::times(8),
    Zoom::times(12),
];

#[derive(Default)]
pub struct Camera {
    /// The move and the figures, held victims too, that `extent` was measured on. Moving a box or an offset changes neither.
    subject: Option<(MoveId, Vec<Option<Hitbox>>)>,
    /// Around the move's poses and its origin.
    pub extent: Hitbox,
    /// `None` fits the move.
    pub zoom: Option<Zoom>,
    pub pan: Point,
}

impl Camera {
    pub fn catch_up(&mut self, cx: &Context) {
        let (spot, character) = (cx.draft.spot(), cx.character());
        let frames = cx.draft.frames();
        let nearby = frames.chunks(FRAMES_LOOKED_AT).nth(spot.frame / FRAMES_LOOKED_AT).unwrap_or_default();
        let looked_at = || nearby.iter().chain(character.standing_frame());
        let figure = |frame: &Frame| character.pictures.get(frame.picture?)?.figure();
        let victims = nearby.iter().filter_map(|frame| character.figure_in(&effects::victim(character, frame)?));
        let figures: Vec<_> = looked_at().map(figure).chain(victims.clone().map(Some)).collect();
        if self.subject.as_ref().is_some_and(|(id, known)| *id == spot.current_move && *known == figures) {
            return;
        }
        let poses = looked_at().zip(&figures).filter_map(|(frame, figure)| Some(frame.place((*figure)?)));
        let reach = nearby.iter().flat_map(|frame| frame.boxes.iter().copied());
        let around = Hitbox::around(poses.chain(reach).chain(victims)).unwrap_or(Hitbox::new(-30, 0, 30, 90));
        self.extent = Hitbox::around([around, Hitbox::default()]).unwrap_or(around);
        self.subject = Some((spot.current_move, figures));
    }

    /// For the current pane.
    pub fn placement(&self, pane: Rect) -> Placement {
        let placement = self.at_zoom(pane, self.zoom.unwrap_or_else(|| self.fitted(pane).zoom));
        Placement { feet: placement.feet + self.pan, ..placement }
    }

    /// The whole move in view, whatever the user's zoom.
    pub fn fitted(&self, pane: Rect) -> Placement {
        let (size, (usual, step)) = (Size::new(self.extent.width(), self.extent.height()), LARGEST_FITTED);
        let fit = |height| Zoom::to_fit(size, Size::new(pane.width - 2, height), usual.max(pane.height / step));
        // The floor gives way to a whole step of zoom, but a reduction can as well leave room for it and above the head.
        let whole = Some(fit(pane.height - 2)).filter(|zoom| zoom.denominator() == 1);
        self.at_zoom(pane, whole.unwrap_or_else(|| fit(pane.height - 2 * floor_depth(pane) - 2)))
    }

    fn at_zoom(&self, pane: Rect, zoom: Zoom) -> Placement {
        let middle = (i32::from(self.extent.left) + i32::from(self.extent.right)) / 2;
        let [above, below] = [self.extent.top.into(), -i32::from(self.extent.bottom)].map(|length| zoom.apply(length));
        let (highest, lowest) = (pane.y + 1 + above, pane.bottom() - 1 - below);
        let y = match highest <= lowest {
            true => (pane.bottom() - floor_depth(pane)).clamp(highest, lowest),
            // A fighter too tall for the pane is centred, and not shown from the knees down.
            false => highest.midpoint(lowest),
        };
        Placement { feet: point(pane.centre().x - zoom.apply(middle), y), zoom, facing: Facing::Right }
    }

    /// The next size up or down from the present one.
    pub fn zoom_by(&mut self, steps: i32, pane: Rect, about: Point) {
        let before = self.placement(pane);
        let size = |zoom: Zoom| zoom.apply(1000);
        let mut larger = ZOOMS.into_iter().filter(|&zoom| size(zoom) > size(before.zoom));
        let mut smaller = ZOOMS.into_iter().filter(|&zoom| size(zoom) < size(before.zoom));
        let Some(zoom) = (if steps > 0 { larger.next() } else { smaller.next_back() }) else { return };
        let (x, y) = before.distance(about - before.feet);
        self.zoom = Some(zoom);
        self.pan = self.pan + (about - self.placement(pane).point(x, y));
    }
}

fn floor_depth(pane: Rect) -> i32 {
    pane.height / 24
}
