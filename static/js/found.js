// A find is tapped in a day's event, and its loot is put elsewhere on the page. This goes to it.

document.addEventListener("done", ({ detail: { source, html } }) => {
  if (!source.closest(".journey__today") || !html.includes('data-tag="loot"')) return;
  requestAnimationFrame(() => [...document.querySelectorAll("[id^=hoard-]")].pop()?.scrollIntoView({ block: "center" }));
});
