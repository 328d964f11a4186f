import assert from "node:assert/strict";
import { test } from "node:test";

import { click, countBodies, downloaded, press, ready, save, settle, titled, until, user, visit } from "./harness.js";

const EMPTY = "#v1.empty.toml";
const BALL = 'format = 1\nkind = "bodies"\npaused = true\n[[body]]\nname = "мяч"\ncircle = 1\nposition = [0, 5]\n';
const [RESTORE, FILE, EXPORT_TABLE, EXPORT_PICTURE] = [[519, 517], [25, 16], [100, 229], [100, 256]];

async function addBalls(page, count) {
  for (let ball = 0; ball < count; ball++) await click(page, [300 + 100 * ball, 250]);
  await titled(page, "empty*");
  return page;
}

const copies = (page) => page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("copy/")).length);
const bodies = async (page) => countBodies((await save(page)).path);

async function loseGraphics(page) {
  const lose = () => document.querySelector("#lab").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  await Promise.all([page.waitForEvent("load"), page.evaluate(lose)]);
  await ready(page);
}

test("edits outlive a reload and the loss of the graphics", async (t) => {
  const page = await addBalls(await visit(await user(t), EMPTY), 2);
  await page.reload();
  await titled(await ready(page), "untitled*");
  await loseGraphics(page);
  assert.equal(await bodies(page), 2);
  await until("saving drops the copy", async () => (await copies(page)) === 0);
});

test("two tabs keep their own edits, and a closed one's are offered", async (t) => {
  const context = await user(t);
  const first = await addBalls(await visit(context, EMPTY), 1);
  const second = await addBalls(await visit(context, EMPTY), 3);
  assert.equal(await copies(second), 2);
  await first.close();
  const third = await visit(context, EMPTY);
  await click(third, RESTORE);
  assert.deepEqual([await bodies(third), await bodies(second)], [1, 3]);
});

test("with the storage blocked it goes on, and loses nothing with the graphics", async (t) => {
  const context = await user(t);
  await context.addInitScript(() => {
    const get = () => {
      throw new DOMException("blocked", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  const page = await addBalls(await visit(context, EMPTY), 2);
  await loseGraphics(page);
  assert.equal(await bodies(page), 2);
});

test("a file is opened, dropped and saved", async (t) => {
  const page = await visit(await user(t), EMPTY);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Shift+O")]);
  await chooser.setFiles({ name: "chosen.toml", mimeType: "text/plain", buffer: Buffer.from(BALL) });
  await titled(page, "chosen");
  await page.evaluate((scene) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([scene], "dropped.toml"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, BALL);
  await titled(page, "dropped");
  const file = await save(page);
  assert.ok(file.name === "dropped.toml" && file.text.includes('name = "мяч"'), file.text);
});

test("the recording and the view are exported as downloads", async (t) => {
  const page = await visit(await user(t), "#v1.pendulum.toml");
  await press(page, "n");
  for (const [entry, name, start] of [[EXPORT_TABLE, "pendulum.csv", /^time_s,/], [EXPORT_PICTURE, "pendulum.png", /^.PNG/]]) {
    for (const place of [FILE, entry]) await click(page, place);
    const file = await downloaded(page, () => press(page, "Enter"));
    assert.equal(file.name, name);
    assert.match(file.text, start);
  }
});

test("the browser's shortcuts stay the browser's", async (t) => {
  const page = await visit(await user(t), EMPTY);
  await page.evaluate(() => {
    window.taken = [];
    addEventListener("keydown", (event) => event.defaultPrevented && taken.push(event.code), { capture: true });
  });
  for (const key of ["Control+d", "Control+s", "Control+=", "Alt+ArrowRight", "F1", "Control+z", "Space"]) {
    await page.keyboard.press(key);
  }
  await settle(page);
  assert.deepEqual((await page.evaluate(() => taken)).filter((it) => !it.endsWith("Left")), ["KeyZ", "Space"]);
  await titled(page, "empty");
});
