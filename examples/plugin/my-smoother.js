// Predicts in a straight line from the newest packet, and lets each correction fade instead of showing it at once.
export default {
  kind: "my-smoother",
  description: "First-order prediction, with corrections that fade.",
  parameters: {
    halfLifeMs: {
      default: 100,
      min: 1,
      max: 2000,
      unit: "ms",
      description: "Half of a correction is made in this time.",
    },
  },
  create({ halfLifeMs }, { stepSeconds }) {
    const kept = 0.5 ** ((1000 * stepSeconds) / halfLifeMs);
    const offset = { x: 0, y: 0, heading: 0 };
    let newest;
    let shown;

    function predict({ sentAt, state }, time) {
      const age = time - sentAt;
      return { x: state.x + state.vx * age, y: state.y + state.vy * age, heading: state.heading };
    }

    return {
      receive(packet) {
        // A packet can be overtaken on its way.
        if (!newest || packet.sentAt > newest.sentAt) newest = packet;
      },
      step(time) {
        const now = predict(newest, time);
        const before = predict(shown ?? newest, time);
        const turn = before.heading - now.heading;
        shown = newest;
        offset.x = kept * (offset.x + before.x - now.x);
        offset.y = kept * (offset.y + before.y - now.y);
        offset.heading = kept * (offset.heading + Math.atan2(Math.sin(turn), Math.cos(turn)));
        return { x: now.x + offset.x, y: now.y + offset.y, heading: now.heading + offset.heading };
      },
    };
  },
};
