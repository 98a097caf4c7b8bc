//! Tells a test what is on the screen.

use super::{Tree, Ui};
use crate::controls::widget::{Context, Focusability, Widget};
use crate::testing::ControlInfo;
use crate::{Canvas, Point};

impl Tree {
    /// Every named control, back to front, each followed by its parts. An open popup comes last.
    pub fn controls<A>(&mut self, ui: &Ui<A>) -> Vec<ControlInfo> {
        self.adopt(ui);
        let mut found = Vec::new();
        for (index, control) in ui.controls.iter().enumerate() {
            let passive = control.widget.common().focusability == Focusability::Passive;
            let live = index >= ui.first_live && self.popup.is_none();
            let exposed = |at| live && (passive || ui.control_at(at).is_some_and(|top| top.id == control.id));
            found.extend(describe(&*control.widget, &mut self.context(ui.font(), control), exposed));
        }
        if let Some((popup, mut context)) = self.popup_and_context(ui) {
            found.extend(describe(&*popup.widget, &mut context, |_| true));
        }
        found.retain(|control| !control.name.is_empty());
        found
    }

    /// Faults of layout: clipped captions, controls that overlap or leave the screen, and names used twice.
    pub fn faults<A>(&mut self, ui: &Ui<A>) -> Vec<String> {
        let mut canvas = Canvas::new(ui.font(), ui.size());
        canvas.repaint(|canvas| self.paint(ui, canvas));
        let mut faults: Vec<_> = canvas.clipped_captions().iter().map(|text| format!("{text:?} is clipped")).collect();
        for (index, control) in ui.live().iter().enumerate() {
            let common = control.widget.common();
            if !ui.screen().encloses(control.area) {
                faults.push(format!("{:?} at {:?} leaves the screen", common.name, control.area));
            }
            for below in &ui.live()[..index] {
                let other = below.widget.common();
                // Neighbours may share a border.
                let shared = control.area.intersection(below.area);
                let rests_on = other.backdrop && (below.area.encloses(control.area) || other.name.is_empty());
                if shared.width > 1 && shared.height > 1 && !rests_on {
                    faults.push(format!("{:?} overlaps {:?} at {shared:?}", common.name, other.name));
                }
                if common.name == other.name
                    && common.focusability != Focusability::Passive
                    && other.focusability != Focusability::Passive
                {
                    faults.push(format!("two controls are named {:?}", common.name));
                }
            }
        }
        faults
    }
}

fn describe<A>(widget: &dyn Widget<A>, context: &mut Context, exposed: impl Fn(Point) -> bool) -> Vec<ControlInfo> {
    let (common, area) = (widget.common(), context.area);
    let whole = ControlInfo {
        name: common.name.to_string(),
        owner: None,
        area,
        value: widget.value(context),
        help: common.help.to_string(),
        enabled: common.enabled,
        covered: ![area.centre(), area.inset(2).origin()].into_iter().any(&exposed),
        focused: context.focused,
        interactive: common.focusability != Focusability::Passive,
    };
    let parts = widget.parts(context).into_iter().map(|part| ControlInfo {
        value: part.name.clone(),
        name: part.name,
        owner: Some(whole.name.clone()),
        area: part.area,
        enabled: whole.enabled && part.enabled,
        covered: !exposed(part.area.centre()),
        focused: false,
        ..whole.clone()
    });
    std::iter::once(whole.clone()).chain(parts).collect()
}
