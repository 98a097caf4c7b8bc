//! Choosing an effect, and showing effects and a held victim in the pane.

use vscc_core::{Character, Effect, Frame, MoveId, Point as Offset, Rect as Hitbox, Role, VictimPose};
use vscc_sample::effects::{self as stock, Stock};
use vscc_view::{Placement, turned_over};
use vscc_widgets::{Canvas, Colour, ComboBox, Rect, Row};

use crate::art::paint_pose;
use crate::context::Context;

/// Only so many of an effect's frames are decoded to find one to show.
const FRAMES_LOOKED_AT: usize = 12;

/// What is chosen as an effect or a spark.
#[derive(Clone, Copy, Debug)]
pub enum Shows {
    Move(MoveId),
    Stock(Stock),
}

impl Shows {
    /// A built-in effect becomes one of the fighter's moves.
    pub fn in_fighter(self, cx: &mut Context) -> Option<MoveId> {
        match self {
            Self::Move(id) => Some(id),
            Self::Stock(wanted) => cx.try_edit("Effect", |character, _| stock::add(character, wanted)),
        }
    }
}

/// `none` is the caption of a first row that chooses nothing. Then come the built-in effects that the fighter lacks,
/// its moves with no input, and its others.
pub fn list<'a, A: Clone + 'a>(
    name: &'a str,
    character: &'a Character,
    none: Option<&'a str>,
    current: Option<MoveId>,
    choose: impl Fn(Option<Shows>) -> A + 'a,
) -> ComboBox<'a, A> {
    let (likely, others): (Vec<_>, Vec<_>) = character.moves.iter().partition(|(_, found)| found.is_follow_up());
    let is_lacking = |stock: &Stock| likely.iter().all(|(_, found)| found.name != stock.title());
    let stock = Stock::ALL.into_iter().filter(is_lacking).map(|stock| (Some(Shows::Stock(stock)), stock.title()));
    let moves = likely.iter().chain(&others).map(|&(id, found)| (Some(Shows::Move(id)), &*found.name));
    let all: std::rc::Rc<[_]> = none.map(|none| (None, none)).into_iter().chain(stock).chain(moves).collect();
    let shown = all.iter().position(|(shows, _)| match shows {
        Some(Shows::Move(id)) => Some(*id) == current,
        Some(Shows::Stock(_)) => false,
        None => current.is_none(),
    });
    let rows = all.clone();
    let row = move |index: usize| match rows[index] {
        (None, caption) => Row::new(caption).colour(Colour::MIST),
        (Some(Shows::Move(_)), caption) => Row::new(caption),
        (Some(Shows::Stock(stock)), caption) => Row::new(caption).colour(Colour::LIGHT_CYAN).help(stock.help()),
    };
    ComboBox::new(name, all.len(), shown, row, move |index| choose(all[index].0))
}

pub fn at(placement: Placement, offset: Offset) -> Placement {
    Placement { feet: placement.point(offset.x.into(), offset.y.into()), ..placement }
}

/// The frame that stands for an effect while the move is not playing, and its figure.
fn still_frame<'a>(character: &'a Character, effect: &Effect) -> Option<(&'a Frame, Hitbox)> {
    let frames = character.moves.get(effect.shows)?.frames.iter().take(FRAMES_LOOKED_AT);
    let figures: Vec<_> = frames.filter_map(|frame| Some((frame, character.figure_in(frame)?))).collect();
    // The last frames of a spark are the widest, but little is left of it by then.
    figures.get(figures.len() / 3).copied()
}

/// Where an effect is on the screen. `placement` is the fighter's.
pub fn place_of(character: &Character, effect: &Effect, placement: Placement) -> Option<Rect> {
    Some(at(placement, effect.offset).scaled(effect.scale).rect(still_frame(character, effect)?.1))
}

/// Those of a frame's effects that are behind the fighter, or those in front.
pub fn paint(
    canvas: &mut Canvas,
    pane: Rect,
    placement: Placement,
    character: &Character,
    frame: &Frame,
    behind: bool,
) {
    for effect in frame.effects.iter().filter(|effect| effect.behind == behind) {
        if let Some((still, _)) = still_frame(character, effect) {
            paint_pose(canvas, pane, at(placement, effect.offset).scaled(effect.scale), character, still);
        }
    }
}

/// The fighter's own twin as the victim that a frame holds: a picture about the holder's origin, facing the holder.
pub fn victim(character: &Character, holding: &Frame) -> Option<Frame> {
    let (hold, (role, is_last)) =
        (holding.hold?, holding.victim_pose.map_or((Role::Struck, false), VictimPose::source));
    let frames = &character.moves.standing_in_for(role)?.1.frames;
    let pose = if is_last { frames.last() } else { frames.first() }?;
    let turned = (holding.victim_pose == Some(VictimPose::UpsideDown)).then(|| turned_over(character, pose));
    let &Frame { picture, flip, flip_vertical, offset, .. } = turned.as_ref().unwrap_or(pose);
    let offset = Offset::clamped(i32::from(hold.x) - i32::from(offset.x), i32::from(hold.y) + i32::from(offset.y));
    let shown = Frame { picture, flip: !flip, flip_vertical, offset, ..Frame::default() };
    shown.picture.is_some().then_some(shown)
}
