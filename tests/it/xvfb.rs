//! A private X server, and xdotool to drive a real window on it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use vscc_widgets::{Point, Size, point};

/// Generous, because it only matters when a test fails.
const PATIENCE: Duration = Duration::from_secs(60);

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
        Self { display: format!(":{}", number.trim()), _server: server }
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

    /// The id of the window, which changes with the screen mode and after a refused close.
    pub fn window(&self) -> String {
        wait_for("a window", || self.try_xdotool(["search", "--limit", "1", "--name", "^VSCC"]))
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

    /// Puts the mouse on a pixel of a canvas of size `logical`, however the window scales and centres that.
    pub fn point_at(&self, at: Point, logical: Size) {
        let window = self.window_size();
        let scale = (window.width / logical.width).min(window.height / logical.height);
        let origin = window.rect().centred(logical.width * scale, logical.height * scale).origin();
        let Point { x, y } = origin + point(at.x * scale + scale / 2, at.y * scale + scale / 2);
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

    /// The colour of a pixel of the window, as `0xRRGGBB`.
    pub fn pixel(&self, at: Point) -> u32 {
        use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};
        let (connection, _) = x11rb::connect(Some(&self.display)).unwrap();
        let window = self.window().parse().unwrap();
        let image = connection.get_image(ImageFormat::Z_PIXMAP, window, at.x as i16, at.y as i16, 1, 1, !0).unwrap();
        u32::from_le_bytes(*image.reply().unwrap().data.first_chunk().unwrap()) & 0xff_ffff
    }
}
