/** Random edits, undos and redos at full speed, beside a plain model of what they should leave. */
import { expect, type Studio } from "./studio";

/** Gives a whole number below `limit`. */
export type Random = (limit: number) => number;

/** Acts on the page without waiting, and makes the same change to the model. It must really change something. */
export type Action<Model> = (model: Model, random: Random) => Promise<void>;

interface Plan<Model> {
  seed: number;
  file: string;
  /** Reads the model from a file, with the command line. */
  read: (path: string) => Model;
  actions: Action<Model>[];
}

const mostActions = 16;

/** Asserts that the saved file is what the model says, and that undoing everything gives the original bytes. */
export async function expectRandomEditsHold<Model>(studio: Studio, { seed, file, read, actions }: Plan<Model>) {
  const random: Random = (limit) =>
    Math.floor((limit * (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0)) / 2 ** 32);
  const models = [read(file)];
  let now = 0;
  for (let i = 0; i < mostActions; i++) {
    const roll = random(10);
    if (roll < 2 && now > 0) {
      await studio.press("Control+z");
      now--;
    } else if (roll < 5 && now < models.length - 1) {
      await studio.press("Control+y");
      now++;
    } else {
      const next = structuredClone(models[now]);
      await actions[random(actions.length)](next, random);
      models.splice(++now, Infinity, next);
    }
  }
  expect(now).toBeGreaterThan(3);
  expect(read(await studio.save())).toEqual(models[now]);

  await studio.press("Control+z", now);
  studio.expectSameFile(await studio.save(), file);
  await studio.idle();
  await expect(studio.button("Undo")).toBeDisabled();
  await expect(studio.problems).toHaveCount(0);
}
