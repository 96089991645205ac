import type { ComponentChildren } from "preact";

interface Props {
  /** One `li` for each player. */
  children: ComponentChildren;
  freeSeats: number;
  middle: ComponentChildren;
}

/** Up to six seats, clockwise round a table, before the deal. */
export function RoundTable({ children, freeSeats, middle }: Props) {
  return (
    <div class="round-table">
      <ul class="seats">
        {children}
        {Array.from({ length: freeSeats }, (_, index) => (
          <li key={index} class="free" aria-hidden="true" />
        ))}
      </ul>
      <div class="tabletop">{middle}</div>
    </div>
  );
}
