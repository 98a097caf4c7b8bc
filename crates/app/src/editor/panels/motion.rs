//! The Input group: the joystick picture and buttons of a player's move, or the role of a system move.

use vscc_core::{Buttons, Direction, Input, Move, Role};
use vscc_widgets::{
    Area, Button, Canvas, CheckEditBox, Checkbox, Colour, Icon, Key, Label, Point, PointerKind, Rect, SelectBox,
    TextStyle, Ui, icons, point, rect,
};

use super::Rows;
use crate::context::Context;
use crate::editor::moves::{InputEdit, MoveCommand};
use crate::editor::{Editor, Step, notes, sentences};

const PAD_CELL: i32 = 14;
const MOST_INPUTS: usize = 9;

/// In the order of the keypad's digits.
const PAD: [(&str, Icon); 9] = [
    ("Down-back", Icon(&[".....#", "#...#.", "#..#..", "###...", "###...", "#####."])),
    ("Down", Icon(&["..##..", "..##..", "..##..", "######", ".####.", "..##.."])),
    ("Down-forward", Icon(&["#.....", ".#...#", "..#..#", "...###", "...###", ".#####"])),
    ("Back", Icon(&["..#...", ".##...", "######", "######", ".##...", "..#..."])),
    ("Clear stick", Icon(&[".##.", "####", "####", ".##."])),
    ("Forward", Icon(&["...#..", "...##.", "######", "######", "...##.", "...#.."])),
    ("Up-back", Icon(&["#####.", "###...", "###...", "#..#..", "#...#.", ".....#"])),
    ("Up", Icon(&["..##..", ".####.", "######", "..##..", "..##..", "..##.."])),
    ("Up-forward", Icon(&[".#####", "...###", "...###", "..#..#", ".#...#", "#....."])),
];

pub fn trigger<'a>(editor: &'a Editor, ui: &mut Ui<'a, Step>, cx: &'a Context, rows: &mut Rows, shown: &'a Move) {
    if let Some(role) = shown.role() {
        return system_trigger(ui, cx, rows, shown, role);
    }
    let edit = |edit| Step::Moves(MoveCommand::Input(edit));
    let input = shown.inputs().get(editor.moves.input_index);
    let mut row = rows.tall(3 * PAD_CELL);
    let pad = row.cut_left(3 * PAD_CELL + 2);
    for direction in [7, 8, 9, 4, 5, 6, 1, 2, 3].into_iter().filter_map(Direction::from_digit) {
        let (name, icon) = PAD[usize::from(direction.digit()) - 1];
        let place = rect(pad.x, pad.y, PAD_CELL, PAD_CELL)
            .offset((1 + direction.x()) * PAD_CELL, (1 - direction.y()) * PAD_CELL);
        let (action, help) = match direction {
            Direction::Neutral => (InputEdit::ClearStick, "Clear the stick motion."),
            _ => (InputEdit::Push(direction), "Click the motion in, for a fighter who faces right."),
        };
        ui.add(place, Button::icon(name, icon, edit(action)).mouse_only().help(help));
    }

    let shadow = editor.facts.shadows.get(editor.moves.input_index).copied().flatten();
    let rival = shadow.and_then(|id| cx.character().moves.get(id)).map(|rival| rival.name.as_str());
    let leader = editor.facts.offered_by.as_deref().filter(|_| shown.branch_only || rival.is_some());
    // A branch can still start a move that another wins over from rest.
    let rival = rival.filter(|_| shown.branch_only || leader.is_none());
    let clauses = sentences::conditions(&shown.conditions);
    let limit = match leader {
        Some(leader) => (format!("after {leader} {clauses}").trim_end().to_owned(), Colour::GOLD),
        None if shown.branch_only => ("no branch leads here".into(), Colour::LIGHT_RED),
        None => (clauses, Colour::GOLD),
    };
    let help = match rival {
        Some(rival) => format!("This input never comes out: {rival} wins over it. Change one of them."),
        None if shown.branch_only && leader.is_none() => {
            "Only a branch can start this move, and none leads here.".into()
        }
        None if !limit.0.is_empty() => format!("This input works only {}. Click to type another.", limit.0),
        None => "The input. Click to type it, or with the focus here press keypad digits, ABCXYZ and S.".into(),
    };
    let picture = Area::new("Joystick", move |canvas, well| paint_input(canvas, well, input, rival, &limit))
        .on_pointer(|pointer| pointer.is_left(PointerKind::Down).then_some(Step::Moves(MoveCommand::TypeInput)))
        .on_key(move |chord| {
            typed_edit(chord.key, input).filter(|_| !chord.modifiers.ctrl() && !chord.modifiers.alt())
        });
    ui.add(row, picture.value(input.map(Input::to_string).unwrap_or_default()).help(help));

    let pressed = input.map_or(Buttons::empty(), |input| input.buttons);
    let spaces = Buttons::all().iter_names().map(|(name, button)| (name, pressed.contains(button)));
    let buttons = CheckEditBox::new("Buttons", spaces, move |space, on| {
        edit(InputEdit::Button(Buttons::from_bits_truncate(1 << space), on))
    });
    ui.add(
        rows.next(),
        buttons.captioned(44).help("Click a space to make its button appear or disappear. S is Start."),
    );

    let mut row = rows.next();
    let charged = input.is_some_and(|input| input.charge.is_some());
    let charge = Checkbox::new("Charge", charged, move |on| edit(InputEdit::Charge(on)))
        .enabled(input.is_some_and(Input::is_motion));
    ui.add(row.cut_left(52), charge.help("The first direction must be held for a while. Click in two or more."));
    let (count, (remove, add)) = (shown.inputs().len(), (row.cut_right(14), row.cut_right(14)));
    let caption = move |index| format!("{} of {count}", index + 1);
    let inputs = SelectBox::new("Inputs", count, editor.moves.input_index, caption, |index| {
        Step::Moves(MoveCommand::ShowInput(index))
    });
    ui.add(row, inputs.placeholder("none").help("A move may have several inputs; any of them starts it."));
    let button = |name, icon, command| Button::icon(name, icon, Step::Moves(command));
    ui.add(
        add,
        button("Add input", icons::PLUS, MoveCommand::AddInput)
            .enabled(count < MOST_INPUTS)
            .help("Add an alternative input."),
    );
    let help = "Remove this input. With none, the move is a follow-up or a projectile.";
    ui.add(remove, button("Remove input", icons::MINUS, MoveCommand::RemoveInput).enabled(count > 0).help(help));
}

