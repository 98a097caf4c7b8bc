//! The controls of the import preview. The small mode shows in tabs what the large one shows side by side.

use std::cmp::Reverse;

use vscc_core::step::Facing;
use vscc_core::wording::counted;
use vscc_core::{Move, Ticks};
use vscc_import::{Animation, Use};
use vscc_media::{Key, Rgb};
use vscc_view::Placement;
use vscc_widgets::{
    Area, BUTTON_HEIGHT, Button, Canvas, Checkbox, Colour, Column, ComboBox, Grid, Host, Label, List, Menu, Mode,
    Panel, Rect, Row, Size, SpriteStyle, Tabs, TextField, TextStyle, TextView, Ui, Zoom, button_row, point,
};

use super::{Action, Preview, Tab};
use crate::art::{paint_ground, paint_pose};
use crate::context::Context;

pub(super) const ROW: i32 = 13;
const GAP: i32 = 3;
const WIDEST_LIST: i32 = 480;
/// A move's last frame is held this long before it plays again, unless it loops.
const PAUSE_TICKS: u32 = 20;
const COLOURS_OFFERED: usize = 6;

impl Tab {
    const fn facts(self) -> (&'static str, &'static str) {
        match self {
            Self::Moves => ("Moves", "What each animation was taken for."),
            Self::Poses => ("Poses", "Every pose. Select some to make a move of them."),
            Self::Cuts => ("Cuts", "How the sheets were cut."),
            Self::Report => ("Report", "Every guess, with its reason."),
        }
    }
}

