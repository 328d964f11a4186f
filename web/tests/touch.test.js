import assert from "node:assert/strict";
import { test } from "node:test";

import { desktop, picture, press, save, settle, until, user, visit } from "./harness.js";

const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
const SCENE = { x: 30, y: 90, width: 360, height: 220 };
const PLOT = { x: 0, y: 440, width: 390, height: 290 };
const [PUCK, HEIGHT_KNOB, HEIGHT_BOX] = [[92, 176], [231, 549], [330, 549]];
const [PLOTS, PLAY] = [[154, 383], [128, 758]];

async function phone(t) {
  const page = await visit(await user(t, PHONE), "#v1.loop.toml");
  const devTools = await page.context().newCDPSession(page);
  const touch = async (type, places = []) => {
    await devTools.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
    await settle(page, 3);
  };
  const slide = async (from, to) => {
    await touch("touchStart", from);
    for (const share of [0.25, 0.5, 0.75, 1]) {
      await touch("touchMove", from.map((place, finger) => place.map((it, axis) => it + share * (to[finger][axis] - it))));
    }
  };
  const tap = (place) => page.touchscreen.tap(...place).then(() => settle(page));
  return { page, tap, slide, lift: () => touch("touchEnd") };
}

async function height(page) {
  return Number((await save(page)).text.match(/parameters.H]\nvalue = ([\d.]+)/)[1]);
}

test("a finger moves a slider, and a number is typed", async (t) => {
  const { page, tap, slide, lift } = await phone(t);
  await slide([HEIGHT_KNOB], [[60, HEIGHT_KNOB[1]]]).then(lift);
  assert.equal(await height(page), 1);
  await tap(HEIGHT_BOX);
  assert.equal(await page.locator("#typing textarea:focus").inputValue(), "1");
  // A screen's keyboard sends text, not keys.
  await page.keyboard.insertText("2,75");
  await page.getByRole("button", { name: "Done" }).tap();
  await settle(page);
  assert.equal(await height(page), 2.75);
});

test("a finger drags a body, and two pinch without touching it", async (t) => {
  const { page, slide, lift } = await phone(t);
  const place = async () => {
    const [names, row] = desktop("run", (await save(page)).path, "--seconds", "0").split("\n").map((it) => it.split(","));
    return ["x_m", "y_m"].map((axis) => Number(row[names.indexOf(axis)]));
  };
  const width = async () => {
    const { data } = await picture(page, { x: 0, y: 225, width: 390, height: 1 });
    const lit = [...Array(390).keys()].filter((x) => x > 20 && data[4 * x + 2] > 180);
    return lit.at(-1) - lit[0];
  };
  await slide([PUCK], [[195, 115]]).then(lift);
  const [x, y] = await place();
  assert.ok(Math.abs(x) < 0.2 && Math.abs(y - 5) < 0.2, `${x}, ${y}`);
  await press(page, "Escape");
  const before = await width();
  await slide([[145, 225], [245, 225]], [[120, 225], [270, 225]]).then(lift);
  const zoom = (await width()) / before;
  assert.ok(Math.abs(zoom - 1.5) < 0.1, `${zoom}`);
  assert.deepEqual(await place(), [x, y]);
});

test("a tap plays, and a finger reads the plot", async (t) => {
  const { page, tap, slide, lift } = await phone(t);
  await tap(PLOTS);
  const start = await picture(page, SCENE);
  await tap(PLAY);
  await until("it plays", async () => !(await picture(page, SCENE)).data.equals(start.data));
  await settle(page, 20);
  await tap(PLAY);
  const unread = await picture(page, PLOT);
  await settle(page);
  assert.ok((await picture(page, PLOT)).data.equals(unread.data), "a paused plot is still");
  await slide([[150, 600]], [[100, 600]]).then(lift);
  assert.ok(!(await picture(page, PLOT)).data.equals(unread.data), "the reading stays");
});
