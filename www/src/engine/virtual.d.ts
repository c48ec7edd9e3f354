// The modules that www/build/engine.ts makes.

declare module "virtual:worker-source" {
  const source: string;
  export default source;
}

declare module "virtual:bindings" {
  export default function createBindings(
    host: import("./worker/machine.ts").Host,
  ): typeof import("../../../web/pkg/vivarium_web.js");
}
