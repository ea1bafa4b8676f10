// What is docked at the foot of a sheet: prompts, what I last rolled or suffered, and the table's latest news.

const [dock, prompts, count, results, news] = ["dock", "prompts", "waiting-count", "results", "news"].map((id) => document.getElementById(id));
const me = document.getElementById("sheet-character").value;
const TUMBLE_MS = 450;
// The aside after a hit is what a foe's armor stopped, which only a GM is sent.
const MY_ROLL = ".line:first-child, [data-tag=harm] + [data-tag=aside], .line:not([data-tag=aside], [data-tag=day] ~ .line--folded)";
// A companion's lines are filed under its character too.
const BEFALLS = "pass fail critical fumble harm healing out-of-action death corruption stigma tarring".split(" ");
const BEFALLS_ME = `[data-of="${me}"]:is(${BEFALLS.map((tag) => `[data-tag=${tag}]`)})`;

// Whatever else sticks to the foot of the page sits on top of this.
new ResizeObserver(() => document.documentElement.style.setProperty("--dock", `${dock.offsetHeight}px`)).observe(dock);

// Prompts stay in the order that they came, so that a new one moves none of the others.
let arrived = [];

function arrange() {
  const shown = [...prompts.querySelectorAll(".prompt")];
  const ids = shown.map(({ id }) => id);
  arrived = [...new Set([...arrived.filter((id) => ids.includes(id)), ...ids])];
  for (const prompt of shown) prompt.style.order = arrived.indexOf(prompt.id);
  const waiting = shown.filter((prompt) => prompt.offsetHeight && prompt.matches("[data-waits]")).length;
  count.hidden = waiting < 2;
  count.textContent = `${waiting} things wait on you`;
}

const drop = (kind) => results.querySelector(`[aria-label="${kind}"]`)?.remove();

// There is one card of each kind, which stays until it is dismissed or another takes its place.
function keep(kind, entry, lines = entry.querySelectorAll(MY_ROLL)) {
  const card = document.getElementById("result").content.firstElementChild.cloneNode(true);
  for (const line of lines) card.firstElementChild.append(Object.assign(line.cloneNode(true), { className: "line" }));
  const answer = entry.querySelector(".entry__answer")?.cloneNode(true);
  if (answer) card.lastElementChild.before(Object.assign(answer, { className: "button" }));
  card.ariaLabel = kind;
  card.dataset.from = entry.id;
  const telling = entry.querySelector(`[data-tag=harm][data-of="${me}"]`) ?? [...lines].find((line) => line.querySelector(".die"));
  card.style.setProperty("--tone", getComputedStyle(telling ?? entry.querySelector(".line")).getPropertyValue("--tone"));
  drop(kind);
  news.replaceChildren();
  results.append(card);
  htmx.process(card);
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) for (const die of card.querySelectorAll(".die")) tumble(die);
}

// Only the visible number tumbles. The die's label has the real face from the start.
function tumble(die) {
  const text = die.querySelector("text");
  const [face, sides] = [text.textContent, parseInt(die.getAttribute("aria-label").slice(1))];
  if (!sides) return;
  const timer = setInterval(() => { text.textContent = Math.ceil(Math.random() * sides); }, 60);
  die.animate({ rotate: ["-400deg", "0deg"], scale: [0.5, 1.15, 1] }, { duration: TUMBLE_MS, easing: "ease-out" });
  setTimeout(() => {
    clearInterval(timer);
    text.textContent = face;
  }, TUMBLE_MS - 100);
}

function dropUndone() {
  for (const card of [...results.children]) if (document.getElementById(card.dataset.from)?.matches(".entry--undone")) card.remove();
}

results.addEventListener("click", ({ target }) => target.closest("[aria-label=Dismiss]")?.parentElement.remove());

// log.js comes earlier in the bundle, so the entry is in the log by the time that these run.
// My own roll gets its card from the reply, and my own tap on a counter needs none.
const settled = new WeakSet();

// The stream can bring my own action before its reply does, so this waits for the reply.
function befall(entry) {
  if (document.querySelector("[data-pressed]")) return setTimeout(befall, 50, entry);
  if (settled.has(entry) || results.querySelector(`[data-from=${entry.id}]`)) return;
  keep("My result", entry, entry.querySelectorAll(`.line:first-child:is(:not([data-of]), [data-of="${me}"]), ${BEFALLS_ME}`));
}

document.addEventListener("done", ({ detail: { html, source } }) => {
  const entry = document.getElementById(html.match(/id="(entry-[^"]+)"/)?.[1]);
  if (entry && (entry.querySelector(".die") || source.closest(".counter"))) settled.add(entry);
  if (entry?.querySelector(".die")) keep("My result", entry);
  if (entry?.querySelector("[data-tag=whisper]")) drop("A whisper");
});

document.addEventListener("entry", ({ detail: entry }) => queueMicrotask(() => {
  if (entry.querySelector(`[data-tag=whisper][data-of="${me}"]`) && entry.querySelector(".entry__answer")) keep("A whisper", entry);
  dropUndone();
  // News is what has come since the page was opened, and is not on a card.
  if (results.querySelector(`[data-from=${entry.id}]`)) return;
  if (entry.querySelector("[data-tag=session],[data-tag=day],[data-tag=fight-end]")) drop("My result");
  news.dataset.tag = entry.querySelector(".line").dataset.tag;
  news.replaceChildren(entry.querySelector(".line__text").cloneNode(true));
  if (entry.querySelector(BEFALLS_ME) && !entry.querySelector("[data-tag=undo]")) befall(entry);
}));

document.addEventListener("htmx:afterSwap", dropUndone);
for (const type of ["refreshed", "tab"]) document.addEventListener(type, arrange);
arrange();
