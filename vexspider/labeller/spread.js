// Runs in the site's page, once its layer is taken. Makes it one sheet that shows everything by scrolling the window:
// covers go, panes grow to their content, and nothing follows the reader. `elements` are all that it shows.
(elements, covers) => {
  const set = (element, styles) => Object.entries(styles).forEach(([name, value]) => element.style?.setProperty(name, value, "important"));
  const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.getRootNode().host ?? node.ownerDocument.defaultView.frameElement;
  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";
  const changes = [];
  const opened = new Set();

  function open(pane, isTall) {
    for (let node = pane; node && !opened.has(node); node = parentOf(node)) {
      const style = getComputedStyle(node);
      // A box that clips also holds its floats, and lets a row of boxes squeeze it.
      const asBefore = { "min-width": style.minWidth === "auto" ? "0" : style.minWidth, display: style.display === "block" ? "flow-root" : style.display };
      if (style.overflow !== "visible" || style.contain !== "none") changes.push([node, { overflow: "visible", contain: "none", ...asBefore }]);
      if (!isTall) continue;
      opened.add(node);
      const height = node === pane ? node.scrollHeight : node.offsetHeight;
      changes.push([node, { height: "auto", "min-height": `${height}px`, "max-height": "none" }]);
      if (style.position === "absolute" || style.position === "fixed") changes.push([node, { top: style.top, bottom: "auto" }]);
    }
  }

  // All is looked at before anything changes, so that the page is laid out only once more.
  for (const element of elements) {
    const style = getComputedStyle(element);
    if (style.position === "fixed") changes.push([element, { position: "absolute" }]);
    else if (style.position === "sticky") changes.push([element, { position: "relative", inset: "auto" }]);
    if (covers.size && style.filter.includes("blur")) changes.push([element, { filter: "none" }]);
    if (style.contentVisibility === "auto") changes.push([element, { "content-visibility": "visible" }]);
    const isRoot = element.localName === "html" || element.localName === "body";
    const isTaller = element.scrollHeight > element.clientHeight + 1;
    if (isTaller && (scrolls(style.overflowY) || (isRoot && style.overflowY !== "visible"))) open(element, true);
    else if (scrolls(style.overflowX) && element.scrollWidth > element.clientWidth + 1) open(element, false);
    const inner = element.contentDocument?.scrollingElement;
    if (inner && inner.scrollHeight > inner.clientHeight + 1 && element.scrolling !== "no") {
      open(element, true);
      changes.push([element, { "min-height": `${inner.scrollHeight}px`, width: `${element.clientWidth}px` }]);
    }
  }
  for (const [element, styles] of changes) set(element, styles);
  for (const cover of covers) set(cover, { display: "none" });
}
