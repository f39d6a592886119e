// Lays HTML out in a frame that fills the tab, and resolves to the frame's document. The sandbox keeps the page's
// scripts, forms and refreshes from running; the tab's own script-free document stays warm around it.
// With `sparing`, the page is not to be looked at: it is not painted, and what cannot change its layer is not fetched.
async ({ html, url, encoding, patience, sparing }) => {
  const REUSES = 100; // pages that one frame shows; a new frame costs as much as a small page
  const LASTING = "meta[http-equiv^=content-security i], meta[http-equiv=default-style i], meta[name=referrer i]";
  const NO_BACKGROUNDS = ':not([style*="url("]), ::before, ::after { background-image: none !important }';

  // An empty document of the page's encoding, which only a request can make. capture.js encodes queries with it.
  const encoders = (window.encoders ??= { "UTF-8": null });
  if (!(encoding in encoders)) {
    encoders[encoding] = await new Promise((resolve) => {
      const request = new XMLHttpRequest();
      request.open("GET", `data:text/html;charset=${encoding},<p>`);
      request.responseType = "document";
      request.onloadend = () => resolve(request.response);
      request.send();
    });
  }

  if (location.href !== url) history.replaceState(null, "", url);
  let frame = document.querySelector("iframe");
  if (!sparing || !(frame?.reuses > 0)) {
    frame = document.createElement("iframe");
    frame.sandbox = "allow-same-origin";
    frame.style = `position: fixed; inset: 0; width: 100%; height: 100%; border: 0; ${sparing ? "visibility: hidden" : ""}`;
    frame.reuses = sparing ? REUSES : 0;
    document.body.replaceChildren(frame);
    if (sparing) {
      const sheet = new frame.contentWindow.CSSStyleSheet();
      sheet.replaceSync(NO_BACKGROUNDS);
      frame.contentDocument.adoptedStyleSheets = [sheet];
    }
  }
  const reuses = frame.reuses - 1;
  frame.reuses = 0;
  // An element's name, as in <img name=close>, hides the document's own property.
  const page = frame.contentDocument, own = frame.contentWindow.Document.prototype;
  const all = (selector) => [...own.querySelectorAll.call(page, selector)];
  own.open.call(page);
  const loaded = new Promise((resolve) => frame.addEventListener("load", resolve, { once: true }));
  own.write.call(page, html);
  own.close.call(page);
  Object.defineProperty(page, "vexspiderEncoder", { value: encoders[encoding], configurable: true });

  // An image starts to load only when this script yields. A blank of the size that it declares takes its place.
  const declared = (image, side) => /^[1-9]\d*(px)?$/.test(image.getAttribute(side) ?? "") && parseInt(image.getAttribute(side));
  const blanks = sparing ? all("img").filter((image) => image.parentNode.localName !== "picture") : [];
  const held = blanks.filter((image) => image.getAttribute("src") && declared(image, "width") && declared(image, "height"));
  for (const image of held) {
    image.vexspiderSrcset = image.getAttribute("srcset");
    const size = `width='${declared(image, "width")}' height='${declared(image, "height")}'`;
    image.srcset = `data:image/svg+xml,${encodeURIComponent(`<svg xmlns='http://www.w3.org/2000/svg' ${size}/>`)}`;
  }

  // An image that never ends only delays the page. Its stylesheets are waited for longer: they decide what is seen.
  const timers = [];
  const pause = (milliseconds) => new Promise((resolve) => timers.push(setTimeout(resolve, milliseconds, true)));
  const unstyled = () => all("link[rel=stylesheet i][href]").some((link) => !link.sheet);
  let late = (await Promise.race([loaded, pause(patience.images)])) === true;
  if (late) {
    const deadline = performance.now() + patience.stylesheets;
    while (unstyled() && performance.now() < deadline && (await Promise.race([loaded, pause(100)])) === true);
  }

  // Where the styles overrule both declared sides, only the image itself knows its size.
  const unsized = held.filter((image) => {
    const style = image.computedStyleMap();
    return ["width", "height"].every((side) => style.get(side)?.unit === undefined) && image.checkVisibility();
  });
  const arrivals = unsized.map((image) => {
    if (image.vexspiderSrcset === null) image.removeAttribute("srcset");
    else image.srcset = image.vexspiderSrcset;
    return new Promise((resolve) => ["load", "error"].forEach((event) => image.addEventListener(event, resolve)));
  });
  if (arrivals.length) late ||= (await Promise.race([Promise.all(arrivals), pause(patience.images)])) === true;

  timers.forEach(clearTimeout);
  if (late && sparing) frame.contentWindow.stop();
  if (!late && !all(LASTING).length) frame.reuses = reuses;
  return page;
}
