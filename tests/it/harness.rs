//! Drives the app without a window, by the names of its controls.

use std::path::Path;

use vscc::App;
use vscc::context::Context;
use vscc::editor::Editor;
use vscc_core::{Character, Frame, Move};
use vscc_desktop::window::{Program, WindowState};
use vscc_view::Sound;
use vscc_widgets::testing::{self, ControlInfo};
use vscc_widgets::{Chord, Event, Fit, Mode, Modifiers, MouseButton, Point, Size};

/// Names a folder, in which each screenshot test then leaves its screen at each of `WINDOWS` too.
const GALLERY_VARIABLE: &str = "VSCC_GALLERY";
/// Sizes of window beyond the modes' own. 3840x2160 gives the same screen as 1920x1080, at twice the scale.
pub const WINDOWS: [(i32, i32); 2] = [(1390, 940), (1920, 1080)];

pub struct Harness {
    pub app: App,
}

impl Harness {
    /// The editor, on a character that has no directory.
    pub fn new(character: Character, mode: Mode) -> Self {
        Self::of(App::new(vscc::launch::context(mode, character).unwrap(), Editor::default()))
    }

    /// On the striking frame of the sample fighter's showcase kick.
    pub fn on_sample(mode: Mode) -> Self {
        let mut ui = Self::new(vscc_sample::fighter(), mode);
        ui.go_to(vscc_sample::SHOWCASE_MOVE, vscc_sample::SHOWCASE_FRAME);
        ui
    }

    #[track_caller]
    pub fn go_to(&mut self, move_name: &str, frame: usize) -> &mut Self {
        let (id, _) = self.character().moves.named(move_name).unwrap();
        self.app.run(|cx| cx.draft.go_to(id, frame));
        self
    }

    /// Import does not tune, unless the settings say how much, as that takes long without optimisation.
    pub fn of(mut app: App) -> Self {
        app.run(|cx| _ = cx.files.settings.tuning_matches.get_or_insert(0));
        Self { app }
    }

    /// Gives the window this size, in the monitor's pixels: 1920x1080 makes a screen of 960x540.
    pub fn resize(&mut self, width: i32, height: i32) -> &mut Self {
        self.app.set_window(Size::new(width, height), WindowState::default());
        self
    }

    pub fn cx(&self) -> &Context {
        self.app.context()
    }

    pub fn character(&self) -> &Character {
        self.cx().character()
    }

    pub fn current_move(&self) -> &Move {
        self.cx().draft.current_move().unwrap()
    }

    pub fn frame(&self) -> &Frame {
        self.cx().draft.current_frame().unwrap()
    }

    /// Sends the events, and waits for any background work that they start.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        events.into_iter().for_each(|event| self.app.event(event));
        self.app.finish_jobs();
        self
    }

    #[track_caller]
    pub fn control(&mut self, name: &str) -> ControlInfo {
        testing::find(&self.app.controls(), name).unwrap_or_else(|error| panic!("{error}")).clone()
    }

    pub fn has(&mut self, name: &str) -> bool {
        testing::find(&self.app.controls(), name).is_ok()
    }

    /// What a control shows.
    #[track_caller]
    pub fn value(&mut self, name: &str) -> String {
        self.control(name).value
    }

    /// The middle of a control, which must be visible and enabled.
    #[track_caller]
    pub fn at(&mut self, name: &str) -> Point {
        testing::target(&self.app.controls(), name).unwrap_or_else(|error| panic!("{error}"))
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) -> &mut Self {
        self.click_with(name, MouseButton::Left, Modifiers::NONE)
    }

    #[track_caller]
    pub fn right_click(&mut self, name: &str) -> &mut Self {
        self.click_with(name, MouseButton::Right, Modifiers::NONE)
    }

    #[track_caller]
    pub fn click_with(&mut self, name: &str, button: MouseButton, modifiers: Modifiers) -> &mut Self {
        let at = self.at(name);
        self.send(Event::click_with(at, button, modifiers))
    }

    #[track_caller]
    pub fn double_click(&mut self, name: &str) -> &mut Self {
        let at = self.at(name);
        self.send(Event::double_click(at))
    }

    /// From the middle of a control, so many pixels right and down.
    #[track_caller]
    pub fn drag(&mut self, name: &str, right: i32, down: i32) -> &mut Self {
        let from = self.at(name);
        self.send(Event::drag(from, from.offset(right, down)))
    }

    /// Keys such as `"Ctrl+Z"`, or several: `"Right Right Delete"`.
    #[track_caller]
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        self.send(keys.split_whitespace().flat_map(|key| Event::tap(key.parse::<Chord>().unwrap())))
    }

    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.send(Event::typing(text))
    }

    /// Types over what a field holds, without confirming it.
    #[track_caller]
    pub fn fill(&mut self, name: &str, text: &str) -> &mut Self {
        self.click(name).keys("Ctrl+A").type_text(text)
    }

    /// Picks an item of a menu, combobox or selectbox.
    #[track_caller]
    pub fn choose(&mut self, name: &str, item: &str) -> &mut Self {
        self.click(name).click(item)
    }

    pub fn wait(&mut self, millis: u32) -> &mut Self {
        let steps = std::iter::repeat_n(10, millis as usize / 10).chain([millis % 10]);
        self.send(steps.map(Event::Time))
    }

    pub fn help_line(&mut self) -> String {
        self.app.paint();
        self.app.help_line().to_owned()
    }

    /// Those asked for since the last call.
    pub fn sounds(&mut self) -> Vec<Sound> {
        self.app.take_sounds()
    }

    /// Nothing is clipped or overlaps.
    #[track_caller]
    pub fn assert_tidy(&mut self) -> &mut Self {
        assert_eq!(self.app.layout_faults(), Vec::<String>::new(), "in {:?}, {:?}", self.cx().mode, self.cx().fit());
        self
    }

    /// Also that the screen is as in `tests/screens/NAME-WIDTH.png`.
    #[track_caller]
    pub fn assert_screen(&mut self, name: &str) -> &mut Self {
        self.app.paint();
        let file = format!("tests/screens/{name}-{}.png", self.app.canvas().size().width);
        let compared =
            testing::compare_screenshot(self.app.canvas(), &Path::new(env!("CARGO_MANIFEST_DIR")).join(file));
        self.assert_tidy();
        if std::env::var_os(GALLERY_VARIABLE).is_some() {
            self.assert_tidy_when_larger(name);
        }
        compared.unwrap_or_else(|error| panic!("{error}"));
        self
    }

    /// Nothing is clipped or overlaps in any of `WINDOWS`. `name` is for the gallery.
    #[track_caller]
    pub fn assert_tidy_when_larger(&mut self, name: &str) -> &mut Self {
        let Fit { screen, scale } = self.cx().fit();
        for (width, height) in WINDOWS {
            self.resize(width, height);
            if let Some(folder) = std::env::var_os(GALLERY_VARIABLE) {
                self.app.paint();
                let file = Path::new(&folder).join(format!("{name}-{}.png", self.app.canvas().size().width));
                std::fs::write(file, testing::screenshot(self.app.canvas()).unwrap()).unwrap();
            }
            self.assert_tidy();
        }
        self.resize(screen.width * scale, screen.height * scale)
    }
}
