//! The editor's keys, for when no control wants them.

use vscc_widgets::{Chord, Key, Modifiers};

use super::Step;
use super::boxes::{BoxCommand, Layer};
use super::frames::FrameCommand;
use super::moves::MoveCommand;
use super::panels::PanelId;
use super::view_bar::ViewCommand;
use crate::context::{Commands, REDO, UNDO};

const PAN_PIXELS: i32 = 12;

pub fn step_for(chord: Chord, held: bool, commands: &Commands) -> Option<Step> {
    if let Some(command) = commands.for_key(chord) {
        let repeats = [UNDO.caption, REDO.caption].contains(&command.caption);
        return (repeats || !held).then_some(Step::Run(command));
    }
    let modifiers = chord.modifiers;
    match (arrow(chord.key), modifiers.ctrl(), modifiers.alt()) {
        (Some((x, y)), ..) => arrow_step(x, y, modifiers),
        (None, true, false) => with_ctrl(chord),
        (None, false, false) => plain(chord.key).filter(|step| !held || !matches!(step, Step::View(_))),
        _ => None,
    }
}

/// The direction of an arrow key, as steps forward and up.
pub fn arrow(key: Key) -> Option<(i32, i32)> {
    match key {
        Key::Left => Some((-1, 0)),
        Key::Right => Some((1, 0)),
        Key::Down => Some((0, -1)),
        Key::Up => Some((0, 1)),
        _ => None,
    }
}

fn arrow_step(x: i32, y: i32, modifiers: Modifiers) -> Option<Step> {
    let sideways = (x != 0).then_some(x as isize);
    Some(match (modifiers.ctrl(), modifiers.shift()) {
        _ if modifiers.alt() => Step::View(ViewCommand::Pan(-x * PAN_PIXELS, y * PAN_PIXELS)),
        (true, true) => Step::Frames(FrameCommand::Step(sideways?, Modifiers::LEFT_SHIFT)),
        (true, false) => Step::Frames(FrameCommand::Shuffle(sideways?)),
        (false, true) if modifiers.contains(Modifiers::RIGHT_SHIFT) => Step::Boxes(BoxCommand::Stretch(x, y)),
        (false, true) => Step::Boxes(BoxCommand::Nudge(x, y)),
        (false, false) => Step::Frames(FrameCommand::Step(sideways?, Modifiers::NONE)),
    })
}

fn with_ctrl(chord: Chord) -> Option<Step> {
    Some(match chord.key {
        Key::Char('z') if chord.modifiers.shift() => Step::Run(&REDO),
        Key::Char('x') => Step::Frames(FrameCommand::Cut),
        Key::Char('c') if chord.modifiers.shift() => Step::Frames(FrameCommand::CopyMove),
        Key::Char('c') => Step::Frames(FrameCommand::Copy),
        Key::Char('v') => Step::Frames(FrameCommand::Paste),
        Key::Char('a') => Step::Frames(FrameCommand::SelectAll),
        Key::Char('f') => Step::Moves(MoveCommand::Search),
        Key::Char('m') => Step::Moves(MoveCommand::New),
        Key::Char('d') => Step::Moves(MoveCommand::Duplicate),
        Key::Char('k') => Step::KeepDamage,
        _ => return None,
    })
}

fn plain(key: Key) -> Option<Step> {
    Some(match key {
        Key::PageUp => Step::Moves(MoveCommand::Step(-1)),
        Key::PageDown => Step::Moves(MoveCommand::Step(1)),
        Key::Home => Step::Frames(FrameCommand::Step(isize::MIN, Modifiers::NONE)),
        Key::End => Step::Frames(FrameCommand::Step(isize::MAX, Modifiers::NONE)),
        Key::Insert => Step::Frames(FrameCommand::NewAfter),
        Key::Delete => Step::Frames(FrameCommand::Remove),
        Key::Enter => Step::Frames(FrameCommand::Choose),
        Key::Backspace => Step::Boxes(BoxCommand::Delete),
        Key::Escape => Step::Boxes(BoxCommand::Deselect),
        Key::Char('l') => Step::Frames(FrameCommand::Align),
        Key::Char('p') => Step::Frames(FrameCommand::PinOnion),
        Key::Char('r') => Step::Moves(MoveCommand::Rename),
        Key::Char('a') => Step::Boxes(BoxCommand::Edit(Layer::Contact)),
        Key::Char('t') => Step::Boxes(BoxCommand::Edit(Layer::Target)),
        Key::Space => Step::View(ViewCommand::TogglePlay),
        Key::Char('o') => Step::View(ViewCommand::ToggleOnion),
        Key::Char('b') => Step::View(ViewCommand::ToggleBoxes),
        Key::Char('+' | '=') | Key::Pad('+') => Step::View(ViewCommand::ZoomBy(1)),
        Key::Char('-') | Key::Pad('-') => Step::View(ViewCommand::ZoomBy(-1)),
        Key::Char('0') => Step::View(ViewCommand::Zoom(None)),
        Key::Char(digit) => Step::ShowPanel(*PanelId::ALL.get((digit.to_digit(10)? as usize).checked_sub(1)?)?),
        _ => return None,
    })
}
