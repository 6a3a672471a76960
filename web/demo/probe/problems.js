/** Errors and warnings of an example, each with its line in the page. */

const LONGEST_LOOP = 5000; // ms
const MAX_PROBLEMS = 20;

/** @param {unknown} error */
const lineIn = (error) => Number(/about:srcdoc[^:\n]*:(\d+)/.exec(Object(error).stack)?.[1] ?? 0);

/** @param {(problem: import('../messages.js').Problem) => void} onProblem Hears of each problem once. */
export function watchProblems(onProblem) {
  const seen = new Set();
  /** @type {(message: string, line: number, isError?: boolean) => void} */
  const found = (message, line, isError = true) => {
    const key = `${line} ${message}`;
    if (seen.has(key) || seen.size === MAX_PROBLEMS) return;
    seen.add(key);
    onProblem({ message, line, isError });
  };

  /** @param {ErrorEvent} event */
  function onError({ target, error, message, filename, lineno }) {
    if (target instanceof HTMLScriptElement) found(`The script ${target.getAttribute('src') ?? ''} did not load.`, 0);
    if (!message || message.startsWith('ResizeObserver')) return;
    // An error from inside a library is put on the line that called it. A syntax error has no stack, and a
    // refusal of the sandbox has neither a line nor words of its own.
    found(
      message.replace(/^Uncaught /, '') || `${error}`,
      lineIn(error) || (filename.startsWith('about:srcdoc') ? lineno : 0),
    );
  }
  addEventListener('error', onError, true);
  addEventListener('unhandledrejection', ({ reason }) => found(`${reason}`, lineIn(reason)));

  const { warn } = console;
  console.warn = (...words) => {
    warn(...words);
    found(words.join(' '), lineIn(new Error()), false);
  };
}

/** Defines the function that the editor has every loop call. It throws once the page has had no turn for too long. */
export function guardLoops() {
  let calls = 0;
  /** @type {number | null} */
  let busySince = null;
  setInterval(() => (busySince = null), 100);
  Reflect.set(window, '__guardLoop', () => {
    if (++calls % 64) return;
    busySince ??= performance.now();
    if (performance.now() - busySince < LONGEST_LOOP) return;
    throw new RangeError(`This loop ran for ${LONGEST_LOOP / 1000} s without a break, so it was stopped.`);
  });
}
