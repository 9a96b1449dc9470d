// The table's sounds, made from noise and sine waves. The server names one in the felt's data-cue.
let audio, noise;

export function wake() {
  if (audio) return void audio.resume();
  audio = new AudioContext();
  noise = audio.createBuffer(1, audio.sampleRate / 2, audio.sampleRate);
  noise.getChannelData(0).forEach((_, index, samples) => (samples[index] = Math.random() * 2 - 1));
}

function play(source, output, delay, length, volume) {
  const start = audio.currentTime + delay;
  const gain = new GainNode(audio, { gain: 0 });
  gain.gain.setValueAtTime(0, start);
  gain.gain.linearRampToValueAtTime(volume, start + Math.min(0.012, length / 8));
  gain.gain.exponentialRampToValueAtTime(0.0005, start + length);
  output.connect(gain).connect(audio.destination);
  source.start(start);
  source.stop(start + length);
}

function hiss(delay, length, frequency, Q, volume) {
  const source = new AudioBufferSourceNode(audio, { buffer: noise });
  play(source, source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency, Q })), delay, length, volume);
}

function tone(delay, length, frequency, volume) {
  const source = new OscillatorNode(audio, { frequency });
  play(source, source, delay, length, volume);
}

const SOUNDS = {
  card: () => [hiss(0, 0.14, 2600 + Math.random() * 900, 0.7, 0.09), hiss(0.13, 0.05, 500, 1, 0.08)],
  chips: () => [0, 0.05, 0.085].map((delay) => hiss(delay, 0.04, 4200 + Math.random() * 1400, 12, 0.45)),
  shuffle: () => Array.from({ length: 18 }, (_, index) => hiss(index * 0.03, 0.04, 2400, 1, 0.06)),
  win: () => [659, 880, 1109].map((frequency, index) => tone(index * 0.08, 0.45, frequency, 0.035)),
  "big-win": () => [SOUNDS.chips(), [523, 659, 784, 1047, 1319].map((frequency, index) => tone(index * 0.07, 0.6, frequency, 0.04))],
  blackjack: () => [[784, 0], [784, 0.11], [784, 0.22], [1047, 0.36], [1319, 0.36], [1568, 0.36]].map(([frequency, delay]) => tone(delay, delay > 0.3 ? 1 : 0.12, frequency, 0.04)),
  "side-win": () => [1568, 2093, 1760, 2349, 2637].map((frequency, index) => tone(index * 0.055, 0.25, frequency, 0.022)),
  push: () => [0, 0.14].map((delay) => tone(delay, 0.12, 440, 0.03)),
  loss: () => [262, 196].map((frequency, index) => tone(index * 0.16, 0.35, frequency, 0.04)),
  turn: () => [784, 1047].map((frequency, index) => tone(index * 0.12, 0.3, frequency, 0.05)),
};

// Browsers allow sound only after a press. Starting it takes a moment, which the press itself must not wait for.
const audible = () => document.querySelector("[data-sound=on] .table");
for (const type of ["pointerup", "keyup"]) addEventListener(type, () => audible() && setTimeout(wake, 120), true);

new MutationObserver((changes) => {
  const cue = changes.at(-1).target.dataset.cue?.split(" ")[0];
  if (cue === "turn" && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  if (audio?.state === "running" && audible()) SOUNDS[cue]?.();
}).observe(document.documentElement, { subtree: true, attributeFilter: ["data-cue"] });
