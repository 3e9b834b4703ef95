// Python in a worker, which takes one question at a time. What cannot be interrupted from inside
// is ended by replacing the worker.
const SECONDS = 30;

export class Python {
  #runtime;
  #worker = null;
  #ready = null;
  #waiting = null; // settles the promise for the worker's next message
  #turn = Promise.resolve();

  constructor(runtime) {
    this.#runtime = runtime;
  }

  // Resolves to the reply. `onRun` is called once Python has loaded and turns to this question.
  ask(question, signal, onRun) {
    const reply = this.#turn.then(() => this.#answer(question, signal, onRun));
    this.#turn = reply.catch(() => {});
    return new Promise((resolve, reject) => {
      reply.then(resolve, reject);
      signal?.addEventListener("abort", () => reject(new Error("You stopped it.")));
    });
  }

  async #answer(question, signal, onRun) {
    signal?.throwIfAborted();
    await (this.#ready ??= this.#start());
    signal?.throwIfAborted();
    onRun?.();
    const stop = () => this.#end(`It was still running after ${SECONDS} seconds, and was stopped. Can every loop end?`);
    const timer = setTimeout(stop, 1000 * SECONDS);
    signal?.addEventListener("abort", stop);
    try {
      const { reply, isSwollen } = await this.#send({ question: JSON.stringify(question) });
      if (isSwollen) this.#end();
      return JSON.parse(reply);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
    }
  }

  #start() {
    this.#worker = new Worker(new URL("practice-worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => (data.failure ? this.#end(data.failure) : this.#waiting.resolve(data));
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#end("Python could not be run. Check your connection, and try again.");
    };
    return this.#send({ runtime: this.#runtime.href });
  }

  #send(message) {
    this.#worker.postMessage(message);
    return new Promise((resolve, reject) => (this.#waiting = { resolve, reject }));
  }

  #end(reason) {
    this.#worker?.terminate();
    this.#worker = this.#ready = null;
    this.#waiting.reject(new Error(reason));
  }
}
