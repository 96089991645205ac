import { mdiClose } from "@mdi/js";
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

/** What must not be hidden behind a dialog, and so is repeated in whichever one is open. */
export const UrgentNotice = createContext<ComponentChildren>(null);

/** A modal dialog that is open for as long as it is rendered. */
export function Dialog({ title, picture, onClose, children, ...props }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class={props.class} aria-labelledby={titleId} onClose={onClose}>
      {picture}
      <h2 id={titleId}>{title}</h2>
      {useContext(UrgentNotice)}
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
