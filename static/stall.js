// Shows the stall notice when the server has been silent for a moment and then fails to answer a pulse.
addEventListener("load", () => {
  const QUIET_MS = 700, ANSWER_MS = 900;
  const classes = document.documentElement.classList;
  let heardAt = performance.now(), askedAt = null;

  window.socket?.on("connect", () => (askedAt = null)).onAny(() => {
    [heardAt, askedAt] = [performance.now(), null];
    if (!classes.contains("stalled")) return;
    classes.remove("stalled");
    dispatchEvent(new Event("upcard-resumed"));
  });

  setInterval(() => {
    const now = performance.now();
    if (document.hidden || !window.did_handshake) return;
    if (askedAt === null && now - heardAt > QUIET_MS) {
      askedAt = now;
      emitEvent("pulse");
    } else if (askedAt !== null && now - askedAt > ANSWER_MS) {
      classes.add("stalled");
    }
  }, 150);
});