fn typed_edit(key: Key, input: Option<&Input>) -> Option<Step> {
    let edit = match key {
        Key::Enter | Key::Space => return Some(Step::Moves(MoveCommand::TypeInput)),
        Key::Backspace => InputEdit::Pop,
        Key::Char('5') | Key::Pad('5') | Key::Delete => InputEdit::ClearStick,
        Key::Char(digit @ '1'..='9') | Key::Pad(digit @ '1'..='9') => {
            InputEdit::Push(Direction::from_digit(digit as u8 - b'0')?)
        }
        Key::Char(letter) => {
            let button = Buttons::from_name(&letter.to_uppercase().to_string())?;
            InputEdit::Button(button, !input.is_some_and(|input| input.buttons.contains(button)))
        }
        _ => return None,
    };
    Some(Step::Moves(MoveCommand::Input(edit)))
}

/// `limit` says when the input works, unless that is always.
fn paint_input(canvas: &mut Canvas, well: Rect, input: Option<&Input>, rival: Option<&str>, limit: &(String, Colour)) {
    canvas.well(well, Colour::WELL);
    let mut room = well.inset(2);
    let Some(input) = input else {
        let words = "No input: only another move leads here.";
        canvas.text_wrapped(words, room.inset(3), TextStyle::narrow(Colour::MIST).centred());
        return;
    };
    if !limit.0.is_empty() {
        canvas.text_in(&limit.0, room.cut_top(9), TextStyle::narrow(limit.1).elided());
    }
    let caption = room.cut_bottom(9);
    match rival {
        Some(rival) => {
            canvas.text_in(&format!("Hidden by {rival}"), caption, TextStyle::narrow(Colour::LIGHT_RED).elided())
        }
        None => canvas.text_in(&input.to_string(), caption, TextStyle::narrow(Colour::CYAN).right().elided()),
    };
    let arrows = input
        .charge
        .map(|held| (held, Colour::ORANGE))
        .into_iter()
        .chain(input.stick.iter().map(|&to| (to, Colour::YELLOW)));
    let count = (arrows.clone().count() + input.buttons.iter().count()).max(1) as i32;
    // Long inputs shrink, and then take two lines.
    let (pitch, across) =
        if count * 10 <= room.width { ((room.width / count).min(21), count) } else { (9, (count + 1) / 2) };
    let block = room.centred(pitch * across, if across < count { 26 } else { 0 });
    let mut centres = (0..count).map(|index| {
        let line = if across < count { 6 + 13 * (index / across) } else { 0 };
        point(block.x + pitch / 2 + pitch * (index % across), block.y + line)
    });
    let radius = (pitch / 2 - 1).clamp(4, 7);
    for ((direction, colour), centre) in arrows.zip(centres.by_ref()) {
        stick_arrow(canvas, centre, radius, direction, colour);
    }
    for ((name, _), centre) in input.buttons.iter_names().zip(centres) {
        canvas.disc(centre, radius, Colour::RED);
        canvas.circle(centre, radius, Colour::LIGHT_RED);
        let style = if radius > 5 { TextStyle::bold(Colour::WHITE) } else { TextStyle::narrow(Colour::WHITE) };
        canvas.text(name, centre.offset(1, -3), style.centred());
    }
}

