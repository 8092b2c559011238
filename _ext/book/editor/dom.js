/** An element with these properties and children. Strings become text, never HTML. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const button = (text, onclick, className = "") =>
  element("button", { type: "button", onclick, className }, text);

/** The outline of the "stops" or of the "course", which the build put into this page. */
export const outline = (name) => JSON.parse(document.getElementById(`${name}-outline`).textContent);

/** A hidden input. Clicking it asks for a file, which `open` receives. */
export function filePicker(accept, open) {
  const picker = element("input", { type: "file", accept, hidden: true });
  picker.onchange = async () => {
    if (picker.files.length) await open(picker.files[0]);
    picker.value = ""; // Or choosing the same file again would do nothing.
  };
  return picker;
}

export function saveFile(download, text, type) {
  element("a", { href: URL.createObjectURL(new Blob([text], { type })), download }).click();
}
