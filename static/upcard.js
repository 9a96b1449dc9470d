// What only a browser can do: load the deck, guard presses, fold the menu, and measure where a card comes from.
const upcard = { deck: Promise.resolve(), images: [] };

upcard.preload = (sources) => {
  document.documentElement.classList.add("loading-deck");
  upcard.images = sources.map((src) => Object.assign(new Image(), { src }));
  const loaded = upcard.images.map((image) => new Promise((done) => (image.onload = image.onerror = done)));
  upcard.deck = Promise.all(loaded).then(() => document.documentElement.classList.remove("loading-deck"));
};

// A press carries the token that its button had. Only if an amount is still on its way from the text box does it wait,
// briefly, for the button to catch up with it. It is sent once no card could appear blank.
upcard.token = async (button) => {
  const PATIENCE_MS = 900, pressed = button.dataset.token, until = performance.now() + PATIENCE_MS;
  const typing = () => button.closest(".betting")?.querySelector("[data-pending]");
  const waited = typing();
  while (typing() && performance.now() < until) await new Promise((done) => setTimeout(done, 10));
  const token = waited && !typing() && button.dataset.token?.split(":")[0] === pressed?.split(":")[0] ? button.dataset.token : pressed;
  await upcard.deck;
  return token;
};

// Typing in a box that holds an amount replaces the amount.
for (const type of ["focusin", "click"]) addEventListener(type, ({ target }) => target.matches?.("[data-select]") && target.select());

// On localhost the next prompt arrives between the two clicks of a double click, so the second must be dropped here.
{
  const GAP_MS = 300, NEAR_PX = 24;
  let last = { at: -Infinity };
  addEventListener("click", (event) => {
    if (!event.pointerType && !event.detail && event.isTrusted) return; // the keyboard
    if (event.target.closest("[data-quick]")) return; // where two quick taps are meant as two
    const press = event.target.closest(".press");
    const near = press === last.press || Math.hypot(event.clientX - last.x, event.clientY - last.y) < NEAR_PX;
    if (!upcard.keying && event.timeStamp - last.at < GAP_MS && near) {
      if (event.detail > 1) last.at = event.timeStamp;
      event.stopPropagation();
      event.preventDefault();
    } else if (press && !upcard.keying) {
      last = { at: event.timeStamp, x: event.clientX, y: event.clientY, press };
    }
  }, true);
}

// The menu of a narrow screen. Any press but that on its own button closes it, and so does Escape.
upcard.showMenu = (open) => {
  document.documentElement.dataset.menu = open ? "open" : "";
  document.querySelector(".burger")?.setAttribute("aria-expanded", open);
  if (open) document.querySelector(".menu a").focus();
};
addEventListener("click", ({ target }) => upcard.showMenu(!!target.closest(".burger") && !document.documentElement.dataset.menu));
addEventListener("keydown", ({ key }) => key === "Escape" && upcard.showMenu(false));

addEventListener("animationstart", ({ animationName, target }) => {
  const shoe = animationName === "deal" && target.closest(".table")?.querySelector(".shoe");
  if (!shoe) return;
  const from = shoe.getBoundingClientRect(), to = target.getBoundingClientRect();
  target.style.setProperty("--dx", `${from.x + from.width / 2 - to.x - to.width / 2}px`);
  target.style.setProperty("--dy", `${from.y + from.height / 2 - to.y - to.height / 2}px`);
});

addEventListener("load", () => {
  // NiceGUI reloads when connecting times out. With the network still down, that would leave an error page for good.
  const handlers = [...(window.socket?.listeners("connect_error") ?? [])];
  window.socket?.off("connect_error").on("connect_error", (error) => {
    const reachable = fetch(document.querySelector("link[rel~=icon]").href, { cache: "no-store" });
    reachable.then(() => handlers.forEach((handler) => handler(error)), () => {});
  });
});

// Vue keeps an empty entry for every element that was ever removed, which adds up on a page left open for days.
setInterval(() => {
  const refs = (typeof mounted_app === "object" && mounted_app.$.refs) || {};
  for (const name in refs) if (!refs[name]) delete refs[name];
}, 5000);
