// The GM's buttons, dialogs, keys and marching order.
{
  const dialog = document.getElementById("dialog");
  const content = document.getElementById("content");
  const address = (from, action) => `${from.closest("[data-base]").dataset.base}do/${action}/`;
  let picked, opening;

  function fill(html) {
    document.body.append(Taps.toast);
    htmx.swap(dialog, html, { swapStyle: "innerHTML" });
    if (!dialog.open) dialog.showModal();
    const wanted = ["[aria-invalid=true]", "input:not([type=hidden], [type=radio]), input:checked, select, textarea", ".shortcuts button"];
    // On a touch screen, focusing a box would cover the dialog with the keyboard.
    const touch = matchMedia("(pointer: coarse)").matches;
    const first = (touch ? wanted.slice(0, 1) : wanted).map((selector) => dialog.querySelector(selector)).find(Boolean);
    first?.focus();
  }

  async function open(from, action, values = "") {
    const base = from.closest("[data-base]").dataset.base;
    const url = `${address(from, action)}?${values}`;
    opening = true;
    const response = await fetch(url, { redirect: "manual", signal: AbortSignal.timeout(8000) }).catch(() => null);
    const html = response?.ok && (await response.text().catch(() => null));
    opening = false;
    if (!response) Live.lost();
    if (!html) return Taps.say(response ? "That could not be opened. Reload the page." : "Offline.", { refused: true });
    dialog.dataset.base = base;
    fill(html);
  }

  function answered(from, inDialog, answer) {
    if (!answer) return;
    if (answer.dialog) return fill(answer.dialog);
    if (answer.message) return Taps.say(answer.message, { refused: true, button: answer.offer ?? "" });
    if (answer.goto) return location.assign(answer.goto);
    if (inDialog) dialog.close();
    if (answer.reply) Taps.say(answer.reply);
    if (answer.open) open(from, answer.open.action, answer.open.values);
  }

  function tap(button) {
    const { tap: action, values = "" } = button.dataset;
    const from = button.closest("[data-base]");
    const inDialog = dialog.contains(button);
    Taps.send({
      name: (button.querySelector("span") ?? button).firstChild.textContent.trim(),
      url: address(from, action),
      ...("fresh" in button.dataset ? { read: () => button.dataset.values } : { values }),
      then: (answer) => answered(from, inDialog, answer),
    });
  }

  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    Taps.send({
      name: form.getAttribute("data-title"),
      url: form.getAttribute("action"),
      values: new FormData(form, event.submitter),
      key: (form.dataset.tapKey ??= Taps.newKey()),
      form: true,
      then(answer) {
        form.ariaBusy = null;
        answered(dialog, form.isConnected, answer);
      },
    });
  });

  for (const each of document.querySelectorAll("dialog")) {
    each.addEventListener("close", () => document.body.append(Taps.toast));
  }

  // The marching order: pick one, then tap another or press an arrow.

  const tokens = () => [...document.querySelectorAll("button.token")];

  function pick(number) {
    const hadFocus = document.activeElement.matches(".token");
    picked = number;
    for (const token of tokens()) {
      token.ariaPressed = token.dataset.character === picked;
      if (hadFocus && token.dataset.character === picked) token.focus();
    }
  }

  // The other is looked up as the tap is sent, so that quick arrow presses each take a step.
  function swap(first, findSecond) {
    Taps.send({
      name: "Swap",
      url: address(document.body, "swap_places"),
      read: () => (findSecond() ? `first=${first}&second=${findSecond()}` : null),
      then: (answer) => answered(document.body, false, answer),
    });
  }

  function tapToken(token) {
    const tapped = token.dataset.character;
    if (picked && picked !== tapped) swap(picked, () => tapped);
    pick(picked ? undefined : tapped);
  }

  function neighbor(number, key) {
    const all = tokens();
    const width = all[0].parentElement.children.length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[key];
    return all[all.findIndex((token) => token.dataset.character === number) + step]?.dataset.character;
  }

  addEventListener("live:shown", () => {
    pick(tokens().some((token) => token.dataset.character === picked) ? picked : undefined);
  });

  addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    const data = button.dataset;
    if (data.tap) tap(button);
    else if (data.open) open(button, data.open, data.values);
    else if (data.character) tapToken(button);
    else if ("close" in data) button.closest("dialog").close();
    else if ("keys" in data) document.getElementById("keys").showModal();
    else if ("says" in data) Taps.say(button.title);
  });

  addEventListener("keydown", (event) => {
    // Letters meant for a dialog that is still on its way must not press buttons.
    if (opening || document.querySelector("dialog[open]") || event.target.closest("input, select, textarea") || event.altKey) return;
    let key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z") return;
      if (event.shiftKey) key = "y";
    }
    const button = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
    if (picked && key === "escape") pick(undefined);
    else if (picked && key.startsWith("arrow")) swap(picked, neighbor.bind(null, picked, event.key));
    else if (!button) return;
    else if (!event.repeat) button.click();
    event.preventDefault();
  });

  // Pages other than the dashboard fetch themselves again when the campaign has changed.
  let revision = Number(document.body.dataset.revision);
  addEventListener("live:state", async ({ detail }) => {
    if (!content || detail.revision === revision) return;
    const wanted = (revision = detail.revision);
    const response = await fetch(location.href).catch(() => null);
    const page = response?.ok && new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page && page.getElementById("content");
    if (fresh && wanted === revision) Live.show(content, fresh.innerHTML);
  });

  addEventListener("live:ping", ({ detail }) => (document.getElementById("no-beat").hidden = detail.beat));

  Live.follow(`${document.body.dataset.base}live/?screen=${content ? "header" : "dashboard"}`);

  if (/^#\w+$/.test(location.hash)) {
    open(document.body, location.hash.slice(1));
    history.replaceState(null, "", location.pathname + location.search);
  }
}
