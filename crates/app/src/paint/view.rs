//! The zoomed view, the picture at real size, and the eight palette options.

use vscc_core::{Frame, PALETTE_OPTIONS};
use vscc_media::{CLEAR, Rgb, Sprite};
use vscc_view::Placement;
use vscc_widgets::{Area, Canvas, Colour, Point, PointerKind, Rect, SpriteStyle, TextStyle, Ui, Zoom, point, rect};

use super::drawing::Tool;
use super::panels::ink_name;
use super::{Action, Painter, shapes};
use crate::context::Context;
use crate::palettes::controls::option_pane;

const CHECKER_SIDE: i32 = 8;
/// Below the first zoom there is no grid, and below the second only its crossings.
const GRID_ZOOMS: (i32, i32) = (4, 6);
const ONION_OPACITY: u8 = 128;

/// The pattern that shows where a picture is clear.
pub fn chequer(canvas: &mut Canvas, area: Rect, side: i32) {
    canvas.for_rows(area, |start, row| {
        let (across, down) = (start.x - area.x, (start.y - area.y) / side);
        let (first, rest) = row.split_at_mut(row.len().min((side - across % side) as usize));
        for (square, column) in std::iter::once(first).chain(rest.chunks_mut(side as usize)).zip(across / side..) {
            square.fill(if (column + down) % 2 == 0 { Colour::SLATE.0 } else { Colour::DUSK.0 });
        }
    });
}

