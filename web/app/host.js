// What the program asks of the browser. src/platform/web/script.rs declares these.

import { copy, pasted } from "./clipboard.js";
import { uncover } from "./cover.js";
import { arrival, chooseFile, download, fileSize, readFile } from "./files.js";
import { isMac } from "./keys.js";
import { copyOrigin, dropCopy, keepCopy, orphans, resumed } from "./recovery.js";
import * as storage from "./storage.js";
import { showFragment } from "./tab.js";
import { showTyping } from "./typing.js";
import { setLanguage } from "./words.js";

export const host = {
  ...{ arrival, chooseFile, download, fileSize, readFile },
  ...{ copyOrigin, dropCopy, keepCopy, orphans, resumed },
  ...{ copy, isMac, pasted, setLanguage, showFragment, showTyping, uncover },
  readPreferences: () => storage.read("preferences"),
  writePreferences: (text) => storage.write("preferences", text),
  address: () => location.origin + location.pathname,
  languages: () => [...navigator.languages],
};
