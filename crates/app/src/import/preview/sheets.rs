//! The sheets, one under another, with what was cut from each.

use std::collections::HashSet;
use std::sync::Arc;

use vscc_import::{Cut, Sheet};
use vscc_widgets::{
    Area, Canvas, Chord, Colour, Key, LINE_HEIGHT, Pointer, PointerKind, Rect, Size, SpriteStyle, TextStyle, Ui, Zoom,
    point, rect,
};

use super::{Action, Preview};

const MARGIN: i32 = 3;
const BAR_WIDTH: i32 = 5;
const SCROLL_STEP: i32 = 30;

/// A sheet and where it lies on the screen.
struct PlacedSheet<'a> {
    sheet: &'a Sheet,
    place: Rect,
    zoom: Zoom,
}

impl PlacedSheet<'_> {
    fn place_of(&self, cut: &Cut) -> Rect {
        let [left, top, right, bottom] =
            [cut.area.left, cut.area.top, cut.area.right, cut.area.bottom].map(|side| self.zoom.apply(side));
        Rect::from_edges(left, top, right + 1, bottom + 1).offset(self.place.x, self.place.y)
    }
}

impl Preview {
    fn shown(&self, view: Rect) -> Vec<PlacedSheet<'_>> {
        self.laid_out(view, self.scrolled(view))
    }

    fn scrolled(&self, view: Rect) -> i32 {
        let to_selection = || {
            let (_, frame) = self.frame(self.picked.cursor()?)?;
            let is_picked = |cut: &&Cut| Arc::ptr_eq(&cut.pose.sprite, &frame.pose.sprite);
            let place = self
                .laid_out(view, 0)
                .iter()
                .find_map(|shown| Some(shown.place_of(shown.sheet.cuts.iter().find(is_picked)?)))?;
            Some(place.centre().y - view.centre().y)
        };
        self.scroll.or_else(to_selection).unwrap_or(0).clamp(0, (self.full_height(view) - view.height).max(0))
    }

    fn laid_out(&self, view: Rect, scroll: i32) -> Vec<PlacedSheet<'_>> {
        let room = Size::new(view.width - 2 * MARGIN - BAR_WIDTH, i16::MAX.into());
        let sheets = &self.art.plan.sheets;
        let widest = sheets.iter().map(|sheet| sheet.width).max().unwrap_or(1);
        let zoom = Zoom::to_fit(Size::new(widest.into(), 1), room, 2);
        let mut top = view.y - scroll;
        let lay = |sheet: &Arc<Sheet>| {
            let place = rect(
                view.x + MARGIN,
                top + LINE_HEIGHT + MARGIN,
                zoom.apply(sheet.width.into()),
                zoom.apply(sheet.height.into()),
            );
            top = place.bottom();
            place
        };
        sheets.iter().map(lay).zip(sheets).map(|(place, sheet)| PlacedSheet { sheet, place, zoom }).collect()
    }

    fn full_height(&self, view: Rect) -> i32 {
        self.laid_out(view, 0).last().map_or(0, |last| last.place.bottom() - view.y + MARGIN)
    }

    fn paint_sheets(&self, canvas: &mut Canvas, view: Rect) {
        canvas.well(view, Colour::WELL);
        let (shown, full) = (self.shown(view), self.full_height(view));
        if shown.is_empty() {
            canvas.text_in(
                "Each picture is one pose, so nothing was cut.",
                view,
                TextStyle::narrow(Colour::MIST).centred(),
            );
        }
        let picked: HashSet<_> =
            self.picked.iter().filter_map(|pose| Some(Arc::as_ptr(&self.frame(pose)?.1.pose.sprite))).collect();
        canvas.clipped(view.inset(1), |canvas| {
            for shown in &shown {
                let caption = format!("{}: {}", shown.sheet.file, shown.sheet.describe());
                let line =
                    rect(shown.place.x, shown.place.y - LINE_HEIGHT, view.width - 2 * MARGIN - BAR_WIDTH, LINE_HEIGHT);
                canvas.text_in(&caption, line, TextStyle::narrow(Colour::PALE).elided());
                canvas.fill(shown.place, Colour::PANE);
                let mut cuts: Vec<_> = shown
                    .sheet
                    .cuts
                    .iter()
                    .map(|cut| (picked.contains(&Arc::as_ptr(&cut.pose.sprite)), cut, shown.place_of(cut)))
                    .collect();
                cuts.retain(|(.., place)| !place.intersection(view).is_empty());
                cuts.sort_by_key(|(is_picked, ..)| *is_picked);
                for (is_picked, cut, place) in cuts {
                    canvas.sprite(
                        &cut.pose.sprite,
                        point(place.x, place.y),
                        SpriteStyle { zoom: shown.zoom, ..SpriteStyle::default() },
                    );
                    canvas.frame(place, if is_picked { Colour::YELLOW } else { Colour::CYAN });
                }
            }
        });
        if full > view.height {
            let thumb = rect(
                view.right() - BAR_WIDTH,
                view.y + self.scrolled(view) * view.height / full,
                BAR_WIDTH,
                (view.height * view.height / full).max(6),
            );
            canvas.bevel(thumb.kept_inside(view), Colour::FACE);
        }
    }

    fn scrolled_by(&self, view: Rect, pixels: i32) -> Option<Action> {
        Some(Action::Scroll(self.scrolled(view) + pixels))
    }

    fn point_at_sheets(&self, Pointer { kind, at, start, area, modifiers, .. }: Pointer) -> Option<Action> {
        match kind {
            PointerKind::Wheel(notches) => self.scrolled_by(area, -notches * SCROLL_STEP),
            PointerKind::Down | PointerKind::Drag if start.x >= area.right() - BAR_WIDTH => {
                Some(Action::Scroll((at.y - area.y) * self.full_height(area) / area.height.max(1) - area.height / 2))
            }
            PointerKind::Down => {
                let cut = self
                    .shown(area)
                    .iter()
                    .find_map(|shown| shown.sheet.cuts.iter().find(|cut| shown.place_of(cut).contains(at)))?;
                let is_cut = |&pose: &usize| {
                    self.frame(pose).is_some_and(|(_, frame)| Arc::ptr_eq(&frame.pose.sprite, &cut.pose.sprite))
                };
                Some(Action::PickCut(
                    self.picked.after_click((0..self.poses.len()).find(is_cut)?, modifiers),
                    self.scrolled(area),
                ))
            }
            _ => None,
        }
    }

    pub(super) fn sheets<'a>(&'a self, ui: &mut Ui<'a, Action>, view: Rect) {
        let scroll = move |chord: Chord| match chord.key {
            Key::Up => self.scrolled_by(view, -SCROLL_STEP),
            Key::Down => self.scrolled_by(view, SCROLL_STEP),
            Key::PageUp => self.scrolled_by(view, -view.height),
            Key::PageDown => self.scrolled_by(view, view.height),
            _ => None,
        };
        let parts = |view: Rect| {
            let shown = self.shown(view);
            let places = shown.iter().flat_map(|shown| shown.sheet.cuts.iter().map(|cut| shown.place_of(cut)));
            (1..)
                .zip(places)
                .filter(|(_, place)| view.encloses(*place))
                .map(|(number, place)| (format!("Cut {number}"), place))
                .collect()
        };
        let area = Area::new("Sheets", |canvas, view| self.paint_sheets(canvas, view));
        let area = area.on_pointer(|pointer| self.point_at_sheets(pointer)).on_key(scroll).parts(parts);
        ui.add(view, area.help("Click poses to select them, with Shift or Ctrl for more."));
    }
}
