//! The Frame panel: picture, sound and time.

use vscc_core::{Loop, PictureId, Point, Repeat, Spawn, rules};
use vscc_widgets::{Area, Button, Colour, ComboBox, Label, NumberField, PointerKind, Rect, Ui, icons};

use super::{Rows, Subject};
use crate::editor::edits::{Edit, Owner};
use crate::editor::form::{halves, move_list};
use crate::editor::frames::FrameCommand;
use crate::editor::{Step, taskbar};
use crate::{art, import, paint};

const CAPTION: i32 = 34;
/// The five rows under the picture.
const BELOW_PICTURE: i32 = 72;
const LOOPS: [(&str, Option<Repeat>); 4] = [
    ("(none)", None),
    ("Counted", Some(Repeat::Times(2))),
    ("While held", Some(Repeat::WhileHeld)),
    ("Until landed", Some(Repeat::UntilLanded)),
];

pub fn describe<'a>(ui: &mut Ui<'a, Step>, rows: &mut Rows, subject: &Subject<'a>) {
    let (Subject { editor, cx, frame, .. }, form) = (*subject, subject.form(Owner::Frame));
    ui.add(rows.next(), form.list("picture"));

    let picture = frame.picture.and_then(|id| cx.character().pictures.get(id));
    let mut beside = rows.tall(rows.room.height - BELOW_PICTURE);
    let preview = Area::new("Picture of graphic", move |canvas, well| {
        canvas.well(well, Colour::PANE);
        picture.into_iter().for_each(|picture| art::thumbnail(canvas, well.inset(1), picture, 1));
    });
    let preview =
        preview.on_pointer(|pointer| pointer.is_left(PointerKind::Down).then_some(Step::Frames(FrameCommand::Choose)));
    ui.add(
        beside.cut_left(beside.width - 52),
        preview.help("The picture at its real size, if that fits. Click to choose another."),
    );
    beside.cut_left(3);
    let mut beside = Rows::new(beside);
    let choose = Button::new("Choose", Step::Frames(FrameCommand::Choose));
    ui.add(beside.tall(13), choose.help("Pick a picture, or several for as many frames, from thumbnails. Enter"));
    ui.add(beside.tall(13), taskbar::button(&paint::COMMAND));
    let remove = Button::new("Remove", Step::Edit(Edit::new(Owner::Frame, "picture", None::<PictureId>)))
        .enabled(frame.picture.is_some());
    ui.add(beside.tall(13), remove.help("Take the picture out of this frame. The file stays."));
    if let Some(sprite) = picture.and_then(|picture| picture.sprite().ok()) {
        let facts =
            [format!("{}x{}", sprite.width, sprite.height), format!("{} cols", sprite.colours.len().saturating_sub(1))];
        for fact in facts {
            ui.add(
                beside.tall(10),
                Label::new(fact)
                    .colour(Colour::DARK_GREY)
                    .elided()
                    .help("The figure's size, and its number of colours."),
            );
        }
    }

    let mut row = rows.next();
    let hear = row.cut_right(14);
    if editor.facts.slots.sounds.is_empty() && frame.sound.is_none() {
        let import =
            Button::new("Import sounds...", Step::Run(&import::IMPORT_FOR_FRAME)).named("Sound").captioned(CAPTION);
        ui.add(
            row,
            import.help("Bring in WAV, VOC, OGG, FLAC or MP3 files. One that you pick alone goes on this frame."),
        );
    } else {
        ui.add(row, form.list("sound").captioned(CAPTION));
    }
    let button = Button::icon("Play sound", icons::PLAY, Step::Frames(FrameCommand::PlaySound)).colour(Colour::GREEN);
    ui.add(hear, button.enabled(frame.sound.is_some()).help("Hear it."));

    let mut row = rows.next();
    ui.add(row.cut_left(CAPTION + 56), form.number("ticks").captioned(CAPTION));
    ui.add(row.inset_by(3, 0), Label::new(format!("{} ms", frame.ticks.millis())).colour(Colour::DARK_GREY).elided());
    for key in ["turn", "flip", "cancel"] {
        let row = subject.signed(ui, rows.next(), Owner::Frame, key);
        ui.add(row, form.switch(key));
    }
}

