import { exportRoute } from "@/lib/server/exports/csv";

export const GET = exportRoute("continuous");