fn stick_arrow(canvas: &mut Canvas, centre: Point, radius: i32, direction: Direction, colour: Colour) {
    let reach = if direction.x() != 0 && direction.y() != 0 { radius * 3 / 4 } else { radius };
    let (x, y) = (direction.x() * reach, -direction.y() * reach);
    if radius > 5 {
        canvas.arrow(centre.offset(-x, -y), centre.offset(x, y), 2, colour);
    } else {
        canvas.icon_centred(PAD[usize::from(direction.digit()) - 1].1, rect(centre.x, centre.y, 0, 0), colour);
    }
}

fn system_trigger<'a>(ui: &mut Ui<'a, Step>, cx: &'a Context, rows: &mut Rows, shown: &Move, role: Role) {
    let choose = |index: usize| Step::Moves(MoveCommand::Role(Role::ALL[index]));
    let roles = SelectBox::new("Role", Role::ALL.len(), role as usize, |index: usize| Role::ALL[index].title(), choose);
    ui.add(rows.next(), roles.captioned(28).help("When the game starts this move."));
    let moves = &cx.character().moves;
    let rival = moves.with_role(role).filter(|(id, _)| *id != cx.draft.spot().current_move);
    let idle = notes::of_move_conditions(cx.character(), cx.draft.spot().current_move);
    let (note, colour) = match (rival, role.fallback()) {
        _ if !shown.conditions.is_empty() && shown.has_picture() => match idle {
            Some(note) => (note, Colour::RED),
            None => (format!("Plays {}.", sentences::conditions(&shown.conditions)), Colour::BLUE),
        },
        (Some((_, rival)), _) => (
            format!(
                "Not used: {} has this role. Give this one a condition, under more, and they share it.",
                cx.font.shortened(&rival.name, Default::default(), 100)
            ),
            Colour::RED,
        ),
        (None, None) if moves.with_role(role).is_none() => ("Required: give it a picture.".into(), Colour::RED),
        (None, None) => ("Required.".into(), Colour::TEXT),
        (None, Some(stand_in)) => (format!("Without it, {} shows.", stand_in.title()), Colour::TEXT),
    };
    let mut room = rows.room;
    ui.add(room.cut_top(32), Label::new(meaning(role)).wrapped().named("Role's meaning"));
    ui.add(room, Label::new(note.clone()).help(note).colour(colour).wrapped().elided().named("Role's note"));
}

fn meaning(role: Role) -> &'static str {
    match role {
        Role::Intro => "Plays once, before the round.",
        Role::Struck => "Plays when hit, for as long as the stun lasts.",
        Role::Knockdown => "Plays when knocked off the feet, and ends lying down.",
        Role::Win => "Plays for the last one standing.",
        Role::Die => "Plays when life runs out, and stays on its last frame.",
        Role::Stand => "Repeats while at rest. Its target boxes are the measure for Karma.",
        Role::Walk => "Repeats while walking forward. Its speed is the walking speed.",
        Role::Back => "Repeats while walking backward.",
        Role::Crouch => "Plays while the stick is down.",
        Role::Jump => "Plays on the way up. Its upward speed is the jump's.",
        Role::Fall => "Plays on the way down.",
        Role::Land => "Plays on touching down.",
        Role::Block => "Plays when holding back under threat. Its block box does the blocking.",
        Role::CrouchBlock => "Plays when holding down and back under threat.",
        Role::GetUp => "Plays after a knockdown.",
        Role::CrouchStruck => "Plays when hit while crouching.",
        Role::AirStruck => "Plays when hit in the air.",
    }
}
