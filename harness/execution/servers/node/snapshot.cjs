// Undoing what a program does to shared objects: new globals, new methods on prototypes, patches.
//
// Until it is undone, any built-in method may be the program's. So `restore` uses only functions
// that were put aside before the program ran, and no iterators.
'use strict';

const { defineProperty, deleteProperty, getOwnPropertyDescriptor, getPrototypeOf } = Reflect;
const { isExtensible, ownKeys, setPrototypeOf } = Reflect;
const { hasOwn, is } = Object;

class Saved {
  #object;
  #parent;
  #extensible;
  #keys;
  #descriptors = { __proto__: null };
  #dataKeys = [];
  #values = [];
  #accessorKeys = [];

  constructor(object) {
    this.#object = object;
    this.#parent = getPrototypeOf(object);
    this.#extensible = isExtensible(object);
    this.#keys = ownKeys(object);
    for (const key of this.#keys) {
      const descriptor = { __proto__: null, ...getOwnPropertyDescriptor(object, key) };
      this.#descriptors[key] = descriptor;
      if (!descriptor.configurable && !descriptor.writable) continue;
      if ('value' in descriptor) {
        this.#dataKeys.push(key);
        this.#values.push(descriptor.value);
      } else {
        this.#accessorKeys.push(key);
      }
    }
  }

  /** Runs on every object after every case, so it avoids descriptors where it can. */
  isIntact() {
    const object = this.#object;
    if (ownKeys(object).length !== this.#keys.length) return false;
    if (getPrototypeOf(object) !== this.#parent) return false;
    for (let index = 0; index < this.#dataKeys.length; index++) {
      if (!is(object[this.#dataKeys[index]], this.#values[index])) return false;
    }
    for (let index = 0; index < this.#accessorKeys.length; index++) {
      const key = this.#accessorKeys[index];
      if (getOwnPropertyDescriptor(object, key)?.get !== this.#descriptors[key].get) return false;
    }
    return isExtensible(object) === this.#extensible;
  }

  repair() {
    const object = this.#object;
    if (isExtensible(object) !== this.#extensible) return false;
    let repaired = setPrototypeOf(object, this.#parent);
    const keys = ownKeys(object);
    for (let index = 0; index < keys.length; index++) {
      if (!hasOwn(this.#descriptors, keys[index])) repaired &&= deleteProperty(object, keys[index]);
    }
    for (let index = 0; index < this.#keys.length; index++) {
      const key = this.#keys[index];
      repaired &&= defineProperty(object, key, this.#descriptors[key]);
    }
    return repaired;
  }
}

class Snapshot {
  #seen = new Set();
  #saved = [];

  /** Saves an object as it is now, with its `prototype` and all that the two inherit from. */
  add(object) {
    if (Object(object) !== object || this.#seen.has(object)) return;
    this.#seen.add(object);
    this.#saved.push(new Saved(object));
    this.add(getPrototypeOf(object));
    this.add(object.prototype);
  }

  /** False if some change is for good. */
  restore() {
    for (let index = 0; index < this.#saved.length; index++) {
      const saved = this.#saved[index];
      if (!saved.isIntact() && !saved.repair()) return false;
    }
    return true;
  }
}

module.exports = { Snapshot };
