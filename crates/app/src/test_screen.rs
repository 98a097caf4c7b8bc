//! Test: the character as it is now, saved or not, against a dummy.

use vscc_arena::{Arena, Dummy, Figure, Practice, Readout};
use vscc_core::Character;
use vscc_core::step::Facing;
use vscc_player::{Clock, Keyboard, KeysDialog, Pace, PlayerHost, Seat};
use vscc_view::hud::{self, Score};
use vscc_view::{Camera, FightView, Framing, Sound, stage};
use vscc_widgets::{
    Area, Button, Canvas, Chord, Colour, Event, Host, Key, LINE_HEIGHT, Label, Rect, Screen, SelectBox, Size,
    TextStyle, Ui, icons, point, rect,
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
/// The stick's nine positions, in the order of a keypad.
const ARROWS: [char; 9] = ['↙', '↓', '↘', '←', '·', '→', '↖', '↑', '↗'];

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
    let practice = begin(arena);
    let (clock, keyboard) = Default::default();
    let framing = Framing::new(&fight, view_size(cx), &practice.arena, practice.round());
    let mut test = Test { practice, fight, framing, clock, keyboard, paused: false, options: cx.test_options };
    test.step(cx);
    cx.preload(&test.practice.arena);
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
    practice: Practice,
    fight: FightView,
    framing: Framing,
    clock: Clock,
    keyboard: Keyboard,
    paused: bool,
    options: TestOptions,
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
    fn pace(&self) -> Pace {
        if self.options.slow { Pace::SLOW } else { Pace::FULL }
    }

    fn step(&mut self, cx: &mut Context) {
        let gamepad = cx.pad_bindings().pad(&cx.gamepads());
        self.practice.step(self.keyboard.pad(&cx.files.settings.keys, Seat::Alone) | gamepad);
        self.keyboard.end_tick();
        cx.sounds.extend(self.fight.sounds(self.practice.round()));
        self.framing.follow(&self.fight, view_size(cx), &self.practice.arena, self.practice.round());
        self.follow(cx);
    }

    fn follow(&mut self, cx: &mut Context) {
        self.fight.follow(&self.practice.arena, self.practice.round());
        cx.repaint();
    }

    fn describe_bar<'a>(&'a self, ui: &mut Ui<'a, Action>, mut bar: Rect, cx: &Context) {
        ui.paint(bar, |canvas, area| canvas.bevel(area, Colour::FACE));
        let large = cx.mode.pick(true, false);
        let worded = |caption, action, key: Key| {
            let button = Button::new(caption, action).shortcut(key);
            if large { button.hint(key.to_string()) } else { button }
        };
        let step = |name, icon, action, key| Button::icon(name, icon, action).shortcut(Key::Char(key)).repeating();
        let (pause_icon, leave_help) = match self.paused {
            true => (icons::PLAY, "Esc: back to the editor, on the frame that is showing."),
            false => (icons::PAUSE, "Esc: back to the editor. Pause first to go to the frame that is showing."),
        };
        let pause = Button::icon("Pause", pause_icon, Action::Pause).shortcut(Key::Space).toggled(self.paused);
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
                worded("Slow", Action::Slow, Key::F(6)).toggled(self.options.slow).help("F6: a quarter of the speed."),
            ),
            (
                60,
                36,
                worded("Boxes", Action::Boxes, Key::F(7))
                    .toggled(self.options.boxes)
                    .help("F7: target, attack and block boxes."),
            ),
            (
                54,
                32,
                worded("Zoom", Action::CloseUp, Key::F(4))
                    .toggled(self.options.close_up)
                    .help("F4: as close as shows both fighters, or the whole stage."),
            ),
        ];
        for (wide, narrow, button) in buttons {
            ui.add(bar.cut_left(cx.mode.pick(wide, narrow)), button.mouse_only());
        }
        let keys = Button::new("Keys", Action::Keys).mouse_only().help("Change the keys that you fight with.");
        ui.add(bar.cut_right(cx.mode.pick(44, 30)), keys);
        let current = Dummy::ALL.iter().position(|&dummy| dummy == self.practice.dummy());
        let choose = |index: usize| Action::Dummy(Dummy::ALL[index]);
        let dummy = SelectBox::new("Dummy", Dummy::ALL.len(), current, |index| Dummy::ALL[index].title(), choose)
            .help(dummy_help(self.practice.dummy()));
        let place = bar.cut_right(cx.mode.pick(144, bar.width)).inset_by(2, 1);
        ui.add(place, if large { dummy.captioned(40) } else { dummy });
    }

    fn describe_readout<'a>(&'a self, ui: &mut Ui<'a, Action>, mut line: Rect, cx: &'a Context) {
        ui.paint(line, |canvas, area| canvas.fill(area, Colour::NAVY));
        line.cut_left(3);
        let Readout { of_move, startup, damage, blocked, knocked_down, combo, advantage } = self.practice.readout();
        let number = |value: Option<u32>| value.map_or("-".into(), |value| value.to_string());
        let outcome = if blocked { "block" } else { "hit" };
        let (lead, lead_colour) = match advantage {
            _ if knocked_down => ("knockdown".into(), Colour::WHITE),
            Some(ticks) if ticks < 0 => (format!("on {outcome} {ticks}"), Colour::LIGHT_RED),
            Some(ticks) => (format!("on {outcome} +{ticks}"), Colour::LIGHT_GREEN),
            None => ("on hit -".into(), Colour::STEEL),
        };
        let combo = match cx.mode.pick(true, false) {
            true => format!("combo {} for {}", combo.hits, combo.damage),
            false => format!("combo {}", combo.hits),
        };
        let facts = [
            (
                "Advantage",
                lead,
                lead_colour,
                96,
                70,
                "How many ticks sooner than the dummy you could act again. A projectile gains with distance.",
            ),
            ("Combo", combo, Colour::ORANGE, 130, 52, "Hits that the dummy had no chance to block, and their damage."),
            ("Damage", format!("damage {damage}"), Colour::YELLOW, 90, 64, "What your last move took."),
            (
                "Start-up",
                format!("start-up {}", number(startup)),
                Colour::LIGHT_GREEN,
                90,
                66,
                "Ticks before it attacked.",
            ),
        ];
        for (name, text, colour, wide, narrow, help) in facts {
            ui.add(
                line.cut_right(cx.mode.pick(wide, narrow)),
                Label::new(text).colour(colour).elided().named(name).help(help),
            );
        }
        let showing = self.practice.round().fighters[0].showing(&self.practice.arena.kits[0]).filter(|_| self.paused);
        let name = |id| cx.character().moves.get(id).map_or("", |found| &found.name);
        let title = match showing {
            Some((id, frame)) => format!("{} {}", name(id), frame + 1),
            None => of_move.map_or("", name).to_owned(),
        };
        ui.add(
            line,
            Label::new(title)
                .colour(Colour::WHITE)
                .elided()
                .named("Move")
                .help("Your last move; in a pause, the move and frame."),
        );
    }

    fn camera(&self, view: Rect) -> Camera {
        match self.options.close_up {
            true => self.framing.camera(&self.fight, view),
            false => self.fight.camera(view, &self.practice.arena, self.practice.round(), None),
        }
    }

    /// Both fighters, and a stretch of the floor that tells the camera's place and scale.
    fn parts(&self, view: Rect) -> Vec<(String, Rect)> {
        let camera = self.camera(view);
        let figures = self.practice.round().figures(&self.practice.arena);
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

    fn paint(&self, canvas: &mut Canvas, view: Rect) {
        let (arena, round) = (&self.practice.arena, self.practice.round());
        let camera = self.camera(view);
        self.fight.paint(canvas, camera, arena, round);
        if self.options.boxes {
            round.figures(arena).iter().for_each(|figure| camera.paint_boxes(canvas, figure));
        }
        let gap = self.fight.paint_hud(canvas, view, &camera, Score { arena, round, wins: &[], rounds_to_win: 0 });
        let note = match self.practice.dummy() {
            _ if self.paused => "PAUSED",
            Dummy::Record => "RECORDING",
            Dummy::Replay if !self.practice.has_recording() => "Nothing is recorded yet",
            _ => "",
        };
        hud::outlined(canvas, note, point(gap.centre().x, gap.bottom() + 14), TextStyle::bold(Colour::WHITE).centred());
        self.paint_inputs(canvas, view);
    }

    /// Newest at the bottom, each with the ticks for which it was held.
    fn paint_inputs(&self, canvas: &mut Canvas, view: Rect) {
        let rows = (0..view.height / 2 / LINE_HEIGHT).map(|row| view.bottom() - (row + 1) * LINE_HEIGHT - 1);
        for ((pad, ticks), y) in self.practice.inputs().zip(rows) {
            let held = if ticks > 99 { "99+".into() } else { ticks.to_string() };
            hud::outlined(canvas, &held, point(view.x + 21, y), TextStyle::narrow(Colour::MIST).right());
            let arrow = ARROWS[usize::from(pad.direction(Facing::Right).digit() - 1)];
            hud::outlined(canvas, &arrow.to_string(), point(view.x + 24, y), TextStyle::bold(Colour::YELLOW));
            let buttons: String = pad.buttons().iter_names().map(|(name, _)| name).collect();
            hud::outlined(canvas, &buttons, point(view.x + 35, y), TextStyle::bold(Colour::LIGHT_RED));
        }
    }
}

