// A display keeps the screen awake, and goes full screen when asked.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
addEventListener("pointerup", stayAwake, { once: true });
stayAwake();

addEventListener("click", ({ target }) => target.closest(".full-screen") && document.documentElement.requestFullscreen());
