import { mdiStar } from "@mdi/js";
import { tp } from "../i18n/translate";
import { artUrl } from "../ui/art";
import { type Card, isJoker, isRed, isUnnamedJoker, rankOf, suitOf } from "./cards";
import { type FaceStyle, faceStyle } from "./faceStyle";
import { rankLabel } from "./names";
import { pipPlaces, SUIT_PATHS } from "./pips";

/** The middle and baseline of the rank, the width of a "10", and the suit's middle and size. */
const INDEXES = {
  full: { x: 15.5, baseline: 31, ten: 25, suitY: 46, suitSize: 22 },
  small: { x: 22.5, baseline: 44, ten: 38, suitY: 67, suitSize: 35 },
  largePrint: { x: 26, baseline: 53, ten: 45, suitY: 76, suitSize: 40 },
};

interface Props {
  card: Card;
  style?: FaceStyle;
  isMarked?: boolean;
}

/** Draws a card in a box of 100 by 140. Its rank and suit never wait for a picture. */
export function CardFace({ card, style = faceStyle(), isMarked }: Props) {
  const color = isUnnamedJoker(card) ? "" : isRed(card) ? "red" : "black";
  return (
    <svg
      class={`face ${style} ${color}${isJoker(card) ? " wild" : ""}${isMarked ? " marked" : ""}`}
      viewBox="0 0 100 140"
      aria-hidden="true"
    >
      {isUnnamedJoker(card) ? <Joker style={style} /> : <Named card={card} style={style} />}
    </svg>
  );
}

function Named({ card, style }: { card: Card; style: FaceStyle }) {
  const { x, baseline, ten, suitY, suitSize } = INDEXES[style];
  const [label, suit] = [rankLabel(card), SUIT_PATHS[suitOf(card)]];
  const narrowed = label.length > 1 && { textLength: ten, lengthAdjust: "spacingAndGlyphs" };
  return (
    <>
      <text x={x} y={baseline} {...narrowed}>
        {label}
      </text>
      <Pip path={suit} x={x} y={suitY} size={suitSize} />
      {style === "small" && <Pip path={suit} x={79} y={22} size={31} />}
      <Middle card={card} style={style} />
    </>
  );
}

function Middle({ card, style }: { card: Card; style: FaceStyle }) {
  const [rank, suit] = [rankOf(card), SUIT_PATHS[suitOf(card)]];
  const center = style === "full" ? { x: 62, y: 70 } : { x: 69, y: 107 };
  if (isJoker(card)) return <Pip path={mdiStar} class="star" {...center} size={56} />;
  if ("KQJ".includes(rank) && style !== "largePrint") return <Figure card={card} style={style} />;
  if (style !== "full" || rank === "A")
    return <Pip path={suit} class="large" {...center} size={58} />;
  return pipPlaces(rank).map(([column, row]) => (
    <Pip
      key={`${column} ${row}`}
      path={suit}
      x={center.x + 18 * column}
      y={center.y + 46 * row}
      size={row > 0 ? -24 : 24}
    />
  ));
}

/** The picture has only the top half, which on a small card is cropped to head and shoulders. */
function Figure({ card, style }: { card: Card; style: FaceStyle }) {
  const picture = { href: artUrl(`${card}.webp`), preserveAspectRatio: "xMidYMin slice" };
  if (style === "small") return <image {...picture} x="43" y="76" width="53" height="60" />;
  const half = { ...picture, x: 30, y: 7, width: 64, height: 63.3 };
  return (
    <>
      <image {...half} />
      <image {...half} transform="rotate(180 62 70)" />
      <rect class="frame" x="30" y="7" width="64" height="126" rx="1" />
    </>
  );
}

interface PipProps {
  path: string | undefined;
  x: number;
  y: number;
  /** A negative one is upside down. */
  size: number;
  class?: string;
}

function Pip({ path, x, y, size, ...props }: PipProps) {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 24})`;
  return <path d={path} transform={transform} class={props.class} />;
}

function Joker({ style }: { style: FaceStyle }) {
  const { x, suitSize } = INDEXES[style];
  // It runs up the edge to the star, and is narrowed to fit in a language where it is long.
  const word = tp("card face", "JOKER");
  const top = 8 + suitSize * 1.2;
  const length = Math.min(word.length * (style === "full" ? 11 : 14), 134 - top);
  return (
    <>
      <Pip path={mdiStar} class="star" x={x} y={4 + suitSize * 0.6} size={suitSize * 1.2} />
      <text
        class="word"
        transform={`translate(${x + suitSize * 0.33} ${top + length / 2}) rotate(-90)`}
        textLength={length}
        lengthAdjust="spacingAndGlyphs"
      >
        {word}
      </text>
      <Middle card="X1" style={style} />
    </>
  );
}
