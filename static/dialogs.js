// Opens an action's dialog, sends its form, and shows the server's answer to any tap.
const Dialogs = (() => {
  const dialog = document.getElementById("dialog");
  const messages = document.getElementById("messages");
  const drafts = new Map();
  let early, source;

  const typedIn = (form) => new URLSearchParams(new FormData(form)).toString();
  const boxes = () => [...dialog.querySelectorAll("input[type=text], textarea")];

  function fill(html) {
    // Messages go inside, since behind a modal dialog they could be neither read nor pressed.
    document.body.append(messages);
    htmx.swap(dialog, html, { swapStyle: "innerHTML" });
    dialog.append(messages);
    if (!dialog.open) dialog.showModal();
    const wanted = ["[aria-invalid=true]", "[autofocus]", "input:not([type=hidden], [type=radio]), input:checked, select, textarea", ".shortcuts button"];
    // On a touch screen, focusing a box would cover the dialog with the keyboard.
    const touch = matchMedia("(pointer: coarse)").matches;
    const first = (touch ? wanted.slice(0, 1) : wanted).map((selector) => dialog.querySelector(selector)).find(Boolean);
    first?.focus();
    if (first?.matches("[type=text]:not([aria-invalid=true])")) first.select();
  }

  function type(box, text) {
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // Escape, or a slip of the finger, loses no words: boxes that began empty keep them until the form is sent.
  function keepDraft() {
    const written = boxes().filter((box) => box.value && !box.defaultValue && !box.matches(".number"));
    if (source) drafts.set(source, new Map(written.map((box) => [box.name, box.value])));
    source = undefined;
  }

  async function open(from, action, values = "") {
    const base = from.closest("[data-base]").dataset.base;
    const url = `${Taps.address(from, action)}?${values}`;
    early = "";
    const response = await fetch(url, { redirect: "manual", signal: AbortSignal.timeout(8000) }).catch(() => null);
    const html = response?.ok && (await response.text().catch(() => null));
    const typed = early;
    early = undefined;
    if (!response) Live.lost();
    if (!html) return Taps.say(response ? "That could not be opened. Reload the page." : "Offline.", { refused: true });
    keepDraft();
    [dialog.dataset.base, source] = [base, url];
    fill(html);
    for (const box of boxes()) {
      const draft = (!box.value && drafts.get(url)?.get(box.name)) || "";
      const text = draft + (box === document.activeElement && !box.value ? (typed ?? "") : "");
      if (text) type(box, text);
    }
  }

  // Letters meant for a dialog that is still on its way go into it, and press no button.
  function takesKey(event) {
    if (early !== undefined && event.key.length === 1 && !event.ctrlKey && !event.metaKey) early += event.key;
    return early !== undefined || document.querySelector("dialog[open]");
  }

  function isChanged(field) {
    if (field.matches("[type=checkbox], [type=radio]")) return field.checked !== field.defaultChecked;
    if (field.matches("select")) return !(field.querySelector("[selected]") ?? field.options[0])?.selected;
    return field.value !== field.defaultValue;
  }

  // A shortcut that stands for one of its form's fields, as "d20" does for Dice, takes along what was changed in the others.
  function valuesOf(button) {
    const values = new URLSearchParams(button.dataset.values);
    const [own] = values.keys();
    if (!button.form?.getAttribute("action")?.endsWith(`/${button.dataset.tap}/`)) return values;
    const fields = [...button.form.querySelectorAll("input:not([type=hidden]), select, textarea")];
    if (!fields.some(({ name }) => name === own)) return values;
    const typed = new FormData(button.form);
    for (const { name } of fields.filter((each) => each.name !== own && isChanged(each))) {
      values.delete(name);
      for (const value of typed.getAll(name)) values.append(name, value);
    }
    button.draftOf = source;
    return values;
  }

  // `sender` is the button or form. Only the dialog that it is still in may be closed or refilled.
  function answered(from, sender, answer) {
    if (!answer) return;
    const showing = dialog.open && dialog.contains(sender);
    if (answer.dialog && (showing || !dialog.open)) return fill(answer.dialog);
    if (answer.message) return Taps.say(answer.message, { refused: true, button: answer.offer ?? "" });
    if (answer.goto) return location.assign(answer.goto);
    if ("draftOf" in sender && dialog.contains(sender)) {
      drafts.delete(sender.draftOf);
      source = undefined;
    }
    if (showing) dialog.close();
    if (answer.reply) Taps.say(answer.reply);
    if (answer.open && !dialog.open) open(from, answer.open.action, answer.open.values);
  }

  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    form.draftOf = source;
    form.attempt ??= { key: Taps.newKey(), typed: typedIn(form) };
    const attempt = form.attempt;
    Taps.send({
      name: form.getAttribute("data-title"),
      url: form.getAttribute("action"),
      values: new FormData(form, event.submitter),
      key: attempt.key,
      form: true,
      then(answer) {
        form.ariaBusy = null;
        if (!answer?.repeat || attempt.typed === typedIn(form)) return answered(dialog, form, answer);
        form.attempt = undefined;
        Taps.say("What you sent before was saved. Send again only if you want this as well.", { refused: true });
      },
    });
  });

  dialog.addEventListener("close", () => {
    if (dialog.open) return; // The next one has opened already.
    keepDraft();
    document.body.append(messages);
  });

  return { open, answered, takesKey, valuesOf };
})();
