import type { ComponentProps } from "preact";
import { Icon } from "./Icon";

type Props = Omit<ComponentProps<"button">, "class"> & { class?: string; icon?: string };

export const Button = ({ icon, children, ...props }: Props) => (
  <button type="button" {...props} class={props.class ? `button ${props.class}` : "button"}>
    {icon && <Icon path={icon} />}
    {children}
  </button>
);

/** A picture alone. `label` is for screen readers. */
export const IconButton = ({ icon, label, ...props }: Props & { icon: string; label: string }) => (
  <button type="button" aria-label={label} {...props}>
    <Icon path={icon} />
  </button>
);
