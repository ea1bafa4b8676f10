// On a phone the sheet shows one tab at a time. The address remembers which.

const tabs = [...document.querySelectorAll(".tabs [data-show]")];

function show(name) {
  if (!tabs.some(({ dataset }) => dataset.show === name)) return;
  document.body.dataset.showing = name;
  for (const tab of tabs) tab.setAttribute("aria-current", tab.dataset.show === name);
  history.replaceState(null, "", `#tab-${name}`);
  emit("tab", name);
}

document.addEventListener("click", (event) => {
  const name = event.target.closest("[data-show]")?.dataset.show;
  if (!name) return;
  event.preventDefault();
  show(name);
  scrollTo(0, 0);
});

const follow = () => show(location.hash.replace("#tab-", ""));
addEventListener("hashchange", follow);
follow();
