// Keeps a copy of the sheet as it stands, with the files that it needs. The service worker opens
// that copy when the server cannot be reached.

const SAVE_MS = 1000;
const RELOAD_GAP_MS = 60_000;

const { account, keptAt } = document.body.dataset;
const pill = document.getElementById("live");
let isWanted = false, timer;

const isLive = () => pill.dataset.state === "live";
const mayKeep = () => isWanted && localStorage.account === account;

function copy() {
  const page = document.documentElement.cloneNode(true);
  const all = (selector) => page.querySelectorAll(selector);
  for (const passing of all(".notice, .tip, [data-editor], :is(dialog, #unsent, #results, #news, #add-message) > *, main > .banner, #resender")) passing.remove();
  // The content security policy forbids a style attribute in the HTML itself.
  for (const each of [page, ...all("[style], [data-pressed], dialog")]) for (const name of ["style", "data-pressed", "open"]) each.removeAttribute(name);
  for (const loaded of all("[hx-trigger^=intersect]:has(*)")) for (const name of ["hx-get", "hx-trigger"]) loaded.removeAttribute(name);
  page.querySelector("#live").removeAttribute("data-state");
  page.querySelector("#live").textContent = "Connecting";
  page.querySelector("body").dataset.keptAt = Date.now();
  return `<!doctype html>${page.outerHTML}`;
}

// A static file's address changes with its content, so a kept one can never stand in for a newer one.
function filesNeeded() {
  const named = [...document.querySelectorAll("link[href], script[src], use, [data-script], [data-style]")]
    .flatMap((each) => ["href", "src", "data-script", "data-style"].map((name) => each.getAttribute(name)));
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const paths = [...named, ...loaded].filter(Boolean).map((address) => new URL(address, location).pathname);
  return new Set(paths.filter((path) => /^\/static\/.+\.[0-9a-f]{12}\./.test(path)));
}

async function save() {
  timer = null;
  if (!mayKeep()) return;
  const [html, files] = [copy(), filesNeeded()];
  const cache = await caches.open(`sheet ${location.pathname}`);
  const held = (await cache.keys()).map(({ url }) => new URL(url).pathname);
  await cache.addAll([...files].filter((path) => !held.includes(path)));
  await cache.put(location.pathname, new Response(html));
  for (const path of held) if (path !== location.pathname && !files.has(path)) await cache.delete(path, { ignoreVary: true });
  // Someone may have signed out meanwhile.
  if (!mayKeep()) await forgetSheets();
}

// If a file cannot be had, the earlier copy stays, whole.
function saveSoon() {
  if (isLive()) timer ??= setTimeout(() => save().catch(() => {}), SAVE_MS);
}

async function begin() {
  // Browsers have service workers only over HTTPS and on localhost, and not in every private window.
  isWanted = await navigator.serviceWorker?.register(document.getElementById("unsent").dataset.worker).catch(() => null);
  if (!isWanted) return;
  for (const unseen of document.querySelectorAll("[data-tab] [hx-trigger^=intersect]")) htmx.trigger(unseen, "intersect");
  saveSoon();
}

// A copy is never saved again, so it gives way to the real sheet as soon as that disturbs nothing.
function giveWay() {
  const isTyping = document.activeElement.matches("input, textarea") && document.activeElement.value;
  const isBusy = isTyping || outbox.unanswered.length || document.querySelector("dialog[open], [data-unsaved], [data-pressed]");
  // A very slow server would otherwise be asked for ever.
  if (!isLive() || isBusy || Date.now() - sessionStorage.gaveWayAt < RELOAD_GAP_MS) return;
  sessionStorage.gaveWayAt = Date.now();
  location.reload();
}

const beginIfLive = () => isLive() && !isWanted && begin();

document.addEventListener("notice", ({ detail: { signIn } }) => {
  if (!signIn) return;
  isWanted = false;
  forgetSheets();
});

if (keptAt) setInterval(giveWay, SAVE_MS);
else {
  for (const type of ["refreshed", "entry", "htmx:afterSwap"]) document.addEventListener(type, saveSoon);
  document.addEventListener("signal", beginIfLive);
  // A phone stops the timers of a page that is put away.
  document.addEventListener("visibilitychange", () => timer && save().catch(() => {}));
  beginIfLive();
}
