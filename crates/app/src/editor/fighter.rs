//! The character's own settings. Each change is an edit at once.

use vscc_core::{Character, Percent, PictureId, Speed, rules};
use vscc_widgets::{Area, Checkbox, Colour, Event, Host, NumberField, Rect, Screen, TextField, Ui, close_row};

use super::panels::{picture_row, slot_box};
use crate::art;
use crate::context::{Context, undo_keys};

const CAPTION: i32 = 60;

pub fn open(cx: &mut Context) {
    cx.open(Settings { pictures: cx.character().pictures.iter().map(|(id, _)| id).collect() });
}

struct Settings {
    pictures: Vec<PictureId>,
}

#[derive(Clone)]
enum Setting {
    Name(String),
    Author(String),
    Life(u32),
    Gravity(i32),
    BodyWidth(Option<u16>),
    ArtScale(u16),
    Portrait(Option<PictureId>),
}

impl Setting {
    fn change(self, character: &mut Character) {
        match self {
            Self::Name(name) if name.trim().is_empty() => {}
            Self::Name(name) => character.name = name.trim().to_owned(),
            Self::Author(author) => character.author = author.trim().to_owned(),
            Self::Life(life) => character.life = life,
            Self::Gravity(gravity) => character.gravity = Speed(gravity),
            Self::BodyWidth(width) => character.body_width = width,
            Self::ArtScale(percent) => character.art_scale = Percent(percent),
            Self::Portrait(portrait) => character.portrait = portrait,
        }
    }
}

impl Screen<Context> for Settings {
    /// `None` closes.
    type Action = Option<Setting>;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Option<Setting>>, cx: &'a Context) {
        let character = cx.character();
        let mut room = ui.dialog("Fighter settings", 300, 152);
        let mut rows = room;
        let mut row = |width: i32| Rect { width, height: 13, ..rows.cut_top(15) };
        let wide = room.width;
        let name = TextField::new("Name", &*character.name, |name| Some(Setting::Name(name))).when_done().longest(200);
        ui.add(
            row(wide),
            name.captioned(CAPTION).autofocus().help("The name shown in a match. The folder keeps its own."),
        );
        let author = TextField::new("Author", &*character.author, |author| Some(Setting::Author(author)))
            .when_done()
            .longest(200);
        ui.add(row(wide), author.captioned(CAPTION).help("Who made this fighter."));
        let portrait = slot_box(
            "Portrait",
            &self.pictures,
            character.portrait,
            |id| picture_row(cx, id),
            |id| Some(Setting::Portrait(id)),
        );
        ui.add(
            row(wide),
            portrait
                .captioned(CAPTION)
                .help("Shown beside the life bar, and exported. With none, the standing pose serves."),
        );

        let life = NumberField::new("Life", character.life, 1..=99_999, |life| Some(Setting::Life(life))).step(50);
        let first = row(132);
        ui.add(first, life.captioned(CAPTION).help("Most fighters have 1000."));
        let gravity = NumberField::new("Gravity", character.gravity.0, 1..=16 * Speed::PIXEL, |gravity| {
            Some(Setting::Gravity(gravity))
        });
        let gravity = gravity.fixed_point(Speed::PIXEL as u16).step(8);
        ui.add(
            row(132),
            gravity
                .captioned(CAPTION)
                .help("Pixels a tick lost from the upward speed, each tick. 0.44 suits art 90 tall."),
        );
        let scale =
            NumberField::new("Art scale", character.art_scale.0, 5..=1600, |percent| Some(Setting::ArtScale(percent)));
        let help = "How large the art is shown beside other fighters, who are about 90 pixels tall.";
        ui.add(row(132), scale.step(25).suffix("%").captioned(CAPTION).help(help));
        let width = u16::try_from(2 * rules::half_width(character)).unwrap_or(u16::MAX);
        let field = NumberField::new("Body width", character.body_width.unwrap_or(width), 1..=9999, |width| {
            Some(Setting::BodyWidth(Some(width)))
        });
        let last = row(132);
        ui.add(last, field.captioned(CAPTION).help("How close another fighter can stand, in pixels of the art."));
        let automatic = Checkbox::new("Automatic", character.body_width.is_none(), move |on| {
            Some(Setting::BodyWidth((!on).then_some(width)))
        });
        ui.add(
            Rect { width: 70, ..last.offset(138, 0) },
            automatic.help("Take the width from the standing target boxes."),
        );

        let shown = character.portrait.or(character.standing_frame().and_then(|frame| frame.picture));
        let preview = Area::new("Portrait picture", move |canvas, well| {
            canvas.well(well, Colour::PANE);
            if let Some(picture) = shown.and_then(|id| character.pictures.get(id)) {
                art::thumbnail(canvas, well.inset(1), picture, 1);
            }
        });
        ui.add(Rect::from_edges(room.right() - 62, first.y, room.right(), last.bottom()), preview);
        close_row(ui, &mut room, None);
    }

    fn act(&mut self, setting: Option<Setting>, cx: &mut Context) {
        match setting {
            Some(setting) => cx.edit("Fighter settings", |character| setting.change(character)),
            None => cx.close(),
        }
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        undo_keys(event, cx);
    }
}
