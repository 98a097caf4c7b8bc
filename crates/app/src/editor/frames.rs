//! Going to, selecting, inserting, removing and reordering frames.

use vscc_core::limits::{LimitReached, MAX_FRAMES};
use vscc_core::{Frame, Loop, MoveId, Repeat};
use vscc_widgets::{Menu, Modifiers, Selection};

use super::edits::{Edit, Owner};
use super::{Step, align, choose};
use crate::context::Context;
use crate::{copy, paint};

#[derive(Clone, Copy, Debug)]
pub enum FrameCommand {
    /// Ctrl adds to the selection, and Shift takes a range.
    Select(usize, Modifiers),
    /// So many frames on, or back.
    Step(isize, Modifiers),
    SelectAll,
    /// Before this frame.
    Insert(usize, NewFrame),
    NewBefore,
    NewAfter,
    Cut,
    Copy,
    CopyMove,
    /// Frames, or moves if the clipboard has those.
    Paste,
    Remove,
    /// The current frame changes places with a neighbour.
    Shuffle(isize),
    LoopSelected,
    Choose,
    Align,
    PinOnion,
    PlaySound,
}

#[derive(Clone, Copy, Debug)]
pub enum NewFrame {
    CopyOfPrevious,
    CopyOfNext,
    Clipboard,
    Blank,
}

pub fn frame_count(cx: &Context) -> usize {
    cx.draft.frames().len()
}

#[derive(Default)]
pub struct FrameEditor {
    /// The frames that edits apply to. It shrinks to the current frame when the user goes elsewhere.
    pub selection: Selection,
    /// The move that the selection was made in, and its number of frames.
    within: Option<(MoveId, usize)>,
    /// The gap that was right-clicked, or `None` for a frame. Kept, as making a frame current scrolls the strip.
    pub menu_gap: Option<usize>,
}

impl FrameEditor {
    pub fn catch_up(&mut self, cx: &Context) {
        let spot = cx.draft.spot();
        let within = Some((spot.current_move, frame_count(cx)));
        if self.within != within || self.selection.cursor() != Some(spot.frame) {
            (self.selection, self.within) = (Selection::one(spot.frame), within);
        }
    }

    /// In order.
    pub fn selected(&self, cx: &Context) -> Vec<usize> {
        (0..frame_count(cx)).filter(|&index| self.selection.contains(index)).collect()
    }

    pub fn run(&mut self, command: FrameCommand, cx: &mut Context) {
        let (current, count) = (cx.draft.spot().frame, frame_count(cx));
        let nearby = |by: isize| current.saturating_add_signed(by).min(count.saturating_sub(1));
        let after = self.selected(cx).last().map_or(0, |last| last + 1);
        match command {
            FrameCommand::Select(index, modifiers) => self.select(index, modifiers, cx),
            FrameCommand::Step(by, modifiers) => self.select(nearby(by), modifiers, cx),
            FrameCommand::SelectAll => {
                self.select(nearby(isize::MAX), Modifiers::NONE, cx);
                self.select(0, Modifiers::LEFT_SHIFT, cx);
            }
            FrameCommand::Insert(at, new) => insert(at, new, cx),
            FrameCommand::NewBefore => insert(current, NewFrame::CopyOfNext, cx),
            FrameCommand::NewAfter => insert(count.min(current + 1), NewFrame::CopyOfPrevious, cx),
            FrameCommand::Copy => self.copy(cx),
            FrameCommand::Cut => {
                self.copy(cx);
                self.remove("Cut", cx);
            }
            FrameCommand::CopyMove => copy::copy_moves(&[cx.draft.spot().current_move], cx),
            FrameCommand::Paste => insert(after, NewFrame::Clipboard, cx),
            FrameCommand::Remove => self.remove("Remove frame", cx),
            FrameCommand::Shuffle(by) => reorder(current, nearby(by), cx),
            FrameCommand::LoopSelected => {
                Edit::new(Owner::Move, "loop", self.loop_of_selection(Repeat::Times(2), cx)).apply(&[], cx)
            }
            FrameCommand::Choose => choose::open(self.selected(cx), cx),
            FrameCommand::Align => align::open(self.selected(cx), cx),
            FrameCommand::PinOnion => align::toggle_pin(cx),
            FrameCommand::PlaySound => {
                cx.draft.current_frame().and_then(|frame| frame.sound).into_iter().for_each(|id| cx.play_slot(id))
            }
        }
    }

