//! Every call to Windows. A procedure of ours sits before minifb's, and hears each click, key and drop in order.

#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::ffi::OsString;
use std::ops::Range;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::{null, null_mut, without_provenance};
use std::rc::Rc;
use std::time::Duration;

use minifb::Window;
use vscc_widgets::{KeyCaps, MouseButton, Point, Size, point};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, POINT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::*;
use windows_sys::Win32::Media::timeBeginPeriod;
use windows_sys::Win32::Storage::FileSystem::GetLogicalDrives;
use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::HiDpi::*;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;
use windows_sys::Win32::UI::Shell::*;
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::WindowError;
use super::frame::Frame;
use super::messages::{self, Stroke, Utf16, Wheel};
use super::native::{Native, RawInput};
use super::sizing::Monitor;

/// The number of the icon that the build script puts in the program.
const ICON_RESOURCE: usize = 1;
/// The left, right and middle buttons, among the flags of a mouse message.
const ANY_BUTTON: usize = 0x13;

pub fn drives() -> Vec<PathBuf> {
    // SAFETY: it takes no arguments.
    let present = unsafe { GetLogicalDrives() };
    ('A'..='Z')
        .zip(0..)
        .filter(|(_, bit)| present >> bit & 1 == 1)
        .map(|(name, _)| format!("{name}:\\").into())
        .collect()
}

/// The one under the mouse.
pub fn monitor_in_use() -> Monitor {
    let (work, dpi) = monitor();
    // The other three edges of the frame are all but invisible.
    let room = Size::new(work.right - work.left, work.bottom - work.top + frame(Size::default(), dpi).top);
    Monitor { whole: room, room }
}

/// The monitor under the mouse: the part that the taskbar leaves, and its dots to the inch.
fn monitor() -> (RECT, u32) {
    let (mut mouse, mut dpi) = (POINT::default(), USER_DEFAULT_SCREEN_DPI);
    // SAFETY: each pointer is to a local of the right type.
    unsafe {
        GetCursorPos(&mut mouse);
        let monitor = MonitorFromPoint(mouse, MONITOR_DEFAULTTONEAREST);
        GetDpiForMonitor(monitor, MDT_EFFECTIVE_DPI, &mut dpi, &mut 0);
        (info_of(monitor).rcWork, dpi)
    }
}

fn info_of(monitor: HMONITOR) -> MONITORINFO {
    let mut info = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..MONITORINFO::default() };
    // SAFETY: the pointer is to a local, and Windows checks the handle.
    unsafe { GetMonitorInfoW(monitor, &mut info) };
    info
}

/// The outside of a window whose picture starts at 0, 0.
fn frame(picture: Size, dpi: u32) -> RECT {
    let mut frame = RECT { left: 0, top: 0, right: picture.width, bottom: picture.height };
    // SAFETY: the pointer is to a local.
    unsafe { AdjustWindowRectExForDpi(&mut frame, WS_OVERLAPPEDWINDOW, 0, 0, dpi) };
    frame
}

fn caps() -> KeyCaps {
    // SAFETY: it takes only numbers.
    let map = |code: u32, how| unsafe { MapVirtualKeyW(code, how) };
    messages::caps(|code| {
        let key = map(code.into(), MAPVK_VSC_TO_VK);
        // The upper half marks a dead key.
        (key as u8, char::from_u32(map(key, MAPVK_VK_TO_CHAR) & 0xffff))
    })
}

pub struct Win32 {
    /// First, so that it is destroyed before the two things that it points to.
    window: Window,
    listener: Rc<Listener>,
    /// minifb paints from this whenever Windows asks, as it does while the window's edge is dragged.
    pixels: Vec<u32>,
    /// While it is full screen, the place to go back to.
    windowed: Option<WINDOWPLACEMENT>,
}

/// Windows may call the procedure again from inside it, so nothing here stays borrowed across a call to Windows.
#[derive(Default)]
struct Listener {
    input: RefCell<Vec<RawInput>>,
    caps: Cell<KeyCaps>,
    wheel: RefCell<Wheel>,
    text: RefCell<Utf16>,
    is_dragging: Cell<bool>,
    least: Size,
}

