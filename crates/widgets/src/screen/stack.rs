//! The stack of screens. It takes events and paints a canvas, and knows nothing of windows or clocks.

use std::any::{Any, TypeId};

use super::help_line::HelpLine;
use super::{Host, Request, Screen};
use crate::testing::ControlInfo;
use crate::{Canvas, Event, Gesture, Tree, Ui};

/// A field may be confirmed, and then a popup closed, before an event reaches its target.
const MAX_PASSES: usize = 4;
/// A screen that wants waking sooner than this is animating.
const ANIMATION_MS: u32 = 50;

pub struct ScreenStack<C> {
    layers: Vec<Layer<C>>,
    help_line: HelpLine,
    canvas: Canvas,
    /// The last key opened or closed a screen, so the letter that it types must not reach the new top screen.
    ignores_text: bool,
}

impl<C: Host> ScreenStack<C> {
    pub fn new(first: impl Screen<C>, cx: &mut C) -> Self {
        let (layers, canvas) = (vec![Layer::new(first)], Canvas::new(cx.font(), cx.screen_size()));
        let mut stack = Self { layers, help_line: HelpLine::default(), canvas, ignores_text: false };
        stack.carry_out_requests(cx);
        stack
    }

    /// Does something as a screen's action would.
    pub fn run(&mut self, cx: &mut C, action: impl FnOnce(&mut C)) {
        cx.shell().gesture = Gesture::fresh();
        action(cx);
        self.carry_out_requests(cx);
    }

    pub fn event(&mut self, event: Event, cx: &mut C) {
        match event {
            Event::Text(_) if std::mem::take(&mut self.ignores_text) => return,
            Event::Time(millis) if self.help_line.pass_time(millis) => cx.repaint(),
            Event::KeyDown { chord, .. } if chord.key.is_modifier() => {}
            Event::KeyDown { .. } | Event::PointerDown { .. } => {
                cx.shell().message = None;
                cx.repaint();
            }
            _ => {}
        }
        if let Some(top) = self.layers.last_mut() {
            top.screen.event(&mut top.tree, event, cx);
        }
        self.ignores_text = matches!(event, Event::KeyDown { .. }) && !cx.shell().requests.is_empty();
        self.carry_out_requests(cx);
    }

    /// Milliseconds until `Event::Time` next matters.
    pub fn wake_in(&self, cx: &C) -> Option<u32> {
        self.layers.last().and_then(|top| top.wake_in(cx)).into_iter().chain(self.help_line.wake_in()).min()
    }

    /// Whether the top screen allows housekeeping, and is not animating, being dragged on or showing a popup.
    pub fn is_at_rest(&self, cx: &C) -> bool {
        self.layers.last().is_some_and(|top| {
            let is_animating = top.wake_in(cx).is_some_and(|millis| millis < ANIMATION_MS);
            top.allows_housekeeping && !is_animating && !top.tree.is_dragging() && !top.tree.has_popup()
        })
    }

    /// Paints if anything has changed, and says whether it did.
    pub fn paint(&mut self, cx: &mut C) -> bool {
        if !std::mem::take(&mut cx.shell().needs_repaint) {
            return false;
        }
        let Self { layers, help_line, canvas, .. } = self;
        if canvas.size() != cx.screen_size() {
            *canvas = Canvas::new(cx.font(), cx.screen_size());
        }
        let first_visible = layers.iter().rposition(|layer| layer.covers).unwrap_or(0);
        canvas.repaint(|canvas| {
            let mut help = None;
            for layer in layers.iter_mut().skip(first_visible) {
                help = layer.screen.paint(&mut layer.tree, canvas, cx);
            }
            if layers.last().is_some_and(|top| top.has_help_line) {
                help_line.paint(canvas, cx.shell().message.as_deref(), help.as_deref().unwrap_or(C::IDLE_HELP));
            }
        });
        true
    }

    /// As last painted.
    pub fn canvas(&self) -> &Canvas {
        &self.canvas
    }

    /// As last painted.
    pub fn help_line(&self) -> &str {
        self.help_line.text()
    }

    pub fn is_empty(&self) -> bool {
        self.layers.is_empty()
    }

    pub fn top_is<S: Screen<C>>(&self) -> bool {
        self.layers.last().is_some_and(|top| top.kind == TypeId::of::<S>())
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.layers.iter().any(|layer| layer.screen.has_unsaved_work())
    }

    /// Those of the top screen.
    pub fn controls(&mut self, cx: &C) -> Vec<ControlInfo> {
        self.layers.last_mut().map(|top| top.screen.controls(&mut top.tree, cx)).unwrap_or_default()
    }

    /// Clipped captions and overlapping controls on the top screen.
    pub fn layout_faults(&mut self, cx: &C) -> Vec<String> {
        self.layers.last_mut().map(|top| top.screen.faults(&mut top.tree, cx)).unwrap_or_default()
    }

