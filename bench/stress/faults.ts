import { randomStream } from "@/lib/maths/random";
import { audit, startCrowd } from "@/tests/support/crowd";
import { verdict } from "../support/verdict";
import { onEachDatabase, openPaidStudy } from "./support/installation";

const ROUNDS = Number(process.env.STRESS_ROUNDS ?? 20);
const FAULT_SHARE = 0.1;

await onEachDatabase(3 + ROUNDS / 3, async ({ name, postgres, start }) => {
  const random = randomStream(1, "faults");
  const caused = { doubled: 0, dropped: 0 };
  const causes = (fault: keyof typeof caused): boolean => random() < FAULT_SHARE && ++caused[fault] > 0;
  /** A tenth of requests are sent twice at once, and a tenth of replies never arrive. */
  const unreliably = async (request) => {
    const replies = await Promise.all(causes("doubled") ? [request(), request()] : [request()]);
    if (causes("dropped")) throw new Error("The reply was dropped.");
    // The worse of two, so that a refusal of either shows.
    return replies.find(({ status }) => status !== 200) ?? replies[0];
  };

  let server = await start();
  const study = await openPaidStudy(server);
  const crowd = startCrowd({ urlOf: () => server.url, study, size: 12, send: unreliably });
  const carryOn = () => crowd.untilMore(20 + Math.floor(random() * 40));
  for (let round = 0; round < ROUNDS; round++) {
    await carryOn();
    await server.stop("SIGKILL");
    server = await start();
    if (!postgres) continue;
    await carryOn();
    await postgres.halt(round % 2 === 0 ? "immediate" : "fast");
    await postgres.start();
  }
  await carryOn();
  await crowd.stop();

  console.log(
    `${name}: ${ROUNDS} kills, ${postgres ? ROUNDS : 0} restarts of PostgreSQL, ${caused.dropped} replies dropped, ${caused.doubled} requests doubled`,
  );
  const { lost, doubled } = await audit(server.admin, study, crowd.acknowledged);
  const faults = [lost.length, doubled.length, crowd.refusals.length];
  verdict(
    `${faults.join(" / ")} lost / doubled / refused in ${crowd.acknowledged.size} trials acknowledged`,
    "none",
    !faults.some(Boolean),
  );
  if (crowd.refusals.length > 0) console.log(crowd.refusals[0]);
  const sessions = await server.admin.csv(`${study.path}/participants.csv`);
  const places = new Set(sessions.map(({ place }) => place));
  const people = new Set((await server.admin.csv(`${study.path}/payments.csv`)).map(({ externalId }) => externalId));
  verdict(
    `${people.size} people have ${sessions.length} sessions in ${places.size} places`,
    "one each",
    people.size === sessions.length && places.size === sessions.length,
  );
});