    pub fn loop_of_selection(&self, repeat: Repeat, cx: &Context) -> Loop {
        let selected = self.selected(cx);
        Loop { first: selected.first().copied().unwrap_or(0), last: selected.last().copied().unwrap_or(0), repeat }
    }

    pub fn right_click_menu<'a>(&self, cx: &Context) -> Menu<'a, Step> {
        self.menu_gap.map_or_else(|| self.frame_menu(cx), |gap| self.insert_menu(gap, cx))
    }

    pub fn insert_menu<'a>(&self, at: usize, cx: &Context) -> Menu<'a, Step> {
        let insert = |new| Step::Frames(FrameCommand::Insert(at, new));
        Menu::new()
            .item("Insert copy of previous", insert(NewFrame::CopyOfPrevious))
            .enabled(at > 0)
            .item("Insert copy of next", insert(NewFrame::CopyOfNext))
            .enabled(at < frame_count(cx))
            .item("Insert from clipboard", insert(NewFrame::Clipboard))
            .enabled(cx.files.has_clip())
            .item("Insert blank", insert(NewFrame::Blank))
    }

    pub fn frame_menu<'a>(&self, cx: &Context) -> Menu<'a, Step> {
        Menu::new()
            .item("Cut", Step::Frames(FrameCommand::Cut))
            .hint("Ctrl+X")
            .item("Copy", Step::Frames(FrameCommand::Copy))
            .hint("Ctrl+C")
            .item("Copy move", Step::Frames(FrameCommand::CopyMove))
            .hint("Ctrl+Shift+C")
            .help("Copy the whole move, for any fighter or window.")
            .item("Paste", Step::Frames(FrameCommand::Paste))
            .hint("Ctrl+V")
            .help("Put the copied frames after this one, or add the copied moves.")
            .enabled(cx.files.has_clip())
            .separator()
            .item("Choose", Step::Frames(FrameCommand::Choose))
            .hint("Enter")
            .help("Pick this frame's picture from thumbnails.")
            .item(paint::COMMAND.caption, Step::Run(&paint::COMMAND))
            .hint(paint::COMMAND.key_names())
            .help(paint::COMMAND.help)
            .item("Align", Step::Frames(FrameCommand::Align))
            .hint("L")
            .help("Move or line up the pictures of many frames at once.")
            .item("Pin as onion skin", Step::Frames(FrameCommand::PinOnion))
            .hint("P")
            .help("Show this frame as the ghost in every move.")
            .checked(align::pinned(cx).is_some())
            .item("Remove", Step::Frames(FrameCommand::Remove))
            .hint("Del")
            .help("Take this frame out of the move.")
            .item("Loop", Step::Frames(FrameCommand::LoopSelected))
            .help("Repeat the selected frames. \"more\" on the Frame panel says how often.")
            .enabled(frame_count(cx) > 0)
    }

    /// `first` becomes the current frame.
    pub fn select_range(&mut self, first: usize, last: usize, cx: &mut Context) {
        self.select(last, Modifiers::NONE, cx);
        self.select(first, Modifiers::LEFT_SHIFT, cx);
    }

    fn select(&mut self, index: usize, modifiers: Modifiers, cx: &mut Context) {
        let mut frames = self.selection.after_click(index, modifiers);
        if !frames.contains(index) {
            // The current frame is always among the selected, so deselecting it makes another frame current.
            frames = if frames.is_empty() { Selection::one(index) } else { frames.iter().collect() };
        }
        cx.draft.go_to(cx.draft.spot().current_move, frames.cursor().unwrap_or(index));
        self.selection = frames;
    }

