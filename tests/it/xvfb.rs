//! A private X server, and xdotool to drive a real window on it.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use vscc_widgets::{Canvas, Point, Rect, Size, point};

/// Generous, because it only matters when a test fails.
const PATIENCE: Duration = Duration::from_secs(120);

/// Waits until `look` finds something.
pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(40));
    }
}

/// A command that runs only the calling test, which must be an ignored one, in another process.
pub fn this_test_again() -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--ignored", "--exact", std::thread::current().name().unwrap()]);
    command
}

/// Is killed when dropped.
pub struct Process(pub Child);

impl Process {
    /// Waits for it to end, and says whether it succeeded.
    pub fn succeeds(&mut self) -> bool {
        wait_for("the program to end", || self.0.try_wait().unwrap()).success()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    /// How the program's window is found. A published game has a title of its own.
    pub title_pattern: &'static str,
    display: String,
    _server: Process,
}

impl Desktop {
    /// With no window manager: the keyboard goes to the window under the mouse.
    pub fn new(screen: Size) -> Self {
        let screen = format!("{}x{}x24", screen.width, screen.height);
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", &screen]);
        let mut server = Process(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("needs Xvfb"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        Self { title_pattern: "^VSCC", display: format!(":{}", number.trim()), _server: server }
    }

    pub fn display(&self) -> &str {
        &self.display
    }

    /// Starts a program, and waits until its window is ready.
    pub fn start(&self, command: &mut Command) -> Process {
        let process = Process(command.env("DISPLAY", &self.display).spawn().unwrap());
        self.window();
        process
    }

    /// Such as `ru,us`.
    pub fn set_layouts(&self, layouts: &str) {
        let status = Command::new("setxkbmap").args(["-display", &self.display, layouts]).status();
        assert!(status.expect("needs setxkbmap").success());
    }

    /// Returns what it prints, or `None` if it fails.
    pub fn try_xdotool<'a>(&self, arguments: impl IntoIterator<Item = &'a str>) -> Option<String> {
        let output = Command::new("xdotool").args(arguments).env("DISPLAY", &self.display).output();
        let output = output.expect("needs xdotool");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Runs commands whose words are separated by spaces.
    pub fn xdotool(&self, commands: &str) -> String {
        self.try_xdotool(commands.split_whitespace()).unwrap_or_else(|| panic!("xdotool {commands} failed"))
    }

    /// The id of the window, which changes with the screen mode and, but for Wine's, after a refused close.
    pub fn window(&self) -> String {
        wait_for("a window", || self.try_xdotool(["search", "--limit", "1", "--name", self.title_pattern]))
    }

    pub fn title(&self) -> String {
        wait_for("a title", || self.try_xdotool(["getwindowname", &self.window()]))
    }

    pub fn wait_for_title(&self, part: &str) {
        wait_for(&format!("{part:?} in the title, which was {:?}", self.title()), || {
            self.title().contains(part).then_some(())
        });
    }

    pub fn window_size(&self) -> Size {
        let geometry = self.xdotool(&format!("getwindowgeometry --shell {}", self.window()));
        let field = |name| geometry.lines().find_map(|line| line.strip_prefix(name)?.parse().ok()).unwrap();
        Size::new(field("WIDTH="), field("HEIGHT="))
    }

    /// Puts the mouse on a pixel of the screen, in the mode whose size is `logical`.
    pub fn point_at(&self, at: Point, logical: Size) {
        let window = self.window_size();
        let scale = (window.width / logical.width).min(window.height / logical.height);
        let Point { x, y } = point(at.x * scale + scale / 2, at.y * scale + scale / 2);
        self.xdotool(&format!("mousemove --window {} {x} {y}", self.window()));
    }

    /// Presses the close button, as a window manager would.
    pub fn ask_to_close(&self) {
        use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};
        let (connection, _) = x11rb::connect(Some(&self.display)).unwrap();
        let atom = |name: &str| connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let window = self.window().parse().unwrap();
        let message = ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
        connection.send_event(false, window, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    }

    /// Drags files onto the middle of the window, as a file manager would.
    pub fn drop_files(&self, paths: &[PathBuf]) {
        use x11rb::connection::Connection;
        use x11rb::protocol::Event;
        use x11rb::protocol::xproto::*;
        use x11rb::wrapper::ConnectionExt as _;
        let (connection, screen) = x11rb::connect(Some(&self.display)).unwrap();
        let atom = |name: &str| connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let (root, source) = (connection.setup().roots[screen].root, connection.generate_id().unwrap());
        let plain = CreateWindowAux::new();
        connection.create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &plain).unwrap();
        connection.set_selection_owner(source, atom("XdndSelection"), x11rb::CURRENT_TIME).unwrap();

        let window: u32 = self.window().parse().unwrap();
        let number = |holder, name| {
            connection
                .get_property(false, holder, atom(name), AtomEnum::ANY, 0, 1)
                .ok()?
                .reply()
                .ok()?
                .value32()?
                .next()
        };
        let target = number(window, "XdndProxy").unwrap_or(window);
        assert!(number(target, "XdndAware").is_some());
        let send = |kind, [a, b, c, d]: [u32; 4]| {
            let message = ClientMessageEvent::new(32, window, atom(kind), [source, a, b, c, d]);
            connection.send_event(false, target, EventMask::NO_EVENT, message).unwrap().check().unwrap();
        };
        let escaped = |byte: u8| if byte == b'/' { "/".into() } else { format!("%{byte:02X}") };
        let urls = paths.iter().map(|path| path.to_str().unwrap().bytes().map(escaped).collect::<String>());
        let list: String = urls.map(|path| format!("file://{path}\r\n")).collect();
        let answer = |kind| {
            wait_for(kind, || match connection.poll_for_event().unwrap()? {
                Event::ClientMessage(message) if message.type_ == atom(kind) => Some(message.data.as_data32()),
                Event::SelectionRequest(SelectionRequestEvent {
                    time, requestor, selection, target, property, ..
                }) => {
                    connection
                        .change_property8(PropMode::REPLACE, requestor, property, target, list.as_bytes())
                        .unwrap();
                    let (response_type, sequence) = (SELECTION_NOTIFY_EVENT, 0);
                    let done =
                        SelectionNotifyEvent { response_type, sequence, time, requestor, selection, target, property };
                    connection.send_event(false, requestor, EventMask::NO_EVENT, done).unwrap().check().unwrap();
                    None
                }
                _ => None,
            })
        };
        let vscc_widgets::Point { x, y } = self.window_size().rect().centre();
        let middle = connection.translate_coordinates(window, root, x as i16, y as i16).unwrap().reply().unwrap();
        send("XdndEnter", [5 << 24, atom("text/uri-list"), 0, 0]);
        send("XdndPosition", [0, (middle.dst_x as u32) << 16 | middle.dst_y as u32, 0, atom("XdndActionCopy")]);
        assert_eq!(answer("XdndStatus")[1] & 1, 1, "the drop is refused");
        send("XdndDrop", [0; 4]);
        answer("XdndFinished");
    }

    /// The colours of part of the window, as `0xRRGGBB`.
    fn pixels(&self, Rect { x, y, width, height }: Rect) -> Vec<u32> {
        use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};
        let (connection, _) = x11rb::connect(Some(&self.display)).unwrap();
        let (window, format) = (self.window().parse().unwrap(), ImageFormat::Z_PIXMAP);
        let image = connection.get_image(format, window, x as i16, y as i16, width as u16, height as u16, !0).unwrap();
        image.reply().unwrap().data.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes) & 0xff_ffff).collect()
    }

    pub fn pixel(&self, at: Point) -> u32 {
        self.pixels(Rect { x: at.x, y: at.y, width: 1, height: 1 })[0]
    }

    /// Whether a window that `canvas` fills shows this part of it exactly.
    pub fn shows(&self, canvas: &Canvas, area: Rect) -> bool {
        let scale = self.window_size().width / canvas.size().width;
        let [x, y, width, height] = [area.x, area.y, area.width, area.height].map(|length| length * scale);
        let wanted = |index: i32| canvas.shown_at(area.origin().offset(index % width / scale, index / width / scale));
        let mut shown = self.pixels(Rect { x, y, width, height }).into_iter().zip(0..);
        shown.all(|(pixel, index)| wanted(index).is_some_and(|colour| colour.packed() == pixel))
    }
}
