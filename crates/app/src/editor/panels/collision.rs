//! The Collision panel: boxes, damage and what a hit does.

use vscc_core::{Contact, Damage, Frame, Guard, Move, Ticks, Weight, rules};
use vscc_widgets::{Button, Checkbox, Colour, ComboBox, Label, Menu, NumberField, Rect, Tabs, Ui};

use super::frame::tick_box;
use super::{Arrow, Rows, arrows, halves, movement, sound_box};
use crate::context::Context;
use crate::editor::boxes::{BoxCommand, Layer, Pick};
use crate::editor::edits::{FrameEdit, HitEdit, MoveEdit};
use crate::editor::facts::Pricing;
use crate::editor::{Editor, Step, karma};

const MOST_DAMAGE: u32 = 9999;
const GUARDS: [&str; 4] = ["Mid", "Low", "Overhead", "Unblockable"];

fn contact_box<'a>(caption: &'a str, frame: &Frame, contact: Contact) -> Checkbox<'a, Step> {
    Checkbox::new(caption, !frame.boxes_of(contact).is_empty(), move |on| Step::Boxes(BoxCommand::Set(contact, on)))
}

pub fn first_page<'a>(
    editor: &'a Editor,
    ui: &mut Ui<'a, Step>,
    cx: &'a Context,
    rows: &mut Rows,
    shown: &'a Move,
    frame: &'a Frame,
) {
    let lines = [
        (
            contact_box("Attack", frame, Contact::Attack).help("This frame hits whatever its attack box touches."),
            Layer::Contact,
            'A',
        ),
        (
            contact_box("Block", frame, Contact::Block).help("This frame's box negates any attack that touches it."),
            Layer::Target,
            'T',
        ),
    ];
    for (switch, layer, key) in lines {
        let (mut row, title) = (rows.next(), layer.title(frame));
        ui.add(row.cut_left(62), switch);
        let edit = Button::new(title, Step::Boxes(BoxCommand::Edit(layer)))
            .toggled(editor.boxes.pick.and_then(Pick::layer) == Some(layer));
        let more = row.cut_right(15);
        let help = format!(
            "Edit the {}; again for the next one. L-Shift+arrows move, R-Shift+arrows resize. {key}",
            title.to_lowercase()
        );
        ui.add(row, edit.named(if layer == Layer::Target { "Target box" } else { "Attack box" }).help(help));
        let add = Button::icon(
            format!("Add {}", title.to_lowercase()),
            vscc_widgets::icons::PLUS,
            Step::Boxes(BoxCommand::Add(layer)),
        );
        ui.add(more, add.help("Add another box. Backspace deletes the picked one."));
    }
    damage_row(ui, rows.next(), editor.facts.pricing(cx));

    let hit = frame.strikes().then(|| shown.hit_of(cx.draft.spot().frame));
    let mut row = rows.next();
    let knocks_down =
        Checkbox::new("Z impact", hit.is_some_and(|hit| hit.knocks_down), |on| Step::Hit(HitEdit::KnocksDown(on)));
    ui.add(row.cut_left(62), knocks_down.enabled(hit.is_some()).help("The hit knocks its victim down."));
    let tools = Menu::new()
        .item("Auto box this frame", Step::Boxes(BoxCommand::AutoFrame))
        .help("Fit the selected frames' boxes to their pictures.")
        .item("Auto box the whole move", Step::Boxes(BoxCommand::AutoMove))
        .help("Fit every frame's boxes, and find the frames that attack.");
    let tools = Button::menu("Auto box...", editor.boxes.box_menu(tools.separator(), frame)).named("Auto box");
    ui.add(row, tools.help("Draw the boxes from the pixels, or copy them to the following frames."));

    let fields = rows.last();
    ui.add(
        rows.0,
        arrows::arrow_area(editor, Arrow::Impact).help("Drag the arrow: the speed that the hit gives its victim."),
    );
    let help = "The victim's speed, in pixels a tick, forward and up.";
    arrows::velocity_fields(
        ui,
        fields,
        "Impact",
        hit.map(|hit| hit.impact),
        |axis, speed| Step::Hit(HitEdit::Impact(axis, speed)),
        help,
    );
}

