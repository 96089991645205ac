/** The browser's own speech, one utterance at a time, in the page's language. */

/** Some browsers never report the end of an utterance, as when the phone was locked meanwhile. */
const LONGEST_UTTERANCE_MS = 20_000;

export interface Voice {
  /** Cuts short whatever is being said. `onEnd` is called only if this is not cut short in turn. */
  say(text: string, onEnd: () => void): void;
  stop(): void;
}

export function createVoice(): Voice {
  let current: SpeechSynthesisUtterance | null = null;
  let timer = 0;

  function stop(): void {
    clearTimeout(timer);
    if (current) speechSynthesis.cancel();
    current = null;
  }

  function say(text: string, onEnd: () => void): void {
    stop();
    // Some voices stumble over the marks that `isolate` puts around a name.
    const utterance = new SpeechSynthesisUtterance(text.replace(/[\u2068\u2069]/g, ""));
    const language = document.documentElement.lang;
    utterance.lang = navigator.languages.find((each) => each.startsWith(language)) ?? language;
    utterance.voice = installedVoice(utterance.lang, language);
    const end = () => {
      if (current !== utterance) return;
      stop();
      onEnd();
    };
    utterance.onend = utterance.onerror = end;
    timer = window.setTimeout(end, LONGEST_UTTERANCE_MS);
    current = utterance;
    speechSynthesis.speak(utterance);
  }

  return { say, stop };
}

/**
 * A voice on this device, if the browser might otherwise pick one that needs the internet and sends
 * the words there. If not, the browser's own choice is the best.
 */
function installedVoice(dialect: string, language: string): SpeechSynthesisVoice | null {
  const voices = speechSynthesis.getVoices().filter(({ lang }) => lang.startsWith(language));
  const installed = voices.filter((voice) => voice.localService);
  if (installed.length === voices.length) return null;
  return (
    installed.find((voice) => voice.default) ??
    installed.find((voice) => voice.lang === dialect) ??
    installed[0] ??
    null
  );
}
