// The tab's title says when something waits on its viewer, in any of their campaigns.

// A hidden tab has no stream, and browsers run its timers about once a minute anyway.
const POLL_MS = 60_000;
const SLOWEST_POLL_MS = 30 * POLL_MS;
const SETTLE_MS = 1500;

const MAY_WAIT = ["call", "phase", "fight-start", "fight-end", "out-of-action", "death", "undo"].map((tag) => `[data-tag=${tag}]`).join();

const waitsOnSheet = () => document.querySelectorAll("#sheet [data-waits]").length;
let { title } = document;
let soon, next, seenAt = Date.now(), count = 0, onSheet = waitsOnSheet();

function show(waiting) {
  count = waiting;
  document.title = count ? `(${count}) Waiting on you · ${title}` : title;
}

async function check() {
  if (!document.body.dataset.waiting) return;
  const response = await fetch(document.body.dataset.waiting, { redirect: "error" }).catch(() => null);
  if (!response?.ok) return;
  const notices = Object.assign(document.createElement("template"), { innerHTML: await response.text() }).content.children;
  show(notices.length);
  for (const card of document.querySelectorAll("[data-waits-for]")) card.replaceChildren(...[...notices].filter(({ dataset }) => dataset.card === card.dataset.waitsFor));
}

function checkSoon() {
  clearTimeout(soon);
  soon = setTimeout(check, SETTLE_MS);
}

// A forgotten tab slows down: it waits a tenth of the time that it has been hidden.
function poll() {
  if (!document.hidden) seenAt = Date.now();
  clearTimeout(next);
  next = setTimeout(poll, Math.min(SLOWEST_POLL_MS, Math.max(POLL_MS, (Date.now() - seenAt) / 10)));
  check();
}

next = setTimeout(poll, POLL_MS);
document.addEventListener("visibilitychange", poll);
document.addEventListener("entry", ({ detail: entry }) => {
  if (entry.querySelector(MAY_WAIT) || (count && !document.getElementById("sheet"))) checkSoon();
});
document.addEventListener("refreshed", () => {
  title = title.replace(/.*(?= · )/s, (name) => document.querySelector("[data-title]")?.textContent.trim() ?? name);
  if (onSheet !== waitsOnSheet()) checkSoon();
  count = Math.max(0, count + waitsOnSheet() - onSheet);
  onSheet = waitsOnSheet();
  show(count);
});
// A sheet or a GM screen in plain sight already shows what waits at its own table.
if (document.hidden || !document.querySelector("main:is(.sheet, .screen)")) checkSoon();
else show(onSheet);
