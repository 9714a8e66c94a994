/** What the built-in first-order predictor and the snap blender do together. */
export const firstOrderPlugin = {
  kind: "mine",
  memoryless: true,
  parameters: { leadMs: { default: 0, min: 0, max: 500, unit: "ms" } },
  create({ leadMs }) {
    let [newest, jump] = [undefined, false];
    return {
      receive(packet) {
        if (newest && packet.sentAt <= newest.sentAt) return;
        [newest, jump] = [packet, Boolean(newest)];
      },
      step(time) {
        const [{ x, y, vx, vy, heading }, age] = [newest.state, time - newest.sentAt + leadMs / 1000];
        const pose = { x: x + vx * age, y: y + vy * age, heading, jump };
        jump = false;
        return pose;
      },
    };
  },
};

export const ROUGH_RECIPE = {
  seconds: 4,
  drive: { kind: "ellipse" },
  sender: { kind: "periodic", intervalMs: 60 },
  network: { latencyMs: 120, jitter: 0.9, loss: 0.1, reorder: 0.2 },
};
