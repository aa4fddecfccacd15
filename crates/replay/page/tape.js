// Reads what `src/tape.rs` writes.

export const PIXEL = 4;
export const RADIAN = 2000;

/** A stream of whole numbers. */
export class Tape {
  #bytes;
  #at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  /** @param {string} base64 */
  static async inflate(base64) {
    const text = atob(base64);
    const deflated = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) deflated[index] = text.charCodeAt(index);
    const stream = new Response(deflated).body?.pipeThrough(new DecompressionStream("deflate"));
    return new Tape(new Uint8Array(await new Response(stream).arrayBuffer()));
  }

  get done() {
    return this.#at >= this.#bytes.length;
  }

  whole() {
    let zigzag = 0;
    for (let shift = 0; ; shift += 7) {
      if (this.done) throw new Error("the recording ends early");
      const byte = this.#bytes[this.#at++];
      zigzag |= (byte & 0x7f) << shift;
      if (byte < 0x80) return (zigzag >>> 1) ^ -(zigzag & 1);
    }
  }

  point() {
    return { x: this.whole() / PIXEL, y: this.whole() / PIXEL };
  }

  bytes(length = this.whole()) {
    return this.#bytes.subarray(this.#at, (this.#at += length));
  }
}
