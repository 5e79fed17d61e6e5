// The first page and Settings: copying an invitation, and sending a file once.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  document.getElementById(button.dataset.copy).select();
  // navigator.clipboard does not exist on a plain-HTTP page.
  if (document.execCommand("copy")) button.textContent = "Copied";
});

// A second tap during a slow import would make a second campaign.
for (const form of document.querySelectorAll("form[data-once]")) {
  form.addEventListener("submit", (event) => {
    if (form.ariaBusy) event.preventDefault();
    form.ariaBusy = "true";
  });
  form.addEventListener("input", () => (form.ariaBusy = null));
  addEventListener("pageshow", () => (form.ariaBusy = null));
}
