/** The body and the animation on stage. Picking one of them keeps the other. */
import { computed, effect, signal, type ReadonlySignal } from "@preact/signals";
import { selected } from "../../workspace/selection";
import type { Place } from "../view";
import { detailsOf, isAnimation, isBody, isOverlay, openAssets, type Asset, type BodyDetails } from "./assets";

export const idOfAsset = (asset: Asset | undefined): string => JSON.stringify([asset?.file, asset?.name]);

export const assetAt = (place: Place | undefined): Asset | undefined =>
  openAssets.value.find(({ file, name }) => file === place?.file && name === place.key);

/** The asset in view if it is of this kind; or else the last such one that was in view, or the first. */
function latest(isKind: (asset: Asset) => boolean): ReadonlySignal<Asset | undefined> {
  const last = signal<Place>();
  effect(() => {
    const shown = assetAt(selected.value);
    if (shown && isKind(shown)) last.value = selected.value;
  });
  return computed(() => assetAt(last.value) ?? openAssets.value.find(isKind));
}

export const bodyOnStage = latest(isBody);

/** What an overlay is played on. */
export const animationOnStage = latest((asset) => isAnimation(asset) && !isOverlay(asset));

/** The TRBS or TRCM that has a character's bones. It may lie in any of the open files, but its own comes first. */
export async function loadSkeleton(body: Asset) {
  const details = await detailsOf(body);
  const namesakes = openAssets.peek().filter(({ name }) => name === details?.body_set);
  const owner = namesakes.find(({ file }) => file === body.file) ?? namesakes[0] ?? body;
  const found = owner === body ? details : await detailsOf(owner);
  return found?.bones && { owner, details: found as BodyDetails };
}
