/** Errors, warnings and logs of an example, each with its line in the page. */

const LONGEST_LOOP = 5000; // ms
const LONGEST_LOG = 200; // characters
const MAX_PROBLEMS = 20; // Of errors, and again of other messages.
const IMPORT_ADVICE = "A page has no `import … from 'clatter'`. In its place, write `const { Engine } = Clatter;`.";

/** @param {unknown} error */
const lineIn = (error) => Number(/about:srcdoc[^:\n]*:(\d+)/.exec(Object(error).stack)?.[1] ?? 0);

/** @param {unknown} value */
function shown(value) {
  if (typeof value !== 'object' || value instanceof Error) return String(value);
  try {
    return JSON.stringify(value).slice(0, LONGEST_LOG);
  } catch {
    // A body refers to itself.
    return `${Object(value).label ?? 'an object'}`;
  }
}

/** @param {(problem: import('../messages.js').Problem) => void} onProblem Hears of each problem once. */
export function watchProblems(onProblem) {
  const [errors, others] = [new Set(), new Set()];
  /** @type {(message: string, line: number, isError?: boolean) => void} */
  const found = (message, line, isError = true) => {
    const [key, seen] = [`${line} ${message}`, isError ? errors : others];
    if (seen.has(key) || seen.size === MAX_PROBLEMS) return;
    seen.add(key);
    onProblem({ message, line, isError });
  };

  /** @param {ErrorEvent} event */
  function onError({ target, error, message, filename, lineno }) {
    if (target instanceof HTMLScriptElement) found(`The script ${target.getAttribute('src') ?? ''} did not load.`, 0);
    if (!message || message.startsWith('ResizeObserver')) return;
    // The examples in the docs are modules.
    if (/specifier.*['"“]clatter['"”]/.test(message)) return found(IMPORT_ADVICE, 0);
    // An error from inside a library is put on the line that called it. A syntax error has no stack, and a
    // refusal of the sandbox has neither a line nor words of its own.
    found(
      message.replace(/^Uncaught /, '') || `${error}`,
      lineIn(error) || (filename.startsWith('about:srcdoc') ? lineno : 0),
    );
  }
  addEventListener('error', onError, true);
  addEventListener('unhandledrejection', ({ reason }) => found(`${reason}`, lineIn(reason)));

  for (const name of /** @type {const} */ (['warn', 'log'])) {
    const print = console[name];
    console[name] = (...words) => {
      print(...words);
      if (others.size < MAX_PROBLEMS) found(words.map(shown).join(' '), lineIn(new Error()), false);
    };
  }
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
