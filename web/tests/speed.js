// Prints the time of a step in the page beside the desktop's on one thread: `node speed.js SCENE SECONDS ...`.

import { test } from "node:test";

import { desktop, user, visit } from "./harness.js";

/** For scenes with the default step. */
const STEPS_PER_SECOND = 120;

/** The fastest of three runs, less that of a run which only loads the scene. */
async function stepTime(run, seconds) {
  const fastest = async (length) => {
    let least = Infinity;
    for (let turn = 0; turn < 3; turn++) {
      const start = performance.now();
      await run(length);
      least = Math.min(least, performance.now() - start);
    }
    return least;
  };
  return ((await fastest(seconds)) - (await fastest(0))) / (seconds * STEPS_PER_SECOND);
}

test("milliseconds per step", async (t) => {
  const page = await visit(await user(t), "#v1.empty.toml");
  for (const words = process.argv.slice(2); words.length > 0; ) {
    const [scene, seconds] = words.splice(0, 2);
    const link = desktop("share", scene).trim();
    const runs = [
      (length) => desktop("run", scene, "--seconds", `${length}`, "--every", seconds, "--threads", "1"),
      (length) => page.evaluate((call) => physicsLab.run(...call).length, [link, length, Number(seconds)]),
    ];
    const [native, browser] = [await stepTime(runs[0], Number(seconds)), await stepTime(runs[1], Number(seconds))];
    console.log(`| ${scene} | ${native.toPrecision(2)} | ${browser.toPrecision(2)} | ${(browser / native).toFixed(1)}× |`);
  }
});
