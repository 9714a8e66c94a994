import { InputError } from "@/lib/input-error";
import { defineSender } from "../senders/sender";

export const logged = defineSender({
  kind: "logged",
  description:
    "Your game's own netcode: the replica in a `log` drive, exactly as logged. No network, predictor or blender is applied.",
  source: "Ghostlap",
  parameters: {},
  // The game has done the sending.
  create: () => () => false,
  replay: {
    drive: "log",
    name: "as logged",
    summary: "the replica as logged",
    inMethods: "the replica as the game logged it",
    // A log tells neither when a packet arrived nor what it carried, so the run lists none, and has only their totals.
    read(drive) {
      if (!drive.logged) throw new InputError('the sender "logged" needs a drive of the kind "log"');
      return { ...drive.logged, packets: [] };
    },
  },
});
