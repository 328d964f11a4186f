// Building with the mouse and the clipboard. The places are those of the English window of 1366×768.
import assert from "node:assert/strict";
import { test } from "node:test";
import { click, press, save, settle, until, user, visit } from "./harness.js";

const OPTIONS = { viewport: { width: 1366, height: 768 }, permissions: ["clipboard-read", "clipboard-write"] };
const [BALL, ABOVE_IT, ELSEWHERE] = [[475, 476], [479, 163], [500, 300]];
const [ROD_TOOL, REPEAT, FIVE] = [[29, 390], [505, 327], [704, 347]];

const count = (text, table) => text.split(`[[${table}]]`).length - 1;

test("a pendulum is repeated from its menu, and the row is copied into another tab", async (t) => {
  const context = await user(t, OPTIONS);
  const page = await visit(context, "#v1.empty.toml");
  for (const place of [BALL, ROD_TOOL, BALL, ABOVE_IT]) await click(page, place);
  await page.mouse.click(BALL[0] - 10, BALL[1] + 10, { button: "right" });
  await settle(page);
  for (const place of [REPEAT, FIVE]) await click(page, place);
  for (const key of ["Control+a", "Control+c"]) await press(page, key);
  await until("the clipboard has the row", async () => count(await page.evaluate(() => navigator.clipboard.readText()), "link") === 5);

  const other = await visit(context, "#v1.empty.toml");
  await other.mouse.click(...ELSEWHERE, { button: "middle" });
  await press(other, "Control+v");
  const { text } = await save(other);
  assert.deepEqual([count(text, "body"), count(text, "link")], [5, 5]);
});
