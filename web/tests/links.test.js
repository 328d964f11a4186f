import assert from "node:assert/strict";
import { test } from "node:test";

import decodeQr from "jsqr";

import {
  HOME, click, countBodies, desktop, picture, press, ready, save, savedByDesktop, titled, until, user, visit,
} from "./harness.js";

const [FILE, SHARE] = [[25, 16], [45, 164]];
const permissions = ["clipboard-read", "clipboard-write"];

test("a link of the desktop's opens, and one of the page's holds the edits", async (t) => {
  const link = desktop("share", "empty", "--set", "world.gravity=[0,-1.62]", "--base", HOME).trim();
  const page = await visit(await user(t, { permissions }), link);
  await titled(page, "shared");
  for (const place of [[400, 250], FILE, SHARE]) await click(page, place);
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.ok(copied.startsWith(`${HOME}#v1.`), copied);
  assert.equal(countBodies(copied), 1);
  assert.match(savedByDesktop(copied), /-1\.62/);
  const { data, width, height } = await picture(page);
  assert.equal(decodeQr(data, width, height)?.data, copied);
});

test("a link discards no edits, and a pasted one opens", async (t) => {
  const page = await visit(await user(t, { permissions }), "#v1.empty.toml");
  await click(page, [400, 250]);
  for (const link of ["#v1.ship.toml", "#v1.H4sIAAAA"]) {
    await page.goto(HOME + link);
    await click(page, [5, 300]);
    await press(page, "Escape");
    await titled(page, "empty*");
  }
  assert.equal(countBodies((await save(page)).path), 1);
  await page.evaluate((link) => navigator.clipboard.writeText(link), `${HOME}#v1.loop.toml`);
  await press(page, "Control+v");
  await titled(page, "loop");
});

test("the HTML of `share --embed` plays inside a course page", async (t) => {
  const page = await (await user(t)).newPage();
  const body = `<link rel="icon" href="data:,">${desktop("share", "loop", "--embed", "--base", HOME)}`;
  await page.route(`${HOME}course`, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(`${HOME}course`);
  await ready(page.frames()[1]);
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "BODY");
  await click(page, [300, 30]);
  await press(page, "Space");
  for (let turn = 0; turn < 2; turn++) {
    const before = await picture(page);
    await until("it plays", async () => !(await picture(page)).data.equals(before.data));
  }
});
