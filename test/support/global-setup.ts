import { bundleWorker } from "./worker.mjs";

export default bundleWorker;