pub fn spawn_fields<'a>(ui: &mut Ui<'a, Step>, rows: &mut Rows, subject: &Subject<'a>) {
    let (spawn, body) = (subject.frame.spawn, rules::build(subject.cx.character()));
    // A new projectile starts in front of the chest, where it is easy to see and drag.
    let offset = spawn.map_or(Point::clamped(body.width, body.height * 2 / 3), |spawn| spawn.offset);
    let choose = move |id: Option<_>| {
        Step::Edit(Edit::new(Owner::Frame, "spawn", id.map(|projectile| Spawn { projectile, offset })))
    };
    let moves = move_list("Spawn", subject.cx.character(), spawn.map(|spawn| spawn.projectile), choose);
    ui.add(rows.next(), moves.captioned(CAPTION).help(&Owner::Frame.attribute("spawn").help));
    let mut row = rows.next();
    ui.add(row.cut_left(CAPTION), Label::new("at").enabled(spawn.is_some()));
    subject.form(Owner::Frame).point(ui, row, "spawn/offset");
}

pub fn loop_fields<'a>(ui: &mut Ui<'a, Step>, rows: &mut Rows, subject: &Subject<'a>) {
    let Subject { editor, cx, shown, .. } = *subject;
    let set = |looping: Loop| Step::Edit(Edit::new(Owner::Move, "loop", looping));
    let kind = |repeat: Option<Repeat>| repeat.as_ref().map(std::mem::discriminant);
    let current =
        LOOPS.iter().position(|(_, repeat)| kind(*repeat) == kind(shown.looping.map(|looping| looping.repeat)));
    let choose = move |index: usize| {
        let range = shown.looping.unwrap_or_else(|| editor.frames.loop_of_selection(Repeat::WhileHeld, cx));
        Step::Edit(Edit::new(Owner::Move, "loop", LOOPS[index].1.map(|repeat| Loop { repeat, ..range })))
    };
    let kinds = ComboBox::new("Loop", LOOPS.len(), current, |index: usize| LOOPS[index].0, choose);
    ui.add(
        rows.next(),
        kinds
            .captioned(CAPTION)
            .help("Repeat the selected frames: so many times, while the input is held, or until landed."),
    );

    let looping = shown.looping.unwrap_or(Loop { first: 0, last: 0, repeat: Repeat::WhileHeld });
    let (all, [from, to]) = (1..=shown.frames.len(), halves(rows.next()));
    let first = NumberField::new("From", looping.first + 1, all.clone(), move |first| {
        set(Loop { first: first - 1, last: looping.last.max(first - 1), ..looping })
    });
    ui.add(
        Rect { width: from.width + 8, ..from },
        first.captioned(CAPTION).enabled(shown.looping.is_some()).help("The loop's first frame."),
    );
    let last = NumberField::new("to", looping.last + 1, all, move |last| {
        set(Loop { first: looping.first.min(last - 1), last: last - 1, ..looping })
    });
    ui.add(
        Rect { width: to.width - 10, ..to.offset(10, 0) },
        last.captioned(16).enabled(shown.looping.is_some()).help("The loop's last frame."),
    );
    let times = if let Repeat::Times(times) = looping.repeat { Some(times) } else { None };
    let count = NumberField::new("Times", times.unwrap_or(1), 1..=999, move |times| {
        set(Loop { repeat: Repeat::Times(times), ..looping })
    });
    ui.add(
        Rect { width: 82, ..rows.next() },
        count.captioned(CAPTION).enabled(times.is_some()).help("How often a counted loop plays in all."),
    );
}
