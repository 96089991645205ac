import { Icon } from "./Icon";

export function MenuItem({
  icon,
  label,
  run,
}: {
  icon: string;
  label: string;
  run: () => unknown;
}) {
  return (
    <button type="button" class="button" onClick={run}>
      <Icon path={icon} /> {label}
    </button>
  );
}

export function MenuLink({ icon, label, href }: { icon: string; label: string; href: string }) {
  return (
    <a class="button" href={href}>
      <Icon path={icon} /> {label}
    </a>
  );
}
