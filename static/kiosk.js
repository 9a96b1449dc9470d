// A display keeps the screen awake, goes full screen when asked, and starts its sound unasked if the browser lets it.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
addEventListener("pointerup", stayAwake, { once: true });
stayAwake();

addEventListener("click", ({ target }) => {
  if (target.closest(".full-screen")) document.documentElement.requestFullscreen?.();
});

import("./sound.js").then((sound) => sound.wake());
