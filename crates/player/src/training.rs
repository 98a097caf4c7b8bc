//! A game's Training: the editor's Test, with a pause menu in place of its buttons.

use vscc_arena::{Dummy, Practice};
use vscc_view::{FightView, Sound};
use vscc_widgets::{Area, Callback, Canvas, Colour, Event, Gamepad, Key, Rect, Screen, Size, Ui};

use crate::curtain::Curtain;
use crate::input::{Device, Input, Press, Sticks};
use crate::look::Look;
use crate::match_screen::Outcome;
use crate::menu::Row;
use crate::pause::{Choice, Pause};
use crate::{Aids, Clock, Keyboard, KeysDialog, Lineup, Pace, Player, PlayerHost, Seat, Sparring};

pub struct Training<C> {
    lineup: Lineup,
    sparring: Sparring,
    then: Option<Callback<C, Outcome>>,
    clock: Clock,
    /// The menus keep their pace in slow motion, which steps the fight on only some of these.
    ticks: u32,
    keyboard: Keyboard,
    sticks: Sticks,
    curtain: Curtain<Outcome>,
    pause: Option<Pause>,
}

#[derive(Clone, Copy)]
enum Command {
    Dummy,
    Boxes,
    Slow,
    Zoom,
    Reset,
    Keys,
    Leave(Outcome),
}

/// Above the readout.
fn stage_size(cx: &impl PlayerHost) -> Size {
    let look = Look::of(cx.screen_size().rect());
    Size { height: look.footer().y, ..look.view.size() }
}

impl<C: PlayerHost> Training<C> {
    pub fn new(lineup: Lineup, cx: &C, then: Callback<C, Outcome>) -> Self {
        let (fight, arena) = FightView::new(&lineup.stage, &lineup.fighters());
        cx.preload(&arena);
        let aids = Aids { slow: false, boxes: false, close_up: lineup.stage.platforms.is_empty() };
        let sparring = Sparring::new(fight, Practice::new(arena, None), aids, stage_size(cx));
        let (clock, ticks, keyboard, sticks, pause) = Default::default();
        Self { lineup, sparring, then: Some(then), clock, ticks, keyboard, sticks, curtain: Curtain::OPENING, pause }
    }

    fn rows(&self) -> Vec<Row<Command>> {
        let Aids { slow, boxes, close_up } = self.sparring.aids;
        vec![
            Row::setting("Dummy", self.sparring.practice.dummy().title(), Command::Dummy),
            Row::switch("Boxes", boxes, Command::Boxes),
            Row::switch("Slow", slow, Command::Slow),
            Row::switch("Zoom", close_up, Command::Zoom),
            Row::new("Reset", Command::Reset),
            Row::new("Change fighters", Command::Leave(Outcome::OtherFighters)),
            Row::new("Keys", Command::Keys),
            Row::new("Leave", Command::Leave(Outcome::Left)),
        ]
    }

    fn obey(&mut self, command: Command, press: Press, cx: &mut C) {
        let Sparring { practice, aids, .. } = &mut self.sparring;
        match command {
            Command::Dummy => practice.set_dummy(Dummy::ALL[press.turn(practice.dummy() as usize, Dummy::ALL.len())]),
            Command::Boxes => aids.boxes = !aids.boxes,
            Command::Slow => aids.slow = !aids.slow,
            Command::Zoom => aids.close_up = !aids.close_up,
            Command::Reset => {
                self.sparring.reset(stage_size(cx));
                self.resume();
            }
            Command::Keys => cx.open(KeysDialog::default()),
            Command::Leave(outcome) => self.curtain.close_for(outcome),
        }
    }

    fn resume(&mut self) {
        self.pause = None;
        self.keyboard.release();
    }

    fn hear(&mut self, input: Input, cx: &mut C) {
        let rows = self.rows();
        match (&mut self.pause, input) {
            _ if self.curtain.is_closing() => {}
            (Some(pause), _) => match pause.hear(input, rows, &self.lineup, cx) {
                Some((Choice::Resume, _)) => self.resume(),
                Some((Choice::Own(command), press)) => self.obey(command, press, cx),
                _ => {}
            },
            (None, Input::Press(by, Press::Start)) => self.pause = Some(Pause::new(&self.lineup, by, cx)),
            (None, _) => {}
        }
    }

    fn step(&mut self, gamepads: &[Option<Gamepad>], cx: &mut C) {
        let pad = self.keyboard.pad(cx.key_bindings(), Seat::Alone) | cx.pad_bindings().pad(gamepads);
        self.keyboard.end_tick();
        self.sparring.step(pad, stage_size(cx), cx);
    }

