import { useLayoutEffect, useRef } from "preact/hooks";
import type { Pages } from "./texts";

function Screen({ pages: { picture, screens, hasFont }, index }: { pages: Pages; index: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const height = picture.height / screens.length;
  const words = screens[index]?.map(({ text }) => text).join("\n");
  useLayoutEffect(() => canvas.current?.getContext("2d")?.drawImage(picture, 0, -index * height), [picture, index]);
  return (
    <figure class="screen">
      <canvas ref={canvas} role="img" aria-label={words} width={picture.width} height={height} />
      <figcaption>
        Screen {index + 1} of {screens.length}
        {!hasFont && <pre>{words}</pre>}
      </figcaption>
    </figure>
  );
}

/** A text in the game's box, screen by screen. */
export const Screens = ({ pages }: { pages?: Pages }) => (
  <>
    {pages?.screens.map((_, index) => (
      <Screen key={index} {...{ pages, index }} />
    ))}
  </>
);
