// The element at the end of a path of a layer's sibling indexes, or null if the page has changed. Children are counted
// as in capture.js. Playwright clicks only what it finds in the page's own world, so this calls no built-in function.
({ path, tag }) => {
  const children = (node) => {
    if (node.contentDocument) return [node.contentDocument.documentElement];
    if (node.shadowRoot) return node.shadowRoot.children;
    if (node.localName === "slot" && node.assignedNodes?.().length) return node.assignedElements();
    return node.children;
  };
  let found = document.documentElement;
  for (let step = 0; found && step < path.length; step++) found = children(found)[path[step]];
  return found?.localName === tag ? found : null;
}
