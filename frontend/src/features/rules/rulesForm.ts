/** Scripts the rules form: applies presets, hides options that do not apply, and copies a link. */

import { copyText } from "../../device/clipboard";
import { joinSentences, periodList } from "../../i18n/lists";
import { t } from "../../i18n/translate";

type Values = Record<string, string>;

interface RuleData {
  standard: Values;
  presets: Record<string, Values>;
  applies: Record<string, string[]>;
  targets: Record<string, number>;
  scoringTitles: Values;
  /** The form's other choices that a link carries, with their standard values. */
  tableSettings: Values;
}

const byId = (id: string) => document.getElementById(id) as HTMLElement;

export function enhanceRulesForm(form: HTMLFormElement, data: RuleData): void {
  const control = (name: string) => form.elements.namedItem(name) as HTMLInputElement;
  const inputs = (name: string) => [...form.querySelectorAll<HTMLInputElement>(`[name="${name}"]`)];
  const applies = (name: string) => !!data.applies[name]?.includes(control("scoring").value);
  const options = Object.keys(data.standard);
  const waysOfPlay = options.filter((name) => inputs(name)[0]?.closest("#ways-of-play"));
  const differing = (names: string[], from: Values) =>
    names.filter((name) => applies(name) && control(name).value !== from[name]);
  const usualTarget = () => String(data.targets[control("scoring").value] ?? data.standard.target);
  // The offline form has no link to copy.
  const copy = document.getElementById("copy-rules") ?? document.createElement("button");
  const copyLabel = copy.textContent;

  function sentence(name: string): string {
    const { dataset, value } = control(name);
    const chosen = inputs(name)
      .find((input) => input.checked)
      ?.closest("label");
    return chosen?.textContent.trim() ?? dataset.says?.replace(/\{\w*\}/, value) ?? "";
  }

  function refresh(): void {
    const scoring = control("scoring").value;
    for (const name of options) {
      inputs(name)[0]?.closest(".field")?.toggleAttribute("hidden", !applies(name));
    }
    for (const preset of inputs("preset")) {
      preset.checked = !differing(waysOfPlay, data.presets[preset.value] ?? {}).length;
    }
    const changes = differing(waysOfPlay, data.standard).map(sentence);
    byId("changes").textContent =
      joinSentences(...changes, ...settingSentences()) || t("The standard way to play.");
    const length = options.filter((name) => name !== "scoring" && !waysOfPlay.includes(name));
    const scored = [data.scoringTitles[scoring] ?? "", ...length.filter(applies).map(sentence)];
    byId("scoring-title").textContent = periodList(scored);
    copy.textContent = copyLabel;
  }

  function changedSettings(): string[] {
    const unused = control("when")?.value === "days" ? "clock" : "days";
    return Object.entries(data.tableSettings).flatMap(([name, standard]) =>
      name !== unused && control(name) && control(name).value !== standard ? [name] : [],
    );
  }

  /** Those that are folded away are spelled out, since they are remembered from the last game. */
  const settingSentences = () =>
    changedSettings().flatMap((name) => {
      if (name === "clock")
        return [t("Each turn has a clock of {time}.", { time: sentence(name) })];
      return name === "undo" || name === "hints" ? [sentence(name)] : [];
    });

  function link(): string {
    const changed = differing(options, { ...data.standard, target: usualTarget() });
    const rules = changed.map((name) => `${name}:${control(name).value.trim()}`).join(",");
    const others = changedSettings().map((name) => `&${name}=${control(name).value}`);
    return `${copy.dataset.link}?rules=${rules || "classic"}${others.join("")}`;
  }

  form.addEventListener("input", ({ target }) => {
    const { name, value } = target as HTMLInputElement;
    if (name === "scoring") control("target").value = usualTarget();
    if (name === "preset") {
      for (const option of waysOfPlay) control(option).value = data.presets[value]?.[option] ?? "";
    }
    refresh();
  });

  copy.addEventListener("click", async () => {
    // Only a number can be wrong, and its field has the limits.
    const fields = options.filter(applies).flatMap(inputs);
    const wrong = fields.find(
      (field) => field.type === "number" && !(field.value && field.checkValidity()),
    );
    if (wrong) {
      const rule = wrong.labels?.[0]?.textContent ?? "";
      copy.textContent = t("Not copied. “{rule}” must be from {least} to {most}.", {
        rule,
        least: wrong.min,
        most: wrong.max,
      });
      wrong.closest("details")?.toggleAttribute("open", true);
      return;
    }
    await copyText(link(), copy);
    copy.textContent = t("Link copied");
  });

  for (const fault of form.querySelectorAll("details:has(.errorlist)"))
    fault.toggleAttribute("open");
  // Going back in history restores the fields without an input event.
  addEventListener("pageshow", refresh);
  refresh();
}
