import { mdiClose } from "@mdi/js";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n/translate";
import { Icon } from "./Icon";

interface Props {
  title: string;
  class?: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal dialog that is open for as long as it is rendered. */
export function Dialog({ title, onClose, children, ...props }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class={props.class} aria-labelledby={titleId} onClose={onClose}>
      <h2 id={titleId}>{title}</h2>
      {children}
      <button
        type="button"
        class="close"
        aria-label={t("Close")}
        onClick={() => dialog.current?.close()}
      >
        <Icon path={mdiClose} />
      </button>
    </dialog>
  );
}
