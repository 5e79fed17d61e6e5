// Sends the GM's taps one at a time and in order. Each has its own key, so sending it again is safe.
const Taps = (() => {
  const RETRIES = [150, 500];
  const PATIENCE = 8000;
  const toast = document.getElementById("toast");
  let queue = Promise.resolve();
  let shown = Number(document.body.dataset.revision);
  let mine = shown;
  let unsaved = [];
  let fading;

  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-"); // randomUUID needs HTTPS.

  function say(text, { refused = false, button = "", stay = false } = {}) {
    // Behind a modal dialog it could be neither read nor pressed.
    (document.querySelector("dialog[open]") ?? document.body).append(toast);
    toast.className = refused ? "refused" : "";
    toast.textContent = text;
    toast.insertAdjacentHTML("beforeend", button);
    clearTimeout(fading);
    if (!stay) fading = setTimeout(() => toast.replaceChildren(), refused ? 8000 : 3000 + 40 * text.length);
  }

  async function post(tap) {
    const headers = { "X-CSRFToken": document.body.dataset.csrf, "Idempotency-Key": tap.key };
    if (tap.form) headers["From-Dialog"] = "1";
    const options = { method: "POST", headers, body: new URLSearchParams(tap.values), redirect: "manual" };
    for (const delay of [...RETRIES, null]) {
      const began = Date.now();
      const response = await fetch(tap.url, { ...options, signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
      if (response && response.status < 500) return response;
      if (delay === null || Date.now() - began >= PATIENCE) return response;
      await pause(delay);
    }
  }

  function notSaved(tap, cause) {
    unsaved.push(tap);
    const what = unsaved.length > 1 ? `${unsaved.length} taps were` : `“${tap.name}” was`;
    say(`${cause} ${what} not saved.`, { refused: true, stay: true, button: "<button type=button data-retry>Try again</button>" });
  }

  // Undo names the step on its button, so it waits until the page shows what the taps before it did.
  async function caughtUp() {
    for (let tries = 0; shown < mine && tries < 100; tries++) await pause(10);
    await pause(0); // The click that sent this tap may still be holding an update back.
  }

  async function deliver(tap) {
    if (tap.read) {
      await caughtUp();
      tap.values ??= tap.read();
      if (tap.values === null) return;
    }
    const response = await post(tap);
    if (!response) {
      Live.lost();
      return notSaved(tap, "Offline.");
    }
    if (response.type === "opaqueredirect" || response.status === 403) return notSaved(tap, "Reload the page to sign in again.");
    if (response.status === 503 && response.headers.get("Content-Type")?.startsWith("text/plain")) return notSaved(tap, await response.text());
    if (response.status !== 200 && response.status !== 422) return notSaved(tap, `The server failed (${response.status}).`);
    const answer = await response.json();
    unsaved = [];
    toast.replaceChildren();
    mine = Math.max(mine, answer.revision ?? 0);
    if (response.ok && document.getElementById("status").className !== "live") Live.connect();
    return answer;
  }

  // A tap is {name, url, values or read(), form?, then(answer)}.
  function send(tap) {
    tap.key ??= newKey();
    queue = queue
      .then(() => deliver(tap))
      .catch(() => notSaved(tap, "Offline."))
      .then((answer) => tap.then(answer))
      .catch(reportError);
  }

  addEventListener("live:state", ({ detail }) => (shown = detail.revision));

  // The answer may have been lost after the server took the tap.
  addEventListener("live:shown", () => {
    const saved = unsaved.find((tap) => tap.key === document.getElementById("undo").dataset.saved);
    if (!saved) return;
    unsaved = unsaved.filter((tap) => tap !== saved);
    if (!unsaved.length) say(`“${saved.name}” was saved after all.`);
  });

  addEventListener("click", (event) => {
    if (event.target.closest("[data-retry]")) unsaved.splice(0).forEach(send);
  });

  return { send, say, newKey, toast };
})();
