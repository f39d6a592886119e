// The element at the end of a path of a layer's sibling indexes, or null if the page has changed. Children are counted
// as in capture.js.
({ path, tag }) => {
  const children = (node) => {
    if (node.contentDocument) return [node.contentDocument.documentElement];
    if (node.shadowRoot) return node.shadowRoot.children;
    if (node.localName === "slot" && node.assignedNodes?.().length) return node.assignedElements();
    return node.children;
  };
  const found = path.reduce((node, index) => node && children(node)[index], document.documentElement);
  return found?.localName === tag ? found : null;
}
