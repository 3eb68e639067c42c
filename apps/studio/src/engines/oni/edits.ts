/** The changes that are made to a character on the page. */
import { edit } from "../../workspace/edit";
import { detailsOf, type Asset } from "./assets";
import { noteChanges } from "./packaging";

/** Changes one axis. The other two are read from the file when the edit's turn comes. */
export const setOffset = (owner: Asset, bone: string, axis: number, value: number) =>
  edit(`Move ${bone}`, async (change) => {
    const { file, name, inLevel } = owner;
    const old = (await detailsOf(owner))?.bones?.find((each) => each.name === bone)?.translation;
    if (!old) throw new Error(`${name} no longer has a bone ${bone}, so it was not moved.`);
    const options = {
      offset: `${bone}=${old.with(axis, value).join(",")}`,
      ...(inLevel && { select: name, base: file }),
    };
    const { report } = await change.apply({ verb: "convert", inputs: [file], output: file, options });
    noteChanges(change, owner, report);
  });
