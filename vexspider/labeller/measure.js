// Runs in the site's page, never in the labeller's. Gives the box of each word, which the layer does not have, and
// the boxes that lie outside what their containers show. Texts and boxes are worked out as in browser/capture.js.
() => {
  const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|\p{N}+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}])+|[^\s\p{Cf}]/gu;
  const SKIPPED = new Set(["head", "script", "style", "template", "select", "textarea"]);
  const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
  const [texts, clipped] = [[], []];

  const boxOf = (rect, frame) => {
    const x = Math.round(rect.left + frame.x), y = Math.round(rect.top + frame.y);
    return [x, y, Math.round(rect.right + frame.x) - x, Math.round(rect.bottom + frame.y) - y];
  };
  const isIn = (rect, clip) =>
    rect.right > clip.left && rect.left < clip.right && rect.bottom > clip.top && rect.top < clip.bottom;

  function visitText(node, frame, clip) {
    if (!node.data.trim()) return;
    const { range } = frame;
    range.selectNodeContents(node);
    const box = boxOf(range.getBoundingClientRect(), frame);
    const words = [];
    for (const { 0: word, index } of node.data.matchAll(WORD)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const rect = [...range.getClientRects()].find(({ width }) => width);
      words.push([word.toWellFormed(), ...(rect && isIn(rect, clip) ? boxOf(rect, frame) : [])]);
    }
    texts.push([box, words]);
  }

  function visit(node, frame, outer) {
    if (SKIPPED.has(node.localName)) return;
    const style = frame.view.getComputedStyle(node);
    if (style.display === "none") return;
    const rect = node.getBoundingClientRect();
    let clip = style.position === "fixed" ? frame.clip : style.position === "absolute" ? outer.placed : outer.clip;
    if (!isIn(rect, clip)) clipped.push(boxOf(rect, frame));
    if (!["html", "body"].includes(node.localName) && !["inline", "contents"].includes(style.display)) {
      const within = (from, to) => ({ [from]: Math.max(clip[from], rect[from]), [to]: Math.min(clip[to], rect[to]) });
      if (style.overflowX !== "visible") clip = { ...clip, ...within("left", "right") };
      if (style.overflowY !== "visible") clip = { ...clip, ...within("top", "bottom") };
    }
    if (node.contentDocument) {
      const edges = { left: 0, top: 0, right: node.clientWidth, bottom: node.clientHeight };
      visitDocument(node.contentDocument, frame.x + rect.left + node.clientLeft, frame.y + rect.top + node.clientTop, edges);
    }
    const inner = { clip, placed: style.position === "static" ? outer.placed : clip };
    const assigned = node.assignedNodes?.() ?? [];
    for (const child of assigned.length ? assigned : (node.shadowRoot ?? node).childNodes) {
      if (child.nodeType === Node.TEXT_NODE) visitText(child, frame, clip);
      else if (child.nodeType === Node.ELEMENT_NODE) visit(child, frame, inner);
    }
  }

  function visitDocument(page, x, y, clip) {
    const view = page.defaultView;
    const frame = { view, clip, range: page.createRange(), x: x + view.scrollX, y: y + view.scrollY };
    if (page.documentElement) visit(page.documentElement, frame, { clip, placed: clip });
  }

  visitDocument(document, 0, 0, EVERYWHERE);
  return JSON.stringify({ texts, clipped, height: (document.scrollingElement ?? document.documentElement).scrollHeight });
}
