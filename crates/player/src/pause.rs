//! The pause: a menu, beside each player's moves and controls.

use vscc_core::Move;
use vscc_view::{Costume, Ink, Lettering, Ramp, Wash, hud};
use vscc_widgets::{Align, Area, Canvas, Colour, Rect, Ui};

use crate::input::{Device, Input, Press};
use crate::look::{Look, name_of};
use crate::menu::{Menu, Row};
use crate::move_list::{self, Buttons};
use crate::{Lineup, Player, PlayerHost};

/// The second row, after Resume, turns the pages of moves.
const MOVES_ROW: usize = 1;

pub struct Pause {
    menu: Menu,
    /// One for each entrant.
    costumes: Vec<Costume>,
    /// Counted through all the entrants.
    page: usize,
}

pub enum Choice<A> {
    Resume,
    Moves,
    /// One of the rows that the paused screen added.
    Own(A),
}

struct Page<'a> {
    entrant: usize,
    moves: Vec<&'a Move>,
}

struct Layout {
    look: Look,
    menu: Rect,
    card: Rect,
    heading: Rect,
    moves: Rect,
}

impl Layout {
    fn of(view: Rect) -> Self {
        let look = Look::of(view);
        let (unit, body) = (look.unit, look.body());
        let mut card = body.centred(body.width.min(400 * unit), body.height.min(220 * unit)).inset(4 * unit);
        let menu = card.cut_left(if unit > 1 { card.width * 2 / 5 } else { 148 });
        card.cut_left(4 * unit);
        let mut moves = card.inset(4 * unit);
        let heading = moves.cut_top(if unit > 1 { 24 * unit } else { 22 });
        moves.cut_top(3 * unit);
        Self { look, menu, card, heading, moves }
    }

    fn pitch(&self) -> i32 {
        self.look.line() + 2 * self.look.fine
    }

    fn pages<'a>(&self, lineup: &'a Lineup) -> Vec<Page<'a>> {
        let mut pages = Vec::new();
        for (entrant, (character, _)) in lineup.fighters().into_iter().enumerate() {
            let (moves, most) = (move_list::listed(character), (self.moves.height / self.pitch()).max(1) as usize);
            pages.extend(moves.chunks(most).map(|moves| Page { entrant, moves: moves.to_vec() }));
            pages.extend(moves.is_empty().then_some(Page { entrant, moves }));
        }
        pages
    }
}

impl Pause {
    /// It opens at the moves of whoever paused.
    pub fn new(lineup: &Lineup, by: Device, cx: &impl PlayerHost) -> Self {
        let player = if let Device::Gamepad(number) = by { Player::Gamepad(number) } else { Player::Keyboard };
        let pages = Layout::of(cx.screen_size().rect()).pages(lineup);
        let page = pages.iter().position(|page| lineup.entrants[page.entrant].player == player).unwrap_or(0);
        let costumes = lineup.fighters().into_iter().map(|(character, option)| Costume::new(character, option));
        Self { menu: Menu::default(), costumes: costumes.collect(), page }
    }

    fn rows<A>(&self, own: Vec<Row<A>>, pages: usize) -> Vec<Row<Choice<A>>> {
        let moves = Row::setting("Moves", format!("{} of {pages}", self.page % pages + 1), Choice::Moves);
        let own =
            own.into_iter().map(|Row { caption, value, action }| Row { caption, value, action: Choice::Own(action) });
        [Row::new("Resume", Choice::Resume), moves].into_iter().chain(own).collect()
    }

    pub fn hear<A>(
        &mut self,
        input: Input,
        own: Vec<Row<A>>,
        lineup: &Lineup,
        cx: &mut impl PlayerHost,
    ) -> Option<(Choice<A>, Press)> {
        let pages = Layout::of(cx.screen_size().rect()).pages(lineup).len();
        let rows = self.rows(own, pages);
        match input {
            Input::Press(_, press @ (Press::Back | Press::Start)) => return Some((Choice::Resume, press)),
            Input::Press(_, Press::Left | Press::Right) if rows[self.menu.marked].value.is_none() => {
                self.menu.marked = MOVES_ROW;
            }
            _ => {}
        }
        let (choice, press) = self.menu.hear(input, rows, cx)?;
        if let Choice::Moves = choice {
            self.page = press.turn(self.page % pages, pages);
        }
        Some((choice, press))
    }

    pub fn describe<'a, A>(
        &'a self,
        ui: &mut Ui<'a, Input>,
        own: Vec<Row<A>>,
        lineup: &'a Lineup,
        cx: &impl PlayerHost,
    ) {
        let layout = Layout::of(ui.screen());
        let (look, mut pages) = (layout.look, layout.pages(lineup));
        let rows = self.rows(own, pages.len());
        let page = pages.swap_remove(self.page % pages.len());
        let player = lineup.entrants[page.entrant].player;
        let seat = (player == Player::Keyboard).then(|| lineup.seat(page.entrant));
        let hint = match seat {
            Some(seat) => cx.key_bindings().legend(seat, cx.key_caps()),
            None => gamepad_legend(),
        };
        let height = (rows.len() as i32 * 14 * look.unit + 8 * look.unit).min(layout.menu.height);
        let panel = { layout.menu }.cut_top(height);
        ui.paint(look.view, move |canvas, view| {
            Wash { clarity: 55, ..Wash::GLASS }.paint(canvas, view);
            look.paint_heading(canvas, "Paused");
            look.paint_panel(canvas, panel);
        });
        self.menu.describe(ui, panel.inset_by(look.unit, 4 * look.unit), rows, look.fine);
        let names: Vec<&str> = page.moves.iter().map(|listed| listed.name.as_str()).collect();
        let value = format!("{}: {}", name_of(&lineup.entrants[page.entrant].character), names.join(", "));
        let (buttons, card) = (Buttons::of(seat, cx), layout.card);
        let paint = move |canvas: &mut Canvas, _| self.paint_card(canvas, &layout, &page, player, &buttons);
        ui.add(card, Area::new("Move list", paint).value(value));
        look.describe_footer(ui, hint, None);
    }

    fn paint_card(&self, canvas: &mut Canvas, layout: &Layout, page: &Page, player: Player, buttons: &Buttons) {
        let Layout { look, card, mut heading, mut moves, .. } = *layout;
        let costume = &self.costumes[page.entrant];
        look.paint_panel(canvas, card);
        look.paint_portrait(canvas, heading.cut_left(heading.height), costume, Ramp::PLAYERS[page.entrant]);
        heading.cut_left(4 * look.unit);
        let who = format!("Player {}: {}", page.entrant + 1, player.title());
        canvas.text_in(&who, heading.cut_bottom(look.line()), look.print(hud::BADGES[page.entrant]));
        Lettering::new(Ink::Gold, look.unit).aligned(Align::Left).paint(canvas, name_of(&costume.character), heading);
        for (number, shown) in page.moves.iter().enumerate() {
            let row = moves.cut_top(layout.pitch());
            canvas.fill(row, if number % 2 == 0 { Colour::NAVY } else { Colour::MIDNIGHT });
            buttons.paint_move(canvas, row.inset_by(2 * look.unit, 0), shown, look);
        }
    }
}

/// Such as `A south, B east`, as a gamepad has them at first.
fn gamepad_legend() -> String {
    let named = Buttons::CONTROLS.iter().take(6).map(|it| format!("{} {}", it.name, it.gamepad[0].to_lowercase()));
    named.collect::<Vec<_>>().join(", ")
}
