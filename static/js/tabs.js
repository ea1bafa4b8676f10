// On a phone the sheet shows one tab at a time. The address remembers which.

function show(name) {
  const buttons = [...document.querySelectorAll(".tabs [data-show]")];
  if (!buttons.some(({ dataset }) => dataset.show === name)) return;
  document.body.dataset.showing = name;
  for (const button of buttons) button.ariaPressed = button.dataset.show === name;
  history.replaceState(null, "", `#tab-${name}`);
}

document.addEventListener("click", ({ target }) => {
  const isPhone = document.querySelector(".tabs").offsetHeight > 0;
  const onNewestEntry = isPhone && document.body.dataset.showing !== "log" && target.closest("#log");
  const name = onNewestEntry ? "log" : target.closest("[data-show]")?.dataset.show;
  if (!name) return;
  show(name);
  scrollTo(0, 0);
});

show(location.hash.replace("#tab-", ""));
