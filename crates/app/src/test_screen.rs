//! Test: the character as it is now, saved or not, against a dummy.

use vscc_arena::{Arena, Dummy, Figure, Practice};
use vscc_core::Character;
use vscc_player::{Aids, Clock, Fact, Keyboard, KeysDialog, PlayerHost, Seat, Sparring};
use vscc_view::{FightView, Sound, stage};
use vscc_widgets::{
    Area, Button, Chord, Colour, Event, Host, Key, Label, Rect, Screen, SelectBox, Size, Ui, icons, rect,
};

use crate::context::{Command, Context, TestOptions};

pub const TEST: Command = Command {
    caption: "Test",
    keys: &[Chord::plain(Key::F(8))],
    help: "See this move against a dummy, and then take the controls. Nothing needs saving first.",
    run: open,
};

const BAR_HEIGHT: i32 = 15;
const READOUT_HEIGHT: i32 = 12;

fn open(cx: &mut Context) {
    let (current, dummy) = (cx.draft.spot().current_move, cx.test_options.dummy);
    open_with(cx, &cx.character().clone(), |arena| {
        let mut practice = Practice::new(arena, Some(current));
        practice.set_dummy(dummy);
        practice
    });
}

/// The character against its twin.
pub fn stage(cx: &Context, character: &Character) -> (FightView, Arena) {
    FightView::new(&vscc_game::built_in::temple(), &[(character, 0), (character, cx.palette_option)])
}

pub fn open_with(cx: &mut Context, character: &Character, begin: impl FnOnce(Arena) -> Practice) {
    let (fight, arena) = stage(cx, character);
    let TestOptions { slow, boxes, close_up, .. } = cx.test_options;
    let sparring = Sparring::new(fight, begin(arena), Aids { slow, boxes, close_up }, view_size(cx));
    let mut test = Test { sparring, clock: Clock::default(), keyboard: Keyboard::default() };
    test.step(cx);
    cx.preload(&test.sparring.practice.arena);
    cx.open(test);
}

fn view_size(cx: &Context) -> Size {
    Size { height: cx.room().height - BAR_HEIGHT - READOUT_HEIGHT, ..cx.room() }
}

const fn dummy_help(dummy: Dummy) -> &'static str {
    match dummy {
        Dummy::Jab => "F5: the dummy jabs. Try a parry or armour on it.",
        Dummy::Throw => "F5: the dummy throws you. Any button breaks it.",
        Dummy::Tech => "F5: the dummy breaks every throw that it can.",
        Dummy::Record => "F5: your keys drive the dummy, for Replay to repeat.",
        Dummy::Replay => "F5: the dummy repeats what you did in Record.",
        _ => "F5: what the dummy does. It can also jab and throw.",
    }
}

struct Test {
    sparring: Sparring,
    clock: Clock,
    keyboard: Keyboard,
}

#[derive(Clone, Copy)]
enum Action {
    Leave,
    Reset,
    Pause,
    StepBack,
    StepOn,
    Slow,
    Boxes,
    CloseUp,
    Dummy(Dummy),
    Keys,
}

impl Test {
    fn step(&mut self, cx: &mut Context) {
        let pad = self.keyboard.pad(&cx.files.settings.keys, Seat::Alone) | cx.pad_bindings().pad(&cx.gamepads());
        self.keyboard.end_tick();
        self.sparring.step(pad, view_size(cx), cx);
    }

