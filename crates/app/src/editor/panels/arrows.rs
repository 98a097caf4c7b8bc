//! The two arrow pictures, change in speed and impact, which are dragged.

use vscc_core::{Speed, Velocity};
use vscc_widgets::{Area, Canvas, Colour, Point, Pointer, PointerKind, Rect, Screen, TextStyle, point};

use super::Panels;
use crate::context::Context;
use crate::editor::edits::{Edit, Owner};
use crate::editor::facts::Facts;
use crate::editor::form::FASTEST;
use crate::editor::{Drag, Editor, Step, Surface, keys};

/// Drags and keys go by quarter pixels a tick.
const SNAP: i32 = Speed::PIXEL / 4;
/// In 1/256 pixel a tick to a screen pixel.
const FINEST_SCALE: i32 = 20;
const GRID: i32 = 13;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrow {
    Speed,
    Impact,
}

/// What an arrow picture shows, and at what scale.
#[derive(Clone, Copy, Default)]
pub struct Chart {
    /// The arrow that this one leads from.
    base: Velocity,
    /// `None` greys the picture.
    arrow: Option<Velocity>,
    shaded: bool,
    scale: i32,
}

impl Arrow {
    fn origin(self, well: Rect) -> Point {
        match self {
            Self::Speed => point(well.x + well.width * 2 / 5, well.y + well.height * 3 / 5),
            Self::Impact => point(well.x + well.width / 3, well.y + well.height * 3 / 4),
        }
    }

    /// Screen pixels that are free backward, forward, down and up of the origin.
    fn room(self) -> [i32; 4] {
        if self == Self::Speed { [56, 86, 36, 56] } else { [46, 96, 18, 58] }
    }

    fn set(self, arrow: Velocity) -> Step {
        let tame = |speed: Speed| Speed(speed.0.clamp(-FASTEST, FASTEST));
        let arrow = Velocity { x: tame(arrow.x), y: tame(arrow.y) };
        if self == Self::Speed {
            Step::Edit(Edit::new(Owner::Frame, "speed_change", arrow))
        } else {
            Step::Edit(Edit::new(Owner::Hit, "impact", arrow))
        }
    }
}

impl Chart {
    fn tip(self) -> Velocity {
        let arrow = self.arrow.unwrap_or_default();
        Velocity { x: self.base.x + arrow.x, y: self.base.y + arrow.y }
    }

    /// The finest of a few scales at which both arrows fit.
    fn scale_to_fit(self, which: Arrow) -> i32 {
        let [back, forward, down, up] = which.room();
        let fits = |scale: i32| {
            let fits = |end: Velocity| {
                (-back..=forward).contains(&(end.x.0 / scale)) && (-down..=up).contains(&(end.y.0 / scale))
            };
            fits(self.base) && fits(self.tip())
        };
        (0..12).map(|doublings| FINEST_SCALE << doublings).find(|&scale| fits(scale)).unwrap_or(FINEST_SCALE)
    }

    fn point(self, origin: Point, velocity: Velocity) -> Point {
        origin.offset(velocity.x.0 / self.scale.max(1), -(velocity.y.0 / self.scale.max(1)))
    }
}

impl Panels {
    /// The scales change only between drags.
    pub fn update_arrows(&mut self, facts: &Facts, dragging: bool, cx: &Context) {
        let (Some(shown), Some(frame)) = (cx.draft.current_move(), cx.draft.current_frame()) else { return };
        let kept = |speed, zeroed| if zeroed { Speed(0) } else { speed };
        self.speed.base = Velocity { x: kept(facts.carried.x, frame.zero_x), y: kept(facts.carried.y, frame.zero_y) };
        self.speed.arrow = Some(frame.speed_change);
        let hit = frame.strikes().then(|| shown.hit_of(cx.draft.spot().frame));
        self.impact.arrow = hit.map(|hit| hit.impact);
        self.impact.shaded = hit.is_some_and(|hit| hit.knocks_down);
        if !dragging {
            self.speed.scale = self.speed.scale_to_fit(Arrow::Speed);
            self.impact.scale = self.impact.scale_to_fit(Arrow::Impact);
        }
    }

    fn chart(&self, which: Arrow) -> Chart {
        if which == Arrow::Speed { self.speed } else { self.impact }
    }
}

