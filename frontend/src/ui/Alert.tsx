import type { ComponentChildren } from "preact";

/** A line of news above the table. Any children, such as buttons, follow the text. */
export const Alert = (props: { text: ComponentChildren; children?: ComponentChildren }) => (
  <div class="alert">
    <p>{props.text}</p>
    {props.children}
  </div>
);