    fn carry_out_requests(&mut self, cx: &mut C) {
        while !cx.shell().requests.is_empty() {
            cx.repaint();
            match cx.shell().requests.remove(0) {
                Request::Open(layer) => {
                    self.layers.last_mut().into_iter().for_each(|covered| covered.tree.release_pointer());
                    self.layers.push(*layer);
                }
                Request::Close => drop(self.layers.pop()),
                Request::Keep(count) => self.layers.truncate(count),
                Request::CloseThe(kind) => {
                    self.layers.iter().rposition(|layer| layer.kind == kind).map(|index| self.layers.remove(index));
                }
                Request::Focus(name) => self.layers.last_mut().into_iter().for_each(|top| top.tree.focus(&name)),
                Request::Send(kind, action) => {
                    if let Some(layer) = self.layers.iter_mut().rfind(|layer| layer.kind == kind) {
                        layer.screen.deliver(action, cx);
                    }
                }
            }
        }
    }
}

/// A screen of any type, with its retained tree.
pub(super) struct Layer<C> {
    screen: Box<dyn AnyScreen<C>>,
    tree: Tree,
    kind: TypeId,
    covers: bool,
    has_help_line: bool,
    allows_housekeeping: bool,
}

impl<C: Host> Layer<C> {
    pub fn new<S: Screen<C>>(screen: S) -> Self {
        let (screen, tree, kind) = (Box::new(screen), Tree::new(), TypeId::of::<S>());
        let (covers, has_help_line, allows_housekeeping) = (S::COVERS, S::HAS_HELP_LINE, S::ALLOWS_HOUSEKEEPING);
        Self { screen, tree, kind, covers, has_help_line, allows_housekeeping }
    }

    fn wake_in(&self, cx: &C) -> Option<u32> {
        self.tree.wake_in().into_iter().chain(self.screen.wake_in(cx)).min()
    }
}

/// [`Screen`] without its `Action` type, so that screens of different types fit in one stack.
trait AnyScreen<C> {
    fn event(&mut self, tree: &mut Tree, event: Event, cx: &mut C);
    fn deliver(&mut self, action: Box<dyn Any>, cx: &mut C);
    /// Returns the help for the help line.
    fn paint(&mut self, tree: &mut Tree, canvas: &mut Canvas, cx: &C) -> Option<String>;
    fn controls(&mut self, tree: &mut Tree, cx: &C) -> Vec<ControlInfo>;
    fn faults(&mut self, tree: &mut Tree, cx: &C) -> Vec<String>;
    fn wake_in(&self, cx: &C) -> Option<u32>;
    fn has_unsaved_work(&self) -> bool;
}

fn describe<'a, C: Host, S: Screen<C>>(screen: &'a mut S, cx: &'a C) -> Ui<'a, S::Action> {
    screen.catch_up(cx);
    let mut ui = Ui::new(cx.font(), if S::HAS_HELP_LINE { cx.room() } else { cx.screen_size() });
    S::describe(screen, &mut ui, cx);
    ui
}

impl<C: Host, S: Screen<C>> AnyScreen<C> for S {
    fn event(&mut self, tree: &mut Tree, event: Event, cx: &mut C) {
        for _ in 0..MAX_PASSES {
            let response = tree.event(&describe(self, cx), &event);
            if response.repaint || !response.actions.is_empty() {
                cx.repaint();
            }
            for report in response.actions {
                cx.shell().gesture = report.gesture;
                self.act(report.action, cx);
            }
            if let Some(event) = response.unhandled {
                cx.shell().gesture = response.gesture;
                self.unhandled(event, cx);
            }
            if !response.again {
                break;
            }
        }
    }

    fn deliver(&mut self, action: Box<dyn Any>, cx: &mut C) {
        action.downcast().into_iter().for_each(|action| self.act(*action, cx));
    }

    fn paint(&mut self, tree: &mut Tree, canvas: &mut Canvas, cx: &C) -> Option<String> {
        let ui = describe(self, cx);
        tree.paint(&ui, canvas);
        let help = tree.help(&ui);
        drop(ui);
        help.or_else(|| self.idle_help(cx))
    }

    fn controls(&mut self, tree: &mut Tree, cx: &C) -> Vec<ControlInfo> {
        tree.controls(&describe(self, cx))
    }

    fn faults(&mut self, tree: &mut Tree, cx: &C) -> Vec<String> {
        tree.faults(&describe(self, cx))
    }

    fn wake_in(&self, cx: &C) -> Option<u32> {
        Screen::wake_in(self, cx)
    }

    fn has_unsaved_work(&self) -> bool {
        Screen::has_unsaved_work(self)
    }
}