impl Preview {
    pub(super) fn lay_out<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let screen = ui.screen();
        ui.add(screen, Panel::new(format!("Import {}", self.art.plan.name)));
        let mut room = Panel::inside(screen).inset(1);
        self.last_row(ui, &mut room, cx);
        self.banner(ui, &mut room, cx.mode);
        let tab = if cx.mode == Mode::Large {
            let mut settings = room.cut_spaced(Rect::cut_top, ROW);
            self.who(ui, settings.cut_spaced(Rect::cut_left, 300));
            settings.cut_left(GAP * 2);
            self.cutting(ui, settings);
            let mut upper = room.cut_spaced(Rect::cut_top, cx.taller(if self.doubts.is_empty() { 190 } else { 170 }));
            self.moves(ui, upper.cut_spaced(Rect::cut_left, cx.wider(300).min(WIDEST_LIST)));
            self.player(ui, upper);
            self.tabs(ui, &mut room, &[Tab::Poses, Tab::Cuts, Tab::Report])
        } else {
            self.tabs(ui, &mut room, &[Tab::Moves, Tab::Poses, Tab::Cuts, Tab::Report])
        };
        match tab {
            Tab::Moves => {
                self.who(ui, room.cut_spaced(Rect::cut_top, ROW));
                self.moves(ui, room.cut_spaced(Rect::cut_left, cx.wider(186)));
                self.player(ui, room);
            }
            Tab::Poses => {
                self.grouping(ui, room.cut_spaced(Rect::cut_bottom, ROW));
                self.pose_grid(ui, room, cx.grown(cx.mode.pick(Size::new(66, 60), Size::new(56, 54))));
            }
            Tab::Cuts => {
                if cx.mode == Mode::Small {
                    self.cutting(ui, room.cut_spaced(Rect::cut_top, ROW));
                }
                self.grouping(ui, room.cut_spaced(Rect::cut_bottom, ROW));
                self.sheets(ui, room);
            }
            Tab::Report => {
                let text = match self.dry_run.as_deref() {
                    Some(Ok(dry_run)) => dry_run.report.to_string(),
                    Some(Err(error)) => format!("{error}."),
                    None => "Drawing boxes...".to_owned(),
                };
                ui.add(room, TextView::new("Guesses", text).help("What importing will do."));
            }
        }
    }

    /// Says which tab is open: the first, if the chosen one is not among them.
    fn tabs<'a>(&'a self, ui: &mut Ui<'a, Action>, room: &mut Rect, tabs: &'static [Tab]) -> Tab {
        let current = tabs.iter().position(|tab| *tab == self.tab).unwrap_or(0);
        let control = Tabs::new("View", tabs.iter().map(|tab| tab.facts().0), current, |at| Action::Tab(tabs[at]));
        let mut strip = room.cut_spaced(Rect::cut_top, ROW);
        ui.add(
            strip.cut_left(strip.width.min(78 * tabs.len() as i32)),
            control.helps(tabs.iter().map(|tab| tab.facts().1)),
        );
        tabs[current]
    }

    fn last_row<'a>(&'a self, ui: &mut Ui<'a, Action>, room: &mut Rect, cx: &'a Context) {
        let mut row = Rect { y: room.bottom() - BUTTON_HEIGHT, height: BUTTON_HEIGHT, ..*room };
        let as_is = Button::new("As is", Action::AsIs).help("Only fill picture and sound slots, one a file.");
        let import = Button::new("Import", Action::Import).default().help("Make these moves, with their boxes.");
        button_row(ui, room, [as_is, import, Button::new("Cancel", Action::Cancel).cancel().help("Change nothing.")]);
        let help = format!("Start a new fighter, and do not add to {}.", cx.character().name);
        ui.add(row.cut_left(90), Checkbox::new("New fighter", self.is_new_fighter, Action::NewFighter).help(help));
    }

    fn who<'a>(&'a self, ui: &mut Ui<'a, Action>, mut row: Rect) {
        const WAYS: [Facing; 2] = [Facing::Left, Facing::Right];
        let current = usize::from(self.art.plan.faces() == Facing::Right);
        let faces = Tabs::new("Faces", ["Left", "Right"], current, |at| Action::Faces(WAYS[at]));
        ui.add(row.cut_right(108), faces.captioned(32).help("Which way the art looks. Left is turned round."));
        row.cut_right(GAP * 2);
        let characters = &self.art.pack.characters;
        let who = ComboBox::new(
            "Character",
            characters.len(),
            self.art.who,
            |who| characters[who].name.as_str(),
            Action::Character,
        );
        ui.add(row, who.captioned(54).help("The characters that were found in the files."));
    }

    fn cutting<'a>(&'a self, ui: &mut Ui<'a, Action>, mut row: Rect) {
        let cell = self.cutting.cell.map(|cell| cell.to_string()).unwrap_or_default();
        let cell = TextField::new("Cell", cell, Action::Cell).placeholder("auto").when_done().on_enter(Action::Stay);
        ui.add(
            row.cut_spaced(Rect::cut_left, 100),
            cell.captioned(26).help("The size of a sheet's cells, as in 96x64."),
        );
        row.cut_left(GAP);
        let background = match self.cutting.background {
            Some(Key::Colour(colour)) => colour.to_string(),
            Some(_) => "none".to_owned(),
            None => String::new(),
        };
        let field = TextField::new("Background", background, Action::TypeBackground)
            .placeholder("auto")
            .when_done()
            .on_enter(Action::Stay);
        ui.add(
            row.cut_spaced(Rect::cut_left, 130),
            field.captioned(66).help("The colour to make clear, as in #ff00ff, or none."),
        );
        let menu =
            Menu::new().item("Guess it", Action::Background(None)).item("None", Action::Background(Some(Key::None)));
        let offer = |menu: Menu<'a, Action>, (colour, percent): (Rgb, usize)| {
            menu.item(colour.to_string(), Action::Background(Some(Key::Colour(colour)))).hint(format!("{percent}%"))
        };
        let menu = self.commonest_colours().into_iter().fold(menu.separator(), offer);
        ui.add(row.cut_left(40), Button::menu("Pick", menu).help("Choose among the selected pose's colours."));
    }

    /// Of the selected pose, with their shares. A background that was missed is the first.
    fn commonest_colours(&self) -> Vec<(Rgb, usize)> {
        const MOST_SAMPLES: usize = 10_000;
        let Some((_, frame)) = self.picked.cursor().and_then(|pose| self.frame(pose)) else { return Vec::new() };
        let (sprite, mut counts) = (&frame.pose.sprite, [0; 256]);
        sprite
            .pixels
            .iter()
            .step_by((sprite.pixels.len() / MOST_SAMPLES) | 1)
            .for_each(|&index| counts[usize::from(index)] += 1);
        let all = counts[1..].iter().sum::<usize>().max(1);
        let mut colours: Vec<(Rgb, usize)> =
            sprite.colours.iter().zip(counts).skip(1).map(|(&colour, count)| (colour, count * 100 / all)).collect();
        colours.sort_by_key(|&(_, percent)| Reverse(percent));
        colours.truncate(COLOURS_OFFERED);
        colours
    }

    /// A move that the user has deleted shows as left out, so that choosing a use brings it back.
    fn use_of(&self, animation: &Animation) -> Use {
        let is_deleted = self.dry_run().is_some_and(|dry_run| dry_run.report.deleted.contains(&animation.name));
        if is_deleted && !animation.is_corrected() { Use::LeftOut } else { animation.purpose }
    }

    fn move_row<'a>(&'a self, animation: &'a Animation) -> Row<'a> {
        let made = self.move_of(animation);
        let is_displaced =
            matches!(animation.purpose, Use::Role(role) if made.is_some_and(|made| made.role() != Some(role)));
        let purpose = if is_displaced { Use::Spare } else { self.use_of(animation) };
        let input = made.and_then(|made| made.inputs().first()).map(ToString::to_string).unwrap_or_default();
        let caveat = match (is_displaced, animation.is_doubtful()) {
            (true, _) => " Your fighter keeps its own; tick New fighter to use this one.",
            _ if purpose != animation.purpose => " You deleted this move; choose a use to have it back.",
            (_, true) => " Check it.",
            _ => "",
        };
        let help = format!("{}: {}.{caveat}", animation.purpose.title(), animation.grounds());
        let row = Row::new(&animation.name).cell(purpose.title()).cell(input).help(help);
        match purpose {
            Use::Spare | Use::LeftOut => row.colour(Colour::MIST),
            _ if animation.is_doubtful() => row.colour(Colour::ORANGE),
            _ => row,
        }
    }

    fn moves<'a>(&'a self, ui: &mut Ui<'a, Action>, mut room: Rect) {
        let (animations, choices) = (self.animations(), Use::choices());
        let title = animations.get(self.current).map(|animation| self.use_of(animation).title());
        let current = choices.iter().position(|choice| Some(choice.title()) == title);
        let titles = choices.clone();
        let purpose = ComboBox::new(
            "Use as",
            choices.len(),
            current,
            move |at| titles[at].title(),
            move |at| Action::Assign(choices[at]),
        );
        let row = room.cut_spaced(Rect::cut_bottom, ROW);
        let list = List::new("Animations", animations.len(), move |at| self.move_row(&animations[self.order[at]]));
        let list = list
            .columns([Column::left(room.width / 3), Column::right(28)])
            .selected(self.order.iter().position(|&at| at == self.current), |at| Action::Select(self.order[at]));
        ui.add(room, list.autofocus().help("Orange guesses are doubtful, and come first."));
        ui.add(row, purpose.captioned(40).help("What the selected animation becomes."));
    }

    fn grouping<'a>(&'a self, ui: &mut Ui<'a, Action>, mut row: Rect) {
        let (choices, titles) = (Use::choices(), Use::choices());
        let group = ComboBox::new(
            "Make a move",
            choices.len(),
            None,
            move |at| titles[at].title(),
            move |at| Action::Group(choices[at]),
        );
        let group = group.placeholder("choose what").captioned(68).enabled(!self.picked.is_empty());
        ui.add(row.cut_spaced(Rect::cut_left, 186), group.help("Group the selected poses into a new move."));
        ui.add(row, Label::new(format!("of {} selected", counted(self.picked.len(), "pose"))).elided());
    }

    fn pose_grid<'a>(&'a self, ui: &mut Ui<'a, Action>, room: Rect, cell: Size) {
        let grid = self.grid_of(&self.poses, cell).multiple(&self.picked, Action::Pick);
        ui.add(room, grid.help("Shift or Ctrl selects more."));
    }

    /// `poses` are indices of an animation and of its frame.
    pub(super) fn grid_of<'a>(&'a self, poses: &'a [(usize, usize)], cell: Size) -> Grid<'a, Action> {
        let flip_x = self.art.plan.faces() == Facing::Left;
        // One size for all, so that a crouch does not look bigger than standing.
        let tallest = self.art.plan.standing_pose().map_or(1, |standing| standing.sprite.height.into());
        let paint = move |canvas: &mut Canvas, pane: Rect, pose: usize| {
            let ((of, at), zoom) = (poses[pose], Zoom::to_fit(Size::new(1, tallest), pane.size(), 3));
            let style = SpriteStyle { zoom, flip_x, ..SpriteStyle::default() };
            canvas.sprite_fitted(&self.animations()[of].frames[at].pose.sprite, pane, style);
        };
        let caption = move |pose: usize| {
            let (name, at) = (&self.animations()[poses[pose].0].name, poses[pose].1);
            format!("{name}{}{}", if name.ends_with(char::is_numeric) { '.' } else { ' ' }, at + 1)
        };
        Grid::new("Pose grid", poses.len(), cell, paint).captions(caption)
    }

    /// The current move as it would be made, and the frame that it has reached.
    pub(super) fn playing(&self) -> Option<(&Move, usize)> {
        let playing = self.move_of(self.animations().get(self.current)?)?;
        let lengths = playing.frames.iter().map(|frame| u32::from(frame.ticks.0));
        let round = lengths.clone().sum::<u32>() + if playing.looping.is_some() { 0 } else { PAUSE_TICKS };
        let tick = (u64::from(self.clock) * u64::from(Ticks::PER_SECOND) / 1000) as u32 % round.max(1);
        let ends = lengths.scan(0, |end, length| Some(std::mem::replace(end, *end + length) + length));
        Some((playing, ends.take_while(|&end| end <= tick).count().min(playing.frames.len().checked_sub(1)?)))
    }

    fn paint_player(&self, canvas: &mut Canvas, pane: Rect) {
        let floor = pane.bottom() - pane.height / 8;
        canvas.well(pane, Colour::PANE);
        paint_ground(canvas, pane.inset(1), floor);
        let Some(animation) = self.animations().get(self.current) else { return };
        if let Some((dry_run, (playing, frame))) = self.dry_run().zip(self.playing()) {
            let height = self.art.plan.standing_pose().map_or(1, |standing| i32::from(standing.sprite.height));
            let zoom = Zoom::to_fit(Size::new(height * 2, height * 3 / 2), pane.size(), (pane.height / 48).max(4));
            let placement = Placement { feet: point(pane.x + pane.width * 2 / 5, floor), zoom, facing: Facing::Right };
            canvas.clipped(pane.inset(1), |canvas| {
                paint_pose(canvas, pane, placement, &dry_run.character, &playing.frames[frame]);
                placement.outline_boxes(canvas, &playing.frames[frame]);
            });
        } else if let Some(frame) = animation.frames.first() {
            canvas.sprite_fitted(
                &frame.pose.sprite,
                Rect::from_edges(pane.x, pane.y, pane.right(), floor).inset(2),
                SpriteStyle::default(),
            );
        }
        let caption = format!("{}: {}", animation.purpose.title(), animation.grounds());
        canvas.text_in(
            &caption,
            Rect::from_edges(pane.x + GAP, floor, pane.right() - GAP, pane.bottom()),
            TextStyle::narrow(Colour::PALE).elided(),
        );
    }

    fn player<'a>(&'a self, ui: &mut Ui<'a, Action>, pane: Rect) {
        let shown = self.playing().map_or(String::new(), |(playing, frame)| format!("{} {}", playing.name, frame + 1));
        let area = Area::new("Player", |canvas, pane| self.paint_player(canvas, pane)).value(shown);
        ui.add(pane, area.help("The move as it will be. Blue can be hit; red hits."));
    }
}
