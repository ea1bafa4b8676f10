// A script or style sheet that only some part of a page needs is named there, in `data-script` or
// `data-style`, and loads once that part appears. One in a closed tab, or marked `data-later`,
// waits until the page is first used.

// A closed tab keeps a sliver of height if a screen reader should still hear it.
const CLOSED_PX = 16;

const asked = new Set();
const retries = new Map();
let isInUse = false;

// A browser remembers that an import failed, so each further try needs another address.
function run(script) {
  import(script + (retries.get(script) ?? "")).catch((error) => {
    retries.set(script, `#${Date.now()}`);
    asked.delete(script);
    throw error;
  });
}

function link(href) {
  const onerror = () => asked.delete(href);
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onerror }));
}

function load() {
  for (const part of document.querySelectorAll("[data-script], [data-style]")) {
    if (!isInUse && part.closest("[data-tab], [data-later]")?.offsetHeight < CLOSED_PX) continue;
    const { script, style } = part.dataset;
    if (script && !asked.has(script)) run(script);
    if (style && !asked.has(style)) link(style);
    asked.add(script).add(style);
  }
}

function begin() {
  isInUse = true;
  load();
}

for (const type of ["pointerdown", "keydown", "click", "htmx:beforeRequest"]) addEventListener(type, begin, { once: true });
for (const type of ["refreshed", "htmx:afterSwap", "tab"]) document.addEventListener(type, load);
addEventListener("resize", load);
load();
