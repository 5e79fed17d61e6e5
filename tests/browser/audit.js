// What audit.py runs in the page. Each function gives a list of faults.
window.audit = {
  async axe(scope, only) {
    await Promise.all(document.getAnimations().map((each) => each.finished));
    // Preloading copies stylesheets into the page, which its policy forbids.
    const options = { preload: false, resultTypes: ["violations"], ...(only && { runOnly: only }) };
    const { violations } = await axe.run(scope, options);
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 140)}`));
  },

  measure(scope) {
    const all = (selector, within = document.querySelector(scope)) =>
      [...within.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const named = (fault, list) => list.map((each) => `${fault}: ${each.outerHTML.slice(0, 140)}`);

    const onThePage = (each) => each.getBoundingClientRect().bottom + scrollY > 0;
    const inSentence = (each) =>
      each.matches("a") && getComputedStyle(each).display === "inline" &&
      [...each.parentNode.childNodes].some((node) => node.data?.trim());
    const isBig = (each) => each.offsetWidth >= 44 && each.offsetHeight >= 44;
    const small = all("a[href], button, input, select, textarea, summary")
      .filter((each) => onThePage(each) && !inSentence(each) && ![each, ...(each.labels ?? [])].some(isBig));

    const isWider = (slack) => (each) => each.scrollWidth > each.clientWidth + slack;
    const frames = all("html, dialog, .panel, .middle, [data-panel=cards]", document);
    const secrets = all(":is(li, .chip, .next-up span, .timeline g:has(text)).secret");

    return [
      ...named("under 44 px", matchMedia("(pointer: coarse)").matches ? small : []),
      ...named("overflows sideways", frames.filter(isWider(1))),
      ...named("cut off", all(".options button").filter(isWider(4))),
      ...named("secret by color alone", secrets.filter((each) => !each.querySelector(".gm-only"))),
    ];
  },
};
