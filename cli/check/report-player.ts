import type { Excerpt, ExcerptPose, Showing } from "@/lib/replication/check/excerpts";

/** Runs in the report, into which its source is written. So it may use nothing from outside itself but types. */
export function playShowings(root: Element): void {
  type Point = [number, number, number];
  type Pen = CanvasRenderingContext2D;
  const COLOURS = {
    old: "#0072b2",
    now: "#d55e00",
    other: "#8994a1",
    ink: "#17202a",
    muted: "#55616e",
    grid: "#ccd3db",
  };
  const TRACE_COLOURS = ["#17202a", "#007a5a", "#a8447c"];
  /** The share of a pane's height that the scene takes. The chart has the rest. */
  const SCENE = 0.68;
  const GRID_METRES = 5;
  /** Laid over each face of the body, and then of the cabin: right, front, left, back and top. */
  const SHADES = ["#0000", "#0003", "#0000", "#0003", "#fff4", "#123a", "#123c", "#123a", "#123c", "#fff6"];
  const ORIGIN: ExcerptPose = [0, 0, 0, 0];

  const find = <Kind extends Element>(selector: string) => root.querySelector(selector) as Kind;
  const showings: Showing[] = JSON.parse(find("script").textContent ?? "[]");
  const buttons = [...root.querySelectorAll(".moments button")];
  const figures = [...root.querySelectorAll("figure")];
  const play = find<HTMLButtonElement>("[name=play]");
  const slider = find<HTMLInputElement>("input");
  const [speed, before] = [find<HTMLSelectElement>("[name=speed]"), find<HTMLSelectElement>("[name=before]")];
  const reach = Number(slider.max);
  let showing = showings[0] as Showing;
  let seconds = 0;
  let playing: number | null = null;

  const frameAt = ({ time }: Excerpt, when: number) =>
    Math.max(
      time.findLastIndex((each) => each <= when + 1e-3),
      0,
    );

  /** How far the replica is from the true car at each frame, in that car's own directions. */
  function errorsOf({ truth, replica }: Excerpt): [string, number[]][] {
    const each = (pick: (off: ExcerptPose, cos: number, sin: number) => number) =>
      truth.map((pose, frame) => {
        const off = pose.map((value, axis) => (replica[frame]?.[axis] ?? 0) - value) as ExcerptPose;
        return pick(off, Math.cos(pose[3]), Math.sin(pose[3]));
      });
    if (showing.isAngle) return [["turned left", each(([, , , turn]) => Math.atan2(Math.sin(turn), Math.cos(turn)))]];
    return [
      ["ahead", each(([x, y], cos, sin) => x * cos + y * sin)],
      ["left", each(([x, y], cos, sin) => y * cos - x * sin)],
      ["up", each(([, , z]) => z)],
    ];
  }

  const widestGap = ({ truth, replica }: Excerpt) =>
    Math.max(
      ...truth.map(([x, y], frame) => Math.hypot((replica[frame]?.[0] ?? 0) - x, (replica[frame]?.[1] ?? 0) - y)),
    );

  /** It looks from behind and beside the true car, so that faults along, across and above the path all show. */
  function cameraOn(excerpt: Excerpt, frame: number, distance: number, width: number, height: number) {
    const when = excerpt.time[frame] ?? 0;
    let [east, north] = [0, 0];
    excerpt.truth.forEach(([, , , heading], other) => {
      const weight = Math.exp(-(((excerpt.time[other] ?? 0) - when) ** 2));
      [east, north] = [east + weight * Math.cos(heading), north + weight * Math.sin(heading)];
    });
    const [bearing, dip] = [Math.atan2(north, east) + 0.9, 0.5];
    const target = excerpt.truth[frame] ?? ORIGIN;
    return ([x, y, z]: Point): Point => {
      const [dx, dy, up] = [x - target[0], y - target[1], z - target[2]];
      const ahead = dx * Math.cos(bearing) + dy * Math.sin(bearing);
      const right = dx * Math.sin(bearing) - dy * Math.cos(bearing);
      const depth = distance + ahead * Math.cos(dip) - up * Math.sin(dip);
      const scale = (1.1 * width) / depth;
      return [width / 2 + right * scale, 0.55 * height - (ahead * Math.sin(dip) + up * Math.cos(dip)) * scale, depth];
    };
  }

  /** Leaves out what is behind the camera. */
  function trace(pen: Pen, points: Point[]): void {
    pen.beginPath();
    points.forEach(([x, y, depth], index) => {
      if (depth > 1) pen[(points[index - 1]?.[2] ?? 0) > 1 ? "lineTo" : "moveTo"](x, y);
    });
  }

  function line(pen: Pen, points: Point[], colour: string, width = 1): void {
    trace(pen, points);
    Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineJoin: "round" }).stroke();
  }

  /** The faces of a body and a cabin. */
  function facesOf([x, y, z, heading]: ExcerptPose): Point[][] {
    const [cos, sin] = [showing.carLength * Math.cos(heading), showing.carLength * Math.sin(heading)];
    const ring = (back: number, front: number, side: number, up: number): Point[] =>
      [back, front, front, back, back].map((ahead, corner) => {
        const left = corner === 2 || corner === 3 ? side : -side;
        return [x + ahead * cos - left * sin, y + ahead * sin + left * cos, z + up * showing.carLength];
      });
    const solid = (low: Point[], high: Point[]) => [
      ...[0, 1, 2, 3].map((at) => [
        ...low.slice(at, at + 2),
        ...high.slice(at, at + 2).reverse(),
        ...low.slice(at, at + 1),
      ]),
      high,
    ];
    return [
      ...solid(ring(-0.5, 0.5, 0.2, 0.02), ring(-0.5, 0.47, 0.2, 0.17)),
      ...solid(ring(-0.38, 0.2, 0.18, 0.17), ring(-0.28, 0.04, 0.15, 0.3)),
    ];
  }

  function facesCamera(points: Point[]): boolean {
    const area = points.reduce(
      (sum, [x, y], at) => sum + x * (points[at + 1]?.[1] ?? 0) - y * (points[at + 1]?.[0] ?? 0),
      0,
    );
    return area < 0 && points.every(([, , depth]) => depth > 1);
  }

  function drawScene(
    pen: Pen,
    excerpt: Excerpt,
    colour: string,
    distance: number,
    width: number,
    height: number,
  ): void {
    const frame = frameAt(excerpt, seconds);
    const project = cameraOn(excerpt, frame, distance, width, height);
    const seen = ([x, y, z]: ExcerptPose) => project([x, y, z]);
    const truth = excerpt.truth[frame] ?? ORIGIN;
    Object.assign(pen, { fillStyle: "#eef1f4" }).fillRect(0, 0, width, height);
    const cells = Math.min(Math.ceil((2.5 * distance) / GRID_METRES), 30);
    const marks = (centre: number) =>
      Array.from({ length: 2 * cells + 1 }, (_, at) => GRID_METRES * (Math.round(centre / GRID_METRES) + at - cells));
    const [xs, ys] = [marks(truth[0]), marks(truth[1])];
    for (const x of xs)
      line(
        pen,
        ys.map((y) => project([x, y, truth[2]])),
        COLOURS.grid,
      );
    for (const y of ys)
      line(
        pen,
        xs.map((x) => project([x, y, truth[2]])),
        COLOURS.grid,
      );
    line(pen, excerpt.truth.map(seen), COLOURS.muted);
    pen.fillStyle = colour;
    for (const [x, y, depth] of excerpt.replica.slice(0, frame + 1).map(seen))
      if (depth > 1) pen.fillRect(x - 2, y - 2, 4, 4);
    const cars = [excerpt.replica, ...excerpt.others].flatMap((poses, index) => {
      const pose = poses[frame];
      return pose ? { pose, fill: index === 0 ? colour : COLOURS.other } : [];
    });
    const visible = (pose: ExcerptPose) =>
      facesOf(pose)
        .map((face) => face.map(project))
        .filter(facesCamera);
    for (const { pose, fill } of cars.sort((one, other) => seen(other.pose)[2] - seen(one.pose)[2])) {
      facesOf(pose).forEach((corners, index) => {
        const face = corners.map(project);
        if (!facesCamera(face)) return;
        trace(pen, face);
        for (const fillStyle of [fill, SHADES[index] ?? fill]) Object.assign(pen, { fillStyle }).fill();
      });
    }
    for (const face of visible(truth)) line(pen, face, `${COLOURS.ink}66`);
  }

  function drawChart(pen: Pen, excerpt: Excerpt, most: number, width: number, top: number, bottom: number): void {
    Object.assign(pen, { fillStyle: "#fff" }).fillRect(0, top, width, bottom - top);
    const [left, right, high, low] = [64, width - 18, top + 26, bottom - 20];
    const xOf = (time: number) => left + ((right - left) * (time + reach)) / (2 * reach);
    const yOf = (value: number) => (high + low) / 2 - ((low - high) * value) / (2 * most);
    const write = (text: string, x: number, y: number, textAlign: CanvasTextAlign, fillStyle = COLOURS.muted) =>
      Object.assign(pen, { font: "12px system-ui, sans-serif", textAlign, fillStyle }).fillText(text, x, y);
    for (const value of [-most, 0, most]) {
      line(
        pen,
        [left, right].map((x) => [x, yOf(value), 2]),
        COLOURS.grid,
      );
      write(`${value} ${showing.isAngle ? "rad" : "m"}`, left - 6, yOf(value) + 4, "right");
    }
    for (let time = -reach; time <= reach; time++) write(`${time} s`, xOf(time), bottom - 5, "center");
    write("Error:", left - 6, top + 16, "right");
    errorsOf(excerpt).forEach(([label, values], index) => {
      const colour = TRACE_COLOURS[index] ?? COLOURS.ink;
      write(`— ${label}`, left + 66 * index, top + 16, "left", colour);
      line(
        pen,
        values.map((value, frame) => [xOf(excerpt.time[frame] ?? 0), yOf(value), 2]),
        colour,
        1.5,
      );
    });
    line(
      pen,
      [high, low].map((y) => [xOf(seconds), y, 2]),
      COLOURS.muted,
    );
  }

  /** Both sides have the same camera and the same scale. */
  function draw(): void {
    const old = showing.before[before.selectedIndex]?.excerpt;
    const excerpts = old ? [old, showing.now] : [showing.now];
    const distance = 2.6 * showing.carLength + 2.6 * Math.max(...excerpts.map(widestGap));
    const largest = Math.max(0.01, ...excerpts.flatMap(errorsOf).flatMap(([, values]) => values.map(Math.abs)));
    const step = 10 ** Math.floor(Math.log10(largest));
    const most = Number((Math.ceil(largest / step) * step).toPrecision(2));
    excerpts.forEach((excerpt, index) => {
      const canvas = figures[index]?.querySelector("canvas");
      const caption = figures[index]?.querySelector("span");
      const pen = canvas?.getContext("2d");
      if (!canvas || !caption || !pen) return;
      if (caption.textContent !== excerpt.caption) caption.textContent = excerpt.caption;
      const { clientWidth: width, clientHeight: height } = canvas;
      Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
      pen.scale(devicePixelRatio, devicePixelRatio);
      drawScene(pen, excerpt, excerpt === old ? COLOURS.old : COLOURS.now, distance, width, SCENE * height);
      drawChart(pen, excerpt, most, width, SCENE * height, height);
    });
    slider.value = String(seconds);
    find("output").textContent = `${seconds < 0 ? "−" : "+"}${Math.abs(seconds).toFixed(2)} s`;
  }

  function setPlaying(isOn: boolean): void {
    if (playing !== null) cancelAnimationFrame(playing);
    let last: number | undefined;
    const tick = (now: number) => {
      seconds += ((now - (last ?? now)) / 1000) * Number(speed.value);
      if (seconds > reach) seconds = -reach;
      last = now;
      draw();
      playing = requestAnimationFrame(tick);
    };
    playing = isOn ? requestAnimationFrame(tick) : null;
    play.textContent = isOn ? "Pause" : "Play";
  }

  function choose(index: number): void {
    showing = showings[index] ?? showing;
    for (const [other, button] of buttons.entries()) button.setAttribute("aria-pressed", String(other === index));
    before.replaceChildren(...showing.before.map(({ label }) => new Option(label)));
    seconds = playing === null ? 0 : -reach;
    draw();
  }

  for (const [index, button] of buttons.entries()) button.addEventListener("click", () => choose(index));
  play.addEventListener("click", () => {
    if (playing === null && seconds === 0) seconds = -reach;
    setPlaying(playing === null);
  });
  slider.addEventListener("input", () => {
    seconds = Number(slider.value);
    setPlaying(false);
    draw();
  });
  before.addEventListener("change", draw);
  addEventListener("resize", draw);
  choose(0);
}
