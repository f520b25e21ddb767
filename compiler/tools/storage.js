// What a page keeps in the browser between visits, as JSON. A browser may refuse storage; the page
// then works without it.
function withStorage(use) {
  try {
    // Chromium gives a local file an empty store that saves nothing, if the file asks before the
    // browser has recorded its navigation. Reading a cookie waits for that.
    void document.cookie;
    return use(localStorage);
  } catch (error) {
    console.warn("The browser's storage is out of use:", error);
    return null;
  }
}

export function readStored(key) {
  return withStorage((storage) => JSON.parse(storage.getItem(key)));
}

export function writeStored(key, value) {
  withStorage((storage) => storage.setItem(key, JSON.stringify(value)));
}
