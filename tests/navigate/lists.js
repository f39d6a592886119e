(kind, batches) => {
  const list = document.querySelector("ul, div"), button = document.querySelector("button");
  let shown = 1, busy = false;
  async function more() {
    if (busy || shown === batches.length) return;
    busy = true;
    if (!(await fetch(`/batch?${kind}${shown}`)).ok) return;
    if (shown === 2) await new Promise((resolve) => setTimeout(resolve, 1200));
    if (kind === "turn") list.replaceChildren();
    list.insertAdjacentHTML("beforeend", batches[shown++].join(""));
    if (shown === batches.length && button) kind === "turn" ? (button.disabled = true) : button.remove();
    busy = false;
  }
  button?.addEventListener("click", more);
  if (kind === "endless") addEventListener("scroll", () => innerHeight + scrollY > document.body.scrollHeight - 50 && more());
  if (kind === "window") {
    const rows = batches.flat();
    const draw = () => {
      const first = Math.min(Math.max(Math.floor((scrollY - list.offsetTop) / 90), 0), rows.length - 6);
      list.style = `box-sizing: border-box; overflow-anchor: none; height: ${rows.length * 90}px; padding-top: ${first * 90}px`;
      list.innerHTML = rows.slice(first, first + 6).join("");
    };
    addEventListener("scroll", draw);
    draw();
  }
}
