// A link to a page opens it in place, on a screen that has somewhere to read it. The address
// says which page, and the stream brings it.

const emit = (name) => document.dispatchEvent(new CustomEvent(name));
const phoneTab = () => [...document.querySelectorAll('[data-show="world"]')].find((tab) => tab.offsetHeight);
const reader = () => document.querySelector("[data-reader]");
const shownPage = () => reader()?.querySelector("article");
const canOpen = () => phoneTab() || reader()?.offsetHeight;
let isTurning = false, left;

function open(page) {
  const url = new URL(location);
  if (page) url.searchParams.set("page", page);
  else url.searchParams.delete("page");
  if (url.href !== location.href) history.pushState(null, "", url);
  phoneTab()?.click();
  [isTurning, left] = [true, shownPage()?.id];
  if (left === `page-${page}`) arrive();
  else emit("resubscribe");
}

function arrive() {
  isTurning = false;
  shownPage()?.focus({ preventScroll: true });
  const { top } = reader().getBoundingClientRect();
  if (top < 0 || top > innerHeight * 0.6) reader().scrollIntoView({ block: "start" });
}

// On the GM screen, a link to or from a fight leaves the page open.
function keepPage(link) {
  const page = new URLSearchParams(location.search).get("page");
  if (!page || link?.pathname !== location.pathname) return;
  const url = new URL(link.href);
  url.searchParams.set("page", page);
  link.href = url;
}

function mark() {
  const id = shownPage()?.id.replace("page-", "");
  for (const link of document.querySelectorAll(".world__title")) link.setAttribute("aria-current", link.href.endsWith(id) && "page");
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.matches("figure.picture img")) target.closest("figure").querySelector(".picture__zoom")?.click();
  keepPage(target.closest('.screen a, a[href*="?fight="]'));
  const link = target.closest('a[data-page], [role=option][href*="?page="]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || !canOpen()) return;
  event.preventDefault();
  link.closest("dialog")?.close();
  open(new URL(link.getAttribute("href"), location).searchParams.get("page"));
});

document.addEventListener("open-page", ({ detail }) => canOpen() && open(detail.page));
addEventListener("popstate", () => emit("resubscribe"));

document.addEventListener("refreshed", () => {
  mark();
  if (isTurning && reader() && shownPage()?.id !== left) arrive();
});

document.addEventListener("htmx:afterSwap", mark);
mark();
// A phone's World tab comes after the page, and this script with it. The stream must hear of it.
const hearOfTab = () => phoneTab() && emit("resubscribe");
document.addEventListener("htmx:afterSwap", ({ detail }) => detail.target?.querySelector("[data-reader]") && hearOfTab());
if (reader()) hearOfTab();
