// Loads the program and starts it, or says why it cannot.

import { onPaste, paste } from "./clipboard.js";
import { showFailure, showProgress } from "./cover.js";
import { acceptDrops, announce } from "./files.js";
import { host } from "./host.js";
import { canvas, shareKeys } from "./keys.js";
import instantiate, { open, run } from "./lab.js";
import { sharePointer } from "./pointer.js";
import { carryThroughReload, findCopies } from "./recovery.js";
import { onLink, recall, remember } from "./tab.js";
import { isTyping, offerTyping } from "./typing.js";
import { setLanguage } from "./words.js";

/** Graphics that are lost again within this time are not worth another reload without asking. */
const CALM_MS = 30_000;
const options = new URLSearchParams(location.search);
const isEmbedded = options.has("embed");

function hasGraphics() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/** The size comes with the page, since a server tells only the compressed one. */
async function download() {
  const response = await fetch(new URL("lab_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(response.statusText);
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      bytes += chunk.length;
      showProgress(bytes / Number(document.body.dataset.bytes));
      next.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

/** Where a browser imitates a phone, it misreports sizes in device pixels. Without those the program works them out. */
async function distrustImitatedPixels() {
  const [entry] = await new Promise((resolve) => new ResizeObserver(resolve).observe(document.body));
  const reported = entry.devicePixelContentBoxSize?.[0].inlineSize;
  if (Math.abs(reported - entry.contentRect.width * devicePixelRatio) > 2) {
    delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;
  }
}

function outliveFailures() {
  const stop = (failure) => {
    carryThroughReload();
    showFailure(failure);
  };
  addEventListener("error", (event) => event.error instanceof WebAssembly.RuntimeError && stop("crashed"));
  // The renderer cannot start over on a canvas, but the page can, from the copy of the edits.
  canvas.addEventListener("webglcontextlost", () => {
    stop("lostGraphics");
    if (Date.now() - (recall("lostAt") ?? 0) < CALM_MS) return;
    remember({ lostAt: Date.now() });
    location.reload();
  });
}

function connect() {
  shareKeys(isTyping);
  sharePointer(isEmbedded);
  offerTyping();
  onLink(announce);
  const isLink = (text) => /^\S*#v\d+\.\S*$/.test(text.trim());
  onPaste((text) => (isTyping() || !isLink(text) ? paste(text) : !isEmbedded && announce(text.trim())));
  if (!isEmbedded) acceptDrops();
  // A window's title is set as the canvas's `alt`.
  new MutationObserver(() => (document.title = canvas.getAttribute("alt"))).observe(canvas, { attributeFilter: ["alt"] });
  outliveFailures();
}

async function start() {
  const chosen = host.readPreferences()?.match(/^language = "(.*)"/m)?.[1];
  setLanguage(options.get("lang"), chosen, ...navigator.languages);
  showProgress(0);
  if (!globalThis.WebAssembly) return showFailure("noWebAssembly");
  if (!hasGraphics()) return showFailure("noGraphics");
  globalThis.physicsLabHost = host;
  try {
    await instantiate({ module_or_path: download() });
  } catch (error) {
    return showFailure(error instanceof WebAssembly.CompileError ? "noWebAssembly" : "noDownload");
  }
  if (!isEmbedded) await findCopies();
  await distrustImitatedPixels();
  connect();
  globalThis.physicsLab = { run };
  // The error of a crash in here would go to the promise, which nobody hears.
  setTimeout(() => open(location.hash, options.get("lang") ?? "", isEmbedded));
  await keepForOffline();
}

async function keepForOffline() {
  try {
    await navigator.serviceWorker.register("offline.js");
  } catch {
    // It takes HTTPS and storage. Without them the page works while there is a network.
  }
}

start();
