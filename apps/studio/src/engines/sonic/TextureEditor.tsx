import { Button } from "../../ui/controls";
import { useLibrary, usePictureUrl } from "../../ui/hooks";
import { zipNamed } from "../../workspace/destinations";
import { exportFiles } from "../../workspace/saving";
import { openFile, versionOf } from "../../workspace/state";
import { conversion, run } from "../../workspace/verbs";
import type { Item } from "../view";
import { archiveName, type TextureInfo } from "./textures";

type Texture = NonNullable<TextureInfo["textures"]>[number];

/** The pictures by ID. A texture that can't be read is left out, so that the others still show. */
async function loadPictures(file: string, textures: readonly Texture[]): Promise<Map<number, Blob | undefined>> {
  const readable = textures.filter(({ readable }) => readable).map(({ id }) => String(id));
  if (readable.length === 0) return new Map();
  const select = readable.length < textures.length ? readable : undefined;
  const { report, outputs } = await run(conversion([file], "pack/", { select }));
  return new Map((report.textures as { id: number; path: string }[]).map(({ id, path }) => [id, outputs.get(path)]));
}

function Picture({ texture: { id, name, width, height, format }, png }: { texture: Texture; png?: Blob }) {
  const url = usePictureUrl(png);
  return (
    <figure>
      <div>{url && <img src={url} alt={name} />}</div>
      <figcaption>
        <b>{`${id} ${name}`}</b>
        <small>{`${width} × ${height}, ${format}`}</small>
      </figcaption>
    </figure>
  );
}

export function TextureEditor({ item: { file } }: { item: Item }) {
  const { textures = [] }: Partial<TextureInfo> = openFile.value.get(file)?.info ?? {};
  const { value: pictures, error } = useLibrary(() => loadPictures(file, textures), file, [versionOf([file])]);
  const name = archiveName(file).replace(/\..*/, "");
  return (
    <main class="textures">
      <div class="toolbar stage-tools">
        <Button
          icon="save"
          label="Texture pack"
          hint="Download the pictures with their index.txt, for the textures folder of a mod"
          onClick={() => exportFiles(() => conversion([file], `${name}/`), zipNamed(`${name}.zip`))}
        />
      </div>
      {error && (
        <p class="stage-message" role="status">
          {error}
        </p>
      )}
      <div class="scroll">
        {textures.map((texture) => (
          <Picture key={texture.id} texture={texture} png={pictures?.get(texture.id)} />
        ))}
      </div>
    </main>
  );
}
