// Turns pushes on and off on the Notices page. On any other page it only sends the subscription
// again, since a browser may replace it without a word.

const panel = document.getElementById("push");
const { csrf, account } = document.body.dataset;

async function post(url, values) {
  const headers = { "X-CSRFToken": csrf, "Polarhack-Account": account, "HX-Request": "true" };
  const response = await fetch(url, { method: "POST", headers, body: new URLSearchParams(values) });
  if (!response.ok) throw new Error(response.status === 409 ? await response.text() : "The server did not take it.");
}

function send(subscription) {
  const { endpoint, keys } = subscription.toJSON();
  return post(document.querySelector("[data-subscribe]").dataset.subscribe, { endpoint, ...keys });
}

function show(state) {
  for (const part of panel.querySelectorAll("[data-push]")) part.hidden = !part.dataset.push.split(" ").includes(state);
}

function showFailure({ message }) {
  panel.querySelector("small[data-push=failed]").textContent = `That did not work. ${message}`;
  show(Notification.permission === "denied" ? "blocked" : "failed");
}

function obstacle() {
  if (!isSecureContext) return "insecure";
  // Only Safari has `standalone`, and a Mac, which has no touch screen, needs no home screen.
  if (!window.PushManager) return navigator.standalone === false && navigator.maxTouchPoints ? "iphone" : "unsupported";
  return Notification.permission === "denied" ? "blocked" : "";
}

async function offer() {
  if (obstacle()) return show(obstacle());
  if (!await navigator.serviceWorker?.register(panel.dataset.worker).catch(() => null)) return show("unsupported");
  const { pushManager } = await navigator.serviceWorker.ready;

  async function turnOn() {
    // Safari and Firefox ask for permission only if this is the first thing that a tap does.
    await send(await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: panel.dataset.key }));
    show("on");
  }

  async function turnOff() {
    await post(panel.dataset.unsubscribe);
    await (await pushManager.getSubscription())?.unsubscribe();
    show("off");
  }

  document.getElementById("push-on").addEventListener("click", () => turnOn().catch(showFailure));
  document.getElementById("push-off").addEventListener("click", () => turnOff().catch(showFailure));
  const subscription = await pushManager.getSubscription();
  if (subscription) await send(subscription);
  show(subscription ? "on" : "off");
}

// What is still on the lock screen is in the list too, which is now in sight and up to date.
async function keepUp() {
  const registration = await navigator.serviceWorker.getRegistration("/");
  for (const shown of await registration.getNotifications()) shown.close();
  await send(await registration.pushManager.getSubscription());
}

if (panel) offer().catch(showFailure);
else keepUp().catch(() => {});
