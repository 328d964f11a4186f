// Serves target/page from a sub-path, and opens it in headless Chromium. PHYSICS_LAB names the desktop program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { devNull } from "node:os";
import { delimiter, extname, join } from "node:path";
import { text } from "node:stream/consumers";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const FOLDER = fileURLToPath(new URL("../../target/page", import.meta.url));
const PATH = "/physics/lab/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".json": "application/json" };
/** Software graphics on a busy machine are slow, so nothing waits for a fixed time. */
const PATIENCE_MS = 180_000;
const LAPTOP = { viewport: { width: 1024, height: 640 } };

/** A test may rename the version that is served, or cut the network. */
export const site = { rename: ["", ""], isDown: false };

const server = createServer(async (request, response) => {
  if (site.isDown) return request.destroy();
  const [built, served] = site.rename;
  const path = new URL(request.url, "http://localhost").pathname.replace(served, built);
  const file = join(FOLDER, path.slice(PATH.length) || "index.html");
  if (!path.startsWith(PATH) || !existsSync(file)) return response.writeHead(404).end();
  const [type, bytes] = [TYPES[extname(file)], await readFile(file)];
  response.writeHead(200, { "Content-Type": type ?? "application/octet-stream", "Cache-Control": "no-store" });
  response.end(type ? bytes.toString().replaceAll(built, served) : bytes);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
export const HOME = `http://127.0.0.1:${server.address().port}${PATH}`;

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
after(async () => {
  await browser.close();
  server.close().closeAllConnections();
});

export function desktop(...words) {
  return execFileSync(process.env.PHYSICS_LAB, words, { encoding: "utf8", maxBuffer: 2 ** 28, stdio: "pipe" });
}

/** A new user. Their test fails on an error in the console, or a request to another site. */
export async function user(test, options = {}) {
  const context = await browser.newContext({ ...LAPTOP, locale: "en-GB", serviceWorkers: "block", ...options });
  const faults = [];
  context.setDefaultTimeout(PATIENCE_MS);
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => request.url().includes(new URL(HOME).origin) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults.filter((fault) => !options.expectedFault?.test(fault)), []);
  });
  return context;
}

export async function visit(context, address = "") {
  const page = await context.newPage();
  await page.goto(new URL(address, HOME).href);
  return ready(page);
}

export async function ready(page) {
  await page.waitForSelector("body:not([data-state=loading])");
  assert.equal(await page.getAttribute("body", "data-state"), "ready");
  return page;
}

export async function until(what, holds) {
  for (const deadline = Date.now() + PATIENCE_MS; !(await holds()); await sleep(200)) {
    assert.ok(Date.now() < deadline, what);
  }
}

/** A star after the name means that there are unsaved edits. */
export function titled(page, name) {
  return until(`the title is ${name}`, async () => (await page.title()) === `${name} - Physics Lab`);
}

/** Enough for a menu or a dialog to find its place. */
export async function settle(page, frames = 6) {
  for (let frame = 0; frame < frames; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

export async function click(page, [x, y]) {
  await page.mouse.click(x, y);
  await settle(page);
}

export async function press(page, key) {
  await page.keyboard.press(key);
  await settle(page);
}

export async function picture(page, clip) {
  return PNG.sync.read(await page.screenshot({ clip, scale: "css" }));
}

/** What the action makes the browser download. */
export async function downloaded(page, action) {
  const [file] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: file.suggestedFilename(), path: await file.path(), text: await text(await file.createReadStream()) };
}

export function save(page) {
  return downloaded(page, () => press(page, "Shift+A").then(() => press(page, "Enter")));
}

/** The file that the desktop saves of a file, a link or a built-in scene. */
export function savedByDesktop(scene) {
  return desktop("run", scene, "--seconds", "0", "--csv", devNull, "--save", "-");
}

export function countBodies(scene) {
  return savedByDesktop(scene).split("[[body]]").length - 1;
}
