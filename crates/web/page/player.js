// Carries input to the WebAssembly player, and its pictures and sound to the page. See src/lib.rs.

const SETTINGS = "vscc settings";
// The least screen that the player draws.
const LEAST = { width: 640, height: 480 };
// Seconds of sound that are kept ready. Less would crackle when a frame is late, and more would lag.
const SOUND_AHEAD = 0.08;
// The on-screen controls are a gamepad, with a number that no real one has.
const TOUCH = 99;

const find = (selector) => document.querySelector(selector);
const [room, canvas, message] = ["#room", "canvas", "#message"].map(find);
const context = canvas.getContext("2d", { alpha: false });
let player;
let inputs = [];

function decoded(selector) {
  const text = find(selector).textContent;
  return Uint8Array.fromBase64?.(text) ?? Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}

function put(bytes) {
  // Asking for the inbox may move the memory.
  const at = player.inbox(bytes.length) >>> 0;
  new Uint8Array(player.memory.buffer, at, bytes.length).set(bytes);
}

function ask(request) {
  put(new TextEncoder().encode(JSON.stringify(request)));
  const at = player.answer() >>> 0;
  const reply = JSON.parse(new TextDecoder().decode(new Uint8Array(player.memory.buffer, at, player.reply_length())));
  if (reply.error) throw new Error(reply.error);
  return reply;
}

// A sandboxed frame may keep nothing. The game then plays with its usual settings.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

// The picture

// How many of the player's pixels make one of the page's. A small window gets the least screen, reduced.
function density() {
  const needed = Math.max(LEAST.width / room.clientWidth, LEAST.height / room.clientHeight);
  return needed > 1 ? needed : Math.max(devicePixelRatio, needed);
}

function show({ at, width, height, scale }, perPixel) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const size = scale / perPixel;
  const imageRendering = size * devicePixelRatio >= 1 ? "pixelated" : "auto";
  Object.assign(canvas.style, { width: `${width * size}px`, height: `${height * size}px`, imageRendering });
  context.putImageData(new ImageData(new Uint8ClampedArray(player.memory.buffer, at, width * height * 4), width), 0, 0);
}

// Sound

let speaker;
// Where the sound that has been queued ends, in frames of the speaker's clock.
let queued = 0;

// Browsers allow sound only once someone has pressed something.
function allowSound() {
  speaker ??= new AudioContext();
  speaker.resume();
}

function playSound() {
  if (speaker?.state !== "running") return;
  const rate = speaker.sampleRate;
  const now = Math.ceil(speaker.currentTime * rate);
  if (queued < now) queued = now + Math.round((SOUND_AHEAD * rate) / 4);
  const frames = now + Math.round(SOUND_AHEAD * rate) - queued;
  if (frames <= 0) return;
  const { at } = ask({ mix: { rate, frames } });
  const samples = new Float32Array(player.memory.buffer, at, 2 * frames);
  const buffer = speaker.createBuffer(2, frames, rate);
  for (const side of [0, 1]) {
    const channel = buffer.getChannelData(side);
    for (let frame = 0; frame < frames; frame++) channel[frame] = samples[2 * frame + side];
  }
  const source = new AudioBufferSourceNode(speaker, { buffer });
  source.connect(speaker.destination);
  source.start(queued / rate);
  queued += frames;
}

// Keys and the mouse

function listenToKeys() {
  addEventListener("keydown", (event) => {
    // The browser keeps its own shortcuts. F4 is the match's.
    if (event.ctrlKey || event.metaKey || event.altKey || /^F(?!4$)\d+$/.test(event.code)) return;
    event.preventDefault();
    inputs.push({ keydown: { code: event.code, shift: event.shiftKey, repeat: event.repeat } });
  });
  addEventListener("keyup", (event) => inputs.push({ keyup: event.code }));
  addEventListener("blur", () => inputs.push("blur"));
  for (const kind of ["keydown", "pointerdown", "pointerup"]) addEventListener(kind, allowSound);
}

// From 0 to 1, across and down an element.
function share(event, element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [(event.clientX - left) / width, (event.clientY - top) / height];
}

