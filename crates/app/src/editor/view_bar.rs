//! Under the timeline: the move's frame data, and the switches of the view.

use vscc_widgets::{Area, Button, Colour, Face, Menu, Mode, Rect, TextStyle, Ui, Zoom, point};

use super::boxes::BoxEditor;
use super::camera::{Camera, ZOOMS};
use super::playback::Playback;
use super::{Editor, Step};
use crate::context::Context;

/// How the current pane shows the move.
#[derive(Default)]
pub struct View {
    pub camera: Camera,
    pub playback: Option<Playback>,
    pub hides_onion: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum ViewCommand {
    TogglePlay,
    ToggleOnion,
    ToggleBoxes,
    /// `None` fits the move.
    Zoom(Option<Zoom>),
    ZoomBy(i32),
    Pan(i32, i32),
}

impl View {
    pub fn run(&mut self, command: ViewCommand, pane: Rect, boxes: &mut BoxEditor, cx: &mut Context) {
        match command {
            ViewCommand::TogglePlay if self.playback.is_some() => self.stop_playback(cx),
            ViewCommand::TogglePlay => self.playback = Some(Playback::start(cx)),
            ViewCommand::ToggleOnion => self.hides_onion ^= true,
            ViewCommand::ToggleBoxes => boxes.are_hidden ^= true,
            ViewCommand::Zoom(zoom) => (self.camera.zoom, self.camera.pan) = (zoom, point(0, 0)),
            ViewCommand::ZoomBy(steps) => self.camera.zoom_by(steps, pane, pane.centre()),
            ViewCommand::Pan(right, down) => self.camera.pan = self.camera.pan.offset(right, down),
        }
    }

    /// Stops on the frame that was showing.
    pub fn stop_playback(&mut self, cx: &mut Context) {
        if let Some(playhead) = self.playback.take().and_then(|playback| playback.playhead()) {
            cx.draft.go_to(cx.draft.spot().current_move, playhead.frame());
        }
    }
}

fn zoom_caption(zoom: Option<Zoom>) -> String {
    zoom.map_or("Fit".into(), |zoom| zoom.to_string())
}

pub fn describe<'a>(editor: &'a Editor, ui: &mut Ui<'a, Step>, bar: Rect) {
    let playing = editor.view.playback.is_some();
    let switches = [
        ("Play", ViewCommand::TogglePlay, playing, "Play the move at true speed, with sound and motion. Space"),
        ("Onion", ViewCommand::ToggleOnion, !editor.view.hides_onion, "Show the frame before as a ghost. O"),
        ("Boxes", ViewCommand::ToggleBoxes, !editor.boxes.are_hidden, "Show the boxes. B"),
    ];
    for (column, (caption, command, on, help)) in switches.into_iter().enumerate() {
        ui.add(bar.column(column, 4), Button::new(caption, Step::View(command)).toggled(on).help(help));
    }
    let choices = [None].into_iter().chain(ZOOMS.map(Some));
    let menu = choices.fold(Menu::new(), |menu, zoom| {
        menu.item(zoom_caption(zoom), Step::View(ViewCommand::Zoom(zoom))).checked(zoom == editor.view.camera.zoom)
    });
    let zoom = Button::menu(zoom_caption(editor.view.camera.zoom), menu).named("Zoom");
    ui.add(bar.column(3, 4), zoom.help("Zoom: + and -, or the wheel. 0 fits the move. Alt+arrows pan."));
}

pub fn frame_data<'a>(editor: &'a Editor, ui: &mut Ui<'a, Step>, cx: &'a Context, line: Rect) {
    let data = editor.facts.frame_data;
    let word = |large: &'static str, small: &'static str| cx.mode.pick(large, small);
    let mut pieces = Vec::new();
    if data.active == 0 {
        pieces.push((format!("{} ticks", data.total()), Colour::CYAN));
    } else {
        pieces.push((format!("{}{}", word("start-up ", ""), data.startup), Colour::LIGHT_GREEN));
        pieces.push((format!("{}{}", word("active ", ""), data.active), Colour::LIGHT_RED));
        pieces.push((format!("{}{}", word("recovery ", ""), data.recovery), Colour::MIST));
    }
    let on_hit = data.on_hit.map(|lead| format!("{}{lead:+}", word("on hit ", "")));
    let on_hit = on_hit.or(data.knocks_down.then(|| word("knocks down", "KD").into()));
    let on_block = data.on_block.map(|lead| format!("{}{lead:+}", word("on block ", "")));
    pieces.extend([on_hit, on_block].into_iter().flatten().map(|lead| (lead, Colour::WHITE)));
    let depends_on_range =
        data.on_hit.or(data.on_block).is_some() && cx.draft.frames().iter().any(|frame| frame.spawn.is_some());
    if depends_on_range && cx.mode == Mode::Large {
        pieces.push(("point-blank".into(), Colour::MIST));
    }

    let gap = cx.mode.pick(12, 3);
    let width: i32 = pieces.iter().map(|(text, _)| cx.font.width(text, Face::Narrow) + gap).sum();
    let value = pieces.iter().map(|(text, _)| text.as_str()).collect::<Vec<_>>().join(", ");
    let area = Area::new("Frame data", move |canvas, mut line| {
        if let Some(shown) = cx.draft.current_move().filter(|_| cx.mode == Mode::Small) {
            canvas.text_in(
                &shown.name,
                line.cut_left(line.width - width).inset_by(1, 0),
                TextStyle::narrow(Colour::PALE).elided(),
            );
        }
        for (text, colour) in &pieces {
            line.cut_left(canvas.text_in(text, line, TextStyle::narrow(*colour)).width + gap);
        }
    });
    let help = match depends_on_range {
        true => {
            "Start-up, attack, recovery; then your lead on hit and on block, point-blank. From further off, as in Test, it is more."
        }
        false => {
            "Ticks of start-up, attack and recovery; then how much sooner than the victim you can act, on hit and on block."
        }
    };
    ui.add(line, area.value(value).help(help));
}