    fn describe_bar<'a>(&'a self, ui: &mut Ui<'a, Action>, mut bar: Rect, cx: &Context) {
        ui.paint(bar, |canvas, area| canvas.bevel(area, Colour::FACE));
        let large = cx.mode.pick(true, false);
        let worded = |caption, action, key: Key| {
            let button = Button::new(caption, action).shortcut(key);
            if large { button.hint(key.to_string()) } else { button }
        };
        let step = |name, icon, action, key| Button::icon(name, icon, action).shortcut(Key::Char(key)).repeating();
        let (pause_icon, leave_help) = match self.sparring.is_frozen {
            true => (icons::PLAY, "Esc: back to the editor, on the frame that is showing."),
            false => (icons::PAUSE, "Esc: back to the editor. Pause first to go to the frame that is showing."),
        };
        let pause =
            Button::icon("Pause", pause_icon, Action::Pause).shortcut(Key::Space).toggled(self.sparring.is_frozen);
        let buttons = [
            (58, 30, worded("Back", Action::Leave, Key::Escape).help(leave_help)),
            (58, 34, worded("Reset", Action::Reset, Key::F(8)).help("F8: back to the start, to see the move again.")),
            (20, 14, step("Step back", icons::LEFT, Action::StepBack, ',').help("Comma: one tick back.")),
            (24, 16, pause.help("Space: pause, or go on.")),
            (
                20,
                14,
                step("Step on", icons::RIGHT, Action::StepOn, '.').help("Full stop: one tick on, with the keys held."),
            ),
            (
                54,
                30,
                worded("Slow", Action::Slow, Key::F(6))
                    .toggled(self.sparring.aids.slow)
                    .help("F6: a quarter of the speed."),
            ),
            (
                60,
                36,
                worded("Boxes", Action::Boxes, Key::F(7))
                    .toggled(self.sparring.aids.boxes)
                    .help("F7: target, attack and block boxes."),
            ),
            (
                54,
                32,
                worded("Zoom", Action::CloseUp, Key::F(4))
                    .toggled(self.sparring.aids.close_up)
                    .help("F4: as close as shows both fighters, or the whole stage."),
            ),
        ];
        for (wide, narrow, button) in buttons {
            ui.add(bar.cut_left(cx.mode.pick(wide, narrow)), button.mouse_only());
        }
        let keys = Button::new("Keys", Action::Keys).mouse_only().help("Change the keys that you fight with.");
        ui.add(bar.cut_right(cx.mode.pick(44, 30)), keys);
        let current = Dummy::ALL.iter().position(|&dummy| dummy == self.sparring.practice.dummy());
        let choose = |index: usize| Action::Dummy(Dummy::ALL[index]);
        let dummy = SelectBox::new("Dummy", Dummy::ALL.len(), current, |index| Dummy::ALL[index].title(), choose)
            .help(dummy_help(self.sparring.practice.dummy()));
        let place = bar.cut_right(cx.mode.pick(144, bar.width)).inset_by(2, 1);
        ui.add(place, if large { dummy.captioned(40) } else { dummy });
    }

    fn describe_readout<'a>(&'a self, ui: &mut Ui<'a, Action>, mut line: Rect, cx: &'a Context) {
        ui.paint(line, |canvas, area| canvas.fill(area, Colour::NAVY));
        line.cut_left(3);
        let widths = cx.mode.pick([96, 130, 90, 90], [70, 52, 64, 66]);
        let facts = self.sparring.facts(cx.mode.pick(true, false));
        for (Fact { name, text, colour, help }, width) in facts.into_iter().zip(widths) {
            ui.add(line.cut_right(width), Label::new(text).colour(colour).elided().named(name).help(help));
        }
        let title = Label::new(self.sparring.move_title()).colour(Colour::WHITE).elided().named("Move");
        ui.add(line, title.help("Your last move; in a pause, the move and frame."));
    }

    /// Both fighters, and a stretch of the floor that tells the camera's place and scale.
    fn parts(&self, view: Rect) -> Vec<(String, Rect)> {
        let camera = self.sparring.camera(view);
        let figures = self.sparring.practice.round().figures(&self.sparring.practice.arena);
        let part = |figure: &Figure<'_>| (format!("Fighter {}", figure.owner.0 + 1), camera.place_of(figure));
        let middle = camera.point(Default::default());
        let floor = ("Floor".into(), rect(middle.x, middle.y, camera.magnify.apply(stage::WIDTH / 8), 1));
        figures
            .iter()
            .filter(|figure| figure.kind == vscc_arena::FigureKind::Fighter)
            .map(part)
            .chain([floor])
            .collect()
    }
}

impl Screen<Context> for Test {
    type Action = Action;
    const COVERS: bool = true;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let mut view = ui.screen();
        self.describe_bar(ui, view.cut_top(BAR_HEIGHT), cx);
        self.describe_readout(ui, view.cut_bottom(READOUT_HEIGHT), cx);
        let stage = Area::new("Stage", |canvas, view| self.sparring.paint(canvas, view));
        ui.add(view, stage.value(self.sparring.state()).parts(|view| self.parts(view)));
    }

    fn idle_help(&self, cx: &Context) -> Option<String> {
        Some(cx.files.settings.keys.legend(Seat::Alone, cx.key_caps()))
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Leave => {
                let showing = self.sparring.practice.round().fighters[0].showing(&self.sparring.practice.arena.kits[0]);
                if let Some((id, frame)) = showing.filter(|_| self.sparring.is_frozen) {
                    cx.draft.go_to(id, frame);
                }
                // The recording is lost on leaving, so Record and Replay are not kept either.
                let dummy = Some(self.sparring.practice.dummy())
                    .filter(|dummy| !matches!(dummy, Dummy::Record | Dummy::Replay));
                let Aids { slow, boxes, close_up } = self.sparring.aids;
                cx.test_options = TestOptions { dummy: dummy.unwrap_or_default(), slow, boxes, close_up };
                cx.sound(Sound::StopAll);
                cx.close();
            }
            Action::Reset => self.sparring.reset(view_size(cx)),
            Action::Pause => self.sparring.is_frozen = !self.sparring.is_frozen,
            Action::StepBack => self.sparring.step_back(view_size(cx)),
            Action::StepOn => {
                self.sparring.is_frozen = true;
                self.step(cx);
            }
            Action::Slow => self.sparring.aids.slow = !self.sparring.aids.slow,
            Action::Boxes => self.sparring.aids.boxes = !self.sparring.aids.boxes,
            Action::CloseUp => self.sparring.aids.close_up = !self.sparring.aids.close_up,
            Action::Dummy(dummy) => self.sparring.practice.set_dummy(dummy),
            Action::Keys => {
                self.keyboard.release();
                cx.open(KeysDialog::default());
            }
        }
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        self.keyboard.on_event(event);
        match event {
            Event::Time(millis) if !self.sparring.is_frozen => {
                for _ in 0..self.clock.ticks_in(millis, self.sparring.pace()) {
                    self.step(cx);
                }
            }
            Event::KeyDown { chord, .. } if chord.is(Key::F(5)) => {
                let next = (self.sparring.practice.dummy() as usize + 1) % Dummy::ALL.len();
                self.act(Action::Dummy(Dummy::ALL[next]), cx);
            }
            Event::KeyDown { chord, repeat: false, .. } => {
                if let Some(command) = cx.commands.for_key_anywhere(chord) {
                    self.keyboard.release();
                    (command.run)(cx);
                }
            }
            _ => {}
        }
    }

    fn wake_in(&self, _: &Context) -> Option<u32> {
        (!self.sparring.is_frozen).then(|| self.clock.wake_in(self.sparring.pace()))
    }
}
