/** Base of every error thrown by this folder. No message holds key material. */
export class SchemeError extends Error {
  override name = 'SchemeError'
}

export class UnknownSchemeError extends SchemeError {
  override name = 'UnknownSchemeError'
}

/** An argument of the wrong type, length or range. */
export class SchemeArgumentError extends SchemeError {
  override name = 'SchemeArgumentError'
}

/** A key with a limited number of signatures has made them all. */
export class KeyExhaustedError extends SchemeError {
  override name = 'KeyExhaustedError'

  constructor(scheme: string, signatures: number) {
    super(`${scheme}: this key has made all its ${signatures} signatures. Nothing was signed. Make a new key.`)
  }
}

/** A WebAssembly module could not be read or compiled. Loading it again makes a new attempt. */
export class ModuleLoadError extends SchemeError {
  override name = 'ModuleLoadError'

  constructor(module: string, cause: unknown) {
    super(
      `The cryptography module ${module}.wasm could not be loaded. On a website, go online and try again. ` +
        'Elsewhere, reinstall or rebuild Twofold, and check that WebAssembly with SIMD is enabled.',
      { cause },
    )
  }
}
