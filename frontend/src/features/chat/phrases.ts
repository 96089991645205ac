import { t } from "../../i18n/translate";

/**
 * By their English, which is what is sent, so that each reader gets their own language.
 * `game/table/phrases.py` lists the same ones.
 */
export const phrases = () =>
  new Map([
    ["Hello!", t("Hello!")],
    ["Nice one!", t("Nice one!")],
    ["Oops!", t("Oops!")],
    ["So close!", t("So close!")],
    ["One moment", t("One moment")],
    ["Good game", t("Good game")],
  ]);
