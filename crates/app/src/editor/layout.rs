//! Where the parts of the editor lie on a screen of any size.

use vscc_widgets::{Host, Mode, Rect};

use super::strip::Film;
use super::{Editor, panels};
use crate::context::Context;

/// The move list comes when it can be this wide and leave the strip the mode's own width.
const NARROWEST_LIST: i32 = 140;
const WIDEST_LIST: i32 = 240;
const TALLEST_TIMELINE: i32 = 38;

pub struct Layout {
    pub taskbar: Rect,
    pub move_list: Option<Rect>,
    /// The compact style has only the current pane.
    pub film: Option<Film>,
    pub pane: Rect,
    /// With the lanes.
    pub timeline: Rect,
    pub frame_data: Rect,
    pub switches: Rect,
    pub panels: Rect,
}

impl Layout {
    pub fn of(editor: &Editor, cx: &Context) -> Self {
        // Lanes take this from above the timeline: the film's edge, or the bottom of the small pane.
        let lanes = if editor.facts.bars.is_empty() { 0 } else { cx.mode.pick(7, 13) };
        match cx.mode {
            Mode::Large => Self::roomy(lanes, cx),
            Mode::Small => Self::compact(lanes, cx),
        }
    }

    fn roomy(lanes: i32, cx: &Context) -> Self {
        let mut room = cx.room().rect();
        let (taskbar, panels) = (room.cut_top(17), room.cut_bottom(panels::SIZE.height));
        let has_list = room.width >= Mode::Large.size().width + NARROWEST_LIST;
        let move_list = has_list.then(|| room.cut_left((room.width / 6).clamp(NARROWEST_LIST, WIDEST_LIST)));
        room.cut_top(1);
        let mut bar = room.cut_bottom(17).inset_by(7, 2);
        let switches = bar.cut_right(177);
        bar.cut_left(1);
        bar.cut_right(8);
        let line = room.cut_bottom(cx.taller(27).min(TALLEST_TIMELINE)).inset_by(7, 0);
        let timeline = Rect { y: line.y - lanes, height: line.height + lanes, ..line };
        let film = Film::new(room, lanes);
        Self { taskbar, move_list, film: Some(film), pane: film.current, timeline, frame_data: bar, switches, panels }
    }

    fn compact(lanes: i32, cx: &Context) -> Self {
        let mut room = cx.room().rect();
        let (taskbar, panels) = (room.cut_top(12), room.cut_right(panels::SIZE.width));
        let mut pane = room.inset(1);
        let (switches, frame_data) = (pane.cut_bottom(12), pane.cut_bottom(10).inset_by(1, 0));
        pane.cut_bottom(1);
        let timeline = pane.cut_bottom(21 + lanes);
        Self { taskbar, move_list: None, film: None, pane, timeline, frame_data, switches, panels }
    }
}
