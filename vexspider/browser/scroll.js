// Scrolls a list on, and resolves to whether anything moved. It goes a part of a screen at a time, and stops when the
// last record is about to leave the screen while rows are being replaced, so that no row is passed unseen.
async (last) => {
  const PAUSE = 50; // milliseconds for the page's handlers to run
  const scrollers = [];
  for (let node = last; node; node = node.parentElement ?? node.getRootNode().host) {
    const scrolls = /auto|scroll/.test(getComputedStyle(node).overflowY) && node.scrollHeight > node.clientHeight;
    if (scrolls && node !== last.ownerDocument.documentElement) scrollers.push(node);
  }
  scrollers.push(last.ownerDocument.scrollingElement);
  const places = () => scrollers.map((scroller) => scroller.scrollTop).join();
  const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSE));
  let changed = false;
  const watcher = new MutationObserver(() => (changed = true));
  watcher.observe(last.parentNode, { childList: true, subtree: true, characterData: true });

  const began = places();
  last.scrollIntoView({ block: "end", behavior: "instant" });
  await pause();
  for (const scroller of scrollers) {
    for (let steps = 0, before = null; steps < 40 && before !== scroller.scrollTop; steps++) {
      if (changed || !last.isConnected) break;
      before = scroller.scrollTop;
      scroller.scrollBy({ top: scroller.clientHeight / 2, behavior: "instant" });
      await pause();
    }
  }
  watcher.disconnect();
  // A list that is too short to scroll, or is at its end already, may still be listening.
  if (began === places()) for (const target of [...scrollers, last.ownerDocument]) target.dispatchEvent(new Event("scroll", { bubbles: true }));
  return began !== places();
}