impl Win32 {
    /// Centres the window with a picture of this `size`. The user can shrink that to `least`.
    pub fn new(window: Window, size: Size, least: Size) -> Self {
        let (handle, listener) = (window.get_window_handle(), Rc::new(Listener { least, ..Listener::default() }));
        let (work, dpi) = monitor();
        let RECT { left, top, right, bottom } = frame(size, dpi);
        let x = work.left + ((work.right - work.left - size.width) / 2).max(0) + left;
        let y = work.top + ((work.bottom - work.top - size.height + top) / 2).max(0);
        // SAFETY: the handle is of a live window of this thread, and the listener outlives that window.
        unsafe {
            // After a double click the console is ours alone, and closing it would end the program.
            if GetConsoleProcessList(&mut 0, 1) == 1 {
                FreeConsole();
            }
            // Otherwise each wait is rounded up to 15.6 ms, and fights stutter.
            timeBeginPeriod(1);
            for (which, metric) in [(ICON_SMALL, SM_CXSMICON), (ICON_BIG, SM_CXICON)] {
                let (program, side) = (GetModuleHandleW(null()), GetSystemMetricsForDpi(metric, dpi));
                let icon = LoadImageW(program, without_provenance(ICON_RESOURCE), IMAGE_ICON, side, side, 0);
                SendMessageW(handle, WM_SETICON, which as WPARAM, icon as LPARAM);
            }
            SetWindowPos(handle, null_mut(), x, y, right - left, bottom - top, SWP_NOZORDER);
            SetWindowSubclass(handle, Some(procedure), 0, Rc::as_ptr(&listener).expose_provenance());
            DragAcceptFiles(handle, 1);
            let mut inside = RECT::default();
            GetClientRect(handle, &mut inside);
            listener.hear([RawInput::Resized(Size::new(inside.right, inside.bottom))]);
        }
        listener.follow_layout();
        Self { window, listener, pixels: Vec::new(), windowed: None }
    }
}

impl Native for Win32 {
    fn set_title(&mut self, title: &str) {
        self.window.set_title(title);
    }

    fn input(&mut self, sleep: Duration) -> Result<Vec<RawInput>, WindowError> {
        if self.listener.input.borrow().is_empty() {
            let millis = sleep.as_micros().div_ceil(1000) as u32;
            // SAFETY: with a count of 0 it reads no handles.
            unsafe { MsgWaitForMultipleObjectsEx(0, null(), millis, QS_ALLINPUT, MWMO_INPUTAVAILABLE) };
        }
        self.window.update();
        Ok(self.listener.input.take())
    }

    fn present(&mut self, frame: &Frame, rows: Range<usize>) -> Result<(), WindowError> {
        frame.enlarge(rows, &mut self.pixels);
        let (width, height) = (frame.size().width as usize, frame.size().height as usize);
        self.window.update_with_buffer(&self.pixels, width, height).map_err(|it| WindowError::Failed(it.to_string()))
    }

    fn maximise(&mut self) {
        // SAFETY: the handle is of a live window of this thread.
        unsafe { ShowWindow(self.window.get_window_handle(), SW_MAXIMIZE) };
    }

    /// A window with no frame that covers its monitor.
    fn set_full_screen(&mut self, on: bool) {
        if on == self.windowed.is_some() {
            return;
        }
        self.listener.hear([RawInput::FullScreen(on)]);
        let (handle, reframe) = (self.window.get_window_handle(), SWP_NOOWNERZORDER | SWP_FRAMECHANGED);
        // SAFETY: the handle is of a live window of this thread, and each pointer is to a local of the right type.
        unsafe {
            let style = GetWindowLongW(handle, GWL_STYLE) as u32;
            if let Some(place) = self.windowed.take() {
                SetWindowLongW(handle, GWL_STYLE, (style | WS_OVERLAPPEDWINDOW) as i32);
                SetWindowPlacement(handle, &place);
                SetWindowPos(handle, null_mut(), 0, 0, 0, 0, reframe | SWP_NOMOVE | SWP_NOSIZE | SWP_NOZORDER);
            } else {
                let mut place = WINDOWPLACEMENT { length: size_of::<WINDOWPLACEMENT>() as u32, ..Default::default() };
                GetWindowPlacement(handle, &mut place);
                self.windowed = Some(place);
                let whole = info_of(MonitorFromWindow(handle, MONITOR_DEFAULTTONEAREST)).rcMonitor;
                let RECT { left, top, right, bottom } = whole;
                // The taskbar would stay in front of a maximised window.
                SetWindowLongW(handle, GWL_STYLE, (style & !(WS_OVERLAPPEDWINDOW | WS_MAXIMIZE)) as i32);
                SetWindowPos(handle, HWND_TOP, left, top, right - left, bottom - top, reframe);
            }
        }
    }
}

unsafe extern "system" fn procedure(
    window: HWND,
    message: u32,
    first: WPARAM,
    second: LPARAM,
    _: usize,
    listener: usize,
) -> LRESULT {
    // SAFETY: `Win32::new` gave the listener's address, and Windows vouches for the rest.
    unsafe {
        let listener = &*std::ptr::with_exposed_provenance::<Listener>(listener);
        if listener.takes(window, message, first, second) { 0 } else { DefSubclassProc(window, message, first, second) }
    }
}

impl Listener {
    fn hear(&self, input: impl IntoIterator<Item = RawInput>) {
        self.input.borrow_mut().extend(input);
    }

    fn follow_layout(&self) {
        self.caps.set(caps());
        self.hear([RawInput::Layout(self.caps.get())]);
    }

