// Live regions refetch themselves, through their ordinary URLs, when an entry touches them.

// By region id: whether it was touched again while its request was under way.
const underWay = new Map();

// Typing, ticks, presses and open menus belong to the viewer, and a refresh leaves them alone.
Object.assign(Idiomorph.defaults.callbacks, {
  beforeNodeMorphed: (node) => !node.hasAttribute?.("data-keep"),
  beforeAttributeUpdated: (name, node) =>
    !["open", "data-pressed"].includes(name) && !(node.matches("input:not([type=hidden])") && ["value", "checked"].includes(name)),
});

async function refresh(id) {
  const region = document.getElementById(id);
  if (!region) return;
  if (underWay.has(id)) return void underWay.set(id, true);
  underWay.set(id, false);
  // The page's own query says how it is viewed: which fight, measured from whom.
  const url = region.dataset.url + location.search;
  await htmx.ajax("GET", url, { source: region, target: region, swap: "morph" }).catch(failed);
  const again = underWay.get(id);
  underWay.delete(id);
  if (again) refresh(id);
}

function failed() {
  document.dispatchEvent(new CustomEvent("region-failed"));
}

function refreshAll(selector = "[data-region]") {
  for (const { id } of document.querySelectorAll(selector)) refresh(id);
}

document.addEventListener("touched", ({ detail: names }) => {
  for (const { id, dataset } of document.querySelectorAll("[data-region]")) {
    if (dataset.region.split(" ").some((name) => names.includes(name))) refresh(id);
  }
});

document.addEventListener("resync", () => refreshAll());
document.addEventListener("options-changed", () => refreshAll("[data-shows-chances]"));

document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
  if (!elt.matches("[data-region]")) return;
  if (xhr.status >= 500) failed();
  else if (xhr.status === 404 && elt.id === "sheet") {
    const text = "This character has been deleted. They can be restored from the Table page.";
    document.dispatchEvent(new CustomEvent("notice", { detail: { text, stays: true } }));
  }
});

function view({ type, target }) {
  const control = target.closest(type === "click" ? "button[data-view]" : "input[data-view]");
  if (!control) return;
  const url = new URL(location);
  url.searchParams.set(control.name, control.value);
  history.replaceState(null, "", url);
  const region = control.closest("[data-region]");
  if (region) refresh(region.id);
  else refreshAll();
}

document.addEventListener("click", view);
document.addEventListener("input", view);
