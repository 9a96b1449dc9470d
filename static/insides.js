// Everything that relies on the insides of NiceGUI or Vue, each with the reason that their public interfaces will not do.
// Run the browser tests before raising NiceGUI's bound in pyproject.toml.

// NiceGUI reloads when connecting times out. With the network still down, that would leave an error page for good.
addEventListener("load", () => {
  const handlers = [...(window.socket?.listeners("connect_error") ?? [])];
  window.socket?.off("connect_error").on("connect_error", (error) => {
    const reachable = fetch(document.querySelector("link[rel~=icon]").href, { cache: "no-store" });
    reachable.then(() => handlers.forEach((handler) => handler(error)), () => {});
  });
});

// NiceGUI takes many seconds to notice a stall. A page with a stall notice sends a pulse when the server has been silent
// for a moment, and shows the notice if that goes unanswered.
addEventListener("load", () => {
  const QUIET_MS = 700, ANSWER_MS = 900;
  const classes = document.documentElement.classList;
  let heardAt = performance.now(), askedAt = null;

  window.socket?.on("connect", () => (askedAt = null)).onAny(() => {
    [heardAt, askedAt] = [performance.now(), null];
    if (!classes.contains("stalled")) return;
    classes.remove("stalled");
    upcard.resendEdits();
  });

  setInterval(() => {
    const now = performance.now();
    if (document.hidden || !window.did_handshake || !document.querySelector(".stall")) return;
    if (askedAt === null && now - heardAt > QUIET_MS) {
      askedAt = now;
      emitEvent("pulse");
    } else if (askedAt !== null && now - askedAt > ANSWER_MS) {
      classes.add("stalled");
    }
  }, 150);
});

// NiceGUI lets any reply overwrite a field, however much has been typed since. So edits are numbered, and a field keeps
// its own value until the server says, in `data-heard`, that it has the latest. One that was lost is sent again. The
// server's half is ui/kit/edits.py.
{
  const unheard = new Map();
  upcard.edit = (id, prop, value, emit) => {
    const { props } = mounted_app.elements[id], number = (unheard.get(id)?.number ?? props["data-heard"]) + 1;
    props[prop] = value;
    unheard.set(id, { number, prop, send: () => emit({ number, value }) });
    unheard.get(id).send();
  };
  upcard.resendEdits = () => unheard.forEach(({ send }) => send());
  addEventListener("load", () => window.socket?.prependAny((kind, elements) => {
    if (kind !== "update") return;
    for (const [id, { number, prop }] of unheard) {
      if (!(id in elements)) continue;
      const waits = elements[id]?.props["data-heard"] < number;
      if (elements[id]) elements[id].preserved_props = waits ? [prop] : [];
      if (!waits) unheard.delete(id);
    }
  }));
}

// A browser's translation takes each text node out and puts its own in. Vue goes on writing to the old one, so the text
// would freeze. When it does, the old node takes its place back, and the browser translates the new words.
{
  const homes = new WeakMap();
  const written = new MutationObserver((records) => {
    for (const { target: text } of records) {
      const home = homes.get(text);
      if (text.parentNode) continue;
      const standIns = [...home.childNodes].filter((node) => node.nodeName === "FONT" || node.data);
      home.insertBefore(text, standIns[0] ?? home.firstChild);
      for (const node of standIns) node.remove();
    }
  });
  new MutationObserver((records) => {
    for (const { target, removedNodes } of records) {
      for (const node of removedNodes) {
        if (node.nodeType !== Node.TEXT_NODE || target.nodeName === "FONT") continue;
        homes.set(node, target);
        written.observe(node, { characterData: true });
      }
    }
  }).observe(document.documentElement, { subtree: true, childList: true });
}

// Vue keeps an empty entry for every element that was ever removed, which adds up on a page left open for days.
setInterval(() => {
  const refs = (typeof mounted_app === "object" && mounted_app.$.refs) || {};
  for (const name in refs) if (!refs[name]) delete refs[name];
}, 5000);
