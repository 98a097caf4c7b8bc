//! The row of Task buttons above a stage or a game.

use vscc_project::Kind;
use vscc_widgets::{Button, Chord, Colour, Face, Key, Label, Menu, Mode, Rect, Ui};

use super::{Common, Offered};
use crate::context::{Command, Context, Edited};
use crate::saving::EXIT;

const TO_FIGHTER: Command = Command {
    caption: "Fighter",
    keys: &[Chord::plain(Key::Escape)],
    help: "Back to the fighter. This stays open, saved or not, under File.",
    run: |cx| cx.show(Kind::Fighter),
};

const TO_GAME: Command = Command {
    caption: "Game",
    help: "Back to the game. The stage stays open, saved or not.",
    run: |cx| cx.show(Kind::Game),
    ..TO_FIGHTER
};

/// The command that goes back to the editor of that kind.
pub fn back_to(kind: Kind) -> &'static Command {
    if kind == Kind::Game { &TO_GAME } else { &TO_FIGHTER }
}

/// Fills the screen, and returns the room under the bar.
pub fn describe<'a, T: Edited>(
    ui: &mut Ui<'a, &'static Command>,
    cx: &'a Context,
    offered: &'static Offered,
    back: Kind,
) -> Rect {
    let (mut screen, is_roomy) = (ui.screen(), cx.mode == Mode::Large);
    ui.paint(screen, |canvas, all| canvas.fill(all, Colour::WELL));
    let mut bar = screen.cut_top(cx.mode.pick(17, 12));
    ui.paint(bar, |canvas, bar| canvas.bevel(bar, Colour::FACE));
    let width = |caption: &str| cx.font.width(caption, Face::Narrow) + cx.mode.pick(10, 7);
    for task in [&Common::<T>::SAVE].into_iter().chain(offered.tasks) {
        let hint = task.keys.first().filter(|chord| matches!(chord.key, Key::F(_))).map(ToString::to_string);
        let bold_width = cx.font.width(task.caption, Face::Bold) + hint.as_deref().map_or(10, width);
        match is_roomy {
            true => ui.add(bar.cut_left(bold_width), hint.into_iter().fold(button(task).bold(), Button::hint)),
            false => ui.add(bar.cut_left(width(task.caption)), button(task)),
        }
    }
    bar.cut_left(cx.mode.pick(4, 0));

    let edits = T::edits(cx);
    let others = [(&Common::<T>::UNDO, edits.undo_label()), (&Common::<T>::REDO, edits.redo_label())];
    let mut file = listed(Menu::new(), offered.file_menu::<T>()).separator();
    if !is_roomy {
        file = listed(file, others.map(|(command, _)| command).into_iter().chain([&offered.help]));
    }
    let file = Button::menu("File", listed(file, [&EXIT])).shortcut(Chord::alt(Key::Char('f')));
    ui.add(bar.cut_left(width("File")), file.help("New, Open, Save As, earlier versions and options. Alt+F"));
    if is_roomy {
        for (command, label) in others {
            let help = label.map_or(command.help.into(), |label| format!("{}: {label}.", command.caption));
            ui.add(bar.cut_left(width(command.caption)), button(command).help(help).enabled(label.is_some()));
        }
        ui.add(bar.cut_left(width("Help")), button(&offered.help));
    }
    let back = back_to(back);
    ui.add(bar.cut_right(width("Back")), Button::new("Back", back).help(format!("{} Esc", back.help)));
    let (name, folder) = cx.open_work(T::KIND);
    let home = folder.map_or("It has no folder until you save it.".into(), |it| format!("It is in {}", it.display()));
    ui.add(bar.inset_by(3, 1), Label::new(name).colour(Colour::BLUE).centred().elided().named("Open work").help(home));
    screen
}

fn button<'a>(command: &'static Command) -> Button<'a, &'static Command> {
    Button::new(command.caption, command).help(format!("{} {}", command.help, command.key_names()))
}

fn listed<'a>(
    menu: Menu<'a, &'static Command>,
    commands: impl IntoIterator<Item = &'static Command>,
) -> Menu<'a, &'static Command> {
    commands.into_iter().fold(menu, |menu, command| {
        let hint = command.keys.first().map(ToString::to_string).unwrap_or_default();
        menu.item(command.caption, command).help(command.help).hint(hint)
    })
}
