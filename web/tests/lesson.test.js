import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { click, desktop, downloaded, press, save, settle, titled, until, user, visit } from "./harness.js";

const [FILE, EXPORT_FILM] = [[25, 16], [100, 283]];
const [LESSON, SWEEP, REPORT] = [[212, 16], [220, 99], [235, 163]];
const [RUNS, FILL] = [[480, 198], [190, 409]];

async function type(page, place, text) {
  await click(page, place);
  await page.keyboard.type(text);
  await press(page, "Enter");
}

test("a sweep fills the table with the desktop's numbers, and the report holds them", async (t) => {
  const page = await visit(await user(t), "#v1.resonance.toml");
  for (const place of [LESSON, SWEEP]) await click(page, place);
  await type(page, RUNS, "3");
  await click(page, FILL);
  const rows = desktop("sweep", "resonance", "--seconds", "15", "--vary", "parameters.w=2:12:3", "--measure", "block.x");
  const numbers = rows.trim().split("\n").slice(1).map((row) => row.split(",")[1]);
  await until("the table has the rows", async () => (await save(page)).text.includes(`[${numbers.join(", ")}]`));
  for (const place of [LESSON, REPORT]) await click(page, place);
  const report = await downloaded(page, () => press(page, "Enter"));
  assert.match(report.text, /data:image\/png;base64,.*<td>12<\/td>.*<svg/s);
});

test("a dropped table in Windows-1251 is imported", async (t) => {
  const page = await visit(await user(t), "#v1.empty.toml");
  await page.evaluate(() => {
    const [dataTransfer, time] = [new DataTransfer(), [0xc2, 0xf0, 0xe5, 0xec, 0xff]];
    dataTransfer.items.add(new File([new Uint8Array(time), ";x\r\n0,5;1,25\r\n1;2,5\r\n"], "video.csv"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await titled(page, "empty*");
  assert.match((await save(page)).text, /name = "Время"\s+values = \[0\.5, 1(\.0)?\]/);
});

test("a stretch of the run is exported as a GIF", async (t) => {
  const page = await visit(await user(t), "#v1.pendulum.toml");
  for (let step = 0; step < 13; step++) await press(page, "n");
  for (const place of [FILE, EXPORT_FILM]) await click(page, place);
  const film = await downloaded(page, () => press(page, "Enter"));
  assert.ok(film.name === "pendulum.gif" && film.text.startsWith("GIF89a"), film.name);
});

test("a students' link opens, and what is saved of it stays sealed", async (t) => {
  const handout = join(tmpdir(), `class-${process.pid}.toml`);
  await writeFile(handout, desktop("hand-out", "unknown-planet", "--set", "assignment.seed=5"));
  const page = await visit(await user(t), new URL(desktop("share", handout).trim()).hash);
  await settle(page);
  const { text } = await save(page);
  assert.ok(text.includes("sealed = ") && !text.includes("[[body]]"), text);
});
