"""Measures a table page at several screen sizes."""

SHORT = [(360, 560), (375, 553), (640, 280), (780, 304)]  # phones, less the browser's own bars
SIZES = [(360, 640), (390, 844), (844, 390), (768, 1024), (1024, 768), (1280, 720), (1920, 1080), (3840, 2160)]
PARTS = """.table .fan:has(.card), .pill, .table .stack, .message, .name, .insurance, .caption, .qr, .invitation-words,
    .standings, .play-here, .coach, .balance, .controls button, .slider, .entry, .q-input .q-field__inner,
    .bar a, .bar button"""
FAULTS = """(selector) => {
  const name = (e) => `${e.className.split(" ").at(-1)} “${e.textContent.slice(0, 20)}”`;
  const parts = [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility({ visibilityProperty: true }));
  const boxes = parts.map((e) => [e, e.getBoundingClientRect()]);
  const faults = [], root = document.documentElement;
  if (root.scrollWidth > innerWidth || root.scrollHeight > innerHeight) faults.push("the page scrolls");
  for (const [index, [e, a]] of boxes.entries()) {
    const outside = Math.max(-a.left, -a.top, a.right - innerWidth, a.bottom - innerHeight);
    if (outside > 1) faults.push(`${name(e)} is cut off`);
    const touched = e.matches("button, a, .slider, .entry, .q-input .q-field__inner");
    if (touched && Math.min(a.width, a.height) < 43.5) faults.push(`${name(e)} is too small to touch`);
    if (e.matches(".coach") && e.scrollHeight > e.clientHeight + 1) faults.push("the coach is clipped");
    for (const [other, b] of boxes.slice(index + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (Math.min(across, down) > 1 && !e.contains(other)) faults.push(`${name(e)} overlaps ${name(other)}`);
    }
  }
  for (const ring of document.querySelectorAll(".ring:not([data-shut])")) {
    const box = ring.getBoundingClientRect();
    if (box.width < 43.5 || box.left < -1 || box.right > innerWidth + 1) faults.push("a circle is out of reach");
  }
  return faults;
}"""
# Each line of text that is off the screen, clipped, under another line, or under something opaque.
UNREADABLE = """() => {
  const walker = document.createTreeWalker(document.querySelector(".frame"), NodeFilter.SHOW_TEXT);
  const lines = [], faults = [], screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const apart = (a, b) => Math.min(Math.min(a.right, b.right) - Math.max(a.left, b.left),
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) - 0.3 * Math.min(a.height, b.height)) <= 1;
  const beyond = (a, b) => Math.max(b.left - a.left, a.right - b.right,
    Math.max(b.top - a.top, a.bottom - b.bottom) - 0.2 * a.height) > 1;
  while (walker.nextNode()) {
    const text = walker.currentNode, owner = text.parentElement, range = document.createRange();
    const shown = owner.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    if (!text.data.trim() || !shown || owner.closest("svg, .unseen")) continue;
    range.selectNodeContents(text);
    lines: for (let box of range.getClientRects()) {
      if (box.width < 2 || box.height < 2) continue;
      let clipped = false;
      for (let outer = owner; outer; outer = outer.parentElement) {
        const style = getComputedStyle(outer), frame = outer.getBoundingClientRect();
        if (style.overflowY === "visible" || !beyond(box, frame)) continue;
        if (style.overflowY === "auto" || frame.height < 2) continue lines; // it scrolls, or is only read out
        const shortened = style.textOverflow === "ellipsis";
        clipped ||= !shortened && !outer.matches("html, body");
        if (shortened) box = new DOMRect(frame.x, box.y, frame.width, box.height);
      }
      if (clipped || beyond(box, screen)) faults.push(`“${text.data}” is cut off`);
      const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
      const look = top && !top.contains(owner) && !owner.contains(top) && getComputedStyle(top);
      const opaque = look && (top.matches("img") || look.backgroundColor !== "rgba(0, 0, 0, 0)");
      if (opaque && getComputedStyle(owner).pointerEvents !== "none") faults.push(`“${text.data}” is covered`);
      for (const [other, at] of lines)
        if (other !== text && !apart(box, at)) faults.push(`“${text.data}” meets “${other.data}”`);
      lines.push([text, box]);
    }
  }
  for (const pill of document.querySelectorAll(".pill"))
    if (pill.scrollWidth > pill.clientWidth + 1 && pill.checkVisibility({ visibilityProperty: true }))
      faults.push(`“${pill.textContent}” runs out of its label`);
  return faults;
}"""
SMALLEST_CARD = "Math.min(...[...document.querySelectorAll('.table .card')].map((card) => card.offsetWidth))"
SMALLEST_PRINT = """() => Math.min(...[...document.querySelectorAll(".print text")]
  .filter((line) => line.getBoundingClientRect().width)
  .map((line) => parseFloat(getComputedStyle(line).fontSize) * line.getScreenCTM().a))"""
UNREAD = """() => {
  const box = document.querySelector(".coach-text").getBoundingClientRect();
  return document.querySelector("[data-testid=advice]").getBoundingClientRect().bottom - box.bottom;
}"""


def check_layout(tab, sizes=SIZES):
    faults = {}
    for width, height in sizes:
        tab.page.set_viewport_size({"width": width, "height": height})
        if found := tab.page.evaluate(FAULTS, PARTS) + tab.page.evaluate(UNREADABLE):
            faults[width, height] = found
    assert not faults, faults


def check_readable(tab, sizes):
    """No card is under 26 px wide, the print is 11 px high or left out, and the coach's words need no scrolling."""
    for width, height in sizes:
        tab.page.set_viewport_size({"width": width, "height": height})
        card, print_, unread = map(tab.page.evaluate, (SMALLEST_CARD, SMALLEST_PRINT, UNREAD))
        assert (card >= 26, print_ >= 11, unread <= 1) == (True,) * 3, (width, height, card, print_, unread)
