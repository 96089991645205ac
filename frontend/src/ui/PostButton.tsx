import type { ComponentChildren } from "preact";
import { csrfToken } from "../device/api";

interface Props {
  action: string;
  class: string;
  autofocus?: boolean;
  children: ComponentChildren;
}

/** A button that leaves the page by sending a form with no fields. */
export function PostButton({ action, children, ...props }: Props) {
  return (
    <form class="post-button" method="post" action={action}>
      <input type="hidden" name="csrfmiddlewaretoken" value={csrfToken()} />
      <button type="submit" {...props}>
        {children}
      </button>
    </form>
  );
}