impl Screen<Context> for Test {
    type Action = Action;
    const COVERS: bool = true;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let mut view = ui.screen();
        self.describe_bar(ui, view.cut_top(BAR_HEIGHT), cx);
        self.describe_readout(ui, view.cut_bottom(READOUT_HEIGHT), cx);
        let places =
            self.practice.round().fighters.iter().map(|fighter| (fighter.body.position.pixels(), fighter.life));
        let state: Vec<String> = places.map(|((x, y), life)| format!("{x},{y} life {life}")).collect();
        let stage = Area::new("Stage", |canvas, view| self.paint(canvas, view));
        ui.add(view, stage.value(state.join("; ")).parts(|view| self.parts(view)));
    }

    fn idle_help(&self, cx: &Context) -> Option<String> {
        Some(cx.files.settings.keys.legend(Seat::Alone, cx.key_caps()))
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Leave => {
                let showing = self.practice.round().fighters[0].showing(&self.practice.arena.kits[0]);
                if let Some((id, frame)) = showing.filter(|_| self.paused) {
                    cx.draft.go_to(id, frame);
                }
                // The recording is lost on leaving, so Record and Replay are not kept either.
                let dummy = Some(self.practice.dummy()).filter(|dummy| !matches!(dummy, Dummy::Record | Dummy::Replay));
                cx.test_options = TestOptions { dummy: dummy.unwrap_or_default(), ..self.options };
                cx.sound(Sound::StopAll);
                cx.close();
            }
            Action::Reset => {
                self.practice.reset();
                self.framing = Framing::new(&self.fight, view_size(cx), &self.practice.arena, self.practice.round());
                self.follow(cx);
            }
            Action::Pause => self.paused = !self.paused,
            Action::StepBack => {
                self.paused = true;
                self.practice.step_back();
                self.framing.keep_up(&self.fight, view_size(cx), &self.practice.arena, self.practice.round());
                self.follow(cx);
            }
            Action::StepOn => {
                self.paused = true;
                self.step(cx);
            }
            Action::Slow => self.options.slow = !self.options.slow,
            Action::Boxes => self.options.boxes = !self.options.boxes,
            Action::CloseUp => self.options.close_up = !self.options.close_up,
            Action::Dummy(dummy) => self.practice.set_dummy(dummy),
            Action::Keys => {
                self.keyboard.release();
                cx.open(KeysDialog::default());
            }
        }
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        self.keyboard.on_event(event);
        match event {
            Event::Time(millis) if !self.paused => {
                for _ in 0..self.clock.ticks_in(millis, self.pace()) {
                    self.step(cx);
                }
            }
            Event::KeyDown { chord, .. } if chord.is(Key::F(5)) => {
                let next = (self.practice.dummy() as usize + 1) % Dummy::ALL.len();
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
        (!self.paused).then(|| self.clock.wake_in(self.pace()))
    }
}
