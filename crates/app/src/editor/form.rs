//! Controls made from the declarations of attributes: see `vscc_core::attribute`.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use vscc_core::attribute::{Attribute, Kind, Value, label_of};
use vscc_core::{Character, Contents, MoveId, PictureId, Point, SoundId, Speed, Velocity};
use vscc_widgets::{Checkbox, Colour, ComboBox, Face, Label, NumberField, Rect, Row, Tabs, TextField, Ui};

use super::edits::{Edit, Owner};
use super::effects;

const AXES: [&str; 2] = ["X", "Y"];
/// The largest offset or step, in pixels, and the highest speed that a field takes.
const MOST_PIXELS: i16 = 999;
pub const FASTEST: i32 = 99 * Speed::PIXEL;
const LONGEST_TEXT: usize = 200;
/// The least room for a caption. That of a number is wider, so that numbers line up.
const CAPTION: i32 = 42;
const NUMBER_CAPTION: i32 = 62;
/// A choice of more words than this is a drop-down list.
const MOST_TABS: usize = 3;

/// The filled slots, in order.
#[derive(Default)]
pub struct SlotLists {
    pub pictures: Vec<PictureId>,
    pub sounds: Vec<SoundId>,
}

impl SlotLists {
    pub fn of(character: &Character) -> Self {
        let pictures = character.pictures.iter().map(|(id, _)| id).collect();
        Self { pictures, sounds: character.sounds.iter().map(|(id, _)| id).collect() }
    }
}

/// The attributes of one frame, hit, move or fighter. Its controls report edits, as actions of type `A`.
pub struct Form<'a, A> {
    pub owner: Owner,
    enabled: bool,
    values: Value,
    /// What those that have no value come to in play.
    automatic: Value,
    character: &'a Character,
    slots: &'a SlotLists,
    report: fn(Edit) -> A,
}

