"""Measures a table page at several screen sizes."""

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
  return faults;
}"""


def check_layout(tab, sizes=SIZES):
    faults = {}
    for width, height in sizes:
        tab.page.set_viewport_size({"width": width, "height": height})
        if found := tab.page.evaluate(FAULTS, PARTS):
            faults[width, height] = found
    assert not faults, faults
