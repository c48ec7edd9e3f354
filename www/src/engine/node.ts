// The little of Node's API that the engine uses. Nothing is imported, so bundlers see no Node modules.

export interface NodePort {
  postMessage(message: unknown): void;
  on<T>(event: string, listener: (data: T) => void): void;
}

interface NodeWorker extends NodePort {
  ref(): void;
  unref(): void;
  terminate(): Promise<number>;
}

interface NodeProcess {
  getBuiltinModule(name: "fs"): { readFileSync(path: URL): Uint8Array<ArrayBuffer> };
  getBuiltinModule(name: "timers"): { setImmediate(callback: () => void): void };
  getBuiltinModule(name: "worker_threads"): {
    Worker: new (source: string, options: { eval: true; execArgv: string[] }) => NodeWorker;
    parentPort: NodePort;
  };
}

const { process } = globalThis as { process?: Partial<NodeProcess> };

/** Undefined in a browser. */
export const node = process?.getBuiltinModule ? (process as NodeProcess) : undefined;
