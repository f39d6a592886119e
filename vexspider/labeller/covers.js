// Runs in the site's page. Finds the dialogs and notices that lie over it, keeps them for measure.js, and counts them.
() => {
  const DIALOG = "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]";
  const TEXTS = 3000; // that are looked at; those of the first screenful come early
  const HEADER = 1 / 3; // the share of the window that a bar along its top may take
  const parentOf = (node) => node.parentElement ?? node.getRootNode().host;

  // The outermost element around one that stays in place as the page scrolls, or that calls itself a dialog.
  function layerOf(element) {
    let found = null;
    for (let node = element; node && node !== document.body; node = parentOf(node)) {
      const { position } = getComputedStyle(node);
      if (position === "fixed" || (position === "absolute" && node.matches(DIALOG))) found = node;
    }
    return found;
  }

  function isHeader(layer) {
    const { top, bottom } = layer.getBoundingClientRect();
    return top <= 0 && bottom < HEADER * innerHeight;
  }

  function stackAt({ left, top, width, height }, root = document) {
    const stack = root.elementsFromPoint(left + width / 2, top + height / 2).filter((each) => each.getRootNode() === root);
    return stack.flatMap((each) => (each.shadowRoot ? [...stackAt({ left, top, width, height }, each.shadowRoot), each] : [each]));
  }

  const covers = new Set();
  const [walker, range] = [document.createTreeWalker(document, NodeFilter.SHOW_TEXT), document.createRange()];
  const boxes = [new DOMRect(0, 0, innerWidth, innerHeight)];
  for (let count = 0, text; count < TEXTS && (text = walker.nextNode()); ) {
    if (!text.data.trim()) continue;
    count++;
    range.selectNodeContents(text);
    const box = range.getBoundingClientRect();
    if (!box.width || box.top >= innerHeight) continue;
    boxes.push(box);
    const stack = stackAt(box);
    const over = stack.slice(0, Math.max(stack.indexOf(text.parentElement), 0));
    for (const layer of over.map(layerOf)) if (layer && !layer.contains(text) && !isHeader(layer)) covers.add(layer);
  }
  for (const dialog of document.querySelectorAll(DIALOG)) {
    const [layer, { width, height }] = [layerOf(dialog), dialog.getBoundingClientRect()];
    if (layer && stackAt(dialog.getBoundingClientRect()).includes(dialog) && width && height) covers.add(layer);
  }
  // What lies on a cover is part of it, as a dialog's box is of its backdrop.
  for (const layers of boxes.map((box) => stackAt(box).map(layerOf))) {
    for (const layer of layers.slice(0, Math.max(layers.findLastIndex((each) => covers.has(each)), 0))) if (layer) covers.add(layer);
  }
  window.vexspiderCovers = covers;
  return covers.size;
}