impl<'a, A: Clone + 'a> Form<'a, A> {
    pub fn new(
        owner: Owner,
        of: &impl Serialize,
        character: &'a Character,
        slots: &'a SlotLists,
        report: fn(Edit) -> A,
    ) -> Self {
        Self { owner, enabled: true, values: json!(of), automatic: Value::Null, character, slots, report }
    }

    /// From a table of keys and values.
    pub fn with_automatic(self, automatic: Value) -> Self {
        Self { automatic, ..self }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    fn get<T: DeserializeOwned>(&self, path: &str) -> Option<T> {
        let found = |values: &Value| T::deserialize(values.pointer(&format!("/{path}"))?).ok();
        found(&self.values).or_else(|| found(&self.automatic))
    }

    fn setter<T: Serialize>(&self, path: &str) -> impl Fn(T) -> A + use<A, T> {
        let (owner, report, path) = (self.owner, self.report, path.to_owned());
        move |value| report(Edit::new(owner, &path, value))
    }

    pub fn switch(&self, key: &str) -> Checkbox<'a, A> {
        let Attribute { label, help, .. } = self.owner.attribute(key);
        Checkbox::new(label, self.get(key).unwrap_or(false), self.setter(key)).enabled(self.enabled).help(help)
    }

    pub fn number(&self, key: &str) -> NumberField<'a, A> {
        let (Attribute { label, help, kind, .. }, set) = (self.owner.attribute(key), self.setter(key));
        let Kind::Number(number) = kind else { return NumberField::new(label, 0, 0..=0, move |it| set(json!(it))) };
        let (unit, value) = (f64::from(number.unit), self.get::<f64>(key));
        let stored = move |parts: i64| set(if unit == 1.0 { json!(parts) } else { json!(parts as f64 / unit) });
        let field = NumberField::new(label, (value.unwrap_or(0.0) * unit) as i64, number.range.clone(), stored);
        let field = if number.unit > 1 { field.fixed_point(number.unit) } else { field };
        field.step(number.step).suffix(&number.suffix).enabled(self.enabled && value.is_some()).help(help)
    }

    pub fn text(&self, key: &str) -> TextField<'a, A> {
        let (Attribute { label, help, .. }, set) = (self.owner.attribute(key), self.setter(key));
        let field =
            TextField::new(label, self.get::<String>(key).unwrap_or_default(), move |it| set(it.trim().to_owned()));
        field.when_done().longest(LONGEST_TEXT).enabled(self.enabled).help(help)
    }

    /// For a picture, a sound, a move or a choice of words.
    pub fn list(&self, key: &str) -> ComboBox<'a, A> {
        let (Attribute { label, help, kind, is_optional, .. }, character) = (self.owner.attribute(key), self.character);
        let list = match kind {
            Kind::Picture => {
                let row = move |id| character.pictures.get(id).map(|it| file_row(&it.file, &it.contents));
                slot_list(label, &self.slots.pictures, self.get(key), row, self.setter(key))
            }
            Kind::Sound => {
                let row = move |id| character.sounds.get(id).map(|it| file_row(&it.file, &it.contents));
                slot_list(label, &self.slots.sounds, self.get(key), row, self.setter(key))
            }
            Kind::Choice(words) => {
                let (first, set) = (usize::from(*is_optional), self.setter(key));
                let word = move |row: usize| words.get(row.checked_sub(first)?);
                let unset = self.automatic[key].as_str().map(|word| format!("Auto: {word}"));
                let unset =
                    unset.unwrap_or_else(|| if self.automatic.get(key).is_some() { "Auto" } else { "(none)" }.into());
                let shown = words.iter().position(|word| self.values[key] == **word).map_or(0, |at| at + first);
                let caption = move |row| word(row).map_or_else(|| unset.clone(), |word| label_of(word));
                ComboBox::new(label, first + words.len(), shown, caption, move |row| set(word(row)))
            }
            _ if matches!(self.owner, Owner::Hit | Owner::Effect(_)) => {
                let (owner, report, key) = (self.owner, self.report, key.to_owned());
                let (none, current) = ((owner == Owner::Hit).then_some("(usual)"), self.get(&key));
                effects::list(label, character, none, current, move |shows| report(Edit::showing(owner, &key, shows)))
            }
            _ => move_list(label, character, self.get(key), self.setter(key)),
        };
        list.enabled(self.enabled).help(help)
    }

    /// Two fields side by side, named "LABEL X" and "LABEL Y", and greyed if there is no point.
    pub fn point(&self, ui: &mut Ui<'a, A>, row: Rect, path: &str) {
        let mut keys = path.split('/');
        let outer = self.owner.attribute(keys.next().unwrap_or(path));
        let inner = keys.next().and_then(|key| outer.inner().iter().find(|inner| inner.key == key));
        let (label, help) = (&outer.label, &inner.unwrap_or(outer).help);
        let point = self.get::<Point>(path);
        for (axis, (place, pixels)) in
            halves(row).into_iter().zip(<[i16; 2]>::from(point.unwrap_or_default())).enumerate()
        {
            let (name, set) = (format!("{label} {}", AXES[axis]), self.setter(&format!("{path}/{axis}")));
            let field = NumberField::new(name, pixels, -MOST_PIXELS..=MOST_PIXELS, set);
            ui.add(place, field.enabled(self.enabled && point.is_some()).help(help));
        }
    }

    /// As `point`.
    pub fn velocity(&self, ui: &mut Ui<'a, A>, row: Rect, key: &str) {
        let Attribute { label, help, .. } = self.owner.attribute(key);
        let velocity = self.get::<Velocity>(key).filter(|_| self.enabled);
        for (axis, (place, speed)) in
            halves(row).into_iter().zip(<[Speed; 2]>::from(velocity.unwrap_or_default())).enumerate()
        {
            let set = self.setter(&format!("{key}/{axis}"));
            let field = NumberField::new(AXES[axis], speed.0, -FASTEST..=FASTEST, move |speed| set(Speed(speed)));
            let field = field.fixed_point(Speed::PIXEL as u16).captioned(9).named(format!("{label} {}", AXES[axis]));
            ui.add(place, field.enabled(velocity.is_some()).help(help));
        }
    }

    /// One row with whatever suits the attribute. `start` is the value that an optional point gets when it is ticked.
    pub fn row(&self, ui: &mut Ui<'a, A>, mut row: Rect, attribute: &'a Attribute, start: Point) {
        let Attribute { key, label, help, kind, .. } = attribute;
        let caption = CAPTION.max(ui.font().width(label, Face::Narrow) + 2);
        let number_caption = caption.max(NUMBER_CAPTION.min(row.width * 2 / 5 + 2));
        let first_value = match kind {
            Kind::Number(number) => json!(0.clamp(*number.range.start(), *number.range.end()) / i64::from(number.unit)),
            Kind::Point => json!(start),
            _ => json!(Velocity::default()),
        };
        let needs_tick = attribute.is_optional && self.automatic[key].is_null();
        let mut lead = |ui: &mut Ui<'a, A>, width: i32| {
            let (set, first_value) = (self.setter(key), first_value.clone());
            let tick =
                Checkbox::new(label, !self.values[key].is_null(), move |on| set(on.then(|| first_value.clone())));
            match needs_tick {
                true => ui.add(
                    row.cut_left(width.max(ui.font().width(label, Face::Narrow) + 16)),
                    tick.enabled(self.enabled).help(help),
                ),
                false => ui.add(row.cut_left(width), Label::new(label).enabled(self.enabled).help(help)),
            }
            row
        };
        match kind {
            Kind::Number(_) if needs_tick => {
                let rest = lead(ui, number_caption);
                ui.add(rest, self.number(key).named(format!("{label} value")));
            }
            Kind::Point => {
                let rest = lead(ui, caption);
                self.point(ui, rest, key);
            }
            Kind::Velocity => {
                let rest = lead(ui, caption);
                self.velocity(ui, rest, key);
            }
            Kind::Number(_) => ui.add(row, self.number(key).captioned(number_caption)),
            Kind::Switch => ui.add(row, self.switch(key)),
            Kind::Text => ui.add(row, self.text(key).captioned(caption)),
            Kind::Choice(words) if words.len() <= MOST_TABS && !attribute.is_optional => {
                let (shown, set) = (words.iter().position(|word| self.values[key] == **word), self.setter(key));
                let tabs = Tabs::new(label, words.iter().map(|word| label_of(word)), shown.unwrap_or(0), move |at| {
                    set(&words[at])
                });
                ui.add(row, tabs.enabled(self.enabled).help(help));
            }
            Kind::Sound | Kind::Move if self.owner == Owner::Hit => {
                ui.add(row, self.list(key).captioned(number_caption))
            }
            _ => ui.add(row, self.list(key).captioned(caption)),
        }
    }
}

