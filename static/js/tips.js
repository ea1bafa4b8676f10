// Words that explain themselves, on hover, focus or tap.

const MARGIN = 6;
const tip = Object.assign(document.createElement("div"), { className: "tip", popover: "manual", ariaHidden: "true" });
document.body.append(tip);

let timer;

function explain({ target }) {
  const term = target.closest?.("[data-tip]");
  const box = term?.getBoundingClientRect();
  clearTimeout(timer);
  tip.togglePopover(Boolean(box?.width));
  if (!box?.width) return;
  // No event says that the word has gone, moved or changed under a pointer that is still.
  timer = setTimeout(() => tip.matches(":popover-open") && explain({ target }), 200);
  tip.textContent = term.getAttribute("aria-description");
  const above = box.top - tip.offsetHeight - MARGIN;
  tip.style.left = `${Math.max(MARGIN, Math.min(box.left, innerWidth - tip.offsetWidth - MARGIN))}px`;
  tip.style.top = `${above > 0 ? above : box.bottom + MARGIN}px`;
}

for (const type of ["pointerover", "focusin", "click"]) document.addEventListener(type, explain);
document.addEventListener("scroll", () => tip.togglePopover(false), true);
document.addEventListener("keydown", ({ key }) => key === "Escape" && tip.togglePopover(false));
