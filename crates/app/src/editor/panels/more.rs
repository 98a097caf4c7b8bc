//! The pages behind "more". Each attribute that is not laid out by hand gets a row here, made from its declaration.

use vscc_core::attribute::Attribute;
use vscc_core::{Point, rules};
use vscc_widgets::{Colour, Label, Rect, Tabs, Ui};

use super::{PanelId, Rows, Subject, collision, frame, lists, movement, the_move};
use crate::editor::edits::Owner;
use crate::editor::{Step, form, notes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Move,
    Branches,
    Frame,
    Look,
    Effects,
    Counters,
    Movement,
    Hit,
    Result,
    Defence,
}

impl Page {
    const ALL: [Self; 10] = [
        Self::Move,
        Self::Branches,
        Self::Frame,
        Self::Look,
        Self::Effects,
        Self::Counters,
        Self::Movement,
        Self::Hit,
        Self::Result,
        Self::Defence,
    ];

    pub fn of(panel: PanelId) -> impl Iterator<Item = Self> + Clone {
        Self::ALL.into_iter().filter(move |page| page.panel() == panel)
    }

    pub fn panel(self) -> PanelId {
        match self {
            Self::Move | Self::Branches => PanelId::Move,
            Self::Frame | Self::Look | Self::Effects | Self::Counters => PanelId::Frame,
            Self::Movement => PanelId::Movement,
            Self::Hit | Self::Result | Self::Defence => PanelId::Collision,
        }
    }

    /// Its tab, and the tab's help.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Move => ("Basics", "Rank, meter, follow-ups, and ready-made moves."),
            Self::Branches => ("Branches", "Where this move can lead, its tags, and its conditions."),
            Self::Frame => ("Basics", "The loop, an early end, projectiles and other sounds."),
            Self::Look => ("Look", "Tint, after-images, screen shake and the freeze of a super."),
            Self::Effects => ("Effects", "Sparks, dust and flashes that begin on this frame."),
            Self::Counters => ("Count", "What this frame does to the fighter's counters."),
            Self::Movement => ("Basics", ""),
            Self::Hit => ("Basics", "Grabs, and this hit's weight, guard height and sounds."),
            Self::Result => ("Result", "Launches and bounces, whom the hit can touch, and its sparks."),
            Self::Defence => ("Defence", "Invulnerability and armour in this frame."),
        }
    }

    /// The attributes that get a row, in order.
    fn keys(self) -> &'static [(Owner, &'static [&'static str])] {
        match self {
            Self::Move => &[(Owner::Move, &["rank", "meter_cost", "meter_gain", "lifetime", "next", "on_hit"])],
            Self::Branches => &[(Owner::Move, &["branch_only"])],
            Self::Frame => &[(Owner::Frame, &["flip_vertical", "opacity", "ends_move"])],
            Self::Look => &[(Owner::Frame, &["blend", "tint", "after_images", "shake", "super_freeze"])],
            Self::Effects | Self::Counters => &[],
            Self::Movement => {
                &[(Owner::Move, &["friction"]), (Owner::Frame, &["shift", "shift_from_opponent", "weightless"])]
            }
            Self::Hit => &[
                (Owner::Frame, &["hold", "victim_pose"]),
                (
                    Owner::Hit,
                    &["share", "weight", "hit_stun", "block_stun", "freeze", "hit_sound", "block_sound", "guard"],
                ),
            ],
            Self::Result => &[
                (Owner::Hit, &["reaction", "counter_bonus", "hits_grounded", "hits_airborne", "hits_lying"]),
                (Owner::Hit, &["unbreakable", "spark", "block_spark", "shake", "fall_damage"]),
            ],
            Self::Defence => &[(
                Owner::Frame,
                &["dodges_strikes", "dodges_throws", "dodges_projectiles", "armour", "passes_through"],
            )],
        }
    }

    /// Those that it lists, and then its share of those that have no place.
    fn attributes(self) -> impl Iterator<Item = (Owner, &'static Attribute)> {
        let listed =
            self.keys().iter().flat_map(|&(owner, keys)| keys.iter().map(move |key| (owner, owner.attribute(key))));
        let is_listed = |owner: Owner, key: &str| {
            Self::ALL.iter().flat_map(|page| page.keys()).any(|(of, keys)| *of == owner && keys.contains(&key))
        };
        let others = BY_HAND.into_iter().filter(move |(.., page)| *page == self);
        let others = others.flat_map(|(owner, placed, _)| form::unplaced(owner, placed).map(move |it| (owner, it)));
        listed.chain(others.filter(move |(owner, attribute)| !is_listed(*owner, &attribute.key)))
    }
}

