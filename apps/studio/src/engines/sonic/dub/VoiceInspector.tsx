import { MouthFields, NewTake } from "../../../dubbing/fields";
import type { Fitting } from "../../../dubbing/takes";
import { Button, Facts, Section } from "../../../ui/controls";
import { Choice } from "../../../ui/fields";
import { inTurn } from "../../../workspace/queue";
import { showText } from "../../text/texts";
import type { Item } from "../../view";
import { recordVoices } from "./booth";
import { canMatchLoudness, remake, removeTake, settingsOf, usualFitting } from "./dubbing";
import { changeLanguage, game, language, type Voice } from "./game";
import { beginMod, chosenMod, modFolder, nameOfMod, openMods, Untested, type DubbedLine } from "./mod";

const policies = [
  ["follow", "When the scene speaks"],
  ["always", "For the whole line"],
  ["off", "As in the original"],
] as const;

const moods = [
  ["auto", "As the scene has it"],
  ["neutral", "Neutral"],
  ["angry", "Angry"],
  ["happy", "Happy"],
] as const;

const languages = [
  ["english", "English voices"],
  ["japanese", "Japanese voices"],
] as const;

const inSeconds = (seconds: number | undefined) => (seconds ? `${seconds.toFixed(2)} s` : undefined);

function Mouth({ line: { name, policy, mood } }: { line: DubbedLine }) {
  return (
    <Section title="Lip-sync">
      <Choice
        label="Policy"
        value={policy}
        choices={policies}
        onChange={(to) => remake(name, "Change the policy", { policy: to })}
      />
      {policy !== "off" && (
        <>
          <Choice
            label="Mood"
            value={mood}
            choices={moods}
            onChange={(to) => remake(name, "Change the mood", { mood: to })}
          />
          <MouthFields settings={settingsOf(name)} remake={(what, changes) => remake(name, what, changes)} />
        </>
      )}
    </Section>
  );
}

export function VoiceInspector({ item, voice, dubbed }: { item: Item; voice: Voice; dubbed?: DubbedLine }) {
  const { name, character, seconds, subtitles } = voice;
  const { trim = false, fit = false, matchLoudness } = settingsOf(name);
  const fitting = { trim, ...(game.value && { fit }), ...(canMatchLoudness.value && { matchLoudness }) };
  function refit(what: string, changes: Partial<Fitting>): Promise<unknown> {
    usualFitting.value = { ...usualFitting.value, ...changes };
    return remake(name, what, changes);
  }
  const [subtitle] = game.value?.has_subtitles ? subtitles : [];
  return (
    <>
      <Section title={`${name} · ${character}`}>
        <Facts
          facts={{ "Old line": inSeconds(seconds), "New line": inSeconds(dubbed && dubbed.milliseconds / 1000) }}
        />
        <div class="row">
          {subtitle && <Button icon="pencil" label="Translate" onClick={() => showText(item.file, subtitle)} />}
          {dubbed && <Button icon="minus" label="Remove the take" onClick={() => removeTake(name)} />}
        </div>
      </Section>
      <NewTake {...{ item, fitting, refit }} enterBooth={() => recordVoices(voice)} />
      {dubbed && voice.has_mouth && <Mouth line={dubbed} />}
    </>
  );
}

export function ModSection() {
  const mods = [...new Set([...openMods.value, modFolder.value])].map((folder) => [folder, nameOfMod(folder)] as const);
  return (
    <Section title="The mod">
      <div class="face-row">
        <Choice
          label="Mod"
          value={modFolder.value}
          choices={mods}
          onChange={(to) => inTurn(() => (chosenMod.value = to))}
        />
        <Button compact icon="plus" label="Begin a mod with another name" onClick={() => inTurn(beginMod)} />
      </div>
      <Choice
        label="Replaces"
        value={language.value}
        choices={languages}
        onChange={(to) => inTurn(() => changeLanguage(to))}
      />
      <Untested />
    </Section>
  );
}
