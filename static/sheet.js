// Which character is mine: a choice kept on this phone, in a cookie that also tells the server which party to send.
{
  let me = document.body.dataset.me;
  let asked;

  function remember() {
    document.cookie = `me=${me}; path=${location.pathname}; max-age=31536000; samesite=lax`;
  }

  function mark() {
    for (const each of document.querySelectorAll("[data-character]")) {
      each.classList.toggle("mine", each.dataset.character === me);
    }
    const party = document.querySelector(`#picker [data-me="${me}"]`)?.parentElement.dataset.party;
    const elsewhere = party && party !== document.querySelector("[data-showing]").dataset.showing;
    if (elsewhere && asked !== party) Live.connect();
    asked = elsewhere ? party : undefined;
  }

  addEventListener("click", (event) => {
    const choice = event.target.closest("button[data-me]");
    if (!choice) return;
    me = choice.dataset.me;
    remember();
    mark();
    scrollTo(0, 0);
  });
  addEventListener("live:shown", mark);
  remember();
  Live.follow("live/");
  mark();
}