    fn copy(&mut self, cx: &mut Context) {
        let Some(current) = cx.draft.current_move().filter(|current| !current.frames.is_empty()) else { return };
        // Each copy carries its hit's settings, which may be stored on a frame that is left behind.
        let copy = |index: usize| {
            let hit = Some(current.hit_of(index)).filter(|hit| *hit != Default::default());
            Frame { hit, ..current.frames[index].clone() }
        };
        copy::copy_frames(self.selected(cx).into_iter().map(copy).collect(), cx);
    }

    fn remove(&mut self, label: &str, cx: &mut Context) {
        let selected = self.selected(cx);
        cx.edit_move(label, |edited, current| {
            for &index in selected.iter().rev() {
                edited.remove_frame(index);
                *current = index;
            }
        });
    }
}

fn insert(at: usize, new: NewFrame, cx: &mut Context) {
    let copy_of = |index: Option<usize>| {
        index.and_then(|index| cx.draft.frames().get(index)).map_or_else(Frame::default, continuing)
    };
    let frame = match new {
        NewFrame::CopyOfPrevious => copy_of(at.checked_sub(1)),
        NewFrame::CopyOfNext => copy_of(Some(at)),
        NewFrame::Clipboard => return copy::paste_either(cx, |frames, cx| insert_all(at, new, frames, cx)),
        NewFrame::Blank => Frame::default(),
    };
    insert_all(at, new, vec![frame], cx);
}

fn insert_all(at: usize, new: NewFrame, mut frames: Vec<Frame>, cx: &mut Context) {
    if frames.is_empty() || !has_room_for(frames.len(), cx) {
        return;
    }
    let label = if matches!(new, NewFrame::Clipboard) { "Paste" } else { "New frame" };
    cx.edit_move(label, |edited, current| {
        // A copy of the frame that begins a hit now begins it, or it would lengthen the hit before.
        if let (NewFrame::CopyOfNext, Some(original)) = (new, edited.frames.get_mut(at)) {
            frames[0].new_hit = std::mem::take(&mut original.new_hit);
        }
        edited.insert_frames(at, frames);
        // A copy is in the same branch windows as its original.
        let copy = at as u32;
        for branch in &mut edited.branches {
            match new {
                NewFrame::CopyOfNext if branch.first == copy + 1 => branch.first = copy,
                NewFrame::CopyOfPrevious if at > 0 && branch.last == Some(copy - 1) => branch.last = Some(copy),
                _ => {}
            }
        }
        *current = at;
    });
}

/// A copy of a frame to put beside it, without what happens once on entering it: a second push, turn, sound,
/// effect or projectile is seldom wanted.
fn continuing(frame: &Frame) -> Frame {
    let Frame { sound, turn, zero_x, zero_y, speed_change, shift, shift_from_opponent, .. } = Frame::default();
    let Frame { new_hit, hit, spawn, ends_move, other_sounds, counters, effects, shake, super_freeze, .. } =
        Frame::default();
    let moved = Frame { sound, turn, zero_x, zero_y, speed_change, shift, shift_from_opponent, ..frame.clone() };
    Frame { new_hit, hit, spawn, ends_move, other_sounds, counters, effects, shake, super_freeze, ..moved }
}

/// Whether the fighter can take so many more frames. If not, this tells the user.
pub fn has_room_for(more: usize, cx: &mut Context) -> bool {
    let fits = cx.character().moves.frame_count() + more <= MAX_FRAMES;
    if !fits {
        cx.alert("Too many frames", LimitReached { what: "frames", limit: MAX_FRAMES });
    }
    fits
}

pub fn reorder(from: usize, to: usize, cx: &mut Context) {
    cx.edit_move("Reorder frames", |edited, current| {
        edited.reorder_frame(from, to);
        *current = to;
    });
}
