import type { FunctionComponent } from "preact";
import type { Item, Place } from "../view";
import { SoundEditor } from "./banks";
import { VoiceEditor } from "./dub/VoiceEditor";
import { FaceEditor } from "./FaceEditor";
import { TextureEditor } from "./TextureEditor";

/** By the first part of an item's key. All other items are heads and faces. */
const editors: Partial<Record<string, FunctionComponent<{ item: Item }>>> = {
  voice: VoiceEditor,
  sound: SoundEditor,
  textures: TextureEditor,
};

const editorOf = ({ key }: Place) => editors[key.split("/")[0] ?? ""] ?? FaceEditor;

export const isFace = (place: Place): boolean => editorOf(place) === FaceEditor;

export function Editor({ item }: { item: Item }) {
  const Shown = editorOf(item);
  return <Shown item={item} />;
}
