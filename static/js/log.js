// Puts announced entries in the log.

const MAX_REMEMBERED = 500;

const log = document.getElementById("log");
const received = new Set();
const unheard = [];

// The actor hears of an entry twice: in the response, and on the stream.
function receive({ detail: { html } }) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  const announcement = template.content.querySelector("[data-entry]");
  if (!announcement || received.has(announcement.dataset.entry)) return;
  received.add(announcement.dataset.entry);
  if (received.size > MAX_REMEMBERED) received.delete(received.values().next().value);

  const [entry, ...earlier] = announcement.children;
  emit("entry", entry);
  if (!log) return;
  insert(entry);
  for (const resent of earlier) replace(resent);
}

function insert(entry) {
  if (document.getElementById(entry.id)) return;
  // One's own response can overtake someone else's earlier entry.
  const next = [...log.querySelectorAll(".entry")].find((other) => Number(other.dataset.at) <= Number(entry.dataset.at));
  if (!next && log.querySelector(".log__older")) return;
  entry.classList.add("entry--new");
  log.insertBefore(entry, next ?? null);
  log.parentElement.classList.toggle("log--unseen", log.scrollTop > entry.offsetHeight);
  htmx.process(entry);
  if (document.querySelector("dialog[open]")) unheard.push(entry);
}

// Behind a modal dialog the log is inert, and a screen reader hears nothing of it.
function speakUnheard() {
  if (!unheard.length || document.querySelector("dialog[open]")) return;
  const texts = unheard.splice(0).map((entry) => entry.querySelector(".entry__lines").textContent);
  document.getElementById("missed").replaceChildren(texts.join(" "));
}

function replace(entry) {
  const shown = document.getElementById(entry.id);
  if (!shown) return;
  unfold(entry, shown.matches(".entry--open"));
  // Morphing leaves its text in place, so a screen reader does not hear the roll again.
  Idiomorph.morph(shown, entry);
  htmx.process(shown);
}

// A tap anywhere on an entry opens its working, unless it was to select text or to press something.
document.addEventListener("click", ({ target }) => {
  const entry = target.closest("article.entry");
  const isPlain = !target.closest("a, button") && getSelection().isCollapsed;
  if (entry && (isPlain || target.closest("[data-unfolds]"))) unfold(entry, !entry.matches(".entry--open"));
});

function unfold(entry, isOpen) {
  entry.classList.toggle("entry--open", isOpen);
  for (const button of entry.querySelectorAll("[data-unfolds]")) button.setAttribute("aria-expanded", isOpen);
}

document.addEventListener("close", speakUnheard, true);
document.addEventListener("announcement", receive);
document.addEventListener("done", receive);
document.addEventListener("done", ({ detail: { source } }) => source.closest(".entry") || log?.scrollTo(0, 0));
// The box's hint lies over the roll options, so it goes once the box has been used.
document.addEventListener("done", ({ detail: { source } }) => source.closest(".box")?.toggleAttribute("data-used", true));
log?.addEventListener("scroll", () => log.scrollTop || log.parentElement.classList.remove("log--unseen"));

const reload = () => htmx.ajax("GET", log.dataset.url, { source: log, target: log, swap: "morph:innerHTML" });
document.addEventListener("resync", ({ detail: { withLog } }) => log && withLog && reload());
document.addEventListener("refreshed", ({ detail: region }) => region.closest("#log-controls") && reload());
