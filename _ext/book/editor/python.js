// Python in a worker, started by the first request. It ends most endless loops itself. For the rest,
// the worker is ended, and the request starts again without the step that it was in.

const SECONDS = 20;
const MAX_RESTARTS = 5;

function notLoaded(reason) {
  const cause = navigator.onLine ? reason : "you are offline";
  return new Error(`Python did not load (${cause}). Your work is still here, so try again.`, { cause });
}

export class Python {
  #address;
  #worker = null;
  #queue = Promise.resolve();
  #fail = null;

  constructor(address) {
    this.#address = address;
  }

  /**
   * Send one request, after those before it, to the module.function of browser/ that `entry` names.
   * `say(text, fraction)` hears of the loading, and `say()` that the work has begun.
   */
  ask(entry, request, say) {
    const answer = this.#queue.then(() => this.#persist(entry, request, say));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  stop() {
    this.#fail?.(new Error("You stopped it."));
  }

  async #persist(entry, request, say) {
    const stopped = {};
    for (let restarts = 0; restarts <= MAX_RESTARTS; restarts++) {
      const { result, step, outcome } = await this.#send(entry, { ...request, stopped }, say);
      if (result) return result;
      if (step in stopped) break;
      stopped[step] = outcome;
    }
    throw new Error("Python keeps stopping. Look for a loop that never ends, in any box.");
  }

  /** Resolves to {result}, or to the {step, outcome} at which the worker was ended. */
  #send(entry, request, say) {
    let timer, step;
    return new Promise((resolve, reject) => {
      this.#worker ??= new Worker(this.#address, { type: "module" });
      const end = () => {
        this.#worker.terminate();
        this.#worker = null;
      };
      const interrupt = (kind, detail) => (end(), resolve({ step, outcome: { kind, detail } }));
      this.#fail = (error) => (end(), reject(error));
      this.#worker.onerror = ({ message }) =>
        step ? interrupt("crash", message) : this.#fail(notLoaded(message ?? "no worker.js"));
      this.#worker.onmessage = ({ data }) => {
        if (data.loading) say(data.loading, data.fraction);
        if (data.step) {
          if (!step) say();
          step = data.step;
          clearTimeout(timer);
          timer = setTimeout(() => interrupt("time", `${SECONDS} s`), SECONDS * 1000);
        }
        if (data.notLoaded) this.#fail(notLoaded(data.notLoaded));
        if (data.crashed) interrupt("crash", data.crashed);
        if (data.result) resolve(data);
      };
      this.#worker.postMessage({ entry, request });
    }).finally(() => {
      clearTimeout(timer);
      this.#fail = null;
    });
  }
}
