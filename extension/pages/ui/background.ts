import browser from 'webextension-polyfill'
import type { MessageName, Messages, Progress, Request, Response, Result } from '../../background/api/messages.ts'
import { TwofoldError } from '../../core/base/errors.ts'
import { fromJson, toJson } from '../../core/base/json.ts'

/** Asks the background. An error's message is fit to show, and its name is that of the background's error class. */
export async function ask<Name extends MessageName>(
  message: Name,
  ...params: Parameters<Messages[Name]>
): Promise<Result<Name>> {
  const request: Request = { message, params: toJson(params[0]) }
  const response = await browser.runtime.sendMessage<Request, Response | undefined>(request).catch(() => undefined)
  if (!response) {
    const text = 'The wallet was interrupted before it answered. Look at your activity before you try again.'
    throw Object.assign(new TwofoldError(text), { name: 'InterruptedError' })
  }
  if ('error' in response) throw Object.assign(new TwofoldError(response.error.message), { name: response.error.name })
  return fromJson<Result<Name>>(response.result)
}

/** Calls `listener` with the progress of a long message, from 0 to 1. Returns a function that stops listening. */
export function onProgress(message: MessageName, listener: (fraction: number) => void): () => void {
  const listen = (event: unknown): void => {
    const progress = (event as Partial<Progress> | null)?.progress
    if (progress?.message === message) listener(progress.fraction)
  }
  browser.runtime.onMessage.addListener(listen)
  return () => browser.runtime.onMessage.removeListener(listen)
}
