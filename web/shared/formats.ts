// A file of its own, so that the formats are loaded only for a download.
export { formatReport } from "../../worker/core/report/index.ts";
