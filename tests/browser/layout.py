"""Measures a table page at several screen sizes."""

SHORT = [(360, 560), (375, 553), (640, 280), (780, 304)]  # phones, less the browser's own bars
SIZES = [(360, 640), (390, 844), (844, 390), (768, 1024), (1024, 768), (1280, 720), (1920, 1080), (3840, 2160)]
PARTS = """.table .fan:has(.card), .pill, .table .chip, .message, .name, .insurance, .caption, .qr, .invitation-words,
    .standings, .play-here, .coach, .balance, .controls button, .slider, .entry, .bar a, .bar button"""
FAULTS = """(selector) => {
  const name = (e) => `${e.className.split(" ").at(-1)} “${e.textContent.slice(0, 20)}”`;
  const parts = [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility({ visibilityProperty: true }));
  const boxes = parts.map((e) => [e, e.getBoundingClientRect()]);
  const faults = [], root = document.documentElement;
  if (root.scrollWidth > innerWidth || root.scrollHeight > innerHeight) faults.push("the page scrolls");
  for (const [index, [e, a]] of boxes.entries()) {
    const outside = Math.max(-a.left, -a.top, a.right - innerWidth, a.bottom - innerHeight);
    if (outside > 1) faults.push(`${name(e)} is cut off`);
    const touched = e.matches("button, a, .slider, .entry");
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
        if found := tab.page.evaluate(FAULTS, PARTS):
            faults[width, height] = found
    assert not faults, faults


def check_readable(tab, sizes):
    """No card is under 26 px wide, the print is 11 px high or left out, and the coach's words need no scrolling."""
    for width, height in sizes:
        tab.page.set_viewport_size({"width": width, "height": height})
        card, print_, unread = map(tab.page.evaluate, (SMALLEST_CARD, SMALLEST_PRINT, UNREAD))
        assert (card >= 26, print_ >= 11, unread <= 1) == (True,) * 3, (width, height, card, print_, unread)
