// What any page may have: times, buttons that copy, file fields with a limit, and forms that take a while.

for (const time of document.querySelectorAll("time")) {
  const clock = { hour: "2-digit", minute: "2-digit", second: "seconds" in time.dataset ? "2-digit" : undefined };
  const format = { day: "numeric", month: "short", year: "numeric", ...clock, timeZoneName: "short" };
  time.title = time.textContent;
  time.textContent = new Date(time.dateTime).toLocaleString("en-GB", format);
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const source = button.previousElementSibling;
    try {
      await navigator.clipboard.writeText(source.textContent);
      button.textContent = "Copied";
    } catch {
      // Browsers keep the clipboard from a page that came without HTTPS.
      getSelection().selectAllChildren(source);
      button.textContent = "Now press Ctrl+C";
    }
    setTimeout(() => (button.textContent = "Copy"), 3000);
  });
}

// The server would hang up on such a file half-way, and the browser would then show no reason.
for (const field of document.querySelectorAll("[data-most-bytes]")) {
  field.addEventListener("change", () => {
    const most = Number(field.dataset.mostBytes);
    field.setCustomValidity(field.files[0]?.size > most ? `The file may have ${most.toLocaleString()} bytes at most.` : "");
    field.reportValidity();
  });
}

// A second click would use up a single-use link, or import a roster again and so lose the links of the first import.
for (const form of document.querySelectorAll('form[method="post"]')) {
  const button = form.querySelector("button");
  form.addEventListener("submit", (event) => {
    if (button.ariaBusy) event.preventDefault();
    button.ariaBusy = "true";
  });
  addEventListener("pageshow", () => (button.ariaBusy = null));
}