/// Those that the panels lay out by hand or that the user does not set, and the page for any that is named nowhere.
const BY_HAND: [(Owner, &[&str], Page); 3] = [
    (Owner::Move, &["role", "adjustment", "damage", "amended", "pinned"], Page::Branches),
    (
        Owner::Frame,
        &[
            "picture",
            "ticks",
            "sound",
            "flip",
            "turn",
            "offset",
            "zero_x",
            "zero_y",
            "speed_change",
            "new_hit",
            "cancel",
        ],
        Page::Look,
    ),
    (Owner::Hit, &["impact", "knocks_down"], Page::Result),
];

pub fn describe<'a>(ui: &mut Ui<'a, Step>, rows: &mut Rows, subject: &Subject<'a>, page: Page) {
    let pages: Vec<_> = Page::of(page.panel()).collect();
    if pages.len() > 1 {
        let (captions, helps): (Vec<_>, Vec<_>) = pages.iter().map(|page| page.words()).unzip();
        let (name, shown) = (format!("{} pages", page.panel().words().1), pages.iter().position(|it| *it == page));
        let tabs = Tabs::new(name, captions, shown.unwrap_or(0), move |tab| Step::OpenPage(pages[tab]));
        // They hang from the title bar.
        let band = rows.tall(11).inset_by(-3, -1).offset(0, -1);
        ui.paint(band, |canvas, band| canvas.fill(band, Colour::TITLE));
        ui.add(Rect { height: band.height - 1, ..band }, tabs.helps(helps));
    }
    match page {
        Page::Frame => frame::loop_fields(ui, rows, subject),
        Page::Hit => collision::grab_and_new_hit(ui, rows, subject),
        Page::Branches => lists::branches(ui, rows, subject),
        _ => {}
    }
    page.attributes().for_each(|(owner, attribute)| row(ui, rows, subject, owner, attribute));
    match page {
        Page::Move => the_move::commands(ui, rows, subject),
        Page::Branches => lists::tags_and_conditions(ui, rows, subject),
        Page::Frame => {
            frame::spawn_fields(ui, rows, subject);
            lists::other_sounds(ui, rows, subject);
        }
        Page::Effects => lists::effects(ui, rows, subject),
        Page::Counters => lists::counter_changes(ui, rows, subject),
        Page::Movement => return movement::path(ui, rows, subject),
        _ => {}
    }
    let is_here = |note: &&notes::Note| match (note.owner, note.key) {
        (Owner::Effect(_), _) => page == Page::Effects,
        (Owner::Change(_), _) => page == Page::Counters,
        (Owner::Move, "branches" | "tags" | "conditions") => page == Page::Branches,
        (owner, key) => page.attributes().any(|(of, attribute)| of == owner && attribute.key == key),
    };
    if let Some(note) = subject.editor.facts.notes.0.iter().find(is_here).filter(|_| rows.room.height >= 18) {
        ui.add(rows.room, notes::label(&note.text));
    }
}

pub fn row<'a>(
    ui: &mut Ui<'a, Step>,
    rows: &mut Rows,
    subject: &Subject<'a>,
    owner: Owner,
    attribute: &'static Attribute,
) {
    let mut row = subject.signed(ui, rows.next(), owner, &attribute.key);
    if let Some(damage) = subject.damage_of_hit().filter(|_| attribute.key == "share") {
        ui.add(
            row.cut_right(52).inset_by(1, 0),
            Label::new(format!("deals {damage}")).colour(Colour::DARK_GREY).elided(),
        );
    }
    // A new hold point starts in front of the feet, where it is easy to see and drag.
    let start = if attribute.key == "hold" {
        Point::clamped(rules::build(subject.cx.character()).width, 0)
    } else {
        Point::default()
    };
    subject.form(owner).row(ui, row, attribute, start);
}
