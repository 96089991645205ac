import { Button } from "./Button";
import { Icon } from "./Icon";

type Props = { icon: string; label: string };

export const MenuItem = ({ icon, label, run }: Props & { run: () => unknown }) => (
  <Button icon={icon} onClick={run}>
    {label}
  </Button>
);

export const MenuLink = ({ icon, label, href }: Props & { href: string }) => (
  <a class="button" href={href}>
    <Icon path={icon} />
    {label}
  </a>
);
