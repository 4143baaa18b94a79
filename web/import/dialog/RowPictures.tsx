import { extent } from "d3-array";
import type { JSX } from "preact";
import { Scroller } from "../../draw/Numbers.tsx";
import type { Cell } from "../../shell/results/csv.ts";
import type { Shape } from "../parse/roles.ts";

export const mostPictures = 24;

interface RowPicturesProps {
  name: string;
  shape: Shape;
  /** Each row's caption, and its pictures one below the other, such as a probe and what it recalls. */
  rows: { caption: string; pictures: readonly (readonly Cell[])[] }[];
}

/** Rows as pictures, in ink on paper: the greatest value is black, and a blank is left clear. */
export function RowPictures({ name, shape: [height, width], rows }: RowPicturesProps): JSX.Element {
  const all = rows.flatMap(({ pictures }) => pictures.flat()) as (number | null)[];
  const [low = 0, high = 1] = extent(all, (value) => value);
  const paint = (cells: readonly Cell[]) => (canvas: HTMLCanvasElement | null) => {
    const image = new ImageData(width, height);
    for (const [i, cell] of cells.entries()) {
      const gray = 255 - (255 * (Number(cell) - low)) / (high - low || 1);
      image.data.set([gray, gray, gray, cell === null ? 0 : 255], 4 * i);
    }
    canvas?.getContext("2d")?.putImageData(image, 0, 0);
  };
  return (
    <div class="row-pictures">
      <Scroller name={name}>
        {rows.map(({ caption, pictures }, i) => (
          <figure key={i}>
            {pictures.map((cells, k) => (
              <canvas
                key={k}
                ref={paint(cells)}
                width={width}
                height={height}
                role="img"
                aria-label={k > 0 ? `The answer to ${caption}` : caption}
              />
            ))}
            <figcaption title={caption}>{caption}</figcaption>
          </figure>
        ))}
      </Scroller>
    </div>
  );
}