pub fn more<'a>(
    editor: &'a Editor,
    ui: &mut Ui<'a, Step>,
    cx: &'a Context,
    rows: &mut Rows,
    shown: &'a Move,
    frame: &'a Frame,
) {
    const CAPTION: i32 = 42;
    let (index, strikes) = (cx.draft.spot().frame, frame.strikes());
    let hit = shown.hit_of(index);
    let [left, right] = halves(rows.next());
    ui.add(
        left,
        contact_box("Grab", frame, Contact::Grab)
            .help("The box grabs, and cannot be blocked. Hold the victim in the following frames."),
    );
    let new_hit = tick_box("New hit", frame.new_hit, FrameEdit::NewHit).enabled(strikes);
    ui.add(right, new_hit.help("Hit again, although the frame before attacks too."));
    let mut row = rows.next();
    let help = "Where a grabbed victim is held. The hit lands when the hold ends.";
    ui.add(row.cut_left(CAPTION), tick_box("Hold", frame.hold.is_some(), FrameEdit::Holds).help(help));
    movement::point_fields(ui, row, "Hold", frame.hold, FrameEdit::HoldPoint, help);

    let weigh = |weight| Step::Hit(HitEdit::Weight(Weight::ALL[weight]));
    let weights = Tabs::new("Weight", ["Light", "Medium", "Heavy"], hit.weight as usize, weigh);
    ui.add(rows.next(), weights.enabled(strikes).help("Sets the three numbers below."));
    let ticks = |name, value: Ticks, edit: fn(u16) -> HitEdit| {
        NumberField::new(name, value.0, 0..=999, move |ticks| Step::Hit(edit(ticks))).suffix(" ticks")
    };
    let numbers = [
        ticks("Hit stun", hit.hit_stun(), HitEdit::HitStun).help("How long the victim is helpless."),
        ticks("Block stun", hit.block_stun(), HitEdit::BlockStun).help("How long a blocker is held in the block."),
        ticks("Freeze", hit.freeze(), HitEdit::Freeze).help("How long both fighters stand still on contact."),
    ];
    for number in numbers {
        ui.add(rows.next(), number.enabled(strikes).captioned(62));
    }
    let mut row = rows.next();
    let share = NumberField::new("Share", hit.share, 0..=9999, |share| Step::Hit(HitEdit::Share(share)));
    ui.add(
        row.cut_left(CAPTION + 52),
        share.enabled(strikes).captioned(CAPTION).help("This hit's part of the damage, against the move's other hits."),
    );
    if let Some(((_, score), run)) = editor.facts.score.as_ref().zip(shown.hit_run(index)) {
        let damage = score.damage_of(cx.draft.spot().current_move, run.start);
        ui.add(row.inset_by(3, 0), Label::new(format!("deals {damage}")).colour(Colour::DARK_GREY).elided());
    }

    let guard_row = move |row: usize| match row.checked_sub(1) {
        Some(guard) => GUARDS[guard].to_owned(),
        None if hit.guard.is_some() => "By the box".to_owned(),
        None => format!(
            "By the box: {}",
            GUARDS[shown.guard_of(index, rules::build(cx.character())) as usize].to_lowercase()
        ),
    };
    let choose = |row: usize| Step::Hit(HitEdit::Guard(row.checked_sub(1).map(|guard| Guard::ALL[guard])));
    let guards =
        ComboBox::new("Guard", GUARDS.len() + 1, hit.guard.map_or(0, |guard| guard as usize + 1), guard_row, choose);
    ui.add(
        rows.next(),
        guards
            .enabled(strikes)
            .captioned(CAPTION)
            .help("A low beats a standing block, and an overhead a crouching one."),
    );
    let sounds = [
        sound_box(editor, "Hit sound", cx, hit.hit_sound, |id| Step::Hit(HitEdit::HitSound(id)))
            .help("Plays when the hit lands. With none, the arena plays its own."),
        sound_box(editor, "Block sound", cx, hit.block_sound, |id| Step::Hit(HitEdit::BlockSound(id)))
            .help("Plays when the hit is blocked. With none, the arena plays its own."),
    ];
    for sound in sounds {
        ui.add(rows.next(), sound.enabled(strikes).captioned(62));
    }
}

fn damage_row<'a>(ui: &mut Ui<'a, Step>, mut row: Rect, pricing: Option<Pricing>) {
    let set = move |damage: u32, pinned: bool| {
        let Pricing { of_move, fair, .. } = pricing.unwrap_or_default();
        let adjustment = i32::try_from(damage).unwrap_or(i32::MAX).saturating_sub(fair);
        Step::Move(MoveEdit::Damage(
            of_move,
            if pinned { Damage::Pinned(damage) } else { Damage::Adjusted(adjustment) },
        ))
    };
    let Pricing { fair, damage, pinned, .. } = pricing.unwrap_or_default();
    let field =
        NumberField::new("Damage", damage, u32::from(!pinned && pricing.is_some())..=MOST_DAMAGE, move |damage| {
            set(damage, pinned)
        });
    let help = match pricing {
        Some(_) if fair < 1 => karma::TOO_SAFE.to_owned(),
        Some(_) => format!("The whole move's damage. {fair} is fair: more is black Karma, less is white."),
        None => "Tick Attack, and the move gets the damage that is fair.".to_owned(),
    };
    ui.add(row.cut_left(92), field.enabled(pricing.is_some()).captioned(40).help(help));
    let pin = Checkbox::new("Pin", pinned, move |pinned| set(damage, pinned)).enabled(pricing.is_some());
    let pin_place = row.cut_right(29);
    let make_fair = Step::Move(MoveEdit::Damage(pricing.unwrap_or_default().of_move, Damage::Adjusted(0)));
    ui.add(
        row.inset_by(1, 0),
        Button::new("Fair", make_fair)
            .enabled(pricing.is_some())
            .help(format!("Go back to the fair damage, {}.", fair.max(1))),
    );
    ui.add(pin_place, pin.help("Keep this damage as boxes and timing change; only Karma moves."));
}
