//! A screen with one of every control.

use vscc_widgets::*;

use crate::bench::{App, Bench, assert_screen, font};

pub const ROWS: usize = 65_535;

#[derive(Clone, Debug, Default)]
pub struct Gallery {
    pub attack: bool,
    pub ticks: u16,
    pub speed: i32,
    pub name: String,
    pub tab: usize,
    pub item: usize,
    pub buttons: [bool; 6],
    pub rows: Selection,
    pub cell: Option<usize>,
    pub asking: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Carries the ticks as the screen described them.
    Save(u16),
    Attack(bool),
    Ticks(u16),
    Speed(i32),
    Name(String),
    Tab(usize),
    Item(usize),
    Button(usize, bool),
    Rows(Selection),
    Open(usize),
    Cell(usize),
    Ask(bool),
    Pointer(PointerKind),
    Tool(&'static str),
}

fn tools<'a>() -> Menu<'a, Action> {
    let tool = |menu: Menu<'a, Action>, name| menu.item(name, Action::Tool(name));
    let menu = tool(Menu::new(), "Cut").hint("Ctrl+X").help("Remove the frame");
    let menu = tool(menu, "Paste").hint("Ctrl+V").enabled(false).separator();
    tool(menu, "Onion skin").checked(true)
}

impl App for Gallery {
    type Action = Action;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>) {
        use Action as A;
        let picture = |index| format!("kick{index}.png");
        let row = |index| Row::new(format!("row {index}")).cell("58x47").icon(icons::PICTURE, Colour::LIGHT_GREEN);
        let buttons = ["A", "B", "C", "X", "Y", "Z"].into_iter().zip(self.buttons);
        let emblem = |canvas: &mut Canvas, area: Rect, _| canvas.yin_yang(area.centre(), 11);
        let arrow = |canvas: &mut Canvas, area: Rect| {
            canvas.well(area, Colour::WELL);
            canvas.arrow(area.origin().offset(8, 28), area.origin().offset(40, 10), 1, Colour::LIGHT_RED);
            canvas.arrow(area.origin().offset(40, 20), area.origin().offset(90, 20), 2, Colour::LIGHT_GREEN);
        };
        ui.add(rect(0, 0, 160, 200), Panel::new("CONTROLS"));
        ui.add(rect(3, 14, 58, 14), Button::new("Save", A::Save(self.ticks)).hint("F2").bold().help("Write it"));
        ui.add(rect(62, 14, 36, 14), Button::menu("Tools", tools()));
        ui.add(rect(99, 14, 30, 14), Button::new("Ask", A::Ask(true)).toggled(self.attack));
        ui.add(rect(130, 14, 26, 14), Button::icon("Play", icons::PLAY, A::Tool("Play")).enabled(false));
        ui.add(rect(3, 30, 70, 11), Checkbox::new("Attack?", self.attack, A::Attack).help("Hurts"));
        ui.add(rect(3, 43, 88, 12), NumberField::new("Ticks", self.ticks, 1..=999, A::Ticks).captioned(32));
        ui.add(rect(94, 43, 62, 12), NumberField::new("Speed", self.speed, -9999..=9999, A::Speed).fixed_point(256));
        ui.add(rect(3, 57, 153, 12), TextField::new("Name", &self.name, A::Name).placeholder("a name").captioned(32));
        ui.add(rect(3, 71, 153, 13), Tabs::new("Trigger", ["Player", "System"], self.tab, A::Tab));
        ui.add(rect(3, 86, 153, 12), SelectBox::new("Move", ROWS, self.item, picture, A::Item));
        ui.add(rect(3, 100, 153, 12), ComboBox::new("Picture", ROWS, self.item, picture, A::Item));
        ui.add(rect(3, 114, 153, 13), CheckEditBox::new("Buttons", buttons, A::Button).captioned(44));
        ui.add(rect(3, 129, 75, 11), Slider::new("Slider", self.ticks, 1..=11, A::Ticks));
        ui.add(rect(81, 129, 75, 11), ProgressBar::new("Progress", 2, 3));
        ui.map(A::Pointer, |ui| {
            let hear = |pointer: Pointer| Some(pointer.kind);
            ui.within(point(3, 143), |ui| ui.add(rect(0, 0, 100, 53), Area::new("Arrow", arrow).on_pointer(hear)));
        });
        ui.add(
            rect(106, 143, 50, 53),
            Area::new("Strip", |canvas, area| canvas.well(area, Colour::PANE)).menu(|_, _| Some(tools())),
        );
        ui.add(rect(160, 0, 160, 200), Panel::new(""));
        let list = List::new("Rows", ROWS, row).multiple(&self.rows, A::Rows).on_activate(A::Open);
        ui.add(rect(163, 3, 154, 62), list);
        let grid = Grid::new("Cells", 20, Size::new(44, 36), emblem).captions(|index| format!("cell {index}"));
        ui.add(rect(163, 68, 154, 82), grid.selected(self.cell, A::Cell));
        let notes =
            TextView::new("Notes", "").heading("Karma").paragraph("Power is black and weakness white. ".repeat(4));
        ui.add(rect(163, 153, 154, 44), notes);
        if self.asking {
            let mut inside = ui.dialog("Rename", 200, 60);
            ui.add(inside.cut_top(12), TextField::new("New name", &self.name, A::Name).when_done().autofocus());
            let mut buttons = inside.cut_bottom(14);
            ui.add(buttons.cut_right(50), Button::new("Cancel", A::Ask(false)).cancel());
            ui.add(buttons.cut_right(50).offset(-4, 0), Button::new("OK", A::Ask(false)).default());
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Attack(on) => self.attack = on,
            Action::Ticks(ticks) => self.ticks = ticks,
            Action::Speed(speed) => self.speed = speed,
            Action::Name(name) => self.name = name,
            Action::Tab(tab) => self.tab = tab,
            Action::Item(item) => self.item = item,
            Action::Button(index, on) => self.buttons[index] = on,
            Action::Rows(rows) => self.rows = rows,
            Action::Cell(cell) => self.cell = Some(cell),
            Action::Ask(asking) => self.asking = asking,
            Action::Save(_) | Action::Open(_) | Action::Pointer(_) | Action::Tool(_) => {}
        }
    }
}

