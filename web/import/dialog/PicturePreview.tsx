import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Picture } from "../../data/pictures.ts";
import { Scroller } from "../../draw/Numbers.tsx";
import { Action, ErrorText } from "../../ui/Action.tsx";
import { useAwaited } from "../../ui/awaited.ts";
import { Segmented, Select } from "../../ui/Choices.tsx";
import { loadImage, pixelsOf, shapeWithin } from "../pixels.ts";
import { show, useImport, usesOf } from "./context.ts";
import { Notices } from "./parts.tsx";

const mostPictures = 50;

function Thumbnail({ picture, name }: { picture: Picture; name: string }): JSX.Element {
  const { width, height, pixels } = picture;
  const paint = (canvas: HTMLCanvasElement | null): void => {
    const image = new ImageData(width, height);
    for (let i = 0; i < width * height; i++)
      image.data.set([...pixels.subarray(3 * i, 3 * i + 3), 255], 4 * i);
    canvas?.getContext("2d")?.putImageData(image, 0, 0);
  };
  return <canvas ref={paint} width={width} height={height} role="img" aria-label={name} />;
}

export function PicturePreview({ files }: { files: File[] }): JSX.Element {
  const context = useImport();
  const uses = usesOf(context.labs, ({ pictures }) => pictures);
  const [{ entry, use }, setChosen] = useState(uses[0]);
  const [wanted, setSide] = useState(0);
  const side = use.sides.includes(wanted) ? wanted : use.sides[0];
  const taken = files.slice(0, use.several ? mostPictures : 1);

  const { value, error, pending } = useAwaited(async () => {
    const pictures: Picture[] = [];
    for (const file of taken) {
      const image = await loadImage(file);
      const [first] = pictures;
      const [width, height] = first ? [first.width, first.height] : shapeWithin(image, side);
      pictures.push(pixelsOf(image, width, height));
    }
    const names = taken.map(({ name }) => name.replace(/\.\w+$/, ""));
    return { pictures, names, imported: use.open(pictures, names) };
  }, [use, side]);

  const title = taken.length > 1 ? `${taken.length} pictures` : taken[0].name;
  const unused =
    taken.length < files.length ? [`Left out all pictures after “${taken.at(-1)?.name}”.`] : [];
  const sides = use.sides
    .toSorted((a, b) => a - b)
    .map((key) => ({ key, label: `Up to ${key} pixels a side` }));
  return (
    <>
      <div class="row">
        {uses.length > 1 && (
          <Segmented
            name="Use"
            options={uses.map((each) => each.use.name)}
            value={use.name}
            onChange={(name) => setChosen(uses.find((each) => each.use.name === name) ?? uses[0])}
          />
        )}
        <Select name="Size" options={sides} value={side} onChange={setSide} />
      </div>
      <Scroller name="Pictures">
        <div class="row thumbnails">
          {value?.pictures.map((picture, k) => (
            <Thumbnail key={picture} picture={picture} name={value.names[k]} />
          ))}
        </div>
      </Scroller>
      <Notices notices={[...unused, ...(value?.imported.notices ?? [])]} />
      <div class="row finish">
        {error ? (
          <ErrorText error={error} />
        ) : (
          <p>
            {entry.name}: {use.hint}
          </p>
        )}
        <Action
          key={value}
          primary
          disabled={pending || !value}
          run={async () => value && show(context, entry, { ...value.imported, title })}
        >
          Use this data
        </Action>
      </div>
    </>
  );
}
