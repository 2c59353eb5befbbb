import { TwofoldError } from '../../core/base/errors.ts'

export class LockedError extends TwofoldError {
  override name = 'LockedError'
  override message = 'The wallet is locked. Unlock it with your password.'
}

export class WrongPasswordError extends TwofoldError {
  override name = 'WrongPasswordError'
  override message = 'Wrong password. Check Caps Lock and the keyboard layout, then try again.'
}

export class DamagedVaultError extends TwofoldError {
  override name = 'DamagedVaultError'
  constructor(
    message = 'The stored wallet is damaged. Nothing was overwritten, and no funds moved. Save a raw copy, then restore from your phrase or backup.',
    options?: ErrorOptions,
  ) {
    super(message, options)
  }
}

export class VaultWriteError extends TwofoldError {
  override name = 'VaultWriteError'
  constructor(cause?: unknown) {
    super(
      "The change could not be saved: the browser's storage is full or failing. The wallet is as it was. Free some space and try again.",
      { cause },
    )
  }
}