impl Painter {
    pub(super) fn zoomed_view<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context, view: Rect) {
        let pixel_at = move |at| self.camera.pixel_at(at, view);
        let area = Area::with_state("Picture", move |canvas, _, state| {
            self.paint_image(canvas, cx, view);
            self.paint_marks(canvas, view, state.hover.map(pixel_at));
        });
        let help = move |_, at| {
            let (pixel, tool) = (pixel_at(at), self.drawing.tool.button());
            let colour = ink_name(self.drawing.image.ink_at(pixel));
            Some(format!("{},{} {colour}  {}: {}", pixel.x, pixel.y, tool.name, tool.help))
        };
        // Lets a script aim at any pixel, from the place and size of the first.
        let first_pixel = move |_| vec![("First pixel".to_owned(), self.camera.place_of(rect(0, 0, 1, 1), view))];
        let area = area.on_pointer(|pointer| pointer.is_deliberate().then_some(Action::Pointer(pointer)));
        ui.add(view, area.help_at(help).parts(first_pixel).help("The wheel zooms, and the middle button scrolls."));
    }

    fn paint_image(&self, canvas: &mut Canvas, cx: &Context, view: Rect) {
        let (image, zoom) = (&self.drawing.image, self.camera.zoom.numerator());
        let place = self.camera.place_of(image.bounds(), view);
        canvas.fill(view, Colour::MIDNIGHT);
        chequer(canvas, place, (CHECKER_SIDE + zoom - 1) / zoom * zoom);
        canvas.frame(place.inset(-1), Colour::STEEL);
        if self.shows_onion {
            self.paint_onion(canvas, cx, view);
        }
        let visible = self.camera.visible(view);
        let (sprite, corner) = self.shown(visible, self.camera.zoom.denominator());
        canvas.sprite(&sprite, self.camera.corner_of(corner, view), SpriteStyle::zoomed(Zoom::times(zoom)));
        if self.shows_grid && zoom >= GRID_ZOOMS.0 {
            canvas.for_rows(place, |start, row| {
                let is_on_a_line = (start.y - place.y) % zoom == 0;
                let step = match (zoom >= GRID_ZOOMS.1, is_on_a_line) {
                    (true, true) => 2,
                    (true, false) if (start.y - place.y) % 2 == 0 => zoom,
                    (false, true) => zoom,
                    _ => return,
                };
                let first = (place.x - start.x).rem_euclid(step) as usize;
                row.iter_mut().skip(first).step_by(step as usize).for_each(|pixel| *pixel = Colour::MIDNIGHT.0);
            });
        }
    }

    /// The frames before and after, placed as they would be if this picture were neither flipped nor offset.
    fn paint_onion(&self, canvas: &mut Canvas, cx: &Context, view: Rect) {
        let Some(own) = self.own_frame(cx) else { return };
        for (by, colour) in [(1, Colour::LIGHT_RED), (-1, Colour::LIGHT_BLUE)] {
            let Some((_, frame)) = self.neighbour(by, cx) else { continue };
            let Some(picture) = frame.picture.and_then(|id| cx.character().pictures.get(id)) else { continue };
            let Ok(sprite) = picture.sprite() else { continue };
            let forward = (i32::from(frame.offset.x) - i32::from(own.offset.x)) * if own.flip { -1 } else { 1 };
            let up = (i32::from(frame.offset.y) - i32::from(own.offset.y)) * if own.flip_vertical { -1 } else { 1 };
            let feet = self.camera.corner_of(self.drawing.image.origin.offset(forward, -up), view);
            let placement = Placement { feet, zoom: self.camera.zoom, ..Placement::default() };
            let (flip, flip_vertical) = (frame.flip != own.flip, frame.flip_vertical != own.flip_vertical);
            let style = SpriteStyle { opacity: ONION_OPACITY, silhouette: Some(colour), ..SpriteStyle::default() };
            placement.draw(canvas, &Frame { flip, flip_vertical, ..Frame::default() }, picture, &sprite, style);
        }
    }

    /// The origin, the selection and the brush.
    fn paint_marks(&self, canvas: &mut Canvas, view: Rect, hover: Option<Point>) {
        let drawing = &self.drawing;
        let feet = self.camera.corner_of(drawing.image.origin, view);
        canvas.dither(rect(view.x, feet.y, view.width, 1), Colour::MIST, 64);
        canvas.cross(feet, Colour::YELLOW);
        let mut outline = |pixels: Rect, colour| {
            let place = self.camera.place_of(pixels, view).inset(-1).intersection(view.inset(-1));
            canvas.frame(place, Colour::BLACK);
            canvas.dotted_frame(place, colour);
        };
        if let Some(selection) = &drawing.selection {
            outline(selection.area(), Colour::LIGHT_CYAN);
        }
        let brush = match drawing.tool {
            Tool::Pencil | Tool::Eraser | Tool::Line => drawing.brush,
            Tool::Scroll | Tool::Origin => return,
            _ => 1,
        };
        hover.into_iter().for_each(|pixel| outline(shapes::dab(pixel, brush), Colour::WHITE));
    }

    /// The pixels that a real-size pane shows: the whole figure if it fits, else as much as can be around the work.
    fn window(&self, pane: Rect) -> Rect {
        let start = |figure_start: i32, figure: i32, room: i32, centre_of_work: i32| match figure - room {
            spare @ ..=0 => figure_start + spare / 2,
            spare => (centre_of_work - room / 2).clamp(figure_start, figure_start + spare),
        };
        let Rect { x, y, width, height } = self.analysis.figure;
        let left = start(x, width, pane.width, self.centre_of_work.x);
        rect(left, start(y, height, pane.height, self.centre_of_work.y), pane.width, pane.height)
    }

    pub(super) fn real_size<'a>(&'a self, ui: &mut Ui<'a, Action>, area: Rect, view: Rect) {
        let pane = area.inset(1);
        let window = self.window(pane);
        let shift = pane.origin() - window.origin();
        let real = Area::new("Real size", move |canvas, area| {
            canvas.well(area, Colour::PANE);
            canvas.clipped(pane, |canvas| {
                let (sprite, corner) = self.shown(window, 1);
                canvas.sprite(&sprite, corner + shift, SpriteStyle::default());
                let visible = self.camera.visible(view);
                if !visible.encloses(self.analysis.figure) {
                    canvas.dotted_frame(visible.offset(shift.x, shift.y).intersection(area), Colour::LIGHT_CYAN);
                }
            });
        });
        let is_held = |kind| matches!(kind, PointerKind::Down | PointerKind::Drag);
        let real = real.on_pointer(move |pointer| is_held(pointer.kind).then(|| Action::LookAt(pointer.at - shift)));
        ui.add(area, real.help("The picture at real size. Click or drag to bring a part into view."));
    }

    pub(super) fn eight_options<'a>(&'a self, ui: &mut Ui<'a, Action>, area: Rect) {
        let strip = Area::new("Palette options", move |canvas, area| {
            let window = self.window(area.column(0, PALETTE_OPTIONS).inset(1));
            let (sprite, corner) = self.shown(window, 1);
            let looks = self.looks(&sprite);
            for option in 0..PALETTE_OPTIONS {
                let colours: Vec<Rgb> = looks.iter().map(|look| look[option]).collect();
                option_pane(canvas, area.column(option, PALETTE_OPTIONS), option, |canvas, pane| {
                    let style = SpriteStyle { colours: Some(&colours), ..Default::default() };
                    canvas.sprite(&sprite, pane.origin() + corner - window.origin(), style);
                });
            }
            if self.analysis.recolours.is_none() {
                let style = TextStyle::narrow(Colour::YELLOW).centred().shadowed(Colour::BLACK);
                canvas.text(
                    "Not body art, so it is never recoloured",
                    point(area.centre().x, area.bottom() - 11),
                    style,
                );
            }
        });
        let strip = strip.on_pointer(|it| it.is_double_click().then_some(Action::Run(&crate::palettes::COMMAND)));
        ui.add(area, strip.help("The eight palette options at real size. Double-click to change them."));
    }

    /// What shows of an area of the picture, on a canvas that starts at the returned point. See `Image::part`.
    fn shown(&self, area: Rect, step: i32) -> (Sprite, Point) {
        let (image, [left, right]) = (&self.drawing.image, self.drawing.inks);
        let (mut part, corner) = image.part(area, step);
        if let Some(reduction) = &self.analysis.reduction {
            reduction.apply(&mut part, [left, right, image.pixel_for(CLEAR)]);
        }
        (part.sprite(image.key), corner)
    }

    /// What each colour of a sprite is in each option.
    fn looks(&self, sprite: &Sprite) -> Vec<[Rgb; PALETTE_OPTIONS]> {
        let mut known = self.recoloured.borrow_mut();
        let look = |colour| {
            std::array::from_fn(|option| {
                self.analysis.recolours.as_ref().map_or(colour, |it| it.colour(option, colour))
            })
        };
        sprite.colours.iter().map(|&colour| *known.entry(colour).or_insert_with(|| look(colour))).collect()
    }
}
