// What is kept on this device belongs to whoever is signed in on it.

const { account, signIn, keptAt } = document.body.dataset;

window.forgetSheets = async () => {
  for (const name of await window.caches?.keys() ?? []) if (name.startsWith("sheet ")) await caches.delete(name);
};

// Taps that still wait stay under their own account, in case its sign-in only expired.
if (!account && location.pathname === signIn) {
  localStorage.removeItem("account");
  forgetSheets();
  navigator.serviceWorker?.getRegistrations().then((all) => all.forEach((each) => each.unregister()));
  window.caches?.delete("worker");
} else if (account && !keptAt && localStorage.account !== account) {
  localStorage.account = account;
  forgetSheets();
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[action$='/logout/']")) return;
  const waits = Object.keys(localStorage).some((name) => name.startsWith(`tap ${account} `));
  if (waits && !confirm("Some taps have not been sent yet. Sign out, and lose them?")) {
    event.preventDefault();
    return event.stopImmediatePropagation();
  }
  localStorage.clear();
  sessionStorage.clear();
  forgetSheets();
});
