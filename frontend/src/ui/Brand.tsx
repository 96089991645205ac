import { mdiCrown } from "@mdi/js";
import type { ComponentChildren } from "preact";
import { Icon } from "./Icon";

/** The link to the home page. */
export const Brand = ({ children }: { children: ComponentChildren }) => (
  <a class="brand" href="/">
    <Icon path={mdiCrown} />
    {children}
  </a>
);
