import { useState } from "preact/hooks";
import { fileStem } from "../../library/paths";
import { time } from "../../playback/transport";
import { Button, Section } from "../../ui/controls";
import { Choice, NumberField } from "../../ui/fields";
import { ClipPreview } from "./ClipPreview";
import { tickOn, type Cutscene } from "./cutscene";
import { playClip, removeObject, turnActor, type ClipChoice } from "./directing";
import type { Figure, Staging } from "./staging";
import type { Screen } from "./useScreen";

interface Offer {
  name: string;
  path: string;
  choice: ClipChoice;
}

/** The scene's clips that have the model's joints, and then the creature's own motions. */
function offersFor(scene: Cutscene, staging: Staging, figure: Figure): Offer[] {
  const clips = staging.clips
    .filter(({ joints }) => joints >= figure.joints && joints <= figure.joints + 1)
    .map(({ name }) => ({
      name: `${fileStem(name)} (this scene)`,
      path: `${scene.file}/${name}`,
      choice: { clip: name },
    }));
  // A list may name a file twice. The last is as good as any.
  const motions = [...new Map(figure.motions.map((file, motion) => [file, motion]))]
    .map(([file, motion]) => ({ name: fileStem(file), path: figure.motion_folder + file, choice: { motion } }))
    .sort((a, b) => a.name.localeCompare(b.name));
  return [...clips, ...motions];
}

function ClipChooser({ scene, staging, figure }: { scene: Cutscene; staging: Staging; figure: Figure }) {
  const [tried, setTried] = useState<string>();
  const tick = tickOn(scene, time.value);
  const offers = offersFor(scene, staging, figure);
  const now = figure.plays.findLast(({ start }) => start <= tick);
  const playing = now?.motion === undefined ? `${scene.file}/${now?.clip}` : figure.motion_folder + now.clip;
  const offer = offers.find(({ path }) => path === tried);
  const choices = offers.map(({ path, name }) => [path, name] as const);
  if (offers.length === 0) return null;
  return (
    <>
      <Choice
        label="Clip"
        value={tried ?? playing}
        choices={offers.some(({ path }) => path === playing) ? choices : [[playing, "None"], ...choices]}
        onChange={setTried}
      />
      {offer && (
        <>
          <ClipPreview
            model={figure.body === "prop" ? `${scene.file}/${figure.model}` : figure.model}
            clip={offer.path}
          />
          <div class="row">
            <Button
              primary
              label="Play it from here"
              onClick={() => {
                setTried(undefined);
                return playClip(scene, figure.object, tickOn(scene, time.peek()), offer.choice);
              }}
            />
            <Button label="Cancel" onClick={() => setTried(undefined)} />
          </div>
        </>
      )}
    </>
  );
}

function Facing({ scene, figure, screen }: { scene: Cutscene; figure: Figure; screen: Screen }) {
  const tick = tickOn(scene, time.value);
  const stance = screen.stanceOf(figure.name, tick);
  if (!stance || figure.body === "vessel") return null;
  return (
    <NumberField
      label="Facing"
      value={stance.yaw}
      step={15}
      onChange={(yaw) => turnActor(scene, figure, tick, stance, yaw)}
    />
  );
}

interface Props {
  scene: Cutscene;
  object: string;
  staging?: Staging;
  figure?: Figure;
  screen: Screen;
}

/** The picked actor: its place, its clip, and whether it is there at all. */
export function ActorSection({ scene, object, staging, figure, screen }: Props) {
  const tool = (label: string, walks: boolean, hint: string) => {
    const isOn = screen.moving?.walks === walks;
    return (
      <Button {...{ label, hint }} pressed={isOn} onClick={() => screen.setMoving(isOn ? undefined : { walks })} />
    );
  };
  return (
    <Section title={figure ? `${object} is ${figure.title}` : object}>
      {figure && staging && <ClipChooser {...{ scene, staging, figure }} />}
      {figure && <Facing {...{ scene, figure, screen }} />}
      <div class="row">
        {figure && tool("Put", false, "Click the ground where it should stand")}
        {figure && tool("Walk", true, "Click the ground where it should arrive on this tick")}
        <Button label="Remove" onClick={() => removeObject(scene, object)} />
      </div>
      {screen.moving && <p class="hint">Click the ground in the picture.</p>}
    </Section>
  );
}
