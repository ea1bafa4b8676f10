// Tells the styles how tall the panels docked on a phone are, so that they stack.

const docks = ["prompts", "moves"].map((id) => document.getElementById(id));

const observer = new ResizeObserver(() => {
  for (const dock of docks) {
    const height = getComputedStyle(dock).position === "fixed" ? dock.offsetHeight : 0;
    document.documentElement.style.setProperty(`--${dock.id}`, `${height}px`);
  }
});

for (const dock of docks) observer.observe(dock);
