// Files that are chosen, dropped or downloaded, and links that are followed.

import { wake } from "./keys.js";

/** The program refuses a larger file by its size alone. */
const MOST_BYTES = 200_000_000;
const DOWNLOAD_TIME_MS = 60_000;
const files = new Map();
const arrivals = [];

export const arrival = () => arrivals.shift();
export const fileSize = (path) => files.get(path)?.size;
export const readFile = (path) => files.get(path).bytes;

export function addFile(path, bytes, size = bytes.length) {
  files.set(path, { bytes, size });
}

/** Asks the program to open a file or a link. */
export function announce(scene) {
  arrivals.push(scene);
  wake();
}

async function take(file) {
  const path = `opened/${files.size}/${file.name}`;
  try {
    addFile(path, new Uint8Array(file.size > MOST_BYTES ? 0 : await file.arrayBuffer()), file.size);
  } catch {
    // It is a folder, or has gone. The program will say that there is no such file.
  }
  announce(path);
}

export function chooseFile(endings) {
  // A phone greys out every file whose ending it does not know.
  const accept = matchMedia("(pointer: coarse)").matches ? "" : endings.split(" ").map((ending) => `.${ending}`).join();
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  input.addEventListener("change", () => input.files[0] && take(input.files[0]));
  input.click();
}

export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME_MS);
}

export function acceptDrops() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const [file, text] = [event.dataTransfer.files[0], event.dataTransfer.getData("text/plain")];
    if (file) take(file);
    else if (text.includes("#v")) announce(text);
  });
}
