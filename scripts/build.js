// Writes www/dist.
//   --quick  builds the engine with fewer optimisations, in less time
//   --names  keeps the names of the engine's functions, for a profiler
//   --page   keeps the engine that is in web/pkg
import { parseArgs } from "node:util";
import { setUpPackages } from "./setup/packages.js";
import { buildSite, buildWasm } from "./stages.js";

const { values } = parseArgs({
  options: { quick: { type: "boolean" }, names: { type: "boolean" }, page: { type: "boolean" } },
});

setUpPackages();
if (!values.page) buildWasm(values.quick ? "quick" : "release", values.names);
buildSite();