pub fn gallery() -> Bench<Gallery> {
    Bench::new(Gallery { ticks: 4, speed: 640, ..Gallery::default() })
}

#[test]
fn every_control_looks_as_it_should() {
    let mut bench = gallery();
    for name in ["Attack?", "Buttons/B", "row 2", "cell 1", "Name"] {
        bench.click(name);
    }
    bench.type_in("Side Kick");
    assert_eq!(bench.control("Name").value, "Side Kick");
    assert_eq!(bench.with(|tree, ui| tree.faults(ui)), [""; 0]);
    assert_screen(&bench.paint(), "controls");
    for (opener, name) in [("Tools", "menu"), ("Picture", "drop-down"), ("Ask", "dialog")] {
        bench.click(opener);
        assert_screen(&bench.paint(), name);
        bench.keys("Esc");
    }
}

#[test]
fn every_glyph_looks_as_it_should() {
    let letters: String = ('!'..='~')
        .chain('¡'..='ſ')
        .chain('Ѐ'..='џ')
        .chain("Ґґ←↑→↓↖↗↘↙…‘’“”•✓ Ωάρης★ 「波動拳」、ガイル。ｶﾞｲﾙ 김갑환 \u{e000}".chars())
        .collect();
    let text = format!("The quick brown fox jumps over the lazy dog: 236B, +1.75 (kick_4.png)!\n{letters}");
    let mut canvas = Canvas::new(&font(), Size::new(320, 310));
    canvas.clear(Colour::FACE);
    let used = canvas.text_wrapped(&text, canvas.bounds().inset(2), TextStyle::bold(Colour::TEXT));
    canvas.text_wrapped(&text, rect(2, used + 2, 316, 140), TextStyle::narrow(Colour::TEXT));
    assert_screen(&canvas, "font");
}
