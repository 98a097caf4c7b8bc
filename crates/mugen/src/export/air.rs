//! The animation file.

use std::borrow::Cow;

use vscc_core::{Blend, Frame, Percent, PictureId, Point, Rect};

use super::script::Script;
use super::sff::Key;

/// The weight of a fully opaque layer in a blend.
const OPAQUE: u32 = 256;

#[derive(Clone, Debug)]
pub struct Action<'a> {
    pub number: i32,
    pub title: Cow<'a, str>,
    /// Never empty: the engines give an empty action the elements of the next one.
    pub frames: Cow<'a, [Frame]>,
    /// The frame that follows the last.
    pub loop_start: usize,
}

pub fn write(name: &str, actions: &[Action], sprite: impl Fn(PictureId) -> Option<Key>) -> Script {
    let mut air = Script::default();
    air.comment(&format!("Animations of {name}. Clsn1 boxes attack and Clsn2 boxes can be hit."));
    for action in actions {
        air.blank().comment(&action.title).section(format_args!("Begin Action {}", action.number));
        let first = action.frames.first().map_or(&[][..], |frame| &frame.targets);
        let same_targets = action.frames.iter().all(|frame| frame.targets == first);
        if same_targets {
            boxes(&mut air, 2, "Default", first);
        }
        for (index, frame) in action.frames.iter().enumerate() {
            if index > 0 && index == action.loop_start {
                air.line("Loopstart");
            }
            boxes(&mut air, 1, "", &frame.boxes);
            if !same_targets {
                boxes(&mut air, 2, "", &frame.targets);
            }
            element(&mut air, frame, frame.picture.and_then(&sprite));
        }
    }
    air
}

/// An action whose elements are chosen by state code, each a sprite and its offset.
pub fn stills(air: &mut Script, number: i32, title: &str, targets: &[Rect], sprites: &[(Key, Point)]) {
    air.blank().comment(title).section(format_args!("Begin Action {number}"));
    boxes(air, 2, "Default", targets);
    for &(sprite, offset) in sprites {
        element(air, &Frame { offset, ..Frame::default() }, Some(sprite));
    }
}

/// The engines count both edges of a box as inside it.
fn boxes(air: &mut Script, kind: u8, scope: &str, boxes: &[Rect]) {
    let solid = || boxes.iter().filter(|found| found.width() > 0 && found.height() > 0);
    if solid().next().is_some() {
        air.line(format_args!("Clsn{kind}{scope}: {}", solid().count()));
    }
    for (index, found) in solid().enumerate() {
        let [left, top, right, bottom] = [found.left, found.top, found.right, found.bottom].map(i32::from);
        air.line(format_args!("  Clsn{kind}[{index}] = {left}, {}, {}, {}", -top, right - 1, -bottom - 1));
    }
}

fn element(air: &mut Script, frame: &Frame, sprite: Option<Key>) {
    let (group, number) = sprite.map_or((-1, 0), |Key(group, number)| (i32::from(group), number));
    let flip = ["", "H", "V", "HV"][usize::from(frame.flip) + 2 * usize::from(frame.flip_vertical)];
    let source = (u32::from(frame.opacity.0) * OPAQUE + 50) / 100 / if frame.blend == Blend::Mix { 2 } else { 1 };
    let effects = match flip {
        _ if frame.blend == Blend::Add && frame.opacity == Percent::FULL => format!(", {flip}, A"),
        _ if frame.blend == Blend::Add => format!(", {flip}, AS{source}D{OPAQUE}"),
        _ if source < OPAQUE => format!(", {flip}, AS{source}D{}", OPAQUE - source),
        "" => String::new(),
        flip => format!(", {flip}"),
    };
    let (x, y, ticks) = (frame.offset.x, -i32::from(frame.offset.y), frame.ticks.0.max(1));
    air.line(format_args!("{group},{number}, {x},{y}, {ticks}{effects}"));
}
