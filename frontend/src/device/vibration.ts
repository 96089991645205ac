import { settings } from "./settings";

export function vibrate(pattern: VibratePattern): void {
  if (settings.value.sound && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}
