// A page that the GM shows opens by itself, once on each device. It waits while the player is busy.

// The stream's address names the campaign, so a player with two sheets is shown it once.
const KEY = `shown ${document.getElementById("live").dataset.stream}`;

let isOpening = false;

const isBusy = () => document.hidden || document.querySelector('dialog[open], [id^="defence-"], :is(textarea, input[type=text]):focus');

async function open() {
  // `at` is when it stops being news. The marks are in the order of showing.
  const isNews = ({ dataset: { at } }) => at > Math.max(localStorage.getItem(KEY), Date.now() / 1000);
  const next = [...document.querySelectorAll("[data-shown]")].find(isNews);
  if (!next || isOpening || isBusy()) return;
  localStorage.setItem(KEY, next.dataset.at);
  isOpening = true;
  await htmx.ajax("GET", next.dataset.shown, "#dialog").catch(() => {});
  isOpening = false;
  open();
}

// A dialog's `close` does not bubble, and the focus has not yet moved at `focusout`.
for (const type of ["refreshed", "close", "focusout", "visibilitychange"]) document.addEventListener(type, () => setTimeout(open), true);
open();
