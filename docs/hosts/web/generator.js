// Runs a grammar that was compiled to WebAssembly. Nothing here is particular to the maze.

const GGRT_OK = 0;

export class Generator {
  // `name` is the grammar's, as in `grammar maze;`.
  static async load(url, name) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`cannot load ${url}: HTTP ${response.status}`);
    const { instance } = await WebAssembly.instantiate(await response.arrayBuffer());
    return new Generator(instance.exports, name);
  }

  constructor(wasm, name) {
    wasm._initialize();
    this._wasm = wasm;
    this._run = wasm.ggrt_new(wasm[`${name}_grammar_address`](), 0);
    if (!this._run) throw new Error("out of memory");
  }

  // A run that passes its budget throws, where it would have frozen the tab.
  setBudget(steps, bytes) {
    this._wasm.ggrt_set_budget(this._run, BigInt(steps), BigInt(bytes));
  }

  set(name, value) {
    this._withText(name, (key) =>
      this._withText(JSON.stringify(value), (json) => {
        if (this._wasm.ggrt_set_json(this._run, key, json) !== GGRT_OK) throw this._error();
      }));
  }

  // Returns the text of a graph file. `seed` is a BigInt, since a Number holds only 53 of its bits.
  generate(seed) {
    if (this._wasm.ggrt_generate(this._run, seed) !== GGRT_OK) throw this._error();
    const json = this._wasm.ggrt_graph_json(this._run, 0);
    if (!json) throw this._error();
    return this._readText(json);
  }

  _error() {
    return new Error(this._readText(this._wasm.ggrt_error(this._run)));
  }

  // A view is never kept, since any call may grow the memory and detach it.
  _bytesAt(address) {
    return new Uint8Array(this._wasm.memory.buffer, address >>> 0);
  }

  _readText(address) {
    const bytes = this._bytesAt(address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  _withText(text, use) {
    const bytes = new TextEncoder().encode(`${text}\0`);
    const address = this._wasm.malloc(bytes.length);
    if (!address) throw new Error("out of memory");
    try {
      this._bytesAt(address).set(bytes);
      use(address);
    } finally {
      this._wasm.free(address);
    }
  }
}
