import { mdiClose } from "@mdi/js";
import { signal } from "@preact/signals";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n/translate";
import { IconButton } from "./Button";

interface Props {
  title: string;
  class?: string;
  /** Above the title. */
  picture?: ComponentChildren;
  onClose: () => void;
  children: ComponentChildren;
}

/** What must not be hidden behind a dialog, and so is shown in whichever one is on top. */
export const UrgentNotice = createContext<ComponentChildren>(null);

/** The ids of those that are open, the top one last. */
const stack = signal<string[]>([]);

/** A modal dialog that is open for as long as it is rendered. */
export function Dialog({ title, picture, onClose, children, ...props }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const urgent = useContext(UrgentNotice);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    stack.value = [...stack.peek(), titleId];
    return () => {
      stack.value = stack.peek().filter((id) => id !== titleId);
    };
  }, []);
  return (
    <dialog ref={dialog} class={props.class} aria-labelledby={titleId} onClose={onClose}>
      {picture}
      <h2 id={titleId}>{title}</h2>
      {stack.value.at(-1) === titleId && urgent}
      {children}
      <IconButton
        icon={mdiClose}
        class="close"
        label={t("Close")}
        onClick={() => dialog.current?.close()}
      />
    </dialog>
  );
}
