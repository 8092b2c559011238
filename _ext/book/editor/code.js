// The text editor: CodeMirror, set up for Python and coloured by the site's theme.

import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { minimalSetup } from "codemirror";

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--book-red)" },
  { tag: tags.string, color: "var(--book-green)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--pst-color-primary)" },
  { tag: tags.function(tags.definition(tags.variableName)), fontWeight: "700" },
  { tag: tags.comment, color: "var(--pst-color-text-muted)", fontStyle: "italic" },
]);

export function codeEditor({ code, label, onEdit, onRun }) {
  const run = () => (onRun(), true);
  const extensions = [
    keymap.of([{ key: "Shift-Enter", run }, { key: "Mod-Enter", run }]),
    minimalSetup,
    lineNumbers(),
    bracketMatching(),
    indentOnInput(),
    keymap.of([indentWithTab]), // Escape, then Tab, still leaves the editor.
    python(),
    indentUnit.of("    "),
    syntaxHighlighting(COLOURS),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label }),
    EditorView.updateListener.of((update) => {
      if (update.docChanged) onEdit(update.startState.doc.toString());
    }),
  ];
  const view = new EditorView({ doc: code, extensions });
  // The page's shortcuts, such as "/" for search, do not know that this is a text field.
  view.dom.addEventListener("keydown", (event) => event.stopPropagation());
  return {
    element: view.dom,
    focus: () => view.focus(),
    read: () => view.state.doc.toString(),
    /** Begin again from this code. Unlike `write` it is no edit, and nothing before it can be undone. */
    start: (doc) => view.setState(EditorState.create({ doc, extensions })),
    write: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
  };
}
