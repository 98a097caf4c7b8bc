// Plays a published page in Chromium, from its title through a match, at a desktop's size and a phone's.
// usage: node drive.mjs PAGE SEED SCREENSHOTS_FOLDER. It prints what it saw as JSON, for tests/it/publish.rs to judge.

import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

// Unlike an import, this looks in NODE_PATH.
const { chromium } = createRequire(import.meta.url)("playwright-core");
const [file, seed, screenshots] = process.argv.slice(2);
const PATIENCE_MS = 240_000;

const DEVICES = {
  desktop: { viewport: { width: 1280, height: 960 } },
  phone: { viewport: { width: 844, height: 390 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true },
};

async function play(browser, device) {
  const page = await (await browser.newContext(DEVICES[device])).newPage();
  const seen = { errors: [], requests: [], pages: [] };
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && seen.errors.push(message.text()));
  page.on("pageerror", (error) => seen.errors.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || seen.requests.push(request.url()));
  // Notes the loudest sample that the page queues.
  await page.addInitScript(() => {
    const start = AudioBufferSourceNode.prototype.start;
    globalThis.loudest = 0;
    AudioBufferSourceNode.prototype.start = function (when) {
      loudest = Math.max(loudest, ...this.buffer.getChannelData(0));
      start.call(this, when);
    };
  });
  await page.goto(pathToFileURL(file).href);
  await page.waitForSelector("#message:empty", { state: "attached" });
  seen.title = await page.title();
  seen.titleMillis = await page.evaluate(() => performance.getEntriesByName("title")[0].startTime);

  const shown = (name) => page.evaluate((name) => vscc.ask("controls").find((it) => it.name === name)?.value, name);
  const photograph = (name) => page.screenshot({ path: `${screenshots}/${device}-${name}.png`, scale: "css" });
  const press = (key, button) => (device === "phone" ? page.tap(`[data-button="${button}"]`) : page.keyboard.press(key));
  const hurry = (ticks) =>
    page.evaluate((ticks) => {
      const { width, height } = document.querySelector("canvas");
      // The player takes at most five ticks in a turn.
      for (let tick = 0; tick < ticks; tick += 5) vscc.ask({ turn: { millis: 84, inputs: [], room: [width, height] } });
    }, ticks);

  const deadline = Date.now() + PATIENCE_MS;
  for (let hasFought = false; Date.now() < deadline; ) {
    const name = (await shown("Page")) ?? "Scene";
    if (name !== "Changing" && seen.pages.at(-1) !== name) {
      seen.pages.push(name);
      await hurry(40);
      await page.waitForTimeout(100);
      await photograph(name.toLowerCase());
    }
    if (name === "Match") {
      seen.match = await shown("Stage");
      if (!hasFought && seen.match?.startsWith(";") && !seen.match.endsWith("1000 1000")) {
        hasFought = true;
        await photograph("fight");
      }
      if (await page.evaluate(() => vscc.ask("controls").some((it) => /WINS|DRAW/.test(it.value)))) seen.isDecided = true;
      await press("a", 0);
    } else if (seen.isDecided && name !== "Scene" && name !== "Changing") {
      break;
    } else {
      await press("Enter", 0);
    }
    await page.waitForTimeout(40);
    await hurry(name === "Match" ? 50 : 20);
  }
  if (device === "phone") {
    await page.setViewportSize({ width: 390, height: 844 });
    await page.waitForTimeout(300);
    await photograph("upright");
  }
  seen.loudest = await page.evaluate(() => loudest);
  seen.checksum = await page.evaluate((checksum) => vscc.ask({ checksum }), Number(seed));
  await page.close();
  return seen;
}

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
try {
  console.log(JSON.stringify({ desktop: await play(browser, "desktop"), phone: await play(browser, "phone") }));
} finally {
  await browser.close();
}
