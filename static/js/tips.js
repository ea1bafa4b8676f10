// Words that explain themselves, on hover, focus or tap.

const MARGIN = 6;
const tip = Object.assign(document.createElement("div"), { className: "tip", popover: "manual", ariaHidden: "true" });
document.body.append(tip);

function explain({ target }) {
  const term = target.closest?.("[data-tip]");
  tip.togglePopover(Boolean(term));
  if (!term) return;
  tip.textContent = term.getAttribute("aria-description");
  const box = term.getBoundingClientRect();
  const above = box.top - tip.offsetHeight - MARGIN;
  tip.style.left = `${Math.max(MARGIN, Math.min(box.left, innerWidth - tip.offsetWidth - MARGIN))}px`;
  tip.style.top = `${above > 0 ? above : box.bottom + MARGIN}px`;
}

for (const type of ["pointerover", "focusin", "click"]) document.addEventListener(type, explain);
document.addEventListener("scroll", () => tip.togglePopover(false), true);
document.addEventListener("keydown", ({ key }) => key === "Escape" && tip.togglePopover(false));
