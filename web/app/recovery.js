// Copies of unsaved edits. Each tab writes under a key of its own, and holds a lock of that name while it lives.

import { addFile } from "./files.js";
import * as storage from "./storage.js";
import { recall, remember } from "./tab.js";

const FOLDER = "copy/";
const own = FOLDER + crypto.getRandomValues(new Uint32Array(3)).join("-");
/** The copies of tabs that are gone, by key, the newest last. */
const left = new Map();
let resumedKey;
/** The latest copy, and the key that the program knows it by. */
let latest;

export async function findCopies() {
  navigator.locks?.request(own, () => new Promise(() => {})).catch(() => {});
  // A page that is not served over HTTPS has no locks, and is offered the copies of open tabs too.
  const locks = await navigator.locks?.query().catch(() => undefined);
  const living = new Set(locks?.held.map((lock) => lock.name));
  const stored = storage.keys().filter((key) => key.startsWith(FOLDER)).map((key) => [key, parse(storage.read(key))]);
  const copies = new Map([...stored, [recall("key"), recall("copy")]].filter(([key, it]) => it && !living.has(key)));
  for (const [key, copy] of [...copies].sort(([, a], [, b]) => a.time - b.time)) {
    left.set(key, copy);
    addFile(key, new TextEncoder().encode(copy.scene));
  }
  resumedKey = left.has(recall("key")) ? recall("key") : undefined;
  addEventListener("beforeunload", (event) => {
    if (latest?.failure && !recall("copy")) event.preventDefault();
  });
}

function parse(text) {
  try {
    const copy = JSON.parse(text);
    return typeof copy.scene === "string" ? copy : undefined;
  } catch {
    return undefined;
  }
}

/** `key` is empty, or that of a copy which this tab has restored and now replaces. */
export function keepCopy(key, scene, origin) {
  const copy = { scene, origin, time: Date.now() };
  latest = { key, copy, failure: storage.write(own, JSON.stringify(copy)) };
  if (!latest.failure) storage.remove(key);
  if (recall("key") !== own) remember({ key: own, copy: undefined });
  return latest.failure;
}

export function dropCopy(key) {
  storage.remove(key);
  if (key !== latest?.key) return;
  storage.remove(own);
  latest = undefined;
}

/** Before a reload that the user has not asked for. The tab's history takes what the storage would not. */
export function carryThroughReload() {
  if (latest?.failure) remember({ copy: latest.copy });
}

export const orphans = () => [...left.keys()];
export const resumed = () => resumedKey;
export const copyOrigin = (key) => left.get(key)?.origin;
