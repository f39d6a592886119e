// Presses a shown button of a dialog that says one of the texts, and returns that text. The same words elsewhere on
// the page may lead anywhere, so they are left alone. All of a frame counts as a dialog if `inDialog` says so.
({ texts, inDialog }) => {
  const CONTROL = "a, button, input, [role=button], [onclick]";
  const plain = (text) => (text ?? "").replace(/\s+/g, "").toLowerCase();
  const wanted = new Map(texts.map((text) => [plain(text), text]));
  const elementsIn = (root) => [...root.querySelectorAll("*")].flatMap((each) => (each.shadowRoot ? [each, ...elementsIn(each.shadowRoot)] : [each]));

  function isInDialog(element) {
    for (let node = element; node; node = node.parentElement ?? node.getRootNode().host) {
      if (node.matches("dialog, [role$=dialog]") || getComputedStyle(node).position === "fixed") return true;
    }
    return inDialog;
  }

  // Of elements within one another, the innermost gets the click, which then reaches the others.
  for (const element of elementsIn(document).reverse()) {
    const isControl = element.matches(CONTROL);
    if (!isControl && element.childElementCount) continue;
    const labels = isControl ? ["value", "aria-label", "title"].map((name) => element.getAttribute(name)) : [];
    const said = [element.textContent, ...labels].map((label) => wanted.get(plain(label))).find(Boolean);
    if (said && element.checkVisibility({ visibilityProperty: true }) && isInDialog(element)) {
      element.click();
      return said;
    }
  }
  return null;
}
