import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { brotliCompressSync, constants } from "node:zlib";

import { FOLDER, HOME, desktop, picture, ready, savedByDesktop, site, titled, until, user, visit } from "./harness.js";

const SCENE = { x: 180, y: 100, width: 480, height: 400 };

test("the page takes at most 6 MB with Brotli", (t) => {
  const files = readdirSync(FOLDER, { recursive: true }).filter((name) => name.includes("."));
  const params = { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS };
  const bytes = files.reduce((sum, it) => sum + brotliCompressSync(readFileSync(join(FOLDER, it)), { params }).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 6e6);
});

test("each kind of scene is drawn and moves", async (t) => {
  const page = await visit(await user(t));
  for (const name of ["balls", "ship", "cloth"]) {
    await page.goto(`${HOME}#v1.${name}.toml`);
    await titled(page, name);
    // The background, the grid and the stars are dark, or small.
    const lit = ({ data }) => data.filter((value, at) => at % 4 < 3 && value > 150).length;
    await until(`${name} is drawn`, async () => lit(await picture(page, SCENE)) > 600);
    const before = await picture(page, SCENE);
    await page.keyboard.down("w");
    await until(`${name} moves`, async () => !(await picture(page, SCENE)).data.equals(before.data));
    await page.keyboard.up("w");
  }
});

test("every built-in scene gives the desktop's table, to the last bit", async (t) => {
  const page = await visit(await user(t), "#v1.empty.toml");
  const names = desktop("list").trim().split("\n").map((line) => line.split(" ")[0]);
  assert.ok(names.length > 40);
  for (const name of names) {
    const step = Number(savedByDesktop(name).match(/^step = (.*)/m)?.[1] ?? 1 / 120);
    const [seconds, every] = [240 * step, 120 * step];
    const table = await page.evaluate((call) => physicsLab.run(...call), [name, seconds, every]);
    assert.ok(table === desktop("run", name, "--seconds", `${seconds}`, "--every", `${every}`), name);
  }
});

test("a browser without WebGL2 is told so, in its language", async (t) => {
  const page = await (await user(t, { locale: "ru-RU" })).newPage();
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(HOME);
  await page.getByText("недоступен WebGL2").waitFor();
});

test("it works offline after one visit, and a new version replaces the kept one", async (t) => {
  const page = await visit(await user(t, { serviceWorkers: "allow" }), "#v1.empty.toml");
  const built = readdirSync(FOLDER).find((name) => name.startsWith("app-"));
  const keepsOnly = (version) =>
    until(`only ${version} is kept`, async () => {
      const names = await page.evaluate(() => navigator.serviceWorker.ready.then(() => caches.keys()));
      return names.length === 1 && names[0].endsWith(version);
    });
  const reload = async (change) => {
    Object.assign(site, change);
    await page.reload();
    return (await ready(page)).getAttribute("script", "src");
  };
  await keepsOnly(built);
  assert.equal(await reload({ isDown: true }), `${built}/start.js`);
  assert.equal(await reload({ isDown: false, rename: [built, "app-next"] }), "app-next/start.js");
  await keepsOnly("app-next");
  assert.equal(await reload({ isDown: true }), "app-next/start.js");
  const devTools = await page.context().newCDPSession(page);
  assert.deepEqual((await devTools.send("Page.getAppManifest")).errors, []);
});
