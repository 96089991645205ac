/** Soft sounds, synthesized so that there is nothing to download. */

import { settings } from "./settings";

let audio: AudioContext | null = null;
let noiseBuffer: AudioBuffer | null = null;

/** Starts audio at each gesture. Browsers allow sound only after one, and may suspend it again. */
export function enableSoundOnGesture(): void {
  for (const gesture of ["pointerup", "keydown"]) {
    addEventListener(gesture, () => setTimeout(resumeAudio), { capture: true });
  }
}

function resumeAudio(): void {
  if (!settings.value.sound || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

function envelope(context: AudioContext, start: number, seconds: number, peak: number): GainNode {
  const volume = new GainNode(context, { gain: 0 });
  volume.gain.setValueAtTime(0, start);
  volume.gain.linearRampToValueAtTime(peak, start + 0.008);
  volume.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  volume.connect(context.destination);
  return volume;
}

function whiteNoise(context: AudioContext): AudioBuffer {
  const buffer = context.createBuffer(1, context.sampleRate * 0.3, context.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let index = 0; index < samples.length; index++) samples[index] = Math.random() * 2 - 1;
  return buffer;
}

/** Paper on felt: a burst of filtered noise. */
function rustle(context: AudioContext, delay: number, seconds: number, frequency: number): void {
  const start = context.currentTime + delay;
  noiseBuffer ??= whiteNoise(context);
  const noise = new AudioBufferSourceNode(context, { buffer: noiseBuffer });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency });
  noise.connect(filter).connect(envelope(context, start, seconds, 0.35));
  noise.start(start, 0, seconds);
}

function notes(context: AudioContext, frequencies: number[], gap: number, seconds: number): void {
  for (const [index, frequency] of frequencies.entries()) {
    const start = context.currentTime + index * gap;
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    tone.connect(envelope(context, start, seconds, 0.12));
    tone.start(start);
    tone.stop(start + seconds);
  }
}

const SOUNDS = {
  play: (context) => rustle(context, 0, 0.09, 1500),
  move: (context) => rustle(context, 0, 0.28, 900),
  draw: (context) => rustle(context, 0, 0.16, 2800),
  undo: (context) => rustle(context, 0, 0.2, 600),
  deal: (context) => {
    for (let card = 0; card < 8; card++) rustle(context, card * 0.06, 0.07, 2200);
  },
  refused: (context) => notes(context, [196], 0, 0.16),
  turn: (context) => notes(context, [659, 880], 0.11, 0.45),
  chat: (context) => notes(context, [988], 0, 0.12),
  nudge: (context) => notes(context, [880, 880, 1175], 0.14, 0.3),
  win: (context) => notes(context, [523, 659, 784, 1047, 1319], 0.1, 0.7),
  over: (context) => notes(context, [523, 392], 0.16, 0.5),
} satisfies Record<string, (context: AudioContext) => void>;

export function playSound(sound: keyof typeof SOUNDS): void {
  // After the next frame, so that the card never waits for its sound.
  if (settings.value.sound)
    setTimeout(() => audio?.state === "running" && SOUNDS[sound](audio), 20);
}
