// Stacks what waits on a character: prompts in the order that they came, so that a new one moves
// none of the others, and on a phone each docked panel above the last.

const docks = ["prompts", "moves"].map((id) => document.getElementById(id));

const observer = new ResizeObserver(() => {
  for (const dock of docks) {
    const height = getComputedStyle(dock).position === "fixed" ? dock.offsetHeight : 0;
    document.documentElement.style.setProperty(`--${dock.id}`, `${height}px`);
  }
});

for (const dock of docks) observer.observe(dock);

const [prompts] = docks;
let arrived = [];

function keepOrder() {
  const ids = [...prompts.children].map(({ id }) => id);
  arrived = [...new Set([...arrived.filter((id) => ids.includes(id)), ...ids])];
  for (const prompt of prompts.children) {
    const order = String(arrived.indexOf(prompt.id));
    if (prompt.style.order !== order) prompt.style.order = order;
  }
}

keepOrder();
new MutationObserver(keepOrder).observe(prompts, { childList: true, subtree: true, attributeFilter: ["style"] });
