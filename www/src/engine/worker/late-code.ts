// The engine's second wasm file, which holds what few first programs need. scripts/split makes it.

/** Part of the engine could not be had. The same call may work later. */
export class DownloadFailure extends Error {
  override readonly name = "DownloadFailure";

  constructor(reason: string) {
    super(
      `Part of the engine could not be downloaded (${reason}). Check the connection and try again.`,
    );
  }
}

/** By file name, for all of the Worker's sessions. */
const compiled = new Map<string, WebAssembly.Module>();
const compiling = new Map<string, Promise<unknown>>();

/** Where the files of the library folder come from. */
interface Folder {
  read(name: string): Uint8Array;
  readSoon(name: string): Promise<Uint8Array>;
}

export class LateCode {
  /** In the library folder. A quick build is not split, and has none. */
  readonly name?: string;
  readonly #folder: Folder;

  constructor(first: WebAssembly.Module, folder: Folder) {
    const [name] = WebAssembly.Module.customSections(first, "late");
    this.name = name && new TextDecoder().decode(name);
    this.#folder = folder;
  }

  /** Starts to download it, if that is still to do. A failure is left for `link` to meet again. */
  prefetch(): Promise<unknown> | undefined {
    const { name } = this;
    if (!name || compiled.has(name)) return undefined;
    const work =
      compiling.get(name) ??
      this.#folder
        .readSoon(name)
        .then(async (bytes) => compiled.set(name, await WebAssembly.compile(bytes as BufferSource)))
        .finally(() => compiling.delete(name));
    compiling.set(name, work);
    return work;
  }

  /** Adds the late functions to an instance. Gives the function that writes their constants to its memory. */
  link(first: WebAssembly.ModuleImports): () => void {
    const { exports } = new WebAssembly.Instance(this.#module(), { first });
    return exports.writeConstants as () => void;
  }

  bytes(): Uint8Array {
    try {
      return this.#folder.read(this.name ?? "");
    } catch (error) {
      throw new DownloadFailure(error instanceof Error ? error.message : "no answer");
    }
  }

  #module(): WebAssembly.Module {
    const { name = "" } = this;
    try {
      const module = compiled.get(name) ?? new WebAssembly.Module(this.bytes() as BufferSource);
      compiled.set(name, module);
      return module;
    } catch (error) {
      throw error instanceof WebAssembly.CompileError
        ? new DownloadFailure("it is damaged")
        : error;
    }
  }
}
