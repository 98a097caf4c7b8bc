//! Choose: the character's pictures as thumbnails, with search.

use vscc_core::{Frame, PictureId, Rect as Hitbox};
use vscc_import::give_picture;
use vscc_widgets::{Button, Grid, Host, Label, Rect, Screen, Selection, Size, TextField, Ui, Zoom, confirm_row};

use super::edits::{Edit, Owner};
use super::{frames, search};
use crate::art;
use crate::context::Context;

/// So many frames are decoded to choose one size for all the poses.
const FRAMES_MEASURED: usize = 32;
const LARGEST_ZOOM: i32 = 2;

/// `frames` get the picture. Several pictures go to the current frame and new ones after it.
pub fn open(frames: Vec<usize>, cx: &mut Context) {
    let figures = cx.character().frames().take(FRAMES_MEASURED).filter_map(|frame| cx.character().figure_in(frame));
    let hold = |room: Size, figure: Hitbox| Size::new(room.width.max(figure.width()), room.height.max(figure.height()));
    let pose_room = figures.fold(Size::default(), hold);
    let mut dialog = Choose { frames, pose_room, text: String::new(), found: Vec::new(), chosen: Selection::default() };
    dialog.filter(cx);
    let current = cx.draft.current_frame().and_then(|frame| frame.picture);
    if let Some(cell) = dialog.found.iter().position(|&id| Some(id) == current) {
        dialog.chosen = Selection::one(cell);
    }
    cx.open(dialog);
}

struct Choose {
    frames: Vec<usize>,
    /// The size that most poses fit in. All thumbnails take their zoom from it, so that their sizes can be compared.
    pose_room: Size,
    text: String,
    found: Vec<PictureId>,
    chosen: Selection,
}

#[derive(Clone)]
enum Action {
    Type(String),
    Select(Selection),
    ChooseAll,
    Confirm,
    Cancel,
}

impl Choose {
    fn filter(&mut self, cx: &Context) {
        let pictures = cx.character().pictures.iter().filter(|(_, picture)| search::matches(&picture.file, &self.text));
        let mut found: Vec<_> = pictures.collect();
        // Names that start with the text come first, so that "kick" puts kick1 before dive_kick1.
        let start = search::folded(&self.text);
        found.sort_by_cached_key(|(_, picture)| !search::folded(&picture.file).starts_with(&start));
        self.found = found.into_iter().map(|(id, _)| id).collect();
        self.chosen = if self.found.is_empty() { Selection::default() } else { Selection::one(0) };
    }

    fn give(&self, ids: &[PictureId], cx: &mut Context) {
        if let ([id], [_, ..]) = (ids, &self.frames[..]) {
            return Edit::new(Owner::Frame, "picture", id).apply(&self.frames, cx);
        }
        if !frames::has_room_for(ids.len(), cx) {
            return;
        }
        let (character, mut ids) = (cx.character().clone(), ids.iter().copied());
        cx.edit_move("Choose pictures", |edited, &mut current| {
            let ticks = edited.frames.get(current).map_or(Frame::default().ticks, |frame| frame.ticks);
            if let Some(frame) = edited.frames.get_mut(current) {
                ids.next().into_iter().for_each(|id| give_picture(&character, frame, id));
            }
            let new = ids.map(|id| {
                let mut frame = Frame { ticks, ..Frame::default() };
                give_picture(&character, &mut frame, id);
                frame
            });
            edited.insert_frames(current + 1, new.collect());
        });
    }
}

impl Screen<Context> for Choose {
    type Action = Action;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let mut room = ui.dialog("Choose a picture", cx.wider(600), cx.taller(430));
        let mut top = room.cut_top(13);
        let all = top.cut_right(56);
        top.cut_right(3);
        let field = TextField::new("Find", &*self.text, Action::Type).placeholder("part of a file's name");
        ui.add(top, field.captioned(28).autofocus().help("Type to search. Up and Down pick; Enter chooses."));
        let button = Button::new("Use all", Action::ChooseAll).enabled(self.found.len() > 1 && !self.text.is_empty());
        ui.add(all, button.help("Make a frame of each picture that was found."));
        room.cut_top(3);
        let note = Rect { width: room.width - 100, ..{ room }.cut_bottom(15) };
        let picture = |cell: usize| cx.character().pictures.get(self.found[cell]);
        let paint = move |canvas: &mut _, pane: Rect, cell| {
            let most = Zoom::to_fit(self.pose_room, pane.inset(1).size(), LARGEST_ZOOM).apply(1).max(1);
            picture(cell).into_iter().for_each(|shown| art::thumbnail(canvas, pane, shown, most))
        };
        let empty =
            if self.text.is_empty() { "There are no pictures yet. F3 imports some." } else { "No picture matches." };
        let grid = Grid::new("Pictures", self.found.len(), cx.mode.pick(Size::new(92, 116), Size::new(56, 60)), paint)
            .captions(move |cell| picture(cell).map(|shown| shown.file.clone()).unwrap_or_default())
            .placeholder(empty)
            .multiple(&self.chosen, Action::Select)
            .on_activate(|_| Action::Confirm)
            .steered();
        ui.add(
            Rect { height: room.height - 19, ..room },
            grid.help("Double-click one, or Shift-click several to make a frame of each."),
        );
        let confirm = Button::new("Choose", Action::Confirm).enabled(!self.chosen.is_empty());
        confirm_row(ui, &mut room, confirm, Action::Cancel);
        let words = match self.chosen.len() {
            0 | 1 => self.chosen.iter().next().and_then(picture).map(|shown| shown.file.clone()).unwrap_or_default(),
            count => format!("{count} frames"),
        };
        ui.add(note, Label::new(words).elided());
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Type(text) => {
                self.text = text;
                self.filter(cx);
            }
            Action::Select(chosen) => self.chosen = chosen,
            Action::ChooseAll => {
                cx.close();
                self.give(&self.found, cx);
            }
            Action::Confirm => {
                cx.close();
                self.give(&self.chosen.iter().filter_map(|cell| self.found.get(cell).copied()).collect::<Vec<_>>(), cx);
            }
            Action::Cancel => cx.close(),
        }
    }
}
