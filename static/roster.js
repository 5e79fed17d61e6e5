// The roster is fetched again from the page's address after any change, so the address keeps the search.
document.querySelector("[type=search]").addEventListener("input", ({ target }) => {
  history.replaceState(null, "", `?${new URLSearchParams({ q: target.value })}`);
});
