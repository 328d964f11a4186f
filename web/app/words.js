// What the page says while the program cannot speak for itself.

const WORDS = {
  en: {
    loading: "Loading…",
    starting: "Starting…",
    noGraphics: "This browser gives no WebGL2, which the lab draws with. Switch on graphics acceleration in its settings, or try a recent Chrome, Firefox, Edge or Safari.",
    noWebAssembly: "This browser is too old for the lab, or has WebAssembly switched off. Try a recent Chrome, Firefox, Edge or Safari.",
    noDownload: "The lab could not be loaded. Check the connection, and reload the page.",
    lostGraphics: "The browser has taken the graphics away from the lab. Reload the page to go on; your edits are kept.",
    crashed: "The lab has stopped on a fault of its own. Reload the page to go on; your edits are kept.",
    reload: "Reload",
    done: "Done",
    copyByHand: "The browser keeps the lab from the clipboard. Copy this:",
  },
  ru: {
    loading: "Загрузка…",
    starting: "Запуск…",
    noGraphics: "В этом браузере недоступен WebGL2, без которого лаборатория не может рисовать. Включите в настройках аппаратное ускорение или откройте страницу в свежем Chrome, Firefox, Edge или Safari.",
    noWebAssembly: "Этот браузер устарел, или в нём выключен WebAssembly. Откройте страницу в свежем Chrome, Firefox, Edge или Safari.",
    noDownload: "Не удалось загрузить лабораторию. Проверьте подключение и обновите страницу.",
    lostGraphics: "Браузер отключил графику лаборатории. Обновите страницу, чтобы продолжить; ваши правки сохранены.",
    crashed: "Лаборатория остановилась из-за собственной ошибки. Обновите страницу, чтобы продолжить; ваши правки сохранены.",
    reload: "Обновить",
    done: "Готово",
    copyByHand: "Браузер не даёт доступа к буферу обмена. Скопируйте это:",
  },
};

/** Takes the first of the tags that the page has words for. */
export function setLanguage(...tags) {
  const known = tags.map((tag) => tag?.toLowerCase().split("-")[0]).find((tag) => Object.hasOwn(WORDS, tag));
  document.documentElement.lang = known ?? "en";
}

export function word(name) {
  return WORDS[document.documentElement.lang][name];
}
