// Opens a menu beside its button, on whichever side has more room. iOS 17 has no CSS anchors.

const GAP = 4;

function place(button) {
  const box = button.getBoundingClientRect();
  const { clientWidth: width, clientHeight: height, style } = document.documentElement;
  const isBelow = height - box.bottom > Math.min(box.top, 320);
  const [top, bottom] = isBelow ? [`${box.bottom + GAP}px`, "auto"] : ["auto", `${height - box.top + GAP}px`];
  const [left, right] = box.right < 330 ? [`${box.left}px`, "auto"] : ["auto", `${width - box.right}px`];
  // On the root, where a live update of the menu cannot wipe it.
  style.setProperty("--menu-place", `${top} ${right} ${bottom} ${left}`);
  style.setProperty("--menu-room", `${(isBelow ? height - box.bottom : box.top) - 3 * GAP}px`);
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[popovertarget]");
  if (opener) place(opener);
  else if (target.closest(".menu :is(a, button):not([data-stays])")) target.closest(".menu").hidePopover();
});

// A tap beside a phone's menu only closes it, and presses nothing behind the dimming.
let wasBeside = false;

document.addEventListener("pointerdown", ({ target }) => {
  const open = document.querySelector(".menu:popover-open");
  wasBeside = open?.offsetWidth >= innerWidth && !open.contains(target);
  // iOS 17 does not close a popover by itself.
  if (wasBeside || !target.closest(".menu, [popovertarget]")) open?.hidePopover();
}, true);

addEventListener("click", (event) => {
  if (!wasBeside || !event.detail) return;
  wasBeside = false;
  event.preventDefault();
  event.stopPropagation();
}, true);

document.addEventListener("formdata", ({ target, formData }) => {
  if (target.matches("[data-needs-token]")) formData.set("csrfmiddlewaretoken", document.body.dataset.csrf);
});
