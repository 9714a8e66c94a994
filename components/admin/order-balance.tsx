import type { ReactNode } from "react";

interface OrderBalanceProps {
  group: string | null;
  orderCount: number;
  held: { order: number; finished: number; underWay: number }[];
}

export function OrderBalanceView({ group, orderCount, held }: OrderBalanceProps): ReactNode {
  const orders = Array.from(
    { length: orderCount },
    (_, order) => held.find((each) => each.order === order) ?? { order, finished: 0, underWay: 0 },
  );
  const total = (key: "finished" | "underWay"): number => held.reduce((sum, each) => sum + each[key], 0);
  const most = Math.max(...orders.map(({ finished }) => finished));
  const lacking = orders.reduce((sum, { finished }) => sum + most - finished, 0);
  const verdict =
    lacking === 0
      ? "Every order has been finished equally often."
      : `${lacking} more finished ${lacking === 1 ? "session" : "sessions"} would make every order equally frequent.`;
  return (
    <div className="space-y-2">
      <p className="text-sm">
        {group !== null && (
          <b className="font-semibold">
            {group}: {total("finished")} finished, {total("underWay")} under way.{" "}
          </b>
        )}
        {most === 0
          ? `${group === null ? "The design" : "It"} is balanced after every ${orderCount} finished sessions.`
          : verdict}
      </p>
      <ul
        aria-label={`Sessions in each order${group === null ? "" : ` of ${group}`}`}
        className="flex flex-wrap gap-1.5"
      >
        {orders.map(({ order, finished, underWay }) => (
          <li
            key={order}
            className={`min-w-16 rounded border px-2 py-1 text-center text-sm tabular-nums ${finished > 0 && finished === most ? "border-accent/40 bg-accent-soft" : "border-line"}`}
          >
            <span className="block text-muted text-xs">Order {order + 1}</span>
            {finished}
            {underWay > 0 && <span className="text-muted"> +{underWay}</span>}
          </li>
        ))}
      </ul>
    </div>
  );
}