function listenToPointer() {
  const place = (event) => share(event, canvas).map((part, axis) => Math.floor(part * (axis ? canvas.height : canvas.width)));
  canvas.onpointermove = (event) => inputs.push({ move: place(event) });
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    inputs.push({ move: place(event) }, { press: place(event) });
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => inputs.push({ release: place(event) });
  canvas.onwheel = (event) => inputs.push({ wheel: [...place(event), -Math.sign(event.deltaY)] });
}

// Gamepads

// What each held when it was last looked at, by its number.
const gamepads = new Map();

function pollGamepads() {
  let plugged = [];
  try {
    plugged = navigator.getGamepads().filter(Boolean);
  } catch {
    // A frame may be denied them.
  }
  for (const index of gamepads.keys()) {
    if (!plugged.some((gamepad) => gamepad.index === index) && gamepads.delete(index)) inputs.push({ unplug: index });
  }
  for (const { index, id, buttons, axes } of plugged) {
    // An axis that rests at one end, as a trigger does, counts only once it has moved.
    const before = gamepads.get(index) ?? { buttons: [], axes };
    if (!gamepads.has(index)) inputs.push({ plug: [index, id] });
    const pressed = buttons.map((button) => button.pressed);
    pressed.forEach((is, number) => is !== before.buttons[number] && inputs.push({ button: [index, number, is] }));
    axes.forEach((lean, number) => lean !== before.axes[number] && inputs.push({ axis: [index, number, lean] }));
    gamepads.set(index, { buttons: pressed, axes });
  }
}

function showTouchControls() {
  if (document.body.classList.contains("touch")) return;
  document.body.classList.add("touch");
  inputs.push({ plug: [TOUCH, "Touch screen"] });
  const follow = (element, change) => {
    element.onpointerdown = (event) => {
      element.setPointerCapture(event.pointerId);
      change(event);
    };
    element.onpointermove = (event) => element.hasPointerCapture(event.pointerId) && change(event);
    element.onlostpointercapture = () => change(null);
    element.oncontextmenu = (event) => event.preventDefault();
  };
  for (const element of document.querySelectorAll("[data-button]")) {
    follow(element, (event) => {
      element.classList.toggle("down", Boolean(event));
      inputs.push({ button: [TOUCH, Number(element.dataset.button), Boolean(event)] });
    });
  }
  const stick = find("#stick");
  follow(stick, (event) => {
    const [x, y] = event ? share(event, stick).map((part) => 4 * part - 2) : [0, 0];
    const leans = [x, y].map((lean) => lean / Math.max(1, Math.hypot(x, y)));
    stick.firstChild.style.translate = leans.map((lean) => `${lean * 60}%`).join(" ");
    leans.forEach((lean, number) => inputs.push({ axis: [TOUCH, number, lean] }));
  });
}

// Each frame

let lastMillis;

function turn(time) {
  // The first frame is dated from when it began, which may be before the title was drawn.
  const millis = Math.max(0, Math.round(time) - (lastMillis ?? Infinity));
  lastMillis = Math.round(time);
  pollGamepads();
  // A frame that is hidden has no size.
  if (room.clientWidth > 0 && room.clientHeight > 0) {
    const perPixel = density();
    const size = [room.clientWidth, room.clientHeight].map((side) => Math.round(side * perPixel));
    const { picture, settings } = ask({ turn: { millis, inputs, room: size } });
    inputs = [];
    if (picture) show(picture, perPixel);
    if (settings) withStorage((storage) => storage.setItem(SETTINGS, settings));
    playSound();
  }
  requestAnimationFrame((time) => explained(() => turn(time)));
}

async function start() {
  const unzipped = new Blob([decoded("#player")]).stream().pipeThrough(new DecompressionStream("gzip"));
  player = (await WebAssembly.instantiate(await new Response(unzipped).arrayBuffer())).instance.exports;
  put(decoded("#game"));
  player.load();
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  ask({ start: { settings: withStorage((storage) => storage.getItem(SETTINGS)), seed } });
  listenToKeys();
  listenToPointer();
  if (matchMedia("(pointer: coarse)").matches) showTouchControls();
  addEventListener("touchstart", showTouchControls, { passive: true });
  message.textContent = "";
  turn(performance.now());
  performance.mark("title");
  globalThis.vscc = { ask };
}

async function explained(work) {
  try {
    await work();
  } catch (error) {
    message.textContent = `The game cannot go on. ${error.message}`;
    throw error;
  }
}

explained(start);
