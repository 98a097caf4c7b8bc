//! What every screen and dialog is to the app.

use std::any::{Any, TypeId};

use vscc_widgets::testing::ControlInfo;
use vscc_widgets::{Canvas, Event, Tree, Ui};

use crate::context::Context;

/// A screen describes itself from the context, and acts on what its controls report.
pub trait Screen: 'static {
    type Action: Clone + 'static;

    /// False for a dialog, under which the screen before it still shows.
    const COVERS: bool = false;

    /// False for a screen that wants the whole display.
    const HAS_HELP_LINE: bool = true;

    /// Whether Autosave may run, and files that change outside be reloaded, while it is on top.
    const WATCHES_FILES: bool = Self::COVERS;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Self::Action>, cx: &'a Context);

    fn act(&mut self, action: Self::Action, cx: &mut Context);

    /// An event that no control wanted: a key, say, or `Event::Time`. Only the top screen gets any.
    fn unhandled(&mut self, _event: Event, _cx: &mut Context) {}

    /// Milliseconds until it next wants `Event::Time`. Call `Context::repaint` if that changes its look.
    fn wake_in(&self, _cx: &Context) -> Option<u32> {
        None
    }

    /// For the help line, while no control has any to give.
    fn idle_help(&self, _cx: &Context) -> Option<String> {
        None
    }

    /// Called before it is described, after anything may have changed: the place to bring derived state up to date.
    fn catch_up(&mut self, _cx: &Context) {}

    /// Whether it holds work that is not yet in the character, so that closing the window must go through it.
    fn has_unsaved_work(&self) -> bool {
        false
    }
}

/// A field may be confirmed, and then a popup closed, before an event reaches its target.
const MAX_PASSES: usize = 4;

/// A screen with its retained tree, whatever its type.
pub(crate) trait Layer {
    fn kind(&self) -> TypeId;
    fn covers(&self) -> bool;
    fn watches_files(&self) -> bool;
    fn has_help_line(&self) -> bool;
    fn has_unsaved_work(&self) -> bool;
    fn tree(&mut self) -> &mut Tree;
    fn event(&mut self, event: Event, cx: &mut Context);
    /// Gives the action back if it is for another kind of screen.
    fn deliver(&mut self, action: Box<dyn Any>, cx: &mut Context) -> Option<Box<dyn Any>>;
    fn wake_in(&self, cx: &Context) -> Option<u32>;
    /// Returns the help for the help line.
    fn paint(&mut self, canvas: &mut Canvas, cx: &Context) -> Option<String>;
    fn controls(&mut self, cx: &Context) -> Vec<ControlInfo>;
    fn faults(&mut self, cx: &Context) -> Vec<String>;
}

pub(crate) struct Mounted<S> {
    screen: S,
    tree: Tree,
}

impl<S: Screen> Mounted<S> {
    pub fn new(screen: S) -> Self {
        Self { screen, tree: Tree::new() }
    }

    fn described<R>(&mut self, cx: &Context, with: impl FnOnce(&mut Tree, &Ui<S::Action>) -> R) -> R {
        self.screen.catch_up(cx);
        let mut ui = Ui::new(&cx.font, if S::HAS_HELP_LINE { cx.mode.room() } else { cx.mode.size() });
        self.screen.describe(&mut ui, cx);
        with(&mut self.tree, &ui)
    }
}

impl<S: Screen> Layer for Mounted<S> {
    fn kind(&self) -> TypeId {
        TypeId::of::<S>()
    }

    fn watches_files(&self) -> bool {
        S::WATCHES_FILES
    }

    fn covers(&self) -> bool {
        S::COVERS
    }

    fn has_help_line(&self) -> bool {
        S::HAS_HELP_LINE
    }

    fn has_unsaved_work(&self) -> bool {
        self.screen.has_unsaved_work()
    }

    fn tree(&mut self) -> &mut Tree {
        &mut self.tree
    }

    fn event(&mut self, event: Event, cx: &mut Context) {
        for _ in 0..MAX_PASSES {
            let response = self.described(cx, |tree, ui| tree.event(ui, &event));
            if response.repaint {
                cx.repaint();
            }
            for report in response.actions {
                cx.gesture = report.gesture;
                self.screen.act(report.action, cx);
            }
            if let Some(event) = response.unhandled {
                cx.gesture = response.gesture;
                self.screen.unhandled(event, cx);
            }
            if !response.again {
                break;
            }
        }
    }

    fn deliver(&mut self, action: Box<dyn Any>, cx: &mut Context) -> Option<Box<dyn Any>> {
        action.downcast().map(|action| self.screen.act(*action, cx)).err()
    }

    fn wake_in(&self, cx: &Context) -> Option<u32> {
        self.tree.wake_in().into_iter().chain(self.screen.wake_in(cx)).min()
    }

    fn paint(&mut self, canvas: &mut Canvas, cx: &Context) -> Option<String> {
        let help = self.described(cx, |tree, ui| {
            tree.paint(ui, canvas);
            tree.help(ui)
        });
        help.or_else(|| self.screen.idle_help(cx))
    }

    fn controls(&mut self, cx: &Context) -> Vec<ControlInfo> {
        self.described(cx, |tree, ui| tree.controls(ui))
    }

    fn faults(&mut self, cx: &Context) -> Vec<String> {
        self.described(cx, |tree, ui| tree.faults(ui))
    }
}
