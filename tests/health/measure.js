// With everything unfolded: how wide the report is, which texts are printed over each other, and what each entry says.
() => {
  for (const details of document.querySelectorAll("details")) details.open = true;
  const boxes = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const range = document.createRange();
    range.selectNodeContents(walker.currentNode);
    const text = walker.currentNode.data.trim();
    for (const box of text ? range.getClientRects() : []) boxes.push({ box, text });
  }
  boxes.sort((a, b) => a.box.top - b.box.top);
  const overprinted = boxes.flatMap(({ box, text }, at) =>
    boxes
      .slice(at + 1, at + 20)
      .filter((other) => other.box.top < box.bottom - 2 && other.box.left < box.right - 1 && box.left < other.box.right - 1)
      .map((other) => [text, other.text]),
  );
  const texts = (entry, selector) => [...entry.querySelectorAll(selector)].map((each) => each.innerText.replace(/\s+/g, " "));
  const entries = [...document.querySelectorAll("section, .entry")].map((entry) => ({
    name: entry.id,
    status: texts(entry, ".state")[0],
    attention: entry.localName === "section",
    series: texts(entry, "h4 code, summary code"),
    reasons: texts(entry, ".reasons li"),
    cost: texts(entry, ".cost li"),
    commands: texts(entry, ".command"),
    trends: texts(entry, ".trends figcaption"),
    revision: texts(entry, ".revision pre"),
    pictures: [...entry.querySelectorAll("img")].length,
  }));
  const deadLinks = [...document.links].filter((link) => !document.getElementById(decodeURIComponent(link.hash.slice(1))));
  return { width: document.documentElement.scrollWidth, overprinted, deadLinks: deadLinks.length, entries };
};
