import { t } from "../../i18n/translate";

/**
 * Reactions that need no reading. Each is sent as its emoji, and shown as a picture. A phone's top
 * bar has room for only the first few.
 */
export const reactions = () => [
  { emoji: "👍", picture: "thumbs-up", label: t("Thumbs up") },
  { emoji: "😂", picture: "face-with-tears-of-joy", label: t("Laugh") },
  { emoji: "😮", picture: "face-with-open-mouth", label: t("Wow") },
  { emoji: "🎉", picture: "party-popper", label: t("Hooray") },
  { emoji: "😢", picture: "crying-face", label: t("Cry") },
  { emoji: "👋", picture: "waving-hand", label: t("Wave") },
];

export const reactionIn = (text: string) => reactions().find(({ emoji }) => emoji === text);