    /// Says whether the message must go no further. Its arguments must be just as Windows gave them.
    unsafe fn takes(&self, window: HWND, message: u32, first: WPARAM, second: LPARAM) -> bool {
        let at = point((second as i16).into(), ((second >> 16) as i16).into());
        // SAFETY: the window is live, and each message is documented to carry the pointer or handle that is read.
        unsafe {
            match message {
                WM_MOUSEMOVE => self.hear([RawInput::Moved(at)]),
                WM_LBUTTONDOWN | WM_MBUTTONDOWN | WM_RBUTTONDOWN => {
                    // So that a drag is followed, and ends, outside the window.
                    if !self.is_dragging.replace(true) {
                        SetCapture(window);
                    }
                    let [shift, ctrl, alt] = modifiers();
                    self.hear([RawInput::Held { shift, ctrl, alt }, button(message, at, true)]);
                }
                WM_LBUTTONUP | WM_MBUTTONUP | WM_RBUTTONUP => {
                    self.hear([button(message, at, false)]);
                    if first & ANY_BUTTON == 0 && self.is_dragging.take() {
                        ReleaseCapture();
                    }
                }
                WM_CAPTURECHANGED if self.is_dragging.take() => self.hear([RawInput::FocusLost]),
                WM_MOUSEWHEEL => {
                    let mut inside = POINT { x: at.x, y: at.y };
                    ScreenToClient(window, &mut inside);
                    let notches = self.wheel.borrow_mut().turn(((first >> 16) as i16).into());
                    self.hear((notches != 0).then_some(RawInput::Wheel { at: point(inside.x, inside.y), notches }));
                }
                WM_SYSKEYDOWN if first == usize::from(VK_F4) => self.hear([RawInput::CloseRequested]),
                WM_KEYDOWN | WM_SYSKEYDOWN | WM_KEYUP | WM_SYSKEYUP => {
                    self.hear(stroke(message, first, second).input(&self.caps.get()));
                }
                WM_CHAR => self.hear(self.text.borrow_mut().push(first as u16).map(RawInput::Char)),
                WM_CLOSE => self.hear([RawInput::CloseRequested]),
                WM_DROPFILES => {
                    let (files, mut inside) = (first as HDROP, POINT { x: -1, y: -1 });
                    DragQueryPoint(files, &mut inside);
                    self.hear([RawInput::Moved(point(inside.x, inside.y)), RawInput::dropped(take_files(files))]);
                    SetForegroundWindow(window);
                }
                WM_GETMINMAXINFO => {
                    let RECT { left, top, right, bottom } = frame(self.least, GetDpiForWindow(window));
                    (*(second as *mut MINMAXINFO)).ptMinTrackSize = POINT { x: right - left, y: bottom - top };
                }
                WM_DPICHANGED => {
                    let RECT { left, top, right, bottom } = *(second as *const RECT);
                    SetWindowPos(window, null_mut(), left, top, right - left, bottom - top, SWP_NOZORDER);
                }
                _ => {
                    self.overhear(message, first, at);
                    return false;
                }
            }
        }
        true
    }

    /// For messages that minifb or Windows must act on too.
    fn overhear(&self, message: u32, first: WPARAM, at: Point) {
        match message {
            WM_SIZE if first != SIZE_MINIMIZED as usize => {
                self.hear([
                    RawInput::Maximised(first == SIZE_MAXIMIZED as usize),
                    RawInput::Resized(Size::new(at.x, at.y)),
                ]);
            }
            WM_KILLFOCUS => self.hear([RawInput::FocusLost]),
            WM_INPUTLANGCHANGE | WM_SETFOCUS => self.follow_layout(),
            _ => {}
        }
    }
}

/// Shift, Ctrl and Alt, as they were at the message in hand.
fn modifiers() -> [bool; 3] {
    // SAFETY: it takes only a number.
    [VK_SHIFT, VK_CONTROL, VK_MENU].map(|key| unsafe { GetKeyState(key.into()) } < 0)
}

fn button(message: u32, at: Point, down: bool) -> RawInput {
    let button = match message {
        WM_LBUTTONDOWN | WM_LBUTTONUP => MouseButton::Left,
        WM_MBUTTONDOWN | WM_MBUTTONUP => MouseButton::Middle,
        _ => MouseButton::Right,
    };
    RawInput::Button { at, button, down }
}

fn stroke(message: u32, first: WPARAM, second: LPARAM) -> Stroke {
    let ([shift, ctrl, alt], flags) = (modifiers(), (second >> 16) as u32);
    let (scan_code, is_extended) = (flags as u8, flags & KF_EXTENDED != 0);
    let down = matches!(message, WM_KEYDOWN | WM_SYSKEYDOWN);
    Stroke { virtual_key: first as u8, scan_code, is_extended, down, shift, ctrl, alt }
}

/// `files` must come from `WM_DROPFILES`, and is freed.
unsafe fn take_files(files: HDROP) -> Vec<PathBuf> {
    // SAFETY: each name is read into a buffer of the length that Windows asked for.
    unsafe {
        let path = |index| {
            let mut name = vec![0; DragQueryFileW(files, index, null_mut(), 0) as usize + 1];
            let length = DragQueryFileW(files, index, name.as_mut_ptr(), name.len() as u32);
            OsString::from_wide(&name[..length as usize]).into()
        };
        let paths = (0..DragQueryFileW(files, u32::MAX, null_mut(), 0)).map(path).collect();
        DragFinish(files);
        paths
    }
}
