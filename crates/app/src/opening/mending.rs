//! What can be done about a stage or a game whose text file cannot be read.

use std::path::PathBuf;

use vscc_core::{Refusal, Site};
use vscc_project::directory::versions;
use vscc_widgets::Host;

use super::open_or_mend;
use crate::context::{Context, Edited, Question};
use crate::outside;

pub(super) fn offer<T: Edited>(folder: PathBuf, refusal: &Refusal, cx: &mut Context) {
    let mut text = format!("The {} in {} cannot be opened.\n\n{refusal}.", T::KIND, folder.display());
    let last = versions::list(&folder).ok().and_then(|all| all.into_iter().next());
    text.extend(
        last.iter()
            .map(|last| format!("\n\nRestore brings back the Save of {}, and keeps this text too.", last.when())),
    );
    let again = folder.clone();
    let mut question = Question::new("Not opened", text).answer("Try again", |cx| open_or_mend::<T>(again, cx));
    if let Some(mistake) = refusal.problems().into_iter().find(|problem| matches!(problem.site, Site::Line(_))) {
        let (folder, refusal) = (folder.clone(), refusal.clone());
        question = question.answer("Edit the text", move |cx| {
            let file = folder.join(mistake.file);
            offer::<T>(folder, &refusal, cx);
            outside::start(cx, &file, outside::Editor::Text, |cx| cx.say("Save it there, and then click Try again."));
        });
    }
    if let Some(last) = last {
        question = question.answer("Restore", move |cx| match versions::restore_as::<T>(&folder, last.number) {
            Ok(_) => open_or_mend::<T>(folder, cx),
            Err(refusal) => cx.alert("Not restored", format!("{refusal}.")),
        });
    }
    cx.open(question.cancel("Cancel"));
}
