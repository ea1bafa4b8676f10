// A link to a page opens it in place, on a screen that has somewhere to read it. The address
// says which page, and the stream brings it.

const phoneTab = () => [...document.querySelectorAll('[data-show="world"]')].find((tab) => tab.offsetHeight);
const reader = () => document.querySelector("[data-reader]");
const shownPage = () => reader()?.querySelector("article");
const canOpen = () => phoneTab() || reader()?.offsetHeight;
let isTurning = false, left, heading = location.hash;

function open(page, hash = "") {
  const url = new URL(location);
  if (page) url.searchParams.set("page", page);
  else url.searchParams.delete("page");
  url.hash = heading = hash;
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
  showHeading();
}

// Headings have no ids, since one page can be on the screen twice.
function showHeading() {
  const found = [...shownPage()?.querySelectorAll("[data-heading]") ?? []].filter((each) => `#${encodeURI(each.dataset.heading)}` === heading);
  (found.find((each) => !each.closest(".embed")) ?? found[0])?.scrollIntoView({ block: "start" });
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
  const { searchParams, hash } = new URL(link.getAttribute("href"), location);
  open(searchParams.get("page"), hash);
});

document.addEventListener("open-page", ({ detail }) => canOpen() && open(detail.page));
addEventListener("popstate", () => emit("resubscribe"));

document.addEventListener("refreshed", ({ detail: region }) => {
  mark();
  const search = document.getElementById("search-pages");
  if (search?.value && /^(searched_pages|world_list)$/.test(region?.dataset.region)) htmx.trigger(search, "input");
  if (isTurning && reader() && shownPage()?.id !== left) arrive();
});

// A fight, a road or a ruin begins above the page whose button began it, and so out of sight.
const underWay = () => ["#fight-head", ".journey__sky"].filter((each) => document.querySelector(`.screen ${each}`));
let begun = underWay();
document.addEventListener("refreshed", () => {
  const start = underWay().find((each) => !begun.includes(each));
  begun = underWay();
  if (start) document.querySelector(`.screen ${start}`).scrollIntoView({ block: "center" });
});

document.addEventListener("htmx:afterSwap", mark);
mark();
showHeading();
// A phone's World tab comes after the page, and this script with it. The stream must hear of it.
const hearOfTab = () => phoneTab() && emit("resubscribe");
document.addEventListener("htmx:afterSwap", ({ detail }) => detail.target?.querySelector("[data-reader]") && hearOfTab());
if (reader()) hearOfTab();
