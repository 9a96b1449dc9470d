// The keyboard: a key presses the button that is marked with it, and the focus stays among the controls.
const usable = (button) => button && !button.matches(":disabled, [data-shut]") && button.offsetParent;
let lastControl = null; // the one that the keyboard was last on
let movedTo = null; // a control that was given the focus unasked, which Space must not press

// A Latin letter or a digit means itself. On other layouts, a key means what it would on an American keyboard.
const meant = ({ key = "", code = "" }) => {
  const byPlace = code.startsWith("Digit") ? !/^\d$/.test(key) : /^(?![a-z])[\p{L}\p{M}]+$/iu.test(key);
  return (byPlace && code.match(/^(?:Key|Digit)(.)$/)?.[1]) || key;
};

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const { target } = event, key = meant(event);
  const confirms = key === "Enter" || key === " ";
  if (event.repeat) {
    if (confirms && target.closest("button")) event.preventDefault();
    return;
  }
  if (key === "Tab") movedTo = null;
  if (target.closest("input, textarea, .field")) return;
  const selector = `[data-key="${confirms ? "Space" : CSS.escape(key.toUpperCase())}"]`;
  if (key === " " && (target === movedTo || target.matches(".ring[aria-pressed=true]"))) {
    event.preventDefault();
  } else if (confirms ? target.closest("button, a, [role=button]") : key.startsWith("Arrow") && target.closest(".slider")) {
    return;
  }
  const scope = document.querySelector(".q-dialog") ?? document;
  const pressed = [...scope.querySelectorAll(selector)].find(usable) ?? (confirms && scope.querySelector("[data-phase=dealing]"));
  if (!pressed) return;
  event.preventDefault();
  pressed.click();
}, true); // before Quasar's buttons, which keep Space and Enter to themselves

// A button that was clicked gives up the focus, so that Space deals and does not press it again.
addEventListener("click", ({ detail, target }) => {
  const button = detail && target.closest(".fixed :is(.console, .bar, .stage) button");
  if (!button) return;
  button.blur();
  document.querySelector(".controls")?.focus({ preventScroll: true });
  lastControl = null;
}, true);

addEventListener("focusin", ({ target }) => {
  if (!target.matches(".controls")) lastControl = target.closest(".controls, .rings") && target;
});

// When the focused control is withdrawn, the focus waits on the group, then goes to a control that spends nothing new.
new MutationObserver(() => {
  const controls = document.querySelector(".controls"), focused = document.activeElement;
  if (!lastControl || !controls || (focused === lastControl && usable(focused))) return;
  const next = [lastControl, ...controls.querySelectorAll("[data-resting]")].find(usable);
  (movedTo = next ?? controls).focus({ preventScroll: true });
}).observe(document.documentElement, { subtree: true, attributeFilter: ["data-step"] });
