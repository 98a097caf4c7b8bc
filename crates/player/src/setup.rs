//! Setting a match up.

use std::sync::Arc;

use vscc_arena::{Level, MAX_FIGHTERS};
use vscc_core::PALETTE_OPTIONS;
use vscc_core::rules::USUAL_BUILD;
use vscc_game::{Depth, Stage, built_in};
use vscc_view::Costume;
use vscc_view::stage::{Scenery, Shot};
use vscc_widgets::{
    Button, Callback, Canvas, Colour, ComboBox, Event, Label, NumberField, Rect, Screen, SelectBox, Size, SpriteStyle,
    Ui, Zoom, button_row, icons, point,
};

use crate::lineup::look_alike;
use crate::options::{TIME_LIMITS, time_limit_title};
use crate::{Chosen, Entrant, KeysDialog, Lineup, Player, PlayerHost, Roster};

const FIELD_HEIGHT: i32 = 12;
/// The preview takes the room that the rows leave, if it is this high.
const LEAST_PREVIEW: i32 = 50;
/// Windows finds gamepads only some time after it is first asked, and one may be plugged in at any moment.
const LOOK_FOR_GAMEPADS_MS: u32 = 250;

pub struct Setup<C> {
    lineup: Lineup,
    roster: Roster,
    stages: Vec<Arc<Stage>>,
    /// One for each entrant.
    costumes: Vec<Costume>,
    players: Vec<Player>,
    then: Option<Callback<C, Lineup>>,
}

#[derive(Clone)]
pub enum Action {
    Fighter(usize, Chosen),
    Player(usize, Player),
    Palette(usize, usize),
    Add,
    Remove(usize),
    Stage(usize),
    Rounds(u32),
    Time(Option<u32>),
    Keys,
    Fight,
    Cancel,
}

/// A gamepad is listed while it is plugged in or has a fighter.
fn players(lineup: &Lineup, cx: &impl PlayerHost) -> Vec<Player> {
    let gamepads = cx.gamepads();
    let is_listed = |&number: &usize| {
        gamepads.get(number).is_some_and(Option::is_some)
            || lineup.entrants.iter().any(|entrant| entrant.player == Player::Gamepad(number))
    };
    let listed = (0..gamepads.len().max(MAX_FIGHTERS)).filter(is_listed).map(Player::Gamepad);
    [Player::Keyboard].into_iter().chain(listed).chain(Level::ALL.map(Player::Cpu)).collect()
}

impl<C: PlayerHost> Setup<C> {
    pub fn new(lineup: Lineup, cx: &C, then: impl FnOnce(Lineup, &mut C) + 'static) -> Self {
        let mut stages = Vec::from(built_in::stages());
        if !stages.contains(&lineup.stage) {
            stages.insert(0, lineup.stage.clone());
        }
        let roster = Roster::new(lineup.entrants.iter().map(|entrant| &entrant.character), cx);
        let players = players(&lineup, cx);
        let mut setup = Self { lineup, roster, stages, costumes: Vec::new(), players, then: Some(Box::new(then)) };
        setup.update_costumes();
        setup
    }

    fn update_costumes(&mut self) {
        self.costumes =
            self.lineup.entrants.iter().map(|entrant| Costume::new(&entrant.character, entrant.palette)).collect();
    }

    fn describe_entrant<'a>(&'a self, ui: &mut Ui<'a, Action>, mut row: Rect, number: usize, entrant: &'a Entrant) {
        let named = |what: &str| format!("{what} {}", number + 1);
        ui.add(row.cut_left(9), Label::new((number + 1).to_string()));
        let remove = Button::icon(named("Remove"), icons::CROSS, Action::Remove(number)).help("Take this fighter out.");
        ui.add(row.cut_right(14), remove.enabled(self.lineup.entrants.len() > 2));
        row.cut_right(2);
        let palette = NumberField::new(named("Palette"), entrant.palette + 1, 1..=PALETTE_OPTIONS, move |option| {
            Action::Palette(number, option - 1)
        });
        ui.add(row.cut_right(42), palette.help("The palette option. A twin who has it already gets this one's."));
        row.cut_right(2);
        let current = self.players.iter().position(|&player| player == entrant.player);
        let choose = move |index: usize| Action::Player(number, self.players[index]);
        let player =
            ComboBox::new(named("Player"), self.players.len(), current, |index| self.players[index].title(), choose);
        ui.add(
            row.cut_right(84),
            player.help("Who plays. Two can share the keyboard. Gamepads are listed when plugged in."),
        );
        row.cut_right(2);
        let fighter =
            self.roster.chooser(named("Fighter"), &entrant.character, move |chosen| Action::Fighter(number, chosen));
        ui.add(row, fighter.help("This fighter, the sample, a recent one, or another folder or .VSC."));
    }

    fn describe_terms<'a>(&'a self, ui: &mut Ui<'a, Action>, mut row: Rect) {
        let settings = self.lineup.settings;
        let limit = |index: usize| time_limit_title(TIME_LIMITS[index]);
        let current = TIME_LIMITS.iter().position(|&limit| limit == settings.seconds);
        let time = ComboBox::new("Time", TIME_LIMITS.len(), current, limit, |index| Action::Time(TIME_LIMITS[index]));
        ui.add(row.cut_right(62), time.help("When a round's time is up, the most life wins it."));
        row.cut_right(4);
        let rounds = NumberField::new("Wins", settings.rounds_to_win, 1..=Lineup::MOST_ROUNDS, Action::Rounds);
        ui.add(row.cut_right(70), rounds.captioned(28).help("Rounds that it takes to win the match."));
        row.cut_right(4);
        let (stages, chosen) = (&self.stages, self.stages.iter().position(|stage| *stage == self.lineup.stage));
        let name = |index: usize| stages[index].name.as_str();
        let stage = SelectBox::new("Stage", stages.len(), chosen.unwrap_or(0), name, Action::Stage);
        ui.add(
            row,
            stage.help("The temple is flat, and the rooftops have platforms: tap down twice to drop from one."),
        );
    }

    /// The fighters side by side, before the stage.
    fn paint_preview(&self, canvas: &mut Canvas, area: Rect) {
        let floor = point(area.centre().x, area.bottom() - 12);
        let shot = Shot { origin: floor, magnify: Zoom::ONE, tick: 0 };
        Scenery::new(&self.lineup.stage).paint(canvas, Depth::Behind, shot, |colour| colour);
        for (number, costume) in self.costumes.iter().enumerate() {
            let Some(figure) = costume.picture(costume.character.standing_frame().and_then(|frame| frame.picture))
            else {
                continue;
            };
            let mut spot = area.column(number, self.costumes.len());
            spot.cut_bottom(12);
            let size = Size::new(figure.sprite.width.into(), figure.sprite.height.into());
            let zoom = Zoom::to_fit(size, spot.size(), (USUAL_BUILD.height * 3 / 2 / size.height.max(1)).max(1));
            let flip_x = 2 * number >= self.costumes.len();
            let style = SpriteStyle { zoom, flip_x, colours: Some(&figure.colours), ..SpriteStyle::default() };
            canvas.sprite_fitted(&figure.sprite, spot.cut_bottom(zoom.apply(size.height)), style);
        }
        canvas.edges(area, Colour::SHADOW, Colour::LIGHT);
    }
}

