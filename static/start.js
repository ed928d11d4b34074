// Starts the page, or says why it cannot. Browsers that are too old must be able to parse this.

// On an import, Chromium copies the importing script's address once for each slash in it: gigabytes, if
// the link holds a large table of fractions. The <base> has given this script a short address. It must
// not stay, or links within the page would leave out the name of the page's file.
document.querySelector("base").remove();

/** A module whose one function makes a vector, which needs WebAssembly's SIMD instructions. */
const SIMD_PROBE = new Uint8Array([
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
]);

/** These features are the newest that the page cannot do without, in Safari, Chrome and Firefox. */
function isRecentBrowser() {
  return (
    WebAssembly.validate(SIMD_PROBE) &&
    CSS.supports("color", "color-mix(in srgb, red, blue)") &&
    CSS.supports("selector(:has(a))")
  );
}

function explain(id, cause) {
  const message = document.getElementById(id);
  // After a panic the page has its own message, and this one is gone.
  if (!message) return;
  if (cause) message.querySelector("code").textContent = cause;
  document.getElementById("loading").hidden = true;
  message.hidden = false;
}

/** Trunk.toml writes the call, with the names of this build's two files. */
window.startLab = async (bindingsUrl, moduleUrl) => {
  if (!window.WebAssembly) return explain("no-webassembly");
  if (!isRecentBrowser()) return explain("old-browser");
  try {
    const bindings = await import(bindingsUrl);
    await bindings.default({ module_or_path: moduleUrl });
    window.wasmBindings = bindings;
  } catch (error) {
    explain("no-download", error.message);
  }
};
