import { Button, Facts, Section, Vector } from "../../ui/controls";
import { Choice, NumberInput } from "../../ui/fields";
import { useLibrary, usePictureUrl } from "../../ui/hooks";
import { openFiles } from "../../workspace/opening";
import { pickFiles } from "../../workspace/picking";
import { convert } from "../../workspace/verbs";
import { detailsOf, inputsFor, shortName, type Asset, type BodyDetails } from "./assets";
import { idOfAsset } from "./cast";
import { setOffset } from "./edits";
import { exportGltf } from "./exchange";
import { oniVersion } from "./levels";
import "./oni.css";
import { exportPackage } from "./packaging";

function TexturePicture({ asset }: { asset: Asset }) {
  const load = () => convert(inputsFor(asset), "png", { select: asset.name });
  const { value: png, error } = useLibrary(load, idOfAsset(asset), [oniVersion.value]);
  const url = usePictureUrl(png);
  return url ? <img class="oni-texture" src={url} alt="The texture" /> : <p class="hint">{error}</p>;
}

export function AssetSection({ asset, over }: { asset: Asset; over?: Asset }) {
  const { value: details } = useLibrary(() => detailsOf(asset), idOfAsset(asset), [oniVersion.value]);
  const { type, from_state: from, to_state: to, attacks, width, height, pixel_format: format } = details ?? {};
  return (
    <Section title={asset.name}>
      {(type ?? format) !== undefined && (
        <Facts
          facts={{
            Type: type,
            States: from && `${from} → ${to ?? ""}`,
            Hits: attacks?.map(({ start, end, bones }) => `${start}–${end} with ${bones.join(", ")}`).join("; "),
            "Victim plays": details?.throw?.target_type.toString(),
            "Played on": over && shortName(over),
            Picture: format && `${width ?? 0} × ${height ?? 0}, ${format}`,
          }}
        />
      )}
      {asset.tag === "TXMP" && <TexturePicture asset={asset} />}
    </Section>
  );
}

interface BodyProps {
  body: Asset;
  /** The TRBS or TRCM that has the bones. */
  owner: Asset;
  details: BodyDetails;
  lod: number;
  setLod: (lod: number) => void;
  bone: number;
  chooseBone: (bone: number) => void;
}

export function BodySection({ body, owner, details, lod, setLod, bone, chooseBone }: BodyProps) {
  const levels = details.lod_triangles.map((count, level) => [level, `${level}: ${count} triangles`] as const);
  const bones = details.bones.map(({ name }, index) => [index, name] as const);
  const { name = "", translation = [] } = details.bones[bone] ?? details.bones[0] ?? {};
  return (
    <Section title={`Body: ${shortName(body)}`}>
      {levels.length > 1 && <Choice label="Detail" value={lod} choices={levels} onChange={setLod} />}
      <Choice label="Bone" value={bone} choices={bones} onChange={chooseBone} />
      <Vector
        key={`${idOfAsset(owner)} ${name}`}
        label="Offset"
        hint="From the parent bone, along its axes, in decimetres"
      >
        {translation.map((value, axis) => (
          <NumberInput
            label={`Offset ${"XYZ".charAt(axis)}`}
            value={value}
            onChange={(to) => setOffset(owner, name, axis, to)}
          />
        ))}
      </Vector>
    </Section>
  );
}

interface ExchangeProps {
  body: Asset;
  animation?: Asset;
  hasVictim: boolean;
  lod: number;
}

export function ExchangeSection({ body, animation, hasVictim, lod }: ExchangeProps) {
  return (
    <Section title="Blender and sharing">
      <div class="row">
        <Button icon="save" label="Export glTF" onClick={() => exportGltf(body, animation, lod, hasVictim)} />
        <Button icon="file" label="Import glTF" onClick={async () => openFiles(await pickFiles())} />
        <Button
          icon="save"
          label="Mod package"
          hint="Download your changes for the Anniversary Edition"
          onClick={exportPackage}
        />
      </div>
      <p class="hint">Set Blender to 60 frames a second first. For a new move, drop a BVH, glTF or VRMA clip here.</p>
    </Section>
  );
}
