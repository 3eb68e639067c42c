import { useEffect, useRef, useState } from "preact/hooks";
import type { Finding } from "../../library/types";
import { seek, tickAt } from "../../playback/transport";
import { Button } from "../../ui/controls";
import { EditorLayout } from "../../ui/EditorLayout";
import { useDrop, useLibrary, usePerformance } from "../../ui/hooks";
import { loadGltf } from "../../ui/stage/objects";
import { Viewport } from "../../ui/stage/Viewport";
import { focusedFinding } from "../../workspace/selection";
import { infos } from "../../workspace/state";
import { convert, play } from "../../workspace/verbs";
import type { Item } from "../view";
import { assetsIn, detailsOf, inputsFor, isAnimation, isBody, isOverlay } from "./assets";
import type { Asset, BodyDetails, Details } from "./assets";
import { importGltf } from "./edits";
import { Figure } from "./figure";
import { AssetSection, BodySection, ExchangeSection } from "./Inspector";
import { animationLanes } from "./lanes";

/** The asset in view if it is of this kind; or else the last such one that was in view, or the first. */
function useLatest(assets: readonly Asset[], shown: Asset | undefined, isKind: (asset: Asset) => boolean) {
  const latest = useRef<Asset>(undefined);
  if (shown && isKind(shown)) latest.current = shown;
  const same = ({ file, name }: Asset): boolean => file === latest.current?.file && name === latest.current.name;
  return assets.find(same) ?? assets.find(isKind);
}

async function loadFigure(body: Asset, lod: number) {
  const glb = await convert(inputsFor(body), "glb", { select: body.name, lod, "no-animations": true });
  return { name: body.name, figure: new Figure((await loadGltf(glb)).scene) };
}

/** The TRBS or TRCM that has a character's bones. It may lie in any of the open files. */
async function loadSkeleton(assets: readonly Asset[], body: Asset) {
  const details = await detailsOf(body);
  const owner = assets.find(({ name }) => name === details?.body_set) ?? body;
  const found = owner === body ? details : await detailsOf(owner);
  return found?.bones && { owner, details: found as BodyDetails };
}

/** An overlay moves only some bones, so it is played on top of another animation. */
async function loadMotion(body: Asset, animation: Asset, under: Asset | undefined) {
  const details = await detailsOf(animation);
  const main = details && isOverlay(details) && under && under.name !== animation.name ? under : animation;
  const options = { select: [body.name, main.name], overlay: main !== animation && animation.name };
  const take = await play(inputsFor(animation, main, body), options);
  return { details, take, over: main === animation ? undefined : main };
}

/** The bone and the frame that a finding's pointer names, where it names one. */
function placeOf({ pointer }: Finding, animation: Details | undefined): { bone?: number; frame?: number } {
  const [, list, index] = /\/(rotations|translations|bones|attacks)\/(\d+)/.exec(pointer) ?? [];
  if (list === "attacks") return { frame: animation?.attacks?.[Number(index)]?.start };
  return list ? { bone: Number(index) } : {};
}

export function CharacterEditor({ item }: { item: Item }) {
  const assets = assetsIn(infos.value);
  const shown = assets.find(({ file, name }) => file === item.file && name === item.key);
  const body = useLatest(assets, shown, isBody);
  const under = useLatest(assets, shown, (asset) => isAnimation(asset) && !isOverlay(asset));
  const animation = shown && isAnimation(shown) ? shown : undefined;
  const [lod, setLod] = useState(4);
  const [bone, setBone] = useState(0);
  const [showsBones, setShowsBones] = useState(false);
  const [follows, setFollows] = useState(true);

  const bodyKey = JSON.stringify([body?.file, body?.name]);
  const looks = useLibrary(async () => body && loadFigure(body, lod), [bodyKey, lod]);
  const skeleton = useLibrary(async () => body && loadSkeleton(assets, body), [bodyKey]).value;
  const motion = useLibrary(
    async () => body && animation && loadMotion(body, animation, under),
    [bodyKey, animation?.file, animation?.name],
  );
  const { take, details, over } = motion.value ?? {};
  const rate = take?.rate ?? 60;
  usePerformance(item.key, { duration: (take?.ticks ?? 0) / rate, rate });

  useDrop(async (dropped) => {
    if (!body || !dropped.some(({ format }) => format === "gltf")) return dropped;
    await importGltf(body, dropped);
    return [];
  });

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

  const figure = looks.value?.figure;
  const bones = skeleton?.details.bones ?? [];
  const boneName = (bones[bone] ?? bones[0])?.name ?? "";
  const attacks = details?.attacks ?? [];
  function pose(seconds: number): void {
    const tick = tickAt(seconds, rate);
    const striking = attacks.filter(({ start, end }) => start <= tick && tick <= end).flatMap((each) => each.bones);
    figure?.pose(take, tick, follows);
    figure?.mark(showsBones, boneName, striking);
  }

  return (
    <EditorLayout
      stage={
        <>
          <Viewport
            label="The character"
            objects={[figure]}
            subject={looks.value?.name}
            framing={figure && (() => figure.framing())}
            pose={pose}
          />
          <div class="stage-tools oni-tools">
            <Button label="Skeleton" pressed={showsBones} onClick={() => setShowsBones(!showsBones)} />
            <Button
              label="Follow"
              hint="Keep the character in the middle as it moves"
              pressed={follows}
              onClick={() => setFollows(!follows)}
            />
          </div>
        </>
      }
      inspector={
        <>
          {shown && <AssetSection asset={shown} over={over} />}
          {body && skeleton && <BodySection {...{ ...skeleton, body, lod, setLod, bone, chooseBone }} />}
          {body && <ExchangeSection {...{ body, animation, lod }} />}
        </>
      }
      lanes={
        take ? animationLanes(take, attacks, boneName) : [{ label: "T-pose", detail: "pick an animation", height: 44 }]
      }
      error={body ? (looks.error ?? motion.error) : "Open a character or a body too: an ONCC, TRBS or TRCM file."}
    />
  );
}
