// The editor: a real textarea over highlighted text, so touch keyboards and screen readers know it.
export async function loadEditor(runtime) {
  const from = (path) => import(new URL(`prism-code-editor/dist/${path}`, runtime));
  const [{ createEditor, languageMap }, { editorCommands, editHistory, defaultKeymap }] = await Promise.all([
    from("index.js"),
    from("extensions/commands/index.js"),
    from("prism/languages/python.js"),
  ]);
  const opensBlock = ([start], code) => /[:([{] *(#.*)?$/.test(code.slice(0, start).split("\n").pop());
  languageMap.python = { comments: { line: "#" }, autoIndent: [opensBlock] };

  // `on` has what to do when the reader begins, edits, asks for a check, or leaves.
  return (host, code, on) => {
    // Tab indents only once the reader is at work here. Until then it passes through.
    let isWorking = false;
    const ifWorking = (command) => (editor) => isWorking && command(editor);
    const check = () => (on.check(), true);
    const keys = {
      Tab: ifWorking(defaultKeymap.Tab),
      "Shift+Tab": ifWorking(defaultKeymap["8+Tab"]),
      Enter: defaultKeymap.Enter,
      "Mod+/": defaultKeymap["Mod+/"],
      "Shift+Enter": check,
      "Mod+Enter": check,
    };
    const options = { language: "python", value: code, tabSize: 4, wordWrap: true };
    const editor = createEditor(host, options, editorCommands(keys, []), editHistory());
    const { textarea } = editor;
    const begin = () => {
      isWorking = true;
      on.begin();
    };
    editor.keyCommandMap.Escape = () => (on.leave(), true);
    editor.on("update", on.edit);
    textarea.setAttribute("autocorrect", "off");
    textarea.addEventListener("click", begin);
    textarea.addEventListener("input", begin);
    textarea.addEventListener("keydown", ({ key }) => /^(Arrow|Home|End)/.test(key) && begin());
    textarea.addEventListener("blur", () => (isWorking = false));
    return editor;
  };
}
