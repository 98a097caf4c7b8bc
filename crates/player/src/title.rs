//! A whole game.

use std::marker::PhantomData;
use std::sync::Arc;

use vscc_game::Game;
use vscc_widgets::{Button, Event, Screen, Ui};

use crate::{Lineup, Match, PlayerHost};

pub struct Title<C>(Arc<Game>, PhantomData<C>);

impl<C: PlayerHost> Title<C> {
    pub fn new(game: Arc<Game>, cx: &mut C) -> Self {
        cx.sound(cx.options().music(&game.music));
        Self(game, PhantomData)
    }
}

impl<C: PlayerHost> Screen<C> for Title<C> {
    type Action = ();
    const COVERS: bool = true;
    const HAS_HELP_LINE: bool = false;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, ()>, _: &'a C) {
        ui.add(ui.screen().centred(80, 14), Button::new("Versus", ()).default().enabled(!self.0.fighters.is_empty()));
    }

    fn act(&mut self, (): (), cx: &mut C) {
        cx.open(Match::new(Lineup { stage: self.0.venues()[0].clone(), ..Lineup::of(&self.0.fighters) }, cx));
    }

    fn unhandled(&mut self, event: Event, cx: &mut C) {
        if C::CAN_EXIT && matches!(event, Event::KeyDown { chord, .. } if chord.is(vscc_widgets::Key::Escape)) {
            cx.sound(vscc_view::Sound::StopAll);
            cx.close();
        }
    }
}
