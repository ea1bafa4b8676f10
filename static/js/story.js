// The story opens at the first thing unread, and tells the server how far it has been read.

const PAUSE_MS = 400;
const FOLD = "fold-talk";

const reader = document.getElementById("reader");
const composer = document.getElementById("composer");
const fold = document.getElementById(FOLD);
const unread = () => document.getElementById(`passage-${reader.dataset.unread}`);
let furthest, timer;

// Each passage ends in a marker, so a long post counts as read only once its end has been in view.
const watcher = new IntersectionObserver((seen) => {
  for (const { target, isIntersecting } of seen) {
    const isFurther = !furthest?.isConnected || furthest.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
    if (!isIntersecting || !isFurther) continue;
    furthest = target;
    clearTimeout(timer);
    timer = setTimeout(keepPlace, PAUSE_MS);
  }
});

function keepPlace() {
  if (!timer) return;
  timer = clearTimeout(timer);
  const headers = { "X-CSRFToken": document.body.dataset.csrf };
  // If this is lost, the story only opens a little earlier next time.
  fetch(furthest.dataset.read, { method: "POST", headers, keepalive: true }).catch(() => {});
}

function refreshed() {
  unread()?.classList.add("passage--unread");
  if ("keepsPlace" in reader.dataset) for (const marker of reader.querySelectorAll("[data-read]")) watcher.observe(marker);
  // Once there is a draft this stays, so that the server can say who has posted since.
  if (composer?.elements.text.value === "") composer.elements.version.value = reader.firstElementChild.dataset.version;
}

// A draft keeps only the fields that were touched, and it must come back with its speaker and audience.
composer?.elements.text.addEventListener("input", () => {
  for (const field of composer.querySelectorAll("[data-draft]")) field.dispatchEvent(new Event("input", { bubbles: true }));
});

// A draft holds texts, so the ticks of whom it asks are kept in one.
const asks = () => [...composer.querySelectorAll("[name=ask]")];
function tick(values) {
  composer.elements.ticked.value = values;
  for (const box of asks()) box.checked = values.includes(box.value);
  if (values) asks()[0]?.closest("details").setAttribute("open", "");
}
composer?.addEventListener("change", ({ target }) => {
  if (target.name !== "ask") return;
  tick(asks().filter((box) => box.checked).map((box) => box.value).join());
  composer.elements.ticked.dispatchEvent(new Event("input", { bubbles: true }));
});
if (composer) tick(composer.elements.ticked.value);

document.addEventListener("done", ({ detail: { source } }) => {
  if (source !== composer) return;
  tick("");
  for (const hint of composer.querySelectorAll("textarea ~ *")) hint.remove();
  document.getElementById("latest")?.click();
});

// A button in a post may lead through a dialog, and what it starts is then shown beneath that post.
let tappedIn;
document.addEventListener("htmx:configRequest", ({ detail: { elt, verb, formData } }) => {
  if (elt.matches("[data-region], [data-optional], #resender")) return;
  if (!elt.closest("dialog")) tappedIn = elt.closest(".prose")?.closest("[data-post]")?.dataset.post;
  if (tappedIn && verb === "post") formData.set("roll-post", tappedIn);
}, true);
for (const type of ["close", "done"]) document.addEventListener(type, ({ target }) => { if (target.id !== "question") tappedIn = undefined; }, true);

fold.checked = localStorage.getItem(FOLD) === "true";
fold.addEventListener("change", () => localStorage.setItem(FOLD, fold.checked));
document.addEventListener("refreshed", refreshed);
addEventListener("pagehide", keepPlace);

if (!location.hash) {
  history.scrollRestoration = "manual";
  // The type's own font changes every line's height.
  await document.fonts.ready;
  if (unread()) unread().scrollIntoView();
  else scrollTo(0, document.body.scrollHeight);
}
refreshed();
