// A turn on a sheet. Each foe has a button for each attack, and only the picked attack's shows.
// The pick outlasts the turn and a switch of sheets, so the usual attack is one tap.

const KEY = `pick ${location.pathname}`;
let picked = sessionStorage.getItem(KEY);
let seen;

function show() {
  // A fight opens at its top, wherever the tab had been scrolled to.
  const fight = document.getElementById("own-fight");
  if (fight && !seen && document.body.dataset.showing === "scene") scrollTo(0, 0);
  seen = fight;
  const picks = [...document.querySelectorAll("[name=pick]")];
  const pick = picks.find(({ value }) => value === picked) ?? picks.find(({ checked }) => checked) ?? picks[0];
  if (!pick) return;
  pick.checked = true;
  for (const aim of document.querySelectorAll("[data-with]")) aim.hidden = aim.dataset.with !== pick.value;
}

document.addEventListener("click", ({ target }) => {
  const value = target.name === "pick" ? target.value : target.closest("[data-picks]")?.dataset.picks;
  if (!value) return;
  picked = value;
  sessionStorage.setItem(KEY, value);
  show();
});

document.addEventListener("refreshed", show);
show();
