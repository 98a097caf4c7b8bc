//! The title screen.

use std::sync::Arc;

use vscc_core::step::Facing;
use vscc_core::{Role, Ticks};
use vscc_game::Game;
use vscc_media::Sprite;
use vscc_view::stage::Scenery;
use vscc_view::{Costume, Ink, Lettering, Pose};
use vscc_widgets::{Area, Canvas, Colour, Rect, SpriteStyle, Ui, Zoom, point, rect};

use super::{GameMode, Next, Page};
use crate::PlayerHost;
use crate::input::{Device, Input, Press};
use crate::look::{Look, byline, sliding};
use crate::menu::{Menu, Row};

/// Left alone for this long, it shows a match.
const PATIENCE: u32 = 20 * Ticks::PER_SECOND;
const MOST_ON_SHOW: usize = 4;

pub struct Front {
    game: Arc<Game>,
    backdrop: Backdrop,
    menu: Menu,
    last_heard: u32,
}

enum Backdrop {
    Picture(Arc<Sprite>),
    /// With some of the fighters standing on it.
    Stage(Scenery, Vec<Costume>),
}

impl Front {
    /// `first` is the place in the roster of the first fighter to show, and `marked` the row to start on.
    pub fn new(game: &Arc<Game>, first: usize, marked: &str, cx: &impl PlayerHost) -> Self {
        let backdrop = match game.picture.as_ref().and_then(|picture| picture.sprite().ok()) {
            Some(sprite) => Backdrop::Picture(sprite),
            None => {
                let count = game.fighters.len();
                let shown = (0..if count >= MOST_ON_SHOW { MOST_ON_SHOW } else { 2 }).filter_map(|place| {
                    Some(Costume::new(&game.fighters[(first + place).checked_rem(count)?], place / count))
                });
                Backdrop::Stage(Scenery::new(&game.first_venue()), shown.collect())
            }
        };
        let marked = rows(game, Device::Pointer, cx).iter().position(|row| row.caption == marked).unwrap_or(0);
        Self { game: game.clone(), backdrop, menu: Menu { marked }, last_heard: 0 }
    }

    fn paint(&self, canvas: &mut Canvas, look: Look, panel: Rect, age: u32) {
        let Look { view, unit, .. } = look;
        match &self.backdrop {
            Backdrop::Picture(sprite) => paint_covering(canvas, view, sprite),
            Backdrop::Stage(scenery, costumes) => {
                scenery.paint_empty(canvas, view, age, |colour| colour);
                look.paint_flecks(canvas, age, 28, -14, &[Colour::GOLD, Colour::ORANGE, Colour::YELLOW]);
                paint_fighters(canvas, look, panel, scenery.shot(view, age).origin.y, costumes, age);
            }
        }
        let mut top = Rect::from_edges(view.x, view.y, view.right(), panel.y).inset_by(8 * unit, 5 * unit);
        top = top.offset(0, -sliding(top.height, age + 6, 24));
        let gleam = Some((age % 300) as i32 * 3 - 100);
        Lettering { gleam, ..Lettering::new(Ink::Gold, 6 * unit) }.paint_wrapped(canvas, &self.game.title, top);
        look.paint_panel(canvas, panel);
        look.paint_note(canvas, &byline(&self.game.author), view.bottom() - look.line() - unit, Colour::PALE);
    }
}

fn rows<C: PlayerHost>(game: &Game, by: Device, _: &C) -> Vec<Row<Next>> {
    let modes = [GameMode::Arcade, GameMode::Versus, GameMode::Melee, GameMode::Training];
    let modes =
        modes.into_iter().filter(|_| !game.fighters.is_empty()).map(|it| Row::new(it.title(), Next::Mode(it, by)));
    let others = [Row::new("Options", Next::Options), Row::new("Credits", Next::Credits)];
    modes.chain(others).chain(C::CAN_EXIT.then(|| Row::new("Exit", Next::Exit))).collect()
}

fn paint_covering(canvas: &mut Canvas, view: Rect, sprite: &Sprite) {
    let (width, height) = (i32::from(sprite.canvas_width), i32::from(sprite.canvas_height));
    let is_wide = width * view.height > height * view.width;
    let zoom = if is_wide { Zoom::new(view.height, height) } else { Zoom::new(view.width, width) };
    let corner = view.centred(zoom.apply(width), zoom.apply(height));
    canvas.sprite(sprite, point(corner.x, corner.y), SpriteStyle::zoomed(zoom));
}

/// To the two sides of the menu, facing it, the first two in front.
fn paint_fighters(canvas: &mut Canvas, look: Look, panel: Rect, floor: i32, costumes: &[Costume], age: u32) {
    let (view, side) = (look.view, panel.x - look.view.x);
    let floor = floor.clamp(view.bottom() - view.height / 5, view.bottom() - 12 * look.unit);
    for (place, costume) in costumes.iter().enumerate().rev() {
        let is_behind = place >= 2;
        let from_middle = match (is_behind, costumes.len() > 2) {
            (true, _) => side * 3 / 4,
            (false, true) => side * 3 / 10,
            (false, false) => side / 2,
        };
        let facing = if place % 2 == 0 { Facing::Right } else { Facing::Left };
        let x = view.centre().x - facing.orient(panel.width / 2 + from_middle);
        let (height, feet) = (view.height * 9 / 20, floor + if is_behind { -2 } else { 6 } * look.unit);
        let room = rect(x - side / 2, feet - height, side, height);
        costume.paint_pose(canvas, room, Pose::new(Role::Stand, age + 11 * place as u32, facing));
    }
}

impl<C: PlayerHost> Page<C> for Front {
    fn name(&self) -> &'static str {
        "Title"
    }

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Input>, age: u32, cx: &'a C) {
        let (look, rows) = (Look::of(ui.screen()), rows(&self.game, Device::Pointer, cx));
        let (unit, mut room) = (look.unit, look.view);
        room.cut_bottom(look.line() + room.height / 20);
        let height = (12 * rows.len() as i32 + 8) * unit;
        let panel = room.cut_bottom(height).centred(88 * unit, height);
        let backdrop = Area::new("Game", move |canvas, _| self.paint(canvas, look, panel, age));
        ui.add(look.view, backdrop.value(&*self.game.title));
        self.menu.describe(ui, panel.inset_by(2 * unit, 4 * unit), rows, unit);
    }

    fn hear(&mut self, input: Input, age: u32, cx: &mut C) -> Option<Next> {
        self.last_heard = age;
        let rows = rows(&self.game, input.device(), cx);
        if input.press() == Some(Press::Back) && C::CAN_EXIT {
            self.menu.marked = rows.len() - 1;
        }
        self.menu.hear(input, rows, cx).map(|(next, _)| next)
    }

    fn tick(&mut self, age: u32, _: &mut C) -> Option<Next> {
        (age - self.last_heard > PATIENCE && !self.game.fighters.is_empty()).then_some(Next::Demo)
    }
}
