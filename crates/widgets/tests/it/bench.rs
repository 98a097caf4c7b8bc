//! A small app to try the controls on.

use std::path::{Path, PathBuf};

use vscc_widgets::testing::{self, ControlInfo};
use vscc_widgets::{Canvas, Chord, Event, Font, Point, Report, Size, Tree, Ui};

pub const SMALL: Size = Size::new(320, 200);

pub fn top_level(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

pub fn font() -> Font {
    Font::from_bytes(&std::fs::read(top_level("fonts/ASCII.VS")).unwrap()).unwrap()
}

pub fn assert_screen(canvas: &Canvas, name: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/screens/{name}.png"));
    testing::compare_screenshot(canvas, &path).unwrap();
}

pub trait App {
    type Action: Clone;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Self::Action>);
    fn act(&mut self, action: Self::Action);
}

pub struct Bench<T: App> {
    pub app: T,
    pub tree: Tree,
    pub reports: Vec<Report<T::Action>>,
    /// The keys that came back for the screen's shortcuts.
    pub shortcuts: Vec<String>,
    font: Font,
}

impl<T: App> Bench<T> {
    pub fn new(app: T) -> Self {
        Self { app, tree: Tree::new(), reports: Vec::new(), shortcuts: Vec::new(), font: font() }
    }

    pub fn with<R>(&mut self, work: impl FnOnce(&mut Tree, &Ui<T::Action>) -> R) -> R {
        let mut ui = Ui::new(&self.font, SMALL);
        self.app.describe(&mut ui);
        work(&mut self.tree, &ui)
    }

    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            let response = self.with(|tree, ui| tree.event(ui, &event));
            for report in response.actions {
                self.app.act(report.action.clone());
                self.reports.push(report);
            }
            if let Some(Event::KeyDown { chord, .. }) = response.unhandled {
                self.shortcuts.push(chord.to_string());
            }
            if response.again {
                self.send([event]);
            }
        }
    }

    pub fn controls(&mut self) -> Vec<ControlInfo> {
        self.with(|tree, ui| tree.controls(ui))
    }

    pub fn control(&mut self, name: &str) -> ControlInfo {
        testing::find(&self.controls(), name).unwrap().clone()
    }

    pub fn at(&mut self, name: &str) -> Point {
        testing::target(&self.controls(), name).unwrap()
    }

    pub fn click(&mut self, name: &str) {
        let at = self.at(name);
        self.send(Event::click(at));
    }

    /// Chords with spaces between them.
    pub fn keys(&mut self, chords: &str) {
        self.send(chords.split(' ').flat_map(|chord| Event::tap(chord.parse::<Chord>().unwrap())));
    }

    pub fn type_in(&mut self, text: &str) {
        self.send(Event::typing(text));
    }

    pub fn paint(&mut self) -> Canvas {
        let mut canvas = Canvas::new(&self.font, SMALL);
        self.with(|tree, ui| canvas.repaint(|canvas| tree.paint(ui, canvas)));
        canvas
    }
}
