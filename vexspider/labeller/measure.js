// Runs in the site's page, never in the labeller's. Gives the box of each word, which the layer does not have, once
// `spread`, the function in spread.js, has changed the page. Texts and elements are named by the boxes that they had
// before that, which are worked out as in browser/capture.js. Those of a cover are measured where they were.
(spread) => {
  const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|\p{N}+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}])+|[^\s\p{Cf}]/gu;
  const SKIPPED = new Set(["head", "script", "style", "template", "select", "textarea"]);
  const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
  const covers = window.vexspiderCovers;
  const [texts, clipped, moved, covering] = [[], [], [], []];
  const before = new Map();
  let isSpread = false;

  const boxOf = (rect, frame) => {
    const x = Math.round(rect.left + frame.x), y = Math.round(rect.top + frame.y);
    return [x, y, Math.round(rect.right + frame.x) - x, Math.round(rect.bottom + frame.y) - y];
  };
  const isIn = (rect, clip) =>
    rect.right > clip.left && rect.left < clip.right && rect.bottom > clip.top && rect.top < clip.bottom;

  function visitText(node, frame, { clip, isCover }) {
    if (!node.data.trim()) return;
    const { range } = frame;
    range.selectNodeContents(node);
    if (!before.has(node)) before.set(node, boxOf(range.getBoundingClientRect(), frame));
    if (!isSpread && !isCover) return;
    if (isCover) covering.push(before.get(node));
    const words = [];
    for (const { 0: word, index } of node.data.matchAll(WORD)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const rect = [...range.getClientRects()].find(({ width }) => width);
      words.push([word.toWellFormed(), ...(rect && isIn(rect, clip) ? boxOf(rect, frame) : [])]);
    }
    texts.push([before.get(node), words]);
  }

  function visit(node, frame, outer) {
    if (SKIPPED.has(node.localName)) return;
    const style = frame.view.getComputedStyle(node);
    if (style.display === "none") return;
    const rect = node.getBoundingClientRect();
    let clip = style.position === "fixed" ? frame.clip : style.position === "absolute" ? outer.placed : outer.clip;
    const [box, isCover] = [boxOf(rect, frame), outer.isCover || covers.has(node)];
    if (!before.has(node)) before.set(node, box);
    if (isCover) covering.push(box);
    if ((isSpread || isCover) && !isIn(rect, clip)) clipped.push(before.get(node));
    if (isSpread && box.some((side, index) => side !== before.get(node)[index])) moved.push([before.get(node), box]);
    if (!["html", "body"].includes(node.localName) && !["inline", "contents"].includes(style.display)) {
      const within = (from, to) => ({ [from]: Math.max(clip[from], rect[from]), [to]: Math.min(clip[to], rect[to]) });
      if (style.overflowX !== "visible") clip = { ...clip, ...within("left", "right") };
      if (style.overflowY !== "visible") clip = { ...clip, ...within("top", "bottom") };
    }
    if (node.contentDocument) {
      const edges = { left: 0, top: 0, right: node.clientWidth, bottom: node.clientHeight };
      visitDocument(node.contentDocument, frame.x + rect.left + node.clientLeft, frame.y + rect.top + node.clientTop, edges, isCover);
    }
    const inner = { clip, isCover, placed: style.position === "static" ? outer.placed : clip };
    const assigned = node.assignedNodes?.() ?? [];
    for (const child of assigned.length ? assigned : (node.shadowRoot ?? node).childNodes) {
      if (child.nodeType === Node.TEXT_NODE) visitText(child, frame, inner);
      else if (child.nodeType === Node.ELEMENT_NODE) visit(child, frame, inner);
    }
  }

  function visitDocument(page, x, y, clip, isCover = false) {
    const view = page.defaultView;
    const frame = { view, clip, range: page.createRange(), x: x + view.scrollX, y: y + view.scrollY };
    if (page.documentElement) visit(page.documentElement, frame, { clip, isCover, placed: clip });
  }

  visitDocument(document, 0, 0, EVERYWHERE);
  spread([...before.keys()].filter((node) => node.nodeType === Node.ELEMENT_NODE), covers);
  isSpread = true;
  visitDocument(document, 0, 0, EVERYWHERE);
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
  return JSON.stringify({ texts, clipped, moved, covering, size: [scrollWidth, scrollHeight] });
}
