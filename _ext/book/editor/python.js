// Python in a worker, started by the first check. Ending the worker stops an endless loop.

export const SECONDS = 20;

const notLoaded = (cause) =>
  navigator.onLine
    ? `Python did not load (${cause}). Your code and points are kept. Press Check to try again.`
    : "Python did not load, because you are offline. Your code and points are kept.";

export class Python {
  #address;
  #worker = null;
  #queue = Promise.resolve();
  #fail = null;

  constructor(address) {
    this.#address = address;
  }

  /** Send one request, after those before it. `say(text, fraction)` hears how it is going. */
  check(request, say) {
    const answer = this.#queue.then(() => this.#send(request, say));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  stop() {
    this.#fail?.("You stopped this check.");
  }

  #send(request, say) {
    let timer;
    return new Promise((resolve, reject) => {
      this.#worker ??= new Worker(this.#address, { type: "module" });
      this.#fail = (reason) => {
        this.#worker.terminate();
        this.#worker = null;
        reject(new Error(reason));
      };
      const late = `Stopped after ${SECONDS} seconds. Look for a loop that never ends.`;
      this.#worker.onerror = ({ message }) => this.#fail(notLoaded(message ?? "no worker.js"));
      this.#worker.onmessage = ({ data }) => {
        if (data.loading) say(data.loading, data.fraction);
        if (data.running) {
          say("Checking…");
          timer = setTimeout(() => this.#fail(late), SECONDS * 1000);
        }
        if (data.notLoaded) this.#fail(notLoaded(data.notLoaded));
        if (data.error) this.#fail(data.error);
        if (data.result) resolve(data.result);
      };
      this.#worker.postMessage(request);
    }).finally(() => {
      clearTimeout(timer);
      this.#fail = null;
    });
  }
}
