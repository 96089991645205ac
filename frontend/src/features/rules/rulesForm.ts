/** Scripts the rules form: applies presets, hides options that do not apply, and copies a link. */

import { copyText } from "../../device/clipboard";
import { joinSentences, periodList } from "../../i18n/lists";
import { t } from "../../i18n/translate";
import { enhanceCardValues } from "./cardValues";

type Values = Record<string, string>;

interface RuleData {
  standard: Values;
  /** The options that each one sets. */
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
  const usualTarget = (scoring = control("scoring").value) =>
    String(data.targets[scoring] ?? data.standard.target);
  const showCardValues = enhanceCardValues(control("values"));
  let preset: HTMLInputElement | undefined;
  // The offline form has no link to copy.
  const copy = document.getElementById("copy-rules") ?? document.createElement("button");
  const sheet = document.querySelector<HTMLAnchorElement>("#rule-sheet");
  const copyLabel = copy.textContent;

  /** What a preset sets. A player's own set of rules has every option, as the text of a link. */
  function optionsOf({ value, dataset }: HTMLInputElement): Values {
    if (!dataset.rules) return data.presets[value] ?? {};
    const own: Values = Object.fromEntries(dataset.rules.split(",").map((p) => p.split(":")));
    const usual: Values = { ...data.standard, target: usualTarget(own.scoring ?? "") };
    return Object.fromEntries(options.map((name) => [name, own[name] ?? usual[name] ?? ""]));
  }

  function matches(choice: HTMLInputElement): boolean {
    const values = optionsOf(choice);
    return !differing(Object.keys(values), values).length;
  }

  /** Scoring that came with the last preset goes with it. */
  function apply(choice: HTMLInputElement): void {
    const values = optionsOf(choice);
    if (values.scoring || (preset && optionsOf(preset).scoring)) {
      const scoring = values.scoring ?? data.standard.scoring ?? "";
      const usual = { ...data.standard, scoring, target: usualTarget(scoring) };
      for (const [name, value] of Object.entries(usual)) control(name).value = value;
    }
    for (const [name, value] of Object.entries(values)) control(name).value = value;
    preset = choice;
  }

  function sentence(name: string): string {
    if (name === "values") return control(name).value && t("Own card values.");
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
    preset = preset && matches(preset) ? preset : inputs("preset").findLast(matches);
    for (const choice of inputs("preset")) choice.checked = choice === preset;
    showCardValues();
    const changes = differing(waysOfPlay, data.standard).map(sentence);
    byId("changes").textContent =
      joinSentences(...changes, ...settingSentences()) || t("The standard way to play.");
    const length = options.filter((name) => name !== "scoring" && !waysOfPlay.includes(name));
    const details = joinSentences(...length.filter(applies).map(sentence));
    const scored = [data.scoringTitles[scoring] ?? "", details];
    byId("scoring-title").textContent = periodList(scored.filter(Boolean));
    const named = preset?.dataset.rules ? `&name=${encodeURIComponent(preset.value)}` : "";
    if (sheet) sheet.search = `?rules=${rulesAsText()}${named}`;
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

  function rulesAsText(): string {
    const changed = differing(options, { ...data.standard, target: usualTarget() });
    return changed.map((name) => `${name}:${control(name).value.trim()}`).join(",") || "classic";
  }

  function link(): string {
    const others = changedSettings().map((name) => `&${name}=${control(name).value}`);
    return `${copy.dataset.link}?rules=${rulesAsText()}${others.join("")}`;
  }

  form.addEventListener("input", ({ target }) => {
    const { name } = target as HTMLInputElement;
    if (name === "scoring") control("target").value = usualTarget();
    if (name === "preset") apply(target as HTMLInputElement);
    refresh();
  });

  copy.addEventListener("click", async () => {
    // Only a number can be wrong, and its field has the limits.
    const ranks = form.querySelectorAll<HTMLInputElement>(
      ":not([hidden]) > .ranks:not([hidden]) input",
    );
    const fields = [...options.filter(applies).flatMap(inputs), ...ranks];
    const wrong = fields.find(
      (field) => field.type === "number" && !(field.value && field.checkValidity()),
    );
    if (wrong) {
      const rule = wrong.labels?.[0]?.textContent.trim() ?? "";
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
