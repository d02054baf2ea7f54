// Makes the browser's storage and clipboard fail. These run in the page, in Chromium and in Firefox.

/** `window.faults` counts how many more times each of open, read, write and commit will fail. */
export function installFaults() {
  window.faults = JSON.parse(sessionStorage.faults ?? "{}");
  delete sessionStorage.faults;
  window.connections = new Set();
  const wrap = (owner, method, kind, fail) => {
    const real = owner.prototype[method];
    owner.prototype[method] = function (...given) {
      return window.faults[kind]-- > 0 ? fail.call(this, () => real.apply(this, given)) : real.apply(this, given);
    };
  };
  const refuse = (name) => () => {
    throw new DOMException("", name);
  };
  wrap(IDBFactory, "open", "open", refuse("UnknownError"));
  wrap(IDBObjectStore, "getAll", "read", refuse("UnknownError"));
  wrap(IDBObjectStore, "put", "write", refuse("QuotaExceededError"));
  wrap(IDBObjectStore, "put", "commit", function (put) {
    const request = put();
    request.addEventListener("success", () => this.transaction.abort());
    return request;
  });
  wrap(Storage, "setItem", "full", function (set) {
    return this === localStorage ? refuse("QuotaExceededError")() : set();
  });
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...given) {
    window.connections.add(this);
    return transaction.apply(this, given);
  };
}

export const ALWAYS = 1e9;

export function refuseClipboard() {
  navigator.clipboard.writeText = navigator.clipboard.write = () => Promise.reject(new DOMException("", "NotAllowedError"));
}

export function allowClipboard() {
  delete navigator.clipboard.writeText;
  delete navigator.clipboard.write;
}

/** Key-value storage reaches other tabs late. Between `lag()` and `catchUp()`, this tab learns only of its own writes. */
export function installLag() {
  const { getItem, setItem } = Storage.prototype;
  let known;
  addEventListener("storage", (event) => known && event.stopImmediatePropagation());
  Storage.prototype.getItem = function (key) {
    return known && this === localStorage ? (known[key] ?? null) : getItem.call(this, key);
  };
  Storage.prototype.setItem = function (key, value) {
    setItem.call(this, key, value);
    if (known && this === localStorage) known[key] = value;
  };
  window.lag = () => void (known = { ...localStorage });
  window.catchUp = () => {
    known = undefined;
    dispatchEvent(new StorageEvent("storage"));
  };
}
