// Fills picture.html with a scene from picture.py: the page's screenshots, a box for each value, and the legend.
async ({ fields, records, status, top, bottom, cutShort, width, tiles }) => {
  const COLOURS = ["#d7191c", "#0057d9", "#008a3e", "#c45f00", "#8e24aa", "#00838f", "#d81b8c", "#6d4c41", "#6b7500", "#37474f"];
  const [header, main] = [document.querySelector("header"), document.querySelector("main")];
  const add = (parent, tag, properties, style) => {
    const element = Object.assign(document.createElement(tag), properties);
    for (const [name, value] of Object.entries(style)) element.style.setProperty(name, value);
    return parent.appendChild(element);
  };

  let end = top;
  for (const { y, png } of tiles) {
    const image = add(main, "img", { src: `data:image/png;base64,${png}` }, { top: `${y - top}px` });
    await image.decode();
    end = y + image.naturalHeight;
  }
  document.body.style.width = `${width}px`;
  main.style.height = `${Math.max(1, Math.min(bottom, end) - top)}px`;

  const count = `${records} record${records === 1 ? "" : "s"}`;
  header.firstChild.textContent = `${status}: ${count}${cutShort ? ", not all shown" : ""}`;
  // Fields that share a box, like a title and its link, get rings around each other and names side by side.
  const [rings, namesEnd] = [new Map(), new Map()];
  fields.forEach(({ name, found, boxes }, index) => {
    const colour = { "--colour": COLOURS[index % COLOURS.length] };
    add(header, "span", { textContent: `${name} (${found})` }, colour);
    boxes.forEach(([x, y, wide, tall], nth) => {
      const key = [x, y, wide, tall].join();
      const ring = rings.get(key) ?? 0;
      rings.set(key, ring + 1);
      const place = { ...colour, left: `${x}px`, top: `${y - top}px` };
      const size = { width: `${wide}px`, height: `${tall}px`, "outline-offset": `${3 * ring}px` };
      add(main, "div", { className: "box" }, { ...place, ...size });
      if (nth > 0) return;
      const left = `${namesEnd.get(key) ?? x}px`;
      const label = add(main, "div", { className: "name", textContent: name }, { ...place, left });
      namesEnd.set(key, label.offsetLeft + label.offsetWidth);
    });
  });
}