pub fn arrow_area<'a>(editor: &Editor, which: Arrow) -> Area<'a, Step> {
    let chart = editor.panels.chart(which);
    let name = if which == Arrow::Speed { "Speed arrow" } else { "Impact arrow" };
    let nudged = move |(x, y): (i32, i32)| {
        let arrow = chart.arrow?;
        Some(which.set(Velocity { x: arrow.x + Speed(x * SNAP), y: arrow.y + Speed(y * SNAP) }))
    };
    Area::new(name, move |canvas, well| paint(canvas, well, which, chart))
        .on_pointer(move |pointer| pointer.is_deliberate().then_some(Step::Pointer(Surface::Arrow(which), pointer)))
        .on_key(move |chord| keys::arrow(chord.key).filter(|_| chord.modifiers.is_empty()).and_then(nudged))
        .parts(move |well| {
            let tip = chart.point(which.origin(well), chart.tip());
            vec![(format!("{name} tip"), Rect::spanning(tip, tip))]
        })
        .enabled(chart.arrow.is_some())
}

pub fn on_arrow_pointer(editor: &mut Editor, which: Arrow, pointer: Pointer, cx: &mut Context) {
    let chart = editor.panels.chart(which);
    if pointer.is_left(PointerKind::Down) || pointer.is_left(PointerKind::Drag) {
        let pulled = pointer.at - chart.point(which.origin(pointer.area), chart.base);
        let snapped =
            |pixels: i32| Speed((pixels.saturating_mul(chart.scale).saturating_add(SNAP / 2)).div_euclid(SNAP) * SNAP);
        // Near an axis the arrow lies on it: a stray rise would lift a walk off the ground.
        let straightened = |pixels: i32| if pixels.saturating_abs() <= 2 { Speed(0) } else { snapped(pixels) };
        editor.act(which.set(Velocity { x: straightened(pulled.x), y: -straightened(pulled.y) }), cx);
        editor.drag = Some(Drag::Arrow);
    } else if pointer.is_right_click() {
        editor.act(which.set(Velocity::default()), cx);
    } else if pointer.kind == PointerKind::Up {
        editor.drag = None;
    }
}

fn paint(canvas: &mut Canvas, well: Rect, which: Arrow, chart: Chart) {
    canvas.well(well, Colour::WELL);
    let (inside, origin) = (well.inset(1), which.origin(well));
    let lines =
        |from: i32, through: i32, to: i32| (from + (through - from).rem_euclid(GRID)..to).step_by(GRID as usize);
    for y in lines(inside.y, origin.y, inside.bottom()) {
        lines(inside.x, origin.x, inside.right()).for_each(|x| canvas.pixel(point(x, y), Colour::SLATE));
    }
    canvas.line(point(inside.x, origin.y), point(inside.right() - 1, origin.y), Colour::SLATE);
    canvas.line(point(origin.x, inside.y), point(origin.x, inside.bottom() - 1), Colour::SLATE);
    let (title, colour) = match (which, chart.arrow, chart.shaded) {
        (Arrow::Speed, ..) => ("change in speed", Colour::LIGHT_GREEN),
        (_, None, _) => ("impact: not attacking", Colour::STEEL),
        (_, _, true) => ("impact: knocks down", Colour::LIGHT_RED),
        _ => ("impact (Z knocks down)", Colour::LIGHT_RED),
    };
    canvas.text(
        title,
        inside.origin().offset(4, 4),
        TextStyle::narrow(if chart.arrow.is_some() { Colour::CYAN } else { colour }),
    );
    if chart.arrow.is_none() {
        return;
    }
    let (base, tip) = (chart.point(origin, chart.base), chart.point(origin, chart.tip()));
    canvas.clipped(inside, |canvas| {
        if chart.shaded {
            // The arrow leaves the plane, and so casts a shadow.
            canvas.triangle([origin, tip, tip.offset(3, 9)], Colour::DARK_RED);
            canvas.arrow(base.offset(1, 2), tip.offset(2, 3), 3, Colour::RED);
        }
        if base != origin {
            canvas.arrow(origin, base, 1, Colour::MID_GREY);
        }
        canvas.arrow(base, tip, 2, colour);
    });
}