impl<C: PlayerHost> Screen<C> for Setup<C> {
    type Action = Action;

    fn catch_up(&mut self, cx: &C) {
        self.players = players(&self.lineup, cx);
    }

    fn wake_in(&self, _: &C) -> Option<u32> {
        Some(LOOK_FOR_GAMEPADS_MS)
    }

    fn unhandled(&mut self, event: Event, cx: &mut C) {
        if let Event::Time(_) = event {
            cx.repaint();
        }
    }

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a C) {
        let (preview_height, pitch) = cx.mode().pick((130, FIELD_HEIGHT + 3), (0, FIELD_HEIGHT + 2));
        let mut room =
            ui.dialog("Play a match", cx.mode().pick(500, 312), 62 + preview_height + pitch * MAX_FIGHTERS as i32);
        let add = Button::new("Add fighter", Action::Add).enabled(self.lineup.entrants.len() < MAX_FIGHTERS);
        let buttons = [
            add.help("Up to eight; the last one standing wins."),
            Button::new("Keys", Action::Keys).help("See and change the keys."),
            Button::new("Fight", Action::Fight).default().help("Start the match."),
            Button::new("Cancel", Action::Cancel).cancel(),
        ];
        button_row(ui, &mut room, buttons);
        self.describe_terms(ui, room.cut_bottom(FIELD_HEIGHT));

        for (number, entrant) in self.lineup.entrants.iter().enumerate() {
            self.describe_entrant(ui, room.cut_top(pitch).cut_top(FIELD_HEIGHT), number, entrant);
        }
        room.cut_bottom(4);
        if room.height >= LEAST_PREVIEW {
            ui.paint(room, |canvas, area| self.paint_preview(canvas, area));
        }
    }

    fn act(&mut self, action: Action, cx: &mut C) {
        let crowded = self.lineup.at_the_keyboard().count() >= Player::MOST_AT_THE_KEYBOARD;
        let entrants = &mut self.lineup.entrants;
        match action {
            Action::Fighter(number, Chosen::Stored(recent)) => {
                cx.open_fighter(recent, move |opened, cx| {
                    cx.send::<Self>(Action::Fighter(number, Chosen::Fighter(opened.into())))
                });
            }
            Action::Fighter(number, Chosen::Fighter(character)) => {
                self.roster.add(&character);
                if number < entrants.len() {
                    let player = entrants.remove(number).player;
                    entrants.insert(number, Entrant::beside(entrants, &character, player));
                }
            }
            Action::Player(number, Player::Keyboard) if crowded && entrants[number].player != Player::Keyboard => {
                cx.say("The keyboard has room for two. Others need gamepads.");
            }
            Action::Player(number, player) => entrants[number].player = player,
            Action::Palette(number, palette) => {
                let Entrant { character, palette: old, .. } = entrants[number].clone();
                let twins = entrants.iter_mut().filter(|other| look_alike(&other.character, &character));
                twins.filter(|twin| twin.palette == palette).for_each(|twin| twin.palette = old);
                entrants[number].palette = palette;
            }
            Action::Add => {
                let cpu = Player::Cpu(Level::default());
                let added = entrants.last().map(|last| Entrant::beside(entrants, &last.character, cpu));
                entrants.extend(added);
            }
            Action::Remove(number) => drop(entrants.remove(number)),
            Action::Stage(stage) => self.lineup.stage = self.stages[stage].clone(),
            Action::Rounds(rounds) => self.lineup.settings.rounds_to_win = rounds,
            Action::Time(seconds) => self.lineup.settings.seconds = seconds,
            Action::Keys => cx.open(KeysDialog::default()),
            Action::Fight => {
                cx.close();
                if let Some(then) = self.then.take() {
                    then(self.lineup.clone(), cx);
                }
            }
            Action::Cancel => cx.close(),
        }
        self.update_costumes();
    }
}