/// The attributes that `Form::row` can show, less those in `placed`.
pub fn unplaced(owner: Owner, placed: &[&str]) -> impl Iterator<Item = &'static Attribute> {
    let has_row = |attribute: &&Attribute| !matches!(attribute.kind, Kind::Table(_) | Kind::List(_) | Kind::Other);
    owner.attributes().iter().filter(has_row).filter(|attribute| !placed.contains(&&*attribute.key))
}

/// A row's left and right halves.
pub fn halves(row: Rect) -> [Rect; 2] {
    [Rect { width: row.width / 2 - 2, ..row }, Rect { width: row.width / 2 - 2, ..row.offset(row.width / 2 + 2, 0) }]
}

/// "(none)", then the filled slots in `ids`, which are in order.
fn slot_list<'a, Id: Copy + Ord, A: Clone + 'a>(
    name: &'a str,
    ids: &'a [Id],
    current: Option<Id>,
    row: impl Fn(Id) -> Option<Row<'a>> + 'a,
    choose: impl Fn(Option<Id>) -> A + 'a,
) -> ComboBox<'a, A> {
    let id_at = |index: usize| ids.get(index.checked_sub(1)?).copied();
    let shown = current.map_or(Some(0), |id| ids.binary_search(&id).ok().map(|index| index + 1));
    let rows = move |index| id_at(index).and_then(&row).unwrap_or_else(none_row);
    ComboBox::new(name, ids.len() + 1, shown, rows, move |index| choose(id_at(index))).placeholder("(deleted)")
}

/// "(none)", then every move.
pub fn move_list<'a, A: Clone + 'a>(
    name: &'a str,
    Character { moves, .. }: &'a Character,
    current: Option<MoveId>,
    choose: impl Fn(Option<MoveId>) -> A + 'a,
) -> ComboBox<'a, A> {
    let at = |index: usize| moves.nth(index.checked_sub(1)?);
    let shown = current.and_then(|id| moves.position(id)).map_or(0, |position| position + 1);
    let rows = move |index| at(index).map_or_else(none_row, |(_, listed)| Row::new(&*listed.name));
    ComboBox::new(name, moves.len() + 1, shown, rows, move |index| choose(at(index).map(|(id, _)| id)))
}

/// Missing files are red, as the 1997 design asks.
fn file_row<'a>(file: &'a str, contents: &Contents) -> Row<'a> {
    if contents.is_missing() { Row::new(file).colour(Colour::LIGHT_RED) } else { Row::new(file) }
}

fn none_row<'a>() -> Row<'a> {
    Row::new("(none)").colour(Colour::MIST)
}
