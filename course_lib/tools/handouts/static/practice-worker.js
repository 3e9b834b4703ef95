// The worker. Its first message names the runtime's folder, and each later one is a question.
const MOST_BYTES = 2 ** 29; // WebAssembly never gives memory back, so a larger worker is replaced
const HOME = "/course";

let pyodide, respond;

async function download(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response;
}

async function load(runtime) {
  const bytes = async (...request) => (await download(...request)).arrayBuffer();
  const interpreter = async () => {
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
      import(`${runtime}pyodide/pyodide.js`),
      import(`${runtime}pyodide/pyodide.asm.js`),
    ]);
    const env = { OMP_NUM_THREADS: "1", PYTHONPATH: HOME };
    return loadPyodide({ indexURL: `${runtime}pyodide/`, createPyodideModule, env, stdin: () => null });
  };
  let archives;
  [pyodide, ...archives] = await Promise.all([
    interpreter(),
    bytes(`${runtime}numpy/wheel.zip`),
    bytes(new URL("../course.zip", runtime), { cache: "no-cache" }),
  ]);
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir: HOME });
  respond = pyodide.runPython(`
    import importlib, sys
    sys.dont_write_bytecode = True
    importlib.invalidate_caches()
    from course_lib.tools.handouts.practice import arithmetic, session
    arithmetic.restore_warnings()
    session.respond
  `);
}

onmessage = async ({ data: { runtime, question } }) => {
  try {
    if (runtime) return postMessage((await load(runtime)) ?? {});
    postMessage({ reply: respond(question), isSwollen: pyodide._module.HEAP8.length > MOST_BYTES });
  } catch (error) {
    const words = runtime
      ? "Python could not be loaded. Check your connection, and that your browser is up to date, and try again."
      : "Python itself stopped while it ran this. Does it use a great deal of memory, or call itself without end?";
    postMessage({ failure: `${words} (${String(error.message).trim().split("\n").pop()})` });
  }
};
