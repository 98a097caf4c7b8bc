//! How the CPU plays the fighter. Each change is an edit at once.

use vscc_arena::personality::{self, USUAL_ROUNDS};
use vscc_core::attribute::{Attribute, Declared};
use vscc_core::{Character, Move, MoveId, Personality, Usage};
use vscc_widgets::{
    Button, Colour, Column, Event, Host, Label, List, Rect, Row, Screen, SelectBox, Slider, Tabs, Ui, button_row,
};

use crate::context::{Command, Context, undo_keys};
use crate::progress::with_progress;

pub const COMMAND: Command = Command {
    caption: "Personality",
    keys: &[],
    help: "How the CPU plays this fighter, here and in an export.",
    run: |cx| cx.open(Dialog { picked: cx.draft.spot().current_move }),
};

const ROW_HEIGHT: i32 = 13;

/// The moves that the CPU can choose.
pub fn choices(character: &Character) -> impl Iterator<Item = (MoveId, &Move)> {
    character.moves.iter().filter(|(_, found)| found.inputs().iter().any(|input| !input.is_empty()))
}

/// In the order of `Personality::sliders`.
pub fn sliders() -> impl Iterator<Item = &'static Attribute> {
    Character::attributes().iter().filter(|it| it.key == "personality").flat_map(Attribute::inner).take(4)
}

fn set_sliders(personality: &mut Personality, values: [u16; 4]) {
    [personality.rush, personality.jumping, personality.throws, personality.patience] = values.map(vscc_core::Percent);
}

struct Dialog {
    picked: MoveId,
}

#[derive(Clone)]
enum Action {
    Sliders([u16; 4]),
    Pick(MoveId),
    Use(MoveId, Usage),
    Learn,
    Reset,
    Close,
}

fn describe_sliders<'a>(ui: &mut Ui<'a, Action>, mut room: Rect, personality: &Personality) {
    let values = personality.sliders();
    let styles = personality::styles();
    let current = styles.iter().position(|(_, style)| style.sliders() == values);
    let (names, sets) = (styles.each_ref().map(|(name, _)| *name), styles.each_ref().map(|(_, it)| it.sliders()));
    let style = SelectBox::new("Style", names.len(), current, move |at| names[at], move |at| Action::Sliders(sets[at]));
    let style = style.placeholder("Its own").captioned(32).help("Set the four sliders to a ready-made style.");
    ui.add(room.cut_spaced(Rect::cut_top, ROW_HEIGHT), style);
    for (place, Attribute { label, help, .. }) in sliders().enumerate() {
        let set = move |value| {
            let mut values = values;
            values[place] = value;
            Action::Sliders(values)
        };
        let mut caption = room.cut_top(ROW_HEIGHT);
        ui.add(caption.cut_right(24), Label::new(values[place].to_string()).right().named(format!("{label} value")));
        ui.add(caption, Label::new(label).named(format!("{label} caption")).help(help));
        ui.add(room.cut_spaced(Rect::cut_top, 11), Slider::new(label, values[place], 0..=100, set).help(help));
    }
}

impl Screen<Context> for Dialog {
    type Action = Action;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let personality = &cx.character().personality;
        let mut room = ui.dialog("Personality", cx.mode.pick(360, 316), cx.taller(cx.mode.pick(240, 180)));
        let buttons = [
            Button::new("Learn", Action::Learn).help("The CPU plays it against its twin, and keeps what wins."),
            Button::new("Reset", Action::Reset).help("Put the sliders in the middle, and use every move as usual."),
            Button::new("Close", Action::Close).cancel(),
        ];
        button_row(ui, &mut room, buttons);
        describe_sliders(ui, room.cut_spaced(Rect::cut_left, 116), personality);

        let moves: Vec<(MoveId, &Move)> = choices(cx.character()).collect();
        let ids: Vec<MoveId> = moves.iter().map(|(id, _)| *id).collect();
        let place = ids.iter().position(|id| *id == self.picked).unwrap_or(0);
        let picked = ids.get(place).copied().unwrap_or_default();
        let shown = Usage::ALL.iter().position(|usage| *usage == personality.usage(picked)).unwrap_or(0);
        let usage =
            Tabs::new("Use", Usage::ALL.map(Usage::title), shown, move |at| Action::Use(picked, Usage::ALL[at]));
        let usage = usage.enabled(!ids.is_empty()).help("How readily the CPU chooses the move that is picked.");
        ui.add(room.cut_spaced(Rect::cut_bottom, ROW_HEIGHT), usage);
        let row = move |place: usize| {
            let (id, found) = moves[place];
            let row = Row::new(&*found.name);
            match personality.usage(id) {
                Usage::Usual => row.cell(""),
                usage @ Usage::More => row.cell(usage.title()).colour(Colour::LIGHT_GREEN),
                usage @ Usage::Less => row.cell(usage.title()).colour(Colour::ORANGE),
                usage @ Usage::Never => row.cell(usage.title()).colour(Colour::LIGHT_RED),
            }
        };
        let list = List::new("Move list", ids.len(), row).columns([Column::right(34)]);
        let list = list.selected(Some(place), move |place| Action::Pick(ids[place]));
        ui.add(room, list.placeholder("No move has an input yet.").help("Pick a move, and then how much to use it."));
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Sliders(values) => {
                cx.edit("Personality", |character| set_sliders(&mut character.personality, values))
            }
            Action::Pick(id) => self.picked = id,
            Action::Use(id, usage) => cx.edit("Personality", |character| character.personality.set_usage(id, usage)),
            Action::Learn => learn(cx),
            Action::Reset => cx.edit("Reset personality", |character| character.personality = Personality::default()),
            Action::Close => cx.close(),
        }
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        undo_keys(event, cx);
    }
}

fn learn(cx: &mut Context) {
    let character = cx.character().clone();
    with_progress(
        cx,
        "Learning",
        move |progress| {
            Some(personality::learn(&character, USUAL_ROUNDS, progress)).filter(|_| progress.go_on().is_ok())
        },
        |learned, cx| match learned {
            Some(learned) if learned == cx.character().personality => cx.say("It plays best as it is."),
            Some(learned) => {
                cx.edit("Learn personality", |character| character.personality = learned);
                cx.say("This is what won against its twin. Ctrl+Z takes it back.");
            }
            None => cx.say("Learning was cancelled. Nothing has changed."),
        },
    );
}
