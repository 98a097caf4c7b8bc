//! The Frame panel: picture, sound and time.

use vscc_core::{Frame, Loop, Move, PictureId, Repeat};
use vscc_widgets::{Area, Button, Checkbox, Colour, ComboBox, Label, NumberField, PointerKind, Rect, Row, Ui, icons};

use super::{Rows, file_row, halves, move_box, movement, slot_box, sound_box};
use crate::context::Context;
use crate::editor::edits::{FrameEdit, MoveEdit};
use crate::editor::frames::FrameCommand;
use crate::editor::timeline::MOST_TICKS;
use crate::editor::{Editor, Step, taskbar};
use crate::{art, import, paint};

const CAPTION: i32 = 34;
const LOOPS: [(&str, Option<Repeat>); 4] = [
    ("(none)", None),
    ("Counted", Some(Repeat::Times(2))),
    ("While held", Some(Repeat::WhileHeld)),
    ("Until landed", Some(Repeat::UntilLanded)),
];

pub fn picture_row(cx: &Context, id: PictureId) -> Row<'_> {
    cx.character().pictures.get(id).map(|picture| file_row(&picture.file, &picture.contents)).unwrap_or_default()
}

pub fn tick_box<'a>(caption: &'a str, on: bool, edit: fn(bool) -> FrameEdit) -> Checkbox<'a, Step> {
    Checkbox::new(caption, on, move |on| Step::Frame(edit(on)))
}

pub fn first_page<'a>(editor: &'a Editor, ui: &mut Ui<'a, Step>, cx: &'a Context, rows: &mut Rows, frame: &'a Frame) {
    let choose = |id| Step::Frame(FrameEdit::Picture(id));
    let pictures = slot_box("Picture", &editor.facts.pictures, frame.picture, |id| picture_row(cx, id), choose);
    ui.add(rows.next(), pictures.help("This frame's picture. Open the list and type to search."));

    let picture = frame.picture.and_then(|id| cx.character().pictures.get(id));
    let mut beside = rows.tall(72);
    let preview = Area::new("Picture of graphic", move |canvas, well| {
        canvas.well(well, Colour::PANE);
        picture.into_iter().for_each(|picture| art::thumbnail(canvas, well.inset(1), picture, 1));
    });
    let preview =
        preview.on_pointer(|pointer| pointer.is_left(PointerKind::Down).then_some(Step::Frames(FrameCommand::Choose)));
    ui.add(beside.cut_left(100), preview.help("The picture at its real size, if that fits. Click to choose another."));
    beside.cut_left(3);
    let mut beside = Rows(beside);
    let choose = Button::new("Choose", Step::Frames(FrameCommand::Choose));
    ui.add(beside.tall(13), choose.help("Pick a picture, or several for as many frames, from thumbnails. Enter"));
    ui.add(beside.tall(13), taskbar::button(&paint::COMMAND));
    let remove = Button::new("Remove", Step::Frame(FrameEdit::Picture(None))).enabled(frame.picture.is_some());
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
    if editor.facts.sounds.is_empty() && frame.sound.is_none() {
        let import =
            Button::new("Import sounds...", Step::Run(&import::IMPORT_FOR_FRAME)).named("Sound").captioned(CAPTION);
        ui.add(
            row,
            import.help("Bring in WAV, VOC, OGG, FLAC or MP3 files. One that you pick alone goes on this frame."),
        );
    } else {
        let sounds = sound_box(editor, "Sound", cx, frame.sound, |id| Step::Frame(FrameEdit::Sound(id)));
        let help = "Plays as this frame begins. F3 imports more; red means missing.";
        ui.add(row, sounds.captioned(CAPTION).help(help));
    }
    let button = Button::icon("Play sound", icons::PLAY, Step::Frames(FrameCommand::PlaySound)).colour(Colour::GREEN);
    ui.add(hear, button.enabled(frame.sound.is_some()).help("Hear it."));

    let mut row = rows.next();
    let ticks = NumberField::new("Ticks", frame.ticks.0, 1..=MOST_TICKS, |ticks| Step::Frame(FrameEdit::Ticks(ticks)));
    ui.add(
        row.cut_left(CAPTION + 56),
        ticks.captioned(CAPTION).help("How long this frame shows, in sixtieths of a second."),
    );
    ui.add(row.inset_by(3, 0), Label::new(format!("{} ms", frame.ticks.millis())).colour(Colour::DARK_GREY).elided());
    let switches = [
        tick_box("Change facing", frame.turn, FrameEdit::Turn).help("The fighter turns round as this frame begins."),
        tick_box("Flip picture", frame.flip, FrameEdit::Flip).help("Mirror the picture. The boxes stay."),
        tick_box("Cancel on contact", frame.cancel, FrameEdit::Cancel)
            .help("Once the move connects, a move of higher rank may cut this frame short."),
    ];
    for switch in switches {
        ui.add(rows.next(), switch);
    }
}

pub fn more<'a>(
    editor: &'a Editor,
    ui: &mut Ui<'a, Step>,
    cx: &'a Context,
    rows: &mut Rows,
    shown: &'a Move,
    frame: &'a Frame,
) {
    loop_fields(editor, ui, cx, rows, shown);
    rows.tall(2);
    ui.add(
        rows.next(),
        tick_box("End of move", frame.ends_move, FrameEdit::EndsMove)
            .help("The move stops after this frame; later ones are kept but not played."),
    );
    ui.add(
        rows.next(),
        tick_box("Upside down", frame.flip_vertical, FrameEdit::FlipVertical)
            .help("Flip the picture top to bottom, about its origin."),
    );
    let opacity =
        NumberField::new("Opacity", frame.opacity.0, 0..=100, |percent| Step::Frame(FrameEdit::Opacity(percent)));
    ui.add(
        Rect { width: 104, ..rows.next() },
        opacity.step(5).suffix("%").captioned(44).help("Less than 100% is dithered."),
    );
    rows.tall(2);
    let spawn =
        move_box("Spawn", cx, frame.spawn.map(|spawn| spawn.projectile), |id| Step::Frame(FrameEdit::Spawn(id)));
    ui.add(
        rows.next(),
        spawn.captioned(CAPTION).help("Launch another move as a projectile. Give that move speed and an attack box."),
    );
    let mut row = rows.next();
    ui.add(row.cut_left(CAPTION), Label::new("at").enabled(frame.spawn.is_some()));
    let help = "Where the projectile appears. Or drag the orange cross.";
    movement::point_fields(ui, row, "Spawn", frame.spawn.map(|spawn| spawn.offset), FrameEdit::SpawnOffset, help);
}

fn loop_fields<'a>(editor: &'a Editor, ui: &mut Ui<'a, Step>, cx: &'a Context, rows: &mut Rows, shown: &'a Move) {
    let set = |looping: Loop| Step::Move(MoveEdit::Loop(Some(looping)));
    let kind = |repeat: Option<Repeat>| repeat.as_ref().map(std::mem::discriminant);
    let current =
        LOOPS.iter().position(|(_, repeat)| kind(*repeat) == kind(shown.looping.map(|looping| looping.repeat)));
    let choose = move |index: usize| {
        let range = shown.looping.unwrap_or_else(|| editor.frames.loop_of_selection(Repeat::WhileHeld, cx));
        Step::Move(MoveEdit::Loop(LOOPS[index].1.map(|repeat| Loop { repeat, ..range })))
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
