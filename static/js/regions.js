// Live regions. The page says which it holds, and replies and the stream bring those that differ.

const MAX_REGIONS = 120;
const CHANCE_OPTIONS = ["roll-advantage", "roll-disadvantage", "roll-modifier"];

// By address: how late the shown copy is, and which copy the stream takes the page to hold.
const stamps = new Map();
const streamed = new Map();
let streamStamp = 0;
let lastStamp = Number(document.body.dataset.stamp);

const parse = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;
const within = (root) => [...root.querySelectorAll("[data-region]")];
const withInside = (region) => [region, ...within(region)];
const isNewerThan = (stamp) => ({ dataset }) => stamps.get(dataset.region) > stamp;

// Typing, ticks, presses and open menus belong to the viewer, and an update leaves them alone.
Object.assign(Idiomorph.defaults.callbacks, {
  beforeNodeMorphed: (node) => !node.hasAttribute?.("data-keep"),
  beforeAttributeUpdated: (name, node) =>
    !["open", "data-pressed"].includes(name) && !(node.matches("input:not([type=hidden])") && ["value", "checked"].includes(name)),
});

function morph(shown, copy) {
  emit("refreshing");
  Idiomorph.morph(shown, copy);
  htmx.process(shown);
  emit("refreshed", shown);
}

// The page's own query says how it is viewed: which fight, measured from whom.
function choices() {
  const query = new URLSearchParams(location.search);
  const options = document.getElementById("roll-options");
  for (const [name, value] of new FormData(options ?? undefined)) if (value && CHANCE_OPTIONS.includes(name)) query.set(name, value);
  return query;
}

// The server finds the regions that are cut off inside those that are named.
const depth = (region) => (region ? 1 + depth(region.parentElement.closest("[data-region]")) : 0);
const outermostFirst = (regions) => regions.sort((a, b) => depth(a) - depth(b));

function describe(query = new URLSearchParams()) {
  for (const [name, value] of choices()) if (!query.has(name)) query.set(name, value);
  query.set("regions", outermostFirst(within(document)).slice(0, MAX_REGIONS).map(({ dataset }) => `${dataset.region}.${dataset.digest}`).join("-"));
  return query;
}

function receive(delivery) {
  const stamp = Number(delivery.dataset.stamp);
  const copies = [...delivery.children];
  for (const copy of copies) {
    const shown = document.getElementById(copy.id);
    if (!shown || withInside(shown).some(isNewerThan(stamp))) continue;
    for (const { dataset } of withInside(copy)) stamps.set(dataset.region, stamp);
    if (shown.dataset.digest !== copy.dataset.digest || within(copy).length) morph(shown, copy);
  }
  if (copies.length || stamp !== lastStamp) refetchAll();
  lastStamp = stamp;
}

document.addEventListener("subscribe", ({ detail: query }) => {
  describe(query);
  stamps.clear();
  streamStamp = 0;
  for (const { dataset } of within(document)) streamed.set(dataset.region, dataset.digest);
});

document.addEventListener("regions", ({ detail: html }) => {
  const delivery = parse(html).firstElementChild;
  streamStamp = Number(delivery.dataset.stamp);
  for (const { dataset } of within(delivery)) streamed.set(dataset.region, dataset.digest);
  receive(delivery);
  // A reply can show a state that the stream never saw, such as HP that went down and straight up.
  const isAdrift = (region) => streamed.get(region.dataset.region) !== region.dataset.digest;
  if (!within(document).some(isNewerThan(streamStamp)) && within(document).some(isAdrift)) emit("resubscribe");
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "post") detail.headers["Polarhack-Page"] = describe();
});

document.addEventListener("done", ({ detail: { html } }) => {
  const delivery = parse(html).querySelector("[data-regions]");
  if (delivery?.dataset.stamp > streamStamp) receive(delivery);
  else refetchAll();
});

// What depends too much on its viewer to be cached is fetched again, from its own URL, after any news.
const refetching = new Map();

async function refetch(id) {
  const shown = document.getElementById(id);
  // A button in it may be taking its subject away. The reply then closes it, or asks again.
  if (!shown || shown.closest("dialog:not([open])") || shown.querySelector("[hx-post][data-pressed]")) return;
  if (refetching.has(id)) return void refetching.set(id, true);
  refetching.set(id, false);
  const started = Date.now();
  const url = `${shown.dataset.refetch || location.pathname}?${choices()}`;
  const response = await fetch(url, { redirect: "error" }).catch(() => null);
  if (response?.status === 404 && shown.isConnected) shown.closest("dialog")?.close();
  const html = response?.ok && await response.text().catch(() => "");
  const copy = html && parse(html).getElementById(id);
  if (copy && shown.isConnected) morph(shown, copy);
  // A slow page asks less often.
  setTimeout(() => {
    const again = refetching.get(id);
    refetching.delete(id);
    if (again) refetch(id);
  }, Math.min(2000, 3 * (Date.now() - started)));
}

function refetchAll() {
  for (const { id } of document.querySelectorAll("[data-refetch]")) refetch(id);
}

function view({ type, target }) {
  const control = target.closest(type === "click" ? "button[data-view]" : "input[data-view]");
  if (!control) return;
  const url = new URL(location);
  url.searchParams.set(control.name, control.value);
  history.replaceState(null, "", url);
  if (control.closest("[data-region]")) emit("resubscribe");
  else refetchAll();
}

document.addEventListener("click", view);
document.addEventListener("input", view);
document.addEventListener("options-changed", () => emit("resubscribe"));

// A region in a fold or a menu is asked for when it first comes into view, and is live from then on.
const watcher = new IntersectionObserver((seen) => {
  const wanted = seen.filter(({ isIntersecting, target }) => isIntersecting && !target.firstChild);
  for (const { target } of wanted) {
    const address = target.dataset.wanted;
    target.innerHTML = `<div id="region-${address}" data-region="${address}" data-digest=""></div>`;
  }
  if (wanted.length) emit("resubscribe");
}, { rootMargin: "100%" });

function watchWanted() {
  for (const each of document.querySelectorAll("[data-wanted]:empty")) watcher.observe(each);
}

document.addEventListener("refreshed", watchWanted);
watchWanted();
