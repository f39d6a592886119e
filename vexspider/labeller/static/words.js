// The words of a page: each has a span of the page's text, and a box.

const REACH = 14; // pixels beside a word from which a drag still starts at it
const EDGE = 0.3; // the share of a word that a drag must cover at its ends to take it in

export class Words {
  constructor(spots) {
    this.all = spots.flatMap(({ words, covers }, spot) => words.map(([start, end, x, y, w, h]) => ({ spot, covers, start, end, x, y, w, h })));
  }

  /** The boxes of a span of the text, one a line. */
  boxes([start, end]) {
    let [low, high] = [0, this.all.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.all[middle].end <= start) low = middle + 1;
      else high = middle;
    }
    const boxes = [];
    for (let word; (word = this.all[low]) && word.start < end; low++) {
      const at = (offset) => word.x + (word.w * (offset - word.start)) / (word.end - word.start);
      const [left, right] = [at(Math.max(start, word.start)), at(Math.min(end, word.end))];
      const last = boxes.at(-1);
      const level = last && Math.min(last[3], word.y + word.h) - Math.max(last[1], word.y) > word.h / 2;
      if (level && left < last[2] + 2 * word.h && right > last[0] - 2 * word.h) {
        const [x, y] = [Math.min(last[0], left), Math.min(last[1], word.y)];
        last.splice(0, 4, x, y, Math.max(last[2], right), Math.max(last[3], word.y + word.h));
      } else boxes.push([left, word.y, right, word.y + word.h]);
    }
    return boxes.map(([left, top, right, bottom]) => [left, top, right - left, bottom - top]);
  }

  /** The nearest word to a point, a line away counting as further than along it. One of `spot` wins a tie. */
  near({ x, y, spot }, reach = REACH) {
    let [best, least] = [null, reach];
    for (const word of this.all) {
      const across = Math.max(word.x - x, x - word.x - word.w, 0);
      const distance = across + 4 * Math.max(word.y - y, y - word.y - word.h, 0) - (word.spot === spot ? 0.5 : 0);
      if (distance < least && !word.covers) [best, least] = [word, distance];
    }
    return best;
  }

  /** The spot and the span that a drag between two points covers, or null if it starts at no word. */
  dragged(from, to) {
    const ends = [{ word: this.near(from), x: from.x }, { word: this.near(to, Infinity), x: to.x }];
    if (!ends[0].word) return null;
    const [first, last] = ends.sort((one, other) => one.word.start - other.word.start);
    let [low, high] = [this.all.indexOf(first.word), this.all.indexOf(last.word)];
    if (low < high && first.x > first.word.x + (1 - EDGE) * first.word.w) low++;
    if (low < high && last.x < last.word.x + EDGE * last.word.w) high--;
    return { spot: this.all[low].spot, span: [this.all[low].start, this.all[high].end] };
  }
}
