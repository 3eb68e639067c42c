import { useEffect, useState } from "preact/hooks";
import type { Finding } from "../../library/types";
import { seek, tickAt } from "../../playback/transport";
import { Button } from "../../ui/controls";
import { EditorLayout } from "../../ui/EditorLayout";
import { useLibrary, usePerformance } from "../../ui/hooks";
import { loadGltf } from "../../ui/stage/objects";
import { Viewport } from "../../ui/stage/Viewport";
import { focusedFinding } from "../../workspace/selection";
import { convert, play } from "../../workspace/verbs";
import type { Item } from "../view";
import { detailsOf, inputsFor, isAnimation, isOverlay, type Asset, type Details } from "./assets";
import { animationOnStage, assetAt, bodyOnStage, idOfAsset, loadSkeleton } from "./cast";
import { Figure } from "./figure";
import { AssetSection, BodySection, ExchangeSection } from "./Inspector";
import { animationLanes } from "./lanes";
import { looksVersion, oniVersion } from "./levels";

async function loadFigure(body: Asset, lod: number) {
  const glb = await convert(inputsFor(body), "glb", { select: body.name, lod, "no-animations": true });
  return { name: body.name, figure: new Figure((await loadGltf(glb)).scene) };
}

/** An overlay moves only some bones, so it is played on top of another animation. */
async function loadMotion(body: Asset, animation: Asset, under: Asset | undefined) {
  const details = await detailsOf(animation);
  const main = details && isOverlay(details) && under && under.name !== animation.name ? under : animation;
  const options = { select: [body.name, main.name], overlay: main !== animation && animation.name };
  const inputs = inputsFor(animation, main, body);
  // A throw whose other half is missing still plays alone, and a finding says why.
  const both = details?.throw ? await play(inputs, { ...options, victim: true }).catch(() => undefined) : undefined;
  const take = both ?? (await play(inputs, options));
  return { details, take, hasVictim: !!both, over: main === animation ? undefined : main };
}

/** The bone and the frame that a finding's pointer names, where it names one. */
function placeOf({ pointer }: Finding, animation: Details | undefined): { bone?: number; frame?: number } {
  const [, list, index] = /\/(rotations|translations|bones|attacks)\/(\d+)/.exec(pointer) ?? [];
  if (list === "attacks") return { frame: animation?.attacks?.[Number(index)]?.start };
  return list ? { bone: Number(index) } : {};
}

export function CharacterEditor({ item }: { item: Item }) {
  const [shown, body, under] = [assetAt(item), bodyOnStage.value, animationOnStage.value];
  const animation = shown && isAnimation(shown) ? shown : undefined;
  const [lod, setLod] = useState(4);
  const [bone, setBone] = useState(0);
  const [showsBones, setShowsBones] = useState(false);
  const [follows, setFollows] = useState(true);

  const looks = useLibrary(async () => body && loadFigure(body, lod), idOfAsset(body), [lod, looksVersion.value]);
  const skeleton = useLibrary(async () => body && loadSkeleton(body), idOfAsset(body), [looksVersion.value]).value;
  const motion = useLibrary(
    async () => body && animation && loadMotion(body, animation, under),
    idOfAsset(body) + idOfAsset(animation),
    [oniVersion.value],
  );
  const { take, details, hasVictim = false, over } = motion.value ?? {};
  const victim = useLibrary(
    async () => (body && hasVictim ? loadFigure(body, lod) : undefined),
    idOfAsset(body) + String(hasVictim),
    [lod, looksVersion.value],
  ).value?.figure;
  const rate = take?.rate ?? 60;
  usePerformance(item.key, { duration: (take?.ticks ?? 0) / rate, rate });

  function chooseBone(index: number): void {
    setBone(index);
    setShowsBones(true);
  }
  const finding = focusedFinding.value;
  useEffect(() => {
    const place = finding ? placeOf(finding, details) : {};
    if (place.bone !== undefined) chooseBone(place.bone);
    if (place.frame !== undefined) seek(place.frame / rate);
  }, [finding, details?.name]);

  const figure = looks.last?.figure;
  const bones = skeleton?.details.bones ?? [];
  const boneName = (bones[bone] ?? bones[0])?.name ?? "";
  const attacks = details?.attacks ?? [];
  function pose(seconds: number): void {
    const tick = tickAt(seconds, rate);
    const striking = attacks.filter(({ start, end }) => start <= tick && tick <= end).flatMap((each) => each.bones);
    figure?.pose(take, tick, follows);
    figure?.mark(showsBones, boneName, striking);
    if (take && figure) victim?.poseAsVictim(take, tick, details?.throw?.angle ?? 0, figure);
    victim?.mark(false, undefined, []);
  }

  return (
    <EditorLayout
      tools={
        <span class="row oni-tools">
          <Button label="Skeleton" pressed={showsBones} onClick={() => setShowsBones(!showsBones)} />
          <Button
            label="Follow"
            hint="Keep the character in the middle as it moves"
            pressed={follows}
            onClick={() => setFollows(!follows)}
          />
        </span>
      }
      picture={
        <Viewport
          label="The character"
          objects={[figure, victim]}
          subject={looks.last?.name}
          framing={figure && (() => figure.framing())}
          pose={pose}
        />
      }
      inspector={
        <>
          {body && skeleton && <BodySection {...{ ...skeleton, body, lod, setLod, bone, chooseBone }} />}
          {shown && <AssetSection asset={shown} over={over} />}
          {body && <ExchangeSection {...{ body, animation, hasVictim, lod }} />}
        </>
      }
      lanes={
        take ? animationLanes(take, attacks, boneName) : [{ label: "T-pose", detail: "pick an animation", height: 44 }]
      }
      error={body ? (looks.error ?? motion.error) : "Open a character or a body too: an ONCC, TRBS or TRCM file."}
    />
  );
}
