// Lays HTML out in a fresh frame that fills the tab, and resolves to the frame's document. The sandbox keeps the
// page's scripts, forms and refreshes from running; the tab's own script-free document stays warm around it.
async ({ html, url, patience }) => {
  if (location.href !== url) history.replaceState(null, "", url);
  const frame = document.createElement("iframe");
  frame.sandbox = "allow-same-origin";
  frame.style = "position: fixed; inset: 0; width: 100%; height: 100%; border: 0";
  document.body.replaceChildren(frame);
  const page = frame.contentDocument;
  page.open();
  const loaded = new Promise((resolve) => frame.addEventListener("load", resolve));
  page.write(html);
  page.close();

  // An image that never ends only delays the page. Its stylesheets are waited for longer: they decide what is seen.
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds, true));
  const unstyled = () => [...page.querySelectorAll("link[rel=stylesheet i][href]")].some((link) => !link.sheet);
  if ((await Promise.race([loaded, pause(patience.images)])) === true) {
    const deadline = performance.now() + patience.stylesheets;
    while (unstyled() && performance.now() < deadline && (await Promise.race([loaded, pause(100)])) === true);
  }
  return page;
}
