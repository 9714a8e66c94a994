// A game that uses Ghostlap's sender and receiver in its own loop, with its own car and its own network.
// Run it with `node main.js` in a project that has ghostlap installed.
import { loadReceiver, loadSender, simulate } from "ghostlap/replication";

// These are a recipe's keys, so what a study found best can be pasted in.
const settings = {
  stepHz: 60,
  sender: { kind: "spatial", threshold: 0.5 },
  predictor: { kind: "first-order" },
  blender: { kind: "pvb", blendMs: 200 },
};
const [SECONDS, LATENCY, RADIUS, SPEED] = [20, 0.1, 80, 30];

/** Stands in for the game's physics: a car that goes round a circle. */
function carAt(time) {
  const angle = (SPEED * time) / RADIUS;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: RADIUS * cos, y: RADIUS * sin, heading: angle + Math.PI / 2, vx: -SPEED * sin, vy: SPEED * cos };
}

const sender = await loadSender(settings);
const receiver = await loadReceiver(settings);
/** Stands in for the game's network. A packet is plain data, so it can travel as JSON. */
const wire = [];
const errors = [];
let packets = 0;

for (let step = 0; step <= SECONDS * settings.stepHz; step++) {
  const time = step / settings.stepHz;

  // On the driver's computer.
  const car = carAt(time);
  const packet = sender.step(car);
  if (packet) {
    wire.push({ dueAt: time + LATENCY, text: JSON.stringify(packet) });
    packets++;
  }

  // On another player's.
  while (wire[0]?.dueAt <= time + 1e-9) receiver.receive({ ...JSON.parse(wire.shift().text), arrivedAt: time });
  const pose = receiver.step(time);
  if (pose) errors.push(Math.hypot(pose.x - car.x, pose.y - car.y));
}

const meanError = errors.reduce((sum, error) => sum + error) / errors.length;
console.log(`In the game's loop: ${packets} packets, and a mean error of ${meanError.toFixed(2)} m`);

// The simulator steps the same sender and receiver. It does not count the first packet.
const { measures } = await simulate({
  ...settings,
  seconds: SECONDS,
  drive: { kind: "circle", radius: RADIUS, speed: SPEED },
  network: { latencyMs: 1000 * LATENCY },
});
console.log(
  `In the simulator: ${measures.packets + 1} packets, and a mean error of ${measures.meanError.toFixed(2)} m`,
);
if (packets !== measures.packets + 1 || Math.abs(meanError / measures.meanError - 1) > 0.05) process.exitCode = 1;
