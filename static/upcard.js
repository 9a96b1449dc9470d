// What only a browser can do: load the deck, catch double taps, fold the menu, let Back close a dialog, and measure
// where a card comes from.
const upcard = { images: [] };

upcard.preload = (sources) => (upcard.images = sources.map((src) => Object.assign(new Image(), { src })));

// What a tap brings can arrive before the next tap. So for a moment after each tap an unseen shield lies where it fell,
// and takes any that follow. A control marked `data-quick` counts every tap, for as long as it is there. While cards are
// dealt at a pace, impatient taps come slower than a pair, and none of such a run may land on a control that is new.
{
  const PAIR_MS = 400, RUN_MS = 1000, SIZE_PX = 64;
  const TAPPED = "button, a, [role=button], [role=option], .q-select, .frame.fixed, .q-dialog__backdrop";
  const shield = Object.assign(document.createElement("div"), { className: "tap-shield" });
  const usable = (control) => control.offsetParent && !control.matches(":disabled, [data-shut]");
  let timers = [], last = null; // the latest tap, and the controls that could be pressed when it fell
  const hold = () => {
    timers.forEach(clearTimeout);
    timers = [setTimeout(() => shield.remove(), PAIR_MS), setTimeout(() => (last = null), last?.paced ? RUN_MS : PAIR_MS)];
  };

  addEventListener("click", (event) => {
    const { target, clientX: x, clientY: y } = event, control = target.closest("button");
    if (!event.detail) return; // a key
    const again = last && Math.hypot(x - last.x, y - last.y) < SIZE_PX / 2;
    if (target === shield || (again && control?.closest(".fixed") && !last.controls.includes(control))) {
      event.stopImmediatePropagation();
      event.preventDefault();
    } else {
      const controls = [...document.querySelectorAll(".fixed button")].filter(usable);
      last = { x, y, controls, paced: target.closest(".fixed:not([data-speed=instant])")?.querySelector(".betting") };
      if (target.closest(TAPPED) && !target.closest("[data-quick], .q-input, .q-toggle, input, .slider")) {
        shield.style.cssText = `left: ${x}px; top: ${y}px; width: ${SIZE_PX}px`;
        document.body.append(shield);
      }
    }
    hold();
  }, true);
  shield.addEventListener("pointerdown", hold);
  shield.addEventListener("mousedown", (event) => event.preventDefault()); // the focus stays where it is
}

// The menu of a narrow screen. Any press but that on its own button closes it, and so does Escape.
upcard.showMenu = (open) => {
  document.documentElement.dataset.menu = open ? "open" : "";
  document.querySelector(".burger")?.setAttribute("aria-expanded", open);
  if (!open) return;
  upcard.catchBack();
  [...document.querySelectorAll(".menu :is(a, button)")].find((item) => item.offsetParent)?.focus();
};
addEventListener("click", ({ target }) => upcard.showMenu(!!target.closest(".burger") && !document.documentElement.dataset.menu));
addEventListener("keydown", ({ key }) => key === "Escape" && upcard.showMenu(false));

// A dialog or the menu lays a spare entry on the browser's history, for Back to take. Closing it in another way leaves that
// entry, since going back by script would race with whatever its button does next. The next Back then passes straight through.
upcard.catchBack = () => {
  if (history.state === "spare") return;
  history.replaceState("under the spare", "");
  history.scrollRestoration = "manual"; // or Back would scroll to where the page was at its first dialog
  history.pushState("spare", "");
  history.scrollRestoration = "auto";
};
addEventListener("popstate", ({ state }) => {
  if (state !== "under the spare") return;
  if (document.documentElement.dataset.menu) return upcard.showMenu(false);
  const closers = [...document.querySelectorAll(".dialog-head .close")];
  if (!closers.length) return history.back();
  closers.pop().click();
  if (closers.length) upcard.catchBack();
});

addEventListener("animationstart", ({ animationName, target }) => {
  const shoe = animationName === "deal" && target.closest(".table")?.querySelector(".shoe");
  if (!shoe) return;
  const from = shoe.getBoundingClientRect(), to = target.getBoundingClientRect();
  target.style.setProperty("--dx", `${from.x + from.width / 2 - to.x - to.width / 2}px`);
  target.style.setProperty("--dy", `${from.y + from.height / 2 - to.y - to.height / 2}px`);
});

// Saves a drawing as a PNG, which is what a phone's photos take.
upcard.savePicture = async (svg, name) => {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width * 3, height: image.height * 3 });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((png) => Object.assign(document.createElement("a"), { href: URL.createObjectURL(png), download: name }).click());
};