    fn pass_time(&mut self, millis: u32, cx: &mut C) {
        for _ in 0..self.clock.ticks_in(millis, Pace::FULL) {
            cx.repaint();
            if let Some(outcome) = self.curtain.tick() {
                cx.sound(Sound::StopAll);
                cx.close();
                return self.then.take().into_iter().for_each(|then| then(outcome, cx));
            }
            let gamepads = cx.gamepads();
            self.sticks.read(&gamepads, cx.pad_bindings()).into_iter().for_each(|input| self.hear(input, cx));
            self.ticks = self.ticks.wrapping_add(1);
            if self.sparring.pace().steps_on(self.ticks) && self.pause.is_none() && !self.sparring.is_frozen {
                self.step(&gamepads, cx);
            }
        }
    }

    /// The keys of Test, and then those of the menus.
    fn on_key(&mut self, event: Event, key: Key, is_repeat: bool, cx: &mut C) {
        match key {
            Key::Char(',') if self.pause.is_none() => self.sparring.step_back(stage_size(cx)),
            Key::Char('.') if self.pause.is_none() => {
                self.sparring.is_frozen = true;
                self.step(&cx.gamepads(), cx);
            }
            Key::Escape | Key::Pause if !is_repeat => self.hear(Input::Press(Device::Keys, Press::Start), cx),
            Key::Space if !is_repeat && self.pause.is_none() => self.sparring.is_frozen ^= true,
            Key::F(number @ 4..=8) if !is_repeat => {
                let commands = [Command::Zoom, Command::Dummy, Command::Slow, Command::Boxes, Command::Reset];
                self.obey(commands[usize::from(number - 4)], Press::Choose, cx);
            }
            _ => Input::of_event(event, cx.key_bindings(), false).into_iter().for_each(|input| self.hear(input, cx)),
        }
    }

    fn describe_readout<'a>(&'a self, ui: &mut Ui<'a, Input>, look: Look) {
        let mut line = look.footer();
        ui.paint(line, |canvas, area| canvas.fill(area, Colour::MIDNIGHT));
        line.cut_left(3 * look.unit);
        let mut put = |area: Rect, name: &'static str, text: String, colour| {
            let value = text.clone();
            let paint = move |canvas: &mut Canvas, area| _ = canvas.text_in(&text, area, look.print(colour));
            ui.add(area, Area::new(name, paint).value(value));
        };
        let is_roomy = look.view.width / look.fine >= 600;
        for fact in self.sparring.facts(is_roomy) {
            put(line.cut_right(if is_roomy { 104 } else { 60 } * look.fine), fact.name, fact.text, fact.colour);
        }
        let pauses = if self.lineup.entrants[0].player == Player::Keyboard { "Esc: menu" } else { "Start: menu" };
        let title = Some(self.sparring.move_title()).filter(|title| !title.is_empty());
        put(line, "Move", title.unwrap_or(pauses.into()), Colour::WHITE);
    }
}

impl<C: PlayerHost> Screen<C> for Training<C> {
    type Action = Input;
    const COVERS: bool = true;
    const HAS_HELP_LINE: bool = false;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Input>, cx: &'a C) {
        let stage = stage_size(cx).rect();
        let paint = move |canvas: &mut Canvas, _| canvas.clipped(stage, |canvas| self.sparring.paint(canvas, stage));
        ui.add(ui.screen(), Area::new("Stage", paint).value(self.sparring.state()));
        match &self.pause {
            Some(pause) => pause.describe(ui, self.rows(), &self.lineup, cx),
            None => self.describe_readout(ui, Look::of(ui.screen())),
        }
        self.curtain.describe(ui, "Training");
    }

    fn act(&mut self, input: Input, cx: &mut C) {
        self.hear(input, cx);
    }

    fn unhandled(&mut self, event: Event, cx: &mut C) {
        self.keyboard.on_event(event);
        match event {
            Event::Time(millis) => self.pass_time(millis, cx),
            Event::KeyDown { chord, repeat: false, .. } if cx.exit_on(chord) => self.keyboard.release(),
            Event::KeyDown { chord, repeat, .. } => self.on_key(event, chord.key, repeat, cx),
            _ => {}
        }
    }

    fn wake_in(&self, _: &C) -> Option<u32> {
        Some(self.clock.wake_in(Pace::FULL))
    }
}
