// Zooming in on a picture, by pinch, wheel, double tap or buttons, and placing a pin on one.

const MAX_ZOOM = 2;
const STEPS = 1000;

const fitted = new WeakSet();
let span;

// Around a point on the screen, which stays over the same spot of the picture.
function zoom(view, factor, x, y) {
  const frame = view.querySelector(".picture__frame");
  const image = frame.querySelector("img");
  const [width, height] = ["width", "height"].map((name) => Number(image.getAttribute(name)));
  const whole = Math.min(view.clientWidth, view.clientHeight * width / height);
  const before = frame.getBoundingClientRect();
  const box = view.getBoundingClientRect();
  [x, y] = [x ?? box.left + box.width / 2, y ?? box.top + box.height / 2];
  frame.style.width = `${Math.max(whole, Math.min(before.width * factor, MAX_ZOOM * Math.max(width, whole)))}px`;
  // A picture that is shown whole stays so when the screen is turned upright.
  frame.style.maxWidth = before.width * factor > whole ? "" : "100%";
  const after = frame.getBoundingClientRect();
  const grown = after.width / before.width;
  view.scrollBy(after.left + (x - before.left) * grown - x, after.top + (y - before.top) * grown - y);
}

function attach() {
  const view = document.querySelector(".zoom");
  if (!view || fitted.has(view)) return;
  fitted.add(view);
  zoom(view, 0);
  view.addEventListener("dblclick", ({ clientX, clientY }) => zoom(view, 2, clientX, clientY));
  view.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(view, Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 500)), event.clientX, event.clientY);
  }, { passive: false });
  view.addEventListener("mousemove", ({ buttons, movementX, movementY }) => buttons === 1 && view.scrollBy(-movementX, -movementY));
  view.addEventListener("touchstart", () => { span = null; }, { passive: true });
  view.addEventListener("touchmove", (event) => {
    const [one, other] = event.touches;
    if (!other) return;
    if (event.cancelable) event.preventDefault();
    const now = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    if (span) zoom(view, now / span, (one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2);
    span = now;
  }, { passive: false });
}

function showNewPin() {
  const frame = document.querySelector(".picture--placing .picture__frame");
  if (!frame) return;
  const { x, y } = frame.closest("dialog").querySelector("form").elements;
  const pin = frame.querySelector(".pin--new") ?? frame.appendChild(Object.assign(document.createElement("span"), { className: "pin--new" }));
  [pin.style.left, pin.style.top] = [x, y].map(({ value }) => `${100 * Math.min(value / STEPS, 1)}%`);
}

document.addEventListener("click", ({ target, clientX, clientY }) => {
  const factor = target.closest("[data-zoom]")?.dataset.zoom;
  if (factor) zoom(document.querySelector(".zoom"), Number(factor));
  const placing = target.closest(".picture--placing .picture__frame");
  if (!placing) return;
  const { left, top, width, height } = placing.getBoundingClientRect();
  const { elements } = placing.closest("dialog").querySelector("form");
  elements.x.value = Math.round(STEPS * (clientX - left) / width);
  elements.y.value = Math.round(STEPS * (clientY - top) / height);
  showNewPin();
  elements.target.focus();
});

// A live update would undo the zoom, and take away the pin that is being placed.
let zoomed;
document.addEventListener("refreshing", () => { zoomed = document.querySelector(".zoom .picture__frame")?.style.cssText; });
document.addEventListener("refreshed", () => {
  const frame = document.querySelector(".zoom .picture__frame");
  if (frame && zoomed) frame.style.cssText = zoomed;
  showNewPin();
});

document.addEventListener("input", showNewPin);
for (const start of [attach, showNewPin]) {
  document.addEventListener("htmx:afterSettle", start);
  start();
}
