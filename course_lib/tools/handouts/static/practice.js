// Turns the exercises on. A page that is opened from disk may load no module, so it says what to do.
{
  const { module, ...settings } = document.currentScript.dataset;
  const say = (change) => {
    for (const stub of document.querySelectorAll(".exercise > pre.code")) {
      const note = document.getElementById("practice-off").content.firstElementChild.cloneNode(true);
      change?.(note);
      stub.after(note);
    }
  };
  if (location.protocol === "file:") {
    say();
    document.querySelector(".practice-off[hidden]")?.removeAttribute("hidden");
  } else {
    import(module)
      .then(({ start }) => start(settings))
      .catch((error) => {
        say((note) => (note.textContent = `The editor could not be loaded. Try reloading the page. (${error.message})`));
      })
      .finally(() => (document.documentElement.dataset.practice = "ready"));
  }
}
