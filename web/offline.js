// The service worker. It keeps one version of the page, whole, for when there is no network.

const FILES = "@FILES@".split(" ");
const HOME = self.registration.scope;
// Several copies of the page may be hosted on one site, which has one set of caches.
const OURS = `physics-lab ${HOME} `;
const CACHE = `${OURS}@APP@`;
// A network that takes longer than this to send the first page counts as none.
const PATIENCE_MS = 4000;

self.addEventListener("install", (event) => event.waitUntil(keepThisVersion()));
self.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  if (address === HOME || address === `${HOME}index.html`) {
    event.respondWith(newestPage());
  } else if (FILES.some((file) => address === HOME + file)) {
    event.respondWith(kept(address).then((file) => file ?? fetch(event.request)));
  }
});

async function keepThisVersion() {
  const cache = await caches.open(CACHE);
  // What is in the version's own folder never changes, so the browser's copy of it will do.
  const request = (file) => new Request(file, { cache: file.startsWith("@APP@") ? "force-cache" : "no-cache" });
  await cache.addAll([HOME, ...FILES].map(request));
  await self.skipWaiting();
}

async function dropOtherVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await self.clients.claim();
}

function kept(address) {
  return caches.match(address, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
}

async function newestPage() {
  const [newest, old] = [fetch(HOME, { cache: "no-cache" }), await kept(HOME)];
  if (!old) return newest;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, old));
  return Promise.race([newest.then((page) => (page.ok && !page.redirected ? page : old)).catch(() => old), late]);
}
