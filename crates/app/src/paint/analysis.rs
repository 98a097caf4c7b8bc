//! What the editor works out from the stored picture. For a large one that takes longer than a frame, so after a stroke
//! it is done on another thread, which thereby also encodes the file.

use std::sync::Arc;

use vscc_core::recolour::Recolours;
use vscc_core::{Character, PictureId};
use vscc_media::{Bitmap, Rgb};
use vscc_widgets::{Host, Rect, rect};

use super::reduction::Reduction;
use super::{Action, Painter};
use crate::context::Context;

#[derive(Clone, Default)]
pub struct Analysis {
    /// The picture, and the revision of the draft.
    subject: Option<(PictureId, u64)>,
    /// Of a blank picture, the whole canvas.
    pub figure: Rect,
    pub reduction: Option<Reduction>,
    /// Nothing for a picture that is not body art.
    pub recolours: Option<Recolours>,
    colours: Vec<Rgb>,
}

impl Analysis {
    fn of(character: &Character, (id, revision): (PictureId, u64), bitmap: &Bitmap) -> Self {
        let picture = character.pictures.get(id);
        let sprite = picture.and_then(|picture| picture.sprite().ok()).unwrap_or_default();
        let reduction = picture.and_then(|picture| Reduction::of(bitmap, picture.key, &sprite));
        let figure = rect(sprite.left.into(), sprite.top.into(), sprite.width.into(), sprite.height.into());
        Self {
            subject: Some((id, revision)),
            figure: if figure.is_empty() { rect(0, 0, bitmap.width.into(), bitmap.height.into()) } else { figure },
            recolours: character.body_pictures().contains(&id).then(|| Recolours::of(character)),
            // A photograph's colours are stand-ins that change with each stroke, and would flood the swatches.
            colours: sprite.colours.iter().skip(1).filter(|_| reduction.is_none()).copied().collect(),
            reduction,
        }
    }
}

impl Painter {
    fn subject(&self) -> (PictureId, u64) {
        (self.id, self.revision)
    }

    pub(super) fn analyse_now(&mut self, cx: &Context) {
        self.revision = cx.draft.revision();
        self.adopt(Analysis::of(cx.character(), self.subject(), &self.stored));
    }

    /// One runs at a time, and takes in all the strokes made meanwhile.
    pub(super) fn analyse_later(&mut self, cx: &mut Context) {
        self.revision = cx.draft.revision();
        if !self.is_analysing && self.analysis.subject != Some(self.subject()) {
            self.is_analysing = true;
            let (character, subject, bitmap) = (cx.character().clone(), self.subject(), Arc::clone(&self.stored));
            cx.in_background(
                move || Box::new(Analysis::of(&character, subject, &bitmap)),
                |analysis, cx| cx.send::<Self>(Action::Analysed(analysis)),
            );
        }
    }

    pub(super) fn on_analysed(&mut self, analysis: Analysis, cx: &mut Context) {
        self.is_analysing = false;
        if analysis.subject == Some(self.subject()) {
            self.adopt(analysis);
        } else if self.revision == cx.draft.revision() {
            // Otherwise the character was changed from elsewhere, and `catch_up` is about to see to it.
            self.analyse_later(cx);
        }
    }

    fn adopt(&mut self, analysis: Analysis) {
        for colour in &analysis.colours {
            if !self.swatches.contains(colour) {
                self.swatches.push(*colour);
            }
        }
        self.recoloured.get_mut().clear();
        self.analysis = analysis;
    }
}
